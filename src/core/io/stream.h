/* Reads a file from start to end, gunzipping it if need be. Errors do not name the file. */
#pragma once

#include "core/io/encoding.h"

typedef struct _RsStream RsStream;

/* Called now and then with the fraction of the file that has been read. Returning FALSE makes the
 * read fail. */
typedef gboolean (*RsStreamProgressFunc) (gpointer data, double fraction, GError **error);

/* If `encoding` is NULL, the stream gives the file's bytes unchanged. Otherwise it drops the
 * byte-order mark and converts other charsets to UTF-8. It does not validate text that is UTF-8
 * already; RsLines does that. */
RsStream *rs_stream_open (const char *path, RsEncoding *encoding, GError **error);
void rs_stream_free (RsStream *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsStream, rs_stream_free)

void rs_stream_watch (RsStream *self, RsStreamProgressFunc func, gpointer data);

gboolean rs_stream_is_gzipped (RsStream *self);
RsEncoding *rs_stream_get_encoding (RsStream *self);

/* Returns the number of bytes read, 0 at the end, or -1 on error. A short read means that the end
 * or an error comes next. A gzip checksum is only verified by reading until the result is 0. Gzip
 * data must stay within the limit of rs_check_inflation. */
gssize rs_stream_read (RsStream *self, void *buffer, gsize size, GError **error);

/* Reads the rest of the stream into memory. Returns NULL only on error. Free with g_free. */
guint8 *rs_stream_read_all (RsStream *self, gsize *size, GError **error);
