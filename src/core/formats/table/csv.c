#include "core/formats/table/csv.h"

#include <csv.h>
#include <string.h>

#define BLOCK_SIZE 65536
#define NO_BREAK_SPACE "\xC2\xA0"

struct _RsCsv {
  struct csv_parser parser;
  GPtrArray *cells;
  gboolean is_complete;
};

/* By default libcsv also trims tabs, but here a tab may be the separator. */
static int
is_space (unsigned char byte)
{
  return byte == ' ';
}

RsCsv *
rs_csv_new (char separator)
{
  RsCsv *self = g_new0 (RsCsv, 1);
  csv_init (&self->parser, CSV_REPALL_NL);
  csv_set_delim (&self->parser, (unsigned char) separator);
  csv_set_space_func (&self->parser, is_space);
  csv_set_blk_size (&self->parser, BLOCK_SIZE);
  self->cells = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
rs_csv_free (RsCsv *self)
{
  if (self == NULL)
    return;
  csv_free (&self->parser);
  g_ptr_array_unref (self->cells);
  g_free (self);
}

static void
on_cell (void *text, size_t length, void *data)
{
  GString *cell = g_string_new_len (length > 0 ? text : "", (gssize) length);
  g_string_replace (cell, NO_BREAK_SPACE, " ", 0);
  g_ptr_array_add (((RsCsv *) data)->cells, g_strstrip (g_string_free (cell, FALSE)));
}

static void
on_row (int ending, void *data)
{
  ((RsCsv *) data)->is_complete = TRUE;
}

const GPtrArray *
rs_csv_add_line (RsCsv *self, const char *line)
{
  GPtrArray *cells = self->cells;
  if (self->is_complete)
    g_ptr_array_set_size (cells, 0);
  self->is_complete = FALSE;
  csv_parse (&self->parser, line, strlen (line), on_cell, on_row, self);
  csv_parse (&self->parser, "\n", 1, on_cell, on_row, self);
  if (!self->is_complete)
    return NULL;
  while (cells->len > 0 && *(const char *) cells->pdata[cells->len - 1] == '\0')
    g_ptr_array_remove_index (cells, cells->len - 1);
  return cells;
}
