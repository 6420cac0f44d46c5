#include "app/widgets/picker.h"

#include "app/widgets/label.h"
#include "app/widgets/menu-button.h"
#include "core/base/text.h"

struct _RsPicker {
  GtkMenuButton parent_instance;
  GtkLabel *label;
  GtkTreeView *list;
  GStrv labels;
  guint n_labels;
  guint active;
  guint left_out;
};

G_DEFINE_TYPE (RsPicker, rs_picker, GTK_TYPE_MENU_BUTTON)

guint
rs_picker_get_active (RsPicker *self)
{
  return self->active;
}

static gboolean
is_on_offer (RsPicker *self, guint index)
{
  return index < self->n_labels && index != self->left_out;
}

void
rs_picker_set_labels (RsPicker *self, const char *const *labels, guint active, guint left_out)
{
  g_strfreev (self->labels);
  self->labels = g_strdupv ((GStrv) labels);
  self->n_labels = g_strv_length (self->labels);
  self->left_out = left_out;
  self->active = is_on_offer (self, active) ? active : left_out == 0;
  rs_label_show_text (self->label,
                      self->active < self->n_labels ? self->labels[self->active] : NULL);
}

void
rs_picker_pick (RsPicker *self, guint index)
{
  if (!is_on_offer (self, index) || index == self->active)
    return;
  self->active = index;
  rs_label_show_text (self->label, self->labels[index]);
  g_signal_emit_by_name (self, "changed");
}

static void
on_list_shown (RsPicker *self)
{
  g_autoptr (GtkListStore) store = gtk_list_store_new (1, G_TYPE_STRING);
  for (guint i = 0; i < self->n_labels; i++) {
    g_autofree char *label = rs_text_shorten (self->labels[i], 90);
    if (is_on_offer (self, i))
      gtk_list_store_insert_with_values (store, NULL, -1, 0, label, -1);
  }
  g_autoptr (GtkTreePath) path =
      gtk_tree_path_new_from_indices ((int) self->active - (self->active > self->left_out), -1);
  gtk_tree_view_set_model (self->list, GTK_TREE_MODEL (store));
  gtk_tree_view_set_cursor (self->list, path, NULL, FALSE);
}

static void
on_row_activated (RsPicker *self, GtkTreePath *path)
{
  guint position = (guint) gtk_tree_path_get_indices (path)[0];
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self), FALSE);
  rs_picker_pick (self, position + (position >= self->left_out));
}

static void
rs_picker_finalize (GObject *object)
{
  g_strfreev (RS_PICKER (object)->labels);
  G_OBJECT_CLASS (rs_picker_parent_class)->finalize (object);
}

static void
rs_picker_class_init (RsPickerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_picker_finalize;
  g_signal_new ("changed", RS_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
rs_picker_init (RsPicker *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 8,
                              "max-width-chars", 32, "xalign", 0.0, NULL);
  rs_menu_button_set_label (GTK_MENU_BUTTON (self), self->label);

  self->list =
      g_object_new (GTK_TYPE_TREE_VIEW, "headers-visible", FALSE, "activate-on-single-click", TRUE,
                    "hover-selection", TRUE, "enable-search", FALSE, "visible", TRUE, NULL);
  gtk_tree_view_insert_column_with_attributes (
      self->list, -1, NULL, g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "xpad", 8, "ypad", 4, NULL),
      "text", 0, NULL);
  GtkWidget *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
      TRUE, "max-content-height", 400, "margin", 4, "visible", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), GTK_WIDGET (self->list));
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (self), popover);
  g_signal_connect_swapped (popover, "show", G_CALLBACK (on_list_shown), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
}
