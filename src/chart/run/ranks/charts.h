/* The charts of one metric on every recorded rank, in which the view's chosen ranks stand out.
 * Without a metric, bars show the breakdown and the others show useful time. */
#pragma once

#include "chart/canvas/chart.h"
#include "chart/request.h"

RsChart *rs_rank_bars_new (const RsChartRequest *request);
RsChart *rs_sorted_rank_bars_new (const RsChartRequest *request);
RsChart *rs_heat_map_new (const RsChartRequest *request);
gboolean rs_heat_map_update (RsChart *chart, const RsChartRequest *request);
RsChart *rs_distribution_chart_new (const RsChartRequest *request);
RsChart *rs_grid_chart_new (const RsChartRequest *request);
