/* The pieces behind compare-charts.h. */
#pragma once

#include "chart/compare-charts.h"

/* In each spec, `entry` is not the baseline. */
RsChart *rs_compare_bars_new (RsComparison *comparison, const RsCompareChartSpec *spec);
RsChart *rs_compare_waterfall_new (RsComparison *comparison, const RsCompareChartSpec *spec);
RsChart *rs_compare_steps_new (RsComparison *comparison, const RsCompareChartSpec *spec);
RsChart *rs_compare_ranks_new (RsComparison *comparison, const RsCompareChartSpec *spec);
RsChart *rs_scaling_breakdown_new (RsScaling *scaling, guint series);
