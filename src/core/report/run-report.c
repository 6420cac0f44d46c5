#include "core/report/reports.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/headline.h"
#include "core/analysis/names.h"
#include "core/tables/catalogue.h"
#include "core/tables/detail-tables.h"
#include "core/tables/run-tables.h"

/* With more ranks than this, a run's report lists single ranks only when the user names some. */
#define MOST_LISTED_RANKS 64

static void
add_headline (RsReport *self, RsRun *run, const GArray *findings)
{
  g_autoptr (RsHeadline) headline = rs_headline_new (run, findings);
  self->write (self, &(RsBlock){ RS_BLOCK_HEADLINE, run->name, .headline = headline });
  const char *const sentences[] = { headline->verdict, headline->hot_spots, headline->caveat };
  for (guint i = 0; i < G_N_ELEMENTS (sentences); i++)
    if (sentences[i] != NULL)
      rs_report_add_text (self, i == 0 ? RS_BLOCK_LEAD : RS_BLOCK_SENTENCE, "%s", sentences[i]);
}

static void
add_finding (RsReport *self, const RsRun *run, const RsFinding *finding, guint number)
{
  g_autofree char *description = rs_finding_describe (finding, run);
  g_autofree char *advice = rs_finding_advise (finding, run);
  RsShortText time = rs_format (finding->time, rs_run_time_unit (run));
  g_autofree char *stake = isnan (finding->share)
                               ? g_strdup (time.text)
                               : g_strdup_printf (_ ("%s, %s of the run"), time.text,
                                                  rs_format (finding->share, RS_UNIT_SHARE).text);
  rs_report_add_text (self, RS_BLOCK_TOPIC, "%2u. %s (%s): %s", number, rs_finding_title (finding),
                      rs_severity_label (finding->severity), stake);
  rs_report_add_text (self, RS_BLOCK_TOPIC_ITEM, "%s", description);
  if (advice != NULL)
    rs_report_add_text (self, RS_BLOCK_TOPIC_ITEM, "%s", advice);
}

static void
add_findings (RsReport *self, RsRun *run, const GArray *findings)
{
  guint n_unfolded = rs_findings_count_unfolded (findings);
  for (guint i = 0; i < n_unfolded; i++)
    add_finding (self, run, &g_array_index (findings, RsFinding, i), i + 1);
  if (n_unfolded < findings->len)
    rs_report_add_text (self, RS_BLOCK_TOPIC, "%s", _ ("Minor findings:"));
  for (guint i = n_unfolded; i < findings->len; i++) {
    g_autofree char *summary = rs_finding_summarise (&g_array_index (findings, RsFinding, i), run);
    rs_report_add_text (self, RS_BLOCK_TOPIC_ITEM, "%u. %s", i + 1, summary);
  }
}

void
rs_report_add_findings (RsReport *self, RsRun *run)
{
  g_autoptr (GArray) findings = rs_findings_new (run);
  add_headline (self, run, findings);
  add_findings (self, run, findings);
}

static void
add_heading (RsReport *self, const RsRun *run, guint index)
{
  const RsInterval *interval = &run->intervals[index];
  g_autoptr (GString) place = g_string_new (NULL);
  g_string_printf (place, _ ("level %u"), interval->level);
  if (interval->type != NULL)
    g_string_append_printf (place, ", %s", interval->type);
  if (interval->source != NULL)
    g_string_append_printf (place, ", %s", interval->source);
  if (interval->line > 0)
    g_string_append_printf (place, _ (", line %u"), interval->line);
  if (interval->tag != NULL)
    g_string_append_printf (place, _ (", tag %s"), interval->tag);
  if (index > 0)
    g_string_append_printf (place, _ (", within interval %u"), interval->parent);

  const char *name = rs_short_name (run, interval);
  rs_report_add_text (self, RS_BLOCK_SECTION, _ ("Interval %u: %s"), index, name);
  if (name != interval->label) {
    g_autofree char *whole_name = rs_whole_name (interval);
    rs_report_add_text (self, RS_BLOCK_SENTENCE, "%s", whole_name);
  }
  rs_report_add_text (self, RS_BLOCK_SENTENCE, "%s", place->str);
  if (interval->out_of_step)
    rs_report_add_text (self, RS_BLOCK_SENTENCE, "%s",
                        _ ("The ranks did not run it together, so idle time, imbalance and lost "
                           "time do not apply."));
}

static RsTable *
choose_threads (const RsTable *threads, const RsReportSpec *spec)
{
  RsTable *table = rs_table_new_like (threads);
  for (gsize row = 0; row < rs_table_get_n_rows (threads); row++) {
    double number = rs_table_get_cell (threads, row, 0).number;
    if (number >= spec->first_thread && number <= spec->last_thread)
      rs_table_add_row_of (table, threads, row);
  }
  return table;
}

