/* The threads of a profile, and the table of one rank's threads in one interval. */
#include "core/formats/profile/profile-private.h"

#include <glib/gi18n-lib.h>

RsThreadValues *
rs_thread_values_new (const RsProfileThread *threads, guint n_threads)
{
  RsThreadValues *self = g_atomic_rc_box_new0 (RsThreadValues);
  self->n_threads = n_threads;
  self->threads = g_new (RsThread, n_threads);
  self->first_thread = g_new (guint, n_threads + 1);
  for (guint i = 0; i < n_threads; i++) {
    if (i == 0 || threads[i].rank != threads[i - 1].rank)
      self->first_thread[self->n_slots++] = i;
    self->threads[i] = (RsThread){ self->n_slots - 1, threads[i].number };
  }
  self->first_thread[self->n_slots] = n_threads;
  return self;
}

static void
clear (gpointer data)
{
  RsThreadValues *self = data;
  g_free (self->threads);
  g_free (self->first_thread);
  g_free (self->parents);
  g_free (self->classes);
  g_free (self->time);
  g_free (self->own_time);
  g_free (self->calls);
}

void
rs_thread_values_release (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static void
add_time_columns (RsTable *table)
{
  rs_table_add_column (table, "time", _ ("Time"), RS_UNIT_SECONDS, 0);
  rs_table_add_column (table, "own_time", _ ("Own time"), RS_UNIT_SECONDS, 0);
  for (guint i = 0; i < RS_N_CLASSES; i++)
    rs_table_add_column (table, rs_profile_parts[i].id, rs_metric_label (&rs_profile_parts[i]),
                         RS_UNIT_SECONDS, 0);
}

static void
add_time_cells (const RsThreadValues *self, RsTable *table, guint interval, guint thread)
{
  double parts[RS_N_CLASSES] = { 0 };
  /* In pre-order, the subtree ends at the first interval whose parent lies before it. */
  for (guint i = interval; i < self->n_intervals && (i == interval || self->parents[i] >= interval);
       i++)
    parts[self->classes[i]] += self->own_time[(gsize) i * self->n_threads + thread];

  gsize at = (gsize) interval * self->n_threads + thread;
  rs_table_add_cell (table, rs_cell_number (self->time[at]));
  rs_table_add_cell (table, rs_cell_number (self->own_time[at]));
  for (guint i = 0; i < RS_N_CLASSES; i++)
    rs_table_add_cell (table, rs_cell_number (parts[i]));
}

RsTable *
rs_thread_values_detail (gconstpointer data, RsDetailKind kind, guint interval, guint slot)
{
  const RsThreadValues *self = data;
  guint first = self->first_thread[slot];
  guint end = self->first_thread[slot + 1];
  if (kind != RS_DETAIL_THREADS || end - first < 2)
    return NULL;

  RsTable *table = rs_table_new (_ ("Threads"));
  rs_table_add_column (table, "thread", _ ("Thread"), RS_UNIT_NONE, 0);
  if (self->calls != NULL)
    rs_table_add_column (table, "calls", _ ("Calls"), RS_UNIT_COUNT, 0);
  if (self->time != NULL)
    add_time_columns (table);
  for (guint thread = first; thread < end; thread++) {
    rs_table_add_cell (table, rs_cell_number (self->threads[thread].number));
    if (self->calls != NULL)
      rs_table_add_cell (table,
                         rs_cell_number (self->calls[(gsize) interval * self->n_threads + thread]));
    if (self->time != NULL)
      add_time_cells (self, table, interval, thread);
  }
  return table;
}
