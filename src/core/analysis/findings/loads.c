#include "core/analysis/findings/loads.h"

#include <math.h>
#include <string.h>

#include "core/analysis/cells.h"
#include "core/analysis/findings/overlaps.h"
#include "core/analysis/findings/teams.h"

struct _RsLoads {
  RsRun *run;
  const RsPolling *polling;
  GPtrArray *metrics[RS_N_LOADS];
  gboolean has_measured_waiting;
  double *weights;
  gboolean has_workers;
  RsTeams *teams;

  /* The interval that was read last, with a value for each of its locations. */
  RsLocations at;
  guint n_masters;
  double *times[RS_N_LOADS];
  double *scratch;
  double *buffers;
};

static RsLoad
load_of (RsRole role)
{
  switch (role) {
  case RS_ROLE_WORK:
  case RS_ROLE_RUNTIME_WORK:
    return RS_LOAD_WORK;
  case RS_ROLE_IO:
    return RS_LOAD_IO;
  case RS_ROLE_COMMUNICATION:
  case RS_ROLE_WAITING:
    return RS_LOAD_BLOCKED;
  case RS_ROLE_REPEATED_WORK:
    return RS_LOAD_REPEATED_WORK;
  case RS_ROLE_THREADING:
    return RS_LOAD_THREADING;
  case RS_ROLE_OVERHEAD:
  case RS_ROLE_GPU_WORK:
    return RS_LOAD_OVERHEAD;
  default:
    return RS_N_LOADS;
  }
}

/* Looks for a metric with this role that is no part of the breakdown. Such a metric tells how much
 * of the communication is waiting. */
static gboolean
choose_waiting (RsLoads *self, RsRole role)
{
  const RsMetric *metric = rs_run_role (self->run, role);
  if (metric == NULL || rs_metric_is (metric, RS_METRIC_PART) || !rs_metric_has_values (metric))
    return FALSE;
  g_ptr_array_add (self->metrics[RS_LOAD_WAITING], (gpointer) metric);
  return TRUE;
}

static void
choose_metrics (RsLoads *self)
{
  for (guint load = 0; load < RS_N_LOADS; load++)
    self->metrics[load] = g_ptr_array_new ();
  for (guint i = 0; i < self->run->metrics.n_parts; i++) {
    const RsMetric *part = self->run->metrics.parts[i];
    if (load_of (part->role) == RS_N_LOADS || !rs_metric_has_values (part))
      continue;
    g_ptr_array_add (self->metrics[load_of (part->role)], (gpointer) part);
    if (part->role == RS_ROLE_WAITING)
      g_ptr_array_add (self->metrics[RS_LOAD_WAITING], (gpointer) part);
  }
  self->has_measured_waiting = choose_waiting (self, RS_ROLE_WAITING);
  if (!self->has_measured_waiting)
    choose_waiting (self, RS_ROLE_LATE_ARRIVAL);
}

static double *
require_load (RsLoads *self, RsLoad load)
{
  if (self->times[load] == NULL) {
    self->times[load] = self->buffers + (gsize) load * self->run->n_locations;
    memset (self->times[load], 0, self->at.n * sizeof (double));
  }
  return self->times[load];
}

/* Adds a metric to a load. If a run of statistics lacks the mean, the minimum is taken, since every
 * rank has at least that. */
static void
add_metric (RsLoads *self, const RsCells *cells, const RsMetric *metric, RsLoad load)
{
  guint interval = cells->members.at[0].interval;
  if (rs_values_row (metric->store, interval).locations.n == 0)
    return;
  double *restrict read = self->scratch;
  rs_cells_read (cells, metric, read);
  if (self->run->has_only_statistics && isnan (read[0]) && !cells->own)
    read[0] = rs_values_get (metric->store, interval, RS_STATISTIC_MIN);
  /* A kind of time that only the children have leaves a row of zeros here, which is skipped. */
  guint first = 0;
  while (first < self->at.n && !(read[first] > 0))
    first++;
  if (first == self->at.n)
    return;
  double *restrict times = require_load (self, load);
  for (guint i = first; i < self->at.n; i++)
    times[i] += read[i] > 0 ? read[i] : 0;
}

/* Moves the time of a polling loop's code from work to blocked time. */
static void
move_spin (RsLoads *self, const RsSpin *spin)
{
  double *work = self->times[RS_LOAD_WORK];
  double *blocked = require_load (self, RS_LOAD_BLOCKED);
  for (guint i = 0; i < self->n_masters; i++) {
    double polls = rs_run_stored_value (self->run, rs_run_role (self->run, RS_ROLE_CALLS),
                                        spin->poll, rs_locations_get (self->at, i));
    double spun = polls > 0 ? fmin (work[i], spin->time_per_poll * polls) : 0;
    work[i] -= spun;
    blocked[i] += spun;
  }
}

