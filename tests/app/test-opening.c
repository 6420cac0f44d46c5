/* Every way in, and what the window says about bad files. */

#include <string.h>

#include "app/driver.h"
#include "app/panes/load-bars.h"
#include "app/panes/welcome.h"
#include "core/analysis/findings/finding.h"
#include "support/made-up-run.h"

#define MIXED "data/examples/mixed.4.sts.gz+"

static const char *
copy_example (const char *example, const char *name, double share)
{
  g_autofree char *bytes = NULL;
  gsize length = 0;
  g_assert_true (g_file_get_contents (rs_test_project_path (example), &bytes, &length, NULL));
  return rs_test_write (name, bytes, (gssize) (share * (double) length));
}

static void
test_examples (RsWindow *window)
{
  static const char *const pages[] = { "breakdown", "breakdown", "breakdown", "breakdown",
                                       "steps",     "compare",   "scaling",   "breakdown" };
  for (guint i = 0; rs_examples[i].id != NULL; i++) {
    GtkWidget *row = rs_driver_find (window, GTK_TYPE_LIST_BOX_ROW, rs_examples[i].title);
    g_assert_nonnull (row);
    g_assert_cmpuint (i, <, G_N_ELEMENTS (pages));
    gtk_widget_activate (row);
    rs_wait_until (rs_driver_count_runs (window) > 0);
    rs_driver_settle (window);
    g_assert_cmpstr (gtk_stack_get_visible_child_name (window->pages), ==, pages[i]);
    g_assert_false (rs_chart_is_message (rs_driver_chart (window)));
    rs_driver_activate (window, "runs.close-all");
  }
}

static void
test_example_with_source (RsWindow *window)
{
  rs_driver_open (window, "heat");
  const GArray *findings = rs_selection_get_document (rs_driver_selection (window))->findings;
  rs_selection_set_interval (rs_driver_selection (window),
                             g_array_index (findings, RsFinding, 0).interval);
  rs_driver_activate (window, "win.panel::source");
  rs_wait_until (rs_driver_shows (window->panels, "*Only rank 0 has hot rows*"));
  GtkTextBuffer *buffer =
      gtk_text_view_get_buffer (rs_driver_find (window->panels, GTK_TYPE_TEXT_VIEW, NULL));
  GtkTextIter start;
  gtk_text_buffer_get_iter_at_mark (buffer, &start, gtk_text_buffer_get_insert (buffer));
  GtkTextIter end = start;
  gtk_text_iter_forward_line (&end);
  g_autofree char *line = gtk_text_iter_get_text (&start, &end);
  g_assert_nonnull (strstr (line, "heat_band (next)"));
}

static void
test_bare_times_open_together (RsWindow *window)
{
  rs_driver_open (window, rs_test_write ("series.csv", "ranks,time\n1,4\n2,3\n", -1));
  g_assert_cmpstr (gtk_stack_get_visible_child_name (window->pages), ==, "scaling");
  rs_driver_activate (window, "runs.close-all");
  rs_driver_open (window, rs_test_write ("versions.csv", "version,time\nold,4\nnew,3\n", -1));
  g_assert_cmpstr (gtk_stack_get_visible_child_name (window->pages), ==, "compare");
}

static void
test_bad_files_cost_only_themselves (RsWindow *window)
{
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_open (window, rs_test_write ("empty", "", 0));
  g_assert_true (rs_driver_shows (window, "*/empty: the file is empty"));
  rs_driver_open (window, rs_test_write ("<b>%s.txt", "Dear reader,\n", -1));
  g_assert_true (rs_driver_shows (window, "*/<b>%s.txt: not a timing file*"));
  rs_driver_open (window, copy_example (MIXED, "half.sts.gz+", 0.6));
  g_assert_true (rs_driver_shows (window, "*/half.sts.gz+: rank 3*"));
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 1);
  g_assert_true (rs_driver_shows (window->headline, "110 ms"));
}

static void
test_warning_follows_its_run (RsWindow *window)
{
  g_autoptr (RsRun) recorded =
      rs_test_load (rs_test_project_path ("data/examples/probe-allreduce"));
  g_autofree char *file =
      g_strconcat ("data/examples/probe-allreduce/", strrchr (recorded->files[0], '/') + 1, NULL);
  rs_driver_open (window, copy_example (file, "cut", 0.5));
  const char *warning = rs_selection_get_run (rs_driver_selection (window))->warnings[0];
  g_assert_nonnull (warning);
  g_autofree char *pattern = g_strconcat (warning, "*", NULL);
  g_assert_true (rs_driver_shows (window, pattern));
  rs_driver_open (window, "mixed.4.sts.gz+");
  g_assert_false (rs_driver_shows (window, pattern));
}

static void
test_chooser_and_recent (RsWindow *window)
{
  const char *path = copy_example (MIXED, "мой прогон_1.sts.gz+", 1);
  rs_driver_activate (window, "win.open");
  rs_driver_choose_file (window, path);
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 1);
  rs_driver_open (window, path);
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 1);

  rs_driver_activate (window, "runs.close");
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (window->recent_button), TRUE);
  rs_wait_until (rs_driver_shows (window, "*прогон_1.sts.gz+"));
  GtkWidget *label = rs_driver_find (window, GTK_TYPE_LABEL, "*прогон_1.sts.gz+");
  gtk_button_clicked (GTK_BUTTON (gtk_widget_get_ancestor (label, GTK_TYPE_BUTTON)));
  rs_wait_until (rs_driver_count_runs (window) == 1);
}

