/* The widgets stay in step with the workspace, whatever happens in between. */
#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <string.h>

#include "app/driver.h"
#include "app/widgets/tree-model.h"
#include "support/made-up-run.h"

static void
add_runs (RsWindow *window, guint n, RsMadeUpShape shape)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < n; i++) {
    g_autoptr (RsRun) run = rs_made_up_run (shape);
    g_ptr_array_add (documents, rs_document_new (run));
  }
  rs_open_runs_add (window->workspace->runs, documents);
  rs_driver_settle (window);
}

static GtkAdjustment *
scrolling_of (gpointer view)
{
  return gtk_scrollable_get_vadjustment (view);
}

static void
test_rename_out_of_view (RsWindow *window)
{
  add_runs (window, 40, (RsMadeUpShape){ .n_ranks = 2, .n_intervals = 3 });
  GtkAdjustment *list = scrolling_of (rs_driver_find (window->run_list, GTK_TYPE_TREE_VIEW, NULL));
  gtk_adjustment_set_value (list, gtk_adjustment_get_upper (list));
  rs_driver_xdotool (window, "key F2");
  gtk_adjustment_set_value (list, gtk_adjustment_get_upper (list));
  rs_driver_settle (window);
  g_assert_true (gtk_widget_get_mapped (gtk_grab_get_current ()));
  rs_driver_xdotool (window, "key a b Return");
  g_assert_cmpstr (rs_selection_get_document (rs_driver_selection (window))->label, ==, "ab");
  g_assert_null (gtk_grab_get_current ());
}

static void
test_rename_while_loading (RsWindow *window)
{
  rs_driver_open (window, "mixed.4.sts.gz+");
  const RsDocument *renamed = rs_selection_get_document (rs_driver_selection (window));
  rs_driver_xdotool (window, "key F2");
  rs_wait_until (gtk_grab_get_current () != NULL);
  rs_driver_xdotool (window, "key a");
  rs_driver_activate (window, "win.reload");
  rs_driver_open (window, "jacobi.2x1.sts.gz+");
  rs_driver_xdotool (window, "key b Return");
  g_assert_cmpstr (renamed->label, ==, "ab");
  g_assert_null (rs_selection_get_document (rs_driver_selection (window))->label);

  rs_driver_xdotool (window, "key ctrl+f l o");
  rs_driver_open (window, "jacobi.4x1.sts.gz+");
  rs_driver_xdotool (window, "key o p Return");
  g_assert_cmpstr (rs_choices_get_string (window->workspace->choices, "search"), ==, "loop");
}

static void
test_host_clicks (RsWindow *window)
{
  add_runs (window, 1, (RsMadeUpShape){ .n_ranks = 12, .n_intervals = 3 });
  rs_driver_activate (window, "win.panel::details");
  gtk_expander_set_expanded (rs_driver_find (window->panels, GTK_TYPE_EXPANDER, "Metrics"), FALSE);
  gtk_expander_set_expanded (rs_driver_find (window->panels, GTK_TYPE_EXPANDER, "Hosts"), TRUE);
  rs_driver_settle (window);
  rs_driver_point_at (window, rs_driver_find (window->panels, GTK_TYPE_TREE_VIEW, "Hosts*"), 20,
                      36);
  rs_driver_xdotool (window, "click 1 sleep 0.6");
  rs_driver_xdotool (window, "keydown ctrl click --repeat 2 --delay 20 1 keyup ctrl");
  g_autofree char *ranks = NULL;
  g_object_get (rs_driver_selection (window), "ranks", &ranks, NULL);
  g_assert_cmpstr (ranks, ==, "0-3");
}

static void
test_settings_cannot_be_written (RsWindow *other_window)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_object_get (other_window->settings, "settings-schema", &schema, NULL);
  g_autoptr (GSettingsBackend) backend = g_null_settings_backend_new ();
  g_autoptr (GSettings) settings = g_settings_new_full (schema, backend, NULL);
  RsWindow *window = rs_window_new (GTK_APPLICATION (g_application_get_default ()), settings);
  gtk_window_present (GTK_WINDOW (window));
  rs_driver_open (window, "mixed.4.sts.gz+");
  guint n_columns = gtk_tree_view_get_n_columns (rs_driver_tree (window));
  rs_driver_click (window, GTK_TYPE_MENU_BUTTON, "Choose columns and hide small intervals");
  rs_driver_click (window, GTK_TYPE_CHECK_BUTTON, "Communication");
  g_assert_cmpuint (gtk_tree_view_get_n_columns (rs_driver_tree (window)), ==, n_columns + 1);
  rs_driver_click (window, GTK_TYPE_MENU_BUTTON, "Choose columns and hide small intervals");
  rs_driver_activate (window, "choice.show-details");
  g_assert_false (gtk_widget_get_visible (window->side_pane));
}

