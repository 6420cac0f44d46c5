#include "app/pages/pages.h"

#include <glib/gi18n.h>

#include "app/pages/scaling-controls.h"
#include "app/widgets/label.h"
#include "app/widgets/style.h"
#include "app/widgets/table-view.h"
#include "core/analysis/scaling/forecast.h"
#include "core/tables/catalogue.h"
#include "core/tables/compare/scaling-tables.h"
#include "core/workspace/table-order.h"

#define MOST_INTERVALS 20

struct _RsScalingPage {
  RsPage parent_instance;
  GtkWidget *bar;
  GtkWidget *prediction;
  GtkEntry *predict;
  RsScalingControls *controls;
  GtkWidget *tables;
  GtkLabel *notes;
  GtkLabel *caption;
  RsTableView *table;
};

G_DEFINE_TYPE (RsScalingPage, rs_scaling_page, RS_TYPE_PAGE)

static gboolean
is_chart (const RsChartType *type, const char *name)
{
  return g_str_equal (type->name, name);
}

static gboolean
shows_only_one_series (const RsChartType *type)
{
  return is_chart (type, "breakdown") || is_chart (type, "pop");
}

static void
fill_request (const RsScene *scene, const RsChartType *type, RsChartRequest *request)
{
  const char *label = rs_choices_get_string (scene->choices, "scaling-series");
  request->hidden_lines = rs_choices_get_list (scene->choices, "scaling-hidden");
  request->one_series = shows_only_one_series (type);
  request->series = rs_scaling_longest_series (scene->scaling);
  for (guint i = 0; i < scene->scaling->n_series; i++) {
    if (g_strcmp0 (scene->scaling->series[i].plain_label, label) == 0) {
      request->one_series = TRUE;
      request->series = i;
    }
  }
}

/* The chart in view, and the request for a table about the same series. */
static const RsChartType *
choose_view (const RsScene *scene, RsTableRequest *request)
{
  RsChartRequest chart;
  const RsChartType *type =
      rs_page_class_choose_chart (g_type_class_peek (rs_scaling_page_get_type ()), scene, &chart);
  *request = (RsTableRequest){ .scaling = scene->scaling,
                               .one_series = chart.one_series,
                               .series = chart.series,
                               .most_rows = MOST_INTERVALS };
  return type;
}

/* Each chart is paired with the table of the same name, or else with the table of points. */
static RsTable *
create_table (const char *name, const RsTableRequest *request)
{
  const RsTableType *type = rs_table_type_find (RS_TABLES_SCALING, name);
  return rs_table_type_create (type != NULL ? type : rs_table_type_at (RS_TABLES_SCALING, 0),
                               request);
}

/* The Efficiency chart is paired with the intervals that stop scaling, if there are any. */
static RsTable *
new_unsorted_table (const RsScene *scene)
{
  RsTableRequest request;
  const RsChartType *type = choose_view (scene, &request);
  request.each_repeat = rs_choices_get_boolean (scene->choices, "scaling-each-repeat");
  if (is_chart (type, "efficiency") &&
      rs_table_type_applies (rs_table_type_find (RS_TABLES_SCALING, "intervals"), &request)) {
    g_autoptr (RsTable) stalls = create_table ("intervals", &request);
    if (rs_table_get_n_rows (stalls) > 0)
      return g_steal_pointer (&stalls);
  }
  return create_table (type->name, &request);
}

static RsTable *
new_table (const RsScene *scene)
{
  return rs_table_sorted (new_unsorted_table (scene),
                          rs_sort_parse (rs_choices_get_string (scene->choices, "scaling-sort")));
}

static char *
summarise (const RsScene *scene)
{
  RsTableRequest request;
  if (is_chart (choose_view (scene, &request), "model"))
    return rs_scaling_describe_forecast (scene->scaling, request.series);
  return request.one_series ? rs_scaling_describe (scene->scaling, request.series)
                            : rs_scaling_summary (scene->scaling);
}

static void
show_prediction (RsScalingPage *self, const RsScene *scene, guint series)
{
  const char *chosen = rs_choices_get_string (scene->choices, "scaling-predict");
  g_autoptr (GArray) targets = rs_scaling_list_targets (scene->scaling, series);
  gtk_entry_set_placeholder_text (self->predict,
                                  rs_against_format (g_array_index (targets, double, 0)).text);
  if (g_strcmp0 (gtk_entry_get_text (self->predict), chosen) != 0)
    gtk_entry_set_text (self->predict, chosen != NULL ? chosen : "");
  rs_widget_set_class (GTK_WIDGET (self->predict), "error", FALSE);
}

