/* The trees in which one run's intervals can be shown. */
#pragma once

#include "core/model/tree.h"

typedef enum {
  /* The intervals, nested as in the program. An interval, its node and its item all have the same
   * number. */
  RS_TREE_TOP_DOWN,
  /* A root for each region of code, which stands for all the intervals of that region. Its item is
   * the number of the first such interval, but rs_tree_find accepts any of them. */
  RS_TREE_FLAT,
  /* The flat tree, with each root's callers as its children, their callers below them, and so on. A
   * caller's node stands for those intervals of the root that were reached through that chain of
   * callers. Its item number is higher than that of any interval. */
  RS_TREE_CALLERS,
  RS_N_TREE_SHAPES,
} RsTreeShape;

RsTree *rs_tree_of_intervals (const RsInterval *intervals, guint n, RsTreeShape shape);
