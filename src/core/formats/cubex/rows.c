#include "core/formats/cubex/rows.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/io/inflate.h"

#define INDEX_MAGIC "CUBEX.INDEX"
#define PLAIN_MAGIC "CUBEX.DATA"
#define COMPRESSED_MAGIC "ZCUBEX.DATA"
#define ORDER_OFFSET 11
#define LAYOUT_OFFSET 17
#define COUNT_OFFSET 18
#define POSITIONS_OFFSET 22
#define SPARSE_LAYOUT 1
#define DENSE_LAYOUT 3
#define TABLE_OFFSET 19
#define ENTRY_SIZE 24

typedef struct {
  char name[24];
  const RsCubeSpan *span;
} Member;

typedef struct {
  RsCubeRows *rows;
  const RsCubeAnchor *anchor;
  RsCubeCursor *cursor;
  Member index;
  Member data;
  guint *nodes; /* the call node of each row, or RS_CUBE_NO_NODE if no node has that id */
} RowFinder;

/* Lists the call nodes in the order in which a metric's index numbers them. */
static guint *
list_nodes_in_order (const RsCubeAnchor *anchor, RsCubeOrder order)
{
  guint n_nodes = anchor->nodes->len;
  guint *nodes = g_new0 (guint, n_nodes);
  for (guint i = 0; i < n_nodes; i++)
    nodes[i] = order == RS_CUBE_PRE_ORDER ? i : RS_CUBE_NO_NODE;
  for (guint i = 0, position = 0; order != RS_CUBE_PRE_ORDER && i < n_nodes; i++) {
    const RsCubeNode *node = rs_cube_anchor_get_node (anchor, i);
    if (order == RS_CUBE_BY_ID) {
      if (node->id < n_nodes)
        nodes[node->id] = i;
      continue;
    }
    if (node->parent == RS_CUBE_NO_NODE)
      nodes[position++] = i;
    for (guint child = i + 1; child < node->end;
         child = rs_cube_anchor_get_node (anchor, child)->end)
      nodes[position++] = child;
  }
  return nodes;
}

static guint64
load (const RowFinder *self, const guint8 *bytes, guint size)
{
  return rs_cube_load_integer (bytes, size, self->rows->big_endian);
}

static gboolean
fail_size (const Member *member, double expected, GError **error)
{
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected %.0f bytes, found %.0f"), member->name,
                  expected, (double) member->span->size);
}

static gboolean
fail_magic (const Member *member, const char *magic, GError **error)
{
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected %s at its start, found other bytes"),
                  member->name, magic);
}

/* Up to `size` bytes from the start of the member. */
static const guint8 *
read_start (RowFinder *self, const Member *member, guint64 size, GError **error)
{
  RsCubeSpan span = { member->span->offset, MIN (member->span->size, size) };
  return rs_cube_cursor_read (self->cursor, span, error);
}

static gboolean
starts_with (const Member *member, const guint8 *bytes, const char *magic)
{
  return member->span->size >= strlen (magic) && memcmp (bytes, magic, strlen (magic)) == 0;
}

static gboolean
read_positions (RowFinder *self, const guint8 *index, GError **error)
{
  guint64 size = self->index.span->size;
  if (size == COUNT_OFFSET)
    return TRUE;
  if (size < POSITIONS_OFFSET)
    return fail_size (&self->index, POSITIONS_OFFSET, error);
  guint64 n_rows = load (self, index + COUNT_OFFSET, 4);
  if (size != POSITIONS_OFFSET + 4 * n_rows)
    return fail_size (&self->index, POSITIONS_OFFSET + 4 * (double) n_rows, error);

  guint n_nodes = self->anchor->nodes->len;
  for (guint row = 0, lowest = 0; row < n_rows; row++) {
    guint position = (guint) load (self, index + POSITIONS_OFFSET + (gsize) row * 4, 4);
    if (position < lowest || position >= n_nodes)
      return rs_fail (error, RS_ERROR_DAMAGED,
                      _ ("%s, entry %u: expected rising positions below %u, found %u"),
                      self->index.name, row, n_nodes, position);
    lowest = position + 1;
    /* A position is never below its row, so the list of all nodes can be compacted in place. */
    self->nodes[row] = self->nodes[position];
  }
  self->rows->n_rows = (guint) n_rows;
  return TRUE;
}

