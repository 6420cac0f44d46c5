/* Puts the panes together, and decides which of them to show. */
#include "app/window-private.h"

#include <glib/gi18n.h>

#include "app/pages/pages.h"
#include "app/panes/formula-editor.h"
#include "app/panes/load-bars.h"
#include "app/panes/side-panels.h"
#include "app/resource-path.h"
#include "app/widgets/children.h"
#include "app/widgets/label.h"
#include "core/base/text.h"

#define TOAST_SECONDS 5

G_DEFINE_TYPE (RsWindow, rs_window, GTK_TYPE_APPLICATION_WINDOW)

RsPage *
rs_window_get_page (RsWindow *self)
{
  return RS_PAGE (gtk_stack_get_visible_child (self->pages));
}

static gboolean
hide_toast (gpointer data)
{
  RsWindow *self = data;
  self->toast_source = 0;
  gtk_revealer_set_reveal_child (self->toast, FALSE);
  return G_SOURCE_REMOVE;
}

void
rs_window_notify (RsWindow *self, const char *text)
{
  rs_label_show_text (self->toast_label, text);
  gtk_revealer_set_reveal_child (self->toast, TRUE);
  g_clear_handle_id (&self->toast_source, g_source_remove);
  self->toast_source = g_timeout_add_seconds (TOAST_SECONDS, hide_toast, self);
}

static void
show_summary (RsWindow *self)
{
  RsPage *page = rs_window_get_page (self);
  const RsDocument *document = rs_selection_get_document (self->workspace->selection);
  const RsScene *scene = rs_page_get_scene (page);
  if (rs_page_is_about_one_run (page) && document != NULL) {
    rs_headline_bar_show (self->headline, document->headline);
    return;
  }
  g_autofree char *summary =
      !rs_page_is_about_one_run (page) && scene != NULL && !rs_scene_is_empty (scene)
          ? RS_PAGE_GET_CLASS (page)->summarise (scene)
          : NULL;
  rs_headline_bar_show_text (self->headline, summary);
}

static gboolean
offers_page (RsWindow *self, const char *name)
{
  GtkWidget *page = name != NULL ? gtk_stack_get_child_by_name (self->pages, name) : NULL;
  RsView *view = rs_selection_get_view (self->workspace->selection);
  return page != NULL && view != NULL && rs_page_applies_to (RS_PAGE (page), view);
}

/* The most useful page for the selected run: Steps if it has steps, or else Breakdown, or Ranks if
 * it has no time to break down. */
static const char *
best_page (RsWindow *self)
{
  static const char *const names[] = { "steps", "breakdown", "ranks" };
  RsView *view = rs_selection_get_view (self->workspace->selection);
  /* In a log of timer statistics, the timers matter more than the steps. */
  if (offers_page (self, "breakdown") && rs_view_get_run (view)->has_only_statistics)
    return "breakdown";
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (offers_page (self, names[i]))
      return names[i];
  return "compare";
}

static void
on_page_switched (RsWindow *self)
{
  if (self->workspace != NULL)
    g_object_set (self->workspace->choices, "page", gtk_stack_get_visible_child_name (self->pages),
                  NULL);
}

/* If the chosen page does not apply to the selected run, another is shown. The choice stays, and
 * takes effect again for the next run that it applies to. */
static void
show_page (RsWindow *self)
{
  RsChoices *choices = self->workspace->choices;
  const char *chosen = rs_choices_get_string (choices, "page");
  g_autoptr (GList) pages = gtk_container_get_children (GTK_CONTAINER (self->pages));
  g_signal_handlers_block_by_func (self->pages, on_page_switched, self);
  for (GList *page = pages; page != NULL; page = page->next)
    gtk_widget_set_visible (page->data, offers_page (self, RS_PAGE_GET_CLASS (page->data)->name));
  gtk_stack_set_visible_child_name (self->pages,
                                    offers_page (self, chosen) ? chosen : best_page (self));
  g_signal_handlers_unblock_by_func (self->pages, on_page_switched, self);

  RsPage *page = rs_window_get_page (self);
  gtk_widget_set_visible (GTK_WIDGET (self->tree_pane), rs_page_is_about_one_run (page));
  show_summary (self);
}

static void
show_title (RsWindow *self, const RsDocument *document)
{
  g_autofree char *name =
      document != NULL ? rs_text_shorten (rs_document_get_name (document), 80) : NULL;
  g_autofree char *title =
      name != NULL ? g_strdup_printf ("%s – Rankscope", name) : g_strdup ("Rankscope");
  rs_label_show_text (self->run_name, name);
  g_autofree char *path = document != NULL && document->run->path != NULL
                              ? g_filename_display_name (document->run->path)
                              : NULL;
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->run_name), path);
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
show_run (RsWindow *self, const RsDocument *document)
{
  gtk_stack_set_visible_child_name (self->content, document != NULL ? "runs" : "welcome");
  gtk_header_bar_set_custom_title (self->header, document != NULL ? self->title_box : NULL);
  gtk_widget_set_visible (self->export_button, document != NULL);
  g_autofree char *warnings =
      document != NULL ? g_strjoinv ("\n", document->run->warnings) : g_strdup ("");
  gtk_label_set_text (self->warnings, warnings);
  gtk_widget_set_visible (self->warning_bar, warnings[0] != '\0');
  /* A message about the previous run would now seem to be about this one. */
  gtk_revealer_set_reveal_child (self->toast, FALSE);
}

