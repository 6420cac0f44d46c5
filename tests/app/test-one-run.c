/* The pages, the tree and the side pane, on one run. */
#include <string.h>

#include "app/driver.h"
#include "support/made-up-run.h"

#define WEIGHTS "jacobi-weights.2x1.sts.gz+"
#define TIME_COLUMN 2
#define EFFICIENCY_COLUMN 6 /* of a run on one rank */

static const char *
selected_name (RsWindow *window)
{
  RsSelection *selection = rs_driver_selection (window);
  return rs_selection_get_run (selection)->intervals[rs_selection_get_interval (selection)].name;
}

static void
enter_text (RsWindow *window, const char *placeholder, const char *text)
{
  GtkEntry *entry = rs_driver_find (window, GTK_TYPE_ENTRY, placeholder);
  gtk_entry_set_text (entry, text);
  gtk_widget_activate (GTK_WIDGET (entry));
  rs_driver_settle (window);
}

static guint
count_rows (RsWindow *window)
{
  rs_driver_settle (window);
  return rs_interval_tree_count_rows (rs_tree_pane_get_tree (window->tree_pane));
}

static void
test_from_finding_to_rank (RsWindow *window)
{
  rs_driver_open (window, WEIGHTS);
  rs_driver_point_at (
      window, rs_driver_find (window, GTK_TYPE_LIST_BOX_ROW, "Load imbalance (serious)*"), 30, 30);
  rs_driver_xdotool (window, "click 1");
  g_assert_cmpstr (selected_name (window), ==, "parallel loop jacobi.fdv:35");
  g_assert_cmpstr (gtk_stack_get_visible_child_name (window->pages), ==, "ranks");

  rs_driver_point_in_chart (window, "Rank 2*");
  rs_driver_xdotool (window, "click 1 key ctrl+2");
  g_assert_cmpstr (rs_driver_cell (rs_driver_tree (window), "0:0:0:1:0", TIME_COLUMN), ==,
                   "323 ms");
  g_assert_cmpstr (
      rs_driver_cell (rs_driver_find (window->panels, GTK_TYPE_TREE_VIEW, "Metrics"), "0", 2), ==,
      "323 ms");
}

static void
test_bar_selects_interval (RsWindow *window)
{
  rs_driver_open (window, WEIGHTS);
  rs_driver_point_in_chart (window, "fragment 2 *");
  rs_driver_xdotool (window, "click 1");
  g_assert_cmpstr (selected_name (window), ==, "fragment 2 jacobi.fdv:22");
  rs_driver_xdotool (window, "key alt+Up");
  g_assert_cmpstr (selected_name (window), ==, "program jacobi.fdv");
  rs_driver_xdotool (window, "key ctrl+h");
  g_assert_cmpstr (selected_name (window), ==, "parallel loop jacobi.fdv:35");
}

static void
test_sorting_and_columns (RsWindow *window)
{
  rs_driver_open (window, WEIGHTS);
  GtkTreeView *tree = rs_driver_tree (window);
  const char *const first_children[] = { "fragment 3 jacobi.fdv:48", "fragment 1 jacobi.fdv:8",
                                         "fragment 2 jacobi.fdv:22" };
  rs_driver_activate (window, "choice.fold");
  for (guint i = 0; i < G_N_ELEMENTS (first_children); i++) {
    gtk_tree_view_column_clicked (gtk_tree_view_get_column (tree, TIME_COLUMN));
    g_assert_cmpstr (rs_driver_cell (tree, "0:0", 0), ==, first_children[i]);
  }
  gtk_button_clicked (
      rs_driver_find (window, GTK_TYPE_MENU_BUTTON, "Choose columns and hide small intervals"));
  rs_driver_settle (window);
  rs_driver_click (window, GTK_TYPE_CHECK_BUTTON, "Communication");
  g_assert_cmpstr (rs_driver_cell (tree, "0", (int) gtk_tree_view_get_n_columns (tree) - 2), ==,
                   "951 ms");
  gtk_spin_button_set_value (rs_driver_find (window, GTK_TYPE_SPIN_BUTTON, NULL), 5);
  g_assert_cmpuint (count_rows (window), ==, 7);
}

