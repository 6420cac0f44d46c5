/* The Compare page, and the list of runs that feeds it. */
#include "app/driver.h"
#include "support/made-up-run.h"
#include "support/run-cli.h"
#include "support/solver-run.h"

static GtkTreeView *
table_of (RsPage *page)
{
  return rs_driver_find (page, GTK_TYPE_TREE_VIEW, NULL);
}

static GtkTreeView *
list_of (RsWindow *window)
{
  return rs_driver_find (window->run_list, GTK_TYPE_TREE_VIEW, NULL);
}

static const char *
headline_of (RsWindow *window)
{
  return gtk_label_get_text (rs_driver_find (window->headline, GTK_TYPE_LABEL, NULL));
}

static void
select_runs (RsWindow *window, int first, int last)
{
  g_autoptr (GtkTreePath) start = gtk_tree_path_new_from_indices (first, -1);
  g_autoptr (GtkTreePath) end = gtk_tree_path_new_from_indices (last, -1);
  gtk_tree_view_set_cursor (list_of (window), start, NULL, FALSE);
  gtk_tree_selection_select_range (gtk_tree_view_get_selection (list_of (window)), start, end);
  rs_driver_settle (window);
}

static void
assert_row (RsPage *page, const char *path, const char *pattern)
{
  rs_assert_matches (rs_driver_row (table_of (page), path), pattern);
}

static void
assert_listed (RsWindow *window, const char *path, const char *pattern)
{
  g_autoptr (GString) text = g_string_new (rs_driver_cell (list_of (window), path, 1));
  g_string_replace (text, "\u00a0", " ", 0);
  rs_assert_matches (text->str, pattern);
}

static int
count_rows (GtkTreeView *view)
{
  return gtk_tree_model_iter_n_children (gtk_tree_view_get_model (view), NULL);
}

static void
show_view (RsWindow *window, const char *label)
{
  gtk_button_clicked (rs_driver_find (rs_window_get_page (window), GTK_TYPE_TOGGLE_BUTTON, label));
  rs_driver_settle (window);
  g_assert_false (rs_chart_is_message (rs_driver_chart (window)));
}

static void
type_into (RsWindow *window, const char *placeholder, const char *text)
{
  GtkEntry *entry = rs_driver_find (window, GTK_TYPE_SEARCH_ENTRY, placeholder);
  gtk_entry_set_text (entry, text);
  g_signal_emit_by_name (entry, "search-changed");
  rs_driver_settle (window);
}

static RsPage *
compare_versions (RsWindow *window)
{
  rs_driver_open (window, "jacobi.2x1.sts.gz+");
  RsPage *page = rs_driver_show_page (window, "compare");
  g_assert_true (rs_chart_is_message (rs_driver_chart (window)));
  rs_driver_open (window, "jacobi-v2.2x1.sts.gz+");
  return page;
}

static void
test_tree (RsWindow *window)
{
  RsPage *page = compare_versions (window);
  g_assert_true (rs_driver_shows (page, "mean over ranks"));
  assert_row (page, "0", "program jacobi.fdv|875 ms|217 ms|−658 ms|−75.2%|−661 ms");
  assert_row (page, "0:0:0:0", "fragment 22 jacobi.fdv:34|549 ms|93.0 ms|−456 ms|−83.1%|−487 ms");
  assert_row (page, "0:0:0:2", "fragment 23 jacobi.fdv:47|–|8.23 ms|+8.23 ms|added|+8.34 ms");
  g_autoptr (GtkTreePath) leader = gtk_tree_path_new_from_string ("0:0:0:0");
  g_assert_true (gtk_tree_view_row_expanded (table_of (page), leader));
  g_assert_cmpint (gtk_tree_view_column_get_width (gtk_tree_view_get_column (table_of (page), 0)),
                   >, 250);
  gtk_tree_view_column_clicked (gtk_tree_view_get_column (table_of (page), 3));
  assert_row (page, "0:2", "fragment 2 jacobi.fdv:22|*");
  g_object_set (window->workspace->choices, "compare-sort", NULL, NULL);

  show_view (window, "Flat");
  assert_row (page, "0", "parallel loop jacobi.fdv:35|549 ms|92.9 ms|−456 ms|−83.1%");
  type_into (window, "Search intervals", ":35");
  assert_row (page, "0", "parallel loop jacobi.fdv:35|549 ms|*");
  g_assert_cmpint (count_rows (table_of (page)), ==, 1);
  type_into (window, "Search intervals", "");
  show_view (window, "Top-Down");

  rs_driver_click (window, GTK_TYPE_MENU_BUTTON, "Baseline");
  rs_driver_xdotool (window, "key Down Return");
  assert_row (page, "0", "*|217 ms|875 ms|+658 ms|*");
  g_object_set (window->workspace->choices, "compare-metric", "communication", NULL);
  rs_driver_settle (window);
  assert_row (page, "0", "*|9.67 ms|151 ms|*");

  rs_driver_point_at (window, list_of (window), 14, 20);
  rs_driver_xdotool (window, "click 1");
  g_assert_true (rs_chart_is_message (rs_driver_chart (window)));
}

