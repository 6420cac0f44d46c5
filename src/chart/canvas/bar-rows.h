/* Labelled rows of stacked bars along one axis. */
#pragma once

#include "chart/canvas/stacks.h"

typedef struct {
  const char *label;
  guint indent;
  gboolean strong;   /* its label is bold */
  gboolean selected; /* it has a band behind it */
  gboolean wide;     /* its label is a long one, and may take more of the width */
  RsStacks stacks;
  double mark;      /* where to draw a tick, if above 0 */
  double low, high; /* a range to draw as a whisker, if high > low */
  char note[96];    /* written after the bar; clauses are joined by " · " */
} RsBarRow;

/* How many rows the canvas's free area holds legibly; at least 1. */
guint rs_bar_rows_capacity (const RsCanvas *canvas, gboolean has_axis);

/* Draws the rows in the canvas's free area. Without `axis_title` there is no axis, so the notes
 * must give the values. Each row gets an RS_REGION_ROW region whose item is the row's index. The
 * region's part is that of the stack under the pointer, or RS_NOTHING beside the bar. */
void rs_canvas_bar_rows (RsCanvas *self, const RsParts *parts, const RsBarRow *given, guint n_rows,
                         const char *axis_title);
