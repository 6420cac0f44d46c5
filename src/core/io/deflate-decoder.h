/* Decodes one deflate block (RFC 1951) at a time, starting at any bit. */
#pragma once

#include <glib.h>

#define RS_DEFLATE_WINDOW 32768

typedef enum {
  RS_DECODE_MORE, /* the output is full */
  RS_DECODE_BLOCK_END,
  RS_DECODE_CUT_SHORT,
  RS_DECODE_DAMAGED,
} RsDecodeStatus;

typedef struct {
  gpointer (*create) (void); /* returns NULL when out of memory */
  void (*destroy) (gpointer state);
  /* Starts a block at bit `bit` (0 to 7) of input[0]. `window` holds the output that came before
   * the block, to which it may refer. */
  void (*start) (gpointer state, const guint8 *input, guint size, guint bit, const guint8 *window,
                 guint window_length);
  /* On entry, `length` is the size of `output`. On return, it is the number of bytes written. */
  RsDecodeStatus (*decode) (gpointer state, guint8 *output, guint *length);
  /* After the block has ended, returns how many bits of the input are left. */
  guint64 (*bits_left) (gpointer state);
  guint32 (*adler32) (guint32 sum, const guint8 *bytes, guint length);
  guint32 (*crc32) (guint32 sum, const guint8 *bytes, guint length);
} RsDecoder;

extern const RsDecoder rs_zlib_decoder;

/* Returns the ISA-L decoder if the build has it, and the zlib decoder otherwise. */
const RsDecoder *rs_fastest_decoder (void);
