/* What the window saves is what the command line writes, byte for byte. */
#include "app/driver.h"
#include "app/export-dialog.h"

static GBytes *
read_file (const char *path)
{
  char *bytes = NULL;
  gsize length = 0;
  g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
  return g_bytes_new_take (bytes, length);
}

/* Runs the command line on the open runs. */
static GBytes *
cli_output (RsWindow *window, const char *command, const char *name)
{
  const char *path = rs_test_scratch_path (name);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;
  g_assert_true (g_shell_parse_argv (command, NULL, &words, NULL));
  g_autoptr (GPtrArray) runs = rs_open_runs_list_ticked (window->workspace->runs);
  g_strv_builder_add (builder, g_test_get_filename (G_TEST_BUILT, "src/cli/rankscope-cli", NULL));
  for (GStrv word = words; *word != NULL; word++)
    g_strv_builder_add (builder, *word);
  for (guint i = 0; i < runs->len; i++)
    g_strv_builder_add (builder, ((const RsRun *) runs->pdata[i])->path);
  g_strv_builder_add (builder, "-o");
  g_strv_builder_add (builder, path);
  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  g_autoptr (GSubprocess) process =
      g_subprocess_newv ((const char *const *) arguments, G_SUBPROCESS_FLAGS_NONE, NULL);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  return read_file (path);
}

/* NULL while none is open. */
static GtkDialog *
find_dialog (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  for (GList *at = windows; at != NULL; at = at->next)
    if (RS_IS_EXPORT_DIALOG (at->data))
      return at->data;
  return NULL;
}

static const char *
save (RsWindow *window, const char *action, const char *ending)
{
  g_autofree char *name = g_strdup_printf ("window-%08x%s", g_random_int (), ending);
  const char *path = rs_test_scratch_path (name);
  if (find_dialog () == NULL)
    rs_driver_activate (window, action);
  if (find_dialog () != NULL)
    gtk_dialog_response (find_dialog (), GTK_RESPONSE_ACCEPT);
  rs_driver_choose_file (window, path);
  rs_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
  return path;
}

static void
assert_same (RsWindow *window, const char *action, const char *command)
{
  const char *ending = g_str_equal (action, "win.export-figure") ? ".png"
                       : g_str_equal (action, "win.save-report") ? ".html"
                                                                 : ".csv";
  g_autofree char *name = g_strconcat ("cli", ending, NULL);
  g_autoptr (GBytes) saved = read_file (save (window, action, ending));
  g_autoptr (GBytes) written = cli_output (window, command, name);
  if (!g_bytes_equal (saved, written))
    g_error ("%s differs from rankscope-cli %s", action, command);
}

static void
test_breakdown (RsWindow *window)
{
  /* Exports are on white whatever the window's style. */
  g_object_set (window->workspace->choices, "dark", TRUE, NULL);
  rs_driver_open (window, "mixed.4.sts.gz+");
  assert_same (window, "win.export-figure", "plot icicle");
  assert_same (window, "win.save-data", "plot icicle");
  assert_same (window, "win.save-report", "report");
  assert_same (window, "win.save-table", "tree --sort mean_time");
  rs_driver_activate (window, "choice.breakdown-chart::level");
  assert_same (window, "win.export-figure", "plot breakdown");

  g_object_set (window->workspace->choices, "export-width", 900, NULL);
  g_object_set (window->workspace->choices, "export-height", 400, NULL);
  rs_selection_pick_rank (rs_driver_selection (window), 1, FALSE);
  rs_selection_set_interval (rs_driver_selection (window), 2);
  rs_driver_activate (window, "tree.own");
  rs_driver_show_page (window, "ranks");
  rs_driver_activate (window, "choice.sort::-time");
  assert_same (window, "win.export-figure", "plot ranks --size 900x400 --interval 2 -n 2 --own");
  assert_same (window, "win.save-table", "tree -n 2 --own --sort time");
}

