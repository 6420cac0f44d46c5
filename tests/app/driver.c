#include "app/driver.h"

#include <math.h>

#include "app/application.h"
#include "app/settings.h"
#include "chart/canvas/figure.h"
#include "core/base/install.h"

/* Only a hang takes this long, even under a sanitizer on a busy machine. */
#define PATIENCE_SECONDS 120

#ifdef __SANITIZE_ADDRESS__
/* GLib abandons its first table of quarks on purpose once GTK has filled it. Its allocation has
 * no stack to suppress it by, so this keeps it reachable. */
#define QUARK_TABLE_SIZE (2048 * sizeof (char *))
static const volatile void *volatile first_quark_table;

void __sanitizer_malloc_hook (const volatile void *memory, size_t size);

void
__sanitizer_malloc_hook (const volatile void *memory, size_t size)
{
  if (first_quark_table == NULL && size == QUARK_TABLE_SIZE)
    first_quark_table = memory;
}
#endif

void
rs_driver_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  rs_set_up_locale ();
  GApplication *application = rs_application_new ();
  g_application_set_default (application);
  g_assert_true (g_application_register (application, NULL, NULL));
  g_application_hold (application);
}

void
rs_driver_turn (gint64 started, const char *awaited)
{
  if (g_get_monotonic_time () - started > (gint64) PATIENCE_SECONDS * G_USEC_PER_SEC)
    g_error ("waited in vain for %s", awaited);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

void
rs_driver_draw (RsWindow *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  for (int round = 0; round < 2; round++) {
    gint64 frame = gdk_frame_clock_get_frame_counter (clock);
    gdk_display_sync (gdk_display_get_default ());
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_PAINT);
    rs_wait_until (gdk_frame_clock_get_frame_counter (clock) > frame &&
                   !g_main_context_pending (NULL));
  }
}

gboolean
rs_driver_is_busy (RsWindow *window)
{
  GtkWidget *tree = GTK_WIDGET (rs_tree_pane_get_tree (window->tree_pane));
  return rs_workspace_is_busy (window->workspace) || window->n_exports > 0 ||
         gtk_style_context_has_class (gtk_widget_get_style_context (tree), "outdated");
}

void
rs_driver_settle (RsWindow *window)
{
  gdk_display_sync (gdk_display_get_default ());
  do {
    rs_wait_until (!g_main_context_pending (NULL) && !rs_driver_is_busy (window));
    rs_driver_draw (window);
  } while (rs_driver_is_busy (window));
}

RsWindow *
rs_driver_new_window (void)
{
  GApplication *application = g_application_get_default ();
  g_application_activate (application);
  RsWindow *window = RS_WINDOW (gtk_application_get_windows (GTK_APPLICATION (application))->data);
  rs_wait_until (gdk_window_is_viewable (gtk_widget_get_window (GTK_WIDGET (window))));
  rs_driver_settle (window);
  gdk_window_focus (gtk_widget_get_window (GTK_WIDGET (window)), GDK_CURRENT_TIME);
  return window;
}

static void
enqueue (GtkWidget *widget, gpointer queue)
{
  g_queue_push_tail (queue, widget);
}

static void
forget (gpointer survivors, GObject *widget)
{
  g_hash_table_remove (survivors, widget);
}

/* Also checks that no widget outlives it. */
static void
destroy_window (GtkWidget *window)
{
  g_autoptr (GHashTable) survivors = g_hash_table_new (NULL, NULL);
  g_autoptr (GQueue) queue = g_queue_new ();
  for (GtkWidget *widget = window; widget != NULL; widget = g_queue_pop_head (queue)) {
    if (g_hash_table_add (survivors, widget))
      g_object_weak_ref (G_OBJECT (widget), forget, survivors);
    if (GTK_IS_CONTAINER (widget))
      gtk_container_forall (GTK_CONTAINER (widget), enqueue, queue);
  }
  gtk_widget_destroy (window);
  rs_wait_until (!g_main_context_pending (NULL));
  g_assert_cmpuint (g_hash_table_size (survivors), ==, 0);
}

static void
run_test (gconstpointer test)
{
  g_autoptr (GSettings) settings = rs_settings_new ();
  g_autoptr (GSettingsSchema) schema = NULL;
  g_object_get (settings, "settings-schema", &schema, NULL);
  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);
  for (GStrv key = keys; *key != NULL; key++)
    g_settings_reset (settings, *key);

  ((void (*) (RsWindow *)) test) (rs_driver_new_window ());
  for (GList *windows; (windows = gtk_application_get_windows (
                            GTK_APPLICATION (g_application_get_default ()))) != NULL;)
    destroy_window (windows->data);
}

void
rs_driver_add_test (const char *path, void (*test) (RsWindow *window))
{
  g_test_add_data_func (path, (gconstpointer) test, run_test);
}

