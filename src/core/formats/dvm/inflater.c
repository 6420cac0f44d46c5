/* The output of a deflate block depends only on its own bits and on the 32 KiB of output before it
 * (the window). Suppose that a block had a window of zeros and produced only zeros. If the next
 * block has the same bits, it must produce the same zeros. A long run of zeros is compressed into
 * many identical blocks, so comparing their bits can replace decoding them. */
#include "core/formats/dvm/inflater.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "core/base/error.h"

#define PIECE_SIZE (256U << 10)
#define ADLER_MODULUS 65521
#define BITS_AT_ONCE 56
#define LAST_BLOCK_BIT 1U
#define BLOCK_TYPE_BITS 6U

typedef enum {
  AT_HEADER,
  AT_BLOCK,
  IN_BLOCK,
  AT_TRAILER,
  DONE
} Stage;

typedef struct {
  guint64 first_bit;
  guint64 n_bits;
  guint64 n_bytes; /* of output */
} Block;

struct _RsInflater {
  const RsDecoder *decoder;
  gpointer state;
  RsWrapper wrapper;
  const guint8 *input;
  gsize size;

  Stage stage;
  guint64 bit;      /* where the current block, header or trailer starts */
  guint64 produced; /* since the header */
  guint64 zeros;    /* at least this many bytes at the end of the output are zero */
  guint32 checksum;
  Block block;
  Block zero_block; /* the last block, if copies of it can be skipped; else all 0 */

  guint filled;                                  /* bytes of `output` after the window */
  guint8 output[RS_DEFLATE_WINDOW + PIECE_SIZE]; /* a window, then the latest pieces */
};

RsInflater *
rs_inflater_new (const RsDecoder *decoder, RsWrapper wrapper, const guint8 *input, gsize size,
                 GError **error)
{
  RsInflater *self = g_try_new (RsInflater, 1);
  gpointer state = self != NULL ? decoder->create () : NULL;
  if (state == NULL) {
    g_free (self);
    g_set_error_literal (error, RS_ERROR, RS_ERROR_LIMIT, _ ("not enough memory to inflate"));
    return NULL;
  }
  memset (self, 0, G_STRUCT_OFFSET (RsInflater, output) + RS_DEFLATE_WINDOW);
  self->decoder = decoder;
  self->state = state;
  self->wrapper = wrapper;
  self->input = input;
  self->size = size;
  return self;
}

void
rs_inflater_free (RsInflater *self)
{
  if (self == NULL)
    return;
  self->decoder->destroy (self->state);
  g_free (self);
}

static gboolean
fail_cut_short (const RsInflater *self, GError **error)
{
  return rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("the compressed data ends too early, after %.0f bytes"), (double) self->size);
}

static gboolean
fail_damaged (const char *cause, GError **error)
{
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("the compressed data is damaged: %s"), cause);
}

/* Returns at least BITS_AT_ONCE bits of input from `bit` on, padded with zeros past the end. `bit`
 * must lie inside the input. */
static guint64
bits_at (const RsInflater *self, guint64 bit)
{
  guint64 word = 0;
  gsize left = self->size - bit / 8;
  if (G_LIKELY (left >= sizeof word))
    memcpy (&word, self->input + bit / 8, sizeof word);
  else
    memcpy (&word, self->input + bit / 8, left);
  return GUINT64_FROM_LE (word) >> (bit % 8);
}

static guint
input_from_here (const RsInflater *self)
{
  return (guint) MIN (self->size - self->bit / 8, G_MAXINT);
}

static gboolean
read_header (RsInflater *self, GError **error)
{
  gboolean is_gzip = self->wrapper == RS_WRAPPER_GZIP;
  z_stream stream = { .next_in = self->input + self->bit / 8,
                      .avail_in = input_from_here (self),
                      .next_out = self->output };
  if (inflateInit2 (&stream, MAX_WBITS + (is_gzip ? 16 : 0)) != Z_OK)
    return rs_fail (error, RS_ERROR_LIMIT, _ ("not enough memory to inflate"));
  int code = inflate (&stream, Z_BLOCK);
  gboolean complete = (stream.data_type & 128) != 0;
  self->bit += 8 * (guint64) stream.total_in;
  inflateEnd (&stream);
  if (code != Z_OK && code != Z_BUF_ERROR)
    return fail_damaged (_ ("its header is wrong"), error);

  self->stage = AT_BLOCK;
  self->produced = self->zeros = 0;
  self->checksum = is_gzip ? 0 : 1;
  self->zero_block = (Block){ 0 };
  return complete || fail_cut_short (self, error);
}

static gboolean
read_trailer (RsInflater *self, GError **error)
{
  gboolean is_gzip = self->wrapper == RS_WRAPPER_GZIP;
  gsize at = (self->bit + 7) / 8;
  guint32 trailer[2];
  gsize length = is_gzip ? 8 : 4;
  if (self->size - at < length)
    return fail_cut_short (self, error);
  memcpy (trailer, self->input + at, length);
  if (is_gzip ? GUINT32_FROM_LE (trailer[0]) != self->checksum ||
                    GUINT32_FROM_LE (trailer[1]) != (guint32) self->produced
              : GUINT32_FROM_BE (trailer[0]) != self->checksum)
    return fail_damaged (_ ("its checksum does not match"), error);

  at += length;
  self->bit = 8 * (guint64) at;
  gboolean has_member =
      is_gzip && self->size - at >= 2 && memcmp (self->input + at, "\x1f\x8b", 2) == 0;
  self->stage = has_member ? AT_HEADER : DONE;
  return TRUE;
}

