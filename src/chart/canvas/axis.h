/* Axes with round ticks, fitted to the data. */
#pragma once

#include "chart/canvas/canvas.h"

typedef struct {
  const char *title; /* the unit's symbol is added to it */
  RsUnit unit;
  double min, max; /* of the data; widened to round numbers unless `exact` */
  gboolean exact;
  gboolean whole; /* ticks at whole numbers only */
  gboolean logarithmic;
  gboolean binary;     /* a logarithmic axis with ticks at powers of two */
  gboolean bare;       /* no ticks or grid, only room for labels that the chart draws itself */
  gboolean unlabelled; /* grid only, as when the plot below carries the labels */
  double margin;       /* the least width of a y axis, so that plots line up */
  const GArray *ticks; /* doubles in rising order to use as ticks, or NULL for round ones */
  RsShortText (*format) (double value); /* labels those ticks */

  double start, end; /* where min and max are on the canvas, once drawn */
} RsAxis;

/* Widens the range to hold a value, unless that is NaN. A zeroed axis already holds 0. */
void rs_axis_include (RsAxis *self, double value);

/* Returns the canvas coordinate of a value. It is clamped so that it is safe to give to Cairo, and
 * NaN stays NaN. */
double rs_axis_place (const RsAxis *self, double value);

/* Draws grid, ticks and titles within `area`, and returns the plot inside them. Without a y axis
 * the plot starts at the area's left edge. */
RsRect rs_canvas_axes (RsCanvas *self, RsRect area, RsAxis *x, RsAxis *y);

/* How much room the x axis takes below the plot. */
double rs_axis_depth (const RsAxis *self, const RsCanvas *canvas);