static void
assert_steps_match (RsWindow *window, const char *path)
{
  rs_driver_open (window, path);
  assert_same (window, "win.export-figure", "plot steps");
  assert_same (window, "win.save-data", "plot steps");
  assert_same (window, "win.save-table", "tree --sort mean_time");
}

static void
test_steps (RsWindow *window)
{
  assert_steps_match (window, "probe-allreduce");
}

static void
test_published_steps (RsWindow *window)
{
  const char *path = rs_test_sample_path ("tperf/published/t2perf22.1k.16K.94.550.0.0");
  if (path != NULL)
    assert_steps_match (window, path);
}

static void
test_several_runs (RsWindow *window)
{
  rs_driver_activate (window, "win.open-example::scaling");
  assert_same (window, "win.export-figure", "plot scaling --size 1600x900");
  assert_same (window, "win.save-table", "scaling");
  assert_same (window, "win.save-data", "plot scaling");
  assert_same (window, "win.save-report", "scaling");
  rs_driver_show_page (window, "compare");
  assert_same (window, "win.export-figure", "plot compare --kind icicle --size 1600x900");
  assert_same (window, "win.save-table", "compare");
  assert_same (window, "win.save-data", "plot compare --kind icicle");
  assert_same (window, "win.save-report", "compare");
}

static void
test_vector_formats (RsWindow *window)
{
  rs_driver_open (window, "mixed.4.sts.gz+");
  g_autoptr (GBytes) svg = read_file (save (window, "win.export-figure", ".svg"));
  g_autoptr (GBytes) pdf = read_file (save (window, "win.export-figure", ".pdf"));
  g_assert_true (g_pattern_match_simple ("<?xml*<svg *</svg>\n", g_bytes_get_data (svg, NULL)));
  g_assert_true (g_str_has_prefix (g_bytes_get_data (pdf, NULL), "%PDF-"));
}

static gpointer
dialog_part (const char *name)
{
  return gtk_widget_get_template_child (GTK_WIDGET (find_dialog ()), RS_TYPE_EXPORT_DIALOG, name);
}

static void
reword (const char *own, const char *words)
{
  g_autoptr (GList) children = gtk_container_get_children (dialog_part ("words"));
  for (GList *at = children; at != NULL; at = at->next) {
    if (GTK_IS_ENTRY (at->data) && g_str_equal (gtk_entry_get_text (at->data), own)) {
      gtk_entry_set_text (at->data, words);
      return;
    }
  }
  g_error ("no entry holds “%s”", own);
}

static void
test_dialog (RsWindow *window)
{
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_activate (window, "choice.breakdown-chart::level");
  rs_driver_activate (window, "win.export-figure");
  rs_wait_until (gtk_widget_get_mapped (GTK_WIDGET (find_dialog ())));
  gtk_combo_box_set_active_id (dialog_part ("preset"), "one-column");
  g_assert_true (rs_driver_shows (find_dialog (), "1016 × 709 pixels"));
  gtk_combo_box_set_active_id (dialog_part ("unit"), "in");
  rs_assert_close (gtk_spin_button_get_value (dialog_part ("width")), 86 / 25.4, 1e-9);
  gtk_combo_box_set_active_id (dialog_part ("unit"), "mm");
  gtk_spin_button_set_value (dialog_part ("font_size"), 30);
  g_assert_true (rs_driver_shows (find_dialog (), "Some text does not fit*"));
  gtk_spin_button_set_value (dialog_part ("font_size"), 8);
  gtk_spin_button_set_value (dialog_part ("height"), 70);
  g_assert_cmpstr (gtk_combo_box_get_active_id (dialog_part ("preset")), ==, "custom");
  gtk_spin_button_set_value (dialog_part ("dpi"), 150);
  gtk_spin_button_set_value (dialog_part ("top"), 2);
  reword ("Where the time went", "Mine");
  reword ("User work", "Computing");
  g_assert_cmpstr (rs_choices_get_list (window->workspace->choices, "export-words")[3], ==,
                   "Computing");
  reword ("Computing", "User work");
  reword ("Runtime work", "Library");
  assert_same (window, "win.export-figure",
               "plot breakdown --size 86x70mm --font-size 8 --dpi 150 --top 2 --title Mine "
               "--rename 'Runtime work=Library'");

  /* The title was that of the other chart. */
  rs_driver_show_page (window, "ranks");
  assert_same (window, "win.export-figure",
               "plot ranks --size 86x70mm --font-size 8 --dpi 150 --rename 'Runtime work=Library'");
}

