#include "chart/canvas/sheet.h"

#include <math.h>

/* A column holds cells only up to the last row that gave it a value. */
typedef struct {
  const char *id;
  gboolean is_text;
  GArray *cells; /* of doubles, or of texts */
} Column;

struct _RsSheet {
  GArray *columns;
  GStringChunk *texts;
  guint n_rows;
  const char *unit;
};

RsSheet *
rs_sheet_new (void)
{
  RsSheet *self = g_new0 (RsSheet, 1);
  self->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  self->texts = g_string_chunk_new (1024);
  return self;
}

static void
sheet_free (gpointer data)
{
  RsSheet *self = data;
  for (guint i = 0; i < self->columns->len; i++)
    g_array_unref (g_array_index (self->columns, Column, i).cells);
  g_array_unref (self->columns);
  g_string_chunk_free (self->texts);
  g_free (self);
}

void
rs_sheet_set_unit (RsSheet *self, RsUnit unit)
{
  self->unit = rs_unit_id (unit);
}

void
rs_sheet_add_row (RsSheet *self)
{
  self->n_rows++;
}

static GArray *
find_cells (RsSheet *self, const char *id, gboolean is_text)
{
  for (guint i = 0; i < self->columns->len; i++) {
    const Column *column = &g_array_index (self->columns, Column, i);
    if (column->is_text == is_text && g_str_equal (column->id, id))
      return column->cells;
  }
  Column column = { g_string_chunk_insert (self->texts, id), is_text,
                    g_array_new (FALSE, TRUE, is_text ? sizeof (char *) : sizeof (double)) };
  g_array_append_val (self->columns, column);
  return column.cells;
}

void
rs_sheet_put (RsSheet *self, const char *column, double number)
{
  if (isnan (number))
    return;
  GArray *cells = find_cells (self, column, FALSE);
  while (cells->len < self->n_rows)
    g_array_append_vals (cells, &(double){ NAN }, 1);
  g_array_index (cells, double, self->n_rows - 1) = number;
}

void
rs_sheet_put_text (RsSheet *self, const char *column, const char *text)
{
  if (text == NULL)
    return;
  GArray *cells = g_array_set_size (find_cells (self, column, TRUE), self->n_rows);
  g_array_index (cells, const char *, self->n_rows - 1) =
      g_string_chunk_insert_const (self->texts, text);
}

void
rs_sheet_put_stacks (RsSheet *self, const RsParts *parts, const RsStacks *stacks)
{
  gboolean is_own_part = parts->host.n_parts == 1 && parts->host.parts[0] == parts->metric;
  if (!is_own_part && parts->host.n_parts > 0 && !isnan (stacks->host.whole)) {
    for (guint i = 0; i < parts->host.n_parts; i++)
      rs_sheet_put (self, parts->host.parts[i]->id, stacks->host.parts[i]);
    rs_sheet_put (self, "unattributed", stacks->host.unattributed);
  }
  for (guint i = 0; i < parts->gpu.n_parts; i++)
    rs_sheet_put (self, parts->gpu.parts[i]->id, stacks->gpu.parts[i]);
}

static RsCell
get_cell (gpointer data, gsize row, guint index)
{
  const RsSheet *self = data;
  if (index == self->columns->len)
    return rs_cell_text (self->unit);
  const Column *column = &g_array_index (self->columns, Column, index);
  if (row >= column->cells->len)
    return rs_cell_empty ();
  return column->is_text ? rs_cell_text (g_array_index (column->cells, const char *, row))
                         : rs_cell_number (g_array_index (column->cells, double, row));
}

RsTable *
rs_sheet_finish (RsSheet *self)
{
  RsTable *table = rs_table_new_computed (NULL, self->n_rows, get_cell, self, sheet_free);
  for (guint i = 0; i < self->columns->len; i++) {
    const Column *column = &g_array_index (self->columns, Column, i);
    rs_table_add_column (table, column->id, column->id, RS_UNIT_NUMBER,
                         column->is_text ? RS_COLUMN_TEXT : 0);
  }
  if (self->unit != NULL)
    rs_table_add_column (table, "unit", "unit", RS_UNIT_NONE, RS_COLUMN_TEXT);
  return table;
}
