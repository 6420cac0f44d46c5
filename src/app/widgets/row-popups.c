#include "app/widgets/row-popups.h"

static gboolean
on_button_press (GtkTreeView *view, GdkEventButton *event, GtkMenu *menu)
{
  g_autoptr (GtkTreePath) path = NULL;
  if (!gdk_event_triggers_context_menu ((GdkEvent *) event) ||
      event->window != gtk_tree_view_get_bin_window (view))
    return GDK_EVENT_PROPAGATE;
  if (gtk_tree_view_get_path_at_pos (view, (int) event->x, (int) event->y, &path, NULL, NULL,
                                     NULL) &&
      !gtk_tree_selection_path_is_selected (gtk_tree_view_get_selection (view), path))
    gtk_tree_view_set_cursor (view, path, NULL, FALSE);
  gtk_menu_popup_at_pointer (menu, (GdkEvent *) event);
  return GDK_EVENT_STOP;
}

/* The rectangle of the cursor's row in the view's coordinates, moved into view if it is outside. */
static GdkRectangle
place_of_cursor (GtkTreeView *view)
{
  g_autoptr (GtkTreePath) path = NULL;
  GdkRectangle row = { 0 };
  gtk_tree_view_get_cursor (view, &path, NULL);
  if (path != NULL)
    gtk_tree_view_get_cell_area (view, path, NULL, &row);
  gtk_tree_view_convert_bin_window_to_widget_coords (view, 0, row.y, NULL, &row.y);
  int lowest = MAX (gtk_widget_get_allocated_height (GTK_WIDGET (view)) - row.height, 0);
  return (GdkRectangle){ 0, CLAMP (row.y, 0, lowest),
                         gtk_widget_get_allocated_width (GTK_WIDGET (view)), row.height };
}

static gboolean
on_popup_menu (GtkTreeView *view, GtkMenu *menu)
{
  GdkRectangle row = place_of_cursor (view);
  gtk_menu_popup_at_rect (menu, gtk_widget_get_window (GTK_WIDGET (view)), &row,
                          GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST, NULL);
  return TRUE;
}

void
rs_tree_view_set_context_menu (GtkTreeView *view, GMenuModel *model)
{
  GtkWidget *menu = gtk_menu_new_from_model (model);
  gtk_menu_attach_to_widget (GTK_MENU (menu), GTK_WIDGET (view), NULL);
  /* A tooltip that was about to appear would cover the menu. */
  g_object_bind_property (menu, "visible", view, "has-tooltip", G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_object (view, "button-press-event", G_CALLBACK (on_button_press), menu, 0);
  g_signal_connect_object (view, "popup-menu", G_CALLBACK (on_popup_menu), menu, 0);
  g_signal_connect_object (view, "destroy", G_CALLBACK (gtk_widget_destroy), menu,
                           G_CONNECT_SWAPPED);
}

/* When a popover points at something that has scrolled out of view, GTK hides it but leaves it
 * holding all input. So the popover is attached to the scrolled window's parent, which never
 * scrolls. */
void
rs_tree_view_pop_up (GtkTreeView *view, GtkPopover *popover)
{
  GtkWidget *surrounding = gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (view)));
  GdkRectangle row = place_of_cursor (view);
  gtk_widget_translate_coordinates (GTK_WIDGET (view), surrounding, row.x, row.y, &row.x, &row.y);
  gtk_popover_set_relative_to (popover, surrounding);
  gtk_popover_set_pointing_to (popover, &row);
  gtk_popover_popup (popover);
}
