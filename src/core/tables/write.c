#include "core/tables/write.h"

#include <math.h>
#include <string.h>

#define FLUSHED_BYTES 65536

static void
append (GString *out, const char *text, gsize length)
{
  if (out->len + length < out->allocated_len) {
    memcpy (out->str + out->len, text, length);
    out->len += length;
    out->str[out->len] = '\0';
  } else {
    g_string_append_len (out, text, (gssize) length);
  }
}

static void
append_number (GString *out, double number)
{
  RsShortText digits = rs_format_exact (number);
  append (out, digits.text, strlen (digits.text));
}

/* How many bytes at the start need no escape in CSV or in JSON. */
static gsize
measure_plain (const char *text)
{
  const guchar *at = (const guchar *) text;
  while (*at >= ' ' && *at < 0x7F && *at != '"' && *at != ',' && *at != '\\')
    at++;
  return (gsize) (at - (const guchar *) text);
}

/* A spreadsheet would execute a cell that starts like a formula, so such text gets an apostrophe in
 * front. A plain negative number is harmless. */
static gboolean
looks_like_formula (const char *text)
{
  if (g_ascii_isalnum (text[0]))
    return FALSE;
  const char *start = text + strspn (text, " \n");
  if (start[0] == '\0' || strchr ("=+-@\t\r", start[0]) == NULL)
    return FALSE;
  char *end = NULL;
  g_ascii_strtod (start, &end);
  return !g_ascii_isdigit (start[1]) || end == start || *end != '\0';
}

static gboolean
is_c1_control (const guchar *at)
{
  return at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
}

static void
append_csv_text (GString *out, const char *text)
{
  gsize plain = measure_plain (text);
  gboolean quoted = text[plain] != '\0' && strpbrk (text + plain, ",\"\r\n") != NULL;
  if (quoted)
    g_string_append_c (out, '"');
  if (looks_like_formula (text))
    g_string_append_c (out, '\'');
  append (out, text, plain);
  for (const guchar *at = (const guchar *) text + plain; *at != '\0'; at++) {
    /* CSV has no escapes, and is often printed: a raw control byte could drive the terminal. */
    if (is_c1_control (at))
      g_string_append_printf (out, "\\x%02x", *++at);
    else if (g_ascii_iscntrl (*at) && strchr ("\t\r\n", *at) == NULL)
      g_string_append_printf (out, "\\x%02x", *at);
    else if (*at == '"')
      g_string_append (out, "\"\"");
    else
      g_string_append_c (out, (char) *at);
  }
  if (quoted)
    g_string_append_c (out, '"');
}

static void
append_json_text (GString *out, const char *text)
{
  gsize plain = measure_plain (text);
  g_string_append_c (out, '"');
  append (out, text, plain);
  for (const guchar *at = (const guchar *) text + plain; *at != '\0'; at++) {
    if (is_c1_control (at))
      g_string_append_printf (out, "\\u%04x", *++at);
    else if (g_ascii_iscntrl (*at))
      g_string_append_printf (out, "\\u%04x", *at);
    else if (*at == '"' || *at == '\\')
      g_string_append_printf (out, "\\%c", *at);
    else
      g_string_append_c (out, (char) *at);
  }
  g_string_append_c (out, '"');
}

/* Writes the buffer out if it holds at least `least` bytes. Returns FALSE once writing has
 * failed. */
static gboolean
flush (GString *out, gsize least, FILE *stream)
{
  if (out->len < least)
    return TRUE;
  fwrite (out->str, 1, out->len, stream);
  g_string_truncate (out, 0);
  return !ferror (stream);
}

static guint *
list_data_columns (const RsTable *table, guint *n)
{
  guint *columns = g_new (guint, rs_table_get_n_columns (table) + 1);
  *n = 0;
  for (guint i = 0; i < rs_table_get_n_columns (table); i++)
    if (!(rs_table_get_column (table, i)->flags & RS_COLUMN_PEOPLE_ONLY))
      columns[(*n)++] = i;
  return columns;
}

static void
write_csv (const RsTable *self, FILE *stream)
{
  guint n_columns = 0;
  g_autofree guint *columns = list_data_columns (self, &n_columns);
  g_autoptr (GString) out = g_string_new (NULL);
  gsize n_rows = rs_table_get_n_rows (self);
  for (gsize row = 0; row <= n_rows && flush (out, FLUSHED_BYTES, stream); row++) {
    for (guint i = 0; i < n_columns; i++) {
      RsCell cell = row == 0 ? rs_cell_text (rs_table_get_column (self, columns[i])->id)
                             : rs_table_get_cell (self, row - 1, columns[i]);
      if (i > 0)
        g_string_append_c (out, ',');
      if (cell.text != NULL)
        append_csv_text (out, cell.text);
      else if (isfinite (cell.number))
        append_number (out, cell.number);
    }
    append (out, "\r\n", 2);
  }
  flush (out, 0, stream);
}

static void
write_json (const RsTable *self, FILE *stream)
{
  guint n_columns = 0;
  g_autofree guint *columns = list_data_columns (self, &n_columns);
  g_autoptr (GString) keys = g_string_new (NULL);
  g_autofree gsize *key_starts = g_new0 (gsize, n_columns + 1);
  for (guint i = 0; i < n_columns; i++) {
    g_string_append (keys, i > 0 ? ", " : "");
    append_json_text (keys, rs_table_get_column (self, columns[i])->id);
    key_starts[i + 1] = g_string_append (keys, ": ")->len;
  }

  g_autoptr (GString) out = g_string_new ("[\n");
  gsize n_rows = rs_table_get_n_rows (self);
  for (gsize row = 0; row < n_rows && flush (out, FLUSHED_BYTES, stream); row++) {
    g_string_append (out, "  {");
    for (guint i = 0; i < n_columns; i++) {
      RsCell cell = rs_table_get_cell (self, row, columns[i]);
      append (out, keys->str + key_starts[i], key_starts[i + 1] - key_starts[i]);
      if (cell.text != NULL)
        append_json_text (out, cell.text);
      else if (isfinite (cell.number))
        append_number (out, cell.number);
      else
        append (out, "null", 4);
    }
    g_string_append (out, row + 1 < n_rows ? "},\n" : "}\n");
  }
  g_string_append (out, "]\n");
  flush (out, 0, stream);
}

void
rs_table_write (const RsTable *self, RsTableFormat format, FILE *stream)
{
  if (format == RS_TABLE_CSV)
    write_csv (self, stream);
  else if (format == RS_TABLE_JSON)
    write_json (self, stream);
  else
    rs_table_write_text (self, &(RsTextLayout){ 0 }, stream);
}

char *
rs_table_to_string (const RsTable *self, RsTableFormat format)
{
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream (&text, &length);
  if (stream == NULL)
    return g_strdup ("");
  rs_table_write (self, format, stream);
  fclose (stream);
  return text;
}
