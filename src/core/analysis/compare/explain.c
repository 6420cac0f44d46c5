#include "core/analysis/compare/explain.h"

#include <math.h>

#define ROUNDING 1e-12

static double
time_or_zero (const RsComparison *self, guint row, guint entry)
{
  if (rs_lineup_interval (self->lineup, row, entry) != NULL)
    return rs_lineup_role_value (self->lineup, row, entry, RS_ROLE_WALL_TIME);
  return isnan (rs_lineup_role_value (self->lineup, 0, entry, RS_ROLE_WALL_TIME)) ? NAN : 0;
}

RsWaterfall
rs_comparison_waterfall (const RsComparison *self, guint row, guint entry)
{
  RsWaterfall fall = { .from = time_or_zero (self, row, self->baseline),
                       .to = time_or_zero (self, row, entry) };
  if (isnan (fall.from) || isnan (fall.to))
    return fall;

  RsBreakdown base = rs_lineup_breakdown (self->lineup, row, self->baseline);
  RsBreakdown other = rs_lineup_breakdown (self->lineup, row, entry);
  RsWaterfallStep rest = { NULL, fall.from, fall.to, fall.from, fall.to };
  for (guint i = 0; i < self->lineup->n_kinds; i++) {
    if (base.parts[i] == 0 && other.parts[i] == 0)
      continue;
    double end = rest.start + (other.parts[i] - base.parts[i]);
    fall.steps[fall.n_steps++] = (RsWaterfallStep){ &self->lineup->kinds[i], base.parts[i],
                                                    other.parts[i], rest.start, end };
    rest.start = end;
    rest.base -= base.parts[i];
    rest.value -= other.parts[i];
  }
  /* Subtracting leaves dust where the parts add up. */
  rest.base = fabs (rest.base) > ROUNDING * fall.from ? rest.base : 0;
  rest.value = fabs (rest.value) > ROUNDING * fall.to ? rest.value : 0;
  if (rest.base == 0 && rest.value == 0 && fall.n_steps > 0)
    fall.steps[fall.n_steps - 1].end = rest.start = fall.to;
  fall.steps[fall.n_steps++] = rest;
  return fall;
}

static int
larger_delta_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (fabs (((const RsRowChange *) b)->change.delta),
                             fabs (((const RsRowChange *) a)->change.delta));
}

GArray *
rs_comparison_movers (const RsComparison *self, guint row, guint entry, guint most)
{
  GArray *movers = g_array_new (FALSE, FALSE, sizeof (RsRowChange));
  RsMeasure own_time = rs_lineup_role (self->lineup, RS_ROLE_OWN_TIME);
  if (isnan (rs_comparison_change_in (self, 0, entry, own_time).delta))
    return movers;
  for (guint i = row; i < self->lineup->alignment->rows[row].end; i++) {
    RsRowChange mover = { i, entry, rs_comparison_change_in (self, i, entry, own_time) };
    if (fabs (mover.change.delta) > 0)
      g_array_append_val (movers, mover);
  }
  g_array_sort (movers, larger_delta_first);
  return g_array_set_size (movers, MIN (movers->len, most));
}

static gboolean
is_worse (const RsChange *change, const RsMetric *metric, double threshold)
{
  if (change->status != RS_STATUS_MATCHED || change->trend != RS_TREND_WORSE)
    return FALSE;
  /* Anything is infinitely more than nothing. */
  if (isnan (change->ratio))
    return TRUE;
  if (rs_metric_more_is_better (metric))
    return (isnan (change->high) ? change->ratio - 1 : change->high) < -threshold;
  return (isnan (change->low) ? change->ratio - 1 : change->low) > threshold;
}

static gboolean
is_too_short (const RsComparison *self, guint row, guint entry, double min_share)
{
  const guint sides[] = { self->baseline, entry };
  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    if (!(rs_lineup_role_value (self->lineup, row, sides[i], RS_ROLE_WALL_TIME) <
          min_share * rs_lineup_role_value (self->lineup, 0, sides[i], RS_ROLE_WALL_TIME)))
      return FALSE;
  return TRUE;
}

gboolean
rs_comparison_can_judge (const RsComparison *self, guint row, guint entry)
{
  RsChange change = rs_comparison_change (self, row, entry);
  return entry == self->baseline ||
         (change.base.n > 0 && change.value.n > 0 && change.trend != RS_TREND_NONE &&
          !self->unlike_baseline[entry]);
}

