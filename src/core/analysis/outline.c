#include "core/analysis/outline.h"

#include <math.h>
#include <string.h>

#include "core/analysis/known-values.h"
#include "core/analysis/names.h"

typedef struct {
  const RsRun *run;
  const RsTree *tree;
  double *keys; /* for each item; NULL sorts by name */
  gboolean descending;
} Order;

static gboolean
contains (const char *text, const char *folded_search)
{
  if (text == NULL)
    return FALSE;
  if (g_str_is_ascii (text))
    return strcasestr (text, folded_search) != NULL;
  g_autofree char *folded = g_utf8_casefold (text, -1);
  return strstr (folded, folded_search) != NULL;
}

gboolean
rs_interval_matches (const RsRun *run, const RsInterval *interval, const char *folded_search)
{
  return contains (interval->label, folded_search) || contains (interval->name, folded_search) ||
         contains (interval->source, folded_search) ||
         contains (rs_short_name (run, interval), folded_search);
}

static gboolean
passes (RsView *view, const RsTreeNode *node, const RsOutlineSpec *spec, const char *search)
{
  const RsInterval *interval = node->interval;
  gboolean by_callers = (rs_view_get_flags (view) & RS_VIEW_CALLERS) != 0;
  if (spec->n_levels > 0 && (by_callers ? node->depth : interval->level) >= spec->n_levels)
    return FALSE;
  /* A search finds regions, each with all its callers. */
  if (by_callers)
    interval = &rs_view_get_run (view)->intervals[node->members.at[0].interval];
  if (search != NULL && !rs_interval_matches (rs_view_get_run (view), interval, search))
    return FALSE;
  return spec->least_share <= 0 || rs_view_role_value (view, node->item, RS_ROLE_WALL_TIME) >=
                                       spec->least_share * rs_view_run_time (view);
}

/* The items to show, in the tree's order. */
static GArray *
choose_items (RsView *view, const RsOutlineSpec *spec)
{
  const RsTree *tree = rs_view_get_tree (view);
  gboolean is_focused = !rs_view_is_flat (view) && spec->focus < tree->n_nodes;
  guint first = is_focused ? spec->focus : 0;
  guint end = is_focused ? tree->nodes[first].end : tree->n_nodes;
  g_autofree char *search =
      spec->search != NULL && spec->search[0] != '\0' ? g_utf8_casefold (spec->search, -1) : NULL;
  g_autofree guint8 *kept = g_new0 (guint8, tree->n_nodes);
  for (guint i = end; i-- > first;) {
    kept[i] = kept[i] || passes (view, &tree->nodes[i], spec, search);
    if (kept[i] && tree->nodes[i].parent != RS_NO_NODE)
      kept[tree->nodes[i].parent] = TRUE;
  }
  GArray *items = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = first; i < end; i++)
    if (kept[i])
      g_array_append_val (items, tree->nodes[i].item);
  return items;
}

static const RsInterval *
interval_of (const Order *order, guint item)
{
  return rs_tree_find (order->tree, item)->interval;
}

static const char *
name_of (const Order *order, guint item)
{
  return rs_short_name (order->run, interval_of (order, item));
}

static int
compare_items (gconstpointer first, gconstpointer second, gpointer data)
{
  const Order *order = data;
  guint a = *(const guint *) first;
  guint b = *(const guint *) second;
  /* Where ranks have different jobs, each group's rows add up to the whole run, so they are kept
   * together. */
  guint group_a = order->run->n_rank_groups > 0 ? interval_of (order, a)->rank_group : 0;
  guint group_b = order->run->n_rank_groups > 0 ? interval_of (order, b)->rank_group : 0;
  if (group_a != group_b)
    return group_a < group_b ? -1 : 1;
  /* Empty cells go last whichever way the column is sorted. */
  if (order->keys != NULL && (isnan (order->keys[a]) || isnan (order->keys[b])))
    return rs_compare_numbers (order->keys[b], order->keys[a]);
  int result = order->keys != NULL ? rs_compare_numbers (order->keys[a], order->keys[b])
                                   : strverscmp (name_of (order, a), name_of (order, b));
  return order->descending ? -result : result;
}

static gboolean
find_order (RsView *view, const RsOutlineSpec *spec, RsQuantity *order)
{
  const char *known = rs_known_quantity (view, spec->sort_by);
  return rs_quantity_find (rs_view_get_run (view), known != NULL ? known : spec->sort_by, order);
}

static void
sort_items (RsView *view, const RsOutlineSpec *spec, GArray *items)
{
  const RsTree *tree = rs_view_get_tree (view);
  RsQuantity quantity;
  gboolean by_name = g_strcmp0 (spec->sort_by, "name") == 0;
  if (!by_name && !find_order (view, spec, &quantity))
    return;
  if (!by_name)
    rs_quantity_replace_time (&quantity, rs_view_get_run (view), spec->metric);
  g_autofree double *keys = by_name ? NULL : g_new0 (double, tree->n_items);
  for (guint i = 0; keys != NULL && i < items->len; i++) {
    guint item = g_array_index (items, guint, i);
    keys[item] = quantity.kind == RS_QUANTITY_MEAN && !quantity.is_share
                     ? rs_view_mean_or_max (view, item, quantity.metric)
                     : rs_quantity_value (&quantity, view, item);
  }
  g_array_sort_with_data (items, compare_items,
                          &(Order){ rs_view_get_run (view), tree, keys, spec->descending });
}

/* Rows are folded by their time. That would hide the rows that a search finds, or those that come
 * first when sorting by something else. */
static gboolean
folds (RsView *view, const RsOutlineSpec *spec)
{
  RsQuantity order;
  if (!spec->fold || (spec->search != NULL && spec->search[0] != '\0'))
    return FALSE;
  return !rs_quantity_find (rs_view_get_run (view), spec->sort_by, &order) || order.is_share ||
         rs_unit_is_time (order.unit);
}

RsView *
rs_outline_leading_view (RsView *view, const RsOutlineSpec *spec)
{
  RsQuantity order;
  return rs_view_is_flat (view) && find_order (view, spec, &order) &&
                 order.kind == RS_QUANTITY_MEAN_OWN
             ? rs_view_get_own (view)
             : view;
}

RsTree *
rs_outline_new (RsView *view, const RsOutlineSpec *spec)
{
  if (spec == NULL)
    return rs_tree_ref (rs_view_get_tree (view));
  g_autoptr (GArray) items = choose_items (view, spec);
  sort_items (view, spec, items);
  g_autoptr (RsTree) outline = rs_tree_arrange (rs_view_get_tree (view), items);
  return folds (view, spec)
             ? rs_outline_fold (rs_outline_leading_view (view, spec), outline, spec->metric)
             : g_steal_pointer (&outline);
}

guint
rs_hot_path_end (RsView *view, guint interval)
{
  RsRun *run = rs_view_get_run (view);
  g_autoptr (RsView) inclusive = rs_view_new (run, rs_view_get_ranks (view), RS_VIEW_INCLUSIVE);
  for (;;) {
    guint longest = interval;
    double longest_time = rs_view_role_value (inclusive, interval, RS_ROLE_WALL_TIME) / 3;
    RS_FOR_EACH_CHILD (run, interval, child) {
      double time = rs_view_role_value (inclusive, child, RS_ROLE_WALL_TIME);
      if (time > longest_time) {
        longest = child;
        longest_time = time;
      }
    }
    if (longest == interval)
      return interval;
    interval = longest;
  }
}
