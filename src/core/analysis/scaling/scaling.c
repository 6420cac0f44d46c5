#include "core/analysis/scaling/scaling.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/compare/label-words.h"
#include "core/analysis/compare/notes.h"
#include "core/analysis/scaling/filter.h"
#include "core/analysis/scaling/scaling-private.h"
#include "core/base/error.h"
#include "core/base/text.h"

/* Takes the metric from the first run that has it, but prefers a run that does not count in
 * ticks. */
static RsMeasure
choose_measure (const GPtrArray *runs, const char *id)
{
  RsMeasure measure = { 0 };
  for (guint i = 0; i < runs->len; i++) {
    const RsRun *run = runs->pdata[i];
    const RsMetric *metric = rs_run_find_metric (run, id);
    if (metric != NULL && (measure.metric == NULL || (measure.metric->unit == RS_UNIT_TICKS &&
                                                      metric->unit != RS_UNIT_TICKS)))
      measure = (RsMeasure){ run, metric };
  }
  return measure;
}

/* These two functions return the runs that can take part, without adding references, and write a
 * note about the others. */
static GPtrArray *
admit_by_x (const RsScaling *self, const GPtrArray *runs, GPtrArray *notes)
{
  GPtrArray *admitted = g_ptr_array_new ();
  g_autoptr (GPtrArray) lacking = g_ptr_array_new ();
  for (guint i = 0; i < runs->len; i++) {
    RsRun *run = runs->pdata[i];
    if (isnan (rs_against_value (&self->against, self->settings, run)))
      g_ptr_array_add (lacking, (gpointer) run->name);
    else
      g_ptr_array_add (admitted, run);
  }
  g_autofree char *list = rs_name_some (lacking);
  if (lacking->len > 0 && self->against.is_ranks)
    g_ptr_array_add (notes,
                     g_strdup_printf (_ ("Runs without a rank count are left out: %s."), list));
  else if (lacking->len > 0)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Runs without a number for “%s” are left out: %s."),
                                             self->against.id, list));
  return admitted;
}

static GPtrArray *
admit_by_measure (RsMeasure measure, const GPtrArray *runs, GPtrArray *notes)
{
  GPtrArray *admitted = g_ptr_array_new ();
  g_autoptr (GPtrArray) lacking = g_ptr_array_new ();
  for (guint i = 0; i < runs->len; i++) {
    RsRun *run = runs->pdata[i];
    g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
    if (isnan (rs_view_value (view, 0, rs_measure_find (measure, run))))
      g_ptr_array_add (lacking, (gpointer) run->name);
    else
      g_ptr_array_add (admitted, run);
  }
  g_autofree char *list = rs_name_some (lacking);
  if (lacking->len > 0 && measure.metric != NULL)
    g_ptr_array_add (
        notes,
        g_strdup_printf (_ ("Runs that lack “%s”, or have it in another unit, are left out: %s."),
                         rs_metric_label (measure.metric), list));
  return admitted;
}

static double
quotient (double a, double b)
{
  return a > 0 && b > 0 && isfinite (a / b) ? a / b : NAN;
}

double
rs_scaling_speedup (const RsScaling *self, const RsSeries *series, double x, double value)
{
  const RsMetric *metric = self->measure.metric;
  const RsScalingPoint *first = &series->points[0];
  if (!self->against.counts_workers || series->n_points < 2)
    return NAN;
  if (metric->unit == RS_UNIT_BYTES_PER_SECOND)
    return quotient (value, first->value.median);
  if (!rs_unit_is_time (metric->unit) || rs_metric_is (metric, RS_METRIC_SIGNED))
    return NAN;
  return quotient (first->value.median, value) * (self->weak ? x / first->x : 1);
}

/* The median over the repeats of all ranks' useful time together. */
static double
useful_total (const RsAlignedRuns *aligned_runs, guint experiment)
{
  g_autoptr (GArray) totals = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint repeat = 0; repeat < rs_aligned_runs_count_repeats (aligned_runs, experiment);
       repeat++) {
    guint root = 0;
    RsView *view = rs_aligned_runs_view (aligned_runs, 0, experiment, repeat, &root);
    double total = rs_view_useful_spread (view, root).sum;
    if (rs_run_time_unit (rs_view_get_run (view)) == aligned_runs->time_unit)
      g_array_append_val (totals, total);
  }
  rs_samples_sort (totals);
  return rs_repeats_of (totals).median;
}

