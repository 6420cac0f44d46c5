#include "app/pages/pages.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/pages/compare-remarks.h"
#include "app/pages/compare-table.h"
#include "app/widgets/label.h"
#include "app/widgets/metric-chooser.h"
#include "app/widgets/picker.h"
#include "app/widgets/style.h"
#include "app/widgets/switcher.h"
#include "core/base/text.h"
#include "core/workspace/compare-view.h"

/* The chart's largest share of the height that it and the table have together. */
#define CHART_SHARE 0.52
#define STEPS_SHARE 0.62
#define LONGEST_ROW_NAME 28

struct _RsComparePage {
  RsPage parent_instance;
  RsCompareRemarks *remarks;
  GtkWidget *controls;
  RsMetricChooser *metric;
  GtkSpinButton *limit;
  GtkWidget *zoom_out;
  GtkPaned *paned;
  GtkWidget *lower_part;
  GtkEntry *search;
  RsSwitcher *shape;
  GtkButton *row_filter;
  GtkLabel *caption;
  RsPicker *baseline;
  RsPicker *other;
  RsCompareTable *table;

  /* What was last shown. The run may have been closed, so its pointer must never be followed. */
  const RsChartType *chart;
  int row;
  const RsRun *run_of_row;
  guint interval_of_row;
  int placed_for; /* the height that was divided between the chart and the table, or 0 */
};

G_DEFINE_TYPE (RsComparePage, rs_compare_page, RS_TYPE_PAGE)

static const RsChartType *
chart_of (const RsScene *scene)
{
  RsChartRequest request;
  return rs_page_class_choose_chart (g_type_class_peek (RS_TYPE_COMPARE_PAGE), scene, &request);
}

static gboolean
is_icicle (const RsChartType *chart)
{
  return g_str_equal (chart->name, "icicle");
}

static void
fill_request (const RsScene *scene, const RsChartType *type, RsChartRequest *request)
{
  /* Largest Changes always covers the whole run, so that the list stays while the user clicks
   * through it. */
  request->interval = g_str_equal (type->name, "movers") ? 0 : rs_scene_get_row (scene);
  request->experiment = rs_scene_get_other (scene);
  request->search = rs_choices_get_string (scene->choices, "compare-search");
}

/* With one rank in each run, the chart of ranks only repeats the difference between the runs. */
static gboolean
is_useful (const RsChartType *type, const RsChartRequest *request)
{
  if (!g_str_equal (type->name, "ranks") || type == rs_chart_type_default (type->family, request))
    return TRUE;
  const GPtrArray *runs = request->comparison->aligned_runs->runs;
  for (guint i = 0; i < runs->len; i++)
    if (((const RsRun *) runs->pdata[i])->n_slots > 1)
      return TRUE;
  return FALSE;
}

static gboolean
is_mainly_steps (const RsRun *run)
{
  if (run->n_steps == 0 || run->steps_are_repeats || run->has_only_statistics)
    return FALSE;
  for (guint i = 0; i < run->n_intervals; i++)
    if (run->intervals[i].level > 1)
      return FALSE;
  return TRUE;
}

/* The icicle of a flat tree shows little, so runs that have steps open on those. */
static const RsChartType *
choose_default (const RsChartType *usual, const RsChartRequest *request)
{
  const RsChartType *steps = rs_chart_type_find (RS_CHARTS_COMPARE, "steps");
  const GPtrArray *runs = request->comparison->aligned_runs->runs;
  if (!is_icicle (usual) || request->comparison->measure.metric->role != RS_ROLE_WALL_TIME)
    return usual;
  for (guint i = 0; i < runs->len; i++)
    if (!is_mainly_steps (runs->pdata[i]))
      return usual;
  return rs_chart_type_applies (steps, request) ? steps : usual;
}

static RsTable *
new_table (const RsScene *scene)
{
  return rs_scene_export_compare_table (scene, chart_of (scene)->name);
}

static char *
summarise (const RsScene *scene)
{
  return g_strdup (scene->prepared->summary);
}

static void
show_comparison (RsComparePage *self, const RsScene *scene)
{
  const RsComparison *comparison = scene->comparison;
  g_autoptr (GPtrArray) metrics = rs_comparison_list_metrics (comparison);
  rs_picker_set_labels (self->baseline, (const char *const *) comparison->labels,
                        comparison->baseline, RS_NOTHING);
  rs_metric_chooser_fill (self->metric, NULL, metrics);
  rs_metric_chooser_show (self->metric, comparison->measure.metric->id);
  gtk_spin_button_set_value (self->limit, 100 * comparison->spec->limit);
  /* A new comparison numbers its rows differently, so the selected interval is looked up again. */
  if (self->run_of_row != NULL && self->row == rs_choices_get_int (scene->choices, "compare-row"))
    g_object_set (scene->choices, "compare-row",
                  (int) rs_scene_find_row (scene, self->run_of_row, self->interval_of_row), NULL);
}

