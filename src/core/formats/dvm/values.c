/* The metrics that come from the interval records. */
#include "core/formats/dvm/metrics.h"

#include <math.h>

/* Operation groups: rows and columns of a record's matrix. */
enum {
  USER = 0,
  MESSAGES = 1,
  REDUCTION_START = 2,
  REDUCTION_WAIT = 3,
  SHADOW_START = 5,
  SHADOW_WAIT = 6,
  REDISTRIBUTION = 9,
  LOOP_STEPPING = 11,
  IO = 13,
  REMOTE_ACCESS = 14,
};

#define GROUP(group) (1U << (group))

static const struct {
  guint counted; /* the group whose calls count as operations */
  guint passing; /* the groups whose messages belong to the kind */
  guint waiting;
} kinds[RS_DVM_N_KINDS] = {
  [RS_DVM_IO] = { IO, GROUP (IO), GROUP (IO) },
  [RS_DVM_REDUCTION] = { REDUCTION_WAIT, GROUP (REDUCTION_START) | GROUP (REDUCTION_WAIT),
                         GROUP (REDUCTION_WAIT) },
  [RS_DVM_SHADOW] = { SHADOW_WAIT,
                      GROUP (SHADOW_START) | GROUP (SHADOW_WAIT) | GROUP (LOOP_STEPPING),
                      GROUP (SHADOW_WAIT) | GROUP (LOOP_STEPPING) },
  [RS_DVM_REMOTE_ACCESS] = { REMOTE_ACCESS, GROUP (REMOTE_ACCESS), GROUP (REMOTE_ACCESS) },
  [RS_DVM_REDISTRIBUTION] = { REDISTRIBUTION, GROUP (REDISTRIBUTION), GROUP (REDISTRIBUTION) },
};

typedef struct {
  double general[RS_DVM_N_METRICS];
  double of_kind[RS_DVM_N_KINDS][RS_DVM_KIND_SYNC];
} Values;

static void
add_to_kinds (Values *values, const RsDvmCell *cell)
{
  for (guint kind = 0; kind < RS_DVM_N_KINDS; kind++) {
    double *aspects = values->of_kind[kind];
    if (cell->called == USER && cell->spent_in == kinds[kind].counted)
      aspects[RS_DVM_KIND_CALLS] += cell->calls;
    if (cell->spent_in == MESSAGES && (kinds[kind].passing & GROUP (cell->called)) != 0)
      aspects[RS_DVM_KIND_COMM] += cell->wasted;
    if (cell->spent_in == MESSAGES && (kinds[kind].waiting & GROUP (cell->called)) != 0)
      aspects[RS_DVM_KIND_REAL_SYNC] += cell->productive;
  }
}

/* Adds one cell of a record's matrix, whose row is the group of the operation that the program
 * called and whose column is the group in which the time was spent. In the column of messages,
 * "wasted" is the whole time, and "productive" is the part of it spent waiting for a partner. The
 * current layout tells user code and I/O apart by the row, and 4.07 by the column. */
static void
add_cell (Values *values, const RsDvmCell *cell, gboolean by_row)
{
  double *sums = values->general;
  guint group = by_row ? cell->called : cell->spent_in;
  sums[RS_DVM_EXECUTION_TIME] += cell->wasted;
  if (cell->spent_in != MESSAGES) {
    sums[RS_DVM_EXECUTION_TIME] += cell->productive;
    sums[group == USER ? RS_DVM_CPU_USER
         : group == IO ? RS_DVM_IO_TIME
                       : RS_DVM_CPU_SYS] += cell->productive;
    sums[group == USER ? RS_DVM_INSUFFICIENT_USER : RS_DVM_INSUFFICIENT_SYS] += cell->wasted;
    return;
  }
  sums[RS_DVM_COMMUNICATION] += cell->wasted;
  sums[RS_DVM_REAL_SYNC] += cell->productive;
  /* DVM's analyzer also counts messages passed by user code as user work, and takes the same time
   * off the runtime's work. This does the same, so that the figures agree. */
  if (group == USER) {
    sums[RS_DVM_CPU_USER] += cell->productive;
    sums[RS_DVM_CPU_SYS] -= cell->productive;
    sums[RS_DVM_INSUFFICIENT_USER] += cell->wasted;
    sums[RS_DVM_INSUFFICIENT_SYS] -= cell->wasted;
  }
}

