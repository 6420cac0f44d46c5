#include "app/panes/tree-pane.h"

#include <glib/gi18n.h>

#include "app/widgets/check-list.h"
#include "app/widgets/children.h"
#include "app/widgets/row-popups.h"
#include "app/widgets/style.h"
#include "app/widgets/switcher.h"
#include "core/analysis/names.h"
#include "core/base/text.h"
#include "core/workspace/interval-table.h"

#define MOST_CRUMBS 4
#define DEEPEST_ROW 9

struct _RsTreePane {
  RsPane parent_instance;
  RsIntervalTree *tree;
  GtkEntry *search;
  GtkEntry *ranks;
  GtkSpinButton *least_share;
  RsSwitcher *shape;
  GtkWidget *own_filter;
  GtkButton *share_filter;
  GtkContainer *crumbs;
  RsCheckList *columns;
  GtkWidget *nothing_found;
  GMenuModel *menu;
  GMenu *classes_section;
  GSimpleAction *count_as; /* the window's action group holds it */
};

G_DEFINE_TYPE (RsTreePane, rs_tree_pane, RS_TYPE_PANE)

static RsSelection *
selection_of (RsTreePane *self)
{
  return rs_pane_get_workspace (self)->selection;
}

static RsChoices *
choices_of (RsTreePane *self)
{
  return rs_pane_get_workspace (self)->choices;
}

static guint
get_focus (RsTreePane *self)
{
  return (guint) rs_choices_get_int (choices_of (self), "focus");
}

static void
set_focus (RsTreePane *self, guint interval)
{
  if (interval < rs_selection_get_run (selection_of (self))->n_intervals)
    g_object_set (choices_of (self), "focus", (int) interval, NULL);
}

static void
show_crumbs (RsTreePane *self, const RsView *view, guint focus)
{
  const RsRun *run = rs_view_get_run (view);
  gboolean is_focused = focus > 0 && !rs_view_is_flat (view);
  rs_container_clear (self->crumbs);
  gtk_widget_set_visible (GTK_WIDGET (self->crumbs), is_focused);
  guint n = 0;
  for (guint i = focus; is_focused && i != RS_NO_INTERVAL; i = run->intervals[i].parent) {
    if (++n > MOST_CRUMBS && i > 0)
      continue;
    g_autofree char *name = rs_text_shorten (rs_short_name (run, &run->intervals[i]), 60);
    g_autofree char *text = g_strconcat (name,
                                         i == focus            ? ""
                                         : n > MOST_CRUMBS + 1 ? "  ›  …  ›"
                                                               : "  ›",
                                         NULL);
    GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize",
                                     PANGO_ELLIPSIZE_MIDDLE, "visible", TRUE, NULL);
    GtkWidget *crumb = g_object_new (GTK_TYPE_BUTTON, "child", label, "relief", GTK_RELIEF_NONE,
                                     "visible", TRUE, NULL);
    rs_widget_set_class (label, "heading", i == focus);
    gtk_container_add (self->crumbs, crumb);
    gtk_box_reorder_child (GTK_BOX (self->crumbs), crumb, 0);
    gtk_actionable_set_action_target (GTK_ACTIONABLE (crumb), "u", i);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (crumb), "tree.focus-on");
  }
}

/* The indent of a very deep row would push its name out of the column. So when such a row is
 * selected, the table focuses on an ancestor a few levels above it. */
static void
follow_depth (RsTreePane *self, const RsView *view, guint interval)
{
  const RsInterval *intervals = rs_view_get_run (view)->intervals;
  if (rs_view_is_flat (view) ||
      intervals[interval].level <= intervals[get_focus (self)].level + DEEPEST_ROW)
    return;
  for (guint i = 0; i < DEEPEST_ROW / 3; i++)
    interval = intervals[interval].parent;
  set_focus (self, interval);
}

static void
offer_classes (RsTreePane *self, const RsRun *run)
{
  g_menu_remove_all (self->classes_section);
  if (!run->reclassifiable)
    return;
  g_autoptr (GMenu) parts = g_menu_new ();
  for (guint i = 0; i < run->metrics.n_parts; i++) {
    g_autofree char *action = g_strconcat ("tree.count-as::", run->metrics.parts[i]->id, NULL);
    g_menu_append (parts, rs_metric_label (run->metrics.parts[i]), action);
  }
  g_menu_append_submenu (self->classes_section, _ ("_Count This Region As"), G_MENU_MODEL (parts));
  const char *const *classes = rs_choices_get_list (choices_of (self), "classes");
  if ((classes != NULL && classes[0] != NULL) ||
      rs_choices_get_list (choices_of (self), "class-patterns") != NULL)
    g_menu_append (self->classes_section, _ ("_Restore All Classes"), "tree.restore-classes");
}

