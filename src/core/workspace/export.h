/* Produces an export on a worker thread, and writes it to a file or returns its bytes. */
#pragma once

#include <stdio.h>

#include "core/workspace/workspace.h"

/* Writes the export. It is called on a worker thread, with a private scene that has been worked out
 * and is not empty. It need not check the stream for write errors. */
typedef gboolean (*RsExportFunc) (const RsScene *scene, gpointer data, FILE *stream,
                                  GError **error);

/* Exports the workspace as it is now. It takes `data`, and frees it with g_free. The file is
 * written whole or not at all, and never replaces an input file. With a NULL path, the export is
 * kept in memory for rs_export_finish. */
void rs_export_async (RsWorkspace *workspace, RsSceneKind kind, const char *path, RsExportFunc func,
                      gpointer data, GAsyncReadyCallback callback, gpointer callback_data);
/* Returns the export if the path was NULL, and otherwise empty bytes. NULL on failure. */
GBytes *rs_export_finish (GAsyncResult *result, GError **error);
const char *rs_export_get_path (GAsyncResult *result);
