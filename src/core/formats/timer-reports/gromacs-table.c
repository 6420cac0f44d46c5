#include "core/formats/timer-reports/gromacs-table.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/timer-reports/scan.h"

#define PME_GROUP 1
#define MOST_COLUMNS 6

static const RsTimeRule rules[] = {
  { RS_TIME_WAITING, "PME wait for PP|Wait + Comm. X/F|Wait + Recv. PME F|Wait PME Recv. PP X" },
  { RS_TIME_COMMUNICATION,
    "*Comm.*|*comm.*|*Halo*|Send X to PME|PME redist. X/F|Inter-sim. signal." },
  { RS_TIME_OVERHEAD, "Domain decomp." },
  { RS_TIME_IO, "Write traj." },
  { RS_TIME_UNATTRIBUTED, "Rest" },
  { RS_TIME_COMPUTATION, "*" },
};

typedef struct {
  char *name;
  gboolean is_starred;
  double ranks, threads, calls; /* NaN where the row lacks them */
  double seconds, cycles;
} Row;

static RsTimeClass
class_of (const char *name)
{
  gboolean serves_gpu = strstr (name, "GPU") != NULL &&
                        (g_str_has_prefix (name, "Wait") || g_str_has_prefix (name, "Launch"));
  return serves_gpu ? RS_TIME_GPU : rs_time_class_of (rules, name);
}

/* Every row ends in three numbers: seconds, cycles and a percentage. A full row has ranks, threads
 * and calls before them, but old versions print no threads. Rows such as "Rest" have none of the
 * three, or only the ranks. */
static gboolean
read_row (const RsGromacsTable *self, const char *text, Row *row)
{
  guint full = self->has_summed_seconds ? MOST_COLUMNS - 1 : MOST_COLUMNS;
  guint n = rs_scan_count_columns (text, full);
  double columns[MOST_COLUMNS];
  gssize length = n >= 3 ? rs_scan_columns (text, strlen (text), n, columns) : 0;
  if (length <= 0)
    return FALSE;
  *row = (Row){
    .is_starred = text[length - 1] == '*',
    .ranks = n > 3 ? columns[0] : NAN,
    .threads = n == MOST_COLUMNS ? columns[1] : NAN,
    .calls = n == full ? columns[n - 4] : NAN,
    .seconds = columns[self->has_summed_seconds ? n - 2 : n - 3],
    .cycles = columns[self->has_summed_seconds ? n - 3 : n - 2],
  };
  row->name = rs_scan_name (text, (gsize) length - row->is_starred);
  return TRUE;
}

static void
set_values (RsGromacsTable *self, RsTimer *timer, const Row *row)
{
  RsStatistics *time = &timer->values[RS_TIMER_TIME];
  *(self->has_summed_seconds ? &time->sum : &time->mean) = row->seconds;
  timer->values[RS_TIMER_CALLS].max = row->calls;
  timer->values[RS_TIMER_CYCLES].sum = 1e9 * row->cycles;
  self->uses_gpu |= timer->class == RS_TIME_GPU;
}

static RsTimer *
add_row (RsGromacsTable *self, RsTimers *report, RsTimer *parent, const Row *row)
{
  RsTimer *timer = rs_timers_get (report, parent, row->name, class_of (row->name));
  set_values (self, timer, row);
  return timer;
}

static void
take_activity (RsGromacsTable *self, RsTimers *report, const Row *row)
{
  if (g_str_equal (row->name, "Total")) {
    set_values (self, report->root, row);
    self->total_ranks = rs_scan_count (row->ranks);
    self->place = self->mesh_has_title ? RS_GROMACS_AFTER_TOTAL : RS_GROMACS_MESH_ROWS;
    report->is_whole = TRUE;
    return;
  }
  RsTimer *timer = add_row (self, report, report->root, row);
  timer->rank_group = row->is_starred ? PME_GROUP : 0;
  if (g_str_equal (row->name, "PME mesh") || g_str_equal (row->name, "PME GPU mesh")) {
    self->mesh = timer;
    self->mesh_ranks = rs_scan_count (row->ranks);
  } else if (self->pp_ranks == 0) {
    self->pp_ranks = rs_scan_count (row->ranks);
    self->threads = row->threads;
  }
  /* Before version 5, only these rows show that the run had separate PME ranks. */
  if (self->mesh != NULL &&
      (g_str_equal (row->name, "PME wait for PP") || g_str_equal (row->name, "Wait + Comm. X/F"))) {
    timer->rank_group = self->mesh->rank_group = PME_GROUP;
    self->pme_ranks = self->pme_ranks > 0 ? self->pme_ranks : self->mesh_ranks;
  }
  if (g_str_equal (row->name, "Force"))
    report->n_time_steps = row->calls;
}

static gboolean
take_heading (RsGromacsTable *self, const char *text)
{
  double ranks = 0;
  const char *rest = rs_scan (text, "On # MPI rank", &ranks);
  if (rest != NULL) {
    self->pp_ranks = rs_scan_count (ranks);
    self->threads = 1;
    rs_scan (rs_scan_after (rest, "using"), "#", &self->threads);
    return self->mesh_has_title = TRUE;
  }
  if (rs_scan (text, "on # MPI rank", &ranks) != NULL) {
    self->pme_ranks = rs_scan_count (ranks);
    return TRUE;
  }
  if (rs_scan (text, "Computing:") == NULL && rs_scan (text, "Activity:") == NULL)
    return FALSE;
  self->has_summed_seconds = strstr (text, "Seconds") != NULL;
  self->place = RS_GROMACS_ROWS;
  return TRUE;
}

