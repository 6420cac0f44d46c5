#include "core/analysis/known-values.h"

#include <math.h>

#include "core/analysis/breakdown.h"
#include "core/analysis/quantity.h"

#define TRIVIAL_EFFICIENCY 0.99

gboolean
rs_run_has_trivial_efficiency (RsRun *run)
{
  if (run->rank_count > 1 || run->n_counted > 1)
    return FALSE;
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  if (rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY) > TRIVIAL_EFFICIENCY)
    return TRUE;
  /* Time that no timer covers lowers the efficiency, but is not known to be lost. */
  RsBreakdown breakdown = rs_view_mean_breakdown (view, 0);
  double lost = 0;
  for (guint i = 0; i < run->metrics.n_parts; i++)
    lost += rs_metric_is (run->metrics.parts[i], RS_METRIC_USEFUL) ? 0 : breakdown.parts[i];
  return run->metrics.n_parts > 0 && lost < (1 - TRIVIAL_EFFICIENCY) * breakdown.whole;
}

const RsMetric *
rs_run_stand_in_for_time (const RsRun *run)
{
  if (rs_run_role (run, RS_ROLE_WALL_TIME) != NULL || run->n_intervals == 1)
    return NULL;
  for (guint i = 0; i < run->metrics.n; i++)
    if (run->metrics.items[i]->role != RS_ROLE_CALLS &&
        rs_metric_can_replace_time (run->metrics.items[i]))
      return run->metrics.items[i];
  return NULL;
}

const RsMetric *
rs_run_time_or_stand_in (const RsRun *run)
{
  const RsMetric *time = rs_run_role (run, RS_ROLE_WALL_TIME);
  return time != NULL ? time : rs_run_stand_in_for_time (run);
}

gboolean
rs_view_lacks_own_times (RsView *view)
{
  RsRun *run = rs_view_get_run (view);
  for (guint i = 1; i < run->n_intervals; i++) {
    if (run->intervals[i].hides_callees &&
        run->intervals[run->intervals[i].parent].children_overlap) {
      g_autoptr (RsView) own = rs_view_new (run, NULL, RS_VIEW_OWN);
      return isnan (rs_view_role_mean (own, i, RS_ROLE_WALL_TIME));
    }
  }
  return FALSE;
}

double
rs_view_mean_or_max (RsView *view, guint item, const RsMetric *metric)
{
  double mean = rs_view_mean (view, item, metric);
  return isnan (mean) ? rs_view_thread_max (view, item, metric) : mean;
}

double
rs_view_value_or_mean (RsView *view, guint item, const RsMetric *metric)
{
  double value = rs_view_value (view, item, metric);
  if (!isnan (value) || metric == NULL || !rs_view_get_run (view)->has_only_statistics)
    return value;
  gboolean is_stage = rs_tree_find (rs_view_get_tree (view), item)->interval->children_overlap;
  return metric->role == RS_ROLE_OWN_TIME || (metric->role == RS_ROLE_WALL_TIME && is_stage)
             ? rs_view_mean (view, item, metric)
             : NAN;
}

static gboolean
has_any_maximum_of_its_own (RsView *view)
{
  const RsTree *tree = rs_view_get_tree (view);
  for (guint i = 0; i < tree->n_nodes; i++) {
    double max = rs_view_role_value (view, tree->nodes[i].item, RS_ROLE_WALL_TIME);
    if (!isnan (max) && max != rs_view_role_mean (view, tree->nodes[i].item, RS_ROLE_WALL_TIME))
      return TRUE;
  }
  return FALSE;
}

const char *
rs_known_quantity (RsView *view, const char *id)
{
  gboolean is_own_time = g_strcmp0 (id, "mean_own_time") == 0;
  if ((is_own_time || g_strcmp0 (id, "mean_own_share") == 0) && rs_view_lacks_own_times (view))
    return is_own_time ? "mean_time" : "mean_share";
  if (id == NULL || !rs_view_get_run (view)->has_only_statistics)
    return id;
  const RsMetric *calls = rs_run_role (rs_view_get_run (view), RS_ROLE_CALLS);
  if (g_str_equal (id, "mean_calls") && calls != NULL && calls->combine == RS_COMBINE_MAX)
    return "calls";
  if (g_str_equal (id, "time") || g_str_equal (id, "load_balance"))
    return has_any_maximum_of_its_own (view) ? id : NULL;
  return id;
}
