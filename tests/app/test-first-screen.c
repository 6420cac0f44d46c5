/* What a run shows without a click, the views of its breakdown, and panes that fit and fold. */
#include "app/driver.h"
#include "app/widgets/children.h"
#include "app/widgets/tree-model.h"
#include "support/made-up-run.h"
#include "support/run-cli.h"

#define WEIGHTS "jacobi-weights.2x1.sts.gz+"

enum {
  NAME,
  BAR,
  LEADING,
  SHARE,
  OWN,
  SLOWEST,
  CALLS,
  EFFICIENCY
};

/* Two ranks, whose means are 0.5 + 9 + 0.02 + 0.5 seconds. */
static const RsExactInterval solver[] = {
  { .name = "main", .work = { 0.5, 0.5 } },
  { .name = "read", .work = { 0.01, 0.01 } },
  { .name = "write", .work = { 0.01, 0.01 } },
  { .name = "solve" },
  { .parent = 3, .name = "void N::Mesh::relax(double*)", .work = { 8, 4 } },
  { .parent = 3, .name = "MPI_Wait", .communication = { 1, 5 } },
  { .name = "MPI_Wait", .communication = { 0.5, 0.5 } },
  { 0 },
};

static GtkTreeView *
open_solver (RsWindow *window)
{
  g_autoptr (RsRun) run = rs_exact_run (2, solver);
  rs_driver_add_run (window, run);
  return rs_driver_tree (window);
}

/* As in a drag, it gets narrower in steps: only once it is narrow can it shrink further. */
static void
resize (RsWindow *window, int width)
{
  GtkWidget *content = GTK_WIDGET (window->content);
  for (int i = 0; i < 40 && gtk_widget_get_allocated_width (content) != width; i++) {
    gtk_window_resize (GTK_WINDOW (window), width, 660);
    rs_driver_settle (window);
  }
  rs_driver_settle (window);
  g_assert_cmpint (gtk_widget_get_allocated_width (content), ==, width);
}

static gboolean
is_pressed (RsWindow *window, const char *label)
{
  return gtk_toggle_button_get_active (rs_driver_find (window, GTK_TYPE_TOGGLE_BUTTON, label));
}

static void
test_means_and_folds (RsWindow *window)
{
  GtkTreeView *tree = open_solver (window);
  g_assert_true (is_pressed (window, "Whole Tree"));
  g_assert_true (rs_driver_shows (window->headline, "on 2 ranks"));
  g_assert_cmpstr (rs_driver_cell (tree, "0:0:0", NAME), ==, "Mesh::relax");
  g_assert_cmpstr (rs_driver_cell (tree, "0:0:0", LEADING), ==, "6.00 s");
  g_assert_cmpstr (rs_driver_cell (tree, "0:0:0", SLOWEST), ==, "8.00 s");
  g_assert_cmpstr (rs_driver_cell (tree, "0:0:1", EFFICIENCY), ==, "–");
  g_assert_cmpstr (rs_driver_cell (tree, "0:2", NAME), ==, "2 more under 1%");
  g_assert_cmpstr (rs_driver_cell (tree, "0:2", LEADING), ==, "20.0 ms");

  g_autoptr (GtkTreePath) fold = gtk_tree_path_new_from_string ("0:2");
  gtk_tree_view_set_cursor (tree, fold, NULL, FALSE);
  g_assert_false (gtk_tree_view_row_expanded (tree, fold));
  gtk_tree_view_row_activated (tree, fold, NULL);
  g_assert_true (gtk_tree_view_row_expanded (tree, fold));
  g_assert_cmpuint (rs_selection_get_interval (rs_driver_selection (window)), ==, 0);
}

static void
test_each_chart (RsWindow *window)
{
  static const char *const charts[][3] = {
    { "breakdown", "Hot Spots", "*own times\n*relax*|0|6|*\nMPI_Wait|0|3.5|*\nmain|0|0.5|*" },
    { "breakdown", "One Level", "*\nsolve|0|9|6|3|*relax*|1|6|*\nMPI_Wait|1|3|*" },
    { "breakdown", "Whole Tree", "*\nmain|0|0|1|10.02|*\nsolve|1|0|0.8982|9|*" },
    { "ranks", "Sorted", "Communication*\n1|5|s\n0|1|s" },
    { "ranks", "Heat Map", "Communication*\n0|5|MPI_Wait|1|s\n1|5|MPI_Wait|5|s*" },
    { "ranks", "Distribution", "Communication*\nmedian||||3|*" },
    { "ranks", "Grid", "Communication*\n0|*|1|s\n1|*|5|s" },
    { "ranks", "Bars", "Communication*\n0|1|s\n1|5|s" },
  };
  open_solver (window);
  g_object_set (window->workspace->choices, "ranks-metric", "communication", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (charts); i++) {
    /* Breakdown has "solve" selected, and Ranks the MPI_Wait within it. */
    rs_selection_set_interval (rs_driver_selection (window),
                               g_str_equal (charts[i][0], "ranks") ? 5 : 3);
    rs_driver_show_page (window, charts[i][0]);
    rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, charts[i][1]);
    rs_assert_matches (rs_driver_describe_chart (window), charts[i][2]);
  }
}

