#include "support/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

#define BOMB_MEMBER_SIZE (8 << 20)

GByteArray *
rs_test_deflate (const void *bytes, gsize length, gboolean as_gzip)
{
  z_stream stream = { .next_in = bytes, .avail_in = (guint) length };
  g_assert_cmpint (deflateInit2 (&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                                 MAX_WBITS + (as_gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY),
                   ==, Z_OK);
  stream.avail_out = (guint) deflateBound (&stream, length);
  guint8 *compressed = stream.next_out = g_malloc (stream.avail_out);
  g_assert_cmpint (deflate (&stream, Z_FINISH), ==, Z_STREAM_END);
  deflateEnd (&stream);
  return g_byte_array_new_take (g_realloc (compressed, stream.total_out), stream.total_out);
}

GByteArray *
rs_test_gzip_bomb (const void *start, gsize start_length, const void *filler, gsize filler_length,
                   guint64 total)
{
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  while (plain->len < BOMB_MEMBER_SIZE)
    g_byte_array_append (plain, filler, (guint) filler_length);
  g_autoptr (GByteArray) member = rs_test_deflate (plain->data, plain->len, TRUE);
  GByteArray *bomb = rs_test_deflate (start, start_length, TRUE);
  for (guint64 size = 0; size < total; size += plain->len)
    g_byte_array_append (bomb, member->data, member->len);
  return bomb;
}
