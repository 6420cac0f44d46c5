#include "core/formats/profile/call-tree.h"

#include <glib/gi18n-lib.h>

/* The index of the node above all the roots. */
#define TOP 0

struct _RsCallTree {
  GStringChunk *strings;
  GPtrArray *nodes;
  GHashTable *by_place;
};

/* Each distinct string is stored once, so comparing the pointers compares the texts. */
static guint
hash_place (gconstpointer key)
{
  const RsCallNode *node = key;
  return (g_direct_hash (node->region.name) * 31 + g_direct_hash (node->region.tag)) * 31 +
         node->parent;
}

static gboolean
same_place (gconstpointer first, gconstpointer second)
{
  const RsCallNode *a = first;
  const RsCallNode *b = second;
  return a->parent == b->parent && a->region.name == b->region.name &&
         a->region.tag == b->region.tag;
}

static RsCallNode *
node_at (const RsCallTree *self, guint index)
{
  return self->nodes->pdata[index];
}

static RsCallNode *
append (RsCallTree *self, RsCallNode node)
{
  node.index = self->nodes->len;
  node.first_child = node.last_child = node.next_sibling = RS_NO_NODE;
  g_ptr_array_add (self->nodes, g_memdup2 (&node, sizeof node));
  return node_at (self, node.index);
}

RsCallTree *
rs_call_tree_new (void)
{
  RsCallTree *self = g_new0 (RsCallTree, 1);
  self->strings = g_string_chunk_new (4096);
  self->nodes = g_ptr_array_new_with_free_func (g_free);
  self->by_place = g_hash_table_new (hash_place, same_place);
  append (self, (RsCallNode){ .region = { .name = N_ ("program"), .is_heading = TRUE },
                              .parent = RS_NO_NODE });
  return self;
}

void
rs_call_tree_free (RsCallTree *self)
{
  if (self == NULL)
    return;
  g_hash_table_unref (self->by_place);
  g_ptr_array_unref (self->nodes);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static const char *
keep (RsCallTree *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->strings, text) : NULL;
}

guint
rs_call_tree_add (RsCallTree *self, guint parent, const RsRegion *region, GError **error)
{
  RsCallNode wanted = { .region = *region, .parent = parent != RS_NO_NODE ? parent : TOP };
  wanted.region.name = keep (self, region->name);
  wanted.region.tag = keep (self, region->tag);
  const RsCallNode *known = g_hash_table_lookup (self->by_place, &wanted);
  if (known != NULL)
    return known->index;
  if (!rs_check_limit (self->nodes->len, RS_MAX_INTERVALS, _ ("intervals"), error))
    return RS_NO_NODE;

  wanted.region.source = keep (self, region->source);
  RsCallNode *node = append (self, wanted);
  RsCallNode *above = node_at (self, node->parent);
  if (above->last_child == RS_NO_NODE)
    above->first_child = node->index;
  else
    node_at (self, above->last_child)->next_sibling = node->index;
  above->last_child = node->index;
  g_hash_table_add (self->by_place, node);
  return node->index;
}

guint
rs_call_tree_find (RsCallTree *self, guint parent, const char *name, const char *tag)
{
  RsCallNode wanted = { .region = { .name = keep (self, name), .tag = keep (self, tag) },
                        .parent = parent != RS_NO_NODE ? parent : TOP };
  const RsCallNode *known = g_hash_table_lookup (self->by_place, &wanted);
  return known != NULL ? known->index : RS_NO_NODE;
}

guint
rs_call_tree_get_size (const RsCallTree *self)
{
  return self->nodes->len;
}

const RsCallNode *
rs_call_tree_first (const RsCallTree *self)
{
  const RsCallNode *top = node_at (self, TOP);
  return top->first_child == top->last_child ? node_at (self, top->first_child) : top;
}

const RsCallNode *
rs_call_tree_next (const RsCallTree *self, const RsCallNode *node)
{
  if (node->first_child != RS_NO_NODE)
    return node_at (self, node->first_child);
  while (node->next_sibling == RS_NO_NODE && node->index != TOP)
    node = node_at (self, node->parent);
  return node->index != TOP ? node_at (self, node->next_sibling) : NULL;
}
