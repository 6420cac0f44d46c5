#include "core/formats/discover.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const char *const *paths;
  const RsLoadOptions *options;
  GPtrArray *jobs;
  GPtrArray *sources;
  GStringChunk *folders;
  GHashTable *groups; /* "reader/key" -> RsJob */
  GHashTable *seen;   /* real paths of files and folders */
  GHashTable *named;  /* real paths of the arguments */
  GQueue pending;
  guint argument;
  const char *folder;       /* RsJob.folder for the path being visited */
  RsPassedOver passed_over; /* what was skipped under that argument */
  RsProblemFunc on_problem;
  gpointer data;
} Discovery;

typedef enum {
  FOUND_BY_NAME,
  FOUND_IN_FOLDER,
  FOUND_AS_COMPANION,
  FOUND_THROUGH_LINK, /* a folder */
} Found;

typedef struct {
  char *path;
  Found found;
  const char *folder;
} Pending;

static void
job_free (gpointer data)
{
  RsJob *job = data;
  g_ptr_array_unref (job->sources);
  g_free (job);
}

static void
pending_free (gpointer data)
{
  g_free (((Pending *) data)->path);
  g_free (data);
}

static Pending *
pending_new (const Discovery *self, const char *path, Found found)
{
  Pending pending = { g_strdup (path), found, self->folder };
  return g_memdup2 (&pending, sizeof pending);
}

/* Nobody can tell whether a folder's entry that cannot be opened is a run or, say, another user's
 * core dump. The loader decides how grave that is once it knows what else the folder holds. */
static void
report (Discovery *self, const char *path, Found found, const GError *error)
{
  gboolean is_entry = found == FOUND_IN_FOLDER || found == FOUND_THROUGH_LINK;
  if (is_entry && g_error_matches (error, RS_ERROR, RS_ERROR_UNRECOGNISED))
    return;
  if (self->on_problem != NULL)
    self->on_problem (path, self->argument, error, self->data);
}

static GError *
explain_near_miss (const RsSource *source)
{
  gboolean is_whole = FALSE;
  g_autofree char *head = rs_source_read_text (source, RS_SOURCE_HEAD_SIZE, &is_whole, NULL);
  GError *error = NULL;
  for (guint i = 0; head != NULL && error == NULL && rs_readers[i] != NULL; i++)
    error = rs_readers[i]->explain != NULL ? rs_readers[i]->explain (head) : NULL;
  return error;
}

GError *
rs_unrecognised_error (const RsSource *source)
{
  if (source->archive != NULL &&
      (g_str_has_suffix (source->name, ".xlsx") || g_str_has_suffix (source->name, ".ods")))
    return g_error_new_literal (RS_ERROR, RS_ERROR_UNRECOGNISED,
                                _ ("not a timing file, but a spreadsheet; save it as CSV first"));
  if (source->archive != NULL)
    return g_error_new (RS_ERROR, RS_ERROR_UNRECOGNISED,
                        _ ("not a timing file, but an archive (%s); unpack it first"),
                        source->archive);
  if (source->looks_like_utf16)
    return g_error_new_literal (RS_ERROR, RS_ERROR_UNRECOGNISED,
                                _ ("not a timing file; if it is one in UTF-16, open it with "
                                   "--encoding UTF-16LE or UTF-16BE"));
  GError *near_miss = source->named ? explain_near_miss (source) : NULL;
  if (near_miss != NULL)
    return near_miss;
  g_autoptr (GString) known = g_string_new (NULL);
  for (guint i = 0; rs_readers[i] != NULL; i++) {
    /* Readers of one format's several forms share a label. */
    const char *label = rs_readers[i]->label;
    if (i == 0 || !g_str_equal (label, rs_readers[i - 1]->label))
      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", _ (label));
  }
  return g_error_new (RS_ERROR, RS_ERROR_UNRECOGNISED,
                      _ ("not a timing file: it holds none of the known formats (%s)"), known->str);
}

static char *
real_path_of (const char *path)
{
  char *real = realpath (path, NULL);
  char *copy = g_strdup (real != NULL ? real : path);
  free (real);
  return copy;
}

/* Digits compare as numbers, so that 2x1 comes before 16x1, whatever the locale. */
static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(char *const *) a, *(char *const *) b);
}

