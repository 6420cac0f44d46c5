/* Shorter forms of the detail tables that readers supply. */
#include "core/tables/detail-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

RsTable *
rs_gpu_table_new (const RsTable *entries, gsize *row)
{
  static const char *const ids[] = { "operation", "productive", "lost", "count",
                                     "min",       "mean",       "max",  "sum" };
  double gpu = rs_table_get_named_cell (entries, *row, "gpu").number;
  const char *name = rs_table_get_named_cell (entries, *row, "name").text;
  g_autofree char *title = g_strdup_printf (_ ("GPU %.0f (%s)"), gpu, name != NULL ? name : "");
  RsTable *table = rs_table_new (title);
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++) {
    const RsColumn *column =
        rs_table_get_column (entries, (guint) rs_table_find_column (entries, ids[i]));
    rs_table_add_column (table, column->id, column->label, column->unit, column->flags);
  }

  double productive = 0;
  double lost = 0;
  for (; *row < rs_table_get_n_rows (entries) &&
         rs_table_get_named_cell (entries, *row, "gpu").number == gpu;
       ++*row) {
    for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
      rs_table_add_cell (table, rs_table_get_named_cell (entries, *row, ids[i]));
    productive += fmax (rs_table_get_named_cell (entries, *row, "productive").number, 0);
    lost += fmax (rs_table_get_named_cell (entries, *row, "lost").number, 0);
  }
  rs_table_add_cell (table, rs_cell_labelled ("total", _ ("Total")));
  rs_table_add_cell (table, rs_cell_number (productive));
  rs_table_add_cell (table, rs_cell_number (lost));
  for (guint i = 3; i < G_N_ELEMENTS (ids); i++)
    rs_table_add_cell (table, rs_cell_text (""));
  return table;
}

RsTable *
rs_thread_summary_table_new (const RsTable *threads)
{
  guint n = (guint) rs_table_get_n_rows (threads);
  RsTable *table = rs_table_new (rs_table_get_title (threads));
  rs_table_add_column (table, "quantity", _ ("Metric"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "min", _ ("Min"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "min_thread", _ ("on thread"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "mean", _ ("Mean"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "max", _ ("Max"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "max_thread", _ ("on thread"), RS_UNIT_NONE, 0);
  g_autofree double *values = g_new (double, n);
  for (guint c = 1; c < rs_table_get_n_columns (threads) && n > 0; c++) {
    const RsColumn *column = rs_table_get_column (threads, c);
    for (guint row = 0; row < n; row++)
      values[row] = rs_table_get_cell (threads, row, c).number;
    RsSpread spread = rs_spread_of (values, n, NULL);
    rs_table_add_cell (table, rs_cell_labelled (column->id, column->label));
    rs_table_add_cell (table, rs_cell_quantity (spread.min, column->unit));
    rs_table_add_cell (table, rs_table_get_cell (threads, spread.min_slot, 0));
    rs_table_add_cell (table, rs_cell_quantity (spread.mean, column->unit));
    rs_table_add_cell (table, rs_cell_quantity (spread.max, column->unit));
    rs_table_add_cell (table, rs_table_get_cell (threads, spread.max_slot, 0));
  }
  return table;
}

typedef struct {
  RsCell group;
  double sums[3];
} GroupSums;

static GroupSums *
sums_for (GArray *groups, RsCell group)
{
  for (guint i = 0; i < groups->len; i++)
    if (g_strcmp0 (g_array_index (groups, GroupSums, i).group.text, group.text) == 0)
      return &g_array_index (groups, GroupSums, i);
  GroupSums sums = { .group = group };
  g_array_append_val (groups, sums);
  return &g_array_index (groups, GroupSums, groups->len - 1);
}

RsTable *
rs_matrix_sums_table_new (const RsTable *matrix, const char *by, const char *only)
{
  static const char *const summed[] = { "calls", "productive", "wasted" };
  guint chosen = (guint) rs_table_find_column (matrix, by);
  guint other =
      (guint) rs_table_find_column (matrix, g_str_equal (by, "called") ? "spent_in" : "called");
  guint listed = only != NULL ? other : chosen;

  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (GroupSums));
  for (gsize row = 0; row < rs_table_get_n_rows (matrix); row++) {
    if (only != NULL &&
        g_ascii_strcasecmp (rs_table_get_cell (matrix, row, chosen).text, only) != 0)
      continue;
    GroupSums *group = sums_for (groups, rs_table_get_cell (matrix, row, listed));
    for (guint i = 0; i < G_N_ELEMENTS (summed); i++)
      group->sums[i] += rs_table_get_named_cell (matrix, row, summed[i]).number;
  }

  g_autofree char *title =
      g_strconcat (rs_table_get_title (matrix), only != NULL ? ": " : NULL, only, NULL);
  RsTable *table = rs_table_new (title);
  rs_table_add_column (table, "group", rs_table_get_column (matrix, listed)->label, RS_UNIT_NONE,
                       RS_COLUMN_TEXT);
  rs_table_add_column (table, "id", _ ("Group"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  for (guint i = 0; i < G_N_ELEMENTS (summed); i++) {
    const RsColumn *column =
        rs_table_get_column (matrix, (guint) rs_table_find_column (matrix, summed[i]));
    rs_table_add_column (table, column->id, column->label, column->unit, 0);
  }
  for (guint g = 0; g < groups->len; g++) {
    const GroupSums *group = &g_array_index (groups, GroupSums, g);
    rs_table_add_cell (table, group->group);
    rs_table_add_cell (table, rs_cell_text (group->group.text));
    for (guint i = 0; i < G_N_ELEMENTS (summed); i++)
      rs_table_add_cell (table, rs_cell_number (group->sums[i]));
  }
  return table;
}
