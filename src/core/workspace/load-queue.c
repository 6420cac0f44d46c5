#include "core/workspace/load-queue.h"

#include <glib/gi18n-lib.h>

#include "core/workspace/opening.h"
#include "core/workspace/saved-work.h"

typedef struct {
  GPtrArray *path_lists;
  gboolean again;      /* each list is the files of an open run */
  GPtrArray *reloaded; /* the documents whose runs it reads again, or NULL */
  /* Only the way of reading has changed, so a file that was rewritten meanwhile is refused. */
  gboolean same_files;
  const char *page; /* interned */
} Request;

struct _RsLoadQueue {
  GObject parent_instance;
  RsOpenRuns *runs;
  RsChoices *choices;
  RsSelection *selection;
  RsErrors *errors;
  GQueue requests; /* the first is under way */
  RsOpening *opening;
  GCancellable *cancellable;
  GPtrArray *failed_paths;
};

G_DEFINE_TYPE (RsLoadQueue, rs_load_queue, G_TYPE_OBJECT)

static void start_next (RsLoadQueue *self);

static void
request_free (gpointer data)
{
  Request *request = data;
  g_ptr_array_unref (request->path_lists);
  g_clear_pointer (&request->reloaded, g_ptr_array_unref);
  g_free (request);
}

/* Finds the freshly read document that replaces an open one. A run's name may change with the
 * encoding, so the run's position in its file serves when no name matches. */
static const RsDocument *
find_successor (const RsDocument *document, const GPtrArray *candidates)
{
  const RsDocument *in_its_place = NULL;
  for (guint i = 0; i < candidates->len; i++) {
    const RsDocument *candidate = candidates->pdata[i];
    if (g_str_equal (candidate->identity, document->identity) &&
        candidate->position == document->position)
      return candidate;
    if (g_str_equal (candidate->run->files[0], document->run->files[0]) &&
        (g_str_equal (candidate->identity, document->identity) ||
         (in_its_place == NULL && candidate->position == document->position)))
      in_its_place = candidate;
  }
  return in_its_place;
}

static void
take_reloaded (RsLoadQueue *self, const Request *request, RsOpening *opening)
{
  for (guint i = 0; i < request->reloaded->len; i++) {
    RsDocument *document = request->reloaded->pdata[i];
    const RsDocument *fresh = find_successor (document, opening->documents);
    if (fresh != NULL && (!request->same_files || g_str_equal (fresh->version, document->version)))
      rs_document_take_run (document, fresh);
    else if (fresh != NULL || opening->errors->len == 0)
      g_ptr_array_add (
          opening->errors,
          g_strdup_printf (
              _ ("“%s” was not read again, because its file has changed since it was opened."),
              rs_document_get_name (document)));
  }
  if (request->reloaded->len > 0)
    rs_errors_add_about (self->errors, opening->errors, request->reloaded);
}

static void
take_opened (RsLoadQueue *self, const Request *request, RsOpening *opening)
{
  if (opening->saved != NULL && opening->documents->len > 0)
    rs_saved_work_open (opening->saved, opening->documents, self->runs, self->choices,
                        self->selection);
  else
    rs_open_runs_add (self->runs, opening->documents);
  rs_errors_add_about (self->errors, opening->errors, opening->documents);
  if (opening->documents->len > 0)
    g_signal_emit_by_name (self, "opened", request->path_lists->pdata[0], opening->documents,
                           opening->saved != NULL ? RS_PAGE_AS_SAVED : request->page);
}

static void
stop_reading (RsLoadQueue *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->opening = NULL;
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  RsOpening *opening = rs_opening_finish (result);
  /* After cancelling, the queue may be gone already. */
  if (opening == NULL)
    return;
  RsLoadQueue *self = data;
  Request *request = g_queue_pop_head (&self->requests);
  stop_reading (self);
  for (guint i = 0; i < opening->failed_paths->len; i++)
    g_ptr_array_add (self->failed_paths, g_strdup (opening->failed_paths->pdata[i]));
  if (request->reloaded != NULL)
    take_reloaded (self, request, opening);
  else
    take_opened (self, request, opening);
  request_free (request);
  start_next (self);
}

