/* Inflates zlib or gzip data in pieces and verifies its checksum. Long runs of zeros, which make
 * up most of a DVM file, are counted without being decoded. */
#pragma once

#include "core/io/deflate-decoder.h"

/* Deflate cannot compress data by more than this factor. */
#define RS_MAX_INFLATION 1032

typedef struct {
  const guint8 *bytes; /* NULL stands for zeros */
  gsize length;
} RsPiece;

typedef enum {
  RS_WRAPPER_ZLIB,
  RS_WRAPPER_GZIP, /* one member or several */
} RsWrapper;

typedef struct _RsInflater RsInflater;

/* `input` must outlive the inflater. */
RsInflater *rs_inflater_new (const RsDecoder *decoder, RsWrapper wrapper, const guint8 *input,
                             gsize size, GError **error);
void rs_inflater_free (RsInflater *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsInflater, rs_inflater_free)

/* The piece lasts until the next call, and may be empty. */
gboolean rs_inflater_next (RsInflater *self, RsPiece *piece, GError **error);
/* Returns TRUE once the last piece has been returned and the checksum has matched. */
gboolean rs_inflater_is_done (const RsInflater *self);
/* The share of the input that is used up. */
double rs_inflater_progress (const RsInflater *self);
