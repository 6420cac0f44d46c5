#include "app/widgets/forest-model.h"

#define MOST_ROWS_EXPANDED 200
#define MOST_LEVELS_EXPANDED 7

struct _RsForestModel {
  GObject parent_instance;
  RsForest *forest;
};

static void tree_model_init (GtkTreeModelIface *iface);

G_DEFINE_TYPE_WITH_CODE (RsForestModel, rs_forest_model, G_TYPE_OBJECT,
                         G_IMPLEMENT_INTERFACE (GTK_TYPE_TREE_MODEL, tree_model_init))

static const RsForest *
forest_of (GtkTreeModel *model)
{
  return ((RsForestModel *) model)->forest;
}

static guint
row_of (const GtkTreeIter *iter)
{
  return iter != NULL ? GPOINTER_TO_UINT (iter->user_data) : RS_NO_ROW;
}

static gboolean
point_at (GtkTreeIter *iter, guint row)
{
  *iter = (GtkTreeIter){ .stamp = row != RS_NO_ROW, .user_data = GUINT_TO_POINTER (row) };
  return row != RS_NO_ROW;
}

static GtkTreePath *
path_of (const RsForest *forest, guint row)
{
  gsize depth = forest->rows[row].depth + 1;
  g_autofree int *indices = g_new (int, depth);
  for (; row != RS_NO_ROW; row = forest->rows[row].parent)
    indices[forest->rows[row].depth] = (int) forest->rows[row].position;
  return gtk_tree_path_new_from_indicesv (indices, depth);
}

static GtkTreeModelFlags
get_flags (GtkTreeModel *model)
{
  const RsForest *forest = forest_of (model);
  return GTK_TREE_MODEL_ITERS_PERSIST |
         (forest->n_top_rows == forest->n_rows ? GTK_TREE_MODEL_LIST_ONLY : 0);
}

static int
get_n_columns (GtkTreeModel *model)
{
  return 1;
}

static GType
get_column_type (GtkTreeModel *model, int column)
{
  return G_TYPE_UINT;
}

static gboolean
get_iter (GtkTreeModel *model, GtkTreeIter *iter, GtkTreePath *path)
{
  int depth = 0;
  const int *indices = gtk_tree_path_get_indices_with_depth (path, &depth);
  guint row = RS_NO_ROW;
  for (int i = 0; i < depth && (i == 0 || row != RS_NO_ROW); i++)
    row = rs_forest_get_child (forest_of (model), row, (guint) indices[i]);
  return point_at (iter, row);
}

static GtkTreePath *
get_path (GtkTreeModel *model, GtkTreeIter *iter)
{
  return path_of (forest_of (model), row_of (iter));
}

static void
get_value (GtkTreeModel *model, GtkTreeIter *iter, int column, GValue *value)
{
  g_value_set_uint (g_value_init (value, G_TYPE_UINT), rs_forest_model_get_item (model, iter));
}

static gboolean
iter_next (GtkTreeModel *model, GtkTreeIter *iter)
{
  const RsForestRow *row = &forest_of (model)->rows[row_of (iter)];
  return point_at (iter, rs_forest_get_child (forest_of (model), row->parent, row->position + 1));
}

static gboolean
iter_nth_child (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *parent, int n)
{
  return point_at (iter, rs_forest_get_child (forest_of (model), row_of (parent), (guint) n));
}

static gboolean
iter_children (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *parent)
{
  return iter_nth_child (model, iter, parent, 0);
}

static int
iter_n_children (GtkTreeModel *model, GtkTreeIter *iter)
{
  return (int) rs_forest_count_children (forest_of (model), row_of (iter));
}

static gboolean
iter_has_child (GtkTreeModel *model, GtkTreeIter *iter)
{
  return iter_n_children (model, iter) > 0;
}

static gboolean
iter_parent (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *child)
{
  return point_at (iter, forest_of (model)->rows[row_of (child)].parent);
}

