#include "core/formats/tperf/numbers.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/base/text.h"
#include "core/formats/tperf/digit-lines.h"

#define BUFFER_SIZE (128 << 10)
#define LOOK_AHEAD 16 /* scan_eight may load this many bytes, however short the word is */
#define EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

struct _RsTperfNumbers {
  RsLines *lines;
  guint64 line; /* of `at` */
  char *at;
  char *whole_end; /* every word that starts before it also ends before it */
  char *end;
  gboolean exhausted;
  char buffer[BUFFER_SIZE + LOOK_AHEAD];
};

RsTperfNumbers *
rs_tperf_numbers_new (RsLines *lines)
{
  RsTperfNumbers *self = g_new0 (RsTperfNumbers, 1);
  self->lines = lines;
  self->line = rs_lines_number (lines) + 1;
  self->at = self->whole_end = self->end = self->buffer;
  return self;
}

void
rs_tperf_numbers_free (RsTperfNumbers *self)
{
  g_free (self);
}

gboolean
rs_tperf_fail_on_line (guint64 line, const char *expected, const char *found, GError **error)
{
  if (found == NULL)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("line %.0f: expected %s, found the end of the file"), (double) line,
                    expected);
  g_autofree char *start = g_strndup (found, 200);
  g_autofree char *shown = rs_text_shorten (start, 40);
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("line %.0f: expected %s, found “%s”"), (double) line,
                  expected, shown);
}

gboolean
rs_tperf_numbers_fail (const RsTperfNumbers *self, const char *expected, const char *found,
                       GError **error)
{
  return rs_tperf_fail_on_line (self->line, expected, found, error);
}

gboolean
rs_tperf_numbers_fail_on_value (const RsTperfNumbers *self, const char *expected, guint64 found,
                                GError **error)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, found);
  return rs_tperf_numbers_fail (self, expected, text, error);
}

double
rs_tperf_parse_number (const char *text)
{
  char *end = NULL;
  double number = g_ascii_strtod (text, &end);
  gboolean is_decimal = text[strspn (text, "0123456789+-.eE")] == '\0';
  return is_decimal && end > text && *end == '\0' && isfinite (number) ? number : NAN;
}

gboolean
rs_tperf_parse_integer (const char *text, guint64 *value)
{
  if (g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, value, NULL))
    return TRUE;
  double number = rs_tperf_parse_number (text);
  if (!(number >= 0 && number < 0x1p64 && number == floor (number)))
    return FALSE;
  *value = (guint64) number;
  return TRUE;
}

static inline gboolean
is_space (char c)
{
  return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Replaces NULs with question marks. They are a sign of damage, and would otherwise end the string
 * early. */
static char *
copy_word (const char *start, gsize length)
{
  char *word = g_malloc0 (length + 1);
  for (gsize i = 0; i < length; i++)
    word[i] = (char) (start[i] != '\0' ? start[i] : '?');
  return word;
}

static gboolean
refill (RsTperfNumbers *self, GError **error)
{
  gsize kept = (gsize) (self->end - self->at);
  if (kept == BUFFER_SIZE) {
    g_autofree char *word = copy_word (self->at, 100);
    return rs_tperf_numbers_fail (self, _ ("a number"), word, error);
  }
  memmove (self->buffer, self->at, kept);
  gssize length = rs_lines_read_rest (self->lines, self->buffer + kept, BUFFER_SIZE - kept, error);
  if (length < 0)
    return FALSE;
  self->exhausted = length == 0;
  self->at = self->buffer;
  self->whole_end = self->end = self->buffer + kept + length;
  *self->end = '\0';

  /* A CR at the end of the buffer is held back until the next byte shows whether it is part of a
   * CRLF. */
  if (!self->exhausted && self->whole_end[-1] == '\r')
    self->whole_end--;
  while (self->whole_end > self->buffer && !is_space (self->whole_end[-1]))
    self->whole_end--;
  return TRUE;
}

/* Moves to the next whole word, or to `whole_end` at the end of the file. */
static gboolean
skip_spaces (RsTperfNumbers *self, GError **error)
{
  for (;;) {
    for (; self->at < self->whole_end && is_space (*self->at); self->at++)
      self->line += self->at[0] == '\n' || (self->at[0] == '\r' && self->at[1] != '\n');
    if (self->at < self->whole_end || self->exhausted)
      return TRUE;
    if (!refill (self, error))
      return FALSE;
  }
}

gboolean
rs_tperf_numbers_read_word (RsTperfNumbers *self, char **word, GError **error)
{
  *word = NULL;
  if (!skip_spaces (self, error))
    return FALSE;
  const char *start = self->at;
  while (self->at < self->whole_end && !is_space (*self->at))
    self->at++;
  if (self->at > start)
    *word = copy_word (start, (gsize) (self->at - start));
  return TRUE;
}

const char *
rs_tperf_numbers_tail (const RsTperfNumbers *self)
{
  return self->exhausted && self->whole_end < self->end ? self->whole_end : NULL;
}

/* Converts the digits at the start of these 8 bytes, all at once within one 64-bit word. */
static inline guint64
scan_eight (const char *text, guint *n_digits)
{
  guint64 bytes;
  memcpy (&bytes, text, sizeof bytes);
  bytes = GUINT64_FROM_LE (bytes) ^ EACH_BYTE ('0');
  guint64 others = (bytes | (bytes + EACH_BYTE (0x80 - 10))) & EACH_BYTE (0x80);
  *n_digits = others != 0 ? (guint) __builtin_ctzll (others) / 8 : 8;
  if (*n_digits == 0)
    return 0;
  bytes <<= 8 * (8 - *n_digits);
  bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FF;
  bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFF;
  return (bytes * 10000 + (bytes >> 32)) & 0xFFFFFFFF;
}

/* Reads words of up to 16 digits, each after one separator, and stops at anything else. */
static gsize
read_plain (RsTperfNumbers *self, guint64 *values, gsize n)
{
  static const guint32 scales[] = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000 };
  char *at = self->at;
  const char *whole_end = self->whole_end;
  guint64 line = self->line;
  gsize count = 0;
  while (count < n && at < whole_end) {
    char *word = at + 1;
    gboolean starts_line = *at == '\n';
    if (G_UNLIKELY (!starts_line)) {
      starts_line = at[0] == '\r' && at[1] == '\n';
      word += starts_line;
      if (!starts_line && *at != ' ')
        break;
    }
    if (word >= whole_end)
      break;
    guint length = 0;
    guint64 value = scan_eight (word, &length);
    if (length == 8) {
      guint more = 0;
      guint64 rest = scan_eight (word + 8, &more);
      value = value * scales[more] + rest;
      length += more;
    }
    if (length == 0 || !is_space (word[length]))
      break;
    values[count++] = value;
    line += starts_line;
    at = word + length;
  }
  self->at = at;
  self->line = line;
  return count;
}

gssize
rs_tperf_numbers_read (RsTperfNumbers *self, guint64 *values, gsize n, GError **error)
{
  gsize length = 0;
  gsize count =
      rs_tperf_scan_digit_lines (self->buffer, self->at, self->whole_end, values, n, &length);
  self->at += length;
  self->line += count;
  while (count < n && (count += read_plain (self, values + count, n - count)) < n) {
    g_autofree char *word = NULL;
    if (!rs_tperf_numbers_read_word (self, &word, error))
      return -1;
    if (word == NULL)
      break;
    if (!rs_tperf_parse_integer (word, &values[count++])) {
      rs_tperf_numbers_fail (self, _ ("a whole number"), word, error);
      return -1;
    }
  }
  return (gssize) count;
}
