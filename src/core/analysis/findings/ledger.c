#include "core/analysis/findings/ledger.h"

#include <math.h>
#include <string.h>

#include "core/analysis/findings/overlaps.h"

/* To save time, an interval with a smaller surplus than this share of the run is not read again
 * rank by rank. All such intervals share what remains to be explained. */
#define SMALL_SURPLUS 0.001

typedef struct {
  double min, mean, max;
} Summary;

/* A rank that lacks the interval spends nothing there. */
static Summary
summarise (const RsLedger *self, RsLocations slots, const double *times)
{
  const double *weights = rs_loads_get_weights (self->loads);
  Summary summary = { slots.n < self->run->n_slots ? 0 : INFINITY, 0, 0 };
  for (guint i = 0; i < slots.n; i++) {
    summary.min = MIN (summary.min, times[i]);
    summary.max = MAX (summary.max, times[i]);
    summary.mean += weights[rs_locations_get (slots, i)] * times[i];
  }
  return summary;
}

/* Returns the mean surplus in the interval. If `shares` is given, each rank's surplus is first
 * multiplied by its share. If `by_slot` is given, each rank's whole surplus is added to it. */
static double
find_surplus (const RsLedger *self, guint interval, const RsLoadRow *row, double *by_slot,
              const double *shares)
{
  const double *blocked = row->times[RS_LOAD_BLOCKED];
  RsRoutine routine = blocked != NULL ? rs_routine_of (self->run, interval) : RS_ROUTINE_NONE;
  if (blocked == NULL || routine == RS_ROUTINE_START_UP)
    return 0;
  /* Tools do not measure the waiting in MPI_Finalize or in polling loops. */
  gboolean is_measured = rs_loads_have_measured_waiting (self->loads) &&
                         routine != RS_ROUTINE_SHUTDOWN &&
                         rs_polling_get_spin (self->polling, interval) == NULL;
  const double *waiting = row->times[RS_LOAD_WAITING];
  if (is_measured && waiting == NULL)
    return 0;
  const double *weights = rs_loads_get_weights (self->loads);
  double least = summarise (self, row->slots, blocked).min;
  double mean = 0;
  for (guint i = 0; i < row->slots.n; i++) {
    guint slot = rs_locations_get (row->slots, i);
    double surplus = is_measured ? MIN (waiting[i], blocked[i]) : blocked[i] - least;
    mean += weights[slot] * surplus * (shares != NULL ? shares[slot] : 1);
    if (by_slot != NULL)
      by_slot[slot] += surplus;
  }
  return mean;
}

static void
record_interval (RsLedger *self, guint interval)
{
  RsLedgerEntry *entry = &self->entries[interval];
  RsLoadRow row = rs_loads_read (self->loads, interval);
  for (guint load = 0; load < RS_N_LOADS; load++) {
    if (row.times[load] == NULL)
      continue;
    Summary summary = summarise (self, row.slots, row.times[load]);
    entry->times[load] = summary.mean;
    if (load >= RS_N_UNEVEN_LOADS)
      continue;
    entry->unevenness[load] = MAX (summary.max - summary.mean, 0);
    for (guint i = 0; i < row.slots.n; i++)
      self->totals[load][rs_locations_get (row.slots, i)] += row.times[load][i];
  }
  memcpy (entry->idle_workers, row.idle_workers, sizeof entry->idle_workers);
  entry->surplus = find_surplus (self, interval, &row, self->surplus, NULL);
}

/* A rank whose run is shorter than the longest has either finished early or been launched late. All
 * ranks leave MPI_Init together, so the time that it saved there is a late launch. Only the rest
 * counts as waiting at the end. */
static void
record_start_and_end (RsLedger *self)
{
  const RsRun *run = self->run;
  const RsMetric *wall = rs_run_role (run, RS_ROLE_WALL_TIME);
  g_autofree double *start_up = g_new0 (double, run->n_slots);
  double longest_call = 0;
  for (guint i = 1; i < run->n_intervals; i++) {
    if (rs_routine_of (run, i) != RS_ROUTINE_START_UP)
      continue;
    RsLocations at = rs_run_locations_in (run, i);
    for (guint n = 0; n < at.n && rs_locations_get (at, n) < run->n_slots; n++) {
      double time = fmax (rs_run_stored_value (run, wall, i, rs_locations_get (at, n)), 0);
      start_up[rs_locations_get (at, n)] += time;
      self->start_up = time > longest_call ? i : self->start_up;
      longest_call = MAX (longest_call, time);
    }
    i = run->intervals[i].end - 1;
  }
  double longest = rs_spread_of (start_up, run->n_slots, NULL).max;
  for (guint slot = 0; slot < run->n_slots; slot++) {
    double gap = fmax (self->run_time - rs_run_stored_value (run, wall, 0, slot), 0);
    double late = start_up[slot] > 0 ? MIN (gap, longest - start_up[slot]) : 0;
    self->late_start += rs_loads_get_weights (self->loads)[slot] * late;
    self->surplus[slot] = self->at_end[slot] = gap - late;
  }
}

