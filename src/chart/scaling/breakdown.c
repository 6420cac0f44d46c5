/* The kinds of time of one series at each of its points. */
#include "chart/scaling/charts.h"

#include <glib/gi18n-lib.h>

#include "chart/compare/experiment-bars.h"
#include "chart/scaling/series-lines.h"
#include "core/analysis/compare/label-words.h"

/* A run of statistics has no values for single ranks, but its means are over all of them. */
static gboolean
covers_all_ranks (const RsScaling *scaling, const RsSeries *series)
{
  for (guint i = 0; i < series->n_points; i++) {
    const RsRun *run =
        rs_aligned_runs_typical_run (scaling->aligned_runs, series->points[i].experiment);
    if (!run->has_only_statistics && !rs_run_is_complete (run))
      return FALSE;
  }
  return TRUE;
}

RsChart *
rs_scaling_breakdown_new (const RsChartRequest *request)
{
  RsScaling *scaling = request->scaling;
  const RsSeries *series = &scaling->series[request->series];
  g_autofree char *title = rs_scaling_title (scaling, _ ("Breakdown"));
  RsChart *refusal = rs_scaling_refuse_lone_point (request, title);
  if (refusal != NULL)
    return refusal;
  RsMeasure wall = rs_aligned_runs_role (scaling->aligned_runs, RS_ROLE_WALL_TIME);
  if (wall.metric == NULL)
    return rs_message_chart_new (_ ("No breakdown"), _ ("These runs hold no times to break down."));

  gboolean all_recorded = covers_all_ranks (scaling, series);
  gboolean is_strong = scaling->against.counts_workers && !scaling->weak;
  g_autoptr (GString) subtitle = g_string_new (scaling->shared);
  rs_label_append_text (subtitle, RS_NAME_DOT, scaling->n_series > 1 ? series->label : "");
  rs_label_append_text (subtitle, RS_NAME_DOT,
                        !all_recorded ? _ ("the parts cover only the ranks that were recorded")
                        : scaling->against.counts_workers
                            ? _ ("under perfect scaling, the bars would be equally long")
                            : _ ("mean over ranks"));
  RsExperimentBars *self = rs_experiment_bars_new (title, subtitle->str, scaling->aligned_runs);
  g_autofree char *product = scaling->against.is_ranks
                                 ? g_strdup (_ ("Time × ranks"))
                                 : g_strdup_printf (_ ("Time × %s"), scaling->against.id);
  self->owner = rs_scaling_ref (scaling);
  self->release = (GDestroyNotify) rs_scaling_unref;
  self->axis_title = is_strong ? g_string_chunk_insert (self->strings, product) : _ ("Time");
  self->value_label = _ ("Wall time");
  self->parts.unit = scaling->aligned_runs->time_unit;
  self->n_main = series->n_points;
  for (const RsScalingPoint *at = series->points; at < series->points + series->n_points; at++) {
    g_autoptr (GArray) times =
        rs_aligned_runs_samples (scaling->aligned_runs, 0, at->experiment, wall, FALSE);
    g_autofree char *label = rs_against_describe (&scaling->against, at->x);
    RsBarRow *bar = rs_experiment_bars_add (
        self, scaling->aligned_runs, (RsBarSource){ 0, at->experiment, rs_repeats_of (times) },
        label, is_strong ? at->x : 1);
    if (is_strong)
      g_snprintf (bar->note, sizeof bar->note, "%s × %s",
                  rs_format (rs_repeats_of (times).median, self->parts.unit).text,
                  rs_against_format (at->x).text);
  }
  return &self->parent;
}
