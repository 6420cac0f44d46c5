#include "core/analysis/outline-fold.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/known-values.h"
#include "core/analysis/names.h"

#define SMALL_SHARE 0.01
/* A row is not folded if one rank spends this share of the run in it. When one rank works while all
 * others wait, the mean is small although the row matters most. */
#define NOTABLE_SHARE_ON_ONE_RANK 0.05
/* Where many small rows make up much of the time, the costliest of them stay in view. */
#define LARGE_FOLD_SHARE 0.1
#define ROWS_BEFORE_LARGE_FOLD 10

typedef struct {
  const RsTree *outline;
  double whole;
  double *times;  /* for each node, its mean or that of its longest descendant */
  guint8 *large;  /* for each node, whether it or a descendant is too large to fold */
  guint8 *folded; /* for each node: it lies in a fold */
  guint *parents; /* for each item */
  GArray *folds;  /* the items of the folds */
} Folding;

static void
weigh (Folding *self, RsView *view, const RsQuantity *mean)
{
  for (guint i = self->outline->n_nodes; i-- > 0;) {
    const RsTreeNode *node = &self->outline->nodes[i];
    self->times[i] = fmax (self->times[i], rs_view_mean_or_max (view, node->item, mean->metric));
    self->large[i] = self->large[i] || self->times[i] >= SMALL_SHARE * self->whole ||
                     rs_view_thread_max (view, node->item, mean->metric) >=
                         NOTABLE_SHARE_ON_ONE_RANK * self->whole;
    if (node->parent != RS_NO_NODE) {
      self->large[node->parent] |= self->large[i];
      self->times[node->parent] = fmax (self->times[node->parent], self->times[i]);
    }
  }
}

static int
longest_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *times = data;
  return rs_compare_numbers (times[*(const guint *) b], times[*(const guint *) a]);
}

static void
fold_children (Folding *self, guint parent)
{
  const RsTree *outline = self->outline;
  guint n_children = rs_tree_count_children (outline, parent);
  g_autoptr (GArray) small = g_array_new (FALSE, FALSE, sizeof (guint));
  double sum = 0;
  for (guint position = 0; position < n_children; position++) {
    guint child = rs_tree_get_child (outline, parent, position);
    if (!self->large[child]) {
      g_array_append_val (small, child);
      sum += self->times[child];
    }
  }
  guint first = 0;
  guint n_large = n_children - small->len;
  if (sum >= LARGE_FOLD_SHARE * self->whole && n_large < ROWS_BEFORE_LARGE_FOLD) {
    g_array_sort_with_data (small, longest_first, self->times);
    first = ROWS_BEFORE_LARGE_FOLD - n_large;
  }
  if (small->len <= first)
    return;
  /* A fold in place of a single row would hide a name and save no room. It is worth making only
   * under a small parent, when that row has further small rows below it. */
  if (small->len == first + 1 &&
      (parent == RS_NO_NODE || self->large[parent] ||
       outline->nodes[g_array_index (small, guint, first)].n_children == 0))
    return;

  guint parent_item = parent != RS_NO_NODE ? outline->nodes[parent].item : RS_NO_NODE;
  guint fold = outline->n_items + (parent != RS_NO_NODE ? parent_item : outline->n_items);
  self->parents[fold] = parent_item;
  g_array_append_val (self->folds, fold);
  for (guint i = first; i < small->len; i++) {
    self->folded[g_array_index (small, guint, i)] = TRUE;
    self->parents[outline->nodes[g_array_index (small, guint, i)].item] = fold;
  }
}

/* The time that shares are taken of: the run's, or that of the interval in focus. */
static double
whole_time (RsView *view, const RsTree *outline, const RsQuantity *mean)
{
  /* In a difference of runs, a small time says nothing about what lies within it. */
  if (rs_view_get_run (view)->is_difference)
    return NAN;
  guint top = !rs_view_is_flat (view) && outline->n_nodes > 0 ? outline->nodes[0].item : 0;
  g_autoptr (RsView) inclusive =
      rs_view_new (rs_view_get_run (view), rs_view_get_ranks (view), RS_VIEW_INCLUSIVE);
  return rs_quantity_value (mean, inclusive, top);
}

