#include "probe/timer-check.h"

#include <math.h>

#define N_SLEEPS 4 /* the first calibrates */
#define N_BATCHES 20
#define BATCH_READS 1000
#define PAIRING_ATTEMPTS 8

/* A clock and the reference, read at the same moment. */
typedef struct {
  guint64 clock;
  guint64 reference;
} Pair;

/* One clock's readings before, between and after the sleeps. */
typedef struct {
  Pair pairs[N_SLEEPS + 1];
} Readings;

/* If the process were preempted between the two reads, the clock would seem to be wrong. So this
 * tries several times, and keeps the pair that was read closest together. */
static Pair
read_pair (const RsClock *clock, const RsClock *reference)
{
  Pair best = { 0 };
  guint64 narrowest = G_MAXUINT64;
  for (guint i = 0; i < PAIRING_ATTEMPTS; i++) {
    guint64 before = rs_clock_read (reference);
    guint64 reading = rs_clock_read (clock);
    guint64 width = rs_clock_read (reference) - before;
    if (width <= narrowest) {
      narrowest = width;
      best = (Pair){ reading, before + width / 2 };
    }
  }
  return best;
}

/* Sets the cost, and the resolution in ticks. Returns FALSE if the clock stepped back. */
static gboolean
measure_reads (const RsClock *clock, const RsClock *reference, RsTimerReport *report)
{
  gboolean only_forwards = TRUE;
  report->resolution = report->read_cost = NAN;
  guint64 last = rs_clock_read (clock);
  for (guint batch = 0; batch < N_BATCHES; batch++) {
    guint64 readings[BATCH_READS];
    guint64 start = rs_clock_read (reference);
    for (guint i = 0; i < BATCH_READS; i++)
      readings[i] = rs_clock_read (clock);
    report->read_cost =
        fmin (report->read_cost, rs_clock_seconds_since (reference, start) / BATCH_READS);

    for (guint i = 0; i < BATCH_READS; last = readings[i++]) {
      double step = rs_ticks_between (last, readings[i]);
      only_forwards &= step >= 0;
      if (step > 0)
        report->resolution = fmin (report->resolution, step);
    }
  }
  return only_forwards;
}

static double
reference_seconds (const RsTimerBench *bench, const Readings *readings, guint from, guint to)
{
  return rs_ticks_between (readings->pairs[from].reference, readings->pairs[to].reference) /
         bench->reference->frequency;
}

/* Dividing by the time that a sleep really took keeps a busy machine from failing the check. */
static double
rate (const RsTimerBench *bench, const Readings *readings, guint from, guint to)
{
  return rs_ticks_between (readings->pairs[from].clock, readings->pairs[to].clock) /
         reference_seconds (bench, readings, from, to);
}

static double
sleep_length (const RsTimerBench *bench, guint index)
{
  return bench->sleep_length * MAX (index, 1);
}

static RsTimerVerdict
judge_sleeps (const RsTimerBench *bench, const Readings *readings)
{
  for (guint i = 0; i < N_SLEEPS; i++) {
    if (reference_seconds (bench, readings, i, i + 1) <
        (1 - RS_LINEARITY_LIMIT) * sleep_length (bench, i))
      return RS_TIMER_NO_REFERENCE;
    if (rate (bench, readings, i, i + 1) == 0)
      return RS_TIMER_STOPPED;
    if (rate (bench, readings, i, i + 1) < 0)
      return RS_TIMER_BACKWARDS;
  }
  return RS_TIMER_PASSED;
}

static RsTimerReport
report_on (const RsTimerBench *bench, const RsClock *clock, const Readings *readings)
{
  RsTimerReport report = { .frequency = NAN, .nonlinearity = NAN, .deviation = NAN };
  gboolean only_forwards = measure_reads (clock, bench->reference, &report);
  report.verdict = judge_sleeps (bench, readings);
  if (report.verdict == RS_TIMER_PASSED)
    report.frequency = rate (bench, readings, 0, 1);
  double assumed_frequency = clock->frequency > 0 ? clock->frequency : report.frequency;
  report.resolution /= assumed_frequency;
  if (report.verdict != RS_TIMER_PASSED)
    return report;

  for (guint i = 2; i < N_SLEEPS; i++) {
    double change = rate (bench, readings, i, i + 1) / rate (bench, readings, i - 1, i) - 1;
    report.nonlinearity = fmax (report.nonlinearity, fabs (change));
  }
  report.deviation = rate (bench, readings, 1, N_SLEEPS) / assumed_frequency - 1;
  if (!only_forwards)
    report.verdict = RS_TIMER_BACKWARDS;
  else if (report.nonlinearity > RS_LINEARITY_LIMIT)
    report.verdict = RS_TIMER_NOT_LINEAR;
  else if (fabs (report.deviation) > RS_AGREEMENT_LIMIT)
    report.verdict = RS_TIMER_WRONG_RATE;
  return report;
}

void
rs_check_timers (const RsTimerBench *bench, const RsClock *clocks, guint n_clocks,
                 RsTimerReport *reports)
{
  g_autofree Readings *readings = g_new0 (Readings, n_clocks);
  for (guint moment = 0; moment <= N_SLEEPS; moment++) {
    for (guint i = 0; i < n_clocks; i++)
      readings[i].pairs[moment] = read_pair (&clocks[i], bench->reference);
    if (moment < N_SLEEPS)
      bench->sleep (sleep_length (bench, moment), bench->sleep_data);
  }
  for (guint i = 0; i < n_clocks; i++)
    reports[i] = report_on (bench, &clocks[i], &readings[i]);
}
