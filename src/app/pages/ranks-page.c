#include "app/pages/pages.h"

#include <glib/gi18n.h>

#include "app/widgets/metric-chooser.h"

struct _RsRanksPage {
  RsPage parent_instance;
  RsMetricChooser *metric;
  GtkWidget *threads;
};

G_DEFINE_TYPE (RsRanksPage, rs_ranks_page, RS_TYPE_PAGE)

static void
fill_request (const RsScene *scene, const RsChartType *type, RsChartRequest *request)
{
  const RsRun *run = rs_view_get_run (scene->view);
  const RsMetric *metric =
      rs_metric_set_find (&run->metrics, rs_choices_get_string (scene->choices, "ranks-metric"));
  request->threads = rs_choices_get_boolean (scene->choices, "ranks-threads");
  if (metric != NULL && rs_chart_type_takes_metric (type, run, metric))
    request->metric = metric;
  else if (run->metrics.n_parts == 0)
    request->metric = rs_run_main_metric (run);
}

/* A single bar says nothing, so the page is hidden unless the run has no Breakdown page either. */
static gboolean
is_useful (const RsChartType *type, const RsChartRequest *request)
{
  return rs_view_get_run (request->view)->n_locations > 1 ||
         !rs_chart_family_applies (RS_CHARTS_BREAKDOWN, request);
}

static void
show (RsPage *page, const RsScene *scene, RsChanges changes)
{
  RsRanksPage *self = RS_RANKS_PAGE (page);
  const RsRun *run = rs_view_get_run (scene->view);
  RsChartRequest request;
  const RsChartType *type = rs_page_class_choose_chart (RS_PAGE_GET_CLASS (page), scene, &request);
  if (changes & RS_CHANGED_RUN) {
    g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
    for (guint i = 0; i < run->metrics.n; i++)
      if (rs_chart_type_takes_metric (type, run, run->metrics.items[i]))
        g_ptr_array_add (metrics, run->metrics.items[i]);
    rs_metric_chooser_fill (self->metric, run->metrics.n_parts > 0 ? _ ("Overview") : NULL,
                            metrics);
  }
  rs_metric_chooser_show (self->metric, request.metric != NULL ? request.metric->id : NULL);
  gtk_widget_set_visible (self->threads,
                          (rs_chart_type_options_for (type, &request) & RS_CHART_THREADS) != 0);
}

static void
pick (RsPage *page, const RsScene *scene, const RsHit *hit, gboolean extend)
{
  RsSelection *selection = rs_pane_get_workspace (page)->selection;
  if (hit->slot != RS_NOTHING)
    rs_selection_pick_rank (selection, hit->slot, extend);
  else if (hit->interval != RS_NOTHING)
    rs_selection_set_interval (selection, hit->interval);
}

static void
on_metric_chosen (RsRanksPage *self, const char *id)
{
  rs_pane_choose (self, "ranks-metric", id);
}

static void
rs_ranks_page_class_init (RsRanksPageClass *klass)
{
  RsPageClass *page_class = RS_PAGE_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  rs_page_class_set_up (klass, "ranks", RS_CHARTS_RANKS);
  page_class->fill_request = fill_request;
  page_class->is_useful = is_useful;
  page_class->show = show;
  page_class->pick = pick;
  gtk_widget_class_bind_template_child (widget_class, RsRanksPage, metric);
  gtk_widget_class_bind_template_child (widget_class, RsRanksPage, threads);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
}

static void
rs_ranks_page_init (RsRanksPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
