#include "core/api/private.h"

#include <math.h>

#include "core/tables/catalogue.h"
#include "core/tables/run-tables.h"
#include "core/tables/write.h"

struct RankscopeTable {
  RsTable *table;
  GArray *columns; /* the indices of the columns that CSV output has */
  GStrv notes;
};

RankscopeTable *
rs_api_wrap_table (RsTable *table, GStrv notes)
{
  RankscopeTable *self = g_new (RankscopeTable, 1);
  self->table = table;
  self->notes = notes != NULL ? g_strdupv (notes) : g_new0 (char *, 1);
  self->columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < rs_table_get_n_columns (table); i++)
    if (!(rs_table_get_column (table, i)->flags & RS_COLUMN_PEOPLE_ONLY))
      g_array_append_val (self->columns, i);
  return self;
}

RankscopeTable *
rankscope_table_new_runs (const RankscopeResults *results)
{
  return rs_api_wrap_table (rs_runs_table_new (results->loaded->runs), NULL);
}

RankscopeTable *
rankscope_table_new_tree (RankscopeRun *run)
{
  g_autoptr (RsView) view = rs_view_new (run->run, NULL, RS_VIEW_INCLUSIVE);
  g_autoptr (RsTree) outline = rs_outline_new (view, NULL);
  return rs_api_wrap_table (rs_tree_table_new (view, outline, NULL), NULL);
}

RankscopeTable *
rankscope_table_new_values (RankscopeRun *run)
{
  return rs_api_wrap_table (rs_values_table_new (run->run, &(RsValuesSpec){ 0 }), NULL);
}

RankscopeTable *
rankscope_table_new_steps (RankscopeRun *run)
{
  return rs_api_wrap_table (rs_steps_table_new (run->run, NULL, (RsStepRange){ 0 }), NULL);
}

RankscopeTable *
rankscope_table_new_findings (RankscopeRun *run)
{
  g_autoptr (RsView) view = rs_view_new (run->run, NULL, RS_VIEW_INCLUSIVE);
  const RsTableType *type = rs_table_type_find (RS_TABLES_RUN, "findings");
  return rs_api_wrap_table (rs_table_type_create (type, &(RsTableRequest){ .view = view }), NULL);
}

const char *const *
rankscope_table_get_notes (const RankscopeTable *self)
{
  return (const char *const *) self->notes;
}

void
rankscope_table_free (RankscopeTable *self)
{
  if (self == NULL)
    return;
  rs_table_free (self->table);
  g_array_unref (self->columns);
  g_strfreev (self->notes);
  g_free (self);
}

gsize
rankscope_table_get_n_rows (const RankscopeTable *self)
{
  return rs_table_get_n_rows (self->table);
}

guint
rankscope_table_get_n_columns (const RankscopeTable *self)
{
  return self->columns->len;
}

const char *
rankscope_table_get_column_id (const RankscopeTable *self, guint column)
{
  g_return_val_if_fail (column < self->columns->len, NULL);
  return rs_table_get_column (self->table, g_array_index (self->columns, guint, column))->id;
}

int
rankscope_table_find_column (const RankscopeTable *self, const char *id)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_str_equal (rankscope_table_get_column_id (self, i), id))
      return (int) i;
  return -1;
}

static RsCell
get_cell (const RankscopeTable *self, gsize row, guint column)
{
  g_return_val_if_fail (row < rs_table_get_n_rows (self->table), rs_cell_empty ());
  g_return_val_if_fail (column < self->columns->len, rs_cell_empty ());
  return rs_table_get_cell (self->table, row, g_array_index (self->columns, guint, column));
}

double
rankscope_table_get_number (const RankscopeTable *self, gsize row, guint column)
{
  RsCell cell = get_cell (self, row, column);
  return cell.text == NULL ? cell.number : NAN;
}

const char *
rankscope_table_get_text (const RankscopeTable *self, gsize row, guint column)
{
  return get_cell (self, row, column).text;
}

char *
rankscope_table_to_string (const RankscopeTable *self, RankscopeTableFormat format)
{
  static const RsTableFormat formats[] = { RS_TABLE_TEXT, RS_TABLE_CSV, RS_TABLE_JSON };
  g_return_val_if_fail ((guint) format < G_N_ELEMENTS (formats), NULL);
  return rs_table_to_string (self->table, formats[format]);
}
