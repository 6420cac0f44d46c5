#include "core/analysis/steps.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/model/formula.h"

/* Steps are summarised in blocks of this many, so that a long range is quick to sum. */
#define BLOCK 32

struct _RsStepSeries {
  const double *values;
  double *owned;
  RsStepSummary *blocks; /* of BLOCK steps each */
  gboolean is_additive;
  /* For a column whose total is worked out from the totals of others: the formula, and a series for
   * each of its inputs. */
  RsFormula *formula;
  RsStepSeries *inputs[RS_FORMULA_MOST_INPUTS];
};

RsStepRange
rs_step_range_resolve (RsStepRange range, const RsRun *run)
{
  range.end = MIN (range.end, run->n_steps);
  return range.first < range.end ? range : (RsStepRange){ 0, run->n_steps };
}

gboolean
rs_step_range_parse (const RsRun *run, const char *text, RsStepRange *range, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);
  guint64 first = 0;
  guint64 last = 0;
  if (ends[0] == NULL || run->n_steps == 0 ||
      !g_ascii_string_to_unsigned (ends[0], 10, 1, run->n_steps, &first, NULL) ||
      !g_ascii_string_to_unsigned (ends[1] != NULL ? ends[1] : ends[0], 10, first, run->n_steps,
                                   &last, NULL))
    return rs_fail (error, RS_ERROR_USAGE, _ ("“%s” is not a range of steps within 1-%u"), text,
                    run->n_steps);
  *range = (RsStepRange){ (guint) first - 1, (guint) last };
  return TRUE;
}

static RsStepSummary
empty_summary (void)
{
  return (RsStepSummary){ .min = INFINITY, .max = -INFINITY };
}

static void
add_values (RsStepSummary *summary, const double *values, guint first, guint end)
{
  RsStepSummary total = *summary;
  for (guint step = first; step < end; step++) {
    double value = values[step];
    if (isnan (value))
      continue;
    total.n++;
    total.sum += value;
    total.min = value < total.min ? value : total.min;
    total.max = value > total.max ? value : total.max;
  }
  *summary = total;
}

static guint
count_slots (const RsRun *run, const RsMetric *column)
{
  return rs_metric_is (column, RS_METRIC_RANKLESS) ? 1 : run->n_slots;
}

static gboolean
counts (const RsRankSet *ranks, const RsMetric *column, guint slot)
{
  return rs_metric_is (column, RS_METRIC_RANKLESS) || rs_rank_set_has (ranks, slot);
}

static guint
count_chosen (const RsRun *run, const RsRankSet *ranks, const RsMetric *column)
{
  return ranks == NULL || rs_metric_is (column, RS_METRIC_RANKLESS) ? count_slots (run, column)
                                                                    : ranks->n_chosen;
}

static void
add_column (double *sums, const RsRun *run, const RsRankSet *ranks, const RsMetric *column,
            gboolean skip_gaps)
{
  double weight = 1.0 / count_chosen (run, ranks, column);
  for (guint slot = 0; rs_metric_has_values (column) && slot < count_slots (run, column); slot++) {
    const double *values = rs_run_step_values (run, column, slot);
    if (!counts (ranks, column, slot))
      continue;
    for (guint step = 0; step < run->n_steps; step++)
      sums[step] += skip_gaps && isnan (values[step]) ? 0 : weight * values[step];
  }
}

static void
summarise_blocks (RsStepSeries *self, guint n_steps)
{
  self->blocks = g_renew (RsStepSummary, self->blocks, n_steps / BLOCK);
  for (guint block = 0; block < n_steps / BLOCK; block++) {
    self->blocks[block] = empty_summary ();
    add_values (&self->blocks[block], self->values, block * BLOCK, (block + 1) * BLOCK);
  }
}

static RsStepSeries *
sum_columns (const RsRun *run, const RsRankSet *ranks, const RsMetric *const *columns,
             guint n_columns)
{
  RsStepSeries *self = g_new0 (RsStepSeries, 1);
  if (n_columns == 1 && count_slots (run, columns[0]) == 1 && rs_metric_has_values (columns[0])) {
    self->values = rs_run_step_values (run, columns[0], 0);
  } else {
    self->values = self->owned = g_new0 (double, run->n_steps);
    for (guint i = 0; i < n_columns; i++)
      add_column (self->owned, run, ranks, columns[i], n_columns > 1);
  }
  self->is_additive = n_columns != 1 || rs_metric_is (columns[0], RS_METRIC_ADDITIVE);
  summarise_blocks (self, run->n_steps);
  return self;
}

/* A new formula that gives the column's total from those of others, or NULL. Load balance over
 * several steps is their summed mean over their summed maximum. */
static RsFormula *
formula_of_total (const RsRun *run, const RsMetric *column)
{
  if (column->formula != NULL)
    return g_memdup2 (column->formula, sizeof (RsFormula));
  const RsMetricSet *columns = &run->step_columns;
  const RsMetric *useful = columns->by_role[RS_ROLE_USEFUL_TIME];
  const RsMetric *mean = rs_metric_set_find_summary (columns, useful, RS_COMBINE_MEAN);
  const RsMetric *max = rs_metric_set_find_summary (columns, useful, RS_COMBINE_MAX);
  if (column->role != RS_ROLE_LOAD_BALANCE || mean == NULL || max == NULL)
    return NULL;
  const RsFormula ratio = { { mean, max },
                            2,
                            { { RS_FORMULA_INPUT, .input = 0 },
                              { RS_FORMULA_INPUT, .input = 1 },
                              { .operation = RS_FORMULA_DIVIDE } },
                            3 };
  return g_memdup2 (&ratio, sizeof ratio);
}

