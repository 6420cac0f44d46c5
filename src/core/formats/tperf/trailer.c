/* The vectors that end rank 0's file: sums and maxima over all ranks. */
#include "core/formats/tperf/rank-file.h"

#include <glib/gi18n-lib.h>

#define PIECE_LENGTH 512

const RsTperfQuantity rs_tperf_summarised[RS_TPERF_N_SUMMARISED] = {
  RS_TPERF_TOTAL, RS_TPERF_COMPUTE, RS_TPERF_FIRED, RS_TPERF_SENT, RS_TPERF_RECEIVED,
};

void
rs_tperf_summary_clear (RsTperfSummary *self)
{
  g_free (self->sum.steps);
  g_free (self->max.steps);
  *self = (RsTperfSummary){ 0 };
}

/* Returns how many steps it filled before the file ended, or -1 on error. */
static gssize
read_vector (RsTperfFile *self, RsTperfNumbers *numbers, gboolean is_count, RsTperfSeries *series,
             GError **error)
{
  guint64 values[PIECE_LENGTH];
  gssize length = rs_tperf_numbers_read (numbers, values, 1, error);
  if (length <= 0)
    return length;
  if (values[0] != self->n_steps + is_count) {
    g_autofree char *expected =
        g_strdup_printf (_ ("a trailer vector of length %u"), self->n_steps + is_count);
    rs_tperf_numbers_fail_on_value (numbers, expected, values[0], error);
    return -1;
  }
  /* Counts start one record earlier than times. */
  if (is_count) {
    if ((length = rs_tperf_numbers_read (numbers, values, 1, error)) <= 0)
      return length;
    series->total = (double) values[0];
  }
  if (!rs_try_resize ((gpointer *) &series->steps, self->n_steps, sizeof (double), error))
    return -1;

  gsize filled = 0;
  while (filled < self->n_steps && length > 0) {
    length =
        rs_tperf_numbers_read (numbers, values, MIN (self->n_steps - filled, PIECE_LENGTH), error);
    for (gssize i = 0; i < length; i++)
      series->total += series->steps[filled++] = (double) values[i];
  }
  return length < 0 ? -1 : (gssize) filled;
}

/* Takes the trailer's last value from a file without a final newline. The value is a maximum over
 * ranks, so if it is below the mean, it has lost digits and FALSE is returned. */
static gboolean
finish_with_tail (const RsTperfFile *self, const char *tail, RsTperfSummary *summary)
{
  guint last = self->n_steps - 1;
  guint64 max = 0;
  if (tail == NULL || summary->max.steps == NULL || !rs_tperf_parse_integer (tail, &max))
    return FALSE;
  summary->max.total += summary->max.steps[last] = (double) max;
  return self->header.rank_count == 0 ||
         (double) max * self->header.rank_count >= summary->sum.steps[last];
}

static gboolean
warn_of_cut (RsTperfFile *self)
{
  rs_tperf_file_warn (self, _ ("The file is cut off in its trailer, so some or all of the means "
                               "and maxima over ranks are missing."));
  return TRUE;
}

/* Reads to the end of the file, which also verifies the checksum of a gzipped one. */
static gboolean
expect_end (RsTperfFile *self, RsTperfNumbers *numbers, GError **error)
{
  for (gboolean has_more = FALSE;; has_more = TRUE) {
    g_autofree char *word = NULL;
    if (!rs_tperf_numbers_read_word (numbers, &word, error))
      return FALSE;
    if (word != NULL)
      continue;
    if (has_more || rs_tperf_numbers_tail (numbers) != NULL)
      rs_tperf_file_warn (self, _ ("More text follows the trailer; it is ignored."));
    return TRUE;
  }
}

static gboolean
read_summaries (RsTperfFile *self, RsTperfNumbers *numbers, GError **error)
{
  for (guint i = 0; i < RS_TPERF_N_SUMMARISED; i++) {
    RsTperfSummary *summary = &self->summaries[rs_tperf_summarised[i]];
    gboolean is_count = rs_tperf_summarised[i] >= RS_TPERF_N_TIMES;
    gssize n_sums = read_vector (self, numbers, is_count, &summary->sum, error);
    gssize n_maxima = n_sums < 0 ? -1 : read_vector (self, numbers, is_count, &summary->max, error);
    if (n_maxima < 0)
      return FALSE;
    if ((gsize) n_maxima == self->n_steps)
      continue;
    if (i + 1 == RS_TPERF_N_SUMMARISED && (gsize) n_maxima + 1 == self->n_steps &&
        finish_with_tail (self, rs_tperf_numbers_tail (numbers), summary))
      return TRUE;
    rs_tperf_summary_clear (summary);
    return warn_of_cut (self);
  }
  return expect_end (self, numbers, error);
}

gboolean
rs_tperf_read_trailer (RsTperfFile *self, RsTperfNumbers *numbers, GError **error)
{
  guint64 n_vectors = 0;
  gssize length = rs_tperf_numbers_read (numbers, &n_vectors, 1, error);
  if (length < 0)
    return FALSE;
  if (length == 0) {
    const char *tail = rs_tperf_numbers_tail (numbers);
    return tail == NULL || g_str_equal (tail, "0") || warn_of_cut (self);
  }
  if (n_vectors == 0)
    return expect_end (self, numbers, error);
  if (n_vectors != (guint64) 2 * RS_TPERF_N_SUMMARISED)
    return rs_tperf_numbers_fail_on_value (numbers, _ ("a trailer of 0 or 10 vectors"), n_vectors,
                                           error);
  self->has_trailer = TRUE;
  return read_summaries (self, numbers, error);
}
