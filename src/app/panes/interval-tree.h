/* The table of the selected run's intervals. Emits "interval-chosen" when the user picks one. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/selection.h"
#include "core/analysis/outline.h"

#define RS_TYPE_INTERVAL_TREE (rs_interval_tree_get_type ())
G_DECLARE_FINAL_TYPE (RsIntervalTree, rs_interval_tree, RS, INTERVAL_TREE, GtkScrolledWindow)

/* The settings say which columns to show. */
void rs_interval_tree_attach (RsIntervalTree *self, RsSelection *selection, GSettings *settings);
GtkTreeView *rs_interval_tree_get_view (RsIntervalTree *self);

/* Takes the focus, search and least share from `filter`; the table itself decides the order. */
void rs_interval_tree_set_filter (RsIntervalTree *self, const RsOutlineSpec *filter);
void rs_interval_tree_select_first_match (RsIntervalTree *self);
guint rs_interval_tree_count_rows (RsIntervalTree *self);

/* The table as shown, for another thread to write. */
RsTable *rs_interval_tree_new_table (RsIntervalTree *self);
