#include "core/analysis/findings/teams.h"

/* A worker with less than this share of its master's time in an interval is not in it. */
#define NEGLIGIBLE 1e-6

/* How much less time a rank's workers have than their master, summed over the workers. */
typedef struct {
  double absent;  /* from the workers that do not run the interval */
  double present; /* from the workers that do */
} Gap;

struct _RsTeams {
  const RsRun *run;
  double *n_workers; /* these three are by slot */
  double *idle;
  Gap *surveyed;

  /* The interval that was measured last. */
  RsLocations at;
  guint n_masters;
  guint *masters; /* for each other location, the index of its master; see find_masters */
  Gap *gaps;      /* these three are by master */
  double *n_idle;
  double *weights;
  guint *index_of_slot;
};

/* Finds each worker's master among the locations. Helper threads and GPU streams get the index
 * `n_masters`, which marks them as not counted. */
static void
find_masters (RsTeams *self, RsLocations at)
{
  if (at.at == self->at.at && at.n == self->at.n)
    return;
  self->at = at;
  self->n_masters = rs_locations_count_below (at, self->run->n_slots);
  for (guint i = 0; i < self->n_masters; i++) {
    self->index_of_slot[rs_locations_get (at, i)] = i;
    self->weights[i] = 1 / (1 + self->n_workers[rs_locations_get (at, i)]);
  }
  for (guint i = self->n_masters; i < at.n; i++) {
    const RsLocation *location = &self->run->locations[rs_locations_get (at, i)];
    self->masters[i] = location->kind == RS_LOCATION_WORKER ? self->index_of_slot[location->slot]
                                                            : self->n_masters;
  }
}

static void
measure_gaps (RsTeams *self, RsTeamRow row)
{
  find_masters (self, row.at);
  Gap *restrict gaps = self->gaps;
  for (guint i = 0; i < self->n_masters; i++)
    gaps[i] = (Gap){ self->n_workers[rs_locations_get (row.at, i)] * row.busy[i], 0 };
  for (guint i = self->n_masters; i < row.at.n; i++) {
    guint master = self->masters[i];
    if (master < self->n_masters && row.busy[i] > NEGLIGIBLE * row.busy[master]) {
      gaps[master].absent -= row.busy[master];
      gaps[master].present += MAX (row.busy[master] - row.busy[i], 0);
    }
  }
  /* A worker that has no time in a barrier was the last to arrive, and so does not count as
   * absent. */
  for (guint i = 0; row.synced != NULL && i < self->n_masters; i++)
    if (row.synced[i] > row.busy[i] / 2)
      gaps[i] = (Gap){ 0, gaps[i].absent + gaps[i].present };
}

RsTeams *
rs_teams_new (const RsRun *run, RsTeamRow whole)
{
  RsTeams *self = g_new (RsTeams, 1);
  *self = (RsTeams){ .run = run,
                     .n_workers = g_new0 (double, run->n_slots),
                     .idle = g_new0 (double, run->n_slots),
                     .surveyed = g_new0 (Gap, run->n_slots),
                     .masters = g_new (guint, run->n_locations),
                     .gaps = g_new (Gap, run->n_slots),
                     .n_idle = g_new (double, run->n_slots),
                     .weights = g_new (double, run->n_slots),
                     .index_of_slot = g_new0 (guint, run->n_slots) };
  for (guint i = run->n_slots; i < run->n_locations; i++)
    self->n_workers[run->locations[i].slot] += run->locations[i].kind == RS_LOCATION_WORKER;
  measure_gaps (self, whole);
  for (guint i = 0; i < self->n_masters; i++)
    self->idle[rs_locations_get (whole.at, i)] = self->gaps[i].absent + self->gaps[i].present;
  return self;
}

void
rs_teams_free (RsTeams *self)
{
  g_free (self->n_workers);
  g_free (self->idle);
  g_free (self->surveyed);
  g_free (self->masters);
  g_free (self->gaps);
  g_free (self->n_idle);
  g_free (self->weights);
  g_free (self->index_of_slot);
  g_free (self);
}

void
rs_teams_survey (RsTeams *self, RsTeamRow row)
{
  measure_gaps (self, row);
  for (guint i = 0; i < self->n_masters; i++) {
    self->surveyed[rs_locations_get (row.at, i)].absent += self->gaps[i].absent;
    self->surveyed[rs_locations_get (row.at, i)].present += self->gaps[i].present;
  }
}

const double *
rs_teams_prepare (RsTeams *self, RsTeamRow row)
{
  measure_gaps (self, row);
  for (guint i = 0; i < self->n_masters; i++) {
    guint slot = rs_locations_get (row.at, i);
    Gap all = self->surveyed[slot];
    double alone = MIN (self->idle[slot], all.absent);
    double together = MIN (self->idle[slot] - alone, all.present);
    double idle =
        self->gaps[i].absent > 0 && alone > 0 ? self->gaps[i].absent * alone / all.absent : 0;
    if (self->gaps[i].present > 0 && together > 0)
      idle += self->gaps[i].present * together / all.present;
    self->n_idle[i] = idle > 0 ? idle / row.busy[i] : 0;
  }
  return self->n_idle;
}

void
rs_teams_fold (const RsTeams *self, double *times)
{
  for (guint i = 0; i < self->n_masters; i++)
    times[i] *= 1 + self->n_idle[i];
  for (guint i = self->n_masters; i < self->at.n; i++)
    if (self->masters[i] < self->n_masters)
      times[self->masters[i]] += times[i];
  for (guint i = 0; i < self->n_masters; i++)
    times[i] *= self->weights[i];
}
