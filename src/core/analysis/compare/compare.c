#include "core/analysis/compare/compare.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/compare/aligned-means.h"
#include "core/analysis/compare/compare-notes.h"
#include "core/analysis/compare/labels.h"
#include "core/analysis/known-values.h"
#include "core/analysis/names.h"
#include "core/base/error.h"
#include "core/base/text.h"

/* A change gets the full tint only if it is at least this share of the run, so that small changes
 * stay pale even when there are no larger ones. */
#define FULL_TONE_SHARE 0.05

RsComparisonSpec *
rs_comparison_spec_new (void)
{
  RsComparisonSpec *self = g_new0 (RsComparisonSpec, 1);
  self->experiments = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_experiment_free);
  self->limit = RS_DEFAULT_LIMIT;
  return self;
}

void
rs_comparison_spec_free (RsComparisonSpec *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->experiments);
  g_free (self->metric);
  g_free (self);
}

RsExperiment *
rs_comparison_spec_add (RsComparisonSpec *self, const char *label)
{
  RsExperiment *experiment = rs_experiment_new (label);
  g_ptr_array_add (self->experiments, experiment);
  return experiment;
}

static RsComparisonSpec *
copy_spec (const RsComparisonSpec *spec)
{
  RsComparisonSpec *copy = rs_comparison_spec_new ();
  copy->baseline = spec->baseline;
  copy->metric = g_strdup (spec->metric);
  copy->limit = spec->limit;
  copy->elapsed = spec->elapsed;
  for (guint i = 0; i < spec->experiments->len; i++) {
    const RsExperiment *experiment = spec->experiments->pdata[i];
    RsExperiment *twin = rs_comparison_spec_add (copy, experiment->label);
    twin->name = g_strdup (experiment->name);
    for (guint repeat = 0; repeat < experiment->runs->len; repeat++)
      rs_experiment_add_run (twin, rs_experiment_run (experiment, repeat));
  }
  return copy;
}

static gboolean
find_measure (const RsComparisonSpec *spec, RsMeasure *measure, GError **error)
{
  if (spec->experiments->len < 2 || spec->baseline >= spec->experiments->len)
    return rs_fail (error, RS_ERROR_USAGE, _ ("a comparison needs a baseline and another run"));
  for (guint i = 0; i < spec->experiments->len; i++)
    if (((const RsExperiment *) spec->experiments->pdata[i])->runs->len == 0)
      return rs_fail (error, RS_ERROR_USAGE, _ ("experiment %u of the comparison has no run"),
                      i + 1);

  const RsRun *run = rs_experiment_run (spec->experiments->pdata[spec->baseline], 0);
  *measure = (RsMeasure){ run, spec->metric != NULL ? rs_run_find_metric (run, spec->metric)
                                                    : rs_run_main_metric (run) };
  if (measure->metric != NULL)
    return TRUE;
  g_autofree char *name = rs_text_printable (run->name);
  g_autofree char *id = rs_text_printable (spec->metric != NULL ? spec->metric : "time");
  return rs_fail (error, RS_ERROR_USAGE, _ ("the baseline, %s, has no metric “%s”"), name, id);
}

RsComparison *
rs_comparison_new_cancellable (const RsComparisonSpec *spec, GCancellable *cancellable,
                               GError **error)
{
  RsMeasure measure = { 0 };
  if (!find_measure (spec, &measure, error))
    return NULL;

  g_autoptr (RsComparison) self = g_atomic_rc_box_new0 (RsComparison);
  self->spec = copy_spec (spec);
  self->aligned_runs = rs_aligned_runs_new (self->spec->experiments, spec->baseline, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  self->n_experiments = spec->experiments->len;
  self->n_rows = self->aligned_runs->alignment->tree->n_nodes;
  self->baseline = spec->baseline;
  self->labels = rs_name_experiments (self->spec->experiments);
  self->plain_labels = rs_label_experiments (self->spec->experiments);
  self->measure = measure;
  self->has_means =
      rs_aligned_runs_have_means (self->aligned_runs, measure) &&
      rs_aligned_runs_have_means (self->aligned_runs,
                                  rs_aligned_runs_role (self->aligned_runs, RS_ROLE_WALL_TIME));
  self->unlike_baseline = g_new0 (gboolean, self->n_experiments);
  RsComparedRuns compared = { self->aligned_runs, self->n_experiments, self->baseline, self->labels,
                              measure };
  self->notes = rs_comparison_write_notes (&compared, self->unlike_baseline);
  self->whole_run = g_new0 (RsChange, self->n_experiments);
  for (guint i = 0; i < self->n_experiments; i++) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    self->whole_run[i] = rs_comparison_change (self, 0, i);
  }
  return g_steal_pointer (&self);
}

