/* The steps of building a run that are the same for reports of statistics and reports by rank. */
#include "core/formats/timer-reports/timers-private.h"

#include <glib/gi18n-lib.h>

static const RsMetric value_metrics[RS_N_TIMER_VALUES] = {
  { "time", N_ ("Time"), N_ ("Time in the timer and all that it holds"), RS_UNIT_SECONDS,
    RS_COMBINE_MAX, RS_ROLE_WALL_TIME, .flags = RS_METRIC_ADDITIVE },
  { "own_time", N_ ("Own time"), N_ ("Time outside the intervals nested in this one"),
    RS_UNIT_SECONDS, RS_COMBINE_MAX, RS_ROLE_OWN_TIME, .flags = RS_METRIC_EXCLUSIVE },
  { "calls", N_ ("Calls"), N_ ("How often the timer was started"), RS_UNIT_COUNT, RS_COMBINE_SUM,
    RS_ROLE_CALLS, .flags = RS_METRIC_EXCLUSIVE },
  { "flop", N_ ("Flop"), N_ ("Floating-point operations"), .unit = RS_UNIT_COUNT },
  { "messages", N_ ("Messages"), N_ ("Point-to-point messages"), .unit = RS_UNIT_COUNT },
  { "bytes_sent", N_ ("Bytes sent"), N_ ("The size of all messages"), .unit = RS_UNIT_BYTES },
  { "reductions", N_ ("Reductions"), N_ ("Global reductions that a rank took part in"),
    RS_UNIT_COUNT, .combine = RS_COMBINE_MEAN },
  { "cycles", N_ ("Cycles"), N_ ("Processor cycles on all threads"), .unit = RS_UNIT_COUNT },
};

static const RsMetric useful_time_metric = {
  .id = "useful_time",
  .label = N_ ("Useful time"),
  .meaning = N_ ("Time in the timers that count as computation"),
  .unit = RS_UNIT_SECONDS,
  .role = RS_ROLE_USEFUL_TIME,
  .flags = RS_METRIC_ADDITIVE,
};

static void
choose_class (RsTimer *timer, RsReading *reading, RsBuilder *builder)
{
  const char *chosen = rs_reading_chosen_part (reading, timer->name);
  if (chosen == NULL)
    return;
  /* Profiles call two of the parts "mpi" and "other". Those names work here too, so that one
   * --class option suits both kinds of run. */
  const char *id = g_ascii_strcasecmp (chosen, "mpi") == 0     ? "communication"
                   : g_ascii_strcasecmp (chosen, "other") == 0 ? "overhead"
                                                               : chosen;
  for (RsTimeClass class = 0; class < RS_N_TIME_CLASSES; class ++) {
    if (g_ascii_strcasecmp (id, rs_time_parts[class].id) == 0) {
      timer->class = class;
      return;
    }
  }
  rs_builder_warn (builder, _ ("There is no part “%s” to count a region as; the parts are %s."),
                   chosen, "computation, communication, waiting, overhead, io, gpu, mixed");
}

static void
add_intervals (const RsTimersRun *self)
{
  for (guint i = 0; i < self->order->len; i++) {
    const RsTimer *timer = self->order->pdata[i];
    RsIntervalSpec spec = {
      .parent = i > 0 ? timer->parent->interval : RS_NO_INTERVAL,
      .noun = timer->noun,
      .name = timer->name[0] != '\0' ? timer->name : NULL,
      .source = timer->source,
      .line = timer->line,
      .part = timer->class < RS_N_TIME_CLASSES ? rs_time_parts[timer->class].id : NULL,
      .counted_elsewhere = timer->counted_elsewhere,
      .is_repeat = timer->is_repeat,
      .rank_group = timer->rank_group,
    };
    rs_builder_add_interval (self->builder, &spec);
    if (timer->hides_callees)
      rs_builder_set_hides_callees (self->builder, i);
    if (timer->children_overlap)
      rs_builder_set_children_overlap (self->builder, i);
  }
}

typedef struct {
  /* The largest max and sum of each value; NaN if no timer has it. */
  RsStatistics seen[RS_N_TIMER_VALUES];
  gboolean has_class[RS_N_TIME_CLASSES + 1];
} Survey;

static Survey
survey_timers (const RsTimersRun *self)
{
  Survey survey = { 0 };
  for (guint which = 0; which < RS_N_TIMER_VALUES; which++)
    survey.seen[which] = RS_UNKNOWN_STATISTICS;
  for (guint i = 0; i < self->order->len; i++) {
    const RsTimer *timer = self->order->pdata[i];
    survey.has_class[timer->class] = TRUE;
    for (guint which = 0; which < RS_N_TIMER_VALUES; which++) {
      RsStatistics *seen = &survey.seen[which];
      seen->max = fmax (seen->max, timer->values[which].max);
      seen->sum = fmax (seen->sum, fmax (timer->values[which].sum, timer->values[which].mean));
    }
  }
  const GArray *by_rank = self->timers->rank_values;
  for (guint i = 0; i < by_rank->len; i++)
    survey.seen[g_array_index (by_rank, RsRankValue, i).which].sum = 1;
  return survey;
}

