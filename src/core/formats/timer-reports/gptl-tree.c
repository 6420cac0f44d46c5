/* GPTL's tree of timers for each rank. Only thread 0 is read: the other threads list just what ran
 * in parallel regions, without its callers. */
#include <string.h>

#include "core/formats/timer-reports/gptl.h"
#include "core/formats/timer-reports/readers.h"
#include "core/formats/timer-reports/timer-log.h"

#define TITLE "Stats for thread "
#define MOST_COLUMNS 64

/* The state of reading one rank's output. */
typedef struct {
  int rank;
  gboolean is_flat;
  gboolean is_in_table;
  gboolean has_on_column;
  guint n_columns; /* after the name; 0 until the title is read */
  guint time_column;
  RsTimer *last;
  double longest;    /* the longest time of its outermost timers */
  GHashTable *names; /* of its timers so far */
} Block;

typedef struct {
  RsTimerLog log;
  /* A Block for each rank in the launcher's prefixes, since the ranks' lines may be interleaved. */
  GHashTable *blocks;
  GHashTable *ranks; /* the set of ranks that the current report has */
  guint n_open_tables;
  int rank_of_file;
  guint rank_count;
  double threads;
} Trees;

static void
block_free (gpointer data)
{
  Block *block = data;
  g_hash_table_unref (block->names);
  g_free (block);
}

static void
clear (RsTimerLog *log)
{
  Trees *self = (Trees *) log;
  g_clear_pointer (&self->blocks, g_hash_table_unref);
  g_clear_pointer (&self->ranks, g_hash_table_unref);
}

static Block *
get_block (Trees *self)
{
  if (self->blocks == NULL) {
    self->blocks = g_hash_table_new_full (NULL, NULL, NULL, block_free);
    self->ranks = g_hash_table_new (NULL, NULL);
  }
  int writer = self->log.line_rank;
  Block *block = g_hash_table_lookup (self->blocks, GINT_TO_POINTER (writer));
  if (block == NULL) {
    block = g_new0 (Block, 1);
    block->rank = writer != RS_UNKNOWN_RANK ? writer : self->rank_of_file;
    block->names = g_hash_table_new (g_str_hash, g_str_equal);
    g_hash_table_insert (self->blocks, GINT_TO_POINTER (writer), block);
  }
  return block;
}

static void
close_table (Trees *self, Block *block)
{
  self->n_open_tables -= block->is_in_table;
  block->is_in_table = FALSE;
  self->log.is_listening = self->n_open_tables > 0;
}

static void
forget_table (gpointer writer, gpointer data, gpointer trees)
{
  close_table (trees, data);
}

/* A rank that prints again starts the next report. */
static void
open_table (Trees *self, Block *block)
{
  if (self->log.report == NULL ||
      g_hash_table_contains (self->ranks, GINT_TO_POINTER (block->rank)))
    rs_timer_log_begin_report (&self->log);
  g_hash_table_add (self->ranks, GINT_TO_POINTER (block->rank));
  g_hash_table_remove_all (block->names);
  self->n_open_tables += !block->is_in_table;
  block->is_in_table = self->log.is_listening = TRUE;
  block->n_columns = 0;
  block->longest = 0;
  block->last = self->log.report->root;
}

/* Reads the line of column titles. Each word is a column, except that "UTR Overhead" and "Percent
 * of total" are one each. GPTL's forerunner also has a title over the names, and its list is
 * flat. */
static gboolean
take_title (Block *block, const char *text)
{
  const char *rest = rs_scan (text, "On Called");
  block->has_on_column = rest != NULL;
  rest = rs_scan (rest != NULL ? rest : rs_scan (text, "Called"), "Recurse");
  const char *of_forerunner = rs_scan (text, "Name Called");
  block->is_flat |= of_forerunner != NULL;
  rest = of_forerunner != NULL ? of_forerunner : rest;
  guint n = of_forerunner != NULL ? 1 : 2;
  block->time_column = 0;
  for (; rest != NULL && *rest != '\0' && n < MOST_COLUMNS; rest = rs_scan (rest, "~")) {
    if (block->time_column == 0 && g_str_has_prefix (rest, "Wall"))
      block->time_column = n;
    n += rs_scan (rest, "Overhead") == NULL && rs_scan (rest, "of total") == NULL &&
         rs_scan (rest, "total") == NULL;
  }
  block->n_columns = block->time_column > 0 ? n : 0;
  return block->n_columns > 0;
}

