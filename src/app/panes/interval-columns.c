#include "app/panes/interval-columns.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "app/widgets/bar-renderer.h"
#include "app/widgets/style.h"
#include "app/widgets/text-column.h"
#include "app/widgets/tree-model.h"
#include "chart/run/parts.h"
#include "core/analysis/names.h"
#include "core/base/text.h"

#define LEAST_NAME_WIDTH 170
#define LEAST_BAR_WIDTH 70
#define LEVEL_INDENT 18
#define ARROW_WIDTH 16
#define END_MARGIN 10
#define MEASURED_ROWS 60
#define LONGEST_NAME 300
#define LONGEST_TOOLTIP 2000
#define N_FIXED_COLUMNS 2
#define N_CACHED_ROWS 128

/* When the table is too narrow, these columns are hidden in this order. Any other column was added
 * by the user, and stays. */
static const char *const dispensable[] = { "mean_calls", "efficiency", "load_balance",
                                           "mean_own_time", "mean_time" };

/* The values of visible rows are cached. Each takes a pass over all ranks, which is too slow to
 * repeat for every frame while scrolling. */
typedef struct {
  guint number; /* the item + 1, so that zero is empty */
  RsStacks stacks;
  GArray *values; /* for each quantity; infinite until it is worked out */
} CachedRow;

struct _RsIntervalColumns {
  GtkTreeView *view;
  GCallback on_click;
  gpointer data;
  GArray *quantities;
  RsParts *parts;

  RsView *values;
  RsView *bar_values; /* `values`, or in a flat view its own values */
  const RsTree *outline;
  double full; /* the length of the longest bar */
  CachedRow rows[N_CACHED_ROWS];
};

static const RsQuantity *
quantity_at (const RsIntervalColumns *self, guint index)
{
  return &g_array_index (self->quantities, RsQuantity, index);
}

static GtkTreeViewColumn *
column_at (const RsIntervalColumns *self, guint index)
{
  return gtk_tree_view_get_column (self->view, (int) (N_FIXED_COLUMNS + index));
}

static const RsTreeNode *
node_at (const RsIntervalColumns *self, GtkTreeModel *model, const GtkTreeIter *iter)
{
  return rs_tree_find (self->outline, rs_tree_model_get_item (model, iter));
}

static CachedRow *
cached_row (RsIntervalColumns *self, const RsTreeNode *node)
{
  CachedRow *row = &self->rows[(node - self->outline->nodes) % N_CACHED_ROWS];
  if (row->number == node->item + 1)
    return row;
  row->number = node->item + 1;
  row->stacks = (RsStacks){ .host.whole = INFINITY };
  g_array_set_size (row->values, self->quantities->len);
  for (guint i = 0; i < row->values->len; i++)
    g_array_index (row->values, double, i) = INFINITY;
  return row;
}

static double
value_of (RsIntervalColumns *self, const RsTreeNode *node, guint index)
{
  double *value = &g_array_index (cached_row (self, node)->values, double, index);
  if (isinf (*value))
    *value = rs_outline_value (self->values, self->outline, node, quantity_at (self, index));
  return *value;
}

static const RsStacks *
stacks_of (RsIntervalColumns *self, const RsTreeNode *node)
{
  RsStacks *stacks = &cached_row (self, node)->stacks;
  if (!isinf (stacks->host.whole))
    return stacks;
  if (!rs_outline_is_fold (node)) {
    *stacks = rs_parts_mean (self->parts, self->bar_values, node->item);
    return stacks;
  }
  RsQuantity mean = { .metric = self->parts->metric, .kind = RS_QUANTITY_MEAN, .id = "" };
  stacks->host.whole = rs_outline_value (self->bar_values, self->outline, node, &mean);
  return stacks;
}

static void
fill_text (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer data)
{
  RsIntervalColumns *self = data;
  const RsTreeNode *node = node_at (self, model, iter);
  g_object_set (cell, "sensitive", !rs_outline_is_fold (node), NULL);
  if (column == gtk_tree_view_get_column (self->view, 0)) {
    g_autofree char *name = rs_outline_name (self->values, node);
    g_autofree char *shown = rs_text_shorten (name, LONGEST_NAME);
    g_object_set (cell, "text", shown, NULL);
    return;
  }
  double value = value_of (self, node, rs_text_column_get_index (column));
  RsShortText text = rs_format (value, quantity_at (self, rs_text_column_get_index (column))->unit);
  g_object_set (cell, "text", isnan (value) && rs_outline_is_fold (node) ? "" : text.text, NULL);
}

static void
fill_bar (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
          gpointer data)
{
  RsIntervalColumns *self = data;
  const RsTreeNode *node = node_at (self, model, iter);
  rs_bar_renderer_set (RS_BAR_RENDERER (cell), rs_outline_is_fold (node) ? NULL : self->parts,
                       stacks_of (self, node), self->full);
}