static GError *
visit_folder (Discovery *self, const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  if (folder == NULL)
    return g_error_new_literal (RS_ERROR, RS_ERROR_IO, g_strerror (errno));
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *entry = g_build_filename (path, name, NULL);
    if (name[0] != '.')
      g_ptr_array_add (entries, g_steal_pointer (&entry));
    else if (g_file_test (entry, G_FILE_TEST_IS_DIR))
      g_ptr_array_add (self->passed_over.hidden_folders, g_steal_pointer (&entry));
  }
  g_ptr_array_sort (entries, compare_names);
  for (guint i = entries->len; i > 0; i--)
    g_queue_push_head (&self->pending, pending_new (self, entries->pdata[i - 1], FOUND_IN_FOLDER));
  return NULL;
}

/* Sets *owner to the reader that claims the file, and *guess to the first one that answers
 * RS_CLAIM_MAYBE. Either stays NULL if there is no such reader. */
static gboolean
find_owner (const RsSource *source, const RsReader **owner, const RsReader **guess, GError **error)
{
  for (const RsReader *const *reader = rs_readers; *reader != NULL; reader++) {
    RsClaim claim = (*reader)->claim != NULL ? (*reader)->claim (source) : RS_CLAIM_NOT_MINE;
    if (claim == RS_CLAIM_MAYBE && *guess == NULL)
      *guess = *reader;
    if (claim != RS_CLAIM_MINE)
      continue;
    if (*owner != NULL)
      return rs_fail (error, RS_ERROR_DAMAGED,
                      _ ("the file looks like two formats at once: %s and %s"), _ ((*owner)->label),
                      _ ((*reader)->label));
    *owner = *reader;
  }
  return TRUE;
}

static RsJob *
new_job (Discovery *self, const RsReader *reader)
{
  RsJob *job = g_new0 (RsJob, 1);
  job->reader = reader;
  job->sources = g_ptr_array_new ();
  job->argument = self->argument;
  job->folder = self->folder;
  g_ptr_array_add (self->jobs, job);
  return job;
}

static RsJob *
job_for_claim (Discovery *self, const RsReader *reader, const RsSource *source, gboolean is_guess)
{
  g_autofree char *key = reader->group_key != NULL ? reader->group_key (source) : NULL;
  g_autofree char *group = key != NULL ? g_strconcat (reader->id, "/", key, NULL) : NULL;
  RsJob *job = group != NULL ? g_hash_table_lookup (self->groups, group) : NULL;
  if (job != NULL)
    return job;

  job = new_job (self, reader);
  if (group != NULL)
    g_hash_table_insert (self->groups, g_steal_pointer (&group), job);
  job->is_guess = is_guess;
  /* A companion file that cannot be read is an error. A file in a folder that only resembles the
   * format must not cause errors, so it brings no companions. */
  gboolean brings_companions = reader->companions != NULL && (!is_guess || source->named);
  g_auto (GStrv) companions = brings_companions ? reader->companions (source) : NULL;
  for (guint i = companions != NULL ? g_strv_length (companions) : 0; i > 0; i--)
    g_queue_push_head (&self->pending, pending_new (self, companions[i - 1], FOUND_AS_COMPANION));
  return job;
}

static void
add_source (Discovery *self, RsJob *job, RsSource *source, gboolean must_give_run)
{
  g_ptr_array_add (job->sources, source);
  job->must_give_run |= must_give_run;
  job->folder = self->folder == NULL ? NULL : job->folder;
}

static GError *
assign_to_job (Discovery *self, const char *path, Found found)
{
  GError *error = NULL;
  g_autoptr (RsSource) source = rs_source_new (path, self->options->encoding, &error);
  if (source == NULL)
    return error;
  source->named = found == FOUND_BY_NAME;
  const RsReader *owner = NULL;
  const RsReader *guess = NULL;
  if (!find_owner (source, &owner, &guess, &error))
    return error;
  if (owner == NULL && source->text_head == NULL) {
    error = rs_unrecognised_error (source);
    if (source->archive != NULL && self->passed_over.archive == NULL)
      self->passed_over.archive = g_steal_pointer (&source);
    return error;
  }

  gboolean is_wanted = found != FOUND_IN_FOLDER;
  if (owner != NULL)
    add_source (self, job_for_claim (self, owner, source, FALSE), source, TRUE);
  else
    add_source (self, new_job (self, NULL), source, is_wanted && guess == NULL);
  if (owner == NULL && guess != NULL)
    add_source (self, job_for_claim (self, guess, source, TRUE), source, is_wanted);
  rs_source_drop_head (source);
  g_ptr_array_add (self->sources, g_steal_pointer (&source));
  return NULL;
}

