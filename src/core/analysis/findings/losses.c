#include "core/analysis/findings/losses.h"

#include <math.h>

#include "core/analysis/findings/gpu-losses.h"
#include "core/analysis/findings/imbalance-summarised.h"
#include "core/analysis/findings/imbalance.h"

/* A very short region is worth filtering out once a thread calls it this often. */
#define MANY_CALLS 10000
/* About how many seconds a profiler takes to record one call. */
#define COST_OF_MEASURING 0.2e-6

/* A whole exchange both sends and receives. If it starts nonblocking calls, it also completes
 * them. */
enum {
  SENDS = 1 << 0,
  RECEIVES = 1 << 1,
  STARTS = 1 << 2,
  COMPLETES = 1 << 3,
};

static guint
halves_of (RsRoutine routine)
{
  static const guint8 halves[] = {
    [RS_ROUTINE_SEND] = SENDS,
    [RS_ROUTINE_RECEIVE] = RECEIVES,
    [RS_ROUTINE_SEND_RECEIVE] = SENDS | RECEIVES,
    [RS_ROUTINE_START_SEND] = SENDS | STARTS,
    [RS_ROUTINE_START_RECEIVE] = RECEIVES | STARTS,
    [RS_ROUTINE_WAIT] = COMPLETES,
    [RS_ROUTINE_PROBE] = RECEIVES,
    [RS_ROUTINE_POLL] = COMPLETES,
  };
  return rs_routine_exchanges (routine) ? halves[routine] : 0;
}

static gboolean
is_whole_exchange (guint halves)
{
  return (halves & SENDS) && (halves & RECEIVES) && !(halves & STARTS) == !(halves & COMPLETES);
}

/* For each interval, the nearest one at or above it that holds a whole exchange, or else the root.
 * Programs often send, receive and wait in three functions. */
static guint *
find_exchanges (const RsRun *run)
{
  guint *found = g_new0 (guint, run->n_intervals);
  for (guint i = run->n_intervals; i-- > 1;)
    found[run->intervals[i].parent] |= found[i] | halves_of (rs_routine_of (run, i));
  found[0] = 0;
  for (guint i = 1; i < run->n_intervals; i++)
    found[i] = is_whole_exchange (found[i]) ? i : found[run->intervals[i].parent];
  return found;
}

/* Charges the blocked time that no imbalance explains. Its cause is the MPI call, or the whole
 * exchange that the call belongs to. The code of a polling loop is charged to the call that
 * polls. */
static void
charge_blocked (const RsLedger *ledger, guint interval, const guint *exchanges, GArray *losses)
{
  const RsLedgerEntry *entry = &ledger->entries[interval];
  const RsSpin *spin = rs_polling_get_spin (ledger->polling, interval);
  guint place = spin != NULL ? spin->poll : interval;
  guint call = rs_is_call_site (ledger->run, place) ? ledger->run->intervals[place].parent
                                                    : ledger->outer_calls[place];
  guint cause = rs_ledger_region_of (ledger, call);
  if (rs_routine_exchanges (rs_routine_of (ledger->run, call)) && spin == NULL)
    cause = ledger->run->n_intervals + rs_ledger_region_of (ledger, exchanges[call]);
  rs_losses_add (losses, (RsLoss){ RS_FINDING_COMMUNICATION, cause, place,
                                   entry->times[RS_LOAD_BLOCKED] - entry->explained });
}

/* Charges time in the runtime of threads or GPUs. What the routine does decides the kind of
 * finding. */
