#include "core/formats/dvm/packed.h"

#include <glib/gi18n-lib.h>
#include <pthread.h>

#include "core/io/inflate.h"

/* Each thread takes address space, which may be limited, and few files would gain from more. */
#define MAX_THREADS 4
#define MAX_DIGITS 18

typedef struct {
  guint slot;
  guint8 *compressed;
  gsize length;
} Task;

/* Each thread in turn takes the next rank's bytes from the file, and then inflates them. */
typedef struct {
  const RsSource *source;
  RsDvmBudget *budget;
  guint64 block_size;
  guint64 rank_count;

  pthread_mutex_t lock; /* guards the rest; not a GMutex, which ThreadSanitizer cannot see */
  RsStream *stream;
  guint64 offset;
  GPtrArray *ranks;
  GError *error; /* the error of the lowest rank that has one, whichever thread finds it first */
  guint error_slot;
} Unpacking;

gboolean
rs_dvm_blame_rank (guint slot, GError **error)
{
  g_prefix_error (error, _ ("rank %u: "), slot + 1);
  return FALSE;
}

gboolean
rs_dvm_check_rank_count (const RsDvmRank *rank, guint expected, GError **error)
{
  return rank->rank_count == expected ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("expected the number of ranks to be %u, found %u"),
                  expected, rank->rank_count);
}

static RsDvmRank *
inflate_rank (const Unpacking *self, const Task *task, GError **error)
{
  g_auto (RsDvmCursor) cursor = {
    .budget = self->budget,
    .inflater = rs_inflater_new (rs_fastest_decoder (), RS_WRAPPER_ZLIB, task->compressed,
                                 task->length, error),
    .most_bytes = (guint64) task->length * RS_MAX_INFLATION,
  };
  g_autoptr (RsDvmRank) rank =
      cursor.inflater != NULL ? rs_dvm_rank_read (&cursor, self->block_size, error) : NULL;
  if (rank == NULL || !rs_dvm_cursor_finish (&cursor, error) ||
      !rs_dvm_check_rank_count (rank, (guint) self->rank_count, error))
    return NULL;
  return g_steal_pointer (&rank);
}

static void
keep_first_error (Unpacking *self, guint slot, GError *error)
{
  if (self->error != NULL && self->error_slot < slot) {
    g_error_free (error);
    return;
  }
  g_clear_error (&self->error);
  self->error = error;
  self->error_slot = slot;
}

static gboolean
read_number (Unpacking *self, const char *what, guint64 *number, GError **error)
{
  guint64 start = self->offset;
  *number = 0;
  for (guint digits = 0;; digits++) {
    char byte = 0;
    gssize length = rs_stream_read (self->stream, &byte, 1, error);
    if (length < 0)
      return FALSE;
    if (length == 0)
      return rs_fail (error, RS_ERROR_DAMAGED,
                      _ ("file offset %.0f: expected %s, found the end of the file"),
                      (double) start, what);
    self->offset++;
    if (byte == '\0' && digits > 0)
      return TRUE;
    if (!g_ascii_isdigit (byte) || digits == MAX_DIGITS)
      return rs_fail (error, RS_ERROR_DAMAGED,
                      _ ("file offset %.0f: expected %s, found no number of at most %d digits"),
                      (double) start, what, MAX_DIGITS);
    *number = 10 * *number + (guint64) g_ascii_digit_value (byte);
  }
}

static gboolean
fail_cut_short (guint64 expected, guint64 found, GError **error)
{
  return rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("the file ends too early: expected %.0f compressed bytes, found %.0f"),
                  (double) expected, (double) found);
}

