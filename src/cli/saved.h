/* A saved comparison, which any command takes as its first argument, and --save. */
#pragma once

#include "cli/invocation.h"

/* Reads the first argument if it is a saved comparison, and removes it from `paths`. Then --class,
 * --define, --encoding and --report override its choices. */
gboolean rs_invocation_read_saved (RsInvocation *self);

void rs_invocation_add_save_option (RsInvocation *self, char **path);
/* Returns a loaded run's entry in the file to be saved. If it has none yet, rs_comparison_file_add
 * adds one. */
RsSavedRun *rs_invocation_enter_run (RsInvocation *self, RsRun *run, gboolean is_repeat);
/* Writes the entries and the choices. Returns FALSE if the command is to stop. */
gboolean rs_invocation_save (RsInvocation *self, const char *path);
