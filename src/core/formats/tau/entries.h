/* TAU lists the same time twice: in a region's flat row, and in the call paths that end in the
 * region. Entries are a record's rows with that repetition removed, so that each piece of own time
 * is in exactly one entry. */
#pragma once

#include "core/formats/tau/trial.h"

typedef struct {
  const RsTauPath *path;
  double calls;
  double exclusive;
  double inclusive;
  gboolean is_callee;  /* of a flat entry: some call path ends in its region */
  gboolean is_covered; /* of a flat entry: the call paths hold all of it */
  GSList *samples;     /* the RsTauRows of the samples that fell in it */
} RsTauEntry;

typedef struct {
  RsTauEntry *at; /* in the order of the rows */
  guint n;
  GHashTable *by_path;
  gboolean has_call_paths;
} RsTauEntries;

RsTauEntries rs_tau_entries_of (const RsTauRecord *record, const RsTauRegion *root);
void rs_tau_entries_clear (RsTauEntries *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsTauEntries, rs_tau_entries_clear)

static inline RsTauEntry *
rs_tau_entries_find (const RsTauEntries *self, const RsTauPath *path)
{
  return g_hash_table_lookup (self->by_path, path);
}
