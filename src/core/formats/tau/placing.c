#include "core/formats/tau/placing.h"

#include <glib/gi18n-lib.h>

#include "core/formats/tau/matching.h"

typedef struct {
  const RsTauTimers *timers;
  const RsTauThreads *threads;
  RsTauTree *tree;
  GPtrArray *cells;
  double n_cells;
  gboolean wants_samples;
  gboolean used_samples;
  const RsTauRegion *root; /* of the current rank's master */
} Placing;

/* Whether one timer holds over half of the computation. Samples are only estimates, so they are
 * shown only if the timers say so little. */
static gboolean
is_mostly_one_timer (const RsTauRecord *record)
{
  double largest = 0;
  double total = 0;
  for (guint i = 0; i < record->rows->len; i++) {
    const RsTauRow *row = rs_tau_record_row (record, i);
    if (rs_tau_row_is_flat (row) && row->timer->path->last->shown.class == RS_CLASS_COMPUTATION) {
      largest = MAX (largest, row->exclusive);
      total += row->exclusive;
    }
  }
  return largest > total / 2;
}

static gboolean
wants_samples (const RsTauThreads *threads)
{
  for (guint i = 0; i < threads->threads->len; i++) {
    const RsTauThread *thread = rs_tau_threads_get (threads, i);
    if (thread->kind == RS_LOCATION_MASTER && is_mostly_one_timer (thread->records[0]))
      return TRUE;
  }
  return FALSE;
}

/* Gives the sampled functions their part of the entry's own time, and returns what is left. Only
 * computation is divided so: a name such as MPI_Wait says more than the names of the library's
 * functions that poll inside it. */
static double
put_samples (Placing *self, const RsTauEntry *entry, RsTauTarget target)
{
  if (!self->wants_samples || entry->samples == NULL || entry->exclusive <= 0 ||
      entry->path->last->shown.class != RS_CLASS_COMPUTATION)
    return entry->exclusive;
  self->used_samples = TRUE;
  double total = 0;
  for (const GSList *item = entry->samples; item != NULL; item = item->next)
    total += ((const RsTauRow *) item->data)->exclusive;
  double scale = target.share * MIN (entry->exclusive / total, 1);
  for (const GSList *item = entry->samples; item != NULL; item = item->next) {
    const RsTauRow *row = item->data;
    guint node = rs_tau_tree_add_child (self->tree, target.node, &row->timer->sampled->shown);
    rs_tau_tree_add_values (self->tree, node, 0, scale * row->exclusive, scale * row->exclusive);
  }
  return MAX (entry->exclusive - total, 0);
}

static void
put (Placing *self, const RsTauEntry *entry, RsTauTarget target)
{
  double exclusive = put_samples (self, entry, target);
  rs_tau_tree_add_values (self->tree, target.node, target.share * entry->calls,
                          target.share * exclusive, target.share * entry->inclusive);
}

static void
put_by_path (Placing *self, const RsTauEntry *entry)
{
  put (self, entry, (RsTauTarget){ rs_tau_tree_add_path (self->tree, entry->path, self->root), 1 });
}

/* Truncated paths are placed last, so that their heading comes after the rest of the tree. */
static void
place_master (Placing *self, const RsTauEntries *entries)
{
  for (gboolean truncated = FALSE; truncated <= TRUE; truncated++)
    for (const RsTauEntry *entry = entries->at; entry < entries->at + entries->n; entry++)
      if (!entry->is_covered && rs_tau_path_is_truncated (entry->path, self->root) == truncated)
        put_by_path (self, entry);
}

/* Whether the entry's path starts at one of the thread's outermost timers. */
static gboolean
is_whole_path (const RsTauEntries *entries, const RsTauEntry *entry, const RsTauThread *thread)
{
  const RsTauRegion *first = entry->path->first;
  if (first == thread->root || first->is_application || first->is_thread_type)
    return TRUE;
  const RsTauEntry *flat = rs_tau_entries_find (entries, first->flat_path);
  return entries->has_call_paths && flat != NULL && !flat->is_callee;
}

