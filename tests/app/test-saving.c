/* Formulas, saving the work, and continuing with it. */
#include "app/panes/formula-editor.h"
#include "core/workspace/saved-work.h"
#include "core/workspace/stored-properties.h"
#include "driver.h"

static const char *const pages[] = { "breakdown", "ranks", "steps", "compare", "scaling" };

static GtkWidget *
open_editor (RsWindow *window)
{
  rs_driver_activate (window, "win.formulas");
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  for (GList *link = windows; link != NULL; link = link->next)
    if (GTK_IS_DIALOG (link->data) && rs_driver_find (link->data, RS_TYPE_FORMULA_EDITOR, NULL))
      return link->data;
  g_error ("the editor did not open");
}

static void
enter (RsWindow *window, GtkEntry *entry, const char *text)
{
  gtk_entry_set_text (entry, text);
  gtk_widget_activate (GTK_WIDGET (entry));
  rs_driver_settle (window);
}

static gboolean
has_metric (RsWindow *window, const char *id)
{
  return rs_run_find_metric (rs_selection_get_run (rs_driver_selection (window)), id) != NULL;
}

static void
test_formulas (RsWindow *window)
{
  rs_driver_open (window, "jacobi-weights.2x1.sts.gz+");
  GtkWidget *dialog = open_editor (window);
  GtkEntry *entry = rs_driver_find (dialog, GTK_TYPE_ENTRY, "name = *");
  enter (window, entry, "größe = time / cals + 1");
  int start = 0;
  int end = 0;
  gtk_editable_get_selection_bounds (GTK_EDITABLE (entry), &start, &end);
  g_assert_true (rs_driver_shows (dialog, "there is no metric “cals”"));
  g_assert_cmpint (start, ==, 15);
  g_assert_cmpint (end, ==, 19);
  g_assert_null (rs_choices_get_list (window->workspace->choices, "formulas"));

  enter (window, entry, "twice = 3 * time");
  enter (window, entry, "twice = 2 * time");
  g_assert_true (has_metric (window, "twice"));
  g_assert_true (rs_driver_shows (window, "twice*"));
  /* Twice the sum over two ranks of 1.25 s each. */
  GtkTreeView *tree = rs_driver_tree (window);
  g_assert_cmpstr (rs_driver_cell (tree, "0", (int) gtk_tree_view_get_n_columns (tree) - 2), ==,
                   "5.01");
  g_assert_true (rs_driver_shows (dialog, "2 ? time"));
  g_assert_false (rs_driver_shows (dialog, "3 ? time"));

  gtk_button_clicked (rs_driver_find (dialog, GTK_TYPE_BUTTON, "Remove"));
  rs_driver_settle (window);
  gtk_button_clicked (rs_driver_find (dialog, GTK_TYPE_BUTTON, "Use"));
  rs_driver_settle (window);
  g_assert_false (has_metric (window, "twice"));
  g_assert_true (has_metric (window, "time_per_call"));
  gtk_widget_destroy (dialog);
}

static void
test_continue (RsWindow *window)
{
  rs_driver_open (window, "jacobi.2x1.sts.gz+");
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_show_page (window, "ranks");
  rs_driver_activate (window, "win.panel::facts");
  const char *path = rs_test_scratch_path ("work.rscompare");
  rs_driver_activate (window, "win.save-comparison");
  rs_driver_choose_file (window, path);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  rs_wait_until (gtk_recent_manager_has_item (gtk_recent_manager_get_default (), uri));

  g_clear_object (&window->last_work); /* as quitting does */
  RsWindow *next =
      rs_window_new (gtk_window_get_application (GTK_WINDOW (window)), window->settings);
  gtk_window_present (GTK_WINDOW (next));
  rs_wait_until (gtk_widget_get_mapped (GTK_WIDGET (next->welcome)));
  rs_driver_draw (next);
  g_assert_true (rs_driver_shows (next, "jacobi.2x1, mixed.4"));
  rs_driver_activate (next, "win.continue");
  g_assert_cmpuint (rs_driver_count_runs (next), ==, 2);
  g_assert_cmpstr (rs_selection_get_run (rs_driver_selection (next))->name, ==, "mixed.4");
  g_assert_cmpstr (gtk_stack_get_visible_child_name (next->pages), ==, "ranks");
  g_assert_cmpstr (gtk_stack_get_visible_child_name (next->panels), ==, "facts");
  gtk_widget_destroy (GTK_WIDGET (next));
}