/* Reads a row's numbers. Returns the length of its name, including the indentation, or -1. */
static gssize
read_columns (const Block *block, const char *text, double *columns, gboolean *is_running)
{
  const char *quote = strrchr (text, '"');
  gssize length = -1;
  if (quote != NULL && quote != strchr (text, '"')) {
    const char *rest = block->has_on_column ? rs_scan (quote + 1, "~") : quote + 1;
    for (guint i = 0; i <= block->time_column; i++, rest = rs_scan (rest, "~"))
      if (rs_scan (rest, "#", &columns[i]) == NULL)
        columns[i] = NAN;
    *is_running = rs_scan (quote + 1, "y ") != NULL;
    length = quote + 1 - text;
  } else {
    length = rs_scan_columns (text, strlen (text), block->n_columns, columns);
    *is_running = block->has_on_column && length > 0 && text[length - 1] == 'y';
    double on = 0;
    if (block->has_on_column && length > 0)
      length = rs_scan_columns (text, (gsize) length, 1, &on);
  }
  return length > 0 && !isnan (columns[0] + columns[block->time_column]) ? length : -1;
}

static gboolean
take_row (Trees *self, Block *block, const char *text)
{
  RsTimers *report = self->log.report;
  double columns[MOST_COLUMNS + 1];
  gboolean is_running = FALSE;
  gssize length = read_columns (block, text, columns, &is_running);
  if (length < 0)
    return FALSE;
  gsize mark = (text[0] == '*' || text[0] == '!') && text[1] == ' ' && length > 1;
  gsize indent = mark + strspn (text + mark, " ");
  gsize level = block->is_flat ? 1 : MAX (indent / 2, 1);
  RsTimer *parent = block->last;
  while (parent->level >= level)
    parent = parent->parent;

  g_autofree char *name = rs_scan_name (text + mark, (gsize) length - mark);
  RsTimer *timer =
      rs_timers_get (report, parent, name,
                     rs_gptl_class_of (name, block->is_flat ? RS_TIME_MIXED : RS_TIME_COMPUTATION));
  block->last = timer;
  timer->has_other_callers |= mark > 0;
  timer->hides_callees |= block->is_flat;
  report->root->children_overlap |= block->is_flat;
  timer->is_repeat |= !g_hash_table_add (block->names, (gpointer) timer->name);
  double time = columns[block->time_column];
  rs_timers_add_on_rank (report, timer, block->rank, RS_TIMER_TIME, time);
  rs_timers_add_on_rank (report, timer, block->rank, RS_TIMER_CALLS, columns[0]);
  if (parent == report->root) {
    /* GPTL prints no total. The root gets the sum of its children, or in a flat list the time of
     * the longest. */
    double added = block->is_flat ? fmax (time - block->longest, 0) : time;
    block->longest = fmax (block->longest, time);
    rs_timers_add_on_rank (report, parent, block->rank, RS_TIMER_TIME, added);
  }
  if (is_running || text[0] == '!')
    rs_timers_warn (report, _ ("Some timers were still running, and lack their last call."));
  if (text[0] == '*' && mark > 0)
    rs_timers_warn (report, _ ("A timer with several callers has the time of all its calls, so the "
                               "own times of those callers are unreliable."));
  return TRUE;
}

