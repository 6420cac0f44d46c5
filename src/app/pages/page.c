#include "app/pages/page.h"

#include <glib/gi18n.h>

#include "app/widgets/check-list.h"
#include "app/widgets/children.h"
#include "app/widgets/metric-chooser.h"
#include "app/widgets/picker.h"
#include "app/widgets/style.h"
#include "app/widgets/switcher.h"
#include "app/widgets/table-view.h"
#include "core/tables/catalogue.h"
#include "core/workspace/interval-table.h"

#define STUDY_CHANGED (RS_CHANGED_COMPARISON | RS_CHANGED_SCALING | RS_CHANGED_OPEN_RUNS)

typedef struct {
  RsChartView *view;
  RsSwitcher *switcher; /* of charts, or NULL */
  RsScene *scene;
} RsPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (RsPage, rs_page, RS_TYPE_PANE)

static RsPagePrivate *
private_of (gpointer self)
{
  return rs_page_get_instance_private (RS_PAGE (self));
}

static const char *
choice_of (const RsPageClass *klass, const char *ending)
{
  g_autofree char *name = g_strconcat (klass->name, ending, NULL);
  return g_intern_string (name);
}

const RsScene *
rs_page_get_scene (gpointer self)
{
  return private_of (self)->scene;
}

RsChartView *
rs_page_get_chart_view (RsPage *self)
{
  return private_of (self)->view;
}

RsSceneKind
rs_page_class_get_kind (const RsPageClass *klass)
{
  return klass->charts == RS_CHARTS_COMPARE   ? RS_SCENE_COMPARISON
         : klass->charts == RS_CHARTS_SCALING ? RS_SCENE_SCALING
                                              : RS_SCENE_RUN;
}

gboolean
rs_page_is_about_one_run (RsPage *self)
{
  return rs_page_class_get_kind (RS_PAGE_GET_CLASS (self)) == RS_SCENE_RUN;
}

static gboolean
offers_chart (const RsPageClass *klass, const RsChartType *type, const RsChartRequest *request)
{
  return rs_chart_type_applies (type, request) &&
         (klass->is_useful == NULL || klass->is_useful (type, request));
}

static const RsChartType *
default_chart (const RsPageClass *klass, const RsChartRequest *request)
{
  const RsChartType *usual = rs_chart_type_default (klass->charts, request);
  return klass->choose_default != NULL ? klass->choose_default (usual, request) : usual;
}

gboolean
rs_page_applies_to (RsPage *self, RsView *view)
{
  const RsPageClass *klass = RS_PAGE_GET_CLASS (self);
  RsChartRequest request = { .view = view };
  return !rs_page_is_about_one_run (self) ||
         (rs_chart_family_applies (klass->charts, &request) &&
          offers_chart (klass, default_chart (klass, &request), &request));
}

const RsChartType *
rs_page_class_choose_chart (const RsPageClass *klass, const RsScene *scene, RsChartRequest *request)
{
  *request = (RsChartRequest){
    .view = scene->view,
    .comparison = scene->comparison,
    .scaling = scene->scaling,
    .run_name = scene->run_name,
    .interval = scene->interval,
    .selected_steps = scene->steps,
    .findings = scene->findings,
    .search = rs_choices_get_string (scene->choices, "search"),
    .zoom = { rs_choices_get_double (scene->choices, choice_of (klass, "-from")),
              rs_choices_get_double (scene->choices, choice_of (klass, "-to")) },
  };
  const RsChartType *type = rs_chart_type_find (
      klass->charts, rs_choices_get_string (scene->choices, choice_of (klass, "-chart")));
  if (type == NULL || !offers_chart (klass, type, request))
    type = default_chart (klass, request);
  if (klass->fill_request != NULL)
    klass->fill_request (scene, type, request);
  return type;
}

int
rs_page_get_natural_height (RsPage *self, int width)
{
  RsPagePrivate *priv = private_of (self);
  if (priv->scene == NULL || rs_scene_is_empty (priv->scene))
    return 0;
  RsChartRequest request;
  const RsPageClass *klass = RS_PAGE_GET_CLASS (self);
  const RsChartType *type = rs_page_class_choose_chart (klass, priv->scene, &request);
  /* A chart that is rebuilt for each selection changes its height with it, so there is no one
   * height to fit it to. */
  if (type->update == NULL && type != default_chart (klass, &request))
    return 0;
  int chart = rs_chart_view_get_natural_height (priv->view, width);
  int least = 0;
  int least_of_chart = 0;
  gtk_widget_get_preferred_height (GTK_WIDGET (self), &least, NULL);
  gtk_widget_get_preferred_height (GTK_WIDGET (priv->view), &least_of_chart, NULL);
  return chart > 0 ? chart + least - least_of_chart : 0;
}

