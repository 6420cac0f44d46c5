/* The cycle and time accounting at the end of GROMACS's md.log. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/timer-reports/gromacs-table.h"
#include "core/formats/timer-reports/readers.h"
#include "core/formats/timer-reports/timer-log.h"

#define TITLE "R E A L   C Y C L E"
#define MOST_NOTES 8
#define LONGEST_NOTE 600

typedef struct {
  RsTimerLog log;
  gboolean has_opened_log;
  gboolean awaits_command;
  RsGromacsTable table;
  gboolean has_imbalance;
  double imbalance; /* by how many percent the slowest rank's force time exceeds the mean */
  GPtrArray *notes; /* GStrings; they become facts when the report ends */
  gboolean is_in_note;
  guint speed_column; /* of ns/day, counted from 1 */
} Gromacs;

/* Facts that are stated on lines of their own, before or after the table. */
static const struct {
  const char *pattern;
  const char *id;
  const char *label;
  RsFactFlags flags;
} stated[] = {
  { "There are: # Atoms", "atoms", N_ ("Atoms"), RS_FACT_PARAMETER | RS_FACT_PROBLEM_SIZE },
  { "dt = #", "dt", N_ ("Time step, ps"), 0 },
  { "Part of the total run time spent waiting due to load imbalance: #", "imbalance_cost",
    N_ ("Lost to load imbalance, %"), RS_FACT_INCIDENTAL },
  { "Average PME mesh/force load: #", "pme_load", N_ ("PME load over PP load"),
    RS_FACT_INCIDENTAL },
  { "Part of the total run time spent waiting due to PP/PME imbalance: #", "pme_imbalance_cost",
    N_ ("Lost to PP/PME imbalance, %"), RS_FACT_INCIDENTAL },
};

static void
clear (RsTimerLog *log)
{
  g_clear_pointer (&((Gromacs *) log)->notes, g_ptr_array_unref);
}

static gboolean
take_banner (Gromacs *self, const char *text)
{
  RsTimerLog *log = &self->log;
  if ((rs_scan (text, ":-) GROMACS -") != NULL && strstr (text, "mdrun") != NULL) ||
      rs_scan (text, "Log file opened on") != NULL) {
    rs_timer_log_begin_launch (log);
    /* Other programs open log files too. */
    log->awaits_report = strstr (text, "mdrun") != NULL;
    self->has_opened_log = TRUE;
    return TRUE;
  }
  log->awaits_report |= (self->has_opened_log && rs_scan (text, ":-) VERSION") != NULL) ||
                        rs_scan (text, "Started mdrun on") != NULL ||
                        (rs_scan (text, "GROMACS:") != NULL && strstr (text, "mdrun") != NULL);
  const char *version = rs_scan (text, "GROMACS version:");
  version = version != NULL ? version : rs_scan (text, ":-) VERSION");
  version = version != NULL ? version : rs_scan (text, "Gromacs version:");
  if (version == NULL)
    return FALSE;
  g_autofree char *number =
      rs_scan_between (version, g_str_has_prefix (version, "VERSION ") ? "VERSION " : "", " ");
  rs_timer_facts_set (log->facts, "version", N_ ("Version"), number, 0);
  return TRUE;
}

static void
free_note (gpointer note)
{
  g_string_free (note, TRUE);
}

/* A note starts with "NOTE:", and continues on the lines that are indented by exactly six
 * spaces. */
static gboolean
take_note (Gromacs *self, const char *text)
{
  const char *start = rs_scan (text, "NOTE:");
  self->is_in_note = start != NULL || (self->is_in_note && g_str_has_prefix (text, "      ") &&
                                       !g_ascii_isspace (text[6]));
  if (!self->is_in_note)
    return FALSE;
  if (self->notes == NULL)
    self->notes = g_ptr_array_new_with_free_func (free_note);
  if (start != NULL)
    g_ptr_array_add (self->notes, g_string_new (NULL));
  GString *note = self->notes->pdata[self->notes->len - 1];
  g_autofree char *words = rs_scan_between (start != NULL ? start : text, "", NULL);
  if (note->len + strlen (words) < LONGEST_NOTE)
    g_string_append_printf (note, "%s%s", note->len > 0 ? " " : "", words);
  return TRUE;
}

static gboolean
take_balance_sample (Gromacs *self, const char *text)
{
  RsTimerStep step = { .values = { NAN, NAN } };
  if (rs_scan (text, "DD step #", &step.number) == NULL)
    return FALSE;
  if (rs_scan (rs_scan_after (text, "load imb.:"), "force #", &step.values[0]) != NULL)
    step.values[0] /= 100;
  rs_scan (rs_scan_after (text, "pme mesh/force"), "#", &step.values[1]);
  if (!isnan (step.values[0]) || !isnan (step.values[1]))
    rs_timer_log_add_step (&self->log, step);
  return TRUE;
}

static gboolean
take_fact (Gromacs *self, const char *text)
{
  double value = 0;
  for (guint i = 0; i < G_N_ELEMENTS (stated); i++) {
    if (rs_scan (text, stated[i].pattern, &value) != NULL) {
      rs_timer_facts_set_number (self->log.facts, stated[i].id, stated[i].label, value,
                                 stated[i].flags);
      return TRUE;
    }
  }
  if (rs_scan (text, "Average load imbalance: #", &self->imbalance) == NULL)
    return FALSE;
  return self->has_imbalance = TRUE;
}

