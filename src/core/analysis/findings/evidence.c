#include "core/analysis/findings/evidence.h"

#include <math.h>

#include "core/analysis/findings/imbalance-summarised.h"
#include "core/analysis/findings/overlaps.h"

/* A rank stands out in a loss if it has this many times the mean. */
#define STANDING_OUT_FACTOR 1.5
/* Ranks are alike if each exceeds the mean by this share of the slowest's excess. */
#define ALIKE 0.75
#define NEGLIGIBLE 0.01 /* a rank with less than this share of the slowest's time has none */

typedef struct {
  RsFinding *finding;
  const RsCause *cause;
  RsLedger *ledger;
  RsRun *run;
  RsView *inclusive;
  GArray *intervals; /* those of the cause that lie in the regions that the finding names */
} Inquiry;

static guint
interval_at (const Inquiry *self, guint index)
{
  return g_array_index (self->intervals, guint, index);
}

static GArray *
list_intervals (const RsFinding *finding, const RsCause *cause, const RsLedger *ledger)
{
  GArray *intervals = g_array_new (FALSE, FALSE, sizeof (guint));
  for (const RsLoss *loss = cause->losses; loss < cause->losses + cause->n_losses; loss++) {
    gboolean is_named =
        rs_routine_exchanges (finding->routine) ||
        (finding->routine != RS_ROUTINE_NONE && rs_is_call_site (ledger->run, finding->interval));
    for (guint i = 0; i < finding->n_places; i++)
      is_named |= rs_ledger_region_of (ledger, ledger->outer_calls[loss->interval]) ==
                  rs_ledger_region_of (ledger, finding->places[i]);
    if (is_named && (loss == cause->losses || loss->interval != loss[-1].interval))
      g_array_append_val (intervals, loss->interval);
  }
  return intervals;
}

/* The host whose ranks are just those that stand out, if there are other hosts. */
static const char *
find_host (const RsRun *run, const RsRankSet *ranks)
{
  const char *host = NULL;
  for (guint slot = 0; slot < run->n_slots && host == NULL; slot++)
    host = rs_rank_set_has (ranks, slot) ? run->ranks[slot].host : NULL;
  for (guint slot = 0; slot < run->n_slots; slot++)
    if (rs_rank_set_has (ranks, slot) != (g_strcmp0 (run->ranks[slot].host, host) == 0))
      return NULL;
  return ranks->n_chosen > 1 ? host : NULL;
}

/* If the slowest rank takes more than `least_factor` times the mean, this names the ranks that are
 * closer to the slowest than to the mean. */
static void
name_ranks (Inquiry *self, const double *times, double least_factor)
{
  const RsRun *run = self->run;
  RsFinding *finding = self->finding;
  RsSpread spread = rs_spread_of (times, run->n_slots, NULL);
  if (!(spread.max > least_factor * spread.mean) || !rs_run_is_complete (run))
    return;
  finding->ranks = rs_rank_set_new (run);
  finding->only_these_ranks = TRUE;
  for (guint slot = 0; slot < run->n_slots; slot++) {
    gboolean stands_out = times[slot] >= (spread.mean + spread.max) / 2;
    rs_rank_set_put (finding->ranks, slot, stands_out);
    finding->only_these_ranks &= stands_out || times[slot] < NEGLIGIBLE * spread.max;
  }
  finding->factor = spread.max / spread.mean;
  finding->ranks_differ = rs_spread_of (times, run->n_slots, finding->ranks).min - spread.mean <
                          ALIKE * (spread.max - spread.mean);
  finding->host = find_host (run, finding->ranks);
}

static void
name_ranks_by_load (Inquiry *self, RsLoad load, double least_factor)
{
  g_autofree double *times = g_new0 (double, self->run->n_slots);
  for (guint i = 0; i < self->intervals->len; i++)
    rs_loads_add_to (self->ledger->loads, interval_at (self, i), load, times);
  name_ranks (self, times, least_factor);
}

/* The region in which the other ranks wait for this imbalance, or 0. The ledger does not know which
 * imbalance each wait belongs to. So a region is named only if it would still hold half of this one
 * after all other imbalances were taken from it. */
