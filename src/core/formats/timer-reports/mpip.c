/* The reports of the MPI profiler mpiP, which give each rank's time and its time at each call site.
 * mpiP numbers the sites differently in each run, so here they are named after the calling
 * function. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/timer-reports/readers.h"
#include "core/formats/timer-reports/timer-log.h"

#define MILLISECOND 1e-3
/* Numbers have three digits. Rows that fall short of the time in MPI by more than this share are
 * therefore incomplete, and not merely rounded. */
#define ROUNDING_SHARE 0.05

typedef enum {
  SECTION_SKIPPED,
  SECTION_HEAD,
  SECTION_RANKS,
  SECTION_RANK_STATISTICS,
  SECTION_SITES,
  SECTION_TIMES,
  SECTION_CONCISE_TIMES,
  SECTION_BYTES,
} Section;

static const struct {
  const char *title;
  Section section;
} sections[] = {
  { "@--- MPI Time (seconds)", SECTION_RANKS },
  { "@--- Task Time Statistics", SECTION_RANK_STATISTICS },
  { "@--- Callsites:", SECTION_SITES },
  { "@--- Callsite Time statistics (all callsites", SECTION_CONCISE_TIMES },
  { "@--- Callsite Time statistics (all,", SECTION_TIMES },
  { "@--- Callsite statistics (all, milliseconds", SECTION_TIMES },
  { "@--- Callsite Message Sent statistics (all,", SECTION_BYTES },
  { "@--- Callsite statistics (all, sent bytes", SECTION_BYTES },
};

static const RsTimeRule rules[] = {
  { RS_TIME_IO, "MPI_File_*" },
  { RS_TIME_WAITING, "MPI_Wait*|MPI_Test*|MPI_Probe|MPI_Iprobe|MPI_Barrier" },
  { RS_TIME_COMMUNICATION, "*" },
};

#define ALL_RANKS (-1)

typedef struct {
  Section section;
  RsTimer *function;
  guint site;
  int rank; /* or ALL_RANKS */
  double calls;
  double amount; /* seconds or bytes */
} Row;

typedef struct {
  const char *function;
  const char *file; /* or NULL */
  guint line;
} Site;

typedef struct {
  int rank;
  double seconds;
} RankTime;

typedef struct {
  RsTimerLog log;
  Section section;
  GArray *rows;      /* kept until the report ends, since sections come in any order */
  GHashTable *sites; /* by number; only those whose function is known */
  GArray *mpi_times; /* RankTime */
} Mpip;

static void
clear (RsTimerLog *log)
{
  Mpip *self = (Mpip *) log;
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->mpi_times, g_array_unref);
  g_clear_pointer (&self->sites, g_hash_table_unref);
}

static void
begin_report (Mpip *self)
{
  rs_timer_log_begin_report (&self->log);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->sites = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->mpi_times = g_array_new (FALSE, FALSE, sizeof (RankTime));
  self->section = SECTION_HEAD;
}

static gboolean
take_head (RsTimers *report, const char *text)
{
  g_autofree char *value = rs_scan_between (text, ":", NULL);
  double rank = 0;
  const char *host = rs_scan (value, "#", &rank);
  if (value == NULL || rs_scan (text, "@") == NULL)
    return FALSE;
  if (rs_scan (text, "@ Command :") != NULL) {
    g_autofree char *path = rs_scan_between (value, "", " ");
    g_autofree char *program = g_path_get_basename (path);
    rs_timer_facts_set (report->facts, "program", N_ ("Program"), program, RS_FACT_PARAMETER);
    rs_timer_facts_set (report->facts, "command", N_ ("Command"), value, 0);
  } else if (rs_scan (text, "@ Version :") != NULL) {
    rs_timer_facts_set (report->facts, "version", N_ ("Version"), value, 0);
  } else if (rs_scan (text, "@ Start time :") != NULL) {
    rs_timer_facts_set (report->facts, "date", N_ ("Date"), value, RS_FACT_INCIDENTAL);
  } else if (rs_scan (text, "@ MPIP env var :") != NULL && !g_str_equal (value, "[null]")) {
    rs_timer_facts_set (report->facts, "options", N_ ("Options"), value, 0);
  } else if (rs_scan (text, "@ MPI Task Assignment :") != NULL && host != NULL) {
    rs_timers_set_host (report, (int) rs_scan_count (rank), host);
  }
  return TRUE;
}