static void
charge_runtime (const RsLedger *ledger, guint interval, RsLoad load, GArray *losses)
{
  RsRoutine routine = rs_routine_of (ledger->run, interval);
  RsLoss loss = { RS_FINDING_OVERHEAD, RS_CAUSE_OF_ROUTINE (routine), interval,
                  ledger->entries[interval].times[load] };
  if (routine == RS_ROUTINE_JOIN)
    loss.kind = RS_FINDING_LOAD_IMBALANCE;
  else if (routine == RS_ROUTINE_GPU_COPY)
    loss.kind = RS_FINDING_GPU_COPIES;
  else if (load == RS_LOAD_THREADING || routine == RS_ROUTINE_BARRIER || routine == RS_ROUTINE_LOCK)
    loss.kind = RS_FINDING_THREADING;
  else if (routine == RS_ROUTINE_NONE || routine == RS_ROUTINE_OTHER)
    loss.cause = rs_ledger_region_of (ledger, interval);
  /* A timer that a user counts as GPU time may be the kernels themselves, which are no loss. */
  if (routine == RS_ROUTINE_OTHER && rs_interval_class (ledger->run, interval) == RS_ROLE_GPU_WORK)
    return;
  rs_losses_add (losses, loss);
}

/* The library calls that open, write and close a file make one cause: the function that calls
 * them. */
static guint
cause_of_io (const RsLedger *ledger, guint interval)
{
  gboolean is_call = interval > 0 && rs_routine_of (ledger->run, interval) != RS_ROUTINE_NONE;
  return rs_ledger_region_of (ledger, is_call ? ledger->run->intervals[interval].parent : interval);
}

/* Charges a routine such as MPI_Init or MPI_Finalize, together with the losses of everything that
 * it calls, whatever their kind. */
static void
charge_start_or_end (const RsLedger *ledger, guint interval, double late_start, GArray *losses)
{
  const RsLedgerEntry *first = &ledger->entries[interval];
  RsLoss loss = { first->times[RS_LOAD_OVERHEAD] > 0 ? RS_FINDING_OVERHEAD
                                                     : RS_FINDING_COMMUNICATION,
                  RS_CAUSE_OF_ROUTINE (RS_ROUTINE_START_UP), interval, late_start };
  for (const RsLedgerEntry *entry = first;
       entry < &ledger->entries[ledger->run->intervals[interval].end]; entry++)
    loss.time += entry->times[RS_LOAD_BLOCKED] - entry->explained + entry->times[RS_LOAD_IO] +
                 entry->times[RS_LOAD_THREADING] + entry->times[RS_LOAD_OVERHEAD] +
                 entry->idle_workers[RS_LOAD_WORK];
  rs_losses_add (losses, loss);
}

static void
charge_lost_parts (const RsLedger *ledger, GArray *losses)
{
  g_autofree guint *exchanges = find_exchanges (ledger->run);
  for (guint i = 0; i < ledger->run->n_intervals; i++) {
    const RsLedgerEntry *entry = &ledger->entries[i];
    if (i > 0 && rs_routine_starts_or_ends (rs_routine_of (ledger->run, i))) {
      charge_start_or_end (ledger, i, i == ledger->start_up ? ledger->late_start : 0, losses);
      i = ledger->run->intervals[i].end - 1;
      continue;
    }
    if (entry->times[RS_LOAD_BLOCKED] > 0)
      charge_blocked (ledger, i, exchanges, losses);
    for (RsLoad load = RS_LOAD_THREADING; load <= RS_LOAD_OVERHEAD; load++)
      if (entry->times[load] > 0)
        charge_runtime (ledger, i, load, losses);
    rs_losses_add (losses, (RsLoss){ RS_FINDING_IO, 0, i, entry->times[RS_LOAD_IO] });
    rs_losses_add (losses, (RsLoss){ RS_FINDING_REPEATED_WORK, RS_CAUSE_OF_KIND, i,
                                     entry->times[RS_LOAD_REPEATED_WORK] });
    rs_losses_add (losses, (RsLoss){ RS_FINDING_SERIAL_WORK, RS_CAUSE_OF_KIND, i,
                                     entry->idle_workers[RS_LOAD_WORK] });
  }
  for (guint i = 0; i < losses->len; i++) {
    RsLoss *loss = &g_array_index (losses, RsLoss, i);
    if (loss->kind == RS_FINDING_IO)
      loss->cause = cause_of_io (ledger, loss->interval);
  }
}

