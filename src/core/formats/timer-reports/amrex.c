/* The tables of AMReX's TinyProfiler: a flat list whose own times add up, and whose inclusive times
 * overlap. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/timer-reports/readers.h"
#include "core/formats/timer-reports/timer-log.h"

#define TITLE "TinyProfiler total time across processes"
#define REGION_PREFIX "REG::"
/* Times are printed with four digits, so rows may exceed the total by this share. */
#define ROUNDING_SHARE 0.01

typedef struct {
  RsTimerLog log;
  double ranks; /* from the banner, or 0 */
  gboolean uses_gpu;
  gboolean is_in_banner;
  double step;
  RsTimer *parent;      /* of the rows: the root, or a region */
  RsTimerValue table;   /* which kind of time the current table lists */
  guint n_dashed_lines; /* lines of dashes since the table's title; the rows follow the first */
} Amrex;

static const RsTimeRule rules[] = {
  { RS_TIME_IO, "*VisMF::*|*Write*|*write_*|*Plotfile*|*PlotFile*|*Checkpoint*" },
  { RS_TIME_WAITING, "*_finish()" },
  { RS_TIME_COMMUNICATION, "*FillBoundary*|*ParallelCopy*|*SumBoundary*|*Redistribute*|*AllReduce*|"
                           "*ParallelDescriptor::*" },
  { RS_TIME_COMPUTATION, "*" },
};

/* Starts a launch at the first line of a banner. Which line comes first depends on the build, and
 * only the last one names AMReX. */
static void
enter_banner (Amrex *self)
{
  if (self->is_in_banner)
    return;
  rs_timer_log_begin_launch (&self->log);
  self->log.awaits_report = self->uses_gpu = FALSE;
  self->is_in_banner = TRUE;
  self->ranks = 1;
}

static gboolean
take_banner (Amrex *self, const char *text)
{
  RsTimerLog *log = &self->log;
  double number = 0;
  if (rs_scan (text, "MPI initialized with # MPI processes", &number) != NULL) {
    self->is_in_banner = FALSE;
    enter_banner (self);
    self->ranks = number;
  } else if (rs_scan (text, "OMP initialized with # OMP threads", &number) != NULL) {
    enter_banner (self);
    rs_timer_facts_set_number (log->facts, "threads", N_ ("Threads"), number, RS_FACT_PARAMETER);
  } else if (rs_scan (text, "CUDA initialized with") != NULL ||
             rs_scan (text, "HIP initialized with") != NULL ||
             rs_scan (text, "SYCL initialized with") != NULL) {
    enter_banner (self);
    self->uses_gpu = TRUE;
    g_autofree char *devices = rs_scan_between (text, "", " ");
    rs_timer_facts_set (log->facts, "gpu", N_ ("GPU"), devices, RS_FACT_PARAMETER);
  } else if (rs_scan (text, "AMReX (") != NULL && strstr (text, ") initialized") != NULL) {
    enter_banner (self);
    g_autofree char *version = rs_scan_between (text, "(", ")");
    rs_timer_facts_set (log->facts, "version", N_ ("Version"), version, 0);
    self->is_in_banner = FALSE;
    log->awaits_report = TRUE;
  } else if (rs_scan (text, "AMReX (") != NULL && strstr (text, ") finalized") != NULL) {
    rs_timer_log_end_report (log);
    log->has_ended = TRUE;
    self->ranks = 0;
  } else {
    return FALSE;
  }
  return TRUE;
}

/* WarpX and AMR-Wind each print the time of a step in their own way. */
static gboolean
take_step (Amrex *self, const char *text)
{
  RsTimerStep step = { .number = self->step };
  if (rs_scan (text, "STEP # ends.", &self->step) != NULL)
    return TRUE;
  if (rs_scan (text, "Evolve time = # s; This step = #", NULL, step.values) == NULL &&
      (rs_scan (text, "WallClockTime: #", &step.number) == NULL ||
       rs_scan (rs_scan_after (text, "Total:"), "#", step.values) == NULL))
    return FALSE;
  rs_timer_log_add_step (&self->log, step);
  return TRUE;
}

static RsTimer *
get_timer (RsTimers *report, RsTimer *parent, const char *name)
{
  RsTimer *timer = rs_timers_get (report, parent, name, rs_time_class_of (rules, name));
  timer->hides_callees = parent->children_overlap = TRUE;
  timer->is_repeat = timer->counted_elsewhere = parent != report->root;
  return timer;
}

static gboolean
take_row (Amrex *self, const char *text)
{
  double columns[5];
  gssize length = rs_scan_columns (text, strlen (text), G_N_ELEMENTS (columns), columns);
  if (length <= 0 || isnan (columns[0] + columns[1] + columns[2] + columns[3]) ||
      strchr (text + length, '%') == NULL)
    return FALSE;
  g_autofree char *name = rs_scan_name (text, (gsize) length);
  if (g_str_equal (name, self->parent->name))
    return TRUE;
  RsTimer *timer = get_timer (self->log.report, self->parent, name);
  /* The row "Other" sums up many small rows. Of its numbers, only the mean own time is
   * meaningful. */
  if (!g_str_equal (name, "Other")) {
    timer->values[RS_TIMER_CALLS].mean = columns[0];
    timer->values[self->table] = (RsStatistics){ columns[1], columns[2], columns[3], NAN };
  } else if (self->table == RS_TIMER_OWN_TIME) {
    timer->values[RS_TIMER_OWN_TIME].mean = columns[2];
  }
  return TRUE;
}

