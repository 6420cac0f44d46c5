/* One Level: the selected interval and its children. */
#include "chart/run/breakdown/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/run/breakdown/row-chart.h"
#include "chart/run/subtitles.h"
#include "core/analysis/known-values.h"
#include "core/analysis/names.h"

#define MOST_ONLY_CHILDREN 2
/* A bar under this share of the interval would be too small to see. */
#define VISIBLE_SHARE 0.005

static void
add_part_row (RsRowChart *self, const RsMetric *part, RsStacks stacks)
{
  RsChartRow row = g_array_index (self->rows, RsChartRow, 0);
  row.bar = (RsBarRow){ .label = rs_metric_label (part), .indent = 1, .stacks = stacks };
  rs_row_chart_label (self, &row);
  g_array_append_val (self->rows, row);
}

/* An interval without children gets a row for each part, so that small ones can be compared. */
static void
add_part_rows (RsRowChart *self)
{
  const RsParts *parts = self->base.parts;
  RsStacks all = self->base.selected;
  double least = VISIBLE_SHARE * all.host.whole;
  for (guint i = 0; i < parts->host.n_parts; i++) {
    RsStacks one = { .host.whole = all.host.parts[i] };
    one.host.parts[i] = all.host.parts[i];
    if (one.host.whole > least && (one.host.whole < all.host.whole - least || all.gpu.whole > 0))
      add_part_row (self, parts->host.parts[i], one);
  }
  for (guint i = 0; i < parts->gpu.n_parts; i++) {
    RsStacks one = { .gpu.whole = all.gpu.parts[i] };
    one.gpu.parts[i] = all.gpu.parts[i];
    if (one.gpu.whole > least)
      add_part_row (self, parts->gpu.parts[i], one);
  }
}

/* In the flat tree, everything else counts as a child of the run's root. */
static gboolean
lists_all_roots (const RsView *view, guint item)
{
  return item == 0 && rs_view_is_flat (view);
}

static void
add_child_rows (RsRowChart *self, guint node)
{
  RsView *view = self->base.view;
  const RsTree *tree = rs_view_get_tree (view);
  guint indent = 1;
  /* An only child's bar repeats its parent's, so the chart goes on to where the time divides. */
  for (; indent <= MOST_ONLY_CHILDREN && tree->nodes[node].n_children == 1 &&
         tree->nodes[node + 1].n_children > 0;
       indent++)
    rs_row_chart_add (self, view, tree->nodes[++node].item, indent);

  guint item = tree->nodes[node].item;
  guint parent = lists_all_roots (view, item) ? RS_NO_NODE : node;
  for (guint i = 0; i < rs_tree_count_children (tree, parent); i++) {
    guint child = tree->nodes[rs_tree_get_child (tree, parent, i)].item;
    double length = rs_parts_mean_length (self->base.parts, view, child);
    if (child != item)
      rs_largest_offer (&self->largest, child,
                        isnan (length) ? rs_view_mean_or_max (view, child, self->base.parts->metric)
                                       : length);
  }
  self->rows_overlap = tree->nodes[node].interval->children_overlap;
  if (self->largest.n_rows == 0)
    return;
  gboolean adds_up = self->total > 0;
  rs_row_chart_add_largest (self, view, indent, adds_up ? self->total : self->largest.rows[0].size);
  if (adds_up && !rs_view_is_flat (view) &&
      rs_view_mean (self->own, item, self->base.parts->metric) > VISIBLE_SHARE * self->total)
    rs_row_chart_add (self, self->own, item, indent)->bar.label = _ ("in no nested interval");
}

/* Makes the heading row of one kind of rank. Its parts are the sums of those of the group's
 * intervals. */
static RsChartRow
make_group_row (RsRowChart *self, guint group)
{
  const RsRun *run = self->base.run;
  g_autofree char *label = rs_describe_rank_group (run, group);
  RsChartRow row = { .view = self->base.view, .is_group = TRUE };
  row.bar = (RsBarRow){ .label = g_string_chunk_insert (self->labels, label),
                        .strong = TRUE,
                        .stacks.host.whole = self->total };
  RS_FOR_EACH_CHILD (run, 0, child) {
    RsBreakdown parts = rs_parts_mean (self->base.parts, self->base.view, child).host;
    for (guint i = 0; run->intervals[child].rank_group == group && i < RS_MAX_PARTS; i++)
      row.bar.stacks.host.parts[i] += parts.parts[i];
  }
  rs_breakdown_settle (&row.bar.stacks.host);
  row.bar.mark = rs_stacks_show_excess (&row.bar.stacks) ? self->total : 0;
  rs_row_chart_label (self, &row);
  return row;
}

/* Ranks of different kinds, such as GROMACS's PP and PME ranks, run at the same time. So each kind
 * gets its own stack in place of the root's. */
static void
divide_into_groups (RsRowChart *self)
{
  const RsRun *run = self->base.run;
  g_autoptr (GArray) mixed = self->rows;
  self->rows = g_array_new (FALSE, FALSE, sizeof (RsChartRow));
  for (guint group = 0; group < run->n_rank_groups; group++) {
    RsChartRow heading = make_group_row (self, group);
    g_array_append_val (self->rows, heading);
    for (guint i = 1; i < mixed->len; i++) {
      RsChartRow row = g_array_index (mixed, RsChartRow, i);
      row.bar.label = group > 0 ? run->intervals[row.item].name : row.bar.label;
      if (run->intervals[row.item].rank_group == group)
        g_array_append_val (self->rows, row);
    }
  }
  self->rows_overlap = TRUE;
}

/* Whether the node's children add up to it, so that they can be given as shares of it. */
static gboolean
children_add_up (const RsView *view, const RsTreeNode *node, const RsMetric *metric)
{
  return rs_metric_is (metric, RS_METRIC_ADDITIVE) && !(rs_view_get_flags (view) & RS_VIEW_OWN) &&
         !lists_all_roots (view, node->item) && !node->interval->children_overlap;
}

RsChart *
rs_level_chart_new (const RsChartRequest *request)
{
  static const RsChartClass klass = RS_ROW_CHART_CLASS;
  RsChart *refusal = rs_breakdown_chart_refusal (request, FALSE);
  if (refusal != NULL)
    return refusal;
  RsView *view = request->view;
  const RsTree *tree = rs_view_get_tree (view);
  const RsTreeNode *node = rs_tree_find (tree, request->interval);
  RsRowChart *self = rs_row_chart_alloc (&klass, request, _ ("Where the time went"), RS_VIEW_OWN);
  rs_breakdown_chart_select (&self->base, view, node->item, NULL);
  if (isnan (self->base.selected.host.whole)) {
    rs_chart_free (&self->base.parent);
    return rs_message_chart_new (rs_short_name (rs_view_get_run (view), node->interval),
                                 _ ("The chosen ranks have no value in this interval."));
  }

  const RsMetric *metric = self->base.parts->metric;
  self->total = children_add_up (view, node, metric) ? self->base.selected.host.whole : 0;
  rs_row_chart_add (self, view, node->item, 0)->bar.strong = TRUE;
  add_child_rows (self, (guint) (node - tree->nodes));
  if (node->item == 0 && self->total > 0 && self->base.run->n_rank_groups > 0)
    divide_into_groups (self);
  if (self->rows->len == 1 && metric->role == RS_ROLE_WALL_TIME)
    add_part_rows (self);
  return &self->base.parent;
}
