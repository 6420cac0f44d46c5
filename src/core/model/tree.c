#include "core/model/tree.h"

#include <string.h>

static void
lay_out_nodes (RsTree *self, guint item, const guint *first_child, const guint *next_sibling)
{
  guint parent = RS_NO_NODE;
  while (item != RS_NO_NODE) {
    guint node = self->n_nodes++;
    self->node_of_item[item] = node;
    self->nodes[node] = (RsTreeNode){
      .item = item,
      .parent = parent,
      .end = node + 1,
      .depth = parent != RS_NO_NODE ? self->nodes[parent].depth + 1 : 0,
      .position = parent != RS_NO_NODE ? self->nodes[parent].n_children++ : self->n_roots++,
    };
    if (first_child[item] != RS_NO_NODE) {
      parent = node;
      item = first_child[item];
      continue;
    }
    for (; next_sibling[item] == RS_NO_NODE && parent != RS_NO_NODE;
         parent = self->nodes[parent].parent) {
      self->nodes[parent].end = self->n_nodes;
      item = self->nodes[parent].item;
    }
    item = next_sibling[item];
  }
}

static void
index_children (RsTree *self)
{
  guint next = self->n_roots;
  for (guint i = 0; i < self->n_nodes; i++) {
    RsTreeNode *node = &self->nodes[i];
    node->children = next;
    next += node->n_children;
    self->children[(node->parent != RS_NO_NODE ? self->nodes[node->parent].children : 0) +
                   node->position] = i;
  }
}

static guint *
new_links (gsize n)
{
  return memset (g_new (guint, n + 1), 0xFF, (n + 1) * sizeof (guint));
}

RsTree *
rs_tree_new (const GArray *order, const guint *parents, guint n_items)
{
  RsTree *self = g_atomic_rc_box_new0 (RsTree);
  self->nodes = g_new0 (RsTreeNode, order->len + 1);
  self->children = g_new0 (guint, order->len + 1);
  self->node_of_item = new_links (n_items);
  self->n_items = n_items;

  g_autofree guint8 *listed = g_new0 (guint8, n_items + 1);
  for (guint i = 0; i < order->len; i++)
    listed[g_array_index (order, guint, i)] = TRUE;
  /* The extra entry at index `n_items` serves as the parent of the roots. */
  g_autofree guint *first_child = new_links (n_items);
  g_autofree guint *next_sibling = new_links (n_items);
  for (guint i = order->len; i-- > 0;) {
    guint item = g_array_index (order, guint, i);
    guint parent = parents != NULL ? parents[item] : RS_NO_NODE;
    parent = parent != RS_NO_NODE && listed[parent] ? parent : n_items;
    next_sibling[item] = first_child[parent];
    first_child[parent] = item;
  }
  lay_out_nodes (self, first_child[n_items], first_child, next_sibling);
  index_children (self);
  return self;
}

RsTree *
rs_tree_new_list (guint n)
{
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint), n);
  for (guint item = 0; item < n; item++)
    g_array_append_val (order, item);
  return rs_tree_new (order, NULL, n);
}

RsTree *
rs_tree_arrange (RsTree *source, const GArray *order)
{
  g_autofree guint *parents = new_links (source->n_items);
  for (guint i = 0; i < source->n_nodes; i++)
    if (source->nodes[i].parent != RS_NO_NODE)
      parents[source->nodes[i].item] = source->nodes[source->nodes[i].parent].item;

  RsTree *self = rs_tree_new (order, parents, source->n_items);
  self->source = rs_tree_ref (source->source != NULL ? source->source : source);
  for (guint i = 0; i < self->n_nodes; i++) {
    const RsTreeNode *original = rs_tree_find (source, self->nodes[i].item);
    self->nodes[i].interval = original->interval;
    self->nodes[i].members = original->members;
  }
  return self;
}

RsTree *
rs_tree_ref (RsTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  RsTree *self = data;
  g_free (self->nodes);
  g_free (self->children);
  g_free (self->node_of_item);
  g_free (self->members);
  if (self->source != NULL)
    g_atomic_rc_box_release_full (self->source, clear);
}

void
rs_tree_unref (RsTree *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
rs_tree_equal (const RsTree *self, const RsTree *other)
{
  if (self->n_items != other->n_items || self->n_nodes != other->n_nodes)
    return FALSE;
  for (guint i = 0; i < self->n_nodes; i++)
    if (self->nodes[i].item != other->nodes[i].item ||
        self->nodes[i].parent != other->nodes[i].parent)
      return FALSE;
  return TRUE;
}

guint
rs_tree_count_children (const RsTree *self, guint parent)
{
  return parent != RS_NO_NODE ? self->nodes[parent].n_children : self->n_roots;
}

guint
rs_tree_get_child (const RsTree *self, guint parent, guint position)
{
  if (position >= rs_tree_count_children (self, parent))
    return RS_NO_NODE;
  return self->children[(parent != RS_NO_NODE ? self->nodes[parent].children : 0) + position];
}

guint
rs_tree_node_interval_in (const RsTreeNode *node, guint run)
{
  const RsMember *members = node->members.at;
  guint low = 0;
  guint high = node->members.n;
  while (low < high) {
    guint middle = low + (high - low) / 2;
    if (members[middle].run < run)
      low = middle + 1;
    else
      high = middle;
  }
  return low < node->members.n && members[low].run == run ? members[low].interval : RS_NO_INTERVAL;
}
