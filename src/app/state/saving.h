/* Writes an export off the main loop. The file appears whole or not at all. */
#pragma once

#include <gio/gio.h>

#include "core/model/table.h"

/* Takes the table, which no other thread may use, or else the bytes. `inputs` holds the RsRuns
 * whose files must not be replaced. */
void rs_save_async (const char *path, RsTable *table, GBytes *bytes, GPtrArray *inputs,
                    GAsyncReadyCallback callback, gpointer data);
/* The path, or NULL on failure. */
const char *rs_save_finish (GAsyncResult *result, GError **error);