static void
test_search_focus_and_modes (RsWindow *window)
{
  rs_driver_open (window, WEIGHTS);
  GtkTreeView *tree = rs_driver_tree (window);
  rs_driver_activate (window, "choice.fold");
  rs_driver_xdotool (window, "key ctrl+f type FDV:50");
  rs_wait_until (count_rows (window) == 3);
  g_assert_cmpstr (rs_driver_cell (tree, "0:0:0", 0), ==, "parallel loop jacobi.fdv:50");
  rs_driver_xdotool (window, "key Escape");
  rs_wait_until (count_rows (window) == 11);

  rs_selection_set_interval (rs_driver_selection (window), 4);
  rs_driver_activate (window, "tree.focus");
  g_assert_cmpstr (rs_driver_cell (tree, "0", 0), ==, "loop jacobi.fdv:23");
  rs_driver_activate (window, "tree.own");
  g_assert_cmpstr (rs_driver_cell (tree, "0", TIME_COLUMN), ==, "24.9 ms");
  gtk_button_clicked (GTK_BUTTON (
      gtk_widget_get_parent (rs_driver_find (window->tree_pane, GTK_TYPE_LABEL, "program*"))));
  g_assert_cmpuint (count_rows (window), ==, 11);
  rs_driver_activate (window, "tree.flat");
  g_assert_cmpstr (rs_driver_cell (tree, "0", 0), ==, "parallel loop jacobi.fdv:35");
  rs_driver_activate (window, "win.panel::details");
  g_assert_cmpstr (
      rs_driver_cell (rs_driver_find (window->panels, GTK_TYPE_TREE_VIEW, "Called from"), "0", 0),
      ==, "fragment 2 jacobi.fdv:22");
}

static void
test_deep_and_long_trees (RsWindow *window)
{
  RsExactInterval chain[41] = { { .name = "main" },
                                { .name = "brief", .work = { 1 } },
                                { .name = "level", .work = { 1 } } };
  for (guint i = 3; i < 40; i++)
    chain[i] = (RsExactInterval){ .parent = i - 1,
                                  .name = i < 39 ? "level" : "kernel",
                                  .work = { i < 39 ? 0 : 100 } };
  g_autoptr (RsRun) run = rs_exact_run (1, chain);
  rs_driver_add_run (window, run);
  g_assert_cmpstr (rs_driver_cell (rs_driver_tree (window), "0:1", 0), ==, "brief");
  enter_text (window, "Search intervals", "kern");
  g_assert_cmpstr (selected_name (window), ==, "kernel");
  g_assert_cmpstr (rs_driver_cell (rs_driver_tree (window), "0:0:0:0", 0), ==, "kernel");

  rs_selection_set_interval (rs_driver_selection (window), 38);
  rs_driver_activate (window, "tree.flat");
  rs_driver_activate (window, "tree.flat");
  g_assert_cmpuint (rs_selection_get_interval (rs_driver_selection (window)), ==, 38);
}