void
rs_driver_open (RsWindow *window, const char *path)
{
  g_autofree char *absolute =
      g_canonicalize_filename (path, rs_test_project_path ("data/examples"));
  g_autoptr (GFile) file = g_file_new_for_path (absolute);
  rs_window_open (window, &file, 1, NULL);
  rs_driver_settle (window);
}

void
rs_driver_add_run (RsWindow *window, RsRun *run)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (documents, rs_document_new (run));
  rs_open_runs_add (window->workspace->runs, documents);
  rs_driver_settle (window);
}

void
rs_driver_start (RsWindow *window, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  g_assert_true (g_action_parse_detailed_name (action, &name, &target, NULL));
  g_auto (GStrv) parts = g_strsplit (name, ".", 2);
  GActionGroup *group = gtk_widget_get_action_group (GTK_WIDGET (window), parts[0]);
  g_assert_true (g_action_group_has_action (group, parts[1]));
  g_action_group_activate_action (group, parts[1], target);
}

void
rs_driver_activate (RsWindow *window, const char *action)
{
  rs_driver_start (window, action);
  rs_driver_settle (window);
}

void
rs_driver_click (RsWindow *window, GType type, const char *pattern)
{
  GtkButton *button = rs_driver_find (window, type, pattern);
  if (button == NULL)
    g_error ("no button is like %s", pattern);
  gtk_button_clicked (button);
  rs_driver_settle (window);
}

RsPage *
rs_driver_show_page (RsWindow *window, const char *name)
{
  g_autofree char *action = g_strconcat ("win.page::", name, NULL);
  rs_driver_activate (window, action);
  g_assert_cmpstr (gtk_stack_get_visible_child_name (window->pages), ==, name);
  return rs_window_get_page (window);
}

static char *
text_of (GtkWidget *widget)
{
  char *text = NULL;
  if (GTK_IS_TEXT_VIEW (widget))
    g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), "text", &text, NULL);
  else if (GTK_IS_LABEL (widget))
    text = g_strdup (gtk_label_get_text (GTK_LABEL (widget)));
  else if (GTK_IS_ENTRY (widget))
    text = g_strdup (gtk_entry_get_placeholder_text (GTK_ENTRY (widget)));
  else if (GTK_IS_BUTTON (widget))
    text = g_strdup (gtk_button_get_label (GTK_BUTTON (widget)));
  return text != NULL ? text : g_strdup (atk_object_get_name (gtk_widget_get_accessible (widget)));
}

gpointer
rs_driver_find (gpointer root, GType type, const char *pattern)
{
  g_autoptr (GQueue) queue = g_queue_new ();
  for (GtkWidget *widget = root; widget != NULL; widget = g_queue_pop_head (queue)) {
    if (!gtk_widget_get_mapped (widget))
      continue;
    if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type)) {
      g_autofree char *text = text_of (widget);
      if (pattern == NULL || (text != NULL && g_pattern_match_simple (pattern, text)))
        return widget;
    }
    if (GTK_IS_CONTAINER (widget))
      gtk_container_forall (GTK_CONTAINER (widget), enqueue, queue);
  }
  return NULL;
}

gboolean
rs_driver_shows (gpointer root, const char *pattern)
{
  return rs_driver_find (root, GTK_TYPE_LABEL, pattern) != NULL ||
         rs_driver_find (root, GTK_TYPE_TEXT_VIEW, pattern) != NULL;
}

static const char *
read_cell (GtkTreeView *view, const char *row, int column)
{
  GtkTreeModel *model = gtk_tree_view_get_model (view);
  GtkTreeViewColumn *heading = gtk_tree_view_get_column (view, column);
  GtkTreeIter iter;
  if (!gtk_tree_model_get_iter_from_string (model, &iter, row))
    return NULL;
  gtk_tree_view_column_cell_set_cell_data (heading, model, &iter, FALSE, FALSE);
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (heading));
  char *text = NULL;
  g_object_get (cells->data, "text", &text, NULL);
  g_test_queue_free (text);
  return text;
}

const char *
rs_driver_cell (GtkTreeView *view, const char *row, int column)
{
  rs_driver_settle (RS_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (view))));
  return read_cell (view, row, column);
}

const char *
rs_driver_row (GtkTreeView *view, const char *row)
{
  rs_driver_settle (RS_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (view))));
  GString *text = g_string_new (NULL);
  /* The last column only takes the spare width. */
  for (guint i = 0; i + 1 < gtk_tree_view_get_n_columns (view); i++) {
    const char *cell = read_cell (view, row, (int) i);
    g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", cell != NULL ? cell : "(no row)");
  }
  g_string_replace (text, "\u2007", "", 0);
  g_test_queue_free (text->str);
  return g_string_free (text, FALSE);
}

