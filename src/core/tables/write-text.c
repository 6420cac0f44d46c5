/* Tables and paragraphs for a terminal. */
#include "core/tables/write.h"

#include <math.h>
#include <string.h>

#include "core/base/text.h"

#define GAP 2
#define LONGEST_CELL 72
/* Deeper levels stay at this indent, so that a deep tree leaves room for its names. */
#define DEEPEST_INDENT 20
/* Each cell is worked out once and kept until its page is written. A longer table goes on in
 * further pages, whose columns widen if they must. */
#define PAGE_ROWS 50000

typedef struct {
  guint index;
  const RsColumn *heading;
  guint width;
} Column;

typedef struct {
  guint start, length; /* in the page's text */
  guint indent, width; /* in terminal columns; the width includes the indent */
} Piece;

typedef struct {
  const RsTable *table;
  const RsTextLayout *layout;
  guint longest;
  Column *columns;
  guint n_columns;
  GString *text;
  Piece *pieces; /* row by row; row 0 is the heading */
  gsize n_pieces;
} Page;

/* How many bytes at the start are printable ASCII, each of which is one column wide. */
static gsize
measure_plain (const char *text)
{
  const guchar *at = (const guchar *) text;
  while (*at >= ' ' && *at < 0x7F)
    at++;
  return (gsize) (at - (const guchar *) text);
}

static void
add_piece (Page *self, Column *column, const char *text, guint indent)
{
  gsize length = measure_plain (text);
  guint width = (guint) length;
  g_autofree char *shortened = NULL;
  if (text[length] != '\0' || length > self->longest - indent) {
    text = shortened = rs_text_shorten (text, self->longest - indent);
    length = strlen (text);
    width = rs_text_width (text);
  }
  self->pieces[self->n_pieces++] =
      (Piece){ (guint) self->text->len, (guint) length, indent, indent + width };
  g_string_append_len (self->text, text, (gssize) length);
  column->width = MAX (column->width, indent + width);
}

static void
add_cell (Page *self, Column *column, RsCell cell)
{
  RsUnit unit = cell.unit != RS_UNIT_NONE ? cell.unit : column->heading->unit;
  RsColumnFlags flags = column->heading->flags;
  if (cell.label != NULL || cell.text != NULL) {
    guint depth = (flags & RS_COLUMN_TEXT) ? MIN (cell.indent, DEEPEST_INDENT) : 0;
    add_piece (self, column, cell.label != NULL ? cell.label : cell.text,
               MIN (2 * depth, self->longest / 2));
  } else if (unit == RS_UNIT_NONE && !isfinite (cell.number)) {
    add_piece (self, column, "", 0);
  } else if (flags & RS_COLUMN_CHANGE) {
    add_piece (self, column, rs_format_change (cell.number, unit).text, 0);
  } else if (self->layout->fixed_point) {
    add_piece (self, column, rs_format_fixed (cell.number, unit).text, 0);
  } else {
    add_piece (self, column, rs_format (cell.number, unit).text, 0);
  }
}

/* Writes a piece into a line of spaces, and returns where the next column starts. */
static char *
place (const Page *self, const Column *column, const Piece *piece, char *at)
{
  guint padding = column->width - piece->width;
  gboolean is_text = (column->heading->flags & RS_COLUMN_TEXT) != 0;
  memcpy (at + piece->indent + (is_text ? 0 : padding), self->text->str + piece->start,
          piece->length);
  return at + piece->indent + piece->length + padding + GAP;
}

