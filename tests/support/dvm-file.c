#include "support/dvm-file.h"

#include <string.h>

#include "support/deflate.h"

#define BASE 0x10000000
#define N_GPUS 8
#define NO_TAG 2000000000

typedef struct {
  RsTestDvmLayout layout;
  GByteArray *bytes;
} Writer;

static void
put_zeros (Writer *self, gsize length)
{
  guint start = self->bytes->len;
  g_byte_array_set_size (self->bytes, start + (guint) length);
  memset (self->bytes->data + start, 0, length);
}

static void
set_integer (Writer *self, gsize offset, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    self->bytes->data[offset + (self->layout.big_endian ? size - 1 - i : i)] = value >> (8 * i);
}

static void
put_integer (Writer *self, gint64 value, guint size)
{
  put_zeros (self, size);
  set_integer (self, self->bytes->len - size, (guint64) value, size);
}

static void
put_long (Writer *self, gint64 value)
{
  put_integer (self, value, self->layout.long_size);
}

static void
set_doubles (Writer *self, gsize offset, const double *values, gsize n)
{
  for (gsize i = 0; i < n; i++) {
    guint64 bits;
    memcpy (&bits, &values[i], sizeof bits);
    set_integer (self, offset + 8 * i, bits, 8);
  }
}

static void
put_doubles (Writer *self, const double *values, gsize n)
{
  put_zeros (self, 8 * n);
  set_doubles (self, self->bytes->len - 8 * n, values, n);
}

static void
put_text (Writer *self, const char *text, gsize size)
{
  put_zeros (self, size);
  g_strlcpy ((char *) self->bytes->data + self->bytes->len - size, text, size);
}

static guint
dvmh_size (const RsTestDvmLayout *layout)
{
  return layout->long_size + layout->entries_per_gpu * (layout->long_size == 8 ? 512 : 448);
}

static void
put_header (Writer *self, const RsTestDvmRank *rank, guint rank_count)
{
  static const char texts[] = "5.0\0linux\0node01";
  const RsTestDvmLayout *layout = &self->layout;
  const gint64 shorts[] = { 1, 2, layout->long_size, layout->pointer_size, 8,
                            2, 0, rank->overflowed,  sizeof texts };
  for (guint i = 0; i < G_N_ELEMENTS (shorts); i++)
    put_integer (self, shorts[i], 2);
  const gint64 longs[] = { rank_count, 3, 0, rank->n_records, 0, 0, 0 };
  for (guint i = 0; i < G_N_ELEMENTS (longs); i++)
    put_long (self, longs[i]);
  put_integer (self, BASE, layout->pointer_size);
  put_doubles (self, (double[]){ 0.5 }, 1);
  put_long (self, rank_count);
  put_long (self, 1);
  g_byte_array_append (self->bytes, (const guint8 *) texts, sizeof texts);
  if (layout->is_407)
    return;

  guint size = layout->long_size == 8 ? 664 : 588;
  guint end = self->bytes->len + size;
  put_long (self, size);
  put_long (self, dvmh_size (layout));
  put_long (self, layout->n_threads);
  for (guint gpu = 0; gpu < N_GPUS; gpu++) {
    g_autofree char *name = g_strdup_printf ("card %u", gpu + 1);
    put_long (self, -1);
    put_text (self, name, 65);
  }
  put_zeros (self, end - self->bytes->len);
}

static void
put_matrix (Writer *self, const RsTestDvmRecord *record)
{
  gsize n = self->layout.n_groups;
  gsize start = self->bytes->len;
  put_zeros (self, n * n * 24);
  for (guint i = G_N_ELEMENTS (record->cells); i-- > 0;) {
    const RsTestDvmCell *cell = &record->cells[i];
    gsize index = (cell->called + n) % n * n + (cell->spent_in + n) % n;
    set_doubles (self, start + 24 * index,
                 (double[]){ cell->calls, cell->productive, cell->wasted }, 3);
  }
}

static void
put_dvmh_part (Writer *self, const RsTestDvmRecord *record)
{
  const RsTestDvmLayout *layout = &self->layout;
  guint end = self->bytes->len + dvmh_size (layout) + 16 * layout->n_threads;
  guint used = record->gpu_entry.gpu * layout->entries_per_gpu + record->gpu_entry.entry;
  put_long (self, record->gpu_entry.count > 0 ? 1 << record->gpu_entry.gpu : 0);
  for (guint i = 0; i < N_GPUS * layout->entries_per_gpu; i++) {
    put_zeros (self, 4);
    put_long (self, i == used ? record->gpu_entry.count : 0);
    const double entry[] = { record->gpu_entry.productive, record->gpu_entry.lost, 1, 2, 3, 4 };
    put_doubles (self, i == used ? entry : (double[]){ -1, -1, G_MAXFLOAT, 0, 0, 0 }, 6);
  }
  for (guint thread = 1; thread <= layout->n_threads; thread++)
    put_doubles (self,
                 (double[]){ thread * record->thread_time, thread * record->thread_time / 10 }, 2);
  put_zeros (self, end - self->bytes->len);
}

