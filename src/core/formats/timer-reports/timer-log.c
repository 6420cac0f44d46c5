#include "core/formats/timer-reports/timer-log.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/load-options.h"
#include "core/formats/timer-reports/phases.h"

/* Other output may be mixed into a report, but after this many such lines in a row the report is
 * taken to have ended. */
#define MOST_FOREIGN_LINES 500
/* Unless the user asks for all, a log gives no more runs than this. */
#define MOST_RUNS_UNASKED 24
#define MAX_REPORTS 100000

static gboolean
wants_all (const RsTimerLog *self)
{
  return g_strcmp0 (rs_reading_chosen_report (self->reading), RS_ALL_REPORTS) == 0;
}

static gboolean
is_wanted (const RsTimerLog *self, const RsTimers *report)
{
  const char *chosen = rs_reading_chosen_report (self->reading);
  return chosen == NULL || wants_all (self) ||
         g_ascii_strtoull (chosen, NULL, 10) == report->number;
}

static void
keep_report (RsTimerLog *self, RsTimers *report)
{
  GPtrArray *reports = self->reports;
  g_ptr_array_add (reports, report);
  if (wants_all (self)) {
    if (self->error == NULL)
      rs_check_limit (reports->len, MAX_REPORTS, _ ("reports"), &self->error);
  } else if (reports->len > MOST_RUNS_UNASKED) {
    g_ptr_array_remove_index (reports, rs_reports_find_shortest (reports));
    self->n_left_out++;
  }
}

static void
join_phases (RsTimerLog *self)
{
  if (self->phases != NULL)
    keep_report (self, rs_phases_join (g_steal_pointer (&self->phases)));
}

static gboolean
has_values (const RsTimers *report)
{
  return !isnan (report->root->values[RS_TIMER_TIME].mean) || report->rank_values->len > 0;
}

void
rs_timer_log_end_report (RsTimerLog *self)
{
  g_autoptr (RsTimers) report = g_steal_pointer (&self->report);
  self->is_listening = FALSE;
  if (report == NULL)
    return;
  if (self->format->complete != NULL)
    self->format->complete (self, report);
  if (report->error != NULL && self->error == NULL)
    self->error = g_steal_pointer (&report->error);
  if (!has_values (report) && self->first_empty_report == 0)
    self->first_empty_report = self->report_line;
  if (!has_values (report) || !is_wanted (self, report))
    return;

  GPtrArray *facts = rs_timer_facts_new ();
  rs_timer_facts_set_all (facts, self->facts);
  rs_timer_facts_set_all (facts, report->facts);
  g_ptr_array_unref (report->facts);
  report->facts = facts;
  if (!self->format->has_phases || rs_reading_chosen_report (self->reading) != NULL) {
    keep_report (self, g_steal_pointer (&report));
    return;
  }
  if (self->phases != NULL && !rs_phases_may_take (self->phases, report))
    join_phases (self);
  if (self->phases == NULL)
    self->phases = rs_phases_new ();
  rs_phases_take (self->phases, g_steal_pointer (&report));
}

void
rs_timer_log_begin_launch (RsTimerLog *self)
{
  rs_timer_log_end_report (self);
  g_ptr_array_set_size (self->facts, 0);
  g_clear_pointer (&self->steps, g_array_unref);
  self->launch++;
  self->has_ended = FALSE;
  self->awaits_report = TRUE;
}

RsTimers *
rs_timer_log_begin_report (RsTimerLog *self)
{
  rs_timer_log_end_report (self);
  RsTimers *report = rs_timers_new (self->format->root_name, self->format->root_class);
  report->number = rs_reading_number_report (self->reading);
  report->launch = self->launch;
  report->steps = g_steal_pointer (&self->steps);
  report->step_columns = self->format->step_columns;
  self->report_line = self->line_number;
  self->listening_rank = self->line_rank;
  self->is_listening = TRUE;
  self->awaits_report = FALSE;
  return self->report = report;
}

void
rs_timer_log_add_step (RsTimerLog *self, RsTimerStep step)
{
  if (self->steps == NULL)
    self->steps = g_array_new (FALSE, FALSE, sizeof step);
  if (self->steps->len < RS_MAX_STEPS)
    g_array_append_val (self->steps, step);
  else if (self->error == NULL)
    rs_check_limit (self->steps->len + 1, RS_MAX_STEPS, _ ("steps"), &self->error);
}

gpointer
rs_timer_log_start (const RsTimerFormat *format, RsReading *reading, const RsSource *source)
{
  RsTimerLog *self = g_malloc0 (format->state_size);
  self->format = format;
  self->reading = reading;
  self->source = source;
  self->facts = rs_timer_facts_new ();
  self->reports = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_timers_free);
  return self;
}

