/* Measures clocks and judges whether they can be trusted. */
#pragma once

#include "probe/clocks.h"

#define RS_LINEARITY_LIMIT 0.05
#define RS_AGREEMENT_LIMIT 0.01

typedef enum {
  RS_TIMER_PASSED,
  RS_TIMER_STOPPED,
  RS_TIMER_BACKWARDS,
  RS_TIMER_NOT_LINEAR,
  RS_TIMER_WRONG_RATE,
  RS_TIMER_NO_REFERENCE, /* the reference is stopped or slow, so nothing can be judged */
} RsTimerVerdict;

/* Times are in seconds; what could not be measured is NaN. */
typedef struct {
  double resolution; /* the smallest step between two reads */
  double read_cost;
  double frequency;    /* ticks per second of the reference */
  double nonlinearity; /* the largest change of rate from one sleep to the next, as a share */
  double deviation;    /* how far it is ahead of the reference over the sleeps, as a share */
  RsTimerVerdict verdict;
} RsTimerReport;

typedef struct {
  const RsClock *reference;
  void (*sleep) (double seconds, gpointer data); /* for at least that long */
  gpointer sleep_data;
  double sleep_length; /* the check sleeps 1, 2 and 3 times this, and once more to calibrate */
} RsTimerBench;

/* All clocks share the same sleeps. Fills one report for each. */
void rs_check_timers (const RsTimerBench *bench, const RsClock *clocks, guint n_clocks,
                      RsTimerReport *reports);