RsLedger
rs_ledger_record (RsView *own, const RsPolling *polling)
{
  RsRun *run = rs_view_get_run (own);
  RsLedger self = { .run = run,
                    .own = own,
                    .polling = polling,
                    .loads = rs_loads_new (run, polling),
                    .run_time = rs_view_run_time (own),
                    .entries = g_new0 (RsLedgerEntry, run->n_intervals),
                    .outer_calls = rs_find_outer_calls (run),
                    .at_end = g_new (double, run->n_slots),
                    .surplus = g_new (double, run->n_slots) };
  for (guint load = 0; load < RS_N_UNEVEN_LOADS; load++)
    self.totals[load] = g_new0 (double, run->n_slots);
  record_start_and_end (&self);
  g_autofree gboolean *is_shorter = rs_find_shorter_timers (own);
  for (guint i = 0; i < run->n_intervals; i = rs_next_counted_interval (run, i))
    if (!is_shorter[i])
      record_interval (&self, i);
  return self;
}

void
rs_ledger_set_aside (RsLedger *self, double waiting, double communication)
{
  RsLedgerEntry *end = self->entries + self->run->n_intervals;
  double all_waiting = 0;
  double all_communication = 0;
  for (const RsLedgerEntry *entry = self->entries; entry < end; entry++) {
    all_waiting += rs_ledger_entry_waiting (entry);
    all_communication += entry->times[RS_LOAD_BLOCKED] - rs_ledger_entry_waiting (entry);
  }
  self->waiting_set_aside = MIN (waiting, all_waiting);
  self->communication_set_aside = MIN (communication, all_communication);
  double waiting_kept = 1 - fmin (waiting / all_waiting, 1);
  double communication_kept = 1 - fmin (communication / all_communication, 1);
  for (RsLedgerEntry *entry = self->entries; entry < end; entry++) {
    double waited = rs_ledger_entry_waiting (entry);
    entry->times[RS_LOAD_WAITING] = waited * waiting_kept;
    entry->times[RS_LOAD_BLOCKED] =
        waited * waiting_kept + (entry->times[RS_LOAD_BLOCKED] - waited) * communication_kept;
  }
}

void
rs_ledger_explain (RsLedger *self, const double *shares)
{
  const RsRun *run = self->run;
  const double *weights = rs_loads_get_weights (self->loads);
  double left = 0;
  for (guint slot = 0; slot < run->n_slots; slot++)
    left += weights[slot] * shares[slot] * (self->surplus[slot] - self->at_end[slot]);
  double small = 0;
  for (guint i = 0; i < run->n_intervals; i++) {
    RsLedgerEntry *entry = &self->entries[i];
    if (entry->surplus < SMALL_SURPLUS * self->run_time) {
      small += entry->surplus;
      continue;
    }
    RsLoadRow row = rs_loads_read (self->loads, i);
    entry->explained = find_surplus (self, i, &row, NULL, shares);
    left -= entry->explained;
  }
  for (guint i = 0; small > 0 && i < run->n_intervals; i++)
    if (self->entries[i].surplus < SMALL_SURPLUS * self->run_time)
      self->entries[i].explained = self->entries[i].surplus * CLAMP (left / small, 0, 1);
}

guint
rs_ledger_region_of (const RsLedger *self, guint interval)
{
  return rs_tree_find (rs_run_get_tree (self->run, RS_TREE_FLAT), interval)->item;
}

void
rs_ledger_clear (RsLedger *self)
{
  g_clear_pointer (&self->loads, rs_loads_free);
  for (guint load = 0; load < RS_N_UNEVEN_LOADS; load++)
    g_free (self->totals[load]);
  g_free (self->outer_calls);
  g_free (self->at_end);
  g_free (self->surplus);
  g_free (self->entries);
}
