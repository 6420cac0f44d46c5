#include "core/tables/write.h"

#include <math.h>
#include <string.h>

static gboolean
is_data (const RsTable *table, guint column)
{
  return !(rs_table_get_column (table, column)->flags & RS_COLUMN_PEOPLE_ONLY);
}

/* Spreadsheets run a cell that starts like a formula, but not one that is just a number. */
static gboolean
looks_like_formula (const char *text)
{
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
append_csv_text (GString *line, const char *text)
{
  gboolean quoted = strpbrk (text, ",\"\r\n") != NULL;
  if (quoted)
    g_string_append_c (line, '"');
  if (looks_like_formula (text))
    g_string_append_c (line, '\'');
  for (const guchar *at = (const guchar *) text; *at != '\0'; at++) {
    /* CSV has no escapes, and is often printed: a raw control byte could drive the terminal. */
    if (is_c1_control (at))
      g_string_append_printf (line, "\\x%02x", *++at);
    else if (g_ascii_iscntrl (*at) && strchr ("\t\r\n", *at) == NULL)
      g_string_append_printf (line, "\\x%02x", *at);
    else if (*at == '"')
      g_string_append (line, "\"\"");
    else
      g_string_append_c (line, (char) *at);
  }
  if (quoted)
    g_string_append_c (line, '"');
}

static void
append_json_text (GString *line, const char *text)
{
  g_string_append_c (line, '"');
  for (const guchar *at = (const guchar *) text; *at != '\0'; at++) {
    if (is_c1_control (at))
      g_string_append_printf (line, "\\u%04x", *++at);
    else if (g_ascii_iscntrl (*at))
      g_string_append_printf (line, "\\u%04x", *at);
    else if (*at == '"' || *at == '\\')
      g_string_append_printf (line, "\\%c", *at);
    else
      g_string_append_c (line, (char) *at);
  }
  g_string_append_c (line, '"');
}

static void
flush_line (GString *line, const char *ending, FILE *stream)
{
  g_string_append (line, ending);
  fwrite (line->str, 1, line->len, stream);
  g_string_truncate (line, 0);
}

static void
write_csv (const RsTable *self, FILE *stream)
{
  g_autoptr (GString) line = g_string_new (NULL);
  for (gsize row = 0; row <= rs_table_get_n_rows (self) && !ferror (stream); row++) {
    const char *separator = "";
    for (guint column = 0; column < rs_table_get_n_columns (self); column++) {
      if (!is_data (self, column))
        continue;
      RsCell cell = row == 0 ? rs_cell_text (rs_table_get_column (self, column)->id)
                             : rs_table_get_cell (self, row - 1, column);
      g_string_append (line, separator);
      if (cell.text != NULL)
        append_csv_text (line, cell.text);
      else
        g_string_append (line, rs_format_exact (cell.number).text);
      separator = ",";
    }
    flush_line (line, "\r\n", stream);
  }
}

static void
write_json (const RsTable *self, FILE *stream)
{
  g_autoptr (GString) line = g_string_new (NULL);
  gsize n_rows = rs_table_get_n_rows (self);
  flush_line (line, "[\n", stream);
  for (gsize row = 0; row < n_rows && !ferror (stream); row++) {
    const char *separator = "";
    g_string_append (line, "  {");
    for (guint column = 0; column < rs_table_get_n_columns (self); column++) {
      if (!is_data (self, column))
        continue;
      RsCell cell = rs_table_get_cell (self, row, column);
      g_string_append (line, separator);
      append_json_text (line, rs_table_get_column (self, column)->id);
      g_string_append (line, ": ");
      if (cell.text != NULL)
        append_json_text (line, cell.text);
      else
        g_string_append (line,
                         isfinite (cell.number) ? rs_format_exact (cell.number).text : "null");
      separator = ", ";
    }
    flush_line (line, row + 1 < n_rows ? "},\n" : "}\n", stream);
  }
  flush_line (line, "]\n", stream);
}

void
rs_table_write (const RsTable *self, RsTableFormat format, FILE *stream)
{
  if (format == RS_TABLE_CSV)
    write_csv (self, stream);
  else if (format == RS_TABLE_JSON)
    write_json (self, stream);
  else
    rs_table_write_text (self, 0, 0, stream);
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
