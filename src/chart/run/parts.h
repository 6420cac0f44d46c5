/* What the bars of one run are made of. These are the parts of its breakdown, with communication
 * split by kind where the run tells kinds apart, or else one metric. GPU time overlaps the host's,
 * so it forms a stack of its own. */
#pragma once

#include "chart/canvas/stacks.h"

/* With a metric other than wall time, that is the only part. The run must outlive the result. */
RsParts *rs_parts_new (const RsRun *run, const RsMetric *metric);
void rs_parts_free (RsParts *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsParts, rs_parts_free)

/* The means of rs_view_mean. GPU time is that of all of a rank's GPUs, as the mean over ranks. */
RsStacks rs_parts_mean (const RsParts *parts, RsView *view, guint interval);
/* The length of the longer of those two stacks, which is cheaper to get. NaN where there is no
 * value. */
double rs_parts_mean_length (const RsParts *parts, RsView *view, guint interval);

/* Returns the stacks of every recorded rank, or with `threads` of every location, including those
 * that the view leaves out. Free with g_free. */
RsStacks *rs_parts_of_each (const RsParts *parts, RsView *view, guint interval, gboolean threads);
