#include "core/formats/tau/placing.h"

#include <glib/gi18n-lib.h>

static RsTauRow *
row_at (const RsTauFile *file, guint index)
{
  return &g_array_index (file->rows, RsTauRow, index);
}

/* The regions that some call path ends in. */
static GHashTable *
find_callees (const RsTauFile *file)
{
  GHashTable *callees = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < file->rows->len; i++)
    if (row_at (file, i)->timer->n_regions > 1)
      g_hash_table_add (callees, (gpointer) rs_tau_timer_region (row_at (file, i)->timer));
  return callees;
}

const RsRegion *
rs_tau_find_root (const RsTauFile *file)
{
  g_autoptr (GHashTable) callees = find_callees (file);
  const RsRegion *root = NULL;
  double longest = 0;
  for (guint i = 0; i < file->rows->len; i++) {
    const RsTauRow *row = row_at (file, i);
    const RsRegion *region = row->timer->regions[0];
    if (row->timer->n_regions > 1)
      continue;
    /* A root that only calls main can take exactly as long as main. */
    if (root == NULL || row->inclusive > longest ||
        (row->inclusive == longest && (g_hash_table_contains (callees, root) ||
                                       g_str_equal (region->name, ".TAU application")))) {
      root = region;
      longest = row->inclusive;
    }
  }
  return root;
}

static gboolean
descend (RsTauPlacing *self, guint *node, const RsRegion *region, GError **error)
{
  *node = rs_call_tree_add (self->tree, *node, region, error);
  return *node != RS_NO_NODE;
}

/* The callers are a heading, not regions, or the flat view would count their time twice. */
static gboolean
descend_to_callers (RsTauPlacing *self, guint *node, const RsTauTimer *timer, GError **error)
{
  static const RsRegion tails = { .name = N_ ("truncated call paths"), .is_heading = TRUE };
  g_autoptr (GString) callers = g_string_new ("…");
  for (guint i = 0; i + 1 < timer->n_regions; i++)
    g_string_append_printf (callers, " => %s", timer->regions[i]->name);
  return descend (self, node, &tails, error) &&
         descend (self, node, &(RsRegion){ .name = callers->str, .is_heading = TRUE }, error);
}

static gboolean
is_tail (const RsTauTimer *timer, const RsRegion *root)
{
  return timer->n_regions > 1 && timer->regions[0] != root;
}

static gboolean
place_timer (RsTauPlacing *self, RsTauTimer *timer, const RsRegion *root, GError **error)
{
  if (timer->placed_under == root)
    return TRUE;
  guint node = RS_NO_NODE;
  if (self->run_root != NULL && self->run_root != root &&
      !descend (self, &node, self->run_root, error))
    return FALSE;
  if (!descend (self, &node, root, error))
    return FALSE;
  guint first = 1;
  if (timer->regions[0] != root) {
    first = timer->n_regions - 1;
    self->has_flat_rows |= first == 0;
    self->has_tails |= first > 0;
    if (first > 0 && !descend_to_callers (self, &node, timer, error))
      return FALSE;
  }
  for (guint i = first; i < timer->n_regions; i++)
    if (!descend (self, &node, timer->regions[i], error))
      return FALSE;
  timer->placed_under = root;
  timer->node = node;
  return TRUE;
}

gboolean
rs_tau_place_rows (RsTauPlacing *self, RsTauFile *file, const RsRegion *root, GError **error)
{
  g_autoptr (GHashTable) callees = find_callees (file);
  /* Tails go second, so that their heading follows the rooted tree. */
  for (gboolean tails = FALSE; tails <= TRUE; tails++) {
    for (guint i = 0; i < file->rows->len; i++) {
      RsTauRow *row = row_at (file, i);
      const RsRegion *first = row->timer->regions[0];
      gboolean repeats_paths =
          row->timer->n_regions == 1 && first != root && g_hash_table_contains (callees, first);
      if (repeats_paths || is_tail (row->timer, root) != tails)
        continue;
      if (!place_timer (self, row->timer, root, error))
        return FALSE;
      row->node = row->timer->node;
    }
  }
  return TRUE;
}
