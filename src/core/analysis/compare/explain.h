/* What explains the change from the baseline to one experiment, within the interval of `row`. */
#pragma once

#include "core/analysis/compare/compare.h"

/* Intervals that take less than this share of the run are too short to count as regressions. */
#define RS_DEFAULT_MIN_SHARE 0.01

typedef struct {
  const RsMetric *kind; /* one of the aligned runs'; NULL for the residual, which comes last */
  double base, value;   /* the time of this kind on each side */
  double start, end;    /* the running total; the last step ends exactly on the waterfall's `to` */
} RsWaterfallStep;

/* Leads from the baseline's wall time to the experiment's, with a step for each kind of time. The
 * last step, the residual, holds what no kind explains. That is unattributed time and, unless
 * `for_people` is set, the distance between the slowest rank and the mean. */
typedef struct {
  double from, to;
  RsWaterfallStep steps[RS_MAX_PARTS + 1];
  guint n_steps; /* 0 when either side has no time; kinds that neither has are left out */
} RsWaterfall;

RsWaterfall rs_comparison_waterfall (const RsComparison *self, guint row, guint experiment);
/* The breakdown that a waterfall uses for one experiment. */
RsBreakdown rs_comparison_breakdown (const RsComparison *self, guint row, guint experiment);

typedef struct {
  guint row;
  guint experiment;
  RsChange change;
} RsRowChange;

/* The RsRowChanges of the intervals whose own time changed, the largest change first, and at most
 * `most` of them. Free with g_array_unref. */
GArray *rs_comparison_movers (const RsComparison *self, guint row, guint experiment, guint most);

/* The RsRowChanges, in all experiments, that are worse by more than `threshold` (0.1 is 10%), in
 * tree order. With enough repeats, the whole confidence interval must lie beyond the threshold.
 * Intervals that take less than `min_share` of the run on both sides are ignored. Free with
 * g_array_unref. */
GArray *rs_comparison_regressions (const RsComparison *self, guint row, double threshold,
                                   double min_share);
/* FALSE when finding no regression would mean nothing: the experiment lacks the metric, or differs
 * from the baseline in a fact that must match. */
gboolean rs_comparison_can_judge (const RsComparison *self, guint row, guint experiment);

typedef struct {
  int rank;           /* numbered as in the baseline */
  const char *host;   /* or NULL */
  double base, value; /* medians over the repeats */
  double delta;
  double uncertainty; /* of a clock's drift: the sum of both runs' uncertainties */
} RsRankChange;

/* RsRankChanges of the ranks that either side recorded, by rising number; empty when the metric
 * has no values by rank. Free with g_array_unref. */
GArray *rs_comparison_rank_changes (const RsComparison *self, guint row, guint experiment);

/* One translated sentence about the whole comparison. Free with g_free. */
char *rs_comparison_summary (const RsComparison *self);
