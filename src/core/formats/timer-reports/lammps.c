/* The breakdown that LAMMPS and SPARTA print after each run or minimisation. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/timer-reports/readers.h"
#include "core/formats/timer-reports/timer-log.h"

#define LOOP_TIME "Loop time of "
#define NEW_MEMORY "Per MPI rank memory allocation"
#define OLD_MEMORY "Memory usage per processor"
#define MOST_THERMO_COLUMNS 256

typedef enum {
  PLACE_ELSEWHERE,
  PLACE_THERMO_TITLE,
  PLACE_THERMO,
  PLACE_AFTER_LOOP_TIME,
  PLACE_TABLE,
  PLACE_AFTER_TABLE,
} Place;

typedef struct {
  RsTimerLog log;
  Place place;
  double threads;  /* of each rank; 0 until a line says */
  guint n_columns; /* of the thermodynamic table */
  guint step_column, cpu_column;
  double last_cpu_time; /* NaN before its first row */
  RsStatistics sync;
} Lammps;

static const RsTimeRule rules[] = {
  { RS_TIME_COMMUNICATION, "Comm" },
  { RS_TIME_IO, "Output" },
  { RS_TIME_UNATTRIBUTED, "Other" },
  { RS_TIME_COMPUTATION, "*" },
};

static gboolean
take_banner (Lammps *self, const char *text)
{
  gboolean is_sparta = rs_scan (text, "SPARTA (# ~ #", NULL, NULL) != NULL;
  if (!is_sparta && rs_scan (text, "LAMMPS (# ~ #", NULL, NULL) == NULL &&
      rs_scan (text, "LAMMPS (#~", NULL) == NULL)
    return FALSE;
  rs_timer_log_begin_launch (&self->log);
  self->place = PLACE_ELSEWHERE;
  self->threads = 0;
  g_autofree char *version = rs_scan_between (text, "(", ")");
  rs_timer_facts_set (self->log.facts, "program", N_ ("Program"), is_sparta ? "SPARTA" : "LAMMPS",
                      RS_FACT_PARAMETER);
  rs_timer_facts_set (self->log.facts, "version", N_ ("Version"), version, 0);
  return TRUE;
}

/* Adds a step for the time since the previous line of thermodynamic output. `cpu_time` is from the
 * column CPU, which has rank 0's seconds since the run began. */
static void
add_step (Lammps *self, double step, double cpu_time)
{
  if (cpu_time >= self->last_cpu_time)
    rs_timer_log_add_step (&self->log, (RsTimerStep){ step, { cpu_time - self->last_cpu_time } });
  self->last_cpu_time = cpu_time;
}

static gboolean
take_thermo_title (Lammps *self, const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t", 8 * MOST_THERMO_COLUMNS);
  self->n_columns = 0;
  self->step_column = self->cpu_column = MOST_THERMO_COLUMNS;
  for (GStrv word = words; *word != NULL; word++) {
    self->step_column = g_str_equal (*word, "Step") ? self->n_columns : self->step_column;
    self->cpu_column = g_str_equal (*word, "CPU") ? self->n_columns : self->cpu_column;
    self->n_columns += (*word)[0] != '\0';
  }
  self->place = PLACE_THERMO;
  return self->n_columns < MOST_THERMO_COLUMNS && self->step_column < MOST_THERMO_COLUMNS &&
         self->cpu_column < MOST_THERMO_COLUMNS;
}

/* Reads a line of thermodynamic output. If its title has no column CPU, the log stops listening, so
 * that the rest of a long table is skipped quickly. */
static gboolean
take_thermo (Lammps *self, const char *text)
{
  double step = 0;
  double cpu_time = 0;
  if (rs_scan (text + strspn (text, "- "), "Step # ~ CPU = #", &step, &cpu_time) != NULL) {
    self->place = PLACE_THERMO;
    self->n_columns = 0;
    add_step (self, step, cpu_time);
    return TRUE;
  }
  if (self->place == PLACE_THERMO_TITLE)
    return self->log.is_listening = take_thermo_title (self, text);
  double columns[MOST_THERMO_COLUMNS];
  if (self->n_columns == 0 ||
      rs_scan_columns (text, strlen (text), self->n_columns, columns) != 0 ||
      isnan (columns[self->step_column] + columns[self->cpu_column]))
    return FALSE;
  add_step (self, columns[self->step_column], columns[self->cpu_column]);
  return TRUE;
}

