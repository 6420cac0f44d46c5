/* How long the window takes to answer on very large runs, beside the same on a small one.
 * docs/performance.md gives the method.
 *
 * usage: benchmark-window [FILE [PATTERN]]
 * Given a file, it measures that in place of the made-up runs. A pattern such as "copy*" chooses
 * among the actions; to give only a pattern, make FILE empty. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "app/driver.h"
#include "app/widgets/children.h"
#include "support/made-up-run.h"

#define REPEATS 12
#define QUIET_MILLISECONDS 20
#define REDRAW_BUDGET 16
#define SELECTION_BUDGET 100
#define LONGEST_FREEZE 100

typedef void (*Act) (RsWindow *window, guint round);

typedef struct {
  double wall, cpu; /* milliseconds */
} Cost;

static Cost
now (void)
{
  struct timespec cpu;
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &cpu);
  return (Cost){ (double) g_get_monotonic_time () / 1e3,
                 1e3 * (double) cpu.tv_sec + (double) cpu.tv_nsec / 1e6 };
}

/* The main loop is busy whenever it is not in poll. It is frozen for as long as it has work that is
 * more urgent than input, which may take several turns. */
static Cost busy, frozen, freeze, woken;
static gboolean takes_input;
static char *given_path;
static const char *pattern = "*";

static int
timed_poll (GPollFD *descriptors, guint n, int timeout)
{
  Cost before = now ();
  Cost turn = { before.wall - woken.wall, before.cpu - woken.cpu };
  busy = (Cost){ busy.wall + turn.wall, busy.cpu + turn.cpu };
  frozen = (Cost){ frozen.wall + turn.wall, frozen.cpu + turn.cpu };
  freeze = (Cost){ fmax (freeze.wall, frozen.wall), fmax (freeze.cpu, frozen.cpu) };
  frozen = takes_input ? (Cost){ 0 } : frozen;
  takes_input = FALSE;
  int result = g_poll (descriptors, n, timeout);
  woken = now ();
  return result;
}

/* A source with the priority of input is prepared only when nothing more urgent is ready. */
static gboolean
note_input_turn (GSource *source, int *timeout)
{
  takes_input = TRUE;
  *timeout = -1;
  return FALSE;
}

static gboolean
tick (gpointer n_ticks)
{
  (*(guint *) n_ticks)++;
  return G_SOURCE_CONTINUE;
}

/* Until the workers are done and their results have been drawn. */
static void
run_until_quiet (RsWindow *window)
{
  guint n_ticks = 0;
  guint source = g_timeout_add_full (G_PRIORITY_LOW, QUIET_MILLISECONDS, tick, &n_ticks, NULL);
  while (n_ticks < 2) {
    g_main_context_iteration (NULL, TRUE);
    if (rs_driver_is_busy (window))
      n_ticks = 0;
  }
  g_source_remove (source);
}

static int
compare_doubles (const void *a, const void *b)
{
  return rs_compare_numbers (*(const double *) a, *(const double *) b);
}

typedef struct {
  Cost median; /* of the rounds */
  Cost freeze; /* the longest in any round */
} Result;

/* The main thread's time in the act and in all that follows from it, without its waits. */
static Result
measure (RsWindow *window, Act act, guint n_rounds)
{
  static GSourceFuncs watch_funcs = { .prepare = note_input_turn };
  g_autoptr (GSource) watch = g_source_new (&watch_funcs, sizeof (GSource));
  g_source_set_priority (watch, GDK_PRIORITY_EVENTS);
  g_source_attach (watch, NULL);
  double walls[REPEATS];
  double cpus[REPEATS];
  g_main_context_set_poll_func (NULL, timed_poll);
  freeze = (Cost){ 0 };
  for (guint round = 0; round < n_rounds; round++) {
    busy = frozen = (Cost){ 0 };
    takes_input = FALSE;
    woken = now ();
    act (window, round);
    run_until_quiet (window);
    walls[round] = busy.wall;
    cpus[round] = busy.cpu;
  }
  g_main_context_set_poll_func (NULL, NULL);
  g_source_destroy (watch);
  qsort (walls, n_rounds, sizeof (double), compare_doubles);
  qsort (cpus, n_rounds, sizeof (double), compare_doubles);
  return (Result){ { walls[n_rounds / 2], cpus[n_rounds / 2] }, freeze };
}