static void
show_ranks (RsTreePane *self, const RsRun *run)
{
  const RsRankSet *ranks = rs_selection_get_ranks (selection_of (self));
  g_autofree char *text = ranks != NULL ? rs_rank_set_to_string (ranks, run) : g_strdup ("");
  gtk_entry_set_text (self->ranks, text);
  gtk_entry_set_icon_from_icon_name (self->ranks, GTK_ENTRY_ICON_SECONDARY,
                                     ranks != NULL ? "edit-clear-symbolic" : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->ranks), run->n_slots > 1);
  rs_widget_set_class (GTK_WIDGET (self->ranks), "error", FALSE);
  rs_widget_set_class (GTK_WIDGET (self->ranks), "filter", ranks != NULL);
}

static void
show_filters (RsTreePane *self, const RsView *view)
{
  double percent = rs_choices_get_double (choices_of (self), "least-percent");
  g_autofree char *shape = NULL;
  g_autofree char *label =
      g_strdup_printf (_ ("Over %s"), rs_format (percent / 100, RS_UNIT_SHARE).text);
  g_object_get (selection_of (self), "shape", &shape, NULL);
  rs_switcher_show (self->shape, shape);
  gtk_widget_set_visible (GTK_WIDGET (self->shape), rs_view_get_run (view)->n_intervals > 1);
  gtk_button_set_label (self->share_filter, label);
  gtk_widget_set_visible (GTK_WIDGET (self->share_filter), percent > 0);
  gtk_widget_set_visible (self->own_filter, (rs_view_get_flags (view) & RS_VIEW_OWN) != 0);
  rs_widget_set_class (GTK_WIDGET (self->search), "filter",
                       rs_choices_get_string (choices_of (self), "search") != NULL);
}

static void
on_share_filter_clicked (RsTreePane *self)
{
  g_object_set (choices_of (self), "least-percent", 0.0, NULL);
}

static void
offer_column (RsTreePane *self, const RsQuantity *quantity)
{
  rs_check_list_add (self->columns, quantity->id, quantity->label, quantity->meaning,
                     rs_choices_list_has (choices_of (self), "columns", quantity->id));
}

/* Offers the standard columns and then the run's other metrics. The mean time is always shown, so
 * it is not offered. */
static void
offer_columns (RsTreePane *self, const RsRun *run)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  RsQuantity quantity;
  rs_check_list_start (self->columns);
  for (guint i = 0; rs_standard_quantities[i] != NULL; i++) {
    if (rs_quantity_find (run, rs_standard_quantities[i], &quantity) && quantity.metric != NULL) {
      g_hash_table_add (listed, (gpointer) quantity.metric);
      if (!g_str_equal (quantity.id, "mean_time"))
        offer_column (self, &quantity);
    }
  }
  for (guint i = 0; i < run->metrics.n; i++)
    if (!g_hash_table_contains (listed, run->metrics.items[i]) &&
        rs_quantity_find (run, run->metrics.items[i]->id, &quantity))
      offer_column (self, &quantity);
  rs_check_list_finish (self->columns);
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsTreePane *self = RS_TREE_PANE (pane);
  const RsView *view = rs_selection_get_view (workspace->selection);
  const RsRun *run = rs_view_get_run (view);
  guint interval = rs_selection_get_interval (workspace->selection);
  if (changes & (RS_CHANGED_RUN | RS_CHANGED_CLASSES))
    offer_classes (self, run);
  if (changes & RS_CHANGED_VIEW)
    show_ranks (self, run);
  if (changes & RS_CHANGED_INTERVAL)
    follow_depth (self, view, interval);
  if (changes & (RS_CHANGED_VIEW | RS_CHANGED_OUTLINE)) {
    show_crumbs (self, view, get_focus (self));
    show_filters (self, view);
  }
  if ((changes & (RS_CHANGED_RUN | RS_CHANGED_COLUMNS)) &&
      gtk_widget_get_mapped (GTK_WIDGET (self->columns)))
    offer_columns (self, run);
  const char *part = rs_selection_get_region (workspace->selection)->part;
  g_simple_action_set_state (self->count_as, g_variant_new_string (part != NULL ? part : ""));
}

