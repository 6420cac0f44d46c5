#include "core/analysis/compare/align.h"

#include "core/analysis/compare/align-private.h"

static guint64
fingerprint (const RsRun *run, const RsTraits *traits)
{
  guint64 hash = run->n_intervals;
  for (guint i = 1; i < run->n_intervals; i++)
    hash = rs_hash_mix (rs_hash_mix (hash, rs_traits_place (&traits[i])), run->intervals[i].parent);
  return hash;
}

/* Merges the lead run first, and then the others in order. A run with exactly the tree of an
 * earlier one reuses its rows. That is faster, and it keeps the runs merged in between from
 * changing how the two match. */
static gboolean
merge_runs (RsAlignment *self, GArray *nodes, RsRun *const *runs, guint lead,
            GCancellable *cancellable)
{
  g_autofree guint64 *prints = g_new0 (guint64, self->n_runs);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  for (guint turn = 0; turn < self->n_runs; turn++) {
    if (g_cancellable_is_cancelled (cancellable))
      return FALSE;
    guint i = turn == 0 ? lead : turn - (turn <= lead);
    g_autofree RsTraits *traits = rs_traits_of (runs[i]);
    prints[i] = fingerprint (runs[i], traits);
    const guint64 *twin = g_hash_table_lookup (seen, &prints[i]);
    if (twin != NULL && runs[twin - prints]->n_intervals == runs[i]->n_intervals) {
      self->rows_of_run[i] =
          g_memdup2 (self->rows_of_run[twin - prints], runs[i]->n_intervals * sizeof (guint));
    } else {
      self->rows_of_run[i] = rs_merge_run (nodes, runs[i], traits);
      g_hash_table_add (seen, &prints[i]);
    }
  }
  return TRUE;
}

/* Builds the final tree in pre-order. Returns the row of each node of the merged tree. */
static guint *
lay_out_rows (RsAlignment *self, const RsMergeNode *nodes, guint n)
{
  guint *row_of = g_new0 (guint, n);
  g_autofree guint *parents = g_new (guint, n);
  g_autoptr (GArray) rows = g_array_sized_new (FALSE, FALSE, sizeof (guint), n);
  for (guint at = 0; at != RS_NO_NODE;) {
    const RsMergeNode *node = &nodes[at];
    row_of[at] = rows->len;
    parents[rows->len] = node->parent != RS_NO_NODE ? row_of[node->parent] : RS_NO_NODE;
    g_array_append_val (rows, row_of[at]);

    guint following = node->first_child;
    for (; following == RS_NO_NODE && at != RS_NO_NODE; at = nodes[at].parent)
      following = nodes[at].next;
    at = following;
  }
  self->tree = rs_tree_new (rows, parents, n);
  for (guint at = 0; at < n; at++)
    self->tree->nodes[row_of[at]].interval = nodes[at].interval;
  return row_of;
}

/* Turns `rows_of_run` from nodes into rows, and lists each row's intervals by a counting sort. */
static void
list_members (RsAlignment *self, RsRun *const *runs, const guint *row_of)
{
  RsTree *tree = self->tree;
  g_autofree gsize *first = g_new0 (gsize, (gsize) tree->n_nodes + 1);
  for (guint run = 0; run < self->n_runs; run++) {
    for (guint i = 0; i < runs[run]->n_intervals; i++) {
      self->rows_of_run[run][i] = row_of[self->rows_of_run[run][i]];
      first[self->rows_of_run[run][i]]++;
    }
  }
  for (guint row = 0; row < tree->n_nodes; row++)
    first[row + 1] += first[row];
  tree->members = g_new (RsMember, first[tree->n_nodes]);
  for (guint run = self->n_runs; run-- > 0;)
    for (guint i = 0; i < runs[run]->n_intervals; i++)
      tree->members[--first[self->rows_of_run[run][i]]] = (RsMember){ run, i };
  for (guint row = 0; row < tree->n_nodes; row++)
    tree->nodes[row].members =
        (RsMembers){ tree->members + first[row], (guint) (first[row + 1] - first[row]) };
}

static void
list_skipped_rows (RsAlignment *self, const RsRun *run, guint index)
{
  const guint *row_of = self->rows_of_run[index];
  GHashTable **skipped = &self->skipped_rows[index];
  for (guint i = 1; i < run->n_intervals; i++) {
    for (guint row = self->tree->nodes[row_of[i]].parent; row != row_of[run->intervals[i].parent];
         row = self->tree->nodes[row].parent) {
      *skipped = *skipped != NULL ? *skipped : g_hash_table_new (NULL, NULL);
      if (!g_hash_table_add (*skipped, GUINT_TO_POINTER (row)))
        break;
    }
  }
}

RsAlignment *
rs_alignment_new (RsRun *const *runs, guint n_runs, guint lead, GCancellable *cancellable)
{
  g_return_val_if_fail (lead < n_runs, NULL);
  g_autoptr (RsAlignment) self = g_new0 (RsAlignment, 1);
  self->n_runs = n_runs;
  self->rows_of_run = g_new0 (guint *, n_runs);
  self->skipped_rows = g_new0 (GHashTable *, n_runs);

  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (RsMergeNode));
  if (!merge_runs (self, nodes, runs, lead, cancellable))
    return NULL;
  g_autofree guint *row_of = lay_out_rows (self, (const RsMergeNode *) nodes->data, nodes->len);
  list_members (self, runs, row_of);
  for (guint i = 0; i < n_runs; i++)
    list_skipped_rows (self, runs[i], i);
  return g_steal_pointer (&self);
}

void
rs_alignment_free (RsAlignment *self)
{
  if (self == NULL)
    return;
  for (guint i = 0; i < self->n_runs; i++) {
    g_free (self->rows_of_run[i]);
    g_clear_pointer (&self->skipped_rows[i], g_hash_table_unref);
  }
  g_free (self->rows_of_run);
  g_free (self->skipped_rows);
  g_clear_pointer (&self->tree, rs_tree_unref);
  g_free (self);
}

guint
rs_alignment_interval (const RsAlignment *self, guint row, guint run)
{
  return rs_tree_node_interval_in (&self->tree->nodes[row], run);
}

guint
rs_alignment_row (const RsAlignment *self, guint run, guint interval)
{
  return self->rows_of_run[run][interval];
}

gboolean
rs_alignment_reaches (const RsAlignment *self, guint row, guint run)
{
  return rs_alignment_interval (self, row, run) != RS_NO_INTERVAL ||
         (self->skipped_rows[run] != NULL &&
          g_hash_table_contains (self->skipped_rows[run], GUINT_TO_POINTER (row)));
}
