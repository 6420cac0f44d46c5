#include "core/formats/tau/matching.h"

struct _RsTauMatcher {
  const RsTauTimers *timers;
  RsTauTree *tree;
  const RsTauRegion *root;
  const RsTauEntries *master;
  GHashTable *master_paths; /* the set of the master's paths and of all their prefixes */
  GHashTable *by_last;      /* from a region to an array of those paths that end in it */
  GHashTable *matches;
  GHashTable *match_of_path;
  RsTauMatch *empty;
};

static guint
hash_match (gconstpointer key)
{
  const RsTauMatch *match = key;
  return g_direct_hash (match->caller) * 31 + g_direct_hash (match->last);
}

static gboolean
same_match (gconstpointer first, gconstpointer second)
{
  const RsTauMatch *a = first;
  const RsTauMatch *b = second;
  return a->caller == b->caller && a->last == b->last;
}

static void
match_free (gpointer data)
{
  RsTauMatch *match = data;
  g_array_unref (match->targets);
  g_ptr_array_unref (match->candidates);
  g_free (match);
}

static RsTauMatch *
new_match (RsTauMatcher *self, const RsTauMatch *caller, const RsTauRegion *last)
{
  RsTauMatch *match = g_new (RsTauMatch, 1);
  *match = (RsTauMatch){ caller, last, g_array_new (FALSE, FALSE, sizeof (RsTauTarget)), 1,
                         g_ptr_array_new () };
  g_hash_table_add (self->matches, match);
  return match;
}

static void
add_target (RsTauMatch *match, guint node, double share)
{
  RsTauTarget target = { node, share };
  g_array_append_val (match->targets, target);
}

static void
index_master_path (RsTauMatcher *self, const RsTauPath *path)
{
  for (; path != NULL && g_hash_table_add (self->master_paths, (gpointer) path);
       path = path->caller) {
    GPtrArray *paths = g_hash_table_lookup (self->by_last, path->last);
    if (paths == NULL) {
      paths = g_ptr_array_new ();
      g_hash_table_insert (self->by_last, (gpointer) path->last, paths);
    }
    g_ptr_array_add (paths, (gpointer) path);
  }
}

RsTauMatcher *
rs_tau_matcher_new (const RsTauTimers *timers, RsTauTree *tree, const RsTauRegion *root,
                    const RsTauEntries *master)
{
  RsTauMatcher *self = g_new (RsTauMatcher, 1);
  *self = (RsTauMatcher){
    .timers = timers,
    .tree = tree,
    .root = root,
    .master = master,
    .master_paths = g_hash_table_new (NULL, NULL),
    .by_last = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    .matches = g_hash_table_new_full (hash_match, same_match, match_free, NULL),
    .match_of_path = g_hash_table_new (NULL, NULL),
  };
  self->empty = new_match (self, NULL, NULL);
  add_target (self->empty, rs_tau_tree_add_path (tree, root->flat_path, root), 1);
  for (guint i = 0; master != NULL && i < master->n; i++)
    index_master_path (self, master->at[i].path);
  return self;
}

void
rs_tau_matcher_free (RsTauMatcher *self)
{
  if (self == NULL)
    return;
  g_hash_table_unref (self->match_of_path);
  g_hash_table_unref (self->matches);
  g_hash_table_unref (self->by_last);
  g_hash_table_unref (self->master_paths);
  g_free (self);
}

static void
find_candidates (const RsTauMatcher *self, RsTauMatch *match)
{
  GPtrArray *ending_so = g_hash_table_lookup (self->by_last, match->last);
  if (ending_so == NULL)
    return;
  if (match->caller == self->empty) {
    g_ptr_array_extend (match->candidates, ending_so, NULL, NULL);
    return;
  }
  for (guint i = 0; i < match->caller->candidates->len; i++) {
    const RsTauPath *path =
        rs_tau_timers_find_path (self->timers, match->caller->candidates->pdata[i], match->last);
    if (path != NULL && g_hash_table_contains (self->master_paths, path))
      g_ptr_array_add (match->candidates, (gpointer) path);
  }
}

/* Returns the master's inclusive value on a path, or 0 if it has no entry for it. The value is
 * clamped so that the shares stay finite and above 0. */
static double
weigh (const RsTauMatcher *self, const RsTauPath *path)
{
  const RsTauEntry *entry = rs_tau_entries_find (self->master, path);
  return entry == NULL || entry->is_covered ? 0 : CLAMP (entry->inclusive, 1e-100, 1e100);
}

/* Divides a worker's row among the master's matching paths, in proportion to their inclusive
 * values. */
static void
share_among_candidates (const RsTauMatcher *self, RsTauMatch *match)
{
  double total = 0;
  for (guint i = 0; i < match->candidates->len; i++)
    total += weigh (self, match->candidates->pdata[i]);
  for (guint i = 0; total > 0 && i < match->candidates->len; i++) {
    const RsTauPath *path = match->candidates->pdata[i];
    double share = weigh (self, path) / total;
    if (share == 0)
      continue;
    add_target (match, rs_tau_tree_add_path (self->tree, path, self->root), share);
    match->nested_share -= rs_tau_path_is_truncated (path, self->root) ? share : 0;
  }
}

static void
hang_under_caller (const RsTauMatcher *self, RsTauMatch *match)
{
  for (guint i = 0; i < match->caller->targets->len; i++) {
    RsTauTarget above = g_array_index (match->caller->targets, RsTauTarget, i);
    add_target (match, rs_tau_tree_add_child (self->tree, above.node, &match->last->shown),
                above.share);
  }
}

/* Returns the match for the caller's path followed by one more region. */
static const RsTauMatch *
extend (RsTauMatcher *self, const RsTauMatch *caller, const RsTauRegion *last)
{
  if (last->is_thread_type ||
      (caller == self->empty && (last->is_application || last == self->root)))
    return caller;
  RsTauMatch *match =
      g_hash_table_lookup (self->matches, &(RsTauMatch){ .caller = caller, .last = last });
  if (match != NULL)
    return match;
  match = new_match (self, caller, last);
  find_candidates (self, match);
  share_among_candidates (self, match);
  if (match->targets->len == 0)
    hang_under_caller (self, match);
  return match;
}

const RsTauMatch *
rs_tau_matcher_match (RsTauMatcher *self, const RsTauPath *path)
{
  const RsTauMatch *match = NULL;
  GSList *unmatched = NULL;
  for (; path != NULL && (match = g_hash_table_lookup (self->match_of_path, path)) == NULL;
       path = path->caller)
    unmatched = g_slist_prepend (unmatched, (gpointer) path);
  if (match == NULL)
    match = self->empty;
  for (; unmatched != NULL; unmatched = g_slist_delete_link (unmatched, unmatched)) {
    match = extend (self, match, ((const RsTauPath *) unmatched->data)->last);
    g_hash_table_insert (self->match_of_path, unmatched->data, (gpointer) match);
  }
  return match;
}
