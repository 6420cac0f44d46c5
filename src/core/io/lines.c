#include "core/io/lines.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/error.h"

#define PIECE_SIZE 65536
#define MAX_KEPT_WHILE_SKIPPING (1 << 20)

/* The compiler turns operations on this type into the processor's vector instructions. */
typedef signed char Bytes __attribute__ ((vector_size (16)));

struct _RsLines {
  RsStream *stream;
  GString *buffer;
  gsize start; /* where the unread text starts in the buffer */
  gboolean at_end;
  gboolean terminated;
  guint64 number;
  char *mended; /* a valid copy of the last line, if it had invalid bytes */
};

RsLines *
rs_lines_new (RsStream *stream)
{
  RsLines *self = g_new0 (RsLines, 1);
  self->stream = stream;
  self->buffer = g_string_new (NULL);
  return self;
}

void
rs_lines_free (RsLines *self)
{
  if (self == NULL)
    return;
  rs_stream_free (self->stream);
  g_string_free (self->buffer, TRUE);
  g_free (self->mended);
  g_free (self);
}

static gboolean
refill (RsLines *self, GError **error)
{
  g_string_erase (self->buffer, 0, (gssize) self->start);
  self->start = 0;
  gsize kept = self->buffer->len;
  if (kept > RS_MAX_LINE_LENGTH)
    return rs_fail (error, RS_ERROR_LIMIT, _ ("line %.0f is longer than %d MiB"),
                    (double) self->number + 1, RS_MAX_LINE_LENGTH >> 20);
  g_string_set_size (self->buffer, kept + PIECE_SIZE);
  gssize length = rs_stream_read (self->stream, self->buffer->str + kept, PIECE_SIZE, error);
  g_string_truncate (self->buffer, kept + (gsize) MAX (length, 0));
  self->at_end = length <= 0;
  return length >= 0;
}

char *
rs_lines_next (RsLines *self, GError **error)
{
  gsize length = 0;
  for (;;) {
    char *line = self->buffer->str + self->start;
    gsize available = self->buffer->len - self->start;
    length += strcspn (line + length, "\r\n");
    while (length < available && line[length] == '\0') {
      line[length] = ' ';
      length += strcspn (line + length, "\r\n");
    }

    /* The byte after the line's end is needed too, to tell CR from CRLF. */
    if (length + 1 < available || (self->at_end && available > 0)) {
      self->terminated = length < available;
      self->start += length + self->terminated + (line[length] == '\r' && line[length + 1] == '\n');
      self->number++;
      line[length] = '\0';
      g_free (self->mended);
      self->mended = rs_encoding_mend (rs_stream_get_encoding (self->stream), line, length);
      return self->mended != NULL ? self->mended : line;
    }
    if (self->at_end || !refill (self, error))
      return NULL;
  }
}

/* Reads one byte past `end`, to tell CR from CRLF. */
static guint64
count_line_ends (const char *text, const char *end)
{
  guint64 count = 0;
  while (end - text >= (gssize) sizeof (Bytes)) {
    Bytes counts = { 0 };
    for (gsize n = MIN ((gsize) (end - text) / sizeof (Bytes), G_MAXINT8); n > 0; n--) {
      Bytes these;
      Bytes next;
      memcpy (&these, text, sizeof these);
      memcpy (&next, text + 1, sizeof next);
      counts -= (these == '\n') | ((these == '\r') & (next != '\n')); /* true is -1 */
      text += sizeof these;
    }
    for (gsize i = 0; i < sizeof counts; i++)
      count += (guint8) counts[i];
  }
  for (; text < end; text++)
    count += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
  return count;
}

/* Skips the lines that end between `from` and `to`. */
static void
skip_whole_lines (RsLines *self, const char *from, const char *to)
{
  const char *feed = memrchr (from, '\n', (gsize) (to - from));
  const char *tail = feed != NULL ? feed + 1 : from;
  const char *carriage_return = memrchr (tail, '\r', (gsize) (to - tail));
  if (carriage_return != NULL)
    tail = carriage_return + 1 + (carriage_return[1] == '\n');
  if (tail == from)
    return;
  self->number += count_line_ends (from, tail);
  self->start = (gsize) (tail - self->buffer->str);
}

gboolean
rs_lines_skip_to (RsLines *self, RsFindFunc find, gpointer data, GError **error)
{
  for (gsize searched = self->start;;) {
    const char *text = self->buffer->str;
    gsize length = self->buffer->len;
    gsize stop = self->at_end ? length : length - MIN (length, RS_FIND_MARGIN);
    if (searched < stop) {
      RsTextRange range = { text + self->start, text + searched, text + stop, text + length };
      const char *found = find (&range, data);
      skip_whole_lines (self, range.from, found != NULL ? found : range.to);
      if (found != NULL)
        return TRUE;
      searched = MAX (stop, self->start);
    }
    if (self->at_end)
      return TRUE;
    if (searched - self->start > MAX_KEPT_WHILE_SKIPPING) {
      const char *cut = g_utf8_find_next_char (text + searched - RS_FIND_MARGIN, text + searched);
      self->start = cut != NULL ? (gsize) (cut - text) : searched;
    }
    searched -= self->start;
    if (!refill (self, error))
      return FALSE;
  }
}

guint64
rs_lines_number (const RsLines *self)
{
  return self->number;
}

gboolean
rs_lines_was_terminated (const RsLines *self)
{
  return self->terminated;
}

gssize
rs_lines_read_rest (RsLines *self, void *buffer, gsize size, GError **error)
{
  gsize buffered = MIN (size, self->buffer->len - self->start);
  memcpy (buffer, self->buffer->str + self->start, buffered);
  self->start += buffered;
  gssize length = rs_stream_read (self->stream, (char *) buffer + buffered, size - buffered, error);
  return length < 0 ? -1 : (gssize) buffered + length;
}
