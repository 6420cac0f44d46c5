/* The result lines of allredtrace and rankscope-probe: repeats of one timed loop. */
#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/formats/log-number.h"
#include "core/formats/mpi-logs/readers.h"

#define RESULT_HEAD "For delay count"
#define RESULT_MIDDLE ", time is"
#define TRIAL_HEAD "lCount = "
#define ROUNDS_HEAD "Rounds in the next result:"
#define USUAL_ROUNDS 100
#define MAX_LISTED 8

typedef enum {
  TIME,
  DELAY_COUNT,
  ROUNDS,
  N_VALUES,
} Value;

typedef struct {
  double values[N_VALUES];
} Result;

typedef struct {
  RsReading *reading;
  RsBuilder *builder;
  Result *results;
  guint n_results;
  double next_rounds;
  guint64 first_bad_line;
} Log;

static const RsMetric columns[N_VALUES] = {
  [TIME] = { .id = "time",
             .label = N_ ("Time"),
             .meaning = N_ ("Rank 0's time for all the rounds of an allreduce and a delay"),
             .unit = RS_UNIT_SECONDS,
             .combine = RS_COMBINE_MAX,
             .role = RS_ROLE_WALL_TIME },
  [DELAY_COUNT] = { .id = "delay_count",
                    .label = N_ ("Delay count"),
                    .meaning = N_ ("Turns of the busy loop in each round"),
                    .unit = RS_UNIT_COUNT,
                    .combine = RS_COMBINE_MAX },
  [ROUNDS] = { .id = "rounds",
               .label = N_ ("Rounds"),
               .meaning = N_ ("Rounds that were timed together"),
               .unit = RS_UNIT_COUNT,
               .combine = RS_COMBINE_MAX },
};

static gboolean
parse_result (const char *text, gboolean terminated, Result *result)
{
  RsLogNumber count;
  RsLogNumber time;
  const char *at = rs_log_number_read (text, &count);
  if (at == NULL || count.undefined || strncmp (at, RESULT_MIDDLE, strlen (RESULT_MIDDLE)) != 0 ||
      (at = rs_log_number_read (at + strlen (RESULT_MIDDLE), &time)) == NULL)
    return FALSE;
  result->values[DELAY_COUNT] = count.value;
  result->values[TIME] = time.value;
  /* The programs print a time such as 4.000000e-02, and with both digits of its exponent it is
   * complete. Any other form is accepted only if it ends a whole line and does not look like that
   * number with its exponent cut off. */
  if (time.undefined || time.exponent_digits >= 2)
    return TRUE;
  gboolean lost_exponent = time.decimals == 6 && time.value >= 1;
  return terminated && !lost_exponent && at[strspn (at, " \t")] == '\0';
}

static void
check_calibration (Log *self, const char *text)
{
  const char *trial = strstr (text, TRIAL_HEAD);
  const char *equals = trial != NULL ? strchr (trial + strlen (TRIAL_HEAD), '=') : NULL;
  RsLogNumber time;
  if (equals != NULL && rs_log_number_read (equals + 1, &time) != NULL && time.undefined)
    rs_builder_warn (self->builder,
                     _ ("The calibration failed: a trial's time is undefined, so the delay is far "
                        "shorter than 100 µs. Run again with -delaycount."));
}

static gboolean
take_line (gpointer data, const RsLogLine *line, GError **error)
{
  Log *self = data;
  RsLogNumber rounds;
  const char *at = strstr (line->text, ROUNDS_HEAD);
  if (at != NULL && rs_log_number_read (at + strlen (ROUNDS_HEAD), &rounds) != NULL &&
      rounds.value >= 1)
    self->next_rounds = rounds.value;
  check_calibration (self, line->text);

  for (at = line->text; (at = strstr (at, RESULT_HEAD)) != NULL;) {
    at += strlen (RESULT_HEAD);
    /* Source code and manuals quote the line too, but without a count. */
    if (!g_ascii_isdigit (at[strspn (at, " ")]) && line->terminated)
      continue;
    Result result = { .values[ROUNDS] = self->next_rounds };
    self->next_rounds = USUAL_ROUNDS;
    if (parse_result (at, line->terminated, &result)) {
      if (!rs_log_records_grow ((gpointer *) &self->results, self->n_results, sizeof result, error))
        return FALSE;
      self->results[self->n_results++] = result;
      continue;
    }
    rs_builder_warn (self->builder,
                     _ ("The result on line %.0f is cut off or damaged; it is left out."),
                     (double) line->number);
    if (self->first_bad_line == 0)
      self->first_bad_line = line->number;
  }
  return TRUE;
}

static int
compare_values (const void *a, const void *b)
{
  return rs_compare_numbers (*(const double *) a, *(const double *) b);
}

/* Fills `sorted` with the values that are defined, and returns how many. */
static guint
sort_values (const Log *self, Value value, double *sorted)
{
  guint n = 0;
  for (guint i = 0; i < self->n_results; i++)
    if (!isnan (self->results[i].values[value]))
      sorted[n++] = self->results[i].values[value];
  qsort (sorted, n, sizeof *sorted, compare_values);
  return n;
}

