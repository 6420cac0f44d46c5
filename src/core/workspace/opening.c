#include "core/workspace/opening.h"

#include "core/formats/load.h"

static void
opening_free (gpointer data)
{
  RsOpening *self = data;
  g_ptr_array_unref (self->path_lists);
  g_object_unref (self->choices);
  g_ptr_array_unref (self->documents);
  g_ptr_array_unref (self->errors);
  g_ptr_array_unref (self->failed_paths);
  rs_comparison_file_free (self->saved);
  g_free (self);
}

static void
note_progress (double fraction, const char *path, gpointer data)
{
  RsOpening *self = data;
  g_atomic_int_set (&self->progress,
                    (int) (1000 * (self->n_lists_done + fraction) / self->path_lists->len));
}

/* Adds the given paths to `paths`, with each saved comparison replaced by the paths of its runs.
 * Returns the last saved comparison, or NULL. */
static RsComparisonFile *
expand_comparisons (RsOpening *self, GStrv given, GStrvBuilder *paths)
{
  g_autoptr (RsComparisonFile) last = NULL;
  for (GStrv path = given; *path != NULL; path++) {
    if (!rs_is_comparison_file (*path)) {
      g_strv_builder_add (paths, *path);
      continue;
    }
    g_autoptr (GError) error = NULL;
    RsComparisonFile *file = rs_comparison_file_read (*path, &error);
    if (file == NULL) {
      g_ptr_array_add (self->errors, g_strdup (error->message));
      g_ptr_array_add (self->failed_paths, g_strdup (*path));
      continue;
    }
    g_auto (GStrv) listed = rs_comparison_file_list_paths (file);
    for (GStrv run_path = listed; *run_path != NULL; run_path++)
      g_strv_builder_add (paths, *run_path);
    for (guint i = 0; i < file->messages->len; i++)
      g_ptr_array_add (self->errors, g_strdup (file->messages->pdata[i]));
    g_clear_pointer (&last, rs_comparison_file_free);
    last = file;
  }
  return g_steal_pointer (&last);
}

static void
add_documents (RsOpening *self, const GPtrArray *runs, GCancellable *cancellable)
{
  const RsDocument *previous = NULL;
  for (guint i = 0; i < runs->len && !g_cancellable_is_cancelled (cancellable); i++) {
    RsDocument *document = rs_document_new (runs->pdata[i]);
    if (previous != NULL && g_strcmp0 (previous->run->files[0], document->run->files[0]) == 0)
      document->position = previous->position + 1;
    g_ptr_array_add (self->documents, document);
    previous = document;
  }
}

/* A file may hold more runs than were open when the work was saved. */
static void
drop_unsaved (GPtrArray *documents, const RsComparisonFile *saved)
{
  g_autoptr (GHashTable) runs = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < saved->runs->len; i++)
    g_hash_table_add (runs, rs_saved_run (saved, i)->run);
  for (guint i = documents->len; i-- > 0;)
    if (!g_hash_table_contains (runs, ((const RsDocument *) documents->pdata[i])->run))
      g_ptr_array_remove_index (documents, i);
}

static void
open_paths (RsOpening *self, GStrv given, GCancellable *cancellable)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (RsComparisonFile) saved = expand_comparisons (self, given, builder);
  g_auto (GStrv) paths = g_strv_builder_end (builder);
  if (saved != NULL)
    rs_comparison_file_restore_choices (saved, self->choices);
  RsLoadOptions options = rs_choices_get_load_options (self->choices);
  options.cancellable = cancellable;
  options.progress = note_progress;
  options.progress_data = self;
  /* Asking which class patterns matched keeps the loader from warning of one that did not. The
   * patterns apply to every file that is opened later, and cannot be expected to match in each. */
  g_autofree gboolean *matched =
      g_new0 (gboolean, options.classes != NULL ? g_strv_length ((GStrv) options.classes) + 1 : 1);
  options.matched_classes = matched;
  g_autoptr (RsLoaded) loaded =
      (self->again ? rs_load_again : rs_load_paths) ((const char *const *) paths, &options);
  for (guint i = 0; i < loaded->errors->len; i++)
    g_ptr_array_add (self->errors, g_strdup (((const GError *) loaded->errors->pdata[i])->message));
  for (guint i = 0; i < loaded->failed_paths->len; i++)
    g_ptr_array_add (self->failed_paths, g_strdup (loaded->failed_paths->pdata[i]));
  for (guint i = 0; i < loaded->warnings->len; i++)
    g_ptr_array_add (self->errors, g_strdup (loaded->warnings->pdata[i]));
  add_documents (self, loaded->runs, cancellable);
  if (saved == NULL || g_cancellable_is_cancelled (cancellable))
    return;
  rs_comparison_file_find_runs (saved, loaded->runs, self->errors);
  if (given[1] == NULL)
    drop_unsaved (self->documents, saved);
  self->saved = g_steal_pointer (&saved);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  RsOpening *self = data;
  for (; self->n_lists_done < self->path_lists->len && !g_cancellable_is_cancelled (cancellable);
       self->n_lists_done++)
    open_paths (self, self->path_lists->pdata[self->n_lists_done], cancellable);
  g_task_return_boolean (task, TRUE);
}

RsOpening *
rs_opening_start (GPtrArray *path_lists, gboolean again, RsChoices *choices,
                  GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  RsOpening *self = g_new0 (RsOpening, 1);
  self->path_lists = g_ptr_array_ref (path_lists);
  self->again = again;
  self->choices = rs_choices_copy (choices);
  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
  self->errors = g_ptr_array_new_with_free_func (g_free);
  self->failed_paths = g_ptr_array_new_with_free_func (g_free);

  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  g_task_set_priority (task, RS_PRIORITY_RESULT);
  g_task_set_task_data (task, self, opening_free);
  g_task_set_return_on_cancel (task, TRUE);
  g_task_run_in_thread (task, open_in_thread);
  return self;
}

RsOpening *
rs_opening_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL) ? g_task_get_task_data (G_TASK (result))
                                                          : NULL;
}