static void
put_records (Writer *self, const RsTestDvmRank *rank, guint rank_count)
{
  g_autofree guint *offsets = g_new0 (guint, rank->n_records);
  g_autofree int *levels = g_new0 (int, rank->n_records);
  for (guint i = 0; i < rank->n_records; i++) {
    const RsTestDvmRecord *record = &rank->records[i];
    offsets[i] = self->bytes->len;
    levels[i] = i > 0 ? levels[record->parent] + 1 : 0;
    put_integer (self, levels[i], 2);
    put_integer (self, record->type != 0 ? record->type : 21, 2);
    put_long (self, record->line);
    put_long (self, record->line + 5);
    put_long (self, record->tag != 0 ? record->tag : NO_TAG);
    put_long (self, record->width != 0 ? record->width : (int) rank_count);
    put_long (self, i + 1);
    put_zeros (self, (gsize) 2 * self->layout.long_size);
    put_integer (self, i > 0 ? BASE + offsets[record->parent] : 0, self->layout.pointer_size);
    put_zeros (self, (gsize) 3 * self->layout.pointer_size);
    put_doubles (self, (double[]){ record->entries, 0.25, 9, 9, 0.5, 9, 9 }, 7);
    put_matrix (self, record);
    if (!self->layout.is_407)
      put_dvmh_part (self, record);
    const char *source = record->source != NULL ? record->source : "src/main.fdv";
    put_text (self, source, strlen (source) + 1);
  }
}

static guint
or_usual (guint value, guint usual)
{
  return value != 0 ? value : usual;
}

GByteArray *
rs_test_dvm_block (RsTestDvmLayout layout, const RsTestDvmRank *rank, guint rank_count)
{
  layout.long_size = or_usual (layout.long_size, 8);
  layout.pointer_size = or_usual (layout.pointer_size, 8);
  layout.n_groups = or_usual (layout.n_groups, layout.is_407 ? 18 : 28);
  layout.entries_per_gpu = or_usual (layout.entries_per_gpu, 22);
  layout.n_threads = or_usual (layout.n_threads, 1);
  Writer self = { layout, g_byte_array_new () };

  put_header (&self, rank, rank_count);
  guint records_start = self.bytes->len;
  put_records (&self, rank, rank_count);
  guint record_bytes = self.bytes->len - records_start;
  put_zeros (&self, layout.gap);
  guint events_start = self.bytes->len;
  for (guint i = rank->n_events; i-- > 0;) {
    put_integer (&self, rank->events[i].code, 2);
    put_long (&self, rank->events[i].ordinal);
    put_integer (&self, rank->events[i].handle, layout.pointer_size);
    put_doubles (&self, &rank->events[i].time, 1);
  }

  const guint sizes[] = { self.bytes->len, record_bytes, self.bytes->len - events_start };
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    set_integer (&self, 18 + (4 + i) * layout.long_size, sizes[i], layout.long_size);
  return self.bytes;
}

static void
append_number (GByteArray *file, guint number, int digits)
{
  g_autofree char *text = g_strdup_printf ("%0*u", digits, number);
  g_byte_array_append (file, (const guint8 *) text, (guint) strlen (text) + 1);
}

GByteArray *
rs_test_dvm_pack (RsTestDvmContainer container, GByteArray *const *blocks, guint n_blocks)
{
  g_autoptr (GByteArray) file = g_byte_array_new ();
  if (container != RS_TEST_STS_GZ_PLUS) {
    for (guint i = 0; i < n_blocks; i++)
      g_byte_array_append (file, blocks[i]->data, blocks[i]->len);
    return container == RS_TEST_STS ? g_steal_pointer (&file)
                                    : rs_test_deflate (file->data, file->len, TRUE);
  }
  append_number (file, blocks[0]->len, 1);
  append_number (file, n_blocks, 1);
  g_autoptr (GByteArray) compressed = NULL;
  for (guint i = 0; i < n_blocks; i++) {
    if (i == 0 || blocks[i] != blocks[i - 1]) {
      g_clear_pointer (&compressed, g_byte_array_unref);
      compressed = rs_test_deflate (blocks[i]->data, blocks[i]->len, FALSE);
    }
    append_number (file, compressed->len, 10);
    g_byte_array_append (file, compressed->data, compressed->len);
  }
  return g_steal_pointer (&file);
}

GByteArray *
rs_test_dvm_file (RsTestDvmContainer container, RsTestDvmLayout layout, const RsTestDvmRank *ranks,
                  guint n_ranks)
{
  g_autofree guint *sizes = g_new (guint, n_ranks);
  guint largest = 0;
  for (guint i = 0; i < n_ranks; i++) {
    g_autoptr (GByteArray) block = rs_test_dvm_block (layout, &ranks[i], n_ranks);
    sizes[i] = block->len;
    largest = MAX (largest, block->len);
  }
  g_autoptr (GPtrArray) blocks =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_byte_array_unref);
  for (guint i = 0; i < n_ranks; i++) {
    RsTestDvmLayout widened = layout;
    widened.gap += largest - sizes[i];
    g_ptr_array_add (blocks, rs_test_dvm_block (widened, &ranks[i], n_ranks));
  }
  return rs_test_dvm_pack (container, (GByteArray *const *) blocks->pdata, n_ranks);
}
