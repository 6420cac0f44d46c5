#include "core/workspace/errors.h"

typedef struct {
  GPtrArray *messages;
  GPtrArray *documents; /* not referenced; each is removed when it is closed */
} Batch;

struct _RsErrors {
  GObject parent_instance;
  GArray *batches;
};

G_DEFINE_TYPE (RsErrors, rs_errors, G_TYPE_OBJECT)

static void
clear_batch (gpointer data)
{
  Batch *batch = data;
  g_ptr_array_unref (batch->messages);
  g_ptr_array_unref (batch->documents);
}

void
rs_errors_add_about (RsErrors *self, const GPtrArray *messages, const GPtrArray *documents)
{
  if (messages->len == 0)
    return;
  Batch batch = { g_ptr_array_new_with_free_func (g_free), g_ptr_array_new () };
  for (guint i = 0; i < messages->len; i++)
    g_ptr_array_add (batch.messages, g_strdup (messages->pdata[i]));
  g_ptr_array_extend (batch.documents, (GPtrArray *) documents, NULL, NULL);
  g_array_append_val (self->batches, batch);
  rs_changes_emit (self, RS_CHANGED_LOADING);
}

void
rs_errors_add (RsErrors *self, const char *message)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();
  g_autoptr (GPtrArray) no_documents = g_ptr_array_new ();
  g_ptr_array_add (messages, (gpointer) message);
  rs_errors_add_about (self, messages, no_documents);
}

void
rs_errors_clear (RsErrors *self)
{
  g_array_set_size (self->batches, 0);
  rs_changes_emit (self, RS_CHANGED_LOADING);
}

guint
rs_errors_count (RsErrors *self)
{
  guint n = 0;
  for (guint i = 0; i < self->batches->len; i++)
    n += g_array_index (self->batches, Batch, i).messages->len;
  return n;
}

const char *
rs_errors_get (RsErrors *self, guint index)
{
  for (guint i = 0; i < self->batches->len; i++) {
    const GPtrArray *messages = g_array_index (self->batches, Batch, i).messages;
    if (index < messages->len)
      return messages->pdata[index];
    index -= messages->len;
  }
  return NULL;
}

static void
on_closed (RsOpenRuns *runs, RsDocument *document, RsErrors *self)
{
  gboolean was_last = rs_open_runs_get_documents (runs)->len == 0;
  for (guint i = self->batches->len; i-- > 0;) {
    GPtrArray *documents = g_array_index (self->batches, Batch, i).documents;
    if (was_last || (g_ptr_array_remove (documents, document) && documents->len == 0))
      g_array_remove_index (self->batches, i);
  }
}

static void
rs_errors_finalize (GObject *object)
{
  g_array_unref (RS_ERRORS (object)->batches);
  G_OBJECT_CLASS (rs_errors_parent_class)->finalize (object);
}

static void
rs_errors_class_init (RsErrorsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_errors_finalize;
  rs_changes_add_signal (RS_TYPE_ERRORS);
}

static void
rs_errors_init (RsErrors *self)
{
  self->batches = g_array_new (FALSE, FALSE, sizeof (Batch));
  g_array_set_clear_func (self->batches, clear_batch);
}

RsErrors *
rs_errors_new (RsOpenRuns *runs)
{
  RsErrors *self = g_object_new (RS_TYPE_ERRORS, NULL);
  g_signal_connect_object (runs, "closed", G_CALLBACK (on_closed), self, 0);
  return self;
}