static void
test_views_follow_a_mover (RsWindow *window)
{
  RsPage *page = compare_versions (window);
  show_view (window, "Kinds of Time");
  assert_row (page, "0", "User work|*|−486 ms");
  show_view (window, "Runs");
  assert_row (page, "1", "jacobi-v2|217 ms|−658 ms|−75.2%|217 ms");
  show_view (window, "Largest Changes");
  assert_row (page, "1", "parallel loop jacobi.fdv:26|234 ms|89.1 ms|−145 ms|−61.9%|fragment 21*");
  rs_driver_point_in_chart (window, "parallel loop jacobi.fdv:26*");
  rs_driver_xdotool (window, "click 1");

  show_view (window, "Runs");
  assert_row (page, "0", "jacobi|234 ms|–|baseline|*");
  show_view (window, "Ranks");
  g_assert_cmpint (count_rows (table_of (page)), ==, 2);
  rs_assert_matches (rs_chart_get_title (rs_driver_chart (window)), "*jacobi.fdv:26*");
  show_view (window, "Whole Tree");
  g_autoptr (GtkTreePath) mover = gtk_tree_path_new_from_string ("0:0:0:1:0");
  g_assert_true (
      gtk_tree_selection_path_is_selected (gtk_tree_view_get_selection (table_of (page)), mover));
  show_view (window, "Runs");
  rs_driver_click (window, GTK_TYPE_BUTTON, "parallel loop jacobi.fdv:26");
  assert_row (page, "0", "jacobi|875 ms|*");
}

/* On two ranks, the mean time of "solve" falls from 5 s to 3 s, and that of "wait" rises from 2 s
 * to 2.5 s. */
static RsPage *
compare_exact_runs (RsWindow *window)
{
  static const RsExactInterval versions[2][4] = {
    { { .name = "main" },
      { .name = "solve", .work = { 6, 4 } },
      { .name = "wait", .communication = { 1, 3 } } },
    { { .name = "main" },
      { .name = "solve", .work = { 3, 3 } },
      { .name = "wait", .communication = { 3, 2 } } },
  };
  for (guint i = 0; i < G_N_ELEMENTS (versions); i++) {
    g_autoptr (RsRun) run = rs_exact_run (2, versions[i]);
    rs_driver_add_run (window, run);
    g_object_set (rs_selection_get_document (rs_driver_selection (window)), "label",
                  i == 0 ? "old" : "new", NULL);
  }
  return rs_driver_show_page (window, "compare");
}

static void
test_each_view (RsWindow *window)
{
  static const struct {
    const char *button, *chart, *path, *row;
  } views[] = {
    { "Largest Changes", "*own time*\nold|total|7|*\nsolve|change|-2|*\nwait|change|0.5|*", "1",
      "wait|2.00 s|2.50 s|+500 ms|+25.0%|main" },
    { "Kinds of Time", "*kind of time*\nWork|change|-2|*\nCommunication|change|0.5|*", "1",
      "Communication|2.00 s|2.50 s|+500 ms" },
    { "Runs", "*run by run\nmain|old|7|5|2|*\nmain|new|5.5|3|2.5|*", "1",
      "new|5.50 s|−1.50 s|−21.4%|6.00 s" },
    { "Ranks", "*by rank\n0|-1|s\n1|-2|s", "1", "1|node00|7.00 s|5.00 s|−2.00 s" },
    { "Whole Tree", "*\nmain|*|7|5.5|-1.5|s\nsolve|*|5|3|-2|s\nwait|*|2|2.5|0.5|s", "0:1",
      "wait|2.00 s|2.50 s|+500 ms|+25.0%|0 s" },
  };
  RsPage *page = compare_exact_runs (window);
  for (guint i = 0; i < G_N_ELEMENTS (views); i++) {
    show_view (window, views[i].button);
    rs_assert_matches (rs_driver_describe_chart (window), views[i].chart);
    assert_row (page, views[i].path, views[i].row);
  }
}

