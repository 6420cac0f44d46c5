/* Fills in the metrics of a report that has values for each rank. */
#include "core/formats/timer-reports/timers-private.h"

#include <glib/gi18n-lib.h>

/* Printed times are rounded, so the children together may exceed their parent by this share of its
 * time, plus this many seconds. */
#define ROUNDING_SHARE 0.005
#define ROUNDING_SECONDS 0.0005

typedef struct {
  RsTimersRun *run;
  GArray *ranks; /* int, rising */
  gsize n_slots;
  /* [interval * n_slots + slot], NaN where nothing was given; NULL if that is everywhere. */
  double *given[RS_N_TIMER_VALUES];
} Table;

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return *(const int *) a - *(const int *) b;
}

static GArray *
list_ranks (const RsTimers *timers)
{
  GArray *ranks = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < timers->rank_values->len; i++) {
    const RsRankValue *value = &g_array_index (timers->rank_values, RsRankValue, i);
    if (value->timer == timers->root && g_hash_table_add (seen, GINT_TO_POINTER (value->rank)))
      g_array_append_val (ranks, value->rank);
  }
  g_array_sort (ranks, compare_ranks);
  return ranks;
}

static gboolean
gather_values (Table *self, GError **error)
{
  const GArray *values = self->run->timers->rank_values;
  guint64 n_cells = (guint64) self->run->order->len * self->n_slots;
  for (guint i = 0; i < values->len; i++) {
    const RsRankValue *value = &g_array_index (values, RsRankValue, i);
    double **cells = &self->given[value->which];
    guint slot = 0;
    if (!g_array_binary_search (self->ranks, &value->rank, compare_ranks, &slot))
      continue;
    if (*cells == NULL) {
      *cells = rs_try_alloc (n_cells, sizeof (double), error);
      if (*cells == NULL)
        return FALSE;
      for (gsize cell = 0; cell < n_cells; cell++)
        (*cells)[cell] = NAN;
    }
    double *cell = &(*cells)[value->timer->interval * self->n_slots + slot];
    *cell = (isnan (*cell) ? 0 : *cell) + value->value;
  }
  return TRUE;
}

static double
given (const Table *self, RsTimerValue which, const RsTimer *timer, gsize slot)
{
  const double *cells = self->given[which];
  return cells != NULL ? cells[timer->interval * self->n_slots + slot] : NAN;
}

static double
or_zero (double value)
{
  return isnan (value) ? 0 : value;
}

static double
time_of_children (const Table *self, const RsTimer *timer, gsize slot)
{
  double time = 0;
  RS_FOR_EACH_TIMER_IN (timer, child)
    time += child->counted_elsewhere ? 0 : or_zero (given (self, RS_TIMER_TIME, child, slot));
  return time;
}

static gboolean
children_exceed (const Table *self, const RsTimer *timer)
{
  for (gsize slot = 0; timer->first_child != NULL && slot < self->n_slots; slot++)
    if (isnan (given (self, RS_TIMER_OWN_TIME, timer, slot)) &&
        time_of_children (self, timer, slot) >
            given (self, RS_TIMER_TIME, timer, slot) * (1 + ROUNDING_SHARE) + ROUNDING_SECONDS)
      return TRUE;
  return FALSE;
}

/* A timer with several callers is listed under just one of them, but with the time of all its
 * calls. If a timer's children do not fit into it, such children are counted elsewhere. If the rest
 * still do not fit, they are marked as overlapping. */
static void
set_apart_what_does_not_fit (const Table *self, RsTimer *timer)
{
  if (timer->children_overlap || !children_exceed (self, timer))
    return;
  RS_FOR_EACH_TIMER_IN (timer, child)
    child->counted_elsewhere |= child->has_other_callers;
  timer->children_overlap = children_exceed (self, timer);
}

/* Works out a timer's breakdown on one rank: its children's parts, plus its own time in its own
 * class. `own` is NaN if the own time is unknown, and the whole time is then in that class. */
static void
set_parts (const Table *self, const RsTimer *timer, gsize slot, double own, double *const *parts)
{
  gsize cell = timer->interval * self->n_slots + slot;
  double time = given (self, RS_TIMER_TIME, timer, slot);
  double children = isnan (own) ? 0 : time_of_children (self, timer, slot);
  double inside = isnan (own) ? 0 : MAX (time - own, 0);
  /* When the report prints an own time, the time inside the children follows from it more exactly
   * than from the sum of their rounded times. If the two nearly agree, the children's parts are
   * scaled to fit. */
  gboolean is_rounding = children > 0 && fabs (children - inside) <= 4 * ROUNDING_SHARE * time;
  double scale = is_rounding ? inside / children : 1;
  RS_FOR_EACH_TIMER_IN (timer, child)
    for (guint i = 0; children > 0 && !child->counted_elsewhere && i < RS_N_TIME_CLASSES; i++)
      if (parts[i] != NULL)
        parts[i][cell] += scale * parts[i][child->interval * self->n_slots + slot];
  double rest = isnan (own) ? time : own;
  /* A child that is counted elsewhere is listed under its most frequent caller. That caller's own
   * time then includes much of the child's time, which should keep the child's class. */
  RS_FOR_EACH_TIMER_IN (timer, child) {
    if (child->counted_elsewhere && !isnan (own) && child->class < RS_N_TIME_CLASSES) {
      double held = fmin (rest, or_zero (given (self, RS_TIMER_TIME, child, slot)));
      parts[child->class][cell] += held;
      rest -= held;
    }
  }
  if (timer->class < RS_N_TIME_CLASSES)
    parts[timer->class][cell] += rest;
  /* Time that is neither the timer's own nor its children's occurs only in mpiP's reports, where
   * all that is not own time is spent in MPI. */
  if (!is_rounding && inside > children)
    parts[RS_TIME_COMMUNICATION][cell] += inside - children;
}

