/* Compares any number of experiments with a baseline, interval by interval. A `row` is a row of
 * `aligned_runs->alignment`, and row 0 is the whole run. A value that cannot be known is NaN.
 *
 * A comparison never changes, so make a new one for another baseline or metric. It can be made on
 * any thread. It caches values, so only one thread may use it at a time; give other threads a
 * copy. */
#pragma once

#include "core/analysis/compare/aligned-runs.h"

#define RS_DEFAULT_LIMIT 0.15
/* A change of less than this share of the run is shown to people as "same". */
#define RS_NEGLIGIBLE_SHARE 0.001

/* What to compare. Set the fields directly. */
typedef struct {
  GPtrArray *experiments; /* RsExperiment */
  guint baseline;
  char *metric;   /* an id in the baseline; NULL for its main metric */
  double limit;   /* the largest acceptable worsening: 0.15 is 15% */
  double elapsed; /* seconds from the baseline to the others, for rates of drift; 0 if unknown */
} RsComparisonSpec;

RsComparisonSpec *rs_comparison_spec_new (void);
void rs_comparison_spec_free (RsComparisonSpec *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsComparisonSpec, rs_comparison_spec_free)
/* Appends an experiment, to which rs_experiment_add_run adds the runs. `label` may be NULL. */
RsExperiment *rs_comparison_spec_add (RsComparisonSpec *self, const char *label);

typedef enum {
  RS_STATUS_ABSENT, /* from both the baseline and this experiment */
  RS_STATUS_MATCHED,
  RS_STATUS_ADDED,
  RS_STATUS_REMOVED,
} RsStatus;

/* Where the confidence interval of the change lies in relation to the limit. */
typedef enum {
  RS_VERDICT_NONE, /* single runs on both sides, or nothing to compare */
  RS_VERDICT_PASS,
  RS_VERDICT_FAIL,
  RS_VERDICT_INCONCLUSIVE,
  RS_VERDICT_TOO_FEW_REPEATS,
} RsVerdict;

typedef enum {
  RS_TREND_NONE,
  RS_TREND_SAME,
  /* The confidence interval includes zero or, with too few repeats for one, the ranges overlap. */
  RS_TREND_NOISE,
  RS_TREND_WORSE, /* higher, or lower for a rate or an efficiency */
  RS_TREND_BETTER,
} RsTrend;

typedef struct {
  RsStatus status;
  RsRepeats base, value;
  double delta;     /* of the medians; an added or removed interval counts as 0 where missing */
  double ratio;     /* value / base */
  double low, high; /* a roughly 95% confidence interval for ratio - 1 */
  RsVerdict verdict;
  RsTrend trend;
} RsChange;

typedef struct _RsComparison RsComparison;

struct _RsComparison {
  RsComparisonSpec *spec; /* a copy, as it was given */
  RsAlignedRuns *aligned_runs;
  guint n_experiments;
  guint n_rows;
  guint baseline;
  GStrv labels;       /* for people: one for each experiment, all different */
  GStrv plain_labels; /* for CSV and JSON */
  RsMeasure measure;
  GStrv notes; /* translated sentences on what limits the comparison; never NULL */

  /* Set this on a new comparison or a copy that is shown to people. Changes are then those of the
   * means over the ranks, which add up along the tree, and negligible ones count as the same.
   * Otherwise, as for CSV and JSON, the ranks are combined as the metric says, so a time is the
   * slowest rank's. Verdicts always use the combined ranks. */
  gboolean for_people;

  /* Private. */
  gboolean has_means;
  RsChange *whole_run;       /* the combined change of row 0, for each experiment */
  gboolean *unlike_baseline; /* for each experiment: it differs in a fact that must match */
  RsComparison *original;    /* in a copy, the comparison that owns the shared data */
};

/* Fails with RS_ERROR_USAGE without two experiments, or when the baseline lacks the metric. */
RsComparison *rs_comparison_new (const RsComparisonSpec *spec, GError **error);
/* The same, but it also fails with G_IO_ERROR_CANCELLED. */
RsComparison *rs_comparison_new_cancellable (const RsComparisonSpec *spec,
                                             GCancellable *cancellable, GError **error);
/* The copy has its own caches and shares all else, so it is cheap. */
RsComparison *rs_comparison_copy (RsComparison *self);
RsComparison *rs_comparison_ref (RsComparison *self);
void rs_comparison_unref (RsComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsComparison, rs_comparison_unref)

/* For the baseline itself, only status, base and value are set. */
RsChange rs_comparison_change (const RsComparison *self, guint row, guint experiment);
/* The same in another metric. */
RsChange rs_comparison_change_in (const RsComparison *self, guint row, guint experiment,
                                  RsMeasure measure);
/* The change of the combined ranks, even if `for_people` is set. */
RsChange rs_comparison_combined_change (const RsComparison *self, guint row, guint experiment);
/* The change in the sum of several rows' means; with `own`, without their children. It has no
 * verdict. */
RsChange rs_comparison_sum_change (const RsComparison *self, const guint *rows, guint n_rows,
                                   gboolean own, guint experiment);

/* Judges a difference in the comparison's metric, or with `is_time` in wall time. Only the result's
 * delta and trend are set. */
RsChange rs_comparison_change_by (const RsComparison *self, double delta, gboolean is_time);

/* Whether the changes in this metric are those of means. */
gboolean rs_comparison_gives_means (const RsComparison *self, const RsMetric *metric);
/* Says how the ranks are combined, such as "mean over ranks". Translated. */
const char *rs_comparison_statistic (const RsComparison *self, const RsMetric *metric);
/* Whether the comparison gives mean times of several ranks, so that the slowest rank's time is
 * worth a column of its own. */
gboolean rs_comparison_has_slowest_rank (const RsComparison *self);
/* Whether an icicle chart can be drawn. That takes a tree of several rows, and means that include
 * those of the children. */
gboolean rs_comparison_has_icicle (const RsComparison *self);
/* The whole run's value, of which a row's value is a share. NaN if the metric does not add up. */
double rs_comparison_whole (const RsComparison *self, guint experiment, RsMeasure measure);
/* How strongly to tint a change, from -1 (much better) to 1 (much worse). `largest` is the size of
 * the largest change that is shown. */
double rs_comparison_tone (const RsComparison *self, const RsChange *change, double largest);

/* The row's short name in the experiment, if it was renamed since the baseline; otherwise NULL. */
const char *rs_comparison_new_name (const RsComparison *self, guint row, guint experiment);
/* The row's short name, or "solve → solve2". Free with g_free. */
char *rs_comparison_row_name (const RsComparison *self, guint row, guint experiment);

/* The baseline's RsMetrics that another experiment has too. Free the array with g_ptr_array_unref.
 */
GPtrArray *rs_comparison_list_metrics (const RsComparison *self);
/* The first experiment that is not the baseline. */
guint rs_comparison_first_other (const RsComparison *self);

/* Ids are the same in every language, labels are translated; both are NULL for "none". */
typedef struct {
  const char *id;
  const char *label;
} RsWord;

RsWord rs_status_word (RsStatus status);
RsWord rs_verdict_word (RsVerdict verdict);
/* The words are slower and faster for times and rates, and higher and lower for other metrics; or
 * same, or noise. */
RsWord rs_trend_word (RsTrend trend, const RsMetric *metric);
/* "+7.9%", or a word such as same, noise or added where that says more. */
RsShortText rs_change_format (const RsChange *change, const RsMetric *metric);
