/* Finds the program's data beside the executable, so that it runs from any prefix and from a
 * build folder. */
#pragma once

#include <glib.h>

/* Returns the folder BUILD/`uninstalled` when the program runs from a build folder, and
 * PREFIX/share/`installed` otherwise. Returns NULL if the folder does not exist. Free with
 * g_free. */
char *rs_find_data_folder (const char *installed, const char *uninstalled);

/* Switches to the user's locale and language. Each program calls this first. */
void rs_set_up_locale (void);
