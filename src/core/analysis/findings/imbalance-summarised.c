#include "core/analysis/findings/imbalance-summarised.h"

#include <math.h>

/* An imbalance of the whole run is put in the region that has this share of the work, if there is
 * one. */
#define MOST_OF_WORK 0.75

/* Marks up to `time` of the intervals' surplus as explained, in proportion to each one's surplus.
 * Returns the part of `time` that is left over. */
static double
explain_evenly (RsLedger *ledger, double time)
{
  double surplus = 0;
  for (guint i = 0; i < ledger->run->n_intervals; i++)
    surplus += ledger->entries[i].surplus;
  for (guint i = 0; surplus > 0 && i < ledger->run->n_intervals; i++)
    ledger->entries[i].explained += ledger->entries[i].surplus * MIN (time / surplus, 1);
  return MAX (time - surplus, 0);
}

RsSpread
rs_imbalance_of_steps (RsRun *run)
{
  const RsMetric *useful = rs_run_role (run, RS_ROLE_USEFUL_TIME);
  if (rs_metric_set_find_summary (&run->metrics, useful, RS_COMBINE_MAX) == NULL)
    return rs_spread_of (NULL, 0, NULL);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  return rs_view_useful_spread (view, 0);
}

/* The imbalance is known exactly. It is taken off waiting first, and then off communication. */
void
rs_imbalance_charge_by_steps (RsLedger *ledger, RsSpread useful, GArray *losses)
{
  RsLedgerEntry *end = ledger->entries + ledger->run->n_intervals;
  double time = fmax (useful.max - useful.mean - ledger->waiting_set_aside, 0);
  rs_losses_add (losses, (RsLoss){ RS_FINDING_LOAD_IMBALANCE, 0, 0, time });
  for (RsLedgerEntry *entry = ledger->entries; entry < end; entry++)
    entry->surplus = rs_ledger_entry_waiting (entry);
  time = explain_evenly (ledger, time);
  for (RsLedgerEntry *entry = ledger->entries; entry < end; entry++)
    entry->surplus = entry->times[RS_LOAD_BLOCKED] - entry->surplus;
  explain_evenly (ledger, time);
}

/* The spread of one kind of time in the interval. Files often give only the mean of each kind, but
 * the extremes of the interval's time. Those are used if nearly all of that time is of this
 * kind. */
static RsSpread
spread_of_load (const RsLedger *ledger, guint interval, RsLoad load, RsRole role)
{
  const RsRun *run = ledger->run;
  double mean = ledger->entries[interval].times[load];
  const RsRole roles[] = { role, RS_ROLE_OWN_TIME, RS_ROLE_WALL_TIME };
  for (guint i = 0; mean > 0 && i < G_N_ELEMENTS (roles); i++) {
    RsSpread spread = rs_view_spread (ledger->own, interval, rs_run_role (run, roles[i]));
    if (!isnan (spread.max) && fabs (spread.mean - mean) < 0.01 * mean)
      return spread;
  }
  return rs_spread_of (NULL, 0, NULL);
}

/* The busiest rank's work over the mean, if the file states it for the whole run; otherwise NaN. */
static double
stated_factor (const RsLedger *ledger)
{
  if (rs_run_role (ledger->run, RS_ROLE_USEFUL_TIME) == NULL)
    return NAN;
  g_autoptr (RsView) view = rs_view_new (ledger->run, NULL, RS_VIEW_INCLUSIVE);
  return 1 / rs_view_role_value (view, 0, RS_ROLE_LOAD_BALANCE);
}

double
rs_imbalance_factor_of_statistics (const RsLedger *ledger, guint interval)
{
  RsSpread work = spread_of_load (ledger, interval, RS_LOAD_WORK, RS_ROLE_WORK);
  return fmax (isnan (work.max) ? stated_factor (ledger) : work.max / work.mean, 0);
}

/* Uses the load balance that the file states for the whole run. A region that has most of the work
 * must have most of that imbalance too. */
static void
add_stated_lead (const RsLedger *ledger, GArray *leads)
{
  double work = ledger->totals[RS_LOAD_WORK][0];
  guint holder = 0;
  for (guint i = 1; i < ledger->run->n_intervals && holder == 0; i++)
    holder = ledger->entries[i].times[RS_LOAD_WORK] > MOST_OF_WORK * work ? i : 0;
  if (holder > 0)
    work = ledger->entries[holder].times[RS_LOAD_WORK];
  rs_losses_add (leads, (RsLoss){ RS_FINDING_LOAD_IMBALANCE, RS_CAUSE_OF_KIND, holder,
                                  work * (stated_factor (ledger) - 1) });
}

static int
costliest_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const RsLoss *) b)->time, ((const RsLoss *) a)->time);
}

/* The time that no part covers. If a program has no timer for waiting, this is where its ranks
 * wait. */
static double
find_unattributed (const RsLedger *ledger)
{
  if (rs_run_role (ledger->run, RS_ROLE_USEFUL_TIME) == NULL)
    return 0;
  double time = rs_view_mean_of_run (ledger->own, rs_run_role (ledger->run, RS_ROLE_WALL_TIME));
  for (guint i = 0; i < ledger->run->n_intervals; i++)
    for (guint load = 0; load < RS_N_DISJOINT_LOADS; load++)
      time -= ledger->entries[i].times[load];
  return fmax (time, 0);
}

/* Matches uneven work with waiting as imbalance.c does, but only in the mean, since single ranks
 * are unknown. For the same reason it is unknown whether two regions overload the same ranks, so
 * all regions make one cause. */
void
rs_imbalance_charge_by_statistics (RsLedger *ledger, GArray *losses)
{
  g_autoptr (GArray) leads = g_array_new (FALSE, FALSE, sizeof (RsLoss));
  double unattributed = find_unattributed (ledger);
  double surplus = ledger->at_end[0] + unattributed;
  for (guint i = 0; i < ledger->run->n_intervals; i++) {
    RsLedgerEntry *entry = &ledger->entries[i];
    RsSpread work = spread_of_load (ledger, i, RS_LOAD_WORK, RS_ROLE_WORK);
    rs_losses_add (
        leads, (RsLoss){ RS_FINDING_LOAD_IMBALANCE, RS_CAUSE_OF_KIND, i, work.max - work.mean });
    if (!rs_loads_have_measured_waiting (ledger->loads) &&
        rs_routine_of (ledger->run, i) != RS_ROUTINE_START_UP) {
      double least = spread_of_load (ledger, i, RS_LOAD_BLOCKED, RS_ROLE_COMMUNICATION).min;
      entry->surplus = fmax (entry->times[RS_LOAD_BLOCKED] - fmax (least, 0), 0);
    }
    surplus += entry->surplus;
  }
  if (leads->len == 0)
    add_stated_lead (ledger, leads);
  g_array_sort (leads, costliest_first);
  double charged = 0;
  for (guint i = 0; i < leads->len; i++) {
    RsLoss loss = g_array_index (leads, RsLoss, i);
    loss.time = MIN (loss.time, surplus - charged);
    charged += loss.time;
    rs_losses_add (losses, loss);
  }
  explain_evenly (ledger, charged > 0 ? charged * (1 - unattributed / surplus) : 0);
}
