/* The fast ways to inflate, against plain zlib. */
#include "config.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "core/formats/dvm/inflater.h"
#include "support/deflate.h"

#define MAX_OUTPUT (32 << 20)

static guint
below (guint limit)
{
  return (guint) g_test_rand_int_range (0, (gint32) limit);
}

/* Noise, text-like repeats, and runs of one byte that are mostly zeros. */
static GByteArray *
random_content (guint longest_run)
{
  GByteArray *content = g_byte_array_new ();
  for (guint stretches = 1 + below (6); stretches > 0; stretches--) {
    guint kind = below (5);
    guint start = content->len;
    g_byte_array_set_size (content, start + 1 + below (kind < 2 ? 1U << below (16) : longest_run));
    memset (content->data + start, kind == 2 ? (int) below (2) : 0, content->len - start);
    for (guint i = start; kind < 2 && i < content->len; i++)
      content->data[i] = below (kind == 0 ? 256 : 3);
  }
  return content;
}

/* A low memory level makes short blocks, and so many that repeat. */
static void
append_compressed (GByteArray *compressed, const GByteArray *content, RsWrapper wrapper)
{
  static const int strategies[] = { Z_DEFAULT_STRATEGY, Z_DEFAULT_STRATEGY, Z_RLE, Z_FIXED,
                                    Z_HUFFMAN_ONLY };
  static const int flushes[] = { Z_NO_FLUSH, Z_BLOCK, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH };
  z_stream stream = { .next_in = content->data };
  g_assert_cmpint (deflateInit2 (&stream, (int) below (7), Z_DEFLATED,
                                 MAX_WBITS + (wrapper == RS_WRAPPER_GZIP ? 16 : 0),
                                 1 + (int) below (3),
                                 strategies[below (G_N_ELEMENTS (strategies))]),
                   ==, Z_OK);
  guint start = compressed->len;
  stream.avail_out = 2 * content->len + 1000;
  g_byte_array_set_size (compressed, start + stream.avail_out);
  stream.next_out = compressed->data + start;
  for (guint parts = below (4); parts > 0; parts--) {
    stream.avail_in = below (content->len - (guint) stream.total_in + 1);
    deflate (&stream, flushes[below (G_N_ELEMENTS (flushes))]);
  }
  stream.avail_in = content->len - (guint) stream.total_in;
  g_assert_cmpint (deflate (&stream, Z_FINISH), ==, Z_STREAM_END);
  g_byte_array_set_size (compressed, start + (guint) stream.total_out);
  deflateEnd (&stream);
}

/* These two return NULL for data that they refuse. */
static GByteArray *
inflate_plainly (const GByteArray *compressed, RsWrapper wrapper)
{
  g_autofree guint8 *output = g_malloc (MAX_OUTPUT);
  z_stream stream = { .next_in = compressed->data,
                      .avail_in = compressed->len,
                      .next_out = output,
                      .avail_out = MAX_OUTPUT };
  inflateInit2 (&stream, MAX_WBITS + (wrapper == RS_WRAPPER_GZIP ? 16 : 0));
  int code = inflate (&stream, Z_FINISH);
  inflateEnd (&stream);
  return code == Z_STREAM_END ? g_byte_array_new_take (g_steal_pointer (&output), stream.total_out)
                              : NULL;
}

static GByteArray *
inflate_quickly (const RsDecoder *decoder, const GByteArray *compressed, RsWrapper wrapper,
                 gsize *skipped)
{
  /* A copy of the exact size lets AddressSanitizer see reads past the end. */
  g_autofree guint8 *input = g_memdup2 (compressed->data, compressed->len);
  g_autoptr (RsInflater) inflater =
      rs_inflater_new (decoder, wrapper, input, compressed->len, NULL);
  g_autoptr (GByteArray) output = g_byte_array_new ();
  while (!rs_inflater_is_done (inflater)) {
    RsPiece piece;
    g_autoptr (GError) error = NULL;
    gboolean done = rs_inflater_next (inflater, &piece, &error);
    g_assert_cmpint (done, ==, error == NULL);
    if (!done)
      return NULL;
    if (piece.bytes != NULL) {
      g_byte_array_append (output, piece.bytes, (guint) piece.length);
    } else if (piece.length > 0) {
      g_byte_array_set_size (output, output->len + (guint) piece.length);
      memset (output->data + output->len - piece.length, 0, piece.length);
      *skipped += piece.length;
    }
  }
  return g_steal_pointer (&output);
}

