/* The one type for every tree that is shown: top-down, flat, by callers, or several runs aligned.
 * Each node stands for a set of intervals, its *members*. A tree never changes, so threads may
 * share it. It holds no reference to the runs whose intervals it points to.
 *
 * A *node* is a position in one tree, and an *item* is the thing at that position. An item keeps
 * its number when the tree is sorted or filtered, so selections and values refer to items. */
#pragma once

#include "core/model/interval.h"

#define RS_NO_NODE G_MAXUINT

typedef struct {
  guint run; /* 0 unless the tree aligns several runs */
  guint interval;
} RsMember;

/* Ordered by run, then by interval. */
typedef struct {
  const RsMember *at;
  guint n;
} RsMembers;

typedef struct {
  guint item;
  guint parent; /* a node, or RS_NO_NODE */
  guint end;    /* the descendants are the nodes after this one and before `end` */
  guint depth;
  guint position; /* among its siblings */
  guint n_children;
  guint children;             /* private: see rs_tree_get_child */
  const RsInterval *interval; /* gives the node its name; NULL in a plain list */
  RsMembers members;          /* give the node its values */
} RsTreeNode;

typedef struct _RsTree RsTree;

struct _RsTree {
  RsTreeNode *nodes; /* in pre-order */
  guint n_nodes;
  guint n_roots;
  guint *node_of_item; /* RS_NO_NODE for an item that is left out */
  guint n_items;

  /* Private. */
  guint *children;
  RsMember *members; /* NULL if the nodes point to the members of `source` */
  RsTree *source;
};

/* `order` lists the items to include, and siblings come in that order. `parents` gives each item's
 * parent item, or RS_NO_NODE. An item becomes a root if its parent is not in `order`, or if
 * `parents` is NULL. The caller then fills in the nodes' intervals and members. */
RsTree *rs_tree_new (const GArray *order, const guint *parents, guint n_items);
/* The items from 0 to n - 1, all of them roots: the rows of a plain table. */
RsTree *rs_tree_new_list (guint n);
/* Returns a filtered and sorted copy of the tree: it has only the items in `order`, with siblings
 * in that order. */
RsTree *rs_tree_arrange (RsTree *source, const GArray *order);

RsTree *rs_tree_ref (RsTree *self);
void rs_tree_unref (RsTree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTree, rs_tree_unref)

/* Whether both show the same items in the same places. */
gboolean rs_tree_equal (const RsTree *self, const RsTree *other);

/* The item must be in the tree. */
static inline const RsTreeNode *
rs_tree_find (const RsTree *self, guint item)
{
  return &self->nodes[self->node_of_item[item]];
}

/* With RS_NO_NODE as the parent, these give the roots. */
guint rs_tree_count_children (const RsTree *self, guint parent);
guint rs_tree_get_child (const RsTree *self, guint parent, guint position);

/* The node's first interval in that run, or RS_NO_INTERVAL. */
guint rs_tree_node_interval_in (const RsTreeNode *node, guint run);
