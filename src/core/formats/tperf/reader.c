#include "core/formats/tperf/reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/tperf/run.h"

#define NAME_FIELDS 7

/* Splits t2perf22.1k.16K.94.549+.4.0 into the name of its run and its rank, the last field.
 * Returns NULL for other names, where a last number may mean anything. */
static char *
split_name (const char *name, int *rank)
{
  g_auto (GStrv) fields = g_strsplit (name, ".", -1);
  guint n_fields = g_strv_length (fields);
  guint64 number = 0;
  *rank = RS_UNKNOWN_RANK;
  if (n_fields == NAME_FIELDS + 1 && g_str_equal (fields[NAME_FIELDS], "gz"))
    n_fields--;
  if (n_fields != NAME_FIELDS || !g_pattern_match_simple ("*t?perf*", fields[0]) ||
      !g_ascii_string_to_unsigned (fields[NAME_FIELDS - 1], 10, 0, G_MAXINT, &number, NULL))
    return NULL;

  *rank = (int) number;
  gsize length = NAME_FIELDS - 2;
  for (guint i = 0; i < NAME_FIELDS - 1; i++)
    length += strlen (fields[i]);
  return g_strndup (name, length);
}

static RsClaim
claim (const RsSource *source)
{
  /* Every NEURON job log starts with the version line, so that proves nothing. */
  return rs_tperf_header_is_in (source->text_head) ? RS_CLAIM_MINE : RS_CLAIM_NOT_MINE;
}

static char *
group_key (const RsSource *source)
{
  int rank = 0;
  g_autofree char *run_name = split_name (source->name, &rank);
  if (run_name == NULL)
    return NULL;
  g_autofree char *folder = g_path_get_dirname (source->path);
  g_autofree char *path = g_build_filename (folder, run_name, NULL);
  return g_canonicalize_filename (path, NULL);
}

/* Returns a text that is equal for files that can be ranks of one run. */
static char *
describe_run (const RsTperfFile *file)
{
  static const char *const settings[] = { "methodinfo", "nhost", "ncellpow",  "ncon",
                                          "tstop",      "jobid", "collective" };
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%u %u %u %d %d", file->header.revision, file->layout.width, file->n_steps,
                   file->tick > 0, file->rank == RS_UNKNOWN_RANK);
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++) {
    const char *value = rs_tperf_header_text (&file->header, settings[i]);
    g_string_append_printf (text, "\n%s", value != NULL ? value : "");
  }
  return g_string_free (text, FALSE);
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  int first = (*(RsTperfFile *const *) a)->rank;
  int second = (*(RsTperfFile *const *) b)->rank;
  return (first > second) - (first < second);
}

/* Returns an array of files for each run. A file becomes a separate run if it is cut off, is left
 * over from another run, or is a second copy of its rank. */
static GPtrArray *
sort_into_runs (GPtrArray *files)
{
  GPtrArray *runs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) by_description =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_ptr_array_sort (files, compare_ranks);
  for (guint i = 0; i < files->len; i++) {
    RsTperfFile *file = files->pdata[i];
    g_autofree char *description = describe_run (file);
    GPtrArray *run = g_hash_table_lookup (by_description, description);
    gboolean is_first = run == NULL;
    if (is_first || ((RsTperfFile *) run->pdata[run->len - 1])->rank == file->rank) {
      run = g_ptr_array_new ();
      g_ptr_array_add (runs, run);
    }
    if (is_first)
      g_hash_table_insert (by_description, g_steal_pointer (&description), run);
    g_ptr_array_add (run, file);
  }
  return runs;
}

static void
name_after_all_ranks (RsBuilder *builder, const RsTperfFile *file)
{
  int rank = 0;
  g_autofree char *folder = g_path_get_dirname (file->source->path);
  g_autofree char *name = split_name (file->source->name, &rank);
  /* The files of a probe's first recording have a standard name, so the folder that the user chose
   * makes a better name for the run. */
  gboolean folder_says_more = g_str_has_suffix (name, ".probe.0");
  rs_builder_set_origin (builder, folder, folder_says_more ? NULL : name);
}

static gboolean
add_run (RsReading *reading, const GPtrArray *run, gboolean has_other_runs, GError **error)
{
  RsTperfFile *const *files = (RsTperfFile *const *) run->pdata;
  g_autoptr (RsBuilder) builder = rs_builder_new (rs_tperf_reader.id, rs_tperf_reader.label);
  if (run->len > 1)
    name_after_all_ranks (builder, files[0]);
  else
    rs_builder_set_origin (builder, files[0]->source->path, NULL);
  for (guint i = 0; i < run->len; i++)
    rs_builder_add_file (builder, files[i]->source->path);
  rs_tperf_build_run (builder, files, run->len);
  if (has_other_runs && run->len != files[0]->header.rank_count)
    rs_builder_warn (builder, _ ("Files named as ranks of one run differ in header or length, or "
                                 "repeat a rank, so they are shown as separate runs."));
  return rs_reading_add_run (reading, builder, error);
}

static gboolean
read_ranks (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  g_autoptr (GPtrArray) files =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rs_tperf_file_free);
  for (guint i = 0; i < n_sources; i++) {
    GError *failure = NULL;
    int rank = 0;
    g_free (split_name (sources[i]->name, &rank));
    RsTperfFile *file = rs_tperf_file_read (reading, sources[i], rank, &failure);
    if (file != NULL)
      g_ptr_array_add (files, file);
    else
      rs_reading_skip_source (reading, sources[i], failure);
    if (!rs_reading_advance (reading, 1, error))
      return FALSE;
  }

  g_autoptr (GPtrArray) runs = sort_into_runs (files);
  for (guint i = 0; i < runs->len; i++)
    if (!add_run (reading, runs->pdata[i], runs->len > 1, error))
      return FALSE;
  return TRUE;
}

const RsReader rs_tperf_reader = {
  .id = "tperf",
  .label = N_ ("tperf step timings"),
  .claim = claim,
  .group_key = group_key,
  .read = read_ranks,
};
