#include "chart/catalogue.h"

#include <glib/gi18n-lib.h>

#include "chart/compare/charts.h"
#include "chart/run/breakdown/charts.h"
#include "chart/run/ranks/charts.h"
#include "chart/scaling/charts.h"
#include "core/analysis/known-values.h"
#include "core/analysis/quantity.h"

#define OF_INTERVAL (RS_CHART_INTERVAL | RS_CHART_METRIC)
/* A comparison's icicle shows only two runs. Among more than this many, that pair would be an
 * arbitrary default. */
#define MOST_RUNS_FOR_ICICLE 6
/* With more intervals than this, a tree of two levels is a flat profile. */
#define LONGEST_LEVEL 16

static gboolean
has_times (const RsChartRequest *request)
{
  return rs_run_time_or_stand_in (rs_view_get_run (request->view)) != NULL;
}

static gboolean
has_tree (const RsChartRequest *request)
{
  return has_times (request) && rs_view_get_run (request->view)->n_intervals > 1;
}

static gboolean
has_ranks (const RsChartRequest *request)
{
  const RsRun *run = rs_view_get_run (request->view);
  return rs_run_knows_ranks (run) && (run->n_locations > 1 || run->n_steps == 0);
}

static gboolean
has_steps (const RsChartRequest *request)
{
  return rs_view_get_run (request->view)->n_steps > 0;
}

static gboolean
has_speedup (const RsChartRequest *request)
{
  return request->scaling->against.counts_workers;
}

