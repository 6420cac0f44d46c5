#include "core/formats/cubex/rows.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#include <zlib.h>

#define INDEX_MAGIC "CUBEX.INDEX"
#define PLAIN_MAGIC "CUBEX.DATA"
#define PACKED_MAGIC "ZCUBEX.DATA"
#define ORDER_OFFSET 11
#define LAYOUT_OFFSET 17
#define COUNT_OFFSET 18
#define POSITIONS_OFFSET 22
#define SPARSE_LAYOUT 1
#define PACKED_TABLE_OFFSET 19
#define PACKED_ENTRY_SIZE 24
/* A hardware counter that ran a little backwards has wrapped to here or above. */
#define UNDERFLOW (G_MAXUINT64 - 1023)

typedef struct {
  char name[24];
  const guint8 *bytes;
  gsize size;
} Member;

typedef struct {
  const RsCubeRowShape *shape;
  Member index;
  Member data;
  gboolean big_endian;
  guint n_rows;
  gsize row_size;
  gboolean packed;
  gsize next; /* offset of the next row in the data */
} Rows;

gboolean
rs_cube_number_type_parse (const char *dtype, RsCubeNumberType *type)
{
  static const struct {
    const char *name;
    RsCubeNumberType type;
  } types[] = {
    { "DOUBLE", { RS_CUBE_REAL, 8 } },       { "FLOAT", { RS_CUBE_REAL, 8 } },
    { "MINDOUBLE", { RS_CUBE_MINIMUM, 8 } }, { "MAXDOUBLE", { RS_CUBE_MAXIMUM, 8 } },
    { "INT8", { RS_CUBE_SIGNED, 1 } },       { "UINT8", { RS_CUBE_UNSIGNED, 1 } },
    { "INT16", { RS_CUBE_SIGNED, 2 } },      { "UINT16", { RS_CUBE_UNSIGNED, 2 } },
    { "INT32", { RS_CUBE_SIGNED, 4 } },      { "UINT32", { RS_CUBE_UNSIGNED, 4 } },
    { "INT64", { RS_CUBE_SIGNED, 8 } },      { "UINT64", { RS_CUBE_UNSIGNED, 8 } },
    { "CHAR", { RS_CUBE_UNSIGNED, 1 } },     { "SHORT INT", { RS_CUBE_SIGNED, 2 } },
    { "INT", { RS_CUBE_SIGNED, 4 } },        { "INTEGER", { RS_CUBE_SIGNED, 8 } },
  };
  if (dtype == NULL)
    return FALSE;
  gboolean is_unsigned = g_str_has_prefix (dtype, "UNSIGNED ");
  if (is_unsigned || g_str_has_prefix (dtype, "SIGNED "))
    dtype = strchr (dtype, ' ') + 1;
  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    if (g_str_equal (dtype, types[i].name)) {
      *type = types[i].type;
      if (is_unsigned && type->kind == RS_CUBE_SIGNED)
        type->kind = RS_CUBE_UNSIGNED;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
find_member (GHashTable *members, guint metric_id, const char *ending, Member *member)
{
  g_snprintf (member->name, sizeof member->name, "%u.%s", metric_id, ending);
  GBytes *bytes = g_hash_table_lookup (members, member->name);
  if (bytes != NULL)
    member->bytes = g_bytes_get_data (bytes, &member->size);
  return bytes != NULL;
}

gboolean
rs_cube_rows_exist (GHashTable *members, guint metric_id)
{
  Member member;
  return find_member (members, metric_id, "index", &member) ||
         find_member (members, metric_id, "data", &member);
}

static guint64
load (const Rows *self, const guint8 *bytes, guint size)
{
  guint64 bits = 0;
  if (size == 8) {
    memcpy (&bits, bytes, 8);
    return self->big_endian ? GUINT64_FROM_BE (bits) : GUINT64_FROM_LE (bits);
  }
  for (guint i = 0; i < size; i++)
    bits = bits << 8 | bytes[self->big_endian ? i : size - 1 - i];
  return bits;
}

static double
to_number (guint64 bits, RsCubeNumberType type)
{
  if (type.kind == RS_CUBE_UNSIGNED)
    return bits >= UNDERFLOW ? 0 : (double) bits;
  if (type.kind == RS_CUBE_SIGNED) {
    guint64 sign = G_GUINT64_CONSTANT (1) << (8 * type.size - 1);
    return (double) (gint64) ((bits ^ sign) - sign);
  }
  double number;
  memcpy (&number, &bits, sizeof number);
  return number;
}

static gboolean
starts_with (const Member *member, const char *magic)
{
  return member->size >= strlen (magic) && memcmp (member->bytes, magic, strlen (magic)) == 0;
}

static gboolean
fail_size (const Member *member, double expected, GError **error)
{
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected %.0f bytes, found %.0f"), member->name,
                  expected, (double) member->size);
}

static gboolean
fail_magic (const Member *member, const char *magic, GError **error)
{
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected %s at its start, found other bytes"),
                  member->name, magic);
}