GArray *
rs_comparison_regressions (const RsComparison *self, guint row, double threshold, double min_share)
{
  GArray *regressions = g_array_new (FALSE, FALSE, sizeof (RsRowChange));
  for (guint entry = 0; entry < self->n_entries; entry++) {
    if (entry == self->baseline || self->unlike_baseline[entry])
      continue;
    for (guint i = row; i < self->lineup->alignment->rows[row].end; i++) {
      if (rs_lineup_interval (self->lineup, i, entry) == NULL) {
        i = self->lineup->alignment->rows[i].end - 1;
        continue;
      }
      RsRowChange found = { i, entry, rs_comparison_change (self, i, entry) };
      if (is_worse (&found.change, self->measure.metric, threshold) &&
          !is_too_short (self, i, entry, min_share))
        g_array_append_val (regressions, found);
    }
  }
  return regressions;
}

/* One rank's value in one run. */
typedef struct {
  const RsRank *rank;
  guint side; /* 0 for the baseline */
  double value;
  double uncertainty;
} Reading;

static void
add_readings (const RsComparison *self, guint row, guint entry, guint side, GArray *readings)
{
  for (guint repeat = 0; repeat < rs_lineup_entry (self->lineup, entry)->runs->len; repeat++) {
    guint interval = 0;
    RsView *view = rs_lineup_view (self->lineup, row, entry, repeat, &interval);
    const RsRun *run = rs_entry_run (rs_lineup_entry (self->lineup, entry), repeat);
    const RsMetric *metric = rs_measure_find (self->measure, run);
    if (view == NULL || metric == NULL || rs_metric_is (metric, RS_METRIC_RANKLESS) ||
        !rs_run_knows_ranks (run))
      continue;
    const RsMetric *doubt =
        metric->role == RS_ROLE_CLOCK_OFFSET ? rs_run_role (run, RS_ROLE_CLOCK_UNCERTAINTY) : NULL;
    g_autofree double *values = g_new (double, run->n_slots);
    g_autofree double *doubts = g_new (double, run->n_slots);
    rs_view_rank_values (view, interval, metric, values);
    rs_view_rank_values (view, interval, doubt, doubts);
    for (guint slot = 0; slot < run->n_slots; slot++) {
      Reading reading = { &run->ranks[slot], side, values[slot], doubts[slot] };
      if (!isnan (reading.value))
        g_array_append_val (readings, reading);
    }
  }
}

static int
compare_readings (gconstpointer a, gconstpointer b)
{
  const Reading *x = a;
  const Reading *y = b;
  if (x->rank->number != y->rank->number)
    return x->rank->number > y->rank->number ? 1 : -1;
  return x->side != y->side ? (int) x->side - (int) y->side
                            : rs_compare_numbers (x->value, y->value);
}

/* The median of the readings from *at on that have this rank and side. Moves past them. */
static Reading
take_median (const GArray *readings, guint *at, int rank, guint side)
{
  const Reading *all = (const Reading *) readings->data;
  guint first = *at;
  while (*at < readings->len && all[*at].rank->number == rank && all[*at].side == side)
    ++*at;
  guint n = *at - first;
  if (n == 0)
    return (Reading){ NULL, side, NAN, NAN };
  const Reading *low = &all[first + (n - 1) / 2];
  const Reading *high = &all[first + n / 2];
  return (Reading){ low->rank, side, (low->value + high->value) / 2,
                    (low->uncertainty + high->uncertainty) / 2 };
}

GArray *
rs_comparison_rank_changes (const RsComparison *self, guint row, guint entry)
{
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (Reading));
  add_readings (self, row, self->baseline, 0, readings);
  add_readings (self, row, entry, 1, readings);
  g_array_sort (readings, compare_readings);

  GArray *changes = g_array_new (FALSE, FALSE, sizeof (RsRankChange));
  for (guint at = 0; at < readings->len;) {
    const RsRank *rank = g_array_index (readings, Reading, at).rank;
    Reading base = take_median (readings, &at, rank->number, 0);
    Reading other = take_median (readings, &at, rank->number, 1);
    RsRankChange change = { .rank = rank->number,
                            .host = other.rank != NULL ? other.rank->host : rank->host,
                            .base = base.value,
                            .value = other.value,
                            .delta = other.value - base.value,
                            .uncertainty = base.uncertainty + other.uncertainty };
    if (self->measure.metric->role == RS_ROLE_CLOCK_OFFSET &&
        g_strcmp0 (rank->host, change.host) != 0)
      change.delta = change.uncertainty = NAN;
    g_array_append_val (changes, change);
  }
  return changes;
}