static void
select_interval (RsWindow *window, guint round)
{
  RsSelection *selection = rs_driver_selection (window);
  rs_selection_set_interval (
      selection,
      round % 2 == 1 ? 0 : 1 + round * 7919 % (rs_selection_get_run (selection)->n_intervals - 1));
}

static void
select_rank (RsWindow *window, guint round)
{
  rs_selection_pick_rank (rs_driver_selection (window), round % 2, FALSE);
}

static void
select_run (RsWindow *window, guint round)
{
  rs_driver_start (window, "runs.next");
}

static void
select_steps (RsWindow *window, guint round)
{
  RsSelection *selection = rs_driver_selection (window);
  rs_selection_set_steps (
      selection, (RsStepRange){ round, rs_selection_get_run (selection)->n_steps - round });
}

static void
zoom (RsWindow *window, guint round)
{
  rs_chart_view_zoom (rs_page_get_chart_view (rs_window_get_page (window)),
                      round % 2 == 0 ? 0.8 : 1.2, 400.0);
}

static void
scroll (GtkTreeView *view, guint round)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  gtk_adjustment_set_value (
      adjustment, fmod ((round + 1) * 63.0, gtk_adjustment_get_upper (adjustment) -
                                                gtk_adjustment_get_page_size (adjustment)));
}

static void
scroll_tree (RsWindow *window, guint round)
{
  scroll (rs_driver_tree (window), round);
}

static void
scroll_runs (RsWindow *window, guint round)
{
  scroll (rs_driver_find (window->run_list, GTK_TYPE_TREE_VIEW, NULL), round);
}

static void
select_row (RsWindow *window, guint round)
{
  g_autoptr (GtkTreePath) path =
      round % 2 == 0 ? gtk_tree_path_new_from_indices (0, 0, -1) : gtk_tree_path_new_first ();
  gtk_tree_view_set_cursor (rs_driver_find (rs_window_get_page (window), GTK_TYPE_TREE_VIEW, NULL),
                            path, NULL, FALSE);
}

static void
tick_run (RsWindow *window, guint round)
{
  g_object_set (rs_open_runs_get_documents (window->workspace->runs)->pdata[1], "ticked",
                round % 2 == 0, NULL);
}

static void
copy_table (RsWindow *window, guint round)
{
  rs_driver_start (window, "win.copy-table");
}

static void
copy_chart (RsWindow *window, guint round)
{
  rs_driver_start (window, "win.copy-chart");
}

static void
switch_flat (RsWindow *window, guint round)
{
  rs_driver_start (window, "tree.flat");
}

static void
switch_own (RsWindow *window, guint round)
{
  rs_driver_start (window, "tree.own");
}

static void
switch_callers (RsWindow *window, guint round)
{
  g_object_set (rs_driver_selection (window), "shape", round % 2 == 0 ? "callers" : "top-down",
                NULL);
}

static void
switch_chart (RsWindow *window, guint round)
{
  g_object_set (window->workspace->choices, "breakdown-chart",
                rs_chart_type_at (RS_CHARTS_BREAKDOWN, (round + 1) % 3)->name, NULL);
}

static void
switch_metric (RsWindow *window, guint round)
{
  const RsRun *run = rs_selection_get_run (rs_driver_selection (window));
  g_object_set (window->workspace->choices, "breakdown-metric",
                run->metrics.items[round % run->metrics.n]->id, NULL);
}

static void
show_run (RsWindow *window, guint round)
{
  RsDocument *document = rs_selection_get_document (rs_driver_selection (window));
  rs_selection_set_document (rs_driver_selection (window), NULL);
  rs_selection_set_document (rs_driver_selection (window), document);
}

static void
switch_panel (RsWindow *window, guint round)
{
  static const char *const names[] = { "findings", "source", "facts", "details" };
  g_object_set (window->workspace->choices, "panel", names[round % G_N_ELEMENTS (names)], NULL);
}

static void
open_sections (RsWindow *window, guint round)
{
  g_autoptr (GPtrArray) widgets = rs_widget_list_descendants (GTK_WIDGET (window->panels));
  g_ptr_array_foreach (widgets, (GFunc) (GCallback) g_object_ref, NULL);
  g_ptr_array_set_free_func (widgets, g_object_unref);
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_EXPANDER (widgets->pdata[i]))
      gtk_expander_set_expanded (widgets->pdata[i], round % 2 == 1);
}

