#include "app/widgets/text-column.h"

#include "app/widgets/style.h"
#include "core/base/text.h"

#define PADDING 5
#define TITLE_SCALE 0.95 /* the style sheet makes titles smaller, but bold */
#define LONGEST_TITLE 36

GtkTreeViewColumn *
rs_text_column_append (GtkTreeView *view, const RsTextColumn *spec)
{
  GtkCellRenderer *cell = gtk_cell_renderer_text_new ();
  g_autoptr (PangoAttrList) even_digits = pango_attr_list_new ();
  pango_attr_list_insert (even_digits, pango_attr_font_features_new ("tnum"));
  g_object_set (cell, "xpad", PADDING - 2, "ypad", 1, "xalign", spec->is_text ? 0.0 : 1.0,
                "ellipsize", spec->is_text ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE,
                "attributes", even_digits, NULL);

  g_autofree char *title = rs_text_shorten (spec->title, LONGEST_TITLE);
  int title_width = (int) (TITLE_SCALE * rs_widget_measure_text (GTK_WIDGET (view), title));
  GtkTreeViewColumn *column =
      g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "title", title, "sizing", GTK_TREE_VIEW_COLUMN_FIXED,
                    "fixed-width", MAX (spec->width, title_width) + 2 * PADDING + 1, "resizable",
                    TRUE, "clickable", TRUE, "alignment", spec->is_text ? 0.0 : 1.0, NULL);
  /* The column's own label would read underscores as mnemonics. */
  gtk_tree_view_column_set_widget (
      column, g_object_new (GTK_TYPE_LABEL, "label", title, "visible", TRUE, NULL));
  g_object_set_data_full (G_OBJECT (column), "id", g_strdup (spec->id), g_free);
  g_object_set_data (G_OBJECT (column), "index", GUINT_TO_POINTER (spec->index));
  gtk_tree_view_column_pack_start (column, cell, TRUE);
  gtk_tree_view_column_set_cell_data_func (column, cell, spec->fill, spec->data, NULL);
  gtk_tree_view_append_column (view, column);
  /* This keeps the arrow of a sorted column next to its title. */
  gtk_widget_set_halign (gtk_bin_get_child (GTK_BIN (gtk_tree_view_column_get_button (column))),
                         spec->is_text ? GTK_ALIGN_START : GTK_ALIGN_END);
  if (spec->tooltip != NULL && spec->tooltip[0] != '\0')
    gtk_widget_set_tooltip_text (gtk_tree_view_column_get_button (column), spec->tooltip);
  return column;
}

/* It measures several magnitudes, because the widest unit symbol depends on the language. */
int
rs_text_column_measure_unit (GtkTreeView *view, RsUnit unit)
{
  static const double samples[][3] = {
    [RS_UNIT_NONE] = { 888888 },
    [RS_UNIT_SECONDS] = { 88.8e-6, 88.8e-3, 88888 },
    [RS_UNIT_TICKS] = { 888888, 8888e6 },
    [RS_UNIT_COUNT] = { 888888, 88.8e6, 88.8e9 },
    [RS_UNIT_BYTES] = { 1e3 * 1024, 1e3 * 1024 * 1024 },
    [RS_UNIT_BYTES_PER_SECOND] = { 1e3 * 1024, 1e3 * 1024 * 1024 },
    [RS_UNIT_SHARE] = { 8.888 },
    [RS_UNIT_FACTOR] = { 8888 },
  };
  int width = 0;
  for (guint i = 0; i < G_N_ELEMENTS (samples[0]); i++)
    width = MAX (
        width, rs_widget_measure_text (GTK_WIDGET (view), rs_format (samples[unit][i], unit).text));
  return width;
}

void
rs_text_column_wrap (GtkTreeViewColumn *column, int width)
{
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (column));
  gtk_tree_view_column_set_fixed_width (column, width);
  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "wrap-width", width - 2 * PADDING, NULL);
}

void
rs_text_columns_remove (GtkTreeView *view, guint first)
{
  for (guint n = gtk_tree_view_get_n_columns (view); n > first; n--)
    gtk_tree_view_remove_column (view, gtk_tree_view_get_column (view, (int) n - 1));
}

const char *
rs_text_column_get_id (GtkTreeViewColumn *column)
{
  return g_object_get_data (G_OBJECT (column), "id");
}

guint
rs_text_column_get_index (GtkTreeViewColumn *column)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (column), "index"));
}

void
rs_text_columns_show_sort (GtkTreeView *view, RsSort sort)
{
  for (guint i = 0; i < gtk_tree_view_get_n_columns (view); i++) {
    GtkTreeViewColumn *column = gtk_tree_view_get_column (view, (int) i);
    gtk_tree_view_column_set_sort_indicator (
        column, sort.id != NULL && g_strcmp0 (sort.id, rs_text_column_get_id (column)) == 0);
    gtk_tree_view_column_set_sort_order (column, sort.descending ? GTK_SORT_DESCENDING
                                                                 : GTK_SORT_ASCENDING);
  }
}
