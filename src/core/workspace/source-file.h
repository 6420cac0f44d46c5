/* Finds and reads the source file that an interval names, off the main loop. */
#pragma once

#include <gio/gio.h>

typedef struct {
  char *path;
  char *text; /* UTF-8 */
} RsSourceFile;

void rs_source_file_free (RsSourceFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsSourceFile, rs_source_file_free)

/* Looks anywhere under `folder`, which may be NULL, and then in the run's folder and the one above
 * it. `name` comes from an untrusted file, so neither ".." nor an absolute path can lead out of
 * those folders. A NULL encoding means UTF-8. */
void rs_source_file_find_async (const char *name, const char *run_path, const char *folder,
                                const char *encoding, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer data);
/* NULL without an error when there is no such file. */
RsSourceFile *rs_source_file_find_finish (GAsyncResult *result, GError **error);
