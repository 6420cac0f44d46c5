/* What PETSc prints with -log_view: stages that add up, and in each of them events that overlap. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/timer-reports/petsc-events.h"
#include "core/formats/timer-reports/readers.h"
#include "core/formats/timer-reports/timer-log.h"

#define TITLE "PETSc Performance Summary:"
#define OPTIONS "#PETSc Option Table entries"

typedef enum {
  PLACE_HEAD,
  PLACE_STAGES,
  PLACE_EVENTS,
  PLACE_AFTER_EVENTS,
  PLACE_OPTIONS,
} Place;

typedef struct {
  RsTimerLog log;
  Place place;
  RsTimer *stage; /* whose events are being read, or NULL */
} Petsc;

/* Reads a row of the summary of stages. It starts with the stage's number, as in " 2: Solve",
 * unless that was mistaken for Slurm's rank prefix and has already been removed. */
static gboolean
take_stage (Petsc *self, const char *text)
{
  const char *named = rs_scan (text, "#:", NULL);
  named = named != NULL ? named : text;
  const char *colon = strrchr (named, ':');
  double time, flop, messages, length, reductions;
  if (rs_scan (colon, ": # #% # #% # #% # #% #", &time, NULL, &flop, NULL, &messages, NULL, &length,
               NULL, &reductions) == NULL)
    return FALSE;
  RsTimers *report = self->log.report;
  g_autofree char *name = rs_scan_name (named, (gsize) (colon - named));
  RsTimer *stage = rs_timers_get (report, report->root, name, RS_TIME_MIXED);
  stage->values[RS_TIMER_TIME].mean = time + fmax (stage->values[RS_TIMER_TIME].mean, 0);
  stage->values[RS_TIMER_FLOP].sum = flop;
  stage->values[RS_TIMER_MESSAGES].sum = messages;
  stage->values[RS_TIMER_REDUCTIONS].mean = reductions;
  return TRUE;
}

static gboolean
take_launch (RsTimers *report, const char *text)
{
  double ranks = 0;
  const char *with = strstr (text, " with ");
  if (strstr (text, " on a ") == NULL || rs_scan (with, "with # process", &ranks) == NULL)
    return FALSE;
  report->rank_count = rs_scan_count (ranks);
  g_autofree char *path = rs_scan_between (text, "", " on a ");
  g_autofree char *program = g_path_get_basename (path);
  g_autofree char *host = rs_scan_between (text, " named ", " with ");
  const char *date = rs_scan (rs_scan_after (with, ", by "), "~");
  g_autofree char *day = rs_scan_between (date, rs_scan (date, "on ") != NULL ? "on " : "", NULL);
  rs_timer_facts_set (report->facts, "program", N_ ("Program"), program, RS_FACT_PARAMETER);
  rs_timer_facts_set (report->facts, "host", N_ ("Host"), host, RS_FACT_INCIDENTAL);
  rs_timer_facts_set (report->facts, "date", N_ ("Date"), day, RS_FACT_INCIDENTAL);
  return TRUE;
}

static gboolean
take_total (RsTimers *report, const char *text)
{
  RsStatistics *values = report->root->values;
  double max = 0;
  double ratio = 0;
  double mean = 0;
  double sum = NAN;
  const char *numbers = rs_scan_after (text, ":");
  if (rs_scan (text, "MPI Reductions: #", &values[RS_TIMER_REDUCTIONS].max) != NULL)
    return TRUE;
  const char *rest = rs_scan (numbers, "# # #", &max, &ratio, &mean);
  rs_scan (rest, "#", &sum);
  RsStatistics found = { ratio > 0 ? max / ratio : 0, mean, max, sum };
  if (rest == NULL)
    return FALSE;
  if (rs_scan (text, "Time (sec):") != NULL)
    values[RS_TIMER_TIME] = found;
  else if (rs_scan (text, "Flop:") != NULL || rs_scan (text, "Flops:") != NULL)
    values[RS_TIMER_FLOP] = found;
  else if (rs_scan (text, "MPI Messages:") != NULL || rs_scan (text, "MPI Msg Count:") != NULL)
    values[RS_TIMER_MESSAGES] = found;
  else if (strstr (text, " Len") != NULL)
    values[RS_TIMER_BYTES] = (RsStatistics){ found.min, NAN, max, sum };
  else if (rs_scan (text, "Flop") != NULL)
    rs_timer_facts_set_number (report->facts, "flop_rate", N_ ("Flop per second"), sum,
                               RS_FACT_INCIDENTAL);
  return TRUE;
}

