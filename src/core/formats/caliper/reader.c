/* Caliper profiles, as .cali files or json-split: see docs/formats/caliper.md. */
#include "core/formats/caliper/reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/caliper/values.h"

#define SPACE " \t\r\n"
#define SIGNATURE "__rec=node,"

typedef struct {
  RsCaliFile *file;
  RsCaliMeasures measures;
  RsCaliRanks ranks;
} Profile;

/* A run that further files may still be added to. */
typedef struct {
  char *key;         /* the rank count and channel that its files share */
  RsCaliFile *first; /* for the facts and the steps */
  guint64 size;
  GPtrArray *sources;
  GHashTable *ranks;
  RsTally *tally;
  gboolean guesses_ranks;
  const RsSource *cut_short; /* or NULL */
} Run;

static void
run_free (gpointer data)
{
  Run *self = data;
  rs_tally_free (self->tally);
  g_hash_table_unref (self->ranks);
  g_ptr_array_unref (self->sources);
  rs_cali_file_free (self->first);
  g_free (self->key);
  g_free (self);
}

static gboolean
inspect (Profile *self, GError **error)
{
  return rs_cali_find_measures (self->file, &self->measures, error) &&
         rs_cali_find_ranks (self->file, &self->measures, &self->ranks, error);
}

static gboolean
is_of_one_process (const Profile *self)
{
  return !self->measures.is_summary && !self->ranks.has_several && self->ranks.size > 1;
}

static gboolean
read_file (RsReading *reading, const RsSource *source, RsCaliFile *file, GError **error)
{
  gboolean is_whole = FALSE;
  g_autofree char *head = rs_source_read_text (source, RS_SOURCE_HEAD_SIZE, &is_whole, error);
  g_autoptr (RsLines) lines = head != NULL ? rs_reading_open_lines (reading, source, error) : NULL;
  return lines != NULL &&
         (head[strspn (head, SPACE)] == '{' ? rs_cali_read_json (file, lines, error)
                                            : rs_cali_read_stream (file, lines, error));
}

static void
add_warnings (const Run *self, RsBuilder *builder)
{
  if (self->cut_short != NULL)
    rs_builder_warn_gravely (builder,
                             _ ("%s lacks its last line, so it is probably cut short and some "
                                "times are too low."),
                             self->cut_short->name);
  if (self->guesses_ranks && self->sources->len == 1)
    rs_builder_warn_gravely (builder, _ ("The file names no rank. It is shown as rank 0, but may "
                                         "be another rank, or a sum over all ranks."));
  else if (self->guesses_ranks)
    rs_builder_warn (builder, _ ("The files name no ranks, so these are guessed from the order of "
                                 "the files. Add mpi.rank to Caliper's aggregation key."));
}

static void
finish_run (RsReading *reading, const Run *self)
{
  RsSource *const *sources = (RsSource *const *) self->sources->pdata;
  if (self->sources->len == 0)
    return;
  g_autoptr (RsBuilder) builder = rs_reading_new_builder_for (reading, sources, self->sources->len);
  if (self->sources->len > 1) {
    g_autofree char *folder = g_path_get_dirname (sources[0]->path);
    rs_builder_set_origin (builder, folder, NULL);
  }
  rs_cali_add_facts (self->first, builder);
  add_warnings (self, builder);
  GError *error = NULL;
  g_autoptr (RsProfile) profile =
      rs_tally_build (self->tally, reading, builder, self->size, &error);
  if (profile == NULL || !rs_cali_add_steps (self->first, builder, &error) ||
      !rs_profile_finish (profile, &error))
    rs_reading_skip_source (reading, sources[0], error);
}

/* Returns the unfinished run that the file belongs to, or a new one. A file whose rank the run
 * already has finishes that run and starts the next. */
static Run *
find_run (RsReading *reading, GPtrArray *runs, const Profile *profile)
{
  const char *channel = rs_cali_find_global (profile->file, "cali.channel");
  g_autofree char *key =
      g_strdup_printf ("%" G_GUINT64_FORMAT " %d %s", profile->ranks.size,
                       profile->ranks.only == RS_UNKNOWN_RANK, channel != NULL ? channel : "");
  for (guint i = 0; is_of_one_process (profile) && i < runs->len; i++) {
    Run *run = runs->pdata[i];
    if (!g_str_equal (run->key, key))
      continue;
    if (!g_hash_table_contains (run->ranks, GINT_TO_POINTER (profile->ranks.only)))
      return run;
    finish_run (reading, run);
    g_ptr_array_remove_index (runs, i);
    break;
  }
  Run *run = g_new0 (Run, 1);
  run->key = g_steal_pointer (&key);
  run->size = profile->ranks.size;
  run->sources = g_ptr_array_new ();
  run->ranks = g_hash_table_new (NULL, NULL);
  run->tally = rs_tally_new ();
  g_ptr_array_add (runs, run);
  return run;
}

