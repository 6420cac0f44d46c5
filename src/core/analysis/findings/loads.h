/* Splits each rank's own time in one interval into a few kinds, the *loads*, whatever parts the
 * run's breakdown has.
 *
 * A rank's time is the mean over its master and workers, with idle workers counted as teams.h
 * describes. The code of a polling loop counts as blocked time. */
#pragma once

#include "core/analysis/findings/polling.h"

typedef enum {
  RS_LOAD_WORK,
  RS_LOAD_IO,
  RS_LOAD_BLOCKED, /* communication and waiting */
  RS_LOAD_REPEATED_WORK,
  RS_LOAD_THREADING,
  RS_LOAD_OVERHEAD,
  RS_N_DISJOINT_LOADS,
  RS_LOAD_WAITING = RS_N_DISJOINT_LOADS, /* the part of the blocked time known to be waiting */
  RS_N_LOADS,
} RsLoad;

typedef struct _RsLoads RsLoads;

typedef struct {
  RsLocations slots;
  const double *times[RS_N_LOADS]; /* for each of those slots; NULL where all are 0 */
  /* For each kind of time, how much of its mean is that of workers who stand idle while their
   * master spends it. */
  double idle_workers[RS_N_DISJOINT_LOADS];
} RsLoadRow;

/* The run and `polling` must outlive it. */
RsLoads *rs_loads_new (RsRun *run, const RsPolling *polling);
void rs_loads_free (RsLoads *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsLoads, rs_loads_free)

/* The row lasts until the next call. A run of statistics has one slot, with the means. */
RsLoadRow rs_loads_read (RsLoads *self, guint interval);
/* Adds one kind of the interval's time to a value for each slot. */
void rs_loads_add_to (RsLoads *self, guint interval, RsLoad load, double *by_slot);

/* For each slot, its share of the counted threads. */
const double *rs_loads_get_weights (const RsLoads *self);
/* The weighted mean of a value for each slot. */
double rs_loads_mean (const RsLoads *self, const double *by_slot);

/* Whether a tool measured the waiting inside each communication call, as Scalasca does. It is FALSE
 * if RS_LOAD_WAITING is just an estimate, or the time of regions that are classed as waiting. */
gboolean rs_loads_have_measured_waiting (const RsLoads *self);