/* A write that fails late, as without a session bus, changes the setting back. */
static void
test_settings_follow_choices (RsWindow *window)
{
  rs_driver_activate (window, "choice.encoding::KOI8-R");
  g_autofree char *kept = g_settings_get_string (window->settings, "encoding");
  g_assert_cmpstr (kept, ==, "KOI8-R");
  g_settings_reset (window->settings, "encoding");
  rs_driver_settle (window);
  g_assert_cmpstr (rs_choices_get_string (window->workspace->choices, "encoding"), ==, "KOI8-R");
}

static void
test_many_errors (RsWindow *window)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < 700; i++) {
    g_autofree char *name = g_strdup_printf ("empty-%03u", i);
    g_ptr_array_add (files, g_file_new_for_path (rs_test_write (name, "", 0)));
  }
  rs_window_open (window, (GFile **) files->pdata, files->len, NULL);
  rs_driver_settle (window);
  GtkLabel *label = rs_driver_find (window, GTK_TYPE_LABEL, "700 errors*empty-000*");
  g_assert_cmpuint (strlen (gtk_label_get_text (label)), <, 4000);
  rs_driver_click (window, GTK_TYPE_BUTTON, "Copy _All");
  g_autofree char *text = gtk_clipboard_wait_for_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD));
  g_assert_nonnull (strstr (text, "empty-699"));
}

static void
test_notices_go_with_their_runs (RsWindow *window)
{
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_open (window, rs_test_write ("empty", "", 0));
  rs_driver_activate (window, "win.copy-table");
  g_assert_true (gtk_revealer_get_reveal_child (window->toast));
  g_assert_true (rs_driver_shows (window, "*the file is empty"));
  rs_driver_activate (window, "runs.close-all");
  g_assert_false (gtk_revealer_get_reveal_child (window->toast));
  g_assert_false (rs_driver_shows (window, "*the file is empty"));
}

static void
test_new_order_shows_the_top (RsWindow *window)
{
  add_runs (window, 1, (RsMadeUpShape){ .n_ranks = 2, .n_intervals = 300 });
  GtkTreeView *tree = rs_driver_tree (window);
  static const char *const actions[] = { "tree.flat", "tree.own", "choice.sort::+name" };
  rs_selection_set_interval (rs_driver_selection (window), 299);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++) {
    rs_driver_settle (window);
    gtk_adjustment_set_value (scrolling_of (tree), 500);
    rs_driver_activate (window, actions[i]);
    g_assert_cmpfloat (gtk_adjustment_get_value (scrolling_of (tree)), ==, 0);
    g_assert_cmpuint (rs_tree_view_get_selected (tree), ==,
                      rs_selection_get_interval (rs_driver_selection (window)));
  }
}

static void
test_keys_work_after_opening (RsWindow *window)
{
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_xdotool (window, "key Down");
  guint second = rs_selection_get_interval (rs_driver_selection (window));
  g_assert_cmpstr (rs_driver_cell (rs_driver_tree (window), "0:0", 0), ==,
                   rs_selection_get_region (rs_driver_selection (window))->label);
  rs_driver_xdotool (window, "key ctrl+t Down");
  g_assert_cmpuint (rs_selection_get_interval (rs_driver_selection (window)), !=, second);
}

static void
test_flat_details_name_all_ranks (RsWindow *window)
{
  static const char *const callers[] = { "a", "b" };
  const char *path = NULL;
  for (guint rank = 0; rank < 2; rank++) {
    g_autofree char *name = g_strdup_printf ("run/profile.%u.0.0", rank);
    g_autoptr (GString) text = g_string_new (
        "5 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls\n"
        "\"main\" 1 1 100 1000 0 GROUP=\"TAU_DEFAULT\"\n"
        "\"@\" 1 1 200 900 0 GROUP=\"TAU_USER\"\n"
        "\"f\" 1 0 700 700 0 GROUP=\"TAU_USER\"\n"
        "\"main => @\" 1 1 200 900 0 GROUP=\"TAU_CALLPATH\"\n"
        "\"main => @ => f\" 1 0 700 700 0 GROUP=\"TAU_CALLPATH\"\n0 aggregates\n");
    g_string_replace (text, "@", callers[rank], 0);
    path = rs_test_write (name, text->str, -1);
  }
  g_autofree char *folder = g_path_get_dirname (path);
  rs_driver_open (window, folder);
  guint f = 0;
  while (!g_str_equal (rs_selection_get_run (rs_driver_selection (window))->intervals[f].name, "f"))
    f++;
  rs_selection_set_interval (rs_driver_selection (window), f);
  rs_driver_activate (window, "win.panel::details");
  g_assert_true (rs_driver_shows (window->panels, "Ran on rank 0.*"));
  rs_driver_activate (window, "tree.flat");
  g_assert_true (rs_driver_shows (window->panels, "Ran on ranks 0?1.*"));
}

