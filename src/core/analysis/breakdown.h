/* The parts of an interval's time, and the whole that they should add up to. */
#pragma once

#include "core/analysis/view.h"

typedef struct {
  double parts[RS_MAX_PARTS]; /* in the order of the run's parts; never NaN or negative */
  double whole;               /* NaN where there is no time */
  double unattributed;        /* how much of the whole no part covers */
  double excess;              /* by how much the parts exceed the whole */
} RsBreakdown;

/* The mean over the chosen ranks that have the interval. Where idle time is a part, the whole is
 * the slowest rank's time; otherwise it is the mean wall time. */
RsBreakdown rs_view_breakdown (RsView *self, guint interval);

/* The same from the means of rs_view_mean, which add up along the tree. The whole is the mean wall
 * time. Idle time is no part of a rank's own wall time, so that part is 0 here. */
RsBreakdown rs_view_mean_breakdown (RsView *self, guint interval);

/* One for each location of the run. Free with g_free. */
RsBreakdown *rs_view_location_breakdowns (RsView *self, guint interval);
/* One for each slot of the run, chosen or not. Free with g_free. */
RsBreakdown *rs_view_rank_breakdowns (RsView *self, guint interval);

/* Sets `unattributed` and `excess` from the parts and the whole. */
void rs_breakdown_settle (RsBreakdown *self);

/* The length of its bar: the whole, or the sum of the parts if that is larger. Never NaN. */
double rs_breakdown_extent (const RsBreakdown *self);
