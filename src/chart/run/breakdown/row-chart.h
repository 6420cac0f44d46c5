/* What Hot Spots and One Level share. They are labelled bars: a few that are always shown, and the
 * largest of many others. */
#pragma once

#include "chart/canvas/bar-rows.h"
#include "chart/run/breakdown/breakdown-chart.h"
#include "chart/run/largest.h"

typedef struct {
  RsBarRow bar;
  RsView *view; /* borrowed; `item` is one of its items */
  guint item;
  guint target;      /* the item of the chart's view that a click selects */
  guint place;       /* its position among the largest, from 1; 0 if it is always shown */
  gboolean is_group; /* it stands for one kind of rank, and for no item */
} RsChartRow;

typedef struct {
  RsBreakdownChart base;
  RsView *own; /* the view of own values that some rows have */
  GArray *rows;
  RsLargest largest;
  double total;          /* the value that is 100%; 0 where the rows do not add up */
  gboolean rows_overlap; /* the rows have shares of the total, but cannot be summed */
  GArray *shown;         /* indices of the rows last drawn */
  guint top;             /* how many of the largest were asked for, or 0 */
  GStringChunk *labels;
} RsRowChart;

/* The class must have the functions below. */
gpointer rs_row_chart_alloc (const RsChartClass *klass, const RsChartRequest *request,
                             const char *time_title, RsViewFlags own_flags);
#define RS_ROW_CHART_CLASS                                                                         \
  {                                                                                                \
    .draw = rs_row_chart_draw, .tabulate = rs_row_chart_tabulate,                                  \
    .describe = rs_row_chart_describe, .clear = rs_row_chart_clear,                                \
    .measure = rs_row_chart_measure                                                                \
  }
void rs_row_chart_draw (RsChart *chart, RsCanvas *canvas);
void rs_row_chart_tabulate (RsChart *chart, RsSheet *sheet);
void rs_row_chart_describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit);
void rs_row_chart_clear (RsChart *chart);
double rs_row_chart_measure (RsChart *chart, RsCanvas *canvas);

/* The row is valid until the next is added. */
RsChartRow *rs_row_chart_add (RsRowChart *self, RsView *view, guint item, guint indent);
/* Writes the row's value after its bar. */
void rs_row_chart_label (const RsRowChart *self, RsChartRow *row);
/* Adds a row for each item in `largest`. It stops after `top` rows, or without that at the items
 * under 1% of `whole`. */
void rs_row_chart_add_largest (RsRowChart *self, RsView *view, guint indent, double whole);
