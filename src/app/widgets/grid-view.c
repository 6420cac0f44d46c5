#include "app/widgets/grid-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/children.h"
#include "app/widgets/label.h"
#include "app/widgets/style.h"
#include "app/widgets/text-column.h"
#include "app/widgets/tree-model.h"
#include "core/base/text.h"

#define MOST_ROWS 300
#define LONGEST_CELL 120
#define LEAST_WIDTH 200
/* The most that a column of text asks for. */
#define TEXT_WIDTH 112
/* The first column shrinks to this width if that makes all columns fit into one block. */
#define NARROWEST_TEXT 64
#define RULE G_MAXUINT

struct _RsGridView {
  GtkBox parent_instance;
  const char *spare, *note;
  RsTable *table;
  GArray *lines; /* for each line in view, its row of the table or RULE */
  int width;     /* the width that the blocks were made for */
  guint source;
};

G_DEFINE_TYPE (RsGridView, rs_grid_view, GTK_TYPE_BOX)

static guint
count_rows (const RsGridView *self)
{
  return (guint) MIN (rs_table_get_n_rows (self->table), MOST_ROWS);
}

static guint
row_at (const RsGridView *self, GtkTreeModel *model, const GtkTreeIter *iter)
{
  return g_array_index (self->lines, guint, rs_tree_model_get_item (model, iter));
}

static gboolean
is_rule (GtkTreeModel *model, GtkTreeIter *iter, gpointer data)
{
  return row_at (data, model, iter) == RULE;
}

static void
list_lines (RsGridView *self)
{
  int section = rs_table_find_column (self->table, "section");
  g_array_set_size (self->lines, 0);
  for (guint row = 0; row < count_rows (self); row++) {
    if (row > 0 && section >= 0 &&
        g_strcmp0 (rs_table_get_cell (self->table, row, (guint) section).text,
                   rs_table_get_cell (self->table, row - 1, (guint) section).text) != 0)
      g_array_append_vals (self->lines, &(guint){ RULE }, 1);
    g_array_append_val (self->lines, row);
  }
}

static char *
format_cell (const RsGridView *self, guint row, guint column)
{
  g_autofree char *text = rs_table_format_cell (self->table, row, column);
  return rs_text_shorten (text, LONGEST_CELL);
}

static void
fill_cell (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer data)
{
  guint index = rs_text_column_get_index (column);
  guint row = row_at (data, model, iter);
  g_autofree char *text = row != RULE ? format_cell (data, row, index) : NULL;
  g_object_set (cell, "text", text, NULL);
}

static void
append_line (GString *text, const RsTable *table, guint row, guint column)
{
  const RsColumn *heading = rs_table_get_column (table, column);
  RsCell cell = rs_table_get_cell (table, row, column);
  g_autofree char *shown = rs_table_format_cell (table, row, column);
  if (isfinite (cell.number) && cell.label == NULL)
    g_string_append_printf (
        text, "\n%s: %s", heading->label,
        rs_format_precise (cell.number, cell.unit != RS_UNIT_NONE ? cell.unit : heading->unit)
            .text);
  else if (cell.label != NULL || (cell.text != NULL && cell.text[0] != '\0'))
    g_string_append_printf (text, "\n%s: %s", heading->label, shown);
}

static gboolean
on_query_tooltip (GtkTreeView *view, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  RsGridView *self)
{
  GtkTreeModel *model = NULL;
  GtkTreeIter iter;
  g_autoptr (GtkTreePath) path = NULL;
  if (!gtk_tree_view_get_tooltip_context (view, &x, &y, by_keyboard, &model, &path, &iter) ||
      is_rule (model, &iter, self))
    return FALSE;
  guint row = row_at (self, model, &iter);
  int note = self->note != NULL ? rs_table_find_column (self->table, self->note) : -1;
  g_autofree char *name = rs_table_format_cell (self->table, row, 0);
  g_autofree char *remark =
      note >= 0 ? rs_table_format_cell (self->table, row, (guint) note) : g_strdup ("");
  g_autoptr (GString) lines = g_string_new (NULL);
  if (remark[0] != '\0')
    g_string_printf (lines, "\n%s\n", remark);
  for (guint column = 1; column < rs_table_get_n_columns (self->table); column++)
    if (rs_table_get_column (self->table, column)->label != NULL)
      append_line (lines, self->table, row, column);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>%s", name, lines->str);
  gtk_tooltip_set_markup (tooltip, markup);
  gtk_tree_view_set_tooltip_row (view, tooltip, path);
  return TRUE;
}

