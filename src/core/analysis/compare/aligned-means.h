/* Means over the ranks for the rows of aligned runs. Unlike maxima, means add up along the tree. So
 * if a run lacks a row but has rows below it, as when another run has a new parent there, its value
 * for that row is the sum of those. */
#pragma once

#include "core/analysis/compare/aligned-runs.h"

/* Adds up the means of the rows in each repeat of an experiment, and returns these sums as sorted
 * doubles. A repeat that has none of the rows is left out. With `own`, the values do not include
 * those of children. The metric must add up. Free with g_array_unref. */
GArray *rs_aligned_runs_means (const RsAlignedRuns *self, const guint *rows, guint n_rows,
                               guint experiment, RsMeasure measure, gboolean own);

/* Like rs_aligned_runs_breakdown, with the means of rs_view_mean_breakdown. */
RsBreakdown rs_aligned_runs_mean_breakdown (const RsAlignedRuns *self, guint row, guint experiment);

/* FALSE when a run knows the metric only by its maximum or its sum. */
gboolean rs_aligned_runs_have_means (const RsAlignedRuns *self, RsMeasure measure);
/* Says what the means cover, such as "mean over ranks". Translated. */
const char *rs_aligned_runs_mean_label (const RsAlignedRuns *self);