static gboolean
on_query_tooltip (GtkTreeView *view, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  RsIntervalColumns *self)
{
  GtkTreeModel *model = NULL;
  GtkTreeViewColumn *column = gtk_tree_view_get_column (view, 0);
  GtkTreeIter iter;
  g_autoptr (GtkTreePath) path = NULL;
  if (!gtk_tree_view_get_tooltip_context (view, &x, &y, by_keyboard, &model, &path, &iter) ||
      (!by_keyboard && !gtk_tree_view_get_path_at_pos (view, x, y, NULL, &column, NULL, NULL)))
    return FALSE;
  const RsTreeNode *node = node_at (self, model, &iter);
  g_autofree char *name = rs_outline_is_fold (node) ? rs_outline_name (self->values, node)
                                                    : rs_whole_name (node->interval);
  g_autofree char *shown = rs_text_shorten (name, LONGEST_TOOLTIP);
  g_auto (RsHit) hit = { .tooltip = g_string_new (shown) };
  if (column == gtk_tree_view_get_column (view, 1)) {
    if (!rs_outline_is_fold (node))
      rs_hit_add_stacks (&hit, self->parts, stacks_of (self, node), RS_NOTHING);
  } else if (column != gtk_tree_view_get_column (view, 0) &&
             rs_text_column_get_id (column) != NULL) {
    const RsQuantity *quantity = quantity_at (self, rs_text_column_get_index (column));
    double value = value_of (self, node, rs_text_column_get_index (column));
    rs_hit_add_line (&hit, "%s: %s", gtk_tree_view_column_get_title (column),
                     rs_format_precise (value, quantity->unit).text);
  }
  gtk_tooltip_set_text (tooltip, hit.tooltip->str);
  gtk_tree_view_set_tooltip_cell (view, tooltip, path, column, NULL);
  return TRUE;
}

static void
add_column (RsIntervalColumns *self, const RsRun *run, guint index)
{
  const RsQuantity *quantity = quantity_at (self, index);
  g_autofree char *title = rs_quantity_heading (quantity, run);
  RsTextColumn spec = { .id = quantity->id,
                        .title = title,
                        .tooltip = quantity->meaning[0] != '\0' ? quantity->meaning : title,
                        .width = rs_text_column_measure_unit (self->view, quantity->unit) + 6,
                        .fill = fill_text,
                        .data = self,
                        .index = index };
  GtkTreeViewColumn *column = rs_text_column_append (self->view, &spec);
  g_object_set_data (G_OBJECT (column), "width",
                     GINT_TO_POINTER (gtk_tree_view_column_get_fixed_width (column)));
  gtk_tree_view_column_set_resizable (column, FALSE);
  g_signal_connect_swapped (column, "clicked", self->on_click, self->data);
}

static void
forget_rows (RsIntervalColumns *self)
{
  for (guint i = 0; i < N_CACHED_ROWS; i++)
    self->rows[i].number = 0;
}

void
rs_interval_columns_choose (RsIntervalColumns *self, const RsScene *scene)
{
  const RsRun *run = rs_view_get_run (scene->view);
  const RsMetric *metric = rs_scene_get_metric (scene);
  rs_text_columns_remove (self->view, N_FIXED_COLUMNS);
  forget_rows (self);
  g_clear_pointer (&self->quantities, g_array_unref);
  g_clear_pointer (&self->parts, rs_parts_free);
  self->quantities = rs_scene_list_columns (scene);
  self->parts = rs_parts_new (run, metric);
  for (guint i = 0; i < self->quantities->len; i++)
    add_column (self, run, i);
  /* This empty column keeps the overlay scroll bar off the numbers. */
  gtk_tree_view_append_column (self->view, g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "sizing",
                                                         GTK_TREE_VIEW_COLUMN_FIXED, "fixed-width",
                                                         END_MARGIN, NULL));

  GtkTreeViewColumn *bars = gtk_tree_view_get_column (self->view, 1);
  g_autofree char *title = rs_text_printable (metric != NULL ? rs_metric_label (metric) : "");
  gtk_label_set_text (GTK_LABEL (gtk_tree_view_column_get_widget (bars)), title);
  gtk_tree_view_column_set_visible (bars, self->parts->metric != NULL);
}

void
rs_interval_columns_set_rows (RsIntervalColumns *self, const RsScene *scene, const RsTree *outline)
{
  RsOutlineSpec spec = rs_scene_get_outline (scene);
  forget_rows (self);
  self->outline = outline;
  self->values = scene->view;
  self->bar_values = rs_view_is_flat (scene->view) ? rs_view_get_own (scene->view) : scene->view;
  self->full = 0;
  if (self->parts->metric == NULL)
    return;
  /* Finds the longest bar. With inclusive values it is at the top level; with own values it may be
   * anywhere. In a list sorted by the bars' own values, it is the first. */
  gboolean is_own = (rs_view_get_flags (scene->view) & RS_VIEW_OWN) != 0;
  gboolean is_sorted =
      rs_outline_leading_view (scene->view, &spec) != scene->view && spec.descending;
  for (guint i = 0; i < outline->n_nodes; i = is_own ? i + 1 : outline->nodes[i].end) {
    if (!rs_outline_is_fold (&outline->nodes[i]))
      self->full = fmax (
          self->full, rs_parts_mean_length (self->parts, self->bar_values, outline->nodes[i].item));
    if (is_sorted && self->parts->gpu.n_parts == 0)
      break;
  }
}

