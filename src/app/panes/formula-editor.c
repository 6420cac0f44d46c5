#include "app/panes/formula-editor.h"

#include <glib/gi18n.h>

#include "app/widgets/children.h"
#include "app/widgets/label.h"
#include "app/widgets/metric-chooser.h"
#include "app/widgets/style.h"
#include "core/base/text.h"
#include "core/model/definition.h"

struct _RsFormulaEditor {
  RsPane parent_instance;
  GtkEntry *entry;
  RsMetricChooser *metrics;
  GtkLabel *mistake;
  GtkContainer *list;
};

G_DEFINE_TYPE (RsFormulaEditor, rs_formula_editor, RS_TYPE_PANE)

static const RsRun *
run_of (RsFormulaEditor *self)
{
  RsWorkspace *workspace = rs_pane_get_workspace (self);
  return workspace != NULL ? rs_selection_get_run (workspace->selection) : NULL;
}

/* Marks the mistake in the entry, and returns TRUE if there is none. A mistake at the very end is
 * marked only if `is_finished`, because until then the user may still be typing. */
static gboolean
show_mistake (RsFormulaEditor *self, gboolean is_finished)
{
  const char *text = gtk_entry_get_text (self->entry);
  g_auto (RsMistake) mistake = { 0 };
  gboolean is_right = run_of (self) != NULL && rs_definition_suits (text, run_of (self), &mistake);
  gboolean is_shown =
      mistake.message != NULL && (is_finished || text[mistake.start + mistake.length] != '\0');
  g_autoptr (PangoAttrList) marks = pango_attr_list_new ();
  if (is_shown) {
    PangoAttribute *underline = pango_attr_underline_new (PANGO_UNDERLINE_ERROR);
    underline->start_index = (guint) mistake.start;
    underline->end_index = (guint) (mistake.start + mistake.length);
    pango_attr_list_insert (marks, underline);
  }
  g_autofree char *message = rs_text_printable (is_shown ? mistake.message : "");
  gtk_entry_set_attributes (self->entry, marks);
  gtk_label_set_text (self->mistake, message);
  rs_widget_set_class (GTK_WIDGET (self->entry), "error", is_shown && is_finished);
  if (is_shown && is_finished) {
    gtk_entry_grab_focus_without_selecting (self->entry);
    gtk_editable_select_region (
        GTK_EDITABLE (self->entry), (int) g_utf8_strlen (text, (gssize) mistake.start),
        (int) g_utf8_strlen (text, (gssize) (mistake.start + mistake.length)));
  }
  return is_right;
}

static void
check_entry (RsFormulaEditor *self)
{
  show_mistake (self, FALSE);
}

static void
on_add (RsFormulaEditor *self)
{
  if (!show_mistake (self, TRUE))
    return;
  rs_workspace_define (rs_pane_get_workspace (self), gtk_entry_get_text (self->entry));
  gtk_entry_set_text (self->entry, "");
}

static void
on_metric_chosen (RsFormulaEditor *self, const char *id)
{
  GtkEditable *editable = GTK_EDITABLE (self->entry);
  g_autofree char *name = id[0] != '\0' ? rs_definition_quote (id) : g_strdup ("");
  gtk_editable_delete_selection (editable);
  int position = gtk_editable_get_position (editable);
  gtk_editable_insert_text (editable, name, -1, &position);
  gtk_entry_grab_focus_without_selecting (self->entry);
  gtk_editable_set_position (editable, position);
}

static const char *
definition_of (GtkButton *button)
{
  return g_object_get_data (G_OBJECT (button), "definition");
}

static void
on_edit (GtkButton *button, RsFormulaEditor *self)
{
  gtk_entry_set_text (self->entry, definition_of (button));
  gtk_entry_grab_focus_without_selecting (self->entry);
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
}

static void
on_remove (GtkButton *button, RsFormulaEditor *self)
{
  rs_choices_list_put (rs_pane_get_workspace (self)->choices, "formulas", definition_of (button),
                       FALSE);
}

static void
on_offer_taken (GtkButton *button, RsFormulaEditor *self)
{
  rs_workspace_define (rs_pane_get_workspace (self), definition_of (button));
}

static void
add_button (RsFormulaEditor *self, GtkContainer *row, const char *label, const char *definition,
            void (*on_clicked) (GtkButton *, RsFormulaEditor *))
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER,
                                    "visible", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (button), "definition", g_strdup (definition), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), self);
  gtk_container_add (row, button);
}