static void
remember_row (RsComparePage *self, const RsScene *scene)
{
  const RsAlignedRuns *aligned_runs = scene->comparison->aligned_runs;
  RsMember first = aligned_runs->alignment->tree->nodes[rs_scene_get_row (scene)].members.at[0];
  self->row = rs_choices_get_int (scene->choices, "compare-row");
  self->run_of_row = aligned_runs->runs->pdata[first.run];
  self->interval_of_row = first.interval;
}

/* Says what the table's numbers are. */
static void
show_caption (RsComparePage *self, const RsComparison *comparison, gboolean has_tree)
{
  g_autoptr (GString) text = g_string_new (NULL);
  if (rs_run_knows_ranks (comparison->measure.run))
    g_string_append (text, rs_comparison_statistic (comparison, comparison->measure.metric));
  if (has_tree && comparison->n_experiments > RS_MOST_COMPARED_COLUMNS + 1) {
    g_string_append (text, text->len > 0 ? " · " : "");
    g_string_append_printf (text, _ ("%'u of %'u runs"), RS_MOST_COMPARED_COLUMNS + 1,
                            comparison->n_experiments);
  }
  rs_label_show_text (self->caption, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->caption), text->str);
}

static void
show_controls (RsComparePage *self, const RsScene *scene)
{
  const RsComparison *comparison = scene->comparison;
  RsChoices *choices = scene->choices;
  guint row = rs_scene_get_row (scene);
  gboolean has_tree = rs_scene_pair_table (scene, self->chart->name) == NULL;
  RsZoom zoom = { rs_choices_get_double (choices, "compare-from"),
                  rs_choices_get_double (choices, "compare-to") };
  gtk_widget_set_visible (self->zoom_out, (self->chart->options & RS_CHART_ZOOM) &&
                                              !rs_zoom_is_all (rs_zoom_settle (zoom, 0)));
  gtk_widget_set_visible (GTK_WIDGET (self->search), has_tree);
  rs_widget_set_class (GTK_WIDGET (self->search), "filter",
                       rs_choices_get_string (choices, "compare-search") != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->shape),
                          has_tree &&
                              rs_comparison_gives_means (comparison, comparison->measure.metric));
  rs_switcher_show (self->shape, rs_choices_get_string (choices, "compare-shape"));
  g_autofree char *name =
      rs_text_shorten (rs_aligned_runs_name (comparison->aligned_runs, row), LONGEST_ROW_NAME);
  gtk_button_set_label (self->row_filter, name);
  gtk_widget_set_visible (GTK_WIDGET (self->row_filter),
                          row > 0 && rs_scene_follows_row (scene, self->chart->name));
  show_caption (self, comparison, has_tree);
  rs_picker_set_labels (self->other, (const char *const *) comparison->labels,
                        rs_scene_get_other (scene), comparison->baseline);
}

static void
show (RsPage *page, const RsScene *scene, RsChanges changes)
{
  RsComparePage *self = RS_COMPARE_PAGE (page);
  gtk_widget_set_visible (self->controls, scene->comparison != NULL);
  gtk_widget_set_visible (self->lower_part, scene->comparison != NULL);
  RsWorkspace *workspace = rs_pane_get_workspace (self);
  if (changes & RS_CHANGED_COMPARISON)
    rs_compare_remarks_show (self->remarks, scene, workspace != NULL ? workspace->runs : NULL);
  if (scene->comparison == NULL) {
    rs_compare_table_show (self->table, scene, NULL, TRUE);
    self->run_of_row = NULL;
    return;
  }
  if (changes & RS_CHANGED_COMPARISON)
    show_comparison (self, scene);
  remember_row (self, scene);

  const RsChartType *chart = chart_of (scene);
  g_assert (chart != NULL);
  gboolean is_new = chart != self->chart || (changes & RS_CHANGED_COMPARISON);
  /* The two charts of steps share their zoom. It means something else in the icicle, so it is
   * reset. */
  if (is_new && self->chart != NULL && (is_icicle (chart) || is_icicle (self->chart)))
    g_object_set (scene->choices, "compare-from", 0.0, "compare-to", 0.0, NULL);
  self->placed_for = is_new ? 0 : self->placed_for;
  self->chart = chart;
  show_controls (self, scene);
  rs_compare_table_show (self->table, scene, chart->name, (changes & RS_CHANGED_TABLE) != 0);
}

/* Gives the chart the height that it needs, up to its share. Returns whether it placed the
 * border. */
static gboolean
place_border (RsComparePage *self)
{
  int height = gtk_widget_get_allocated_height (GTK_WIDGET (self->paned));
  if (self->chart == NULL || height <= 1 || height == self->placed_for)
    return FALSE;
  int natural =
      rs_chart_view_get_natural_height (rs_page_get_chart_view (RS_PAGE (self)),
                                        gtk_widget_get_allocated_width (GTK_WIDGET (self->paned)));
  int most =
      (int) (height * (self->chart->options & RS_CHART_INTERVAL ? CHART_SHARE : STEPS_SHARE));
  self->placed_for = height;
  gtk_paned_set_position (self->paned, natural > 0 ? MIN (natural, most) : most);
  return TRUE;
}