/* A caller's item is beyond the run's intervals. */
static void
test_selecting_a_caller (RsWindow *window)
{
  g_autoptr (RsRun) run = rs_exact_run (
      1, (const RsExactInterval[]){ { .name = "main" }, { .name = "f", .work = { 1 } }, { 0 } });
  rs_driver_add_run (window, run);
  g_object_set (rs_driver_selection (window), "shape", "callers", "interval", 2, NULL);
  rs_driver_activate (window, "win.panel::source");
  rs_driver_activate (window, "win.panel::details");
  g_assert_cmpuint (rs_tree_view_get_selected (rs_driver_tree (window)), ==, 2);
  g_assert_cmpstr (rs_driver_cell (rs_driver_tree (window), "0:0", 0), ==, "main");
  g_assert_true (rs_driver_shows (window->panels, "main"));
}

/* A tree this large is sorted on a worker thread when the ranks change. */
static void
test_ranks_reorder_a_large_tree (RsWindow *window)
{
  const guint n = 21000;
  g_autofree RsExactInterval *intervals = g_new0 (RsExactInterval, n + 1);
  intervals[0] = (RsExactInterval){ .name = "main" };
  intervals[1] = (RsExactInterval){ .name = "first", .work = { 9, 1 } };
  intervals[2] = (RsExactInterval){ .name = "second", .work = { 2, 4 } };
  for (guint i = 3; i < n; i++)
    intervals[i] = (RsExactInterval){ .parent = 2, .name = "empty" };
  g_autoptr (RsRun) run = rs_exact_run (2, intervals);
  rs_driver_add_run (window, run);
  GtkTreeView *tree = rs_driver_tree (window);
  rs_selection_set_interval (rs_driver_selection (window), 1);
  g_assert_cmpstr (rs_driver_cell (tree, "0:0", 0), ==, "first");

  g_object_set (rs_driver_selection (window), "ranks", "0", NULL);
  rs_wait_until (rs_driver_is_busy (window));
  g_object_set (rs_driver_selection (window), "ranks", "1", NULL);
  g_assert_cmpstr (rs_driver_cell (tree, "0:0", 0), ==, "second");
  g_assert_cmpstr (rs_driver_cell (tree, "0:0", 2), ==, "4.00 s");
  g_assert_cmpuint (rs_tree_view_get_selected (tree), ==, 1);

  g_object_set (rs_driver_selection (window), "ranks", "", NULL);
  rs_wait_until (rs_driver_is_busy (window));
  rs_driver_activate (window, "runs.close");
  rs_wait_until (g_atomic_ref_count_compare (&run->refs, 1));
}

static void
count (guint *n)
{
  (*n)++;
}

static void
test_panes_refresh_once_and_in_view (RsWindow *window)
{
  guint n_refreshes = 0;
  add_runs (window, 1, (RsMadeUpShape){ .n_ranks = 4, .n_intervals = 9 });
  GtkWidget *page = gtk_stack_get_child_by_name (window->pages, "ranks");
  g_signal_connect_swapped (page, "refreshed", G_CALLBACK (count), &n_refreshes);
  rs_driver_activate (window, "tree.own");
  g_assert_cmpuint (n_refreshes, ==, 0);
  rs_driver_show_page (window, "ranks");
  g_object_set (rs_driver_selection (window), "interval", 2, "ranks", "1", "flat", TRUE, NULL);
  g_assert_cmpuint (n_refreshes, ==, 1);
  rs_driver_settle (window);
  g_assert_cmpuint (n_refreshes, ==, 2);
  g_signal_handlers_disconnect_by_data (page, &n_refreshes);
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  rs_driver_add_test ("/state/rename-out-of-view", test_rename_out_of_view);
  rs_driver_add_test ("/state/rename-while-loading", test_rename_while_loading);
  rs_driver_add_test ("/state/host-clicks", test_host_clicks);
  rs_driver_add_test ("/state/settings-cannot-be-written", test_settings_cannot_be_written);
  rs_driver_add_test ("/state/settings-follow-choices", test_settings_follow_choices);
  rs_driver_add_test ("/state/many-errors", test_many_errors);
  rs_driver_add_test ("/state/notices-go-with-their-runs", test_notices_go_with_their_runs);
  rs_driver_add_test ("/state/new-order-shows-the-top", test_new_order_shows_the_top);
  rs_driver_add_test ("/state/keys-work-after-opening", test_keys_work_after_opening);
  rs_driver_add_test ("/state/flat-details-name-all-ranks", test_flat_details_name_all_ranks);
  rs_driver_add_test ("/state/selecting-a-caller", test_selecting_a_caller);
  rs_driver_add_test ("/state/ranks-reorder-a-large-tree", test_ranks_reorder_a_large_tree);
  rs_driver_add_test ("/state/panes-refresh-once-and-in-view", test_panes_refresh_once_and_in_view);
  return g_test_run ();
}