/* TAU's outer timers run for the whole life of a worker or a GPU stream, whether it works or not.
 * Their own time is therefore idle time, and is dropped. */
static void
drop_idle_time (RsTauEntries *entries, const RsTauThread *thread)
{
  for (RsTauEntry *entry = entries->at; entry < entries->at + entries->n; entry++) {
    const RsTauRegion *region = entry->path->last;
    if (thread->kind != RS_LOCATION_HELPER &&
        (region->is_thread_type || (region->is_application && entries->n > 1)))
      entry->exclusive = 0;
  }
}

/* Reduces each entry's inclusive value to what its callees do not account for. A row and its
 * callees may be divided among the master's nodes in different proportions, so each node's
 * inclusive value is rebuilt from below, in put_matched. */
static void
subtract_callees (RsTauEntries *entries, const RsTauMatch *const *matches)
{
  g_autoptr (GHashTable) by_match = g_hash_table_new (NULL, NULL);
  g_autofree double *inclusive = g_new (double, entries->n);
  for (guint i = 0; i < entries->n; i++) {
    inclusive[i] = entries->at[i].inclusive;
    if (matches[i] != NULL)
      g_hash_table_insert (by_match, (gpointer) matches[i], &entries->at[i]);
  }
  for (guint i = 0; i < entries->n; i++) {
    RsTauEntry *caller = NULL;
    for (const RsTauMatch *match = matches[i]; match != NULL && caller == NULL;
         match = match->caller)
      caller = g_hash_table_lookup (by_match, match->caller);
    if (caller != NULL)
      caller->inclusive -= matches[i]->nested_share * inclusive[i];
  }
}

static void
put_matched (Placing *self, RsTauEntry entry, const RsTauMatch *match)
{
  entry.inclusive = match->caller != NULL ? MAX (entry.inclusive, entry.exclusive) : 0;
  entry.calls = entry.path->last->is_thread_type ? 0 : entry.calls;
  for (guint i = 0; i < match->targets->len; i++) {
    RsTauTarget target = g_array_index (match->targets, RsTauTarget, i);
    put (self, &entry, target);
    rs_tau_tree_add_to_callers (self->tree, target.node, target.share * entry.inclusive);
  }
}

/* Places a row that could not be matched. A flat row goes under the thread's own root if the master
 * does not have that timer. Any other row is placed as it would be for the master. */
static void
put_unmatched (Placing *self, const RsTauEntry *entry, const RsTauMatch *root)
{
  if (entry->path->caller != NULL || root->caller == NULL || root->candidates->len > 0) {
    put_by_path (self, entry);
    return;
  }
  guint parent = g_array_index (root->targets, RsTauTarget, 0).node;
  self->tree->has_flat_rows = TRUE;
  put (self, entry,
       (RsTauTarget){ rs_tau_tree_add_child (self->tree, parent, &entry->path->last->shown), 1 });
}

static void
place_other (Placing *self, RsTauEntries *entries, const RsTauThread *thread, RsTauMatcher *matcher)
{
  g_autofree const RsTauMatch **matches = g_new0 (const RsTauMatch *, entries->n);
  for (guint i = 0; i < entries->n && self->tree->error == NULL; i++)
    if (!entries->at[i].is_covered && is_whole_path (entries, &entries->at[i], thread))
      matches[i] = rs_tau_matcher_match (matcher, entries->at[i].path);
  subtract_callees (entries, matches);

  const RsTauMatch *root = rs_tau_matcher_match (matcher, thread->root->flat_path);
  for (guint i = 0; i < entries->n && self->tree->error == NULL; i++) {
    if (matches[i] != NULL)
      put_matched (self, entries->at[i], matches[i]);
    else if (!entries->at[i].is_covered)
      put_unmatched (self, &entries->at[i], root);
  }
}

