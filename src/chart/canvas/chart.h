/* A chart draws itself at any size, on screen or into a file, says what lies under a point, and
 * may zoom. It belongs to one thread. To make one, see catalogue.h; to write one, chart-private.h.
 */
#pragma once

#include <cairo.h>

#include "chart/canvas/hit.h"
#include "chart/canvas/theme.h"
#include "core/analysis/steps.h"

typedef struct _RsChart RsChart;

void rs_chart_draw (RsChart *self, cairo_t *cr, double width, double height, const RsTheme *theme);

/* The height at which the chart leaves nothing out and wastes no room. It does not depend on the
 * selection or the zoom. It is 0 for a chart that can use any height. */
double rs_chart_natural_height (RsChart *self, double width, const RsTheme *theme);

/* Finds what lies under a point of the chart as it was last drawn. Clear `hit` afterwards, whatever
 * the result. */
gboolean rs_chart_hit (RsChart *self, double x, double y, RsHit *hit);

const char *rs_chart_get_title (const RsChart *self);
const char *rs_chart_get_subtitle (const RsChart *self);

/* A chart that cannot zoom ignores the functions below. Their x and y are in the chart as last
 * drawn. */
gboolean rs_chart_can_zoom (const RsChart *self);
RsZoom rs_chart_get_zoom (const RsChart *self);
void rs_chart_set_zoom (RsChart *self, RsZoom zoom);
/* A factor below 1 zooms in. With NaN as x, it zooms about the middle. */
void rs_chart_zoom_about (RsChart *self, double factor, double x);
/* Pans the chart so that what is at `from_x` moves to `to_x`. */
void rs_chart_pan (RsChart *self, double from_x, double to_x);
/* Zooms into the box under the point. Where there is none, or it fills the view, zooms out. */
void rs_chart_zoom_into (RsChart *self, double x, double y);
/* Zooms to the selected interval or steps. FALSE when there are none, or they fill the view. */
gboolean rs_chart_zoom_to_selection (RsChart *self);

/* The steps that a drag between two places marks; empty where a drag marks nothing. */
RsStepRange rs_chart_steps_between (const RsChart *self, double x1, double x2);

/* A chart that only says why there is nothing to draw. */
RsChart *rs_message_chart_new (const char *title, const char *message);
gboolean rs_chart_is_message (const RsChart *self);

void rs_chart_free (RsChart *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsChart, rs_chart_free)
