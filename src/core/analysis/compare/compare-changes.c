/* How an interval differs between the baseline and an experiment. */
#include "core/analysis/compare/compare.h"

#include <math.h>

#include "core/analysis/compare/aligned-means.h"
#include "core/model/formula.h"

static gboolean
has_any (const RsComparison *self, const guint *rows, guint n_rows, guint experiment)
{
  for (guint i = 0; i < n_rows; i++)
    if (rs_aligned_runs_interval (self->aligned_runs, rows[i], experiment) != NULL)
      return TRUE;
  return FALSE;
}

static RsStatus
status_of (const RsComparison *self, const guint *rows, guint n_rows, guint experiment)
{
  gboolean in_base = has_any (self, rows, n_rows, self->baseline);
  if (has_any (self, rows, n_rows, experiment))
    return in_base ? RS_STATUS_MATCHED : RS_STATUS_ADDED;
  return in_base ? RS_STATUS_REMOVED : RS_STATUS_ABSENT;
}

/* Whether a change can be called better or worse. That cannot be said of a signed metric, nor of a
 * ratio that the user defined, such as misses per instruction, unless its unit tells. */
static gboolean
has_better_direction (const RsMetric *metric)
{
  return !rs_metric_is (metric, RS_METRIC_SIGNED) &&
         (!rs_metric_is_formula_ratio (metric) || rs_unit_is_time (metric->unit) ||
          rs_metric_more_is_better (metric));
}

static RsVerdict
verdict_of (const RsChange *change, const RsMetric *metric, double limit)
{
  if (isnan (change->ratio) || !has_better_direction (metric) ||
      (change->base.n == 1 && change->value.n == 1))
    return RS_VERDICT_NONE;
  if (!rs_enough_repeats (change->base.n, change->value.n))
    return RS_VERDICT_TOO_FEW_REPEATS;
  gboolean reversed = rs_metric_more_is_better (metric);
  if ((reversed ? -change->low : change->high) < limit)
    return RS_VERDICT_PASS;
  return (reversed ? -change->high : change->low) > limit ? RS_VERDICT_FAIL
                                                          : RS_VERDICT_INCONCLUSIVE;
}

static RsTrend
trend_of (const RsChange *change, const RsMetric *metric)
{
  if (isnan (change->delta) || !has_better_direction (metric))
    return RS_TREND_NONE;
  const RsRepeats *base = &change->base;
  const RsRepeats *value = &change->value;
  if (change->delta == 0 && !(base->min < base->max) && !(value->min < value->max))
    return RS_TREND_SAME;
  if (isnan (change->low) ? value->min <= base->max && base->min <= value->max
                          : change->low <= 0 && change->high >= 0)
    return RS_TREND_NOISE;
  return (change->delta > 0) != rs_metric_more_is_better (metric) ? RS_TREND_WORSE
                                                                  : RS_TREND_BETTER;
}

double
rs_comparison_whole (const RsComparison *self, guint experiment, RsMeasure measure)
{
  if (measure.metric == NULL || !rs_metric_adds_up (measure.metric))
    return NAN;
  guint root = 0;
  RsView *view = rs_aligned_runs_view (self->aligned_runs, 0, experiment, 0, &root);
  const RsRun *run = rs_view_get_run (view);
  const RsMetric *metric = rs_measure_find (measure, run);
  if (metric != NULL && metric->role == RS_ROLE_OWN_TIME)
    metric = rs_run_role (run, RS_ROLE_WALL_TIME);
  if (metric == NULL || !rs_metric_is (metric, RS_METRIC_ADDITIVE))
    return NAN;
  return self->has_means ? rs_view_mean (view, root, metric) : rs_view_value (view, root, metric);
}

/* The threshold is a share of the faster run. As a share of a much slower one, it would hide
 * changes that matter to the faster run. */
static gboolean
is_negligible (const RsComparison *self, const RsChange *change, guint experiment,
               RsMeasure measure)
{
  double whole = fmin (rs_comparison_whole (self, self->baseline, measure),
                       rs_comparison_whole (self, experiment, measure));
  return fabs (change->delta) < RS_NEGLIGIBLE_SHARE * fmax (whole, change->base.median);
}

