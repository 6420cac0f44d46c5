#include "app/panes/run-filter.h"

#include <glib/gi18n.h>

#include "app/widgets/check-list.h"
#include "app/widgets/style.h"
#include "core/analysis/compare/label-words.h"
#include "core/base/text.h"
#include "core/workspace/run-order.h"

#define FEWEST_RUNS_TO_FILTER 3
/* A fact with more values than this is not offered as a filter, unless it is a parameter. */
#define MOST_VALUES_OF_FACT 6
#define MOST_VALUES 100

struct _RsRunFilter {
  RsPane parent_instance;
  GtkWidget *bar;
  GtkEntry *search;
  GtkWidget *button;
  GtkComboBoxText *sort;
  RsCheckList *values;
  GtkButton *count;
  gboolean is_filling;
};

G_DEFINE_TYPE (RsRunFilter, rs_run_filter, RS_TYPE_PANE)

static gboolean
is_worth_offering (const RsProperty *property)
{
  return property->is_parameter || g_str_equal (property->id, RS_PROPERTY_RANKS) ||
         property->values->len <= MOST_VALUES_OF_FACT;
}

static void
offer_property (RsRunFilter *self, RsChoices *choices, const RsProperty *property)
{
  g_autofree char *order = g_strconcat ("+", property->id, NULL);
  g_autofree char *label = rs_text_shorten (property->label, 24);
  gtk_combo_box_text_append (self->sort, order, label);
  if (property->values->len > MOST_VALUES)
    return;
  rs_check_list_add_heading (self->values, property->label);
  for (guint i = 0; i < property->values->len; i++) {
    const char *value = property->values->pdata[i];
    g_autofree char *condition = g_strconcat (property->id, "=", value, NULL);
    g_autofree char *brief = rs_label_abbreviate (value);
    rs_check_list_add (self->values, condition, brief, NULL,
                       rs_choices_list_has (choices, "runs-where", condition));
  }
}

static void
fill_popover (RsRunFilter *self)
{
  RsWorkspace *workspace = rs_pane_get_workspace (self);
  g_autoptr (GPtrArray) runs =
      rs_documents_list_runs (rs_open_runs_get_documents (workspace->runs));
  g_autoptr (GPtrArray) properties =
      rs_settings_list (rs_open_runs_get_settings (workspace->runs), runs, TRUE);
  self->is_filling = TRUE;
  gtk_combo_box_text_remove_all (self->sort);
  gtk_combo_box_text_append (self->sort, "", _ ("Order of opening"));
  gtk_combo_box_text_append (self->sort, "+" RS_SORT_BY_NAME, _ ("Name"));
  gtk_combo_box_text_append (self->sort, "+" RS_SORT_BY_TIME, _ ("Time, fastest first"));
  gtk_combo_box_text_append (self->sort, "-" RS_SORT_BY_TIME, _ ("Time, slowest first"));
  rs_check_list_start (self->values);
  for (guint i = 0; i < properties->len; i++)
    if (is_worth_offering (properties->pdata[i]))
      offer_property (self, workspace->choices, properties->pdata[i]);
  rs_check_list_finish (self->values);
  const char *order = rs_choices_get_string (workspace->choices, "runs-sort");
  if (order == NULL || !gtk_combo_box_set_active_id (GTK_COMBO_BOX (self->sort), order))
    gtk_combo_box_set_active (GTK_COMBO_BOX (self->sort), 0);
  self->is_filling = FALSE;
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsRunFilter *self = RS_RUN_FILTER (pane);
  guint n_open = rs_open_runs_get_documents (workspace->runs)->len;
  guint n_listed = rs_open_runs_count_listed (workspace->runs);
  const char *const *where = rs_choices_get_list (workspace->choices, "runs-where");
  gboolean searches = rs_choices_get_string (workspace->choices, "runs-search") != NULL;
  gboolean filters = where != NULL && where[0] != NULL;
  gtk_widget_set_visible (self->bar, n_open >= FEWEST_RUNS_TO_FILTER || searches || filters);
  rs_widget_set_class (GTK_WIDGET (self->search), "filter", searches);
  rs_widget_set_class (self->button, "filter", filters);
  g_autofree char *count = g_strdup_printf (_ ("%'u of %'u runs"), n_listed, n_open);
  gtk_button_set_label (self->count, count);
  gtk_widget_set_visible (GTK_WIDGET (self->count), searches || filters);
}

static void
on_search_changed (RsRunFilter *self)
{
  g_object_set (rs_pane_get_workspace (self)->choices, "runs-search",
                gtk_entry_get_text (self->search), NULL);
}

static void
on_stop_search (RsRunFilter *self)
{
  gtk_entry_set_text (self->search, "");
}

static void
on_sort_changed (RsRunFilter *self)
{
  if (!self->is_filling)
    g_object_set (rs_pane_get_workspace (self)->choices, "runs-sort",
                  gtk_combo_box_get_active_id (GTK_COMBO_BOX (self->sort)), NULL);
}

static void
on_value_toggled (RsRunFilter *self, const char *condition, gboolean active)
{
  rs_choices_list_put (rs_pane_get_workspace (self)->choices, "runs-where", condition, active);
}

static void
on_clear (RsRunFilter *self)
{
  rs_open_runs_clear_filter (rs_pane_get_workspace (self)->runs);
}

static void
attach (RsPane *pane, RsWorkspace *workspace)
{
  /* The binding goes one way only. The entry sets the choice after a pause in the typing. */
  g_object_bind_property (workspace->choices, "runs-search", RS_RUN_FILTER (pane)->search, "text",
                          G_BINDING_DEFAULT);
}

static void
rs_run_filter_class_init (RsRunFilterClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  RS_PANE_CLASS (klass)->follows = RS_CHANGED_OPEN_RUNS;
  RS_PANE_CLASS (klass)->attach = attach;
  RS_PANE_CLASS (klass)->refresh = refresh;
  g_type_ensure (RS_TYPE_CHECK_LIST);
  rs_pane_class_set_template (klass, "run-filter");
  gtk_widget_class_bind_template_child (widget_class, RsRunFilter, bar);
  gtk_widget_class_bind_template_child (widget_class, RsRunFilter, button);
  gtk_widget_class_bind_template_child (widget_class, RsRunFilter, count);
  gtk_widget_class_bind_template_child (widget_class, RsRunFilter, search);
  gtk_widget_class_bind_template_child (widget_class, RsRunFilter, sort);
  gtk_widget_class_bind_template_child (widget_class, RsRunFilter, values);
  gtk_widget_class_bind_template_callback (widget_class, fill_popover);
  gtk_widget_class_bind_template_callback (widget_class, on_clear);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_sort_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_value_toggled);
}

static void
rs_run_filter_init (RsRunFilter *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
