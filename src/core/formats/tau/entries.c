#include "core/formats/tau/entries.h"

/* If the call paths leave less than this share of a flat row's own time, the rest is rounding. */
#define LEAST_REST 1e-3

/* Names that differ only in their padding give the same path. */
static void
add_row (RsTauEntries *self, const RsTauRow *row)
{
  RsTauEntry *entry = rs_tau_entries_find (self, row->timer->path);
  if (entry == NULL) {
    entry = &self->at[self->n++];
    entry->path = row->timer->path;
    g_hash_table_insert (self->by_path, (gpointer) entry->path, entry);
  }
  entry->calls += row->calls;
  entry->exclusive += row->exclusive;
  entry->inclusive += row->inclusive;
  self->has_call_paths |= entry->path->caller != NULL;
}

/* A flat entry keeps only the calls that no call path accounts for. */
static void
subtract_call_paths (RsTauEntries *self, const RsTauRegion *root)
{
  g_autofree RsTauEntry *whole = g_memdup2 (self->at, self->n * sizeof *self->at);
  for (guint i = 0; i < self->n; i++) {
    const RsTauEntry *entry = &self->at[i];
    RsTauEntry *flat = entry->path->caller != NULL
                           ? rs_tau_entries_find (self, entry->path->last->flat_path)
                           : NULL;
    if (flat == NULL)
      continue;
    flat->is_callee = TRUE;
    flat->calls -= entry->calls;
    flat->exclusive -= entry->exclusive;
    flat->inclusive -= entry->inclusive;
  }
  for (guint i = 0; i < self->n; i++) {
    RsTauEntry *flat = &self->at[i];
    if (!flat->is_callee)
      continue;
    gboolean is_root = flat->path->last == root;
    flat->is_covered =
        !is_root && (flat->calls < 1 || flat->exclusive <= LEAST_REST * whole[i].exclusive);
    flat->calls = MAX (flat->calls, 1);
    flat->exclusive = MAX (flat->exclusive, 0);
    /* With recursion, the call paths count the same inclusive time several times, so the
     * subtraction can take away too much. */
    flat->inclusive = is_root ? whole[i].inclusive : MAX (flat->inclusive, flat->exclusive);
  }
}

static void
add_samples (RsTauEntries *self, const RsTauRow *row)
{
  RsTauEntry *entry = rs_tau_entries_find (self, row->timer->path);
  if (entry == NULL)
    entry = rs_tau_entries_find (self, row->timer->path->last->flat_path);
  if (entry != NULL)
    entry->samples = g_slist_prepend (entry->samples, (gpointer) row);
}

RsTauEntries
rs_tau_entries_of (const RsTauRecord *record, const RsTauRegion *root)
{
  RsTauEntries self = { .at = g_new0 (RsTauEntry, record->rows->len),
                        .by_path = g_hash_table_new (NULL, NULL) };
  for (guint i = 0; i < record->rows->len; i++)
    if (rs_tau_record_row (record, i)->timer->sampled == NULL)
      add_row (&self, rs_tau_record_row (record, i));
  if (self.has_call_paths)
    subtract_call_paths (&self, root);
  for (guint i = record->rows->len; i-- > 0;) {
    const RsTauRow *row = rs_tau_record_row (record, i);
    if (row->timer->sampled != NULL && row->exclusive > 0)
      add_samples (&self, row);
  }
  return self;
}

void
rs_tau_entries_clear (RsTauEntries *self)
{
  for (guint i = 0; i < self->n; i++)
    g_slist_free (self->at[i].samples);
  g_hash_table_unref (self->by_path);
  g_free (self->at);
}
