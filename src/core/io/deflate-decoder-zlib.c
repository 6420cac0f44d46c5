#include "core/io/deflate-decoder.h"

#define ZLIB_CONST
#include <zlib.h>

/* Bit fields of z_stream.data_type, which inflate sets on return. */
#define UNUSED_BITS 63
#define AT_BLOCK_END 128

static gpointer
create (void)
{
  z_stream *stream = g_new0 (z_stream, 1);
  if (inflateInit2 (stream, -MAX_WBITS) != Z_OK)
    g_clear_pointer (&stream, g_free);
  return stream;
}

static void
destroy (gpointer state)
{
  inflateEnd (state);
  g_free (state);
}

static void
start (gpointer state, const guint8 *input, guint size, guint bit, const guint8 *window,
       guint window_length)
{
  z_stream *stream = state;
  inflateReset (stream);
  inflateSetDictionary (stream, window, window_length);
  inflatePrime (stream, (int) (8 - bit), input[0] >> bit);
  stream->next_in = input + 1;
  stream->avail_in = size - 1;
}

static RsDecodeStatus
decode (gpointer state, guint8 *output, guint *length)
{
  z_stream *stream = state;
  stream->next_out = output;
  stream->avail_out = *length;
  int code = inflate (stream, Z_BLOCK);
  *length -= stream->avail_out;
  if (code != Z_OK && code != Z_BUF_ERROR)
    return RS_DECODE_DAMAGED;
  if ((stream->data_type & AT_BLOCK_END) != 0)
    return RS_DECODE_BLOCK_END;
  return stream->avail_out == 0 ? RS_DECODE_MORE : RS_DECODE_CUT_SHORT;
}

static guint64
bits_left (gpointer state)
{
  const z_stream *stream = state;
  return 8 * (guint64) stream->avail_in + (stream->data_type & UNUSED_BITS);
}

static guint32
add_to_adler32 (guint32 sum, const guint8 *bytes, guint length)
{
  return (guint32) adler32 (sum, bytes, length);
}

static guint32
add_to_crc32 (guint32 sum, const guint8 *bytes, guint length)
{
  return (guint32) crc32 (sum, bytes, length);
}

const RsDecoder rs_zlib_decoder = {
  create, destroy, start, decode, bits_left, add_to_adler32, add_to_crc32,
};
