/* A metric that the user makes from others: `ipc=PAPI_TOT_INS/PAPI_TOT_CYC`. */
#pragma once

#include "core/model/metric.h"

#define RS_FORMULA_MOST_INPUTS 16
#define RS_FORMULA_MOST_STEPS 128

typedef enum {
  RS_FORMULA_NUMBER,
  RS_FORMULA_INPUT,
  RS_FORMULA_ADD,
  RS_FORMULA_SUBTRACT,
  RS_FORMULA_MULTIPLY,
  RS_FORMULA_DIVIDE,
} RsFormulaOperation;

typedef struct {
  RsFormulaOperation operation;
  guint input;
  double number;
} RsFormulaStep;

struct _RsFormula {
  const RsMetric *inputs[RS_FORMULA_MOST_INPUTS]; /* none of them has a formula itself */
  guint n_inputs;
  RsFormulaStep steps[RS_FORMULA_MOST_STEPS]; /* in postfix order */
  guint n_steps;
};

/* `inputs` holds a value for each of the formula's inputs. Division by zero gives NaN. */
double rs_formula_apply (const RsFormula *self, const double *inputs);

/* Sets the descriptor's unit and flags from the formula. The result is additive if the formula only
 * adds and scales metrics that are additive. */
void rs_formula_describe (const RsFormula *self, RsMetric *descriptor);

/* Whether the metric is a formula that does not add up, such as a ratio. Its values must not be
 * averaged; the formula is applied to the summed inputs instead. */
gboolean rs_metric_is_formula_ratio (const RsMetric *metric);
