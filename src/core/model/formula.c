#include "core/model/formula.h"

#include <math.h>

#define ADDING_FLAGS (RS_METRIC_ADDITIVE | RS_METRIC_EXCLUSIVE)

static double
operate (RsFormulaOperation operation, double left, double right)
{
  switch (operation) {
  case RS_FORMULA_ADD:
    return left + right;
  case RS_FORMULA_SUBTRACT:
    return left - right;
  case RS_FORMULA_MULTIPLY:
    return left * right;
  default:
    return right != 0 ? left / right : NAN;
  }
}

double
rs_formula_apply (const RsFormula *self, const double *inputs)
{
  double stack[RS_FORMULA_MOST_STEPS];
  guint n = 0;
  for (const RsFormulaStep *step = self->steps; step < self->steps + self->n_steps; step++) {
    if (step->operation == RS_FORMULA_NUMBER) {
      stack[n++] = step->number;
    } else if (step->operation == RS_FORMULA_INPUT) {
      stack[n++] = inputs[step->input];
    } else if (n >= 2) {
      n--;
      stack[n - 1] = operate (step->operation, stack[n - 1], stack[n]);
    }
  }
  return n == 1 && isfinite (stack[0]) ? stack[0] : NAN;
}

/* The unit of an operand and whether it adds up, which do not depend on its value. */
typedef struct {
  gboolean is_number;
  RsUnit unit;
  RsMetricFlags adding; /* how it adds up, or 0 if it does not */
} Kind;

static Kind
kind_of_input (const RsMetric *input)
{
  gboolean is_plain = rs_metric_adds_up (input) && !rs_metric_is (input, RS_METRIC_RANKLESS);
  return (Kind){ .unit = input->unit != RS_UNIT_NONE ? input->unit : RS_UNIT_NUMBER,
                 .adding = is_plain ? input->flags & ADDING_FLAGS : 0 };
}

static RsUnit
unit_of_quotient (RsUnit dividend, RsUnit divisor)
{
  if (divisor == RS_UNIT_COUNT && (rs_unit_is_time (dividend) || dividend == RS_UNIT_BYTES))
    return dividend;
  if (dividend == RS_UNIT_BYTES && divisor == RS_UNIT_SECONDS)
    return RS_UNIT_BYTES_PER_SECOND;
  return RS_UNIT_NUMBER;
}

/* Multiplying by a number may change the unit, as in time*1000, so such a product gets no unit. */
static Kind
combine_kinds (RsFormulaOperation operation, Kind left, Kind right)
{
  Kind kind = { .is_number = left.is_number && right.is_number, .unit = RS_UNIT_NUMBER };
  if (operation == RS_FORMULA_ADD || operation == RS_FORMULA_SUBTRACT) {
    kind.unit = left.unit == right.unit ? left.unit : RS_UNIT_NUMBER;
    kind.adding = left.adding == right.adding ? left.adding : 0;
  } else if (right.is_number) {
    kind.adding = left.adding;
  } else if (operation == RS_FORMULA_DIVIDE) {
    kind.unit = unit_of_quotient (left.unit, right.unit);
  } else if (left.is_number) {
    kind.adding = right.adding;
  }
  return kind;
}

void
rs_formula_describe (const RsFormula *self, RsMetric *descriptor)
{
  Kind stack[RS_FORMULA_MOST_STEPS] = { 0 };
  guint n = 0;
  for (const RsFormulaStep *step = self->steps; step < self->steps + self->n_steps; step++) {
    if (step->operation == RS_FORMULA_NUMBER) {
      stack[n++] = (Kind){ .is_number = TRUE, .unit = RS_UNIT_NUMBER };
    } else if (step->operation == RS_FORMULA_INPUT) {
      stack[n++] = kind_of_input (self->inputs[step->input]);
    } else if (n >= 2) {
      n--;
      stack[n - 1] = combine_kinds (step->operation, stack[n - 1], stack[n]);
    }
  }
  gboolean is_rankless = TRUE;
  gboolean is_signed = FALSE;
  for (guint i = 0; i < self->n_inputs; i++) {
    is_rankless &= rs_metric_is (self->inputs[i], RS_METRIC_RANKLESS);
    is_signed |= rs_metric_is (self->inputs[i], RS_METRIC_SIGNED);
  }
  descriptor->unit = stack[0].unit;
  descriptor->combine = RS_COMBINE_SUM;
  descriptor->flags =
      stack[0].adding | (is_signed ? RS_METRIC_SIGNED : 0) | (is_rankless ? RS_METRIC_RANKLESS : 0);
}

gboolean
rs_metric_is_formula_ratio (const RsMetric *metric)
{
  return metric->formula != NULL && !rs_metric_is (metric, ADDING_FLAGS);
}