static void
test_callers_and_flat (RsWindow *window)
{
  GtkTreeView *tree = open_solver (window);
  rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, "Callers");
  g_assert_cmpstr (rs_driver_cell (tree, "1", NAME), ==, "MPI_Wait");
  g_assert_cmpstr (rs_driver_cell (tree, "1", LEADING), ==, "3.50 s");
  g_assert_cmpstr (rs_driver_cell (tree, "1:0", NAME), ==, "solve");
  g_assert_cmpstr (rs_driver_cell (tree, "1:0", LEADING), ==, "3.00 s");

  g_autoptr (GtkTreePath) caller = gtk_tree_path_new_from_string ("1:1");
  gtk_tree_view_expand_to_path (tree, caller);
  gtk_tree_view_set_cursor (tree, caller, NULL, FALSE);
  rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, "Top-Down");
  g_assert_cmpuint (rs_tree_view_get_selected (tree), ==, 6);

  rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, "Hot Spots");
  g_assert_true (is_pressed (window, "Flat"));
  g_assert_cmpstr (rs_driver_cell (tree, "0", SHARE), ==, "59.9%");
  rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, "Whole Tree");
  g_assert_true (is_pressed (window, "Top-Down"));
}

static void
test_another_metric (RsWindow *window)
{
  GtkTreeView *tree = open_solver (window);
  rs_driver_click (window, GTK_TYPE_MENU_BUTTON, "Metric");
  GtkTreeView *list = rs_driver_find (gtk_grab_get_current (), GTK_TYPE_TREE_VIEW, NULL);
  rs_driver_xdotool (window, "key C o m m");
  g_assert_cmpstr (rs_driver_cell (list, "0", 0), ==, "Kinds of time");
  g_assert_cmpstr (rs_driver_cell (list, "1", 0), ==, "Communication");
  g_assert_null (rs_driver_cell (list, "2", 0));
  rs_driver_xdotool (window, "key Return");
  g_assert_cmpstr (rs_chart_get_title (rs_driver_chart (window)), ==, "Communication");
  g_assert_cmpstr (rs_driver_cell (tree, "0:0:0", NAME), ==, "MPI_Wait");
  g_assert_cmpstr (rs_driver_cell (tree, "0:0:0", SHARE), ==, "85.7%");
  g_assert_cmpstr (rs_driver_cell (tree, "0:0:0", SLOWEST), ==, "5.00 s");
}

static void
test_marks_and_zoom (RsWindow *window)
{
  rs_driver_open (window, WEIGHTS);
  rs_driver_activate (window, "win.panel::facts");
  const RsFinding *first = &g_array_index (
      rs_selection_get_document (rs_driver_selection (window))->findings, RsFinding, 0);
  g_autofree char *pattern = g_strconcat (rs_finding_title (first), "\n*", NULL);
  rs_driver_point_in_chart (window, pattern);
  rs_driver_xdotool (window, "click 1");
  g_assert_cmpuint (rs_selection_get_interval (rs_driver_selection (window)), ==, first->interval);
  g_assert_cmpstr (gtk_stack_get_visible_child_name (window->panels), ==, "findings");

  g_assert_null (rs_driver_find (window, GTK_TYPE_BUTTON, "Show All"));
  rs_driver_point_in_chart (window, "parallel loop jacobi.fdv:26\n*");
  rs_driver_xdotool (window, "click --repeat 2 --delay 20 1");
  RsZoom zoom = rs_chart_get_zoom (rs_driver_chart (window));
  rs_assert_close (zoom.to - zoom.from, 0.397, 0.01);
  rs_driver_click (window, GTK_TYPE_BUTTON, "Show All");
  g_assert_true (rs_zoom_is_all (rs_chart_get_zoom (rs_driver_chart (window))));
}