static void
set_ranks (Lammps *self, double ranks, double threads)
{
  self->log.report->rank_count = rs_scan_count (ranks);
  self->threads = threads;
  rs_timer_facts_set_number (self->log.report->facts, "threads", N_ ("Threads"), threads,
                             RS_FACT_PARAMETER);
}

static gboolean
take_loop_time (Lammps *self, const char *text)
{
  double time = 0;
  double cores = 0;
  double steps = 0;
  double atoms = 0;
  double threads = MAX (self->threads, 1);
  const char *rest = rs_scan (text, LOOP_TIME "# on # procs", &time, &cores);
  const char *after_insert = rs_scan (rest, "(# MPI x # OpenMP)", NULL, &threads);
  rest = rs_scan (after_insert != NULL ? after_insert : rest, "for # steps with #", &steps, &atoms);
  if (rest == NULL)
    return FALSE;
  RsTimers *report = rs_timer_log_begin_report (&self->log);
  report->root->values[RS_TIMER_TIME].mean = time;
  report->n_time_steps = steps;
  report->steps_were_chosen = report->is_whole = TRUE;
  threads = fmod (cores, threads) == 0 ? threads : 1;
  set_ranks (self, cores / threads, threads);
  gboolean are_particles = rs_scan (rest, "particles") != NULL;
  rs_timer_facts_set_number (report->facts, are_particles ? "particles" : "atoms",
                             are_particles ? N_ ("Particles") : N_ ("Atoms"), atoms,
                             are_particles ? 0 : RS_FACT_PARAMETER | RS_FACT_PROBLEM_SIZE);
  self->sync = RS_UNKNOWN_STATISTICS;
  self->place = PLACE_AFTER_LOOP_TIME;
  return TRUE;
}

/* Sync is printed beside Other, but is a part of it. */
static void
add_section (Lammps *self, const char *name, RsStatistics time)
{
  RsTimers *report = self->log.report;
  report->is_whole = g_str_equal (name, "Other");
  if (g_str_equal (name, "Sync")) {
    self->sync = time;
    return;
  }
  RsTimer *timer = rs_timers_get (report, report->root, name, rs_time_class_of (rules, name));
  timer->values[RS_TIMER_TIME] = time;
  if (report->is_whole && !isnan (self->sync.mean))
    rs_timers_get (report, timer, "Sync", RS_TIME_WAITING)->values[RS_TIMER_TIME] = self->sync;
  self->place = report->is_whole ? PLACE_AFTER_TABLE : self->place;
}

static gboolean
take_table_row (Lammps *self, const char *text)
{
  RsStatistics time = RS_UNKNOWN_STATISTICS;
  const char *bar = strchr (text, '|');
  if (rs_scan (bar, "| # | # | # |", &time.min, &time.mean, &time.max) == NULL &&
      rs_scan (bar, "| | # |", &time.mean) == NULL)
    return FALSE;
  g_autofree char *name = rs_scan_name (text, (gsize) (bar - text));
  add_section (self, name, time);
  return TRUE;
}

/* Reads a row such as "Pair time (%) = 0.76 (77.9)", as printed before 2015. The list must start
 * with Pair or Move, because some commands print similar lists that divide the same time in another
 * way. */
static gboolean
take_old_row (Lammps *self, const char *text)
{
  RsStatistics time = RS_UNKNOWN_STATISTICS;
  if (rs_scan (text, "~ time (%) = # (", &time.mean) == NULL ||
      (self->log.report->root->first_child == NULL && rs_scan (text, "Pair") == NULL &&
       rs_scan (text, "Move") == NULL))
    return FALSE;
  const char *start = rs_scan (text, "");
  g_autofree char *name = g_strndup (start, strcspn (start, " \t"));
  add_section (self,
               g_str_equal (name, "Kspce")   ? "Kspace"
               : g_str_equal (name, "Outpt") ? "Output"
                                             : name,
               time);
  return TRUE;
}

