#include "app/panes/side-panels.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/children.h"
#include "app/widgets/label.h"
#include "app/widgets/style.h"
#include "chart/catalogue.h"
#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/phrases.h"

struct _RsFindingsPanel {
  RsPane parent_instance;
  GtkContainer *list;
  GtkContainer *minor_list;
  GtkExpander *fold;
  GtkLabel *empty;
  GtkLabel *caveat;
  guint n_unfolded;
};

G_DEFINE_TYPE (RsFindingsPanel, rs_findings_panel, RS_TYPE_PANE)

/* A number in a circle, as the icicle chart marks the finding. */
static gboolean
draw_mark (GtkWidget *label, cairo_t *cr, gpointer is_minor)
{
  RsTheme theme = rs_widget_get_theme (label);
  RsColor color = rs_finding_color (&theme, is_minor != NULL);
  double width = gtk_widget_get_allocated_width (label);
  double height = gtk_widget_get_allocated_height (label);
  cairo_set_source_rgb (cr, color.red, color.green, color.blue);
  cairo_arc (cr, width / 2, height / 2, MIN (width, height) / 2, 0, 2 * G_PI);
  cairo_fill (cr);

  PangoLayout *layout = gtk_label_get_layout (GTK_LABEL (label));
  PangoRectangle text;
  pango_layout_get_pixel_extents (layout, &text, NULL);
  color = rs_color_for_text_on (color);
  cairo_set_source_rgb (cr, color.red, color.green, color.blue);
  cairo_move_to (cr, (width - text.width) / 2 - text.x, (height - text.height) / 2 - text.y);
  pango_cairo_show_layout (cr, layout);
  return TRUE;
}

static GtkWidget *
new_mark (const RsFinding *finding, guint number)
{
  GtkWidget *mark = g_object_new (GTK_TYPE_LABEL, "label", rs_format (number, RS_UNIT_NONE).text,
                                  "valign", GTK_ALIGN_START, "visible", TRUE, NULL);
  rs_widget_set_class (mark, "heading", TRUE);
  rs_widget_set_class (mark, "small", TRUE);
  int size = rs_widget_measure_text (mark, "10") + 2;
  gtk_widget_set_size_request (mark, size, size);
  g_signal_connect (mark, "draw", G_CALLBACK (draw_mark),
                    GINT_TO_POINTER (finding->severity == RS_SEVERITY_MINOR));
  return mark;
}

static const RsFinding *
finding_at (RsFindingsPanel *self, guint index)
{
  RsSelection *selection = rs_pane_get_workspace (self)->selection;
  return &g_array_index (rs_selection_get_document (selection)->findings, RsFinding, index);
}

static void
on_count_as_waiting (RsFindingsPanel *self, GtkButton *button)
{
  if (!rs_pane_takes_input (self))
    return;
  RsWorkspace *workspace = rs_pane_get_workspace (self);
  const RsRun *run = rs_selection_get_run (workspace->selection);
  const RsPollingLoop *loop = g_object_get_data (G_OBJECT (button), "loop");
  for (guint i = 0; i < loop->regions->len; i++)
    rs_workspace_count_region_as (
        workspace, run->intervals[g_array_index (loop->regions, guint, i)].name, loop->part);
}

static GtkWidget *
new_polling_button (RsFindingsPanel *self, RsPollingLoop *loop, const RsRun *run)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < loop->regions->len; i++)
    g_ptr_array_add (names, rs_phrase_name (run, g_array_index (loop->regions, guint, i)));
  g_autofree char *list = rs_phrase_list (names);
  g_autofree char *tooltip =
      g_strdup_printf (_ ("Count the own time of %s as communication in all open runs"), list);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Count Polling as Waiting"), "tooltip-text",
                    tooltip, "halign", GTK_ALIGN_START, "margin-top", 3, "visible", TRUE, NULL);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_bin_get_child (GTK_BIN (button))), PANGO_ELLIPSIZE_END);
  g_object_set_data (G_OBJECT (button), "loop", loop);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_count_as_waiting), self);
  return button;
}

static GtkWidget *
new_heading (const RsFinding *finding, guint number, const char *stake)
{
  GtkWidget *figure = g_object_new (
      GTK_TYPE_LABEL, "label", stake, "valign", GTK_ALIGN_CENTER, "tooltip-text",
      _ ("The wall time that could be saved, and its share of the run"), "visible", TRUE, NULL);
  rs_widget_set_class (figure, "small", TRUE);
  rs_widget_set_class (figure, finding->severity == RS_SEVERITY_MINOR ? "dim-label" : "heading",
                       TRUE);
  GtkWidget *heading = g_object_new (GTK_TYPE_BOX, "spacing", 6, "visible", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (heading), new_mark (finding, number));
  gtk_box_pack_start (GTK_BOX (heading), rs_paragraph_new (rs_finding_title (finding), "heading"),
                      TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (heading), figure);
  return heading;
}

/* A paragraph in which a no-break space keeps each number on one line with its unit. */
static GtkWidget *
new_sentences (const char *text, const char *style_class)
{
  g_autoptr (GRegex) gap = g_regex_new ("(?<=\\d) (?=\\pL{1,3}\\b)", 0, 0, NULL);
  g_autofree char *bound = g_regex_replace_literal (gap, text, -1, 0, "\u00a0", 0, NULL);
  return rs_paragraph_new (bound, style_class);
}

