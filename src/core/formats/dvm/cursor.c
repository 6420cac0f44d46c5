#include "core/formats/dvm/cursor.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BUFFER_SIZE (256 << 10)
/* Decoded bytes that are allowed on top of RS_MAX_INFLATION times the file's size. Only a file that
 * was compressed twice can exceed that. */
#define DECODING_ALLOWANCE (512 << 20)
#define MAX_PIECES_TO_FIND_CAUSE 512

static double
add_kib (gsize *total, double bytes)
{
  gsize kib = (gsize) MIN (bytes / 1024 + 0.5, G_MAXINT);
  return 1024 * ((double) (gsize) g_atomic_pointer_add (total, kib) + (double) kib);
}

gboolean
rs_dvm_budget_take (RsDvmBudget *self, double bytes, GError **error)
{
  /* The run that is built from this data needs about as much memory again. */
  return rs_check_memory (2 * add_kib (&self->kib_held, bytes), error);
}

void
rs_dvm_cursor_clear (RsDvmCursor *self)
{
  g_clear_pointer (&self->inflater, rs_inflater_free);
  g_clear_pointer (&self->buffer, g_free);
}

static gboolean
next_plain_piece (RsDvmCursor *self, GError **error)
{
  if (self->buffer == NULL)
    self->buffer = g_malloc (BUFFER_SIZE);
  gssize length = rs_stream_read (self->stream, self->buffer, BUFFER_SIZE, error);
  self->piece = (RsPiece){ self->buffer, (gsize) MAX (length, 0) };
  self->ended = length <= 0;
  return length >= 0;
}

static gboolean
next_inflated_piece (RsDvmCursor *self, GError **error)
{
  RsDvmBudget *budget = self->budget;
  self->ended = TRUE;
  if (g_cancellable_set_error_if_cancelled (budget->cancellable, error) ||
      !rs_reading_advance (self->reading, rs_inflater_progress (self->inflater), error) ||
      !rs_inflater_next (self->inflater, &self->piece, error))
    return FALSE;
  if (self->piece.bytes != NULL &&
      add_kib (&budget->kib_decoded, (double) self->piece.length) >
          DECODING_ALLOWANCE + RS_MAX_INFLATION * (double) budget->file_size)
    return rs_fail (
        error, RS_ERROR_LIMIT,
        _ ("the data inflates to over %d times its size; if that is right, gunzip it first"),
        RS_MAX_INFLATION);
  self->ended = rs_inflater_is_done (self->inflater);
  return TRUE;
}

/* Leaves the piece empty only at the end. */
static gboolean
refill (RsDvmCursor *self, GError **error)
{
  while (self->piece.length == 0 && !self->ended)
    if (!(self->inflater != NULL ? next_inflated_piece : next_plain_piece) (self, error))
      return FALSE;
  return TRUE;
}

gboolean
rs_dvm_cursor_read (RsDvmCursor *self, void *bytes, guint64 length, GError **error)
{
  for (guint64 done = 0; done < length;) {
    if (!refill (self, error))
      return FALSE;
    if (self->piece.length == 0)
      return rs_fail (error, RS_ERROR_DAMAGED,
                      _ ("offset %.0f: expected more of the block, found the end of the data"),
                      (double) self->offset);
    gsize step = (gsize) MIN (length - done, self->piece.length);
    if (bytes != NULL && self->piece.bytes != NULL)
      memcpy ((guint8 *) bytes + done, self->piece.bytes, step);
    else if (bytes != NULL)
      memset ((guint8 *) bytes + done, 0, step);
    if (self->piece.bytes != NULL)
      self->piece.bytes += step;
    self->piece.length -= step;
    self->offset += step;
    done += step;
  }
  return TRUE;
}

const guint8 *
rs_dvm_cursor_borrow (RsDvmCursor *self, guint8 *spare, gsize length, GError **error)
{
  const guint8 *bytes = self->piece.bytes;
  if (bytes == NULL || self->piece.length < length)
    return rs_dvm_cursor_read (self, spare, length, error) ? spare : NULL;
  self->piece.bytes += length;
  self->piece.length -= length;
  self->offset += length;
  return bytes;
}

gboolean
rs_dvm_cursor_skip (RsDvmCursor *self, guint64 length, GError **error)
{
  return rs_dvm_cursor_read (self, NULL, length, error);
}

gboolean
rs_dvm_cursor_finish (RsDvmCursor *self, GError **error)
{
  if (!refill (self, error))
    return FALSE;
  return self->piece.length == 0 ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("offset %.0f: expected the data to end with the block, found more"),
                  (double) self->offset);
}

void
rs_dvm_cursor_find_cause (RsDvmCursor *self, GError **error)
{
  if (self->inflater == NULL || error == NULL)
    return;
  GError *cause = NULL;
  for (guint i = 0; i < MAX_PIECES_TO_FIND_CAUSE && !self->ended; i++)
    next_inflated_piece (self, &cause);
  if (g_error_matches (cause, RS_ERROR, RS_ERROR_DAMAGED)) {
    g_clear_error (error);
    g_propagate_error (error, g_steal_pointer (&cause));
  }
  g_clear_error (&cause);
}