static void
tree_model_init (GtkTreeModelIface *iface)
{
  iface->get_flags = get_flags;
  iface->get_n_columns = get_n_columns;
  iface->get_column_type = get_column_type;
  iface->get_iter = get_iter;
  iface->get_path = get_path;
  iface->get_value = get_value;
  iface->iter_next = iter_next;
  iface->iter_children = iter_children;
  iface->iter_has_child = iter_has_child;
  iface->iter_n_children = iter_n_children;
  iface->iter_nth_child = iter_nth_child;
  iface->iter_parent = iter_parent;
}

static void
rs_forest_model_finalize (GObject *object)
{
  rs_forest_unref (RS_FOREST_MODEL (object)->forest);
  G_OBJECT_CLASS (rs_forest_model_parent_class)->finalize (object);
}

static void
rs_forest_model_class_init (RsForestModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_forest_model_finalize;
}

static void
rs_forest_model_init (RsForestModel *self)
{
}

GtkTreeModel *
rs_forest_model_new (RsForest *forest)
{
  RsForestModel *self = g_object_new (RS_TYPE_FOREST_MODEL, NULL);
  self->forest = rs_forest_ref (forest);
  return GTK_TREE_MODEL (self);
}

guint
rs_forest_model_get_item (GtkTreeModel *model, const GtkTreeIter *iter)
{
  return forest_of (model)->rows[row_of (iter)].item;
}

guint
rs_forest_view_get_selected (GtkTreeView *view)
{
  GtkTreeSelection *selection = gtk_tree_view_get_selection (view);
  GtkTreeModel *model = NULL;
  GtkTreeIter iter;
  return selection != NULL && gtk_tree_selection_get_selected (selection, &model, &iter)
             ? rs_forest_model_get_item (model, &iter)
             : RS_NO_ROW;
}

gboolean
rs_forest_view_select (GtkTreeView *view, guint item)
{
  GtkTreeModel *model = gtk_tree_view_get_model (view);
  const RsForest *forest = model != NULL ? forest_of (model) : NULL;
  guint row = forest != NULL && item < forest->n_items ? forest->row_of_item[item] : RS_NO_ROW;
  if (row == RS_NO_ROW) {
    gtk_tree_selection_unselect_all (gtk_tree_view_get_selection (view));
    return FALSE;
  }
  if (rs_forest_view_get_selected (view) == item)
    return TRUE;
  if (forest->rows[row].parent != RS_NO_ROW) {
    g_autoptr (GtkTreePath) parent = path_of (forest, forest->rows[row].parent);
    gtk_tree_view_expand_to_path (view, parent);
  }
  g_autoptr (GtkTreePath) path = path_of (forest, row);
  gtk_tree_view_set_cursor (view, path, NULL, FALSE);
  gtk_tree_view_scroll_to_cell (view, path, NULL, FALSE, 0, 0);
  return TRUE;
}

void
rs_forest_view_expand (GtkTreeView *view, const guint8 *marks)
{
  const RsForest *forest = forest_of (gtk_tree_view_get_model (view));
  guint open_depth = 0;
  for (guint row = 0; row < forest->n_rows; row++) {
    if (forest->rows[row].depth > open_depth)
      continue;
    open_depth = forest->rows[row].depth;
    if (forest->rows[row].n_children > 0 && marks[forest->rows[row].item]) {
      g_autoptr (GtkTreePath) path = path_of (forest, row);
      gtk_tree_view_expand_row (view, path, FALSE);
      open_depth++;
    }
  }
}

guint8 *
rs_forest_mark_top_levels (const RsForest *forest)
{
  guint counts[MOST_LEVELS_EXPANDED + 1] = { 0 };
  for (guint row = 0; row < forest->n_rows; row++)
    if (forest->rows[row].depth <= MOST_LEVELS_EXPANDED)
      counts[forest->rows[row].depth]++;
  guint levels = 1;
  for (guint total = counts[0] + counts[1];
       levels < MOST_LEVELS_EXPANDED && total + counts[levels + 1] <= MOST_ROWS_EXPANDED; levels++)
    total += counts[levels + 1];
  guint8 *marks = g_new0 (guint8, forest->n_items + 1);
  for (guint row = 0; row < forest->n_rows; row++)
    marks[forest->rows[row].item] = forest->rows[row].depth < levels;
  return marks;
}