static const RsChartType types[] = {
  { RS_CHARTS_BREAKDOWN, "icicle", N_ ("Whole Tree"),
    N_ ("Every interval as a box below its parent"),
    OF_INTERVAL | RS_CHART_SEARCH | RS_CHART_ZOOM | RS_CHART_TOP, .create = rs_icicle_new,
    .applies = has_tree, .update = rs_icicle_update },
  { RS_CHARTS_BREAKDOWN, "hotspots", N_ ("Hot Spots"),
    N_ ("The largest own times, summed over callers"), OF_INTERVAL | RS_CHART_TOP,
    .create = rs_hot_spots_new, .applies = has_tree, .update = rs_hot_spots_update },
  { RS_CHARTS_BREAKDOWN, "level", N_ ("One Level"), N_ ("The selected interval and its children"),
    OF_INTERVAL | RS_CHART_TOP, .create = rs_level_chart_new, .applies = has_times },

  { RS_CHARTS_RANKS, "bars", N_ ("Bars"), N_ ("A bar for each rank"),
    OF_INTERVAL | RS_CHART_THREADS, .create = rs_rank_bars_new, .applies = has_ranks },
  { RS_CHARTS_RANKS, "sorted", N_ ("Sorted"), N_ ("A bar for each rank, the largest first"),
    OF_INTERVAL | RS_CHART_THREADS, .create = rs_sorted_rank_bars_new, .applies = has_ranks },
  { RS_CHARTS_RANKS, "heatmap", N_ ("Heat Map"), N_ ("The largest intervals on every rank"),
    OF_INTERVAL | RS_CHART_THREADS | RS_CHART_TOP, .create = rs_heat_map_new, .applies = has_ranks,
    .update = rs_heat_map_update },
  { RS_CHARTS_RANKS, "distribution", N_ ("Distribution"), N_ ("How many ranks have each value"),
    OF_INTERVAL, .create = rs_distribution_chart_new, .applies = has_ranks },
  { RS_CHARTS_RANKS, "grid", N_ ("Grid"), N_ ("The ranks in their process grid"), OF_INTERVAL,
    .create = rs_grid_chart_new, .applies = has_ranks },

  { RS_CHARTS_STEPS, "steps", N_ ("Steps"), N_ ("The parts of each step, stacked"),
    RS_CHART_STEP_COLUMNS | RS_CHART_STEP_RANGES | RS_CHART_SHARES | RS_CHART_WALL_TIME |
        RS_CHART_ZOOM,
    .create = rs_run_steps_new, .applies = has_steps, .update = rs_run_steps_update },

  { RS_CHARTS_COMPARE, "icicle", N_ ("Whole Tree"), N_ ("Every interval, tinted by its change"),
    RS_CHART_INTERVAL | RS_CHART_SEARCH | RS_CHART_ZOOM | RS_CHART_TOP,
    .create = rs_compare_icicle_new, .applies = rs_compare_icicle_applies,
    .update = rs_compare_icicle_update },
  { RS_CHARTS_COMPARE, "movers", N_ ("Largest Changes"),
    N_ ("The intervals whose own time moved most"), RS_CHART_INTERVAL | RS_CHART_TOP,
    .create = rs_compare_movers_new, .applies = rs_compare_movers_apply },
  { RS_CHARTS_COMPARE, "waterfall", N_ ("Kinds of Time"), N_ ("The change in each kind of time"),
    RS_CHART_INTERVAL, .create = rs_compare_waterfall_new,
    .applies = rs_compare_waterfall_applies },
  { RS_CHARTS_COMPARE, "bars", N_ ("Runs"), N_ ("A bar for each run"),
    RS_CHART_INTERVAL | RS_CHART_TOP, .create = rs_compare_bars_new,
    .applies = rs_compare_bars_apply },
  { RS_CHARTS_COMPARE, "steps", N_ ("Side by Side"), N_ ("The steps, side by side"), RS_CHART_ZOOM,
    .create = rs_compare_steps_new, .applies = rs_compare_steps_apply },
  { RS_CHARTS_COMPARE, "overlay", N_ ("Overlay"), N_ ("The steps, overlaid"), RS_CHART_ZOOM,
    .create = rs_compare_overlay_new, .applies = rs_compare_steps_apply },
  { RS_CHARTS_COMPARE, "ranks", N_ ("Ranks"), N_ ("The change on each rank"), RS_CHART_INTERVAL,
    .create = rs_compare_ranks_new, .applies = rs_compare_ranks_apply },

  { RS_CHARTS_SCALING, "time", N_ ("Time"), N_ ("The time or metric at each point"),
    .create = rs_scaling_time_new },
  { RS_CHARTS_SCALING, "speedup", N_ ("Speed-up"), N_ ("Speed-up over the first point"),
    .create = rs_scaling_speedup_new, .applies = has_speedup },
  { RS_CHARTS_SCALING, "efficiency", N_ ("Efficiency"),
    N_ ("Scaling efficiency, and the intervals that limit it"), .create = rs_scaling_efficiency_new,
    .applies = has_speedup },
  { RS_CHARTS_SCALING, "breakdown", N_ ("Breakdown"), N_ ("Where the time goes at each point"),
    .create = rs_scaling_breakdown_new },
  { RS_CHARTS_SCALING, "pop", N_ ("POP Factors"),
    N_ ("Load balance, communication and the other POP efficiencies"),
    .create = rs_scaling_pop_new },
  { RS_CHARTS_SCALING, "model", N_ ("Model"), N_ ("Formulas, and what they predict"), RS_CHART_TOP,
    .create = rs_scaling_model_new },
};

const RsChartType *
rs_chart_type_at (RsChartFamily family, guint index)
{
  for (const RsChartType *type = types; type < types + G_N_ELEMENTS (types); type++)
    if (type->family == family && index-- == 0)
      return type;
  return NULL;
}

const RsChartType *
rs_chart_type_find (RsChartFamily family, const char *name)
{
  for (const RsChartType *type = types; type < types + G_N_ELEMENTS (types); type++)
    if (type->family == family && g_strcmp0 (type->name, name) == 0)
      return type;
  return NULL;
}

static const char *
name_default_breakdown (const RsChartRequest *request)
{
  const RsRun *run = rs_view_get_run (request->view);
  guint n_levels = 0;
  for (guint i = 0; i < run->n_intervals; i++)
    n_levels = MAX (n_levels, run->intervals[i].level + 1);
  if (!has_tree (request) || run->n_rank_groups > 0)
    return "level";
  if (run->intervals[0].children_overlap || rs_view_lacks_own_times (request->view) ||
      (n_levels == 2 && run->n_intervals > LONGEST_LEVEL))
    return "hotspots";
  /* A small run of statistics gets bars, because only bars have whiskers for the minimum and
   * maximum. */
  return n_levels >= 3 && !(run->has_only_statistics && run->n_intervals <= LONGEST_LEVEL)
             ? "icicle"
             : "level";
}