static gboolean
take_head (Petsc *self, const char *text)
{
  RsTimers *report = self->log.report;
  double threads = 0;
  if (rs_scan (text, "Summary of Stages:") != NULL) {
    self->place = PLACE_STAGES;
  } else if (rs_scan (text, "Using Petsc") != NULL || rs_scan (text, "Using PETSc") != NULL) {
    g_autofree char *release = rs_scan_between (text, "Version ", ",");
    g_autofree char *revision = rs_scan_between (text, "evision: ", " ");
    rs_timer_facts_set (report->facts, "version", N_ ("Version"),
                        release != NULL ? release : revision, 0);
  } else if (rs_scan (text, "Using # OpenMP threads", &threads) != NULL) {
    rs_timer_facts_set_number (report->facts, "threads", N_ ("Threads"), threads,
                               RS_FACT_PARAMETER);
  } else if (strstr (text, "compiled with a debugging option") != NULL) {
    rs_timers_warn (report, _ ("PETSc was built for debugging, which makes it two or three times "
                               "slower."));
  } else if (strstr (text, "run with logging synchronization") != NULL) {
    rs_timers_warn (report, _ ("With -log_sync, barriers before the events slowed this run."));
  } else if (strstr (text, "run with -log_view_gpu_time") != NULL) {
    rs_timers_warn (report, _ ("With -log_view_gpu_time, timing the kernels slowed this run."));
  } else {
    return take_launch (report, text) || take_total (report, text);
  }
  return TRUE;
}

static gboolean
is_file_name (const char *value)
{
  const char *dot = strrchr (value, '.');
  return strpbrk (value, "/:") != NULL ||
         (dot != NULL && g_ascii_isalpha (dot[1]) && rs_scan_count_columns (value, 1) == 0);
}

/* The run's options become facts. Those that name files or only ask for output are not parameters,
 * since they differ between the runs of one experiment. */
static gboolean
take_option (Petsc *self, const char *text)
{
  if (strstr (text, "#End of ") != NULL)
    rs_timer_log_end_report (&self->log);
  const char *option = rs_scan (text, "");
  if (self->log.report == NULL || option[0] != '-' || !g_ascii_isalpha (option[1]))
    return FALSE;
  g_autofree char *id = g_strndup (option, strcspn (option, " \t"));
  g_autofree char *value = rs_scan_between (option, id, "# (source");
  gboolean is_setting = !is_file_name (value) && strstr (id, "log") == NULL &&
                        strstr (id, "file") == NULL && strstr (id, "view") == NULL &&
                        strstr (id, "monitor") == NULL && strstr (id, "output") == NULL;
  rs_timer_facts_set (self->log.report->facts, id, NULL, value[0] != '\0' ? value : "yes",
                      is_setting ? RS_FACT_PARAMETER : RS_FACT_INCIDENTAL);
  return TRUE;
}

static gboolean
take_table_line (Petsc *self, const char *text)
{
  RsTimers *report = self->log.report;
  const char *stage = rs_scan (text, "--- Event Stage #:", NULL);
  if (rs_scan (text, "Memory usage is given") != NULL || rs_scan (text, "Object Type") != NULL ||
      (self->stage != NULL && rs_scan (text, "----------") != NULL)) {
    self->place = PLACE_AFTER_EVENTS;
    self->log.is_listening = FALSE;
    return report->is_whole = TRUE;
  }
  if (stage == NULL)
    return self->place == PLACE_STAGES
               ? take_stage (self, text)
               : self->stage != NULL && rs_petsc_add_event (report, self->stage, text);
  g_autofree char *name = rs_scan_name (stage, strlen (stage));
  self->stage = rs_timers_find (report, report->root, name);
  self->place = PLACE_EVENTS;
  return TRUE;
}

static gboolean
take_line (RsTimerLog *log, const char *text)
{
  Petsc *self = (Petsc *) log;
  if (strstr (text, "- " TITLE " -") != NULL) {
    rs_timer_log_begin_report (log);
    self->place = PLACE_HEAD;
    self->stage = NULL;
    return TRUE;
  }
  if (log->report != NULL && strstr (text, OPTIONS) != NULL) {
    self->place = PLACE_OPTIONS;
    return log->is_listening = TRUE;
  }
  if (!log->is_listening)
    return FALSE;
  return self->place == PLACE_HEAD      ? take_head (self, text)
         : self->place == PLACE_OPTIONS ? take_option (self, text)
                                        : take_table_line (self, text);
}

static void
complete (RsTimerLog *log, RsTimers *report)
{
  RsStatistics flop = report->root->values[RS_TIMER_FLOP];
  RS_FOR_EACH_TIMER_IN (report->root, stage)
    rs_petsc_unclass_inner_events (report, stage);
  report->no_efficiency_reason =
      N_ ("PETSc's events overlap, so the time in messages cannot be added up.");
  if (report->rank_count > 1) {
    report->time_caveat = N_ ("An event's mean follows from its rounded percentages, and is left "
                              "empty where it could be off by more than 10%. Its minimum follows "
                              "from a rounded ratio, and can be off by 5%.");
    report->load_balance = flop.max > 0 && flop.mean <= flop.max ? flop.mean / flop.max : NAN;
    report->load_balance_meaning =
        N_ ("For the whole run, the mean flop count of the ranks divided by the largest. For a "
            "row, its mean time divided by its maximum");
  }
}

static const RsTimerFormat format = {
  .root_name = "PETSc",
  .root_class = RS_TIME_MIXED,
  .state_size = sizeof (Petsc),
  .take_line = take_line,
  .complete = complete,
  .program = "PETSc",
};

RS_DEFINE_TIMER_SEARCH (search, format, TITLE, OPTIONS);

const RsReader rs_petsc_reader = {
  .id = "petsc",
  .label = N_ ("PETSc log"),
  .precedence = RS_PRECEDENCE_LAST,
  .search = &search,
};