static void
follow_workspace (RsWindow *self, RsChanges changes)
{
  const RsDocument *document = rs_selection_get_document (self->workspace->selection);
  RsStepRange steps = rs_selection_get_steps (self->workspace->selection);
  if (changes == RS_CHANGED_STEPS && steps.end > steps.first + 1)
    g_object_set (self->workspace->choices, "panel", "details", NULL);
  if (changes & (RS_CHANGED_RUN | RS_CHANGED_OPEN_RUNS))
    show_title (self, document);
  if (changes & RS_CHANGED_RUN)
    show_run (self, document);
  if ((changes & (RS_CHANGED_RUN | RS_CHANGED_LAYOUT)) && document != NULL)
    show_page (self);
  if (changes & (RS_CHANGED_RUN | RS_CHANGED_LAYOUT | RS_CHANGED_OPEN_RUNS))
    rs_window_fold_panes (self);
  if (changes & (RS_CHANGED_RUN | RS_CHANGED_CHART))
    self->chart_has_changed = TRUE;
}

/* Runs that hold nothing but a total time are only of interest side by side. Returns the page for
 * such runs, and NULL for any others. */
static const char *
page_for_total_times (const GPtrArray *documents)
{
  const RsRun *first = ((const RsDocument *) documents->pdata[0])->run;
  gboolean ranks_differ = FALSE;
  for (guint i = 0; i < documents->len; i++) {
    const RsRun *run = ((const RsDocument *) documents->pdata[i])->run;
    if (documents->len == 1 || run->n_intervals > 1 || run->n_steps > 0 || rs_run_knows_ranks (run))
      return NULL;
    ranks_differ |= run->rank_count != first->rank_count;
  }
  return ranks_differ ? "scaling" : "compare";
}

static void
choose_first_view (RsWindow *self, const GPtrArray *opened, const char *page)
{
  const RsDocument *document = opened->pdata[0];
  RsChoices *choices = self->workspace->choices;
  g_object_set (choices, "panel", document->findings->len > 0 ? "findings" : "details", NULL);
  /* Someone who adds runs to a comparison wants to stay there. */
  gboolean stays = !rs_page_is_about_one_run (rs_window_get_page (self)) &&
                   rs_open_runs_get_documents (self->workspace->runs)->len > opened->len;
  if (page != NULL || !stays)
    g_object_set (choices, "page", page != NULL ? page : best_page (self), NULL);
}

static void
on_opened (RsWindow *self, GStrv paths, GPtrArray *documents, const char *page)
{
  if (g_strcmp0 (page, RS_PAGE_AS_SAVED) != 0)
    choose_first_view (self, documents, page != NULL ? page : page_for_total_times (documents));
  /* The table takes the keyboard focus, unless the user is typing or has a menu open. */
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  gboolean is_busy = gtk_grab_get_current () != NULL ||
                     (GTK_IS_ENTRY (focus) && gtk_entry_get_text_length (GTK_ENTRY (focus)) > 0);
  if (!is_busy && rs_page_is_about_one_run (rs_window_get_page (self)))
    gtk_widget_grab_focus (
        GTK_WIDGET (rs_interval_tree_get_view (rs_tree_pane_get_tree (self->tree_pane))));
}

static void
on_page_action (GSimpleAction *action, GVariant *name, gpointer data)
{
  if (offers_page (data, g_variant_get_string (name, NULL)))
    g_object_set (RS_WINDOW (data)->workspace->choices, "page", g_variant_get_string (name, NULL),
                  NULL);
}

/* A saved comparison may name a panel that does not exist. */
static gboolean
pass_known_panel (GBinding *binding, const GValue *name, GValue *result, gpointer panels)
{
  g_value_copy (name, result);
  return gtk_stack_get_child_by_name (panels, g_value_get_string (name)) != NULL;
}

static void
on_panel_action (GSimpleAction *action, GVariant *name, gpointer data)
{
  RsWindow *self = data;
  g_object_set (self->workspace->choices, "panel", g_variant_get_string (name, NULL), NULL);
  rs_window_show_pane (self, "details", TRUE);
  gtk_widget_child_focus (gtk_stack_get_visible_child (self->panels), GTK_DIR_TAB_FORWARD);
}

static void
on_notify_action (GSimpleAction *action, GVariant *text, gpointer data)
{
  rs_window_notify (data, g_variant_get_string (text, NULL));
}

static void
on_formulas_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  RsWindow *self = data;
  if (rs_selection_get_run (self->workspace->selection) != NULL)
    gtk_widget_show (rs_formula_dialog_new (GTK_WINDOW (self), self->workspace));
  else
    rs_window_notify (self, _ ("Open a run first. A formula is made from its metrics."));
}

