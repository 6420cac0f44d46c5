/* Draws steps in a time that depends on the plot's width, not on the number of steps. When there
 * are more steps than pixels, each pixel column shows the mean of its steps, so that area stays
 * proportional to time. A faint band shows their extremes. */
#pragma once

#include "chart/canvas/step-scale.h"

typedef struct {
  const RsStepScale *scale;
  RsZoom zoom;
  RsRect rect;
  double pixels; /* device pixels per drawing unit */
  RsAxis y;
  double factor;               /* multiplies every value */
  const RsStepSeries *divisor; /* values are drawn as shares of it, unless it is NULL */
} RsStepPlot;

/* Widens an axis to hold the part of the series that is in view. With a divisor, `rect` must
 * already be roughly right, since shares are worked out per pixel column. */
void rs_step_plot_include (const RsStepPlot *self, const RsStepSeries *series, RsAxis *axis);
/* Draws the axes within `area`, and sets the plot's `rect`. */
void rs_canvas_step_axes (RsCanvas *self, RsStepPlot *plot, RsRect area, RsAxis *x);

/* Where on the canvas a step begins. */
double rs_step_plot_place (const RsStepPlot *self, double step);
/* Of the steps under the pixel at x, the one whose value is largest. `series` may be NULL. */
guint rs_step_plot_step_at (const RsStepPlot *self, const RsStepSeries *series, double x);

typedef struct {
  const RsStepSeries *series;
  RsColor color;
  gboolean is_whole; /* its values are the top of the stack, not an amount to add */
} RsStepLayer;

/* Stacks the layers from the bottom up. `top` is their total; its maximum in each pixel column is
 * drawn as a faint band. */
void rs_canvas_step_stack (RsCanvas *self, const RsStepPlot *plot, const RsStepLayer *layers,
                           guint n_layers, const RsStepSeries *top);
/* Adds the legend entry that explains that band. */
void rs_legend_add_step_extremes (GArray *legend, const RsTheme *theme);

typedef struct {
  RsColor color;
  guint dash;     /* see rs_canvas_set_dash */
  guint marker;   /* on wide steps: see rs_canvas_marker_path */
  gboolean level; /* draw a wide step as a horizontal segment, not as a marker */
} RsStepLine;

void rs_canvas_step_line (RsCanvas *self, const RsStepPlot *plot, const RsStepSeries *series,
                          RsStepLine style);

/* A small triangle above the plot for each step whose value is above 0. */
void rs_canvas_step_marks (RsCanvas *self, const RsStepPlot *plot, const RsStepSeries *series,
                           RsColor color);
