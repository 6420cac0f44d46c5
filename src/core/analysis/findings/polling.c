#include "core/analysis/findings/polling.h"

#include <math.h>

#define FEWEST_POLLS 1000
#define LEAST_SHARE 0.001 /* of the run, in the call itself */
/* A region that runs less often than once in this many polls is outside the loop. */
#define MOST_POLLS_PER_PASS 100
/* With more work than this between two polls, the loop does something useful. */
#define MOST_WORK_PER_POLL 10e-6
/* A rank that polls longer must be waiting for work. So the other rank must work longer elsewhere,
 * by at least this share of the difference in polling. */
#define LEAST_EXPLAINED 0.25
#define NEARLY_ALL 0.9

typedef struct {
  guint interval;
  double time_per_poll;
  double time; /* the mean of its work that belongs to the loop */
} Member;

/* A loop is judged by two ranks: the one that polls most, and the one that polls least. */
typedef struct {
  RsView *own;
  const RsRun *run;
  guint poll;
  RsSpread polls;
  GArray *members;
  double work_on_most, work_on_least; /* in the members */
} Loop;

static double
stored (const Loop *self, RsRole role, guint interval, guint slot)
{
  return fmax (rs_run_stored_value (self->run, rs_run_role (self->run, role), interval, slot), 0);
}

static double
own_work (const Loop *self, guint interval, guint slot)
{
  double work = stored (self, RS_ROLE_WORK, interval, slot);
  RS_FOR_EACH_CHILD (self->run, interval, child)
    work -= stored (self, RS_ROLE_WORK, child, slot);
  return fmax (work, 0);
}

/* Whether the interval is inside the loop: it runs often on the rank that polls most, and far less
 * often on the rank that polls least. */
static gboolean
repeats_with_poll (const Loop *self, guint interval)
{
  double most = stored (self, RS_ROLE_CALLS, interval, self->polls.max_slot);
  double least = stored (self, RS_ROLE_CALLS, interval, self->polls.min_slot);
  return most * MOST_POLLS_PER_PASS > self->polls.max &&
         least / most < self->polls.min / self->polls.max + 0.25;
}

static void
add_member (Loop *self, guint interval, double time_per_poll)
{
  Member member = {
    interval, time_per_poll,
    fmin (rs_view_spread (self->own, interval, rs_run_role (self->run, RS_ROLE_WORK)).sum /
              self->run->n_slots,
          time_per_poll * self->polls.mean)
  };
  g_array_append_val (self->members, member);
  self->work_on_most +=
      fmin (own_work (self, interval, self->polls.max_slot), time_per_poll * self->polls.max);
  self->work_on_least +=
      fmin (own_work (self, interval, self->polls.min_slot), time_per_poll * self->polls.min);
}

/* Lists the intervals of the loop, and returns the one that contains it. That one may do real work
 * too, so only the part of its time that grows with the number of polls counts as polling. */
static guint
gather_members (Loop *self)
{
  const RsInterval *intervals = self->run->intervals;
  guint holder = intervals[self->poll].parent;
  while (holder > 0 && repeats_with_poll (self, holder))
    holder = intervals[holder].parent;
  double growth =
      own_work (self, holder, self->polls.max_slot) - own_work (self, holder, self->polls.min_slot);
  if (growth > 0)
    add_member (self, holder, growth / (self->polls.max - self->polls.min));
  for (guint i = holder + 1; i < intervals[holder].end;) {
    if (repeats_with_poll (self, i))
      add_member (self, i++, INFINITY);
    else
      i = intervals[i].end;
  }
  return holder;
}

static gboolean
waits_for_work_elsewhere (const Loop *self)
{
  guint most = self->polls.max_slot;
  guint least = self->polls.min_slot;
  double longer_polling = self->work_on_most + stored (self, RS_ROLE_WALL_TIME, self->poll, most) -
                          self->work_on_least - stored (self, RS_ROLE_WALL_TIME, self->poll, least);
  double longer_work = stored (self, RS_ROLE_WORK, 0, least) - self->work_on_least -
                       (stored (self, RS_ROLE_WORK, 0, most) - self->work_on_most);
  return self->work_on_most < MOST_WORK_PER_POLL * self->polls.max && longer_polling > 0 &&
         longer_work > LEAST_EXPLAINED * longer_polling;
}

/* A rank that never polls has made 0 calls. */
static RsSpread
count_polls (RsView *own, guint poll)
{
  const RsRun *run = rs_view_get_run (own);
  g_autofree double *calls = g_new (double, run->n_slots);
  rs_view_rank_values (own, poll, rs_run_role (run, RS_ROLE_CALLS), calls);
  for (guint slot = 0; slot < run->n_slots; slot++)
    calls[slot] = fmax (calls[slot], 0);
  return rs_spread_of (calls, run->n_slots, NULL);
}

