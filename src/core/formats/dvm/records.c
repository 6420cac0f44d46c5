/* Reads the interval records one by one, keeping only what is not zero. */
#include "core/formats/dvm/block.h"

#include <glib/gi18n-lib.h>

#define CELL_SIZE 24
#define GROUPS_CURRENT 28
#define GROUPS_407 18
/* The file does not state the size of a record's matrix, so it is deduced from the total size of
 * the records. This limit is below the difference between the two possible sizes, so only one of
 * them can fit. */
#define MAX_SOURCE_LENGTH 8192

/* The size of a record, without the name of its source file. */
static gsize
record_size (const RsDvmBlock *block, gsize n_groups)
{
  const RsDvmRank *rank = block->rank;
  return 60 + 7 * rank->machine.long_size + 4 * rank->machine.pointer_size +
         n_groups * n_groups * CELL_SIZE + block->dvmh_size + 16 * (gsize) rank->n_threads;
}

static gboolean
find_group_count (RsDvmBlock *block, GError **error)
{
  static const guint choices[] = { GROUPS_CURRENT, GROUPS_407 };
  for (guint i = 0; i < G_N_ELEMENTS (choices); i++) {
    gint64 names =
        block->record_bytes - block->n_records * (gint64) record_size (block, choices[i]);
    if (names >= block->n_records && names <= block->n_records * MAX_SOURCE_LENGTH) {
      block->rank->n_groups = choices[i];
      return TRUE;
    }
  }
  return rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("expected %.0f interval records of a known layout, found %.0f bytes, which "
                     "fit none"),
                  (double) block->n_records, (double) block->record_bytes);
}

static int
compare_offset (const void *offset, const void *record)
{
  guint64 wanted = *(const guint64 *) offset;
  guint64 found = ((const RsDvmRecord *) record)->offset;
  return (wanted > found) - (wanted < found);
}

static gboolean
link_to_parent (const RsDvmBlock *block, RsDvmRecord *record, guint64 pointer, GError **error)
{
  const RsDvmRank *rank = block->rank;
  if (rank->records.n == 0)
    return rs_dvm_expect (record->level, 0, 0, record->offset, _ ("the first interval's level"),
                          error);
  guint64 offset = pointer - block->base;
  const RsDvmRecord *parent =
      bsearch (&offset, rank->records.items, rank->records.n, sizeof *parent, compare_offset);
  if (parent == NULL)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("offset %.0f: expected the interval's parent to be an earlier record, "
                       "found a link to offset %.0f"),
                    (double) record->offset, (double) (gint64) offset);
  record->parent = (guint) (parent - rank->records.items);
  return rs_dvm_expect (record->level, parent->level + 1, parent->level + 1, record->offset,
                        _ ("the interval's level"), error) &&
         rs_check_limit ((guint64) record->level, RS_MAX_DEPTH, _ ("levels of nesting"), error);
}

static gboolean
take_head (RsDvmBlock *block, RsDvmFields *fields, RsDvmRecord *record, GError **error)
{
  const RsDvmMachine *machine = &block->rank->machine;
  record->level = rs_dvm_take_short (fields);
  record->type = rs_dvm_take_short (fields);
  record->line = rs_dvm_take_long (fields);
  record->end_line = rs_dvm_take_long (fields);
  record->tag = rs_dvm_take_long (fields);
  record->width = rs_dvm_take_long (fields);
  gint64 ordinal = rs_dvm_take_long (fields);
  fields->at += (gsize) 2 * machine->long_size; /* counts of sends and receives */
  guint64 parent = rs_dvm_take_pointer (fields);
  fields->at += (gsize) 3 * machine->pointer_size; /* links that the parents imply */
  record->entries = rs_dvm_take_double (fields);
  for (guint direction = 0; direction < 2; direction++) {
    record->launch_time += rs_dvm_take_double (fields);
    fields->at += 2 * sizeof (double); /* the shortest and longest */
  }
  gint64 expected = block->rank->records.n + 1;
  return (ordinal == expected || rs_dvm_expect (ordinal, expected, expected, record->offset,
                                                _ ("the interval's ordinal"), error)) &&
         link_to_parent (block, record, parent, error);
}

static gboolean
is_zero (const guint8 *bytes, gsize length)
{
  static const guint8 zeros[GROUPS_CURRENT * CELL_SIZE];
  return memcmp (bytes, zeros, length) == 0;
}

static gboolean
take_matrix (RsDvmBlock *block, RsDvmFields *fields, RsDvmSpan *span, GError **error)
{
  RsDvmRank *rank = block->rank;
  gsize row_size = (gsize) rank->n_groups * CELL_SIZE;
  span->first = rank->cells.n;
  for (guint called = 0; called < rank->n_groups; called++) {
    if (is_zero (fields->at, row_size)) {
      fields->at += row_size;
      continue;
    }
    if (!rs_dvm_reserve (block, rank->cells, rank->n_groups, error))
      return FALSE;
    for (guint spent_in = 0; spent_in < rank->n_groups; spent_in++) {
      if (is_zero (fields->at, CELL_SIZE)) {
        fields->at += CELL_SIZE;
        continue;
      }
      RsDvmCell cell = { .called = called, .spent_in = spent_in };
      cell.calls = rs_dvm_take_double (fields);
      cell.productive = rs_dvm_take_double (fields);
      cell.wasted = rs_dvm_take_double (fields);
      rank->cells.items[rank->cells.n++] = cell;
    }
  }
  span->n = rank->cells.n - span->first;
  return TRUE;
}

