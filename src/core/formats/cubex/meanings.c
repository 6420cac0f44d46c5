#include "core/formats/cubex/meanings.h"

#include <glib/gi18n-lib.h>

#include "core/base/text.h"

#define LONGEST_LABEL 100

typedef struct {
  const char *id;
  const char *label;
  const char *meaning;
} Meaning;

/* The labels that files give these metrics are raw ids or ambiguous, and cannot be translated. */
static const Meaning well_known[] = {
  { "min_time", N_ ("Shortest call"), N_ ("The master thread's shortest call") },
  { "max_time", N_ ("Longest call"), N_ ("The master thread's longest call") },
  { "bytes_sent", N_ ("Bytes sent"), N_ ("Bytes that all threads sent through MPI") },
  { "bytes_received", N_ ("Bytes received"), N_ ("Bytes that all threads received through MPI") },
  { "bytes_put", N_ ("Bytes put"), N_ ("Bytes written by one-sided communication") },
  { "bytes_get", N_ ("Bytes got"), N_ ("Bytes read by one-sided communication") },
  { "io_bytes_read", N_ ("Bytes read"), N_ ("Bytes that all threads read from files") },
  { "io_bytes_written", N_ ("Bytes written"), N_ ("Bytes that all threads wrote to files") },
  { "omp_idle_threads", N_ ("Idle threads"),
    N_ ("Time for which the workers had nothing to run; it is no part of their time") },
  { "omp_management", N_ ("Team management"), N_ ("Time to start and end teams of threads") },
  { "omp_ibarrier_wait", N_ ("Wait at implicit OpenMP barrier"),
    N_ ("Waiting in a barrier for the last thread to enter") },
  { "omp_ebarrier_wait", N_ ("Wait at explicit OpenMP barrier"),
    N_ ("Waiting in a barrier for the last thread to enter") },
  { "omp_lock_contention_critical", N_ ("Wait for critical section"),
    N_ ("Waiting for a lock that another thread holds") },
  { "omp_lock_contention_api", N_ ("Wait for OpenMP lock"),
    N_ ("Waiting for a lock that another thread holds") },
};

/* The kinds of waiting for other ranks that Scalasca measures. They do not overlap, and all are
 * part of the MPI time. */
static const Meaning wait_states[] = {
  { "mpi_latesender", N_ ("Late sender"), N_ ("Waiting in a receive for the send to begin") },
  { "mpi_latereceiver", N_ ("Late receiver"),
    N_ ("Waiting in a blocking send for the receive to be posted") },
  { "mpi_barrier_wait", N_ ("Wait at barrier"),
    N_ ("Waiting in MPI_Barrier for the last rank to enter") },
  { "mpi_wait_nxn", N_ ("Wait at N x N"),
    N_ ("Waiting in an all-to-all collective for the last rank to enter") },
  { "mpi_latebroadcast", N_ ("Late broadcast"),
    N_ ("Waiting in a one-to-all collective for its root") },
  { "mpi_earlyreduce", N_ ("Early reduce"),
    N_ ("Waiting as the root of an all-to-one collective for the senders") },
  { "mpi_earlyscan", N_ ("Early scan"), N_ ("Waiting in a scan for the lower ranks") },
  { "mpi_finalize_wait", N_ ("Wait at finalize"),
    N_ ("Waiting in MPI_Finalize for the last rank to enter") },
  { "mpi_rma_wait_at_create", N_ ("Wait at window creation"),
    N_ ("Waiting for the other users of a window") },
  { "mpi_rma_wait_at_free", N_ ("Wait at window release"),
    N_ ("Waiting for the other users of a window") },
  { "mpi_rma_wait_at_fence", N_ ("Wait at fence"), N_ ("Waiting for the other users of a window") },
  { "mpi_rma_early_wait", N_ ("Early window wait"),
    N_ ("Waiting for the other users of a window") },
  { "mpi_rma_sync_late_post", N_ ("Late post in synchronization"),
    N_ ("Waiting for the other users of a window") },
  { "mpi_rma_comm_late_post", N_ ("Late post in a transfer"),
    N_ ("Waiting for the other users of a window") },
};
G_STATIC_ASSERT (G_N_ELEMENTS (wait_states) <= RS_CUBE_MAX_TERMS);

/* The sum of the wait states. It is added to the run before them, so that it is the metric which
 * rs_run_role returns for waiting. */
static const RsMetric all_waiting = {
  .id = "mpi_waiting",
  .label = N_ ("Measured waiting"),
  .meaning = N_ ("The part of the MPI time that a trace analysis found to be waiting for other "
                 "ranks"),
  .unit = RS_UNIT_SECONDS,
  .role = RS_ROLE_WAITING,
  .flags = RS_METRIC_ADDITIVE | RS_METRIC_SIGNED,
};

static const Meaning *
find_meaning (const Meaning *meanings, guint n, const char *id)
{
  for (guint i = 0; i < n; i++)
    if (g_str_equal (id, meanings[i].id))
      return &meanings[i];
  return NULL;
}

