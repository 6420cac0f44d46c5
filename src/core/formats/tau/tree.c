#include "core/formats/tau/tree.h"

#include <glib/gi18n-lib.h>

typedef struct {
  RsTauCell values;
  guint parent;
  gboolean is_region_below_root;
  gboolean is_touched;
} Node;

/* A cache of the node that a path was given, which holds as long as the root is the same. */
typedef struct {
  const RsTauRegion *root;
  guint node;
} Place;

RsTauTree *
rs_tau_tree_new (void)
{
  RsTauTree *self = g_new0 (RsTauTree, 1);
  self->calls = rs_call_tree_new ();
  self->nodes = g_array_new (FALSE, TRUE, sizeof (Node));
  g_array_set_size (self->nodes, rs_call_tree_get_size (self->calls));
  self->touched = g_array_new (FALSE, FALSE, sizeof (guint));
  self->places = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
rs_tau_tree_free (RsTauTree *self)
{
  if (self == NULL)
    return;
  g_hash_table_unref (self->places);
  g_array_unref (self->touched);
  g_array_unref (self->nodes);
  g_clear_error (&self->error);
  rs_call_tree_free (self->calls);
  g_free (self);
}

static Node *
node_at (const RsTauTree *self, guint index)
{
  return &g_array_index (self->nodes, Node, index);
}

guint
rs_tau_tree_add_child (RsTauTree *self, guint parent, const RsRegion *region)
{
  guint node = self->error == NULL ? rs_call_tree_add (self->calls, parent, region, &self->error)
                                   : RS_NO_NODE;
  if (node == RS_NO_NODE)
    return 0;
  if (node >= self->nodes->len) {
    g_array_set_size (self->nodes, node + 1);
    node_at (self, node)->parent = parent;
    node_at (self, node)->is_region_below_root = parent != RS_NO_NODE && !region->is_heading;
  }
  return node;
}

/* Lists a path's regions from the last to the first. */
static GPtrArray *
list_regions (const RsTauPath *path)
{
  GPtrArray *regions = g_ptr_array_new ();
  for (; path != NULL; path = path->caller)
    g_ptr_array_add (regions, (gpointer) &path->last->shown);
  return regions;
}

static guint
add_rooted (RsTauTree *self, const RsTauPath *path)
{
  g_autoptr (GPtrArray) regions = list_regions (path);
  guint node = RS_NO_NODE;
  for (guint i = regions->len; i-- > 0;)
    node = rs_tau_tree_add_child (self, node, regions->pdata[i]);
  return node;
}

/* Returns the heading for truncated paths that have these callers, such as "… => a => b". The
 * callers are not added as regions, because the flat view would then count their time twice. */
static guint
add_truncated_heading (RsTauTree *self, guint root, const RsTauPath *callers)
{
  static const RsRegion truncated = { .name = N_ ("truncated call paths"), .is_heading = TRUE };
  g_autoptr (GPtrArray) regions = list_regions (callers);
  g_autoptr (GString) name = g_string_new ("…");
  for (guint i = regions->len; i-- > 0;)
    g_string_append_printf (name, " => %s", ((const RsRegion *) regions->pdata[i])->name);
  return rs_tau_tree_add_child (self, rs_tau_tree_add_child (self, root, &truncated),
                                &(RsRegion){ .name = name->str, .is_heading = TRUE });
}

static guint
add_unrooted (RsTauTree *self, const RsTauPath *path, const RsTauRegion *root)
{
  guint parent = rs_tau_tree_add_child (self, RS_NO_NODE, &root->shown);
  self->has_flat_rows |= path->caller == NULL;
  self->has_truncated_paths |= path->caller != NULL;
  if (path->caller != NULL)
    parent = add_truncated_heading (self, parent, path->caller);
  return rs_tau_tree_add_child (self, parent, &path->last->shown);
}

guint
rs_tau_tree_add_path (RsTauTree *self, const RsTauPath *path, const RsTauRegion *root)
{
  Place *place = g_hash_table_lookup (self->places, path);
  if (place == NULL) {
    place = g_new0 (Place, 1);
    g_hash_table_insert (self->places, (gpointer) path, place);
  }
  if (place->root != root)
    *place = (Place){ root, path->first == root ? add_rooted (self, path)
                                                : add_unrooted (self, path, root) };
  return place->node;
}

void
rs_tau_tree_add_values (RsTauTree *self, guint node, double calls, double exclusive,
                        double inclusive)
{
  Node *at = node_at (self, node);
  if (!at->is_touched)
    g_array_append_val (self->touched, node);
  at->is_touched = TRUE;
  at->values.calls += calls;
  at->values.exclusive += exclusive;
  at->values.inclusive += inclusive;
}

void
rs_tau_tree_add_to_callers (RsTauTree *self, guint node, double inclusive)
{
  while (node_at (self, node)->is_region_below_root) {
    node = node_at (self, node)->parent;
    if (node_at (self, node)->is_region_below_root)
      rs_tau_tree_add_values (self, node, 0, 0, inclusive);
  }
}

void
rs_tau_tree_take_values (RsTauTree *self, guint thread, GArray *cells)
{
  for (guint i = 0; i < self->touched->len; i++) {
    guint index = g_array_index (self->touched, guint, i);
    Node *node = node_at (self, index);
    node->values.node = index;
    node->values.thread = thread;
    g_array_append_val (cells, node->values);
    node->values = (RsTauCell){ 0 };
    node->is_touched = FALSE;
  }
  g_array_set_size (self->touched, 0);
}