static void
on_row_activated (RsGridView *self, GtkTreePath *path)
{
  g_signal_emit_by_name (self, "row-activated",
                         g_array_index (self->lines, guint, gtk_tree_path_get_indices (path)[0]));
}

static int
measure_column (RsGridView *self, GtkTreeView *view, guint column)
{
  g_autofree char *longest = g_strdup ("");
  for (guint row = 0; row < count_rows (self); row++) {
    g_autofree char *text = format_cell (self, row, column);
    if (rs_text_width (text) > rs_text_width (longest)) {
      g_free (longest);
      longest = g_steal_pointer (&text);
    }
  }
  int width = rs_widget_measure_text (GTK_WIDGET (view), longest);
  const RsColumn *heading = rs_table_get_column (self->table, column);
  if (column == 0 || (heading->flags & RS_COLUMN_TEXT))
    return MIN (width + 2, TEXT_WIDTH);
  /* Most numbers then have one width, and their columns line up from table to table. */
  return MAX (width, rs_text_column_measure_unit (view, RS_UNIT_SECONDS));
}

static GtkTreeViewColumn *
append_column (RsGridView *self, GtkTreeView *view, guint index)
{
  const RsColumn *heading = rs_table_get_column (self->table, index);
  RsTextColumn spec = { .id = heading->id,
                        .title = heading->label,
                        .is_text = index == 0 || (heading->flags & RS_COLUMN_TEXT) != 0,
                        .width = measure_column (self, view, index),
                        .fill = fill_cell,
                        .data = self,
                        .index = index };
  GtkTreeViewColumn *column = rs_text_column_append (view, &spec);
  g_object_set (column, "clickable", FALSE, "resizable", FALSE, NULL);
  if (spec.is_text)
    rs_text_column_wrap (column, gtk_tree_view_column_get_fixed_width (column));
  return column;
}

/* Adds columns from `first` on, for as long as `least` pixels remain for the names. Returns the
 * first column that did not fit, and sets *room to the width that remains. */
static guint
add_columns (RsGridView *self, GtkTreeView *view, guint first, int least, int *room)
{
  guint next = first;
  for (*room = self->width; next < rs_table_get_n_columns (self->table); next++) {
    const RsColumn *heading = rs_table_get_column (self->table, next);
    if (heading->flags & RS_COLUMN_DATA_ONLY)
      continue;
    GtkTreeViewColumn *column = append_column (self, view, next);
    int width = gtk_tree_view_column_get_fixed_width (column);
    gboolean is_spare = g_strcmp0 (heading->id, self->spare) == 0;
    if (*room - width >= (is_spare ? 4 * TEXT_WIDTH / 3 : least) || *room == self->width) {
      *room -= width;
      continue;
    }
    gtk_tree_view_remove_column (view, column);
    if (!is_spare)
      break;
  }
  return next;
}

/* Adds a block that starts with the column `first`, and returns the first column that did not
 * fit. */
static guint
add_block (RsGridView *self, guint first)
{
  GtkTreeView *view = g_object_new (GTK_TYPE_TREE_VIEW, "enable-search", FALSE, "has-tooltip", TRUE,
                                    "visible", TRUE, NULL);
  const char *title = rs_table_get_title (self->table);
  rs_widget_set_class (GTK_WIDGET (view), "numbers", TRUE);
  rs_widget_set_accessible_name (GTK_WIDGET (view), title != NULL ? title : _ ("Table"));
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (view));

  GtkTreeViewColumn *names = append_column (self, view, 0);
  int wanted = gtk_tree_view_column_get_fixed_width (names);
  int least = MIN (wanted, NARROWEST_TEXT);
  int room = 0;
  guint next = add_columns (self, view, first, least, &room);
  if (next < rs_table_get_n_columns (self->table) && room < wanted) {
    rs_text_columns_remove (view, 1);
    next = add_columns (self, view, first, wanted, &room);
  }
  rs_text_column_wrap (names, MAX (room, least));

  g_autoptr (RsTree) rows = rs_tree_new_list (self->lines->len);
  g_autoptr (GtkTreeModel) model = rs_tree_model_new (rows);
  gtk_tree_view_set_row_separator_func (view, is_rule, self, NULL);
  gtk_tree_view_set_model (view, model);
  g_signal_connect (view, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  g_signal_connect_swapped (view, "row-activated", G_CALLBACK (on_row_activated), self);
  return next;
}