void
rs_timers_run_describe (RsTimersRun *self)
{
  const RsTimers *timers = self->timers;
  add_intervals (self);
  Survey survey = survey_timers (self);
  for (guint which = 0; which < RS_N_TIMER_VALUES; which++) {
    RsMetric metric = value_metrics[which];
    RsStatistics seen = survey.seen[which];
    if (which > RS_TIMER_OWN_TIME && !(seen.max > 0) && !(seen.sum > 0))
      continue;
    if (which == RS_TIMER_CALLS && isnan (seen.sum))
      metric.combine = RS_COMBINE_MAX;
    if (which > RS_TIMER_CALLS && timers->rank_values->len > 0)
      metric.flags = RS_METRIC_ADDITIVE;
    metric.caveat = which == RS_TIMER_TIME ? timers->time_caveat : NULL;
    self->values[which] = rs_builder_add_metric (self->builder, &metric);
  }
  /* The usual parts are there even when empty, so that users can count a timer as one of them. */
  for (RsTimeClass class = 0; class < RS_N_TIME_CLASSES; class ++)
    if (survey.has_class[class] || (class != RS_TIME_MIXED && class != RS_TIME_GPU))
      self->parts[class] = rs_builder_add_metric (self->builder, &rs_time_parts[class]);
  if (timers->no_efficiency_reason == NULL)
    self->useful_time = rs_builder_add_metric (self->builder, &useful_time_metric);
  else
    rs_builder_explain_no_efficiency (self->builder, timers->no_efficiency_reason);
  rs_builder_set_reclassifiable (self->builder);
}

RsMetric *
rs_timers_run_add_rankless (const RsTimersRun *self, RsMetric descriptor)
{
  descriptor.flags |= RS_METRIC_RANKLESS;
  RsMetric *metric = rs_builder_add_metric (self->builder, &descriptor);
  guint n = rs_metric_is (metric, RS_METRIC_ROOT_ONLY) ? 1 : self->order->len;
  for (guint i = 0; i < n; i++)
    rs_builder_set_value (self->builder, metric, i, 0, NAN);
  return metric;
}

static void
add_steps (const RsTimers *self, RsBuilder *builder)
{
  guint n = self->steps != NULL ? self->steps->len : 0;
  if (n < 2)
    return;
  const RsTimerStep *steps = &g_array_index (self->steps, RsTimerStep, 0);
  rs_builder_set_steps (builder, n, FALSE);
  for (guint c = 0; c < RS_MAX_TIMER_STEP_COLUMNS && self->step_columns[c].id != NULL; c++) {
    guint first = 0;
    while (first < n && isnan (steps[first].values[c]))
      first++;
    double *column =
        first < n ? rs_builder_add_step_column (builder, &self->step_columns[c], NULL) : NULL;
    for (guint i = 0; column != NULL && i < n; i++)
      column[i] = steps[i].values[c];
  }
  gboolean are_counted_from_1 = steps[0].number == 1 && steps[n - 1].number == n;
  for (guint i = 0; i < n && !are_counted_from_1; i++)
    rs_builder_set_step_label (builder, i, rs_format_exact (steps[i].number).text);
}

gboolean
rs_timers_add_run (RsTimers *self, RsReading *reading, RsBuilder *builder, GError **error)
{
  if (self->error != NULL) {
    g_propagate_error (error, g_steal_pointer (&self->error));
    return FALSE;
  }
  if (!self->is_whole)
    rs_builder_warn_gravely (builder,
                             _ ("The report is cut short, so some timers may be missing."));
  for (guint i = 0; i < self->warnings->len; i++)
    rs_builder_warn (builder, "%s", (const char *) self->warnings->pdata[i]);
  for (guint i = 0; i < self->facts->len; i++) {
    const RsTimerFact *fact = self->facts->pdata[i];
    rs_builder_add_fact (builder, fact->id, fact->label, fact->value, fact->flags);
  }
  if (!isnan (self->n_time_steps))
    rs_builder_add_number_fact (builder, RS_FACT_STEPS, N_ ("Steps"), self->n_time_steps,
                                self->steps_were_chosen ? RS_FACT_PARAMETER : RS_FACT_MUST_MATCH);
  if (!self->is_whole && self->no_efficiency_reason == NULL &&
      isnan (self->root->values[RS_TIMER_OWN_TIME].mean) && self->rank_values->len == 0)
    self->no_efficiency_reason = N_ ("The report is cut short.");

  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  for (RsTimer *timer = self->root; timer != NULL; timer = rs_timer_next (timer)) {
    timer->interval = order->len;
    g_ptr_array_add (order, timer);
    choose_class (timer, reading, builder);
  }
  RsTimersRun run = { .timers = self, .builder = builder, .order = order };
  if (self->rank_values->len == 0)
    rs_timers_run_fill_statistics (&run);
  else if (!rs_timers_run_fill_by_rank (&run, error))
    return FALSE;
  add_steps (self, builder);
  return rs_reading_add_run (reading, builder, error);
}
