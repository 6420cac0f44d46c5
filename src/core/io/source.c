#include "core/io/source.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/error.h"
#include "core/io/stream.h"

#define EARLY_BYTES 256
#define JUDGED_BYTES 4096

static const char *
name_archive (const RsSource *self)
{
  static const struct {
    const char *name;
    gsize offset;
    const char *signature;
  } kinds[] = {
    { "tar", 257, "ustar" },           { "zip", 0, "PK\3\4" },   { "xz", 0, "\3757zXZ" },
    { "zstd", 0, "\x28\xB5\x2F\xFD" }, { "bzip2", 4, "1AY&SY" }, { "7z", 0, "7z\xBC\xAF" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    gsize length = strlen (kinds[i].signature);
    /* The signature "ustar" could be part of a word in a log, but in a tar header a NUL comes
     * before it. */
    if (self->head_length >= kinds[i].offset + length &&
        memcmp (self->head + kinds[i].offset, kinds[i].signature, length) == 0 &&
        (!g_str_equal (kinds[i].name, "tar") || self->head[kinds[i].offset - 1] == '\0'))
      return kinds[i].name;
  }
  return NULL;
}

/* Binary data has both NULs near its start and many other control characters. A log may have one or
 * the other: NULs where two ranks wrote at the same time, or junk that a program printed. */
static gboolean
is_text (const char *bytes, gsize length)
{
  if (memchr (bytes, '\0', MIN (length, EARLY_BYTES)) == NULL)
    return TRUE;
  gsize judged = 0;
  gsize controls = 0;
  for (gsize i = 0; i < length && judged < JUDGED_BYTES; i++) {
    guchar byte = (guchar) bytes[i];
    judged += byte != '\0';
    controls += byte != '\0' && byte != '\033' && (byte < '\a' || (byte > '\r' && byte < ' '));
  }
  return judged > 0 && controls <= 1 + judged / 32;
}

/* In UTF-16, every other byte of ASCII text is a NUL. */
static gboolean
starts_like_utf16 (const guint8 *bytes, gsize length)
{
  return length >= 4 && ((bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) ||
                         (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0));
}

static void
blank_nuls (char *text, gsize length)
{
  for (char *at = text + strnlen (text, length); at < text + length; at++)
    if (*at == '\0')
      *at = ' ';
}

static char *
decode_head (const RsSource *self)
{
  const char *bytes = (const char *) self->head + self->encoding->mark_length;
  gsize length = self->head_length - self->encoding->mark_length;
  g_autoptr (GString) text = g_string_new (NULL);
  if (self->encoding->charset == NULL) {
    g_string_append_len (text, bytes, (gssize) length);
  } else {
    /* The file may turn out to be binary, so a copy of the encoding is used. Invalid bytes here
     * then cause no warning. */
    RsEncoding trial = *self->encoding;
    g_autoptr (RsConverter) converter = rs_converter_new (&trial);
    rs_converter_append (converter, bytes, length, text);
  }
  if (!is_text (text->str, text->len))
    return NULL;
  blank_nuls (text->str, text->len);
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static gboolean
read_head (RsSource *self, const char *charset, GError **error)
{
  g_autoptr (RsStream) stream = rs_stream_open (self->path, NULL, error);
  if (stream == NULL)
    return FALSE;
  self->gzipped = rs_stream_is_gzipped (stream);
  self->head = g_malloc (RS_SOURCE_HEAD_SIZE);
  gssize length = rs_stream_read (stream, self->head, RS_SOURCE_HEAD_SIZE, error);
  if (length < 0)
    return FALSE;
  if (length == 0)
    return rs_fail (error, RS_ERROR_UNRECOGNISED, _ ("the file is empty"));
  self->head_length = (gsize) length;
  self->encoding = rs_encoding_new (self->head, self->head_length, charset);
  self->archive = name_archive (self);
  self->text_head = self->archive == NULL ? decode_head (self) : NULL;
  self->looks_like_utf16 = self->text_head != NULL && self->encoding->charset == NULL &&
                           starts_like_utf16 (self->head, self->head_length);
  return TRUE;
}

RsSource *
rs_source_new (const char *path, const char *charset, GError **error)
{
  struct stat status;
  if (stat (path, &status) != 0) {
    g_set_error_literal (error, RS_ERROR, RS_ERROR_IO, g_strerror (errno));
    return NULL;
  }
  /* Opening a pipe could wait for ever, and readers may need a second pass. */
  if (!S_ISREG (status.st_mode)) {
    g_set_error_literal (error, RS_ERROR, RS_ERROR_UNRECOGNISED,
                         _ ("not a regular file; save it to one first"));
    return NULL;
  }
  g_autoptr (RsSource) self = g_new0 (RsSource, 1);
  self->path = g_strdup (path);
  self->name = g_path_get_basename (path);
  self->size = (guint64) status.st_size;
  return read_head (self, charset, error) ? g_steal_pointer (&self) : NULL;
}

void
rs_source_drop_head (RsSource *self)
{
  g_clear_pointer (&self->head, g_free);
  g_clear_pointer (&self->text_head, g_free);
  self->head_length = 0;
}

void
rs_source_free (RsSource *self)
{
  if (self == NULL)
    return;
  rs_source_drop_head (self);
  rs_encoding_free (self->encoding);
  g_free (self->name);
  g_free (self->path);
  g_free (self);
}

char *
rs_source_decode (const RsSource *self, const char *bytes, gssize length)
{
  return rs_encoding_decode (self->encoding, bytes, length);
}

char *
rs_source_read_text (const RsSource *self, gsize most, gboolean *is_whole, GError **error)
{
  g_autoptr (RsStream) stream = rs_stream_open (self->path, self->encoding, error);
  if (stream == NULL)
    return NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  for (gssize length = 1; length > 0 && text->len <= most;) {
    char piece[16384];
    length = rs_stream_read (stream, piece, sizeof piece, error);
    if (length < 0)
      return NULL;
    g_string_append_len (text, piece, length);
  }
  *is_whole = text->len <= most;
  g_string_truncate (text, most);
  blank_nuls (text->str, text->len);
  char *mended = rs_encoding_mend (self->encoding, text->str, text->len);
  return mended != NULL ? mended : g_string_free (g_steal_pointer (&text), FALSE);
}
