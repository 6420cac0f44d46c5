/* What a reader of a comparison should know before trusting it. */
#pragma once

#include "core/analysis/compare/aligned-runs.h"

/* The parts of a comparison that its notes depend on. */
typedef struct {
  const RsAlignedRuns *aligned_runs;
  guint n_experiments;
  guint baseline;
  GStrv labels;
  RsMeasure measure;
} RsComparedRuns;

/* Returns translated sentences. Also sets `unlike[i]` if experiment i differs from the baseline in
 * a fact that must match. */
GStrv rs_comparison_write_notes (const RsComparedRuns *self, gboolean *unlike);
