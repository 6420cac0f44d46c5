#pragma once

#include <gtk/gtk.h>

#include "core/workspace/workspace.h"

#define RS_TYPE_WINDOW (rs_window_get_type ())
G_DECLARE_FINAL_TYPE (RsWindow, rs_window, RS, WINDOW, GtkApplicationWindow)

RsWindow *rs_window_new (GtkApplication *application, GSettings *settings);

/* `page` is the page to show once the files are open. With NULL, the window picks the most
 * useful. */
void rs_window_open (RsWindow *self, GFile *const *files, guint n_files, const char *page);
