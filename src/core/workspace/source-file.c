#include "core/workspace/source-file.h"

#include <glib/gstdio.h>
#include <string.h>

#include "core/io/source.h"

#define LARGEST_FILE (16 << 20)
#define MOST_FOLDERS 20000

enum {
  NAME,
  RUN_PATH,
  FOLDER,
  ENCODING
};

void
rs_source_file_free (RsSourceFile *self)
{
  if (self == NULL)
    return;
  g_free (self->path);
  g_free (self->text);
  g_free (self);
}

static gboolean
is_readable_source (const char *path)
{
  GStatBuf status;
  return g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size <= LARGEST_FILE;
}

/* The name may be a path on another machine, so this tries a/b/c.f, then b/c.f, then c.f. All up to
 * the last ".." is left out. */
static char *
find_in (const char *folder, GStrv components, guint *n_matched)
{
  guint n = g_strv_length (components);
  guint first = n;
  while (first > 0 && !g_str_equal (components[first - 1], ".."))
    first--;
  for (; first < n; first++) {
    g_autofree char *ending = g_strjoinv ("/", components + first);
    g_autofree char *path = g_build_filename (folder, ending, NULL);
    if (is_readable_source (path)) {
      *n_matched = n - first;
      return g_steal_pointer (&path);
    }
  }
  return NULL;
}

static void
queue_subfolders (GQueue *queue, const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    if (name[0] != '.' && g_file_test (path, G_FILE_TEST_IS_DIR) &&
        !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
      g_queue_push_tail (queue, g_steal_pointer (&path));
  }
}

/* Searches the folder and its subfolders. The file that matches the most components of the name
 * wins. */
static char *
find_under (const char *top, GStrv components, GCancellable *cancellable)
{
  GQueue queue = G_QUEUE_INIT;
  char *best = NULL;
  guint best_matched = 0;
  g_queue_push_tail (&queue, g_strdup (top));
  for (guint i = 0;
       i < MOST_FOLDERS && queue.length > 0 && best_matched < g_strv_length (components) &&
       !g_cancellable_is_cancelled (cancellable);
       i++) {
    g_autofree char *folder = g_queue_pop_head (&queue);
    guint n_matched = 0;
    g_autofree char *path = find_in (folder, components, &n_matched);
    if (n_matched > best_matched) {
      g_free (best);
      best = g_steal_pointer (&path);
      best_matched = n_matched;
    }
    queue_subfolders (&queue, folder);
  }
  g_queue_clear_full (&queue, g_free);
  return best;
}

static char *
find_beside (const char *run_path, GStrv components)
{
  guint n_matched = 0;
  g_autofree char *folder = g_path_get_dirname (run_path);
  char *path = find_in (run_path, components, &n_matched);
  path = path != NULL ? path : find_in (folder, components, &n_matched);
  /* Profilers write into a folder of their own, beside the sources. */
  g_autofree char *above = g_canonicalize_filename ("..", folder);
  guint last = g_strv_length (components);
  return path != NULL || last == 0 ? path : find_in (above, components + last - 1, &n_matched);
}

static void
find_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GStrv request = data;
  g_auto (GStrv) components = g_strsplit_set (request[NAME], "/\\", -1);
  g_autoptr (RsSourceFile) file = g_new0 (RsSourceFile, 1);
  file->path =
      request[FOLDER][0] != '\0' ? find_under (request[FOLDER], components, cancellable) : NULL;
  file->path = file->path != NULL ? file->path : find_beside (request[RUN_PATH], components);

  GError *error = NULL;
  gboolean is_whole = FALSE;
  const char *encoding = request[ENCODING][0] != '\0' ? request[ENCODING] : NULL;
  if (file->path != NULL && (encoding == NULL || rs_encoding_check_name (encoding, &error))) {
    g_autoptr (RsSource) input = rs_source_new (file->path, encoding, &error);
    file->text =
        input != NULL ? rs_source_read_text (input, LARGEST_FILE, &is_whole, &error) : NULL;
  }
  if (error != NULL) {
    g_prefix_error (&error, "%s: ", file->path);
    g_task_return_error (task, error);
    return;
  }
  g_task_return_pointer (task, file->path != NULL ? g_steal_pointer (&file) : NULL,
                         (GDestroyNotify) rs_source_file_free);
}

void
rs_source_file_find_async (const char *name, const char *run_path, const char *folder,
                           const char *encoding, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data)
{
  g_autofree char *absolute = g_canonicalize_filename (run_path, NULL);
  const char *request[] = { [NAME] = name,
                            [RUN_PATH] = absolute,
                            [FOLDER] = folder != NULL ? folder : "",
                            [ENCODING] = encoding != NULL ? encoding : "",
                            NULL };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  g_task_set_task_data (task, g_strdupv ((GStrv) request), (GDestroyNotify) g_strfreev);
  g_task_run_in_thread (task, find_in_thread);
}

RsSourceFile *
rs_source_file_find_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
