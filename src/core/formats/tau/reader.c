/* TAU profiles: see docs/formats/tau.md. Each of the three forms fills a trial (trial.h), of which
 * build.c makes the run. */
#include "core/formats/tau/reader.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

#include "core/formats/tau/build.h"
#include "core/formats/tau/file.h"
#include "core/formats/tau/folder.h"
#include "core/formats/tau/merged.h"
#include "core/formats/tau/packed.h"

#define ID "tau"
#define LABEL N_ ("TAU profile")

static RsTauFileKind
kind_of (const RsSource *source)
{
  return rs_tau_file_name_parse (source->name, NULL);
}

static gboolean
is_part_of_folder (RsTauFileKind kind)
{
  return kind == RS_TAU_FILE_PROFILE || kind == RS_TAU_FILE_DUMP;
}

static char *
name_folder (const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  return g_path_get_basename (absolute);
}

static gboolean
read_files (RsReading *reading, RsBuilder *builder, RsSource *const *sources, guint n_sources,
            RsTauFileKind kind, RsTauTrial *trial, GError **error)
{
  for (guint i = 0; i < n_sources; i++) {
    RsTauPlace place = { 0 };
    if (rs_tau_file_name_parse (sources[i]->name, is_part_of_folder (kind) ? &place : NULL) != kind)
      continue;
    g_autoptr (GError) failure = NULL;
    rs_tau_file_read (reading, sources[i], place, trial, &failure);
    if (!rs_reading_advance (reading, 1, error) ||
        !rs_check_memory (trial->bytes + trial->timers->bytes, error))
      return FALSE;
    if (failure != NULL) {
      rs_reading_skip_source (reading, sources[i], g_steal_pointer (&failure));
      rs_builder_warn (builder, _ ("%s could not be read and is left out."), sources[i]->name);
    }
  }
  return TRUE;
}

/* A rank whose file could not be read still ran, so the names of the files count towards the number
 * of ranks. */
static void
count_unread_ranks (RsTauTrial *trial, const RsSource *source, RsTauFileKind kind)
{
  int last_read = RS_TAU_NO_NODE;
  for (guint i = 0; i < trial->records->len; i++)
    last_read = MAX (last_read, ((const RsTauRecord *) trial->records->pdata[i])->place.node);
  g_auto (GStrv) paths = rs_tau_folder_list (source->path, kind);
  for (GStrv path = paths; *path != NULL; path++) {
    RsTauPlace place = { 0 };
    rs_tau_file_name_parse (strrchr (*path, G_DIR_SEPARATOR) + 1, &place);
    if (place.node > last_read)
      trial->rank_count = MAX (trial->rank_count, (guint64) place.node + 1);
  }
}

/* Sets the path and the name of a run that is a folder, and returns the name. */
static char *
set_folder_origin (RsBuilder *builder, const RsSource *source, RsTauFileKind kind)
{
  gboolean has_metric_folders = FALSE;
  g_autofree char *folder = rs_tau_folder_of (source->path, &has_metric_folders);
  char *name = name_folder (folder);
  /* If the folder holds profiles too, opening it would give those. The run's path must then be one
   * of the dump files, so that it opens the same run again. */
  g_auto (GStrv) profiles =
      kind == RS_TAU_FILE_DUMP ? rs_tau_folder_list (source->path, RS_TAU_FILE_PROFILE) : NULL;
  rs_builder_set_origin (builder, profiles != NULL && profiles[0] != NULL ? source->path : folder,
                         name);
  return name;
}

static gboolean
read_text (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  RsTauFileKind kind = kind_of (sources[0]);
  for (guint i = 1; i < n_sources && kind == RS_TAU_FILE_DUMP; i++)
    kind = kind_of (sources[i]);
  g_autoptr (RsBuilder) builder = rs_reading_new_builder (reading);
  g_autoptr (RsTauTrial) trial = rs_tau_trial_new ();
  if (!read_files (reading, builder, sources, n_sources, kind, trial, error))
    return FALSE;
  /* If no file could be read, each has already been reported with its own error. */
  if (trial->records->len == 0)
    return TRUE;

  if (!is_part_of_folder (kind)) {
    trial->lacks_ranks = TRUE;
    rs_builder_warn (builder, _ ("The file is not named profile.N.C.T, so its rank and the "
                                 "rest of its run are unknown."));
    return rs_tau_build_run (trial, NULL, reading, builder, error);
  }
  if (kind == RS_TAU_FILE_DUMP)
    rs_builder_warn (builder, _ ("These are dump files, which TAU wrote while the program ran, so "
                                 "they may lack its end."));
  trial->may_be_stale = TRUE;
  count_unread_ranks (trial, sources[0], kind);
  g_autofree char *name = set_folder_origin (builder, sources[0], kind);
  return rs_tau_build_run (trial, name, reading, builder, error);
}

