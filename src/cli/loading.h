/* Loads a command's runs, and prints their errors and warnings. A bad file sets the status, and
 * the command goes on with the rest. */
#pragma once

#include "cli/invocation.h"
#include "core/formats/load.h"

/* Loads the runs that the saved comparison lists, if there is one. Returns FALSE if the command
 * must stop. */
gboolean rs_invocation_load_saved (RsInvocation *self);

/* Loads `paths`, or with NULL all the command's arguments. A saved comparison stands for its ticked
 * runs. Returns NULL when no run loaded. */
GPtrArray *rs_invocation_load (RsInvocation *self, const char *const *paths);

/* Loads the run of a command that takes exactly one; the invocation owns it. From a saved
 * comparison it takes the run that was selected in the window. */
RsRun *rs_invocation_load_one (RsInvocation *self);

/* Lends each run to `func` and then drops it, so that only one is in memory. */
void rs_invocation_load_each (RsInvocation *self, RsRunFunc func, gpointer data);

/* Most metrics are read when first needed. Reports those that then proved damaged, and returns
 * FALSE if there were any. */
gboolean rs_invocation_check_values (RsInvocation *self);

/* Warns of each --class that matched no region. Call it after the last load. */
void rs_invocation_warn_of_unused_classes (const RsInvocation *self);
