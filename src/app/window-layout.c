#include "app/window-private.h"

#include "app/pages/pages.h"

#define ROOMY_HEIGHT 620.0
#define WIDEST_DETAILS 440

static gboolean
has_own_size (GtkWindow *window)
{
  GdkWindow *surface = gtk_widget_get_window (GTK_WIDGET (window));
  return surface != NULL &&
         !(gdk_window_get_state (surface) &
           (GDK_WINDOW_STATE_MAXIMIZED | GDK_WINDOW_STATE_FULLSCREEN | GDK_WINDOW_STATE_TILED));
}

/* The side pane keeps its width when the window is resized, but GtkPaned measures from the left. So
 * this moves the border after a resize, and otherwise records where the user dragged it. */
static void
place_details (RsWindow *self)
{
  int width = gtk_widget_get_allocated_width (GTK_WIDGET (self->details_paned));
  if (!gtk_widget_get_visible (self->side_pane) ||
      !gtk_widget_get_visible (GTK_WIDGET (self->tree_paned)))
    self->details_placed_for = 0;
  else if (width == self->details_placed_for)
    self->details_width = width - 1 - gtk_paned_get_position (self->details_paned);
  else if (width > self->details_width)
    gtk_paned_set_position (self->details_paned,
                            (self->details_placed_for = width) - 1 - self->details_width);
}

/* The share of the height that the page's chart may take. The Steps page has a larger share of its
 * own, because its chart needs more height and the table matters less there. */
static double *
share_of (RsWindow *self, RsPage *page)
{
  return &self->chart_shares[RS_IS_STEPS_PAGE (page)];
}

/* Places the border between the chart and the table. The chart gets the height that it needs, a
 * little more in a tall window, but never more than its share. */
static void
place_tree (RsWindow *self)
{
  int width = gtk_widget_get_allocated_width (GTK_WIDGET (self->tree_paned));
  int height = gtk_widget_get_allocated_height (GTK_WIDGET (self->tree_paned));
  RsPage *page = self->workspace != NULL ? rs_window_get_page (self) : NULL;
  if (page == NULL || height <= 1 || !rs_page_is_about_one_run (page) ||
      (page == self->placed.page && width == self->placed.width && height == self->placed.height))
    return;
  int most = (int) (height * *share_of (self, page) + 0.5);
  int natural =
      (int) (rs_page_get_natural_height (page, width) * CLAMP (height / ROOMY_HEIGHT, 1, 1.3));
  self->placed.page = page;
  self->placed.width = width;
  self->placed.height = height;
  self->placed.position = natural > 0 ? MIN (natural, most) : most;
  gtk_paned_set_position (self->tree_paned, self->placed.position);
}

static void
on_page_refreshed (RsWindow *self)
{
  if (self->chart_has_changed)
    self->placed.page = NULL;
  self->chart_has_changed = FALSE;
  place_tree (self);
}

/* Records the share after the user has dragged the border. The conditions rule out the moves that
 * GTK makes itself, when the height changes or one side needs more room. */
static void
on_tree_moved (RsWindow *self)
{
  int position = 0;
  int least = 0;
  int most = 0;
  g_object_get (self->tree_paned, "position", &position, "min-position", &least, "max-position",
                &most, NULL);
  if (self->placed.page != NULL && position != self->placed.position && position > least &&
      position < most &&
      gtk_widget_get_allocated_height (GTK_WIDGET (self->tree_paned)) == self->placed.height)
    *share_of (self, self->placed.page) = (double) position / self->placed.height;
}

/* The layout is saved only when the window closes, to avoid a write for every pixel of a drag. */
static void
save (RsWindow *self)
{
  int width = 0;
  int height = 0;
  gtk_window_get_size (GTK_WINDOW (self), &width, &height);
  if (has_own_size (GTK_WINDOW (self)))
    g_settings_set (self->settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (self->settings, "maximized", gtk_window_is_maximized (GTK_WINDOW (self)));
  if (gtk_widget_get_mapped (GTK_WIDGET (self->run_list)) &&
      gtk_widget_get_mapped (self->beside_runs))
    g_settings_set_int (self->settings, "runs-width", gtk_paned_get_position (self->runs_paned));
  g_settings_set_int (self->settings, "details-width", self->details_width);
  g_settings_set_double (self->settings, "chart-share", self->chart_shares[0]);
  g_settings_set_double (self->settings, "steps-share", self->chart_shares[1]);
}

static gboolean
on_delete (RsWindow *self)
{
  save (self);
  return GDK_EVENT_PROPAGATE;
}

static void
restore_size (RsWindow *self)
{
  GdkRectangle screen = { .width = G_MAXINT, .height = G_MAXINT };
  GdkMonitor *monitor = gdk_display_get_monitor (gtk_widget_get_display (GTK_WIDGET (self)), 0);
  if (monitor != NULL)
    gdk_monitor_get_workarea (monitor, &screen);
  int width = 0;
  int height = 0;
  g_settings_get (self->settings, "window-size", "(ii)", &width, &height);
  /* The size leaves out the header bar and the border. */
  gtk_window_set_default_size (GTK_WINDOW (self), CLAMP (width, 1, screen.width - 12),
                               CLAMP (height, 1, screen.height - 60));
  if (g_settings_get_boolean (self->settings, "maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}

void
rs_window_set_up_layout (RsWindow *self)
{
  g_autoptr (GVariant) kept_width = g_settings_get_user_value (self->settings, "details-width");
  int width = 0;
  restore_size (self);
  gtk_window_get_default_size (GTK_WINDOW (self), &width, NULL);
  self->details_width = g_settings_get_int (self->settings, "details-width");
  if (kept_width == NULL)
    self->details_width = MAX (self->details_width, MIN (width / 4, WIDEST_DETAILS));
  self->chart_shares[0] = g_settings_get_double (self->settings, "chart-share");
  self->chart_shares[1] = g_settings_get_double (self->settings, "steps-share");
  gtk_paned_set_position (self->runs_paned, g_settings_get_int (self->settings, "runs-width"));
  g_signal_connect_swapped (self->tree_paned, "size-allocate", G_CALLBACK (place_tree), self);
  g_signal_connect_swapped (self->tree_paned, "notify::position", G_CALLBACK (on_tree_moved), self);
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (place_tree), self);
  g_signal_connect_swapped (self->details_paned, "size-allocate", G_CALLBACK (place_details), self);
  g_autoptr (GList) pages = gtk_container_get_children (GTK_CONTAINER (self->pages));
  for (GList *page = pages; page != NULL; page = page->next)
    g_signal_connect_swapped (page->data, "refreshed", G_CALLBACK (on_page_refreshed), self);
  g_signal_connect (self, "delete-event", G_CALLBACK (on_delete), NULL);
}