/* The name without the endings that such files have. */
static char *
find_stem (const char *name)
{
  static const char *const endings[] = { ".gz", ".xml", ".ppk" };
  char *stem = g_strdup (name);
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (stem, endings[i]))
      stem[strlen (stem) - strlen (endings[i])] = '\0';
  return stem;
}

/* TAU names every merged profile tauprofile.xml, so such a run is named after its folder. */
static gboolean
build_from_one_file (RsTauTrial *trial, RsReading *reading, const RsSource *source, GError **error)
{
  g_autoptr (RsBuilder) builder = rs_reading_new_builder (reading);
  g_autofree char *name = find_stem (source->name);
  if (g_str_equal (name, "tauprofile")) {
    g_autofree char *folder = g_path_get_dirname (source->path);
    g_free (name);
    name = name_folder (folder);
    rs_builder_set_origin (builder, source->path, name);
  }
  return rs_tau_build_run (trial, name, reading, builder, error);
}

static gboolean
read_merged (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  g_autoptr (RsTauTrial) trial = rs_tau_trial_new ();
  return rs_tau_merged_read (reading, sources[0], trial, error) &&
         build_from_one_file (trial, reading, sources[0], error);
}

static gboolean
read_packed (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  g_autoptr (RsTauTrial) trial = rs_tau_trial_new ();
  return rs_tau_packed_read (reading, sources[0], trial, error) &&
         build_from_one_file (trial, reading, sources[0], error);
}

/* A snapshot is only one moment of a run, so it opens only if the user names it. */
static RsClaim
claim_if (const RsSource *source, gboolean (*has_signature) (const char *))
{
  return source->text_head != NULL && has_signature (source->text_head) &&
                 (source->named || kind_of (source) != RS_TAU_FILE_SNAPSHOT)
             ? RS_CLAIM_MINE
             : RS_CLAIM_NOT_MINE;
}

static RsClaim
claim_text (const RsSource *source)
{
  return claim_if (source, rs_tau_file_has_signature);
}

static RsClaim
claim_merged (const RsSource *source)
{
  return claim_if (source, rs_tau_merged_has_signature);
}

static RsClaim
claim_packed (const RsSource *source)
{
  return rs_tau_packed_has_signature (source->head, source->head_length) ? RS_CLAIM_MINE
                                                                         : RS_CLAIM_NOT_MINE;
}

/* A folder's dumps and profiles share a key, so that read_text can choose between them. */
static char *
group_key (const RsSource *source)
{
  if (!is_part_of_folder (kind_of (source)))
    return NULL;
  gboolean has_metric_folders = FALSE;
  g_autofree char *folder = rs_tau_folder_of (source->path, &has_metric_folders);
  char *real = realpath (folder, NULL);
  char *key = g_strdup_printf ("%d%s", has_metric_folders, real != NULL ? real : folder);
  free (real);
  return key;
}

static GStrv
companions (const RsSource *source)
{
  RsTauFileKind kind = kind_of (source);
  return is_part_of_folder (kind) ? rs_tau_folder_list (source->path, kind) : NULL;
}

const RsReader rs_tau_reader = {
  .id = ID,
  .label = LABEL,
  .claim = claim_text,
  .group_key = group_key,
  .companions = companions,
  .read = read_text,
};

const RsReader rs_tau_merged_reader = {
  .id = ID,
  .label = LABEL,
  .claim = claim_merged,
  .read = read_merged,
};

const RsReader rs_tau_packed_reader = {
  .id = ID,
  .label = LABEL,
  .claim = claim_packed,
  .read = read_packed,
};
