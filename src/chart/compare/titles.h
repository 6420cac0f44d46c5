/* The titles and colours that the charts of a comparison share. */
#pragma once

#include "chart/canvas/theme.h"
#include "core/analysis/compare/compare.h"

/* "Time" for row 0, and "Time of solve" for other rows. A NULL metric stands for the time. Free
 * with g_free. */
char *rs_compare_quantity_name (const RsComparison *comparison, guint row, const RsMetric *metric);
/* "from “before” to “after” · mean over ranks". Free with g_free. */
char *rs_compare_pair_subtitle (const RsComparison *comparison, guint experiment,
                                const RsMetric *metric);

/* Orange for a loss and blue for a gain, which colour-blind readers can tell apart. */
RsColor rs_change_color (gboolean is_loss);
/* The background colour for a tone from rs_comparison_tone. Text stays readable on it. */
RsColor rs_change_tint (const RsTheme *theme, double tone);
