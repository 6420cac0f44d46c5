#include "core/analysis/findings/causes.h"

/* Shares of a cause's time. A region is named in the finding if it has NAMED_SHARE. */
#define NAMED_SHARE 0.12
#define GOOD_PART 0.6
#define MOST 0.8
#define NEARLY_ALL 0.95

#define MOST_JOINED_CALLERS 16

typedef struct {
  guint region;
  guint costliest; /* of its intervals */
  double costliest_time;
  double time;
  double most_work; /* on the busiest rank of each interval */
} Place;

static int
compare_losses (gconstpointer first, gconstpointer second)
{
  const RsLoss *a = first;
  const RsLoss *b = second;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  if (a->cause != b->cause)
    return a->cause < b->cause ? -1 : 1;
  return (a->interval > b->interval) - (a->interval < b->interval);
}

/* Sorts the losses, and returns an RsCause for each group that has the same kind and cause. */
static GArray *
gather (GArray *losses)
{
  GArray *causes = g_array_new (FALSE, FALSE, sizeof (RsCause));
  g_array_sort (losses, compare_losses);
  for (guint i = 0; i < losses->len; i++) {
    const RsLoss *loss = &g_array_index (losses, RsLoss, i);
    if (i == 0 || loss->kind != loss[-1].kind || loss->cause != loss[-1].cause)
      g_array_append_vals (causes, &(RsCause){ .losses = loss }, 1);
    RsCause *cause = &g_array_index (causes, RsCause, causes->len - 1);
    cause->n_losses++;
    cause->time += loss->time;
  }
  return causes;
}

static guint
costliest_interval (const RsCause *cause)
{
  const RsLoss *costliest = cause->losses;
  for (guint i = 1; i < cause->n_losses; i++)
    costliest = cause->losses[i].time > costliest->time ? &cause->losses[i] : costliest;
  return costliest->interval;
}

static gboolean
is_listed (const GArray *listed, RsFindingKind kind, guint cause)
{
  for (guint i = 0; i < listed->len; i++) {
    const RsLoss *loss = g_array_index (listed, RsCause, i).losses;
    if (loss->kind == kind && loss->cause == cause)
      return TRUE;
  }
  return FALSE;
}

/* A function and its callee that both do I/O, or both have overhead, are one cause: that of the
 * outermost such caller. Communication is not joined in this way, because nested loops have
 * exchanges of their own. */
static guint
cause_of_callers (const RsLedger *ledger, const GArray *listed, const RsLoss *loss)
{
  guint cause = loss->cause;
  guint interval = loss->interval;
  if (interval > 0 && rs_ledger_region_of (ledger, interval) != cause)
    interval = ledger->run->intervals[interval].parent;
  for (guint step = 0; interval > 0 && step < MOST_JOINED_CALLERS; step++) {
    interval = ledger->run->intervals[interval].parent;
    if (interval == 0 || !is_listed (listed, loss->kind, rs_ledger_region_of (ledger, interval)))
      break;
    cause = rs_ledger_region_of (ledger, interval);
  }
  return cause;
}

static gboolean
is_same_call (const RsLedger *ledger, guint a, guint b)
{
  return a > 0 && b > 0 && rs_ledger_region_of (ledger, a) == rs_ledger_region_of (ledger, b) &&
         rs_ledger_region_of (ledger, ledger->run->intervals[a].parent) ==
             rs_ledger_region_of (ledger, ledger->run->intervals[b].parent);
}

/* Two exchanges are one cause if both lose most in the same MPI call made by the same function.
 * Returns the first listed cause of which that is true, which may be this one. */
static guint
cause_with_same_call (const RsLedger *ledger, const GArray *listed, const RsCause *cause)
{
  guint interval = costliest_interval (cause);
  const RsCause *twin = (const RsCause *) listed->data;
  while (twin->losses != cause->losses &&
         (twin->losses->kind != cause->losses->kind ||
          !is_same_call (ledger, interval, costliest_interval (twin))))
    twin++;
  return twin->losses->cause;
}

static GArray *
keep_listed (const GArray *causes, double least)
{
  GArray *listed = g_array_new (FALSE, FALSE, sizeof (RsCause));
  for (guint i = 0; i < causes->len; i++)
    if (g_array_index (causes, RsCause, i).time >= least)
      g_array_append_vals (listed, &g_array_index (causes, RsCause, i), 1);
  return listed;
}