static gboolean
take_rank (Mpip *self, const char *text)
{
  RsTimers *report = self->log.report;
  double rank, time, mpi_time;
  if (rs_scan (text, "# # # #", &rank, &time, &mpi_time, NULL) == NULL)
    return FALSE;
  int number = (int) rs_scan_count (rank);
  rs_timers_add_on_rank (report, report->root, number, RS_TIMER_TIME, time);
  rs_timers_add_on_rank (report, report->root, number, RS_TIMER_OWN_TIME,
                         fmax (time - mpi_time, 0));
  g_array_append_vals (self->mpi_times, &(RankTime){ number, fmin (mpi_time, time) }, 1);
  return TRUE;
}

static gboolean
take_rank_statistic (RsTimers *report, const char *text)
{
  RsStatistics *time = &report->root->values[RS_TIMER_TIME];
  RsStatistics *own = &report->root->values[RS_TIMER_OWN_TIME];
  double mpi_time = 0;
  if (rs_scan (text, "Mean # #", &time->mean, &mpi_time) != NULL)
    own->mean = fmax (time->mean - mpi_time, 0);
  else if (rs_scan (text, "Aggregate # #", &time->sum, &mpi_time) != NULL)
    own->sum = fmax (time->sum - mpi_time, 0);
  else
    return rs_scan (text, "Max #", &time->max) != NULL ||
           rs_scan (text, "Min #", &time->min) != NULL;
  return TRUE;
}

/* Reads one level of a site's call stack. Level 0 is the call itself and has one more column;
 * higher levels are its callers. The site is named after the first level that has a name and is not
 * part of MPI's Fortran layer. */
static gboolean
take_site (Mpip *self, const char *text)
{
  RsTimers *report = self->log.report;
  double number = 0;
  double level = 0;
  double line = 0;
  double call = 0;
  const char *place = rs_scan (text, "# #", &number, &level);
  const char *function = rs_scan (place, "~ #", &line);
  function = function != NULL ? function : rs_scan (place, "~");
  gssize length =
      function != NULL ? rs_scan_columns (function, strlen (function), level == 0, &call) : -1;
  gpointer key = GUINT_TO_POINTER (rs_scan_count (number));
  if (length <= 0 || g_hash_table_contains (self->sites, key))
    return place != NULL;
  g_autofree char *file = line > 0 ? rs_scan_between (place, "", " ") : NULL;
  g_autofree char *name = g_str_has_prefix (function, "[unknown]")
                              ? g_strdup (file)
                              : rs_scan_name (function, (gsize) length);
  if (name == NULL ||
      g_ascii_strncasecmp (name + (g_ascii_tolower (name[0]) == 'p'), "mpi_", 4) == 0)
    return TRUE;
  Site site = { rs_timers_keep (report, name), file != NULL ? rs_timers_keep (report, file) : NULL,
                rs_scan_count (line) };
  g_hash_table_insert (self->sites, key, g_memdup2 (&site, sizeof site));
  return TRUE;
}

static gboolean
take_row (Mpip *self, const char *text)
{
  double site, rank = ALL_RANKS, count, mean, sum;
  const char *rest = rs_scan (text, "~ #", &site);
  if (self->section != SECTION_CONCISE_TIMES)
    rest = rest != NULL && *rest == '*' ? rest + 1 : rs_scan (rest, "#", &rank);
  if (rs_scan (rest, "# # # # #", &count, NULL, &mean, NULL, &sum) == NULL)
    return FALSE;
  g_autofree char *call = rs_scan_between (rs_scan (text, ""), "", " ");
  g_autofree char *name = g_strconcat ("MPI_", call, NULL);
  RsTimers *report = self->log.report;
  Row row = {
    self->section,
    rs_timers_get (report, report->root, name, rs_time_class_of (rules, name)),
    rs_scan_count (site),
    rank < 0 ? ALL_RANKS : (int) rs_scan_count (rank),
    self->section == SECTION_TIMES ? count : NAN,
    self->section == SECTION_BYTES ? sum : count * mean * MILLISECOND,
  };
  g_array_append_val (self->rows, row);
  return TRUE;
}

