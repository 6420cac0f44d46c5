#include "core/formats/tau/java-input.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/error.h"

#define PIECE_SIZE 4096

static void
read_bytes (RsJavaInput *self, void *buffer, gsize size)
{
  for (gsize done = 0; self->error == NULL && done < size;) {
    gssize length =
        rs_stream_read (self->stream, (char *) buffer + done, size - done, &self->error);
    if (length == 0)
      g_set_error (&self->error, RS_ERROR, RS_ERROR_DAMAGED,
                   _ ("byte %.0f: expected more of %s, found the end of the file"),
                   (double) self->offset, self->section);
    done += (gsize) MAX (length, 0);
    self->offset += (guint64) MAX (length, 0);
  }
  if (self->error != NULL)
    memset (buffer, 0, size);
}

gint32
rs_java_read_int (RsJavaInput *self)
{
  gint32 value = 0;
  read_bytes (self, &value, sizeof value);
  return GINT32_FROM_BE (value);
}

gint32
rs_java_read_int_in (RsJavaInput *self, gint32 least, gint32 most)
{
  gint32 value = rs_java_read_int (self);
  if (self->error == NULL && (value < least || value > most))
    g_set_error (&self->error, RS_ERROR, RS_ERROR_DAMAGED,
                 _ ("byte %.0f, in %s: expected a number from %d to %d, found %d"),
                 (double) (self->offset - sizeof value), self->section, least, most, value);
  return self->error == NULL ? value : least;
}

double
rs_java_read_double (RsJavaInput *self)
{
  guint64 bits = 0;
  read_bytes (self, &bits, sizeof bits);
  bits = GUINT64_FROM_BE (bits);
  double value = 0;
  memcpy (&value, &bits, sizeof value);
  return value;
}

/* Returns the ten bits of the surrogate that is encoded at `at`, or -1 if there is none. `mark` is
 * 0xA0 for a high surrogate and 0xB0 for a low one. */
static int
surrogate_at (const guint8 *at, guint8 mark)
{
  return at[0] == 0xED && (at[1] & 0xF0) == mark && (at[2] & 0xC0) == 0x80
             ? (at[1] & 0x0F) << 6 | (at[2] & 0x3F)
             : -1;
}

/* Converts Java's modified UTF-8 to standard UTF-8 in place, and returns the new length. Java
 * writes NUL as two bytes, and a character beyond U+FFFF as two surrogates. The text must be
 * followed by a NUL. */
static gsize
make_standard (char *text, gsize length)
{
  char *out = text;
  for (const guint8 *at = (guint8 *) text, *end = at + length; at < end;) {
    int high = surrogate_at (at, 0xA0);
    int low = high >= 0 ? surrogate_at (at + 3, 0xB0) : -1;
    if (low >= 0) {
      out += g_unichar_to_utf8 (0x10000 + (gunichar) (high << 10 | low), out);
      at += 6;
    } else if (at[0] == 0 || (at[0] == 0xC0 && at[1] == 0x80)) {
      at += at[0] == 0 ? 1 : 2;
      *out++ = ' ';
    } else {
      *out++ = (char) *at++;
    }
  }
  *out = '\0';
  return (gsize) (out - text);
}

char *
rs_java_read_string (RsJavaInput *self)
{
  guint16 length = 0;
  read_bytes (self, &length, sizeof length);
  length = GUINT16_FROM_BE (length);
  g_autofree char *text = g_malloc0 (length + 1U);
  read_bytes (self, text, length);
  char *mended = rs_encoding_mend (self->encoding, text, make_standard (text, length));
  return mended != NULL ? mended : g_steal_pointer (&text);
}

void
rs_java_skip (RsJavaInput *self, guint64 size)
{
  char piece[PIECE_SIZE];
  for (; size > 0 && self->error == NULL; size -= MIN (size, sizeof piece))
    read_bytes (self, piece, MIN (size, sizeof piece));
}

void
rs_java_skip_to_end (RsJavaInput *self)
{
  char piece[PIECE_SIZE];
  for (gssize length = 1; length > 0 && self->error == NULL;)
    length = rs_stream_read (self->stream, piece, sizeof piece, &self->error);
}