void
rs_driver_send (const char *command)
{
  g_autofree char *line = g_strconcat ("xdotool ", command, NULL);
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  g_autoptr (GSubprocess) process =
      g_subprocess_newv ((const char *const *) words, G_SUBPROCESS_FLAGS_NONE, NULL);
  g_assert_nonnull (process);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

void
rs_driver_xdotool (RsWindow *window, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *command = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  rs_driver_send (command);
  rs_driver_settle (window);
}

void
rs_driver_point_at (RsWindow *window, gpointer widget, double x, double y)
{
  GtkWidget *toplevel = gtk_widget_get_toplevel (widget);
  int left = 0;
  int top = 0;
  gtk_widget_translate_coordinates (widget, toplevel, (int) x, (int) y, &left, &top);
  gdk_window_get_root_coords (gtk_widget_get_window (toplevel), left, top, &left, &top);
  rs_driver_xdotool (window, "mousemove %d %d", left, top);
}

RsChart *
rs_driver_chart (RsWindow *window)
{
  return rs_chart_view_get_chart (rs_page_get_chart_view (rs_window_get_page (window)));
}

static char *
hash_pixels (gpointer widget)
{
  int height = gtk_widget_get_allocated_height (widget);
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, gtk_widget_get_allocated_width (widget), height);
  cairo_t *cr = cairo_create (surface);
  gtk_widget_draw (widget, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  char *hash =
      g_compute_checksum_for_data (G_CHECKSUM_MD5, cairo_image_surface_get_data (surface),
                                   (gsize) height * cairo_image_surface_get_stride (surface));
  cairo_surface_destroy (surface);
  return hash;
}

const char *
rs_driver_describe_chart (RsWindow *window)
{
  rs_driver_settle (window);
  RsChartView *view = rs_page_get_chart_view (rs_window_get_page (window));
  RsChart *chart = rs_chart_view_get_chart (view);
  g_autofree char *shown = hash_pixels (view);
  g_autoptr (RsTable) table = rs_figure_tabulate (&(RsFigureSpec){ 0 }, chart);
  rs_chart_view_set_chart (view, chart);
  g_autofree char *redrawn = hash_pixels (view);
  g_assert_cmpstr (shown, ==, redrawn);

  GString *text = g_string_new (rs_chart_get_title (chart));
  for (gsize row = 0; row < rs_table_get_n_rows (table); row++) {
    for (guint column = 0; column < rs_table_get_n_columns (table); column++) {
      RsCell cell = rs_table_get_cell (table, row, column);
      g_string_append_c (text, column > 0 ? '|' : '\n');
      if (cell.text != NULL)
        g_string_append (text, cell.text);
      else if (!isnan (cell.number))
        g_string_append_printf (text, "%.4g", cell.number);
    }
  }
  g_test_queue_free (text->str);
  return g_string_free (text, FALSE);
}

void
rs_driver_point_in_chart (RsWindow *window, const char *pattern)
{
  GtkWidget *view = GTK_WIDGET (rs_page_get_chart_view (rs_window_get_page (window)));
  for (int y = 0; y < gtk_widget_get_allocated_height (view); y += 7) {
    for (int x = 0; x < gtk_widget_get_allocated_width (view); x += 7) {
      g_auto (RsHit) hit = { 0 };
      if (rs_chart_hit (rs_driver_chart (window), x, y, &hit) &&
          g_pattern_match_simple (pattern, hit.tooltip->str)) {
        rs_driver_point_at (window, view, x, y);
        return;
      }
    }
  }
  g_error ("nothing in the chart is like %s", pattern);
}

static GtkWidget *
find_chooser (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  for (GList *window = windows; window != NULL; window = window->next)
    if (GTK_IS_FILE_CHOOSER_DIALOG (window->data) && gtk_widget_get_mapped (window->data))
      return window->data;
  return NULL;
}

GtkFileChooser *
rs_driver_await_chooser (void)
{
  rs_wait_until (find_chooser () != NULL);
  return GTK_FILE_CHOOSER (find_chooser ());
}

static gboolean
has_chosen (GtkFileChooser *chooser, const char *path)
{
  g_autofree char *chosen = gtk_file_chooser_get_filename (chooser);
  return g_strcmp0 (chosen, path) == 0;
}

void
rs_driver_choose_file (RsWindow *window, const char *path)
{
  GtkFileChooser *chooser = rs_driver_await_chooser ();
  /* Nobody would answer its question. */
  gtk_file_chooser_set_do_overwrite_confirmation (chooser, FALSE);
  if (gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_chooser_set_current_name (chooser, path);
  else
    gtk_file_chooser_set_filename (chooser, path);
  rs_wait_until (has_chosen (chooser, path));
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
  rs_wait_until (find_chooser () == NULL);
  rs_driver_settle (window);
}

RsSelection *
rs_driver_selection (RsWindow *window)
{
  return window->workspace->selection;
}

guint
rs_driver_count_runs (RsWindow *window)
{
  return rs_open_runs_get_documents (window->workspace->runs)->len;
}

GtkTreeView *
rs_driver_tree (RsWindow *window)
{
  return rs_interval_tree_get_view (rs_tree_pane_get_tree (window->tree_pane));
}
