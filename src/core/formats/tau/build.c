#include "core/formats/tau/build.h"

#include <glib/gi18n-lib.h>

#include "core/formats/profile/experiment-name.h"
#include "core/formats/tau/doubts.h"
#include "core/formats/tau/phases.h"
#include "core/formats/tau/placing.h"

#define MICROSECONDS_PER_SECOND 1e6

/* `field` is the offset of a number in RsTauCell. */
static RsGrid *
gather (RsProfile *profile, const GArray *cells, gsize field, double divisor)
{
  RsGrid *grid = rs_grid_new (rs_profile_get_shape (profile), RS_COMBINE_SUM);
  for (guint i = 0; i < cells->len; i++) {
    const RsTauCell *cell = &g_array_index (cells, RsTauCell, i);
    rs_grid_add_value (grid, cell->node, cell->thread,
                       G_STRUCT_MEMBER (double, cell, field) / divisor);
  }
  return grid;
}

static gboolean
add_times (RsProfile *profile, GArray *cells, gboolean has_clock, GError **error)
{
  RsProfileTimes times = { .calls = gather (profile, cells, offsetof (RsTauCell, calls), 1) };
  if (has_clock) {
    times.time = gather (profile, cells, offsetof (RsTauCell, inclusive), MICROSECONDS_PER_SECOND);
    times.own_time =
        gather (profile, cells, offsetof (RsTauCell, exclusive), MICROSECONDS_PER_SECOND);
    g_free (g_array_steal (cells, NULL));
  }
  return rs_profile_set_times (profile, times, error);
}

static void
add_further_metric (RsProfile *profile, const char *metric, GArray *cells)
{
  g_autofree char *upper = g_ascii_strup (metric, -1);
  gboolean is_time = g_str_has_suffix (upper, "_TIME") || g_str_has_suffix (upper, "_TIMERS") ||
                     rs_tau_metric_is_wall_time (metric);
  RsGrid *grid = gather (profile, cells, offsetof (RsTauCell, exclusive),
                         is_time ? MICROSECONDS_PER_SECOND : 1);
  g_free (g_array_steal (cells, NULL));
  RsMetric descriptor = {
    .id = metric,
    .label = metric,
    .meaning = is_time ? N_ ("The master thread's time on another clock")
                       : N_ ("A counter, summed over the rank's threads"),
    .unit = is_time ? RS_UNIT_SECONDS : RS_UNIT_COUNT,
    .flags = RS_METRIC_ADDITIVE,
  };
  rs_profile_add_metric (profile, &descriptor, grid, TRUE);
}

/* Returns metadata that has the entry: the run's own, or else that of the first thread which has
 * it. Most threads carry only a few entries. */
static const RsTauMetadata *
find_metadata (const RsTauTrial *trial, const RsTauThreads *threads, RsTauKey key)
{
  for (guint i = 0; trial->metadata->values[key] == NULL && i < threads->threads->len; i++) {
    RsTauRecord *const *records = rs_tau_threads_get (threads, i)->records;
    for (guint metric = 0; metric < threads->metrics->len; metric++)
      if (records[metric] != NULL && records[metric]->metadata->values[key] != NULL)
        return records[metric]->metadata;
  }
  return trial->metadata;
}

static void
add_facts (const RsTauTrial *trial, const RsTauThreads *threads, RsBuilder *builder)
{
  static const struct {
    RsTauKey key;
    const char *id;
    const char *label;
  } facts[] = {
    { RS_TAU_EXECUTABLE, "executable", N_ ("Executable") },
    { RS_TAU_COMMAND_LINE, "command_line", N_ ("Command line") },
    { RS_TAU_VERSION, "tau_version", N_ ("TAU version") },
    { RS_TAU_CALLPATH_DEPTH, "callpath_depth", N_ ("Call-path depth") },
  };
  for (guint i = 0; i < G_N_ELEMENTS (facts); i++)
    rs_builder_add_fact (builder, facts[i].id, facts[i].label,
                         find_metadata (trial, threads, facts[i].key)->values[facts[i].key], 0);

  double start =
      rs_tau_metadata_get_timestamp (find_metadata (trial, threads, RS_TAU_START), RS_TAU_START);
  gint64 seconds = (gint64) start / G_USEC_PER_SEC;
  g_autoptr (GDateTime) date = seconds > 0 ? g_date_time_new_from_unix_utc (seconds) : NULL;
  g_autofree char *started = date != NULL ? g_date_time_format_iso8601 (date) : NULL;
  rs_builder_add_fact (builder, "started", N_ ("Started"), started, RS_FACT_INCIDENTAL);
}

gboolean
rs_tau_build_run (RsTauTrial *trial, const char *experiment, RsReading *reading, RsBuilder *builder,
                  GError **error)
{
  if (trial->timers->has_phases)
    rs_tau_nest_phases (trial->timers);
  g_autoptr (RsTauThreads) threads = rs_tau_threads_new (trial, builder, error);
  if (threads == NULL)
    return FALSE;
  if (experiment != NULL)
    rs_experiment_name_add_facts (experiment, threads->rank_count, builder);
  add_facts (trial, threads, builder);
  rs_tau_warn_of_doubts (trial, threads, builder);

  g_autoptr (RsTauTree) tree = rs_tau_tree_new ();
  g_autoptr (GPtrArray) cells =
      rs_tau_place_rows (trial->timers, threads, tree, reading, builder, error);
  if (cells == NULL)
    return FALSE;
  g_autoptr (RsProfile) profile =
      rs_profile_new (reading, builder, tree->calls, (RsProfileThread *) threads->locations->data,
                      threads->locations->len, threads->rank_count, error);
  g_clear_pointer (&tree, rs_tau_tree_free);
  gboolean has_clock = rs_tau_metric_is_wall_time (threads->metrics->pdata[0]);
  if (profile == NULL || !add_times (profile, cells->pdata[0], has_clock, error))
    return FALSE;
  for (guint i = has_clock ? 1 : 0; i < cells->len; i++) {
    add_further_metric (profile, threads->metrics->pdata[i], cells->pdata[i]);
    if (!rs_builder_check (builder, error))
      return FALSE;
  }
  return rs_profile_finish (profile, error);
}