/* Writes the first column, followed by the columns from `first` to `end` - 1. */
static void
write_block (const Page *self, guint first, guint end, gboolean with_heading, GString *out)
{
  for (const Piece *row = self->pieces + (with_heading ? 0 : self->n_columns);
       row < self->pieces + self->n_pieces; row += self->n_columns) {
    gsize room = self->layout->indent + self->columns[0].width + row[0].length + GAP;
    for (guint i = first; i < end; i++)
      room += self->columns[i].width + row[i].length + GAP;
    g_string_set_size (out, out->len + room);
    char *line = memset (out->str + out->len - room, ' ', room);
    char *at = place (self, &self->columns[0], &row[0], line + self->layout->indent);
    for (guint i = first; i < end; i++)
      at = place (self, &self->columns[i], &row[i], at);
    while (at > line && at[-1] == ' ')
      at--;
    *at = '\n';
    g_string_truncate (out, (gsize) (at + 1 - out->str));
  }
}

static void
write_page (const Page *self, gboolean is_first, FILE *stream)
{
  g_autoptr (GString) out = g_string_sized_new (2 * self->text->len);
  guint width = self->layout->width > 0 ? self->layout->width : G_MAXUINT;
  guint first = 1;
  do {
    guint used = self->layout->indent + self->columns[0].width;
    guint end = first;
    while (end < self->n_columns &&
           (end == first || used + GAP + self->columns[end].width <= width))
      used += GAP + self->columns[end++].width;
    gboolean is_split = first > 1 || end < self->n_columns;
    if (is_split && (first > 1 || !is_first))
      g_string_append_c (out, '\n');
    write_block (self, first, end, is_first || is_split, out);
    first = end;
  } while (first < self->n_columns);
  fwrite (out->str, 1, out->len, stream);
}

void
rs_table_write_text (const RsTable *self, const RsTextLayout *layout, FILE *stream)
{
  gsize n_rows = rs_table_get_n_rows (self);
  g_autofree Column *columns = g_new (Column, rs_table_get_n_columns (self) + 1);
  guint n_columns = 0;
  for (guint i = 0; i < rs_table_get_n_columns (self); i++)
    if (!(rs_table_get_column (self, i)->flags & RS_COLUMN_DATA_ONLY))
      columns[n_columns++] = (Column){ i, rs_table_get_column (self, i), 0 };
  if (n_columns == 0)
    return;

  gsize n_pieces = (MIN (n_rows, PAGE_ROWS) + 1) * n_columns;
  g_autofree Piece *pieces = g_new (Piece, n_pieces);
  g_autoptr (GString) text = g_string_sized_new (8 * n_pieces);
  guint longest = layout->width > 0 ? (layout->width - layout->indent - GAP) / 2 : LONGEST_CELL;
  Page page = { self, layout, longest, columns, n_columns, text, pieces, 0 };
  for (gsize first = 0; first == 0 || (first < n_rows && !ferror (stream)); first += PAGE_ROWS) {
    g_string_truncate (text, 0);
    page.n_pieces = 0;
    for (guint i = 0; i < n_columns; i++)
      add_piece (&page, &columns[i], columns[i].heading->label, 0);
    for (gsize row = first; row < MIN (first + PAGE_ROWS, n_rows); row++)
      for (guint i = 0; i < n_columns; i++)
        add_cell (&page, &columns[i], rs_table_get_cell (self, row, columns[i].index));
    write_page (&page, first == 0, stream);
  }
}

void
rs_write_paragraph (const char *text, guint indent, guint width, FILE *stream)
{
  gsize length = measure_plain (text);
  if (text[length] == '\0' && indent == 0 && length <= width) {
    fputs (text, stream);
    fputc ('\n', stream);
    return;
  }
  g_autofree char *printable = rs_text_printable (text);
  const char *start = printable;
  do {
    const char *end = start;
    const char *last_space = NULL;
    for (guint used = indent; *end != '\0'; end = g_utf8_next_char (end)) {
      used += g_unichar_iswide (g_utf8_get_char (end)) ? 2 : 1;
      if (used > width && end > start)
        break;
      last_space = *end == ' ' ? end : last_space;
    }
    if (*end != '\0' && *end != ' ' && last_space != NULL)
      end = last_space;
    fprintf (stream, "%*s%.*s\n", (int) indent, "", (int) (end - start), start);
    start = end + strspn (end, " ");
  } while (*start != '\0');
}