static GtkWidget *
new_row (RsFindingsPanel *self, guint index, const RsRun *run)
{
  const RsFinding *finding = finding_at (self, index);
  RsShortText time = rs_phrase_time (run, finding->time);
  g_autofree char *stake =
      isnan (finding->share)
          ? g_strdup (time.text)
          : g_strdup_printf ("%s · %s", time.text, rs_phrase_share (finding->share).text);
  g_autofree char *description = rs_finding_describe (finding, run);
  g_autofree char *advice = rs_finding_advise (finding, run);
  g_autofree char *name =
      g_strdup_printf ("%s (%s), %s. %s", rs_finding_title (finding),
                       rs_severity_label (finding->severity), stake, description);

  GtkContainer *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", 3, "margin", 9, "visible", TRUE, NULL);
  gtk_container_add (card, new_heading (finding, index + 1, stake));
  gtk_container_add (card, new_sentences (description, "small"));
  if (advice != NULL)
    gtk_container_add (card, new_sentences (advice, "remark"));
  if (finding->polling != NULL && finding->polling->regions->len > 0 && run->reclassifiable)
    gtk_container_add (card, new_polling_button (self, finding->polling, run));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", card, "visible", TRUE, NULL);
  rs_widget_set_accessible_name (row, name);
  return row;
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsFindingsPanel *self = RS_FINDINGS_PANEL (pane);
  const RsDocument *document = rs_selection_get_document (workspace->selection);
  guint n = document->findings->len;
  self->n_unfolded = rs_findings_count_unfolded (document->findings);
  rs_container_clear (self->list);
  rs_container_clear (self->minor_list);
  for (guint i = 0; i < n; i++)
    gtk_container_add (i < self->n_unfolded ? self->list : self->minor_list,
                       new_row (self, i, document->run));

  guint n_minor = n - self->n_unfolded;
  g_autofree char *label = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u minor finding", "%u minor findings", n_minor), n_minor);
  gtk_label_set_text (GTK_LABEL (gtk_expander_get_label_widget (self->fold)), label);
  gtk_widget_set_visible (GTK_WIDGET (self->fold), n_minor > 0);
  rs_label_show_text (self->empty, n == 0 ? document->headline->verdict : NULL);
  rs_label_show_text (self->caveat, document->headline->caveat);
}

static void
on_row_activated (RsFindingsPanel *self, GtkListBoxRow *row)
{
  if (!rs_pane_takes_input (self))
    return;
  RsWorkspace *workspace = rs_pane_get_workspace (self);
  RsSelection *selection = workspace->selection;
  gboolean is_folded = gtk_widget_get_parent (GTK_WIDGET (row)) == GTK_WIDGET (self->minor_list);
  const RsFinding *finding = finding_at (self, (guint) gtk_list_box_row_get_index (row) +
                                                   (is_folded ? self->n_unfolded : 0));
  rs_selection_set_ranks (selection, NULL);
  rs_selection_set_flags (selection, RS_VIEW_INCLUSIVE);
  rs_selection_set_interval (selection, finding->interval);
  RsChartRequest request = { .view = rs_selection_get_view (selection) };
  if (finding->kind == RS_FINDING_OUTLYING_STEPS) {
    g_object_set (workspace->choices, "page", "steps", NULL);
    rs_selection_set_steps (selection,
                            (RsStepRange){ finding->worst_step, finding->worst_step + 1 });
  } else if ((finding->ranks != NULL || finding->metric != NULL) &&
             rs_selection_get_run (selection)->n_locations > 1 &&
             rs_chart_family_applies (RS_CHARTS_RANKS, &request)) {
    g_object_set (workspace->choices, "page", "ranks", "ranks-metric",
                  finding->metric != NULL ? finding->metric->id : "", NULL);
  } else {
    g_object_set (workspace->choices, "page", "breakdown", NULL);
  }
}

static void
rs_findings_panel_class_init (RsFindingsPanelClass *klass)
{
  RS_PANE_CLASS (klass)->follows = RS_CHANGED_RUN;
  RS_PANE_CLASS (klass)->refresh = refresh;
}

static GtkContainer *
new_list (RsFindingsPanel *self, const char *name)
{
  GtkWidget *list =
      g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "visible", TRUE, NULL);
  rs_widget_set_class (list, "findings", TRUE);
  rs_widget_set_accessible_name (list, name);
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_row_activated), self);
  return GTK_CONTAINER (list);
}

static GtkLabel *
new_note (const char *style_class)
{
  GtkWidget *label = rs_paragraph_new ("", style_class);
  g_object_set (label, "margin", 9, NULL);
  return GTK_LABEL (label);
}

static void
rs_findings_panel_init (RsFindingsPanel *self)
{
  GtkContainer *column = rs_pane_add_column (RS_PANE (self), 0);
  self->list = new_list (self, _ ("Findings"));
  self->minor_list = new_list (self, _ ("Minor findings"));
  self->empty = new_note (NULL);
  self->caveat = new_note ("remark");
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "margin", 6, "visible", TRUE, NULL);
  self->fold = g_object_new (GTK_TYPE_EXPANDER, "label-widget", label, "margin-start", 9, NULL);
  /* The list is not put inside the expander, where it would be indented. */
  g_object_bind_property (self->fold, "expanded", self->minor_list, "visible",
                          G_BINDING_SYNC_CREATE);
  gtk_container_add (column, GTK_WIDGET (self->empty));
  gtk_container_add (column, GTK_WIDGET (self->list));
  gtk_container_add (column, GTK_WIDGET (self->fold));
  gtk_container_add (column, GTK_WIDGET (self->minor_list));
  gtk_container_add (column, GTK_WIDGET (self->caveat));
}