static gboolean
open_index (Rows *self, GError **error)
{
  const Member *index = &self->index;
  if (!starts_with (index, INDEX_MAGIC))
    return fail_magic (index, INDEX_MAGIC, error);
  if (index->size > LAYOUT_OFFSET && index->bytes[LAYOUT_OFFSET] != SPARSE_LAYOUT)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected the sparse layout (1), found %u"),
                    index->name, index->bytes[LAYOUT_OFFSET]);
  if (index->size < POSITIONS_OFFSET)
    return fail_size (index, POSITIONS_OFFSET, error);
  self->big_endian = index->bytes[ORDER_OFFSET] == 0;
  guint mark = (guint) load (self, index->bytes + ORDER_OFFSET, 4);
  if (mark != 1)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected the byte-order mark 1, found %u"),
                    index->name, mark);
  self->n_rows = (guint) load (self, index->bytes + COUNT_OFFSET, 4);
  double size = POSITIONS_OFFSET + 4.0 * self->n_rows;
  return (double) index->size == size || fail_size (index, size, error);
}

static gboolean
open_data (Rows *self, GError **error)
{
  const Member *data = &self->data;
  self->row_size = (gsize) self->shape->n_locations * self->shape->type.size;
  self->packed = starts_with (data, PACKED_MAGIC);
  if (!self->packed) {
    if (!starts_with (data, PLAIN_MAGIC))
      return fail_magic (data, PLAIN_MAGIC, error);
    self->next = strlen (PLAIN_MAGIC);
    double size = (double) self->next + (double) self->n_rows * (double) self->row_size;
    return (double) data->size == size || fail_size (data, size, error);
  }

  double table_end = PACKED_TABLE_OFFSET + (double) PACKED_ENTRY_SIZE * self->n_rows;
  if ((double) data->size < table_end)
    return fail_size (data, table_end, error);
  self->next = (gsize) table_end;
  guint64 count = load (self, data->bytes + strlen (PACKED_MAGIC), 8);
  return count == self->n_rows ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected %u rows, found %.0f"), data->name,
                  self->n_rows, (double) count);
}

static gboolean
inflate_row (Rows *self, guint row, guint8 *buffer, GError **error)
{
  const Member *data = &self->data;
  const guint8 *entry = data->bytes + PACKED_TABLE_OFFSET + (gsize) row * PACKED_ENTRY_SIZE;
  guint64 size = load (self, entry + 16, 8);
  if (size > data->size - self->next)
    return fail_size (data, (double) self->next + (double) size, error);
  uLongf length = self->row_size;
  if (size == 0)
    memset (buffer, 0, self->row_size);
  else if (uncompress (buffer, &length, data->bytes + self->next, size) != Z_OK ||
           length != self->row_size)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("%s, row %u: expected zlib data of %.0f bytes, found damaged data"),
                    data->name, row, (double) self->row_size);
  self->next += size;
  return TRUE;
}

static gboolean
read_row (Rows *self, guint row, guint8 *buffer, double *values, GError **error)
{
  const guint8 *bytes = self->packed ? buffer : self->data.bytes + self->next;
  if (!self->packed)
    self->next += self->row_size;
  else if (!inflate_row (self, row, buffer, error))
    return FALSE;
  RsCubeNumberType type = self->shape->type;
  for (gsize i = 0; i < self->shape->n_locations; i++)
    values[i] = to_number (load (self, bytes + i * type.size, type.size), type);
  return TRUE;
}

gboolean
rs_cube_rows_read (GHashTable *members, const RsCubeRowShape *shape, RsReading *reading,
                   RsCubeRowFunc func, gpointer data, GError **error)
{
  Rows self = { .shape = shape };
  gboolean has_index = find_member (members, shape->metric_id, "index", &self.index);
  gboolean has_data = find_member (members, shape->metric_id, "data", &self.data);
  if (has_index != has_data)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("the archive has %s but lacks %s"),
                    has_data ? self.data.name : self.index.name,
                    has_data ? self.index.name : self.data.name);
  if (!has_index)
    return TRUE;
  if (!open_index (&self, error) || !open_data (&self, error))
    return FALSE;

  g_autofree double *values = g_new (double, shape->n_locations);
  g_autofree guint8 *buffer = g_malloc0 (self.row_size);
  guint lowest = 0;
  for (guint row = 0; row < self.n_rows; row++) {
    guint position = (guint) load (&self, self.index.bytes + POSITIONS_OFFSET + (gsize) row * 4, 4);
    if (position < lowest || position >= shape->n_positions)
      return rs_fail (error, RS_ERROR_DAMAGED,
                      _ ("%s, entry %u: expected rising positions below %u, found %u"),
                      self.index.name, row, shape->n_positions, position);
    lowest = position + 1;
    if (!rs_reading_advance (reading, 1, error) || !read_row (&self, row, buffer, values, error))
      return FALSE;
    func (position, values, data);
  }
  return TRUE;
}
