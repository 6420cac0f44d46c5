/* The call tree of a TAU run. It also sums up the values of one thread at a time, until they are
 * taken as cells.
 *
 * After a failure it keeps the error and returns node 0 for every new node, so that callers need to
 * check only once for each thread. */
#pragma once

#include "core/formats/tau/timers.h"

typedef struct {
  guint node;
  guint thread;
  double calls;
  double exclusive;
  double inclusive;
} RsTauCell;

typedef struct {
  RsCallTree *calls;
  GError *error;
  gboolean has_flat_rows; /* some rows have no known caller, and are put under the root */
  gboolean
      has_truncated_paths; /* some call paths do not reach the root, and are put under a heading */

  GArray *nodes;
  GArray *touched;
  GHashTable *places;
} RsTauTree;

RsTauTree *rs_tau_tree_new (void);
void rs_tau_tree_free (RsTauTree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTauTree, rs_tau_tree_free)

guint rs_tau_tree_add_child (RsTauTree *self, guint parent, const RsRegion *region);
/* Returns the node for a path, adding it if it is new. `root` is the root of the rank's master. */
guint rs_tau_tree_add_path (RsTauTree *self, const RsTauPath *path, const RsTauRegion *root);

static inline gboolean
rs_tau_path_is_truncated (const RsTauPath *path, const RsTauRegion *root)
{
  return path->caller != NULL && path->first != root;
}

void rs_tau_tree_add_values (RsTauTree *self, guint node, double calls, double exclusive,
                             double inclusive);
/* Adds an inclusive value to the node's ancestors, stopping below the root or a heading. Those are
 * left without an inclusive value, so that they later get the sum of the own times below them. */
void rs_tau_tree_add_to_callers (RsTauTree *self, guint node, double inclusive);

/* Appends an RsTauCell for each node that has got values, and starts again from zero. */
void rs_tau_tree_take_values (RsTauTree *self, guint thread, GArray *cells);
