#include "core/formats/discover.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
  GPtrArray *jobs;
  GHashTable *groups; /* "reader/key" -> RsJob */
  GHashTable *seen;   /* real paths of files and folders */
  GHashTable *named;  /* real paths of the arguments */
  GQueue pending;
  guint argument;
  RsProblemFunc on_problem;
  gpointer data;
} Discovery;

typedef enum {
  FOUND_BY_NAME,
  FOUND_IN_FOLDER,
  FOUND_AS_COMPANION,
} Found;

typedef struct {
  char *path;
  Found found;
} Pending;

static void
job_free (gpointer data)
{
  RsJob *job = data;
  g_ptr_array_unref (job->readers);
  g_ptr_array_unref (job->sources);
  g_free (job);
}

static void
pending_free (gpointer data)
{
  g_free (((Pending *) data)->path);
  g_free (data);
}

static void
visit_next (Discovery *self, const char *path, Found found)
{
  Pending pending = { g_strdup (path), found };
  g_queue_push_head (&self->pending, g_memdup2 (&pending, sizeof pending));
}

static void
report (Discovery *self, const char *path, GError *error)
{
  self->on_problem (path, self->argument, error, self->data);
}

GError *
rs_unrecognised_error (void)
{
  g_autoptr (GString) known = g_string_new (NULL);
  for (guint i = 0; rs_readers[i] != NULL; i++)
    g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", _ (rs_readers[i]->label));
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

static void
visit_folder (Discovery *self, const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  if (folder == NULL) {
    report (self, path, g_error_new_literal (RS_ERROR, RS_ERROR_IO, g_strerror (errno)));
    return;
  }
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (name[0] != '.')
      g_ptr_array_add (entries, g_build_filename (path, name, NULL));
  g_ptr_array_sort (entries, compare_names);
  for (guint i = entries->len; i > 0; i--)
    visit_next (self, entries->pdata[i - 1], FOUND_IN_FOLDER);
}

static GPtrArray *
readers_that_answer (const RsSource *source, RsClaim claim)
{
  GPtrArray *readers = g_ptr_array_new ();
  for (guint i = 0; rs_readers[i] != NULL; i++)
    if (rs_readers[i]->claim (source) == claim)
      g_ptr_array_add (readers, (gpointer) rs_readers[i]);
  return readers;
}

static RsJob *
new_job (Discovery *self, GPtrArray *readers, gboolean claimed, Found found)
{
  RsJob *job = g_new0 (RsJob, 1);
  job->readers = g_ptr_array_ref (readers);
  job->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_source_free);
  job->claimed = claimed;
  job->named = found == FOUND_BY_NAME;
  job->argument = self->argument;
  g_ptr_array_add (self->jobs, job);
  return job;
}

static RsJob *
job_for_claim (Discovery *self, GPtrArray *readers, const RsSource *source, Found found)
{
  const RsReader *reader = readers->pdata[0];
  g_autofree char *key = reader->group_key != NULL ? reader->group_key (source) : NULL;
  g_autofree char *group = key != NULL ? g_strconcat (reader->id, "/", key, NULL) : NULL;
  RsJob *job = group != NULL ? g_hash_table_lookup (self->groups, group) : NULL;
  if (job != NULL)
    return job;

  job = new_job (self, readers, TRUE, found);
  if (group != NULL)
    g_hash_table_insert (self->groups, g_steal_pointer (&group), job);
  g_auto (GStrv) companions = reader->companions != NULL ? reader->companions (source) : NULL;
  for (guint i = companions != NULL ? g_strv_length (companions) : 0; i > 0; i--)
    visit_next (self, companions[i - 1], FOUND_AS_COMPANION);
  return job;
}

static GError *
assign_to_job (Discovery *self, const char *path, Found found)
{
  GError *error = NULL;
  g_autoptr (RsSource) source = rs_source_new (path, &error);
  if (source == NULL)
    return error;

  g_autoptr (GPtrArray) owners = readers_that_answer (source, RS_CLAIM_MINE);
  g_autoptr (GPtrArray) searchers = readers_that_answer (source, RS_CLAIM_SEARCH);
  if (owners->len > 1)
    return g_error_new (RS_ERROR, RS_ERROR_DAMAGED,
                        _ ("the file looks like two formats at once: %s and %s"),
                        _ (((const RsReader *) owners->pdata[0])->label),
                        _ (((const RsReader *) owners->pdata[1])->label));
  if (owners->len == 0 && searchers->len == 0)
    return rs_unrecognised_error ();

  RsJob *job = owners->len == 1 ? job_for_claim (self, owners, source, found)
                                : new_job (self, searchers, FALSE, found);
  job->named |= found == FOUND_AS_COMPANION;
  rs_source_drop_head (source);
  g_ptr_array_add (job->sources, g_steal_pointer (&source));
  return NULL;
}

static void
visit (Discovery *self, const char *path, Found found)
{
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  /* A link to a folder could lead anywhere, and a dangling link to nothing worth a message. */
  if (found == FOUND_IN_FOLDER && g_file_test (path, G_FILE_TEST_IS_SYMLINK) &&
      !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return;
  g_autofree char *real = real_path_of (path);
  if (!g_hash_table_add (self->seen, g_strdup (real)))
    return;
  /* A file that the user named deserves an answer, even if its folder came first. */
  if (found == FOUND_IN_FOLDER && g_hash_table_contains (self->named, real))
    found = FOUND_BY_NAME;
  if (is_folder) {
    visit_folder (self, path);
    return;
  }
  g_autoptr (GError) error = assign_to_job (self, path, found);
  if (error != NULL && !(found == FOUND_IN_FOLDER && error->code == RS_ERROR_UNRECOGNISED))
    report (self, path, g_steal_pointer (&error));
}

GPtrArray *
rs_discover (const char *const *paths, GCancellable *cancellable, RsProblemFunc on_problem,
             gpointer data)
{
  Discovery self = {
    .jobs = g_ptr_array_new_with_free_func (job_free),
    .groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .on_problem = on_problem,
    .data = data,
  };
  for (guint i = 0; paths[i] != NULL; i++)
    g_hash_table_add (self.named, real_path_of (paths[i]));
  for (; paths[self.argument] != NULL; self.argument++) {
    visit_next (&self, paths[self.argument], FOUND_BY_NAME);
    for (Pending *next; (next = g_queue_pop_head (&self.pending)) != NULL; pending_free (next))
      if (!g_cancellable_is_cancelled (cancellable))
        visit (&self, next->path, next->found);
  }
  g_hash_table_unref (self.groups);
  g_hash_table_unref (self.seen);
  g_hash_table_unref (self.named);
  return self.jobs;
}