/* `matcher` is NULL for a master. */
static gboolean
place_thread (Placing *self, guint index, RsTauMatcher *matcher, GError **error)
{
  const RsTauThread *thread = rs_tau_threads_get (self->threads, index);
  for (guint metric = 0; metric < self->cells->len; metric++) {
    RsTauRecord *record = thread->records[metric];
    if (record == NULL)
      continue;
    g_auto (RsTauEntries) entries = rs_tau_entries_of (record, thread->root);
    if (matcher == NULL) {
      place_master (self, &entries);
    } else {
      if (rs_tau_metric_is_wall_time (record->metric))
        drop_idle_time (&entries, thread);
      place_other (self, &entries, thread, matcher);
    }
    self->n_cells += self->tree->touched->len;
    rs_tau_tree_take_values (self->tree, index, self->cells->pdata[metric]);
    g_free (g_array_steal (record->rows, NULL));
  }
  if (self->tree->error == NULL)
    return rs_check_memory (3 * self->n_cells * sizeof (RsTauCell), error);
  g_propagate_error (error, g_steal_pointer (&self->tree->error));
  return FALSE;
}

static gboolean
place_rank (Placing *self, guint first, guint end, RsReading *reading, GError **error)
{
  const RsTauThread *master = rs_tau_threads_get (self->threads, first);
  self->root = master->root;
  if (end == first + 1)
    return place_thread (self, first, NULL, error);

  g_auto (RsTauEntries) entries = rs_tau_entries_of (master->records[0], master->root);
  g_autoptr (RsTauMatcher) for_workers =
      rs_tau_matcher_new (self->timers, self->tree, self->root, &entries);
  g_autoptr (RsTauMatcher) for_others =
      rs_tau_matcher_new (self->timers, self->tree, self->root, NULL);
  for (guint i = first; i < end; i++) {
    RsLocationKind kind = rs_tau_threads_get (self->threads, i)->kind;
    RsTauMatcher *matcher = i == first                   ? NULL
                            : kind == RS_LOCATION_WORKER ? for_workers
                                                         : for_others;
    if (!place_thread (self, i, matcher, error) || !rs_reading_advance (reading, 1, error))
      return FALSE;
  }
  return TRUE;
}

static void
warn (const Placing *self, RsBuilder *builder)
{
  if (self->tree->has_flat_rows)
    rs_builder_warn (builder, _ ("Regions without call paths are listed under the root: their "
                                 "times overlap, and only their own times add up. Set "
                                 "TAU_CALLPATH=1 to record the tree."));
  if (self->tree->has_truncated_paths && self->timers->has_phases)
    rs_builder_warn (builder,
                     _ ("Some phases run within several others, so their regions are listed apart, "
                        "under “truncated call paths”."));
  else if (self->tree->has_truncated_paths)
    rs_builder_warn (builder, _ ("Some call paths do not reach the root; they are listed by caller "
                                 "under “truncated call paths”. Raise TAU_CALLPATH_DEPTH to "
                                 "record the whole tree."));
  if (self->used_samples)
    rs_builder_warn (builder, _ ("The times of sampled functions are estimates."));
  else if (self->timers->has_samples)
    rs_builder_warn (builder,
                     _ ("Samples are left out, since the timers already hold their time."));
}

GPtrArray *
rs_tau_place_rows (const RsTauTimers *timers, const RsTauThreads *threads, RsTauTree *tree,
                   RsReading *reading, RsBuilder *builder, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < threads->metrics->len; i++)
    g_ptr_array_add (cells, g_array_new (FALSE, FALSE, sizeof (RsTauCell)));
  Placing self = { timers, threads, tree, cells,
                   .wants_samples = timers->has_samples && wants_samples (threads) };
  for (guint first = 0, end = 1; first < threads->threads->len; first = end++) {
    while (end < threads->threads->len &&
           rs_tau_threads_get (threads, end)->kind != RS_LOCATION_MASTER)
      end++;
    if (!rs_reading_advance (reading, 1, error) || !place_rank (&self, first, end, reading, error))
      return NULL;
  }
  warn (&self, builder);
  return g_steal_pointer (&cells);
}