static void
test_rank_kinds (RsWindow *window)
{
  static const guint rank_counts[] = { 2, 12, 4096 };
  for (guint i = 0; i < G_N_ELEMENTS (rank_counts); i++) {
    g_autoptr (RsRun) run = rs_made_up_run (
        (RsMadeUpShape){ .n_ranks = rank_counts[i], .n_intervals = 20, .ragged = TRUE });
    rs_driver_add_run (window, run);
    RsPage *page = rs_driver_show_page (window, "ranks");
    const char *const kinds[] = { "Sorted", "Heat Map", "Distribution", "Grid", "Bars" };
    for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++) {
      GtkButton *button = rs_driver_find (page, GTK_TYPE_TOGGLE_BUTTON, kinds[kind]);
      for (int click = 0; click < 2; click++)
        rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, kinds[kind]);
      g_assert_true (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)));
      g_assert_cmpstr (rs_choices_get_string (window->workspace->choices, "ranks-chart"), ==,
                       rs_chart_type_at (RS_CHARTS_RANKS, (kind + 1) % G_N_ELEMENTS (kinds))->name);
      g_assert_false (rs_chart_is_message (rs_driver_chart (window)));
    }
  }
  rs_driver_click (window, GTK_TYPE_MENU_BUTTON, "Metric");
  rs_driver_xdotool (window, "key w a i Return");
  g_assert_true (
      g_str_has_prefix (rs_chart_get_title (rs_driver_chart (window)), "Waiting by rank"));
  enter_text (window, "All ranks", "3-5,8,node10");
  g_assert_cmpuint (rs_selection_get_ranks (rs_driver_selection (window))->n_chosen, ==, 8);
  enter_text (window, "All ranks", "9999");
  g_assert_true (rs_driver_shows (window, "“9999” is not a rank*"));
}

/* In steps, of which there are 400. */
static double
window_width (RsWindow *window, double *from)
{
  RsZoom zoom = rs_chart_get_zoom (rs_driver_chart (window));
  *from = 400 * zoom.from;
  return 400 * (zoom.to - zoom.from);
}

static void
test_steps (RsWindow *window)
{
  g_autoptr (RsRun) run =
      rs_made_up_run ((RsMadeUpShape){ .n_ranks = 2, .n_intervals = 3, .n_steps = 400 });
  rs_driver_add_run (window, run);
  RsChartView *view = rs_page_get_chart_view (rs_driver_show_page (window, "steps"));
  rs_driver_point_at (window, view, 250, 120);
  rs_driver_xdotool (window, "mousedown 1");
  rs_driver_point_at (window, view, 450, 120);
  rs_driver_xdotool (window, "mouseup 1");
  RsStepRange steps = rs_selection_get_steps (rs_driver_selection (window));
  RsStepRange between = rs_chart_steps_between (rs_driver_chart (window), 250, 450);
  g_assert_cmpuint (steps.end, >, steps.first + 50);
  g_assert_cmpuint (steps.first, ==, between.first);
  g_assert_cmpuint (steps.end, ==, between.end);
  double work = rs_steps_total (run, NULL, run->step_columns.parts[0], steps);
  g_assert_cmpstr (
      rs_driver_cell (rs_driver_find (window->panels, GTK_TYPE_TREE_VIEW, "Steps *"), "0", 1), ==,
      rs_format (work, RS_UNIT_SECONDS).text);

  double from = 0;
  double panned = 0;
  rs_driver_xdotool (window, "click 4");
  rs_assert_close (window_width (window, &from), 300, 1e-9);
  rs_driver_xdotool (window, "key plus key Left");
  rs_assert_close (window_width (window, &panned), 225, 1e-9);
  rs_driver_point_in_chart (window, "Communication: *");
  rs_driver_xdotool (window, "click 1");
  rs_driver_activate (window, "choice.steps-scale::shares");
  rs_assert_close (window_width (window, &from), 225, 1e-9);
  g_assert_cmpfloat (from, ==, panned);
  g_auto (RsHit) hit = { 0 };
  g_assert_true (rs_chart_hit (rs_driver_chart (window), 300, 120, &hit));
  g_assert_null (strstr (hit.tooltip->str, "Communication"));
  rs_driver_xdotool (window, "key 0");
  g_assert_cmpfloat (window_width (window, &from), ==, 400);
  enter_text (window, "All steps", "20-80");
  g_assert_cmpuint (rs_selection_get_steps (rs_driver_selection (window)).first, ==, 19);
  g_assert_cmpstr (gtk_entry_get_text (rs_driver_find (window, GTK_TYPE_ENTRY, "All steps")), ==,
                   "20-80");
}