static void
test_second_launch (RsWindow *window)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_set_cwd (launcher, rs_test_project_path ("data/examples"));
  g_autoptr (GSubprocess) second = g_subprocess_launcher_spawn (
      launcher, NULL, g_test_get_filename (G_TEST_BUILT, "src/app/rankscope", NULL), "--compare",
      "jacobi.2x1.sts.gz+", "jacobi.4x1.sts.gz+", NULL);
  rs_wait_until (g_subprocess_get_identifier (second) == NULL &&
                 rs_driver_count_runs (window) == 2);
  rs_driver_settle (window);
  g_assert_true (g_subprocess_wait_check (second, NULL, NULL));
  g_assert_cmpstr (gtk_stack_get_visible_child_name (window->pages), ==, "compare");
}

static void
give_uri (GtkWidget *source, GdkDragContext *context, GtkSelectionData *data, guint info,
          guint time, char *uri)
{
  gtk_selection_data_set_uris (data, (char *[]){ uri, NULL });
}

static void
test_drag_and_drop (RsWindow *window)
{
  g_autofree char *uri = g_filename_to_uri (rs_test_project_path (MIXED), NULL, NULL);
  GtkWidget *source = g_object_new (GTK_TYPE_WINDOW, "type", GTK_WINDOW_POPUP, "default-width", 100,
                                    "default-height", 100, NULL);
  gtk_drag_source_set (source, GDK_BUTTON1_MASK, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_source_add_uri_targets (source);
  g_signal_connect (source, "drag-data-get", G_CALLBACK (give_uri), uri);
  gtk_window_move (GTK_WINDOW (source), 20, 200);
  gtk_widget_show (source);
  rs_driver_settle (window);
  rs_driver_xdotool (window, "mousemove 50 250 mousedown 1");
  for (int x = 80; x < 300; x += 40)
    rs_driver_xdotool (window, "mousemove %d 250", x);
  rs_driver_xdotool (window, "mouseup 1");
  rs_wait_until (rs_driver_count_runs (window) == 1);
  gtk_widget_destroy (source);
}

static void
start_opening (RsWindow *window)
{
  g_autoptr (GFile) folder = g_file_new_for_path (rs_test_project_path ("data/examples"));
  rs_window_open (window, &folder, 1, NULL);
  rs_window_open (window, &folder, 1, NULL);
  g_assert_true (rs_load_queue_is_busy (window->workspace->loads));
}

static void
test_cancel (RsWindow *window)
{
  start_opening (window);
  /* The bar waits a moment before it shows; no turn of the main loop may pass here. */
  gtk_widget_show_all (rs_driver_find (window, RS_TYPE_LOAD_BARS, NULL));
  gtk_button_clicked (rs_driver_find (window, GTK_TYPE_BUTTON, "_Cancel"));
  g_assert_false (rs_load_queue_is_busy (window->workspace->loads));
  rs_driver_open (window, "mixed.4.sts.gz+");
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 1);
}

static void
test_closing_while_loading (RsWindow *window)
{
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_start (window, "win.reload");
  rs_driver_activate (window, "runs.close");
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 0);

  start_opening (window);
  gtk_widget_destroy (GTK_WIDGET (window));
  window = rs_driver_new_window ();
  rs_driver_open (window, "mixed.4.sts.gz+");
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 1);
}

static void
answer_rewrite (RsWindow *window, const char *example, const char *button)
{
  copy_example (example, "sts.gz+", 1);
  rs_wait_until (rs_driver_find (window, GTK_TYPE_BUTTON, button) != NULL);
  gtk_button_clicked (rs_driver_find (window, GTK_TYPE_BUTTON, button));
  rs_driver_settle (window);
}

static void
test_rewritten_file (RsWindow *window)
{
  rs_driver_open (window, copy_example (MIXED, "sts.gz+", 1));
  answer_rewrite (window, "data/examples/jacobi.2x1.sts.gz+", "_Reload");
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 1);
  g_assert_cmpuint (rs_selection_get_run (rs_driver_selection (window))->rank_count, ==, 2);
  answer_rewrite (window, "data/examples/jacobi.8x1.sts.gz+", "Open _Both");
  g_assert_cmpuint (rs_driver_count_runs (window), ==, 2);
  g_assert_cmpuint (rs_selection_get_run (rs_driver_selection (window))->rank_count, ==, 8);
}

static void
test_closing_frees_the_run (RsWindow *window)
{
  static const char *const pages[] = { "breakdown", "ranks", "steps", "compare", "scaling" };
  rs_driver_open (window, "mixed.4.sts.gz+");
  g_autoptr (RsRun) run =
      rs_made_up_run ((RsMadeUpShape){ .n_ranks = 8, .n_intervals = 30, .n_steps = 50 });
  rs_driver_add_run (window, run);
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    rs_driver_show_page (window, pages[i]);
  rs_driver_activate (window, "runs.close");
  g_assert_true (g_atomic_ref_count_compare (&run->refs, 1));
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  rs_driver_add_test ("/opening/examples", test_examples);
  rs_driver_add_test ("/opening/example-with-source", test_example_with_source);
  rs_driver_add_test ("/opening/bare-times-open-together", test_bare_times_open_together);
  rs_driver_add_test ("/opening/bad-files-cost-only-themselves",
                      test_bad_files_cost_only_themselves);
  rs_driver_add_test ("/opening/warning-follows-its-run", test_warning_follows_its_run);
  rs_driver_add_test ("/opening/chooser-and-recent", test_chooser_and_recent);
  rs_driver_add_test ("/opening/second-launch", test_second_launch);
  rs_driver_add_test ("/opening/drag-and-drop", test_drag_and_drop);
  rs_driver_add_test ("/opening/cancel", test_cancel);
  rs_driver_add_test ("/opening/closing-while-loading", test_closing_while_loading);
  rs_driver_add_test ("/opening/rewritten-file", test_rewritten_file);
  rs_driver_add_test ("/opening/closing-frees-the-run", test_closing_frees_the_run);
  return g_test_run ();
}
