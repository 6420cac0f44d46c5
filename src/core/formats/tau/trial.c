#include "core/formats/tau/trial.h"

#include <glib/gi18n-lib.h>

/* Arrays grow by doubling, and the rows are copied once more on their way into the run. */
#define BYTES_PER_ROW (3.0 * sizeof (RsTauRow))
#define BYTES_PER_RECORD 256
#define ROWS_BETWEEN_CHECKS 4096

static int
compare_numbers (int a, int b)
{
  return (a > b) - (a < b);
}

int
rs_tau_place_compare (const RsTauPlace *a, const RsTauPlace *b)
{
  return a->node != b->node         ? compare_numbers (a->node, b->node)
         : a->context != b->context ? compare_numbers (a->context, b->context)
                                    : compare_numbers (a->thread, b->thread);
}

static void
record_free (gpointer data)
{
  g_array_unref (((RsTauRecord *) data)->rows);
  g_free (data);
}

RsTauTrial *
rs_tau_trial_new (void)
{
  RsTauTrial *self = g_new0 (RsTauTrial, 1);
  self->timers = rs_tau_timers_new ();
  self->records = g_ptr_array_new_with_free_func (record_free);
  self->metrics = g_ptr_array_new_with_free_func (g_free);
  self->all_metadata = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_tau_metadata_free);
  self->metadata = rs_tau_trial_add_metadata (self, NULL);
  return self;
}

void
rs_tau_trial_free (RsTauTrial *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->all_metadata);
  g_ptr_array_unref (self->metrics);
  g_ptr_array_unref (self->records);
  rs_tau_timers_free (self->timers);
  g_free (self);
}

static gboolean
check_memory (const RsTauTrial *self, GError **error)
{
  return rs_check_memory (self->bytes + self->timers->bytes, error);
}

RsTauMetadata *
rs_tau_trial_add_metadata (RsTauTrial *self, GError **error)
{
  self->bytes += BYTES_PER_RECORD;
  if (!check_memory (self, error))
    return NULL;
  RsTauMetadata *metadata = g_new0 (RsTauMetadata, 1);
  g_ptr_array_add (self->all_metadata, metadata);
  return metadata;
}

const char *
rs_tau_trial_add_metric (RsTauTrial *self, const char *name, GError **error)
{
  guint index = self->metrics->len;
  if (!g_ptr_array_find_with_equal_func (self->metrics, name, g_str_equal, &index)) {
    if (!rs_check_limit (self->metrics->len + 1, RS_TAU_MAX_METRICS, _ ("metrics"), error))
      return NULL;
    g_ptr_array_add (self->metrics, g_strdup (name));
  }
  return self->metrics->pdata[index];
}

RsTauRecord *
rs_tau_trial_add_record (RsTauTrial *self, RsTauPlace place, const char *metric,
                         const RsTauMetadata *metadata, GError **error)
{
  self->bytes += BYTES_PER_RECORD;
  if (!check_memory (self, error))
    return NULL;
  RsTauRecord *record = g_new (RsTauRecord, 1);
  *record = (RsTauRecord){ place, metric, metadata, g_array_new (FALSE, FALSE, sizeof (RsTauRow)) };
  g_ptr_array_add (self->records, record);
  return record;
}

gboolean
rs_tau_trial_add_row (RsTauTrial *self, RsTauRecord *record, RsTauRow row, GError **error)
{
  if (row.timer->path == NULL || (row.calls == 0 && row.exclusive == 0 && row.inclusive == 0))
    return TRUE;
  g_array_append_val (record->rows, row);
  self->bytes += BYTES_PER_ROW;
  return record->rows->len % ROWS_BETWEEN_CHECKS != 0 || check_memory (self, error);
}

static GHashTable *
find_callees (const RsTauRecord *self)
{
  GHashTable *callees = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < self->rows->len; i++) {
    const RsTauPath *path = rs_tau_record_row (self, i)->timer->path;
    if (path->caller != NULL)
      g_hash_table_add (callees, (gpointer) path->last);
  }
  return callees;
}

const RsTauRow *
rs_tau_record_find_root (const RsTauRecord *self)
{
  g_autoptr (GHashTable) callees = NULL;
  const RsTauRow *root = NULL;
  for (guint i = 0; i < self->rows->len; i++) {
    const RsTauRow *row = rs_tau_record_row (self, i);
    if (!rs_tau_row_is_flat (row) || (root != NULL && row->inclusive < root->inclusive))
      continue;
    /* A root that only calls main can take exactly as long as main. In such a tie, ".TAU
     * application" wins, and a timer that is called by another loses. */
    gboolean is_tie = root != NULL && row->inclusive == root->inclusive;
    if (is_tie && callees == NULL)
      callees = find_callees (self);
    if (!is_tie || row->timer->path->last->is_application ||
        g_hash_table_contains (callees, root->timer->path->last))
      root = row;
  }
  return root;
}
