#include "core/analysis/formula-values.h"

#include <math.h>

#include "core/model/formula.h"

/* Whether a formula sees the same value of this input on every rank. That includes shared calls:
 * the file gives each rank a fraction of them, but each rank took part in all. */
static gboolean
is_common_to_ranks (const RsMetric *input)
{
  return rs_metric_is (input, RS_METRIC_RANKLESS) || input->combine == RS_COMBINE_WHOLE_SUM;
}

static double
common_value (const RsCells *cells, const RsMetric *input)
{
  RsScope all = { cells->run, cells->members, cells->own, NULL, cells->run->n_counted };
  return rs_scope_value (&all, input);
}

void
rs_formula_fill_cells (const RsCells *cells, const RsMetric *metric, double *values)
{
  const RsFormula *formula = metric->formula;
  gsize n = cells->at.n;
  g_autofree double *rows = g_new (double, MAX (n, 1) * formula->n_inputs);
  for (guint i = 0; i < formula->n_inputs; i++) {
    if (is_common_to_ranks (formula->inputs[i]))
      rs_cells_fill (cells, common_value (cells, formula->inputs[i]), rows + i * n);
    else
      rs_cells_evaluate (cells, formula->inputs[i], rows + i * n);
  }
  for (gsize cell = 0; cell < n; cell++) {
    double inputs[RS_FORMULA_MOST_INPUTS];
    for (guint i = 0; i < formula->n_inputs; i++)
      inputs[i] = rows[i * n + cell];
    values[cell] = rs_formula_apply (formula, inputs);
  }
}

static guint
count_chosen (const RsScope *scope, const RsCells *cells, double *room)
{
  if (scope->run->has_only_statistics)
    return MAX (scope->run->rank_count, 1);
  rs_cells_fill (cells, 0, room);
  return rs_spread_of_row (scope->run, (RsRow){ cells->at, room }, scope->ranks).n;
}

/* An input's mean and sum over the ranks; the other fields are not set. An efficiency or a longest
 * call cannot be summed, so its combined value serves as both. */
static RsSpread
totals_of_input (const RsScope *scope, const RsMetric *input, gboolean over_threads, guint n)
{
  if (input->combine == RS_COMBINE_WHOLE_SUM) {
    const RsCells cells = { .run = scope->run, .members = scope->members, .own = scope->own };
    double calls = common_value (&cells, input);
    return (RsSpread){ .mean = calls, .sum = calls * n };
  }
  if (!rs_metric_is (input, RS_METRIC_RANKLESS) &&
      (rs_metric_adds_up (input) || input->combine == RS_COMBINE_SUM))
    return rs_scope_spread (scope, input, over_threads);
  double value = rs_scope_value (scope, input);
  return (RsSpread){ .mean = value, .sum = value };
}

RsSpread
rs_formula_spread (const RsScope *scope, const RsMetric *metric, gboolean over_threads)
{
  const RsFormula *formula = metric->formula;
  g_auto (RsCells) cells = rs_cells_of (scope->run, scope->members, scope->own, over_threads, NULL);
  g_autofree double *values = rs_cells_new_values (&cells);
  guint n = count_chosen (scope, &cells, values);
  RsSpread spread = { .min = NAN, .mean = NAN, .max = NAN, .sum = NAN };
  if (n == 0)
    return spread;
  if (!scope->run->has_only_statistics) {
    rs_formula_fill_cells (&cells, metric, values);
    spread = rs_spread_of_row (scope->run, (RsRow){ cells.at, values }, scope->ranks);
  }

  double means[RS_FORMULA_MOST_INPUTS];
  double sums[RS_FORMULA_MOST_INPUTS];
  for (guint i = 0; i < formula->n_inputs; i++) {
    RsSpread totals = totals_of_input (scope, formula->inputs[i], over_threads, n);
    means[i] = totals.mean;
    sums[i] = totals.sum;
  }
  spread.mean = rs_formula_apply (formula, means);
  spread.sum = rs_formula_apply (formula, sums);
  if (spread.n == 0 && !(isnan (spread.mean) && isnan (spread.sum)))
    spread.n = n;
  return spread;
}
