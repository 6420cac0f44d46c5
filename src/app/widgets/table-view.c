#include "app/widgets/table-view.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "app/widgets/label.h"
#include "app/widgets/style.h"
#include "app/widgets/text-column.h"
#include "app/widgets/tree-model.h"
#include "core/base/text.h"

#define MEASURED_ROWS 80
#define MOST_COLUMNS 48
#define WIDEST_COLUMN 480
#define LEVEL_INDENT 18
#define FILLER_WIDTH 10
#define LONGEST_CELL 400
#define CELL_PADDING 11
#define WIDEST_HEADING 130
#define NARROWEST_BROKEN_HEADING 112
#define MOST_HEADING_LINES 4
#define NARROWEST_NAMES 170

struct _RsTableView {
  GtkScrolledWindow parent_instance;
  GtkTreeView *view;
  RsTable *table;
  RsTree *rows; /* in the table's order */
  RsTableHooks hooks;
  char *sort;        /* kept when the table is replaced */
  int names_width;   /* the width that a first column of text would like, or 0 */
  int fitted_for;    /* the view's width when that column was last fitted */
  int natural_width; /* of all columns, with each heading on one line */
  gboolean has_broken_headings;
  guint headings_source;
  gboolean updating;
};

G_DEFINE_TYPE (RsTableView, rs_table_view, GTK_TYPE_SCROLLED_WINDOW)

static guint
row_of (const RsTableView *self, guint item)
{
  return item != RS_NO_NODE ? self->rows->node_of_item[item] : RS_NO_NODE;
}

static void
fill_cell (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer data)
{
  RsTableView *self = data;
  guint row = row_of (self, rs_tree_model_get_item (model, iter));
  g_autofree char *whole =
      rs_table_format_cell (self->table, row, rs_text_column_get_index (column));
  g_autofree char *text = rs_text_shorten (whole, LONGEST_CELL);
  double tone = self->hooks.tone != NULL
                    ? self->hooks.tone (self->hooks.data, row, rs_text_column_get_index (column))
                    : 0;
  /* Orange and blue stay apart for colour-blind readers, where red and green do not. */
  GdkRGBA tint = tone > 0 ? (GdkRGBA){ 0.90, 0.37, 0, 0 } : (GdkRGBA){ 0.1, 0.55, 0.85, 0 };
  tint.alpha = 0.1 + 0.3 * MIN (fabs (tone), 1);
  g_object_set (cell, "text", text, "cell-background-rgba", tone != 0 ? &tint : NULL, NULL);
}

static void
arrange_rows (RsTableView *self)
{
  RsSort sort = rs_sort_parse (self->sort);
  g_autoptr (RsTree) tree = rs_table_sort_rows (self->table, self->rows, sort);
  g_autoptr (GtkTreeModel) model = rs_tree_model_new (tree);
  g_autofree guint8 *marks = g_new0 (guint8, tree->n_items + 1);
  for (guint row = 0; self->hooks.opens_row != NULL && row < self->rows->n_nodes; row++)
    marks[self->rows->nodes[row].item] = self->hooks.opens_row (self->hooks.data, row) != FALSE;
  gtk_tree_view_set_model (self->view, model);
  rs_tree_view_expand (self->view, marks);
  rs_text_columns_show_sort (self->view, sort);
}

static void
on_heading_clicked (GtkTreeViewColumn *column, RsTableView *self)
{
  const RsColumn *heading = rs_table_get_column (self->table, rs_text_column_get_index (column));
  g_autofree char *sort = rs_sort_cycle (rs_sort_parse (self->sort), heading->id,
                                         (heading->flags & RS_COLUMN_TEXT) != 0);
  g_object_set (self, "sort", sort, NULL);
}