static guint
find_symptom (const Inquiry *self)
{
  const RsLedger *ledger = self->ledger;
  g_autofree double *explained = g_new0 (double, self->run->n_intervals);
  guint most = 0;
  double total = 0;
  for (guint i = 0; i < self->run->n_intervals; i++) {
    const RsSpin *spin = rs_polling_get_spin (ledger->polling, i);
    guint region = rs_ledger_region_of (ledger, spin != NULL ? spin->poll : ledger->outer_calls[i]);
    explained[region] += ledger->entries[i].explained;
    total += ledger->entries[i].explained;
    most = explained[region] > explained[most] ? region : most;
  }
  double time = self->finding->time;
  gboolean is_clear = MIN (explained[most], explained[most] + time - total) > time / 2;
  return is_clear && most != rs_ledger_region_of (ledger, self->finding->interval) ? most : 0;
}

/* Names the ranks by their total over the whole interval. If the busiest rank changes between
 * regions or steps, the totals are too even to explain half of the stake, and no rank is named. */
static void
name_ranks_by_total (Inquiry *self, RsRole role)
{
  g_autofree double *times = g_new (double, self->run->n_slots);
  rs_view_rank_values (self->inclusive, self->finding->interval, rs_run_role (self->run, role),
                       times);
  for (guint slot = 0; slot < self->run->n_slots; slot++)
    times[slot] = fmax (times[slot], 0);
  name_ranks (self, times,
              1 + self->finding->time / 2 / rs_loads_mean (self->ledger->loads, times));
}

static void
examine_imbalance (Inquiry *self)
{
  RsFinding *finding = self->finding;
  RsSpread useful = rs_imbalance_of_steps (self->run);
  if (useful.n > 0) {
    finding->factor = useful.max / useful.mean;
    name_ranks_by_total (self, RS_ROLE_USEFUL_TIME);
  } else if (self->run->has_only_statistics) {
    if (finding->n_places > 0)
      finding->factor = rs_imbalance_factor_of_statistics (self->ledger, finding->interval);
  } else if (finding->n_places > 0) {
    name_ranks_by_load (self, RS_LOAD_WORK, 1);
  } else {
    name_ranks_by_total (self, RS_ROLE_WORK);
  }
  finding->symptom = find_symptom (self);
}

/* The spread of the interval's own time. An overlapping timer has none, so its whole time is
 * taken. */
static RsSpread
spread_of_time (const Inquiry *self, guint interval)
{
  RsView *own = self->ledger->own;
  return rs_view_spread (rs_is_overlapping_timer (own, interval) ? self->inclusive : own, interval,
                         rs_run_role (self->run, RS_ROLE_WALL_TIME));
}

static double
sum_metric (const Inquiry *self, const RsMetric *metric)
{
  double sum = 0;
  for (guint i = 0; i < self->intervals->len; i++)
    sum += fmax (rs_view_mean (self->ledger->own, interval_at (self, i), metric), 0);
  return sum;
}

/* Some files split a kind of time further, such as waiting into late senders and late receivers.
 * Returns the metric that has over half of it, or NULL. */
static const RsMetric *
find_main_kind (const Inquiry *self, RsRole role)
{
  const RsMetric *main = NULL;
  double most = 0;
  double total = 0;
  for (guint i = 0; i < self->run->metrics.n; i++) {
    const RsMetric *metric = self->run->metrics.items[i];
    gboolean is_kind = metric->role == role && metric != rs_run_role (self->run, role) &&
                       !rs_metric_is (metric, RS_METRIC_PART);
    double time = is_kind ? sum_metric (self, metric) : 0;
    main = time > most ? metric : main;
    most = MAX (most, time);
    total += time;
  }
  return most > total / 2 ? main : NULL;
}

static void
count_operations (Inquiry *self, const RsMetric *time)
{
  self->finding->operation = time->group;
  for (guint i = 0; i < self->run->metrics.n; i++) {
    const RsMetric *metric = self->run->metrics.items[i];
    if (metric->role == RS_ROLE_CALLS && g_strcmp0 (metric->group, time->group) == 0) {
      self->finding->calls = sum_metric (self, metric);
      self->finding->time_per_call = sum_metric (self, time) / MAX (self->finding->calls, 1);
    }
  }
}

