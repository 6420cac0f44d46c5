#include "app/panes/side-panel.h"

typedef struct {
  RsSelection *selection;
  GSettings *settings;
  RsChanges pending;
} RsSidePanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (RsSidePanel, rs_side_panel, GTK_TYPE_BOX)

static RsSidePanelPrivate *
private_of (RsSidePanel *self)
{
  return rs_side_panel_get_instance_private (self);
}

RsSelection *
rs_side_panel_get_selection (RsSidePanel *self)
{
  return private_of (self)->selection;
}

GSettings *
rs_side_panel_get_settings (RsSidePanel *self)
{
  return private_of (self)->settings;
}

void
rs_side_panel_invalidate (RsSidePanel *self, RsChanges changes)
{
  RsSidePanelPrivate *priv = private_of (self);
  RsSidePanelClass *klass = RS_SIDE_PANEL_GET_CLASS (self);
  changes = priv->pending |= changes & klass->follows;
  if (changes == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      rs_selection_get_run (priv->selection) == NULL)
    return;
  priv->pending = 0;
  klass->refresh (self, priv->selection, changes);
}

void
rs_side_panel_attach (RsSidePanel *self, RsSelection *selection, GSettings *settings)
{
  private_of (self)->selection = g_object_ref (selection);
  private_of (self)->settings = g_object_ref (settings);
  g_signal_connect_object (selection, "changed", G_CALLBACK (rs_side_panel_invalidate), self,
                           G_CONNECT_SWAPPED);
}

GtkContainer *
rs_side_panel_add_column (RsSidePanel *self, int margin)
{
  GtkWidget *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 8, "margin", margin, "visible", TRUE, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "expand", TRUE, "visible", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), column);
  gtk_scrollable_set_vscroll_policy (GTK_SCROLLABLE (gtk_widget_get_parent (column)),
                                     GTK_SCROLL_NATURAL);
  gtk_container_add (GTK_CONTAINER (self), scroller);
  return GTK_CONTAINER (column);
}

static void
rs_side_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (rs_side_panel_parent_class)->map (widget);
  rs_side_panel_invalidate (RS_SIDE_PANEL (widget), 0);
}

static void
rs_side_panel_destroy (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (rs_side_panel_parent_class)->destroy (widget);
  g_clear_object (&private_of (RS_SIDE_PANEL (widget))->selection);
  g_clear_object (&private_of (RS_SIDE_PANEL (widget))->settings);
}

static void
rs_side_panel_class_init (RsSidePanelClass *klass)
{
  GTK_WIDGET_CLASS (klass)->map = rs_side_panel_map;
  GTK_WIDGET_CLASS (klass)->destroy = rs_side_panel_destroy;
}

static void
rs_side_panel_init (RsSidePanel *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}
