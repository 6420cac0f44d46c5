/* Every chart, listed once. The command line and the window offer what they find here. */
#pragma once

#include "chart/canvas/chart.h"
#include "chart/request.h"
#include "chart/run/steps/steps-chart.h"

/* Each family is a page of the window and a `plot` command. The first three take a view. */
typedef enum {
  RS_CHARTS_BREAKDOWN,
  RS_CHARTS_RANKS,
  RS_CHARTS_STEPS,
  RS_CHARTS_COMPARE, /* takes a comparison */
  RS_CHARTS_SCALING, /* takes a scaling study */
  RS_N_CHART_FAMILIES,
} RsChartFamily;

/* The fields of a request that a chart reads. */
typedef enum {
  RS_CHART_INTERVAL = 1 << 0,
  RS_CHART_METRIC = 1 << 1,
  RS_CHART_SEARCH = 1 << 2,
  RS_CHART_TOP = 1 << 3,
  RS_CHART_THREADS = 1 << 4,
  RS_CHART_STEP_COLUMNS = 1 << 5,
  RS_CHART_STEP_RANGES = 1 << 6,
  RS_CHART_SHARES = 1 << 7,
  RS_CHART_WALL_TIME = 1 << 8,
  RS_CHART_ZOOM = 1 << 9,
} RsChartOptions;

typedef struct {
  RsChartFamily family;
  const char *name;        /* within its family, as `--kind` takes it */
  const char *label;       /* untranslated, for a button */
  const char *description; /* untranslated, for its tooltip */
  RsChartOptions options;

  /* Private. The last two are optional. */
  RsChart *(*create) (const RsChartRequest *request);
  gboolean (*applies) (const RsChartRequest *request);
  gboolean (*update) (RsChart *chart, const RsChartRequest *request);
} RsChartType;

/* The family's charts in the order to offer them; NULL after the last. */
const RsChartType *rs_chart_type_at (RsChartFamily family, guint index);
/* NULL when there is none, or `name` is NULL. */
const RsChartType *rs_chart_type_find (RsChartFamily family, const char *name);
/* The chart of the family that best suits the run, comparison or study. */
const RsChartType *rs_chart_type_default (RsChartFamily family, const RsChartRequest *request);

/* Whether it is worth offering for the run, comparison or study, whatever is selected. */
gboolean rs_chart_type_applies (const RsChartType *self, const RsChartRequest *request);
gboolean rs_chart_family_applies (RsChartFamily family, const RsChartRequest *request);
/* Its options, without those that would change nothing for this run. */
RsChartOptions rs_chart_type_options_for (const RsChartType *self, const RsChartRequest *request);
/* Whether the metric is worth offering in place of time. */
gboolean rs_chart_type_takes_metric (const RsChartType *self, const RsRun *run,
                                     const RsMetric *metric);

/* Never NULL: where there is nothing to draw, it is a message chart. Any thread may call it. */
RsChart *rs_chart_new (const RsChartType *type, const RsChartRequest *request);

/* Changes the selection, search or findings of a chart cheaply, and keeps its zoom. Returns FALSE
 * if the chart is of another type or anything else has changed; the caller must then make a new
 * one. */
gboolean rs_chart_update (RsChart *self, const RsChartType *type, const RsChartRequest *request);
