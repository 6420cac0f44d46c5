/* The steps of an alignment. align-merge.c adds one run at a time to the merged tree, from the root
 * down. For each pair of matched parents, align-siblings.c pairs up their children, using the
 * evidence from align-traits.c. align-moves.c then looks for renamed and wrapped code among the
 * children that are left. docs/comparing.md gives the rules. */
#pragma once

#include "core/model/run.h"

/* The evidence by which an interval is recognised in another run. The guint64s are hashes. */
typedef struct {
  guint64 identity; /* its name, or its type and tag; two that differ here do not pair up */
  guint64 shape;    /* the identities of all its descendants, and their nesting */
  guint64 landmark; /* the first named or tagged descendant; 0 when there is none */
  /* Recognises it even under another parent. 0 when too little is known about it for that. */
  guint64 signature;
  guint64 source;       /* its file */
  guint64 parent_place; /* its parent's first and last line */
  gboolean is_named;    /* has a tag, or a name that does not depend on its place */
  gboolean is_leaf;
  guint size; /* the number of intervals in its subtree */
  /* Its first line and its length, then its distances in lines from its neighbouring siblings and
   * from the ends of its parent. Each may be RS_UNKNOWN_LINES. */
  gint64 line;
  gint64 length;
  gint64 from_previous;
  gint64 to_next;
  gint64 from_parent_start;
  gint64 to_parent_end;
} RsTraits;

#define RS_UNKNOWN_LINES G_MININT64
/* Scoring every pair of two lists takes quadratic time, so it is done only up to this many
 * pairs. */
#define RS_MOST_WEIGHED_PAIRS 65536

static inline guint64
rs_hash_mix (guint64 hash, guint64 value)
{
  hash = (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9U + value;
  hash = (hash ^ (hash >> 32)) * 0x94d049bb133111ebU;
  return hash ^ (hash >> 31);
}

/* Returns an array with the traits of each interval. Free with g_free. */
RsTraits *rs_traits_of (const RsRun *run);
/* A hash that is equal for two intervals with the same identity at the same lines of one file. */
guint64 rs_traits_place (const RsTraits *self);
/* A score for how likely the two are to be the same piece of code; 0 when they cannot be. */
int rs_traits_likeness (const RsTraits *a, const RsTraits *b);

typedef struct {
  const RsTraits *traits;
  guint id;      /* its index among the nodes of its tree */
  guint partner; /* the index of its match in the other list, or RS_NO_INTERVAL */
  /* The index of the sibling in the other list that has this one among its descendants, or
   * RS_NO_INTERVAL. */
  guint wrapper;
  gboolean wraps; /* it is the wrapper of a sibling in the other list */
} RsSibling;

/* Sets the partners, which must start as RS_NO_INTERVAL. */
void rs_match_siblings (RsSibling *left, guint n_left, RsSibling *right, guint n_right);

/* A node of one run's tree, or of the merged tree while that is being built. The links are indices,
 * or RS_NO_NODE. */
typedef struct {
  RsTraits traits;
  const RsInterval *interval;
  guint parent;
  guint first_child, last_child;
  guint previous, next;
} RsMergeNode;

/* A list of siblings, and the nodes of the tree that they belong to. */
typedef struct {
  RsSibling *siblings;
  guint n_siblings;
  const RsMergeNode *nodes;
  guint n_counted; /* how many nodes the tree had before this run was merged */
  /* How many of those nodes have each signature. It starts as NULL and is filled on demand; the
   * caller frees it. */
  GHashTable *counts;
} RsFamily;

/* Call it after rs_match_siblings. It pairs up renamed regions and sets the wrappers. `known` is in
 * the merged tree, and `arriving` in the run that is being added. */
void rs_match_moved (RsFamily *known, RsFamily *arriving);

/* Adds a run to the merged tree, an array of RsMergeNodes that may be empty. Returns the index of
 * each interval's node. Free with g_free. */
guint *rs_merge_run (GArray *nodes, const RsRun *run, const RsTraits *traits);