/* GTK ignores a request for a new layout during a layout, so this allocates a second time
 * itself. */
static void
rs_compare_page_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  GtkWidgetClass *parent = GTK_WIDGET_CLASS (rs_compare_page_parent_class);
  parent->size_allocate (widget, allocation);
  if (place_border (RS_COMPARE_PAGE (widget)))
    parent->size_allocate (widget, allocation);
}

static void
on_baseline_changed (RsComparePage *self)
{
  if (!rs_pane_takes_input (self))
    return;
  RsOpenRuns *runs = rs_pane_get_workspace (self)->runs;
  const RsExperiment *experiment = rs_aligned_runs_experiment (
      rs_page_get_scene (self)->comparison->aligned_runs, rs_picker_get_active (self->baseline));
  rs_open_runs_set_baseline (runs, rs_open_runs_find (runs, rs_experiment_run (experiment, 0)));
}

static void
on_other_changed (RsComparePage *self)
{
  g_object_set (rs_pane_get_workspace (self)->choices, "compare-other",
                (int) rs_picker_get_active (self->other), NULL);
}

static void
on_metric_chosen (RsComparePage *self, const char *id)
{
  rs_pane_choose (self, "compare-metric", id);
}

static void
on_limit_changed (RsComparePage *self)
{
  if (rs_pane_takes_input (self))
    g_object_set (rs_pane_get_workspace (self)->choices, "compare-limit",
                  gtk_spin_button_get_value (self->limit) / 100, NULL);
}

static void
on_search_changed (RsComparePage *self)
{
  rs_pane_choose (self, "compare-search", gtk_entry_get_text (self->search));
}

static void
on_stop_search (RsComparePage *self)
{
  gtk_entry_set_text (self->search, "");
}

static void
start_search (RsComparePage *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self->search)))
    gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
on_zoom_out (RsPage *page)
{
  rs_chart_view_zoom (rs_page_get_chart_view (page), 0, NAN);
}

static void
on_chosen (RsComparePage *self, guint row, guint experiment)
{
  if (!rs_pane_takes_input (self))
    return;
  if (row != RS_NOTHING)
    g_object_set (rs_pane_get_workspace (self)->choices, "compare-row", (int) row, NULL);
  rs_picker_pick (self->other, experiment);
}

static void
on_row_filter_clicked (RsComparePage *self)
{
  on_chosen (self, 0, RS_NOTHING);
}

static void
pick (RsPage *page, const RsScene *scene, const RsHit *hit, gboolean extend)
{
  on_chosen (RS_COMPARE_PAGE (page), hit->interval, hit->run);
}

/* Ctrl+F activates "tree.search", which the tree pane adds when it is attached. This page can only
 * connect to that action later, when it is realized. */
static void
on_realize (RsComparePage *self)
{
  GActionGroup *actions =
      gtk_widget_get_action_group (gtk_widget_get_toplevel (GTK_WIDGET (self)), "tree");
  g_signal_connect_object (g_action_map_lookup_action (G_ACTION_MAP (actions), "search"),
                           "activate", G_CALLBACK (start_search), self, G_CONNECT_SWAPPED);
  g_object_bind_property (rs_pane_get_workspace (self)->choices, "compare-search", self->search,
                          "text", G_BINDING_SYNC_CREATE);
}

static void
rs_compare_page_class_init (RsComparePageClass *klass)
{
  RsPageClass *page_class = RS_PAGE_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (RS_TYPE_COMPARE_REMARKS);
  g_type_ensure (RS_TYPE_COMPARE_TABLE);
  rs_page_class_set_up (klass, "compare", RS_CHARTS_COMPARE);
  widget_class->size_allocate = rs_compare_page_size_allocate;
  page_class->empty_title = N_ ("Nothing to compare yet");
  page_class->empty_hint = N_ ("Open two or more runs, and tick them in the list.");
  page_class->fill_request = fill_request;
  page_class->new_table = new_table;
  page_class->summarise = summarise;
  page_class->is_useful = is_useful;
  page_class->choose_default = choose_default;
  page_class->show = show;
  page_class->pick = pick;
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, baseline);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, controls);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, limit);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, lower_part);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, metric);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, other);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, paned);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, remarks);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, row_filter);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, search);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, shape);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, caption);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, table);
  gtk_widget_class_bind_template_child (widget_class, RsComparePage, zoom_out);
  gtk_widget_class_bind_template_callback (widget_class, on_baseline_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_limit_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_other_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_filter_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_out);
}

static void
rs_compare_page_init (RsComparePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rs_switcher_offer (self->shape, "top-down", _ ("Top-Down"), NULL, TRUE);
  rs_switcher_offer (self->shape, "flat", _ ("Flat"),
                     _ ("Each region without its children, summed over its callers"), TRUE);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
  g_signal_connect (self, "refreshed", G_CALLBACK (place_border), NULL);
}
