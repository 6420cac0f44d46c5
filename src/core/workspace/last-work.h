/* Saves the workspace automatically, so that the user can continue after quitting or after a crash.
 * While no run is open, the file stays as it is. */
#pragma once

#include "core/workspace/workspace.h"

#define RS_TYPE_LAST_WORK (rs_last_work_get_type ())
G_DECLARE_FINAL_TYPE (RsLastWork, rs_last_work, RS, LAST_WORK, GObject)

/* The file's path, in the user's data folder. Free with g_free. */
char *rs_last_work_get_path (void);
gboolean rs_is_last_work (const char *path);

/* Dropping the last reference saves any pending change, and waits until it is written. */
RsLastWork *rs_last_work_new (RsWorkspace *workspace);

/* A short text that names the runs in the file, or NULL if there is no file. Free with g_free. */
char *rs_last_work_describe (RsLastWork *self);
