/* The charts of a comparison. In an RsHit, `run` is the index of an experiment, and `step` is a
 * step of its rs_aligned_runs_typical_run. */
#pragma once

#include "chart/canvas/chart.h"
#include "chart/request.h"

/* The aligned tree of the baseline and one experiment, tinted by the change. */
RsChart *rs_compare_icicle_new (const RsChartRequest *request);
gboolean rs_compare_icicle_applies (const RsChartRequest *request);
gboolean rs_compare_icicle_update (RsChart *chart, const RsChartRequest *request);

/* From the baseline to one experiment, by the intervals whose own time moved most. */
RsChart *rs_compare_movers_new (const RsChartRequest *request);
gboolean rs_compare_movers_apply (const RsChartRequest *request);

/* A bar for each experiment: its breakdown, or the metric if that is not wall time. */
RsChart *rs_compare_bars_new (const RsChartRequest *request);
gboolean rs_compare_bars_apply (const RsChartRequest *request);

/* From the baseline to one experiment, by kind of time. */
RsChart *rs_compare_waterfall_new (const RsChartRequest *request);
gboolean rs_compare_waterfall_applies (const RsChartRequest *request);

/* Each experiment's stacked steps on shared axes, or all their times as lines in one plot. */
RsChart *rs_compare_steps_new (const RsChartRequest *request);
RsChart *rs_compare_overlay_new (const RsChartRequest *request);
gboolean rs_compare_steps_apply (const RsChartRequest *request);

/* One experiment's difference from the baseline on each rank. */
RsChart *rs_compare_ranks_new (const RsChartRequest *request);
gboolean rs_compare_ranks_apply (const RsChartRequest *request);
