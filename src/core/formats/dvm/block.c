/* Reads a block, which is all the data of one rank: headers, interval records, an unused gap, and
 * the event log. DVMH is the extension of DVM for threads and GPUs. */
#include "core/formats/dvm/block.h"

#include <glib/gi18n-lib.h>

#define SHORTS_SIZE 18
#define MAX_DVMH_HEADER_SIZE 4096
#define GPU_NAME_SIZE 65
#define MAX_DVMH_SIZE (1 << 20)
#define MAX_THREADS 65536
/* A GPU seems to have this many entries or more only if DVM was built to store quartiles with them.
 * That layout is not known. */
#define UNKNOWN_ENTRIES_PER_GPU 30

gboolean
rs_dvm_expect (gint64 value, gint64 min, gint64 max, guint64 offset, const char *what,
               GError **error)
{
  if (value >= min && value <= max)
    return TRUE;
  if (min == max)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("offset %.0f: expected %s to be %.0f, found %.0f"),
                    (double) offset, what, (double) min, (double) value);
  return rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("offset %.0f: expected %s to be from %.0f to %.0f, found %.0f"),
                  (double) offset, what, (double) min, (double) max, (double) value);
}

gboolean
rs_dvm_grow (RsDvmBlock *block, gpointer *items, guint *capacity, guint64 needed, gsize item_size,
             GError **error)
{
  guint64 wanted = MAX (needed, *capacity + (guint64) *capacity / 2);
  if (!rs_check_limit (wanted, G_MAXUINT, _ ("values on one rank"), error) ||
      !rs_dvm_budget_take (block->cursor->budget,
                           (double) (wanted - *capacity) * (double) item_size, error) ||
      !rs_try_resize (items, wanted, item_size, error))
    return FALSE;
  *capacity = (guint) wanted;
  return TRUE;
}

gboolean
rs_dvm_keep_text (RsDvmBlock *block, const char *bytes, gsize length, guint *text, GError **error)
{
  RsDvmRank *rank = block->rank;
  length = strnlen (bytes, length);
  if (!rs_dvm_reserve (block, rank->text, length + 1, error))
    return FALSE;
  *text = rank->text.n;
  memcpy (rank->text.items + *text, bytes, length);
  rank->text.items[*text + length] = '\0';
  rank->text.n += length + 1;
  return TRUE;
}

static gboolean
read_shorts (RsDvmBlock *block, int *n_dimensions, int *text_length, GError **error)
{
  RsDvmRank *rank = block->rank;
  guint8 bytes[SHORTS_SIZE];
  if (!rs_dvm_cursor_read (block->cursor, bytes, sizeof bytes, error))
    return FALSE;
  rank->machine.big_endian = bytes[0] == 0;
  RsDvmFields fields = { bytes, rank };
  if (!rs_dvm_expect (rs_dvm_take_short (&fields), 1, 1, 0, _ ("the byte-order mark"), error))
    return FALSE;

  int sizes[4];
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    sizes[i] = rs_dvm_take_short (&fields);
  if (sizes[0] != 2 || (sizes[1] != 4 && sizes[1] != 8) || (sizes[2] != 4 && sizes[2] != 8) ||
      sizes[3] != 8)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("offset 2: expected the sizes of short, long, pointer and double to be 2, "
                       "4 or 8, 4 or 8, and 8, found %d, %d, %d and %d"),
                    sizes[0], sizes[1], sizes[2], sizes[3]);
  rank->machine.long_size = (guint) sizes[1];
  rank->machine.pointer_size = (guint) sizes[2];

  *n_dimensions = rs_dvm_take_short (&fields);
  rs_dvm_take_short (&fields); /* the deepest level */
  rank->log_overflowed = rs_dvm_take_short (&fields) == 1;
  *text_length = rs_dvm_take_short (&fields);
  return rs_dvm_expect (*n_dimensions, 0, G_MAXINT16, 10, _ ("the number of grid dimensions"),
                        error) &&
         rs_dvm_expect (*text_length, 1, G_MAXINT16, 16, _ ("the length of the version text"),
                        error);
}