static gboolean
take_line (RsTimerLog *log, const char *text)
{
  Trees *self = (Trees *) log;
  double number = 0;
  if (rs_scan (text + strspn (text, "* "), "PROCESS # (", &number) != NULL) {
    Block *block = get_block (self);
    close_table (self, block);
    block->rank = (int) rs_scan_count (number);
    block->is_flat = FALSE;
  } else if (strstr (text, "IMPERFECT NESTING") != NULL) {
    get_block (self)->is_flat = TRUE;
  } else if (rs_scan (text, TITLE "#:", &number) != NULL) {
    close_table (self, get_block (self));
    if (number == 0)
      open_table (self, get_block (self));
    self->threads = fmax (self->threads, number + 1);
  } else if (rs_scan (text, "Underlying timing routine was") != NULL) {
    g_autofree char *clock = rs_scan_between (text, " was ", ".");
    rs_timer_facts_set (log->facts, "clock", N_ ("Clock"), clock, 0);
  } else if (rs_gptl_read_rank_count (text) > 0) {
    self->rank_count = rs_gptl_read_rank_count (text);
  } else if (!log->is_listening || !get_block (self)->is_in_table) {
    return FALSE;
  } else if (rs_scan (text, "Overhead sum") != NULL || rs_scan (text, "Total calls") != NULL ||
             rs_scan (text, "TIMER OVERHEAD") != NULL ||
             rs_scan (text, "Same stats sorted") != NULL) {
    close_table (self, get_block (self));
  } else {
    Block *block = get_block (self);
    return block->n_columns == 0 ? take_title (block, text) : take_row (self, block, text);
  }
  return TRUE;
}

static void
complete (RsTimerLog *log, RsTimers *report)
{
  Trees *self = (Trees *) log;
  guint n_ranks = g_hash_table_size (self->ranks);
  gboolean has_gaps = FALSE;
  for (guint rank = 0; rank < n_ranks; rank++)
    has_gaps |= !g_hash_table_contains (self->ranks, GUINT_TO_POINTER (rank));
  /* Often only rank 0 writes a tree, and then nothing says how many ran. */
  report->rank_count = self->rank_count > 0       ? self->rank_count
                       : n_ranks > 1 && !has_gaps ? n_ranks
                                                  : 0;
  report->is_whole = self->n_open_tables == 0;
  report->no_efficiency_reason = RS_GPTL_NO_EFFICIENCY;
  report->root->class = report->root->children_overlap ? RS_TIME_MIXED : RS_TIME_UNATTRIBUTED;
  if (report->root->children_overlap)
    rs_timers_warn (report, _ ("GPTL printed a flat list, whose rows overlap. It does so when it "
                               "is very old, or when timers are not properly nested."));
  rs_timer_facts_set_number (report->facts, "threads", N_ ("Threads"), self->threads,
                             RS_FACT_PARAMETER);
  self->threads = 0;
  g_hash_table_foreach (self->blocks, forget_table, self);
  g_hash_table_remove_all (self->ranks);
}

static const RsTimerFormat format = {
  .root_name = "GPTL",
  .root_class = RS_TIME_UNATTRIBUTED,
  .state_size = sizeof (Trees),
  .take_line = take_line,
  .complete = complete,
  .clear = clear,
  .has_many_writers = TRUE,
  .program = "GPTL",
};

RS_DEFINE_TIMER_SEARCH (search, format, TITLE, "PROCESS ", "IMPERFECT NESTING",
                        "Underlying timing routine", "GLOBAL STATISTICS (");

const RsReader rs_gptl_log_reader = {
  .id = "gptl",
  .label = N_ ("GPTL timers"),
  .precedence = RS_PRECEDENCE_LAST,
  .search = &search,
};

gpointer
rs_gptl_trees_start (RsReading *reading, const RsSource *source, guint rank_count)
{
  Trees *self = rs_timer_log_start (&format, reading, source);
  self->rank_count = rank_count;
  return self;
}

void
rs_gptl_trees_begin_file (gpointer state, int rank)
{
  Trees *self = state;
  self->rank_of_file = rank;
  if (self->log.report != NULL && self->n_open_tables > 0)
    rs_timers_warn (self->log.report,
                    _ ("The report is cut short, so some timers may be missing."));
  if (self->blocks != NULL) {
    g_hash_table_foreach (self->blocks, forget_table, self);
    g_hash_table_remove_all (self->blocks);
  }
}