static void
start_next (RsLoadQueue *self)
{
  const Request *request = g_queue_peek_head (&self->requests);
  if (request != NULL && self->opening == NULL) {
    self->cancellable = g_cancellable_new ();
    self->opening = rs_opening_start (request->path_lists, request->again, self->choices,
                                      self->cancellable, on_read, self);
  }
  rs_changes_emit (self, RS_CHANGED_LOADING);
}

static Request *
add_request (RsLoadQueue *self)
{
  if (!rs_load_queue_is_busy (self))
    rs_errors_clear (self->errors);
  Request *request = g_new0 (Request, 1);
  request->path_lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_queue_push_tail (&self->requests, request);
  return request;
}

void
rs_load_queue_open (RsLoadQueue *self, const char *const *paths, const char *page)
{
  if (paths[0] == NULL)
    return;
  Request *request = add_request (self);
  g_ptr_array_add (request->path_lists, g_strdupv ((GStrv) paths));
  request->page = g_intern_string (page);
  start_next (self);
}

void
rs_load_queue_open_anew (RsLoadQueue *self, RsDocument *document)
{
  Request *request = add_request (self);
  g_ptr_array_add (request->path_lists, g_strdupv (document->run->files));
  request->again = TRUE;
  start_next (self);
}

/* One request reads them all, so that a comparison never mixes old and new readings. */
static void
reload (RsLoadQueue *self, const GPtrArray *documents, gboolean same_files)
{
  Request *request = documents->len > 0 ? add_request (self) : NULL;
  if (request == NULL)
    return;
  request->reloaded = g_ptr_array_new_with_free_func (g_object_unref);
  request->again = TRUE;
  request->same_files = same_files;
  for (guint i = 0; i < documents->len; i++) {
    RsDocument *document = documents->pdata[i];
    g_ptr_array_add (request->reloaded, g_object_ref (document));
    if (!g_ptr_array_find_with_equal_func (request->path_lists, document->run->files,
                                           (GEqualFunc) g_strv_equal, NULL))
      g_ptr_array_add (request->path_lists, g_strdupv (document->run->files));
  }
}

void
rs_load_queue_reload (RsLoadQueue *self, RsDocument *document)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new ();
  if (document->run->files[0] != NULL)
    g_ptr_array_add (documents, document);
  reload (self, documents, FALSE);
  start_next (self);
}

/* Whether a request in the queue is going to read the document again anyway. */
static gboolean
awaits_reading (RsLoadQueue *self, const RsDocument *document)
{
  for (GList *link = self->requests.head; link != NULL; link = link->next) {
    const Request *request = link->data;
    if (request->reloaded != NULL && g_ptr_array_find (request->reloaded, document, NULL))
      return TRUE;
  }
  return FALSE;
}

static void
on_choice_changed (RsLoadQueue *self, RsChanges changes)
{
  if (!(changes & (RS_CHANGED_CLASSES | RS_CHANGED_FORMULAS | RS_CHANGED_ENCODING)))
    return;
  const GPtrArray *open = rs_open_runs_get_documents (self->runs);
  g_autoptr (GPtrArray) affected = g_ptr_array_new ();
  for (guint i = 0; i < open->len; i++) {
    const RsRun *run = ((const RsDocument *) open->pdata[i])->run;
    if (run->files[0] != NULL && (run->reclassifiable || changes != RS_CHANGED_CLASSES) &&
        !awaits_reading (self, open->pdata[i]))
      g_ptr_array_add (affected, open->pdata[i]);
  }
  /* The request under way starts again, with the new choice. */
  stop_reading (self);
  reload (self, affected, TRUE);
  start_next (self);
}