static void
measure_series (const RsScaling *self, RsSeries *series)
{
  const RsAlignedRuns *aligned_runs = self->aligned_runs;
  const RsScalingPoint *first = &series->points[0];
  gboolean is_time = rs_unit_is_time (self->measure.metric->unit);
  gboolean scales = self->against.counts_workers && series->n_points > 1;
  double first_useful = scales ? useful_total (aligned_runs, first->experiment) : NAN;
  g_autofree RsSample *medians = g_new (RsSample, series->n_points);
  for (guint i = 0; i < series->n_points; i++) {
    RsScalingPoint *point = &series->points[i];
    double growth = point->x / first->x;
    g_autoptr (GArray) samples =
        rs_aligned_runs_samples (aligned_runs, 0, point->experiment, self->measure, TRUE);
    point->value = rs_repeats_of (samples);
    medians[i] = (RsSample){ point->x, point->value.median };
    point->speedup = rs_scaling_speedup (self, series, point->x, point->value.median);
    point->efficiency = point->speedup / growth;
    point->ideal = isnan (first->speedup) ? NAN
                   : !is_time             ? first->value.median * growth
                                          : first->value.median / (self->weak ? 1 : growth);

    point->load_balance =
        rs_aligned_runs_role_value (aligned_runs, 0, point->experiment, RS_ROLE_LOAD_BALANCE);
    point->communication_efficiency = rs_aligned_runs_role_value (
        aligned_runs, 0, point->experiment, RS_ROLE_COMMUNICATION_EFFICIENCY);
    point->parallel_efficiency =
        rs_aligned_runs_role_value (aligned_runs, 0, point->experiment, RS_ROLE_EFFICIENCY);
    point->computation_scaling = quotient (first_useful * (self->weak ? growth : 1),
                                           useful_total (aligned_runs, point->experiment));
    point->global_efficiency = point->parallel_efficiency * point->computation_scaling;
  }
  series->amdahl =
      rs_amdahl_fit (series->points, scales && is_time && !self->weak ? series->n_points : 0);
  series->model = rs_model_fit (medians, series->n_points);
}

static char *
describe_shared (const RsScaling *self)
{
  const GPtrArray *runs = self->aligned_runs->runs;
  g_autoptr (GPtrArray) properties =
      rs_settings_list (self->settings, rs_settings_get_runs (self->settings), TRUE);
  GString *text = g_string_new (NULL);
  for (guint p = 0; p < properties->len; p++) {
    const RsProperty *property = properties->pdata[p];
    const char *value = rs_settings_value (self->settings, runs->pdata[0], property->id);
    gboolean is_shared = property->is_parameter || g_str_equal (property->id, RS_PROPERTY_RANKS);
    for (guint i = 1; is_shared && i < runs->len; i++)
      is_shared =
          g_strcmp0 (rs_settings_value (self->settings, runs->pdata[i], property->id), value) == 0;
    if (is_shared)
      rs_label_append (text, RS_NAME_DOT, property->id, value);
  }
  return g_string_free (text, FALSE);
}

static gboolean
has_only_powers_of_two (const RsScaling *self, const GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++) {
    int exponent = 0;
    const char *text = rs_settings_value (self->settings, runs->pdata[i], self->against.id);
    if (text != NULL && frexp (rs_value_to_number (text), &exponent) != 0.5)
      return FALSE;
  }
  return TRUE;
}

static void
take_series (RsScaling *self, RsFormedSeries *formed, GPtrArray *notes)
{
  g_autoptr (GPtrArray) experiments = formed->experiments;
  g_autoptr (GPtrArray) moving_along = formed->moving_along;
  self->series = formed->series;
  self->n_series = formed->n_series;
  self->grouped_by = formed->grouped_by;
  self->aligned_runs = rs_aligned_runs_new (experiments, 0, NULL);
  self->shared = describe_shared (self);
  /* If the rank count changes along with x, then x counts workers only when the two are
   * proportional, as nodes and ranks are. More threads on fewer ranks are not more workers. */
  if (!self->against.is_ranks &&
      g_ptr_array_find_with_equal_func (moving_along, RS_PROPERTY_RANKS, g_str_equal, NULL)) {
    const RsScalingPoint *first = &self->series[0].points[0];
    const RsScalingPoint *last = rs_series_last (&self->series[0]);
    self->against.counts_workers &= last->ranks * first->x == first->ranks * last->x;
    self->weak &= self->against.counts_workers;
  }
  for (guint i = 0; i < self->n_series; i++)
    measure_series (self, &self->series[i]);
  rs_scaling_add_notes (self, formed, notes);
}

