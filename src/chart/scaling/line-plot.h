/* A plot of lines against the x of a scaling study. A click on a line's legend entry can hide
 * it. */
#pragma once

#include "chart/canvas/axis.h"
#include "chart/canvas/chart-private.h"
#include "chart/request.h"

typedef struct {
  double x;
  double y, low, high; /* the last two are NaN where there is no range */
  guint experiment;    /* RS_NOTHING unless it was measured */
  char *tooltip;       /* owned; may be NULL */
} RsLinePoint;

typedef enum {
  RS_STROKE_MEASURED,  /* markers, with the range of the repeats */
  RS_STROKE_IDEAL,     /* thin and dashed */
  RS_STROKE_FIT,       /* dotted, within a band where it has a range */
  RS_STROKE_PREDICTED, /* hollow markers, with their range */
  RS_N_STROKES,
} RsStroke;

typedef struct {
  char *id; /* what the request's `hidden_lines` calls it */
  char *label;
  char *note;                    /* follows the label in the legend; may be NULL */
  GArray *strokes[RS_N_STROKES]; /* of RsLinePoints */
  guint style;
  gboolean hidden;
} RsLine;

typedef struct {
  RsChart parent;
  GPtrArray *lines;
  char *x_title, *y_title;
  RsAxis y; /* the caller sets its unit and scale */
  gboolean counts_workers;
  gboolean shares_ideals; /* all lines have the same ideal, which is then drawn in grey */
  gboolean omits_hidden;
} RsLinePlot;

/* The subtitle lists the study's shared settings and then `remarks`, which ends in NULL. Empty
 * remarks are skipped. */
RsLinePlot *rs_line_plot_new (const RsChartRequest *request, const char *title, const char *y_title,
                              const char *const *remarks);
RsLine *rs_line_plot_add (RsLinePlot *self, const RsChartRequest *request, const char *id,
                          const char *label);
void rs_line_add (RsLine *self, RsStroke stroke, RsLinePoint point);
/* Adds a point that has no range and no tooltip. */
void rs_line_extend (RsLine *self, RsStroke stroke, double x, double y);

/* Returns the chart. If it has no lines, it is freed, and a chart that shows `message` is
 * returned. */
RsChart *rs_line_plot_finish (RsLinePlot *self, const char *message);