static void
show_view (RsScalingPage *self, const RsScene *scene)
{
  RsTableRequest request;
  const RsChartType *type = choose_view (scene, &request);
  rs_scaling_controls_show_series (self->controls, scene->scaling,
                                   request.one_series ? request.series : RS_ALL_SERIES,
                                   !shows_only_one_series (type));
  gtk_widget_set_visible (self->prediction, is_chart (type, "model"));
  show_prediction (self, scene, request.series);
  RsTable *table = new_unsorted_table (scene);
  rs_label_show_text (self->caption, rs_table_get_title (table));
  rs_table_view_set_table (self->table, table);
}

static void
show (RsPage *page, const RsScene *scene, RsChanges changes)
{
  RsScalingPage *self = RS_SCALING_PAGE (page);
  const RsScaling *scaling = scene->scaling;
  g_autofree char *notes = scaling != NULL ? g_strjoinv (" ", scaling->notes) : NULL;
  rs_label_show_text (self->notes, notes);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notes), gtk_label_get_text (self->notes));
  /* The controls stay even without a study, so that the user can undo the choice that caused
   * that. */
  gtk_widget_set_visible (GTK_WIDGET (self->controls), scene->properties != NULL);
  gtk_widget_set_visible (self->bar, scaling != NULL);
  gtk_widget_set_visible (self->tables, scaling != NULL);
  if (scene->properties != NULL && (changes & RS_CHANGED_SCALING))
    rs_scaling_controls_show (self->controls, rs_pane_get_workspace (self), scene);
  if (scaling == NULL)
    rs_table_view_set_table (self->table, NULL);
  else if (changes & RS_CHANGED_TABLE)
    show_view (self, scene);
}

/* A click on the legend hides or shows a line. A click on a point selects its run. */
static void
pick (RsPage *page, const RsScene *scene, const RsHit *hit, gboolean extend)
{
  RsWorkspace *workspace = rs_pane_get_workspace (page);
  if (hit->column_id != NULL)
    rs_choices_list_put (
        workspace->choices, "scaling-hidden", hit->column_id,
        !rs_choices_list_has (workspace->choices, "scaling-hidden", hit->column_id));
  if (hit->run == RS_NOTHING)
    return;
  RsDocument *document = rs_open_runs_find (
      workspace->runs, rs_aligned_runs_typical_run (scene->scaling->aligned_runs, hit->run));
  if (document != NULL)
    rs_selection_set_document (workspace->selection, document);
}

static void
on_predict_activate (RsScalingPage *self)
{
  const char *text = gtk_entry_get_text (self->predict);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) targets = rs_against_parse_list (text, FALSE, &error);
  rs_widget_set_class (GTK_WIDGET (self->predict), "error", targets == NULL);
  if (targets != NULL)
    rs_pane_choose (self, "scaling-predict", text);
  else
    rs_pane_notify (self, error->message);
}

static void
rs_scaling_page_class_init (RsScalingPageClass *klass)
{
  RsPageClass *page_class = RS_PAGE_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (RS_TYPE_SCALING_CONTROLS);
  rs_page_class_set_up (klass, "scaling", RS_CHARTS_SCALING);
  page_class->empty_title = N_ ("No scaling to show yet");
  page_class->empty_hint = N_ ("Open runs of one program with different ranks, threads or sizes.");
  page_class->fill_request = fill_request;
  page_class->new_table = new_table;
  page_class->summarise = summarise;
  page_class->show = show;
  page_class->pick = pick;
  gtk_widget_class_bind_template_child (widget_class, RsScalingPage, bar);
  gtk_widget_class_bind_template_child (widget_class, RsScalingPage, caption);
  gtk_widget_class_bind_template_child (widget_class, RsScalingPage, controls);
  gtk_widget_class_bind_template_child (widget_class, RsScalingPage, notes);
  gtk_widget_class_bind_template_child (widget_class, RsScalingPage, predict);
  gtk_widget_class_bind_template_child (widget_class, RsScalingPage, prediction);
  gtk_widget_class_bind_template_child (widget_class, RsScalingPage, table);
  gtk_widget_class_bind_template_child (widget_class, RsScalingPage, tables);
  gtk_widget_class_bind_template_callback (widget_class, on_predict_activate);
}

static void
rs_scaling_page_init (RsScalingPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
