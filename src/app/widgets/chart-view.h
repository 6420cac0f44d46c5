/* Shows a chart with tooltips, and lets the user zoom and pan one that can. Its signals:
 *
 *   picked (RsHit *hit, gboolean extend)   a click; the hit may be on nothing
 *   zoomed ()                              the user has changed the chart's zoom
 *   steps-marked (guint first, guint end)  a drag across a chart that marks steps
 *
 * With the style class "untitled" it leaves out the chart's heading. */
#pragma once

#include <gtk/gtk.h>

#include "chart/canvas/chart.h"

#define RS_TYPE_CHART_VIEW (rs_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (RsChartView, rs_chart_view, RS, CHART_VIEW, GtkDrawingArea)

/* Takes ownership of the chart, which may be NULL. Pass the present chart again to redraw it. */
void rs_chart_view_set_chart (RsChartView *self, RsChart *chart);
RsChart *rs_chart_view_get_chart (RsChartView *self);
/* rs_chart_natural_height of its chart; 0 without a chart. */
int rs_chart_view_get_natural_height (RsChartView *self, int width);
/* Whether a plain drag marks steps. Otherwise it pans. */
void rs_chart_view_set_marks_steps (RsChartView *self, gboolean marks_steps);

/* A factor below 1 zooms in, and 0 shows everything. With NaN as x, it zooms about the middle. */
void rs_chart_view_zoom (RsChartView *self, double factor, double x);
/* Zooms to the selection, or further in where that already fills the view. */
void rs_chart_view_zoom_in (RsChartView *self);