/* The largest branch has more rows than fit, and none of them is as costly as the kernel. */
static void
test_costliest_is_in_view (RsWindow *window)
{
  RsExactInterval intervals[45] = { { .name = "main" }, { .name = "many" } };
  for (guint i = 2; i < 42; i++)
    intervals[i] = (RsExactInterval){ .parent = 1, .name = "small", .work = { 1.5 } };
  intervals[42] = (RsExactInterval){ .name = "solve" };
  intervals[43] = (RsExactInterval){ .parent = 42, .name = "kernel", .work = { 40 } };
  g_autoptr (RsRun) run = rs_exact_run (1, intervals);
  rs_driver_add_run (window, run);
  GtkTreeView *tree = rs_driver_tree (window);
  g_autoptr (GtkTreePath) first = NULL;
  g_autoptr (GtkTreePath) last = NULL;
  g_assert_cmpstr (rs_driver_cell (tree, "0:1:0", NAME), ==, "kernel");
  g_assert_true (gtk_tree_view_get_visible_range (tree, &first, &last));
  g_autofree char *top = gtk_tree_path_to_string (first);
  g_autofree char *bottom = gtk_tree_path_to_string (last);
  g_assert_cmpstr (top, ==, "0");
  g_assert_cmpstr (bottom, ==, "0:1:0");
}

static void
assert_nothing_is_wider (RsWindow *window, int width)
{
  g_autoptr (GPtrArray) widgets = rs_widget_list_descendants (GTK_WIDGET (window->content));
  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = widgets->pdata[i];
    int right = 0;
    if (!gtk_widget_get_mapped (widget) || GTK_IS_SCROLLBAR (widget))
      continue;
    gtk_widget_translate_coordinates (widget, GTK_WIDGET (window->content),
                                      gtk_widget_get_allocated_width (widget), 0, &right, NULL);
    g_assert_cmpint (right, <=, width);
    if (GTK_IS_TREE_VIEW (widget))
      g_assert_cmpfloat (
          gtk_adjustment_get_upper (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (widget))), <=,
          gtk_widget_get_allocated_width (widget));
  }
}

static void
test_nothing_scrolls_sideways (RsWindow *window)
{
  static const int widths[] = { 1260, 1000, 640 };
  static const char *const views[] = { "win.page::breakdown", "win.page::ranks",
                                       "win.panel::details" };
  static const char *const runs[] = { "mixed.4.sts.gz+", "probe-allreduce" };
  for (guint run = 0; run < G_N_ELEMENTS (runs); run++) {
    rs_driver_activate (window, "runs.close-all");
    rs_driver_open (window, runs[run]);
    for (guint i = 0; i < G_N_ELEMENTS (widths); i++) {
      resize (window, widths[i]);
      for (guint view = 0; view < G_N_ELEMENTS (views); view++) {
        rs_driver_activate (window, views[view]);
        rs_driver_settle (window);
        assert_nothing_is_wider (window, widths[i]);
      }
      rs_driver_activate (window, "win.page::steps");
      assert_nothing_is_wider (window, widths[i]);
    }
  }
}

static void
test_panes_fold (RsWindow *window)
{
  GtkWidget *runs = GTK_WIDGET (window->run_list);
  GtkWidget *pages = GTK_WIDGET (window->pages);
  rs_driver_open (window, WEIGHTS);
  g_assert_false (gtk_widget_get_mapped (runs));
  rs_driver_open (window, "mixed.4.sts.gz+");
  g_assert_true (gtk_widget_get_mapped (runs) && gtk_widget_get_mapped (window->side_pane));

  resize (window, 700);
  g_assert_false (gtk_widget_get_mapped (runs) || gtk_widget_get_mapped (window->side_pane));
  g_assert_true (gtk_widget_get_mapped (window->bottom_bar));
  rs_driver_activate (window, "win.show-details");
  g_assert_true (gtk_widget_get_mapped (window->side_pane) && !gtk_widget_get_mapped (pages));
  rs_driver_show_page (window, "ranks");
  g_assert_true (gtk_widget_get_mapped (pages) && !gtk_widget_get_mapped (window->side_pane));

  resize (window, 1260);
  g_assert_true (gtk_widget_get_mapped (runs) && gtk_widget_get_mapped (window->side_pane));
  g_assert_cmpint (gtk_widget_get_allocated_width (window->side_pane), ==,
                   g_settings_get_int (window->settings, "details-width"));
}

