/* What a table is asked to show. Each table reads only the fields that concern it. A field that is
 * zero asks for the default. */
#pragma once

#include "core/analysis/compare/compare.h"
#include "core/analysis/outline.h"
#include "core/analysis/scaling/scaling.h"
#include "core/analysis/steps.h"

typedef struct {
  /* Set the one that the table takes. */
  RsView *view;
  RsComparison *comparison;
  RsScaling *scaling;

  guint interval; /* an item of the view, or a row of the comparison */
  guint n_levels; /* hide levels from this one down; 0 hides none */

  /* `interval` and `n_levels` above override its own, if they are set. */
  RsOutlineSpec outline;
  /* Replaces `outline.fold`; set it only for text, so that exports never fold. */
  gboolean fold;
  const char *const *columns; /* ids of further quantities, ending in NULL */

  const RsMetric *metric; /* list only this one */
  gboolean combined_only; /* list no single rank */
  gboolean by_thread;     /* list locations in place of ranks */
  RsStepRange steps;

  gboolean one_experiment; /* show only `experiment`, and not all but the baseline */
  guint experiment;
  gboolean one_series; /* show only `series`, and not all */
  guint series;
  gboolean each_repeat;
  guint most_rows; /* for each experiment or series */
} RsTableRequest;