/* Hot Spots turns the table flat when it appears, but must not undo the shape that was saved. */
static void
test_shape_beside_hot_spots (RsWindow *window)
{
  const char *path = rs_test_scratch_path ("callers.rscompare");
  rs_driver_open (window, "spin");
  rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, "Hot Spots");
  rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, "Callers");
  rs_driver_activate (window, "win.save-comparison");
  rs_driver_choose_file (window, path);
  rs_driver_click (window, GTK_TYPE_TOGGLE_BUTTON, "Whole Tree");
  rs_driver_activate (window, "runs.close-all");
  rs_driver_open (window, path);
  g_assert_true (
      gtk_toggle_button_get_active (rs_driver_find (window, GTK_TYPE_TOGGLE_BUTTON, "Hot Spots")));
  g_assert_true (
      gtk_toggle_button_get_active (rs_driver_find (window, GTK_TYPE_TOGGLE_BUTTON, "Callers")));
}

static void
spoil (GKeyFile *keys, const char *group, gpointer object, gboolean keeps_charts)
{
  guint n = 0;
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n);
  for (guint i = 0; i < n; i++) {
    const char *name = properties[i]->name;
    GType type = properties[i]->value_type;
    if (!(properties[i]->flags & RS_PARAM_STORED) || g_str_equal (name, "encoding") ||
        g_str_has_suffix (name, "search") || (keeps_charts && g_str_has_suffix (name, "-chart")))
      continue;
    const char *const numbers[] = { "-1e300", "-0.5", "0.5", "7", "1e300" };
    g_key_file_set_value (keys, group, name,
                          type == G_TYPE_BOOLEAN  ? (g_test_rand_bit () ? "true" : "false")
                          : type == G_TYPE_DOUBLE ? numbers[g_test_rand_int_range (0, 5)]
                          : type == G_TYPE_INT || type == G_TYPE_UINT ? "2000000000"
                                                                      : "<b>%s&;=");
  }
}

/* A file may have been edited, or its runs may have changed since it was saved. */
static void
test_choices_that_make_no_sense (RsWindow *window)
{
  RsWorkspace *workspace = window->workspace;
  const char *path = rs_test_scratch_path ("odd.rscompare");
  rs_driver_open (window, "jacobi.2x1.sts.gz+");
  rs_driver_open (window, "jacobi.4x1.sts.gz+");
  rs_driver_open (window, "probe-allreduce");
  g_autoptr (RsComparisonFile) file =
      rs_saved_work_capture (workspace->runs, workspace->choices, workspace->selection);
  for (guint turn = 0; turn < 4; turn++) {
    g_assert_true (rs_comparison_file_write (file, path, NULL, NULL));
    g_autoptr (GKeyFile) keys = g_key_file_new ();
    g_assert_true (g_key_file_load_from_file (keys, path, G_KEY_FILE_KEEP_COMMENTS, NULL));
    spoil (keys, "Choices", workspace->choices, turn % 2);
    spoil (keys, "Selection", workspace->selection, FALSE);
    if (turn > 1)
      g_key_file_remove_key (keys, "Choices", "scaling-predict", NULL);
    g_assert_true (g_key_file_save_to_file (keys, path, NULL));
    rs_driver_open (window, path);
    g_assert_cmpstr (rs_choices_get_string (workspace->choices, "sort"), ==, "<b>%s&;=");
    for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
      g_assert_cmpstr (RS_PAGE_GET_CLASS (rs_driver_show_page (window, pages[i]))->name, ==,
                       pages[i]);
  }
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  rs_driver_add_test ("/saving/formulas", test_formulas);
  rs_driver_add_test ("/saving/continue", test_continue);
  rs_driver_add_test ("/saving/shape-beside-hot-spots", test_shape_beside_hot_spots);
  rs_driver_add_test ("/saving/choices-that-make-no-sense", test_choices_that_make_no_sense);
  return g_test_run ();
}