static void
test_chart_fits_its_content (RsWindow *window)
{
  open_solver (window);
  int fitted = gtk_paned_get_position (window->tree_paned);
  rs_selection_set_interval (rs_driver_selection (window), 5);
  rs_driver_settle (window);
  g_assert_cmpint (gtk_paned_get_position (window->tree_paned), ==, fitted);
  rs_driver_show_page (window, "ranks");
  g_assert_cmpint (gtk_paned_get_position (window->tree_paned), >, fitted + 80);
}

static void
test_details_agree_with_the_table (RsWindow *window)
{
  open_solver (window);
  rs_driver_activate (window, "win.panel::details");
  rs_selection_set_interval (rs_driver_selection (window), 4);
  rs_driver_settle (window);
  GtkTreeView *grid = rs_driver_find (window->panels, GTK_TYPE_TREE_VIEW, "Metrics");
  static const char *const cells[] = { "Time", "4.00 s", "6.00 s", "8.00 s" };
  for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
    g_assert_cmpstr (rs_driver_cell (grid, "0", (int) i), ==, cells[i]);
}

/* Its byte counts are wide, and so are the names of its counters. */
static void
test_details_are_one_grid (RsWindow *window)
{
  if (rs_test_sample_path ("cubex") == NULL)
    return;
  rs_driver_open (window, rs_test_sample_path ("cubex/pycubexr/blast.p64.r1"));
  rs_driver_activate (window, "win.panel::details");
  GtkTreeView *grid = rs_driver_find (window->panels, GTK_TYPE_TREE_VIEW, "Metrics");
  g_assert_cmpuint (gtk_tree_view_get_n_columns (grid), >=, 4);
  g_assert_cmpstr (rs_driver_cell (grid, "0", 3), ==, "45.3 s");
}

static void
test_threads_and_wall_time (RsWindow *window)
{
  if (rs_test_sample_path ("tau") == NULL)
    return;
  rs_driver_open (window, rs_test_sample_path ("tau/taucmdr/threads"));
  g_assert_true (is_pressed (window, "Hot Spots") && is_pressed (window, "Flat"));
  /* The root has no time of its own, and stays in its fold. */
  g_assert_cmpuint (rs_tree_view_get_selected (rs_driver_tree (window)), !=, 0);
  rs_driver_show_page (window, "ranks");
  rs_driver_point_in_chart (window, "*Thread 3: *");
  const char *with_threads = rs_driver_describe_chart (window);
  rs_driver_click (window, GTK_TYPE_CHECK_BUTTON, "Threads");
  g_assert_cmpuint (strlen (rs_driver_describe_chart (window)), <, strlen (with_threads));

  rs_driver_open (window, rs_test_sample_path ("tperf/published/t2perf22.1k.16K.94.550.0.0"));
  guint by_number = rs_chart_steps_between (rs_driver_chart (window), 100, 101).first;
  rs_driver_click (window, GTK_TYPE_CHECK_BUTTON, "Wall time");
  /* The first forty steps are very short. */
  g_assert_cmpuint (by_number, <, 40);
  g_assert_cmpuint (rs_chart_steps_between (rs_driver_chart (window), 100, 101).first, >, 40);
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  rs_driver_add_test ("/first-screen/means-and-folds", test_means_and_folds);
  rs_driver_add_test ("/first-screen/each-chart", test_each_chart);
  rs_driver_add_test ("/first-screen/callers-and-flat", test_callers_and_flat);
  rs_driver_add_test ("/first-screen/another-metric", test_another_metric);
  rs_driver_add_test ("/first-screen/marks-and-zoom", test_marks_and_zoom);
  rs_driver_add_test ("/first-screen/costliest-is-in-view", test_costliest_is_in_view);
  rs_driver_add_test ("/first-screen/nothing-scrolls-sideways", test_nothing_scrolls_sideways);
  rs_driver_add_test ("/first-screen/panes-fold", test_panes_fold);
  rs_driver_add_test ("/first-screen/chart-fits-its-content", test_chart_fits_its_content);
  rs_driver_add_test ("/first-screen/details-agree", test_details_agree_with_the_table);
  rs_driver_add_test ("/first-screen/details-are-one-grid", test_details_are_one_grid);
  rs_driver_add_test ("/first-screen/threads-and-wall-time", test_threads_and_wall_time);
  return g_test_run ();
}
