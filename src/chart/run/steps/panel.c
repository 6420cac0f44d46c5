#include "chart/run/steps/panel.h"

#include <glib/gi18n-lib.h>

/* The width of the y axis in line heights. It is the same for all panels, so that they line up. */
#define MARGIN_LINES 3.4

RsColor
rs_step_trace_color (const RsStepTrace *trace, const RsTheme *theme)
{
  static const guint line_colors[] = { 7, 2, 3, 1, 6, 4, 5 };
  if (rs_metric_is (trace->column, RS_METRIC_PART))
    return rs_metric_color (theme, trace->column);
  return trace->style == 0
             ? theme->text
             : rs_series_color (theme,
                                line_colors[(trace->style - 1) % G_N_ELEMENTS (line_colors)]);
}

static void
fit_axis (const RsStepsChart *chart, RsStepPlot *plot, guint panel)
{
  gboolean shares = plot->divisor != NULL;
  plot->y.title = shares ? _ ("Share of the step") : _ ("Time");
  plot->y.unit = shares ? RS_UNIT_SHARE : chart->units[panel];
  plot->y.whole = chart->units[panel] == RS_UNIT_COUNT;
  if (panel == 0 && chart->stack != NULL)
    rs_step_plot_include (plot, chart->stack, &plot->y);
  guint n_lines = 0;
  for (guint i = chart->n_parts; i < chart->traces->len; i++) {
    const RsStepTrace *trace = &g_array_index (chart->traces, RsStepTrace, i);
    if (trace->panel != panel)
      continue;
    rs_step_plot_include (plot, trace->series, &plot->y);
    if (panel > 0)
      plot->y.title = n_lines++ == 0 ? rs_metric_label (trace->column) : "";
  }
  /* Parts that exceed their whole by a hair must not stretch the axis to its next tick. */
  plot->y.max = shares && plot->y.max < 1.01 ? MIN (plot->y.max, 1) : plot->y.max;
  /* Room for the labels above the stacks. */
  plot->y.max *= panel == 0 && chart->run->step_labels != NULL ? 1.12 : 1;
}

static void
draw_stack (const RsStepsChart *chart, RsCanvas *canvas)
{
  RsStepLayer layers[RS_MAX_PARTS];
  guint n = 0;
  for (guint i = 0; i < chart->n_parts; i++) {
    const RsStepTrace *trace = &g_array_index (chart->traces, RsStepTrace, i);
    if (trace->shown)
      layers[n++] = (RsStepLayer){ .series = trace->series,
                                   .color = rs_step_trace_color (trace, canvas->theme) };
  }
  rs_canvas_step_stack (canvas, &chart->plot, layers, n, chart->stack);
}

static void
draw_step_labels (const RsStepsChart *chart, RsCanvas *canvas)
{
  RsRect plot = chart->plot.rect;
  RsStepRange visible = rs_step_scale_range (&chart->scale, chart->parent.zoom);
  for (guint step = visible.first; visible.end - visible.first < plot.width && step < visible.end;
       step++) {
    const char *label = chart->run->step_labels[step];
    double left = MAX (rs_step_plot_place (&chart->plot, step), plot.x);
    double right = MIN (rs_step_plot_place (&chart->plot, step + 1), plot.x + plot.width);
    if (label != NULL && label[0] != '\0' && right - left > 2.5 * canvas->line)
      rs_canvas_text (canvas, _ (label), (left + right) / 2, plot.y + 0.5 * canvas->line,
                      right - left,
                      RS_TEXT_CENTRE | RS_TEXT_SMALL | RS_TEXT_DIM | RS_TEXT_NAME | RS_TEXT_BACKED);
  }
}

RsRect
rs_steps_chart_draw_panel (RsStepsChart *chart, RsCanvas *canvas, guint panel, RsRect area,
                           RsAxis *x)
{
  RsStepPlot *plot = &chart->plot;
  *plot = (RsStepPlot){ .scale = &chart->scale,
                        .zoom = chart->parent.zoom,
                        .rect = area,
                        .pixels = canvas->pixels,
                        .y.margin = MARGIN_LINES * canvas->line,
                        .factor = 1,
                        .divisor = panel == 0 && chart->shares ? chart->whole : NULL };
  fit_axis (chart, plot, panel);
  rs_canvas_step_axes (canvas, plot, area, x);
  if (panel == 0 && chart->stack != NULL)
    draw_stack (chart, canvas);
  for (guint i = chart->n_parts; i < chart->traces->len; i++) {
    const RsStepTrace *trace = &g_array_index (chart->traces, RsStepTrace, i);
    if (trace->panel == panel)
      rs_canvas_step_line (
          canvas, plot, trace->series,
          (RsStepLine){ rs_step_trace_color (trace, canvas->theme), .marker = trace->style });
  }
  if (panel == 0 && chart->wraps != NULL)
    rs_canvas_step_marks (canvas, plot, chart->wraps, canvas->theme->text);
  if (panel == 0 && chart->run->step_labels != NULL)
    draw_step_labels (chart, canvas);
  return plot->rect;
}
