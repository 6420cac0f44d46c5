/* The tables that sum a comparison up and explain it. */
#include "core/tables/compare/compare-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/compare/aligned-means.h"
#include "core/analysis/compare/compare-facts.h"
#include "core/tables/compare/aligned-cells.h"

static gboolean
is_wanted (const RsComparison *comparison, guint experiment, guint wanted)
{
  return experiment != comparison->baseline &&
         (wanted == RS_ALL_EXPERIMENTS || wanted == experiment);
}

/* Starts a table with the column `run`, which is hidden from people unless it varies. */
static RsTable *
start_table (const RsComparison *comparison, const char *title, guint experiment)
{
  RsTable *table = rs_table_new (title);
  rs_table_add_column (table, "run", _ ("Run"), RS_UNIT_NONE,
                       RS_COLUMN_TEXT | rs_shown_if (experiment == RS_ALL_EXPERIMENTS &&
                                                     comparison->n_experiments > 2));
  return table;
}

RsTable *
rs_experiments_table_new (const RsComparison *comparison, guint row)
{
  const RsMetric *metric = comparison->measure.metric;
  RsColumnFlags repeated = rs_shown_if (rs_aligned_runs_has_repeats (comparison->aligned_runs));
  const RsColumn columns[] = {
    { "run", N_ ("Run"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    { "repeats", N_ ("Repeats"), RS_UNIT_COUNT, repeated },
    { "time", repeated == 0 ? N_ ("Median") : metric->label, RS_UNIT_SECONDS, 0 },
    { "min", N_ ("Minimum"), RS_UNIT_SECONDS, repeated },
    { "max", N_ ("Maximum"), RS_UNIT_SECONDS, repeated },
    { "delta", N_ ("Difference"), RS_UNIT_SECONDS, RS_COLUMN_CHANGE },
    { "ratio", N_ ("Change"), RS_UNIT_FACTOR, 0 },
    { "slowest", N_ ("Slowest rank"), RS_UNIT_SECONDS,
      RS_COLUMN_PEOPLE_ONLY | rs_shown_if (rs_comparison_has_slowest_rank (comparison)) },
    /* xgettext:no-c-format */
    { "change_low", N_ ("95% from"), RS_UNIT_SHARE, RS_COLUMN_CHANGE | repeated },
    /* xgettext:no-c-format */
    { "change_high", N_ ("95% to"), RS_UNIT_SHARE, RS_COLUMN_CHANGE | repeated },
    { "change", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
    { "verdict", N_ ("Verdict"), RS_UNIT_NONE, RS_COLUMN_TEXT | repeated },
  };
  g_autofree char *title = g_strdup_printf (_ ("%s by run (%s)"), rs_metric_label (metric),
                                            rs_comparison_statistic (comparison, metric));
  g_autoptr (GStringChunk) strings = g_string_chunk_new (256);
  RsTable *table = rs_table_new (title);
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns), metric->unit);
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++) {
    gboolean is_baseline = experiment == comparison->baseline;
    RsChange change = rs_comparison_change (comparison, row, experiment);
    RsChange judged = rs_comparison_combined_change (comparison, row, experiment);
    RS_TABLE_ADD_ROW (
        table,
        rs_cell_labelled (comparison->plain_labels[experiment], comparison->labels[experiment]),
        rs_cell_number (change.value.n), rs_cell_number (change.value.median),
        rs_cell_number (change.value.min), rs_cell_number (change.value.max),
        rs_cell_number (change.delta),
        is_baseline ? (RsCell){ NAN, .label = _ ("baseline") }
                    : rs_cell_change (&change, metric, strings),
        rs_cell_number (judged.value.median), rs_cell_number (judged.low),
        rs_cell_number (judged.high),
        is_baseline ? rs_cell_text ("baseline")
                    : rs_cell_word (rs_trend_word (change.trend, metric)),
        rs_cell_word (rs_verdict_word (judged.verdict)));
  }
  return table;
}

