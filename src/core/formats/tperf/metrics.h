/* What a tperf run's numbers mean. Times are described in seconds. */
#pragma once

#include "core/formats/tperf/layout.h"

/* As step columns. */
extern const RsMetric rs_tperf_quantities[RS_TPERF_N_QUANTITIES];

/* The names of the bands in the tree, untranslated. */
extern const char *const rs_tperf_band_names[RS_TPERF_N_BANDS];

/* A quantity over all ranks. What does not apply has no id. */
typedef struct {
  RsMetric mean;
  RsMetric max;
  RsMetric sum;
  const char *run_sum_id; /* counts only: the id of the sum over the whole run */
} RsTperfSummaryMetrics;

RsTperfSummaryMetrics rs_tperf_summary_metrics (RsTperfQuantity quantity);
