/* A GtkTreeModel that holds nothing but a tree. Cells get their text from the run as they are
 * drawn, so a row that is not in view costs next to nothing. */
#pragma once

#include <gtk/gtk.h>

#include "core/model/tree.h"

#define RS_TYPE_TREE_MODEL (rs_tree_model_get_type ())
G_DECLARE_FINAL_TYPE (RsTreeModel, rs_tree_model, RS, TREE_MODEL, GObject)

/* Its one column is the item. */
GtkTreeModel *rs_tree_model_new (RsTree *tree);
guint rs_tree_model_get_item (GtkTreeModel *model, const GtkTreeIter *iter);

/* The functions below are for a tree view that has such a model. */
/* RS_NO_NODE when nothing is selected. */
guint rs_tree_view_get_selected (GtkTreeView *view);
/* Expands its ancestors, selects it and scrolls to it. If it is hidden, nothing is selected. */
void rs_tree_view_select (GtkTreeView *view, guint item);
/* Selects the item, but scrolls to the top, which is what the user wants to see after sorting. */
void rs_tree_view_select_from_top (GtkTreeView *view, guint item);
/* Scrolls just far enough to bring the item into view. Its ancestors must be expanded. */
void rs_tree_view_scroll_to (GtkTreeView *view, guint item);
gboolean rs_tree_view_is_expanded (GtkTreeView *view, guint item);
/* Expands every row, or in a very large tree the first thousands. */
void rs_tree_view_expand_first (GtkTreeView *view);
/* Expands each row whose item is marked, and whose ancestors are. */
void rs_tree_view_expand (GtkTreeView *view, const guint8 *marks);