static gboolean
read_counts (RsDvmBlock *block, guint64 container_block_size, GError **error)
{
  RsDvmRank *rank = block->rank;
  guint64 step = rank->machine.long_size;
  guint8 bytes[9 * 8];
  if (!rs_dvm_cursor_read (block->cursor, bytes, 7 * step + rank->machine.pointer_size + 8, error))
    return FALSE;
  RsDvmFields fields = { bytes, rank };
  gint64 rank_count = rs_dvm_take_long (&fields);
  fields.at += 2 * step; /* the transport and the I/O rank */
  block->n_records = rs_dvm_take_long (&fields);
  block->size = rs_dvm_take_long (&fields);
  block->record_bytes = rs_dvm_take_long (&fields);
  block->event_bytes = rs_dvm_take_long (&fields);
  block->base = rs_dvm_take_pointer (&fields);
  rank->speed_test = rs_dvm_take_double (&fields);
  rank->rank_count = (guint) rank_count;

  if (block->record_bytes == 0)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("the block holds no intervals, as collecting them failed during the run; "
                       "raise StatBufLength and run again"));
  if (!rs_check_limit (MAX (rank_count, 0), RS_MAX_RANKS, _ ("ranks"), error) ||
      !rs_check_limit (MAX (block->n_records, 0), RS_MAX_INTERVALS, _ ("intervals"), error))
    return FALSE;
  if (block->size > 0 && (guint64) block->size > block->cursor->most_bytes)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("expected a block of %.0f bytes, found data for at most %.0f"),
                    (double) block->size, (double) block->cursor->most_bytes);

  gint64 known = (gint64) container_block_size;
  return rs_dvm_expect (rank_count, 1, RS_MAX_RANKS, SHORTS_SIZE, _ ("the number of ranks"),
                        error) &&
         rs_dvm_expect (block->n_records, 1, RS_MAX_INTERVALS, SHORTS_SIZE + 3 * step,
                        _ ("the number of intervals"), error) &&
         rs_dvm_expect (block->size, MAX (known, 1),
                        known > 0 ? known : (gint64) block->cursor->most_bytes,
                        SHORTS_SIZE + 4 * step, _ ("the block size"), error) &&
         rs_dvm_expect (block->record_bytes, 1, block->size, SHORTS_SIZE + 5 * step,
                        _ ("the size of the interval records"), error) &&
         rs_dvm_expect (block->event_bytes, 0, block->size, SHORTS_SIZE + 6 * step,
                        _ ("the size of the event log"), error);
}

static gboolean
read_grid (RsDvmBlock *block, guint n_dimensions, GError **error)
{
  RsDvmRank *rank = block->rank;
  if (n_dimensions > RS_MAX_GRID_DIMENSIONS)
    return rs_dvm_cursor_skip (block->cursor, (guint64) n_dimensions * rank->machine.long_size,
                               error);
  guint8 bytes[RS_MAX_GRID_DIMENSIONS * 8];
  if (!rs_dvm_cursor_read (block->cursor, bytes, (guint64) n_dimensions * rank->machine.long_size,
                           error))
    return FALSE;
  RsDvmFields fields = { bytes, rank };
  for (; rank->n_dimensions < n_dimensions; rank->n_dimensions++) {
    gint64 extent = rs_dvm_take_long (&fields);
    rank->grid[rank->n_dimensions] = (guint) CLAMP (extent, 0, G_MAXINT);
  }
  return TRUE;
}

static gboolean
read_texts (RsDvmBlock *block, gsize length, GError **error)
{
  RsDvmRank *rank = block->rank;
  g_autofree char *bytes = g_malloc (length);
  if (!rs_dvm_cursor_read (block->cursor, bytes, length, error))
    return FALSE;
  if (bytes[length - 1] != '\0')
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("offset %.0f: expected the version text to end, found more of it"),
                    (double) block->cursor->offset - 1);
  guint *texts[] = { &rank->version, &rank->platform, &rank->host };
  for (gsize i = 0, at = 0; i < G_N_ELEMENTS (texts) && at < length; i++) {
    if (!rs_dvm_keep_text (block, bytes + at, length - at, texts[i], error))
      return FALSE;
    at += strlen (bytes + at) + 1;
  }
  return TRUE;
}

