#include "app/widgets/tree-model.h"

#define MOST_ROWS_EXPANDED_AT_ONCE 3000

struct _RsTreeModel {
  GObject parent_instance;
  RsTree *tree;
};

static void tree_model_init (GtkTreeModelIface *iface);

G_DEFINE_TYPE_WITH_CODE (RsTreeModel, rs_tree_model, G_TYPE_OBJECT,
                         G_IMPLEMENT_INTERFACE (GTK_TYPE_TREE_MODEL, tree_model_init))

static const RsTree *
tree_of (GtkTreeModel *model)
{
  return ((RsTreeModel *) model)->tree;
}

static guint
row_of (const GtkTreeIter *iter)
{
  return iter != NULL ? GPOINTER_TO_UINT (iter->user_data) : RS_NO_NODE;
}

static gboolean
point_at (GtkTreeIter *iter, guint row)
{
  *iter = (GtkTreeIter){ .stamp = row != RS_NO_NODE, .user_data = GUINT_TO_POINTER (row) };
  return row != RS_NO_NODE;
}

static GtkTreePath *
path_of (const RsTree *tree, guint row)
{
  gsize depth = tree->nodes[row].depth + 1;
  g_autofree int *indices = g_new (int, depth);
  for (; row != RS_NO_NODE; row = tree->nodes[row].parent)
    indices[tree->nodes[row].depth] = (int) tree->nodes[row].position;
  return gtk_tree_path_new_from_indicesv (indices, depth);
}

static GtkTreeModelFlags
get_flags (GtkTreeModel *model)
{
  const RsTree *tree = tree_of (model);
  return GTK_TREE_MODEL_ITERS_PERSIST |
         (tree->n_roots == tree->n_nodes ? GTK_TREE_MODEL_LIST_ONLY : 0);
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
  guint row = RS_NO_NODE;
  for (int i = 0; i < depth && (i == 0 || row != RS_NO_NODE); i++)
    row = rs_tree_get_child (tree_of (model), row, (guint) indices[i]);
  return point_at (iter, row);
}

static GtkTreePath *
get_path (GtkTreeModel *model, GtkTreeIter *iter)
{
  return path_of (tree_of (model), row_of (iter));
}

static void
get_value (GtkTreeModel *model, GtkTreeIter *iter, int column, GValue *value)
{
  g_value_set_uint (g_value_init (value, G_TYPE_UINT), rs_tree_model_get_item (model, iter));
}

static gboolean
iter_next (GtkTreeModel *model, GtkTreeIter *iter)
{
  const RsTreeNode *row = &tree_of (model)->nodes[row_of (iter)];
  return point_at (iter, rs_tree_get_child (tree_of (model), row->parent, row->position + 1));
}

static gboolean
iter_nth_child (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *parent, int n)
{
  return point_at (iter, rs_tree_get_child (tree_of (model), row_of (parent), (guint) n));
}

static gboolean
iter_children (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *parent)
{
  return iter_nth_child (model, iter, parent, 0);
}

static int
iter_n_children (GtkTreeModel *model, GtkTreeIter *iter)
{
  return (int) rs_tree_count_children (tree_of (model), row_of (iter));
}

static gboolean
iter_has_child (GtkTreeModel *model, GtkTreeIter *iter)
{
  return iter_n_children (model, iter) > 0;
}

