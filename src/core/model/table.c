#include "core/model/table.h"

#include <math.h>

#include "core/base/text.h"

struct _RsTable {
  GStringChunk *strings;
  const char *title;
  GArray *columns;
  GArray *cells;
  RsTree *tree;
  gsize n_computed_rows;
  RsCellFunc func;
  gpointer data;
  GDestroyNotify destroy;
};

RsCell
rs_cell_number (double number)
{
  return (RsCell){ .number = number };
}

RsCell
rs_cell_quantity (double number, RsUnit unit)
{
  return (RsCell){ .number = number, .unit = unit };
}

RsCell
rs_cell_text (const char *text)
{
  return (RsCell){ .number = NAN, .text = text };
}

RsCell
rs_cell_labelled (const char *text, const char *label)
{
  return (RsCell){ .number = NAN, .text = text, .label = label };
}

RsCell
rs_cell_empty (void)
{
  return (RsCell){ .number = NAN };
}

static const char *
keep (RsTable *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->strings, text) : NULL;
}

RsTable *
rs_table_new (const char *title)
{
  RsTable *self = g_new0 (RsTable, 1);
  self->strings = g_string_chunk_new (512);
  self->title = keep (self, title);
  self->columns = g_array_new (FALSE, FALSE, sizeof (RsColumn));
  self->cells = g_array_new (FALSE, FALSE, sizeof (RsCell));
  return self;
}

RsTable *
rs_table_new_computed (const char *title, gsize n_rows, RsCellFunc func, gpointer data,
                       GDestroyNotify destroy)
{
  RsTable *self = rs_table_new (title);
  self->n_computed_rows = n_rows;
  self->func = func;
  self->data = data;
  self->destroy = destroy;
  return self;
}

void
rs_table_free (RsTable *self)
{
  if (self == NULL)
    return;
  if (self->destroy != NULL)
    self->destroy (self->data);
  g_array_unref (self->cells);
  g_clear_pointer (&self->tree, rs_tree_unref);
  g_array_unref (self->columns);
  g_string_chunk_free (self->strings);
  g_free (self);
}

void
rs_table_add_column (RsTable *self, const char *id, const char *label, RsUnit unit,
                     RsColumnFlags flags)
{
  g_return_if_fail (self->cells->len == 0);
  RsColumn column = { keep (self, id), keep (self, label != NULL ? label : id), unit, flags };
  g_array_append_val (self->columns, column);
}

void
rs_table_add_cell (RsTable *self, RsCell cell)
{
  cell.text = keep (self, cell.text);
  cell.label = keep (self, cell.label);
  g_array_append_val (self->cells, cell);
}

RsTable *
rs_table_new_like (const RsTable *model)
{
  RsTable *self = rs_table_new (model->title);
  for (guint i = 0; i < model->columns->len; i++) {
    const RsColumn *column = rs_table_get_column (model, i);
    rs_table_add_column (self, column->id, column->label, column->unit, column->flags);
  }
  return self;
}

void
rs_table_add_row_of (RsTable *self, const RsTable *model, gsize row)
{
  for (guint i = 0; i < model->columns->len; i++)
    rs_table_add_cell (self, rs_table_get_cell (model, row, i));
}

void
rs_table_set_tree (RsTable *self, RsTree *tree)
{
  g_return_if_fail (self->tree == NULL);
  self->tree = rs_tree_ref (tree);
}

RsTree *
rs_table_get_tree (const RsTable *self)
{
  return self->tree;
}

const char *
rs_table_get_title (const RsTable *self)
{
  return self->title;
}

gsize
rs_table_get_n_rows (const RsTable *self)
{
  return self->func != NULL ? self->n_computed_rows
                            : self->cells->len / MAX (self->columns->len, 1);
}

guint
rs_table_get_n_columns (const RsTable *self)
{
  return self->columns->len;
}

const RsColumn *
rs_table_get_column (const RsTable *self, guint column)
{
  return &g_array_index (self->columns, RsColumn, column);
}

int
rs_table_find_column (const RsTable *self, const char *id)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_str_equal (rs_table_get_column (self, i)->id, id))
      return (int) i;
  return -1;
}

RsCell
rs_table_get_cell (const RsTable *self, gsize row, guint column)
{
  if (self->func != NULL)
    return self->func (self->data, row, column);
  return g_array_index (self->cells, RsCell, row * self->columns->len + column);
}

RsCell
rs_table_get_named_cell (const RsTable *self, gsize row, const char *id)
{
  return rs_table_get_cell (self, row, (guint) rs_table_find_column (self, id));
}

char *
rs_table_format_cell (const RsTable *self, gsize row, guint column)
{
  const RsColumn *heading = rs_table_get_column (self, column);
  RsCell cell = rs_table_get_cell (self, row, column);
  if (cell.label != NULL || cell.text != NULL)
    return rs_text_printable (cell.label != NULL ? cell.label : cell.text);

  RsUnit unit = cell.unit != RS_UNIT_NONE ? cell.unit : heading->unit;
  if (!isfinite (cell.number) && unit == RS_UNIT_NONE)
    return g_strdup ("");
  if (heading->flags & RS_COLUMN_CHANGE)
    return g_strdup (rs_format_change (cell.number, unit).text);
  return g_strdup (rs_format (cell.number, unit).text);
}
