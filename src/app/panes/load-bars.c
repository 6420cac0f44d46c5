#include "app/panes/load-bars.h"

#include <glib/gi18n.h>

#include "app/widgets/label.h"
#include "core/base/text.h"

#define POLL_MILLISECONDS 120
#define LONGEST_MESSAGE 600
/* Wrapping a longer label would be slow. "Copy All" gives the user the rest. */
#define MOST_ERRORS_SHOWN 12

struct _RsLoadBars {
  RsPane parent_instance;
  GtkWidget *progress_bar;
  GtkProgressBar *progress;
  GtkLabel *progress_label;
  GtkWidget *error_bar;
  GtkLabel *errors;
  GtkWidget *copy_errors;
  GtkWidget *stale_bar;
  GtkLabel *stale_label;
  guint poll_source;
};

G_DEFINE_TYPE (RsLoadBars, rs_load_bars, RS_TYPE_PANE)

/* The bar appears at the first poll, so that a quick load does not flash it. */
static gboolean
poll_progress (gpointer data)
{
  RsLoadBars *self = data;
  RsLoadQueue *loads = rs_pane_get_workspace (self)->loads;
  gtk_progress_bar_set_fraction (self->progress, rs_load_queue_get_progress (loads));
  gtk_widget_set_visible (self->progress_bar, rs_load_queue_is_busy (loads));
  return G_SOURCE_CONTINUE;
}

static void
show_progress (RsLoadBars *self, RsLoadQueue *loads)
{
  if (!rs_load_queue_is_busy (loads)) {
    g_clear_handle_id (&self->poll_source, g_source_remove);
    gtk_widget_hide (self->progress_bar);
    return;
  }
  g_autofree char *text = rs_load_queue_describe (loads);
  rs_label_show_text (self->progress_label, text);
  if (self->poll_source == 0)
    self->poll_source = g_timeout_add (POLL_MILLISECONDS, poll_progress, self);
}

static GString *
join_errors (RsErrors *errors, guint most)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < MIN (rs_errors_count (errors), most); i++) {
    g_autofree char *line = rs_text_shorten (rs_errors_get (errors, i), LONGEST_MESSAGE);
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", line);
  }
  return text;
}

static void
show_errors (RsLoadBars *self, RsErrors *errors)
{
  guint n = rs_errors_count (errors);
  g_autoptr (GString) text = join_errors (errors, MOST_ERRORS_SHOWN);
  if (n > MOST_ERRORS_SHOWN) {
    g_autofree char *heading = g_strdup_printf (
        g_dngettext (NULL, "%u error. The first are:", "%u errors. The first are:", n), n);
    g_string_prepend (g_string_prepend_c (text, '\n'), heading);
  }
  if (!g_str_equal (text->str, gtk_label_get_text (self->errors)))
    gtk_label_set_text (self->errors, text->str);
  gtk_widget_set_visible (self->copy_errors, n > MOST_ERRORS_SHOWN);
  gtk_widget_set_visible (self->error_bar, n > 0);
}

static RsDocument *
first_stale (RsLoadBars *self)
{
  const GPtrArray *documents = rs_open_runs_get_documents (rs_pane_get_workspace (self)->runs);
  for (guint i = 0; i < documents->len; i++)
    if (((RsDocument *) documents->pdata[i])->stale)
      return documents->pdata[i];
  return NULL;
}

static void
show_stale (RsLoadBars *self)
{
  const RsDocument *stale = first_stale (self);
  g_autofree char *text = stale != NULL
                              ? g_strdup_printf (_ ("The file of “%s” has been rewritten."),
                                                 rs_document_get_name (stale))
                              : NULL;
  rs_label_show_text (self->stale_label, text);
  gtk_widget_set_visible (self->stale_bar, stale != NULL);
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  show_progress (RS_LOAD_BARS (pane), workspace->loads);
  show_errors (RS_LOAD_BARS (pane), workspace->errors);
  show_stale (RS_LOAD_BARS (pane));
}

static void
on_cancel (RsLoadBars *self)
{
  rs_load_queue_cancel (rs_pane_get_workspace (self)->loads);
}

static void
on_error_response (RsLoadBars *self, int response)
{
  RsErrors *errors = rs_pane_get_workspace (self)->errors;
  if (response != GTK_RESPONSE_APPLY) {
    rs_errors_clear (errors);
    return;
  }
  g_autoptr (GString) text = join_errors (errors, G_MAXUINT);
  gtk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self), GDK_SELECTION_CLIPBOARD),
                          text->str, -1);
}

static void
on_stale_response (RsLoadBars *self, int response)
{
  RsLoadQueue *loads = rs_pane_get_workspace (self)->loads;
  RsDocument *stale = first_stale (self);
  if (stale == NULL)
    return;
  g_object_set (stale, "stale", FALSE, NULL);
  if (response == GTK_RESPONSE_ACCEPT)
    rs_load_queue_reload (loads, stale);
  else if (response == GTK_RESPONSE_APPLY)
    rs_load_queue_open_anew (loads, stale);
}

static void
release (RsPane *pane)
{
  g_clear_handle_id (&RS_LOAD_BARS (pane)->poll_source, g_source_remove);
}

static void
rs_load_bars_class_init (RsLoadBarsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  RS_PANE_CLASS (klass)->follows = RS_CHANGED_LOADING | RS_CHANGED_OPEN_RUNS;
  RS_PANE_CLASS (klass)->works_without_runs = TRUE;
  RS_PANE_CLASS (klass)->refresh = refresh;
  RS_PANE_CLASS (klass)->release = release;
  rs_pane_class_set_template (klass, "load-bars");
  gtk_widget_class_bind_template_child (widget_class, RsLoadBars, copy_errors);
  gtk_widget_class_bind_template_child (widget_class, RsLoadBars, error_bar);
  gtk_widget_class_bind_template_child (widget_class, RsLoadBars, errors);
  gtk_widget_class_bind_template_child (widget_class, RsLoadBars, progress);
  gtk_widget_class_bind_template_child (widget_class, RsLoadBars, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, RsLoadBars, progress_label);
  gtk_widget_class_bind_template_child (widget_class, RsLoadBars, stale_bar);
  gtk_widget_class_bind_template_child (widget_class, RsLoadBars, stale_label);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_error_response);
  gtk_widget_class_bind_template_callback (widget_class, on_stale_response);
}

static void
rs_load_bars_init (RsLoadBars *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
