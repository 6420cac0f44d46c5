/* What the charts of the Breakdown page share: their parts, and a legend that follows the
 * selection. */
#pragma once

#include "chart/canvas/chart-private.h"
#include "chart/request.h"
#include "chart/run/parts.h"

typedef struct {
  RsChart parent;
  RsView *view; /* the request's view; selections and hits are its items */
  const RsRun *run;
  RsParts *parts;
  gboolean has_whiskers; /* rows show minimum to maximum, not a tick at the maximum */
  char *statistic;       /* "mean over 64 ranks" */
  char *caption;         /* says whose values the legend gives */
  RsStacks selected;     /* those values */
} RsBreakdownChart;

/* Returns a message chart if the request has nothing to break down, and otherwise NULL. */
RsChart *rs_breakdown_chart_refusal (const RsChartRequest *request, gboolean must_add_up);

/* The title is `time_title` if the chart shows time, and otherwise the metric's label. The class's
 * clear function must end with rs_breakdown_chart_clear. */
gpointer rs_breakdown_chart_alloc (const RsChartClass *klass, gsize size,
                                   const RsChartRequest *request, const char *time_title);
void rs_breakdown_chart_clear (RsChart *chart);
/* Whether the chart is of that class, and was made for the request's view and metric. */
gboolean rs_breakdown_chart_shows (const RsChart *chart, const RsChartClass *klass,
                                   const RsChartRequest *request);
/* A reference to a view of the same ranks with these flags. */
RsView *rs_breakdown_chart_view (const RsBreakdownChart *self, RsViewFlags flags);

/* Makes the legend give the values of an item of `view`. The caption calls it `name`, or by its own
 * name if that is NULL. */
void rs_breakdown_chart_select (RsBreakdownChart *self, RsView *view, guint item, const char *name);

/* Draws the legend at the bottom of the free area, and returns the room that it leaves above it for
 * the caption. `drawn` holds the maximum of each part over all bars. `tick_label` may be NULL. */
RsRect rs_breakdown_chart_draw_legend (const RsBreakdownChart *self, RsCanvas *canvas,
                                       const RsStacks *drawn, const char *tick_label);
/* The note says what is left out, and may be NULL. */
void rs_breakdown_chart_draw_caption (const RsBreakdownChart *self, RsCanvas *canvas, RsRect line,
                                      const char *note);

void rs_breakdown_chart_describe_legend (const RsBreakdownChart *self, guint part, RsHit *hit);
/* Tooltip lines for an item of `view`: its whole name, its mean, the slowest rank and its parts. */
void rs_breakdown_chart_describe (const RsBreakdownChart *self, RsView *view, guint item,
                                  RsHit *hit);

/* The maximum over the ranks, or over their threads if they have workers, and the label for it. The
 * maximum is NaN where there is only one. */
double rs_breakdown_chart_slowest (const RsBreakdownChart *self, RsView *view, guint item);
const char *rs_breakdown_chart_slowest_label (const RsBreakdownChart *self);