static void
test_source (RsWindow *window)
{
  g_autoptr (GString) text = g_string_new ("! \xd0\xe5\xf8\xe5\xed\xe8\xe5\n");
  for (int line = 2; line < 60; line++)
    g_string_append_printf (text, "      x = %d\n", line);
  rs_test_write ("project/src/jacobi.fdv", text->str, -1);
  rs_driver_open (window, WEIGHTS);
  rs_selection_set_interval (rs_driver_selection (window), 8);
  rs_driver_activate (window, "win.panel::source");
  rs_wait_until (rs_driver_shows (window->panels, "jacobi.fdv was not found*"));
  gtk_button_clicked (rs_driver_find (window->panels, GTK_TYPE_BUTTON, "Choose the folder*"));
  rs_driver_choose_file (window, rs_test_scratch_path ("project"));
  rs_wait_until (rs_driver_shows (window->panels, "! \ufffd*"));
  rs_driver_activate (window, "choice.encoding::WINDOWS-1251");
  rs_wait_until (rs_driver_shows (window->panels, "! Решение*"));

  GtkTextBuffer *buffer =
      gtk_text_view_get_buffer (rs_driver_find (window->panels, GTK_TYPE_TEXT_VIEW, NULL));
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  g_assert_cmpint (gtk_text_iter_get_line (&cursor) + 1, ==, 35);
  GtkScrollable *view = rs_driver_find (window->panels, GTK_TYPE_TEXT_VIEW, NULL);
  rs_wait_until (gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (view)) > 0);
}

static void
test_facts_follow_the_run (RsWindow *window)
{
  rs_driver_open (window, WEIGHTS);
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_activate (window, "win.panel::facts");
  g_assert_true (rs_driver_shows (window->panels, "*/mixed.4.sts.gz+"));
  g_assert_true (rs_driver_shows (window->panels, "4"));
  rs_driver_activate (window, "runs.previous");
  g_assert_true (rs_driver_shows (window->panels, "*/" WEIGHTS));
  g_assert_false (rs_driver_shows (window->panels, "*/mixed.4.sts.gz+"));
}

