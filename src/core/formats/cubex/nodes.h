/* Where the call nodes of a Cube profile belong in the run's call tree. */
#pragma once

#include "core/formats/cubex/anchor.h"
#include "core/formats/profile/call-tree.h"

typedef struct {
  guint tree_node; /* RS_NO_NODE when it has no place */
  /* Call nodes that are merged into one tree node form a linked list. One thread adds them all up,
   * in order, so the sum does not depend on the number of threads. */
  guint next_merged; /* or RS_CUBE_NO_NODE */
  gboolean is_merged_into_earlier;
  gboolean counted_elsewhere;
  gboolean is_folded; /* the tree lacks this call path, so its values go to its nearest caller */
} RsCubePlacement;

/* These return a new array with an item for each call node of the anchor. */
RsCubePlacement *rs_cube_nodes_add_to_tree (const RsCubeAnchor *anchor, RsCallTree *tree,
                                            GError **error);
/* For a second profile of the same run, whose tree may differ a little. It adds no node. */
RsCubePlacement *rs_cube_nodes_find_in_tree (const RsCubeAnchor *anchor, RsCallTree *tree,
                                             GError **error);
