#include "core/tables/run-tables.h"

#include <glib/gi18n-lib.h>

#include "core/model/formula.h"

typedef struct {
  RsRun *run;
  GArray *slots;
  guint first_step;
} Steps;

static void
steps_free (gpointer data)
{
  Steps *self = data;
  rs_run_unref (self->run);
  g_array_unref (self->slots);
  g_free (self);
}

static RsCell
steps_cell (gpointer data, gsize row, guint column)
{
  const Steps *self = data;
  const RsRun *run = self->run;
  guint step = self->first_step + (guint) (row / self->slots->len);
  guint slot = g_array_index (self->slots, guint, row % self->slots->len);
  if (column == 0)
    return rs_cell_number (step + 1.0);
  if (column == 1)
    return rs_cell_rank (run, slot);
  if (column - 2 == run->step_columns.n) {
    const char *label = run->step_labels[step];
    return rs_cell_labelled (label, label != NULL && label[0] != '\0' ? _ (label) : NULL);
  }
  const double *values = rs_run_step_values (run, run->step_columns.items[column - 2], slot);
  return rs_cell_number (values != NULL ? values[step] : 0);
}

/* Text shows only the main columns of a run that has many, since its lines would be too long to
 * read. */
static gboolean
is_for_people (const RsRun *run, const RsMetric *column)
{
  return run->step_columns.n <= 8 || rs_metric_is (column, RS_METRIC_PART | RS_METRIC_FEATURED) ||
         column->role == RS_ROLE_WALL_TIME || column->role == RS_ROLE_LOAD_BALANCE ||
         column->role == RS_ROLE_STEP_START ||
         (column->role == RS_ROLE_CLOCK_WRAPS && rs_metric_has_values (column));
}

RsTable *
rs_steps_table_new (RsRun *run, const RsRankSet *ranks, RsStepRange range)
{
  range = rs_step_range_resolve (range, run);
  Steps *self = g_new0 (Steps, 1);
  *self = (Steps){ rs_run_ref (run), g_array_new (FALSE, FALSE, sizeof (guint)), range.first };
  for (guint slot = 0; slot < run->n_slots; slot++)
    if (rs_rank_set_has (ranks, slot))
      g_array_append_val (self->slots, slot);

  RsTable *table =
      rs_table_new_computed (_ ("Steps"), (gsize) (range.end - range.first) * self->slots->len,
                             steps_cell, self, steps_free);
  rs_table_add_column (table, "step", _ ("Step"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "rank", _ ("Rank"), RS_UNIT_NONE,
                       rs_run_knows_ranks (run) ? 0 : RS_COLUMN_DATA_ONLY);
  for (guint i = 0; i < run->step_columns.n; i++) {
    const RsMetric *column = run->step_columns.items[i];
    rs_table_add_column (table, column->id, rs_metric_label (column), column->unit,
                         is_for_people (run, column) ? 0 : RS_COLUMN_DATA_ONLY);
  }
  if (run->step_labels != NULL)
    rs_table_add_column (table, "label", _ ("Label"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  return table;
}

RsTable *
rs_step_totals_table_new (RsRun *run, const RsRankSet *ranks, RsStepRange range)
{
  range = rs_step_range_resolve (range, run);
  g_autofree char *title =
      (ranks != NULL ? ranks->n_chosen : run->n_slots) > 1
          ? g_strdup_printf (_ ("Steps %u to %u (mean over ranks)"), range.first + 1, range.end)
          : g_strdup_printf (_ ("Steps %u to %u"), range.first + 1, range.end);
  RsTable *table = rs_table_new (title);
  rs_table_add_column (table, "column", _ ("Column"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "total", _ ("Overall"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "statistic", _ ("as"), RS_UNIT_NONE,
                       RS_COLUMN_TEXT | RS_COLUMN_PEOPLE_ONLY);
  rs_table_add_column (table, "min", _ ("Min"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "mean", _ ("Mean"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "max", _ ("Max"), RS_UNIT_NONE, 0);
  for (guint i = 0; i < run->step_columns.n; i++) {
    const RsMetric *column = run->step_columns.items[i];
    /* The time at which a step starts has no total. */
    if (column->role == RS_ROLE_STEP_START)
      continue;
    g_autoptr (RsStepSeries) series = rs_step_series_new (run, ranks, &column, 1);
    RsStepSummary summary = rs_step_series_summarise (series, range);
    rs_table_add_cell (table, rs_cell_labelled (column->id, rs_metric_label (column)));
    rs_table_add_cell (table,
                       rs_cell_quantity (rs_metric_is (column, RS_METRIC_ADDITIVE) && summary.n > 0
                                             ? summary.sum
                                             : rs_steps_total (run, ranks, column, range),
                                         column->unit));
    rs_table_add_cell (table, rs_cell_text (rs_metric_is_formula_ratio (column) ? _ ("formula")
                                            : rs_metric_is (column, RS_METRIC_ADDITIVE)
                                                ? C_ ("over ranks", "sum")
                                                : C_ ("over ranks", "mean")));
    rs_table_add_cell (table, rs_cell_quantity (summary.min, column->unit));
    rs_table_add_cell (
        table,
        rs_cell_quantity (summary.n > 0 ? summary.sum / summary.n : summary.max, column->unit));
    rs_table_add_cell (table, rs_cell_quantity (summary.max, column->unit));
  }
  return table;
}