/* Reads the speed in ns/day. Its column varies between versions, and is found from the line of
 * units above the numbers. */
static gboolean
take_speed (Gromacs *self, const char *text)
{
  const char *days = strstr (text, "(ns/day)");
  if (days != NULL) {
    self->speed_column = 1;
    for (const char *at = text; at < days; at++)
      self->speed_column += *at == '(';
    return TRUE;
  }
  const char *speeds = rs_scan (text, "Performance:");
  if (speeds == NULL)
    return FALSE;
  double speed = NAN;
  for (guint i = 0; i < self->speed_column && speeds != NULL; i++)
    speeds = rs_scan (speeds, "#", &speed);
  if (speeds != NULL)
    rs_timer_facts_set_number (self->log.report->facts, "ns_per_day", N_ ("Nanoseconds per day"),
                               speed, RS_FACT_INCIDENTAL);
  rs_timer_log_end_report (&self->log);
  return TRUE;
}

static gboolean
take_report_line (Gromacs *self, const char *text)
{
  RsTimers *report = self->log.report;
  return self->log.is_listening &&
         (take_note (self, text) ||
          (report != NULL &&
           (take_speed (self, text) || rs_gromacs_table_take_line (&self->table, report, text))));
}

static gboolean
take_line (RsTimerLog *log, const char *text)
{
  Gromacs *self = (Gromacs *) log;
  if (rs_scan (text, TITLE) != NULL) {
    rs_timer_log_begin_report (log);
    self->table = (RsGromacsTable){ 0 };
    self->speed_column = 0;
    self->is_in_note = self->awaits_command = FALSE;
    return TRUE;
  }
  if (self->awaits_command) {
    g_autofree char *command = rs_scan_between (text, "", NULL);
    rs_timer_facts_set (log->facts, "command", N_ ("Command"), command, RS_FACT_INCIDENTAL);
    log->is_listening = self->awaits_command = FALSE;
  } else if (rs_scan (text, "Command line:") != NULL && log->awaits_report) {
    log->is_listening = self->awaits_command = TRUE;
  } else if (rs_scan (text, "D O M A I N D E C O M P O S I T I O N") != NULL) {
    rs_timer_log_end_report (log);
    log->is_listening = TRUE;
  } else if (rs_scan (text, "Core t (s) Wall t") != NULL) {
    log->has_ended = TRUE;
  } else if (rs_scan (text, "Finished mdrun") != NULL) {
    log->has_ended = TRUE;
    rs_timer_log_end_report (log);
  } else {
    return take_report_line (self, text) || take_banner (self, text) ||
           take_balance_sample (self, text) || take_fact (self, text);
  }
  return TRUE;
}

static void
complete (RsTimerLog *log, RsTimers *report)
{
  Gromacs *self = (Gromacs *) log;
  rs_gromacs_table_finish (&self->table, report);
  rs_timer_facts_set (report->facts, "program", N_ ("Program"), "GROMACS", RS_FACT_PARAMETER);
  if (self->has_imbalance && self->imbalance >= 0) {
    report->load_balance = 1 / (1 + self->imbalance / 100);
    report->load_balance_meaning = N_ ("The mean time that the PP ranks spend on forces divided by "
                                       "the longest, as GROMACS states it");
  }
  for (guint i = 0; self->notes != NULL && i < MIN (self->notes->len, MOST_NOTES); i++) {
    g_autofree char *id = g_strdup_printf ("note_%u", i + 1);
    rs_timer_facts_set (report->facts, id, N_ ("The program's advice"),
                        ((const GString *) self->notes->pdata[i])->str, RS_FACT_INCIDENTAL);
  }
  self->has_imbalance = self->is_in_note = FALSE;
  clear (log);
}

static const RsTimerFormat format = {
  .root_name = "mdrun",
  .root_class = RS_TIME_UNATTRIBUTED,
  .state_size = sizeof (Gromacs),
  .take_line = take_line,
  .complete = complete,
  .clear = clear,
  .step_columns =
      (const RsMetric[RS_MAX_TIMER_STEP_COLUMNS]){
          { "force_imbalance", N_ ("Force imbalance"),
            N_ ("How much longer than the mean the slowest PP rank computed forces"), RS_UNIT_SHARE,
            RS_COMBINE_MAX, .flags = RS_METRIC_RANKLESS | RS_METRIC_FEATURED },
          { "pme_load", N_ ("PME load over PP load"),
            N_ ("Above 1 the PP ranks wait for the PME ranks, and below 1 the reverse"),
            RS_UNIT_FACTOR, RS_COMBINE_MAX, .flags = RS_METRIC_RANKLESS } },
  .program = "GROMACS",
  .why_no_report = N_ ("mdrun writes it only to its own log file, usually md.log"),
};

RS_DEFINE_TIMER_SEARCH (search, format, TITLE, "GROMACS -",
                        "GROMACS: ", "GROMACS version:", "Gromacs version:", "VERSION ",
                        "Log file opened on", "Started mdrun",
                        "Command line:", "There are: ", "   dt   ", "DD  step", "D O M A I N",
                        "Core t (s)", "Finished mdrun");

const RsReader rs_gromacs_reader = {
  .id = "gromacs",
  .label = N_ ("GROMACS log"),
  .precedence = RS_PRECEDENCE_LAST,
  .search = &search,
};
