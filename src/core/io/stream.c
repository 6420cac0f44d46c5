#include "core/io/stream.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/io/inflate.h"

#define PIECE_SIZE (1U << 20)
#define CONVERTED_PIECE_SIZE 32768

struct _RsStream {
  gzFile file;
  guint64 size; /* on disk */
  guint64 produced;
  RsStreamProgressFunc progress;
  gpointer progress_data;

  RsEncoding *encoding;
  RsConverter *converter; /* NULL for bytes and for UTF-8 */
  GString *converted;
};

RsStream *
rs_stream_open (const char *path, RsEncoding *encoding, GError **error)
{
  struct stat status;
  gzFile file = stat (path, &status) == 0 ? gzopen (path, "rbe") : NULL;
  if (file == NULL) {
    g_set_error_literal (error, RS_ERROR, RS_ERROR_IO, g_strerror (errno));
    return NULL;
  }
  /* Reads of over twice this size go straight into the caller's buffer. */
  gzbuffer (file, 16384);
  RsStream *self = g_new (RsStream, 1);
  *self = (RsStream){ .file = file, .size = (guint64) status.st_size, .encoding = encoding };
  /* Skips the byte-order mark. If this fails, the next read reports the error. */
  for (gsize i = 0; encoding != NULL && i < encoding->mark_length; i++)
    (void) gzgetc (file);
  if (encoding != NULL && encoding->charset != NULL) {
    self->converter = rs_converter_new (encoding);
    self->converted = g_string_new (NULL);
  }
  return self;
}

void
rs_stream_free (RsStream *self)
{
  if (self == NULL)
    return;
  gzclose_r (self->file);
  rs_converter_free (self->converter);
  if (self->converted != NULL)
    g_string_free (self->converted, TRUE);
  g_free (self);
}

void
rs_stream_watch (RsStream *self, RsStreamProgressFunc func, gpointer data)
{
  self->progress = func;
  self->progress_data = data;
}

gboolean
rs_stream_is_gzipped (RsStream *self)
{
  return !gzdirect (self->file);
}

RsEncoding *
rs_stream_get_encoding (RsStream *self)
{
  return self->encoding;
}

static gboolean
check_file (RsStream *self, GError **error)
{
  int code = Z_OK;
  const char *message = gzerror (self->file, &code);
  if (code == Z_OK)
    return TRUE;
  /* zlib starts its message with the path, which the loader is going to add itself. */
  const char *cause = strrchr (message, ':');
  cause = cause != NULL ? cause + 2 : message;
  if (code == Z_ERRNO)
    return rs_fail (error, RS_ERROR_IO, "%s", cause);
  if (code == Z_BUF_ERROR)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("the gzip data ends too early, after %.0f bytes"),
                    (double) self->size);
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("the gzip data is damaged: %s"), cause);
}

static gboolean
check_progress (RsStream *self, GError **error)
{
  guint64 consumed = (guint64) gzoffset (self->file);
  /* A binary file may start with a long run of zeros, which compresses very well. Its output is
   * therefore compared with the size of the whole file, not with the part read so far. */
  guint64 packed = self->encoding != NULL ? consumed : MAX (consumed, self->size);
  return rs_check_inflation (self->produced, packed, error) &&
         (self->progress == NULL ||
          self->progress (self->progress_data, (double) consumed / (double) MAX (self->size, 1),
                          error));
}

static gssize
read_bytes (RsStream *self, guint8 *buffer, gsize size, GError **error)
{
  gsize done = 0;
  while (done < size) {
    guint wanted = (guint) MIN (size - done, PIECE_SIZE);
    int length = gzread (self->file, buffer + done, wanted);
    if (length <= 0)
      return (length == 0 && done > 0) || check_file (self, error) ? (gssize) done : -1;
    done += (gsize) length;
    gboolean new_stretch = (self->produced >> 16) != ((self->produced + (guint64) length) >> 16);
    self->produced += (guint64) length;
    if (new_stretch && !check_progress (self, error))
      return -1;
  }
  return (gssize) done;
}

gssize
rs_stream_read (RsStream *self, void *buffer, gsize size, GError **error)
{
  if (self->converter == NULL)
    return read_bytes (self, buffer, size, error);

  for (gssize taken = 1; self->converted->len < size && taken > 0;) {
    guint8 piece[CONVERTED_PIECE_SIZE];
    taken = read_bytes (self, piece, sizeof piece, error);
    if (taken < 0)
      return -1;
    if (taken > 0)
      rs_converter_append (self->converter, piece, (gsize) taken, self->converted);
    else
      rs_converter_finish (self->converter, self->converted);
  }
  gsize length = MIN (size, self->converted->len);
  memcpy (buffer, self->converted->str, length);
  g_string_erase (self->converted, 0, (gssize) length);
  return (gssize) length;
}

guint8 *
rs_stream_read_all (RsStream *self, gsize *size, GError **error)
{
  g_autofree guint8 *bytes = NULL;
  *size = 0;
  for (guint64 capacity = 0;;) {
    if (*size == capacity) {
      capacity += capacity / 4 + PIECE_SIZE;
      if (!rs_try_resize ((gpointer *) &bytes, capacity, 1, error))
        return NULL;
    }
    gssize length = rs_stream_read (self, bytes + *size, (gsize) capacity - *size, error);
    if (length <= 0)
      return length == 0 ? g_steal_pointer (&bytes) : NULL;
    *size += (gsize) length;
  }
}
