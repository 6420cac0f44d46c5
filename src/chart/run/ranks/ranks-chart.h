/* What the charts of a metric over ranks share. */
#pragma once

#include "chart/canvas/axis.h"
#include "chart/canvas/chart-private.h"
#include "chart/request.h"

typedef struct {
  RsChart parent;
  RsView *view;
  const RsRun *run;
  guint interval;
  const RsMetric *metric;
  gboolean threads;
  guint n;         /* the number of locations with `threads`, and otherwise of ranks */
  double *values;  /* for each of those */
  RsSpread spread; /* over the ranks, or over the threads that means count */
} RsRanksChart;

/* The metric to draw: the one asked for, or else useful time. May be NULL. */
const RsMetric *rs_ranks_chart_metric (const RsChartRequest *request);
/* Returns a message chart if that metric has no values by rank, and otherwise NULL. */
RsChart *rs_ranks_chart_refusal (const RsChartRequest *request);

/* `quantity` goes into the title unless it is NULL, and `what` into the subtitle. A class's clear
 * function ends with rs_ranks_chart_clear. */
gpointer rs_ranks_chart_alloc (const RsChartClass *klass, gsize size, const RsChartRequest *request,
                               const char *quantity, const char *what);
void rs_ranks_chart_clear (RsChart *chart);

/* Fills a value for each location or slot that the chart shows, and returns their spread. */
RsSpread rs_ranks_chart_read (const RsRanksChart *self, guint interval, double *values);

/* Starts a row with the rank and any thread. */
void rs_ranks_chart_add_row (const RsRanksChart *self, guint location, RsSheet *sheet);
/* Starts a tooltip with the rank, its host and any thread, and makes a click choose the rank. */
void rs_ranks_chart_name_rank (const RsRanksChart *self, guint location, RsHit *hit);