static gboolean
iter_parent (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *child)
{
  return point_at (iter, tree_of (model)->nodes[row_of (child)].parent);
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
rs_tree_model_finalize (GObject *object)
{
  rs_tree_unref (RS_TREE_MODEL (object)->tree);
  G_OBJECT_CLASS (rs_tree_model_parent_class)->finalize (object);
}

static void
rs_tree_model_class_init (RsTreeModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_tree_model_finalize;
}

static void
rs_tree_model_init (RsTreeModel *self)
{
}

GtkTreeModel *
rs_tree_model_new (RsTree *tree)
{
  RsTreeModel *self = g_object_new (RS_TYPE_TREE_MODEL, NULL);
  self->tree = rs_tree_ref (tree);
  return GTK_TREE_MODEL (self);
}

guint
rs_tree_model_get_item (GtkTreeModel *model, const GtkTreeIter *iter)
{
  return tree_of (model)->nodes[row_of (iter)].item;
}

guint
rs_tree_view_get_selected (GtkTreeView *view)
{
  GtkTreeSelection *selection = gtk_tree_view_get_selection (view);
  GtkTreeModel *model = NULL;
  GtkTreeIter iter;
  return selection != NULL && gtk_tree_selection_get_selected (selection, &model, &iter)
             ? rs_tree_model_get_item (model, &iter)
             : RS_NO_NODE;
}

/* Expands the item's ancestors. NULL, and no selection, if the tree does not hold it. */
static GtkTreePath *
reveal (GtkTreeView *view, guint item)
{
  GtkTreeModel *model = gtk_tree_view_get_model (view);
  const RsTree *tree = model != NULL ? tree_of (model) : NULL;
  guint row = tree != NULL && item < tree->n_items ? tree->node_of_item[item] : RS_NO_NODE;
  if (row == RS_NO_NODE) {
    gtk_tree_selection_unselect_all (gtk_tree_view_get_selection (view));
    return NULL;
  }
  if (tree->nodes[row].parent != RS_NO_NODE) {
    g_autoptr (GtkTreePath) parent = path_of (tree, tree->nodes[row].parent);
    gtk_tree_view_expand_to_path (view, parent);
  }
  return path_of (tree, row);
}

void
rs_tree_view_select (GtkTreeView *view, guint item)
{
  g_autoptr (GtkTreePath) path =
      rs_tree_view_get_selected (view) != item ? reveal (view, item) : NULL;
  if (path == NULL)
    return;
  gtk_tree_view_set_cursor (view, path, NULL, FALSE);
  gtk_tree_view_scroll_to_cell (view, path, NULL, FALSE, 0, 0);
}

/* Moving the cursor scrolls to it, either at once or at the next layout. The last two calls undo
 * one case each. */
void
rs_tree_view_select_from_top (GtkTreeView *view, guint item)
{
  g_autoptr (GtkTreePath) first = gtk_tree_path_new_first ();
  rs_tree_view_select (view, item);
  if (tree_of (gtk_tree_view_get_model (view))->n_nodes > 0)
    gtk_tree_view_scroll_to_cell (view, first, NULL, TRUE, 0, 0);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)), 0);
}

static GtkTreePath *
path_of_item (GtkTreeView *view, guint item)
{
  const RsTree *tree = tree_of (gtk_tree_view_get_model (view));
  return path_of (tree, tree->node_of_item[item]);
}

void
rs_tree_view_scroll_to (GtkTreeView *view, guint item)
{
  g_autoptr (GtkTreePath) path = path_of_item (view, item);
  gtk_tree_view_scroll_to_cell (view, path, NULL, FALSE, 0, 0);
}

gboolean
rs_tree_view_is_expanded (GtkTreeView *view, guint item)
{
  g_autoptr (GtkTreePath) path = path_of_item (view, item);
  return gtk_tree_view_row_expanded (view, path);
}

void
rs_tree_view_expand_first (GtkTreeView *view)
{
  const RsTree *tree = tree_of (gtk_tree_view_get_model (view));
  g_autofree guint8 *marks = g_new0 (guint8, tree->n_items + 1);
  for (guint row = 0; row < MIN (tree->n_nodes, MOST_ROWS_EXPANDED_AT_ONCE); row++)
    marks[tree->nodes[row].item] = TRUE;
  rs_tree_view_expand (view, marks);
}

void
rs_tree_view_expand (GtkTreeView *view, const guint8 *marks)
{
  const RsTree *tree = tree_of (gtk_tree_view_get_model (view));
  guint open_depth = 0;
  for (guint row = 0; row < tree->n_nodes; row++) {
    if (tree->nodes[row].depth > open_depth)
      continue;
    open_depth = tree->nodes[row].depth;
    if (tree->nodes[row].n_children > 0 && marks[tree->nodes[row].item]) {
      g_autoptr (GtkTreePath) path = path_of (tree, row);
      gtk_tree_view_expand_row (view, path, FALSE);
      open_depth++;
    }
  }
}