static gboolean
sends (RsRoutine routine)
{
  return routine == RS_ROUTINE_SEND || routine == RS_ROUTINE_START_SEND ||
         routine == RS_ROUTINE_SEND_RECEIVE;
}

/* The largest of the interval's byte counts, such as bytes sent and bytes received. */
static double
count_bytes (const Inquiry *self, guint interval)
{
  double bytes = 0;
  for (guint i = 0; i < self->run->metrics.n; i++) {
    const RsMetric *metric = self->run->metrics.items[i];
    if (metric->unit == RS_UNIT_BYTES && metric->combine == RS_COMBINE_SUM)
      bytes = fmax (bytes, rs_view_spread (self->ledger->own, interval, metric).sum);
  }
  return bytes;
}

/* Sets the number, length and size of the calls. Collectives get no size, because profilers count
 * their bytes once for each partner. */
static void
count_calls (Inquiry *self)
{
  RsFinding *finding = self->finding;
  RsView *own = self->ledger->own;
  gboolean is_exchange = rs_routine_exchanges (finding->routine) && finding->polling == NULL;
  double calls = 0;
  double time = 0;
  double bytes = 0;
  guint n_ranks = 0;
  for (guint i = 0; i < self->intervals->len; i++) {
    guint interval = interval_at (self, i);
    time += fmax (spread_of_time (self, interval).sum, 0);
    RsSpread spread = rs_view_spread (own, interval, rs_run_role (self->run, RS_ROLE_CALLS));
    /* A routine that has call sites below it repeats their counts, so only theirs are added. */
    gboolean has_sites = self->run->intervals[interval].end > interval + 1 &&
                         rs_is_call_site (self->run, interval + 1);
    if (!(spread.sum > 0) || has_sites || self->ledger->outer_calls[interval] != interval ||
        (is_exchange && !sends (rs_routine_of (self->run, interval))))
      continue;
    calls += spread.sum;
    n_ranks = MAX (n_ranks, spread.n);
    bytes += is_exchange || finding->kind == RS_FINDING_IO ? count_bytes (self, interval) : 0;
  }
  if (calls > 0) {
    finding->calls = calls / n_ranks;
    finding->time_per_call = time / calls;
    finding->bytes_per_call = bytes / calls;
  }
}

static void
examine_communication (Inquiry *self)
{
  RsFinding *finding = self->finding;
  for (guint i = 0; i < self->cause->n_losses; i++) {
    const RsLoss *loss = &self->cause->losses[i];
    const RsLedgerEntry *entry = &self->ledger->entries[loss->interval];
    if (i > 0 && loss->interval == loss[-1].interval)
      continue;
    finding->waiting += CLAMP (entry->times[RS_LOAD_WAITING] - entry->explained, 0, loss->time);
    finding->explained += entry->explained;
  }
  if (finding->waiting > finding->time / 2 || finding->routine == RS_ROUTINE_BARRIER ||
      finding->routine == RS_ROUTINE_PROBE)
    finding->kind = RS_FINDING_WAITING;

  const RsMetric *operation = find_main_kind (self, RS_ROLE_COMMUNICATION);
  if (operation != NULL && operation->group != NULL)
    count_operations (self, operation);
  else if (finding->waiting > 0)
    finding->wait_state = find_main_kind (self, RS_ROLE_WAITING);
  RsSpread spread = spread_of_time (self, finding->interval);
  if (self->run->has_only_statistics && self->cause->n_losses == 1 && spread.min >= 0 &&
      spread.max > 0) {
    finding->least = spread.min;
    finding->most = spread.max;
  }
  /* Ranks may stand out here only because they wait for an imbalance. That has its own finding, so
   * they are not named again. */
  if (finding->explained < finding->time / 4 && !rs_routine_starts_or_ends (finding->routine))
    name_ranks_by_load (self, RS_LOAD_BLOCKED, STANDING_OUT_FACTOR);
}

static void
examine_threads (Inquiry *self)
{
  const RsMetric *wall = rs_run_role (self->run, RS_ROLE_WALL_TIME);
  guint interval = self->finding->interval;
  RsSpread spread = rs_view_thread_spread (self->ledger->own, interval, wall);
  if (interval > 0)
    spread = rs_spread_with_zeros (
        spread,
        rs_view_thread_spread (self->ledger->own, self->run->intervals[interval].parent, wall).n);
  if (spread.n > 1 && spread.min >= 0) {
    self->finding->least = spread.min;
    self->finding->most = spread.max;
  }
}

