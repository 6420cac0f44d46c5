/* The values of a metric that the user defined. The formula is worked out on each location, and for
 * several locations from the sums of its inputs, so that a ratio is never a mean of ratios. */
#pragma once

#include "core/analysis/derived.h"

void rs_formula_fill_cells (const RsCells *cells, const RsMetric *metric, double *values);

/* Its `sum` is the formula applied to the inputs' sums, and its `mean` is the formula applied to
 * their means. */
RsSpread rs_formula_spread (const RsScope *scope, const RsMetric *metric, gboolean over_threads);