static void
on_rows_shown (RsTreePane *self)
{
  gtk_widget_set_visible (self->nothing_found, rs_interval_tree_count_rows (self->tree) == 0);
}

static void
on_search_changed (RsTreePane *self)
{
  rs_pane_choose (self, "search", gtk_entry_get_text (self->search));
}

/* Enter selects the first match. The search also keeps the ancestors of matches, so this looks for
 * the first row without children, which must be a match itself. */
static void
on_search_activate (RsTreePane *self)
{
  on_search_changed (self);
  g_autoptr (RsScene) scene =
      rs_workspace_request_scene (rs_pane_get_workspace (self), RS_SCENE_RUN);
  RsOutlineSpec spec = rs_scene_get_outline (scene);
  g_autoptr (RsTree) outline = rs_outline_new (scene->view, &spec);
  for (guint row = 0; row < outline->n_nodes && spec.search != NULL; row++) {
    if (outline->nodes[row].n_children == 0 || rs_view_is_flat (scene->view)) {
      gtk_widget_grab_focus (GTK_WIDGET (rs_interval_tree_get_view (self->tree)));
      rs_selection_set_interval (selection_of (self), outline->nodes[row].item);
      return;
    }
  }
}

static void
on_stop_search (RsTreePane *self)
{
  gtk_entry_set_text (self->search, "");
  gtk_widget_grab_focus (GTK_WIDGET (rs_interval_tree_get_view (self->tree)));
}

static void
on_ranks_activate (RsTreePane *self)
{
  const char *text = gtk_entry_get_text (self->ranks);
  g_autoptr (GError) error = NULL;
  g_autoptr (RsRankSet) ranks =
      text[0] != '\0' ? rs_rank_set_parse (rs_selection_get_run (selection_of (self)), text, &error)
                      : NULL;
  rs_widget_set_class (GTK_WIDGET (self->ranks), "error", error != NULL);
  if (error != NULL)
    rs_pane_notify (self, error->message);
  else
    rs_selection_set_ranks (selection_of (self), ranks);
}

static void
on_ranks_cleared (RsTreePane *self)
{
  rs_selection_set_ranks (selection_of (self), NULL);
}

static void
on_columns_shown (RsTreePane *self)
{
  offer_columns (self, rs_selection_get_run (selection_of (self)));
}

static void
on_column_toggled (RsTreePane *self, const char *id, gboolean active)
{
  rs_choices_list_put (choices_of (self), "columns", id, active);
}

static void
on_focus_on (GSimpleAction *action, GVariant *interval, gpointer data)
{
  set_focus (data, g_variant_get_uint32 (interval));
}

static void
on_count_as (GSimpleAction *action, GVariant *part, gpointer data)
{
  RsSelection *selection = selection_of (data);
  if (rs_pane_takes_input (data))
    rs_workspace_count_region_as (rs_pane_get_workspace (data),
                                  rs_selection_get_region (selection)->name,
                                  g_variant_get_string (part, NULL));
}

static void
on_restore_classes (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_object_set (choices_of (data), "classes", NULL, "class-patterns", NULL, NULL);
}

static void
on_command (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  RsTreePane *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  GtkTreeView *view = rs_interval_tree_get_view (self->tree);
  guint interval = rs_selection_get_interval (selection_of (self));
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (g_str_equal (name, "search")) {
    gtk_widget_grab_focus (GTK_WIDGET (self->search));
  } else if (g_str_equal (name, "ranks")) {
    gtk_widget_grab_focus (GTK_WIDGET (self->ranks));
  } else if (g_str_equal (name, "focus")) {
    set_focus (self, interval);
  } else if (g_str_equal (name, "up")) {
    guint parent = interval > 0 ? rs_selection_get_region (selection_of (self))->parent : 0;
    if (interval == get_focus (self))
      set_focus (self, parent);
    rs_selection_set_interval (selection_of (self), parent);
  } else if (g_str_equal (name, "hot-path")) {
    g_object_set (selection_of (self), "shape", "top-down", NULL);
    rs_selection_set_interval (selection_of (self),
                               rs_hot_path_end (rs_selection_get_view (selection_of (self)),
                                                rs_selection_get_interval (selection_of (self))));
  } else if (g_str_equal (name, "expand")) {
    gtk_tree_view_expand_all (view);
  } else {
    gtk_tree_view_collapse_all (view);
  }
}