RsTable *
rs_waterfall_table_new (const RsComparison *comparison, guint row, guint experiment)
{
  static const RsColumn columns[] = {
    { "part", N_ ("Kind of time"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    { "base_time", N_ ("Before"), RS_UNIT_SECONDS, 0 },
    { "time", N_ ("After"), RS_UNIT_SECONDS, 0 },
    { "delta", N_ ("Difference"), RS_UNIT_SECONDS, RS_COLUMN_CHANGE },
    { "start", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
    { "end", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
  };
  g_autofree char *title = g_strdup_printf (_ ("The change by kind of time (%s)"),
                                            rs_aligned_runs_mean_label (comparison->aligned_runs));
  RsTable *table = start_table (comparison, title, experiment);
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns),
                        comparison->aligned_runs->time_unit);
  for (guint i = 0; i < comparison->n_experiments; i++) {
    if (!is_wanted (comparison, i, experiment))
      continue;
    RsWaterfall fall = rs_comparison_waterfall (comparison, row, i);
    const RsWaterfallStep *end = fall.steps + fall.n_steps;
    if (comparison->for_people && fall.n_steps > 1 && end[-1].base == 0 && end[-1].value == 0)
      end--;
    for (const RsWaterfallStep *step = fall.steps; step < end; step++)
      RS_TABLE_ADD_ROW (
          table, rs_cell_labelled (comparison->plain_labels[i], comparison->labels[i]),
          step->kind != NULL ? rs_cell_labelled (step->kind->id, rs_metric_label (step->kind))
                             : rs_cell_labelled ("residual", _ ("Residual")),
          rs_cell_number (step->base), rs_cell_number (step->value),
          rs_cell_number (step->end - step->start), rs_cell_number (step->start),
          rs_cell_number (step->end));
  }
  return table;
}

RsTable *
rs_movers_table_new (const RsComparison *comparison, guint row, guint experiment, guint most)
{
  static const RsColumn columns[] = {
    { "interval", "#", RS_UNIT_NONE, 0 },
    { "name", N_ ("Interval"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    { "status", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
    { "base_time", N_ ("Before"), RS_UNIT_SECONDS, 0 },
    { "time", N_ ("After"), RS_UNIT_SECONDS, 0 },
    { "delta", N_ ("Difference"), RS_UNIT_SECONDS, RS_COLUMN_CHANGE },
    { "ratio", N_ ("Change"), RS_UNIT_FACTOR, 0 },
    { "change", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
    { "caller", N_ ("Called from"), RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_PEOPLE_ONLY },
  };
  const RsMetric *own_time =
      rs_aligned_runs_role (comparison->aligned_runs, RS_ROLE_OWN_TIME).metric;
  const RsTreeNode *rows = comparison->aligned_runs->alignment->tree->nodes;
  g_autofree char *title = own_time != NULL
                               ? g_strdup_printf (_ ("Intervals whose own time moved most (%s)"),
                                                  rs_comparison_statistic (comparison, own_time))
                               : NULL;
  g_autoptr (GStringChunk) strings = g_string_chunk_new (256);
  RsTable *table = start_table (comparison, title, experiment);
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns),
                        comparison->aligned_runs->time_unit);
  for (guint i = 0; i < comparison->n_experiments; i++) {
    if (!is_wanted (comparison, i, experiment))
      continue;
    g_autoptr (GArray) movers = rs_comparison_movers (comparison, row, i, most);
    for (guint m = 0; m < movers->len; m++) {
      const RsRowChange *mover = &g_array_index (movers, RsRowChange, m);
      const RsChange *change = &mover->change;
      guint parent = rows[mover->row].parent;
      g_autofree char *name = rs_comparison_row_name (comparison, mover->row, i);
      RS_TABLE_ADD_ROW (
          table, rs_cell_labelled (comparison->plain_labels[i], comparison->labels[i]),
          rs_cell_number (mover->row), rs_cell_labelled (rows[mover->row].interval->name, name),
          rs_cell_word (rs_status_word (change->status)), rs_cell_number (change->base.median),
          rs_cell_number (change->value.median), rs_cell_number (change->delta),
          rs_cell_change (change, own_time, strings),
          rs_cell_word (rs_trend_word (change->trend, own_time)),
          parent != RS_NO_NODE ? rs_cell_row_name (comparison->aligned_runs, parent)
                               : rs_cell_empty ());
    }
  }
  return table;
}

RsTable *
rs_rank_changes_table_new (const RsComparison *comparison, guint row, guint experiment)
{
  const RsMetric *metric = comparison->measure.metric;
  gboolean is_clock = metric->role == RS_ROLE_CLOCK_OFFSET;
  double elapsed = comparison->spec->elapsed > 0 ? comparison->spec->elapsed : NAN;
  const RsColumn columns[] = {
    { "rank", N_ ("Rank"), RS_UNIT_NONE, 0 },
    { "host", N_ ("Host"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    { "base_value", N_ ("Before"), RS_UNIT_SECONDS, 0 },
    { "value", N_ ("After"), RS_UNIT_SECONDS, 0 },
    { "delta", is_clock ? N_ ("Drift") : N_ ("Difference"), RS_UNIT_SECONDS, RS_COLUMN_CHANGE },
    { "uncertainty", N_ ("Uncertainty"), RS_UNIT_SECONDS, rs_shown_if (is_clock) },
    { "per_second", N_ ("Per second"), RS_UNIT_SECONDS,
      RS_COLUMN_CHANGE | rs_shown_if (elapsed > 0) },
    { "per_second_uncertainty", N_ ("Uncertainty"), RS_UNIT_SECONDS,
      rs_shown_if (is_clock && elapsed > 0) },
  };
  g_autofree char *title = g_strdup_printf (_ ("%s by rank"), rs_metric_label (metric));
  RsTable *table = start_table (comparison, title, experiment);
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns), metric->unit);
  for (guint i = 0; i < comparison->n_experiments; i++) {
    if (!is_wanted (comparison, i, experiment))
      continue;
    g_autoptr (GArray) changes = rs_comparison_rank_changes (comparison, row, i);
    for (guint r = 0; r < changes->len; r++) {
      const RsRankChange *change = &g_array_index (changes, RsRankChange, r);
      RS_TABLE_ADD_ROW (
          table, rs_cell_labelled (comparison->plain_labels[i], comparison->labels[i]),
          rs_cell_number (change->rank), rs_cell_text (change->host), rs_cell_number (change->base),
          rs_cell_number (change->value), rs_cell_number (change->delta),
          rs_cell_number (change->uncertainty), rs_cell_number (change->delta / elapsed),
          rs_cell_number (change->uncertainty / elapsed));
    }
  }
  return table;
}

RsTable *
rs_differing_facts_table_new (const RsComparison *comparison)
{
  RsTable *table = rs_table_new (_ ("Facts that differ"));
  rs_table_add_column (table, "fact", _ ("Fact"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  for (guint i = 0; i < comparison->n_experiments; i++) {
    g_autofree char *id = g_strdup_printf ("run_%u", i);
    rs_table_add_column (table, id, comparison->labels[i], RS_UNIT_NONE, RS_COLUMN_TEXT);
  }
  g_autoptr (GArray) differences = rs_comparison_list_differences (comparison);
  for (guint d = 0; d < differences->len; d++) {
    const RsDifference *difference = &g_array_index (differences, RsDifference, d);
    rs_table_add_cell (table, rs_cell_labelled (difference->id, difference->label));
    for (guint i = 0; i < comparison->n_experiments; i++)
      rs_table_add_cell (table, rs_cell_text (difference->texts[i]));
  }
  return table;
}
