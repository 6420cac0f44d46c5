#include "app/panes/side-panels.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "app/widgets/file-chooser.h"
#include "app/widgets/label.h"
#include "app/widgets/style.h"
#include "core/workspace/source-file.h"

#define LAYOUT_MILLISECONDS 40

struct _RsSourcePanel {
  RsPane parent_instance;
  GtkLabel *status;
  GtkWidget *scroller;
  GtkTextView *view;
  GtkTextTag *lines_tag;
  GCancellable *search;
  guint marking_source;
  char *name; /* of the file shown or sought */
  guint line, end_line;
};

G_DEFINE_TYPE (RsSourcePanel, rs_source_panel, RS_TYPE_PANE)

static void
mark_lines (RsSourcePanel *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter start;
  GtkTextIter end;
  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_tag (buffer, self->lines_tag, &start, &end);
  if (self->line == 0)
    return;
  gtk_text_buffer_get_iter_at_line (buffer, &start, (int) MIN (self->line, G_MAXINT) - 1);
  gtk_text_buffer_get_iter_at_line (buffer, &end,
                                    (int) MIN (MAX (self->end_line, self->line), G_MAXINT));
  gtk_text_buffer_apply_tag (buffer, self->lines_tag, &start, &end);
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (buffer), 0, TRUE, 0, 0.2);
}

/* Text that has just been set is not laid out yet, so scrolling to a line has to be repeated. */
static gboolean
mark_when_laid_out (gpointer data)
{
  RsSourcePanel *self = data;
  self->marking_source = 0;
  mark_lines (self);
  return G_SOURCE_REMOVE;
}

static GtkSourceLanguage *
guess_language (const char *path)
{
  GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default ();
  /* DVM's dialects of Fortran and C have endings that GtkSourceView does not know. */
  if (g_str_has_suffix (path, ".fdv") || g_str_has_suffix (path, ".cdv"))
    return gtk_source_language_manager_get_language (
        languages, g_str_has_suffix (path, ".fdv") ? "fortran" : "c");
  g_autofree char *name = g_filename_display_basename (path);
  return gtk_source_language_manager_guess_language (languages, name, NULL);
}

static void
on_found (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RsSourceFile) file = rs_source_file_find_finish (result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  RsSourcePanel *self = data;
  g_autofree char *missing = g_strdup_printf (
      _ ("%s was not found. Choose the folder that holds the sources."), self->name);
  rs_label_show_text (self->status, error != NULL  ? error->message
                                    : file != NULL ? file->path
                                                   : missing);
  if (file == NULL)
    return;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (buffer), guess_language (file->path));
  gtk_text_buffer_set_text (buffer, file->text, -1);
  gtk_widget_show (self->scroller);
  mark_lines (self);
  g_clear_handle_id (&self->marking_source, g_source_remove);
  self->marking_source =
      g_timeout_add_full (G_PRIORITY_LOW, LAYOUT_MILLISECONDS, mark_when_laid_out, self, NULL);
}

static void
stop_searching (RsSourcePanel *self)
{
  g_clear_handle_id (&self->marking_source, g_source_remove);
  g_cancellable_cancel (self->search);
  g_clear_object (&self->search);
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsSelection *selection = workspace->selection;
  RsSourcePanel *self = RS_SOURCE_PANEL (pane);
  const RsRun *run = rs_selection_get_run (selection);
  const RsInterval *interval = rs_selection_get_region (selection);
  self->line = interval->line;
  self->end_line = interval->end_line;
  if (changes == RS_CHANGED_INTERVAL && g_strcmp0 (interval->source, self->name) == 0) {
    mark_lines (self);
    return;
  }
  stop_searching (self);
  g_free (self->name);
  self->name = g_strdup (interval->source);
  gtk_widget_hide (self->scroller);
  rs_label_show_text (self->status, self->name != NULL ? _ ("Looking for the source…")
                                                       : _ ("This interval names no source file."));
  if (self->name == NULL)
    return;
  const char *folder = rs_choices_get_string (workspace->choices, "source-folder");
  self->search = g_cancellable_new ();
  rs_source_file_find_async (self->name, run->path, folder,
                             rs_choices_get_string (workspace->choices, "encoding"), self->search,
                             on_found, self);
}

static void
on_folder_chosen (GtkNativeDialog *dialog, int response, RsPane *pane)
{
  g_autofree char *folder = gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (dialog));
  if (response == GTK_RESPONSE_ACCEPT && folder != NULL)
    g_object_set (rs_pane_get_workspace (pane)->choices, "source-folder", folder, NULL);
}

static void
on_choose_folder (RsSourcePanel *self)
{
  GtkFileChooser *chooser = rs_file_chooser_new (GTK_WIDGET (self), _ ("Choose the Source Folder"),
                                                 GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                 G_CALLBACK (on_folder_chosen), self);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
follow_style (RsSourcePanel *self)
{
  gboolean dark = rs_widget_get_theme (GTK_WIDGET (self)).dark;
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (self->view));
  GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme (
      gtk_source_style_scheme_manager_get_default (), dark ? "oblivion" : "tango");
  if (scheme != gtk_source_buffer_get_style_scheme (buffer))
    gtk_source_buffer_set_style_scheme (buffer, scheme);
}

static void
rs_source_panel_destroy (GtkWidget *widget)
{
  RsSourcePanel *self = RS_SOURCE_PANEL (widget);
  stop_searching (self);
  g_clear_pointer (&self->name, g_free);
  g_signal_handlers_disconnect_by_func (self, follow_style, NULL);
  GTK_WIDGET_CLASS (rs_source_panel_parent_class)->destroy (widget);
}

static void
rs_source_panel_class_init (RsSourcePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  RS_PANE_CLASS (klass)->follows =
      RS_CHANGED_RUN | RS_CHANGED_INTERVAL | RS_CHANGED_SOURCE_FOLDER | RS_CHANGED_ENCODING;
  RS_PANE_CLASS (klass)->refresh = refresh;
  widget_class->destroy = rs_source_panel_destroy;
  gtk_source_init ();
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  rs_pane_class_set_template (klass, "source-panel");
  gtk_widget_class_bind_template_child (widget_class, RsSourcePanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, RsSourcePanel, status);
  gtk_widget_class_bind_template_child (widget_class, RsSourcePanel, view);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_folder);
}

static void
rs_source_panel_init (RsSourcePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  gtk_source_buffer_set_max_undo_levels (GTK_SOURCE_BUFFER (buffer), 0);
  self->lines_tag = gtk_text_buffer_create_tag (buffer, NULL, "paragraph-background-rgba",
                                                &(GdkRGBA){ 0.9, 0.62, 0, 0.22 }, NULL);
  g_signal_connect (self, "style-updated", G_CALLBACK (follow_style), NULL);
}
