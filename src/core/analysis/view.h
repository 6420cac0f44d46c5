/* A way of looking at a run: some ranks, inclusive or own values, and one of its trees.
 * Every number about an interval comes from here. A view caches, so it belongs to one thread.
 *
 * `interval` is an item of that tree (model/run-trees.h), so it may stand for several intervals.
 * A metric may be NULL, as rs_run_role returns it. What cannot be known is NaN. */
#pragma once

#include "core/analysis/spread.h"

typedef struct _RsView RsView;

typedef enum {
  RS_VIEW_INCLUSIVE = 0,
  RS_VIEW_OWN = 1 << 0,     /* without the children */
  RS_VIEW_FLAT = 1 << 1,    /* RS_TREE_FLAT in place of RS_TREE_TOP_DOWN */
  RS_VIEW_CALLERS = 1 << 2, /* RS_TREE_CALLERS, which is flat too */
} RsViewFlags;

/* Keeps a reference to the run and a copy of the ranks. */
RsView *rs_view_new (RsRun *run, const RsRankSet *ranks, RsViewFlags flags);
RsView *rs_view_ref (RsView *self);
void rs_view_unref (RsView *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsView, rs_view_unref)

RsRun *rs_view_get_run (const RsView *self);
const RsRankSet *rs_view_get_ranks (const RsView *self);
RsViewFlags rs_view_get_flags (const RsView *self);
RsTree *rs_view_get_tree (const RsView *self);
/* The same ranks and tree with own values. It belongs to the view, so its cache is shared. */
RsView *rs_view_get_own (RsView *self);
/* The view by callers counts as flat too. */
gboolean rs_view_is_flat (const RsView *self);
/* The item that stands for the interval: in a flat view, the first of the same source. */
guint rs_view_item_of (const RsView *self, guint interval);

/* Whether the rank ran any of the intervals that the item stands for. */
gboolean rs_view_has_interval (const RsView *self, guint interval, guint slot);
/* Whether the ranks ran any of them out of step. */
gboolean rs_view_is_out_of_step (const RsView *self, guint interval);

/* Fills one value for each slot of the run, chosen or not. A rank's time is its master's. */
void rs_view_rank_values (RsView *self, guint interval, const RsMetric *metric, double *values);
/* The same for each location. */
void rs_view_location_values (RsView *self, guint interval, const RsMetric *metric, double *values);

/* The chosen ranks combined, as the metric says: for wall time, the slowest. */
double rs_view_value (RsView *self, guint interval, const RsMetric *metric);
double rs_view_role_value (RsView *self, guint interval, RsRole role);

/* The mean over the counted threads of the chosen ranks. For a metric that adds up, a thread that
 * lacks the interval counts as 0, so that the children and the own value sum to their parent.
 * Efficiencies have their usual value, and executions that ranks share are counted whole. */
double rs_view_mean (RsView *self, guint interval, const RsMetric *metric);
double rs_view_role_mean (RsView *self, guint interval, RsRole role);
/* The largest value of one of those threads. It costs nothing once the mean is known. */
double rs_view_thread_max (RsView *self, guint interval, const RsMetric *metric);
/* The root's inclusive mean, whatever the flags. Mean shares are taken of this. */
double rs_view_mean_of_run (RsView *self, const RsMetric *metric);
/* How many threads those means are over; ranks, where there are no workers. 0 when unknown. */
guint rs_view_count_threads (const RsView *self);

/* The wall time of the whole run on the chosen ranks, whatever the flags. */
double rs_view_run_time (const RsView *self);
/* How much less than that a thread spends in the tree, on average. Profilers do not record a worker
 * between parallel regions, so that time is in no interval. It is 0 in a run without workers. */
double rs_view_idle_thread_time (RsView *self);

/* The spread over the chosen ranks that have the interval. In a run of statistics its slots mean
 * nothing, and its minimum and maximum are NaN unless the file gives them for just this
 * interval. */
RsSpread rs_view_spread (RsView *self, guint interval, const RsMetric *metric);
/* The same over their counted threads. */
RsSpread rs_view_thread_spread (RsView *self, guint interval, const RsMetric *metric);

/* The spread of useful time that the efficiencies rest on: over the counted threads, and over
 * unrecorded ranks too where the reader gave their mean and max (min is then NaN). */
RsSpread rs_view_useful_spread (RsView *self, guint interval);
