/* The charts of one run. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/loading.h"
#include "cli/plot.h"
#include "cli/scope-options.h"
#include "core/base/error.h"

typedef struct {
  RsScopeOptions scope;
  char *step_columns;
  RsChartRequest request; /* holds the on/off options, which need no run */
} Options;

/* A command offers what any of its charts takes. */
static void
add_options (Options *self, const RsPlot *plot, RsInvocation *invocation)
{
  RsChartOptions taken = rs_plot_list_options (plot);
  rs_scope_options_add (
      &self->scope,
      RS_OPTION_RANKS | ((taken & RS_CHART_INTERVAL) ? RS_OPTION_INTERVAL : 0) |
          ((taken & RS_CHART_INTERVAL) && plot->type == NULL ? RS_OPTION_SHAPE : 0) |
          ((taken & RS_CHART_METRIC) ? RS_OPTION_METRIC : 0) |
          ((taken & RS_CHART_STEP_RANGES) ? RS_OPTION_STEPS : 0),
      invocation);
  const struct {
    RsChartOptions option;
    GOptionEntry entry;
  } all[] = {
    { RS_CHART_SEARCH,
      { "search", 0, 0, G_OPTION_ARG_FILENAME, &self->scope.search,
        N_ ("Highlight the intervals whose name contains this text"), N_ ("TEXT") } },
    { RS_CHART_THREADS,
      { "threads", 0, 0, G_OPTION_ARG_NONE, &self->request.threads,
        N_ ("Show each rank's threads and GPU streams"), NULL } },
    { RS_CHART_STEP_COLUMNS,
      { "metric", 0, 0, G_OPTION_ARG_FILENAME, &self->step_columns,
        N_ ("Draw only these columns of the table that “steps” prints"), N_ ("ID,ID…") } },
    { RS_CHART_SHARES,
      { "shares", 0, 0, G_OPTION_ARG_NONE, &self->request.shares,
        N_ ("Draw each part as a share of its step, instead of a time"), NULL } },
    { RS_CHART_WALL_TIME,
      { "wall-time", 0, 0, G_OPTION_ARG_NONE, &self->request.wall_time,
        N_ ("Put wall time on the horizontal axis, instead of the step number"), NULL } },
  };
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i].option & taken)
      rs_invocation_add_options (invocation, &all[i].entry, 1);
}

static gboolean
check_columns (RsInvocation *invocation, const RsRun *run, GStrv ids)
{
  for (guint i = 0; ids != NULL && ids[i] != NULL && run->n_steps > 0; i++) {
    if (rs_metric_set_find (&run->step_columns, ids[i]) != NULL)
      continue;
    g_autofree char *known = rs_metric_set_list_ids (&run->step_columns);
    return rs_invocation_fail (invocation, run,
                               g_error_new (RS_ERROR, RS_ERROR_USAGE,
                                            _ ("no step column “%s”; this run has %s"), ids[i],
                                            known));
  }
  return TRUE;
}

static void
draw (const Options *options, const RsPlot *plot, RsInvocation *invocation)
{
  RsRun *run = rs_invocation_load_one (invocation);
  g_auto (RsScope) scope = { 0 };
  g_auto (GStrv) columns =
      options->step_columns != NULL ? g_strsplit (options->step_columns, ",", -1) : NULL;
  if (run == NULL || !rs_scope_resolve (&scope, &options->scope, run, invocation) ||
      !check_columns (invocation, run, columns))
    return;
  RsChartRequest request = options->request;
  request.view = scope.request.view;
  request.interval = scope.request.interval;
  request.metric = scope.request.metric;
  request.visible_steps = scope.request.steps;
  request.search = scope.search;
  request.step_columns = (const char *const *) columns;
  rs_plot_write (plot, invocation, &request);
}

/* The window picks a default chart to suit the run. A command always has the same default, so that
 * scripts can rely on it. */
static void
run_plot (RsInvocation *invocation, RsPlot plot, const char *default_kind)
{
  Options options = { 0 };
  add_options (&options, &plot, invocation);
  if (rs_plot_parse (&plot, invocation)) {
    plot.type = plot.type != NULL ? plot.type : rs_chart_type_find (plot.family, default_kind);
    draw (&options, &plot, invocation);
  }
  rs_plot_clear (&plot);
  rs_scope_options_clear (&options.scope);
  g_free (options.step_columns);
}

static void
run_icicle (RsInvocation *invocation)
{
  const RsChartType *type = rs_chart_type_find (RS_CHARTS_BREAKDOWN, "icicle");
  run_plot (invocation, (RsPlot){ .family = type->family, .type = type }, type->name);
}

const RsCommand rs_plot_icicle_command = {
  "plot icicle", "RUN -o FILE",
  N_ ("Draw the whole tree of intervals, each as a box below its parent"),
  "plot icicle profile.cubex -o tree.png\n"
  "plot icicle --interval main/solve --search MPI_Wait profile.cubex -o solve.pdf",
  run_icicle
};

static void
run_breakdown (RsInvocation *invocation)
{
  run_plot (invocation, (RsPlot){ .family = RS_CHARTS_BREAKDOWN }, "level");
}

const RsCommand rs_plot_breakdown_command = {
  "plot breakdown", "RUN -o FILE", N_ ("Draw where the time of an interval and its children went"),
  "plot breakdown profile.cubex -o breakdown.png\n"
  "plot breakdown --kind hotspots --size one-column job.log -o hotspots.pdf\n"
  "plot breakdown --interval jacobi.fdv:23 sts.gz+ -o loop.pdf",
  run_breakdown
};

static void
run_ranks (RsInvocation *invocation)
{
  run_plot (invocation, (RsPlot){ .family = RS_CHARTS_RANKS }, "bars");
}

const RsCommand rs_plot_ranks_command = {
  "plot ranks", "RUN -o FILE", N_ ("Draw a metric on every rank"),
  "plot ranks profile.cubex -o ranks.png\n"
  "plot ranks --kind heatmap --metric communication sts.gz+ -o ranks.png\n"
  "plot ranks --interval :35 sts.gz+ -o loop.svg",
  run_ranks
};

static void
run_steps (RsInvocation *invocation)
{
  run_plot (invocation, (RsPlot){ .family = RS_CHARTS_STEPS }, "steps");
}

const RsCommand rs_plot_steps_command = {
  "plot steps", "RUN -o FILE", N_ ("Draw where the time of each step went"),
  "plot steps job.log -o steps.svg\n"
  "plot steps --metric compute,max_compute --steps 20-80 job.log -o steps.png",
  run_steps
};
