#include "core/analysis/compare/explain.h"

#include <math.h>

#include "core/analysis/compare/aligned-means.h"

#define ROUNDING 1e-12

/* An interval that an experiment lacks takes no time there. NaN if the experiment has no times at
 * all. */
static double
time_or_zero (const RsComparison *self, guint row, guint experiment)
{
  RsMeasure time = rs_aligned_runs_role (self->aligned_runs, RS_ROLE_WALL_TIME);
  RsChange change = rs_comparison_change_in (self, row, experiment, time);
  if (change.value.n > 0 || rs_aligned_runs_interval (self->aligned_runs, row, experiment) != NULL)
    return change.value.median;
  return isnan (rs_aligned_runs_role_value (self->aligned_runs, 0, experiment, RS_ROLE_WALL_TIME))
             ? NAN
             : 0;
}

RsBreakdown
rs_comparison_breakdown (const RsComparison *self, guint row, guint experiment)
{
  RsMeasure time = rs_aligned_runs_role (self->aligned_runs, RS_ROLE_WALL_TIME);
  return rs_comparison_gives_means (self, time.metric)
             ? rs_aligned_runs_mean_breakdown (self->aligned_runs, row, experiment)
             : rs_aligned_runs_breakdown (self->aligned_runs, row, experiment);
}

