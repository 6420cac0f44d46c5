#include "core/analysis/derived.h"

#include <math.h>

/* Through rounding, the ranks' fractions of a count can add up to slightly more than the whole
 * number. */
#define COUNT_TOLERANCE 1e-9

static void
read_role (const RsCells *cells, RsRole role, double *values)
{
  rs_cells_read (cells, rs_run_role (cells->run, role), values);
}

static RsSpread
spread_of_cells (const RsCells *cells, const double *values, const RsRankSet *ranks)
{
  return rs_spread_of_row (cells->run, (RsRow){ cells->at, values }, ranks);
}

/* Replaces each value by how far it lies below the largest. */
static void
replace_by_shortfall (const RsCells *cells, double *values)
{
  double max = spread_of_cells (cells, values, NULL).max;
  for (guint i = 0; i < cells->at.n; i++)
    values[i] = max - values[i];
}

static void
own_time (const RsCells *cells, double *values)
{
  RsCells own = *cells;
  own.own = TRUE;
  read_role (&own, RS_ROLE_WALL_TIME, values);
}

static void
idle_time (const RsCells *cells, double *values)
{
  read_role (cells, RS_ROLE_WALL_TIME, values);
  replace_by_shortfall (cells, values);
}

static gboolean
is_work (const RsMetric *part)
{
  return part->role == RS_ROLE_WORK || part->role == RS_ROLE_RUNTIME_WORK;
}

static gboolean
is_lost (const RsMetric *part)
{
  return !rs_metric_is (part, RS_METRIC_USEFUL);
}

static void
sum_parts (const RsCells *cells, gboolean (*counts) (const RsMetric *), double *values)
{
  const RsMetricSet *metrics = &cells->run->metrics;
  g_autofree double *part_values = rs_cells_new_values (cells);
  rs_cells_fill (cells, 0, values);
  for (guint p = 0; p < metrics->n_parts; p++) {
    const RsMetric *part = metrics->parts[p];
    if (!counts (part) || (part->role != RS_ROLE_IDLE && !rs_metric_has_values (part)))
      continue;
    if (part->role == RS_ROLE_IDLE)
      idle_time (cells, part_values);
    else
      rs_cells_read (cells, part, part_values);
    for (guint i = 0; i < cells->at.n; i++)
      values[i] += part_values[i];
  }
}

static void
imbalance (const RsCells *cells, double *values)
{
  sum_parts (cells, is_work, values);
  replace_by_shortfall (cells, values);
}

static void
lost_time (const RsCells *cells, double *values)
{
  if (RS_CELLS_ANY (cells, doubtful))
    rs_cells_fill (cells, NAN, values);
  else
    sum_parts (cells, is_lost, values);
}

static void
total_time (const RsCells *cells, double *values)
{
  read_role (cells, RS_ROLE_WALL_TIME, values);
  double slowest = spread_of_cells (cells, values, NULL).max;
  for (guint i = 0; i < cells->at.n; i++)
    values[i] = isnan (values[i]) ? NAN : slowest;
}

/* Minima and maxima cannot be added or subtracted. They are therefore unknown for merged intervals,
 * and for own values that the file does not give itself. */
static RsSpread
spread_of_statistics (const RsCells *cells, const RsMetric *metric, const double *values)
{
  const RsRun *run = cells->run;
  guint first = cells->members.at[0].interval;
  gboolean is_leaf = run->intervals[first].end == first + 1;
  const RsMetric *own_time = rs_run_role (run, RS_ROLE_OWN_TIME);
  if (metric->role == RS_ROLE_WALL_TIME && cells->own && rs_metric_has_values (own_time))
    metric = own_time;
  else if (metric == own_time && !rs_metric_has_values (metric) && is_leaf)
    metric = rs_run_role (run, RS_ROLE_WALL_TIME);
  gboolean as_given = cells->members.n == 1 && rs_metric_has_values (metric) &&
                      (!cells->own || is_leaf || rs_metric_is (metric, RS_METRIC_EXCLUSIVE));
  RsSpread spread = {
    .n = MAX (run->rank_count, 1),
    .min = as_given ? rs_values_get (metric->store, first, RS_STATISTIC_MIN) : NAN,
    .mean = values[RS_STATISTIC_MEAN],
    .max = as_given ? rs_values_get (metric->store, first, RS_STATISTIC_MAX) : NAN,
    .sum = values[RS_STATISTIC_SUM],
  };
  gboolean is_unknown =
      isnan (spread.min) && isnan (spread.mean) && isnan (spread.max) && isnan (spread.sum);
  spread.n = is_unknown ? 0 : spread.n;
  return spread;
}