static int
measure_column (RsTableView *self, guint column)
{
  g_autofree char *longest = g_strdup ("");
  guint most = 0;
  guint indent = 0;
  for (gsize row = 0; row < MIN (rs_table_get_n_rows (self->table), MEASURED_ROWS); row++) {
    g_autofree char *text = rs_table_format_cell (self->table, row, column);
    indent = MAX (indent, rs_table_get_cell (self->table, row, column).indent > 0
                              ? self->rows->nodes[row].depth
                              : 0);
    if (rs_text_width (text) > most) {
      most = rs_text_width (text);
      g_free (longest);
      longest = rs_text_shorten (text, LONGEST_CELL);
    }
  }
  int width = rs_widget_measure_text (GTK_WIDGET (self->view), longest) + 8;
  return MIN (width + (indent > 0 ? LEVEL_INDENT * ((int) indent + 1) : 0), WIDEST_COLUMN);
}

static gboolean
shows_column (RsTableView *self, guint column)
{
  const RsColumn *heading = rs_table_get_column (self->table, column);
  if (heading->flags & RS_COLUMN_DATA_ONLY)
    return FALSE;
  return self->hooks.shows_column == NULL || self->hooks.shows_column (self->hooks.data, column);
}

/* Where room is short, a long heading such as a run's name takes several lines, so that it does not
 * widen a column of numbers. */
static void
break_heading (RsTableView *self, GtkTreeViewColumn *column, int cell_width)
{
  int width = MAX (cell_width + CELL_PADDING, NARROWEST_BROKEN_HEADING);
  if (gtk_tree_view_column_get_fixed_width (column) <= MAX (width, WIDEST_HEADING))
    return;
  g_autofree char *title = rs_text_printable (
      rs_table_get_column (self->table, rs_text_column_get_index (column))->label);
  g_auto (GStrv) parts =
      g_strsplit (title, strstr (title, " · ") != NULL ? " · " : " ", MOST_HEADING_LINES);
  g_autofree char *lines = g_strjoinv ("\n", parts);
  g_object_set (gtk_tree_view_column_get_widget (column), "label", lines, "ellipsize",
                PANGO_ELLIPSIZE_MIDDLE, "justify", GTK_JUSTIFY_RIGHT, NULL);
  gtk_tree_view_column_set_fixed_width (column, width);
}

/* Narrows the column of names, so that the numbers stay in view. */
static void
fit_names (RsTableView *self, int width)
{
  if (self->names_width == 0 || width == self->fitted_for)
    return;
  self->fitted_for = width;
  for (guint i = 1; i < gtk_tree_view_get_n_columns (self->view); i++)
    width -= gtk_tree_view_column_get_fixed_width (gtk_tree_view_get_column (self->view, (int) i));
  gtk_tree_view_column_set_fixed_width (gtk_tree_view_get_column (self->view, 0),
                                        MIN (self->names_width, MAX (width, NARROWEST_NAMES)));
}

static void
add_columns (RsTableView *self)
{
  guint n_shown = 0;
  rs_text_columns_remove (self->view, 0);
  self->names_width = self->fitted_for = 0;
  self->natural_width = FILLER_WIDTH;
  for (guint i = 0; i < rs_table_get_n_columns (self->table); i++) {
    const RsColumn *heading = rs_table_get_column (self->table, i);
    if (!shows_column (self, i) || ++n_shown > MOST_COLUMNS)
      continue;
    RsTextColumn spec = { .id = heading->id,
                          .title = heading->label,
                          .tooltip = heading->label,
                          .is_text = (heading->flags & RS_COLUMN_TEXT) != 0,
                          .width = measure_column (self, i),
                          .fill = fill_cell,
                          .data = self,
                          .index = i };
    GtkTreeViewColumn *column = rs_text_column_append (self->view, &spec);
    self->natural_width += gtk_tree_view_column_get_fixed_width (column);
    if (!spec.is_text && self->has_broken_headings)
      break_heading (self, column, spec.width);
    else if (spec.is_text && n_shown == 1)
      self->names_width = gtk_tree_view_column_get_fixed_width (column);
    g_signal_connect (column, "clicked", G_CALLBACK (on_heading_clicked), self);
  }
  /* The last column takes the spare width, so that numbers stay near their names. */
  g_autofree char *rest =
      n_shown > MOST_COLUMNS
          ? g_strdup_printf (_ ("and %u more in the exported table"), n_shown - MOST_COLUMNS)
          : g_strdup ("");
  gtk_tree_view_append_column (
      self->view,
      g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "title", rest, "sizing", GTK_TREE_VIEW_COLUMN_FIXED,
                    "fixed-width", FILLER_WIDTH + rs_widget_measure_text (GTK_WIDGET (self), rest),
                    NULL));
}

