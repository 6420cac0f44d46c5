#include "app/widgets/metric-chooser.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/widgets/label.h"
#include "app/widgets/menu-button.h"
#include "core/analysis/metric-groups.h"
#include "core/base/text.h"

#define LONGEST_LABEL 70

enum {
  ID, /* NULL in a heading */
  LABEL,
  TOOLTIP,
  N_COLUMNS
};

typedef struct {
  const char *id, *label, *meaning, *group;
} Entry;

struct _RsMetricChooser {
  GtkMenuButton parent_instance;
  GtkLabel *label;
  GtkEntry *search;
  GtkTreeView *list;
  GStringChunk *strings;
  GArray *entries; /* those of a group follow each other */
  guint active;
};

G_DEFINE_TYPE (RsMetricChooser, rs_metric_chooser, GTK_TYPE_MENU_BUTTON)

static const Entry *
entry_at (const RsMetricChooser *self, guint index)
{
  return &g_array_index (self->entries, Entry, index);
}

static const char *
keep (RsMetricChooser *self, const char *text, guint width)
{
  g_autofree char *printable = rs_text_shorten (text, width);
  return g_string_chunk_insert_const (self->strings, printable);
}

static gboolean
matches (const Entry *entry, const char *search)
{
  g_autofree char *text = g_strjoin (" ", entry->label, entry->id, entry->group, NULL);
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_auto (GStrv) words = g_strsplit (search, " ", -1);
  for (GStrv word = words; *word != NULL; word++)
    if (strstr (folded, *word) == NULL)
      return FALSE;
  return TRUE;
}

/* The cursor goes to the active entry, or during a search to the first match. */
static void
list_entries (RsMetricChooser *self)
{
  g_autoptr (GtkListStore) store =
      gtk_list_store_new (N_COLUMNS, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING);
  g_autofree char *search = g_utf8_casefold (gtk_entry_get_text (self->search), -1);
  g_autoptr (GtkTreePath) cursor = NULL;
  const char *group = NULL;
  for (guint i = 0; i < self->entries->len; i++) {
    const Entry *entry = entry_at (self, i);
    if (!matches (entry, search))
      continue;
    if (entry->group != group)
      gtk_list_store_insert_with_values (store, NULL, -1, LABEL, entry->group, -1);
    group = entry->group;
    GtkTreeIter iter;
    g_autofree char *tooltip = g_markup_escape_text (entry->meaning, -1);
    gtk_list_store_insert_with_values (store, &iter, -1, ID, entry->id, LABEL, entry->label,
                                       TOOLTIP, tooltip[0] != '\0' ? tooltip : NULL, -1);
    if (cursor == NULL && (search[0] != '\0' || i == self->active))
      cursor = gtk_tree_model_get_path (GTK_TREE_MODEL (store), &iter);
  }
  gtk_tree_view_set_model (self->list, GTK_TREE_MODEL (store));
  if (cursor != NULL)
    gtk_tree_view_set_cursor (self->list, cursor, NULL, FALSE);
}

void
rs_metric_chooser_fill (RsMetricChooser *self, const char *first, const GPtrArray *metrics)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  g_ptr_array_extend (sorted, (GPtrArray *) metrics, NULL, NULL);
  rs_metrics_sort_by_group (sorted);
  g_array_set_size (self->entries, 0);
  g_string_chunk_clear (self->strings);
  if (first != NULL)
    g_array_append_vals (self->entries, &(Entry){ "", keep (self, first, LONGEST_LABEL), "", NULL },
                         1);
  for (guint i = 0; i < sorted->len; i++) {
    const RsMetric *metric = sorted->pdata[i];
    Entry entry = {
      g_string_chunk_insert (self->strings, metric->id),
      keep (self, rs_metric_label (metric), LONGEST_LABEL),
      keep (self, rs_metric_meaning (metric), 600),
      keep (self, rs_metric_group_label (metric), LONGEST_LABEL),
    };
    g_array_append_val (self->entries, entry);
  }
  if (gtk_widget_get_mapped (GTK_WIDGET (self->list)))
    list_entries (self);
}