GArray *
rs_causes_new (const RsLedger *ledger, GArray *losses)
{
  double least = RS_LEAST_FINDING_SHARE * ledger->run_time;
  g_autoptr (GArray) apart = gather (losses);
  g_autoptr (GArray) listed = keep_listed (apart, least);
  g_autofree guint *joined = g_new0 (guint, losses->len + 1);
  for (guint i = 0, next = 0; i < apart->len; i++) {
    const RsCause *cause = &g_array_index (apart, RsCause, i);
    RsFindingKind kind = cause->losses->kind;
    /* Causes of one kind that are too small to list may be worth listing together. */
    gboolean is_small =
        cause->time < least && cause->losses->cause != RS_CAUSE_OF_ROUTINE (RS_ROUTINE_START_UP);
    guint common = is_small ? RS_CAUSE_SCATTERED
                   : kind == RS_FINDING_COMMUNICATION && cause->time >= least
                       ? cause_with_same_call (ledger, listed, cause)
                       : cause->losses->cause;
    gboolean joins_callers =
        (kind == RS_FINDING_IO || kind == RS_FINDING_OVERHEAD) && common < ledger->run->n_intervals;
    for (guint n = 0; n < cause->n_losses; n++)
      joined[next++] =
          joins_callers ? cause_of_callers (ledger, listed, &cause->losses[n]) : common;
  }
  for (guint i = 0; i < losses->len; i++)
    g_array_index (losses, RsLoss, i).cause = joined[i];
  g_autoptr (GArray) together = gather (losses);
  return keep_listed (together, least);
}

static int
costliest_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const Place *) b)->time, ((const Place *) a)->time);
}

/* Sums the cause's losses by region, or with `by_caller` by the region that calls each interval.
 * The costliest come first. */
static GArray *
list_places (const RsCause *self, const RsLedger *ledger, gboolean by_caller)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (Place));
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  for (const RsLoss *loss = self->losses; loss < self->losses + self->n_losses; loss++) {
    guint interval = ledger->outer_calls[loss->interval];
    if (by_caller && interval > 0)
      interval = ledger->run->intervals[interval].parent;
    guint region = rs_ledger_region_of (ledger, interval);
    guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, GUINT_TO_POINTER (region)));
    if (number == 0) {
      g_array_append_vals (places, &(Place){ .region = region, .costliest = interval }, 1);
      number = places->len;
      g_hash_table_insert (numbers, GUINT_TO_POINTER (region), GUINT_TO_POINTER (number));
    }
    Place *place = &g_array_index (places, Place, number - 1);
    const RsLedgerEntry *entry = &ledger->entries[loss->interval];
    place->time += loss->time;
    place->most_work += entry->times[RS_LOAD_WORK] + entry->unevenness[RS_LOAD_WORK];
    if (loss->time > place->costliest_time) {
      place->costliest = interval;
      place->costliest_time = loss->time;
    }
  }
  g_array_sort (places, costliest_first);
  return places;
}

/* The deepest interval that contains most of the cause. The losses are in pre-order, so it must
 * contain the one at which their running sum passes a half. The search climbs up from there. */
static guint
find_holder (const RsCause *self, const RsRun *run)
{
  guint first = 0;
  double held = self->losses[0].time;
  while (held < self->time / 2 && first + 1 < self->n_losses)
    held += self->losses[++first].time;
  guint holder = self->losses[first].interval;
  guint end = first;
  for (held = 0; holder > 0; holder = run->intervals[holder].parent) {
    for (; first > 0 && self->losses[first - 1].interval >= holder; first--)
      held += self->losses[first - 1].time;
    for (; end < self->n_losses && self->losses[end].interval < run->intervals[holder].end; end++)
      held += self->losses[end].time;
    if (held >= MOST * self->time)
      break;
  }
  return holder;
}

/* The time of all places that begin at the same line as the first. They may differ only in a tag,
 * such as the number of an iteration. */
static double
time_at_line (const GArray *places, const RsRun *run)
{
  const RsInterval *first = &run->intervals[g_array_index (places, Place, 0).region];
  double time = 0;
  for (guint i = 0; first->source != NULL && first->line > 0 && i < places->len; i++) {
    const Place *place = &g_array_index (places, Place, i);
    const RsInterval *region = &run->intervals[place->region];
    time += region->source == first->source && region->line == first->line ? place->time : 0;
  }
  return time;
}

