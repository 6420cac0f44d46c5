#include "probe/clocks.h"

#include <sys/time.h>
#include <time.h>

static guint64
read_monotonic (gpointer data)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return (guint64) now.tv_sec * (guint64) RS_NANOSECONDS + (guint64) now.tv_nsec;
}

static guint64
read_time_of_day (gpointer data)
{
  struct timeval now;
  gettimeofday (&now, NULL);
  return (guint64) now.tv_sec * G_USEC_PER_SEC + (guint64) now.tv_usec;
}

const RsClock rs_monotonic_clock = { "monotonic", read_monotonic, RS_NANOSECONDS, NULL };
const RsClock rs_time_of_day_clock = { "gettimeofday", read_time_of_day, G_USEC_PER_SEC, NULL };

#ifdef __SSE2__
#include <x86intrin.h>

/* LFENCE orders the read as CPUID would, without trapping to a hypervisor. */
static guint64
read_tsc (gpointer data)
{
  _mm_lfence ();
  return __rdtsc ();
}

const RsClock rs_tsc_clock = { "tsc", read_tsc, 0, NULL };
#else
const RsClock rs_tsc_clock = { "tsc", NULL, 0, NULL };
#endif
