#include "core/workspace/last-work.h"

#include <glib/gi18n-lib.h>

#include "core/base/text.h"
#include "core/workspace/saved-work.h"

#define QUIET_MILLISECONDS 1000
#define MOST_NAMED_RUNS 2

struct _RsLastWork {
  GObject parent_instance;
  RsWorkspace *workspace;
  GThreadPool *writer; /* one thread, so the latest state is written last */
  guint source;
  char *description; /* of what was last handed to the writer */
};

G_DEFINE_TYPE (RsLastWork, rs_last_work, G_TYPE_OBJECT)

char *
rs_last_work_get_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "rankscope", "last" RS_COMPARISON_FILE_ENDING,
                           NULL);
}

gboolean
rs_is_last_work (const char *path)
{
  g_autofree char *last = rs_last_work_get_path ();
  return g_str_equal (path, last);
}

static char *
describe (const RsComparisonFile *file)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < MIN (file->runs->len, MOST_NAMED_RUNS); i++) {
    const RsSavedRun *saved = rs_saved_run (file, i);
    g_autofree char *name = rs_text_shorten (saved->label != NULL  ? saved->label
                                             : saved->name != NULL ? saved->name
                                                                   : saved->path,
                                             36);
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", name);
  }
  guint n_more = file->runs->len - MIN (file->runs->len, MOST_NAMED_RUNS);
  if (n_more > 0)
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, " and %u more run", " and %u more runs", n_more),
        n_more);
  return g_string_free (text, FALSE);
}

char *
rs_last_work_describe (RsLastWork *self)
{
  if (self->description != NULL)
    return g_strdup (self->description);
  g_autofree char *path = rs_last_work_get_path ();
  g_autoptr (RsComparisonFile) file = rs_comparison_file_read (path, NULL);
  return file != NULL ? describe (file) : NULL;
}

/* The user did not ask for this file, so a failure to write it is not reported. */
static void
write_in_thread (gpointer data, gpointer unused)
{
  g_autoptr (RsComparisonFile) file = data;
  g_autofree char *path = rs_last_work_get_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_mkdir_with_parents (folder, 0700);
  rs_comparison_file_write (file, path, NULL, NULL);
}

static gboolean
keep (gpointer data)
{
  RsLastWork *self = data;
  RsWorkspace *workspace = self->workspace;
  self->source = 0;
  if (rs_open_runs_get_documents (workspace->runs)->len == 0)
    return G_SOURCE_REMOVE;
  RsComparisonFile *file =
      rs_saved_work_capture (workspace->runs, workspace->choices, workspace->selection);
  g_free (self->description);
  self->description = describe (file);
  g_thread_pool_push (self->writer, file, NULL);
  return G_SOURCE_REMOVE;
}

static void
keep_soon (RsLastWork *self)
{
  if (self->source == 0)
    self->source = g_timeout_add (QUIET_MILLISECONDS, keep, self);
}

static void
rs_last_work_finalize (GObject *object)
{
  RsLastWork *self = RS_LAST_WORK (object);
  if (self->source != 0) {
    g_source_remove (self->source);
    keep (self);
  }
  g_thread_pool_free (self->writer, FALSE, TRUE);
  g_object_unref (self->workspace);
  g_free (self->description);
  G_OBJECT_CLASS (rs_last_work_parent_class)->finalize (object);
}

static void
rs_last_work_class_init (RsLastWorkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_last_work_finalize;
}

static void
rs_last_work_init (RsLastWork *self)
{
  self->writer = g_thread_pool_new (write_in_thread, NULL, 1, FALSE, NULL);
}

RsLastWork *
rs_last_work_new (RsWorkspace *workspace)
{
  RsLastWork *self = g_object_new (RS_TYPE_LAST_WORK, NULL);
  self->workspace = g_object_ref (workspace);
  g_signal_connect_object (workspace, "changed", G_CALLBACK (keep_soon), self, G_CONNECT_SWAPPED);
  return self;
}
