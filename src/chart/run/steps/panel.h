/* The steps chart has a panel for the times, and one below it for each other unit. */
#pragma once

#include "chart/canvas/chart-private.h"
#include "chart/canvas/step-plot.h"
#include "core/analysis/view.h"

#define RS_MOST_STEP_PANELS (RS_UNIT_FACTOR + 1)

typedef struct {
  const RsMetric *column;
  RsStepSeries *series;
  gboolean shown; /* a part that is switched off stays in the legend */
  guint panel;    /* 0 is the one with the times */
  guint style;    /* chooses a line's colour and marker */
} RsStepTrace;

typedef struct {
  RsChart parent;
  RsView *view;
  const RsRun *run;
  GStrv column_ids; /* as they were asked for */
  gboolean shares;
  gboolean wall_time;
  GArray *traces; /* RsStepTrace: parts first, bottom up */
  guint n_parts;
  RsStepSeries *stack; /* the sum of the parts shown, or NULL */
  RsStepSeries *whole; /* or NULL */
  RsStepSeries *wraps; /* how often the tick counter wrapped; NULL if it never did */
  guint n_panels;
  guint n_drawn_panels;
  RsUnit units[RS_MOST_STEP_PANELS]; /* none for panel 0 when it is empty */
  RsStepScale scale;
  RsStepRange selection;
  RsStepPlot plot; /* of the panel last drawn */
} RsStepsChart;

RsColor rs_step_trace_color (const RsStepTrace *trace, const RsTheme *theme);

/* Draws one panel's axes and data into `area`, and returns its plot. */
RsRect rs_steps_chart_draw_panel (RsStepsChart *chart, RsCanvas *canvas, guint panel, RsRect area,
                                  RsAxis *x);