static int
costliest_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const Member *) b)->time, ((const Member *) a)->time);
}

/* Lists the regions that the user could count as waiting. A class applies to every interval of the
 * same name, so a region that also does real work elsewhere is not listed. */
static void
list_regions (RsPollingLoop *summary, RsRun *run, GArray *members)
{
  g_autoptr (RsView) flat = rs_view_new (run, NULL, RS_VIEW_OWN | RS_VIEW_FLAT);
  g_autofree double *spun = g_new0 (double, run->n_intervals);
  g_array_sort (members, costliest_first);
  const Member *all = (const Member *) members->data;
  for (guint i = 0; i < members->len; i++)
    spun[rs_view_item_of (flat, all[i].interval)] += all[i].time;
  for (guint i = 0; i < members->len; i++) {
    guint region = rs_view_item_of (flat, all[i].interval);
    double work = rs_view_spread (flat, region, rs_run_role (run, RS_ROLE_WORK)).sum;
    if (run->intervals[region].part != NULL && spun[region] > 0 &&
        spun[region] * run->n_slots >= NEARLY_ALL * work &&
        rs_routine_of (run, region) == RS_ROUTINE_NONE) {
      g_array_append_val (summary->regions, all[i].interval);
      if (work <
          RS_BRIEF_CALL * rs_view_spread (flat, region, rs_run_role (run, RS_ROLE_CALLS)).sum)
        g_array_append_val (summary->brief_regions, all[i].interval);
    }
    summary->hidden_time += spun[region];
    spun[region] = 0;
  }
}

static gboolean
may_poll (const RsRun *run)
{
  return run->n_slots > 1 && rs_run_time_unit (run) == RS_UNIT_SECONDS &&
         rs_run_role (run, RS_ROLE_CALLS) != NULL && rs_run_role (run, RS_ROLE_WORK) != NULL &&
         rs_run_role (run, RS_ROLE_COMMUNICATION) != NULL;
}

RsPolling
rs_polling_find (RsView *own)
{
  RsRun *run = rs_view_get_run (own);
  RsPolling self = { g_hash_table_new_full (NULL, NULL, NULL, g_free), NULL };
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  RsPollingLoop costliest = { 0 };
  double most_time = 0;
  for (guint i = may_poll (run) ? 1 : run->n_intervals; i < run->n_intervals; i++) {
    if (rs_routine_of (run, i) != RS_ROUTINE_POLL || rs_polling_get_spin (&self, i) != NULL)
      continue;
    double time = rs_view_spread (own, i, rs_run_role (run, RS_ROLE_WALL_TIME)).max;
    if (!(time > LEAST_SHARE * rs_view_run_time (own)))
      continue;
    g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Member));
    Loop loop = { .own = own, .run = run, .poll = i, count_polls (own, i), found };
    if (loop.polls.max < FEWEST_POLLS || loop.polls.max < 2 * loop.polls.min)
      continue;
    guint holder = gather_members (&loop);
    if (!waits_for_work_elsewhere (&loop))
      continue;
    for (guint m = 0; m < found->len; m++) {
      const Member *member = &g_array_index (found, Member, m);
      if (g_hash_table_insert (self.spins, GUINT_TO_POINTER (member->interval),
                               g_memdup2 (&(RsSpin){ i, member->time_per_poll }, sizeof (RsSpin))))
        g_array_append_vals (members, member, 1);
    }
    if (time > most_time) {
      most_time = time;
      costliest = (RsPollingLoop){ .poll = i, .loop = holder, .polls = loop.polls.mean };
    }
  }
  if (most_time > 0) {
    costliest.regions = g_array_new (FALSE, FALSE, sizeof (guint));
    costliest.brief_regions = g_array_new (FALSE, FALSE, sizeof (guint));
    costliest.part = run->intervals[costliest.poll].part;
    list_regions (&costliest, run, members);
    self.loop = g_memdup2 (&costliest, sizeof costliest);
  }
  return self;
}

const RsSpin *
rs_polling_get_spin (const RsPolling *self, guint interval)
{
  return g_hash_table_lookup (self->spins, GUINT_TO_POINTER (interval));
}

void
rs_polling_loop_free (RsPollingLoop *self)
{
  if (self == NULL)
    return;
  g_array_unref (self->regions);
  g_array_unref (self->brief_regions);
  g_free (self);
}

void
rs_polling_clear (RsPolling *self)
{
  g_clear_pointer (&self->spins, g_hash_table_unref);
  g_clear_pointer (&self->loop, rs_polling_loop_free);
}
