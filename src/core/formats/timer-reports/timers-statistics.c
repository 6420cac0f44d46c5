/* Fills in the metrics of a report that has only statistics over its ranks. Means and sums add up
 * along the tree. The minima and maxima of different timers come from different ranks, so their
 * sums are only bounds. */
#include "core/formats/timer-reports/timers-private.h"

#include <glib/gi18n-lib.h>

/* The time of several timers together. */
typedef struct {
  double mean, sum;
  double sum_of_minima, sum_of_maxima;
  double widest_range; /* the largest max - min of any one timer */
  guint n_terms;
  RsStatistics first;
} Total;

static Total
total_of (RsStatistics term)
{
  if (term.mean == 0 && !(term.max > 0))
    return (Total){ 0 };
  double min = isnan (term.min) ? 0 : term.min;
  return (Total){ term.mean, term.sum, min, term.max, term.max - min, 1, term };
}

static void
add_total (Total *self, const Total *other)
{
  if (self->n_terms == 0)
    self->first = other->first;
  self->mean += other->mean;
  self->sum += other->sum;
  self->sum_of_minima += other->sum_of_minima;
  self->sum_of_maxima += other->sum_of_maxima;
  self->widest_range = fmax (self->widest_range, other->widest_range);
  self->n_terms += other->n_terms;
}

static guint
count_ranks (const RsTimers *timers, const RsTimer *timer)
{
  return timers->n_rank_groups > 0 && timer->parent != NULL
             ? timers->rank_groups[timer->rank_group].n_ranks
             : timers->rank_count;
}

/* Fills in the statistics that follow from the others and from the number of ranks. */
static RsStatistics
complete (RsStatistics values, guint n_ranks)
{
  double n = n_ranks > 0 ? n_ranks : NAN;
  values.mean = isnan (values.mean) ? values.sum / n : values.mean;
  if (n_ranks == 1 && isnan (values.mean))
    values.mean = values.max;
  if (n_ranks == 1 && isnan (values.max))
    values.max = values.mean;
  if (n_ranks == 1 && isnan (values.min))
    values.min = values.mean;
  values.sum = isnan (values.sum) ? values.mean * n : values.sum;
  return values;
}

/* The minimum and maximum of a total are known only if it is made of a single timer. */
static RsStatistics
statistics_of (const Total *total, guint n_ranks)
{
  if (total->n_terms <= 1)
    return total->first;
  return complete ((RsStatistics){ NAN, total->mean, NAN, total->sum }, n_ranks);
}

static gboolean
is_part_of_parent (const RsTimer *timer)
{
  return !timer->counted_elsewhere && !timer->is_repeat;
}

static RsStatistics
own_time_of (const RsTimers *timers, const RsTimer *timer)
{
  RsStatistics own = timer->values[RS_TIMER_OWN_TIME];
  RsStatistics time = timer->values[RS_TIMER_TIME];
  if (!isnan (own.mean) || timer->hides_callees || timer->children_overlap)
    return own;
  if (timer->first_child == NULL)
    return time;
  own.mean = time.mean;
  RS_FOR_EACH_TIMER_IN (timer, child)
    own.mean -= is_part_of_parent (child) ? child->values[RS_TIMER_TIME].mean : 0;
  /* Rounding can make the children a little longer than their parent. */
  own.mean = own.mean < 0 ? 0 : own.mean;
  return complete (own, count_ranks (timers, timer));
}

/* Works out a timer's breakdown from its own time and its children's parts. If its own time is
 * unknown, its whole time counts as its own class, whatever its children are. */
static void
add_up_parts (RsTimer *timer, Total (*parts)[RS_N_TIME_CLASSES])
{
  RsStatistics own = timer->values[RS_TIMER_OWN_TIME];
  gboolean knows_own = !isnan (own.mean);
  Total *mine = parts[timer->interval];
  if (timer->class < RS_N_TIME_CLASSES)
    mine[timer->class] = total_of (knows_own ? own : timer->values[RS_TIMER_TIME]);
  RS_FOR_EACH_TIMER_IN (timer, child) {
    for (RsTimeClass class = 0; knows_own && class < RS_N_TIME_CLASSES; class ++) {
      const Total *theirs = &parts[child->interval][class];
      if (is_part_of_parent (child))
        add_total (&mine[class], theirs);
      else if (child->rank_group != timer->rank_group && theirs->n_terms > 0)
        add_total (&mine[class],
                   &(Total){ .sum = theirs->sum, .sum_of_maxima = NAN, .n_terms = 2 });
    }
  }
}

static RsMetric *
add_share (const RsTimersRun *self, RsMetric descriptor)
{
  descriptor.unit = RS_UNIT_SHARE;
  return rs_timers_run_add_rankless (self, descriptor);
}

/* The load balance is the mean useful time divided by the busiest rank's, which statistics can only
 * bound. The busiest rank's is at most the sum of the timers' maxima. It is at least the mean, and
 * at least any one timer's maximum plus the minima of the others. */