RsComparison *
rs_comparison_new (const RsComparisonSpec *spec, GError **error)
{
  return rs_comparison_new_cancellable (spec, NULL, error);
}

RsComparison *
rs_comparison_copy (RsComparison *self)
{
  RsComparison *copy = g_atomic_rc_box_dup (sizeof *self, self);
  copy->original = rs_comparison_ref (self);
  copy->aligned_runs = rs_aligned_runs_borrow (self->aligned_runs);
  return copy;
}

RsComparison *
rs_comparison_ref (RsComparison *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_comparison (gpointer data)
{
  RsComparison *self = data;
  rs_aligned_runs_free (self->aligned_runs);
  if (self->original != NULL) {
    g_atomic_rc_box_release_full (self->original, clear_comparison);
    return;
  }
  g_free (self->whole_run);
  g_free (self->unlike_baseline);
  g_strfreev (self->notes);
  g_strfreev (self->labels);
  g_strfreev (self->plain_labels);
  rs_comparison_spec_free (self->spec);
}

void
rs_comparison_unref (RsComparison *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear_comparison);
}

gboolean
rs_comparison_has_slowest_rank (const RsComparison *self)
{
  const RsMetric *metric = self->measure.metric;
  gboolean is_parallel = FALSE;
  for (guint i = 0; i < self->aligned_runs->runs->len; i++) {
    const RsRun *run = self->aligned_runs->runs->pdata[i];
    is_parallel |=
        run->n_counted > 1 || (run->has_only_statistics &&
                               rs_known_quantity (self->aligned_runs->views[i], "time") != NULL);
  }
  return is_parallel && rs_comparison_gives_means (self, metric) &&
         metric->combine == RS_COMBINE_MAX && rs_unit_is_time (metric->unit);
}

gboolean
rs_comparison_has_icicle (const RsComparison *self)
{
  const RsMetric *metric = self->measure.metric;
  gboolean has_change = FALSE;
  for (guint i = 0; i < self->n_experiments; i++)
    has_change |= !isnan (self->whole_run[i].delta);
  return has_change && self->n_rows > 1 && rs_comparison_gives_means (self, metric) &&
         rs_metric_is (metric, RS_METRIC_ADDITIVE) && metric->role != RS_ROLE_OWN_TIME &&
         !rs_view_lacks_own_times (self->aligned_runs->views[0]);
}

double
rs_comparison_tone (const RsComparison *self, const RsChange *change, double largest)
{
  if (change->trend != RS_TREND_WORSE && change->trend != RS_TREND_BETTER)
    return 0;
  double scale =
      fmax (largest, FULL_TONE_SHARE * rs_comparison_whole (self, self->baseline, self->measure));
  return (change->trend == RS_TREND_WORSE ? 1 : -1) * fmin (fabs (change->delta) / scale, 1);
}

const char *
rs_comparison_new_name (const RsComparison *self, guint row, guint experiment)
{
  const RsInterval *before = rs_aligned_runs_interval (self->aligned_runs, row, self->baseline);
  guint interval = 0;
  RsView *view = rs_aligned_runs_view (self->aligned_runs, row, experiment, 0, &interval);
  if (before == NULL || view == NULL)
    return NULL;
  const RsRun *run = rs_view_get_run (view);
  return rs_interval_was_renamed (before, &run->intervals[interval])
             ? rs_short_name (run, &run->intervals[interval])
             : NULL;
}

char *
rs_comparison_row_name (const RsComparison *self, guint row, guint experiment)
{
  const char *new_name = rs_comparison_new_name (self, row, experiment);
  return g_strconcat (rs_aligned_runs_name (self->aligned_runs, row),
                      new_name != NULL ? " → " : NULL, new_name, NULL);
}

GPtrArray *
rs_comparison_list_metrics (const RsComparison *self)
{
  GPtrArray *metrics = g_ptr_array_new ();
  const RsRun *run = self->measure.run;
  for (guint i = 0; i < run->metrics.n; i++) {
    RsMeasure measure = { run, run->metrics.items[i] };
    gboolean shared = measure.metric == self->measure.metric;
    for (guint experiment = 0; !shared && experiment < self->n_experiments; experiment++)
      shared = experiment != self->baseline &&
               rs_measure_find (measure, rs_aligned_runs_run (self->aligned_runs, experiment, 0));
    if (shared)
      g_ptr_array_add (metrics, run->metrics.items[i]);
  }
  return metrics;
}

guint
rs_comparison_first_other (const RsComparison *self)
{
  return self->baseline == 0 ? 1 : 0;
}