RsWaterfall
rs_comparison_waterfall (const RsComparison *self, guint row, guint experiment)
{
  RsWaterfall fall = { .from = time_or_zero (self, row, self->baseline),
                       .to = time_or_zero (self, row, experiment) };
  if (isnan (fall.from) || isnan (fall.to))
    return fall;

  RsBreakdown base = rs_comparison_breakdown (self, row, self->baseline);
  RsBreakdown other = rs_comparison_breakdown (self, row, experiment);
  RsWaterfallStep rest = { NULL, fall.from, fall.to, fall.from, fall.to };
  for (guint i = 0; i < self->aligned_runs->n_kinds; i++) {
    if (base.parts[i] == 0 && other.parts[i] == 0)
      continue;
    double end = rest.start + (other.parts[i] - base.parts[i]);
    fall.steps[fall.n_steps++] = (RsWaterfallStep){ &self->aligned_runs->kinds[i], base.parts[i],
                                                    other.parts[i], rest.start, end };
    rest.start = end;
    rest.base -= base.parts[i];
    rest.value -= other.parts[i];
  }
  /* Where the parts add up to the whole, what is left is only rounding error. */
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
rs_comparison_movers (const RsComparison *self, guint row, guint experiment, guint most)
{
  GArray *movers = g_array_new (FALSE, FALSE, sizeof (RsRowChange));
  RsMeasure own_time = rs_aligned_runs_role (self->aligned_runs, RS_ROLE_OWN_TIME);
  if (isnan (rs_comparison_change_in (self, 0, experiment, own_time).delta))
    return movers;
  for (guint i = row; i < self->aligned_runs->alignment->tree->nodes[row].end; i++) {
    RsRowChange mover = { i, experiment, rs_comparison_change_in (self, i, experiment, own_time) };
    if (fabs (mover.change.delta) > 0 && mover.change.trend != RS_TREND_SAME)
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
  /* Without a ratio the baseline was zero, and any growth from zero is over the threshold. */
  if (isnan (change->ratio))
    return TRUE;
  if (rs_metric_more_is_better (metric))
    return (isnan (change->high) ? change->ratio - 1 : change->high) < -threshold;
  return (isnan (change->low) ? change->ratio - 1 : change->low) > threshold;
}

static gboolean
is_too_short (const RsComparison *self, guint row, guint experiment, double min_share)
{
  const guint sides[] = { self->baseline, experiment };
  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    if (!(rs_aligned_runs_role_value (self->aligned_runs, row, sides[i], RS_ROLE_WALL_TIME) <
          min_share *
              rs_aligned_runs_role_value (self->aligned_runs, 0, sides[i], RS_ROLE_WALL_TIME)))
      return FALSE;
  return TRUE;
}

gboolean
rs_comparison_can_judge (const RsComparison *self, guint row, guint experiment)
{
  RsChange change = rs_comparison_change (self, row, experiment);
  return experiment == self->baseline ||
         (change.base.n > 0 && change.value.n > 0 && change.trend != RS_TREND_NONE &&
          !self->unlike_baseline[experiment]);
}

GArray *
rs_comparison_regressions (const RsComparison *self, guint row, double threshold, double min_share)
{
  GArray *regressions = g_array_new (FALSE, FALSE, sizeof (RsRowChange));
  for (guint experiment = 0; experiment < self->n_experiments; experiment++) {
    if (experiment == self->baseline || self->unlike_baseline[experiment])
      continue;
    for (guint i = row; i < self->aligned_runs->alignment->tree->nodes[row].end; i++) {
      if (!rs_aligned_runs_reaches (self->aligned_runs, i, experiment)) {
        i = self->aligned_runs->alignment->tree->nodes[i].end - 1;
        continue;
      }
      RsRowChange found = { i, experiment, rs_comparison_change (self, i, experiment) };
      if (is_worse (&found.change, self->measure.metric, threshold) &&
          !is_too_short (self, i, experiment, min_share))
        g_array_append_val (regressions, found);
    }
  }
  return regressions;
}

/* One rank's value in one run. */
typedef struct {
  const RsRank *rank;
  int number; /* as in the baseline */
  guint side; /* 0 for the baseline */
  double value;
  double uncertainty;
} Reading;

static void
add_readings (const RsComparison *self, guint row, guint experiment, guint side, GArray *readings)
{
  for (guint repeat = 0; repeat < rs_aligned_runs_count_repeats (self->aligned_runs, experiment);
       repeat++) {
    guint interval = 0;
    RsView *view = rs_aligned_runs_view (self->aligned_runs, row, experiment, repeat, &interval);
    const RsRun *run = rs_aligned_runs_run (self->aligned_runs, experiment, repeat);
    const RsMetric *metric = rs_measure_find (self->measure, run);
    if (view == NULL || metric == NULL || rs_metric_is (metric, RS_METRIC_RANKLESS) ||
        !rs_run_knows_ranks (run))
      continue;
    const RsMetric *uncertainty =
        metric->role == RS_ROLE_CLOCK_OFFSET ? rs_run_role (run, RS_ROLE_CLOCK_UNCERTAINTY) : NULL;
    int shift = rs_rank_shift (run, self->measure.run);
    g_autofree double *values = g_new (double, run->n_slots);
    g_autofree double *uncertainties = g_new (double, run->n_slots);
    rs_view_rank_values (view, interval, metric, values);
    rs_view_rank_values (view, interval, uncertainty, uncertainties);
    for (guint slot = 0; slot < run->n_slots; slot++) {
      Reading reading = { &run->ranks[slot], run->ranks[slot].number + shift, side, values[slot],
                          uncertainties[slot] };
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
  if (x->number != y->number)
    return x->number > y->number ? 1 : -1;
  return x->side != y->side ? (int) x->side - (int) y->side
                            : rs_compare_numbers (x->value, y->value);
}

/* The median of the readings from *at on that have this rank and side. Moves past them. */
static Reading
take_median (const GArray *readings, guint *at, int rank, guint side)
{
  const Reading *all = (const Reading *) readings->data;
  guint first = *at;
  while (*at < readings->len && all[*at].number == rank && all[*at].side == side)
    ++*at;
  guint n = *at - first;
  if (n == 0)
    return (Reading){ NULL, rank, side, NAN, NAN };
  const Reading *low = &all[first + (n - 1) / 2];
  const Reading *high = &all[first + n / 2];
  return (Reading){ low->rank, rank, side, (low->value + high->value) / 2,
                    (low->uncertainty + high->uncertainty) / 2 };
}

GArray *
rs_comparison_rank_changes (const RsComparison *self, guint row, guint experiment)
{
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (Reading));
  add_readings (self, row, self->baseline, 0, readings);
  add_readings (self, row, experiment, 1, readings);
  g_array_sort (readings, compare_readings);

  GArray *changes = g_array_new (FALSE, FALSE, sizeof (RsRankChange));
  for (guint at = 0; at < readings->len;) {
    const RsRank *rank = g_array_index (readings, Reading, at).rank;
    int number = g_array_index (readings, Reading, at).number;
    Reading base = take_median (readings, &at, number, 0);
    Reading other = take_median (readings, &at, number, 1);
    RsRankChange change = { .rank = number,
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