static void
examine_gpus (Inquiry *self)
{
  self->finding->gpu = rs_gpu_use_of (self->run, 0);
  self->finding->metric =
      rs_run_role (self->run, self->finding->kind == RS_FINDING_GPU_COPIES ? RS_ROLE_GPU_WORK
                                                                           : RS_ROLE_GPU_LOST);
}

static gboolean
has_shorter_timers (const Inquiry *self)
{
  const RsInterval *interval = &self->run->intervals[self->finding->interval];
  if (!rs_is_overlapping_timer (self->ledger->own, self->finding->interval))
    return FALSE;
  RS_FOR_EACH_CHILD (self->run, interval->parent, other)
    if (other != self->finding->interval &&
        g_strcmp0 (self->run->intervals[other].part, interval->part) == 0 &&
        spread_of_time (self, other).mean >= RS_LEAST_FINDING_SHARE * self->ledger->run_time)
      return TRUE;
  return FALSE;
}

/* Idle workers make a master's loss larger than the mean time that the tree shows for it. */
static double
count_idle_workers (const Inquiry *self)
{
  double idle = 0;
  for (guint i = 0; i < self->cause->n_losses; i++) {
    const RsLoss *loss = &self->cause->losses[i];
    const RsLedgerEntry *entry = &self->ledger->entries[loss->interval];
    /* A stake of I/O also holds other ranks' waiting, which lies in other intervals. */
    if (loss->kind == RS_FINDING_IO) {
      if (i == 0 || loss->interval != loss[-1].interval)
        idle += entry->idle_workers[RS_LOAD_IO];
      continue;
    }
    double lost_here = 0;
    double idle_here = 0;
    for (guint load = RS_LOAD_BLOCKED; load < RS_N_DISJOINT_LOADS; load++) {
      lost_here += entry->times[load];
      idle_here += entry->idle_workers[load];
    }
    idle += lost_here > 0 ? loss->time * idle_here / lost_here : 0;
  }
  return MIN (idle, self->finding->time);
}

static void
examine_idle_workers (Inquiry *self)
{
  RsFinding *finding = self->finding;
  if (finding->kind == RS_FINDING_SERIAL_WORK)
    finding->idle_workers = fmax (rs_view_idle_thread_time (self->inclusive) - finding->time, 0);
  else if (finding->kind != RS_FINDING_LOAD_IMBALANCE || finding->routine == RS_ROUTINE_JOIN)
    finding->idle_workers = count_idle_workers (self);
}

void
rs_evidence_add (RsFinding *finding, const RsCause *cause, RsLedger *ledger)
{
  g_autoptr (GArray) intervals = list_intervals (finding, cause, ledger);
  g_autoptr (RsView) inclusive = rs_view_new (ledger->run, NULL, RS_VIEW_INCLUSIVE);
  Inquiry self = { finding, cause, ledger, ledger->run, inclusive, intervals };
  finding->is_lower_bound = has_shorter_timers (&self);
  finding->work = rs_loads_mean (ledger->loads, ledger->totals[RS_LOAD_WORK]);
  if (finding->routine != RS_ROUTINE_NONE || finding->kind == RS_FINDING_PROFILER_COST)
    count_calls (&self);
  examine_idle_workers (&self);
  if (finding->kind == RS_FINDING_LOAD_IMBALANCE && finding->routine != RS_ROUTINE_JOIN)
    examine_imbalance (&self);
  else if (finding->kind == RS_FINDING_COMMUNICATION)
    examine_communication (&self);
  else if (finding->kind == RS_FINDING_IO)
    name_ranks_by_load (&self, RS_LOAD_IO, STANDING_OUT_FACTOR);
  else if (finding->kind == RS_FINDING_THREADING && finding->n_places > 0)
    examine_threads (&self);
  else if (finding->kind == RS_FINDING_GPU_COPIES || finding->kind == RS_FINDING_GPU_OVERHEAD)
    examine_gpus (&self);
}
