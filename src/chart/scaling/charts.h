/* The charts of a scaling study. In an RsHit, `run` is the index of an experiment in the study's
 * aligned runs. */
#pragma once

#include "chart/canvas/chart.h"
#include "chart/request.h"

RsChart *rs_scaling_time_new (const RsChartRequest *request);
RsChart *rs_scaling_speedup_new (const RsChartRequest *request);
RsChart *rs_scaling_efficiency_new (const RsChartRequest *request);
/* With a single series, it also shows the intervals that are predicted to take longest. */
RsChart *rs_scaling_model_new (const RsChartRequest *request);

/* These show one series. */
RsChart *rs_scaling_breakdown_new (const RsChartRequest *request);
RsChart *rs_scaling_pop_new (const RsChartRequest *request);
