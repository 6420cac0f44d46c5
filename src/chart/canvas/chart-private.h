/* How to write a chart. It is a struct that starts with an RsChart. Its draw function gets a canvas
 * with the title already on it, takes a legend (legend.h) off the bottom of the free area, and sets
 * up axes (axis.h) or rows of bars (bar-rows.h) in the rest. */
#pragma once

#include "chart/canvas/canvas.h"
#include "chart/canvas/chart.h"
#include "chart/canvas/sheet.h"

/* All but `draw` and `tabulate` are optional. */
typedef struct {
  void (*draw) (RsChart *chart, RsCanvas *canvas);
  /* Adds the numbers of what it last drew. */
  void (*tabulate) (RsChart *chart, RsSheet *sheet);
  /* Fills the hit for the last region added that holds the point. */
  void (*describe) (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit);
  /* Frees what the chart's own fields hold. */
  void (*clear) (RsChart *chart);
  /* Takes its legend off a very tall free area, and returns the height that the plot needs
   * besides. */
  double (*measure) (RsChart *chart, RsCanvas *canvas);
  /* The steps that a drag over a stretch of the axis marks. */
  RsStepRange (*steps_in) (const RsChart *chart, RsZoom stretch);
} RsChartClass;

struct _RsChart {
  const RsChartClass *klass;
  char *title;
  char *subtitle;
  GArray *regions;
  GArray *texts;     /* the RsDrawnTexts of its last drawing as a figure */
  guint extra_lines; /* how many lines of it do not fit an image of the default size */

  /* A chart that zooms sets `narrowest` to the smallest share of its axis that may fill the view,
   * and adds an RS_REGION_ZOOM for each plot. */
  double narrowest;
  RsZoom zoom;      /* never empty */
  RsZoom selection; /* where the selection lies on the axis; may be empty */
};

/* Allocates `size` zeroed bytes, and copies the texts; the subtitle may be NULL. */
gpointer rs_chart_alloc (const RsChartClass *klass, gsize size, const char *title,
                         const char *subtitle);

/* Asks for a taller default image if the chart has more than `n_that_fit` lines. */
void rs_chart_want_lines (RsChart *self, guint n_lines, guint n_that_fit);