static gboolean
lies_within (const char *path, const char *real_folder)
{
  g_autofree char *real = real_path_of (path);
  g_autoptr (GFile) inner = g_file_new_for_path (real);
  g_autoptr (GFile) outer = g_file_new_for_path (real_folder);
  return g_file_has_prefix (inner, outer);
}

/* A link to a folder is followed last, so that a run keeps its real name if a link such as "latest"
 * also leads to it. A link to an enclosing folder is ignored, because it would bring in all the
 * neighbouring folders. */
static void
postpone_link (Discovery *self, const char *link)
{
  g_autofree char *target = real_path_of (link);
  g_autofree char *parent = g_path_get_dirname (link);
  if (!lies_within (parent, target) && !lies_within (self->paths[self->argument], target))
    g_queue_push_tail (&self->pending, pending_new (self, link, FOUND_THROUGH_LINK));
}

static void
visit (Discovery *self, const char *path, Found found)
{
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  if (found == FOUND_IN_FOLDER && g_file_test (path, G_FILE_TEST_IS_SYMLINK) &&
      !g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    if (is_folder)
      postpone_link (self, path);
    return;
  }
  g_autofree char *real = real_path_of (path);
  if (!g_hash_table_add (self->seen, g_strdup (real)))
    return;
  /* A file that the user named is treated as named, even if it is first reached through its
   * folder. */
  if (g_hash_table_contains (self->named, real)) {
    found = found == FOUND_IN_FOLDER ? FOUND_BY_NAME : found;
    self->folder = is_folder ? g_string_chunk_insert (self->folders, path) : NULL;
  }
  g_autoptr (GError) error =
      is_folder ? visit_folder (self, path) : assign_to_job (self, path, found);
  if (error != NULL)
    report (self, path, found, error);
}

static void
passed_over_clear (gpointer data)
{
  RsPassedOver *passed_over = data;
  g_ptr_array_unref (passed_over->hidden_folders);
  rs_source_free (passed_over->archive);
}

RsDiscovered *
rs_discover (const char *const *paths, gboolean are_one_run, const RsLoadOptions *options,
             RsProblemFunc on_problem, gpointer data)
{
  RsDiscovered *result = g_new (RsDiscovered, 1);
  result->jobs = g_ptr_array_new_with_free_func (job_free);
  result->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_source_free);
  result->folders = g_string_chunk_new (256);
  result->passed_over = g_array_new (FALSE, FALSE, sizeof (RsPassedOver));
  g_array_set_clear_func (result->passed_over, passed_over_clear);
  Discovery self = {
    .paths = paths,
    .options = options,
    .jobs = result->jobs,
    .sources = result->sources,
    .folders = result->folders,
    .groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .on_problem = on_problem,
    .data = data,
  };
  for (guint i = 0; paths[i] != NULL; i++)
    g_hash_table_add (self.named, real_path_of (paths[i]));
  for (; paths[self.argument] != NULL; self.argument++) {
    self.passed_over = (RsPassedOver){ g_ptr_array_new_with_free_func (g_free), NULL };
    self.folder = NULL;
    Pending *next =
        pending_new (&self, paths[self.argument], are_one_run ? FOUND_AS_COMPANION : FOUND_BY_NAME);
    for (; next != NULL; next = g_queue_pop_head (&self.pending)) {
      self.folder = next->folder;
      if (!g_cancellable_is_cancelled (options->cancellable))
        visit (&self, next->path, next->found);
      pending_free (next);
    }
    g_ptr_array_sort (self.passed_over.hidden_folders, compare_names);
    g_array_append_val (result->passed_over, self.passed_over);
  }
  g_hash_table_unref (self.groups);
  g_hash_table_unref (self.seen);
  g_hash_table_unref (self.named);
  return result;
}

void
rs_discovered_free (RsDiscovered *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->jobs);
  g_ptr_array_unref (self->sources);
  g_string_chunk_free (self->folders);
  g_array_unref (self->passed_over);
  g_free (self);
}