gboolean
rs_gromacs_table_take_line (RsGromacsTable *self, RsTimers *report, const char *text)
{
  if (self->place == RS_GROMACS_BEFORE_ROWS)
    return take_heading (self, text);
  if (rs_scan (text, "Breakdown of PME") != NULL) {
    self->place = RS_GROMACS_MESH_ROWS;
    return TRUE;
  }
  rs_scan (text, "Time: # #", NULL, &self->wall_time);
  if (rs_scan (text, "Breakdown of") != NULL || rs_scan (text, "GPU timings") != NULL ||
      rs_scan (text, "Time:") != NULL || strstr (text, "NODE (s)") != NULL)
    self->place = RS_GROMACS_AFTER_TOTAL;
  Row row;
  if (self->place == RS_GROMACS_AFTER_TOTAL || !read_row (self, text, &row))
    return FALSE;
  if (self->place == RS_GROMACS_ROWS)
    take_activity (self, report, &row);
  else if (self->mesh != NULL && (self->mesh_has_title || g_str_has_prefix (row.name, "PME")))
    add_row (self, report, self->mesh, &row)->rank_group = self->mesh->rank_group;
  g_free (row.name);
  return TRUE;
}

static void
set_ranks (RsGromacsTable *self, RsTimers *report)
{
  /* Version 4.0 prints wrong rank counts in some rows, so the count in the row "Total" is
   * preferred. */
  if (self->total_ranks > self->pme_ranks)
    self->pp_ranks = self->total_ranks - self->pme_ranks;
  report->rank_count = self->pp_ranks + self->pme_ranks;
  rs_timer_facts_set_number (report->facts, "threads", N_ ("Threads"),
                             self->threads > 0 ? self->threads : NAN, RS_FACT_PARAMETER);
  if (self->pme_ranks == 0)
    return;
  report->rank_groups[report->n_rank_groups++] = (RsRankGroup){ "PP", self->pp_ranks };
  report->rank_groups[report->n_rank_groups++] = (RsRankGroup){ "PME", self->pme_ranks };
  rs_timer_facts_set_number (report->facts, "pme_ranks", N_ ("PME ranks"), self->pme_ranks, 0);
}

static double
cycles_of (const RsTimer *timer)
{
  return timer->values[RS_TIMER_CYCLES].sum;
}

/* Old versions print summed seconds with only one decimal. A row's share of the cycles is more
 * exact, so its mean time is worked out from that. */
static void
work_out_means (const RsGromacsTable *self, RsTimers *report)
{
  gboolean is_too_short = report->root->values[RS_TIMER_TIME].sum == 0;
  double seconds =
      is_too_short ? self->wall_time * report->rank_count : report->root->values[RS_TIMER_TIME].sum;
  for (RsTimer *timer = report->root; timer != NULL; timer = rs_timer_next (timer)) {
    guint ranks = timer == report->root            ? report->rank_count
                  : timer->rank_group == PME_GROUP ? self->pme_ranks
                                                   : self->pp_ranks;
    RsStatistics *time = &timer->values[RS_TIMER_TIME];
    double scaled = seconds * cycles_of (timer) / cycles_of (report->root);
    time->mean = (isfinite (scaled) ? scaled : time->sum) / MAX (ranks, 1);
    time->sum = is_too_short ? NAN : time->sum;
  }
}

void
rs_gromacs_table_finish (RsGromacsTable *self, RsTimers *report)
{
  set_ranks (self, report);
  if (self->has_summed_seconds)
    work_out_means (self, report);
  double useful_cycles = 0;
  double first_group_time = 0;
  for (RsTimer *timer = report->root; (timer = rs_timer_next (timer)) != NULL;) {
    timer->rank_group = self->pme_ranks > 0 ? timer->rank_group : 0;
    timer->counted_elsewhere = timer->rank_group != timer->parent->rank_group ||
                               g_str_equal (timer->name, "Wait PME Recv. PP X");
    if (timer->level == 1 && !timer->counted_elsewhere)
      first_group_time += timer->values[RS_TIMER_TIME].mean;
    if (timer->level == 1 && timer->class == RS_TIME_COMPUTATION)
      useful_cycles += cycles_of (timer);
    else if (timer->level > 1 && timer->class != RS_TIME_COMPUTATION)
      useful_cycles -= cycles_of (timer);
  }

  RsStatistics *total = &report->root->values[RS_TIMER_TIME];
  if (!report->is_whole && first_group_time > 0)
    total->mean = first_group_time;
  else if (first_group_time > 1.01 * total->mean)
    rs_timers_warn (report, _ ("GROMACS's rows exceed its total. It leaves out the row Rest when "
                               "that would be negative."));
  if (self->uses_gpu)
    report->no_efficiency_reason = N_ ("With a GPU, the host waits while useful work goes on.");
  double efficiency = useful_cycles / cycles_of (report->root);
  report->efficiency = efficiency >= 0 && efficiency <= 1 ? efficiency : NAN;
  report->efficiency_meaning = N_ ("The share of all cores' cycles that went to computation");
}
