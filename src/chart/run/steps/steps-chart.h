/* The parts of each step stacked, other times as lines, and the rest in panels below. */
#pragma once

#include "chart/canvas/chart.h"
#include "chart/request.h"

RsChart *rs_run_steps_new (const RsChartRequest *request);
gboolean rs_run_steps_update (RsChart *chart, const RsChartRequest *request);

/* Whether the chart draws the column by default. */
gboolean rs_step_column_is_default (const RsRun *run, const RsMetric *column);