static void
add_rank_details (RsReport *self, const RsRun *run, const RsReportSpec *spec, guint interval,
                  guint slot)
{
  g_autoptr (RsTable) threads =
      spec->without_threads ? NULL : rs_run_detail (run, RS_DETAIL_THREADS, interval, slot);
  g_autoptr (RsTable) gpus =
      spec->without_gpus ? NULL : rs_run_detail (run, RS_DETAIL_GPU, interval, slot);
  g_autoptr (RsTable) matrix =
      spec->matrix_by != NULL ? rs_run_detail (run, RS_DETAIL_MATRIX, interval, slot) : NULL;
  if (threads == NULL && gpus == NULL && matrix == NULL)
    return;

  g_autofree char *rank =
      g_strdup_printf (_ ("rank %s"), rs_format (run->ranks[slot].number, RS_UNIT_NONE).text);
  if (threads != NULL)
    rs_report_add_table (self, rs_thread_summary_table_new (threads), rank);
  if (threads != NULL && spec->each_thread)
    rs_report_add_table (self, choose_threads (threads, spec), rank);
  for (gsize row = 0; gpus != NULL && row < rs_table_get_n_rows (gpus);)
    rs_report_add_table (self, rs_gpu_table_new (gpus, &row), rank);
  if (matrix != NULL)
    rs_report_add_table (
        self, rs_matrix_sums_table_new (matrix, spec->matrix_by, spec->matrix_group), rank);
}

static void
add_overview (RsReport *self, RsView *view, const RsReportSpec *spec)
{
  RsRun *run = rs_view_get_run (view);
  const RsTableRequest request = { .view = view,
                                   .n_levels = spec->n_levels,
                                   .fold = TRUE,
                                   .outline = { .sort_by = "mean_time", .descending = TRUE } };
  g_autoptr (GArray) findings = rs_findings_new (run);
  add_headline (self, run, findings);
  for (GStrv warning = run->warnings; *warning != NULL; warning++)
    rs_report_add_text (self, RS_BLOCK_WARNING, _ ("Warning: %s"), *warning);
  self->write (self, &(RsBlock){ RS_BLOCK_CHART, .subject = &request, .findings = findings });
  add_findings (self, run, findings);
  if (self->is_page)
    rs_report_add_table (
        self, rs_table_type_create (rs_table_type_find (RS_TABLES_RUN, "tree"), &request), NULL);
  if (run->n_slots > 1)
    rs_report_add_chart (self, "bars", &request);
  if (run->n_steps > 0) {
    rs_report_add_chart (self, "steps", &request);
    rs_report_add_table (self, rs_step_totals_table_new (run, NULL, (RsStepRange){ 0 }), NULL);
  }
  rs_report_add_table (self, rs_facts_table_new (run), NULL);
  rs_report_add_table (self, rs_hosts_table_new (view, 0), NULL);
}

void
rs_report_add_run (RsReport *self, RsRun *run, const RsReportSpec *spec)
{
  g_autoptr (RsView) all = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  g_autoptr (RsView) chosen =
      spec->ranks != NULL ? rs_view_new (run, spec->ranks, RS_VIEW_INCLUSIVE) : rs_view_ref (all);
  gboolean has_too_many = spec->ranks == NULL && run->n_slots > MOST_LISTED_RANKS;
  if (self->is_page) {
    add_overview (self, all, spec);
    return;
  }
  self->has_fixed_point = TRUE;
  add_overview (self, all, spec);
  if (rs_run_time_unit (run) == RS_UNIT_SECONDS)
    rs_report_add_text (self, RS_BLOCK_PARAGRAPH, "%s", _ ("Times without a unit are in seconds."));
  if (has_too_many && !spec->no_ranks)
    rs_report_add_text (self, RS_BLOCK_PARAGRAPH,
                        _ ("Single ranks are left out, because there are more than %d. Name those "
                           "to list with -n, as in -n %d-%d."),
                        MOST_LISTED_RANKS, run->ranks[0].number, run->ranks[3].number);

  for (guint i = 0; i < run->n_intervals && !self->has_stopped; i++) {
    if (spec->n_levels > 0 && run->intervals[i].level >= spec->n_levels)
      continue;
    add_heading (self, run, i);
    rs_report_add_table (self, rs_metrics_table_new (all, i), NULL);
    rs_report_add_table (self, rs_collectives_table_new (all, i), NULL);
    if (spec->no_ranks || has_too_many)
      continue;
    if (run->n_slots > 1)
      rs_report_add_table (self, rs_ranks_table_new (chosen, i), NULL);
    for (guint slot = 0; slot < run->n_slots && run->detail_func != NULL; slot++)
      if (rs_rank_set_has (spec->ranks, slot))
        add_rank_details (self, run, spec, i, slot);
  }
  self->has_fixed_point = FALSE;
}
