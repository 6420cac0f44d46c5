/* Loads files and folders into runs. Blocks, so a window calls it from another thread. */
#pragma once

#include "core/formats/load-options.h"

typedef struct {
  GPtrArray *runs;         /* RsRun; empty if the options have take_run */
  GPtrArray *errors;       /* GError; each message starts with the file's path, and is printable */
  GPtrArray *failed_paths; /* the path that each error is about */
  GPtrArray *warnings;     /* printable texts about the load as a whole, and not about one run */
} RsLoaded;

/* Loads files and folders. A file that cannot be read gives an error, and the others still load. A
 * folder stands for the runs in it and in its subfolders, and a file that is reached twice is read
 * once.
 *
 * After cancelling there are no runs and one error, G_IO_ERROR_CANCELLED. An unknown encoding
 * likewise gives one RS_ERROR_USAGE. `paths` ends in NULL, and `options` may be NULL. */
RsLoaded *rs_load_paths (const char *const *paths, const RsLoadOptions *options);

/* Reads a run's `files` again, grouped as they were before. rs_load_paths might open each of them
 * as a run of its own. */
RsLoaded *rs_load_again (const char *const *files, const RsLoadOptions *options);

void rs_loaded_free (RsLoaded *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsLoaded, rs_loaded_free)