/* Positive for an orange cell, negative for a blue one, and 0 for one without a tint. */
static double
warmth_of (RsPage *page, const char *path, int column)
{
  rs_driver_cell (table_of (page), path, column);
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (
      GTK_CELL_LAYOUT (gtk_tree_view_get_column (table_of (page), column)));
  gboolean is_tinted = FALSE;
  g_autoptr (GdkRGBA) tint = NULL;
  g_object_get (cells->data, "cell-background-set", &is_tinted, "cell-background-rgba", &tint,
                NULL);
  return is_tinted ? tint->red - tint->blue : 0;
}

static void
test_tints (RsWindow *window)
{
  RsPage *page = compare_exact_runs (window);
  g_assert_cmpfloat (warmth_of (page, "0:0", 3), <, 0);
  g_assert_cmpfloat (warmth_of (page, "0:1", 3), >, 0);
  g_assert_cmpfloat (warmth_of (page, "0:1", 1), ==, 0);
  show_view (window, "Ranks");
  g_assert_cmpfloat (warmth_of (page, "1", 4), <, 0);
}

/* The steps are sums over two ranks, and the charts draw their means. */
static void
test_views_of_steps (RsWindow *window)
{
  static const double seconds[2][3] = { { 1, 2, 6 }, { 3, 4, 5 } };
  for (guint i = 0; i < G_N_ELEMENTS (seconds); i++) {
    g_autoptr (RsRun) run = rs_solver_run ((RsSolverRun){ .path = i == 0 ? "old" : "new",
                                                          .ranks = 2,
                                                          .work = 2 + 2 * i,
                                                          .repeats = seconds[i],
                                                          .n_repeats = 3 });
    rs_driver_add_run (window, run);
  }
  RsPage *page = rs_driver_show_page (window, "compare");
  show_view (window, "Side by Side");
  rs_assert_matches (rs_driver_describe_chart (window),
                     "*side by side\nold|1|*|0.5|s\n*old|3|*|3|s\n*new|3|*|2.5|s");
  assert_row (page, "0", "main|2.00 s|4.00 s|+2.00 s|*");
  show_view (window, "Overlay");
  rs_assert_matches (rs_driver_describe_chart (window),
                     "*overlaid\nold|1|*|0.5|s\n*old|3|*|3|s\n*new|3|*|2.5|s");
  assert_row (page, "0", "main|2.00 s|4.00 s|+2.00 s|*");
}

/* The worker thread makes the tree for the choices that it started with. */
static void
test_search_during_comparison (RsWindow *window)
{
  RsPage *page = compare_exact_runs (window);
  g_object_set (window->workspace->choices, "compare-metric", "communication", NULL);
  g_assert_null (rs_workspace_request_scene (window->workspace, RS_SCENE_COMPARISON));
  g_object_set (window->workspace->choices, "compare-search", "solve", NULL);
  assert_row (page, "0:0", "solve|*");
  g_assert_null (rs_driver_cell (table_of (page), "0:1", 0));
}

static void
test_six_runs_fit (RsWindow *window)
{
  static const char *const names[] = { "jacobi.1x1", "jacobi.2x1",  "jacobi.4x1",
                                       "jacobi.8x1", "jacobi.16x1", "jacobi-v2.2x1" };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *file = g_strconcat (names[i], ".sts.gz+", NULL);
    rs_driver_open (window, file);
  }
  RsPage *page = rs_driver_show_page (window, "compare");
  assert_row (page, "0", "program*|*|875 ms*%|573 ms*%|*%|638 ms*%|217 ms−*%");
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (table_of (page)));
  g_assert_cmpfloat (gtk_adjustment_get_upper (across), <=, gtk_adjustment_get_page_size (across));
  GtkWidget *chart = GTK_WIDGET (rs_page_get_chart_view (page));
  g_assert_cmpint (gtk_widget_get_allocated_height (chart), >, 150);
  g_assert_true (rs_driver_shows (page, "The runs differ in: *Ranks*"));
}

/* Two methods on 1, 2 and 4 ranks, twice each. */
static void
add_study (RsWindow *window)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < 12; i++) {
    guint ranks = 1U << (i / 2 % 3);
    g_autofree char *path = g_strdup_printf ("job%u", 100 + i);
    g_autoptr (RsRun) run =
        rs_solver_run ((RsSolverRun){ .path = path,
                                      .ranks = ranks,
                                      .facts = i < 6 ? "*method=ring" : "*method=tree",
                                      .work = 8.0 / ranks,
                                      .communication = (i < 6 ? 2 : 1) + 0.1 * (i % 2) });
    g_ptr_array_add (documents, rs_document_new (run));
  }
  rs_open_runs_add (window->workspace->runs, documents);
  rs_driver_settle (window);
}

