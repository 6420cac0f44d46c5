/* Saves and copies the chart and the table in view, and saves reports. */
#include "app/window-private.h"

#include <glib/gi18n.h>

#include "app/export-dialog.h"
#include "app/figure-choices.h"
#include "app/widgets/file-chooser.h"
#include "chart/canvas/export.h"
#include "chart/report-page.h"
#include "core/report/reports.h"
#include "core/tables/write.h"
#include "core/workspace/export.h"

typedef enum {
  SAVE_CHART,
  SAVE_TABLE,
  SAVE_CHART_DATA,
  SAVE_REPORT
} Content;

/* What the worker thread is to make. */
typedef struct {
  const RsPageClass *page;
  Content content;
  RsImageFormat format;
} Job;

static gboolean
is_in_view (RsWindow *self, Content content)
{
  RsPage *page = rs_window_get_page (self);
  const RsScene *scene =
      gtk_widget_get_mapped (GTK_WIDGET (page)) ? rs_page_get_scene (page) : NULL;
  gboolean needs_chart = content == SAVE_CHART || content == SAVE_CHART_DATA;
  gboolean found = scene != NULL && !rs_scene_is_empty (scene) &&
                   !(needs_chart &&
                     rs_chart_is_message (rs_chart_view_get_chart (rs_page_get_chart_view (page))));
  if (!found)
    rs_window_notify (self, needs_chart              ? _ ("There is no chart in view.")
                            : content == SAVE_REPORT ? _ ("There is nothing in view to report on.")
                                                     : _ ("There is no table in view."));
  return found;
}

static const RsChartType *
choose_figure (const RsPageClass *page, const RsScene *scene, RsChartRequest *request)
{
  const RsChartType *type = rs_page_class_choose_chart (page, scene, request);
  request->omits_hidden = TRUE;
  /* The numbered marks of findings would mean nothing without the list that explains them. */
  request->findings = NULL;
  request->top = (guint) rs_choices_get_int (scene->choices, "export-top");
  return type;
}

static gboolean
write_chart (const RsScene *scene, const Job *job, FILE *stream, GError **error)
{
  RsChartRequest request;
  const RsChartType *type = choose_figure (job->page, scene, &request);
  g_autoptr (RsChart) chart = rs_chart_new (type, &request);
  RsFigureSpec figure = rs_choices_get_figure (scene->choices, chart);
  if (job->content == SAVE_CHART)
    return rs_figure_write (&figure, chart, job->format, stream, error);
  g_autoptr (RsTable) table = rs_figure_tabulate (&figure, chart);
  rs_table_write (table, RS_TABLE_CSV, stream);
  return TRUE;
}

static void
write_report (const RsScene *scene, FILE *stream)
{
  g_autofree RsReport *report = rs_report_page_new (stream);
  RsTableRequest request = { .comparison = scene->comparison, .scaling = scene->scaling };
  if (scene->kind == RS_SCENE_RUN)
    rs_report_add_run (report, rs_view_get_run (scene->view), &(RsReportSpec){ 0 });
  else if (scene->kind == RS_SCENE_COMPARISON)
    rs_report_add_comparison (report, &request);
  else
    rs_report_add_scaling (report, &request);
  rs_report_end (report);
}

static gboolean
write_in_thread (const RsScene *scene, gpointer data, FILE *stream, GError **error)
{
  const Job *job = data;
  if (job->content == SAVE_REPORT) {
    write_report (scene, stream);
    return TRUE;
  }
  if (job->content != SAVE_TABLE)
    return write_chart (scene, job, stream, error);
  g_autoptr (RsTable) table = job->page->new_table (scene);
  rs_table_write (table, RS_TABLE_CSV, stream);
  return TRUE;
}