/* In a tree of metrics, a name such as "Implicit" means little without those above it. */
static char *
make_label (const RsCubeMetric *metric, const RsCubeStorage *storage, RsUnit unit)
{
  g_autoptr (GString) label = g_string_new (metric->label[0] ? metric->label : metric->name);
  for (const RsCubeMetric *above = metric->parent;
       above != NULL && !RS_CUBE_IS_ONE_OF (above->name, "time", "execution") &&
       label->len < LONGEST_LABEL;
       above = above->parent)
    g_string_prepend (g_string_prepend (label, " / "),
                      above->label[0] ? above->label : above->name);
  if (unit == RS_UNIT_COUNT && !RS_CUBE_IS_ONE_OF (storage->unit, "", "occ", "#"))
    g_string_append_printf (label, " (%s)", storage->unit);
  return rs_text_shorten (label->str, 2 * LONGEST_LABEL);
}

/* Whether the metric is time that Scalasca attributes to a thread, such as the delay that it
 * caused, rather than part of the thread's wall time. A rank's value is then the sum over its
 * threads. */
static gboolean
is_attributed_time (const RsCubeMetric *metric)
{
  while (metric->parent != NULL && !g_str_equal (metric->name, "omp_idle_threads"))
    metric = metric->parent;
  return g_str_equal (metric->name, "omp_idle_threads") ||
         g_str_has_prefix (metric->name, "delay") ||
         g_str_has_prefix (metric->name, "critical_path") ||
         RS_CUBE_IS_ONE_OF (metric->name, "non_critical_path_activities", "performance_impact");
}

gboolean
rs_cube_metric_is_partial_bytes_sent (const RsCubeMetric *metric)
{
  return g_str_equal (metric->name, "bytes_sent") && g_str_has_prefix (metric->label, "P2P");
}

RsMetric
rs_cube_describe_metric (const RsCubeMetric *metric, char **label)
{
  RsCubeStorage storage;
  rs_cube_storage_init (&storage, metric);
  RsMetric descriptor = {
    .id = metric->name,
    .meaning = metric->description[0] != '\0'
                   ? metric->description
                   : N_ ("A further quantity that the profiler recorded"),
    .unit = g_str_equal (storage.unit, "sec")     ? RS_UNIT_SECONDS
            : g_str_equal (storage.unit, "bytes") ? RS_UNIT_BYTES
                                                  : RS_UNIT_COUNT,
    .combine = storage.merge,
    .flags = (storage.scope == RS_CUBE_ALONE ? RS_METRIC_EXCLUSIVE : RS_METRIC_ADDITIVE) |
             (is_attributed_time (metric) ? RS_METRIC_OF_ALL_THREADS : 0) |
             (storage.kind != RS_CUBE_UNSIGNED ? RS_METRIC_SIGNED : 0),
  };
  descriptor.label = *label = make_label (metric, &storage, descriptor.unit);

  const Meaning *known = find_meaning (wait_states, G_N_ELEMENTS (wait_states), metric->name);
  if (known != NULL && descriptor.unit == RS_UNIT_SECONDS && storage.scope != RS_CUBE_ALONE)
    descriptor.role = RS_ROLE_WAITING;
  if (known == NULL && !rs_cube_metric_is_partial_bytes_sent (metric))
    known = find_meaning (well_known, G_N_ELEMENTS (well_known), metric->name);
  if (known != NULL) {
    descriptor.label = known->label;
    descriptor.meaning = known->meaning;
  }
  return descriptor;
}

static void
add_piece (RsCubeSum *sum, const char *name)
{
  const RsCubeMetric *metric = rs_cube_file_find_metric (sum->file, name);
  if (metric != NULL && rs_cube_file_has_data (sum->file, metric))
    rs_cube_sum_add (sum, metric, 1);
}

/* Scalasca's remapping splits the bytes by kind of communication, and leaves the total empty. */
static RsCubeTotal
total_bytes (RsCubeFile *file, const char *id)
{
  static const char *const kinds[] = { "p2p", "coll", "other" };
  const Meaning *known = find_meaning (well_known, G_N_ELEMENTS (well_known), id);
  RsCubeTotal total = {
    { id, known->label, known->meaning, RS_UNIT_BYTES, .flags = RS_METRIC_ADDITIVE },
    { .file = file },
  };
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    g_autofree char *name = g_strconcat (id, "_", kinds[i], NULL);
    add_piece (&total.sum, name);
  }
  return total;
}

GArray *
rs_cube_find_totals (RsCubeFile *file)
{
  RsCubeTotal candidates[] = {
    { all_waiting, { .file = file } },
    total_bytes (file, "bytes_sent"),
    total_bytes (file, "bytes_received"),
  };
  for (guint i = 0; i < G_N_ELEMENTS (wait_states); i++)
    add_piece (&candidates[0].sum, wait_states[i].id);

  GArray *totals = g_array_new (FALSE, FALSE, sizeof (RsCubeTotal));
  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++) {
    const RsCubeMetric *stored = rs_cube_file_find_metric (file, candidates[i].descriptor.id);
    if (candidates[i].sum.n_terms > 0 && (stored == NULL || !rs_cube_file_has_data (file, stored)))
      g_array_append_val (totals, candidates[i]);
  }
  return totals;
}