static gboolean
read_dvmh_header (RsDvmBlock *block, guint size, GError **error)
{
  RsDvmRank *rank = block->rank;
  guint step = rank->machine.long_size;
  guint64 offset = block->cursor->offset;
  guint8 bytes[MAX_DVMH_HEADER_SIZE];
  if (!rs_dvm_cursor_read (block->cursor, bytes, size - step, error))
    return FALSE;
  RsDvmFields fields = { bytes, rank };
  gint64 dvmh_size = rs_dvm_take_long (&fields);
  gint64 n_threads = rs_dvm_take_long (&fields);
  if (!rs_dvm_expect (dvmh_size, 0, MAX_DVMH_SIZE, offset, _ ("the size of the GPU data"), error) ||
      !rs_dvm_expect (n_threads, 0, MAX_THREADS, offset + step, _ ("the number of threads"), error))
    return FALSE;
  block->dvmh_size = (guint) dvmh_size;
  rank->n_threads = (guint) n_threads;
  /* The stated size allows 512 or 448 bytes for one entry on each of the 8 GPUs. That includes
   * padding, which the entries in the file do not have. */
  rank->entries_per_gpu = block->dvmh_size / (step == 8 ? 512 : 448);
  rank->dvmh_skipped = rank->entries_per_gpu >= UNKNOWN_ENTRIES_PER_GPU ||
                       step + RS_DVM_N_GPUS * rank->entries_per_gpu * (52 + step) > dvmh_size;

  for (guint gpu = 0; gpu < RS_DVM_N_GPUS; gpu++) {
    const char *name = (const char *) fields.at + step;
    if (!rs_dvm_keep_text (block, name, GPU_NAME_SIZE, &rank->gpu_names[gpu], error))
      return FALSE;
    fields.at += step + GPU_NAME_SIZE;
  }
  return TRUE;
}

/* Tells the two layouts apart by the long after the texts. In the current layout it is the size of
 * the DVMH header. In 4.07 it is the start of the root's record, which cannot look like such a
 * size. */
static gboolean
read_layout (RsDvmBlock *block, GError **error)
{
  RsDvmRank *rank = block->rank;
  guint step = rank->machine.long_size;
  if (!rs_dvm_cursor_read (block->cursor, block->lookahead, step, error))
    return FALSE;
  gint64 size = rs_dvm_take_long (&(RsDvmFields){ block->lookahead, rank });
  rank->is_current =
      size >= 11 * step + RS_DVM_N_GPUS * GPU_NAME_SIZE && size <= MAX_DVMH_HEADER_SIZE;
  block->lookahead_length = rank->is_current ? 0 : step;
  return !rank->is_current || read_dvmh_header (block, (guint) size, error);
}

static gboolean
read_regions (RsDvmBlock *block, GError **error)
{
  RsDvmCursor *cursor = block->cursor;
  gint64 records_end = (gint64) (cursor->offset - block->lookahead_length) + block->record_bytes;
  gint64 gap = block->size - block->event_bytes - records_end;
  if (gap < 0)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("expected the intervals and events to fit a block of %.0f bytes, found "
                       "that they overlap by %.0f"),
                    (double) block->size, (double) -gap);
  return rs_dvm_read_records (block, error) && rs_dvm_cursor_skip (cursor, (guint64) gap, error) &&
         rs_dvm_read_events (block, error);
}

RsDvmRank *
rs_dvm_rank_read (RsDvmCursor *cursor, guint64 block_size, GError **error)
{
  g_autoptr (RsDvmRank) rank = g_new0 (RsDvmRank, 1);
  RsDvmBlock block = { .cursor = cursor, .rank = rank };
  int n_dimensions = 0;
  int text_length = 0;
  guint empty_text = 0; /* stored at offset 0, so that a text that is never set is empty */
  cursor->offset = 0;
  if (rs_dvm_budget_take (cursor->budget, 2 * sizeof *rank, error) &&
      rs_dvm_keep_text (&block, "", 0, &empty_text, error) &&
      read_shorts (&block, &n_dimensions, &text_length, error) &&
      read_counts (&block, block_size, error) && read_grid (&block, (guint) n_dimensions, error) &&
      read_texts (&block, (gsize) text_length, error) && read_layout (&block, error) &&
      read_regions (&block, error))
    return g_steal_pointer (&rank);
  rs_dvm_cursor_find_cause (cursor, error);
  return NULL;
}

void
rs_dvm_rank_free (RsDvmRank *self)
{
  if (self == NULL)
    return;
  for (guint gpu = 0; gpu < RS_DVM_N_GPUS; gpu++)
    g_free (self->decoded_gpu_names[gpu]);
  g_free (self->text.items);
  g_free (self->records.items);
  g_free (self->cells.items);
  g_free (self->gpu_entries.items);
  g_free (self->thread_times.items);
  rs_dvm_rank_drop_events (self);
  g_free (self);
}