static void
assert_same (const GByteArray *actual, const GByteArray *expected)
{
  g_assert_nonnull (actual);
  g_assert_cmpmem (actual->data, actual->len, expected->data, expected->len);
}

static void
test_random_streams (gconstpointer decoder)
{
  gsize skipped = 0;
  for (guint round = 0; round < 150; round++) {
    RsWrapper wrapper = below (2);
    g_autoptr (GByteArray) expected = g_byte_array_new ();
    g_autoptr (GByteArray) compressed = g_byte_array_new ();
    for (guint members = wrapper == RS_WRAPPER_GZIP ? 1 + below (2) : 1; members > 0; members--) {
      g_autoptr (GByteArray) content = random_content (600000);
      append_compressed (compressed, content, wrapper);
      g_byte_array_append (expected, content->data, content->len);
    }
    g_autoptr (GByteArray) actual = inflate_quickly (decoder, compressed, wrapper, &skipped);
    assert_same (actual, expected);
  }
  g_assert_cmpuint (skipped, >, 0);
}

static void
test_damaged_streams (gconstpointer decoder)
{
  gsize skipped = 0;
  for (guint round = 0; round < 80; round++) {
    RsWrapper wrapper = below (2);
    g_autoptr (GByteArray) content = random_content (300000);
    g_autoptr (GByteArray) sound = g_byte_array_new ();
    append_compressed (sound, content, wrapper);
    for (guint attempt = 0; attempt < 15; attempt++) {
      g_autoptr (GByteArray) damaged =
          g_byte_array_append (g_byte_array_new (), sound->data, sound->len);
      if (below (4) == 0)
        g_byte_array_set_size (damaged, 1 + below (sound->len - 1));
      else
        damaged->data[below (sound->len)] ^= 1 << below (8);
      g_autoptr (GByteArray) expected = inflate_plainly (damaged, wrapper);
      g_autoptr (GByteArray) actual = inflate_quickly (decoder, damaged, wrapper, &skipped);
      /* ISA-L overlooks some flaws in codes that no symbol uses; the content is then intact. */
      if (expected != NULL)
        assert_same (actual, expected);
      else if (actual != NULL && decoder != &rs_zlib_decoder)
        assert_same (actual, content);
      else
        g_assert_null (actual);
    }
  }
}

static void
test_most_of_a_gap_is_skipped (gconstpointer decoder)
{
  gsize size = 64 << 20;
  g_autoptr (GByteArray) content = g_byte_array_new_take (g_malloc0 (size), size);
  content->data[5] = content->data[size - 5] = 7;
  g_autoptr (GByteArray) compressed = rs_test_deflate (content->data, size, FALSE);
  gsize skipped = 0;
  g_autoptr (GByteArray) actual = inflate_quickly (decoder, compressed, RS_WRAPPER_ZLIB, &skipped);
  assert_same (actual, content);
  g_assert_cmpuint (skipped, >, size / 4 * 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  const RsDecoder *fastest = rs_fastest_decoder ();
  g_test_add_data_func ("/inflater/zlib/random", &rs_zlib_decoder, test_random_streams);
  g_test_add_data_func ("/inflater/zlib/damaged", &rs_zlib_decoder, test_damaged_streams);
  g_test_add_data_func ("/inflater/zlib/gap", &rs_zlib_decoder, test_most_of_a_gap_is_skipped);
  g_assert_cmpint (fastest != &rs_zlib_decoder, ==, RS_HAVE_ISAL);
  if (RS_HAVE_ISAL) {
    g_test_add_data_func ("/inflater/isal/random", fastest, test_random_streams);
    g_test_add_data_func ("/inflater/isal/damaged", fastest, test_damaged_streams);
    g_test_add_data_func ("/inflater/isal/gap", fastest, test_most_of_a_gap_is_skipped);
  }
  return g_test_run ();
}
