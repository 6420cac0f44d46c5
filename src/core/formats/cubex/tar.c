#include "core/formats/cubex/tar.h"

#include <string.h>

#define SIZE_OFFSET 124
#define SIZE_LENGTH 12
#define TYPE_OFFSET 156
#define SIGNATURE_OFFSET 257
/* Far enough from overflow that sizes can be added to offsets. */
#define LARGEST_SIZE (G_GUINT64_CONSTANT (1) << 60)

gboolean
rs_tar_has_signature (const guint8 *bytes, gsize length)
{
  return length >= SIGNATURE_OFFSET + 5 && memcmp (bytes + SIGNATURE_OFFSET - 1, "\0ustar", 6) == 0;
}

gboolean
rs_tar_is_zero (const guint8 *bytes, gsize length)
{
  static const guint8 zeros[RS_TAR_BLOCK];
  return memcmp (bytes, zeros, MIN (length, sizeof zeros)) == 0;
}

static gboolean
parse_size (const guint8 *field, guint64 *size)
{
  /* GNU tar writes a size of 8 GiB or more in binary instead of octal. */
  if (memcmp (field, "\x80\0\0\0", 4) == 0) {
    memcpy (size, field + 4, sizeof *size);
    *size = GUINT64_FROM_BE (*size);
    return *size <= LARGEST_SIZE;
  }
  char digits[SIZE_LENGTH + 1] = "";
  memcpy (digits, field, SIZE_LENGTH);
  return g_ascii_string_to_unsigned (g_strstrip (digits), 8, 0, LARGEST_SIZE, size, NULL);
}

gboolean
rs_tar_parse_header (const guint8 *block, RsTarHeader *header)
{
  guint8 type = block[TYPE_OFFSET];
  gsize dot = block[0] == '.' && block[1] == '/' ? 2 : 0;
  *header = (RsTarHeader){ .is_file = type == '0' || type == '\0', .is_extension = type == 'x' };
  memcpy (header->name, block + dot, RS_TAR_NAME_SIZE - dot);
  return parse_size (block + SIZE_OFFSET, &header->size);
}

gboolean
rs_tar_find_extended_size (const guint8 *records, gsize length, guint64 *size)
{
  g_autofree char *text = g_strndup ((const char *) records, length);
  for (char *record = text; record < text + length;) {
    char *key = NULL;
    guint64 record_length = g_ascii_strtoull (record, &key, 10);
    if (record_length == 0 || record_length > (guint64) (text + length - record))
      break;
    record += record_length;
    record[-1] = '\0';
    if (g_str_has_prefix (key, " size="))
      return g_ascii_string_to_unsigned (key + strlen (" size="), 10, 0, LARGEST_SIZE, size, NULL);
  }
  return FALSE;
}

guint64
rs_tar_member_length (const RsTarHeader *header)
{
  return RS_TAR_BLOCK + (header->size + RS_TAR_BLOCK - 1) / RS_TAR_BLOCK * RS_TAR_BLOCK;
}
