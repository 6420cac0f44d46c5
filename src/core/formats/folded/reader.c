/* Folded stacks, as flame graph tools read them: see docs/formats/folded.md. */
#include "core/formats/folded/reader.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "core/formats/folded/rank-names.h"
#include "core/formats/folded/stacks.h"

#define MICROSECONDS_PER_SECOND 1e6

typedef struct {
  RsSource *source;
  RsFoldedSurvey survey;
  int rank; /* what its name says, or 0 */
} File;

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return ((const File *) a)->rank - ((const File *) b)->rank;
}

static void
name_run (RsBuilder *builder, const RsSource *source)
{
  g_auto (RsRankName) name = { 0 };
  if (!rs_rank_name_parse (source->path, &name))
    return;
  g_autofree char *stem = rs_rank_name_get_stem (&name);
  g_autofree char *absolute = g_canonicalize_filename (source->path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *folder_name = g_path_get_basename (folder);
  rs_builder_set_origin (builder, source->path, stem != NULL ? stem : folder_name);
}

/* `rank_count` is 0 for a file that is a run of its own. Such a file could be from one rank or
 * merged from many, so its rank is unknown. */
static gboolean
add_run (RsReading *reading, const File *files, guint n_files, guint rank_count, GError **error)
{
  g_autofree RsSource **sources = g_new (RsSource *, n_files);
  for (guint i = 0; i < n_files; i++)
    sources[i] = files[i].source;
  g_autoptr (RsBuilder) builder = rs_reading_new_builder_for (reading, sources, n_files);
  if (rank_count > 0)
    name_run (builder, sources[0]);

  gboolean is_petsc = files[0].survey.is_petsc;
  g_autoptr (RsTally) tally = rs_tally_new ();
  tally->are_ticks = !is_petsc;
  tally->is_unclassed = is_petsc;
  for (guint i = 0; i < n_files; i++) {
    int rank = rank_count > 0 ? files[i].rank : RS_UNKNOWN_RANK;
    if (!rs_folded_read (reading, sources[i], tally, rs_tally_get_place (tally, rank, 0, NULL),
                         is_petsc ? MICROSECONDS_PER_SECOND : 1, error))
      return FALSE;
    if (files[i].survey.n_foreign > 0)
      rs_builder_warn (builder,
                       _ ("Lines of %s that do not end in a weight are left out (%.0f in all, from "
                          "line %.0f on)."),
                       sources[i]->name, (double) files[i].survey.n_foreign,
                       (double) files[i].survey.first_foreign);
  }
  if (is_petsc)
    rs_builder_warn_gravely (builder,
                             _ ("PETSc gives each event's largest own time over the ranks. Their "
                                "sums overstate the time, and the efficiencies are unknown."));
  g_autoptr (RsProfile) profile = rs_tally_build (tally, reading, builder, rank_count, error);
  return profile != NULL && rs_profile_finish (profile, error);
}

/* If the files are the ranks of one run, sorts them by rank and returns the rank count. Otherwise
 * returns 0. A file that could not be read still counts as a rank. */
static guint
count_ranks (GArray *files, gboolean says_rank)
{
  g_autoptr (GArray) sorted = g_array_copy (files);
  g_array_sort (sorted, compare_ranks);
  const File *all = (const File *) sorted->data;
  for (guint i = 0; i < sorted->len; i++)
    if (all[i].survey.is_petsc || (i > 0 && all[i].rank == all[i - 1].rank) ||
        (!says_rank && (all[i].rank != (int) i || sorted->len == 1)))
      return 0;
  g_array_sort (files, compare_ranks);
  return (guint) all[sorted->len - 1].rank + 1;
}

static gboolean
read_folded (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (File));
  gboolean says_rank = FALSE;
  for (guint i = 0; i < n_sources; i++) {
    File file = { .source = sources[i] };
    GError *failure = NULL;
    if (!rs_folded_survey (sources[i], &file.survey, &failure)) {
      rs_reading_skip_source (reading, sources[i], failure);
      file.survey = (RsFoldedSurvey){ 0 };
    }
    if (!rs_reading_advance (reading, 0, error))
      return FALSE;
    g_auto (RsRankName) name = { 0 };
    rs_rank_name_parse (sources[i]->path, &name);
    file.rank = name.rank;
    says_rank = name.says_rank;
    g_array_append_val (files, file);
  }

  guint rank_count = count_ranks (files, says_rank);
  for (guint i = files->len; i-- > 0;)
    if (g_array_index (files, File, i).survey.n_stacks == 0)
      g_array_remove_index (files, i);
  if (rank_count > 0 && files->len > 0)
    return add_run (reading, (const File *) files->data, files->len, rank_count, error);
  for (guint i = 0; i < files->len; i++) {
    const File *file = &g_array_index (files, File, i);
    GError *failure = NULL;
    if (!add_run (reading, file, 1, 0, &failure))
      rs_reading_skip_source (reading, file->source, failure);
  }
  return TRUE;
}

static RsClaim
claim (const RsSource *source)
{
  return rs_folded_head_has_stacks (source) ? RS_CLAIM_MAYBE : RS_CLAIM_NOT_MINE;
}

static char *
group_key (const RsSource *source)
{
  g_auto (RsRankName) name = { 0 };
  if (!rs_rank_name_parse (source->path, &name))
    return NULL;
  g_autofree char *folder = g_path_get_dirname (source->path);
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  return g_strjoin ("/", absolute, name.before, name.after, NULL);
}

/* Opening one file brings the others along only if its name says "rank". Otherwise the numbers
 * could be versions of a profile, and the user may want just this one. */
static GStrv
companions (const RsSource *source)
{
  g_auto (RsRankName) name = { 0 };
  return rs_rank_name_parse (source->path, &name) && name.says_rank
             ? rs_rank_name_list_paths (&name, source->path)
             : NULL;
}

const RsReader rs_folded_reader = {
  .id = "folded",
  .label = N_ ("Folded stacks"),
  .precedence = RS_PRECEDENCE_LAST,
  .claim = claim,
  .group_key = group_key,
  .companions = companions,
  .read = read_folded,
};
