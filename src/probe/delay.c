#include "probe/delay.h"

#include <math.h>

/* A trial must last this long. That is far above a microsecond clock's resolution, and short enough
 * that some trials run undisturbed. */
#define TRIAL_SECONDS 1e-3
#define N_TRIALS 15
#define FIRST_COUNT 1024
#define LARGEST_COUNT (1 << 28)

void
rs_delay_spin (guint64 count, gpointer data)
{
  /* Each iteration depends on the product of the one before, so the speed hardly depends on how the
   * loop is aligned in memory. The empty asm statement keeps the compiler from optimising the loop
   * away. */
  guint64 state = count;
  for (guint64 i = 0; i < count; i++) {
    state = state * state + 1;
    __asm__ volatile("" : "+r"(state));
  }
}

/* A disturbed trial is too long, never too short. */
static double
shortest_trial (const RsClock *clock, RsDelayFunc delay, guint64 count)
{
  double shortest = INFINITY;
  for (guint i = 0; i < N_TRIALS && shortest >= TRIAL_SECONDS; i++) {
    guint64 start = rs_clock_read (clock);
    delay (count, clock->data);
    shortest = fmin (shortest, rs_clock_seconds_since (clock, start));
  }
  return shortest;
}

guint64
rs_delay_calibrate (const RsClock *clock, RsDelayFunc delay, double seconds)
{
  for (guint64 count = FIRST_COUNT; count <= LARGEST_COUNT; count *= 2) {
    double taken = shortest_trial (clock, delay, count);
    if (taken >= TRIAL_SECONDS)
      return (guint64) fmax (1, round ((double) count * seconds / taken));
  }
  return 0;
}