/* Adds a fact that lists the distinct values of a setting, so that a log with mixed settings does
 * not match a log with just one of them. Returns the number of distinct values. */
static guint
add_setting (const Log *self, Value value, RsFactFlags flags, double *sorted)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint n = sort_values (self, value, sorted);
  guint n_distinct = 0;
  for (guint i = 0; i < n; i++)
    if ((i == 0 || sorted[i] != sorted[i - 1]) && n_distinct++ <= MAX_LISTED)
      g_string_append_printf (list, "%s%s", i > 0 ? ", " : "",
                              n_distinct <= MAX_LISTED ? rs_format_exact (sorted[i]).text : "…");
  rs_builder_add_fact (self->builder, columns[value].id, columns[value].label, list->str, flags);
  return n_distinct;
}

static void
add_time (const Log *self, RsMetric descriptor, double value)
{
  descriptor.unit = RS_UNIT_SECONDS;
  descriptor.combine = RS_COMBINE_MAX;
  rs_builder_set_value (self->builder, rs_builder_add_metric (self->builder, &descriptor), 0, 0,
                        value);
}

static void
add_times (const Log *self, gboolean same_rounds, double *sorted)
{
  guint n = sort_values (self, TIME, sorted);
  double median = n > 0 ? (sorted[(n - 1) / 2] + sorted[n / 2]) / 2 : NAN;
  if (n < self->n_results)
    rs_builder_warn (self->builder, _ ("Some results have no defined time."));

  add_time (self,
            (RsMetric){ .id = "time",
                        .label = N_ ("Time"),
                        .meaning = N_ ("The median time of the repeats"),
                        .role = RS_ROLE_WALL_TIME,
                        .flags = RS_METRIC_ADDITIVE },
            median);
  add_time (self,
            (RsMetric){ .id = "time_per_round",
                        .label = N_ ("Time per round"),
                        .meaning = N_ ("The median time divided by the number of rounds") },
            same_rounds ? median / self->results[0].values[ROUNDS] : NAN);
  add_time (self,
            (RsMetric){ .id = "fastest_repeat",
                        .label = N_ ("Fastest repeat"),
                        .meaning = N_ ("The shortest time of the repeats") },
            n > 0 ? sorted[0] : NAN);
  add_time (self,
            (RsMetric){ .id = "slowest_repeat",
                        .label = N_ ("Slowest repeat"),
                        .meaning = N_ ("The longest time of the repeats") },
            n > 0 ? sorted[n - 1] : NAN);
}

static gboolean
add_run (const Log *self, GError **error)
{
  g_autofree double *sorted = rs_try_alloc (self->n_results, sizeof (double), error);
  if (sorted == NULL)
    return FALSE;
  if (add_setting (self, DELAY_COUNT, RS_FACT_PARAMETER | RS_FACT_MUST_MATCH, sorted) > 1)
    rs_builder_warn (self->builder, _ ("The results have unequal delay counts, so they are not "
                                       "repeats of one measurement. Run with one -delaycount."));
  gboolean same_rounds = add_setting (self, ROUNDS, RS_FACT_MUST_MATCH, sorted) == 1;
  if (!same_rounds)
    rs_builder_warn (self->builder, _ ("The results have unequal numbers of rounds, so they are "
                                       "not repeats of one measurement."));

  rs_builder_add_interval (
      self->builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .noun = N_ ("allreduce loop") });
  add_times (self, same_rounds, sorted);
  rs_builder_set_steps (self->builder, self->n_results, TRUE);
  for (guint value = 0; value < N_VALUES; value++) {
    double *column = rs_builder_add_step_column (self->builder, &columns[value], NULL);
    for (guint i = 0; column != NULL && i < self->n_results; i++)
      column[i] = self->results[i].values[value];
  }
  return rs_reading_add_run (self->reading, self->builder, error);
}

static gpointer
start (RsReading *reading, const RsSource *source)
{
  Log log = { reading, rs_reading_new_builder (reading), .next_rounds = USUAL_ROUNDS };
  return g_memdup2 (&log, sizeof log);
}

static gboolean
finish (gpointer data, GError **error)
{
  const Log *self = data;
  if (self->n_results > 0)
    return add_run (self, error);
  return self->first_bad_line == 0 ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("line %.0f: expected a delay count and a time, found a result that is cut "
                     "off or damaged"),
                  (double) self->first_bad_line);
}

static void
log_free (gpointer data)
{
  Log *self = data;
  rs_builder_free (self->builder);
  g_free (self->results);
  g_free (self);
}

static const RsLogSearch search = {
  .signs = (const char *const[]){ RESULT_HEAD, TRIAL_HEAD, ROUNDS_HEAD, NULL },
  .start = start,
  .take_line = take_line,
  .finish = finish,
  .free = log_free,
};

const RsReader rs_allredtrace_reader = {
  .id = "allredtrace",
  .label = N_ ("allredtrace results"),
  .search = &search,
};
