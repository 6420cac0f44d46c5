#include "app/panes/interval-tree.h"

#include <glib/gi18n.h>

#include "app/panes/interval-columns.h"
#include "app/widgets/label.h"
#include "app/widgets/style.h"
#include "app/widgets/text-column.h"
#include "app/widgets/tree-model.h"

#define FEWEST_ROWS 8
/* Sorting and folding more rows than this on the main thread would cause a noticeable delay. */
#define MOST_ROWS_ARRANGED_AT_ONCE 20000

struct _RsIntervalTree {
  RsPane parent_instance;
  GtkTreeView *view;
  RsIntervalColumns *columns;
  GtkAllocation size;

  RsScene *scene;
  RsTree *outline;
  guint8 *expanded;      /* whether each of the view's items, and each fold, is expanded */
  gboolean is_untouched; /* the user has yet to choose, open or scroll to a row */
  char *order;           /* the choice "sort" that the outline follows */

  GCancellable *arranging; /* set while a worker thread makes the next outline */
  RsTree *next_outline;    /* its result, until the next refresh shows it */
};

G_DEFINE_TYPE (RsIntervalTree, rs_interval_tree, RS_TYPE_PANE)

static guint
count_rows_in_view (RsIntervalTree *self)
{
  g_autoptr (GtkTreePath) first = gtk_tree_path_new_first ();
  GdkRectangle row = { 0 };
  GdkRectangle visible = { 0 };
  gtk_tree_view_get_background_area (self->view, first, NULL, &row);
  gtk_tree_view_get_visible_rect (self->view, &visible);
  return (guint) MAX (row.height > 0 ? visible.height / row.height : 0, FEWEST_ROWS);
}

static const RsMetric *
leading_metric (RsIntervalTree *self)
{
  const RsMetric *metric = rs_scene_get_metric (self->scene);
  return metric != NULL ? metric : rs_run_main_metric (rs_view_get_run (self->scene->view));
}

/* The root is selected by default. In a flat view its row is far down or inside a fold, and
 * selecting it would scroll away from the costliest rows, so nothing is selected there. */
static void
show_selection (RsIntervalTree *self, gboolean from_top)
{
  guint item = self->scene->interval;
  if (item == 0 && rs_view_is_flat (self->scene->view))
    item = rs_tree_view_get_selected (self->view) == 0 ? 0 : RS_NO_NODE;
  if (from_top)
    rs_tree_view_select_from_top (self->view, item);
  else
    rs_tree_view_select (self->view, item);
}

/* Expands the tree to the costliest intervals. How many fit depends on the height, so this is
 * repeated after each resize until the user touches the table. */
static void
open_costliest (RsIntervalTree *self)
{
  RsView *view = self->scene->view;
  g_free (self->expanded);
  self->expanded = g_new0 (guint8, 2 * rs_view_get_tree (view)->n_items + 1);
  if (self->outline->n_nodes == 0)
    return;
  self->expanded[self->outline->nodes[0].item] = !rs_outline_is_fold (self->outline->nodes);
  guint costliest = RS_NO_NODE;
  if (!rs_view_is_flat (view)) {
    g_autoptr (RsView) inclusive =
        rs_view_get_flags (view) == RS_VIEW_INCLUSIVE
            ? rs_view_ref (view)
            : rs_view_new (rs_view_get_run (view), rs_view_get_ranks (view), RS_VIEW_INCLUSIVE);
    costliest = rs_outline_open_costliest (inclusive, self->outline, leading_metric (self),
                                           count_rows_in_view (self), self->expanded);
  }
  gtk_tree_view_collapse_all (self->view);
  rs_tree_view_expand (self->view, self->expanded);
  show_selection (self, TRUE);
  if (self->scene->interval == 0 && costliest != RS_NO_NODE)
    rs_tree_view_scroll_to (self->view, costliest);
}

static void
stop_arranging (RsIntervalTree *self)
{
  g_cancellable_cancel (self->arranging);
  g_clear_object (&self->arranging);
  g_clear_pointer (&self->next_outline, rs_tree_unref);
  rs_widget_set_class (GTK_WIDGET (self), "outdated", FALSE);
}

static void
on_arranged (GObject *source, GAsyncResult *result, gpointer data)
{
  RsTree *outline = rs_scene_arrange_rows_finish (result);
  /* After a cancellation, the pane may be gone already. */
  if (outline == NULL)
    return;
  RsIntervalTree *self = data;
  stop_arranging (self);
  self->next_outline = outline;
  rs_pane_invalidate (RS_PANE (self), RS_CHANGED_TABLE);
}

