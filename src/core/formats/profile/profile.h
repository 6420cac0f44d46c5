/* Turns a call tree, with values for each thread, into a run.
 *
 * A *grid* is an array from rs_profile_new_grid: a row for each node, a column for each thread. */
#pragma once

#include "core/formats/profile/call-tree.h"
#include "core/formats/reader.h"

typedef struct _RsProfile RsProfile;

typedef struct {
  int rank; /* or RS_UNKNOWN_RANK */
  guint number;
  const char *host; /* or NULL */
} RsProfileThread;

/* Gives the builder its ranks and intervals. `threads` is sorted by rank and number, and a rank's
 * first thread is its master. `rank_count` is 0 when unknown. The builder must outlive it. */
RsProfile *rs_profile_new (RsReading *reading, RsBuilder *builder, const RsCallTree *tree,
                           const RsProfileThread *threads, guint n_threads, guint64 rank_count,
                           GError **error);
void rs_profile_free (RsProfile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsProfile, rs_profile_free)

/* Free with g_free. NULL on error. */
double *rs_profile_new_grid (const RsProfile *self, double initial, GError **error);
double *rs_profile_row (const RsProfile *self, double *grid, guint node);

/* Turns inclusive values into exclusive ones, which are never negative. */
void rs_profile_subtract_children (const RsProfile *self, double *grid);
/* The reverse. */
void rs_profile_add_children (const RsProfile *self, double *grid);

/* Takes the grids; call it once, before adding other metrics. Any may be NULL, and either kind of
 * time is worked out from the other. */
gboolean rs_profile_set_times (RsProfile *self, double *time, double *own_time, double *calls,
                               GError **error);

/* Adds a metric, unless it is zero throughout; an id that is taken gets a prefix. The grid is
 * inclusive if the metric is additive. A rank's time is its master's; other quantities are
 * combined over its threads as the metric combines over ranks. */
void rs_profile_add_metric (RsProfile *self, const RsMetric *descriptor, const double *grid);

/* Hands the run to the loader. */
gboolean rs_profile_finish (RsProfile *self, GError **error);