static gboolean
headings_suit_width (RsTableView *self)
{
  return self->has_broken_headings ==
         (self->natural_width > gtk_widget_get_allocated_width (GTK_WIDGET (self)));
}

static void
fit_columns (RsTableView *self)
{
  if (!headings_suit_width (self)) {
    self->has_broken_headings = !self->has_broken_headings;
    add_columns (self);
    rs_text_columns_show_sort (self->view, rs_sort_parse (self->sort));
  }
  fit_names (self, gtk_widget_get_allocated_width (GTK_WIDGET (self)));
}

static gboolean
follow_width (gpointer data)
{
  RsTableView *self = data;
  self->headings_source = 0;
  if (self->table != NULL)
    fit_columns (self);
  return G_SOURCE_REMOVE;
}

/* The headings' height cannot change during a layout, so they are broken or joined after it. */
static void
rs_table_view_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  RsTableView *self = RS_TABLE_VIEW (widget);
  fit_names (self, allocation->width);
  GTK_WIDGET_CLASS (rs_table_view_parent_class)->size_allocate (widget, allocation);
  if (self->table != NULL && !headings_suit_width (self) && self->headings_source == 0)
    self->headings_source = g_idle_add_full (G_PRIORITY_HIGH, follow_width, self, NULL);
}

void
rs_table_view_set_table (RsTableView *self, RsTable *table)
{
  if (table == NULL && self->table == NULL)
    return;
  self->updating = TRUE;
  gtk_tree_view_set_model (self->view, NULL);
  rs_text_columns_remove (self->view, 0);
  g_clear_pointer (&self->rows, rs_tree_unref);
  rs_table_free (self->table);
  self->table = table;
  self->names_width = self->fitted_for = 0;
  if (table != NULL) {
    self->rows = rs_table_dup_rows (table);
    rs_widget_set_accessible_name (GTK_WIDGET (self->view), rs_table_get_title (table) != NULL
                                                                ? rs_table_get_title (table)
                                                                : _ ("Table"));
    add_columns (self);
    fit_columns (self);
    arrange_rows (self);
  }
  self->updating = FALSE;
}

const RsTable *
rs_table_view_get_table (RsTableView *self)
{
  return self->table;
}

void
rs_table_view_set_hooks (RsTableView *self, const RsTableHooks *hooks)
{
  self->hooks = *hooks;
}

void
rs_table_view_select (RsTableView *self, guint row)
{
  guint item =
      self->rows != NULL && row < self->rows->n_nodes ? self->rows->nodes[row].item : RS_NO_NODE;
  self->updating = TRUE;
  /* A view that has no height yet would scroll past the row. */
  if (self->rows != NULL && gtk_widget_get_allocated_height (GTK_WIDGET (self->view)) <= 1)
    rs_tree_view_select_from_top (self->view, item);
  else
    rs_tree_view_select (self->view, item);
  self->updating = FALSE;
}

static void
on_selection_changed (RsTableView *self)
{
  guint row = self->updating ? RS_NO_NODE : row_of (self, rs_tree_view_get_selected (self->view));
  if (row != RS_NO_NODE)
    g_signal_emit_by_name (self, "row-chosen", row);
}