/* For an interval that has no values by rank, a file may still give the sum over all of them. */
static RsSpread
spread_of_sum (const RsCells *cells, const RsMetric *metric)
{
  const RsRun *run = cells->run;
  guint first = cells->members.at[0].interval;
  if (metric->role == RS_ROLE_OWN_TIME || g_strcmp0 (run->intervals[first].part, metric->id) == 0)
    metric = rs_run_role (run, RS_ROLE_WALL_TIME);
  const RsMetric *sums = rs_metric_set_find_summary (&run->metrics, metric, RS_COMBINE_SUM);
  double sum =
      sums != NULL && cells->members.n == 1 ? rs_run_stored_value (run, sums, first, 0) : NAN;
  if (isnan (sum) || run->rank_count == 0)
    return rs_spread_of (NULL, 0, NULL);
  return (RsSpread){ run->rank_count, NAN, sum / run->rank_count, NAN, .sum = sum };
}

static RsSpread
spread_of_metric (const RsScope *scope, const RsMetric *metric, gboolean over_threads,
                  void (*evaluate) (const RsCells *, const RsMetric *, double *))
{
  if (metric == NULL)
    return rs_spread_of (NULL, 0, NULL);
  g_auto (RsCells) cells =
      rs_cells_of (scope->run, scope->members, scope->own, over_threads, metric);
  const double *values = metric->role < RS_ROLE_OWN_TIME ? rs_cells_peek (&cells, metric) : NULL;
  g_autofree double *evaluated = values == NULL ? rs_cells_new_values (&cells) : NULL;
  if (values == NULL) {
    evaluate (&cells, metric, evaluated);
    values = evaluated;
  }
  if (rs_metric_is (metric, RS_METRIC_RANKLESS))
    return rs_spread_of (values, 1, NULL);
  if (scope->run->has_only_statistics)
    return spread_of_statistics (&cells, metric, values);
  RsSpread spread = spread_of_cells (&cells, values, scope->ranks);
  return cells.present.n == 0 && scope->ranks == NULL ? spread_of_sum (&cells, metric) : spread;
}

static RsSpread
thread_spread (const RsScope *scope, RsRole role)
{
  return spread_of_metric (scope, rs_run_role (scope->run, role), TRUE, rs_cells_read);
}

static gboolean
knows_useful_time (const RsRun *run, RsMembers members, gboolean own)
{
  const RsCells cells = { .run = run, .members = members };
  return !run->hides_efficiencies && !RS_CELLS_ANY (&cells, doubtful) &&
         (own || !RS_CELLS_ANY (&cells, hides_callees));
}

RsSpread
rs_scope_useful_spread (const RsScope *self)
{
  const RsRun *run = self->run;
  const RsMetric *useful = rs_run_role (run, RS_ROLE_USEFUL_TIME);
  const RsMetric *mean = rs_metric_set_find_summary (&run->metrics, useful, RS_COMBINE_MEAN);
  const RsMetric *max = rs_metric_set_find_summary (&run->metrics, useful, RS_COMBINE_MAX);

  if (useful == NULL || !knows_useful_time (run, self->members, self->own))
    return rs_spread_of (NULL, 0, NULL);
  if (self->ranks == NULL && mean != NULL && max != NULL) {
    RsSpread spread = { .n = run->rank_count, .min = NAN };
    spread.mean = spread_of_metric (self, mean, FALSE, rs_cells_read).max;
    spread.max = spread_of_metric (self, max, FALSE, rs_cells_read).max;
    spread.sum = spread.mean * spread.n;
    return spread;
  }
  /* The few ranks that were recorded say nothing certain about all that ran. */
  if (self->ranks == NULL && !rs_run_is_complete (run) && !run->has_only_statistics)
    return rs_spread_of (NULL, 0, NULL);
  RsSpread spread = thread_spread (self, RS_ROLE_USEFUL_TIME);
  return run->all_share_the_work ? rs_spread_with_zeros (spread, self->n_counted) : spread;
}