static void
fill_cell (const Table *self, const RsTimer *timer, gsize slot, double *const *values,
           double *const *parts)
{
  gsize cell = timer->interval * self->n_slots + slot;
  double time = given (self, RS_TIMER_TIME, timer, slot);
  double own = given (self, RS_TIMER_OWN_TIME, timer, slot);
  if (isnan (own) && !timer->children_overlap && !timer->hides_callees)
    own = fmax (time - time_of_children (self, timer, slot), 0);
  for (guint which = 0; which < RS_N_TIMER_VALUES; which++) {
    if (values[which] == NULL)
      continue;
    double value = which == RS_TIMER_OWN_TIME ? own : given (self, which, timer, slot);
    values[which][cell] = which > RS_TIMER_CALLS ? or_zero (value) : value;
    RS_FOR_EACH_TIMER_IN (timer, child)
      if (which > RS_TIMER_CALLS)
        values[which][cell] += values[which][child->interval * self->n_slots + slot];
  }
  set_parts (self, timer, slot, own, parts);
}

static gboolean
has_only_sums (const RsTimer *timer)
{
  return !isnan (timer->values[RS_TIMER_TIME].sum);
}

static void
fill_values (const Table *self)
{
  const RsTimersRun *run = self->run;
  double *values[RS_N_TIMER_VALUES] = { 0 };
  double *parts[RS_N_TIME_CLASSES] = { 0 };
  for (guint i = 0; i < RS_N_TIMER_VALUES; i++)
    values[i] = run->values[i] != NULL ? rs_builder_values (run->builder, run->values[i]) : NULL;
  for (guint i = 0; i < RS_N_TIME_CLASSES; i++)
    parts[i] = run->parts[i] != NULL ? rs_builder_values (run->builder, run->parts[i]) : NULL;
  for (guint i = run->order->len; i-- > 0 && rs_builder_check (run->builder, NULL);) {
    const RsTimer *timer = run->order->pdata[i];
    for (guint slot = 0; slot < self->n_slots; slot++) {
      if (!isnan (given (self, RS_TIMER_TIME, timer, slot)))
        fill_cell (self, timer, slot, values, parts);
      else
        rs_builder_set_absent (run->builder, i, slot);
    }
  }
  if (run->useful_time != NULL && rs_builder_check (run->builder, NULL))
    rs_builder_set_store (run->builder, run->useful_time, run->parts[RS_TIME_COMPUTATION]->store);
}

/* Adds a metric such as time_sum for the timers that have only a sum over the ranks. */
static void
add_sums_of (const RsTimersRun *run, const RsMetric *metric, const char *label, RsTimerValue which)
{
  g_autofree char *id = g_strconcat (metric->id, "_sum", NULL);
  RsMetric *sums = NULL;
  for (guint i = 1; i < run->order->len; i++) {
    const RsTimer *timer = run->order->pdata[i];
    if (!has_only_sums (timer))
      continue;
    if (sums == NULL)
      sums = rs_timers_run_add_rankless (
          run, (RsMetric){ id, label, N_ ("Given where the report leaves out some ranks' rows"),
                           metric->unit, RS_COMBINE_SUM, .summarises = metric->id });
    rs_builder_set_value (run->builder, sums, i, 0, timer->values[which].sum);
  }
}

gboolean
rs_timers_run_fill_by_rank (RsTimersRun *self, GError **error)
{
  const RsTimers *timers = self->timers;
  g_autoptr (GArray) ranks = list_ranks (timers);
  if (ranks->len == 0)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("the report lacks the total time of its ranks"));
  Table table = { .run = self, .ranks = ranks, .n_slots = ranks->len };
  guint last_rank = (guint) g_array_index (ranks, int, ranks->len - 1);
  rs_builder_set_ranks (self->builder, last_rank < timers->rank_count ? timers->rank_count : 0,
                        ranks->len);
  for (guint slot = 0; slot < ranks->len; slot++) {
    int rank = g_array_index (ranks, int, slot);
    rs_builder_set_rank (
        self->builder, slot, rank,
        timers->hosts != NULL ? g_tree_lookup (timers->hosts, GINT_TO_POINTER (rank)) : NULL);
  }
  gboolean is_gathered = rs_builder_check (self->builder, error) && gather_values (&table, error);
  if (is_gathered) {
    for (guint i = 0; i < self->order->len; i++)
      set_apart_what_does_not_fit (&table, self->order->pdata[i]);
    rs_timers_run_describe (self);
    fill_values (&table);
    add_sums_of (self, self->values[RS_TIMER_TIME], N_ ("Time of all ranks"), RS_TIMER_TIME);
    if (self->values[RS_TIMER_CALLS] != NULL)
      add_sums_of (self, self->values[RS_TIMER_CALLS], N_ ("Calls of all ranks"), RS_TIMER_CALLS);
  }
  for (guint i = 0; i < RS_N_TIMER_VALUES; i++)
    g_free (table.given[i]);
  return is_gathered;
}
