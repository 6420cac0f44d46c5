#include "core/formats/tau/threads.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/tau/stale.h"

static int
compare_records (gconstpointer a, gconstpointer b)
{
  return rs_tau_place_compare (&(*(RsTauRecord *const *) a)->place,
                               &(*(RsTauRecord *const *) b)->place);
}

/* Returns the records that make up the run, sorted by place. It leaves out derived metrics, which
 * do not add up, and files of earlier runs. A process that never learnt its rank is left out too,
 * unless there is no other: then it is rank 0. */
static GPtrArray *
choose_records (RsTauTrial *trial, RsBuilder *builder)
{
  g_ptr_array_sort (trial->records, compare_records);
  RsTauRecord **all = (RsTauRecord **) trial->records->pdata;
  guint n = trial->records->len;
  gboolean has_ranks = trial->rank_count > 0 || (n > 0 && all[n - 1]->place.node != RS_TAU_NO_NODE);
  GPtrArray *records = g_ptr_array_new ();
  for (guint i = 0; i < n; i++) {
    if (!has_ranks)
      all[i]->place.node = 0;
    if (all[i]->place.node != RS_TAU_NO_NODE && !rs_tau_metric_is_derived (all[i]->metric))
      g_ptr_array_add (records, all[i]);
  }
  if (trial->may_be_stale)
    rs_tau_remove_stale (records, builder);
  return records;
}

static int
compare_metrics (gconstpointer first, gconstpointer second)
{
  const char *a = *(const char *const *) first;
  const char *b = *(const char *const *) second;
  guint a_rank = rs_tau_metric_rank_as_clock (a);
  guint b_rank = rs_tau_metric_rank_as_clock (b);
  return a_rank < b_rank ? -1 : a_rank > b_rank ? 1 : strcmp (a, b);
}

static void
list_metrics (RsTauThreads *self, const GPtrArray *records)
{
  for (guint i = 0; i < records->len; i++) {
    const char *metric = ((const RsTauRecord *) records->pdata[i])->metric;
    if (!g_ptr_array_find (self->metrics, metric, NULL))
      g_ptr_array_add (self->metrics, (gpointer) metric);
  }
  g_ptr_array_sort (self->metrics, compare_metrics);
}

/* A thread has a file for each metric, and perhaps only one of them names the host. */
static const char *
find_host (const RsTauThreads *self, const RsTauThread *thread, const RsTauTrial *trial)
{
  for (guint i = 0; i < self->metrics->len; i++)
    if (thread->records[i] != NULL && thread->records[i]->metadata->values[RS_TAU_HOSTNAME] != NULL)
      return thread->records[i]->metadata->values[RS_TAU_HOSTNAME];
  return trial->metadata->values[RS_TAU_HOSTNAME];
}

/* FALSE for a worker whose master is missing, since it would be taken for the master. */
static gboolean
add_location (RsTauThreads *self, const RsTauThread *thread, const RsTauTrial *trial)
{
  const RsTauPlace *place = &thread->records[0]->place;
  RsProfileThread location = { .rank = trial->lacks_ranks ? RS_UNKNOWN_RANK : place->node,
                               .number = (guint) place->thread,
                               .host = find_host (self, thread, trial) };
  const RsProfileThread *last =
      self->locations->len > 0
          ? &g_array_index (self->locations, RsProfileThread, self->locations->len - 1)
          : NULL;
  if (last != NULL && last->rank == location.rank) {
    /* The threads of a later context are numbered after the earlier ones. */
    location.number = MAX (location.number, last->number + 1);
    location.kind = RS_LOCATION_WORKER;
  } else if (location.number > 0) {
    return FALSE;
  }
  g_array_append_val (self->locations, location);
  return TRUE;
}

/* The `n` records share a place. */
static void
add_thread (RsTauThreads *self, RsTauRecord *const *records, guint n, const RsTauTrial *trial,
            RsBuilder *builder)
{
  guint number = (guint) records[0]->place.thread;
  guint rank = (guint) records[0]->place.node;
  RsTauThread thread = { .records = g_new0 (RsTauRecord *, self->metrics->len) };
  guint n_metrics = 0;
  for (guint i = 0, metric = 0; i < n; i++) {
    g_ptr_array_find (self->metrics, records[i]->metric, &metric);
    if (thread.records[metric] == NULL) {
      thread.records[metric] = records[i];
      n_metrics++;
    }
  }

  const RsTauRow *root =
      thread.records[0] != NULL ? rs_tau_record_find_root (thread.records[0]) : NULL;
  if (root == NULL || !add_location (self, &thread, trial)) {
    rs_builder_warn (builder,
                     root == NULL
                         ? _ ("Thread %u of rank %u has no timers for %s and is left out.")
                         : _ ("Thread %u of rank %u is left out, since thread 0 has no %s."),
                     number, rank, (const char *) self->metrics->pdata[0]);
    g_free (thread.records);
    return;
  }
  if (n_metrics < n)
    rs_builder_warn (builder, _ ("Thread %u of rank %u is there twice; one is left out."), number,
                     rank);
  if (n_metrics < self->metrics->len)
    rs_builder_warn (builder, _ ("Some threads lack some metrics, which count as 0 there."));
  thread.root = root->timer->path->last;
  g_array_append_val (self->threads, thread);
}