static double
ratio (double part, double whole)
{
  return whole > 0 ? part / whole : NAN;
}

/* The time that efficiencies are shares of: the longest of any master or worker, chosen or not,
 * since a worker can outlast its master. Rounding can make the useful time slightly longer, and it
 * is then taken instead. A larger excess fails the check after loading. */
static double
elapsed_time (RsScope scope, double most_useful_time)
{
  scope.ranks = NULL;
  RsSpread time = thread_spread (&scope, RS_ROLE_WALL_TIME);
  /* The ranks start and end a run or a phase together, so its mean can stand in for an unknown
   * maximum. That does not hold for a single timer. */
  guint first = scope.members.at[0].interval;
  gboolean is_timer = first > 0 && scope.run->intervals[first].end == first + 1;
  double longest = isnan (time.max) && !is_timer ? time.mean : time.max;
  return longest > 0 && most_useful_time > longest ? most_useful_time : longest;
}

static double
efficiency (const RsScope *scope)
{
  RsSpread useful = rs_scope_useful_spread (scope);
  return ratio (useful.mean, elapsed_time (*scope, fmax (useful.max, useful.mean)));
}

/* The load balance in a run of statistics. If an interval has no maximum of useful time, such as an
 * MPI call, the balance of its wall time is given instead. That would mislead for the root, since
 * all ranks end together however long they have waited. */
static double
balance_of_statistics (const RsScope *scope)
{
  RsSpread spread = rs_scope_useful_spread (scope);
  guint first = scope->members.at[0].interval;
  RsSpread time = thread_spread (scope, RS_ROLE_WALL_TIME);
  /* It would also mislead for an interval that holds both work and waiting, since the waiting evens
   * out the ranks' times. */
  gboolean is_mixed = spread.mean > 0 && spread.mean < 0.99 * time.mean;
  if (!(spread.max > 0) && first > 0 && !is_mixed)
    spread = time;
  /* A maximum that is printed with fewer digits can fall short of the mean. */
  return spread.max > 0 && spread.mean > spread.max ? 1 : ratio (spread.mean, spread.max);
}

static double
load_balance (const RsScope *scope)
{
  if (scope->run->has_only_statistics)
    return balance_of_statistics (scope);
  RsSpread useful = rs_scope_useful_spread (scope);
  /* Through rounding, the mean of equal values can come out slightly above them. */
  double mean = useful.min == useful.max ? useful.max : useful.mean;
  return scope->ranks != NULL && useful.n < 2 ? NAN : ratio (mean, useful.max);
}

static double
communication_efficiency (const RsScope *scope)
{
  double most = rs_scope_useful_spread (scope).max;
  return ratio (most, elapsed_time (*scope, most));
}

static void
efficiency_of_each (const RsCells *cells, double *values)
{
  const RsScope scope = { .run = cells->run, .members = cells->members, .own = cells->own };
  read_role (cells, RS_ROLE_USEFUL_TIME, values);
  double elapsed = knows_useful_time (cells->run, cells->members, cells->own)
                       ? elapsed_time (scope, spread_of_cells (cells, values, NULL).max)
                       : NAN;
  for (guint i = 0; i < cells->at.n; i++)
    values[i] = ratio (values[i], elapsed);
}

static void
unknown (const RsCells *cells, double *values)
{
  rs_cells_fill (cells, NAN, values);
}

