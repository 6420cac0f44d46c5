/* A bar for each experiment, followed by a group of such bars for each of the largest nested
 * intervals. */
#include "chart/compare/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/compare/experiment-bars.h"
#include "chart/compare/titles.h"
#include "core/analysis/compare/explain.h"

#define MOST_NESTED 12
#define MOST_EXPERIMENTS_TO_NEST 6
#define BARS_THAT_FIT 12
#define VISIBLY_SLOWER 1.006
#define NEARLY_ALL 0.99

static void
add_to_note (RsBarRow *bar, const char *text)
{
  g_strlcat (bar->note, " · ", sizeof bar->note);
  g_strlcat (bar->note, text, sizeof bar->note);
}

static void
add_experiment (RsExperimentBars *self, const RsComparison *comparison, guint row, guint experiment)
{
  const RsMetric *metric = comparison->measure.metric;
  RsChange change = rs_comparison_change (comparison, row, experiment);
  RsBarRow *bar = rs_experiment_bars_add (self, comparison->aligned_runs,
                                          (RsBarSource){ row, experiment, change.value },
                                          comparison->labels[experiment], 1);
  if (self->parts.host.n_parts > 0 && rs_comparison_gives_means (comparison, metric)) {
    bar->stacks.host = rs_comparison_breakdown (comparison, row, experiment);
    double slowest = rs_comparison_combined_change (comparison, row, experiment).value.median;
    bar->mark = slowest > VISIBLY_SLOWER * change.value.median ? slowest : 0;
    self->mark_label = _ ("Slowest rank");
  }
  bar->indent = self->n_main > 0;
  bar->wide = TRUE;
  if (!rs_aligned_runs_reaches (comparison->aligned_runs, row, experiment))
    g_strlcpy (bar->note, _ ("not in this run"), sizeof bar->note);
  else if (experiment == comparison->baseline && self->n_main == 0)
    add_to_note (bar, _ ("baseline"));
  else if (!isnan (change.ratio))
    add_to_note (bar, rs_change_format (&change, metric).text);
}

/* Adds the baseline's bar, then that of `chosen`, and then the others. */
static void
add_experiments (RsExperimentBars *self, const RsComparison *comparison, guint row, guint chosen)
{
  add_experiment (self, comparison, row, comparison->baseline);
  if (chosen != comparison->baseline)
    add_experiment (self, comparison, row, chosen);
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++)
    if (experiment != comparison->baseline && experiment != chosen)
      add_experiment (self, comparison, row, experiment);
}

static int
larger_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const RsBarSource *) b)->value.max,
                             ((const RsBarSource *) a)->value.max);
}

/* Goes down through each only child that has nearly all of its parent's value, as `main` does.
 * Its bars would just repeat those of the parent, provided that values include their children's. */
static guint
skip_only_children (const RsComparison *comparison, guint row)
{
  const RsTreeNode *rows = comparison->aligned_runs->alignment->tree->nodes;
  if (!rs_comparison_has_icicle (comparison))
    return row;
  for (; rows[row].n_children == 1; row++)
    for (guint experiment = 0; experiment < comparison->n_experiments; experiment++)
      if (!(rs_comparison_change (comparison, row + 1, experiment).value.median >=
            NEARLY_ALL * rs_comparison_change (comparison, row, experiment).value.median))
        return row;
  return row;
}

static void
add_largest_children (RsExperimentBars *self, const RsComparison *comparison, guint parent,
                      guint most)
{
  const RsTreeNode *rows = comparison->aligned_runs->alignment->tree->nodes;
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (RsBarSource));
  for (guint row = parent + 1; row < rows[parent].end; row = rows[row].end) {
    RsBarSource child = { .row = row, .experiment = RS_NOTHING };
    for (guint experiment = 0; experiment < comparison->n_experiments; experiment++)
      child.value.max =
          fmax (child.value.max, rs_comparison_change (comparison, row, experiment).value.max);
    if (child.value.max > 0)
      g_array_append_val (children, child);
  }
  g_array_sort (children, larger_first);
  self->lacks_nested = children->len > most;
  for (guint i = 0; i < MIN (children->len, most); i++) {
    RsBarSource child = g_array_index (children, RsBarSource, i);
    RsBarRow heading = { .label = rs_aligned_runs_name (comparison->aligned_runs, child.row),
                         .strong = TRUE };
    g_array_append_val (self->bars, heading);
    g_array_append_val (self->sources, child);
    add_experiments (self, comparison, child.row, comparison->baseline);
  }
}

RsChart *
rs_compare_bars_new (const RsChartRequest *request)
{
  RsComparison *comparison = request->comparison;
  const RsMetric *metric = comparison->measure.metric;
  g_autofree char *quantity = rs_compare_quantity_name (comparison, request->interval, metric);
  g_autofree char *title = g_strdup_printf (_ ("%s, run by run"), quantity);
  if (rs_metric_is (metric, RS_METRIC_SIGNED))
    return rs_message_chart_new (
        title, _ ("This metric can be negative, so it has no bars. See its differences by rank."));

  gboolean stacks = metric->role == RS_ROLE_WALL_TIME && comparison->aligned_runs->n_kinds > 0;
  RsExperimentBars *self =
      rs_experiment_bars_new (title,
                              stacks || rs_run_knows_ranks (comparison->measure.run)
                                  ? rs_comparison_statistic (comparison, metric)
                                  : NULL,
                              stacks ? comparison->aligned_runs : NULL);
  self->owner = rs_comparison_ref (comparison);
  self->release = (GDestroyNotify) rs_comparison_unref;
  self->axis_title = self->value_label = rs_metric_label (metric);
  self->parts.unit = metric->unit;
  /* With many bars some may be left out, so the chosen run is put right after the baseline. */
  add_experiments (self, comparison, request->interval,
                   comparison->n_experiments > BARS_THAT_FIT ? request->experiment
                                                             : comparison->baseline);
  self->n_main = self->bars->len;
  rs_chart_want_lines (&self->parent, self->n_main, BARS_THAT_FIT);
  /* Across formats, hardly any nested interval is shared. */
  if (comparison->n_experiments <= MOST_EXPERIMENTS_TO_NEST &&
      !comparison->aligned_runs->mixes_formats)
    add_largest_children (self, comparison, skip_only_children (comparison, request->interval),
                          request->top > 0 ? request->top : MOST_NESTED);
  return &self->parent;
}

gboolean
rs_compare_bars_apply (const RsChartRequest *request)
{
  return !rs_metric_is (request->comparison->measure.metric, RS_METRIC_SIGNED);
}
