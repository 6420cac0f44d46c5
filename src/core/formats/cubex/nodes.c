#include "core/formats/cubex/nodes.h"

#include <glib/gi18n-lib.h>

#include "core/formats/cubex/regions.h"

/* Score-P can group similar iterations into clusters. Each rank numbers its clusters independently,
 * so only the sum of all clusters can be compared across ranks. */
static gboolean
is_cluster (const RsCubeAnchor *anchor, const RsCubeNode *node, const RsRegion *region)
{
  guint64 root = 0;
  return node->parent != RS_CUBE_NO_NODE && g_str_equal (anchor->clustering, "ON") &&
         g_ascii_string_to_unsigned (anchor->cluster_root, 10, 0, G_MAXUINT, &root, NULL) &&
         rs_cube_anchor_get_node (anchor, node->parent)->id == root &&
         (g_str_has_prefix (region->name, "instance=") ||
          (region->tag != NULL && g_str_has_prefix (region->tag, "instance=")));
}

static gboolean
describe_node (const RsCubeAnchor *anchor, guint index, RsRegion *region, GError **error)
{
  const RsCubeNode *node = rs_cube_anchor_get_node (anchor, index);
  const RsCubeRegion *callee =
      g_hash_table_lookup (anchor->regions, GUINT_TO_POINTER (node->region_id));
  if (callee == NULL)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("anchor.xml: a call node names region %u, which is not defined"),
                    node->region_id);
  *region = rs_cube_region_describe (
      callee, node->parent == RS_CUBE_NO_NODE ||
                  rs_cube_anchor_get_node (anchor, node->parent)->parent == RS_CUBE_NO_NODE);
  region->tag = node->parameters != NULL ? node->parameters->str : NULL;
  if (is_cluster (anchor, node, region)) {
    region->name = "all iterations";
    region->tag = NULL;
  }
  return TRUE;
}

static void
chain_merged_nodes (RsCubePlacement *placements, guint n_nodes, const RsCallTree *tree)
{
  g_autofree RsCubePlacement **last = g_new0 (RsCubePlacement *, rs_call_tree_get_size (tree));
  for (guint i = 0; i < n_nodes; i++) {
    RsCubePlacement *placement = &placements[i];
    placement->next_merged = RS_CUBE_NO_NODE;
    if (placement->tree_node == RS_NO_NODE)
      continue;
    placement->is_merged_into_earlier = last[placement->tree_node] != NULL;
    if (placement->is_merged_into_earlier)
      last[placement->tree_node]->next_merged = i;
    last[placement->tree_node] = placement;
  }
}

typedef gboolean (*PlaceFunc) (RsCallTree *tree, const RsRegion *region,
                               const RsCubePlacement *caller, RsCubePlacement *placement,
                               GError **error);

static RsCubePlacement *
place_all (const RsCubeAnchor *anchor, RsCallTree *tree, PlaceFunc place, GError **error)
{
  if (anchor->nodes->len == 0) {
    g_set_error (error, RS_ERROR, RS_ERROR_DAMAGED,
                 _ ("anchor.xml: expected a call tree, found none"));
    return NULL;
  }
  g_autofree RsCubePlacement *placements = g_new0 (RsCubePlacement, anchor->nodes->len);
  for (guint i = 0; i < anchor->nodes->len; i++) {
    guint parent = rs_cube_anchor_get_node (anchor, i)->parent;
    RsRegion region;
    if (!describe_node (anchor, i, &region, error))
      return NULL;
    /* If the tree has only one root, its time cannot be counted anywhere else. */
    region.counted_elsewhere &=
        i > 0 || rs_cube_anchor_get_node (anchor, 0)->end < anchor->nodes->len;
    placements[i].counted_elsewhere = region.counted_elsewhere;
    if (!place (tree, &region, parent != RS_CUBE_NO_NODE ? &placements[parent] : NULL,
                &placements[i], error))
      return NULL;
  }
  chain_merged_nodes (placements, anchor->nodes->len, tree);
  return g_steal_pointer (&placements);
}

static gboolean
add_node (RsCallTree *tree, const RsRegion *region, const RsCubePlacement *caller,
          RsCubePlacement *placement, GError **error)
{
  placement->tree_node =
      rs_call_tree_add (tree, caller != NULL ? caller->tree_node : RS_NO_NODE, region, error);
  return placement->tree_node != RS_NO_NODE;
}

/* A trace analysis drops Score-P's parameters. */
static guint
find_child (RsCallTree *tree, guint parent, const RsRegion *region)
{
  guint child = rs_call_tree_find (tree, parent, region->name, region->tag);
  return child != RS_NO_NODE ? child : rs_call_tree_find (tree, parent, region->name, NULL);
}

static gboolean
find_node (RsCallTree *tree, const RsRegion *region, const RsCubePlacement *caller,
           RsCubePlacement *placement, GError **error)
{
  guint parent = caller != NULL ? caller->tree_node : RS_NO_NODE;
  gboolean is_in_fold = caller != NULL && caller->is_folded;
  guint found = is_in_fold ? RS_NO_NODE : find_child (tree, parent, region);
  /* Score-P or Scalasca may have added a root of its own above the program's. */
  if (found == RS_NO_NODE && caller == NULL)
    found = find_child (tree, rs_call_tree_first (tree)->index, region);
  placement->is_folded = found == RS_NO_NODE && caller != NULL;
  placement->tree_node = placement->is_folded && !region->counted_elsewhere ? parent : found;
  return TRUE;
}

RsCubePlacement *
rs_cube_nodes_add_to_tree (const RsCubeAnchor *anchor, RsCallTree *tree, GError **error)
{
  return place_all (anchor, tree, add_node, error);
}

RsCubePlacement *
rs_cube_nodes_find_in_tree (const RsCubeAnchor *anchor, RsCallTree *tree, GError **error)
{
  return place_all (anchor, tree, find_node, error);
}
