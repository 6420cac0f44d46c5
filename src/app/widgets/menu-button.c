#include "app/widgets/menu-button.h"

#include "app/widgets/children.h"

void
rs_menu_button_set_label (GtkMenuButton *button, GtkLabel *label)
{
  GtkContainer *box = g_object_new (GTK_TYPE_BOX, "spacing", 4, "visible", TRUE, NULL);
  gtk_container_add (box, GTK_WIDGET (label));
  gtk_container_add (
      box, g_object_new (GTK_TYPE_IMAGE, "icon-name", "pan-down-symbolic", "visible", TRUE, NULL));
  rs_container_clear (GTK_CONTAINER (button));
  gtk_container_add (GTK_CONTAINER (button), GTK_WIDGET (box));
}
