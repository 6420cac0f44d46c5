/* Shows any RsTable, and lets the user sort it by any column. Its property "sort" is an order as
 * workspace/table-order.h describes it. It emits "row-chosen" (guint row) when the user selects
 * one. */
#pragma once

#include <gtk/gtk.h>

#include "core/model/table.h"

#define RS_TYPE_TABLE_VIEW (rs_table_view_get_type ())
G_DECLARE_FINAL_TYPE (RsTableView, rs_table_view, RS, TABLE_VIEW, GtkScrolledWindow)

typedef struct {
  /* From -1 for a large gain to 1 for a large loss; 0 leaves the cell plain. Optional. */
  double (*tone) (gpointer data, gsize row, guint column);
  gboolean (*shows_column) (gpointer data, guint column); /* optional */
  gboolean (*opens_row) (gpointer data, gsize row);       /* which rows of a tree start expanded */
  gpointer data;
} RsTableHooks;

/* A view that is only as tall as its rows, up to a limit, for use in a popover. */
GtkWidget *rs_table_view_new_compact (void);

void rs_table_view_set_hooks (RsTableView *self, const RsTableHooks *hooks);

/* Takes the table, which may be NULL. */
void rs_table_view_set_table (RsTableView *self, RsTable *table);
const RsTable *rs_table_view_get_table (RsTableView *self);
void rs_table_view_select (RsTableView *self, guint row);