/* Frees both arrays of samples. */
static RsChange
compare_samples (const RsComparison *self, RsStatus status, GArray *base_samples,
                 GArray *other_samples, guint experiment, RsMeasure measure)
{
  g_autoptr (GArray) base = base_samples;
  g_autoptr (GArray) samples = other_samples;
  RsChange change = { .status = status,
                      .base = rs_repeats_of (base),
                      .value = rs_repeats_of (samples) };
  change.delta = change.ratio = change.low = change.high = NAN;
  if (experiment == self->baseline || measure.metric == NULL)
    return change;

  /* An added or removed interval counts as 0 on the side that lacks it. That makes sense for a
   * time, but not for a rate or an efficiency. */
  guint lacking = status == RS_STATUS_ADDED ? self->baseline : experiment;
  gboolean has_metric =
      rs_measure_find (measure, rs_aligned_runs_run (self->aligned_runs, lacking, 0)) != NULL;
  double missing = has_metric && !rs_metric_more_is_better (measure.metric) ? 0 : NAN;
  change.delta =
      (status == RS_STATUS_REMOVED && samples->len == 0 ? missing : change.value.median) -
      (status == RS_STATUS_ADDED && base->len == 0 ? missing : change.base.median);
  if (change.base.median > 0 && isfinite (change.value.median / change.base.median) &&
      !rs_metric_is (measure.metric, RS_METRIC_SIGNED)) {
    change.ratio = change.value.median / change.base.median;
    rs_change_interval (base, samples, &change.low, &change.high);
  }
  change.trend = trend_of (&change, measure.metric);
  if (self->for_people && change.trend != RS_TREND_NONE &&
      is_negligible (self, &change, experiment, measure))
    change.trend = RS_TREND_SAME;
  return change;
}

static RsChange
combined_change (const RsComparison *self, guint row, guint experiment, RsMeasure measure)
{
  RsChange change = compare_samples (
      self, status_of (self, &row, 1, experiment),
      rs_aligned_runs_samples (self->aligned_runs, row, self->baseline, measure, FALSE),
      rs_aligned_runs_samples (self->aligned_runs, row, experiment, measure, FALSE), experiment,
      measure);
  change.verdict = verdict_of (&change, measure.metric, self->spec->limit);
  if (self->unlike_baseline[experiment] &&
      (change.verdict == RS_VERDICT_PASS || change.verdict == RS_VERDICT_FAIL))
    change.verdict = RS_VERDICT_INCONCLUSIVE;
  return change;
}

static RsChange
mean_change (const RsComparison *self, const guint *rows, guint n_rows, gboolean own,
             guint experiment, RsMeasure measure)
{
  return compare_samples (
      self, status_of (self, rows, n_rows, experiment),
      rs_aligned_runs_means (self->aligned_runs, rows, n_rows, self->baseline, measure, own),
      rs_aligned_runs_means (self->aligned_runs, rows, n_rows, experiment, measure, own),
      experiment, measure);
}

gboolean
rs_comparison_gives_means (const RsComparison *self, const RsMetric *metric)
{
  return self->for_people && self->has_means && metric != NULL && rs_metric_adds_up (metric) &&
         !rs_metric_is (metric, RS_METRIC_RANKLESS | RS_METRIC_SIGNED);
}

const char *
rs_comparison_statistic (const RsComparison *self, const RsMetric *metric)
{
  return rs_comparison_gives_means (self, metric) ? rs_aligned_runs_mean_label (self->aligned_runs)
                                                  : rs_metric_combine_label (metric);
}

RsChange
rs_comparison_change_in (const RsComparison *self, guint row, guint experiment, RsMeasure measure)
{
  if (!rs_comparison_gives_means (self, measure.metric))
    return combined_change (self, row, experiment, measure);
  RsChange change = mean_change (self, &row, 1, FALSE, experiment, measure);
  if (experiment != self->baseline && (change.base.n > 1 || change.value.n > 1))
    change.verdict = combined_change (self, row, experiment, measure).verdict;
  return change;
}

RsChange
rs_comparison_change (const RsComparison *self, guint row, guint experiment)
{
  return rs_comparison_change_in (self, row, experiment, self->measure);
}

RsChange
rs_comparison_combined_change (const RsComparison *self, guint row, guint experiment)
{
  if (row > 0)
    return combined_change (self, row, experiment, self->measure);
  RsChange change = self->whole_run[experiment];
  if (self->for_people && change.trend != RS_TREND_NONE &&
      is_negligible (self, &change, experiment, self->measure))
    change.trend = RS_TREND_SAME;
  return change;
}

RsChange
rs_comparison_sum_change (const RsComparison *self, const guint *rows, guint n_rows, gboolean own,
                          guint experiment)
{
  return mean_change (self, rows, n_rows, own, experiment, self->measure);
}

RsChange
rs_comparison_change_by (const RsComparison *self, double delta, gboolean is_time)
{
  RsMeasure measure =
      is_time ? rs_aligned_runs_role (self->aligned_runs, RS_ROLE_WALL_TIME) : self->measure;
  RsChange change = { .delta = delta };
  if (isnan (delta) || !has_better_direction (measure.metric))
    return change;
  if (delta == 0 || is_negligible (self, &change, self->baseline, measure))
    change.trend = RS_TREND_SAME;
  else
    change.trend =
        (delta > 0) != rs_metric_more_is_better (measure.metric) ? RS_TREND_WORSE : RS_TREND_BETTER;
  return change;
}