static const struct {
  void (*of_each) (const RsCells *cells, double *values);
  double (*together) (const RsScope *scope); /* NULL where the metric's `combine` says how */
  gboolean compares_ranks;                   /* it needs each rank's value, which statistics lack */
  gboolean needs_lockstep;                   /* it is unknown where the ranks ran out of step */
} derived[RS_N_ROLES] = {
  [RS_ROLE_OWN_TIME] = { .of_each = own_time },
  [RS_ROLE_IDLE] = { idle_time, .compares_ranks = TRUE, .needs_lockstep = TRUE },
  [RS_ROLE_IMBALANCE] = { imbalance, .compares_ranks = TRUE, .needs_lockstep = TRUE },
  [RS_ROLE_LOST_TIME] = { lost_time, .needs_lockstep = TRUE },
  [RS_ROLE_TOTAL_TIME] = { total_time, .compares_ranks = TRUE },
  [RS_ROLE_EFFICIENCY] = { efficiency_of_each, efficiency, .compares_ranks = TRUE },
  [RS_ROLE_LOAD_BALANCE] = { unknown, .together = load_balance },
  [RS_ROLE_COMMUNICATION_EFFICIENCY] = { unknown, .together = communication_efficiency },
};

void
rs_cells_evaluate (const RsCells *cells, const RsMetric *metric, double *values)
{
  RsRole role = metric != NULL ? metric->role : RS_ROLE_NONE;
  if (derived[role].of_each == NULL)
    rs_cells_read (cells, metric, values);
  else if ((derived[role].compares_ranks && cells->run->has_only_statistics) ||
           (derived[role].needs_lockstep && RS_CELLS_ANY (cells, out_of_step)))
    unknown (cells, values);
  else
    derived[role].of_each (cells, values);
}

RsSpread
rs_scope_spread (const RsScope *self, const RsMetric *metric, gboolean over_threads)
{
  return spread_of_metric (self, metric, over_threads, rs_cells_evaluate);
}

gboolean
rs_metric_is_ratio (const RsMetric *metric)
{
  return derived[metric->role].together != NULL;
}

static double
count_ranks (const RsScope *self)
{
  g_auto (RsCells) cells = rs_cells_of (self->run, self->members, FALSE, FALSE, NULL);
  guint count = 0;
  for (guint i = 0; i < cells.at.n; i++)
    count += rs_rank_set_has (self->ranks, rs_locations_get (cells.at, i));
  return count;
}

/* The efficiency that the file states, or NaN. */
static double
stated_ratio (const RsScope *self, const RsMetric *metric)
{
  guint first = self->members.at[0].interval;
  if (!rs_metric_has_values (metric) || self->own || self->members.n > 1 ||
      self->run->intervals[first].doubtful)
    return NAN;
  return rs_run_stored_value (self->run, metric, first, 0);
}

double
rs_scope_value (const RsScope *self, const RsMetric *metric)
{
  if (rs_metric_is_ratio (metric)) {
    double stated = stated_ratio (self, metric);
    return isnan (stated) ? derived[metric->role].together (self) : stated;
  }
  RsSpread spread = rs_scope_spread (self, metric, FALSE);
  if (rs_metric_is (metric, RS_METRIC_RANKLESS))
    return spread.max;
  switch (metric->combine) {
  case RS_COMBINE_MAX:
    /* A file may lack the run's maximum, since those of its regions do not add up to it. The ranks
     * end together, so the mean stands in. */
    if (isnan (spread.max) && metric->role == RS_ROLE_WALL_TIME &&
        self->members.at[0].interval == 0)
      return spread.mean;
    return spread.max;
  case RS_COMBINE_MIN:
    return spread.min;
  case RS_COMBINE_MEAN:
    return spread.mean;
  case RS_COMBINE_EXTREME:
    return -spread.min > spread.max ? spread.min : spread.max;
  case RS_COMBINE_WHOLE_SUM:
    /* With only some ranks chosen, their share of the executions may be a fraction. */
    return self->ranks != NULL ? spread.sum : ceil (spread.sum * (1 - COUNT_TOLERANCE));
  case RS_COMBINE_RANKS:
    return count_ranks (self);
  case RS_COMBINE_SUM:
    break;
  }
  return spread.sum;
}
