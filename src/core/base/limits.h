/* Limits on the size of a run, and allocation that fails cleanly. docs/formats.md states the limits
 * for users. */
#pragma once

#include <glib.h>

#define RS_MAX_RANKS 1048576
#define RS_MAX_INTERVALS 1048576
#define RS_MAX_DEPTH 10000
#define RS_MAX_STEPS 100000000
#define RS_MAX_GRID_DIMENSIONS 16
#define RS_MAX_PARTS 12

/* Fails with RS_ERROR_LIMIT when count > limit. `what` is a translated plural noun. */
gboolean rs_check_limit (guint64 count, guint64 limit, const char *what, GError **error);

/* Fails with RS_ERROR_LIMIT when `bytes` is over three quarters of the machine's memory, or of the
 * process's limit on address space. */
gboolean rs_check_memory (double bytes, GError **error);

/* Allocates zeroed memory for a size that came from a file. Returns NULL only on error. Free with
 * g_free. */
gpointer rs_try_alloc (guint64 count, gsize size, GError **error);

/* Resizes *memory, which stays valid on error. New bytes are not zeroed. */
gboolean rs_try_resize (gpointer *memory, guint64 count, gsize size, GError **error);
