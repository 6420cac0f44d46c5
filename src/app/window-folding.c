/* Decides which side panes are in view. The choices "show-runs" and "show-details" say what the
 * user wants when there is room. Without room, the window folds a pane away. If the user opens it
 * all the same, the choice "unfolded" names it, and in a narrow window it then covers the page. */
#include "app/window-private.h"

#include <string.h>

#include "app/widgets/style.h"

#define NARROW_WIDTH 1000

typedef struct {
  gboolean is_narrow;
  gboolean runs_fit, details_fit; /* beside the page */
  gboolean runs_folded, details_folded;
} Room;

static int
least_width (gpointer widget)
{
  int width = 0;
  gtk_widget_get_preferred_width (widget, &width, NULL);
  return width;
}

static gboolean
has_details (RsWindow *self)
{
  return rs_page_is_about_one_run (rs_window_get_page (self));
}

static Room
measure_room (RsWindow *self)
{
  int width = gtk_widget_get_allocated_width (GTK_WIDGET (self->content));
  int spare = width - least_width (self->pages);
  if (width <= 1)
    spare = width = G_MAXINT;
  Room room = { .is_narrow = width < NARROW_WIDTH };
  room.details_fit = !room.is_narrow;
  if (room.details_fit && has_details (self) &&
      rs_choices_get_boolean (self->workspace->choices, "show-details"))
    spare -= self->details_width;
  room.runs_fit = !room.is_narrow && spare >= gtk_paned_get_position (self->runs_paned);
  room.details_folded = !room.details_fit;
  room.runs_folded = !room.runs_fit || rs_open_runs_get_documents (self->workspace->runs)->len < 2;
  return room;
}

static gboolean
is_unfolded (RsWindow *self, const char *pane)
{
  return g_strcmp0 (rs_choices_get_string (self->workspace->choices, "unfolded"), pane) == 0;
}

static GSimpleAction *
action_named (RsWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

static void
show_narrow (RsWindow *self, gboolean narrow)
{
  rs_widget_set_class (GTK_WIDGET (self), "narrow", narrow);
  rs_headline_bar_set_narrow (self->headline, narrow);
  gtk_widget_set_visible (self->switcher, !narrow);
  gtk_widget_set_visible (self->bottom_bar,
                          narrow && rs_selection_get_run (self->workspace->selection) != NULL);
}

void
rs_window_fold_panes (RsWindow *self)
{
  RsChoices *choices = self->workspace->choices;
  guint n_runs = rs_open_runs_get_documents (self->workspace->runs)->len;
  Room room = measure_room (self);
  gboolean runs =
      room.runs_folded ? is_unfolded (self, "runs") : rs_choices_get_boolean (choices, "show-runs");
  gboolean details = has_details (self) &&
                     (room.details_folded ? is_unfolded (self, "details")
                                          : rs_choices_get_boolean (choices, "show-details"));
  if (runs && !room.runs_fit)
    details = FALSE;
  show_narrow (self, room.is_narrow);
  gtk_widget_set_visible (GTK_WIDGET (self->run_list), runs);
  gtk_widget_set_visible (self->side_pane, details);
  gtk_widget_set_visible (GTK_WIDGET (self->tree_paned), !(details && room.is_narrow));
  gtk_widget_set_visible (self->beside_runs, !(runs && room.is_narrow));
  gtk_widget_set_visible (self->runs_button, n_runs > 1 || (runs && n_runs > 0));
  gtk_widget_set_visible (self->details_button, n_runs > 0);
  g_simple_action_set_state (action_named (self, "show-runs"), g_variant_new_boolean (runs));
  g_simple_action_set_state (action_named (self, "show-details"), g_variant_new_boolean (details));
  g_simple_action_set_enabled (action_named (self, "show-details"), has_details (self));
}

void
rs_window_show_pane (RsWindow *self, const char *pane, gboolean shown)
{
  Room room = measure_room (self);
  gboolean is_runs = g_str_equal (pane, "runs");
  if (is_runs ? room.runs_folded : room.details_folded)
    g_object_set (self->workspace->choices, "unfolded", shown ? pane : "", NULL);
  else
    g_object_set (self->workspace->choices, is_runs ? "show-runs" : "show-details", shown, NULL);
  if (!is_runs && shown && !room.runs_fit && is_unfolded (self, "runs"))
    g_object_set (self->workspace->choices, "unfolded", "", NULL);
}

static void
on_show_pane (GSimpleAction *action, GVariant *shown, gpointer data)
{
  rs_window_show_pane (data, g_action_get_name (G_ACTION (action)) + strlen ("show-"),
                       g_variant_get_boolean (shown));
}

static gboolean
rename_run (GtkWidget *window, GdkFrameClock *clock, gpointer frame)
{
  if (gdk_frame_clock_get_frame_counter (clock) <= *(gint64 *) frame)
    return G_SOURCE_CONTINUE;
  g_action_group_activate_action (gtk_widget_get_action_group (window, "runs"), "rename", NULL);
  return G_SOURCE_REMOVE;
}

/* A run is renamed in the list, which must first be shown and laid out. */
static void
on_rename (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  RsWindow *self = data;
  if (gtk_widget_get_mapped (GTK_WIDGET (self->run_list))) {
    g_action_group_activate_action (gtk_widget_get_action_group (data, "runs"), "rename", NULL);
  } else if (rs_selection_get_run (self->workspace->selection) != NULL) {
    gint64 frame = gdk_frame_clock_get_frame_counter (gtk_widget_get_frame_clock (data)) + 1;
    rs_window_show_pane (self, "runs", TRUE);
    gtk_widget_add_tick_callback (data, rename_run, g_memdup2 (&frame, sizeof frame), g_free);
  }
}

static gboolean
follow_width (gpointer data)
{
  RsWindow *self = data;
  self->fold_source = 0;
  rs_window_fold_panes (self);
  return G_SOURCE_REMOVE;
}

static void
on_content_allocated (RsWindow *self, GtkAllocation *allocation)
{
  if (allocation->width != self->width && self->fold_source == 0 && self->workspace != NULL)
    self->fold_source = g_idle_add_full (G_PRIORITY_HIGH, follow_width, self, NULL);
  self->width = allocation->width;
}

/* In a narrow window an unfolded pane covers the page. This closes the pane, so that the user sees
 * the effect of what they chose in it. */
static void
uncover_page (RsWindow *self)
{
  if (self->workspace != NULL && self->width < NARROW_WIDTH)
    g_object_set (self->workspace->choices, "unfolded", "", NULL);
}

static void
on_selection_changed (RsWindow *self, RsChanges changes)
{
  if (self->workspace == NULL)
    return;
  if (rs_selection_get_run (self->workspace->selection) == NULL)
    g_object_set (self->workspace->choices, "unfolded", "", NULL);
  else if (is_unfolded (self, "details") && !(changes & RS_CHANGED_RUN))
    uncover_page (self);
}

void
rs_window_set_up_folding (RsWindow *self)
{
  static const GActionEntry actions[] = {
    { .name = "show-runs", .state = "false", .change_state = on_show_pane },
    { .name = "show-details", .state = "false", .change_state = on_show_pane },
    { .name = "rename", .activate = on_rename },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (self->content, "size-allocate", G_CALLBACK (on_content_allocated),
                            self);
  g_signal_connect_object (self->workspace->choices, "notify::page", G_CALLBACK (uncover_page),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->workspace->selection, "changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
}
