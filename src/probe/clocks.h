/* The machine's clocks, behind an interface that a test can fake. */
#pragma once

#include <glib.h>

#define RS_NANOSECONDS 1e9

typedef struct {
  const char *name;
  guint64 (*read) (gpointer data); /* in ticks; NULL where this machine lacks the clock */
  double frequency;                /* ticks per second; 0 when it must be calibrated */
  gpointer data;
} RsClock;

extern const RsClock rs_monotonic_clock;
extern const RsClock rs_time_of_day_clock;
extern const RsClock rs_tsc_clock;

static inline guint64
rs_clock_read (const RsClock *self)
{
  return self->read (self->data);
}

/* Negative if the clock ran backwards. */
static inline double
rs_ticks_between (guint64 start, guint64 end)
{
  return (double) (gint64) (end - start);
}

static inline double
rs_clock_seconds_since (const RsClock *self, guint64 start)
{
  return rs_ticks_between (start, rs_clock_read (self)) / self->frequency;
}