static void
show_chart (RsPage *self, RsChanges changes)
{
  RsPagePrivate *priv = private_of (self);
  const RsPageClass *klass = RS_PAGE_GET_CLASS (self);
  RsChartRequest request;
  const RsChartType *type = rs_page_class_choose_chart (klass, priv->scene, &request);
  const RsChartType *offered = NULL;
  for (guint i = 0; priv->switcher != NULL && (offered = rs_chart_type_at (klass->charts, i)); i++)
    rs_switcher_offer (priv->switcher, offered->name, _ (offered->label), _ (offered->description),
                       offers_chart (klass, offered, &request));
  if (priv->switcher != NULL)
    rs_switcher_show (priv->switcher, type->name);

  RsChanges matters = RS_CHANGED_RUN | RS_CHANGED_VIEW | RS_CHANGED_CHART | STUDY_CHANGED |
                      (type->options & RS_CHART_INTERVAL ? RS_CHANGED_INTERVAL : 0) |
                      (type->options & RS_CHART_STEP_RANGES ? RS_CHANGED_STEPS : 0) |
                      (type->options & RS_CHART_SEARCH ? RS_CHANGED_OUTLINE : 0);
  RsChart *chart = rs_chart_view_get_chart (priv->view);
  if (!(changes & (matters | RS_CHANGED_ZOOM)))
    return;
  if ((changes & matters) &&
      ((changes & (RS_CHANGED_RUN | STUDY_CHANGED)) || !rs_chart_update (chart, type, &request)))
    chart = rs_chart_new (type, &request);
  else
    rs_chart_set_zoom (chart, request.zoom);
  rs_chart_view_set_chart (priv->view, chart);
  rs_chart_view_set_marks_steps (priv->view, (type->options & RS_CHART_STEP_RANGES) != 0);
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsPage *self = RS_PAGE (pane);
  RsPagePrivate *priv = private_of (self);
  const RsPageClass *klass = RS_PAGE_GET_CLASS (self);
  g_autoptr (RsScene) scene =
      rs_workspace_request_scene (workspace, rs_page_class_get_kind (klass));
  rs_widget_set_class (GTK_WIDGET (self), "outdated", scene == NULL && priv->scene != NULL);
  changes &= ~STUDY_CHANGED;
  if (scene != NULL && scene != priv->scene) {
    changes |= scene->kind != RS_SCENE_RUN ? RS_PANE_GET_CLASS (self)->follows : 0;
    if (priv->scene != NULL && g_strcmp0 (scene->run_name, priv->scene->run_name) != 0)
      changes |= RS_CHANGED_RUN;
    g_clear_pointer (&priv->scene, rs_scene_unref);
    priv->scene = g_steal_pointer (&scene);
  }
  if (klass->show != NULL)
    klass->show (self, priv->scene != NULL ? priv->scene : &(RsScene){ 0 }, changes);
  if (priv->scene == NULL)
    rs_chart_view_set_chart (priv->view, rs_message_chart_new (_ ("Calculating…"), ""));
  else if (rs_scene_is_empty (priv->scene))
    rs_chart_view_set_chart (
        priv->view, rs_message_chart_new (_ (klass->empty_title), priv->scene->error != NULL
                                                                      ? priv->scene->error->message
                                                                      : _ (klass->empty_hint)));
  else
    show_chart (self, changes);
}

static void
release (RsPane *pane)
{
  RsPagePrivate *priv = private_of (pane);
  if (priv->scene == NULL)
    return;
  if (RS_PAGE_GET_CLASS (pane)->show != NULL && !rs_page_is_about_one_run (RS_PAGE (pane)))
    RS_PAGE_GET_CLASS (pane)->show (RS_PAGE (pane), &(RsScene){ 0 }, STUDY_CHANGED);
  rs_chart_view_set_chart (priv->view, NULL);
  g_clear_pointer (&priv->scene, rs_scene_unref);
}

static gboolean
takes_input (RsPage *self)
{
  return rs_pane_takes_input (self) && private_of (self)->scene != NULL &&
         !rs_scene_is_empty (private_of (self)->scene);
}

static void
on_picked (RsPage *self, const RsHit *hit, gboolean extend)
{
  if (takes_input (self) && RS_PAGE_GET_CLASS (self)->pick != NULL)
    RS_PAGE_GET_CLASS (self)->pick (self, private_of (self)->scene, hit, extend);
}

