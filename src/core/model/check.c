#include "core/model/check.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/text.h"
#include "core/model/row-sum.h"

/* Timers start one after another and files round their numbers, so a small excess is normal. It
 * counts as a failure only if it is above both this share of the interval's time and this share of
 * the run's time. */
#define SHARE_OF_INTERVAL 0.01
#define SHARE_OF_RUN 0.001
#define LONGEST_NAME 80

typedef enum {
  RULE_CHILDREN,
  RULE_PARTS,
  RULE_USEFUL_TIME,
} Rule;

typedef struct {
  Rule rule;
  guint interval;
  guint location;
  double whole;
  double excess; /* 0 when the rule holds */
} Failure;

typedef struct {
  RsRun *run;
  RsValues *wall;
  RsRowSum *sum;
  double least_excess;
  Failure worst;
} Check;

/* In a run of statistics only the means are checked, because minima and maxima do not add up. */
static RsRow
row_of (const Check *self, RsValues *store, guint interval)
{
  RsRow row = rs_values_row (store, interval);
  if (self->run->has_only_statistics)
    row.locations.n = MIN (row.locations.n, RS_STATISTIC_MEAN + 1);
  return row;
}

static double
longest (RsRow row)
{
  double time = 0;
  for (guint i = 0; i < row.locations.n; i++)
    time = row.values[i] > time ? row.values[i] : time;
  return time;
}

/* Compares the rows that were added to `self->sum` with the interval's wall time, and returns the
 * largest excess on any location. It leaves the sum empty. */
static Failure
find_excess (Check *self, Rule rule, guint interval)
{
  Failure failure = { rule, interval, 0, 0, 0 };
  rs_row_sum_add (self->sum, row_of (self, self->wall, interval), -1);
  RsRow excess = rs_row_sum_take (self->sum, FALSE);
  for (guint i = 0; i < excess.locations.n; i++) {
    if (G_LIKELY (!(excess.values[i] > self->least_excess && excess.values[i] > failure.excess)))
      continue;
    guint location = rs_locations_get (excess.locations, i);
    double whole = rs_values_get (self->wall, interval, location);
    if (excess.values[i] > SHARE_OF_INTERVAL * whole)
      failure = (Failure){ rule, interval, location, whole, excess.values[i] };
  }
  return failure;
}

static void
note (Check *self, Failure failure)
{
  RsInterval *intervals = self->run->intervals;
  if (failure.excess == 0)
    return;
  if (failure.excess > self->worst.excess)
    self->worst = failure;
  intervals[failure.interval].children_exceed |= failure.rule == RULE_CHILDREN;
  /* The enclosing intervals include the same error. They are marked too, up to the first one in
   * which the error is negligible. */
  for (guint i = failure.interval;
       i != RS_NO_INTERVAL &&
       failure.excess > SHARE_OF_INTERVAL * rs_values_get (self->wall, i, failure.location);
       i = intervals[i].parent)
    intervals[i].doubtful = TRUE;
}

static Failure
check_children (Check *self, guint interval, gboolean all_of_them)
{
  const RsRun *run = self->run;
  RS_FOR_EACH_CHILD (run, interval, child)
    if (!run->intervals[child].counted_elsewhere &&
        (all_of_them || !run->intervals[child].hides_callees))
      rs_row_sum_add (self->sum, row_of (self, self->wall, child), 1);
  return find_excess (self, RULE_CHILDREN, interval);
}

static void
check_interval (Check *self, guint interval)
{
  RsRun *run = self->run;
  RsInterval *place = &run->intervals[interval];
  if (place->end > interval + 1 && !place->children_overlap &&
      check_children (self, interval, TRUE).excess > 0) {
    /* In a flat profile a region's time includes its callees, which are also its siblings. That
     * overlap is no fault, so the check is repeated without such regions. */
    Failure failure = check_children (self, interval, FALSE);
    place->children_overlap = failure.excess == 0;
    note (self, failure);
  }

  for (guint i = 0; i < run->metrics.n_parts; i++)
    rs_row_sum_add (self->sum, row_of (self, run->metrics.parts[i]->store, interval), 1);
  note (self, find_excess (self, RULE_PARTS, interval));

  const RsMetric *useful = rs_run_role (run, RS_ROLE_USEFUL_TIME);
  if (useful != NULL) {
    rs_row_sum_add (self->sum, row_of (self, useful->store, interval), 1);
    note (self, find_excess (self, RULE_USEFUL_TIME, interval));
  }
}

static char *
describe_place (const RsRun *run, Failure failure)
{
  g_autofree char *name = rs_text_shorten (run->intervals[failure.interval].label, LONGEST_NAME);
  const RsLocation *location = &run->locations[failure.location];
  int rank = run->ranks[location->slot].number;
  if (rank == RS_UNKNOWN_RANK)
    return g_strdup_printf (_ ("“%s”"), name);
  if (run->n_locations == run->n_slots)
    return g_strdup_printf (_ ("“%s” on rank %d"), name, rank);
  return g_strdup_printf (_ ("“%s” on rank %d, thread %u"), name, rank, location->thread);
}

static char *
describe (const RsRun *run, Failure failure)
{
  g_autofree char *place = describe_place (run, failure);
  RsShortText whole = rs_format (failure.whole, rs_run_time_unit (run));
  RsShortText sum = rs_format (failure.whole + failure.excess, rs_run_time_unit (run));
  g_autofree char *cause = g_strdup_printf (
      failure.rule == RULE_CHILDREN ? _ ("%s takes %s, but the intervals in it take %s.")
      : failure.rule == RULE_PARTS  ? _ ("%s takes %s, but its parts take %s.")
                                    : _ ("%s takes %s, but its useful time is %s."),
      place, whole.text, sum.text);
  return g_strdup_printf (_ ("The times do not add up: %s The file is faulty or was misread, and "
                             "the figures that rest on this are left empty."),
                          cause);
}

char *
rs_run_check_sums (RsRun *run)
{
  const RsMetric *wall = rs_run_role (run, RS_ROLE_WALL_TIME);
  if (wall == NULL || !rs_metric_is (wall, RS_METRIC_ADDITIVE) ||
      rs_metric_is (wall, RS_METRIC_MIXES_STATISTICS) || run->is_difference)
    return NULL;
  g_autoptr (RsRowSum) sum = rs_row_sum_new (run->n_locations);
  Check self = { .run = run, .wall = wall->store, .sum = sum };
  self.least_excess = SHARE_OF_RUN * longest (row_of (&self, self.wall, 0));
  for (guint interval = 0; interval < run->n_intervals; interval++)
    check_interval (&self, interval);
  return self.worst.excess > 0 ? describe (run, self.worst) : NULL;
}
