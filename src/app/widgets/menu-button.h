#pragma once

#include <gtk/gtk.h>

/* Makes the button show this label with an arrow after it, as a combo box does. */
void rs_menu_button_set_label (GtkMenuButton *button, GtkLabel *label);
