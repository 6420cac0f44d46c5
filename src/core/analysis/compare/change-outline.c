#include "core/analysis/compare/change-outline.h"

#include <math.h>

#include "core/analysis/outline.h"

#define SMALL_SHARE 0.01
/* A small row is not folded if its change is over this share of the largest change. */
#define NOTABLE_CHANGE 0.05

typedef struct {
  double change; /* the largest change in the row or below it */
  double share;  /* likewise the largest share of any run; infinite if that is unknown */
} Weight;

static const RsTree *
rows_of (const RsChangeOutline *self)
{
  return self->comparison->aligned_runs->alignment->tree;
}

static GArray *
choose_experiments (const RsComparison *comparison, const RsChangeOutlineSpec *spec)
{
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (guint));
  guint most = spec->most_experiments > 0 ? spec->most_experiments : G_MAXUINT;
  for (guint i = 0; i < comparison->n_experiments; i++) {
    /* Keep a place free while the chosen experiment is still to come. */
    gboolean reserves_place = spec->experiment > i && spec->experiment != comparison->baseline;
    if (i != comparison->baseline && chosen->len + (guint) reserves_place < most)
      g_array_append_val (chosen, i);
  }
  return chosen;
}

static guint
hash_region (gconstpointer interval)
{
  return g_str_hash (((const RsInterval *) interval)->name);
}

/* Functions in different files may have the same name, and are then different regions. */
static gboolean
is_same_region (gconstpointer first, gconstpointer second)
{
  const RsInterval *a = first;
  const RsInterval *b = second;
  return g_str_equal (a->name, b->name) && g_strcmp0 (a->tag, b->tag) == 0 &&
         (a->source == NULL || b->source == NULL || g_str_equal (a->source, b->source));
}

static void
group_by_region (RsChangeOutline *self, guint top)
{
  const RsTree *rows = rows_of (self);
  self->first_of_region = g_new (guint, rows->n_nodes);
  self->next_of_region = g_new (guint, rows->n_nodes);
  g_autoptr (GHashTable) firsts = g_hash_table_new (hash_region, is_same_region);
  for (guint row = 0; row < rows->n_nodes; row++) {
    self->first_of_region[row] = row;
    self->next_of_region[row] = RS_NO_NODE;
  }
  for (guint row = top; row < rows->nodes[top].end; row++) {
    const RsTreeNode *first = g_hash_table_lookup (firsts, rows->nodes[row].interval);
    if (first == NULL) {
      g_hash_table_insert (firsts, (gpointer) rows->nodes[row].interval, &rows->nodes[row]);
      continue;
    }
    self->first_of_region[row] = first->item;
    self->next_of_region[row] = self->next_of_region[first->item];
    self->next_of_region[first->item] = row;
  }
}

guint
rs_change_outline_item_of (const RsChangeOutline *self, guint row)
{
  return self->flat ? self->first_of_region[row] : row;
}

gboolean
rs_change_outline_opens (const RsChangeOutline *self, const RsTreeNode *node)
{
  return !rs_outline_is_fold (node) && self->opens[node->item];
}

static void
add_rows (const RsChangeOutline *self, guint item, GArray *rows)
{
  for (guint row = item; row != RS_NO_NODE;
       row = self->flat ? self->next_of_region[row] : RS_NO_NODE)
    g_array_append_val (rows, row);
}

static RsChange
change_of (const RsChangeOutline *self, guint item, guint experiment)
{
  if (!self->flat)
    return rs_comparison_change (self->comparison, item, experiment);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  add_rows (self, item, rows);
  return rs_comparison_sum_change (self->comparison, (guint *) rows->data, rows->len, TRUE,
                                   experiment);
}

static RsChange
sum_fold (const RsChangeOutline *self, const RsTreeNode *node, guint experiment)
{
  const RsTree *tree = self->tree;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean adds_up = rs_comparison_gives_means (self->comparison, self->comparison->measure.metric);
  for (guint child = (guint) (node - tree->nodes) + 1; child < node->end;
       child = tree->nodes[child].end) {
    add_rows (self, tree->nodes[child].item, rows);
    adds_up &= self->flat || !tree->nodes[child].interval->hides_callees;
  }
  return rs_comparison_sum_change (self->comparison, (guint *) rows->data, adds_up ? rows->len : 0,
                                   self->flat, experiment);
}

