/* Labels, descriptions and units for the metrics of Score-P and Scalasca, other than time and
 * calls. */
#pragma once

#include "core/formats/cubex/sum.h"

/* In a trace analysis, bytes_sent leaves out the collectives. */
gboolean rs_cube_metric_is_partial_bytes_sent (const RsCubeMetric *metric);

/* The metric must pass rs_cube_storage_init. Free `label` when the descriptor is no longer used. */
RsMetric rs_cube_describe_metric (const RsCubeMetric *metric, char **label);

/* A metric that the file does not store, but that is the sum of several that it does. */
typedef struct {
  RsMetric descriptor;
  RsCubeSum sum;
} RsCubeTotal;

/* A new array of RsCubeTotal. */
GArray *rs_cube_find_totals (RsCubeFile *file);
