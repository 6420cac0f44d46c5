/* The Scaling page. */
#include "app/driver.h"
#include "app/widgets/picker.h"
#include "support/run-cli.h"
#include "support/solver-run.h"

static const char *
cell (RsWindow *window, const char *row, int column)
{
  return rs_driver_cell (rs_driver_find (rs_window_get_page (window), GTK_TYPE_TREE_VIEW, NULL),
                         row, column);
}

static void
press (RsWindow *window, const char *label)
{
  gtk_button_clicked (rs_driver_find (rs_window_get_page (window), GTK_TYPE_TOGGLE_BUTTON, label));
  rs_driver_settle (window);
}

/* Each of four sizes on 2 ranks and, with `both`, on 4. */
static RsPage *
open_sizes (RsWindow *window, gboolean both)
{
  for (guint ranks = 2; ranks <= (both ? 4 : 2); ranks *= 2) {
    for (guint size = 10; size <= 40; size += 10) {
      g_autofree char *path = g_strdup_printf ("app-size%u-np%u", size, ranks);
      g_autoptr (RsRun) run = rs_solver_run ((RsSolverRun){
          .path = path, .ranks = ranks, .work = (double) size * size / ranks, .communication = 5 });
      rs_driver_add_run (window, run);
    }
  }
  return rs_driver_show_page (window, "scaling");
}

/* The work is 64 s / ranks and the communication 4 s, so 1 to 16 ranks take 68, 36, 20, 12 and 8 s.
 */
static void
test_each_view (RsWindow *window)
{
  static const struct {
    const char *button, *chart, *caption, *path, *row;
  } views[] = {
    { "Speed-up", "Speed-up*|measured|16|8.5|*", "Strong scaling*", "4", "16|8.00 s|8.50×|53.1%" },
    { "Efficiency", "Scaling efficiency*|measured|4|0.85|*", "*stops scaling*", "0",
      "exchange|4.00 s|4.00 s|+3.75 s|*" },
    { "Breakdown", "Breakdown*|16 ranks|128|64|64|*", "Breakdown (*", "4",
      "16|8.00 s|4.00 s|4.00 s|0 s" },
    { "POP Factors", "POP*\nParallel efficiency|measured|4|0.8|*", "POP efficiencies", "4",
      "16|50.0%|100.0%|50.0%|100.0%|50.0%" },
    { "Model", "*\nWhole run|measured|16|8|*\nWhole run|fit|32|6|*", "Predictions*", "0",
      "Whole run|32|6.00 s|*|4 + 64 / ranks" },
    { "Time", "*|measured|16|8|*|ideal|16|4.25|*", "Strong scaling*", "4",
      "16|8.00 s|8.50×|53.1%" },
    { "Weak scaling", "*|measured|16|8|*|ideal|16|68|*", "Weak scaling*", "4",
      "16|8.00 s|136×|850.0%" },
  };
  for (guint ranks = 1; ranks <= 16; ranks *= 2) {
    g_autofree char *path = g_strdup_printf ("app-np%u", ranks);
    g_autoptr (RsRun) run = rs_solver_run (
        (RsSolverRun){ .path = path, .ranks = ranks, .work = 64.0 / ranks, .communication = 4 });
    rs_driver_add_run (window, run);
  }
  RsPage *page = rs_driver_show_page (window, "scaling");
  for (guint i = 0; i < G_N_ELEMENTS (views); i++) {
    press (window, views[i].button);
    rs_assert_matches (rs_driver_describe_chart (window), views[i].chart);
    g_assert_true (rs_driver_shows (page, views[i].caption));
    rs_assert_matches (
        rs_driver_row (rs_driver_find (page, GTK_TYPE_TREE_VIEW, NULL), views[i].path),
        views[i].row);
  }
}

static void
test_grouping (RsWindow *window)
{
  rs_driver_activate (window, "win.open-example::scaling");
  g_assert_cmpstr (cell (window, "4", 0), ==, "16");
  g_object_set (window->workspace->choices, "scaling-group-by",
                (const char *const[]){ "grid", NULL }, NULL);
  rs_driver_settle (window);
  g_assert_true (g_str_has_prefix (cell (window, "3", 0), "grid="));
}

static void
test_against (RsWindow *window)
{
  RsPage *page = open_sizes (window, TRUE);
  g_assert_cmpstr (cell (window, "0", 0), ==, "size=10");
  rs_picker_pick (rs_driver_find (page, RS_TYPE_PICKER, NULL), 1);
  rs_driver_settle (window);
  g_assert_cmpstr (rs_chart_get_title (rs_driver_chart (window)), ==, "wall against size");
  g_assert_cmpstr (cell (window, "0", 0), ==, "2 ranks");
  g_assert_null (rs_driver_find (page, GTK_TYPE_TOGGLE_BUTTON, "Speed-up"));
}

static void
test_prediction (RsWindow *window)
{
  RsPage *page = open_sizes (window, FALSE);
  press (window, "Model");
  GtkEntry *entry = rs_driver_find (page, GTK_TYPE_ENTRY, "80");
  gtk_entry_set_text (entry, "100");
  gtk_widget_activate (GTK_WIDGET (entry));
  rs_driver_settle (window);
  g_assert_true (rs_driver_shows (window, "At size=100, *about 5005 s*should be that of solve*"));

  gtk_entry_set_text (entry, "many");
  gtk_widget_activate (GTK_WIDGET (entry));
  rs_driver_settle (window);
  g_assert_true (
      gtk_style_context_has_class (gtk_widget_get_style_context (GTK_WIDGET (entry)), "error"));
  g_assert_true (rs_driver_shows (window, "*not “many”*"));
  g_assert_cmpstr (cell (window, "0", 1), ==, "100");
}

static void
test_legend (RsWindow *window)
{
  open_sizes (window, TRUE);
  rs_driver_point_in_chart (window, "size=20\nClick to hide");
  rs_driver_xdotool (window, "click 1");
  g_assert_true (rs_choices_list_has (window->workspace->choices, "scaling-hidden", "size=20"));
  rs_driver_point_in_chart (window, "size=20\nClick to show");
}

static void
test_filter (RsWindow *window)
{
  RsPage *page = open_sizes (window, TRUE);
  g_object_set (window->workspace->choices, "runs-where", (const char *const[]){ "size=30", NULL },
                NULL);
  rs_driver_settle (window);
  g_assert_true (g_str_has_prefix (rs_chart_get_subtitle (rs_driver_chart (window)), "size=30 · "));
  g_assert_true (rs_driver_shows (page, "2 of 8 runs"));
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "size=40 · 4 ranks – Rankscope");
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  rs_driver_add_test ("/scaling-page/each-view", test_each_view);
  rs_driver_add_test ("/scaling-page/grouping", test_grouping);
  rs_driver_add_test ("/scaling-page/against", test_against);
  rs_driver_add_test ("/scaling-page/prediction", test_prediction);
  rs_driver_add_test ("/scaling-page/legend", test_legend);
  rs_driver_add_test ("/scaling-page/filter", test_filter);
  return g_test_run ();
}
