#include "app/pages/pages.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/metric-chooser.h"
#include "core/analysis/known-values.h"
#include "core/workspace/interval-table.h"

struct _RsBreakdownPage {
  RsPage parent_instance;
  RsMetricChooser *metric;
  GtkWidget *switcher;
  GtkWidget *zoom_out;
  gboolean shows_hot_spots;
  gboolean has_saved_shape; /* saved work has just restored both the chart and the table */
};

G_DEFINE_TYPE (RsBreakdownPage, rs_breakdown_page, RS_TYPE_PAGE)

static void
fill_request (const RsScene *scene, const RsChartType *type, RsChartRequest *request)
{
  request->metric = rs_scene_get_metric (scene);
}

static void
offer_metrics (RsBreakdownPage *self, const RsRun *run)
{
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  for (guint i = 0; i < run->metrics.n; i++)
    if (run->metrics.items[i]->role != RS_ROLE_WALL_TIME &&
        rs_metric_can_replace_time (run->metrics.items[i]))
      g_ptr_array_add (metrics, run->metrics.items[i]);
  rs_metric_chooser_fill (
      self->metric, rs_run_role (run, RS_ROLE_WALL_TIME) != NULL ? _ ("Time") : NULL, metrics);
  gtk_widget_set_visible (GTK_WIDGET (self->metric), metrics->len > 0);
}

/* The flat table explains the Hot Spots chart, so the table turns flat when that chart appears, and
 * top-down when it goes. */
static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsBreakdownPage *self = RS_BREAKDOWN_PAGE (pane);
  g_autoptr (RsScene) scene = rs_workspace_request_scene (workspace, RS_SCENE_RUN);
  RsChartRequest request;
  const RsChartType *type = rs_page_class_choose_chart (RS_PAGE_GET_CLASS (pane), scene, &request);
  gboolean shows_hot_spots =
      g_str_equal (type->name, "hotspots") && !rs_view_lacks_own_times (scene->view);
  if (shows_hot_spots != self->shows_hot_spots && !self->has_saved_shape)
    g_object_set (workspace->selection, "flat", shows_hot_spots, NULL);
  self->shows_hot_spots = shows_hot_spots;
  self->has_saved_shape = FALSE;
  RS_PANE_CLASS (rs_breakdown_page_parent_class)->refresh (pane, workspace, changes);
}

static void
on_opened (RsBreakdownPage *self, GStrv paths, GPtrArray *documents, const char *page)
{
  RsChoices *choices = rs_pane_get_workspace (self)->choices;
  self->has_saved_shape = g_strcmp0 (page, RS_PAGE_AS_SAVED) == 0 &&
                          g_strcmp0 (rs_choices_get_string (choices, "page"), "breakdown") == 0;
}

static void
attach (RsPane *pane, RsWorkspace *workspace)
{
  RS_PANE_CLASS (rs_breakdown_page_parent_class)->attach (pane, workspace);
  g_signal_connect_object (workspace->loads, "opened", G_CALLBACK (on_opened), pane,
                           G_CONNECT_SWAPPED);
}

static void
show (RsPage *page, const RsScene *scene, RsChanges changes)
{
  RsBreakdownPage *self = RS_BREAKDOWN_PAGE (page);
  RsChartRequest request;
  const RsChartType *type = rs_page_class_choose_chart (RS_PAGE_GET_CLASS (page), scene, &request);
  if (changes & RS_CHANGED_RUN)
    offer_metrics (self, rs_view_get_run (scene->view));
  gtk_widget_set_visible (self->switcher, rs_view_get_run (scene->view)->n_intervals > 1);
  rs_metric_chooser_show (self->metric, request.metric != NULL ? request.metric->id : NULL);
  gtk_widget_set_visible (self->zoom_out, (type->options & RS_CHART_ZOOM) &&
                                              !rs_zoom_is_all (rs_zoom_settle (request.zoom, 0)));
}

static void
pick (RsPage *page, const RsScene *scene, const RsHit *hit, gboolean extend)
{
  if (hit->interval != RS_NOTHING)
    rs_selection_set_interval (rs_pane_get_workspace (page)->selection, hit->interval);
  if (hit->finding != RS_NOTHING)
    g_action_group_activate_action (G_ACTION_GROUP (gtk_widget_get_toplevel (GTK_WIDGET (page))),
                                    "panel", g_variant_new_string ("findings"));
}

static void
on_metric_chosen (RsPage *page, const char *id)
{
  rs_pane_choose (page, "breakdown-metric", id);
  rs_chart_view_zoom (rs_page_get_chart_view (page), 0, NAN);
}

static void
on_zoom_out (RsPage *page)
{
  rs_chart_view_zoom (rs_page_get_chart_view (page), 0, NAN);
}

static void
rs_breakdown_page_class_init (RsBreakdownPageClass *klass)
{
  RsPageClass *page_class = RS_PAGE_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  rs_page_class_set_up (klass, "breakdown", RS_CHARTS_BREAKDOWN);
  RS_PANE_CLASS (klass)->attach = attach;
  RS_PANE_CLASS (klass)->refresh = refresh;
  page_class->fill_request = fill_request;
  page_class->show = show;
  page_class->pick = pick;
  gtk_widget_class_bind_template_child (widget_class, RsBreakdownPage, metric);
  gtk_widget_class_bind_template_child (widget_class, RsBreakdownPage, switcher);
  gtk_widget_class_bind_template_child (widget_class, RsBreakdownPage, zoom_out);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_out);
}

static void
rs_breakdown_page_init (RsBreakdownPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
