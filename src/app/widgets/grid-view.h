/* Shows a small RsTable in a narrow pane, without scrolling. The first column wraps. Columns that
 * do not fit go into further blocks below, each of which repeats the first column. A row's tooltip
 * has its exact values, and a line separates rows that differ in the column "section". It emits
 * "row-activated" (guint row). */
#pragma once

#include <gtk/gtk.h>

#include "core/model/table.h"

#define RS_TYPE_GRID_VIEW (rs_grid_view_get_type ())
G_DECLARE_FINAL_TYPE (RsGridView, rs_grid_view, RS, GRID_VIEW, GtkBox)

/* `spare` is the id of a column that is shown only if there is room to spare. `note` is the id of a
 * text column that appears only in tooltips. Both may be NULL, and must be static strings. */
GtkWidget *rs_grid_view_new (const char *spare, const char *note);

/* Takes the table, which may be NULL. */
void rs_grid_view_set_table (RsGridView *self, RsTable *table);
const RsTable *rs_grid_view_get_table (RsGridView *self);