static RsScaling *
study (RsSettings *settings, const GPtrArray *runs, const RsScalingOptions *options,
       const char *against, GError **error)
{
  g_autoptr (RsScaling) self = g_atomic_rc_box_new0 (RsScaling);
  self->settings = rs_settings_ref (settings);
  if (!rs_against_init (&self->against, settings, runs, against, error))
    return NULL;
  self->weak = options->weak && self->against.counts_workers;

  const char *id = options->metric != NULL ? options->metric : "time";
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) placed = admit_by_x (self, runs, notes);
  g_autoptr (GPtrArray) admitted = admit_by_measure (choose_measure (placed, id), placed, notes);
  /* The measure is chosen again, because it must belong to a run that the study keeps. */
  self->measure = choose_measure (admitted, id);
  if (self->measure.metric == NULL) {
    g_autofree char *axis = rs_text_printable (against);
    g_autofree char *metric = rs_text_printable (id);
    (void) rs_fail (error, RS_ERROR_USAGE,
                    _ ("no run records both a number for “%s” and the metric “%s”"), axis, metric);
    return NULL;
  }
  self->targets =
      rs_against_parse_list (options->predict, has_only_powers_of_two (self, admitted), error);
  RsSeriesRules rules = { settings, &self->against, self->weak, options->group_by };
  RsFormedSeries formed = { 0 };
  if (self->targets == NULL || !rs_form_series (&rules, admitted, &formed, error))
    return NULL;
  take_series (self, &formed, notes);
  self->notes = rs_strings_finish (g_steal_pointer (&notes));
  return g_steal_pointer (&self);
}

static gboolean
has_curve (const RsScaling *self)
{
  return self->series[rs_scaling_longest_series (self)].n_points > 1;
}

GStrv
rs_scaling_split_group_by (const char *text)
{
  return text != NULL ? g_strsplit (g_str_equal (text, "none") ? "" : text, ",", -1) : NULL;
}

RsScaling *
rs_scaling_new (const GPtrArray *runs, const RsScalingOptions *options, GError **error)
{
  g_autoptr (RsSettings) settings =
      options->settings != NULL ? rs_settings_ref (options->settings) : rs_settings_of (runs);
  g_autoptr (GPtrArray) chosen = rs_settings_filter (settings, runs, options->where, error);
  if (chosen == NULL)
    return NULL;
  if (options->against != NULL)
    return study (settings, chosen, options, options->against, error);

  g_autoptr (GPtrArray) choices = rs_against_list (settings, chosen);
  for (guint i = 0; options->finds_against && i < choices->len; i++) {
    g_autoptr (RsScaling) self =
        study (settings, chosen, options, ((const RsProperty *) choices->pdata[i])->id, NULL);
    if (self != NULL && has_curve (self))
      return g_steal_pointer (&self);
  }
  return study (settings, chosen, options, RS_PROPERTY_RANKS, error);
}

RsScaling *
rs_scaling_copy (RsScaling *self)
{
  RsScaling *copy = g_atomic_rc_box_dup (sizeof *self, self);
  copy->original = rs_scaling_ref (self);
  copy->aligned_runs = rs_aligned_runs_borrow (self->aligned_runs);
  return copy;
}

RsScaling *
rs_scaling_ref (RsScaling *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scaling (gpointer data)
{
  RsScaling *self = data;
  rs_aligned_runs_free (self->aligned_runs);
  if (self->original != NULL) {
    g_atomic_rc_box_release_full (self->original, clear_scaling);
    return;
  }
  for (guint i = 0; i < self->n_series; i++) {
    g_free (self->series[i].label);
    g_free (self->series[i].plain_label);
    g_free (self->series[i].points);
  }
  g_free (self->series);
  rs_settings_unref (self->settings);
  rs_against_clear (&self->against);
  g_clear_pointer (&self->targets, g_array_unref);
  g_free (self->shared);
  g_strfreev (self->grouped_by);
  g_strfreev (self->notes);
}

void
rs_scaling_unref (RsScaling *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear_scaling);
}

guint
rs_scaling_longest_series (const RsScaling *self)
{
  guint longest = 0;
  for (guint i = 1; i < self->n_series; i++)
    if (self->series[i].n_points > self->series[longest].n_points)
      longest = i;
  return longest;
}