/* Over several ranks, the formula is applied to the means of its inputs, because a mean of ratios
 * would be wrong. */
static void
apply_formula_to_steps (RsStepSeries *self, guint n_steps)
{
  for (guint step = 0; step < n_steps; step++) {
    double inputs[RS_FORMULA_MOST_INPUTS];
    for (guint i = 0; i < self->formula->n_inputs; i++)
      inputs[i] = self->inputs[i]->values[step];
    self->owned[step] = rs_formula_apply (self->formula, inputs);
  }
  summarise_blocks (self, n_steps);
}

/* The summary holds the values of `n_ranks` ranks. */
static double
total_of (RsStepSummary summary, gboolean is_additive, guint n_ranks)
{
  return summary.n > 0 ? summary.sum / (is_additive ? n_ranks : summary.n) : NAN;
}

RsStepSeries *
rs_step_series_new (const RsRun *run, const RsRankSet *ranks, const RsMetric *const *columns,
                    guint n_columns)
{
  RsStepSeries *self = sum_columns (run, ranks, columns, n_columns);
  self->formula = n_columns == 1 ? formula_of_total (run, columns[0]) : NULL;
  for (guint i = 0; self->formula != NULL && i < self->formula->n_inputs; i++)
    self->inputs[i] = sum_columns (run, ranks, &self->formula->inputs[i], 1);
  if (self->formula != NULL && columns[0]->formula != NULL && self->owned != NULL)
    apply_formula_to_steps (self, run->n_steps);
  return self;
}

static void
free_sums (RsStepSeries *self)
{
  g_free (self->blocks);
  g_free (self->owned);
  g_free (self);
}

void
rs_step_series_free (RsStepSeries *self)
{
  if (self == NULL)
    return;
  for (guint i = 0; i < RS_FORMULA_MOST_INPUTS; i++)
    g_clear_pointer (&self->inputs[i], free_sums);
  g_free (self->formula);
  free_sums (self);
}

double
rs_step_series_get (const RsStepSeries *self, guint step)
{
  return self->values[step];
}

RsStepSummary
rs_step_series_summarise (const RsStepSeries *self, RsStepRange range)
{
  RsStepSummary summary = empty_summary ();
  guint step = MIN ((range.first + BLOCK - 1) / BLOCK * BLOCK, range.end);
  add_values (&summary, self->values, range.first, step);
  for (; step + BLOCK <= range.end; step += BLOCK) {
    const RsStepSummary *block = &self->blocks[step / BLOCK];
    summary.n += block->n;
    summary.sum += block->sum;
    summary.min = MIN (summary.min, block->min);
    summary.max = MAX (summary.max, block->max);
  }
  add_values (&summary, self->values, step, range.end);
  if (summary.n == 0)
    summary.min = summary.max = NAN;
  return summary;
}

double
rs_step_series_mean (const RsStepSeries *self, double first, double end)
{
  RsStepRange range = { (guint) first, (guint) ceil (end) };
  if (range.end <= range.first + 1)
    return self->values[range.first];
  RsStepSummary inner =
      rs_step_series_summarise (self, (RsStepRange){ range.first + 1, range.end - 1 });
  const double ends[] = { self->values[range.first], self->values[range.end - 1] };
  const double weights[] = { range.first + 1 - first, end - (range.end - 1) };
  double weight = inner.n;
  for (guint i = 0; i < G_N_ELEMENTS (ends); i++) {
    inner.sum += isnan (ends[i]) ? 0 : weights[i] * ends[i];
    weight += isnan (ends[i]) ? 0 : weights[i];
  }
  return weight > 0 ? inner.sum / weight : NAN;
}

static double
series_total (const RsStepSeries *self, RsStepRange range)
{
  return total_of (rs_step_series_summarise (self, range), self->is_additive, 1);
}

double
rs_step_series_total (const RsStepSeries *self, RsStepRange range)
{
  if (self->formula == NULL)
    return series_total (self, range);
  double inputs[RS_FORMULA_MOST_INPUTS];
  for (guint i = 0; i < self->formula->n_inputs; i++)
    inputs[i] = series_total (self->inputs[i], range);
  return rs_formula_apply (self->formula, inputs);
}

static double
plain_total (const RsRun *run, const RsRankSet *ranks, const RsMetric *column, RsStepRange range)
{
  if (!rs_metric_has_values (column))
    return 0;
  RsStepSummary summary = empty_summary ();
  for (guint slot = 0; slot < count_slots (run, column); slot++)
    if (counts (ranks, column, slot))
      add_values (&summary, rs_run_step_values (run, column, slot), range.first, range.end);
  return total_of (summary, rs_metric_is (column, RS_METRIC_ADDITIVE),
                   count_chosen (run, ranks, column));
}

double
rs_steps_total (const RsRun *run, const RsRankSet *ranks, const RsMetric *column, RsStepRange range)
{
  range = rs_step_range_resolve (range, run);
  g_autofree RsFormula *formula = formula_of_total (run, column);
  if (formula == NULL)
    return plain_total (run, ranks, column, range);
  double inputs[RS_FORMULA_MOST_INPUTS];
  for (guint i = 0; i < formula->n_inputs; i++)
    inputs[i] = plain_total (run, ranks, formula->inputs[i], range);
  return rs_formula_apply (formula, inputs);
}