static gboolean
take_summary (Lammps *self, const char *text)
{
  RsTimers *report = self->log.report;
  double cpu_use = 0;
  double ranks = 0;
  double threads = 1;
  const char *rest = rs_scan (text, "#% CPU use with # MPI tasks x", &cpu_use, &ranks);
  if (rest != NULL) {
    rs_scan (rest, "#", &threads);
    set_ranks (self, ranks, threads);
    rs_timer_facts_set_number (report->facts, "cpu_use", N_ ("Processor use, %"), cpu_use,
                               RS_FACT_INCIDENTAL);
  } else if (rs_scan (text, "Performance:") != NULL) {
    g_autofree char *speeds = rs_scan_between (text, ":", NULL);
    rs_timer_facts_set (report->facts, "performance", N_ ("Performance"), speeds,
                        RS_FACT_INCIDENTAL);
  } else if (rs_scan (text, "Minimization stats:") != NULL) {
    report->steps_were_chosen = FALSE;
  } else if (rs_scan (text, "MPI task timing") != NULL) {
    self->place = PLACE_TABLE;
    report->is_whole = FALSE;
  } else {
    return take_old_row (self, text);
  }
  return TRUE;
}

static gboolean
take_atoms_of_ranks (Lammps *self, const char *text)
{
  double mean = 0;
  double max = 0;
  if (rs_scan (text, "Nlocal: # ave # max", &mean, &max) == NULL)
    return FALSE;
  if (max > 0 && self->log.report->rank_count > 1)
    rs_timer_facts_set_number (self->log.report->facts, "atom_balance", N_ ("Balance of atoms, %"),
                               round (1000 * mean / max) / 10, RS_FACT_INCIDENTAL);
  rs_timer_log_end_report (&self->log);
  self->place = PLACE_ELSEWHERE;
  return TRUE;
}

static gboolean
take_line (RsTimerLog *log, const char *text)
{
  Lammps *self = (Lammps *) log;
  if (take_banner (self, text) || take_loop_time (self, text))
    return TRUE;
  if (rs_scan (text, NEW_MEMORY) != NULL || rs_scan (text, OLD_MEMORY) != NULL) {
    rs_timer_log_end_report (log);
    self->place = PLACE_THERMO_TITLE;
    self->last_cpu_time = NAN;
    return log->is_listening = log->awaits_report = TRUE;
  }
  if (rs_scan (text, "Total wall time: #:#:#", NULL, NULL, NULL) != NULL) {
    log->is_listening = FALSE;
    return log->has_ended = TRUE;
  }
  switch (log->is_listening ? self->place : PLACE_ELSEWHERE) {
  case PLACE_THERMO_TITLE:
  case PLACE_THERMO:
    return take_thermo (self, text);
  case PLACE_AFTER_LOOP_TIME:
    return take_summary (self, text);
  case PLACE_TABLE:
    return take_table_row (self, text);
  case PLACE_AFTER_TABLE:
    return take_atoms_of_ranks (self, text);
  case PLACE_ELSEWHERE:
    break;
  }
  return FALSE;
}

static void
complete (RsTimerLog *log, RsTimers *report)
{
  if (report->root->first_child == NULL)
    report->no_efficiency_reason =
        N_ ("LAMMPS printed no breakdown, as with “timer loop” or “post no”.");
  else if (report->n_time_steps == 0)
    report->no_efficiency_reason = N_ ("The run has no steps.");
  else if (report->is_whole && rs_timers_find (report, report->root, "Modify") == NULL)
    rs_timers_warn (report, _ ("This old version of LAMMPS counts the time of its “fix” commands "
                               "as Other, so the efficiency is too low."));
}

static const RsTimerFormat format = {
  .root_name = "Loop",
  .root_class = RS_TIME_UNATTRIBUTED,
  .state_size = sizeof (Lammps),
  .take_line = take_line,
  .complete = complete,
  .has_phases = TRUE,
  .step_columns =
      (const RsMetric[RS_MAX_TIMER_STEP_COLUMNS]){
          { "time", N_ ("Time"),
            N_ ("Time since the previous line of thermodynamic output, on rank 0"), RS_UNIT_SECONDS,
            RS_COMBINE_MAX, RS_ROLE_WALL_TIME, .flags = RS_METRIC_ADDITIVE | RS_METRIC_RANKLESS } },
  .program = "LAMMPS",
  .why_no_report = N_ ("its script has no run or minimisation, or sets “timer off”"),
};

RS_DEFINE_TIMER_SEARCH (search, format, LOOP_TIME, "LAMMPS (", "SPARTA (", NEW_MEMORY, OLD_MEMORY,
                        "l wall time: ");

const RsReader rs_lammps_reader = {
  .id = "lammps",
  .label = N_ ("LAMMPS log"),
  .precedence = RS_PRECEDENCE_LAST,
  .search = &search,
};