/* With a NULL path the export stays in memory. `on_done` must call finish_export. */
static void
start_export (RsWindow *self, Content content, const char *path, GAsyncReadyCallback on_done)
{
  if (!is_in_view (self, content))
    return;
  Job job = { RS_PAGE_GET_CLASS (rs_window_get_page (self)), content, RS_IMAGE_PNG };
  if (path != NULL)
    rs_image_format_for_path (path, &job.format);
  /* Quitting waits until the export is finished. */
  g_application_hold (g_application_get_default ());
  self->n_exports++;
  rs_export_async (self->workspace, rs_page_class_get_kind (job.page), path, write_in_thread,
                   g_memdup2 (&job, sizeof job), on_done, g_object_ref (self));
}

/* Returns NULL if the export failed, which it reports, or if the window has been closed. */
static GBytes *
finish_export (RsWindow *self, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = rs_export_finish (result, &error);
  if (error != NULL && self->workspace != NULL)
    rs_errors_add (self->workspace->errors, error->message);
  else if (error != NULL)
    g_printerr ("rankscope: %s\n", error->message);
  self->n_exports--;
  g_application_release (g_application_get_default ());
  return self->workspace != NULL ? g_steal_pointer (&bytes) : NULL;
}

void
rs_window_notify_saved (RsWindow *self, const char *path)
{
  g_autofree char *text = g_strdup_printf (_ ("Saved %s"), path);
  rs_window_notify (self, text);
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (RsWindow) self = data;
  g_autoptr (GBytes) bytes = finish_export (self, result);
  if (bytes != NULL)
    rs_window_notify_saved (self, rs_export_get_path (result));
}

static void
on_path_chosen (GObject *chooser, int response, RsWindow *self)
{
  g_autofree char *path = gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (chooser));
  Content content = GPOINTER_TO_UINT (g_object_get_data (chooser, "content"));
  RsImageFormat format = RS_IMAGE_PNG;
  if (response != GTK_RESPONSE_ACCEPT || path == NULL)
    return;
  /* A chart's name needs an ending. The chooser only confirmed overwriting the name as typed, so
   * the ending is added only if no file has the longer name. */
  g_autofree char *with_ending = g_strconcat (path, g_object_get_data (chooser, "ending"), NULL);
  if (content != SAVE_CHART || rs_image_format_for_path (path, &format))
    start_export (self, content, path, on_saved);
  else if (!g_file_test (with_ending, G_FILE_TEST_EXISTS))
    start_export (self, content, with_ending, on_saved);
  else
    rs_errors_add (self->workspace->errors,
                   _ ("Give the chart a name that ends in .png, .svg or .pdf."));
}

/* Such as "jacobi-ranks-heatmap.png" or "compare-waterfall.csv". */
static char *
suggest_name (RsWindow *self, Content content, const char *ending)
{
  RsPage *page = rs_window_get_page (self);
  const RsPageClass *klass = RS_PAGE_GET_CLASS (page);
  const RsScene *scene = rs_page_get_scene (page);
  gboolean one_run = rs_page_is_about_one_run (page);
  GString *name = g_string_new (NULL);
  if (one_run)
    g_string_printf (name, "%s-", rs_view_get_run (scene->view)->name);
  g_string_append (name, content == SAVE_TABLE && one_run    ? "tree"
                         : content == SAVE_REPORT && one_run ? "report"
                                                             : klass->name);
  RsChartRequest request;
  const char *chart = rs_page_class_choose_chart (klass, scene, &request)->name;
  if ((content == SAVE_CHART || content == SAVE_CHART_DATA) && !g_str_equal (chart, klass->name))
    g_string_append_printf (name, "-%s", chart);
  g_string_append (name, ending);
  return g_strdelimit (g_string_free (name, FALSE), "/\n", '-');
}

