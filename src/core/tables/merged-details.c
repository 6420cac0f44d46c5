/* A reader gives its tables of details for single intervals. A row of a flat view stands for
 * several intervals, so their tables are merged here. */
#include "core/tables/detail-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The columns that tell a kind's rows apart. */
static const char *const key_ids[RS_N_DETAILS][2] = {
  [RS_DETAIL_GPU] = { "gpu", "entry" },
  [RS_DETAIL_THREADS] = { "thread", "thread" },
  [RS_DETAIL_MATRIX] = { "called", "spent_in" },
};

typedef struct {
  const RsTable *table;
  gsize row;
  guint keys[2];
} Row;

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const Row *a = first;
  const Row *b = second;
  int order = 0;
  for (guint i = 0; i < 2 && order == 0; i++) {
    RsCell x = rs_table_get_cell (a->table, a->row, a->keys[i]);
    RsCell y = rs_table_get_cell (b->table, b->row, b->keys[i]);
    order = x.text != NULL ? g_strcmp0 (x.text, y.text) : rs_compare_numbers (x.number, y.number);
  }
  return order;
}

static double
merge_numbers (const Row *rows, guint n_rows, const char *id)
{
  double merged = NAN;
  for (const Row *at = rows; at < rows + n_rows; at++) {
    int column = rs_table_find_column (at->table, id);
    double value =
        column >= 0 ? rs_table_get_cell (at->table, at->row, (guint) column).number : NAN;
    if (g_str_equal (id, "min"))
      merged = fmin (merged, value);
    else if (g_str_equal (id, "max") || isnan (merged) || isnan (value))
      merged = fmax (merged, value);
    else
      merged += value;
  }
  return merged;
}

static void
add_merged_row (RsTable *table, const Row *rows, guint n_rows)
{
  for (guint i = 0; i < rs_table_get_n_columns (table); i++) {
    const char *id = rs_table_get_column (table, i)->id;
    int column = rs_table_find_column (rows->table, id);
    RsCell cell =
        column >= 0 ? rs_table_get_cell (rows->table, rows->row, (guint) column) : rs_cell_empty ();
    if (n_rows > 1 && cell.text == NULL && i != rows->keys[0] && i != rows->keys[1])
      cell.number = g_str_equal (id, "mean") ? merge_numbers (rows, n_rows, "sum") /
                                                   merge_numbers (rows, n_rows, "count")
                                             : merge_numbers (rows, n_rows, id);
    rs_table_add_cell (table, cell);
  }
}

static RsTable *
merge (const GPtrArray *tables, RsDetailKind kind, const char *title)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  for (guint i = 0; i < tables->len; i++) {
    Row row = { .table = tables->pdata[i] };
    for (guint key = 0; key < 2; key++)
      row.keys[key] = (guint) rs_table_find_column (row.table, key_ids[kind][key]);
    for (; row.row < rs_table_get_n_rows (row.table); row.row++)
      g_array_append_val (rows, row);
  }
  if (tables->len > 1)
    g_array_sort (rows, compare_rows);

  RsTable *merged = rs_table_new (title);
  for (guint i = 0; i < rs_table_get_n_columns (tables->pdata[0]); i++) {
    const RsColumn *column = rs_table_get_column (tables->pdata[0], i);
    rs_table_add_column (merged, column->id, column->label, column->unit, column->flags);
  }
  const Row *all = (const Row *) rows->data;
  for (guint first = 0, end = 1; first < rows->len; first = end++) {
    while (end < rows->len && compare_rows (&all[first], &all[end]) == 0)
      end++;
    add_merged_row (merged, &all[first], end - first);
  }
  return merged;
}

static GPtrArray *
gather (RsView *view, guint interval, RsDetailKind kind, guint slot)
{
  const RsRun *run = rs_view_get_run (view);
  GPtrArray *tables = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_table_free);
  RsMembers members = rs_tree_find (rs_view_get_tree (view), interval)->members;
  /* The tables of GPUs and threads include the children, so a recursive call is already in its
   * outer one. The matrix has own times, so every call counts. */
  for (guint i = 0, covered = 0; i < members.n; i++) {
    guint member = members.at[i].interval;
    gboolean counts = member >= covered || kind == RS_DETAIL_MATRIX;
    RsTable *table = counts ? rs_run_detail (run, kind, member, slot) : NULL;
    if (table != NULL)
      g_ptr_array_add (tables, table);
    covered = MAX (covered, run->intervals[member].end);
  }
  return tables;
}

RsTable *
rs_first_detail_table_new (RsView *view, guint interval, RsDetailKind kind)
{
  const RsRun *run = rs_view_get_run (view);
  for (guint slot = 0; slot < run->n_slots && run->detail_func != NULL; slot++) {
    if (!rs_rank_set_has (rs_view_get_ranks (view), slot))
      continue;
    g_autoptr (GPtrArray) tables = gather (view, interval, kind, slot);
    if (tables->len == 0)
      continue;
    const char *about = rs_table_get_title (tables->pdata[0]);
    g_autofree char *title =
        run->n_slots > 1 ? g_strdup_printf (_ ("%s, rank %d"), about, run->ranks[slot].number)
                         : g_strdup (about);
    return merge (tables, kind, title);
  }
  return NULL;
}
