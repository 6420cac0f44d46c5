/* The folder of a TAU run: profile.N.C.T files, directly or in a MULTI__ folder for each metric. */
#pragma once

#include "core/formats/tau/trial.h"

typedef enum {
  RS_TAU_FILE_RENAMED,
  RS_TAU_FILE_SNAPSHOT, /* snapshot.N.C.T, dump__* or sel_*: one moment, or some of the timers */
  RS_TAU_FILE_DUMP,     /* dump.N.C.T, written while the program ran */
  RS_TAU_FILE_PROFILE,  /* profile.N.C.T */
} RsTauFileKind;

/* The name may end in .gz. `place` may be NULL, and is set only by a name that gives one. */
RsTauFileKind rs_tau_file_name_parse (const char *name, RsTauPlace *place);

/* The folder of the whole run that a file belongs to. Free with g_free. */
char *rs_tau_folder_of (const char *path, gboolean *has_metric_folders);

/* Lists the files of that kind in the run that `path` belongs to, judging by their names. Free with
 * g_strfreev. */
GStrv rs_tau_folder_list (const char *path, RsTauFileKind kind);
