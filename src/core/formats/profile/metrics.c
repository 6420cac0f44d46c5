/* The values of a profile: from grids by thread to metrics by rank. */
#include "core/formats/profile/profile-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* A smaller share of an interval's time that no region explains is rounding. */
#define UNEXPLAINED_TOLERANCE 1e-3

#define PART (RS_METRIC_PART | RS_METRIC_ADDITIVE)

const RsMetric rs_profile_parts[RS_N_CLASSES] = {
  { "computation", N_ ("Computation"), N_ ("Time in the program's own code, on the master thread"),
    RS_UNIT_SECONDS, RS_COMBINE_SUM, RS_ROLE_WORK, .flags = PART | RS_METRIC_USEFUL },
  { "mpi", N_ ("MPI"), N_ ("Time in MPI calls other than file access, on the master thread"),
    RS_UNIT_SECONDS, RS_COMBINE_SUM, RS_ROLE_COMMUNICATION, .flags = PART },
  { "openmp", N_ ("OpenMP"), N_ ("Time in OpenMP barriers and locks, on the master thread"),
    RS_UNIT_SECONDS, RS_COMBINE_SUM, RS_ROLE_THREADING, .flags = PART },
  { "io", N_ ("I/O"), N_ ("Time in file access, on the master thread"), RS_UNIT_SECONDS,
    RS_COMBINE_SUM, RS_ROLE_IO, .flags = PART },
  { "other", N_ ("Other"), N_ ("Time in other runtimes and in the profiler, on the master thread"),
    RS_UNIT_SECONDS, RS_COMBINE_SUM, RS_ROLE_OVERHEAD, .flags = PART },
};

static const RsMetric time_metric = {
  .id = "time",
  .label = N_ ("Time"),
  .meaning = N_ ("The master thread's time in the region and all that it calls"),
  .unit = RS_UNIT_SECONDS,
  .combine = RS_COMBINE_MAX,
  .role = RS_ROLE_WALL_TIME,
  .flags = RS_METRIC_ADDITIVE,
};

static const RsMetric own_time_metric = {
  .id = "own_time",
  .label = N_ ("Own time"),
  .meaning = N_ ("The master thread's time in the region, outside the regions that it calls"),
  .unit = RS_UNIT_SECONDS,
  .combine = RS_COMBINE_MAX,
  .role = RS_ROLE_OWN_TIME,
  .flags = RS_METRIC_EXCLUSIVE,
};

static const RsMetric calls_metric = {
  .id = "calls",
  .label = N_ ("Calls"),
  .meaning = N_ ("How often the master thread entered the region"),
  .unit = RS_UNIT_COUNT,
  .role = RS_ROLE_CALLS,
  .flags = RS_METRIC_EXCLUSIVE,
};

static const RsMetric useful_time_metric = {
  .id = "useful_time",
  .label = N_ ("Useful time"),
  .meaning = N_ ("The master thread's computation; efficiencies count that of every thread"),
  .unit = RS_UNIT_SECONDS,
  .role = RS_ROLE_USEFUL_TIME,
  .flags = RS_METRIC_ADDITIVE,
};

static void
sum_upwards (const RsThreadValues *values, double *array, guint width)
{
  for (guint interval = values->n_intervals - 1; interval > 0; interval--) {
    const double *row = array + (gsize) interval * width;
    double *above = array + (gsize) values->parents[interval] * width;
    for (guint i = 0; i < width; i++)
      above[i] += row[i];
  }
}

void
rs_profile_add_children (const RsProfile *self, double *grid)
{
  sum_upwards (self->values, grid, self->values->n_threads);
}

void
rs_profile_subtract_children (const RsProfile *self, double *grid)
{
  const RsThreadValues *values = self->values;
  guint width = values->n_threads;
  /* In pre-order a row is still inclusive when its turn comes. */
  for (guint interval = 1; interval < values->n_intervals; interval++) {
    const double *row = grid + (gsize) interval * width;
    double *above = grid + (gsize) values->parents[interval] * width;
    for (guint i = 0; i < width; i++)
      above[i] = above[i] < row[i] ? 0 : above[i] - row[i];
  }
}

/* The heading over several roots has no values of its own. */
static double
top_value (const RsThreadValues *values, const double *grid, guint thread)
{
  double sum = 0;
  for (guint interval = 1; interval < values->n_intervals; interval++)
    if (values->parents[interval] == 0)
      sum += grid[(gsize) interval * values->n_threads + thread];
  return sum;
}

static double
combine (RsCombine how, const double *values, guint n)
{
  double result = values[0];
  for (guint i = 1; i < n; i++)
    result = how == RS_COMBINE_MIN   ? fmin (result, values[i])
             : how == RS_COMBINE_MAX ? fmax (result, values[i])
                                     : result + values[i];
  return result;
}

static void
store (RsProfile *self, const RsMetric *descriptor, const double *grid)
{
  const RsThreadValues *values = self->values;
  double *by_rank =
      rs_builder_values (self->builder, rs_builder_add_metric (self->builder, descriptor));
  if (by_rank == NULL)
    return;
  gboolean masters_only = descriptor->role != RS_ROLE_NONE || rs_unit_is_time (descriptor->unit);
  for (guint interval = 0; interval < values->n_intervals; interval++) {
    const double *row = grid + (gsize) interval * values->n_threads;
    gsize at = (gsize) interval * values->n_slots;
    for (guint thread = 0; thread < values->n_threads; thread++)
      self->present[at + values->threads[thread].slot] |= fabs (row[thread]) > 0;
    for (guint slot = 0; slot < values->n_slots; slot++) {
      guint first = values->first_thread[slot];
      guint n = masters_only ? 1 : values->first_thread[slot + 1] - first;
      by_rank[at + slot] = combine (descriptor->combine, row + first, n);
    }
  }
  if (self->has_top_heading && rs_metric_is (descriptor, RS_METRIC_ADDITIVE)) {
    memset (by_rank, 0, values->n_slots * sizeof (double));
    for (guint interval = 1; interval < values->n_intervals; interval++)
      for (guint slot = 0; values->parents[interval] == 0 && slot < values->n_slots; slot++)
        by_rank[slot] += by_rank[(gsize) interval * values->n_slots + slot];
  }
}