static gboolean
read_index (RowFinder *self, GError **error)
{
  const Member *member = &self->index;
  guint n_nodes = self->anchor->nodes->len;
  /* No valid index has more entries than there are nodes. Reading one more is enough to find the
   * error in a longer one. */
  const guint8 *index =
      read_start (self, member, POSITIONS_OFFSET + 4 * ((guint64) n_nodes + 1), error);
  if (index == NULL)
    return FALSE;
  if (!starts_with (member, index, INDEX_MAGIC))
    return fail_magic (member, INDEX_MAGIC, error);
  if (member->span->size < COUNT_OFFSET)
    return fail_size (member, COUNT_OFFSET, error);
  self->rows->big_endian = index[ORDER_OFFSET] == 0;
  guint mark = (guint) load (self, index + ORDER_OFFSET, 4);
  if (mark != 1)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected the byte-order mark 1, found %u"),
                    member->name, mark);
  if (index[LAYOUT_OFFSET] == SPARSE_LAYOUT)
    return read_positions (self, index, error);
  self->rows->n_rows = n_nodes;
  return index[LAYOUT_OFFSET] == DENSE_LAYOUT ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("%s: expected the sparse layout (1) or the dense one (3), found %u"),
                  member->name, index[LAYOUT_OFFSET]);
}

static void
set_span (RowFinder *self, guint row, guint64 offset, guint64 size)
{
  if (self->nodes[row] != RS_CUBE_NO_NODE)
    self->rows->spans[self->nodes[row]] = (RsCubeSpan){ self->data.span->offset + offset, size };
}

/* Scalasca writes more rows than its index lists. */
static gboolean
find_plain_rows (RowFinder *self, GError **error)
{
  const RsCubeRows *rows = self->rows;
  guint64 size = strlen (PLAIN_MAGIC) + (guint64) rows->n_rows * rows->row_size;
  if (self->data.span->size < size)
    return fail_size (&self->data, (double) size, error);
  for (guint row = 0; row < rows->n_rows; row++)
    set_span (self, row, strlen (PLAIN_MAGIC) + (guint64) row * rows->row_size, rows->row_size);
  return TRUE;
}

static gboolean
find_compressed_rows (RowFinder *self, const guint8 *data, GError **error)
{
  const Member *member = &self->data;
  if (member->span->size < TABLE_OFFSET)
    return fail_size (member, TABLE_OFFSET, error);
  guint64 count = load (self, data + strlen (COMPRESSED_MAGIC), 8);
  if (count < self->rows->n_rows)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("%s: expected %u rows, found %.0f"), member->name,
                    self->rows->n_rows, (double) count);
  if (count > (member->span->size - TABLE_OFFSET) / ENTRY_SIZE)
    return fail_size (member, TABLE_OFFSET + ENTRY_SIZE * (double) count, error);

  guint64 start = TABLE_OFFSET + ENTRY_SIZE * count;
  guint64 room = member->span->size - start;
  guint64 taken = 0;
  for (guint row = 0; row < self->rows->n_rows; row++) {
    const guint8 *entry = data + TABLE_OFFSET + (gsize) row * ENTRY_SIZE;
    guint64 size = load (self, entry + 16, 8);
    guint64 offset = size > 0 ? load (self, entry + 8, 8) : 0;
    /* The rows' sizes must add up to no more than the member. Otherwise a small file could reuse
     * the same bytes for every row, and take hours to inflate. */
    if (size > room - taken || offset > room - size)
      return fail_size (member, (double) start + (double) MAX (offset, taken) + (double) size,
                        error);
    taken += size;
    set_span (self, row, start + offset, size);
  }
  return TRUE;
}

static gboolean
find_rows (RowFinder *self, GError **error)
{
  if (self->rows->n_rows == 0)
    return TRUE;
  const Member *member = &self->data;
  if (member->span == NULL)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("the archive has %s but lacks %s"),
                    self->index.name, member->name);
  const guint8 *data =
      read_start (self, member, TABLE_OFFSET + (guint64) ENTRY_SIZE * self->rows->n_rows, error);
  if (data == NULL)
    return FALSE;
  self->rows->is_compressed = starts_with (member, data, COMPRESSED_MAGIC);
  return self->rows->is_compressed                 ? find_compressed_rows (self, data, error)
         : starts_with (member, data, PLAIN_MAGIC) ? find_plain_rows (self, error)
                                                   : fail_magic (member, PLAIN_MAGIC, error);
}

