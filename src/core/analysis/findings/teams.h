/* Combines the times of each rank's threads into one time for the rank.
 *
 * Profilers record nothing for a worker that stands idle. Here its idle time is charged to whatever
 * its master does meanwhile: while the master is in MPI for a second, all its idle workers lose
 * that second to MPI too.
 *
 * A worker can also be missing from one interval because it is busy in another. So its idle time is
 * only what it lacks of its master's time over the whole run. That is charged first to the
 * intervals that the master runs alone, and then to those in which the worker has less time. */
#pragma once

#include "core/model/run.h"

typedef struct _RsTeams RsTeams;

/* One interval's times, with a value for each of its locations. */
typedef struct {
  RsLocations at;
  const double *busy;   /* all of its time */
  const double *synced; /* the part spent on synchronizing threads, or NULL */
} RsTeamRow;

/* `whole` has the inclusive times of the root. The run must outlive it. */
RsTeams *rs_teams_new (const RsRun *run, RsTeamRow whole);
void rs_teams_free (RsTeams *self);

/* Call it for the own times of every interval, before any is folded. */
void rs_teams_survey (RsTeams *self, RsTeamRow row);

/* Prepares to fold the interval's times. Returns, for each of its masters, how many workers stand
 * idle meanwhile. */
const double *rs_teams_prepare (RsTeams *self, RsTeamRow row);
/* Replaces each master's value in `times` by the mean over its rank's threads, idle time
 * included. */
void rs_teams_fold (const RsTeams *self, double *times);
