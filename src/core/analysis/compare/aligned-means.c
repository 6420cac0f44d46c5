#include "core/analysis/compare/aligned-means.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/quantity.h"

/* Iterates over the topmost rows from *row up to `end` that the run has. Each call advances *row
 * and returns the run's interval in the next such row, or RS_NO_INTERVAL after the last. */
static guint
next_interval (const RsAlignment *alignment, guint run, guint *row, guint end)
{
  while (*row < end) {
    guint interval = rs_alignment_interval (alignment, *row, run);
    gboolean enters = interval == RS_NO_INTERVAL && rs_alignment_reaches (alignment, *row, run);
    *row = enters ? *row + 1 : alignment->tree->nodes[*row].end;
    if (interval != RS_NO_INTERVAL)
      return interval;
  }
  return RS_NO_INTERVAL;
}

static RsView *
own_view (const RsAlignedRuns *self, guint run)
{
  if (self->own_views[run] == NULL)
    self->own_views[run] = rs_view_new (self->runs->pdata[run], NULL, RS_VIEW_OWN);
  return self->own_views[run];
}

static double
sum_means (const RsAlignedRuns *self, const guint *rows, guint n_rows, guint run,
           const RsMetric *metric, gboolean own)
{
  RsView *view = own ? own_view (self, run) : self->views[run];
  gboolean holds_children =
      !own && rs_metric_is (metric, RS_METRIC_ADDITIVE) && metric->role != RS_ROLE_OWN_TIME;
  double sum = NAN;
  for (guint i = 0; i < n_rows; i++) {
    guint row = rows[i];
    guint end = holds_children ? self->alignment->tree->nodes[row].end : row + 1;
    for (guint at = 0; (at = next_interval (self->alignment, run, &row, end)) != RS_NO_INTERVAL;) {
      double mean = rs_view_mean (view, at, metric);
      sum = isnan (sum) ? mean : sum + (isnan (mean) ? 0 : mean);
    }
  }
  return sum;
}

GArray *
rs_aligned_runs_means (const RsAlignedRuns *self, const guint *rows, guint n_rows, guint experiment,
                       RsMeasure measure, gboolean own)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));
  const RsExperiment *repeats = rs_aligned_runs_experiment (self, experiment);
  for (guint repeat = 0; repeat < repeats->runs->len; repeat++) {
    const RsRun *run = rs_experiment_run (repeats, repeat);
    const RsMetric *metric = rs_measure_find (measure, run);
    if (run->steps_are_repeats && !own && n_rows == 1 && rows[0] == 0) {
      rs_aligned_runs_add_samples (self, 0, experiment, repeat, measure, TRUE, samples);
    } else if (metric != NULL) {
      double sum =
          sum_means (self, rows, n_rows, self->first_run[experiment] + repeat, metric, own);
      g_array_append_val (samples, sum);
    }
  }
  rs_samples_sort (samples);
  return samples;
}

static RsBreakdown
break_down (const RsAlignedRuns *self, guint row, guint run)
{
  const RsMetricSet *metrics = &((const RsRun *) self->runs->pdata[run])->metrics;
  RsBreakdown sum = { .whole = NAN };
  guint end = self->alignment->tree->nodes[row].end;
  for (guint at = 0; (at = next_interval (self->alignment, run, &row, end)) != RS_NO_INTERVAL;) {
    RsBreakdown own = rs_view_mean_breakdown (self->views[run], at);
    sum.whole = isnan (sum.whole) ? own.whole : sum.whole + own.whole;
    for (guint p = 0; p < metrics->n_parts; p++) {
      guint kind = rs_aligned_runs_find_kind (self, metrics->parts[p]);
      if (kind < self->n_kinds)
        sum.parts[kind] += own.parts[p];
    }
  }
  return sum;
}

static int
compare_wholes (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const RsBreakdown *) a)->whole, ((const RsBreakdown *) b)->whole);
}

RsBreakdown
rs_aligned_runs_mean_breakdown (const RsAlignedRuns *self, guint row, guint experiment)
{
  g_autoptr (GArray) repeats = g_array_new (FALSE, FALSE, sizeof (RsBreakdown));
  for (guint i = 0; i < rs_aligned_runs_count_repeats (self, experiment); i++) {
    guint run = self->first_run[experiment] + i;
    RsBreakdown breakdown = break_down (self, row, run);
    if (!isnan (breakdown.whole) && rs_run_time_unit (self->runs->pdata[run]) == self->time_unit)
      g_array_append_val (repeats, breakdown);
  }
  if (repeats->len == 0)
    return (RsBreakdown){ .whole = NAN };
  g_array_sort (repeats, compare_wholes);
  const RsBreakdown *low = &g_array_index (repeats, RsBreakdown, (repeats->len - 1) / 2);
  const RsBreakdown *high = &g_array_index (repeats, RsBreakdown, repeats->len / 2);
  RsBreakdown middle = { .whole = (low->whole + high->whole) / 2 };
  for (guint kind = 0; kind < self->n_kinds; kind++)
    middle.parts[kind] = (low->parts[kind] + high->parts[kind]) / 2;
  rs_breakdown_settle (&middle);
  return middle;
}

gboolean
rs_aligned_runs_have_means (const RsAlignedRuns *self, RsMeasure measure)
{
  for (guint i = 0; i < self->runs->len; i++) {
    const RsRun *run = self->runs->pdata[i];
    const RsMetric *metric = run->has_only_statistics ? rs_measure_find (measure, run) : NULL;
    for (guint at = 0; metric != NULL && at < run->n_intervals; at++)
      if (isnan (rs_view_mean (self->views[i], at, metric)) &&
          !isnan (rs_view_value (self->views[i], at, metric)))
        return FALSE;
  }
  return TRUE;
}

const char *
rs_aligned_runs_mean_label (const RsAlignedRuns *self)
{
  gboolean has_one_each = TRUE;
  for (guint i = 0; i < self->runs->len; i++) {
    if (rs_run_has_workers (self->runs->pdata[i]))
      return _ ("mean over threads");
    has_one_each &= rs_run_has_one_recorded_rank (self->runs->pdata[i]);
  }
  return has_one_each ? _ ("on the one recorded rank") : _ ("mean over ranks");
}