static gboolean
take_table_line (Amrex *self, const char *text)
{
  RsTimers *report = self->log.report;
  const char *region = rs_scan (text, "BEGIN REGION");
  if (rs_scan (text, "Name NCalls Excl.") != NULL || rs_scan (text, "Name NCalls Incl.") != NULL) {
    self->table = strstr (text, "Excl.") != NULL ? RS_TIMER_OWN_TIME : RS_TIMER_TIME;
    self->n_dashed_lines = 0;
    report->is_whole = FALSE;
  } else if (rs_scan (text, "-----") != NULL) {
    report->is_whole |= ++self->n_dashed_lines == 2 && self->table == RS_TIMER_TIME;
  } else if (region != NULL) {
    g_autofree char *name = g_strchomp (g_strconcat (REGION_PREFIX, region, NULL));
    self->parent = get_timer (report, report->root, name);
  } else if (strstr (text, " Memory Usage:") != NULL) {
    rs_timer_log_end_report (&self->log);
  } else {
    return self->n_dashed_lines == 1 && take_row (self, text);
  }
  return TRUE;
}

static gboolean
take_line (RsTimerLog *log, const char *text)
{
  Amrex *self = (Amrex *) log;
  RsStatistics time = RS_UNKNOWN_STATISTICS;
  if (rs_scan (strstr (text, TITLE), TITLE " ~ # ... # ... #", &time.min, &time.mean, &time.max) ==
      NULL)
    return take_banner (self, text) || take_step (self, text) ||
           (log->is_listening && take_table_line (self, text));
  RsTimers *report = rs_timer_log_begin_report (log);
  report->root->values[RS_TIMER_TIME] = time;
  report->rank_count = rs_scan_count (self->ranks);
  if (self->uses_gpu)
    report->no_efficiency_reason =
        N_ ("With GPUs, time lands in whichever function next waits for the device.");
  self->parent = report->root;
  self->n_dashed_lines = 2;
  self->table = RS_TIMER_OWN_TIME;
  return TRUE;
}

/* The least time that a run must have taken to print the rows under `parent`. */
static double
time_needed_by_rows (const RsTimer *parent)
{
  double own_times = 0;
  double longest = 0;
  RS_FOR_EACH_TIMER_IN (parent, row) {
    own_times += fmax (row->values[RS_TIMER_OWN_TIME].mean, 0);
    longest = fmax (longest, row->values[RS_TIMER_TIME].mean);
  }
  return fmax (own_times, longest);
}

/* The check that every run gets passes over these rows, because they overlap or repeat others. */
static void
check_rows_against_total (RsTimers *report)
{
  double total = report->root->values[RS_TIMER_TIME].mean;
  double needed = time_needed_by_rows (report->root);
  RS_FOR_EACH_TIMER_IN (report->root, region)
    needed = fmax (needed, time_needed_by_rows (region));
  if (needed <= total * (1 + ROUNDING_SHARE))
    return;
  rs_timers_warn (report,
                  _ ("The rows of a table take %s, but the whole run takes only %s. The tables may "
                     "come from different runs."),
                  rs_format (needed, RS_UNIT_SECONDS).text,
                  rs_format (total, RS_UNIT_SECONDS).text);
  report->no_efficiency_reason = N_ ("The file's times do not add up.");
}

static void
complete (RsTimerLog *log, RsTimers *report)
{
  double untimed = report->root->values[RS_TIMER_TIME].mean;
  RS_FOR_EACH_TIMER_IN (report->root, timer)
    untimed -= fmax (timer->values[RS_TIMER_OWN_TIME].mean, 0);
  report->root->values[RS_TIMER_OWN_TIME].mean = fmax (untimed, 0);
  check_rows_against_total (report);
  if (!report->is_whole)
    report->no_efficiency_reason = N_ ("The report is cut short.");
  if (report->rank_count == 0)
    rs_timers_warn (report, _ ("The log lacks AMReX's first lines, so the number of ranks is "
                               "unknown."));
}

static const RsTimerFormat format = {
  .root_name = "TinyProfiler",
  .root_class = RS_TIME_UNATTRIBUTED,
  .state_size = sizeof (Amrex),
  .take_line = take_line,
  .complete = complete,
  .step_columns =
      (const RsMetric[RS_MAX_TIMER_STEP_COLUMNS]){
          { "time", N_ ("Time"), N_ ("The time of the step, as the program prints it"),
            RS_UNIT_SECONDS, RS_COMBINE_MAX, RS_ROLE_WALL_TIME,
            .flags = RS_METRIC_ADDITIVE | RS_METRIC_RANKLESS } },
  .program = "AMReX",
  .why_no_report = N_ ("build the program with TINY_PROFILE to get one"),
};

RS_DEFINE_TIMER_SEARCH (search, format, TITLE, ") initialized", ") finalized", "lized with ",
                        "ends. TIME", "Evolve time = ", "WallClockTime:");

const RsReader rs_amrex_reader = {
  .id = "amrex",
  .label = N_ ("AMReX log"),
  .precedence = RS_PRECEDENCE_LAST,
  .search = &search,
};
