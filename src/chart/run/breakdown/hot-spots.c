/* Hot Spots: the largest own values, summed over callers. A run without own times gets its longest
 * timers instead. */
#include "chart/run/breakdown/charts.h"

#include <glib/gi18n-lib.h>

#include "chart/run/breakdown/row-chart.h"
#include "core/analysis/known-values.h"
#include "core/analysis/names.h"

static const RsChartClass hot_spots_class = RS_ROW_CHART_CLASS;

/* A row sums a region over all its callers, but a click must select one node of the top-down tree.
 * It selects the costliest. */
static void
aim_at_costliest (RsRowChart *self)
{
  g_autoptr (RsView) own = rs_breakdown_chart_view (&self->base, RS_VIEW_OWN);
  const RsMetric *metric = self->base.parts->metric;
  for (guint i = 0; i < self->rows->len; i++) {
    RsChartRow *row = &g_array_index (self->rows, RsChartRow, i);
    RsMembers members = rs_tree_find (rs_view_get_tree (self->own), row->item)->members;
    for (guint m = 1; m < members.n; m++)
      if (rs_view_mean (own, members.at[m].interval, metric) >
          rs_view_mean (own, row->target, metric))
        row->target = members.at[m].interval;
  }
}

/* With the root selected, the legend gives the whole run, which all rows add up to. The caption
 * then avoids the root's name, since a row of that name shows only the root's own time. */
static void
select_item (RsRowChart *self, guint item)
{
  const RsTreeNode *node = rs_tree_find (rs_view_get_tree (self->base.view), item);
  guint region = rs_view_item_of (self->own, node->members.at[0].interval);
  g_autoptr (RsView) view = item == 0 ? rs_breakdown_chart_view (&self->base, RS_VIEW_INCLUSIVE)
                                      : rs_view_ref (self->own);
  rs_breakdown_chart_select (&self->base, view, region, item == 0 ? _ ("Whole run") : NULL);
  for (guint i = 0; i < self->rows->len; i++) {
    RsChartRow *row = &g_array_index (self->rows, RsChartRow, i);
    row->bar.selected = item != 0 && row->item == region;
  }
}

static void
add_own_values (RsRowChart *self)
{
  const RsTree *regions = rs_view_get_tree (self->own);
  for (guint i = 0; i < regions->n_nodes; i++)
    rs_largest_offer (&self->largest, regions->nodes[i].item,
                      rs_parts_mean_length (self->base.parts, self->own, regions->nodes[i].item));
  self->rows_overlap = self->base.run->n_rank_groups > 0;
  rs_row_chart_add_largest (self, self->own, 0, self->total);
  if (!rs_view_is_flat (self->base.view))
    aim_at_costliest (self);
}

/* A timer has a row for each of its parents, since minima and maxima cannot be summed over them. */
static void
add_overlapping_timers (RsRowChart *self)
{
  const RsRun *run = self->base.run;
  guint n_parents = 0;
  for (guint i = 0; i < run->n_intervals; i++) {
    n_parents += run->intervals[i].children_overlap;
    if (run->intervals[i].hides_callees)
      rs_largest_offer (&self->largest, i,
                        rs_view_mean_or_max (self->own, i, self->base.parts->metric));
  }
  self->rows_overlap = TRUE;
  rs_row_chart_add_largest (self, self->own, 0, self->total);
  for (guint i = 0; i < self->rows->len; i++) {
    RsChartRow *row = &g_array_index (self->rows, RsChartRow, i);
    const RsInterval *parent = &run->intervals[run->intervals[row->item].parent];
    g_autofree char *path =
        g_strjoin (RS_PATH_SEPARATOR, rs_short_name (run, parent), row->bar.label, NULL);
    if (n_parents > 1) {
      row->bar.label = g_string_chunk_insert (self->labels, path);
      row->bar.wide = TRUE;
    }
    row->target = rs_view_item_of (self->base.view, row->item);
  }
}

RsChart *
rs_hot_spots_new (const RsChartRequest *request)
{
  RsChart *refusal = rs_breakdown_chart_refusal (request, TRUE);
  if (refusal != NULL)
    return refusal;
  gboolean overlap = rs_view_lacks_own_times (request->view);
  RsRowChart *self = rs_row_chart_alloc (&hot_spots_class, request,
                                         overlap ? _ ("The longest timers, which overlap")
                                                 : _ ("The largest own times"),
                                         overlap ? RS_VIEW_INCLUSIVE : RS_VIEW_FLAT | RS_VIEW_OWN);
  self->total = rs_view_mean_of_run (self->own, self->base.parts->metric);
  (overlap ? add_overlapping_timers : add_own_values) (self);
  select_item (self, request->interval);
  return &self->base.parent;
}

gboolean
rs_hot_spots_update (RsChart *chart, const RsChartRequest *request)
{
  if (!rs_breakdown_chart_shows (chart, &hot_spots_class, request))
    return FALSE;
  select_item ((RsRowChart *) chart, request->interval);
  return TRUE;
}
