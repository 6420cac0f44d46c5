#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/compare-options.h"
#include "cli/loading.h"
#include "cli/plot.h"
#include "cli/saved.h"
#include "cli/writing.h"
#include "core/analysis/scaling/filter.h"
#include "core/workspace/scene.h"

typedef struct {
  gboolean weak;
  gboolean strong;
  gboolean finds_against;
  char *against;
  char *predict;
  char *metric;
  GStrv where;
  GStrv group_by;
  char *save;
} Options;

static void
clear_options (Options *self)
{
  g_free (self->against);
  g_free (self->predict);
  g_free (self->metric);
  g_strfreev (self->where);
  g_strfreev (self->group_by);
  g_free (self->save);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static void
add_options (Options *self, RsInvocation *invocation)
{
  const GOptionEntry all[] = {
    { "against", 0, 0, G_OPTION_ARG_FILENAME, &self->against,
      N_ ("Scale against this parameter, such as size or threads (default: ranks)"), N_ ("NAME") },
    { "predict", 0, 0, G_OPTION_ARG_FILENAME, &self->predict,
      N_ ("Fit models, and predict at these values"), N_ ("X,X…") },
    { "weak", 0, 0, G_OPTION_ARG_NONE, &self->weak,
      N_ ("Weak scaling: the problem grows with the number of ranks"), NULL },
    { "strong", 0, 0, G_OPTION_ARG_NONE, &self->strong,
      N_ ("Strong scaling (the default), even if a saved comparison has --weak"), NULL },
    { "where", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->where,
      N_ ("Use only the runs that match, as in ranks=64, size=10,20 or method!=direct"),
      N_ ("NAME=VALUE") },
    { "group-by", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->group_by,
      N_ ("Split the runs into series by these parameters; +NAME adds to the usual ones, none "
          "makes one series"),
      N_ ("NAME,NAME…") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &self->metric,
      N_ ("Study this metric in place of the time"), N_ ("ID") },
  };
  rs_invocation_add_options (invocation, all, G_N_ELEMENTS (all));
  rs_invocation_add_save_option (invocation, &self->save);
}

/* The runs that --where leaves out are saved unticked. */
static gboolean
save (const Options *options, RsInvocation *invocation, const RsScalingOptions *chosen,
      const GPtrArray *runs, const RsScaling *scaling)
{
  g_autoptr (GPtrArray) kept = rs_settings_filter (chosen->settings, runs, chosen->where, NULL);
  for (guint i = 0; i < runs->len; i++)
    rs_invocation_enter_run (invocation, runs->pdata[i], FALSE)->unticked =
        !g_ptr_array_find (kept, runs->pdata[i], NULL);
  /* These strings may belong to the choices, which free them when they are set, so copy them
   * first. */
  g_autofree char *metric = g_strdup (chosen->metric);
  g_autofree char *predict = g_strdup (chosen->predict);
  g_object_set (invocation->choices, "page", "scaling", "scaling-weak", chosen->weak,
                "scaling-metric", metric, "scaling-against", scaling->against.id, "scaling-predict",
                predict, "scaling-group-by", chosen->group_by != NULL ? scaling->grouped_by : NULL,
                NULL);
  return rs_invocation_save (invocation, options->save);
}

static RsScaling *
make_study (const Options *options, RsInvocation *invocation)
{
  if (options->weak && options->strong) {
    rs_invocation_refuse (invocation, _ ("give either --weak or --strong, not both"));
    return NULL;
  }
  g_autoptr (GPtrArray) runs = rs_invocation_load (invocation, NULL);
  if (runs == NULL)
    return NULL;
  GError *error = NULL;
  gboolean has_metric = options->metric == NULL;
  for (guint i = 0; !has_metric && i < runs->len; i++)
    has_metric = rs_run_find_metric (runs->pdata[i], options->metric) != NULL;
  if (!has_metric && rs_require_metric (runs->pdata[0], options->metric, &error) == NULL) {
    rs_invocation_fail (invocation, runs->pdata[0], error);
    return NULL;
  }

  g_autoptr (RsSettings) settings = rs_settings_of (invocation->runs);
  g_auto (GStrv) saved_ids = NULL;
  g_autofree char *list = options->group_by != NULL ? g_strjoinv (",", options->group_by) : NULL;
  g_auto (GStrv) ids = rs_scaling_split_group_by (list);
  RsScalingOptions chosen =
      rs_choices_get_scaling_options (invocation->choices, settings, runs, &saved_ids);
  chosen.weak = options->weak || (chosen.weak && !options->strong);
  chosen.metric = options->metric != NULL ? options->metric : chosen.metric;
  chosen.group_by = ids != NULL ? (const char *const *) ids : chosen.group_by;
  chosen.where = (const char *const *) options->where;
  chosen.against = options->against != NULL ? options->against : chosen.against;
  chosen.finds_against = options->finds_against || invocation->has_saved;
  chosen.predict = options->predict != NULL ? options->predict : chosen.predict;
  g_autoptr (RsScaling) scaling = rs_scaling_new (runs, &chosen, &error);
  if (scaling == NULL)
    rs_invocation_fail (invocation, NULL, error);
  else if (options->save != NULL && !save (options, invocation, &chosen, runs, scaling))
    return NULL;
  return g_steal_pointer (&scaling);
}

static void
run_scaling (RsInvocation *invocation)
{
  g_auto (Options) options = { 0 };
  g_autofree char *table = NULL;
  RsTableRequest request = { 0 };
  const GOptionEntry entry = { "each",
                               0,
                               0,
                               G_OPTION_ARG_NONE,
                               &request.each_repeat,
                               N_ ("A row for each repeat, in place of their median"),
                               NULL };
  add_options (&options, invocation);
  rs_invocation_add_options (invocation, &entry, 1);
  rs_invocation_add_table_option (invocation, RS_TABLES_SCALING, &table);
  const RsTableType *type = NULL;
  if (!rs_invocation_parse (invocation, RS_WRITES_TABLE) ||
      !rs_invocation_choose_table (invocation, RS_TABLES_SCALING, table, &type))
    return;
  g_autoptr (RsScaling) scaling = make_study (&options, invocation);
  if (scaling == NULL)
    return;
  request.scaling = scaling;
  if (type == NULL) {
    rs_invocation_write_report (invocation, rs_report_add_scaling, &request);
    return;
  }
  /* The notes are about the series. The table of facts is read before choosing series, so it needs
   * none. */
  if (!g_str_equal (type->name, "facts"))
    rs_print_notes (scaling->notes);
  rs_invocation_write_table (invocation, rs_table_type_create (type, &request));
}

const RsCommand rs_scaling_command = {
  "scaling", N_ ("RUN…"),
  N_ ("Show and predict how time changes with the number of ranks or a parameter"),
  "scaling results/\n"
  "scaling results/ --table facts\n"
  "scaling results/ --against size --predict 60,90\n"
  "scaling results/ --weak --where connections=1000 --metric total -o weak.csv",
  run_scaling
};

static void
run_plot_scaling (RsInvocation *invocation)
{
  g_auto (Options) options = { .finds_against = TRUE };
  g_autofree char *series_name = NULL;
  const GOptionEntry entry = { "series",
                               0,
                               0,
                               G_OPTION_ARG_FILENAME,
                               &series_name,
                               N_ ("Only this series, by label or position"),
                               N_ ("SERIES") };
  rs_invocation_add_options (invocation, &entry, 1);
  add_options (&options, invocation);
  g_auto (RsPlot) plot = { .family = RS_CHARTS_SCALING };
  if (!rs_plot_parse (&plot, invocation))
    return;
  g_autoptr (RsScaling) scaling = make_study (&options, invocation);
  if (scaling == NULL)
    return;
  g_autofree const char **labels = g_new0 (const char *, scaling->n_series + 1);
  gboolean is_plain = FALSE;
  for (guint i = 0; i < scaling->n_series; i++)
    is_plain |= g_strcmp0 (scaling->series[i].plain_label, series_name) == 0;
  for (guint i = 0; i < scaling->n_series; i++)
    labels[i] = is_plain ? scaling->series[i].plain_label : scaling->series[i].label;
  RsChartRequest request = { .scaling = scaling, .one_series = series_name != NULL };
  if (!rs_parse_choice (invocation, "--series", series_name, labels, &request.series))
    return;
  rs_print_notes (scaling->notes);
  rs_plot_write (&plot, invocation, &request);
}

const RsCommand rs_plot_scaling_command = {
  "plot scaling", N_ ("RUN…"),
  N_ ("Draw time, speed-up or a model against the number of ranks or a parameter"),
  "plot scaling results/ -o scaling.png\n"
  "plot scaling results/ --predict 4K -o model.svg\n"
  "plot scaling results/ --kind efficiency --weak -o weak.pdf",
  run_plot_scaling
};
