/* The descriptors of a tperf run's metrics. Their times are in seconds; run.c changes that to ticks
 * where needed. */
#pragma once

#include "core/formats/tperf/layout.h"

/* The descriptors of the step columns, from which those of the run's metrics are made. */
extern const RsMetric rs_tperf_quantities[RS_TPERF_N_QUANTITIES];

/* The names of the bands in the tree, untranslated. */
extern const char *const rs_tperf_band_names[RS_TPERF_N_BANDS];

/* The mean, maximum and sum of a quantity over all ranks. One that is not offered has a NULL id. */
typedef struct {
  RsMetric mean;
  RsMetric max;
  RsMetric sum;
  const char *run_sum_id; /* counts only: the id of the sum over the whole run */
} RsTperfSummaryMetrics;

RsTperfSummaryMetrics rs_tperf_summary_metrics (RsTperfQuantity quantity);