static gboolean
on_query_tooltip (GtkTreeView *view, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  RsTableView *self)
{
  GtkTreeModel *model = NULL;
  GtkTreeViewColumn *column = NULL;
  GtkTreeIter iter;
  g_autoptr (GtkTreePath) path = NULL;
  if (by_keyboard ||
      !gtk_tree_view_get_tooltip_context (view, &x, &y, FALSE, &model, &path, &iter) ||
      !gtk_tree_view_get_path_at_pos (view, x, y, NULL, &column, NULL, NULL) ||
      !gtk_tree_view_column_get_clickable (column))
    return FALSE;
  guint row = row_of (self, rs_tree_model_get_item (model, &iter));
  RsCell cell = rs_table_get_cell (self->table, row, rs_text_column_get_index (column));
  RsUnit unit = cell.unit != RS_UNIT_NONE
                    ? cell.unit
                    : rs_table_get_column (self->table, rs_text_column_get_index (column))->unit;
  g_autofree char *text =
      isfinite (cell.number) && cell.label == NULL
          ? g_strdup (rs_format_precise (cell.number, unit).text)
          : rs_table_format_cell (self->table, row, rs_text_column_get_index (column));
  g_autofree char *shown = rs_text_shorten (text, 5 * LONGEST_CELL);
  gtk_tooltip_set_text (tooltip, shown);
  gtk_tree_view_set_tooltip_cell (view, tooltip, path, column, NULL);
  return text[0] != '\0';
}

static void
rs_table_view_destroy (GtkWidget *widget)
{
  RsTableView *self = RS_TABLE_VIEW (widget);
  rs_table_view_set_table (self, NULL);
  g_clear_handle_id (&self->headings_source, g_source_remove);
  g_clear_pointer (&self->sort, g_free);
  GTK_WIDGET_CLASS (rs_table_view_parent_class)->destroy (widget);
}

static void
rs_table_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_set_string (value, RS_TABLE_VIEW (object)->sort);
}

static void
rs_table_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  RsTableView *self = RS_TABLE_VIEW (object);
  g_free (self->sort);
  self->sort = g_value_dup_string (value);
  if (self->table == NULL)
    return;
  guint selected = rs_tree_view_get_selected (self->view);
  self->updating = TRUE;
  arrange_rows (self);
  rs_tree_view_select_from_top (self->view, selected);
  self->updating = FALSE;
}

static void
rs_table_view_class_init (RsTableViewClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = rs_table_view_get_property;
  G_OBJECT_CLASS (klass)->set_property = rs_table_view_set_property;
  GTK_WIDGET_CLASS (klass)->destroy = rs_table_view_destroy;
  GTK_WIDGET_CLASS (klass)->size_allocate = rs_table_view_size_allocate;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_string ("sort", NULL, NULL, NULL, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_signal_new ("row-chosen", RS_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
rs_table_view_init (RsTableView *self)
{
  self->view = g_object_new (GTK_TYPE_TREE_VIEW, "visible", TRUE, "fixed-height-mode", TRUE,
                             "enable-search", FALSE, "has-tooltip", TRUE, NULL);
  rs_widget_set_class (GTK_WIDGET (self->view), "numbers", TRUE);
  gtk_scrolled_window_set_hadjustment (GTK_SCROLLED_WINDOW (self), NULL);
  gtk_scrolled_window_set_vadjustment (GTK_SCROLLED_WINDOW (self), NULL);
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (self->view));
  g_signal_connect (self->view, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  g_signal_connect_object (gtk_tree_view_get_selection (self->view), "changed",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
}

GtkWidget *
rs_table_view_new_compact (void)
{
  return g_object_new (RS_TYPE_TABLE_VIEW, "visible", TRUE, "shadow-type", GTK_SHADOW_IN,
                       "propagate-natural-height", TRUE, "max-content-height", 280,
                       "overlay-scrolling", FALSE, NULL);
}
