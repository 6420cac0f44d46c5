#include "core/base/text.h"

#include <string.h>

/* Line separators and bidirectional controls would rearrange the text around them, and XML forbids
 * U+FFFE and U+FFFF. */
static gboolean
moves_text (gunichar c)
{
  return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

char *
rs_text_printable (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_sized_new (strlen (valid));
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);
    if (c == '\n')
      g_string_append (out, "\\n");
    else if (c == '\t')
      g_string_append (out, "\\t");
    else if (c < 0x20 || (c >= 0x7F && c < 0xA0))
      g_string_append_printf (out, "\\x%02x", c);
    else if (moves_text (c))
      g_string_append_printf (out, "\\u%04x", c);
    else
      g_string_append_unichar (out, c);
  }
  return g_string_free (out, FALSE);
}

static guint
character_width (const char *at)
{
  gunichar c = g_utf8_get_char (at);
  if (c < 0x80)
    return 1;
  if (g_unichar_iszerowidth (c))
    return 0;
  return g_unichar_iswide (c) ? 2 : 1;
}

guint
rs_text_width (const char *text)
{
  guint width = 0;
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    width += character_width (at);
  return width;
}

/* A damaged file can hold a line of many megabytes. Its middle is about to be cut out anyway, so
 * only the two ends are escaped. */
static char *
printable_ends (const char *text, guint width)
{
  gsize length = strlen (text);
  guint64 enough = 4096 + 16 * (guint64) width;
  if (length <= 2 * enough)
    return rs_text_printable (text);
  const char *head_end = text + enough;
  const char *tail = text + length - enough;
  for (guint i = 0; i < 3; i++) {
    head_end -= (*head_end & 0xC0) == 0x80;
    tail += (*tail & 0xC0) == 0x80;
  }
  g_autofree char *ends = g_strdup_printf ("%.*s...%s", (int) (head_end - text), text, tail);
  return rs_text_printable (ends);
}

char *
rs_text_shorten (const char *text, guint width)
{
  g_autofree char *printable = printable_ends (text, width);
  if (rs_text_width (printable) <= width)
    return g_steal_pointer (&printable);

  guint used = 1;
  const char *head_end = printable;
  while (used + character_width (head_end) <= width / 2 + 1) {
    used += character_width (head_end);
    head_end = g_utf8_next_char (head_end);
  }
  const char *tail = printable + strlen (printable);
  while (used + character_width (g_utf8_prev_char (tail)) <= width) {
    tail = g_utf8_prev_char (tail);
    used += character_width (tail);
  }
  return g_strdup_printf ("%.*s…%s", (int) (head_end - printable), printable, tail);
}

RsPlainLocale
rs_plain_locale_enter (void)
{
  static locale_t plain;
  if (g_once_init_enter (&plain))
    g_once_init_leave (&plain, newlocale (LC_ALL_MASK, "C", (locale_t) 0));
  return (RsPlainLocale){ uselocale (plain) };
}

void
rs_plain_locale_leave (RsPlainLocale *self)
{
  uselocale (self->previous);
}
