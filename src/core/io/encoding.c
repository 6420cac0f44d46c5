#include "core/io/encoding.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/error.h"

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

struct _RsConverter {
  RsEncoding *encoding;
  GIConv iconv;
  GString *unconverted;
};

static gboolean
means_utf8 (const char *charset)
{
  return charset == NULL || charset[0] == '\0' || g_ascii_strcasecmp (charset, "UTF-8") == 0 ||
         g_ascii_strcasecmp (charset, "UTF8") == 0;
}

gboolean
rs_encoding_check_name (const char *charset, GError **error)
{
  g_autofree char *nothing =
      means_utf8 (charset) ? g_strdup ("") : g_convert ("", 0, "UTF-8", charset, NULL, NULL, NULL);
  return nothing != NULL ||
         rs_fail (error, RS_ERROR_USAGE,
                  _ ("unknown encoding “%s”; “iconv --list” shows the known ones"), charset);
}

RsEncoding *
rs_encoding_new (const guint8 *head, gsize head_length, const char *charset)
{
  static const struct {
    const char *bytes;
    gsize length;
    const char *charset;
  } marks[] = {
    { "\xEF\xBB\xBF", 3, NULL },       { "\xFF\xFE\0\0", 4, "UTF-32LE" },
    { "\0\0\xFE\xFF", 4, "UTF-32BE" }, { "\xFF\xFE", 2, "UTF-16LE" },
    { "\xFE\xFF", 2, "UTF-16BE" },
  };
  RsEncoding *self = g_new0 (RsEncoding, 1);
  for (guint i = 0; i < G_N_ELEMENTS (marks) && self->mark_length == 0; i++) {
    if (head_length >= marks[i].length && memcmp (head, marks[i].bytes, marks[i].length) == 0) {
      charset = marks[i].charset;
      self->mark_length = marks[i].length;
    }
  }
  self->charset = means_utf8 (charset) ? NULL : g_strdup (charset);
  return self;
}

void
rs_encoding_free (RsEncoding *self)
{
  if (self == NULL)
    return;
  g_free (self->charset);
  g_free (self);
}

char *
rs_encoding_mend (RsEncoding *self, const char *text, gsize length)
{
  if (g_utf8_validate_len (text, length, NULL))
    return NULL;
  g_atomic_int_set (&self->found_invalid, TRUE);
  return g_utf8_make_valid (text, (gssize) length);
}

char *
rs_encoding_decode (RsEncoding *self, const char *bytes, gssize length)
{
  char *text = length < 0 ? g_strdup (bytes) : g_strndup (bytes, (gsize) length);
  gsize size = strlen (text);
  /* ASCII text is not converted. Otherwise `--encoding UTF-16LE`, given for a log, would garble the
   * names in the binary files beside it. */
  if (self->charset != NULL && !g_str_is_ascii (text)) {
    g_autoptr (RsConverter) converter = rs_converter_new (self);
    GString *utf8 = g_string_sized_new (size);
    rs_converter_append (converter, text, size, utf8);
    rs_converter_finish (converter, utf8);
    g_free (text);
    return g_string_free (utf8, FALSE);
  }
  char *mended = rs_encoding_mend (self, text, size);
  if (mended == NULL)
    return text;
  g_free (text);
  return mended;
}

RsConverter *
rs_converter_new (RsEncoding *encoding)
{
  RsConverter *self = g_new (RsConverter, 1);
  *self = (RsConverter){ encoding, g_iconv_open ("UTF-8", encoding->charset), g_string_new (NULL) };
  return self;
}

void
rs_converter_free (RsConverter *self)
{
  if (self == NULL)
    return;
  g_iconv_close (self->iconv);
  g_string_free (self->unconverted, TRUE);
  g_free (self);
}

/* How many bytes to skip after invalid input. Skipping only part of a UTF-16 or UTF-32 code unit
 * would garble all the text after it. */
static gsize
unit_size (const char *charset)
{
  g_autofree char *name = g_ascii_strup (charset, -1);
  if (!g_str_has_prefix (name, "UTF"))
    return 1;
  return strstr (name, "32") != NULL ? 4 : strstr (name, "16") != NULL ? 2 : 1;
}

static void
append_replacement (RsConverter *self, GString *utf8)
{
  g_string_append (utf8, REPLACEMENT_CHARACTER);
  g_atomic_int_set (&self->encoding->found_invalid, TRUE);
}

/* Returns errno, or 0 on success. A NULL `input` flushes the converter, which in some charsets
 * holds back a letter in case an accent follows. */
static int
convert (RsConverter *self, char **input, gsize *left, GString *utf8)
{
  char converted[16384];
  char *output = converted;
  gsize room = sizeof converted;
  int failure = g_iconv (self->iconv, input, left, &output, &room) == (gsize) -1 ? errno : 0;
  g_string_append_len (utf8, converted, output - converted);
  return failure;
}

void
rs_converter_append (RsConverter *self, const void *piece, gsize length, GString *utf8)
{
  g_string_append_len (self->unconverted, piece, (gssize) length);
  char *input = self->unconverted->str;
  gsize left = self->unconverted->len;
  gsize unit = unit_size (self->encoding->charset);
  for (int failure; left > 0 && (failure = convert (self, &input, &left, utf8)) != EINVAL;) {
    if (failure != 0 && failure != E2BIG) {
      append_replacement (self, utf8);
      input += MIN (unit, left);
      left -= MIN (unit, left);
    }
  }
  g_string_erase (self->unconverted, 0, input - self->unconverted->str);
}

void
rs_converter_finish (RsConverter *self, GString *utf8)
{
  convert (self, NULL, NULL, utf8);
  if (self->unconverted->len > 0)
    append_replacement (self, utf8);
  g_string_truncate (self->unconverted, 0);
}