static void
lay_out (RsGridView *self)
{
  rs_container_clear (GTK_CONTAINER (self));
  if (self->table == NULL || self->width == 0)
    return;
  list_lines (self);
  for (guint next = 1; next < rs_table_get_n_columns (self->table);)
    next = add_block (self, next);
  guint n_left_out = (guint) rs_table_get_n_rows (self->table) - count_rows (self);
  g_autofree char *rest = g_strdup_printf (_ ("and %u more"), n_left_out);
  if (n_left_out > 0)
    gtk_container_add (GTK_CONTAINER (self), rs_paragraph_new (rest, "remark"));
}

void
rs_grid_view_set_table (RsGridView *self, RsTable *table)
{
  rs_container_clear (GTK_CONTAINER (self));
  rs_table_free (self->table);
  self->table = table;
  lay_out (self);
}

const RsTable *
rs_grid_view_get_table (RsGridView *self)
{
  return self->table;
}

static gboolean
follow_width (gpointer data)
{
  RS_GRID_VIEW (data)->source = 0;
  lay_out (data);
  return G_SOURCE_REMOVE;
}

static void
rs_grid_view_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  RsGridView *self = RS_GRID_VIEW (widget);
  GTK_WIDGET_CLASS (rs_grid_view_parent_class)->size_allocate (widget, allocation);
  if (allocation->width != self->width && self->source == 0)
    self->source = g_idle_add_full (G_PRIORITY_HIGH, follow_width, self, NULL);
  self->width = allocation->width;
}

/* The blocks are made to fit the width, so their own widths must not count in the request. */
static void
rs_grid_view_get_preferred_width (GtkWidget *widget, int *minimum, int *natural)
{
  GTK_WIDGET_CLASS (rs_grid_view_parent_class)->get_preferred_width (widget, minimum, natural);
  *minimum = *natural = LEAST_WIDTH;
}

static void
rs_grid_view_get_width_for_height (GtkWidget *widget, int height, int *minimum, int *natural)
{
  rs_grid_view_get_preferred_width (widget, minimum, natural);
}

static void
rs_grid_view_destroy (GtkWidget *widget)
{
  rs_grid_view_set_table (RS_GRID_VIEW (widget), NULL);
  g_clear_handle_id (&RS_GRID_VIEW (widget)->source, g_source_remove);
  GTK_WIDGET_CLASS (rs_grid_view_parent_class)->destroy (widget);
}

static void
rs_grid_view_finalize (GObject *object)
{
  g_array_unref (RS_GRID_VIEW (object)->lines);
  G_OBJECT_CLASS (rs_grid_view_parent_class)->finalize (object);
}

static void
rs_grid_view_class_init (RsGridViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = rs_grid_view_finalize;
  widget_class->destroy = rs_grid_view_destroy;
  widget_class->get_preferred_width = rs_grid_view_get_preferred_width;
  widget_class->get_preferred_width_for_height = rs_grid_view_get_width_for_height;
  widget_class->size_allocate = rs_grid_view_size_allocate;
  g_signal_new ("row-activated", RS_TYPE_GRID_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
rs_grid_view_init (RsGridView *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (guint));
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "visible", TRUE, NULL);
}

GtkWidget *
rs_grid_view_new (const char *spare, const char *note)
{
  RsGridView *self = g_object_new (RS_TYPE_GRID_VIEW, NULL);
  self->spare = spare;
  self->note = note;
  return GTK_WIDGET (self);
}
