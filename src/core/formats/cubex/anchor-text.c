#include "core/formats/cubex/anchor-text.h"

#include <string.h>

#include "core/io/inflate.h"

/* The text is held several times over: as bytes, decoded, quoted and parsed. */
#define COPIES 4.0
#define SPACES " \t\r\n"

static const char *
skip_past (const char *text, const char *ending)
{
  const char *found = strstr (text, ending);
  return found != NULL ? found + strlen (ending) : text + strlen (text);
}

/* Goes through one tag. For each attribute value without quotes, appends the text from *copied up
 * to it, and then the value in quotes. Returns the end of the tag. */
static const char *
quote_in_tag (const char *at, const char **copied, GString *result)
{
  while (*(at += strcspn (at, "=>")) == '=') {
    at += 1 + strspn (at + 1, SPACES);
    if (*at == '"' || *at == '\'') {
      at = skip_past (at + 1, *at == '"' ? "\"" : "'");
      continue;
    }
    const char *end = at + strcspn (at, SPACES ">");
    end -= end > at && end[-1] == '/' && *end == '>';
    g_string_append_len (result, *copied, at - *copied);
    g_string_append_printf (result, "\"%.*s\"", (int) MIN (end - at, G_MAXINT), at);
    *copied = at = end;
  }
  return at;
}

/* CubeLib writes attributes without quotes, as in <cubeplaggr cubeplaggrtype=plus>, which is not
 * valid XML. */
static char *
quote_values (const char *text)
{
  GString *result = g_string_new (NULL);
  const char *copied = text;
  for (const char *at = text; (at = strchr (at, '<')) != NULL;)
    at = strncmp (at, "<!--", 4) == 0        ? skip_past (at, "-->")
         : strncmp (at, "<![CDATA[", 9) == 0 ? skip_past (at, "]]>")
                                             : quote_in_tag (at, &copied, result);
  return g_string_free (g_string_append (result, copied), FALSE);
}

static char *
decode (const RsSource *source, GBytes *member, GError **error)
{
  gsize size = 0;
  const char *bytes = g_bytes_get_data (member, &size);
  if (!rs_check_memory (COPIES * (double) size, error))
    return NULL;
  gsize mark = size >= 3 && memcmp (bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  /* Score-P copies names byte for byte, whatever encoding the XML declares. */
  g_autofree char *text =
      rs_source_decode (source, size > 0 ? bytes + mark : "", (gssize) (size - mark));
  return quote_values (text);
}

char *
rs_cube_anchor_text_read (const RsCubeArchive *archive, const RsSource *source, GError **error)
{
  RsCubeSpan span = *rs_cube_archive_find (archive, RS_CUBE_ANCHOR);
  g_autoptr (RsCubeCursor) cursor = rs_cube_cursor_new (archive, error);
  const guint8 *bytes = cursor != NULL ? rs_cube_cursor_read (cursor, span, error) : NULL;
  if (bytes == NULL || !rs_cube_cursor_check (cursor, error))
    return NULL;
  g_autoptr (GBytes) stored = g_bytes_new_static (bytes, span.size);
  if (span.size < 2 || memcmp (bytes, "\x1F\x8B", 2) != 0)
    return decode (source, stored, error);

  g_autoptr (GBytes) inflated = rs_gunzip (stored, error);
  if (inflated == NULL)
    g_prefix_error (error, "%s: ", RS_CUBE_ANCHOR);
  return inflated != NULL ? decode (source, inflated, error) : NULL;
}
