#include "core/formats/tperf/rank-file.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

void
rs_tperf_file_free (RsTperfFile *self)
{
  if (self == NULL)
    return;
  rs_tperf_header_clear (&self->header);
  for (guint quantity = 0; quantity < RS_TPERF_N_QUANTITIES; quantity++) {
    g_free (self->series[quantity].steps);
    rs_tperf_summary_clear (&self->summaries[quantity]);
  }
  g_ptr_array_unref (self->warnings);
  g_free (self);
}

void
rs_tperf_file_warn (RsTperfFile *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_ptr_array_add (self->warnings, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

/* Returns how many values the records hold together, or 0 on error. */
static guint64
read_value_count (RsTperfNumbers *numbers, GError **error)
{
  guint64 count = 0;
  gssize length = rs_tperf_numbers_read (numbers, &count, 1, error);
  if (length < 0)
    return 0;
  if (length == 0 && g_strcmp0 (rs_tperf_numbers_tail (numbers), "0") != 0)
    rs_tperf_numbers_fail (numbers, _ ("timing records"), NULL, error);
  else if (count <= 1)
    g_set_error_literal (error, RS_ERROR, RS_ERROR_DAMAGED,
                         _ ("no timing records: the NEURON that wrote the file was built without "
                            "this timing"));
  return count > 1 ? count - 1 : 0;
}

/* Chooses the first layout, from index *choice on, whose width divides the number of values. Sets
 * *choice to the index of the next such layout, or to 0 if there is none. */
static gboolean
choose_layout (RsTperfFile *self, RsTperfNumbers *numbers, guint64 n_values, guint *choice,
               GError **error)
{
  RsTperfLayout layouts[RS_TPERF_MAX_LAYOUTS];
  guint n_layouts = rs_tperf_layouts (&self->header, layouts);
  guint first = *choice;
  *choice = 0;
  for (guint i = first; i < n_layouts && *choice == 0; i++) {
    if (n_values % layouts[i].width != 0)
      continue;
    if (self->layout.width == 0)
      self->layout = layouts[i];
    else
      *choice = i;
  }
  if (!rs_check_limit (n_values / layouts[0].width, RS_MAX_STEPS + 1, _ ("records"), error))
    return FALSE;
  if (self->layout.width == 0) {
    g_autofree char *expected = g_strdup_printf (
        _ ("a count of values that makes records of %u and one tick"), layouts[0].width);
    return rs_tperf_numbers_fail_on_value (numbers, expected, n_values + 1, error);
  }
  return n_values > self->layout.width ||
         rs_tperf_numbers_fail_on_value (numbers, _ ("a count of values for at least two records"),
                                         n_values + 1, error);
}

/* Decides whether a tick at the very end of the file is complete. Cutting 1.25e-09 short leaves a
 * valid but wrong number, so an exponent must have two digits. One digit from 2 up is accepted too,
 * because a second digit would mean an impossibly fast clock. A number that starts with "0." is
 * never followed by an exponent. */
static gboolean
is_whole_tick (const char *text)
{
  const char *exponent = strpbrk (text, "eE");
  if (exponent == NULL)
    return g_str_has_prefix (text, "0.") && rs_tperf_parse_number (text) > 0;
  if (exponent[1] != '-')
    return FALSE;
  return strlen (exponent + 2) >= 2 || exponent[2] >= '2';
}

static gboolean
read_ending (RsTperfFile *self, RsTperfNumbers *numbers, GError **error)
{
  g_autofree char *word = NULL;
  if (!rs_tperf_numbers_read_word (numbers, &word, error))
    return FALSE;
  const char *text = word != NULL ? word : rs_tperf_numbers_tail (numbers);
  if (word == NULL && (text == NULL || !(is_whole_tick (text) || g_str_equal (text, "0")))) {
    rs_tperf_file_warn (self, _ ("The file is cut off after its records and has lost the length of "
                                 "a tick, so times are in ticks."));
    return TRUE;
  }

  self->tick = rs_tperf_parse_number (text);
  if (!(self->tick >= 0 && self->tick <= 1))
    return rs_tperf_numbers_fail (numbers, _ ("the length of a tick in seconds"), text, error);
  if (self->tick == 0)
    rs_tperf_file_warn (self, _ ("The file does not give the length of a tick, so times are in "
                                 "ticks."));
  return word == NULL || rs_tperf_read_trailer (self, numbers, error);
}

static void
scale_series (RsTperfSeries *series, guint n_steps, double tick)
{
  double *steps = series->steps;
  for (guint i = 0; steps != NULL && i < n_steps; i++)
    steps[i] *= tick;
  series->total *= tick;
}

static void
convert_to_seconds (RsTperfFile *self)
{
  self->span_ticks = self->series[RS_TPERF_SPAN].total;
  for (guint quantity = 0; self->tick > 0 && quantity < RS_TPERF_N_TIMES; quantity++) {
    scale_series (&self->series[quantity], self->n_steps, self->tick);
    scale_series (&self->summaries[quantity].sum, self->n_steps, self->tick);
    scale_series (&self->summaries[quantity].max, self->n_steps, self->tick);
  }
}

/* A pause longer than the clock's period is recorded too short by whole periods, and nothing in the
 * records shows it. Only the run time in the header can. */
static void
check_against_runtime (RsTperfFile *self)
{
  double stated = rs_tperf_header_number (&self->header, "runtime") -
                  rs_tperf_header_number (&self->header, "stdinit_time");
  double recorded = self->series[RS_TPERF_SPAN].total;
  double period = (double) RS_TPERF_PERIOD * self->tick;
  if (self->tick == 0 || isnan (stated) || fabs (stated - recorded) <= period / 2)
    return;
  if (stated > recorded && !self->wide_clock)
    rs_tperf_file_warn (self,
                        _ ("The steps add up to %s, but the header says %s. The clock wraps around "
                           "every %s, so a longer pause is recorded too short."),
                        rs_format (recorded, RS_UNIT_SECONDS).text,
                        rs_format (stated, RS_UNIT_SECONDS).text,
                        rs_format (period, RS_UNIT_SECONDS).text);
  else
    rs_tperf_file_warn (
        self, _ ("The steps add up to %s, but the header says %s: the file may be damaged."),
        rs_format (recorded, RS_UNIT_SECONDS).text, rs_format (stated, RS_UNIT_SECONDS).text);
}

static void
settle_rank (RsTperfFile *self, int named_rank)
{
  guint rank_count = self->header.rank_count;
  if (named_rank >= 0 && rank_count > 0 && (guint) named_rank >= rank_count) {
    rs_tperf_file_warn (self,
                        _ ("The name gives rank %d, but the run's ranks end at %u; the name is "
                           "ignored."),
                        named_rank, rank_count - 1);
    named_rank = RS_UNKNOWN_RANK;
  }
  gboolean must_be_first = self->has_trailer || rank_count == 1;
  self->rank = named_rank == RS_UNKNOWN_RANK && must_be_first ? 0 : named_rank;
}

/* Reads the file in one layout. Sets *choice to the next layout that is worth trying, or to 0. */
static gboolean
read_with_layout (RsTperfFile *self, RsReading *reading, guint *choice, GError **error)
{
  guint next = *choice;
  *choice = 0;
  g_autoptr (RsLines) lines = rs_reading_open_lines (reading, self->source, error);
  if (lines == NULL || !rs_tperf_header_read (&self->header, lines, error))
    return FALSE;
  g_autoptr (RsTperfNumbers) numbers = rs_tperf_numbers_new (lines);
  guint64 n_values = read_value_count (numbers, error);
  if (n_values == 0 || !choose_layout (self, numbers, n_values, &next, error))
    return FALSE;

  guint n_records = (guint) (n_values / self->layout.width);
  RsTperfRecords outcome = rs_tperf_read_records (self, numbers, n_records, error);
  if (outcome == RS_TPERF_RECORDS_FAILED ||
      (outcome == RS_TPERF_RECORDS_WHOLE && !read_ending (self, numbers, error)))
    return FALSE;
  if (outcome == RS_TPERF_RECORDS_CUT)
    rs_tperf_file_warn (self,
                        _ ("The file is cut off after %u of its %u records and has lost the "
                           "length of a tick, so times are in ticks."),
                        self->n_steps + 1, n_records);
  *choice = next;
  return outcome != RS_TPERF_RECORDS_WRONG_LAYOUT;
}

/* If the header gives no revision, all layouts are tried, and the one that gives the shortest run
 * is kept. A wrong layout reads counts as timestamps. Each of those looks like a wrap of the clock,
 * which adds a whole period to the run. */
static RsTperfFile *
read_with_best_layout (RsReading *reading, const RsSource *source, GError **error)
{
  g_autoptr (RsTperfFile) best = NULL;
  g_autoptr (GError) first_failure = NULL;
  guint choice = 0;
  do {
    g_autoptr (GError) failure = NULL;
    g_autoptr (RsTperfFile) file = g_new0 (RsTperfFile, 1);
    file->source = source;
    file->warnings = g_ptr_array_new_with_free_func (g_free);
    if (!read_with_layout (file, reading, &choice, &failure)) {
      if (first_failure == NULL)
        first_failure = g_steal_pointer (&failure);
    } else if (file->header.revision != RS_TPERF_NO_REVISION) {
      return g_steal_pointer (&file);
    } else if (best == NULL ||
               file->series[RS_TPERF_SPAN].total < best->series[RS_TPERF_SPAN].total) {
      rs_tperf_file_free (best);
      best = g_steal_pointer (&file);
    }
  } while (choice > 0);
  if (best == NULL)
    g_propagate_error (error, g_steal_pointer (&first_failure));
  return g_steal_pointer (&best);
}

static void
check_chosen_layout (RsTperfFile *self)
{
  /* rankscope-probe gives no revision either, but it has only ever written one layout. */
  if (self->header.revision != RS_TPERF_NO_REVISION || self->wide_clock ||
      rs_tperf_header_text (&self->header, "collective") != NULL)
    return;
  double longest_gap = 0;
  for (guint band = 0; band < RS_TPERF_N_BANDS; band++)
    for (guint i = 0; self->series[band].steps != NULL && i < self->n_steps; i++)
      longest_gap = MAX (longest_gap, self->series[band].steps[i]);
  if (2 * longest_gap >= RS_TPERF_PERIOD)
    rs_tperf_file_warn (self,
                        _ ("The header does not say which revision of NEURON wrote the file, so "
                           "its layout was guessed (%u values per record). The result has very "
                           "long gaps, so the times may be wrong."),
                        self->layout.width);
}

/* Computes when each step starts, and how often the clock wraps in it. The clock wraps whenever the
 * time since it last read 0 passes a multiple of its period. */
static gboolean
add_starts_and_wraps (RsTperfFile *self, GError **error)
{
  double *starts = self->series[RS_TPERF_START].steps =
      rs_try_alloc (self->n_steps, sizeof (double), error);
  double *wraps = self->series[RS_TPERF_CLOCK_WRAPS].steps =
      starts != NULL ? rs_try_alloc (self->n_steps, sizeof (double), error) : NULL;
  if (wraps == NULL)
    return FALSE;
  const double *spans = self->series[RS_TPERF_SPAN].steps;
  double elapsed = 0;
  double next_wrap = self->wide_clock
                         ? INFINITY
                         : (double) (RS_TPERF_PERIOD - self->first_step_start % RS_TPERF_PERIOD);
  for (guint i = 0; i < self->n_steps; i++) {
    starts[i] = elapsed;
    elapsed += spans[i];
    while (elapsed >= next_wrap) {
      wraps[i]++;
      next_wrap += RS_TPERF_PERIOD;
    }
  }
  return TRUE;
}

RsTperfFile *
rs_tperf_file_read (RsReading *reading, const RsSource *source, int rank, GError **error)
{
  g_autoptr (RsTperfFile) self = read_with_best_layout (reading, source, error);
  if (self == NULL || !add_starts_and_wraps (self, error))
    return NULL;
  check_chosen_layout (self);
  convert_to_seconds (self);
  check_against_runtime (self);
  settle_rank (self, rank);
  return g_steal_pointer (&self);
}
