#include "core/formats/table/sheet.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/base/text.h"
#include "core/formats/table/csv.h"

#define MAX_CELLS 100000000
#define BYTES_PER_CELL 64.0
#define ROWS_BETWEEN_CHECKS 1024
#define LONGEST_ROW (1 << 20)
#define LONGEST_QUOTE 40

void
rs_csv_sheet_free (RsCsvSheet *self)
{
  if (self == NULL)
    return;
  g_free (self->numeric);
  g_free (self->marks);
  g_array_unref (self->lines);
  g_ptr_array_unref (self->cells);
  g_string_chunk_free (self->strings);
  rs_table_header_free (self->header);
  g_free (self);
}

/* Whether the text is empty, or is what pandas, R or a spreadsheet writes for a missing value. */
static gboolean
is_unknown (const char *text)
{
  return g_strv_contains (RS_WORDS ("", "NaN", "nan", "-nan", "NA", "N/A", "#N/A"), text);
}

/* A program that appends to its file may print the header each time. */
static gboolean
repeats_header (const RsCsvSheet *self, const GPtrArray *cells)
{
  for (guint c = 0; c < cells->len; c++)
    if (g_ascii_strcasecmp (cells->pdata[c], rs_table_heading (self->header, c)->label) != 0)
      return FALSE;
  return cells->len == self->n_columns;
}

static gboolean
has_cell (const GPtrArray *cells, guint column)
{
  return column < cells->len && *(const char *) cells->pdata[column] != '\0';
}

static gboolean
add_row (RsCsvSheet *self, const GPtrArray *cells, guint64 line, GError **error)
{
  if (cells->len > self->n_columns)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    self->header->separator == ','
                        ? _ ("line %.0f: expected %u cells, found %u; a name with a comma, or a "
                             "number with a decimal comma, needs quotes")
                        : _ ("line %.0f: expected %u cells, found %u"),
                    (double) line, self->n_columns, cells->len);
  if (cells->len == 0 || repeats_header (self, cells))
    return TRUE;
  if (!has_cell (cells, self->header->column[RS_FIELD_TIME]) &&
      !has_cell (cells, self->header->column[RS_FIELD_OWN_TIME])) {
    self->first_timeless_line = self->first_timeless_line > 0 ? self->first_timeless_line : line;
    return TRUE;
  }
  if (self->n_rows % ROWS_BETWEEN_CHECKS == 0 &&
      !(rs_check_limit (self->cells->len, MAX_CELLS, _ ("cells"), error) &&
        rs_check_memory (self->cells->len * BYTES_PER_CELL, error)))
    return FALSE;
  for (guint c = 0; c < self->n_columns; c++) {
    const char *text = c < cells->len ? cells->pdata[c] : "";
    g_ptr_array_add (self->cells, g_string_chunk_insert (self->strings, text));
    RsMarks marks = rs_written_number_read (text).marks;
    self->marks[c] |= marks != (RS_MARK_POINT | RS_MARK_COMMA) ? marks : 0;
    self->numeric[c] &= marks != 0 || is_unknown (text);
  }
  g_array_append_val (self->lines, line);
  self->n_rows++;
  return TRUE;
}

static guint
count_bytes (const char *text, char byte)
{
  guint n = 0;
  for (; *text != '\0'; text++)
    n += *text == byte;
  return n;
}

static gboolean
must_hold_numbers (const RsTableHeader *header, guint column)
{
  const guint *of = header->column;
  return column == of[RS_FIELD_TIME] || column == of[RS_FIELD_OWN_TIME] ||
         column == of[RS_FIELD_CALLS];
}

/* Fails with an error about the first cell in the column that is not a number. */
static gboolean
refuse_text (const RsCsvSheet *self, guint column, GError **error)
{
  double number = 0;
  for (guint row = 0; row < self->n_rows; row++)
    if (!rs_csv_sheet_number (self, row, column, &number, error))
      break;
  return FALSE;
}

static gboolean
read_rows (RsCsvSheet *self, RsLines *lines, GError **error)
{
  g_autoptr (RsCsv) csv = rs_csv_new (self->header->separator);
  GError *failure = NULL;
  guint64 start = 0; /* the line on which the current row began, or 0 between rows */
  gsize length = 0;
  for (const char *line; failure == NULL && (line = rs_lines_next (lines, &failure)) != NULL;) {
    guint64 number = rs_lines_number (lines);
    if (number <= self->header->line || (start == 0 && line[strspn (line, " ")] == '#'))
      continue;
    length = (start > 0 ? length : 0) + strlen (line) + 1;
    start = start > 0 ? start : number;
    if (length > LONGEST_ROW)
      break;
    const GPtrArray *cells = rs_csv_add_line (csv, line);
    if (cells == NULL)
      continue;
    guint n_before = self->n_rows;
    add_row (self, cells, start, &failure);
    if (self->first_short_line == 0 && self->n_rows > n_before && start == number &&
        count_bytes (line, self->header->separator) + 1 < self->n_columns)
      self->first_short_line = number;
    start = 0;
  }
  if (failure != NULL) {
    g_propagate_error (error, failure);
    return FALSE;
  }
  if (start > 0)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("line %.0f: a quote is not closed, or the row is longer than 1 MiB"),
                    (double) start);
  for (guint c = 0; self->n_rows > 0 && c < self->n_columns; c++)
    if (!self->numeric[c] && must_hold_numbers (self->header, c))
      return refuse_text (self, c, error);
  return self->n_rows > 0 ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("expected times under the header, found none"));
}