/* Estimates what the profiler spends on timing very short regions that are called very often. */
static void
charge_profiler (const RsLedger *ledger, GArray *losses)
{
  RsRun *run = ledger->run;
  if (rs_run_time_unit (run) != RS_UNIT_SECONDS || rs_run_role (run, RS_ROLE_CALLS) == NULL)
    return;
  g_autoptr (RsView) inclusive = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  for (guint i = 1; i < run->n_intervals; i++) {
    double work =
        ledger->entries[i].times[RS_LOAD_WORK] - ledger->entries[i].idle_workers[RS_LOAD_WORK];
    if (work < RS_LEAST_FINDING_SHARE / 100 * ledger->run_time)
      continue;
    RsSpread calls = rs_view_thread_spread (inclusive, i, rs_run_role (run, RS_ROLE_CALLS));
    if (!(fmax (calls.max, calls.mean) >= MANY_CALLS))
      continue;
    double mean_calls = rs_view_role_mean (inclusive, i, RS_ROLE_CALLS);
    if (work < RS_BRIEF_CALL * mean_calls &&
        rs_view_role_mean (inclusive, i, RS_ROLE_WALL_TIME) < 2 * RS_BRIEF_CALL * mean_calls)
      rs_losses_add (losses, (RsLoss){ RS_FINDING_PROFILER_COST, RS_CAUSE_OF_KIND, i,
                                       MIN (work, COST_OF_MEASURING * mean_calls) });
  }
}

/* The most that the losses may add up to: the time that the efficiency counts as lost, plus the I/O
 * and polling that it counts as useful, less what other findings already have. */
static double
time_lost (const RsLedger *ledger)
{
  g_autoptr (RsView) view = rs_view_new (ledger->run, NULL, RS_VIEW_INCLUSIVE);
  double efficiency = rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY);
  double lost = ledger->run_time * (1 - efficiency);
  const RsMetric *io = rs_run_role (ledger->run, RS_ROLE_IO);
  if (io != NULL && rs_metric_is (io, RS_METRIC_USEFUL))
    lost += fmax (rs_view_mean (view, 0, io), 0);
  if (ledger->polling->loop != NULL)
    lost += ledger->polling->loop->hidden_time;
  return MAX (fmin (lost, ledger->run_time) - ledger->waiting_set_aside -
                  ledger->communication_set_aside,
              0);
}

/* Scales the losses down if they add up to more than the limit. That happens where a file mixes
 * means and maxima, or has only a few of the ranks. The losses before `first` are more certain, so
 * they shrink only if they exceed the limit by themselves. */
static void
shrink_to_limit (GArray *losses, guint first, double limit)
{
  double sums[2] = { 0, 0 };
  for (guint i = 0; i < losses->len; i++)
    sums[i >= first] += g_array_index (losses, RsLoss, i).time;
  const double room[2] = { limit, MAX (limit - sums[0], 0) };
  for (guint i = 0; sums[0] + sums[1] > limit * (1 + 1e-12) && i < losses->len; i++)
    g_array_index (losses, RsLoss, i).time *= fmin (room[i >= first] / sums[i >= first], 1);
}

GArray *
rs_losses_new (RsLedger *ledger)
{
  GArray *losses = g_array_new (FALSE, FALSE, sizeof (RsLoss));
  RsSpread useful = rs_imbalance_of_steps (ledger->run);
  if (useful.n > 0)
    rs_imbalance_charge_by_steps (ledger, useful, losses);
  else if (ledger->run->has_only_statistics)
    rs_imbalance_charge_by_statistics (ledger, losses);
  else if (ledger->run->n_slots > 1)
    rs_imbalance_charge_by_rank (ledger, losses);
  guint n_imbalances = losses->len;
  charge_lost_parts (ledger, losses);
  shrink_to_limit (losses, n_imbalances, time_lost (ledger));

  guint n_lost = losses->len;
  charge_profiler (ledger, losses);
  rs_losses_add_gpu (ledger->run, losses);
  shrink_to_limit (losses, n_lost, ledger->run_time);
  return losses;
}
