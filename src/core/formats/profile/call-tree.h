/* A call tree whose nodes can be added in any order. Siblings with the same name and tag become one
 * node. */
#pragma once

#include "core/model/builder.h"

/* What a region's own time counts as. The order is that of the breakdown. */
typedef enum {
  RS_CLASS_COMPUTATION,
  RS_CLASS_MPI,
  RS_CLASS_OPENMP,
  RS_CLASS_IO,
  RS_CLASS_OTHER,
  RS_N_CLASSES,
  RS_CLASS_IDLE = RS_N_CLASSES, /* in no part */
} RsRegionClass;

typedef struct {
  const char *name;
  const char *tag;    /* or NULL */
  const char *source; /* or NULL */
  guint line;
  guint end_line;
  RsRegionClass class;
  /* The node is not a region of code, and only groups its children. It has no class, and its name
   * is translated if there is a translation. */
  gboolean is_heading;
  gboolean is_artificial;     /* the profiler made it up to group others */
  gboolean counted_elsewhere; /* see RsInterval */
} RsRegion;

typedef struct {
  RsRegion region;
  guint parent;
  guint index;
  guint first_child;
  guint last_child;
  guint next_sibling;
} RsCallNode;

typedef struct _RsCallTree RsCallTree;

RsCallTree *rs_call_tree_new (void);
void rs_call_tree_free (RsCallTree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCallTree, rs_call_tree_free)

/* Returns the child of `parent` for this region, and adds it if it is new. The region is copied.
 * Pass RS_NO_NODE as the parent for a root. Returns RS_NO_NODE if the tree becomes too large. */
guint rs_call_tree_add (RsCallTree *self, guint parent, const RsRegion *region, GError **error);

/* Finds a child without adding it. Returns RS_NO_NODE if there is none. */
guint rs_call_tree_find (RsCallTree *self, guint parent, const char *name, const char *tag);

/* Every node's index is below this number. */
guint rs_call_tree_get_size (const RsCallTree *self);

/* These walk the tree in pre-order. If there are several roots, the walk starts with a heading
 * above them. The tree must not be empty. */
const RsCallNode *rs_call_tree_first (const RsCallTree *self);
const RsCallNode *rs_call_tree_next (const RsCallTree *self, const RsCallNode *node);
