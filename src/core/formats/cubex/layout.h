/* Where the rows and columns of a Cube profile belong in the call tree and among the threads. */
#pragma once

#include "core/formats/cubex/anchor.h"
#include "core/formats/profile/profile.h"

typedef struct {
  RsCallTree *tree;
  guint *tree_nodes;     /* for each call node of the anchor */
  guint *inclusive_walk; /* the anchor's call nodes in the order of an inclusive metric's rows */

  RsProfileThread *threads;
  guint *columns; /* for each thread */
  guint n_threads;
  guint64 rank_count;
} RsCubeLayout;

/* The anchor must outlive it. */
RsCubeLayout *rs_cube_layout_new (const RsCubeAnchor *anchor, GError **error);
void rs_cube_layout_free (RsCubeLayout *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCubeLayout, rs_cube_layout_free)
