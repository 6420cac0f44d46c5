/* A study's values, speed-ups and efficiencies as lines. */
#include "chart/scaling/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/scaling/series-lines.h"

/* With more series, an ideal for each would hide the data. */
#define MOST_IDEALS 4
#define FIT_SEGMENTS 48

typedef enum {
  KIND_VALUE,
  KIND_SPEEDUP,
  KIND_EFFICIENCY,
} Kind;

/* Converts a value of the metric at that x into what the chart shows. */
static double
height_of (const RsScaling *scaling, Kind kind, const RsSeries *series, double x, double value)
{
  if (kind == KIND_VALUE)
    return value;
  double speedup = rs_scaling_speedup (scaling, series, x, value);
  return kind == KIND_SPEEDUP ? speedup : speedup * series->points[0].x / x;
}

static void
add_points (RsLine *line, const RsScaling *scaling, Kind kind, const RsSeries *series,
            gboolean with_ideal)
{
  for (const RsScalingPoint *at = series->points; at < series->points + series->n_points; at++) {
    rs_line_add (line, RS_STROKE_MEASURED,
                 (RsLinePoint){ at->x, height_of (scaling, kind, series, at->x, at->value.median),
                                height_of (scaling, kind, series, at->x, at->value.min),
                                height_of (scaling, kind, series, at->x, at->value.max),
                                at->experiment, rs_scaling_point_tooltip (scaling, at) });
    if (with_ideal)
      rs_line_extend (line, RS_STROKE_IDEAL, at->x,
                      height_of (scaling, kind, series, at->x, at->ideal));
  }
}

static void
add_amdahl (RsLine *line, const RsScaling *scaling, Kind kind, const RsSeries *series)
{
  double first = series->points[0].x;
  for (int i = 0; i <= FIT_SEGMENTS; i++) {
    double x = first * pow (rs_series_last (series)->x / first, (double) i / FIT_SEGMENTS);
    rs_line_extend (line, RS_STROKE_FIT, x,
                    height_of (scaling, kind, series, x, rs_amdahl_time (&series->amdahl, x)));
  }
  line->note = g_strdup_printf (_ ("%s serial"), rs_amdahl_format_fraction (&series->amdahl).text);
}

static const char *
name_mode (const RsScaling *scaling)
{
  if (!scaling->against.counts_workers)
    return "";
  return scaling->weak ? _ ("weak scaling") : _ ("strong scaling");
}

static RsChart *
curves_new (const RsChartRequest *request, Kind kind, const char *what, RsAxis y)
{
  const RsScaling *scaling = request->scaling;
  const RsSeries *lead = &scaling->series[request->series];
  g_autofree char *title = rs_scaling_title (scaling, what);
  RsChart *refusal = rs_scaling_refuse_lone_point (request, title);
  if (refusal != NULL)
    return refusal;

  guint n_shown = rs_scaling_count_shown (request);
  gboolean has_ideal =
      !isnan (lead->points[0].ideal) && (kind != KIND_VALUE || n_shown <= MOST_IDEALS);
  gboolean has_amdahl = n_shown == 1 && lead->amdahl.fitted;
  /* A speed-up is understood to be that of the wall time, so only other metrics are named. */
  const RsMetric *metric = scaling->measure.metric;
  gboolean names_metric = kind != KIND_VALUE && metric->role != RS_ROLE_WALL_TIME;
  const char *const remarks[] = { name_mode (scaling), names_metric ? rs_metric_label (metric) : "",
                                  has_ideal ? _ ("dashed: ideal") : "",
                                  has_amdahl ? _ ("dotted: Amdahl’s law") : "", NULL };
  RsLinePlot *self = rs_line_plot_new (request, title, what, remarks);
  self->y = y;
  self->shares_ideals = kind != KIND_VALUE || n_shown == 1;
  for (guint i = 0; i < scaling->n_series; i++) {
    const RsSeries *series = &scaling->series[i];
    const RsScalingPoint *first = &series->points[0];
    if (!rs_scaling_shows_series (request, i) ||
        isnan (height_of (scaling, kind, series, first->x, first->value.median)))
      continue;
    RsLine *line = rs_line_plot_add (self, request, series->plain_label, series->label);
    add_points (line, scaling, kind, series, has_ideal);
    if (has_amdahl)
      add_amdahl (line, scaling, kind, series);
  }
  return rs_line_plot_finish (self, scaling->against.counts_workers
                                        ? _ ("Only times and rates have a speed-up.")
                                        : _ ("Only ranks, threads and nodes give a speed-up."));
}

RsChart *
rs_scaling_time_new (const RsChartRequest *request)
{
  const RsMetric *metric = request->scaling->measure.metric;
  return curves_new (
      request, KIND_VALUE, rs_metric_label (metric),
      (RsAxis){ .unit = metric->unit, .logarithmic = metric->unit != RS_UNIT_SHARE });
}

RsChart *
rs_scaling_speedup_new (const RsChartRequest *request)
{
  return curves_new (request, KIND_SPEEDUP,
                     request->scaling->weak ? _ ("Scaled speed-up") : _ ("Speed-up"),
                     (RsAxis){ .logarithmic = TRUE, .binary = TRUE });
}

RsChart *
rs_scaling_efficiency_new (const RsChartRequest *request)
{
  return curves_new (request, KIND_EFFICIENCY, _ ("Scaling efficiency"),
                     (RsAxis){ .unit = RS_UNIT_SHARE, .max = 1 });
}

static void
add_factor (RsLinePlot *self, const RsChartRequest *request, const char *label, gsize offset)
{
  const RsSeries *series = &request->scaling->series[request->series];
  RsLine *line = NULL;
  for (const RsScalingPoint *at = series->points; at < series->points + series->n_points; at++) {
    double value = G_STRUCT_MEMBER (double, at, offset);
    if (isnan (value))
      continue;
    line = line != NULL ? line : rs_line_plot_add (self, request, label, _ (label));
    rs_line_add (line, RS_STROKE_MEASURED,
                 (RsLinePoint){ at->x, value, NAN, NAN, at->experiment, NULL });
  }
}

RsChart *
rs_scaling_pop_new (const RsChartRequest *request)
{
  static const struct {
    const char *label;
    gsize offset;
  } factors[] = {
    { N_ ("Global efficiency"), G_STRUCT_OFFSET (RsScalingPoint, global_efficiency) },
    { N_ ("Computation scaling"), G_STRUCT_OFFSET (RsScalingPoint, computation_scaling) },
    { N_ ("Parallel efficiency"), G_STRUCT_OFFSET (RsScalingPoint, parallel_efficiency) },
    { N_ ("Load balance"), G_STRUCT_OFFSET (RsScalingPoint, load_balance) },
    { N_ ("Communication efficiency"), G_STRUCT_OFFSET (RsScalingPoint, communication_efficiency) },
  };
  const RsScaling *scaling = request->scaling;
  g_autofree char *title = rs_scaling_title (scaling, _ ("POP efficiencies"));
  RsChart *refusal = rs_scaling_refuse_lone_point (request, title);
  if (refusal != NULL)
    return refusal;
  const char *const remarks[] = { scaling->n_series > 1 ? scaling->series[request->series].label
                                                        : "",
                                  name_mode (scaling), NULL };
  RsLinePlot *self = rs_line_plot_new (request, title, _ ("Efficiency"), remarks);
  self->y = (RsAxis){ .unit = RS_UNIT_SHARE, .max = 1 };
  for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
    add_factor (self, request, factors[i].label, factors[i].offset);
  return rs_line_plot_finish (self, _ ("These runs do not record their useful time."));
}