void
rs_metric_chooser_show (RsMetricChooser *self, const char *id)
{
  self->active = 0;
  for (guint i = 0; i < self->entries->len; i++)
    if (g_strcmp0 (entry_at (self, i)->id, id) == 0)
      self->active = i;
  const Entry *entry = self->entries->len > 0 ? entry_at (self, self->active) : NULL;
  rs_label_show_text (self->label, entry != NULL ? entry->label : NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), entry != NULL && entry->meaning[0] != '\0'
                                                      ? entry->meaning
                                                      : _ ("Choose the metric to show"));
}

static char *
dup_id (GtkTreeModel *model, GtkTreePath *path)
{
  GtkTreeIter iter;
  char *id = NULL;
  if (path != NULL && gtk_tree_model_get_iter (model, &iter, path))
    gtk_tree_model_get (model, &iter, ID, &id, -1);
  return id;
}

static void
on_row_activated (RsMetricChooser *self, GtkTreePath *path)
{
  g_autofree char *id = dup_id (gtk_tree_view_get_model (self->list), path);
  if (id == NULL)
    return;
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self), FALSE);
  g_signal_emit_by_name (self, "chosen", id);
}

static void
on_search_activate (RsMetricChooser *self)
{
  g_autoptr (GtkTreePath) path = NULL;
  gtk_tree_view_get_cursor (self->list, &path, NULL);
  on_row_activated (self, path);
}

static void
on_shown (RsMetricChooser *self)
{
  gtk_entry_set_text (self->search, "");
  list_entries (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
on_stop_search (GtkToggleButton *self)
{
  gtk_toggle_button_set_active (self, FALSE);
}

static gboolean
can_select (GtkTreeSelection *selection, GtkTreeModel *model, GtkTreePath *path, gboolean selected,
            gpointer data)
{
  g_autofree char *id = dup_id (model, path);
  return id != NULL;
}

static void
fill_cell (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer data)
{
  g_autofree char *id = NULL;
  g_autofree char *label = NULL;
  gtk_tree_model_get (model, iter, ID, &id, LABEL, &label, -1);
  g_object_set (cell, "text", label, "weight", id == NULL ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL,
                "xpad", id == NULL || id[0] == '\0' ? 6 : 18, NULL);
}

static void
rs_metric_chooser_finalize (GObject *object)
{
  g_array_unref (RS_METRIC_CHOOSER (object)->entries);
  g_string_chunk_free (RS_METRIC_CHOOSER (object)->strings);
  G_OBJECT_CLASS (rs_metric_chooser_parent_class)->finalize (object);
}

static void
rs_metric_chooser_class_init (RsMetricChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_metric_chooser_finalize;
  g_signal_new ("chosen", RS_TYPE_METRIC_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static GtkWidget *
new_popover (RsMetricChooser *self)
{
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search metrics"),
                               "width-chars", 28, NULL);
  self->list = g_object_new (GTK_TYPE_TREE_VIEW, "headers-visible", FALSE,
                             "activate-on-single-click", TRUE, "hover-selection", TRUE,
                             "enable-search", FALSE, "tooltip-column", TOOLTIP, NULL);
  gtk_tree_view_insert_column_with_data_func (
      self->list, -1, NULL, g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ypad", 3, NULL), fill_cell,
      NULL, NULL);
  gtk_tree_selection_set_select_function (gtk_tree_view_get_selection (self->list), can_select,
                                          NULL, NULL);
  rs_widget_set_accessible_name (GTK_WIDGET (self->search), _ ("Search metrics"));
  rs_widget_set_accessible_name (GTK_WIDGET (self->list), _ ("Metrics"));

  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "min-content-height", 320, "shadow-type", GTK_SHADOW_IN, NULL);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 6, "margin", 8, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), GTK_WIDGET (self->list));
  gtk_container_add (GTK_CONTAINER (box), GTK_WIDGET (self->search));
  gtk_container_add (GTK_CONTAINER (box), scroller);
  gtk_widget_show_all (box);
  return g_object_new (GTK_TYPE_POPOVER, "child", box, NULL);
}

static void
rs_metric_chooser_init (RsMetricChooser *self)
{
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->strings = g_string_chunk_new (1024);
  self->label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 36, NULL);
  rs_menu_button_set_label (GTK_MENU_BUTTON (self), self->label);
  rs_widget_set_accessible_name (GTK_WIDGET (self), _ ("Metric"));

  GtkWidget *popover = new_popover (self);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (self), popover);
  g_signal_connect_swapped (popover, "show", G_CALLBACK (on_shown), self);
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (list_entries), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (on_search_activate), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (on_stop_search), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
}
