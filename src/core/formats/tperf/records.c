/* Turns records into steps as they are read, unwrapping the clock on the way. */
#include "core/formats/tperf/rank-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define FIRST_CAPACITY 1024
#define BATCH_SIZE 120

/* The unwrapped clock at the end of each band of one record. */
typedef struct {
  guint64 ends[RS_TPERF_N_BANDS];
  guint64 exit;
} Moments;

typedef struct {
  RsTperfFile *file;
  gsize capacity; /* steps that each series has room for */

  guint64 reading; /* the last timestamp, as written */
  guint64 send_reading;
  guint64 all_bits; /* of every value so far */
  guint first_wrap; /* the record that holds it */
  guint first_wide; /* the first record with a value beyond 32 bits */
  Moments last;

  /* The series start at like addresses, and so push each other out of the cache if they are
   * written step by step. */
  double batch[RS_TPERF_N_QUANTITIES][BATCH_SIZE];
  gsize n_stored; /* steps before the batch */
} Unwrapper;

/* The count that the file announces is believed only as far as its size bears it out. */
static gboolean
grow (Unwrapper *self, gsize announced_steps, GError **error)
{
  RsTperfFile *file = self->file;
  guint64 could_hold = file->source->size / 2 / file->layout.width;
  guint64 wanted = MAX (2 * (guint64) self->capacity, MAX (could_hold, FIRST_CAPACITY));
  self->capacity = (gsize) MIN (wanted, announced_steps);

  double bytes = 0;
  for (guint quantity = 0; quantity < RS_TPERF_N_QUANTITIES; quantity++) {
    if (!rs_tperf_layout_gives (&file->layout, quantity))
      continue;
    bytes += (double) self->capacity * sizeof (double);
    if (!rs_check_memory (bytes, error) ||
        !rs_try_resize ((gpointer *) &file->series[quantity].steps, self->capacity, sizeof (double),
                        error))
      return FALSE;
  }
  return TRUE;
}

static void
store_batch (Unwrapper *self, gsize n_steps)
{
  for (guint quantity = 0; quantity < RS_TPERF_N_QUANTITIES; quantity++) {
    double *steps = self->file->series[quantity].steps;
    if (steps != NULL)
      memcpy (steps + self->n_stored, self->batch[quantity],
              (n_steps - self->n_stored) * sizeof (double));
  }
  self->n_stored = n_steps;
}

static inline void
store_overlapping (Unwrapper *self, gsize step, const Moments *last, const Moments *now)
{
  gboolean gathers = self->file->header.method == RS_TPERF_ALLGATHER;
  guint work_start = gathers ? RS_TPERF_BAND_EXCHANGE : RS_TPERF_BAND_CONSERVE;
  guint work_end = gathers ? RS_TPERF_BAND_COMPUTE : RS_TPERF_BAND_ADVANCE;
  guint cycle = gathers ? RS_TPERF_BAND_COMPUTE : RS_TPERF_BAND_CONSERVE;

  self->batch[RS_TPERF_SPAN][step] = (double) (now->exit - last->exit);
  self->batch[RS_TPERF_BARRIER_TO_BARRIER][step] =
      (double) (now->ends[RS_TPERF_BAND_BARRIER] - last->ends[RS_TPERF_BAND_BARRIER]);
  self->batch[RS_TPERF_COMPUTE][step] = (double) (now->ends[work_end] - last->ends[work_start]);
  self->batch[RS_TPERF_TOTAL][step] = (double) (now->ends[cycle] - last->ends[cycle]);
}

/* Record 0 only starts the clock: the next record overwrites what it stores. Returns the bits
 * found in the padding. */
static inline guint64
take_record (Unwrapper *self, guint record, const guint64 *values)
{
  RsTperfFile *file = self->file;
  gsize step = record > 0 ? record - 1 - self->n_stored : 0;
  Moments now = self->last;
  guint64 padding = 0;

  for (guint i = 0; i < file->layout.width; i++) {
    RsTperfQuantity quantity = file->layout.columns[i];
    guint64 value = values[i];
    self->all_bits |= value;
    if (quantity < RS_TPERF_N_BANDS) {
      value -= self->reading;
      if (G_UNLIKELY (values[i] < self->reading)) {
        value += RS_TPERF_PERIOD;
        if (file->wraps++ == 0)
          self->first_wrap = record;
      }
      self->reading = values[i];
      now.ends[quantity] = now.exit += value;
    } else if (quantity == RS_TPERF_SEND) {
      value = (value - self->send_reading) % RS_TPERF_PERIOD;
      self->send_reading = values[i];
    } else if (quantity == RS_TPERF_PADDING) {
      padding |= value;
      continue;
    } else if (record == 0 && quantity >= RS_TPERF_N_TIMES) {
      file->series[quantity].total = (double) value;
    }
    self->batch[quantity][step] = (double) value;
  }
  store_overlapping (self, step, &self->last, &now);
  self->last = now;
  return padding;
}

RsTperfRecords
rs_tperf_read_records (RsTperfFile *self, RsTperfNumbers *numbers, guint n_records, GError **error)
{
  Unwrapper unwrapper = { .file = self };
  guint record = 0;
  for (; record < n_records; record++) {
    guint64 values[RS_TPERF_MAX_WIDTH];
    gssize n_values = rs_tperf_numbers_read (numbers, values, self->layout.width, error);
    if (n_values < 0)
      return RS_TPERF_RECORDS_FAILED;
    if ((gsize) n_values < self->layout.width)
      break;
    if (MAX (record, 1) > unwrapper.capacity && !grow (&unwrapper, n_records - 1, error))
      return RS_TPERF_RECORDS_FAILED;

    guint64 padding = take_record (&unwrapper, record, values);
    if (record == unwrapper.n_stored + BATCH_SIZE)
      store_batch (&unwrapper, record);
    if (padding != 0) {
      rs_tperf_numbers_fail_on_value (numbers, _ ("0 in the unused columns of the record"), padding,
                                      error);
      return RS_TPERF_RECORDS_MISFIT;
    }
    if (unwrapper.all_bits >= RS_TPERF_PERIOD && self->wraps > 0) {
      g_set_error (error, RS_ERROR, RS_ERROR_DAMAGED,
                   _ ("record %u: expected a rising clock, as record %u has a value of more than "
                      "32 bits, but found it running backwards"),
                   unwrapper.first_wrap, unwrapper.first_wide);
      return RS_TPERF_RECORDS_FAILED;
    }
    if (unwrapper.all_bits < RS_TPERF_PERIOD)
      unwrapper.first_wide = record + 1;
  }
  if (record < 2) {
    rs_tperf_numbers_fail (numbers, _ ("at least two whole records"), NULL, error);
    return RS_TPERF_RECORDS_FAILED;
  }
  self->n_steps = record - 1;
  store_batch (&unwrapper, self->n_steps);
  self->wide_clock = unwrapper.all_bits >= RS_TPERF_PERIOD;
  return record == n_records ? RS_TPERF_RECORDS_WHOLE : RS_TPERF_RECORDS_CUT;
}
