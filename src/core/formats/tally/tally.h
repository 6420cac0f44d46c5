/* A tally collects the values of a call tree in any order, and then makes a profile of them. It
 * serves readers that learn of ranks and threads only as they go through the file, and those whose
 * files have only statistics over the ranks.
 *
 * Each value belongs to a quantity (such as time or calls), a node of the tree and a place. A place
 * stands for one thread of one rank, or for one statistic if `has_only_statistics` is set. */
#pragma once

#include "core/formats/profile/profile.h"

/* The quantities that every tally has. A reader need give only one of the two times, and the other
 * is worked out from it. */
enum {
  RS_TALLY_TIME, /* inclusive; where it is missing, the children's are summed */
  RS_TALLY_OWN_TIME,
  RS_TALLY_CALLS,
  RS_TALLY_N_STANDARD,
};

typedef struct {
  RsCallTree *tree;
  gboolean are_ticks; /* this and the next field are as in RsProfileTimes */
  gboolean is_unclassed;
  /* If this is set, a place is an RsStatistic over all the ranks that ran, and not a thread. */
  gboolean has_only_statistics;

  /* Private. */
  GHashTable *places;    /* by rank and thread */
  GPtrArray *threads;    /* by place */
  GPtrArray *quantities; /* RsTallyQuantity */
  gsize n_cells;
  GError *error;
} RsTally;

RsTally *rs_tally_new (void);
void rs_tally_free (RsTally *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTally, rs_tally_free)

/* Returns the place of a rank's thread, adding it if it is new. For values that stand for the whole
 * run, pass RS_UNKNOWN_RANK; the tally must then have no other rank. `host` may be NULL. */
guint rs_tally_get_place (RsTally *self, int rank, guint thread, const char *host);

/* Returns the quantity for a further additive metric, adding it if its id is new. */
guint rs_tally_get_quantity (RsTally *self, const RsMetric *descriptor, gboolean is_inclusive);

/* Values for the same node and place are summed. Minima and maxima cannot be summed, so a second
 * one makes that statistic unknown. */
void rs_tally_add (RsTally *self, guint quantity, guint node, guint place, double value);

/* Returns MPI or I/O for the name of an MPI function (MPI_* or PMPI_*), and computation for any
 * other name. */
RsRegionClass rs_tally_class_of_name (const char *name, gboolean ignore_case);

/* Returns a profile that is ready for rs_profile_finish. If `rank_count` is 0 and the tally knows
 * its ranks, the count is the largest rank plus one. The tree must not be empty. */
RsProfile *rs_tally_build (RsTally *self, RsReading *reading, RsBuilder *builder,
                           guint64 rank_count, GError **error);

/* Returns the run's slot for a place that is a rank's master thread, and -1 for any other thread.
 * Call it after rs_tally_build. */
int rs_tally_get_slot (const RsTally *self, guint place);