static void
test_list_of_runs (RsWindow *window)
{
  add_study (window);
  RsPage *page = rs_driver_show_page (window, "compare");
  GtkTreeView *list = list_of (window);
  g_assert_cmpint (count_rows (list), ==, 12);
  rs_assert_matches (rs_chart_get_title (rs_driver_chart (window)), "*, run by run");
  rs_driver_activate (window, "runs.group-by-settings");
  g_assert_cmpint (count_rows (list), ==, 6);
  assert_listed (window, "1", "ring · 2 ranks\n2 repeats · 6.05 s");

  rs_driver_click (window, GTK_TYPE_MENU_BUTTON, "Filter and sort*");
  gtk_combo_box_set_active_id (rs_driver_find (window, GTK_TYPE_COMBO_BOX, NULL), "+:time");
  rs_driver_click (window, GTK_TYPE_CHECK_BUTTON, "4");
  rs_driver_xdotool (window, "key Escape");
  g_assert_cmpint (count_rows (list), ==, 2);
  assert_listed (window, "0", "tree\n*");
  rs_assert_matches (headline_of (window), "“ring” takes 4.05 s against 3.05 s for “tree”*");
  assert_row (page, "0", "main|3.05 s|4.05 s|+1.00 s|*");

  rs_driver_click (window, GTK_TYPE_BUTTON, "4 of 12 runs");
  type_into (window, "Search runs", "TREE");
  g_assert_cmpint (count_rows (list), ==, 3);
  rs_driver_show_page (window, "scaling");
  const RsScaling *scaling = rs_page_get_scene (rs_window_get_page (window))->scaling;
  g_assert_cmpuint (scaling->n_series, ==, 1);
  g_assert_cmpuint (scaling->series[0].n_points, ==, 3);
}

static void
test_menu_of_the_list (RsWindow *window)
{
  add_study (window);
  RsPage *page = rs_driver_show_page (window, "compare");
  rs_driver_activate (window, "runs.tick-none");
  g_assert_true (rs_chart_is_message (rs_driver_chart (window)));
  select_runs (window, 1, 2);
  rs_driver_activate (window, "runs.tick-selected");
  assert_row (page, "0", "main|10.1 s|6.00 s|*");
  select_runs (window, 2, 2);
  rs_driver_activate (window, "runs.baseline");
  assert_row (page, "0", "main|6.00 s|10.1 s|*");
  assert_listed (window, "2", "*baseline");

  rs_driver_activate (window, "runs.tick-all");
  rs_driver_activate (window, "runs.group-by-folder");
  g_assert_cmpint (count_rows (list_of (window)), ==, 1);
  select_runs (window, 0, 0);
  rs_driver_activate (window, "runs.ungroup");
  g_assert_cmpint (count_rows (list_of (window)), ==, 12);
}

static void
add_repeat (RsWindow *window, guint number, double seconds)
{
  g_autofree char *name = g_strdup_printf ("job%u.log", number);
  g_autofree char *line = g_strdup_printf ("For delay count 100, time is %e\n", seconds);
  rs_driver_open (window, rs_test_write (name, line, -1));
}

static void
test_repeats_and_saving (RsWindow *window)
{
  for (guint i = 0; i < 10; i++)
    add_repeat (window, i, (i < 5 ? 1 : 1.5) + 0.01 * (i % 5));
  select_runs (window, 0, 4);
  rs_driver_activate (window, "runs.group");
  select_runs (window, 1, 5);
  rs_driver_activate (window, "runs.group");
  select_runs (window, 1, 1);
  rs_driver_xdotool (window, "key F2");
  rs_driver_xdotool (window, "type traced");
  rs_driver_xdotool (window, "key Return");
  rs_driver_show_page (window, "compare");
  g_autofree char *summary = g_strdup (headline_of (window));
  g_assert_true (g_pattern_match_simple ("*traced*+49.0%*", summary));
  assert_row (rs_window_get_page (window), "1",
              "traced|5|1.52 s|1.50 s|1.54 s|+500 ms|+49.0%|*|fail");

  const char *path = rs_test_scratch_path ("saved.rscompare");
  rs_driver_activate (window, "win.save-comparison");
  rs_driver_choose_file (window, path);
  rs_driver_show_page (window, "breakdown");
  rs_driver_activate (window, "runs.close-all");
  rs_driver_open (window, path);
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 10);
  g_assert_cmpstr (headline_of (window), ==, summary);
}