RsTree *
rs_outline_fold (RsView *view, RsTree *outline, const RsMetric *metric)
{
  RsQuantity mean;
  rs_quantity_find (rs_view_get_run (view), "mean_time", &mean);
  rs_quantity_replace_time (&mean, rs_view_get_run (view), metric);
  double whole = whole_time (view, outline, &mean);
  if (!(whole > 0))
    return rs_tree_ref (outline);

  guint n_items = 2 * outline->n_items + 1;
  g_autofree double *times = g_new0 (double, outline->n_nodes + 1);
  g_autofree guint8 *large = g_new0 (guint8, outline->n_nodes + 1);
  g_autofree guint8 *folded = g_new0 (guint8, outline->n_nodes + 1);
  g_autofree guint *parents = g_new0 (guint, n_items);
  g_autoptr (GArray) folds = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint), outline->n_nodes);
  Folding folding = { outline, whole, times, large, folded, parents, folds };
  weigh (&folding, view, &mean);

  fold_children (&folding, RS_NO_NODE);
  for (guint i = 0; i < outline->n_nodes; i++) {
    const RsTreeNode *node = &outline->nodes[i];
    g_array_append_val (order, node->item);
    if (!folded[i])
      parents[node->item] =
          node->parent != RS_NO_NODE ? outline->nodes[node->parent].item : RS_NO_NODE;
    folded[i] |= node->parent != RS_NO_NODE && folded[node->parent];
    if (!folded[i] && node->n_children > 0)
      fold_children (&folding, i);
  }
  g_array_append_vals (order, folds->data, folds->len);

  RsTree *tree = rs_tree_new (order, parents, n_items);
  for (guint i = 0; i < outline->n_nodes; i++) {
    RsTreeNode *node = &tree->nodes[tree->node_of_item[outline->nodes[i].item]];
    node->interval = outline->nodes[i].interval;
    node->members = outline->nodes[i].members;
  }
  return tree;
}

RsTree *
rs_outline_close_folds (RsTree *outline)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < outline->n_nodes;
       i = rs_outline_is_fold (&outline->nodes[i]) ? outline->nodes[i].end : i + 1)
    g_array_append_val (items, outline->nodes[i].item);
  return items->len < outline->n_nodes ? rs_tree_arrange (outline, items) : rs_tree_ref (outline);
}

char *
rs_outline_name (const RsView *view, const RsTreeNode *node)
{
  if (!rs_outline_is_fold (node))
    return g_strdup (rs_short_name (rs_view_get_run (view), node->interval));
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s more under 1%%", "%s more under 1%%", node->n_children),
      rs_format (node->n_children, RS_UNIT_COUNT).text);
}

double
rs_outline_value (RsView *view, const RsTree *outline, const RsTreeNode *node,
                  const RsQuantity *quantity)
{
  if (!rs_outline_is_fold (node))
    return rs_quantity_shown (quantity, view, node->item);
  gboolean is_own =
      quantity->kind == RS_QUANTITY_MEAN_OWN || (rs_view_get_flags (view) & RS_VIEW_OWN) != 0;
  /* The rows of a flat list may lie within each other. */
  if (!rs_quantity_adds_up (quantity) ||
      (rs_view_is_flat (view) && node->parent == RS_NO_NODE && !is_own))
    return NAN;
  double sum = NAN;
  for (guint position = 0; position < node->n_children; position++) {
    const RsTreeNode *row =
        &outline->nodes[rs_tree_get_child (outline, (guint) (node - outline->nodes), position)];
    if (row->interval->hides_callees && !is_own)
      return NAN;
    double value = rs_quantity_value (quantity, view, row->item);
    sum = isnan (sum) ? value : sum + (isnan (value) ? 0 : value);
  }
  return sum;
}