/* A fold may hold most of the tree's rows, which is too many to sum each time that it is drawn. */
static void
sum_folds (RsChangeOutline *self)
{
  self->fold_changes = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (RsTreeNode *node = self->tree->nodes; node < self->tree->nodes + self->tree->n_nodes;
       node++) {
    if (!rs_outline_is_fold (node))
      continue;
    RsChange *changes = g_new (RsChange, self->experiments->len);
    for (guint i = 0; i < self->experiments->len; i++)
      changes[i] = sum_fold (self, node, g_array_index (self->experiments, guint, i));
    g_hash_table_insert (self->fold_changes, node, changes);
  }
}

RsChange
rs_change_outline_get (const RsChangeOutline *self, const RsTreeNode *node, guint experiment)
{
  if (!rs_outline_is_fold (node))
    return change_of (self, node->item, experiment);
  const RsChange *changes = g_hash_table_lookup (self->fold_changes, node);
  for (guint i = 0; i < self->experiments->len; i++)
    if (g_array_index (self->experiments, guint, i) == experiment)
      return changes[i];
  return sum_fold (self, node, experiment);
}

gboolean
rs_comparison_row_matches (const RsComparison *self, guint row, const char *folded_search)
{
  const RsAlignedRuns *aligned_runs = self->aligned_runs;
  RsMembers members = aligned_runs->alignment->tree->nodes[row].members;
  const char *tried = NULL;
  for (const RsMember *at = members.at; at < members.at + members.n; at++) {
    const RsRun *run = aligned_runs->runs->pdata[at->run];
    const RsInterval *interval = &run->intervals[at->interval];
    if (g_strcmp0 (tried, interval->name) != 0 &&
        rs_interval_matches (run, interval, folded_search))
      return TRUE;
    tried = interval->name;
  }
  return FALSE;
}

static double
share_of (const RsComparison *comparison, double value, guint experiment)
{
  double whole = rs_comparison_whole (comparison, experiment, comparison->measure);
  return isnan (value) ? 0 : whole > 0 ? fabs (value) / whole : INFINITY;
}

/* Raises *weight to the item's largest change and share. FALSE when none of the experiments shown
 * has the item. */
static gboolean
weigh (RsChangeOutline *self, guint item, Weight *weight)
{
  const RsComparison *comparison = self->comparison;
  gboolean exists = FALSE;
  for (guint i = 0; i < self->experiments->len; i++) {
    guint experiment = g_array_index (self->experiments, guint, i);
    RsChange change = change_of (self, item, experiment);
    exists |= change.status != RS_STATUS_ABSENT;
    weight->share =
        fmax (weight->share, fmax (share_of (comparison, change.base.median, comparison->baseline),
                                   share_of (comparison, change.value.median, experiment)));
    if (change.trend != RS_TREND_SAME && change.trend != RS_TREND_NOISE)
      weight->change = fmax (weight->change, fabs (change.delta));
  }
  self->largest = fmax (self->largest, weight->change);
  return exists;
}

static int
heavier_first (gconstpointer first, gconstpointer second, gpointer data)
{
  const Weight *a = (const Weight *) data + *(const guint *) first;
  const Weight *b = (const Weight *) data + *(const guint *) second;
  if (a->change != b->change || a->share != b->share)
    return a->change != b->change ? rs_compare_numbers (b->change, a->change)
                                  : rs_compare_numbers (b->share, a->share);
  return a < b ? -1 : 1;
}

/* Fills `weights` and `parents`, and returns the items to show, the heaviest first. It goes through
 * the rows backwards, so that each child is done before its parent. */
