#include "core/analysis/compare/repeats.h"

#include <math.h>

#include "core/base/units.h"

#define NORMAL_QUANTILE_95 1.96
/* Noise is taken to make the largest repeat at most this many times the smallest. */
#define MOST_NOISE 1.5

static double
at (const GArray *samples, guint i)
{
  return g_array_index (samples, double, i);
}

static int
compare_samples (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (*(const double *) a, *(const double *) b);
}

void
rs_samples_sort (GArray *samples)
{
  guint n = 0;
  for (guint i = 0; i < samples->len; i++)
    if (isfinite (at (samples, i)))
      g_array_index (samples, double, n++) = at (samples, i);
  g_array_set_size (samples, n);
  if (n > 1)
    g_array_sort (samples, compare_samples);
}

RsRepeats
rs_repeats_of (const GArray *samples)
{
  guint n = samples->len;
  if (n == 0)
    return (RsRepeats){ 0, NAN, NAN, NAN };
  return (RsRepeats){ n, (at (samples, (n - 1) / 2) + at (samples, n / 2)) / 2, at (samples, 0),
                      at (samples, n - 1) };
}

gboolean
rs_repeats_are_scattered (RsRepeats repeats)
{
  return repeats.min > 0 && repeats.max > MOST_NOISE * repeats.min;
}

/* The k of rs_change_interval, from the normal approximation. */
static double
bound_position (double n, double m)
{
  return round (n * m / 2 - NORMAL_QUANTILE_95 * sqrt (n * m * (n + m + 1) / 12));
}

gboolean
rs_enough_repeats (guint n, guint m)
{
  return bound_position (n, m) >= 1;
}

/* The k-th smallest ratio, from 1. Bisects, because there can be too many pairs to list. */
static double
kth_ratio (const GArray *base, const GArray *samples, guint64 k)
{
  double low = at (samples, 0) / at (base, base->len - 1);
  double high = at (samples, samples->len - 1) / at (base, 0);
  while (low < high) {
    double middle = low + (high - low) / 2;
    middle = middle < high ? middle : low;
    double below = low;
    double above = high;
    guint64 count = 0;
    for (guint i = 0, j = 0; i < base->len; i++) {
      while (j < samples->len && at (samples, j) / at (base, i) <= middle)
        j++;
      count += j;
      if (j > 0)
        below = fmax (below, at (samples, j - 1) / at (base, i));
      if (j < samples->len)
        above = fmin (above, at (samples, j) / at (base, i));
    }
    if (count >= k)
      high = below;
    else
      low = above;
  }
  return low;
}

gboolean
rs_change_interval (const GArray *base, const GArray *samples, double *low, double *high)
{
  *low = *high = NAN;
  if (!rs_enough_repeats (base->len, samples->len) || at (base, 0) <= 0 || at (samples, 0) < 0 ||
      !isfinite (at (samples, samples->len - 1) / at (base, 0)))
    return FALSE;
  guint64 k = (guint64) bound_position (base->len, samples->len);
  *low = kth_ratio (base, samples, k) - 1;
  *high = kth_ratio (base, samples, (guint64) base->len * samples->len + 1 - k) - 1;
  return TRUE;
}