static void
switch_page (RsWindow *window, guint round)
{
  static const char *const names[] = { "ranks", "compare", "scaling", "breakdown" };
  g_object_set (window->workspace->choices, "page", names[round % G_N_ELEMENTS (names)], NULL);
}

static void
switch_ranks_chart (RsWindow *window, guint round)
{
  g_object_set (window->workspace->choices, "ranks-threads", round < 5, "ranks-chart",
                rs_chart_type_at (RS_CHARTS_RANKS, round % 5)->name, NULL);
}

static void
switch_ranks_metric (RsWindow *window, guint round)
{
  const RsRun *run = rs_selection_get_run (rs_driver_selection (window));
  g_object_set (window->workspace->choices, "ranks-metric",
                run->metrics.items[run->metrics.n - 1 - round % run->metrics.n]->id, NULL);
}

static void
select_most_ranks (RsWindow *window, guint round)
{
  const RsRun *run = rs_selection_get_run (rs_driver_selection (window));
  g_autoptr (RsRankSet) ranks = rs_rank_set_new (run);
  for (guint slot = 0; slot < run->n_slots; slot++)
    rs_rank_set_put (ranks, slot, slot != round % run->n_slots);
  rs_selection_set_ranks (rs_driver_selection (window), ranks);
}

static void
tick_column (RsWindow *window, guint round)
{
  const RsRun *run = rs_selection_get_run (rs_driver_selection (window));
  rs_choices_list_put (window->workspace->choices, "columns",
                       run->metrics.items[run->metrics.n - 1 - round / 2 % run->metrics.n]->id,
                       round % 2 == 0);
}

static void
hide_small (RsWindow *window, guint round)
{
  g_object_set (window->workspace->choices, "least-percent", round % 2 == 0 ? 0.1 : 0.0, NULL);
}

static void
follow_hot_path (RsWindow *window, guint round)
{
  rs_driver_start (window, round % 2 == 0 ? "tree.hot-path" : "tree.up");
}

static void
open_and_close (RsWindow *window, guint round)
{
  g_autoptr (GFile) file = g_file_new_for_path (given_path);
  if (round % 2 == 0)
    rs_window_open (window, &file, 1, NULL);
  else
    rs_driver_start (window, "runs.close-all");
}

static void
expand (RsWindow *window, guint round)
{
  rs_driver_start (window, round % 2 == 0 ? "tree.expand" : "tree.collapse");
}

static void
sort (RsWindow *window, guint round)
{
  static const char *const orders[] = { "-load_balance", "-mean_own_time", "-mean_calls",
                                        "+efficiency",   "-own_time",      "+name" };
  g_object_set (window->workspace->choices, "sort", orders[round % G_N_ELEMENTS (orders)], NULL);
}

static void
search (RsWindow *window, guint round)
{
  g_object_set (window->workspace->choices, "search", round % 2 == 1 ? "1" : "", NULL);
}

static void
cancel (RsWindow *window, guint round)
{
  g_autoptr (GFile) folder = g_file_new_for_path (rs_test_project_path ("data/examples"));
  rs_window_open (window, &folder, 1, NULL);
  rs_load_queue_cancel (window->workspace->loads);
}

typedef struct {
  const char *name;
  RsMadeUpShape shape;
  guint n_runs;
} Load;

typedef struct {
  guint load;
  const char *name;
  const char *page;
  const char *action; /* or NULL */
  Act act;
  int budget;
} Case;

static const Load small = { "small", { .n_ranks = 4, .n_intervals = 60, .n_steps = 200 }, 20 };

static const Load loads[] = {
  { "4,096 ranks x 300 intervals", { .n_ranks = 4096, .n_intervals = 300 }, 1 },
  { "200,000 intervals", { .n_ranks = 4, .n_intervals = 200000 }, 1 },
  { "1,000,000 steps", { .n_ranks = 1, .n_intervals = 6, .n_steps = 1000000 }, 1 },
  { "500 runs", { .n_ranks = 4, .n_intervals = 60, .n_steps = 200 }, 500 },
  { "3 runs of 100,000 intervals", { .n_ranks = 4, .n_intervals = 100000 }, 3 },
};

