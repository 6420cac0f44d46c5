/* Statistics of repeated measurements, which assume nothing about their distribution. */
#pragma once

#include <glib.h>

typedef struct {
  guint n; /* when 0, the numbers are NaN */
  double median, min, max;
} RsRepeats;

/* Removes NaNs and infinities from an array of doubles, and sorts it. */
void rs_samples_sort (GArray *samples);
/* This and rs_change_interval need sorted samples. */
RsRepeats rs_repeats_of (const GArray *samples);

/* Whether they differ by far more than noise would explain, and so may not be repeats at all. */
gboolean rs_repeats_are_scattered (RsRepeats repeats);

/* Whether n and m repeats are enough for a confidence interval: 4 and 4 are, as are 3 and 5. */
gboolean rs_enough_repeats (guint n, guint m);

/* Gives a roughly 95% confidence interval for samples / base - 1. Among the ratios of all pairs,
 * its bounds are the k-th smallest and the k-th largest, where k comes from the Mann-Whitney
 * distribution. With too few repeats, a negative value or a base of zero, it returns FALSE and sets
 * both bounds to NaN. */
gboolean rs_change_interval (const GArray *base, const GArray *samples, double *low, double *high);
