/* A GtkTreeModel that holds nothing but a forest. Cells get their text from the run as they are
 * drawn, so a row that is not in view costs next to nothing. */
#pragma once

#include <gtk/gtk.h>

#include "core/analysis/forest.h"

#define RS_TYPE_FOREST_MODEL (rs_forest_model_get_type ())
G_DECLARE_FINAL_TYPE (RsForestModel, rs_forest_model, RS, FOREST_MODEL, GObject)

/* Its one column is the item. */
GtkTreeModel *rs_forest_model_new (RsForest *forest);
guint rs_forest_model_get_item (GtkTreeModel *model, const GtkTreeIter *iter);

/* For a tree view with such a model, or with none. */
/* RS_NO_ROW when nothing is selected. */
guint rs_forest_view_get_selected (GtkTreeView *view);
/* Expands its ancestors, selects it and scrolls to it. FALSE, and no selection, if it is hidden. */
gboolean rs_forest_view_select (GtkTreeView *view, guint item);
/* Expands each row whose item is marked, and whose ancestors are. */
void rs_forest_view_expand (GtkTreeView *view, const guint8 *marks);
/* Marks the items of the top levels, as many levels as make no great number of rows. */
guint8 *rs_forest_mark_top_levels (const RsForest *forest);
