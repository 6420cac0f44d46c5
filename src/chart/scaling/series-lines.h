/* What the charts of a scaling study say about its series. */
#pragma once

#include "chart/scaling/line-plot.h"

/* "Time against ranks". Free with g_free. */
char *rs_scaling_title (const RsScaling *scaling, const char *what);
/* If the request's series has only one point, returns a chart that says so. Otherwise NULL. */
RsChart *rs_scaling_refuse_lone_point (const RsChartRequest *request, const char *title);
/* Whether the request shows that series. */
gboolean rs_scaling_shows_series (const RsChartRequest *request, guint series);
guint rs_scaling_count_shown (const RsChartRequest *request);
/* The tooltip of a measured point. Free with g_free. */
char *rs_scaling_point_tooltip (const RsScaling *scaling, const RsScalingPoint *point);