static void
add_dvmh_values (double *sums, const RsDvmRank *rank, const RsDvmRecord *record)
{
  sums[RS_DVM_THREADS] = rank->n_threads;
  for (guint i = 0; i < record->gpu_entries.n; i++) {
    const RsDvmGpuEntry *entry = &rank->gpu_entries.items[record->gpu_entries.first + i];
    sums[RS_DVM_GPU_PRODUCTIVE_TIME] += fmax (entry->productive, 0);
    sums[RS_DVM_GPU_LOST_TIME] += fmax (entry->lost, 0);
  }
  for (guint i = 0; i < record->thread_times.n; i++) {
    const RsDvmThreadTimes *times = &rank->thread_times.items[record->thread_times.first + i];
    sums[RS_DVM_THREADS_USER_TIME] += fmax (times->user, 0);
    sums[RS_DVM_THREADS_SYSTEM_TIME] += fmax (times->system, 0);
  }
}

static Values
record_values (const RsDvmRank *rank, const RsDvmRecord *record)
{
  Values values = { 0 };
  double *sums = values.general;
  for (guint i = 0; i < record->cells.n; i++) {
    const RsDvmCell *cell = &rank->cells.items[record->cells.first + i];
    add_cell (&values, cell, rank->is_current);
    add_to_kinds (&values, cell);
  }
  if (rank->is_current && sums[RS_DVM_CPU_SYS] < 0)
    sums[RS_DVM_CPU_SYS] = 0;
  sums[RS_DVM_PRODUCTIVE_TIME] =
      sums[RS_DVM_CPU_USER] + sums[RS_DVM_CPU_SYS] + sums[RS_DVM_IO_TIME];
  sums[RS_DVM_INSUFFICIENT_PARALLELISM] =
      sums[RS_DVM_INSUFFICIENT_USER] + sums[RS_DVM_INSUFFICIENT_SYS];
  sums[RS_DVM_START_OPERATION] = record->launch_time;
  sums[RS_DVM_EXE_COUNT] = record->entries;
  sums[RS_DVM_SPEED_TEST] = record->level == 0 ? rank->speed_test : 0;
  add_dvmh_values (sums, rank, record);
  return values;
}

static void
store_interval (const RsDvmMetrics *self, const RsDvmTree *tree, guint interval)
{
  guint width = rs_dvm_tree_width (tree, interval);
  for (guint slot = 0; slot < tree->ranks->len; slot++) {
    const RsDvmRecord *record = rs_dvm_tree_record (tree, interval, slot);
    if (record == NULL)
      continue;
    Values values = record_values (rs_dvm_tree_rank (tree, slot), record);
    values.general[RS_DVM_PROCESSORS] = width > 0 ? (double) width : NAN;
    for (guint i = 0; i < RS_DVM_N_METRICS; i++)
      if (values.general[i] != 0)
        rs_builder_set_value (self->builder, self->general[i], interval, slot, values.general[i]);
    for (guint kind = 0; kind < RS_DVM_N_KINDS; kind++)
      for (guint aspect = 0; aspect < RS_DVM_KIND_SYNC; aspect++)
        if (values.of_kind[kind][aspect] != 0)
          rs_builder_set_value (self->builder, self->of_kind[kind][aspect], interval, slot,
                                values.of_kind[kind][aspect]);
  }
}

static void
add_children (RsBuilder *builder, RsMetric *metric, const RsDvmTree *tree)
{
  if (!rs_metric_has_values (metric) || !rs_metric_is (metric, RS_METRIC_ADDITIVE))
    return;
  double *values = rs_builder_values (builder, metric);
  gsize n_slots = tree->ranks->len;
  for (guint child = tree->n_intervals - 1; values != NULL && child > 0; child--) {
    double *sums = values + tree->parents[child] * n_slots;
    for (gsize slot = 0; slot < n_slots; slot++)
      sums[slot] += values[child * n_slots + slot];
  }
}

gboolean
rs_dvm_store_values (const RsDvmMetrics *self, const RsDvmTree *tree, GCancellable *cancellable,
                     GError **error)
{
  for (guint interval = 0; interval < tree->n_intervals; interval++) {
    store_interval (self, tree, interval);
    if (!rs_builder_check (self->builder, error) ||
        g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
  }
  /* The file's GPU and thread times include the children already. */
  for (guint i = 0; i < RS_DVM_THREADS; i++)
    add_children (self->builder, self->general[i], tree);
  for (guint kind = 0; kind < RS_DVM_N_KINDS; kind++)
    for (guint aspect = 0; aspect < RS_DVM_N_ASPECTS; aspect++)
      add_children (self->builder, self->of_kind[kind][aspect], tree);
  return TRUE;
}
