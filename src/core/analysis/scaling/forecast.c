#include "core/analysis/scaling/forecast.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/names.h"
#include "core/base/text.h"

#define LEAST_SHARE 0.01
#define LONGEST_NAME 60

/* The median over the repeats of the mean over the ranks. A repeat that lacks the interval counts
 * as 0. */
static double
mean_time (const RsAlignedRuns *aligned_runs, guint row, guint experiment, RsRole role)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint repeat = 0; repeat < rs_aligned_runs_count_repeats (aligned_runs, experiment);
       repeat++) {
    guint interval = 0;
    RsView *view = rs_aligned_runs_view (aligned_runs, row, experiment, repeat, &interval);
    double time = view != NULL ? rs_view_role_mean (view, interval, role) : 0;
    g_array_append_val (times, time);
  }
  rs_samples_sort (times);
  return rs_repeats_of (times).median;
}

/* Fills `samples`, and says whether any of them is a large enough share of the run. */
static gboolean
sample (const RsScaling *self, const RsSeries *series, guint row, RsRole role, const double *wholes,
        RsSample *samples)
{
  gboolean matters = FALSE;
  for (guint i = 0; i < series->n_points; i++) {
    const RsScalingPoint *point = &series->points[i];
    samples[i] =
        (RsSample){ point->x, mean_time (self->aligned_runs, row, point->experiment, role) };
    matters |= samples[i].value > 0 && samples[i].value >= LEAST_SHARE * wholes[i];
  }
  return matters;
}

static gboolean
is_in_every_run (const RsScaling *self, const RsSeries *series, guint row)
{
  for (guint i = 0; i < series->n_points; i++)
    if (rs_aligned_runs_interval (self->aligned_runs, row, series->points[i].experiment) == NULL)
      return FALSE;
  return TRUE;
}

static void
clear_model (gpointer data)
{
  g_free (((RsIntervalModel *) data)->samples);
}

/* An interval without a model is assumed to keep its last measured time. */
static double
expected_time (const RsIntervalModel *self, double x)
{
  double time = rs_model_predict (&self->model, x).value;
  return isnan (time) ? self->last_time : time;
}

static int
larger_first (gconstpointer a, gconstpointer b, gpointer x)
{
  return rs_compare_numbers (expected_time (b, *(double *) x), expected_time (a, *(double *) x));
}

GArray *
rs_scaling_model_intervals (const RsScaling *self, guint series, double x)
{
  const RsSeries *curve = &self->series[series];
  const RsTree *tree = self->aligned_runs->alignment->tree;
  GArray *models = g_array_new (FALSE, FALSE, sizeof (RsIntervalModel));
  g_array_set_clear_func (models, clear_model);
  if (self->measure.metric->role != RS_ROLE_WALL_TIME || tree->n_nodes == 1 ||
      curve->n_points < RS_MODEL_FEWEST_POINTS)
    return models;

  g_autofree double *wholes = g_new (double, curve->n_points);
  g_autofree RsSample *samples = g_new (RsSample, curve->n_points);
  for (guint i = 0; i < curve->n_points; i++)
    wholes[i] = mean_time (self->aligned_runs, 0, curve->points[i].experiment, RS_ROLE_WALL_TIME);
  for (guint row = 0; row < tree->n_nodes; row++) {
    if (!sample (self, curve, row, RS_ROLE_WALL_TIME, wholes, samples)) {
      /* Its descendants are smaller still and can be skipped. That is not certain if a run lacks
       * this row, because the run may still have the rows below it. */
      if (is_in_every_run (self, curve, row))
        row = tree->nodes[row].end - 1;
    } else if (sample (self, curve, row, RS_ROLE_OWN_TIME, wholes, samples)) {
      RsIntervalModel model = { row, g_memdup2 (samples, curve->n_points * sizeof *samples),
                                samples[curve->n_points - 1].value,
                                rs_model_fit (samples, curve->n_points) };
      g_array_append_val (models, model);
    }
  }
  g_array_sort_with_data (models, larger_first, &x);
  return models;
}

char *
rs_scaling_name_interval (const RsScaling *self, const GArray *models, guint index)
{
  guint row = g_array_index (models, RsIntervalModel, index).row;
  guint parent = self->aligned_runs->alignment->tree->nodes[row].parent;
  const char *name = rs_aligned_runs_name (self->aligned_runs, row);
  for (guint i = 0; i < models->len && parent != RS_NO_NODE; i++) {
    guint other = g_array_index (models, RsIntervalModel, i).row;
    if (other != row && g_str_equal (rs_aligned_runs_name (self->aligned_runs, other), name))
      return g_strconcat (rs_aligned_runs_name (self->aligned_runs, parent), RS_PATH_SEPARATOR,
                          name, NULL);
  }
  return g_strdup (name);
}

GArray *
rs_scaling_list_targets (const RsScaling *self, guint series)
{
  if (self->targets->len > 0)
    return g_array_ref (self->targets);
  double x = 2 * rs_series_last (&self->series[series])->x;
  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof (double)), x);
}

static void
append_largest_interval (GString *text, const RsScaling *self, guint series, double x)
{
  g_autoptr (GArray) models = rs_scaling_model_intervals (self, series, x);
  if (models->len == 0)
    return;
  const RsIntervalModel *largest = &g_array_index (models, RsIntervalModel, 0);
  double time = rs_model_predict (&largest->model, x).value;
  g_autofree char *whole = rs_scaling_name_interval (self, models, 0);
  g_autofree char *name = rs_text_shorten (whole, LONGEST_NAME);
  if (!isnan (time))
    g_string_append_printf (text, _ ("; the largest own time should be that of %s (%s)"), name,
                            rs_format (time, self->aligned_runs->time_unit).text);
}

char *
rs_scaling_describe_forecast (const RsScaling *self, guint series)
{
  const RsSeries *curve = &self->series[series];
  const RsMetric *metric = self->measure.metric;
  if (curve->model.state == RS_MODEL_TOO_FEW_POINTS)
    return g_strdup_printf (_ ("A model needs four points above zero, and “%s” has fewer."),
                            curve->label);
  g_autoptr (GArray) targets = rs_scaling_list_targets (self, series);
  double x = g_array_index (targets, double, targets->len - 1);
  RsPrediction prediction = rs_model_predict (&curve->model, x);
  if (isnan (prediction.value))
    return g_strdup_printf (_ ("No formula fits “%s” well enough to predict from."), curve->label);

  g_autofree char *place = rs_against_describe (&self->against, x);
  GString *text = g_string_new (NULL);
  g_string_printf (text, _ ("At %s, “%s” of “%s” should be about %s (%s to %s)"), place,
                   rs_metric_label (metric), curve->label,
                   rs_format (prediction.value, metric->unit).text,
                   rs_format (prediction.low, metric->unit).text,
                   rs_format (prediction.high, metric->unit).text);
  append_largest_interval (text, self, series, x);
  return g_string_free (g_string_append (text, C_ ("end of a sentence", ".")), FALSE);
}