static void
read_locations (RsLoads *self, guint interval, gboolean own)
{
  const RsRun *run = self->run;
  const RsMember member = { 0, interval };
  g_auto (RsCells) cells =
      rs_cells_of (run, (RsMembers){ &member, 1 },
                   own && run->intervals[interval].end > interval + 1, self->has_workers, NULL);
  self->at = cells.at;
  self->n_masters = rs_locations_count_below (cells.at, run->n_slots);
  for (guint load = 0; load < RS_N_LOADS; load++) {
    self->times[load] = NULL;
    for (guint i = 0; i < self->metrics[load]->len; i++)
      add_metric (self, &cells, self->metrics[load]->pdata[i], load);
  }
}

static RsTeamRow
team_row (RsLoads *self)
{
  RsTeamRow row = { self->at, NULL, self->times[RS_LOAD_THREADING] };
  for (guint load = 0; load < RS_N_DISJOINT_LOADS; load++) {
    const double *times = self->times[load];
    for (guint i = 0; times != NULL && row.busy != NULL && i < self->at.n; i++)
      self->scratch[i] = row.busy[i] + times[i];
    if (times != NULL)
      row.busy = row.busy != NULL ? self->scratch : times;
  }
  if (row.busy == NULL)
    row.busy = memset (self->scratch, 0, self->at.n * sizeof (double));
  return row;
}

static void
survey_teams (RsLoads *self)
{
  read_locations (self, 0, FALSE);
  self->teams = rs_teams_new (self->run, team_row (self));
  for (guint i = 0; i < self->run->n_intervals; i = rs_next_counted_interval (self->run, i)) {
    read_locations (self, i, TRUE);
    rs_teams_survey (self->teams, team_row (self));
  }
}

/* Replaces each master's times by the means over its rank's threads. */
static void
fold_threads (RsLoads *self, double idle_workers[RS_N_DISJOINT_LOADS])
{
  const double *n_idle = rs_teams_prepare (self->teams, team_row (self));
  for (guint load = 0; load < RS_N_LOADS; load++) {
    if (self->times[load] == NULL)
      continue;
    for (guint i = 0; load < RS_N_DISJOINT_LOADS && i < self->n_masters; i++)
      idle_workers[load] += n_idle[i] * self->times[load][i] / self->run->n_counted;
    rs_teams_fold (self->teams, self->times[load]);
  }
}

RsLoadRow
rs_loads_read (RsLoads *self, guint interval)
{
  read_locations (self, interval, TRUE);
  const RsSpin *spin = rs_polling_get_spin (self->polling, interval);
  if (spin != NULL && self->times[RS_LOAD_WORK] != NULL)
    move_spin (self, spin);
  RsLoadRow row = { .slots = { self->at.at, self->n_masters } };
  if (self->has_workers)
    fold_threads (self, row.idle_workers);
  memcpy (row.times, self->times, sizeof row.times);
  return row;
}

void
rs_loads_add_to (RsLoads *self, guint interval, RsLoad load, double *by_slot)
{
  RsLoadRow row = rs_loads_read (self, interval);
  for (guint i = 0; row.times[load] != NULL && i < row.slots.n; i++)
    by_slot[rs_locations_get (row.slots, i)] += row.times[load][i];
}

RsLoads *
rs_loads_new (RsRun *run, const RsPolling *polling)
{
  RsLoads *self = g_new0 (RsLoads, 1);
  self->run = run;
  self->polling = polling;
  self->buffers = g_new (double, (gsize) (RS_N_LOADS + 1) * run->n_locations);
  self->scratch = self->buffers + (gsize) RS_N_LOADS * run->n_locations;
  self->weights = g_new0 (double, run->n_slots);
  for (guint i = 0; i < run->n_locations; i++)
    self->weights[run->locations[i].slot] += rs_location_is_counted (&run->locations[i]);
  for (guint slot = 0; slot < run->n_slots; slot++)
    self->weights[slot] /= run->n_counted;
  choose_metrics (self);
  self->has_workers = rs_run_has_workers (run);
  if (self->has_workers)
    survey_teams (self);
  return self;
}

void
rs_loads_free (RsLoads *self)
{
  for (guint load = 0; load < RS_N_LOADS; load++)
    g_ptr_array_unref (self->metrics[load]);
  g_free (self->weights);
  g_clear_pointer (&self->teams, rs_teams_free);
  g_free (self->buffers);
  g_free (self);
}

const double *
rs_loads_get_weights (const RsLoads *self)
{
  return self->weights;
}

double
rs_loads_mean (const RsLoads *self, const double *by_slot)
{
  double mean = 0;
  for (guint slot = 0; slot < self->run->n_slots; slot++)
    mean += self->weights[slot] * by_slot[slot];
  return mean;
}

gboolean
rs_loads_have_measured_waiting (const RsLoads *self)
{
  return self->has_measured_waiting;
}