static const Case cases[] = {
  { 0, "scroll the tree", "breakdown", "tree.expand", scroll_tree, REDRAW_BUDGET },
  { 0, "select an interval, Breakdown", "breakdown", NULL, select_interval, SELECTION_BUDGET },
  { 0, "select an interval, rank bars", "ranks", "choice.ranks-chart::sorted", select_interval,
    SELECTION_BUDGET },
  { 0, "select an interval, heat map", "ranks", "choice.ranks-chart::heatmap", select_interval,
    SELECTION_BUDGET },
  { 0, "select a rank, heat map", "ranks", NULL, select_rank, SELECTION_BUDGET },
  { 0, "select a rank, grid", "ranks", "choice.ranks-chart::grid", select_rank, SELECTION_BUDGET },
  { 0, "select a rank, Breakdown", "breakdown", NULL, select_rank, SELECTION_BUDGET },
  { 0, "select most ranks", "breakdown", NULL, select_most_ranks, SELECTION_BUDGET },
  { 0, "switch the chart of ranks", "ranks", NULL, switch_ranks_chart, SELECTION_BUDGET },
  { 0, "switch the metric, heat map", "ranks", "choice.ranks-chart::heatmap", switch_ranks_metric,
    SELECTION_BUDGET },
  { 0, "switch the page", "breakdown", NULL, switch_page, SELECTION_BUDGET },
  { 0, "switch the side pane", "breakdown", NULL, switch_panel, SELECTION_BUDGET },
  { 0, "open all details", "breakdown", NULL, open_sections, SELECTION_BUDGET },
  { 0, "tick a column", "breakdown", NULL, tick_column, SELECTION_BUDGET },
  { 0, "hide small intervals", "breakdown", NULL, hide_small, SELECTION_BUDGET },
  { 0, "follow the hot path", "breakdown", NULL, follow_hot_path, SELECTION_BUDGET },
  { 0, "switch to own values", "breakdown", NULL, switch_own, SELECTION_BUDGET },
  { 0, "switch to the flat view", "breakdown", NULL, switch_flat, SELECTION_BUDGET },
  { 0, "switch to the callers", "breakdown", NULL, switch_callers, SELECTION_BUDGET },
  { 0, "switch the chart", "breakdown", NULL, switch_chart, SELECTION_BUDGET },
  { 0, "switch the metric", "breakdown", NULL, switch_metric, SELECTION_BUDGET },
  { 0, "show the run", "breakdown", NULL, show_run, SELECTION_BUDGET },
  { 0, "zoom the whole tree", "breakdown", NULL, zoom, REDRAW_BUDGET },
  { 0, "expand all", "breakdown", NULL, expand, SELECTION_BUDGET },
  { 0, "sort", "breakdown", NULL, sort, SELECTION_BUDGET },
  { 0, "search", "breakdown", NULL, search, SELECTION_BUDGET },
  { 0, "copy the table", "breakdown", NULL, copy_table, SELECTION_BUDGET },
  { 0, "copy the chart", "breakdown", NULL, copy_chart, SELECTION_BUDGET },
  { 1, "select an interval, Breakdown", "breakdown", NULL, select_interval, SELECTION_BUDGET },
  { 1, "zoom the whole tree", "breakdown", NULL, zoom, REDRAW_BUDGET },
  { 1, "select a rank, Breakdown", "breakdown", NULL, select_rank, SELECTION_BUDGET },
  { 1, "select an interval, heat map", "ranks", "choice.ranks-chart::heatmap", select_interval,
    SELECTION_BUDGET },
  { 1, "scroll the tree", "breakdown", "tree.expand", scroll_tree, REDRAW_BUDGET },
  { 2, "zoom", "steps", NULL, zoom, REDRAW_BUDGET },
  { 2, "select steps", "steps", NULL, select_steps, SELECTION_BUDGET },
  { 3, "scroll the list", "breakdown", NULL, scroll_runs, REDRAW_BUDGET },
  { 3, "select a run", "breakdown", NULL, select_run, SELECTION_BUDGET },
  { 3, "select an interval, Compare", "compare", NULL, select_row, SELECTION_BUDGET },
  { 3, "tick a run, Compare", "compare", NULL, tick_run, SELECTION_BUDGET },
  { 3, "tick a run, Scaling", "scaling", NULL, tick_run, SELECTION_BUDGET },
  { 3, "cancel", "breakdown", NULL, cancel, SELECTION_BUDGET },
  { 4, "select an interval, Compare", "compare", NULL, select_row, SELECTION_BUDGET },
  { 4, "tick a run, Compare", "compare", NULL, tick_run, SELECTION_BUDGET },
};

