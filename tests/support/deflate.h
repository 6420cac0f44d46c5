/* Compressed data for tests. */
#pragma once

#include <glib.h>

/* A gzip member or a zlib stream, as zlib writes it by default. */
GByteArray *rs_test_deflate (const void *bytes, gsize length, gboolean as_gzip);

/* Gzip data that inflates to `start` and then to at least `total` bytes of `filler`, over and
 * over. It is quick to make at any size. */
GByteArray *rs_test_gzip_bomb (const void *start, gsize start_length, const void *filler,
                               gsize filler_length, guint64 total);
