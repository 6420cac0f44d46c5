#include "core/formats/timer-reports/phases.h"

#include <glib/gi18n-lib.h>

#define MOST_PHASES_SHOWN 20
/* The joined run has no efficiency if phases without one take more than this share of its time. */
#define NEGLIGIBLE_SHARE 0.01

struct _RsPhases {
  GPtrArray *longest; /* RsTimers, in the order of the log */
  RsTimers *rest;     /* the sum of the others, or NULL */
  GArray *steps;
  guint n_phases;
  guint first_number;
  double n_time_steps;
  gboolean is_cut_short;
  gboolean has_unchosen_steps;
};

RsPhases *
rs_phases_new (void)
{
  RsPhases *self = g_new0 (RsPhases, 1);
  self->longest = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_timers_free);
  self->steps = g_array_new (FALSE, FALSE, sizeof (RsTimerStep));
  return self;
}

void
rs_phases_free (RsPhases *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->longest);
  g_array_unref (self->steps);
  rs_timers_free (self->rest);
  g_free (self);
}

static double
time_of (const RsTimers *report)
{
  return report->root->values[RS_TIMER_TIME].mean;
}

guint
rs_reports_find_shortest (const GPtrArray *reports)
{
  guint shortest = 0;
  for (guint i = 1; i < reports->len; i++)
    if (time_of (reports->pdata[i]) <= time_of (reports->pdata[shortest]))
      shortest = i;
  return shortest;
}

/* Only means add up, so a sum of two or more times has no minimum or maximum. */
static void
add_time (RsTimer *total, const RsTimer *term)
{
  RsStatistics *time = &total->values[RS_TIMER_TIME];
  RsStatistics added = term->values[RS_TIMER_TIME];
  *time = isnan (time->mean) ? added : (RsStatistics){ NAN, time->mean + added.mean, NAN, NAN };
}

/* Adds the report's root to `top`, and its other timers below that. */
static void
add_tree (RsTimers *total, RsTimer *top, const RsTimers *report)
{
  add_time (top, report->root);
  RsTimer *place = top;
  for (const RsTimer *timer = report->root; (timer = rs_timer_next (timer)) != NULL;) {
    while (place->level >= top->level + timer->level)
      place = place->parent;
    place = rs_timers_get (total, place, timer->name, timer->class);
    add_time (place, timer);
  }
}

gboolean
rs_phases_may_take (const RsPhases *self, const RsTimers *report)
{
  const RsTimers *first = self->longest->pdata[0];
  return report->launch == first->launch && report->rank_count == first->rank_count;
}

void
rs_phases_take (RsPhases *self, RsTimers *report)
{
  if (self->n_phases++ == 0)
    self->first_number = report->number;
  self->n_time_steps += report->n_time_steps;
  self->is_cut_short |= !report->is_whole;
  self->has_unchosen_steps |= !report->steps_were_chosen;
  if (report->steps != NULL)
    g_array_append_vals (self->steps, report->steps->data, report->steps->len);
  g_ptr_array_add (self->longest, report);
  if (self->longest->len <= MOST_PHASES_SHOWN)
    return;
  g_autoptr (RsTimers) shortest =
      g_ptr_array_steal_index (self->longest, rs_reports_find_shortest (self->longest));
  if (self->rest == NULL)
    self->rest = rs_timers_new (shortest->root->name, shortest->root->class);
  add_tree (self->rest, self->rest->root, shortest);
}

static void
add_phase (RsTimers *joined, const RsTimers *phase, const char *noun, const char *name)
{
  RsTimer *top = rs_timers_get (joined, joined->root, name, phase->root->class);
  top->noun = noun;
  add_tree (joined, top, phase);
  add_time (joined->root, phase->root);
}

static RsTimers *
join_several (RsPhases *self)
{
  const RsTimers *longest = self->longest->pdata[0];
  RsTimers *joined = rs_timers_new (longest->root->name, longest->root->class);
  double time_without_efficiency = 0;
  const char *reason = NULL;
  for (guint i = 0; i < self->longest->len; i++) {
    const RsTimers *phase = self->longest->pdata[i];
    longest = time_of (phase) > time_of (longest) ? phase : longest;
    add_phase (joined, phase, N_ ("phase"), rs_format_exact (phase->number).text);
    if (phase->no_efficiency_reason != NULL) {
      time_without_efficiency += time_of (phase);
      reason = phase->no_efficiency_reason;
    }
  }
  if (self->rest != NULL)
    add_phase (joined, self->rest, N_ ("shorter phases"), "");

  joined->number = self->first_number;
  joined->n_phases = self->n_phases;
  joined->rank_count = longest->rank_count;
  joined->is_whole = !self->is_cut_short;
  joined->n_time_steps = self->n_time_steps;
  joined->steps_were_chosen = !self->has_unchosen_steps;
  joined->steps = g_array_ref (self->steps);
  joined->step_columns = longest->step_columns;
  if (time_without_efficiency > NEGLIGIBLE_SHARE * time_of (joined))
    joined->no_efficiency_reason = reason;
  rs_timer_facts_set_all (joined->facts, longest->facts);
  rs_timer_facts_set_number (joined->facts, "phases", N_ ("Phases"), self->n_phases, 0);
  for (guint i = 0; i < longest->warnings->len; i++)
    rs_timers_warn (joined, "%s", (const char *) longest->warnings->pdata[i]);
  return joined;
}

RsTimers *
rs_phases_join (RsPhases *self)
{
  RsTimers *joined =
      self->n_phases == 1 ? g_ptr_array_steal_index (self->longest, 0) : join_several (self);
  rs_phases_free (self);
  return joined;
}