static gboolean
read_task (Unpacking *self, Task *task, GError **error)
{
  guint64 length = 0;
  if (!read_number (self, _ ("the compressed length"), &length, error))
    return FALSE;
  const RsSource *source = self->source;
  guint64 left = source->size - MIN (self->offset, source->size);
  if (!source->gzipped && length > left)
    return fail_cut_short (length, left, error);
  self->offset += length;
  if (!rs_check_inflation (self->offset, source->size, error))
    return FALSE;
  g_autofree guint8 *compressed = rs_try_alloc (length, 1, error);
  gssize found = compressed != NULL ? rs_stream_read (self->stream, compressed, length, error) : -1;
  if (found < 0)
    return FALSE;
  if ((guint64) found < length)
    return fail_cut_short (length, (guint64) found, error);

  *task = (Task){ self->ranks->len, g_steal_pointer (&compressed), length };
  g_ptr_array_add (self->ranks, NULL);
  return TRUE;
}

/* FALSE when nothing is left to do. */
static gboolean
take_task (Unpacking *self, Task *task)
{
  GError *error = NULL;
  pthread_mutex_lock (&self->lock);
  gboolean taken =
      self->error == NULL && self->ranks->len < self->rank_count && read_task (self, task, &error);
  if (error != NULL)
    keep_first_error (self, self->ranks->len, error);
  pthread_mutex_unlock (&self->lock);
  return taken;
}

/* `reading` is NULL on all threads but the reader's own. */
static void
work (Unpacking *self, RsReading *reading)
{
  for (Task task; take_task (self, &task);) {
    GError *error = NULL;
    RsDvmRank *rank = inflate_rank (self, &task, &error);
    g_free (task.compressed);
    if (rank != NULL)
      rs_reading_advance (reading, (task.slot + 1.0) / (double) self->rank_count, &error);
    pthread_mutex_lock (&self->lock);
    self->ranks->pdata[task.slot] = rank;
    if (error != NULL)
      keep_first_error (self, task.slot, error);
    pthread_mutex_unlock (&self->lock);
  }
}

static gpointer
help (gpointer self)
{
  work (self, NULL);
  return NULL;
}

static void
unpack_ranks (Unpacking *self, RsReading *reading)
{
  guint n_threads = (guint) MIN (MIN (g_get_num_processors (), MAX_THREADS), self->rank_count);
  GThread *helpers[MAX_THREADS] = { NULL };
  /* If a thread cannot be started, the others do its share. */
  for (guint i = 1; i < n_threads; i++)
    helpers[i] = g_thread_try_new ("inflate", help, self, NULL);
  work (self, reading);
  for (guint i = 1; i < n_threads; i++)
    if (helpers[i] != NULL)
      g_thread_join (helpers[i]);
  pthread_mutex_destroy (&self->lock);
}

gboolean
rs_dvm_read_packed_ranks (RsReading *reading, const RsSource *source, RsDvmBudget *budget,
                          GPtrArray *ranks, GError **error)
{
  g_autoptr (RsStream) stream = rs_stream_open (source->path, NULL, error);
  if (stream == NULL)
    return FALSE;
  Unpacking self = { source, budget, .lock = PTHREAD_MUTEX_INITIALIZER, .stream = stream,
                     .ranks = ranks };
  if (!read_number (&self, _ ("the block size"), &self.block_size, error) ||
      !read_number (&self, _ ("the number of ranks"), &self.rank_count, error) ||
      !rs_check_limit (self.rank_count, RS_MAX_RANKS, _ ("ranks"), error))
    return FALSE;
  if (self.block_size == 0 || self.rank_count == 0)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("expected a block size and a number of ranks above 0, found %.0f and %.0f"),
                    (double) self.block_size, (double) self.rank_count);

  unpack_ranks (&self, reading);
  if (self.error != NULL) {
    g_propagate_error (error, self.error);
    return rs_dvm_blame_rank (self.error_slot, error);
  }
  char byte = 0;
  gssize more = rs_stream_read (stream, &byte, 1, error);
  if (more > 0)
    return rs_fail (
        error, RS_ERROR_DAMAGED,
        _ ("file offset %.0f: expected the file to end after its last rank, found more"),
        (double) self.offset);
  return more == 0 && rs_reading_advance (reading, 1, error);
}