static gboolean
take_line (RsTimerLog *log, const char *text)
{
  Mpip *self = (Mpip *) log;
  if (rs_scan (text, "@ Command :") != NULL)
    begin_report (self);
  if (rs_scan (text, "@---") != NULL) {
    Section section = SECTION_SKIPPED;
    for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
      section = rs_scan (text, sections[i].title) != NULL ? sections[i].section : section;
    if (log->report == NULL && (section == SECTION_RANKS || section == SECTION_RANK_STATISTICS))
      begin_report (self);
    self->section = section;
    log->is_listening = log->report != NULL && section != SECTION_SKIPPED;
    if (log->report != NULL && rs_scan (text, "@--- End of Report") != NULL) {
      log->report->is_whole = TRUE;
      rs_timer_log_end_report (log);
    }
    return TRUE;
  }
  switch (log->is_listening ? self->section : SECTION_SKIPPED) {
  case SECTION_SKIPPED:
    return FALSE;
  case SECTION_HEAD:
    return take_head (log->report, text);
  case SECTION_RANKS:
    return take_rank (self, text);
  case SECTION_RANK_STATISTICS:
    return take_rank_statistic (log->report, text);
  case SECTION_SITES:
    return take_site (self, text);
  default:
    return take_row (self, text);
  }
}

static RsTimer *
find_site_timer (const Mpip *self, RsTimers *report, const Row *row)
{
  const Site *site = g_hash_table_lookup (self->sites, GUINT_TO_POINTER (row->site));
  if (site == NULL)
    return NULL;
  g_autofree char *name = g_strconcat (row->function->name, " in ", site->function, NULL);
  RsTimer *timer = rs_timers_get (report, row->function, name, row->function->class);
  if (timer->source == NULL) {
    timer->source = site->file;
    timer->line = site->line;
  }
  return timer;
}

static void
add_by_rank (const Mpip *self, RsTimers *report, const Row *row)
{
  RsTimer *site = find_site_timer (self, report, row);
  if (row->section == SECTION_BYTES) {
    rs_timers_add_on_rank (report, site != NULL ? site : row->function, row->rank, RS_TIMER_BYTES,
                           row->amount);
    return;
  }
  for (RsTimer *timer = site != NULL ? site : row->function; timer->parent != NULL;
       timer = timer->parent) {
    rs_timers_add_on_rank (report, timer, row->rank, RS_TIMER_TIME, row->amount);
    rs_timers_add_on_rank (report, timer, row->rank, RS_TIMER_CALLS, row->calls);
  }
}

static void
add_to_sum (RsTimer *timer, RsTimerValue which, double value)
{
  if (!isnan (value))
    timer->values[which].sum = fmax (timer->values[which].sum, 0) + value;
}

/* When the functions have no values by rank, only each rank's total time in MPI is known. This adds
 * one row for that total, and marks the functions as counted in it. */
static void
add_all_functions (const Mpip *self, RsTimers *report)
{
  RS_FOR_EACH_TIMER_IN (report->root, function) {
    function->counted_elsewhere = TRUE;
    function->class = RS_TIME_COMMUNICATION;
  }
  RsTimer *all = rs_timers_get (report, report->root, "", RS_TIME_COMMUNICATION);
  all->noun = N_ ("all MPI functions");
  for (guint i = 0; i < self->mpi_times->len; i++) {
    RankTime time = g_array_index (self->mpi_times, RankTime, i);
    rs_timers_add_on_rank (report, all, time.rank, RS_TIMER_TIME, time.seconds);
  }
}

/* In a report that was shortened or cut off, the rows cover only part of the time in MPI. The rest
 * gets a row of its own, or it would seem to be spent in the program's own code. */