static void
test_names_stay_text (RsWindow *window)
{
  const char *name = "<b>%s&_\"=SUM(A1)\n\033[31m";
  const char *shown = "<b>%s&_\"=SUM(A1)\\n\\x1b[31m";
  const char *const views[] = { "win.page::ranks",    "win.page::steps",   "win.page::breakdown",
                                "win.panel::facts",   "win.panel::source", "win.panel::findings",
                                "win.panel::details", "win.page::compare", "win.page::scaling",
                                "win.page::breakdown" };
  for (guint ranks = 2; ranks <= 4; ranks += 2) {
    g_autoptr (RsRun) run = rs_made_up_run ((RsMadeUpShape){
        .n_ranks = ranks, .n_intervals = 4, .n_steps = 9, .name = ranks == 4 ? name : "&" });
    rs_driver_add_run (window, run);
  }
  g_object_set (rs_selection_get_document (rs_driver_selection (window)), "label", name, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    rs_driver_activate (window, views[i]);
  g_assert_cmpstr (rs_driver_cell (rs_driver_tree (window), "0", 0), ==, shown);
  g_assert_true (g_str_has_prefix (
      rs_driver_cell (rs_driver_find (window->run_list, GTK_TYPE_TREE_VIEW, NULL), "1", 1), shown));
  g_assert_true (rs_driver_shows (window->panels, shown));

  GtkWidget *chart = GTK_WIDGET (rs_page_get_chart_view (rs_window_get_page (window)));
  g_autoptr (GtkTooltip) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  gboolean has_tooltip = FALSE;
  g_signal_emit_by_name (chart, "query-tooltip", 30, 15, FALSE, tooltip, &has_tooltip);
  g_assert_true (has_tooltip);
}

static void
test_reclassify (RsWindow *window)
{
  rs_driver_open (
      window,
      rs_test_write ("run/profile.0.0.0",
                     "2 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls\n"
                     "\"main\" 1 1 750000 1000000 0 GROUP=\"TAU_DEFAULT\"\n\"store\" 1 0 250000 "
                     "250000 0 GROUP=\"TAU_USER\"\n0 aggregates\n",
                     -1));
  g_assert_false (gtk_widget_get_visible (gtk_stack_get_child_by_name (window->pages, "ranks")));
  /* A serial run that loses nothing has no efficiency to speak of. */
  g_assert_null (rs_driver_find (rs_driver_tree (window), GTK_TYPE_LABEL, "Efficiency"));
  rs_selection_set_interval (rs_driver_selection (window), 1);
  rs_driver_activate (window, "tree.count-as::io");
  g_assert_cmpstr (rs_driver_cell (rs_driver_tree (window), "0", EFFICIENCY_COLUMN), ==, "75.0%");
  g_assert_nonnull (rs_driver_find (rs_driver_tree (window), GTK_TYPE_LABEL, "Efficiency"));
  g_assert_cmpstr (selected_name (window), ==, "store");
  rs_driver_activate (window, "tree.restore-classes");
  g_assert_null (rs_driver_find (rs_driver_tree (window), GTK_TYPE_LABEL, "Efficiency"));
}

static void
test_sample_details (RsWindow *window)
{
  const char *samples = rs_test_sample_path ("dvm");
  if (samples == NULL)
    return;
  rs_driver_open (window, rs_test_sample_path ("dvm/public/npb-cdvmh-2018-04.sts.gz+"));
  rs_driver_activate (window, "win.panel::details");
  g_assert_cmpstr (
      rs_driver_cell (rs_driver_find (window->panels, GTK_TYPE_TREE_VIEW, "GPU 1 *"), "1", 1), ==,
      "702 µs");
  g_assert_cmpstr (
      rs_driver_cell (rs_driver_find (window->panels, GTK_TYPE_TREE_VIEW, "GPU 2 *"), "1", 1), ==,
      "720 µs");

  rs_driver_open (window, rs_test_sample_path ("dvm/recorded/tasks-static.5.sts.gz+"));
  rs_driver_activate (window, "win.panel::details");
  rs_selection_set_interval (rs_driver_selection (window), 8);
  rs_driver_settle (window);
  g_assert_true (rs_driver_shows (window->panels, "Ran on ranks 3-5*"));
  rs_driver_open (window, rs_test_sample_path ("dvm/recorded/jacobi-smallbuff.4x1.sts.gz+"));
  g_assert_true (rs_driver_shows (window, "*too low*StatBufLength*"));
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  rs_driver_add_test ("/one-run/from-finding-to-rank", test_from_finding_to_rank);
  rs_driver_add_test ("/one-run/bar-selects-interval", test_bar_selects_interval);
  rs_driver_add_test ("/one-run/sorting-and-columns", test_sorting_and_columns);
  rs_driver_add_test ("/one-run/search-focus-and-modes", test_search_focus_and_modes);
  rs_driver_add_test ("/one-run/deep-and-long-trees", test_deep_and_long_trees);
  rs_driver_add_test ("/one-run/rank-kinds", test_rank_kinds);
  rs_driver_add_test ("/one-run/steps", test_steps);
  rs_driver_add_test ("/one-run/source", test_source);
  rs_driver_add_test ("/one-run/facts-follow-the-run", test_facts_follow_the_run);
  rs_driver_add_test ("/one-run/names-stay-text", test_names_stay_text);
  rs_driver_add_test ("/one-run/reclassify", test_reclassify);
  rs_driver_add_test ("/one-run/sample-details", test_sample_details);
  return g_test_run ();
}
