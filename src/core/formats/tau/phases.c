#include "core/formats/tau/phases.h"

/* The deepest nesting of phases that is followed. The limit also ends the search when phases
 * contain each other in a cycle. */
#define MAX_NESTING 32

static gboolean
is_pair (const RsTauPath *path)
{
  return path != NULL && path->caller != NULL && path->caller->caller == NULL;
}

/* Returns a table that maps each region to the phase that it runs in, or to NULL if it runs in
 * several. */
static GHashTable *
find_outer_phases (const GList *timers)
{
  GHashTable *outer = g_hash_table_new (NULL, NULL);
  for (; timers != NULL; timers = timers->next) {
    const RsTauPath *path = ((const RsTauTimer *) timers->data)->path;
    if (path == NULL || path->caller == NULL)
      continue;
    gpointer known = NULL;
    gboolean is_only =
        is_pair (path) &&
        (!g_hash_table_lookup_extended (outer, path->last, NULL, &known) || known == path->first);
    g_hash_table_insert (outer, (gpointer) path->last, is_only ? (gpointer) path->first : NULL);
  }
  return outer;
}

/* The path from the outermost phase to this one, or NULL if there are several. */
static const RsTauPath *
find_whole_path (RsTauTimers *timers, GHashTable *outer, const RsTauRegion *phase)
{
  const RsTauRegion *chain[MAX_NESTING] = { phase };
  guint n = 1;
  for (gpointer above = NULL; g_hash_table_lookup_extended (outer, chain[n - 1], NULL, &above);) {
    if (above == NULL || n == MAX_NESTING)
      return NULL;
    chain[n++] = above;
  }
  const RsTauPath *path = NULL;
  while (n > 0)
    path = rs_tau_timers_get_path (timers, path, chain[--n]);
  return path;
}

void
rs_tau_nest_phases (RsTauTimers *timers)
{
  g_autoptr (GList) all = g_hash_table_get_values (timers->timers);
  g_autoptr (GHashTable) outer = find_outer_phases (all);
  for (const GList *item = all; item != NULL; item = item->next) {
    RsTauTimer *timer = item->data;
    const RsTauPath *phase =
        is_pair (timer->path) ? find_whole_path (timers, outer, timer->path->first) : NULL;
    if (phase != NULL)
      timer->path = rs_tau_timers_get_path (timers, phase, timer->path->last);
  }
}