static GArray *
list_items (RsChangeOutline *self, const RsChangeOutlineSpec *spec, const char *search,
            Weight *weights, guint *parents)
{
  const RsTreeNode *rows = rows_of (self)->nodes;
  g_autofree guint8 *kept = g_new0 (guint8, rows[spec->top].end);
  GArray *items = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint row = rows[spec->top].end; row-- > spec->top;) {
    if (rs_change_outline_item_of (self, row) != row)
      continue;
    gboolean exists = weigh (self, row, &weights[row]);
    kept[row] |= exists && (spec->n_levels == 0 || rows[row].depth < spec->n_levels) &&
                 (search == NULL || rs_comparison_row_matches (self->comparison, row, search));
    if (kept[row])
      g_array_append_val (items, row);
    parents[row] = self->flat || row == spec->top ? RS_NO_NODE : rows[row].parent;
    if (parents[row] == RS_NO_NODE || (search != NULL && !kept[row]))
      continue;
    Weight *above = &weights[parents[row]];
    *above = (Weight){ fmax (above->change, weights[row].change),
                       fmax (above->share, weights[row].share) };
    kept[parents[row]] |= kept[row];
  }
  g_array_sort_with_data (items, heavier_first, weights);
  return items;
}

static gboolean
is_small (const RsChangeOutline *self, Weight weight)
{
  return weight.share < SMALL_SHARE && weight.change <= NOTABLE_CHANGE * self->largest;
}

/* Where a row has several small children, this moves them into a fold. Nothing is folded inside a
 * row that is small itself. The first pass counts the small children, and the second moves them. */
static void
fold_items (const RsChangeOutline *self, GArray *items, const Weight *weights, guint *parents)
{
  guint n_rows = self->comparison->n_rows;
  g_autofree guint *n_small = g_new0 (guint, n_rows + 1);
  guint n_items = items->len;
  for (int counting = TRUE; counting >= FALSE; counting--) {
    for (guint i = 0; i < n_items; i++) {
      guint item = g_array_index (items, guint, i);
      guint parent = parents[item];
      guint family = MIN (parent, n_rows);
      if (!is_small (self, weights[item]) ||
          (parent != RS_NO_NODE && parents[parent] != RS_NO_NODE &&
           is_small (self, weights[parent])))
        continue;
      guint fold = n_rows + family;
      if (counting && ++n_small[family] == 2) {
        parents[fold] = parent;
        g_array_append_val (items, fold);
      } else if (!counting && n_small[family] > 1) {
        parents[item] = fold;
      }
    }
  }
}

RsChangeOutline *
rs_change_outline_new (RsComparison *comparison, const RsChangeOutlineSpec *spec)
{
  RsChangeOutline *self = g_new0 (RsChangeOutline, 1);
  self->comparison = rs_comparison_ref (comparison);
  self->experiments = choose_experiments (comparison, spec);
  self->flat = spec->flat && rs_comparison_gives_means (comparison, comparison->measure.metric);
  if (self->flat)
    group_by_region (self, spec->top);

  guint n_items = 2 * comparison->n_rows + 1;
  g_autofree char *search =
      spec->search != NULL && spec->search[0] != '\0' ? g_utf8_casefold (spec->search, -1) : NULL;
  g_autofree Weight *weights = g_new0 (Weight, comparison->n_rows);
  g_autofree guint *parents = g_new0 (guint, n_items);
  g_autoptr (GArray) items = list_items (self, spec, search, weights, parents);
  self->opens = g_new0 (guint8, comparison->n_rows);
  for (guint i = 0; i < items->len; i++) {
    guint item = g_array_index (items, guint, i);
    if (parents[item] != RS_NO_NODE)
      self->opens[parents[item]] |= search != NULL || parents[item] == spec->top ||
                                    weights[item].change > NOTABLE_CHANGE * self->largest;
  }
  if (spec->fold && search == NULL)
    fold_items (self, items, weights, parents);
  self->tree = rs_tree_new (items, parents, n_items);
  for (RsTreeNode *node = self->tree->nodes; node < self->tree->nodes + self->tree->n_nodes; node++)
    if (node->item < comparison->n_rows)
      node->interval = rows_of (self)->nodes[node->item].interval;
  sum_folds (self);
  return self;
}

void
rs_change_outline_free (RsChangeOutline *self)
{
  if (self == NULL)
    return;
  rs_tree_unref (self->tree);
  g_array_unref (self->experiments);
  g_free (self->first_of_region);
  g_free (self->next_of_region);
  g_free (self->opens);
  g_hash_table_unref (self->fold_changes);
  rs_comparison_unref (self->comparison);
  g_free (self);
}