RsCsvSheet *
rs_csv_sheet_read (RsReading *reading, const RsSource *source, GError **error)
{
  gboolean is_whole = FALSE;
  g_autofree char *head = rs_source_read_text (source, RS_SOURCE_HEAD_SIZE, &is_whole, error);
  if (head == NULL)
    return NULL;
  g_autoptr (RsCsvSheet) self = g_new0 (RsCsvSheet, 1);
  self->strings = g_string_chunk_new (65536);
  self->cells = g_ptr_array_new ();
  self->lines = g_array_new (FALSE, FALSE, sizeof (guint64));
  self->header = rs_table_header_find (head);
  if (self->header == NULL) {
    (void) rs_fail (error, RS_ERROR_UNRECOGNISED,
                    _ ("expected times under the header, found none"));
    return NULL;
  }
  if (self->header->fault != NULL) {
    g_propagate_error (error, g_steal_pointer (&self->header->fault));
    return NULL;
  }
  self->n_columns = self->header->headings->len;
  self->marks = g_new0 (RsMarks, self->n_columns);
  self->numeric = g_new (gboolean, self->n_columns);
  for (guint c = 0; c < self->n_columns; c++)
    self->numeric[c] = TRUE;
  g_autoptr (RsLines) lines = rs_reading_open_lines (reading, source, error);
  return lines != NULL && read_rows (self, lines, error) ? g_steal_pointer (&self) : NULL;
}

const char *
rs_csv_sheet_text (const RsCsvSheet *self, guint row, guint column)
{
  return column != RS_NO_FIELD ? self->cells->pdata[(gsize) row * self->n_columns + column] : "";
}

const char *
rs_csv_sheet_field (const RsCsvSheet *self, guint row, RsField field)
{
  return rs_csv_sheet_text (self, row, self->header->column[field]);
}

gboolean
rs_csv_sheet_is_blank (const RsCsvSheet *self, guint row, guint column)
{
  const char *text = rs_csv_sheet_text (self, row, column);
  return text[0] == '\0' || (is_unknown (text) && !rs_table_is_field (self->header, column));
}

double
rs_csv_sheet_line (const RsCsvSheet *self, guint row)
{
  return (double) g_array_index (self->lines, guint64, row);
}

gboolean
rs_csv_sheet_is_numeric (const RsCsvSheet *self, guint column)
{
  return self->numeric[column];
}

gboolean
rs_csv_sheet_refuse (const RsCsvSheet *self, guint row, guint column, const char *expected,
                     GError **error)
{
  g_autofree char *quote = rs_text_shorten (rs_csv_sheet_text (self, row, column), LONGEST_QUOTE);
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("line %.0f, column “%s”: expected %s, found “%s”"),
                  rs_csv_sheet_line (self, row), rs_table_heading (self->header, column)->label,
                  expected, quote);
}

/* Chooses the decimal mark for a number that can be read in two ways, such as 1,234 or 1.234. The
 * column's other numbers decide, and failing those the rest of the table. If nothing decides, a
 * point is a decimal point, because programs print it so. A comma is then a decimal comma only in a
 * time, in a table separated by semicolons. Returns both marks or neither if it stays in doubt. */
static RsMarks
choose_mark (const RsCsvSheet *self, guint column, const char *text)
{
  RsMarks marks = self->marks[column];
  for (guint c = 0; self->marks[column] == 0 && c < self->n_columns; c++)
    marks |= self->numeric[c] ? self->marks[c] : 0;
  if (marks != 0)
    return marks;
  if (strchr (text, '.') != NULL)
    return RS_MARK_POINT;
  gboolean is_time = rs_table_heading (self->header, column)->divisor > 0;
  return self->header->separator == ';' && is_time ? RS_MARK_COMMA : 0;
}

gboolean
rs_csv_sheet_number (const RsCsvSheet *self, guint row, guint column, double *number,
                     GError **error)
{
  const char *text = rs_csv_sheet_text (self, row, column);
  *number = NAN;
  if (rs_csv_sheet_is_blank (self, row, column))
    return TRUE;
  RsWrittenNumber written = rs_written_number_read (text);
  if (written.marks == 0)
    return rs_csv_sheet_refuse (self, row, column, _ ("a number"), error);
  RsMarks mark = written.marks;
  if (mark == (RS_MARK_POINT | RS_MARK_COMMA))
    mark =
        written.with_point == written.with_comma ? RS_MARK_POINT : choose_mark (self, column, text);
  *number = mark == RS_MARK_POINT ? written.with_point : written.with_comma;
  return mark == RS_MARK_POINT || mark == RS_MARK_COMMA ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("line %.0f, column “%s”: “%s” could be %s or %s; write all numbers with the "
                     "same decimal mark, and without separators of thousands"),
                  rs_csv_sheet_line (self, row), rs_table_heading (self->header, column)->label,
                  text, rs_format_exact (written.with_point).text,
                  rs_format_exact (written.with_comma).text);
}

gboolean
rs_csv_sheet_whole_number (const RsCsvSheet *self, guint row, RsField field, int least, int most,
                           int *number, GError **error)
{
  guint column = self->header->column[field];
  double value = NAN;
  if (!rs_csv_sheet_number (self, row, column, &value, error))
    return FALSE;
  if (value < least || value > most || value > floor (value)) {
    g_autofree char *expected = g_strdup_printf (_ ("a whole number from %d to %d"), least, most);
    return rs_csv_sheet_refuse (self, row, column, expected, error);
  }
  *number = isnan (value) ? -1 : (int) value;
  return TRUE;
}