static gboolean
add_file (RsReading *reading, GPtrArray *runs, RsSource *source, GError **error)
{
  g_autoptr (RsCaliFile) file = rs_cali_file_new ();
  Profile profile = { .file = file };
  if (!read_file (reading, source, file, error) || !inspect (&profile, error))
    return FALSE;
  gboolean is_part = is_of_one_process (&profile);
  int rank = profile.ranks.only;
  /* The file is first read into a scratch tally. If it failed half-way through the real one, it
   * would leave values in a run that other files share. */
  g_autoptr (RsTally) scratch = is_part ? rs_tally_new () : NULL;
  if (scratch != NULL &&
      !rs_cali_add_values (file, &profile.measures, &profile.ranks, 0, reading, scratch, error))
    return FALSE;

  Run *run = find_run (reading, runs, &profile);
  run->guesses_ranks = is_part && rank == RS_UNKNOWN_RANK;
  rank = rank != RS_UNKNOWN_RANK ? rank : (int) run->sources->len;
  if (!rs_cali_add_values (file, &profile.measures, &profile.ranks, rank, reading, run->tally,
                           error)) {
    g_ptr_array_remove (runs, run);
    return FALSE;
  }
  g_ptr_array_add (run->sources, source);
  g_hash_table_add (run->ranks, GINT_TO_POINTER (rank));
  run->cut_short = file->is_cut_short ? source : run->cut_short;
  if (run->first == NULL)
    run->first = g_steal_pointer (&file);
  if (!is_part || run->sources->len == run->size) {
    finish_run (reading, run);
    g_ptr_array_remove (runs, run);
  }
  return TRUE;
}

static gboolean
read_caliper (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (run_free);
  for (guint i = 0; i < n_sources; i++) {
    GError *failure = NULL;
    if (!add_file (reading, runs, sources[i], &failure))
      rs_reading_skip_source (reading, sources[i], failure);
    if (!rs_reading_advance (reading, 1, error))
      return FALSE;
  }
  for (guint i = 0; i < runs->len; i++)
    finish_run (reading, runs->pdata[i]);
  return TRUE;
}

/* If the text starts with these tokens, with any white space between them, returns what follows.
 * Otherwise returns NULL. */
static const char *
skip_tokens (const char *text, const char *const *tokens)
{
  for (; text != NULL && *tokens != NULL; tokens++) {
    text += strspn (text, SPACE);
    text = g_str_has_prefix (text, *tokens) ? text + strlen (*tokens) : NULL;
  }
  return text;
}

static gboolean
is_stream (const char *head)
{
  return skip_tokens (head, (const char *const[]){ SIGNATURE, NULL }) != NULL;
}

/* In JSON the rows of data come first and may fill the whole head. Such a file can only be told by
 * how it starts, so that claim is a guess. */
static RsClaim
claim (const RsSource *source)
{
  const char *head = source->text_head;
  if (head == NULL)
    return RS_CLAIM_NOT_MINE;
  if (is_stream (head) ||
      (head[strspn (head, SPACE)] == '{' && strstr (head, "\"column_metadata\"") != NULL &&
       strstr (head, "\"columns\"") != NULL && strstr (head, "\"is_value\"") != NULL))
    return RS_CLAIM_MINE;
  return skip_tokens (head, (const char *const[]){ "{", "\"data\"", ":", "[", "[", NULL }) != NULL
             ? RS_CLAIM_MAYBE
             : RS_CLAIM_NOT_MINE;
}

/* Files of single processes in one folder are read together, and sorted into runs while they are
 * read. A file stands alone if its head already shows that it is a whole run. */
static char *
group_key (const RsSource *source)
{
  if (!is_stream (source->text_head))
    return NULL;
  g_autoptr (RsCaliFile) file = rs_cali_file_new ();
  rs_cali_read_stream_head (file, source->text_head);
  Profile profile = { .file = file };
  if (inspect (&profile, NULL) && (profile.measures.is_summary || profile.ranks.has_several ||
                                   (!file->is_cut_short && !is_of_one_process (&profile))))
    return NULL;
  g_autofree char *folder = g_path_get_dirname (source->path);
  return g_canonicalize_filename (folder, NULL);
}

const RsReader rs_caliper_reader = {
  .id = "caliper",
  .label = N_ ("Caliper profile"),
  .precedence = RS_PRECEDENCE_SECOND,
  .claim = claim,
  .group_key = group_key,
  .read = read_caliper,
};