static void
test_enter_saves (RsWindow *window)
{
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_show_page (window, "ranks");
  rs_driver_activate (window, "win.export-figure");
  rs_wait_until (gtk_widget_get_mapped (GTK_WIDGET (find_dialog ())));
  g_assert_true (rs_driver_shows (find_dialog (), "Width"));
  g_assert_false (rs_driver_shows (find_dialog (), "Intervals"));
  g_assert_false (rs_driver_shows (find_dialog (), "Resolution"));
  gtk_combo_box_set_active_id (dialog_part ("unit"), "mm");
  g_assert_true (rs_driver_shows (find_dialog (), "Resolution"));

  gtk_window_activate_focus (GTK_WINDOW (find_dialog ()));
  g_autofree char *name = gtk_file_chooser_get_current_name (rs_driver_await_chooser ());
  g_assert_cmpstr (name, ==, "mixed.4-ranks-bars.png");
  rs_driver_choose_file (window, rs_test_scratch_path (name));
}

static void
test_spares_failed_input (RsWindow *window)
{
  const char *path = rs_test_write ("damaged.csv", "\x1f\x8b\x08", -1);
  rs_driver_open (window, path);
  static const char *const actions[] = { "win.save-table", "win.save-comparison" };
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++) {
    rs_driver_activate (window, "runs.close-all");
    rs_driver_open (window, "mixed.4.sts.gz+");
    rs_driver_activate (window, actions[i]);
    rs_driver_choose_file (window, path);
    g_assert_true (rs_driver_shows (window, "*it is one of the files being read*"));
    g_autoptr (GBytes) bytes = read_file (path);
    g_assert_cmpuint (g_bytes_get_size (bytes), ==, 3);
  }
}

static void
test_clipboard (RsWindow *window)
{
  GtkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window), GDK_SELECTION_CLIPBOARD);
  rs_driver_open (window, "mixed.4.sts.gz+");
  rs_driver_xdotool (window, "key ctrl+shift+c");
  g_assert_true (rs_driver_shows (window, "Copied the chart"));
  g_autoptr (GdkPixbuf) image = gtk_clipboard_wait_for_image (clipboard);
  g_assert_cmpint (gdk_pixbuf_get_width (image), ==, 1600);
  rs_driver_activate (window, "win.copy-table");
  g_autofree char *text = gtk_clipboard_wait_for_text (clipboard);
  g_autoptr (GBytes) written = cli_output (window, "tree --sort mean_time", "cli.csv");
  /* GTK hands over pasted text with plain newlines. */
  g_autoptr (GString) expected = g_string_new (g_bytes_get_data (written, NULL));
  g_string_replace (expected, "\r\n", "\n", 0);
  g_assert_cmpstr (text, ==, expected->str);
}

int
main (int argc, char **argv)
{
  rs_driver_init (&argc, &argv);
  rs_driver_add_test ("/export/breakdown", test_breakdown);
  rs_driver_add_test ("/export/steps", test_steps);
  rs_driver_add_test ("/export/published-steps", test_published_steps);
  rs_driver_add_test ("/export/several-runs", test_several_runs);
  rs_driver_add_test ("/export/vector-formats", test_vector_formats);
  rs_driver_add_test ("/export/dialog", test_dialog);
  rs_driver_add_test ("/export/enter-saves", test_enter_saves);
  rs_driver_add_test ("/export/spares-failed-input", test_spares_failed_input);
  rs_driver_add_test ("/export/clipboard", test_clipboard);
  return g_test_run ();
}