static void
count_zeros (RsInflater *self, gsize length)
{
  if (self->wrapper == RS_WRAPPER_GZIP) {
    /* crc32_combine can append any number of zeros quickly. It works on the CRC's register, which
     * is the complement of the checksum. */
    self->checksum = ~(guint32) crc32_combine (~self->checksum, 0, (z_off_t) length);
  } else {
    guint64 low = self->checksum & 0xFFFF;
    guint64 high = ((self->checksum >> 16) + low * (length % ADLER_MODULUS)) % ADLER_MODULUS;
    self->checksum = (guint32) (high << 16 | low);
  }
  self->zeros += length;
  self->produced += length;
}

static void
count_piece (RsInflater *self, const guint8 *bytes, guint length)
{
  if (length == 0)
    return;
  if (bytes[0] == 0 && memcmp (bytes, bytes + 1, length - 1) == 0) {
    count_zeros (self, length);
    return;
  }
  self->checksum =
      (self->wrapper == RS_WRAPPER_GZIP ? self->decoder->crc32
                                        : self->decoder->adler32) (self->checksum, bytes, length);
  self->zeros = 0;
  self->produced += length;
}

static gboolean
repeats_zero_block (const RsInflater *self)
{
  const Block *known = &self->zero_block;
  if (known->n_bytes == 0 || known->n_bits > 8 * (guint64) self->size - self->bit)
    return FALSE;
  for (guint64 done = 0; done < known->n_bits; done += BITS_AT_ONCE) {
    guint64 difference = bits_at (self, known->first_bit + done) ^ bits_at (self, self->bit + done);
    if (difference << (64 - MIN (known->n_bits - done, BITS_AT_ONCE)) != 0)
      return FALSE;
  }
  return TRUE;
}

static void
slide_window (RsInflater *self)
{
  memmove (self->output, self->output + self->filled, RS_DEFLATE_WINDOW);
  self->filled = 0;
}

static void
start_block (RsInflater *self)
{
  guint window = (guint) MIN (self->produced, RS_DEFLATE_WINDOW);
  const guint8 *output_end = self->output + RS_DEFLATE_WINDOW + self->filled;
  self->decoder->start (self->state, self->input + self->bit / 8, input_from_here (self),
                        self->bit % 8, output_end - window, window);
  self->block = (Block){ .first_bit = self->bit };
  self->stage = IN_BLOCK;
}

static void
end_block (RsInflater *self)
{
  guint64 header = bits_at (self, self->bit);
  guint64 input_end = 8 * (self->bit / 8 + input_from_here (self));
  self->bit = input_end - self->decoder->bits_left (self->state);
  self->block.n_bits = self->bit - self->block.first_bit;
  self->stage = (header & LAST_BLOCK_BIT) != 0 ? AT_TRAILER : AT_BLOCK;

  /* A stored (uncompressed) block is padded to a byte boundary, so the same bits would mean
   * something else at another position. */
  gboolean is_stored = (header & BLOCK_TYPE_BITS) == 0;
  gboolean only_zeros = self->zeros >= self->block.n_bytes + RS_DEFLATE_WINDOW;
  gboolean can_skip = only_zeros && !is_stored && self->block.n_bytes <= G_MAXINT;
  self->zero_block = can_skip ? self->block : (Block){ 0 };
}

static gboolean
decode_piece (RsInflater *self, RsPiece *piece, GError **error)
{
  if (self->filled > PIECE_SIZE / 2)
    slide_window (self);
  guint8 *bytes = self->output + RS_DEFLATE_WINDOW + self->filled;
  guint length = PIECE_SIZE - self->filled;
  RsDecodeStatus status = self->decoder->decode (self->state, bytes, &length);
  if (status == RS_DECODE_CUT_SHORT)
    return fail_cut_short (self, error);
  if (status == RS_DECODE_DAMAGED)
    return fail_damaged (_ ("it cannot be inflated"), error);

  count_piece (self, bytes, length);
  self->filled += length;
  self->block.n_bytes += length;
  if (status == RS_DECODE_BLOCK_END)
    end_block (self);
  *piece = (RsPiece){ bytes, length };
  return TRUE;
}

gboolean
rs_inflater_next (RsInflater *self, RsPiece *piece, GError **error)
{
  *piece = (RsPiece){ NULL, 0 };
  switch (self->stage) {
  case AT_HEADER:
    return read_header (self, error);
  case AT_BLOCK:
    if (self->bit / 8 >= self->size)
      return fail_cut_short (self, error);
    if (repeats_zero_block (self)) {
      piece->length = (gsize) self->zero_block.n_bytes;
      count_zeros (self, piece->length);
      self->bit += self->zero_block.n_bits;
      return TRUE;
    }
    start_block (self);
    return decode_piece (self, piece, error);
  case IN_BLOCK:
    return decode_piece (self, piece, error);
  case AT_TRAILER:
    return read_trailer (self, error);
  case DONE:
    break;
  }
  return TRUE;
}

gboolean
rs_inflater_is_done (const RsInflater *self)
{
  return self->stage == DONE;
}

double
rs_inflater_progress (const RsInflater *self)
{
  return (double) self->bit / 8 / (double) MAX (self->size, 1);
}