static void
on_menu_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gtk_toggle_button_set_active (RS_WINDOW (data)->menu_button, TRUE);
}

/* Built when first asked for, so that the window starts sooner. */
static void
on_shortcuts_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (gtk_application_window_get_help_overlay (data) == NULL) {
    g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (RS_RESOURCES "help-overlay.ui");
    gtk_application_window_set_help_overlay (
        data, GTK_SHORTCUTS_WINDOW (gtk_builder_get_object (builder, "help_overlay")));
  }
  gtk_window_present (GTK_WINDOW (gtk_application_window_get_help_overlay (data)));
}

static void
attach_panes (RsWindow *self)
{
  g_autoptr (GPtrArray) widgets = rs_widget_list_descendants (gtk_bin_get_child (GTK_BIN (self)));
  for (guint i = 0; i < widgets->len; i++) {
    if (RS_IS_PANE (widgets->pdata[i]))
      rs_pane_attach (widgets->pdata[i], self->workspace);
    if (RS_IS_PAGE (widgets->pdata[i]) && !rs_page_is_about_one_run (widgets->pdata[i]))
      g_signal_connect_swapped (widgets->pdata[i], "refreshed", G_CALLBACK (show_summary), self);
  }
}

RsWindow *
rs_window_new (GtkApplication *application, GSettings *settings)
{
  static const GActionEntry actions[] = {
    { .name = "page", .activate = on_page_action, .parameter_type = "s" },
    { .name = "panel", .activate = on_panel_action, .parameter_type = "s" },
    { .name = "notify", .activate = on_notify_action, .parameter_type = "s" },
    { .name = "shortcuts", .activate = on_shortcuts_action },
    { .name = "formulas", .activate = on_formulas_action },
    { .name = "menu", .activate = on_menu_action },
  };
  RsWindow *self = g_object_new (RS_TYPE_WINDOW, "application", application, NULL);
  self->settings = g_object_ref (settings);
  self->workspace = rs_workspace_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  rs_window_set_up_choices (self);
  rs_window_set_up_folding (self);
  rs_window_set_up_opening (self);
  rs_window_set_up_saving (self);
  rs_window_set_up_export (self);
  rs_window_set_up_layout (self);

  attach_panes (self);
  g_object_bind_property_full (
      self->workspace->choices, "panel", self->panels, "visible-child-name",
      G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, pass_known_panel, NULL, self->panels, NULL);
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (on_page_switched),
                            self);
  g_signal_connect_swapped (self->workspace, "changed", G_CALLBACK (follow_workspace), self);
  g_signal_connect_object (self->workspace->loads, "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
  follow_workspace (self, RS_CHANGED_SELECTION);
  return self;
}

/* An open popover would hand the focus back to a widget that is about to go. */
static void
rs_window_unrealize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (rs_window_parent_class)->unrealize (widget);
  gtk_window_set_focus (GTK_WINDOW (widget), NULL);
}

static void
rs_window_destroy (GtkWidget *widget)
{
  RsWindow *self = RS_WINDOW (widget);
  g_clear_handle_id (&self->toast_source, g_source_remove);
  g_clear_handle_id (&self->fold_source, g_source_remove);
  if (self->workspace != NULL) {
    g_signal_handlers_disconnect_by_data (self->workspace, self);
    rs_load_queue_cancel (self->workspace->loads);
  }
  g_clear_object (&self->last_work);
  g_clear_pointer (&self->saved_path, g_free);
  g_clear_object (&self->workspace);
  GTK_WIDGET_CLASS (rs_window_parent_class)->destroy (widget);
  g_clear_object (&self->settings);
}

static void
rs_window_class_init (RsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GType in_template[] = {
    RS_TYPE_BREAKDOWN_PAGE, RS_TYPE_RANKS_PAGE,     RS_TYPE_STEPS_PAGE,    RS_TYPE_COMPARE_PAGE,
    RS_TYPE_SCALING_PAGE,   RS_TYPE_FINDINGS_PANEL, RS_TYPE_DETAILS_PANEL, RS_TYPE_SOURCE_PANEL,
    RS_TYPE_FACTS_PANEL,    RS_TYPE_LOAD_BARS,      RS_TYPE_RUN_LIST,      RS_TYPE_TREE_PANE,
    RS_TYPE_WELCOME,        RS_TYPE_HEADLINE_BAR,
  };
  for (guint i = 0; i < G_N_ELEMENTS (in_template); i++)
    g_type_ensure (in_template[i]);
  widget_class->destroy = rs_window_destroy;
  widget_class->unrealize = rs_window_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class, RS_RESOURCES "window.ui");
  gtk_widget_class_bind_template_child (widget_class, RsWindow, content);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, details_paned);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, header);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, panels);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, recent_button);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, run_list);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, runs_paned);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, side_pane);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, beside_runs);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, bottom_bar);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, details_button);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, headline);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, run_name);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, runs_button);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, title_box);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, toast);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, toast_label);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, tree_pane);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, tree_paned);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, warning_bar);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, warnings);
  gtk_widget_class_bind_template_child (widget_class, RsWindow, welcome);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_hide);
}

static void
rs_window_init (RsWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