static int
measure_names (RsIntervalColumns *self)
{
  const RsTree *outline = self->outline;
  int widest = 0;
  guint i = 0;
  for (guint row = 0; i < outline->n_nodes && row < MEASURED_ROWS; row++) {
    const RsTreeNode *node = &outline->nodes[i];
    g_autofree char *name = rs_outline_name (self->values, node);
    g_autofree char *shown = rs_text_shorten (name, LONGEST_NAME);
    widest = MAX (widest, LEVEL_INDENT * ((int) node->depth + 2) +
                              rs_widget_measure_text (GTK_WIDGET (self->view), shown));
    i = rs_tree_view_is_expanded (self->view, node->item) ? i + 1 : node->end;
  }
  return widest;
}

static int
width_of (GtkTreeViewColumn *column)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (column), "width")) +
         (gtk_tree_view_column_get_sort_indicator (column) ? ARROW_WIDTH : 0);
}

static void
set_width (GtkTreeViewColumn *column, int width)
{
  if (gtk_tree_view_column_get_fixed_width (column) != width)
    gtk_tree_view_column_set_fixed_width (column, width);
}

void
rs_interval_columns_fit (RsIntervalColumns *self, int width)
{
  guint n = self->quantities->len;
  int bar_width = self->parts->metric != NULL ? LEAST_BAR_WIDTH : 0;
  int name_width =
      CLAMP (measure_names (self), LEAST_NAME_WIDTH, MAX (width / 2, LEAST_NAME_WIDTH));
  g_autofree guint8 *hidden = g_new0 (guint8, n + 1);
  int room = width - END_MARGIN;
  for (guint i = 0; i < n; i++)
    room -= width_of (column_at (self, i));
  for (guint d = 0; d < G_N_ELEMENTS (dispensable); d++) {
    for (guint i = 1; i < n && room < name_width + 3 * bar_width / 2; i++) {
      hidden[i] |= g_str_equal (quantity_at (self, i)->id, dispensable[d]) &&
                   !gtk_tree_view_column_get_sort_indicator (column_at (self, i));
      if (hidden[i] && g_str_equal (quantity_at (self, i)->id, dispensable[d]))
        room += width_of (column_at (self, i));
    }
  }
  for (guint i = 0; i < n; i++) {
    set_width (column_at (self, i), width_of (column_at (self, i)));
    gtk_tree_view_column_set_visible (column_at (self, i), !hidden[i]);
  }
  name_width = MAX (name_width, bar_width > 0 ? 2 * room / 5 : room);
  name_width = MAX (MIN (name_width, room - bar_width), LEAST_NAME_WIDTH);
  set_width (gtk_tree_view_get_column (self->view, 0), name_width);
  set_width (gtk_tree_view_get_column (self->view, 1), MAX (room - name_width, LEAST_BAR_WIDTH));
}

RsIntervalColumns *
rs_interval_columns_new (GtkTreeView *view, GCallback on_click, gpointer data)
{
  RsIntervalColumns *self = g_new0 (RsIntervalColumns, 1);
  self->view = view;
  self->on_click = on_click;
  self->data = data;
  for (guint i = 0; i < N_CACHED_ROWS; i++)
    self->rows[i].values = g_array_new (FALSE, FALSE, sizeof (double));
  GtkTreeViewColumn *names =
      rs_text_column_append (view, &(RsTextColumn){ .id = "name",
                                                    .title = _ ("Interval"),
                                                    .is_text = TRUE,
                                                    .width = LEAST_NAME_WIDTH,
                                                    .fill = fill_text,
                                                    .data = self });
  GtkTreeViewColumn *bars = g_object_new (
      GTK_TYPE_TREE_VIEW_COLUMN, "title", _ ("Breakdown"), "sizing", GTK_TREE_VIEW_COLUMN_FIXED,
      "fixed-width", LEAST_BAR_WIDTH, "widget",
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "visible", TRUE, NULL), NULL);
  GtkCellRenderer *bar = g_object_new (RS_TYPE_BAR_RENDERER, NULL);
  gtk_tree_view_column_pack_start (bars, bar, TRUE);
  gtk_tree_view_column_set_cell_data_func (bars, bar, fill_bar, self, NULL);
  gtk_tree_view_append_column (view, bars);
  gtk_tree_view_column_set_resizable (names, FALSE);
  g_signal_connect_swapped (names, "clicked", on_click, data);
  g_signal_connect (view, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  return self;
}

void
rs_interval_columns_free (RsIntervalColumns *self)
{
  for (guint i = 0; i < N_CACHED_ROWS; i++)
    g_array_unref (self->rows[i].values);
  g_clear_pointer (&self->quantities, g_array_unref);
  g_clear_pointer (&self->parts, rs_parts_free);
  g_free (self);
}