static Member
find_member (const RsCubeFile *file, guint metric_id, const char *ending)
{
  Member member;
  g_snprintf (member.name, sizeof member.name, "%u.%s", metric_id, ending);
  member.span = rs_cube_archive_find (file->archive, member.name);
  return member;
}

static gboolean
read_members (RsCubeRows *rows, const RsCubeFile *file, GError **error)
{
  Member index = find_member (file, rows->metric_id, "index");
  Member data = find_member (file, rows->metric_id, "data");
  if (index.span == NULL)
    return data.span == NULL ||
           rs_fail (error, RS_ERROR_DAMAGED, _ ("the archive has %s but lacks %s"), data.name,
                    index.name);
  g_autoptr (RsCubeCursor) cursor = rs_cube_cursor_new (file->archive, error);
  g_autofree guint *nodes = list_nodes_in_order (file->anchor, rows->storage.order);
  RowFinder self = { rows, file->anchor, cursor, index, data, nodes };
  return cursor != NULL && read_index (&self, error) && find_rows (&self, error) &&
         rs_cube_cursor_check (cursor, error);
}

RsCubeRows *
rs_cube_rows_open (const RsCubeFile *file, const RsCubeMetric *metric, GError **error)
{
  g_autoptr (RsCubeRows) self = g_new0 (RsCubeRows, 1);
  rs_cube_storage_init (&self->storage, metric);
  self->metric_id = metric->id;
  self->row_size = (gsize) file->anchor->locations->len * self->storage.size;
  self->spans = g_new0 (RsCubeSpan, file->anchor->nodes->len);
  return read_members (self, file, error) ? g_steal_pointer (&self) : NULL;
}

void
rs_cube_rows_free (RsCubeRows *self)
{
  if (self != NULL)
    g_free (self->spans);
  g_free (self);
}

struct _RsCubeRowReader {
  const RsCubeRows *rows;
  RsCubeCursor *cursor;
  RsZlibInflater *inflater;
  guint8 *inflated;
};

RsCubeRowReader *
rs_cube_row_reader_new (const RsCubeFile *file, const RsCubeRows *rows, GError **error)
{
  RsCubeRowReader reader = { .rows = rows, .cursor = rs_cube_cursor_new (file->archive, error) };
  return reader.cursor != NULL ? g_memdup2 (&reader, sizeof reader) : NULL;
}

void
rs_cube_row_reader_free (RsCubeRowReader *self)
{
  if (self == NULL)
    return;
  g_free (self->inflated);
  rs_zlib_inflater_free (self->inflater);
  rs_cube_cursor_free (self->cursor);
  g_free (self);
}

static const guint8 *
read_bytes (RsCubeRowReader *self, guint node, GError **error)
{
  const RsCubeRows *rows = self->rows;
  const guint8 *stored = rs_cube_cursor_read (self->cursor, rows->spans[node], error);
  if (stored == NULL || !rows->is_compressed)
    return stored;
  if (self->inflater == NULL)
    self->inflater = rs_zlib_inflater_new ();
  if (self->inflated == NULL && (self->inflated = rs_try_alloc (rows->row_size, 1, error)) == NULL)
    return NULL;
  if (rs_zlib_inflater_inflate (self->inflater, stored, rows->spans[node].size, self->inflated,
                                rows->row_size))
    return self->inflated;
  if (rs_cube_cursor_check (self->cursor, error))
    g_set_error (error, RS_ERROR, RS_ERROR_DAMAGED,
                 _ ("%u.data, call node %u: expected zlib data of %.0f bytes, found damaged data"),
                 rows->metric_id, node, (double) rows->row_size);
  return NULL;
}

gboolean
rs_cube_row_reader_read (RsCubeRowReader *self, guint node, const guint *columns, double *values,
                         guint *n, GError **error)
{
  const RsCubeRows *rows = self->rows;
  gboolean is_empty = rows->spans[node].size == 0;
  const guint8 *bytes = is_empty ? NULL : read_bytes (self, node, error);
  *n = bytes != NULL
           ? rs_cube_storage_decode (&rows->storage, bytes, rows->big_endian, columns, *n, values)
           : 0;
  return is_empty || bytes != NULL;
}

gboolean
rs_cube_row_reader_check (const RsCubeRowReader *self, GError **error)
{
  return rs_cube_cursor_check (self->cursor, error);
}
