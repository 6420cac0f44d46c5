/* The reports of several runs. */
#include "core/report/reports.h"

#include <glib/gi18n-lib.h>

#include "core/analysis/compare/compare-facts.h"
#include "core/analysis/compare/explain.h"
#include "core/analysis/compare/label-words.h"
#include "core/analysis/scaling/forecast.h"
#include "core/tables/catalogue.h"

/* With more experiments or series, a report lists them but does not explain each. */
#define MOST_EXPLAINED 4
#define MOST_MOVERS 8
#define MOST_STALLS 5

static void
add_table (RsReport *self, const char *name, const RsTableRequest *request, const char *about)
{
  RsTableFamily family = request->comparison != NULL ? RS_TABLES_COMPARE : RS_TABLES_SCALING;
  rs_report_add_table (self, rs_table_type_create (rs_table_type_find (family, name), request),
                       about);
}

static void
add_notes (RsReport *self, GStrv notes)
{
  if (notes[0] != NULL)
    rs_report_add_text (self, RS_BLOCK_TOPIC, "%s", _ ("Notes"));
  for (; *notes != NULL; notes++)
    rs_report_add_text (self, RS_BLOCK_TOPIC_ITEM, "%s", *notes);
}

static gboolean
has_children (const RsTableRequest *request)
{
  return request->comparison->aligned_runs->alignment->tree->nodes[request->interval].n_children >
         0;
}

static void
explain_experiment (RsReport *self, RsTableRequest request, guint experiment)
{
  const RsComparison *comparison = request.comparison;
  const char *about = comparison->n_experiments > 2 ? comparison->labels[experiment] : NULL;
  request.one_experiment = TRUE;
  request.experiment = experiment;
  request.most_rows = MOST_MOVERS;
  if (comparison->measure.metric->role == RS_ROLE_CLOCK_OFFSET) {
    rs_report_add_chart (self, "ranks", &request);
    add_table (self, "ranks", &request, about);
  }
  if (comparison->measure.metric->role != RS_ROLE_WALL_TIME)
    return;
  if (rs_comparison_waterfall (comparison, request.interval, experiment).n_steps > 1) {
    rs_report_add_chart (self, "waterfall", &request);
    add_table (self, "waterfall", &request, about);
  }
  if (has_children (&request))
    add_table (self, "movers", &request, about);
}

static void
add_title (RsReport *self, const RsComparison *comparison)
{
  const char *base = comparison->labels[comparison->baseline];
  guint n = comparison->n_experiments - 1;
  if (n == 1)
    rs_report_add_text (self, RS_BLOCK_TITLE, _ ("“%s” against “%s”"),
                        comparison->labels[rs_comparison_first_other (comparison)], base);
  else
    rs_report_add_text (
        self, RS_BLOCK_TITLE,
        g_dngettext (GETTEXT_PACKAGE, "%'u run against “%s”", "%'u runs against “%s”", n), n, base);
}

/* An HTML page is often read by people who did not make the runs, so its notes come before its
 * numbers. */
static void
introduce_comparison (RsReport *self, const RsComparison *comparison)
{
  g_autofree char *summary = rs_comparison_summary (comparison);
  g_autofree char *differences = rs_comparison_describe_differences (comparison);
  if (self->is_page)
    add_title (self, comparison);
  rs_report_add_text (self, RS_BLOCK_LEAD, "%s", summary);
  if (differences != NULL)
    rs_report_add_text (self, RS_BLOCK_SENTENCE, "%s", differences);
  for (GStrv note = comparison->notes; self->is_page && *note != NULL; note++)
    rs_report_add_text (self, RS_BLOCK_WARNING, "%s", *note);
}

void
rs_report_add_comparison (RsReport *self, const RsTableRequest *request)
{
  const RsComparison *comparison = request->comparison;
  introduce_comparison (self, comparison);
  if (comparison->measure.metric->role != RS_ROLE_CLOCK_OFFSET) {
    gboolean is_pair = comparison->n_experiments == 2 && rs_comparison_has_icicle (comparison);
    RsTableRequest first = *request;
    first.experiment = rs_comparison_first_other (comparison);
    rs_report_add_chart (self, is_pair ? "icicle" : "bars", &first);
    add_table (self, "runs", request,
               request->interval > 0
                   ? rs_aligned_runs_name (comparison->aligned_runs, request->interval)
                   : NULL);
  }
  RsTableRequest folded = *request;
  folded.fold = TRUE;
  if (has_children (request))
    add_table (self, "side-by-side", &folded, NULL);
  for (guint i = 0; i < comparison->n_experiments && comparison->n_experiments <= MOST_EXPLAINED;
       i++)
    if (i != comparison->baseline)
      explain_experiment (self, *request, i);
  add_table (self, "facts", request, NULL);
  if (!self->is_page)
    add_notes (self, comparison->notes);
}

static void
add_predictions (RsReport *self, RsScaling *scaling)
{
  RsTableRequest one = { .scaling = scaling, .one_series = TRUE, .most_rows = MOST_MOVERS };
  guint longest = rs_scaling_longest_series (scaling);
  for (; one.series < scaling->n_series; one.series++) {
    const RsSeries *series = &scaling->series[one.series];
    if (series->n_points < 2 && one.series != longest)
      continue;
    g_autofree char *sentence = rs_scaling_describe_forecast (scaling, one.series);
    rs_report_add_text (self, RS_BLOCK_PARAGRAPH, "%s", sentence);
    if (series->model.state != RS_MODEL_TOO_FEW_POINTS)
      add_table (self, "model", &one, scaling->n_series > 1 ? series->label : NULL);
  }
}

static void
add_scaling_title (RsReport *self, const RsScaling *scaling)
{
  guint n_runs = scaling->aligned_runs->runs->len;
  g_autofree char *title =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Scaling of %u run against “%s”",
                                    "Scaling of %u runs against “%s”", n_runs),
                       n_runs, scaling->against.label);
  rs_report_add_text (self, RS_BLOCK_TITLE, "%s%s%s", title,
                      scaling->shared[0] != '\0' ? RS_NAME_DOT : "", scaling->shared);
}

void
rs_report_add_scaling (RsReport *self, const RsTableRequest *request)
{
  const RsScaling *scaling = request->scaling;
  g_autofree char *summary = rs_scaling_summary (scaling);
  if (self->is_page)
    add_scaling_title (self, scaling);
  rs_report_add_text (self, self->is_page ? RS_BLOCK_LEAD : RS_BLOCK_PARAGRAPH, "%s", summary);
  rs_report_add_chart (self, scaling->targets->len > 0 ? "model" : "time", request);
  add_table (self, "points", request, NULL);
  if (scaling->targets->len > 0) {
    add_predictions (self, request->scaling);
    add_notes (self, scaling->notes);
    return;
  }
  add_table (self, "amdahl", request, NULL);

  guint n_curves = 0;
  for (guint i = 0; i < scaling->n_series; i++)
    n_curves += scaling->series[i].n_points > 1;
  RsTableRequest one = { .scaling = request->scaling,
                         .one_series = TRUE,
                         .most_rows = MOST_STALLS };
  for (; one.series < scaling->n_series && n_curves <= MOST_EXPLAINED; one.series++) {
    const char *about = scaling->n_series > 1 ? scaling->series[one.series].label : NULL;
    if (scaling->series[one.series].n_points < 2)
      continue;
    rs_report_add_chart (self, "breakdown", &one);
    add_table (self, "pop", &one, about);
    add_table (self, "intervals", &one, about);
  }
  add_notes (self, scaling->notes);
}