static void
test_linked_steps (RsWindow *window)
{
  for (guint steps = 200; steps <= 401; steps += 201) {
    g_autoptr (RsRun) run =
        rs_made_up_run ((RsMadeUpShape){ .n_ranks = 2, .n_intervals = 3, .n_steps = steps });
    rs_driver_add_run (window, run);
  }
  RsPage *page = rs_driver_show_page (window, "compare");
  gtk_button_clicked (rs_driver_find (page, GTK_TYPE_TOGGLE_BUTTON, "Overlay"));
  rs_driver_settle (window);
  rs_driver_point_at (window, rs_page_get_chart_view (page), 600, 120);
  rs_driver_xdotool (window, "click 4");
  RsZoom zoom = rs_chart_get_zoom (rs_driver_chart (window));
  g_assert_cmpfloat (zoom.from, >, 0.05);
  show_view (window, "Runs");
  show_view (window, "Side by Side");
  g_assert_cmpfloat (rs_chart_get_zoom (rs_driver_chart (window)).from, ==, zoom.from);
}

/* Each run is the file of one of the probe's two ranks. */
static void
test_one_recorded_rank (RsWindow *window)
{
  g_autofree char *bytes = NULL;
  gsize length = 0;
  g_assert_true (g_file_get_contents (
      rs_test_project_path ("data/examples/probe-allreduce/t0perf0.0.2.0.probe.0.0"), &bytes,
      &length, NULL));
  rs_driver_open (window, rs_test_write ("old/t0perf0.0.2.0.probe.0.0", bytes, (gssize) length));
  g_assert_false (gtk_widget_get_visible (gtk_stack_get_child_by_name (window->pages, "ranks")));
  g_assert_true (rs_driver_shows (rs_driver_tree (window), "Share"));
  g_assert_false (rs_driver_shows (rs_driver_tree (window), "Slowest rank"));
  g_assert_false (rs_driver_shows (rs_driver_tree (window), "Efficiency"));
  g_assert_false (rs_driver_shows (rs_driver_tree (window), "Balance"));

  rs_driver_open (window, rs_test_write ("new/t0perf0.0.2.0.probe.0.0", bytes, (gssize) length));
  RsPage *page = rs_driver_show_page (window, "compare");
  rs_assert_matches (rs_chart_get_title (rs_driver_chart (window)), "*side by side");
  g_assert_null (rs_driver_find (page, GTK_TYPE_TOGGLE_BUTTON, "Ranks"));
}

static void
test_published_methods (RsWindow *window)
{
  const char *folder = rs_test_sample_path ("tperf/published");
  if (folder == NULL)
    return;
  rs_driver_open (window, folder);
  RsPage *page = rs_driver_show_page (window, "compare");
  g_assert_cmpint (count_rows (table_of (page)), ==, 78);
  type_into (window, "Search runs", "2M 16K");
  g_assert_cmpint (count_rows (list_of (window)), ==, 4);
  assert_listed (window, "2", "multicast\n4.00 s*");
  show_view (window, "Side by Side");
  assert_row (page, "0:0", "compute|1.41 s|11.5 s*|3.66 s*|3.11 s*");
  rs_driver_point_in_chart (window, "replay\nStep * of 200*");
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  rs_driver_add_test ("/several-runs/tree", test_tree);
  rs_driver_add_test ("/several-runs/views-follow-a-mover", test_views_follow_a_mover);
  rs_driver_add_test ("/several-runs/each-view", test_each_view);
  rs_driver_add_test ("/several-runs/tints", test_tints);
  rs_driver_add_test ("/several-runs/views-of-steps", test_views_of_steps);
  rs_driver_add_test ("/several-runs/search-during-comparison", test_search_during_comparison);
  rs_driver_add_test ("/several-runs/six-runs-fit", test_six_runs_fit);
  rs_driver_add_test ("/several-runs/list-of-runs", test_list_of_runs);
  rs_driver_add_test ("/several-runs/menu-of-the-list", test_menu_of_the_list);
  rs_driver_add_test ("/several-runs/one-recorded-rank", test_one_recorded_rank);
  rs_driver_add_test ("/several-runs/published-methods", test_published_methods);
  rs_driver_add_test ("/several-runs/repeats-and-saving", test_repeats_and_saving);
  rs_driver_add_test ("/several-runs/linked-steps", test_linked_steps);
  return g_test_run ();
}