static gboolean
report_error (RsTimerLog *self, GError **error)
{
  if (self->error == NULL && self->report != NULL)
    self->error = g_steal_pointer (&self->report->error);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

gboolean
rs_timer_log_take_line (gpointer state, const RsLogLine *line, GError **error)
{
  RsTimerLog *self = state;
  if (line->text[strspn (line->text, " \t")] == '\0')
    return TRUE;
  self->line_number = line->number;
  self->line_rank = line->rank;
  if (!self->is_listening)
    self->listening_rank = line->rank;
  gboolean is_of_another_rank =
      !self->format->has_many_writers && self->listening_rank != line->rank &&
      self->listening_rank != RS_UNKNOWN_RANK && line->rank != RS_UNKNOWN_RANK;
  if (!is_of_another_rank && self->format->take_line (self, line->text))
    self->n_foreign_lines = 0;
  else if (self->is_listening && ++self->n_foreign_lines > MOST_FOREIGN_LINES)
    self->is_listening = FALSE;
  return report_error (self, error);
}

gboolean
rs_timer_log_is_listening (gconstpointer state)
{
  return ((const RsTimerLog *) state)->is_listening;
}

/* Several reports on the same number of ranks in one log are seldom repeats of one experiment, so
 * they get a parameter "phase" that tells them apart. It counts within each rank count, which keeps
 * a scaling series that was run in one job together. */
static void
tell_apart (const RsTimerLog *self)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  g_autofree guint *ordinals = g_new (guint, self->reports->len + 1);
  gboolean are_alike = FALSE;
  for (guint i = 0; i < self->reports->len; i++) {
    gpointer size = GUINT_TO_POINTER (((const RsTimers *) self->reports->pdata[i])->rank_count);
    ordinals[i] = GPOINTER_TO_UINT (g_hash_table_lookup (counts, size));
    g_hash_table_insert (counts, size, GUINT_TO_POINTER (ordinals[i] + 1));
    are_alike |= ordinals[i] > 0;
  }
  for (guint i = 0; are_alike && i < self->reports->len; i++)
    rs_timer_facts_set_number (((RsTimers *) self->reports->pdata[i])->facts, "phase", N_ ("Phase"),
                               ordinals[i], RS_FACT_PARAMETER);
}

static gboolean
add_run (const RsTimerLog *self, RsTimers *report, gboolean is_last, GError **error)
{
  g_autoptr (RsBuilder) builder = rs_reading_new_builder (self->reading);
  if (rs_reading_count_reports (self->reading) > MAX (report->n_phases, 1)) {
    g_autofree char *name = g_strdup_printf ("%s #%u", self->source->name, report->number);
    rs_builder_set_origin (builder, self->source->path, name);
    rs_timer_facts_set_number (report->facts, RS_FACT_REPORT, N_ ("Report"), report->number,
                               RS_FACT_INCIDENTAL);
  }
  if (is_last && self->awaits_report && !self->has_ended)
    rs_timers_warn (report, _ ("The log goes on after this report, but ends without another. The "
                               "job may have been killed, or may still be running."));
  if (is_last && self->n_left_out > 0)
    rs_timers_warn (report,
                    _ ("The log holds %u reports, and only the %u longest are opened. On the "
                       "command line, --report opens any of them."),
                    self->reports->len + self->n_left_out, self->reports->len);
  return rs_timers_add_run (report, self->reading, builder, error);
}

static gboolean
explain_no_run (const RsTimerLog *self, GError **error)
{
  guint n_reports = rs_reading_count_reports (self->reading);
  const char *chosen = rs_reading_chosen_report (self->reading);
  if (self->first_empty_report > 0)
    return rs_fail (error, RS_ERROR_UNRECOGNISED,
                    _ ("line %.0f: a report of %s starts here, but its times are cut off or "
                       "damaged"),
                    (double) self->first_empty_report, self->format->program);
  if (self->report_line > 0 && chosen != NULL && g_ascii_strtoull (chosen, NULL, 10) >= n_reports)
    return rs_fail (error, RS_ERROR_USAGE, _ ("there is no report %s; the log's are 0 to %u"),
                    chosen, n_reports - 1);
  if (n_reports > 0 || !self->awaits_report)
    return TRUE;
  if (!self->has_ended)
    return rs_fail (error, RS_ERROR_UNRECOGNISED,
                    _ ("this log of %s has no timer report; the job may have been killed, or may "
                       "still be running"),
                    self->format->program);
  return !self->source->named ||
         rs_fail (error, RS_ERROR_UNRECOGNISED, _ ("this log of %s has no timer report; %s"),
                  self->format->program, _ (self->format->why_no_report));
}

gboolean
rs_timer_log_finish (gpointer state, GError **error)
{
  RsTimerLog *self = state;
  rs_timer_log_end_report (self);
  join_phases (self);
  if (!report_error (self, error))
    return FALSE;
  if (self->reports->len == 0)
    return explain_no_run (self, error);
  /* If the last report had no times, the job was probably killed while printing it. */
  self->awaits_report |= self->first_empty_report == self->report_line;
  tell_apart (self);
  for (guint i = 0; i < self->reports->len; i++)
    if (!add_run (self, self->reports->pdata[i], i + 1 == self->reports->len, error))
      return FALSE;
  return TRUE;
}

void
rs_timer_log_free (gpointer state)
{
  RsTimerLog *self = state;
  if (self->format->clear != NULL)
    self->format->clear (self);
  rs_timers_free (self->report);
  rs_phases_free (self->phases);
  g_ptr_array_unref (self->facts);
  g_ptr_array_unref (self->reports);
  g_clear_pointer (&self->steps, g_array_unref);
  g_clear_error (&self->error);
  g_free (self);
}