static void
store_class (RsProfile *self, const RsMetric *descriptor, RsRegionClass kind)
{
  const RsThreadValues *values = self->values;
  RsMetric *metric = rs_builder_add_metric (self->builder, descriptor);
  if (memchr (values->classes, (int) kind, values->n_intervals) == NULL)
    return;
  double *by_rank = rs_builder_values (self->builder, metric);
  if (by_rank == NULL)
    return;
  for (gsize interval = 0; interval < values->n_intervals; interval++)
    for (guint slot = 0; values->classes[interval] == kind && slot < values->n_slots; slot++)
      by_rank[interval * values->n_slots + slot] =
          values->own_time[interval * values->n_threads + values->first_thread[slot]];
  sum_upwards (values, by_rank, values->n_slots);
}

static void
store_breakdown (RsProfile *self)
{
  const RsThreadValues *values = self->values;
  for (RsRegionClass kind = 0; kind < RS_N_CLASSES; kind++)
    store_class (self, &rs_profile_parts[kind], kind);
  store_class (self, &useful_time_metric, RS_CLASS_COMPUTATION);
  rs_builder_set_reclassifiable (self->builder);

  guint width = values->n_threads;
  double *useful = rs_builder_set_threads (self->builder, values->threads, width);
  if (useful == NULL)
    return;
  for (gsize interval = 0; interval < values->n_intervals; interval++)
    if (values->classes[interval] == RS_CLASS_COMPUTATION)
      memcpy (useful + interval * width, values->own_time + interval * width,
              width * sizeof (double));
  sum_upwards (values, useful, width);
}

/* Where both kinds of time were given, the own times in a subtree may fall short of its time.
 * Headings, which have no time, get the sum. */
static void
reconcile (RsProfile *self, const double *explained)
{
  const RsThreadValues *values = self->values;
  for (guint interval = 0; interval < values->n_intervals; interval++) {
    for (guint thread = 0; thread < values->n_threads; thread++) {
      gsize at = (gsize) interval * values->n_threads + thread;
      if (values->time[at] == 0)
        values->time[at] = explained[at];
      else if (interval > 0 && explained[at] < values->time[at] * (1 - UNEXPLAINED_TOLERANCE))
        rs_builder_set_hides_callees (self->builder, interval);
    }
  }
}

static gboolean
complete_times (RsProfile *self, GError **error)
{
  RsThreadValues *values = self->values;
  g_autofree double *derived = rs_profile_new_grid (self, 0, error);
  if (derived == NULL)
    return FALSE;
  memcpy (derived, values->own_time != NULL ? values->own_time : values->time,
          (gsize) values->n_intervals * values->n_threads * sizeof (double));
  if (values->own_time == NULL) {
    rs_profile_subtract_children (self, derived);
    values->own_time = g_steal_pointer (&derived);
  } else {
    rs_profile_add_children (self, derived);
    if (values->time == NULL)
      values->time = g_steal_pointer (&derived);
    else
      reconcile (self, derived);
  }
  for (guint thread = 0; self->has_top_heading && thread < values->n_threads; thread++)
    values->time[thread] = top_value (values, values->time, thread);
  return TRUE;
}

gboolean
rs_profile_set_times (RsProfile *self, double *time, double *own_time, double *calls,
                      GError **error)
{
  RsThreadValues *values = self->values;
  values->time = time;
  values->own_time = own_time;
  values->calls = calls;
  gboolean has_time = time != NULL || own_time != NULL;
  if (has_time) {
    if (!complete_times (self, error))
      return FALSE;
    store (self, &time_metric, values->time);
    store (self, &own_time_metric, values->own_time);
  } else {
    rs_builder_warn (self->builder,
                     _ ("The profile holds no wall time, so it has no breakdown or efficiency."));
  }
  if (calls != NULL)
    store (self, &calls_metric, calls);
  if (has_time)
    store_breakdown (self);
  return rs_builder_check (self->builder, error);
}

static gboolean
is_taken (const RsProfile *self, const char *id)
{
  static const char *const standard[] = {
    "time",      "own_time",   "calls",        "useful_time",
    "lost_time", "efficiency", "load_balance", "communication_efficiency",
    NULL,
  };
  for (guint i = 0; i < RS_N_CLASSES; i++)
    if (g_str_equal (id, rs_profile_parts[i].id))
      return TRUE;
  return g_strv_contains (standard, id) || g_hash_table_contains (self->metric_ids, id);
}

void
rs_profile_add_metric (RsProfile *self, const RsMetric *descriptor, const double *grid)
{
  gsize n = (gsize) self->values->n_intervals * self->values->n_threads;
  gsize zeros = 0;
  while (zeros < n && !(fabs (grid[zeros]) > 0))
    zeros++;
  if (zeros == n)
    return;

  char *id = g_strdup (descriptor->id);
  for (guint attempt = 1; is_taken (self, id); attempt++) {
    g_free (id);
    id = attempt == 1 ? g_strconcat ("recorded_", descriptor->id, NULL)
                      : g_strdup_printf ("recorded_%s_%u", descriptor->id, attempt);
  }
  g_hash_table_add (self->metric_ids, id);
  RsMetric metric = *descriptor;
  metric.id = id;
  store (self, &metric, grid);
}