const RsChartType *
rs_chart_type_default (RsChartFamily family, const RsChartRequest *request)
{
  if (family == RS_CHARTS_BREAKDOWN)
    return rs_chart_type_find (family, name_default_breakdown (request));
  if (family == RS_CHARTS_COMPARE && (!rs_compare_icicle_applies (request) ||
                                      request->comparison->n_experiments > MOST_RUNS_FOR_ICICLE))
    return rs_chart_type_find (family, rs_compare_bars_apply (request) ? "bars" : "ranks");
  if (family == RS_CHARTS_SCALING && request->scaling->targets->len > 0)
    return rs_chart_type_find (family, "model");
  return rs_chart_type_at (family, 0);
}

gboolean
rs_chart_type_applies (const RsChartType *self, const RsChartRequest *request)
{
  return self->applies == NULL || self->applies (request);
}

gboolean
rs_chart_family_applies (RsChartFamily family, const RsChartRequest *request)
{
  for (const RsChartType *type = types; type < types + G_N_ELEMENTS (types); type++)
    if (type->family == family && rs_chart_type_applies (type, request))
      return TRUE;
  return FALSE;
}

RsChartOptions
rs_chart_type_options_for (const RsChartType *self, const RsChartRequest *request)
{
  RsChartOptions options = self->options;
  if (request->view == NULL)
    return options;
  const RsRun *run = rs_view_get_run (request->view);
  if (run->step_columns.by_role[RS_ROLE_WALL_TIME] == NULL)
    options &= ~RS_CHART_SHARES;
  if (run->step_columns.by_role[RS_ROLE_STEP_START] == NULL)
    options &= ~RS_CHART_WALL_TIME;
  if (run->n_locations == run->n_slots)
    options &= ~RS_CHART_THREADS;
  return options;
}

gboolean
rs_chart_type_takes_metric (const RsChartType *self, const RsRun *run, const RsMetric *metric)
{
  if (!(self->options & RS_CHART_METRIC) || rs_metric_is (metric, RS_METRIC_RANKLESS))
    return FALSE;
  if (self->family == RS_CHARTS_BREAKDOWN)
    return rs_metric_can_replace_time (metric);
  return rs_metric_has_values (metric) || metric->role >= RS_ROLE_OWN_TIME ||
         metric == rs_run_main_metric (run);
}

/* Replaces choices that are out of range or do not apply with defaults, so that no chart has to
 * check them. */
static RsChartRequest
settle (const RsChartType *type, const RsChartRequest *request)
{
  RsChartRequest settled = *request;
  RsChartOptions options = rs_chart_type_options_for (type, request);
  settled.top = MIN (request->top, RS_CHART_GREATEST_TOP);
  settled.threads = request->threads && (options & RS_CHART_THREADS);
  settled.shares = request->shares && (options & RS_CHART_SHARES);
  settled.wall_time = request->wall_time && (options & RS_CHART_WALL_TIME);
  if (type->family == RS_CHARTS_COMPARE) {
    const RsComparison *comparison = request->comparison;
    if (request->experiment == comparison->baseline ||
        request->experiment >= comparison->n_experiments)
      settled.experiment = rs_comparison_first_other (comparison);
    settled.interval = request->interval < comparison->n_rows ? request->interval : 0;
  } else if (type->family == RS_CHARTS_SCALING) {
    settled.one_series = request->one_series && request->series < request->scaling->n_series;
    settled.series =
        settled.one_series ? request->series : rs_scaling_longest_series (request->scaling);
  } else {
    settled.interval =
        request->interval < rs_view_get_tree (request->view)->n_items ? request->interval : 0;
    settled.run_name =
        request->run_name != NULL ? request->run_name : rs_view_get_run (request->view)->name;
  }
  return settled;
}

RsChart *
rs_chart_new (const RsChartType *type, const RsChartRequest *request)
{
  RsChartRequest settled = settle (type, request);
  RsChart *chart = type->create (&settled);
  if (request->visible_steps.end <= request->visible_steps.first)
    rs_chart_set_zoom (chart, request->zoom);
  return chart;
}

gboolean
rs_chart_update (RsChart *self, const RsChartType *type, const RsChartRequest *request)
{
  RsChartRequest settled = settle (type, request);
  return type->update != NULL && type->update (self, &settled);
}