static void
on_zoomed (RsPage *self)
{
  const RsPageClass *klass = RS_PAGE_GET_CLASS (self);
  RsZoom zoom = rs_chart_get_zoom (rs_chart_view_get_chart (private_of (self)->view));
  if (takes_input (self))
    g_object_set (rs_pane_get_workspace (self)->choices, choice_of (klass, "-from"), zoom.from,
                  choice_of (klass, "-to"), zoom.to, NULL);
}

static void
on_steps_marked (RsPage *self, guint first, guint end)
{
  if (takes_input (self))
    rs_selection_set_steps (rs_pane_get_workspace (self)->selection, (RsStepRange){ first, end });
}

static void
attach (RsPane *pane, RsWorkspace *workspace)
{
  RsPagePrivate *priv = private_of (pane);
  const RsPageClass *klass = RS_PAGE_GET_CLASS (pane);
  g_autoptr (GPtrArray) widgets = rs_widget_list_descendants (GTK_WIDGET (pane));
  for (guint i = 0; i < widgets->len; i++) {
    gpointer widget = widgets->pdata[i];
    if (RS_IS_CHART_VIEW (widget))
      priv->view = widget;
    if (RS_IS_SWITCHER (widget))
      rs_switcher_bind (widget, workspace->choices, gtk_widget_get_name (widget));
    if (g_str_equal (gtk_widget_get_name (widget), choice_of (klass, "-chart")))
      priv->switcher = widget;
    if (RS_IS_TABLE_VIEW (widget))
      g_object_bind_property (workspace->choices, choice_of (klass, "-sort"), widget, "sort",
                              G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  }
  g_signal_connect_swapped (priv->view, "picked", G_CALLBACK (on_picked), pane);
  g_signal_connect_swapped (priv->view, "zoomed", G_CALLBACK (on_zoomed), pane);
  g_signal_connect_swapped (priv->view, "steps-marked", G_CALLBACK (on_steps_marked), pane);
}

/* The exported table always ends with the columns of means, so they are not asked for here. */
static RsTable *
new_interval_table (const RsScene *scene)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  for (const char *const *id = rs_choices_get_list (scene->choices, "columns");
       id != NULL && *id != NULL; id++)
    if (!g_str_has_prefix (*id, "mean_"))
      g_ptr_array_add (columns, (gpointer) *id);
  if (rs_scene_get_metric (scene) != NULL)
    g_ptr_array_add (columns, (gpointer) rs_scene_get_metric (scene)->id);
  g_ptr_array_add (columns, NULL);
  RsTableRequest request = { .view = scene->view,
                             .outline = rs_scene_get_outline (scene),
                             .columns = (const char *const *) columns->pdata };
  return rs_table_type_create (rs_table_type_find (RS_TABLES_RUN, "tree"), &request);
}

void
rs_page_class_set_up (gpointer klass, const char *name, RsChartFamily charts)
{
  g_autofree char *template = g_strconcat (name, "-page", NULL);
  RS_PAGE_CLASS (klass)->name = name;
  RS_PAGE_CLASS (klass)->charts = charts;
  RsSceneKind kind = rs_page_class_get_kind (klass);
  RS_PANE_CLASS (klass)->follows =
      RS_CHANGED_CHART | RS_CHANGED_TABLE | RS_CHANGED_ZOOM |
      (kind == RS_SCENE_RUN ? RS_CHANGED_SELECTION | RS_CHANGED_OUTLINE | RS_CHANGED_OPEN_RUNS
       : kind == RS_SCENE_COMPARISON ? RS_CHANGED_COMPARISON | RS_CHANGED_OPEN_RUNS
                                     : RS_CHANGED_SCALING | RS_CHANGED_OPEN_RUNS);
  rs_pane_class_set_template (klass, template);
}

static void
rs_page_class_init (RsPageClass *klass)
{
  RS_PANE_CLASS (klass)->attach = attach;
  RS_PANE_CLASS (klass)->refresh = refresh;
  RS_PANE_CLASS (klass)->release = release;
  klass->new_table = new_interval_table;
  g_type_ensure (RS_TYPE_CHART_VIEW);
  g_type_ensure (RS_TYPE_CHECK_LIST);
  g_type_ensure (RS_TYPE_METRIC_CHOOSER);
  g_type_ensure (RS_TYPE_PICKER);
  g_type_ensure (RS_TYPE_SWITCHER);
  g_type_ensure (RS_TYPE_TABLE_VIEW);
}

static void
rs_page_init (RsPage *self)
{
}