static void
on_closed (RsLoadQueue *self, RsDocument *document)
{
  for (GList *link = self->requests.head, *next = NULL; link != NULL; link = next) {
    Request *request = link->data;
    next = link->next;
    if (request->reloaded == NULL || !g_ptr_array_remove (request->reloaded, document) ||
        request->reloaded->len > 0)
      continue;
    if (link == self->requests.head)
      stop_reading (self);
    g_queue_delete_link (&self->requests, link);
    request_free (request);
  }
  start_next (self);
}

void
rs_load_queue_cancel (RsLoadQueue *self)
{
  gboolean leaves_runs_behind = FALSE;
  for (GList *link = self->requests.head; link != NULL; link = link->next)
    leaves_runs_behind |= ((const Request *) link->data)->same_files;
  stop_reading (self);
  g_queue_clear_full (&self->requests, request_free);
  if (leaves_runs_behind)
    rs_errors_add (self->errors, _ ("The open runs keep their earlier classes, formulas and "
                                    "encoding until they are reloaded."));
  rs_changes_emit (self, RS_CHANGED_LOADING);
}

GPtrArray *
rs_load_queue_list_inputs (RsLoadQueue *self)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const GPtrArray *documents = rs_open_runs_get_documents (self->runs);
  for (guint i = 0; i < documents->len; i++)
    for (GStrv file = ((const RsDocument *) documents->pdata[i])->run->files; *file != NULL; file++)
      g_ptr_array_add (paths, g_strdup (*file));
  for (guint i = 0; i < self->failed_paths->len; i++)
    g_ptr_array_add (paths, g_strdup (self->failed_paths->pdata[i]));
  return paths;
}

gboolean
rs_load_queue_is_busy (RsLoadQueue *self)
{
  return self->requests.length > 0;
}

double
rs_load_queue_get_progress (RsLoadQueue *self)
{
  return self->opening != NULL ? g_atomic_int_get (&self->opening->progress) / 1000.0 : 0;
}

char *
rs_load_queue_describe (RsLoadQueue *self)
{
  const GPtrArray *lists = ((const Request *) g_queue_peek_head (&self->requests))->path_lists;
  guint n = 0;
  for (guint i = 0; i < lists->len; i++)
    n += g_strv_length (lists->pdata[i]);
  g_autofree char *name = g_filename_display_basename (((GStrv) lists->pdata[0])[0]);
  return n == 1 ? g_strdup_printf (_ ("Opening %s…"), name)
                : g_strdup_printf (
                      g_dngettext (GETTEXT_PACKAGE, "Opening %u file…", "Opening %u files…", n), n);
}

static void
rs_load_queue_finalize (GObject *object)
{
  RsLoadQueue *self = RS_LOAD_QUEUE (object);
  stop_reading (self);
  g_queue_clear_full (&self->requests, request_free);
  g_object_unref (self->runs);
  g_object_unref (self->choices);
  g_object_unref (self->selection);
  g_object_unref (self->errors);
  g_ptr_array_unref (self->failed_paths);
  G_OBJECT_CLASS (rs_load_queue_parent_class)->finalize (object);
}

static void
rs_load_queue_class_init (RsLoadQueueClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_load_queue_finalize;
  rs_changes_add_signal (RS_TYPE_LOAD_QUEUE);
  g_signal_new ("opened", RS_TYPE_LOAD_QUEUE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                3, G_TYPE_STRV, G_TYPE_PTR_ARRAY, G_TYPE_STRING);
}

static void
rs_load_queue_init (RsLoadQueue *self)
{
  self->failed_paths = g_ptr_array_new_with_free_func (g_free);
}

RsLoadQueue *
rs_load_queue_new (RsOpenRuns *runs, RsChoices *choices, RsSelection *selection, RsErrors *errors)
{
  RsLoadQueue *self = g_object_new (RS_TYPE_LOAD_QUEUE, NULL);
  self->runs = g_object_ref (runs);
  self->choices = g_object_ref (choices);
  self->selection = g_object_ref (selection);
  self->errors = g_object_ref (errors);
  g_signal_connect_object (choices, "changed", G_CALLBACK (on_choice_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (runs, "closed", G_CALLBACK (on_closed), self, G_CONNECT_SWAPPED);
  return self;
}
