/* The folder of a TAU run: profile.N.C.T files, directly or in a MULTI__ folder for each metric. */
#pragma once

#include <glib.h>

typedef struct {
  guint node;
  guint context;
  guint thread;
} RsTauPlace;

/* FALSE unless the name is profile.N.C.T, perhaps with .gz. */
gboolean rs_tau_place_parse (const char *name, RsTauPlace *place);
int rs_tau_place_compare (const RsTauPlace *a, const RsTauPlace *b);

/* The folder of the whole run that a file belongs to. Free with g_free. */
char *rs_tau_folder_of (const char *path, gboolean *has_metric_folders);

/* Every file of that run, by name alone. Free with g_strfreev. */
GStrv rs_tau_folder_list (const char *path);