static void
choose_path (RsWindow *self, Content content, const char *title, const char *ending)
{
  if (!is_in_view (self, content))
    return;
  g_autofree char *name = suggest_name (self, content, ending);
  g_autofree char *folder = g_get_current_dir ();

  GtkFileChooser *chooser = rs_file_chooser_new_for_saving (GTK_WIDGET (self), title, folder, name,
                                                            G_CALLBACK (on_path_chosen), self);
  g_object_set_data (G_OBJECT (chooser), "content", GUINT_TO_POINTER (content));
  g_object_set_data_full (G_OBJECT (chooser), "ending", g_strdup (ending), g_free);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
on_save_report (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  choose_path (data, SAVE_REPORT, _ ("Save the Report"), ".html");
}

static void
on_save_data (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  choose_path (data, SAVE_CHART_DATA, _ ("Save the Chart’s Numbers"), ".csv");
}

static void
on_save_table (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  choose_path (data, SAVE_TABLE, _ ("Save the Table"), ".csv");
}

static void
give_image (GtkClipboard *clipboard, GtkSelectionData *selection, guint info, gpointer png)
{
  gtk_selection_data_set (selection, gtk_selection_data_get_target (selection), 8,
                          g_bytes_get_data (png, NULL), (int) g_bytes_get_size (png));
}

static void
drop_image (GtkClipboard *clipboard, gpointer png)
{
  g_bytes_unref (png);
}

/* The clipboard gets the finished PNG. Given a pixbuf, GTK would encode it on the main thread. */
static void
on_chart_made (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (RsWindow) self = data;
  GBytes *png = finish_export (self, result);
  if (png == NULL)
    return;
  GtkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self), GDK_SELECTION_CLIPBOARD);
  if (!gtk_clipboard_set_with_data (clipboard, &(GtkTargetEntry){ .target = (char *) "image/png" },
                                    1, give_image, drop_image, png)) {
    g_bytes_unref (png);
    return;
  }
  gtk_clipboard_set_can_store (clipboard, NULL, 0);
  rs_window_notify (self, _ ("Copied the chart"));
}

static void
on_table_made (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (RsWindow) self = data;
  g_autoptr (GBytes) text = finish_export (self, result);
  if (text == NULL)
    return;
  gtk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self), GDK_SELECTION_CLIPBOARD),
                          g_bytes_get_data (text, NULL), (int) g_bytes_get_size (text));
  rs_window_notify (self, _ ("Copied the table as CSV"));
}

static void
on_copy_chart (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  start_export (data, SAVE_CHART, NULL, on_chart_made);
}

static void
on_copy_table (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  start_export (data, SAVE_TABLE, NULL, on_table_made);
}

static void
on_export_dialog_response (GtkWidget *dialog, int response, RsWindow *self)
{
  gtk_widget_destroy (dialog);
  g_autofree char *ending =
      g_strconcat (".", rs_choices_get_string (self->workspace->choices, "export-format"), NULL);
  if (response == GTK_RESPONSE_ACCEPT)
    choose_path (self, SAVE_CHART, _ ("Save the Chart"), ending);
  else if (response == GTK_RESPONSE_APPLY)
    start_export (self, SAVE_CHART, NULL, on_chart_made);
}

static void
on_export_figure (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  RsWindow *self = data;
  if (!is_in_view (self, SAVE_CHART))
    return;
  RsPage *page = rs_window_get_page (self);
  RsChartRequest request;
  const RsChartType *type =
      choose_figure (RS_PAGE_GET_CLASS (page), rs_page_get_scene (page), &request);
  GtkWidget *dialog =
      rs_export_dialog_new (GTK_WINDOW (self), self->workspace->choices, type, &request);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_export_dialog_response), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
rs_window_set_up_export (RsWindow *self)
{
  static const GActionEntry actions[] = {
    { .name = "export-figure", .activate = on_export_figure },
    { .name = "save-report", .activate = on_save_report },
    { .name = "save-table", .activate = on_save_table },
    { .name = "save-data", .activate = on_save_data },
    { .name = "copy-chart", .activate = on_copy_chart },
    { .name = "copy-table", .activate = on_copy_table },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
