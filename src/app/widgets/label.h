/* Helpers for labels, and for the names that screen readers announce. */
#pragma once

#include <gtk/gtk.h>

/* A visible label that starts at the left and wraps. `style_class` may be NULL. */
GtkWidget *rs_paragraph_new (const char *text, const char *style_class);
/* Shows text that may come from a file, with control characters escaped. It hides the label when
 * the text is NULL or empty. */
void rs_label_show_text (GtkLabel *label, const char *text);
void rs_widget_set_accessible_name (GtkWidget *widget, const char *name);
