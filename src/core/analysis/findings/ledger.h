/* The *ledger* sums up each interval's own time in one pass over the run, so that the rules which
 * find losses need not read every rank's values again.
 *
 * *Blocked* time is communication and waiting. A rank's *surplus* is the part of its blocked time
 * that may be waiting for other ranks: the waiting that the file measured, or else its blocked time
 * beyond that of the rank with the least. Surplus that an imbalance has caused is *explained*, and
 * counts in the finding of that imbalance. */
#pragma once

#include "core/analysis/findings/loads.h"

/* Work and I/O, which keep other ranks waiting where they are uneven. */
#define RS_N_UNEVEN_LOADS (RS_LOAD_IO + 1)

/* One interval's own time. All are means over the counted threads. */
typedef struct {
  double times[RS_N_LOADS];
  double idle_workers[RS_N_DISJOINT_LOADS]; /* included in `times`; see RsLoadRow */
  double unevenness[RS_N_UNEVEN_LOADS];     /* the busiest rank's time less the mean */
  double surplus;                           /* the part of the blocked time that may be waiting */
  double explained; /* the part of the surplus that an imbalance has caused */
} RsLedgerEntry;

/* The entry's waiting. A file's estimate of it can exceed the blocked time, so it is capped at
 * that. */
static inline double
rs_ledger_entry_waiting (const RsLedgerEntry *self)
{
  return MIN (self->times[RS_LOAD_WAITING], self->times[RS_LOAD_BLOCKED]);
}

typedef struct {
  RsRun *run;
  RsView *own;
  const RsPolling *polling;
  RsLoads *loads;
  double run_time;
  RsLedgerEntry *entries; /* for each interval */
  guint *outer_calls;     /* see rs_find_outer_calls */

  /* For each slot, over the whole run. */
  double *totals[RS_N_UNEVEN_LOADS];
  double *at_end;  /* how long before the slowest rank it finishes */
  double *surplus; /* includes `at_end` */

  guint start_up; /* the interval with the longest start-up, or 0 */

  /* Means over the ranks. */
  double late_start; /* how much later than the first rank they were launched */
  double waiting_set_aside, communication_set_aside;
} RsLedger;

/* `own` is a view of own values on all ranks. It and `polling` must outlive the ledger. */
RsLedger rs_ledger_record (RsView *own, const RsPolling *polling);
void rs_ledger_clear (RsLedger *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsLedger, rs_ledger_clear)

/* Removes waiting and communication that another finding already counts. Each interval gives up the
 * same share of its own. */
void rs_ledger_set_aside (RsLedger *self, double waiting, double communication);

/* Notes that an imbalance accounts for this share of each slot's surplus. */
void rs_ledger_explain (RsLedger *self, const double *shares);

/* The interval's region, which is numbered by the first interval that is the same piece of
 * source. */
guint rs_ledger_region_of (const RsLedger *self, guint interval);
