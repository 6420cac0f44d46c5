/* Models and their predictions: of each series, or of one series and its largest intervals. */
#include "chart/scaling/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/scaling/series-lines.h"
#include "core/analysis/scaling/forecast.h"

#define MOST_INTERVALS 4
#define SEGMENTS 32

static void
add_curve (RsLine *line, const RsModel *model, double from, double to, gboolean with_band)
{
  for (int i = 0; i <= SEGMENTS && to > from; i++) {
    double x = i == 0 ? from : from * pow (to / from, (double) i / SEGMENTS);
    RsPrediction at = rs_model_predict (model, x);
    rs_line_add (line, RS_STROKE_FIT,
                 (RsLinePoint){ x, at.value, with_band ? at.low : NAN, with_band ? at.high : NAN,
                                RS_NOTHING, NULL });
  }
}

/* Only the whole run is drawn `with_range`, because ranges for the intervals too would hide it. */
static void
add_model (RsLine *line, const RsScaling *scaling, const RsModel *model, const GArray *targets,
           gboolean with_range)
{
  RsUnit unit = scaling->measure.metric->unit;
  line->note = rs_model_describe (model, scaling->against.id);
  if (model->state != RS_MODEL_FITTED)
    return;
  add_curve (line, model, fmin (model->first_x, g_array_index (targets, double, 0)), model->last_x,
             FALSE);
  add_curve (line, model, model->last_x, g_array_index (targets, double, targets->len - 1),
             with_range);
  for (guint i = 0; i < targets->len; i++) {
    double x = g_array_index (targets, double, i);
    RsPrediction at = rs_model_predict (model, x);
    rs_line_add (
        line, RS_STROKE_PREDICTED,
        (RsLinePoint){
            x, at.value, with_range ? at.low : NAN, with_range ? at.high : NAN, RS_NOTHING,
            g_strdup_printf (_ ("Predicted: %s (%s to %s)"), rs_format (at.value, unit).text,
                             rs_format (at.low, unit).text, rs_format (at.high, unit).text) });
  }
}

static void
add_intervals (RsLinePlot *self, const RsChartRequest *request, const GArray *targets)
{
  const RsScaling *scaling = request->scaling;
  const RsSeries *series = &scaling->series[request->series];
  g_autoptr (GArray) models = rs_scaling_model_intervals (
      scaling, request->series, g_array_index (targets, double, targets->len - 1));
  for (guint i = 0; i < MIN (models->len, request->top > 0 ? request->top : MOST_INTERVALS); i++) {
    const RsIntervalModel *interval = &g_array_index (models, RsIntervalModel, i);
    const char *name = rs_aligned_runs_name (scaling->aligned_runs, interval->row);
    g_autofree char *id = g_strdup_printf ("%u %s", interval->row, name);
    g_autofree char *label = rs_scaling_name_interval (scaling, models, i);
    RsLine *line = rs_line_plot_add (self, request, id, label);
    for (guint p = 0; p < series->n_points; p++)
      rs_line_add (line, RS_STROKE_MEASURED,
                   (RsLinePoint){ interval->samples[p].x, interval->samples[p].value, NAN, NAN,
                                  series->points[p].experiment, NULL });
    add_model (line, scaling, &interval->model, targets, FALSE);
  }
}

RsChart *
rs_scaling_model_new (const RsChartRequest *request)
{
  const RsScaling *scaling = request->scaling;
  const RsMetric *metric = scaling->measure.metric;
  g_autofree char *title = rs_scaling_title (scaling, rs_metric_label (metric));
  RsChart *refusal = rs_scaling_refuse_lone_point (request, title);
  if (refusal != NULL)
    return refusal;

  gboolean is_one = rs_scaling_count_shown (request) == 1;
  const char *const remarks[] = {
    is_one && scaling->n_series > 1 ? scaling->series[request->series].label : "",
    _ ("dotted: model"), _ ("hollow: prediction, with its 80% range"),
    metric->unit == RS_UNIT_SECONDS ? _ ("formulas in seconds") : "", NULL
  };
  RsLinePlot *self = rs_line_plot_new (request, title, rs_metric_label (metric), remarks);
  self->y = (RsAxis){ .unit = metric->unit, .logarithmic = metric->unit != RS_UNIT_SHARE };
  for (guint i = 0; i < scaling->n_series; i++) {
    const RsSeries *series = &scaling->series[i];
    if (!rs_scaling_shows_series (request, i))
      continue;
    RsLine *line = rs_line_plot_add (self, request, series->plain_label,
                                     is_one ? _ ("Whole run") : series->label);
    for (const RsScalingPoint *at = series->points; at < series->points + series->n_points; at++)
      rs_line_add (line, RS_STROKE_MEASURED,
                   (RsLinePoint){ at->x, at->value.median, at->value.min, at->value.max,
                                  at->experiment, rs_scaling_point_tooltip (scaling, at) });
    g_autoptr (GArray) targets = rs_scaling_list_targets (scaling, i);
    add_model (line, scaling, &series->model, targets, TRUE);
    if (is_one)
      add_intervals (self, request, targets);
  }
  return rs_line_plot_finish (self, "");
}