static guint
find_gpu_keys (const RsTauThreads *self, const RsTauThread *thread)
{
  guint keys = 0;
  for (guint i = 0; i < self->metrics->len; i++)
    keys |= thread->records[i] != NULL ? thread->records[i]->metadata->gpu_keys : 0;
  return keys;
}

/* Returns the set of a master's regions, or NULL if it never called MPI. */
static GHashTable *
find_mpi_master_regions (const RsTauRecord *master)
{
  g_autoptr (GHashTable) regions = g_hash_table_new (NULL, NULL);
  gboolean calls_mpi = FALSE;
  for (guint i = 0; i < master->rows->len; i++) {
    const RsTauRow *row = rs_tau_record_row (master, i);
    if (rs_tau_row_is_flat (row)) {
      g_hash_table_add (regions, (gpointer) row->timer->path->last);
      calls_mpi |= row->timer->path->last->shown.class == RS_CLASS_MPI;
    }
  }
  return calls_mpi ? g_steal_pointer (&regions) : NULL;
}

/* Whether a thread looks like one that the MPI library started. Such a thread makes a single call,
 * of a function that the master never calls. */
static gboolean
looks_like_helper (const RsTauRecord *record, GHashTable *master_regions)
{
  guint n_functions = 0;
  for (guint i = 0; master_regions != NULL && i < record->rows->len; i++) {
    const RsTauRow *row = rs_tau_record_row (record, i);
    const RsTauRegion *region = row->timer->path->last;
    if (!rs_tau_row_is_flat (row) || region->is_application ||
        g_str_has_prefix (region->shown.name, "pthread_"))
      continue;
    if (++n_functions > 1 || row->calls != 1 || (region->groups & RS_TAU_GROUP_OPENMP) ||
        g_hash_table_contains (master_regions, region))
      return FALSE;
  }
  return n_functions == 1;
}

static void
find_kinds (RsTauThreads *self)
{
  RsProfileThread *locations = (RsProfileThread *) self->locations->data;
  for (guint i = 0; i < self->threads->len;) {
    const RsTauThread *master = rs_tau_threads_get (self, i++);
    if (i == self->threads->len || locations[i].kind == RS_LOCATION_MASTER)
      continue;
    g_autoptr (GHashTable) regions = find_mpi_master_regions (master->records[0]);
    for (; i < self->threads->len && locations[i].kind != RS_LOCATION_MASTER; i++) {
      RsTauThread *thread = rs_tau_threads_get (self, i);
      thread->kind = locations[i].kind =
          (find_gpu_keys (self, thread) & ~find_gpu_keys (self, master)) != 0
              ? RS_LOCATION_GPU_STREAM
          : looks_like_helper (thread->records[0], regions) ? RS_LOCATION_HELPER
                                                            : RS_LOCATION_WORKER;
    }
  }
}

RsTauThreads *
rs_tau_threads_new (RsTauTrial *trial, RsBuilder *builder, GError **error)
{
  g_autoptr (RsTauThreads) self = g_new0 (RsTauThreads, 1);
  self->metrics = g_ptr_array_new ();
  self->threads = g_array_new (FALSE, FALSE, sizeof (RsTauThread));
  self->locations = g_array_new (FALSE, FALSE, sizeof (RsProfileThread));
  g_autoptr (GPtrArray) records = choose_records (trial, builder);
  list_metrics (self, records);

  RsTauRecord **all = (RsTauRecord **) records->pdata;
  for (guint first = 0, end = 0; first < records->len; first = end) {
    while (end < records->len && compare_records (&all[first], &all[end]) == 0)
      end++;
    add_thread (self, all + first, end - first, trial, builder);
    if (!trial->lacks_ranks)
      self->rank_count = MAX (trial->rank_count, (guint64) all[first]->place.node + 1);
  }
  if (self->threads->len == 0) {
    g_set_error_literal (error, RS_ERROR, RS_ERROR_DAMAGED,
                         _ ("expected the timers of a master thread (profile.N.0.0), found none"));
    return NULL;
  }
  find_kinds (self);
  return g_steal_pointer (&self);
}

void
rs_tau_threads_free (RsTauThreads *self)
{
  if (self == NULL)
    return;
  for (guint i = 0; i < self->threads->len; i++)
    g_free (rs_tau_threads_get (self, i)->records);
  g_array_unref (self->threads);
  g_array_unref (self->locations);
  g_ptr_array_unref (self->metrics);
  g_free (self);
}
