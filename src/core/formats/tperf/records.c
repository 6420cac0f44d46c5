/* Turns records into steps while they are read, in batches that fit the processor's cache. First
 * the timestamps are *unwrapped* in place: a period is added for each time that the 32-bit clock
 * has wrapped around. Each series of times is then the difference of two columns. */
#include "core/formats/tperf/rank-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BATCH_RECORDS 256

/* A step's value is (record[end] - (record[start] & start_mask)) & mask. A negative `start`
 * reaches into the record before. */
typedef struct {
  int end;
  int start;
  guint64 start_mask;
  guint64 mask;
} Formula;

typedef struct {
  RsTperfFile *file;
  guint n_records; /* taken so far */
  gsize capacity;  /* steps that each series has room for */
  Formula formulas[RS_TPERF_N_QUANTITIES];
  guint stamps[RS_TPERF_N_BANDS]; /* the columns of timestamps */
  guint n_stamps;

  guint64 reading;  /* the last timestamp, as written */
  guint64 periods;  /* the ticks to add to it for the wraps so far */
  guint first_wrap; /* the record in which the clock first wrapped */
  /* The last record of the batch before, then this batch. */
  guint64 values[(1 + BATCH_RECORDS) * RS_TPERF_MAX_WIDTH];
} Unwrapper;

static Formula
between (int start, int end)
{
  return (Formula){ end, start, G_MAXUINT64, G_MAXUINT64 };
}

static void
write_formulas (Unwrapper *self)
{
  const RsTperfLayout *layout = &self->file->layout;
  Formula *formulas = self->formulas;
  int width = (int) layout->width;
  int last_stamp = -1; /* a record ends with a timestamp */
  for (int column = 0; column < width; column++) {
    RsTperfQuantity quantity = layout->columns[column];
    if (quantity < RS_TPERF_N_BANDS) {
      formulas[quantity] = between (last_stamp, column);
      self->stamps[self->n_stamps++] = (guint) column;
      last_stamp = column;
    } else if (quantity == RS_TPERF_SEND) {
      formulas[quantity] = (Formula){ column, column - width, G_MAXUINT64, RS_TPERF_PERIOD - 1 };
    } else if (quantity != RS_TPERF_PADDING) {
      formulas[quantity] = (Formula){ .end = column, .mask = G_MAXUINT64 };
    }
  }

  gboolean gathers = self->file->header.method == RS_TPERF_ALLGATHER;
  int barrier = formulas[RS_TPERF_BAND_BARRIER].end;
  int work_start = formulas[gathers ? RS_TPERF_BAND_EXCHANGE : RS_TPERF_BAND_CONSERVE].end;
  int work_end = formulas[gathers ? RS_TPERF_BAND_COMPUTE : RS_TPERF_BAND_ADVANCE].end;
  int cycle = gathers ? work_end : work_start;
  formulas[RS_TPERF_SPAN] = between (-1, width - 1);
  formulas[RS_TPERF_BARRIER_TO_BARRIER] = between (barrier - width, barrier);
  formulas[RS_TPERF_COMPUTE] = between (work_start - width, work_end);
  formulas[RS_TPERF_TOTAL] = between (cycle - width, cycle);
}

/* Makes room for more steps. The count that the file announces may be false, so no more is
 * allocated than the file's size, or the steps read so far, can justify. */
