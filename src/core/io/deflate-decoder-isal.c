#include "core/io/deflate-decoder.h"

#include "config.h"

#if RS_HAVE_ISAL

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

static gpointer
create (void)
{
  struct inflate_state *inflate = g_try_new (struct inflate_state, 1);
  if (inflate != NULL)
    isal_inflate_init (inflate);
  return inflate;
}

static void
start (gpointer state, const guint8 *input, guint size, guint bit, const guint8 *window,
       guint window_length)
{
  struct inflate_state *inflate = state;
  isal_inflate_reset (inflate);
  isal_inflate_set_dict (inflate, (guint8 *) window, window_length);
  /* ISA-L stops only after the last block of a stream. Setting the block's first bit marks it as
   * the last, so that ISA-L stops after every block. */
  inflate->read_in = (input[0] >> bit) | 1U;
  inflate->read_in_length = (int) (8 - bit);
  inflate->next_in = (guint8 *) input + 1;
  inflate->avail_in = size - 1;
}

static RsDecodeStatus
decode (gpointer state, guint8 *output, guint *length)
{
  struct inflate_state *inflate = state;
  inflate->next_out = output;
  inflate->avail_out = *length;
  if (isal_inflate (inflate) != ISAL_DECOMP_OK)
    return RS_DECODE_DAMAGED;
  *length -= inflate->avail_out;
  if (inflate->block_state == ISAL_BLOCK_FINISH)
    return RS_DECODE_BLOCK_END;
  return inflate->avail_out == 0 ? RS_DECODE_MORE : RS_DECODE_CUT_SHORT;
}

static guint64
bits_left (gpointer state)
{
  const struct inflate_state *inflate = state;
  return 8 * (guint64) inflate->avail_in + (guint64) MAX (inflate->read_in_length, 0);
}

static guint32
add_to_adler32 (guint32 sum, const guint8 *bytes, guint length)
{
  return isal_adler32 (sum, bytes, length);
}

static guint32
add_to_crc32 (guint32 sum, const guint8 *bytes, guint length)
{
  return crc32_gzip_refl (sum, bytes, length);
}

const RsDecoder *
rs_fastest_decoder (void)
{
  static const RsDecoder isal = {
    create, g_free, start, decode, bits_left, add_to_adler32, add_to_crc32,
  };
  return &isal;
}

#else

const RsDecoder *
rs_fastest_decoder (void)
{
  return &rs_zlib_decoder;
}

#endif