static gboolean
holds (const RsRun *run, guint outer, guint inner)
{
  return outer < inner && inner < run->intervals[outer].end;
}

static guint
count_namesakes (RsRun *run, guint interval)
{
  return rs_tree_find (rs_run_get_tree (run, RS_TREE_FLAT), interval)->members.n;
}

/* An interval that users can find by its name: the nearest one that contains most of the cause and
 * whose name occurs only once. Failing that, it is the root. */
static guint
find_landmark (const RsCause *self, RsRun *run, guint below)
{
  guint holder = find_holder (self, run);
  while (holder > 0 && (holder == below || count_namesakes (run, holder) > 1))
    holder = run->intervals[holder].parent;
  return holder;
}

/* Adds the caller where the name alone would not say where to look: for a library routine, or for a
 * region that occurs at several places in the tree. */
static void
name_caller (const RsCause *self, const RsLedger *ledger, RsFinding *finding)
{
  RsRun *run = ledger->run;
  guint n_namesakes = count_namesakes (run, finding->interval);
  if (rs_routine_starts_or_ends (finding->routine) || rs_is_call_site (run, finding->interval) ||
      (finding->routine == RS_ROUTINE_NONE &&
       (n_namesakes == 1 || finding->kind == RS_FINDING_LOAD_IMBALANCE)))
    return;
  g_autoptr (GArray) callers = list_places (self, ledger, TRUE);
  const Place *caller = &g_array_index (callers, Place, 0);
  if (finding->kind == RS_FINDING_IO && caller->time < NEARLY_ALL * self->time) {
    finding->caller = find_landmark (self, run, finding->interval);
  } else if (caller->time >=
             (finding->routine == RS_ROUTINE_NONE ? NEARLY_ALL : GOOD_PART) * self->time) {
    finding->caller = caller->costliest;
    finding->has_other_callers = caller->time < NEARLY_ALL * self->time;
  } else if (rs_routine_exchanges (finding->routine)) {
    guint holder = find_holder (self, run);
    finding->caller = holder != finding->interval ? holder : 0;
  }
}

/* Whether the first `n` places can be named without adding "and elsewhere". Readers check a stake
 * against those regions' rows in the tree, so they must have nearly all of it. An imbalance among
 * known ranks is in no row, and need only stay within the time of the busiest rank. */
static gboolean
places_suffice (const RsCause *self, const RsRun *run, const Place *places, guint n)
{
  double time = 0;
  double most_work = 0;
  for (guint i = 0; i < n; i++) {
    time += places[i].time;
    most_work += places[i].most_work;
  }
  if (self->losses[0].kind == RS_FINDING_LOAD_IMBALANCE && !run->has_only_statistics)
    return time >= MOST * self->time && most_work >= self->time;
  return time >= NEARLY_ALL * self->time;
}

void
rs_cause_locate (const RsCause *self, const RsLedger *ledger, RsFinding *finding)
{
  g_autoptr (GArray) list = list_places (self, ledger, FALSE);
  const Place *places = (const Place *) list->data;
  for (guint i = 0; i < MIN (list->len, RS_MOST_PLACES); i++) {
    if (places[i].time < NAMED_SHARE * self->time)
      break;
    finding->places[finding->n_places++] = places[i].costliest;
  }
  if (!places_suffice (self, ledger->run, places, finding->n_places))
    finding->n_other_places = list->len - finding->n_places;
  if (finding->n_places == 0) {
    finding->is_at_one_line = time_at_line (list, ledger->run) >= MOST * self->time;
    finding->interval =
        finding->is_at_one_line ? places[0].costliest : find_holder (self, ledger->run);
    return;
  }
  /* A caller is named before its callee, provided that it loses at least half as much itself. */
  for (guint i = 1; i < finding->n_places; i++) {
    guint place = finding->places[i];
    if (place > 0 && holds (ledger->run, place, finding->places[0]) &&
        places[i].time > places[0].time / 2) {
      finding->places[i] = finding->places[0];
      finding->places[0] = place;
    }
  }
  finding->interval = finding->places[0];
  /* Small causes that are listed together have no one routine to advise on. */
  if (self->losses[0].cause == RS_CAUSE_SCATTERED && places[0].time < MOST * self->time)
    return;
  finding->routine = rs_routine_of (ledger->run, finding->interval);
  name_caller (self, ledger, finding);
}
