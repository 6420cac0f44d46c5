/* Turns timers into a run's metrics, either as statistics or with values for each rank. */
#pragma once

#include "core/formats/timer-reports/timers.h"

typedef struct {
  RsTimer *timer;
  int rank;
  RsTimerValue which;
  double value;
} RsRankValue;

typedef struct {
  RsTimers *timers;
  RsBuilder *builder;
  GPtrArray *order; /* the RsTimer of each interval */
  /* NULL for those that the run does not have. */
  RsMetric *values[RS_N_TIMER_VALUES];
  RsMetric *parts[RS_N_TIME_CLASSES];
  RsMetric *useful_time;
} RsTimersRun;

/* Adds the intervals, and the metrics without their values. */
void rs_timers_run_describe (RsTimersRun *self);
/* A rankless metric that is NaN until it is set. */
RsMetric *rs_timers_run_add_rankless (const RsTimersRun *self, RsMetric descriptor);

void rs_timers_run_fill_statistics (RsTimersRun *self);
gboolean rs_timers_run_fill_by_rank (RsTimersRun *self, GError **error);
