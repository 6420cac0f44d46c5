/* GPTL's statistics over all ranks: a flat list of inclusive times, in the layout of CESM and E3SM
 * or in that of timing.summary. */
#include <string.h>

#include "core/formats/timer-reports/gptl.h"
#include "core/formats/timer-reports/readers.h"
#include "core/formats/timer-reports/timer-log.h"

typedef struct {
  RsTimerLog log;
  guint rank_count; /* from the heading, until the table's title */
  gboolean is_summary;
  gboolean has_on_column;
  double most_ranks;   /* the most ranks that called any one timer */
  double most_threads; /* the most threads per rank that called any one timer */
} Statistics;

RsTimeClass
rs_gptl_class_of (const char *name, RsTimeClass otherwise)
{
  static const RsTimeRule rules[] = {
    { RS_TIME_IO, "*pio*|*ncmpi_*" },
    { RS_TIME_WAITING, "*sync*|*barrier*|*wait*" },
    { RS_TIME_COMMUNICATION, "*halo*|*bndry*|*exchange*|*mpi_*" },
    { RS_TIME_UNATTRIBUTED, "*" },
  };
  g_autofree char *lower = g_ascii_strdown (name, -1);
  RsTimeClass class = rs_time_class_of (rules, lower);
  return class != RS_TIME_UNATTRIBUTED ? class : otherwise;
}

guint
rs_gptl_read_rank_count (const char *text)
{
  double ranks = 0;
  if (rs_scan (rs_scan_after (text, "GLOBAL STATISTICS"), "( # MPI TASKS", &ranks) == NULL)
    rs_scan (text, "Total ranks in communicator=#", &ranks);
  return rs_scan_count (ranks);
}

/* Reads a row's maximum and minimum. Each looks like "0.295 ( 1 1)": a time, then its rank and
 * perhaps its thread. Returns the length of the text before them, or -1. */
static gssize
read_extremes (const char *text, RsStatistics *time)
{
  for (const char *open = strchr (text, '('); open != NULL; open = strchr (open + 1, '(')) {
    const char *rest = rs_scan (open, "( # # )", NULL, NULL);
    rest = rest != NULL ? rest : rs_scan (open, "( # )", NULL);
    if (rs_scan (rest, "# ( #", &time->min, NULL) != NULL && strchr (rest, ')') != NULL) {
      gssize length = rs_scan_columns (text, (gsize) (open - text), 1, &time->max);
      return isnan (time->max) ? -1 : length;
    }
  }
  return -1;
}

static gboolean
take_row (Statistics *self, const char *text)
{
  RsTimers *report = self->log.report;
  RsStatistics time = RS_UNKNOWN_STATISTICS;
  double columns[4];
  gssize length = read_extremes (text, &time);
  length = length > 0 ? rs_scan_columns (text, (gsize) length, 4, columns) : -1;
  if (length <= 0 || isnan (columns[0] + columns[1] + columns[2] + columns[3]))
    return FALSE;
  gboolean is_running = self->has_on_column && text[length - 1] == 'y';
  double on = 0;
  length = self->has_on_column ? rs_scan_columns (text, (gsize) length, 1, &on) : length;
  if (length <= 0 || columns[1] == 0)
    return TRUE;

  /* In timing.summary the four columns are calls, ranks, mean and standard deviation. In the other
   * layout they are ranks, threads, calls and the sum of the times. */
  time.mean = self->is_summary ? columns[2] : columns[3] / columns[1];
  time.sum = self->is_summary ? columns[2] * columns[1] : columns[3];
  double calls = columns[self->is_summary ? 0 : 2];
  self->most_ranks = fmax (self->most_ranks, columns[self->is_summary ? 1 : 0]);
  if (!self->is_summary && columns[0] > 0)
    self->most_threads = fmax (self->most_threads, ceil (columns[1] / columns[0]));
  g_autofree char *name = rs_scan_name (text, (gsize) length);
  RsTimer *timer =
      rs_timers_get (report, report->root, name, rs_gptl_class_of (name, RS_TIME_MIXED));
  timer->hides_callees = TRUE;
  timer->values[RS_TIMER_TIME] = time;
  timer->values[RS_TIMER_CALLS] = (RsStatistics){ NAN, calls / columns[1], NAN, calls };
  if (is_running)
    rs_timers_warn (report, _ ("Some timers were still running, and lack their last call."));
  return TRUE;
}

static gboolean
take_line (RsTimerLog *log, const char *text)
{
  Statistics *self = (Statistics *) log;
  guint rank_count = rs_gptl_read_rank_count (text);
  if (rank_count > 0) {
    rs_timer_log_end_report (log);
    self->rank_count = rank_count;
    return TRUE;
  }
  gboolean has_on_column =
      rs_scan (text, "name on processes threads count walltotal wallmax (") != NULL;
  gboolean is_summary = rs_scan (text, "name ncalls nranks mean_time std_dev wallmax (") != NULL;
  if (!has_on_column && !is_summary &&
      rs_scan (text, "name processes threads count walltotal wallmax (") == NULL)
    return log->is_listening && take_row (self, text);
  RsTimers *report = rs_timer_log_begin_report (log);
  report->rank_count = self->rank_count;
  self->rank_count = 0;
  self->most_ranks = 0;
  self->most_threads = NAN;
  self->has_on_column = has_on_column;
  self->is_summary = is_summary;
  return report->is_whole = TRUE;
}

/* The report has no total, so the time of its longest timer stands in for the run's. */
static void
complete (RsTimerLog *log, RsTimers *report)
{
  RsStatistics *time = &report->root->values[RS_TIMER_TIME];
  RS_FOR_EACH_TIMER_IN (report->root, timer) {
    time->mean = fmax (time->mean, timer->values[RS_TIMER_TIME].mean);
    time->max = fmax (time->max, fmax (timer->values[RS_TIMER_TIME].max, time->mean));
  }
  report->root->children_overlap = TRUE;
  rs_timer_facts_set_number (report->facts, "threads", N_ ("Threads"),
                             ((Statistics *) log)->most_threads, RS_FACT_PARAMETER);
  report->no_efficiency_reason = RS_GPTL_NO_EFFICIENCY;
  report->time_caveat = N_ ("A timer's mean is over the threads that called it. The whole run's "
                            "time is that of its longest timer, and may be too short.");
  if (report->rank_count == 0) {
    report->rank_count = rs_scan_count (((Statistics *) log)->most_ranks);
    rs_timers_warn (report, _ ("The report does not state the number of ranks, so the largest "
                               "number of ranks that called any one timer is used."));
  }
}

static const RsTimerFormat format = {
  .root_name = "GPTL",
  .root_class = RS_TIME_MIXED,
  .state_size = sizeof (Statistics),
  .take_line = take_line,
  .complete = complete,
  .program = "GPTL",
};

RS_DEFINE_TIMER_SEARCH (search, format, "wallmax (", "GLOBAL STATISTICS (", "in communicator=");

const RsReader rs_gptl_statistics_reader = {
  .id = "gptl-statistics",
  .label = N_ ("GPTL statistics"),
  .precedence = RS_PRECEDENCE_LAST,
  .search = &search,
};