static gboolean
take_gpu_entries (RsDvmBlock *block, RsDvmFields *fields, RsDvmSpan *span, GError **error)
{
  RsDvmRank *rank = block->rank;
  span->first = rank->gpu_entries.n;
  fields->at += rank->machine.long_size; /* a mask of the GPUs in use, which the counts imply */
  for (guint i = 0; i < RS_DVM_N_GPUS * rank->entries_per_gpu; i++) {
    fields->at += 4; /* two flags, which the count implies too */
    gint64 count = rs_dvm_take_long (fields);
    if (count <= 0) {
      fields->at += 6 * sizeof (double);
      continue;
    }
    if (!rs_dvm_reserve (block, rank->gpu_entries, 1, error))
      return FALSE;
    RsDvmGpuEntry *entry = &rank->gpu_entries.items[rank->gpu_entries.n++];
    entry->gpu = i / rank->entries_per_gpu;
    entry->entry = i % rank->entries_per_gpu;
    entry->count = (double) count;
    entry->productive = rs_dvm_take_double (fields);
    entry->lost = rs_dvm_take_double (fields);
    for (guint j = 0; j < G_N_ELEMENTS (entry->statistics); j++)
      entry->statistics[j] = rs_dvm_take_double (fields);
    span->n++;
  }
  return TRUE;
}

static gboolean
take_thread_times (RsDvmBlock *block, RsDvmFields *fields, RsDvmSpan *span, GError **error)
{
  RsDvmRank *rank = block->rank;
  if (!rs_dvm_reserve (block, rank->thread_times, rank->n_threads, error))
    return FALSE;
  span->first = rank->thread_times.n;
  for (guint thread = 0; thread < rank->n_threads; thread++) {
    RsDvmThreadTimes *times = &rank->thread_times.items[span->first + thread];
    times->user = rs_dvm_take_double (fields);
    times->system = rs_dvm_take_double (fields);
    if (times->user > 0 || times->system > 0)
      span->n = rank->n_threads;
  }
  rank->thread_times.n += span->n;
  return TRUE;
}

static gboolean
read_source (RsDvmBlock *block, RsDvmRecord *record, guint64 records_end, GError **error)
{
  const RsDvmRank *rank = block->rank;
  RsDvmCursor *cursor = block->cursor;
  guint64 start = cursor->offset;
  char name[MAX_SOURCE_LENGTH];
  for (gsize length = 0; length < sizeof name && cursor->offset < records_end; length++) {
    if (!rs_dvm_cursor_read (cursor, name + length, 1, error))
      return FALSE;
    if (name[length] != '\0')
      continue;
    record->source = rank->records.n > 0 ? rank->records.items[rank->records.n - 1].source : 0;
    return strcmp (name, rs_dvm_rank_text (rank, record->source)) == 0 ||
           rs_dvm_keep_text (block, name, length, &record->source, error);
  }
  return rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("offset %.0f: expected the name of a source file, found text without an end"),
                  (double) start);
}

static gboolean
take_record (RsDvmBlock *block, const guint8 *bytes, RsDvmRecord *record, GError **error)
{
  RsDvmRank *rank = block->rank;
  RsDvmFields fields = { bytes, rank };
  if (!take_head (block, &fields, record, error) ||
      !take_matrix (block, &fields, &record->cells, error))
    return FALSE;
  return !rank->is_current || rank->dvmh_skipped ||
         (take_gpu_entries (block, &fields, &record->gpu_entries, error) &&
          take_thread_times (block, &fields, &record->thread_times, error));
}

gboolean
rs_dvm_read_records (RsDvmBlock *block, GError **error)
{
  RsDvmRank *rank = block->rank;
  RsDvmCursor *cursor = block->cursor;
  if (!find_group_count (block, error) ||
      !rs_dvm_reserve (block, rank->records, block->n_records, error))
    return FALSE;
  gsize size = record_size (block, rank->n_groups);
  g_autofree guint8 *spare = rs_try_alloc (size, 1, error);
  if (spare == NULL)
    return FALSE;
  guint held = block->lookahead_length;
  memcpy (spare, block->lookahead, held);
  if (!rs_dvm_cursor_read (cursor, spare + held, size - held, error))
    return FALSE;
  guint64 end = cursor->offset - size + (guint64) block->record_bytes;

  while (rank->records.n < block->n_records) {
    const guint8 *bytes =
        rank->records.n == 0 ? spare : rs_dvm_cursor_borrow (cursor, spare, size, error);
    RsDvmRecord record = { .offset = cursor->offset - size };
    if (bytes == NULL || !take_record (block, bytes, &record, error) ||
        !read_source (block, &record, end, error))
      return FALSE;
    rank->records.items[rank->records.n++] = record;
  }
  return rs_dvm_expect ((gint64) cursor->offset, (gint64) end, (gint64) end, cursor->offset,
                        _ ("the end of the interval records"), error);
}
