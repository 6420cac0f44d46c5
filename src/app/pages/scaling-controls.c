#include "app/pages/scaling-controls.h"

#include <glib/gi18n.h>

#include "app/resource-path.h"
#include "app/widgets/check-list.h"
#include "app/widgets/label.h"
#include "app/widgets/metric-chooser.h"
#include "app/widgets/picker.h"
#include "app/widgets/style.h"
#include "chart/canvas/hit.h"

/* A fact with more values than this identifies single runs, and is of no use for grouping them. */
#define MOST_VALUES 40

struct _RsScalingControls {
  GtkBox parent_instance;
  RsMetricChooser *metric;
  GtkWidget *against_label;
  RsPicker *against;
  RsPicker *series;
  GtkWidget *weak;
  GtkWidget *filter;
  GtkLabel *filter_label;
  GtkWidget *menu;
  RsCheckList *groups; /* a line for each property, by its id */

  RsWorkspace *workspace;
  /* What the pickers' entries stand for. */
  GStrv against_ids;
  GStrv series_ids;
};

G_DEFINE_TYPE (RsScalingControls, rs_scaling_controls, GTK_TYPE_BOX)

static void
show_metrics (RsScalingControls *self, const RsScene *scene)
{
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint r = 0; r < scene->runs->len; r++) {
    const RsMetricSet *set = &((const RsRun *) scene->runs->pdata[r])->metrics;
    for (guint i = 0; i < set->n; i++)
      if (set->items[i]->role != RS_ROLE_WALL_TIME &&
          g_hash_table_add (seen, (gpointer) set->items[i]->id))
        g_ptr_array_add (metrics, set->items[i]);
  }
  rs_metric_chooser_fill (self->metric, _ ("Time"), metrics);
  rs_metric_chooser_show (self->metric, rs_choices_get_string (scene->choices, "scaling-metric"));
}

static void
show_against (RsScalingControls *self, const RsScene *scene, const char *shown)
{
  g_autoptr (GPtrArray) properties = rs_against_list (scene->settings, scene->runs);
  g_autofree const char **labels = g_new0 (const char *, properties->len + 1);
  guint active = 0;
  g_strfreev (self->against_ids);
  self->against_ids = g_new0 (char *, properties->len + 1);
  for (guint i = 0; i < properties->len; i++) {
    const RsProperty *property = properties->pdata[i];
    labels[i] = property->label;
    self->against_ids[i] = g_strdup (property->id);
    active = g_strcmp0 (property->id, shown) == 0 ? i : active;
  }
  rs_picker_set_labels (self->against, labels, active, RS_NOTHING);
  gboolean has_choice =
      properties->len > 1 || (properties->len == 1 && g_strcmp0 (self->against_ids[0], shown) != 0);
  gtk_widget_set_visible (self->against_label, has_choice);
  gtk_widget_set_visible (GTK_WIDGET (self->against), has_choice);
}

static void
show_groups (RsScalingControls *self, const RsScene *scene, const char *against)
{
  const char *const *chosen = rs_choices_get_list (scene->choices, "scaling-group-by");
  const char *const *ids =
      scene->scaling != NULL ? (const char *const *) scene->scaling->grouped_by : chosen;
  guint n_offered = 0;
  rs_check_list_start (self->groups);
  for (guint i = 0; i < scene->properties->len; i++) {
    const RsProperty *property = scene->properties->pdata[i];
    if (g_strcmp0 (property->id, against) == 0 ||
        (property->values->len > MOST_VALUES && !property->is_parameter))
      continue;
    if (n_offered++ == 0)
      rs_check_list_add_heading (self->groups, _ ("Form Series By"));
    rs_check_list_add (self->groups, property->id, property->label, NULL,
                       ids != NULL && g_strv_contains (ids, property->id));
  }
  if (n_offered == 0)
    rs_check_list_add_heading (self->groups, _ ("The runs form one series."));
  rs_check_list_finish (self->groups);
  rs_widget_set_class (self->menu, "filter", chosen != NULL);
}