static double
resident_mib (void)
{
  g_autofree char *text = NULL;
  g_file_get_contents ("/proc/self/statm", &text, NULL, NULL);
  return g_ascii_strtod (strchr (text, ' '), NULL) * (double) sysconf (_SC_PAGESIZE) / (1 << 20);
}

static void
open_load (RsWindow *window, const Load *load)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < load->n_runs; i++) {
    g_autofree char *name = g_strdup_printf ("run %u", i);
    RsMadeUpShape shape = load->shape;
    shape.name = name;
    g_autoptr (RsRun) run = rs_made_up_run (shape);
    g_ptr_array_add (documents, rs_document_new (run));
  }
  rs_open_runs_add (window->workspace->runs, documents);
  rs_driver_activate (window, "win.panel::details");
}

static Result
run_case (RsWindow *window, const Case *test)
{
  rs_selection_set_ranks (rs_driver_selection (window), NULL);
  rs_selection_set_interval (rs_driver_selection (window), 0);
  rs_selection_set_flags (rs_driver_selection (window), RS_VIEW_INCLUSIVE);
  g_object_set (window->workspace->choices, "sort", "", "search", "", "breakdown-chart", "",
                "breakdown-metric", "", "ranks-metric", "", "ranks-chart", "bars", "ranks-threads",
                TRUE, NULL);
  rs_driver_show_page (window, test->page);
  if (test->action != NULL)
    rs_driver_activate (window, test->action);
  return measure (window, test->act, REPEATS);
}

static void
print_heading (const char *name)
{
  printf ("# %-34s %9s %9s %9s %9s %9s %11s\n", name, "median", "its CPU", "freeze", "its CPU",
          "budget", "x small run");
}

static void
print_result (const char *name, Result result, int budget, double baseline)
{
  printf ("#   %-32s %6.1f ms %6.1f ms %6.1f ms %6.1f ms %6d ms", name, result.median.wall,
          result.median.cpu, result.freeze.wall, result.freeze.cpu, budget);
  if (baseline > 0)
    printf (" %10.1fx", result.median.wall / baseline);
  gboolean is_missed =
      result.freeze.cpu > LONGEST_FREEZE || (budget < LONGEST_FREEZE && result.median.cpu > budget);
  printf ("%s\n", is_missed ? "  MISSED" : "");
}

static gboolean
is_chosen (const Case *test)
{
  return (given_path == NULL || test->load == 0) && g_pattern_match_simple (pattern, test->name);
}

static void
report (RsWindow *window, guint load, const double *baselines)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (cases[i].load == load && is_chosen (&cases[i]))
      print_result (cases[i].name, run_case (window, &cases[i]), cases[i].budget, baselines[i]);
}

static void
benchmark (RsWindow *window)
{
  double baselines[G_N_ELEMENTS (cases)] = { 0 };
  open_load (window, &small);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (is_chosen (&cases[i]))
      baselines[i] = run_case (window, &cases[i]).median.wall;
  rs_driver_activate (window, "runs.close-all");
  if (given_path != NULL) {
    print_heading (given_path);
    print_result ("open, close and open", measure (window, open_and_close, 3), SELECTION_BUDGET, 0);
    rs_driver_activate (window, "win.panel::details");
    report (window, 0, baselines);
    return;
  }

  for (guint load = 0; load < G_N_ELEMENTS (loads); load++) {
    double before = resident_mib ();
    open_load (window, &loads[load]);
    print_heading (loads[load].name);
    report (window, load, baselines);
    double open = resident_mib ();
    rs_driver_activate (window, "runs.close-all");
    printf ("#   memory: %.0f MiB before, %.0f MiB open, %.0f MiB closed\n", before, open,
            resident_mib ());
  }
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  given_path = argc > 1 && *argv[1] != '\0' ? g_canonicalize_filename (argv[1], NULL) : NULL;
  pattern = argc > 2 ? argv[2] : pattern;
  rs_driver_add_test ("/window/benchmark", benchmark);
  return g_test_run ();
}