/* Returns the box for its buttons. */
static GtkContainer *
add_row (RsFormulaEditor *self, const char *title, const char *style_class, const char *remark)
{
  GtkContainer *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "hexpand", TRUE, "visible", TRUE, NULL);
  GtkContainer *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin", 6, "margin-start", 10,
                                    "visible", TRUE, NULL);
  g_autofree char *shown_title = rs_text_shorten (title, 200);
  g_autofree char *shown_remark = rs_text_shorten (remark, 200);
  gtk_container_add (lines, rs_paragraph_new (shown_title, style_class));
  gtk_container_add (lines, rs_paragraph_new (shown_remark, "remark"));
  gtk_container_add (row, GTK_WIDGET (lines));
  gtk_container_add (self->list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", row, "activatable",
                                               FALSE, "can-focus", FALSE, "visible", TRUE, NULL));
  return row;
}

static void
add_formula (RsFormulaEditor *self, const char *definition)
{
  g_auto (RsMistake) mistake = { 0 };
  g_autofree char *id = rs_definition_get_id (definition);
  const RsOffer *offer = rs_offer_find (id, &run_of (self)->metrics);
  const char *formula = strchr (definition, '=');
  g_autofree char *remark = !rs_definition_suits (definition, run_of (self), &mistake)
                                ? g_strdup_printf (_ ("Left out of this run: %s"), mistake.message)
                                : g_strchug (g_strdup (formula != NULL ? formula + 1
                                                       : offer != NULL ? offer->formula
                                                                       : ""));
  GtkContainer *row = add_row (self, id, "heading", remark);
  if (formula != NULL)
    add_button (self, row, _ ("Edit"), definition, on_edit);
  add_button (self, row, _ ("Remove"), definition, on_remove);
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsFormulaEditor *self = RS_FORMULA_EDITOR (pane);
  const RsMetricSet *metrics = &run_of (self)->metrics;
  rs_container_clear (self->list);
  g_autoptr (GHashTable) defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (const char *const *definition = rs_choices_get_list (workspace->choices, "formulas");
       definition != NULL && *definition != NULL; definition++) {
    add_formula (self, *definition);
    g_hash_table_add (defined, rs_definition_get_id (*definition));
  }
  for (guint i = 0; rs_offer_id_at (i) != NULL; i++) {
    const RsOffer *offer = rs_offer_find (rs_offer_id_at (i), metrics);
    if (offer != NULL && !g_hash_table_contains (defined, offer->id) &&
        rs_definition_suits (offer->id, run_of (self), NULL))
      add_button (self, add_row (self, _ (offer->label), NULL, offer->formula), _ ("Use"),
                  offer->id, on_offer_taken);
  }

  g_autoptr (GPtrArray) offered = g_ptr_array_new ();
  for (guint i = 0; i < metrics->n; i++)
    g_ptr_array_add (offered, metrics->items[i]);
  rs_metric_chooser_fill (self->metrics, _ ("Insert a Metric"), offered);
  rs_metric_chooser_show (self->metrics, NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->metrics), NULL);
  check_entry (self);
}

static void
rs_formula_editor_class_init (RsFormulaEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  RS_PANE_CLASS (klass)->follows = RS_CHANGED_RUN | RS_CHANGED_FORMULAS;
  RS_PANE_CLASS (klass)->refresh = refresh;
  g_type_ensure (RS_TYPE_METRIC_CHOOSER);
  rs_pane_class_set_template (klass, "formula-editor");
  gtk_widget_class_bind_template_child (widget_class, RsFormulaEditor, entry);
  gtk_widget_class_bind_template_child (widget_class, RsFormulaEditor, list);
  gtk_widget_class_bind_template_child (widget_class, RsFormulaEditor, metrics);
  gtk_widget_class_bind_template_child (widget_class, RsFormulaEditor, mistake);
  gtk_widget_class_bind_template_callback (widget_class, check_entry);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
}

static void
rs_formula_editor_init (RsFormulaEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rs_formula_dialog_new (GtkWindow *parent, RsWorkspace *workspace)
{
  GtkWidget *dialog =
      g_object_new (GTK_TYPE_DIALOG, "title", _ ("Formulas"), "use-header-bar", TRUE,
                    "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
                    "default-width", 600, "default-height", 440, NULL);
  RsPane *editor = g_object_new (RS_TYPE_FORMULA_EDITOR, "expand", TRUE, "visible", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))),
                     GTK_WIDGET (editor));
  rs_pane_attach (editor, workspace);
  return dialog;
}
