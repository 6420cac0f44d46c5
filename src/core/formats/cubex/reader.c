#include "core/formats/cubex/reader.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/formats/cubex/experiment.h"
#include "core/formats/cubex/metrics.h"
#include "core/formats/cubex/roots.h"
#include "core/formats/cubex/times.h"

/* A trace and a profile of one run agree on its length far better than this. */
#define DURATION_TOLERANCE 0.05
#define VERSION_3_START                                                                            \
  "^\\s*(<\\?xml[^>]*>\\s*)?(<!--.*?-->\\s*)?<cube\\s+version=[\"'][0-3][.\"']"

static gboolean
is_cancelled (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* A Cube 3 profile is one XML text. In a folder it is ignored if its converted copy lies beside
 * it. */
static gboolean
is_version_3 (const RsSource *source)
{
  if (source->text_head == NULL ||
      memmem (source->head, MIN (source->head_length, 1024), "<cube", 5) == NULL ||
      !g_regex_match_simple (VERSION_3_START, source->text_head, G_REGEX_RAW | G_REGEX_DOTALL, 0))
    return FALSE;
  const char *ending = g_strrstr (source->path, ".cube");
  g_autofree char *converted =
      ending != NULL ? g_strdup_printf ("%.*s.cubex", (int) (ending - source->path), source->path)
                     : NULL;
  return source->named || converted == NULL || g_str_equal (converted, source->path) ||
         !g_file_test (converted, G_FILE_TEST_EXISTS);
}

static RsClaim
claim (const RsSource *source)
{
  return rs_cube_archive_is_profile (source) && !rs_cube_experiment_merges_subfolders (source)
             ? RS_CLAIM_MINE
             : RS_CLAIM_NOT_MINE;
}

static RsClaim
claim_version_3 (const RsSource *source)
{
  return is_version_3 (source) ? RS_CLAIM_MINE : RS_CLAIM_NOT_MINE;
}

static gboolean
refuse_version_3 (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  return rs_fail (
      error, RS_ERROR_UNRECOGNISED,
      _ ("this is a profile in the older Cube 3 format; convert it with CubeLib's cube3to4"));
}

static RsCubeFile *
open_file (RsReading *reading, const RsSource *source, GError **error)
{
  g_autoptr (RsCubeFile) file = rs_cube_file_open (source, reading, error);
  return file != NULL && rs_cube_find_inclusive_tuples (file, error) ? g_steal_pointer (&file)
                                                                     : NULL;
}

/* A run that is being read. `file` is the one that gives its tree and times. */
typedef struct {
  RsCubeFile *file;
  RsCallTree *tree;
  RsCubeTarget target;
} Run;

static void
run_clear (Run *self)
{
  g_clear_pointer (&self->target.added, g_hash_table_unref);
  rs_profile_free (self->target.profile);
  rs_builder_free (self->target.builder);
  rs_call_tree_free (self->tree);
  g_clear_pointer (&self->file, rs_cube_file_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static gboolean
read_main_file (Run *self, const RsSource *source, gboolean is_alone, GError **error)
{
  RsCubeTarget *target = &self->target;
  RsCubeFile *file = self->file = open_file (target->reading, source, error);
  self->tree = rs_call_tree_new ();
  if (file == NULL ||
      (file->placements = rs_cube_nodes_add_to_tree (file->anchor, self->tree, error)) == NULL)
    return FALSE;

  const RsCubeLocations *locations = &file->locations;
  RsBuilder *builder = target->builder = rs_reading_new_builder (target->reading);
  rs_cube_experiment_name_run (builder, source, is_alone, locations->rank_count);
  if (file->anchor->creator[0] != '\0')
    rs_builder_add_fact (builder, "creator", N_ ("Written by"), file->anchor->creator, 0);
  if (!is_alone)
    rs_builder_add_fact (builder, "times_from", N_ ("Times from"), source->name,
                         RS_FACT_INCIDENTAL);
  if (locations->n_threads < file->anchor->locations->len)
    rs_builder_warn (builder, _ ("Locations that are neither threads nor GPU streams, such as a "
                                 "host's own counters, are left out."));
  target->added = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  target->profile = rs_profile_new (target->reading, builder, self->tree, locations->threads,
                                    locations->n_threads, locations->rank_count, error);
  return target->profile != NULL &&
         rs_cube_read_times (file, target->reading, builder, target->profile, error);
}

static gboolean
shares_a_node (const RsCubeFile *file)
{
  for (guint i = 0; i < file->anchor->nodes->len; i++)
    if (file->placements[i].tree_node != RS_NO_NODE)
      return TRUE;
  return FALSE;
}

/* Adds what a trace analysis lacks, such as hardware counters, from the profile of the same run. */
static gboolean
read_second_file (Run *self, const RsSource *source, GError **error)
{
  g_autoptr (RsCubeFile) file = open_file (self->target.reading, source, error);
  if (file == NULL ||
      (file->placements = rs_cube_nodes_find_in_tree (file->anchor, self->tree, error)) == NULL)
    return FALSE;
  double traced = NAN;
  double profiled = NAN;
  if (!rs_cube_read_duration (self->file, &traced, error) ||
      !rs_cube_read_duration (file, &profiled, error))
    return FALSE;
  if (!(fabs (profiled - traced) > DURATION_TOLERANCE * traced) && shares_a_node (file) &&
      rs_cube_locations_match (&file->locations, &self->file->locations))
    return rs_cube_read_metrics (file, &self->target, RS_CUBE_PROFILE_FILE, error);
  rs_builder_warn (self->target.builder,
                   _ ("%s seems to come from a different run than the trace analysis, so its "
                      "metrics are left out. Open it on its own."),
                   source->name);
  return TRUE;
}

/* Fails only when cancelled. If the profile is damaged, that is reported, and the run opens without
 * its metrics. */
static gboolean
add_profile_beside (Run *self, const GPtrArray *sources, GError **error)
{
  for (guint i = 0; i < sources->len; i++) {
    GError *failure = NULL;
    if (!rs_cube_experiment_is_profile (sources->pdata[i]))
      continue;
    if (read_second_file (self, sources->pdata[i], &failure))
      break;
    if (is_cancelled (failure)) {
      g_propagate_error (error, failure);
      return FALSE;
    }
    rs_reading_skip_source (self->target.reading, sources->pdata[i], failure);
  }
  return TRUE;
}

static gboolean
read_run (RsReading *reading, const RsSource *source, const GPtrArray *others, gboolean is_alone,
          GError **error)
{
  g_auto (Run) self = { .target.reading = reading };
  gboolean has_profile = FALSE;
  for (guint i = 0; rs_cube_experiment_is_trace (source) && i < others->len; i++)
    has_profile |= rs_cube_experiment_is_profile (others->pdata[i]);
  return read_main_file (&self, source, is_alone, error) &&
         rs_cube_read_metrics (self.file, &self.target,
                               has_profile ? RS_CUBE_TRACE_FILE : RS_CUBE_ONLY_FILE, error) &&
         (!has_profile || add_profile_beside (&self, others, error)) &&
         rs_profile_finish (self.target.profile, error);
}

/* The sources are one file, or those of an experiment folder. The first that opens is the run. */
static gboolean
read_cubex (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  g_autoptr (GPtrArray) others = rs_cube_experiment_sort (sources, n_sources);
  for (;;) {
    const RsSource *source = g_ptr_array_steal_index (others, 0);
    GError *failure = NULL;
    if (read_run (reading, source, others, n_sources == 1, &failure))
      return TRUE;
    if (others->len == 0 || is_cancelled (failure)) {
      g_propagate_error (error, failure);
      return FALSE;
    }
    rs_reading_skip_source (reading, source, failure);
  }
}

const RsReader rs_cubex_reader = {
  .id = "cubex",
  .label = N_ ("Score-P profile"),
  .claim = claim,
  .group_key = rs_cube_experiment_key,
  .read = read_cubex,
};

const RsReader rs_cube3_reader = {
  .id = "cubex",
  .label = N_ ("Score-P profile"),
  .claim = claim_version_3,
  .read = refuse_version_3,
};
