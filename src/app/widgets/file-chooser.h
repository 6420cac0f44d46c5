#pragma once

#include <gtk/gtk.h>

/* Makes a modal file chooser, which the caller shows. It frees itself after calling `on_response
 * (chooser, response, owner)`. */
GtkFileChooser *rs_file_chooser_new (GtkWidget *widget, const char *title,
                                     GtkFileChooserAction action, GCallback on_response,
                                     gpointer owner);
/* One for saving, which proposes `name` in `folder` and asks before replacing a file. */
GtkFileChooser *rs_file_chooser_new_for_saving (GtkWidget *widget, const char *title,
                                                const char *folder, const char *name,
                                                GCallback on_response, gpointer owner);
