/* GPTL's files such as timing.3 and model_timing.0000. Those that differ only in their number are
 * one run. */
#include <string.h>

#include "core/formats/timer-reports/gptl.h"
#include "core/formats/timer-reports/readers.h"
#include "core/formats/timer-reports/timer-log.h"

#define HEAD_OF_STATISTICS 4096

/* Returns the path without its ending ".NUMBER" or ".NUMBER.gz", and sets *rank to the number.
 * Returns NULL if it has no such ending. */
static char *
split_path (const char *path, int *rank)
{
  g_autofree char *stem = g_strdup (path);
  if (g_str_has_suffix (stem, ".gz"))
    stem[strlen (stem) - strlen (".gz")] = '\0';
  char *dot = strrchr (stem, '.');
  guint64 number = 0;
  if (dot == NULL || !g_ascii_string_to_unsigned (dot + 1, 10, 0, G_MAXINT, &number, NULL))
    return NULL;
  *dot = '\0';
  *rank = (int) number;
  return g_steal_pointer (&stem);
}

/* A job's log may end in a number too, so the file must start with GPTL's own words. */
static RsClaim
claim (const RsSource *source)
{
  static const char *const starts[] = { "************ PROCESS", "$Id: gptl",          "GPTL ",
                                        "WARNING: SOME TIMER",  "Stats for thread 0", "Procid =" };
  int rank = 0;
  g_autofree char *stem = source->text_head != NULL ? split_path (source->name, &rank) : NULL;
  if (stem == NULL)
    return RS_CLAIM_NOT_MINE;
  const char *text = source->text_head + strspn (source->text_head, " \t\r\n");
  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (text, starts[i]) && strstr (text, "Stats for thread 0:") != NULL)
      return RS_CLAIM_MINE;
  return RS_CLAIM_NOT_MINE;
}

static char *
group_key (const RsSource *source)
{
  int rank = 0;
  g_autofree char *path = g_canonicalize_filename (source->path, NULL);
  return split_path (path, &rank);
}

static GStrv
companions (const RsSource *source)
{
  int rank = 0;
  g_autofree char *stem = split_path (source->name, &rank);
  g_autofree char *parent = g_path_get_dirname (source->path);
  g_autoptr (GDir) folder = g_dir_open (parent, 0, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *other = split_path (name, &rank);
    g_autofree char *path = g_build_filename (parent, name, NULL);
    if (g_strcmp0 (other, stem) == 0)
      g_strv_builder_add (paths, path);
  }
  return g_strv_builder_end (paths);
}

/* The files of the ranks do not say how many ranks ran, so this looks for the run's file of
 * statistics beside them. Returns 0 if there is none. */
static guint
find_rank_count (const char *stem)
{
  static const char *const endings[] = { "_stats", "_stats.gz", ".summary", ".summary.gz" };
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++) {
    g_autofree char *path = g_strconcat (stem, endings[i], NULL);
    g_autoptr (RsSource) source = rs_source_new (path, NULL, NULL);
    if (source == NULL || source->text_head == NULL)
      continue;
    g_autofree char *head = g_strndup (source->text_head, HEAD_OF_STATISTICS);
    g_auto (GStrv) lines = g_strsplit (head, "\n", -1);
    for (GStrv line = lines; *line != NULL; line++)
      if (rs_gptl_read_rank_count (*line) > 0)
        return rs_gptl_read_rank_count (*line);
  }
  return 0;
}

static gboolean
read_file (gpointer log, RsReading *reading, const RsSource *source, GError **error)
{
  int rank = 0;
  g_free (split_path (source->name, &rank));
  rs_gptl_trees_begin_file (log, rank);
  g_autoptr (RsLines) lines = rs_reading_open_lines (reading, source, error);
  if (lines == NULL)
    return FALSE;
  GError *failure = NULL;
  for (const char *text; (text = rs_lines_next (lines, &failure)) != NULL;) {
    RsLogLine line = { text, RS_UNKNOWN_RANK, rs_lines_number (lines), TRUE };
    if (!rs_timer_log_take_line (log, &line, error))
      return FALSE;
  }
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static gboolean
read_files (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  int rank = 0;
  g_autofree char *stem = split_path (sources[0]->path, &rank);
  gpointer log = rs_gptl_trees_start (reading, sources[0], find_rank_count (stem));
  gboolean is_read = TRUE;
  for (guint i = 0; is_read && i < n_sources; i++)
    is_read = read_file (log, reading, sources[i], error);
  is_read = is_read && rs_timer_log_finish (log, error);
  rs_timer_log_free (log);
  return is_read;
}

const RsReader rs_gptl_files_reader = {
  .id = "gptl",
  .label = N_ ("GPTL timers"),
  .precedence = RS_PRECEDENCE_LAST,
  .claim = claim,
  .group_key = group_key,
  .companions = companions,
  .read = read_files,
};