static void
show_filter (RsScalingControls *self)
{
  guint n_open = rs_open_runs_get_documents (self->workspace->runs)->len;
  guint n_listed = rs_open_runs_count_listed (self->workspace->runs);
  g_autofree char *text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u of %u run", "%u of %u runs", n_open), n_listed, n_open);
  rs_label_show_text (self->filter_label, text);
  gtk_widget_set_visible (self->filter, n_listed < n_open);
}

void
rs_scaling_controls_show (RsScalingControls *self, RsWorkspace *workspace, const RsScene *scene)
{
  const RsAgainst *against = scene->scaling != NULL ? &scene->scaling->against : NULL;
  g_set_object (&self->workspace, workspace);
  show_metrics (self, scene);
  show_against (self, scene, against != NULL ? against->id : NULL);
  show_groups (self, scene, against != NULL ? against->id : NULL);
  show_filter (self);
  gtk_widget_set_visible (self->weak, against != NULL && against->counts_workers);
  if (scene->scaling == NULL)
    gtk_widget_hide (GTK_WIDGET (self->series));
}

void
rs_scaling_controls_show_series (RsScalingControls *self, const RsScaling *scaling, guint series,
                                 gboolean offers_all)
{
  g_autofree const char **labels = g_new0 (const char *, scaling->n_series + 2);
  g_strfreev (self->series_ids);
  self->series_ids = g_new0 (char *, scaling->n_series + 2);
  labels[0] = _ ("All series");
  self->series_ids[0] = g_strdup ("");
  guint n = 1;
  guint active = 0;
  for (guint i = 0; i < scaling->n_series; i++) {
    if (scaling->series[i].n_points < 2 && i != series)
      continue;
    active = i == series ? n : active;
    labels[n] = scaling->series[i].label;
    self->series_ids[n++] = g_strdup (scaling->series[i].plain_label);
  }
  rs_picker_set_labels (self->series, labels, active, offers_all ? RS_NOTHING : 0);
  gtk_widget_set_visible (GTK_WIDGET (self->series), n > 2 || (active > 0 && offers_all));
}

static void
on_metric_chosen (RsScalingControls *self, const char *id)
{
  g_object_set (self->workspace->choices, "scaling-metric", id, NULL);
}

/* The grouping, the series and the values to predict at were chosen for the previous parameter, so
 * they are reset. */
static void
on_against_changed (RsScalingControls *self)
{
  g_object_set (self->workspace->choices, "scaling-against",
                self->against_ids[rs_picker_get_active (self->against)], "scaling-predict", NULL,
                "scaling-group-by", NULL, "scaling-series", NULL, NULL);
}

static void
on_series_changed (RsScalingControls *self)
{
  g_object_set (self->workspace->choices, "scaling-series",
                self->series_ids[rs_picker_get_active (self->series)], NULL);
}

static void
on_group_toggled (RsScalingControls *self)
{
  g_auto (GStrv) ids = rs_check_list_dup_active (self->groups);
  g_object_set (self->workspace->choices, "scaling-group-by", ids, NULL);
}

static void
on_filter_clicked (RsScalingControls *self)
{
  rs_open_runs_clear_filter (self->workspace->runs);
}

static void
rs_scaling_controls_finalize (GObject *object)
{
  RsScalingControls *self = RS_SCALING_CONTROLS (object);
  g_clear_object (&self->workspace);
  g_strfreev (self->against_ids);
  g_strfreev (self->series_ids);
  G_OBJECT_CLASS (rs_scaling_controls_parent_class)->finalize (object);
}

static void
rs_scaling_controls_class_init (RsScalingControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = rs_scaling_controls_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, RS_RESOURCES "scaling-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, against);
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, against_label);
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, filter);
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, filter_label);
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, groups);
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, menu);
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, metric);
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, series);
  gtk_widget_class_bind_template_child (widget_class, RsScalingControls, weak);
  gtk_widget_class_bind_template_callback (widget_class, on_against_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_group_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_series_changed);
}

static void
rs_scaling_controls_init (RsScalingControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