static gboolean
grow (Unwrapper *self, gsize announced_steps, GError **error)
{
  RsTperfFile *file = self->file;
  guint64 could_hold = file->source->size / 2 / file->layout.width;
  guint64 wanted = MAX (2 * (guint64) self->capacity, MAX (could_hold, BATCH_RECORDS));
  self->capacity = (gsize) MIN (wanted, announced_steps);

  double bytes = 0;
  for (guint quantity = 0; quantity < RS_TPERF_N_QUANTITIES; quantity++) {
    double **steps = &file->series[quantity].steps;
    if (!rs_tperf_layout_gives (&file->layout, quantity))
      continue;
    bytes += (double) self->capacity * sizeof (double);
    if (!rs_check_memory (bytes, error) ||
        !rs_try_resize ((gpointer *) steps, self->capacity, sizeof (double), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
check_padding (const Unwrapper *self, const guint64 *batch, guint n, GError **error)
{
  const RsTperfLayout *layout = &self->file->layout;
  for (guint column = 0; column < layout->width; column++)
    for (guint i = 0; layout->columns[column] == RS_TPERF_PADDING && i < n; i++)
      if (batch[i * layout->width + column] != 0)
        return rs_fail (error, RS_ERROR_DAMAGED,
                        _ ("record %u: expected 0 in the unused column %u, found %.0f"),
                        self->n_records + i, column, (double) batch[i * layout->width + column]);
  return TRUE;
}

static gboolean
unwrap (Unwrapper *self, guint64 *batch, guint n, GError **error)
{
  RsTperfFile *file = self->file;
  gsize width = file->layout.width;
  guint64 all_bits = 0;
  for (gsize i = 0; i < n * width; i++)
    all_bits |= batch[i];
  file->wide_clock |= all_bits >= RS_TPERF_PERIOD;

  guint64 last = self->reading;
  guint64 periods = self->periods;
  for (guint i = 0; i < n; i++) {
    for (guint j = 0; j < self->n_stamps; j++) {
      guint64 *stamp = &batch[i * width + self->stamps[j]];
      if (G_UNLIKELY (*stamp < last)) {
        periods += RS_TPERF_PERIOD;
        if (file->wraps++ == 0)
          self->first_wrap = self->n_records + i;
      }
      last = *stamp;
      *stamp += periods;
    }
  }
  self->reading = last;
  self->periods = periods;
  return !file->wide_clock || file->wraps == 0 ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("record %u: expected a rising clock, as the file has values of more than 32 "
                     "bits, but found it running backwards"),
                  self->first_wrap);
}

/* Fills in `n` steps and returns their sum. The high and low 32 bits are summed separately, so that
 * the sum cannot overflow. */
static double
fill_steps (double *steps, guint n, Formula formula, const guint64 *record, gsize width)
{
  guint64 high = 0;
  guint64 low = 0;
  for (guint i = 0; i < n; i++, record += width) {
    guint64 value =
        (record[formula.end] - (record[formula.start] & formula.start_mask)) & formula.mask;
    steps[i] = (double) value;
    high += value / RS_TPERF_PERIOD;
    low += value % RS_TPERF_PERIOD;
  }
  return (double) high * (double) RS_TPERF_PERIOD + (double) low;
}

static void
take_batch (Unwrapper *self, const guint64 *batch, guint n)
{
  gsize width = self->file->layout.width;
  /* Record 0 ends no step: it starts the clock, and its counts go into the totals. */
  guint skipped = self->n_records == 0;
  if (skipped > 0)
    self->file->first_step_start = batch[width - 1];
  for (guint quantity = 0; quantity < RS_TPERF_N_QUANTITIES; quantity++) {
    RsTperfSeries *series = &self->file->series[quantity];
    if (series->steps == NULL)
      continue;
    if (skipped > 0 && quantity >= RS_TPERF_N_TIMES)
      series->total = (double) batch[self->formulas[quantity].end];
    series->total += fill_steps (series->steps + (self->n_records + skipped - 1), n - skipped,
                                 self->formulas[quantity], batch + skipped * width, width);
  }
  memcpy (self->values, batch + (n - 1) * width, width * sizeof *batch);
  self->n_records += n;
}

RsTperfRecords
rs_tperf_read_records (RsTperfFile *self, RsTperfNumbers *numbers, guint n_records, GError **error)
{
  g_autofree Unwrapper *unwrapper = g_new0 (Unwrapper, 1);
  unwrapper->file = self;
  write_formulas (unwrapper);
  gsize width = self->layout.width;
  guint64 *batch = unwrapper->values + width;

  while (unwrapper->n_records < n_records) {
    gsize wanted = MIN (n_records - unwrapper->n_records, BATCH_RECORDS);
    gssize n_values = rs_tperf_numbers_read (numbers, batch, wanted * width, error);
    if (n_values < 0)
      return RS_TPERF_RECORDS_FAILED;
    guint n = (guint) ((gsize) n_values / width);
    if (n == 0)
      break;
    if (!check_padding (unwrapper, batch, n, error) || !unwrap (unwrapper, batch, n, error))
      return RS_TPERF_RECORDS_WRONG_LAYOUT;
    gboolean fits = unwrapper->n_records + n - 1 <= unwrapper->capacity;
    if (!fits && !grow (unwrapper, n_records - 1, error))
      return RS_TPERF_RECORDS_FAILED;
    take_batch (unwrapper, batch, n);
  }
  if (unwrapper->n_records < 2) {
    rs_tperf_numbers_fail (numbers, _ ("at least two whole records"), NULL, error);
    return RS_TPERF_RECORDS_FAILED;
  }
  self->n_steps = unwrapper->n_records - 1;
  return unwrapper->n_records == n_records ? RS_TPERF_RECORDS_WHOLE : RS_TPERF_RECORDS_CUT;
}