/* The present rows show the new ranks' values at once. Their order and folds follow later. */
static void
start_arranging (RsIntervalTree *self, RsWorkspace *workspace)
{
  stop_arranging (self);
  self->arranging = g_cancellable_new ();
  rs_scene_arrange_rows_async (rs_workspace_detach_scene (workspace, RS_SCENE_RUN), self->arranging,
                               on_arranged, self);
  rs_interval_columns_set_rows (self->columns, self->scene, self->outline);
  rs_widget_set_class (GTK_WIDGET (self), "outdated", TRUE);
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

/* Takes the outline. */
static void
show_rows (RsIntervalTree *self, const RsOutlineSpec *spec, RsTree *outline)
{
  g_autoptr (RsTree) earlier = self->outline;
  self->outline = outline;
  stop_arranging (self);
  rs_interval_columns_set_rows (self->columns, self->scene, self->outline);
  if (earlier == NULL || !rs_tree_equal (earlier, self->outline)) {
    g_autoptr (GtkTreeModel) model = rs_tree_model_new (self->outline);
    gtk_tree_view_set_model (self->view, model);
    if (self->expanded == NULL)
      open_costliest (self);
    self->expanded[spec->focus] |= !rs_view_is_flat (self->scene->view);
    if (spec->search != NULL)
      rs_tree_view_expand_first (self->view);
    else
      rs_tree_view_expand (self->view, self->expanded);
  }
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

static void
on_heading_clicked (RsIntervalTree *self, GtkTreeViewColumn *column)
{
  if (!rs_pane_takes_input (self))
    return;
  RsOutlineSpec spec = rs_scene_get_outline (self->scene);
  const char *id = rs_text_column_get_id (column);
  g_autofree char *order =
      rs_sort_cycle ((RsSort){ spec.sort_by, spec.descending }, id, g_str_equal (id, "name"));
  rs_pane_choose (self, "sort", order);
}

static void
forget_rows (RsIntervalTree *self)
{
  stop_arranging (self);
  gtk_tree_view_set_model (self->view, NULL);
  g_clear_pointer (&self->outline, rs_tree_unref);
  g_clear_pointer (&self->expanded, g_free);
  self->is_untouched = TRUE;
}

static void
release (RsPane *pane)
{
  forget_rows (RS_INTERVAL_TREE (pane));
  g_clear_pointer (&RS_INTERVAL_TREE (pane)->scene, rs_scene_unref);
}

/* Returns whether the rows may have changed. */
static gboolean
update_rows (RsIntervalTree *self, const RsOutlineSpec *spec, RsChanges changes)
{
  RsView *view = self->scene->view;
  gboolean is_large = rs_view_get_tree (view)->n_nodes > MOST_ROWS_ARRANGED_AT_ONCE;
  /* A new run or shape has dropped the outline, so with one, a new view means other ranks. */
  if (self->outline == NULL || (changes & RS_CHANGED_OUTLINE) ||
      ((changes & RS_CHANGED_VIEW) && !is_large))
    show_rows (self, spec, rs_outline_new (view, spec));
  else if (changes & RS_CHANGED_VIEW)
    start_arranging (self, rs_pane_get_workspace (self));
  else if (self->next_outline != NULL)
    show_rows (self, spec, g_steal_pointer (&self->next_outline));
  else
    return FALSE;
  return TRUE;
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsIntervalTree *self = RS_INTERVAL_TREE (pane);
  if (changes & RS_CHANGED_RUN)
    release (pane);
  g_autoptr (RsScene) earlier = self->scene;
  g_autofree char *earlier_order = self->order;
  self->scene = rs_workspace_request_scene (workspace, RS_SCENE_RUN);
  self->order = g_strdup (rs_choices_get_string (workspace->choices, "sort"));
  RsOutlineSpec spec = rs_scene_get_outline (self->scene);
  gboolean is_reshaped =
      earlier == NULL || rs_view_get_flags (earlier->view) != rs_view_get_flags (self->scene->view);
  gboolean is_reordered = g_strcmp0 (earlier_order, self->order) != 0;
  gboolean has_new_metric = (changes & RS_CHANGED_OUTLINE) && (changes & RS_CHANGED_COLUMNS);
  if (is_reshaped || has_new_metric)
    forget_rows (self);
  else if (changes & (RS_CHANGED_INTERVAL | RS_CHANGED_OUTLINE))
    self->is_untouched = FALSE;

  if (is_reshaped || (changes & RS_CHANGED_COLUMNS))
    rs_interval_columns_choose (self->columns, self->scene);
  gboolean has_new_rows = update_rows (self, &spec, changes);
  if (!has_new_rows && self->is_untouched && spec.search == NULL)
    open_costliest (self);
  if (has_new_rows || (changes & RS_CHANGED_INTERVAL))
    show_selection (self,
                    earlier != NULL &&
                        (is_reordered || (is_reshaped && rs_view_is_flat (self->scene->view))));
  rs_text_columns_show_sort (self->view, (RsSort){ spec.sort_by, spec.descending });
  rs_interval_columns_fit (self->columns, self->size.width);
}

static void
on_row_selected (RsIntervalTree *self)
{
  guint item = rs_pane_takes_input (self) ? rs_tree_view_get_selected (self->view) : RS_NO_NODE;
  if (item != RS_NO_NODE && !rs_outline_is_fold (rs_tree_find (self->outline, item)))
    rs_selection_set_interval (rs_pane_get_workspace (self)->selection, item);
}

static void
note_expansion (GtkTreeView *view, GtkTreeIter *iter, GtkTreePath *path, RsIntervalTree *self)
{
  if (!rs_pane_takes_input (self))
    return;
  self->is_untouched = FALSE;
  self->expanded[rs_tree_model_get_item (gtk_tree_view_get_model (view), iter)] =
      gtk_tree_view_row_expanded (view, path);
  rs_pane_invalidate (RS_PANE (self), RS_CHANGED_TABLE);
}

static gboolean
on_scrolled (RsIntervalTree *self)
{
  self->is_untouched = FALSE;
  return GDK_EVENT_PROPAGATE;
}

/* A double click normally focuses on an interval. A fold is not an interval, so it opens or
 * closes. */
static void
on_row_activated (RsIntervalTree *self, GtkTreePath *path)
{
  guint item = rs_tree_view_get_selected (self->view);
  if (item == RS_NO_NODE || !rs_outline_is_fold (rs_tree_find (self->outline, item)))
    return;
  g_signal_stop_emission_by_name (self->view, "row-activated");
  if (!gtk_tree_view_collapse_row (self->view, path))
    gtk_tree_view_expand_row (self->view, path, FALSE);
}

GtkTreeView *
rs_interval_tree_get_view (RsIntervalTree *self)
{
  return self->view;
}

guint
rs_interval_tree_count_rows (RsIntervalTree *self)
{
  return self->outline != NULL ? self->outline->n_nodes : 0;
}

static void
rs_interval_tree_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  RsIntervalTree *self = RS_INTERVAL_TREE (widget);
  GTK_WIDGET_CLASS (rs_interval_tree_parent_class)->size_allocate (widget, allocation);
  if (allocation->width != self->size.width || allocation->height != self->size.height)
    rs_pane_invalidate (RS_PANE (self), RS_CHANGED_TABLE);
  self->size = *allocation;
}

static void
rs_interval_tree_finalize (GObject *object)
{
  RsIntervalTree *self = RS_INTERVAL_TREE (object);
  g_free (self->order);
  rs_interval_columns_free (self->columns);
  G_OBJECT_CLASS (rs_interval_tree_parent_class)->finalize (object);
}

static void
rs_interval_tree_class_init (RsIntervalTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_interval_tree_finalize;
  GTK_WIDGET_CLASS (klass)->size_allocate = rs_interval_tree_size_allocate;
  RS_PANE_CLASS (klass)->follows = RS_CHANGED_RUN | RS_CHANGED_VIEW | RS_CHANGED_INTERVAL |
                                   RS_CHANGED_OUTLINE | RS_CHANGED_COLUMNS | RS_CHANGED_TABLE;
  RS_PANE_CLASS (klass)->refresh = refresh;
  RS_PANE_CLASS (klass)->release = release;
}

static void
rs_interval_tree_init (RsIntervalTree *self)
{
  self->view = g_object_new (GTK_TYPE_TREE_VIEW, "visible", TRUE, "fixed-height-mode", TRUE,
                             "enable-search", FALSE, "has-tooltip", TRUE, NULL);
  self->columns = rs_interval_columns_new (self->view, G_CALLBACK (on_heading_clicked), self);
  rs_widget_set_class (GTK_WIDGET (self->view), "numbers", TRUE);
  rs_widget_set_accessible_name (GTK_WIDGET (self->view), _ ("Intervals"));
  gtk_container_add (GTK_CONTAINER (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "expand", TRUE,
                                   "visible", TRUE, NULL));
  g_signal_connect (self->view, "row-expanded", G_CALLBACK (note_expansion), self);
  g_signal_connect (self->view, "row-collapsed", G_CALLBACK (note_expansion), self);
  g_signal_connect_swapped (self->view, "row-activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect_swapped (self->view, "scroll-event", G_CALLBACK (on_scrolled), self);
  g_signal_connect_object (gtk_tree_view_get_selection (self->view), "changed",
                           G_CALLBACK (on_row_selected), self, G_CONNECT_SWAPPED);
}