static void
on_row_activated (RsTreePane *self)
{
  guint interval = rs_selection_get_interval (selection_of (self));
  if (!rs_view_is_flat (rs_selection_get_view (selection_of (self))) &&
      rs_selection_get_region (selection_of (self))->end > interval + 1)
    set_focus (self, interval);
}

static void
attach (RsPane *pane, RsWorkspace *workspace)
{
  static const char *const commands[] = { "search",   "ranks",  "focus",   "up",
                                          "hot-path", "expand", "collapse" };
  static const char *const flags[] = { "own", "flat" };
  static const GActionEntry entries[] = {
    { .name = "focus-on", .activate = on_focus_on, .parameter_type = "u" },
    { .name = "count-as", .activate = on_count_as, .parameter_type = "s", .state = "''" },
    { .name = "restore-classes", .activate = on_restore_classes },
  };
  RsTreePane *self = RS_TREE_PANE (pane);
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  GActionMap *actions = G_ACTION_MAP (group);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_action_map_add_action_entries (
        actions, &(GActionEntry){ .name = commands[i], .activate = on_command }, 1, self);
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++) {
    g_autoptr (GPropertyAction) action =
        g_property_action_new (flags[i], workspace->selection, flags[i]);
    g_action_map_add_action (actions, G_ACTION (action));
  }
  self->count_as = G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "count-as"));
  gtk_widget_insert_action_group (gtk_widget_get_toplevel (GTK_WIDGET (self)), "tree",
                                  G_ACTION_GROUP (group));
  rs_switcher_bind (self->shape, workspace->selection, "shape");
  /* The binding goes one way only. The entry sets the choice after a pause in the typing. */
  g_object_bind_property (workspace->choices, "search", self->search, "text", G_BINDING_DEFAULT);
  g_object_bind_property (workspace->choices, "least-percent", self->least_share, "value",
                          G_BINDING_BIDIRECTIONAL);
}

RsIntervalTree *
rs_tree_pane_get_tree (RsTreePane *self)
{
  return self->tree;
}

static void
rs_tree_pane_class_init (RsTreePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  RS_PANE_CLASS (klass)->follows = RS_CHANGED_RUN | RS_CHANGED_VIEW | RS_CHANGED_INTERVAL |
                                   RS_CHANGED_OUTLINE | RS_CHANGED_COLUMNS | RS_CHANGED_CLASSES;
  RS_PANE_CLASS (klass)->attach = attach;
  RS_PANE_CLASS (klass)->refresh = refresh;
  g_type_ensure (RS_TYPE_CHECK_LIST);
  g_type_ensure (RS_TYPE_INTERVAL_TREE);
  g_type_ensure (RS_TYPE_SWITCHER);
  rs_pane_class_set_template (klass, "tree-pane");
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, classes_section);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, columns);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, crumbs);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, least_share);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, menu);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, nothing_found);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, own_filter);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, ranks);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, search);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, shape);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, share_filter);
  gtk_widget_class_bind_template_child (widget_class, RsTreePane, tree);
  gtk_widget_class_bind_template_callback (widget_class, on_column_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_columns_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_ranks_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_ranks_cleared);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_share_filter_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
}

static void
rs_tree_pane_init (RsTreePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rs_switcher_offer (self->shape, "top-down", _ ("Top-Down"),
                     _ ("The intervals as the program nests them"), TRUE);
  rs_switcher_offer (self->shape, "callers", _ ("Callers"),
                     _ ("Each region with its callers below it, and the time of each call path"),
                     TRUE);
  rs_switcher_offer (self->shape, "flat", _ ("Flat"),
                     _ ("Each region once, summed over all its callers"), TRUE);
  g_signal_connect_swapped (self->tree, "refreshed", G_CALLBACK (on_rows_shown), self);
  rs_tree_view_set_context_menu (rs_interval_tree_get_view (self->tree), self->menu);
  g_signal_connect_swapped (rs_interval_tree_get_view (self->tree), "row-activated",
                            G_CALLBACK (on_row_activated), self);
}
