/* Turns a call tree, with values for each thread, into a run. */
#pragma once

#include "core/formats/profile/call-tree.h"
#include "core/formats/profile/grid.h"
#include "core/formats/reading.h"

typedef struct _RsProfile RsProfile;

typedef struct {
  int rank; /* or RS_UNKNOWN_RANK */
  guint number;
  const char *host; /* or NULL */
  /* A rank's first thread becomes its master. Any later thread whose kind is RS_LOCATION_MASTER
   * becomes a worker. */
  RsLocationKind kind;
  /* If set, the thread becomes a helper unless it computes outside artificial regions. */
  gboolean may_be_helper;
} RsProfileThread;

/* Gives the builder its ranks and intervals. `threads` is sorted by rank, and includes GPU streams.
 * `rank_count` is 0 when unknown. The builder must outlive it. */
RsProfile *rs_profile_new (RsReading *reading, RsBuilder *builder, const RsCallTree *tree,
                           const RsProfileThread *threads, guint n_threads, guint64 rank_count,
                           GError **error);
void rs_profile_free (RsProfile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsProfile, rs_profile_free)

/* For rs_grid_new. */
RsProfileShape *rs_profile_get_shape (const RsProfile *self);

/* Any grid may be NULL. If only one of `time` and `own_time` is given, the other is derived from
 * it. If both are given and a thread has no time in a node, it gets the sum of its own times in
 * that node and its descendants. */
typedef struct {
  RsGrid *time;
  RsGrid *own_time;
  RsGrid *calls;
  RsGrid *threading; /* own time that counts as OpenMP's, whatever its region's class */
  gboolean calls_are_inclusive;
  gboolean is_difference; /* signs are kept: see RsRun */
  gboolean roots_overlap; /* the run takes as long as its longest root, and has no breakdown */
  gboolean are_ticks;     /* the times are on a clock of unknown speed */
  gboolean is_unclassed;  /* nothing says what kind of time it is, so there is no breakdown */
} RsProfileTimes;

/* Takes the grids, also when it fails. Call it once, before adding other metrics. */
gboolean rs_profile_set_times (RsProfile *self, RsProfileTimes times, GError **error);

/* Takes ownership of the grid and adds it as a metric, unless it is zero everywhere. An id that is
 * already in use gets the prefix `recorded_`. Set `add_children` if the metric is additive but the
 * grid's values exclude the children. For a time, a rank's value is that of its master thread.
 * Other quantities combine a rank's threads in the way that the metric combines ranks. */
void rs_profile_add_metric (RsProfile *self, const RsMetric *descriptor, RsGrid *grid,
                            gboolean add_children);

/* Returns a new grid of that shape, or NULL with an error that names the file. Any thread may call
 * it, long after the loading. */
typedef RsGrid *(*RsGridReadFunc) (RsProfileShape *shape, gpointer data, GError **error);

/* Like rs_profile_add_metric, but the values are read when they are first needed. Use it only if
 * rs_reading_may_defer allows it and the metric is known not to be zero everywhere. Takes ownership
 * of `data`. */
void rs_profile_defer_metric (RsProfile *self, const RsMetric *descriptor, gboolean add_children,
                              RsGridReadFunc read, gpointer data, GDestroyNotify destroy);

/* Hands the run to the loader. */
gboolean rs_profile_finish (RsProfile *self, GError **error);