static void
add_unlisted_calls (const Mpip *self, RsTimers *report)
{
  guint n_ranks = self->mpi_times->len;
  g_autofree RankTime *unlisted = g_memdup2 (self->mpi_times->data, n_ranks * sizeof *unlisted);
  g_autoptr (GHashTable) by_rank = g_hash_table_new (NULL, NULL);
  double total = 0;
  for (guint i = 0; i < n_ranks; i++) {
    g_hash_table_insert (by_rank, GINT_TO_POINTER (unlisted[i].rank), &unlisted[i]);
    total += unlisted[i].seconds;
  }
  double listed = 0;
  for (guint i = 0; i < self->rows->len; i++) {
    const Row *row = &g_array_index (self->rows, Row, i);
    RankTime *time = g_hash_table_lookup (by_rank, GINT_TO_POINTER (row->rank));
    if (row->section == SECTION_TIMES && time != NULL) {
      time->seconds -= row->amount;
      listed += row->amount;
    }
  }
  if (listed >= (1 - ROUNDING_SHARE) * total)
    return;
  RsTimer *rest = rs_timers_get (report, report->root, "", RS_TIME_COMMUNICATION);
  rest->noun = N_ ("unlisted MPI calls");
  for (guint i = 0; i < n_ranks; i++)
    rs_timers_add_on_rank (report, rest, unlisted[i].rank, RS_TIMER_TIME,
                           fmax (unlisted[i].seconds, 0));
}

/* With -t, mpiP leaves out the small rows of single ranks but keeps the rows for all ranks. That
 * shows as calls which are in the latter but not in the former, and then only the sums can be
 * used. */
static void
complete (RsTimerLog *log, RsTimers *report)
{
  Mpip *self = (Mpip *) log;
  const Row *rows = (const Row *) (gconstpointer) self->rows->data;
  double missing_calls = 0;
  for (guint i = 0; i < self->rows->len; i++)
    if (rows[i].section == SECTION_TIMES)
      missing_calls += rows[i].rank == ALL_RANKS ? rows[i].calls : -rows[i].calls;
  gboolean is_concise = self->mpi_times->len == 0;
  gboolean has_only_sums = is_concise || missing_calls > 0;
  for (guint i = 0; i < self->rows->len; i++) {
    const Row *row = &rows[i];
    if (!has_only_sums && row->rank != ALL_RANKS) {
      add_by_rank (self, report, row);
    } else if (has_only_sums && row->rank == ALL_RANKS &&
               row->section == (is_concise ? SECTION_CONCISE_TIMES : SECTION_TIMES)) {
      add_to_sum (row->function, RS_TIMER_TIME, row->amount);
      add_to_sum (row->function, RS_TIMER_CALLS, row->calls);
    }
  }
  RsStatistics time = report->root->values[RS_TIMER_TIME];
  report->rank_count =
      is_concise ? rs_scan_count (round (time.sum / time.mean)) : self->mpi_times->len;
  if (report->hosts != NULL && !is_concise)
    report->rank_count = MAX (report->rank_count, (guint) g_tree_nnodes (report->hosts));
  if (!is_concise && (has_only_sums || report->root->first_child == NULL))
    add_all_functions (self, report);
  else if (!is_concise)
    add_unlisted_calls (self, report);
  if (has_only_sums && !is_concise)
    rs_timers_warn (report, _ ("With -t, mpiP leaves out some ranks' rows, so the MPI functions "
                               "have only their sums and means over all ranks."));
  clear (log);
}

static const RsTimerFormat format = {
  .root_name = "mpiP",
  .root_class = RS_TIME_COMPUTATION,
  .state_size = sizeof (Mpip),
  .take_line = take_line,
  .complete = complete,
  .clear = clear,
  .program = "mpiP",
};

RS_DEFINE_TIMER_SEARCH (search, format, "@ Command :", "@--- MPI Time", "@--- Task Time",
                        "@--- Callsite", "@--- End of");

const RsReader rs_mpip_reader = {
  .id = "mpip",
  .label = N_ ("mpiP report"),
  .precedence = RS_PRECEDENCE_LAST,
  .search = &search,
};
