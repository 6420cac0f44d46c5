/* Inflates compressed data that is already in memory. */
#pragma once

#include <glib.h>

/* Guards against decompression bombs. Fails with RS_ERROR_LIMIT when `packed` bytes have expanded
 * to more than 200 times their size, plus 16 MiB. */
gboolean rs_check_inflation (guint64 inflated, guint64 packed, GError **error);

/* Inflates gzip data of unknown size, within the limit of rs_check_inflation. */
GBytes *rs_gunzip (GBytes *packed, GError **error);

/* Inflates many small zlib streams, with ISA-L if the build has it. Each thread needs an inflater
 * of its own. */
typedef struct _RsZlibInflater RsZlibInflater;

RsZlibInflater *rs_zlib_inflater_new (void);
void rs_zlib_inflater_free (RsZlibInflater *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsZlibInflater, rs_zlib_inflater_free)

/* Returns TRUE if `packed` starts with a complete zlib stream that inflates to exactly `size` bytes
 * and has the right checksum. Both sizes must be under 4 GiB. */
gboolean rs_zlib_inflater_inflate (RsZlibInflater *self, const void *packed, gsize packed_size,
                                   void *output, gsize size);
