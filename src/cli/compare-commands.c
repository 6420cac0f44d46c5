#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/compare-options.h"
#include "cli/plot.h"
#include "cli/scope-options.h"
#include "cli/writing.h"
#include "core/analysis/compare/explain.h"

#define MOST_NAMED_REGRESSIONS 20

static void
name_regression (const RsComparison *comparison, const RsRowChange *found)
{
  const RsMetric *metric = comparison->measure.metric;
  rs_print_message (_ ("over the limit in “%s”: %s, from %s to %s (%s)"),
                    comparison->labels[found->experiment],
                    rs_aligned_runs_name (comparison->aligned_runs, found->row),
                    rs_format (found->change.base.median, metric->unit).text,
                    rs_format (found->change.value.median, metric->unit).text,
                    rs_format_change (found->change.ratio - 1, RS_UNIT_SHARE).text);
}

static void
check_regressions (const RsTableRequest *request, RsInvocation *invocation, double threshold,
                   double min_share)
{
  const RsComparison *comparison = request->comparison;
  g_autoptr (GArray) found =
      rs_comparison_regressions (comparison, request->interval, threshold, min_share);
  for (guint i = 0; i < MIN (found->len, MOST_NAMED_REGRESSIONS); i++)
    name_regression (comparison, &g_array_index (found, RsRowChange, i));
  if (found->len > MOST_NAMED_REGRESSIONS)
    rs_print_message (_ ("and %u more"), found->len - MOST_NAMED_REGRESSIONS);
  if (found->len > 0 && invocation->status == RS_EXIT_DONE)
    invocation->status = RS_EXIT_LIMIT_PASSED;

  /* A check that could not be made must not look like one that passed. */
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++)
    if (invocation->status == RS_EXIT_DONE &&
        !rs_comparison_can_judge (comparison, request->interval, experiment))
      rs_invocation_refuse (
          invocation,
          _ ("--fail-above cannot judge “%s”: a value is missing, it is not comparable with the "
             "baseline, or a change in this metric is neither better nor worse"),
          comparison->labels[experiment]);
}

static void
run_compare (RsInvocation *invocation)
{
  g_auto (RsCompareOptions) options = { 0 };
  g_autofree char *table = NULL;
  g_auto (RsScopeOptions) scope = { 0 };
  g_autofree char *fail_above = NULL;
  g_autofree char *ignore_under = NULL;
  const GOptionEntry entries[] = {
    { "fail-above", 0, 0, G_OPTION_ARG_FILENAME, &fail_above,
      N_ ("Exit with status 3 if an interval is slower by more than this"), N_ ("PERCENT") },
    { "ignore-under", 0, 0, G_OPTION_ARG_FILENAME, &ignore_under,
      N_ ("With --fail-above, ignore intervals under this share of the run's time (default 1)"),
      N_ ("PERCENT") },
  };
  rs_compare_options_add (&options, invocation);
  rs_invocation_add_table_option (invocation, RS_TABLES_COMPARE, &table);
  rs_scope_options_add (&scope, RS_OPTION_LEVEL, invocation);
  rs_invocation_add_options (invocation, entries, G_N_ELEMENTS (entries));
  const RsTableType *type = NULL;
  double threshold = 0;
  double min_share = RS_DEFAULT_MIN_SHARE;
  if (!rs_invocation_parse (invocation, RS_WRITES_TABLE) ||
      !rs_invocation_choose_table (invocation, RS_TABLES_COMPARE, table, &type) ||
      !rs_scope_options_check (&scope, invocation) ||
      !rs_parse_percent (invocation, "--fail-above", fail_above, &threshold) ||
      !rs_parse_percent (invocation, "--ignore-under", ignore_under, &min_share))
    return;
  if (options.limit == NULL)
    options.limit = g_strdup (fail_above);

  RsTableRequest request = { .n_levels = rs_scope_options_count_levels (&scope) };
  g_autoptr (RsComparison) comparison =
      rs_compare_options_resolve (&options, invocation, &request.interval);
  if (comparison == NULL)
    return;
  g_autoptr (RsComparison) shown = rs_comparison_copy (comparison);
  shown->for_people = invocation->format == RS_TABLE_TEXT;
  request.comparison = shown;
  if (type == NULL) {
    rs_invocation_write_report (invocation, rs_report_add_comparison, &request);
  } else {
    rs_print_notes (comparison->notes);
    rs_invocation_write_table (invocation, rs_table_type_create (type, &request));
  }
  request.comparison = comparison;
  if (fail_above != NULL)
    check_regressions (&request, invocation, threshold, min_share);
}

const RsCommand rs_compare_command = {
  "compare", N_ ("BASE RUN…"),
  N_ ("Show what changed from a baseline run; the runs in a folder count as repeats"),
  "compare before/ after/\n"
  "compare --fail-above 10 before/ after/\n"
  "compare --label old --label new a/sts.gz+ b/sts.gz+ --save edit.rscompare\n"
  "compare edit.rscompare --table waterfall -o waterfall.csv",
  run_compare
};

static void
run_plot_compare (RsInvocation *invocation)
{
  g_auto (RsCompareOptions) options = { 0 };
  g_autofree char *run = NULL;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  const GOptionEntry entries[] = {
    { "run", 0, 0, G_OPTION_ARG_FILENAME, &run,
      N_ ("In a chart of two runs, the one to set against the baseline: its label or position"),
      N_ ("RUN") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &from,
      N_ ("Show the steps from this percentage of each run onwards"), N_ ("PERCENT") },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &to,
      N_ ("Show the steps up to this percentage of each run"), N_ ("PERCENT") },
  };
  rs_invocation_add_options (invocation, entries, G_N_ELEMENTS (entries));
  rs_compare_options_add (&options, invocation);
  g_auto (RsPlot) plot = { .family = RS_CHARTS_COMPARE };
  RsChartRequest request = { .zoom = RS_ZOOM_ALL };
  if (!rs_plot_parse (&plot, invocation) ||
      !rs_parse_percent (invocation, "--from", from, &request.zoom.from) ||
      !rs_parse_percent (invocation, "--to", to, &request.zoom.to))
    return;
  if (request.zoom.from >= request.zoom.to || request.zoom.to > 1) {
    rs_invocation_refuse (invocation, _ ("--from must be less than --to, which is at most 100"));
    return;
  }
  g_autoptr (RsComparison) comparison =
      rs_compare_options_resolve (&options, invocation, &request.interval);
  if (comparison == NULL)
    return;
  comparison->for_people = TRUE;
  request.comparison = comparison;
  request.experiment = comparison->baseline;
  if (!rs_parse_experiment (invocation, "--run", run, comparison->spec->experiments,
                            &request.experiment))
    return;
  /* Unlike the window, the command draws bars wherever it can, unless --kind names another. */
  const RsChartType *bars = rs_chart_type_find (RS_CHARTS_COMPARE, "bars");
  if (plot.type == NULL && rs_chart_type_applies (bars, &request))
    plot.type = bars;
  rs_print_notes (comparison->notes);
  rs_plot_write (&plot, invocation, &request);
}

const RsCommand rs_plot_compare_command = {
  "plot compare", N_ ("BASE RUN…"), N_ ("Draw runs side by side, or what changed between them"),
  "plot compare before/ after/ -o compare.png\n"
  "plot compare --kind icicle before/ after/ -o changes.png\n"
  "plot compare --kind waterfall edit.rscompare -o waterfall.pdf",
  run_plot_compare
};