static void
add_balance_bounds (const RsTimersRun *self, Total (*parts)[RS_N_TIME_CLASSES])
{
  RsMetric *lowest = NULL;
  RsMetric *highest = NULL;
  for (guint i = 0; i < self->order->len; i++) {
    const Total *useful = &parts[i][RS_TIME_COMPUTATION];
    RsStatistics time = ((const RsTimer *) self->order->pdata[i])->values[RS_TIMER_TIME];
    if (useful->n_terms < 2 || !(useful->widest_range > 0) || !(useful->mean > 0))
      continue;
    if (lowest == NULL) {
      lowest = add_share (self, (RsMetric){ .id = "load_balance_low",
                                            .label = N_ ("Load balance, at least"),
                                            .meaning = N_ ("The load balance if one rank was the "
                                                           "slowest in every timer"),
                                            .combine = RS_COMBINE_MIN,
                                            .summarises = "load_balance" });
      highest = add_share (self, (RsMetric){ .id = "load_balance_high",
                                             .label = N_ ("Load balance, at most"),
                                             .meaning = N_ ("The best load balance that the minima "
                                                            "and maxima of the timers allow"),
                                             .combine = RS_COMBINE_MAX,
                                             .summarises = "load_balance" });
    }
    double least = fmax (useful->mean, useful->sum_of_minima + useful->widest_range);
    double most = fmax (least, fmin (useful->sum_of_maxima, fmax (time.max, time.mean)));
    rs_builder_set_value (self->builder, lowest, i, 0, useful->mean / most);
    rs_builder_set_value (self->builder, highest, i, 0, useful->mean / least);
  }
}

static void
add_root_figure (const RsTimersRun *self, RsMetric descriptor, double value)
{
  if (!isnan (value))
    rs_builder_set_value (self->builder, rs_timers_run_add_rankless (self, descriptor), 0, 0,
                          value);
}

static void
add_stated_figures (const RsTimersRun *self)
{
  const RsTimers *timers = self->timers;
  add_root_figure (self,
                   (RsMetric){ "efficiency", N_ ("Efficiency"), timers->efficiency_meaning,
                               RS_UNIT_SHARE, .role = RS_ROLE_EFFICIENCY },
                   self->useful_time != NULL ? timers->efficiency : NAN);
  add_root_figure (self,
                   (RsMetric){ "load_balance", N_ ("Load balance"), timers->load_balance_meaning,
                               RS_UNIT_SHARE, .role = RS_ROLE_LOAD_BALANCE },
                   timers->load_balance);
  add_root_figure (self,
                   (RsMetric){ "time_per_step", N_ ("Time per step"),
                               N_ ("The mean time divided by the number of steps that were timed"),
                               RS_UNIT_SECONDS, RS_COMBINE_MAX, .flags = RS_METRIC_ROOT_ONLY },
                   timers->n_time_steps > 0
                       ? timers->root->values[RS_TIMER_TIME].mean / timers->n_time_steps
                       : NAN);
}

void
rs_timers_run_fill_statistics (RsTimersRun *self)
{
  RsTimers *timers = self->timers;
  RsBuilder *builder = self->builder;
  rs_builder_set_rank_count (builder, timers->rank_count);
  for (guint i = 0; i < timers->n_rank_groups; i++)
    rs_builder_add_rank_group (builder, timers->rank_groups[i].name,
                               timers->rank_groups[i].n_ranks);
  rs_timers_run_describe (self);
  if (!rs_builder_check (builder, NULL))
    return;

  Total (*parts)[RS_N_TIME_CLASSES] = g_malloc0_n (self->order->len, sizeof *parts);
  for (guint i = self->order->len; i-- > 0;) {
    RsTimer *timer = self->order->pdata[i];
    guint n_ranks = count_ranks (timers, timer);
    for (guint which = 0; which < RS_N_TIMER_VALUES; which++)
      timer->values[which] = complete (timer->values[which], n_ranks);
    timer->values[RS_TIMER_OWN_TIME] = own_time_of (timers, timer);
    add_up_parts (timer, parts);

    for (guint which = 0; which < RS_N_TIMER_VALUES; which++)
      if (self->values[which] != NULL)
        rs_builder_set_statistics (builder, self->values[which], i, timer->values[which]);
    for (RsTimeClass class = 0; class < RS_N_TIME_CLASSES; class ++)
      if (self->parts[class] != NULL)
        rs_builder_set_statistics (builder, self->parts[class], i,
                                   statistics_of (&parts[i][class], n_ranks));
    if (self->useful_time != NULL)
      rs_builder_set_statistics (builder, self->useful_time, i,
                                 statistics_of (&parts[i][RS_TIME_COMPUTATION], n_ranks));
  }
  if (self->useful_time != NULL)
    add_balance_bounds (self, parts);
  add_stated_figures (self);
  g_free (parts);
}
