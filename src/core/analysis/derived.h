/* The metrics that are worked out from others, such as idle time and efficiency. Each is defined
 * here once, both for a single rank and for several together. */
#pragma once

#include "core/analysis/cells.h"
#include "core/analysis/spread.h"

/* A node of a tree, seen on some ranks. */
typedef struct {
  const RsRun *run;
  RsMembers members;
  gboolean own;
  const RsRankSet *ranks;
  guint n_counted; /* how many masters and workers those ranks have */
} RsScope;

/* Fills in any metric, stored or derived. */
void rs_cells_evaluate (const RsCells *cells, const RsMetric *metric, double *values);

/* Over the ranks, or the counted threads, that have a value. */
RsSpread rs_scope_spread (const RsScope *self, const RsMetric *metric, gboolean over_threads);
/* See rs_view_useful_spread. */
RsSpread rs_scope_useful_spread (const RsScope *self);

/* Whether it is one of the efficiencies. These are ratios of a mean and a maximum over ranks, so
 * they have no mean of their own. */
gboolean rs_metric_is_ratio (const RsMetric *metric);
/* The one value for all the ranks together; the metric says whether that is a sum, a maximum and so
 * on. */
double rs_scope_value (const RsScope *self, const RsMetric *metric);
