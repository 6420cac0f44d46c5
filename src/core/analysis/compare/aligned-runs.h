/* What comparisons and scaling studies both build on: the aligned trees of several experiments, a
 * way to find the same metric in each run, and the kinds of time that the runs share. It caches
 * values, so only one thread may use it at a time. */
#pragma once

#include "core/analysis/breakdown.h"
#include "core/analysis/compare/align.h"
#include "core/analysis/compare/experiment.h"
#include "core/analysis/compare/repeats.h"

/* A metric, and the run that it belongs to. */
typedef struct {
  const RsRun *run;
  const RsMetric *metric;
} RsMeasure;

/* Finds the same metric in another run: by its id, or by its role if the formats differ. The unit
 * must be the same. NULL when the run has no such metric. */
const RsMetric *rs_measure_find (RsMeasure measure, const RsRun *run);
/* True of rates and efficiencies. */
gboolean rs_metric_more_is_better (const RsMetric *metric);
/* True of a time that is summed over the ranks, and so grows with their number. */
gboolean rs_metric_is_summed_time (const RsMetric *metric);

typedef struct {
  GPtrArray *experiments; /* RsExperiment, none of them empty */
  GPtrArray *runs;        /* of all experiments in order, as the alignment numbers them */
  guint *first_run;       /* each experiment's place in `runs` */
  RsAlignment *alignment;
  gboolean mixes_formats;

  /* The kinds of time that breakdowns are made of. Runs of one format keep their own parts; runs of
   * different formats get one kind for each role. These metrics have no values. */
  RsMetric kinds[RS_MAX_PARTS];
  guint n_kinds;
  /* The unit of the lead experiment. A run with another unit has no times and no breakdown here. */
  RsUnit time_unit;

  /* Private. */
  RsView **views;
  RsView **own_views; /* NULL until needed */
  gboolean kinds_by_role;
  gboolean is_borrowed;
} RsAlignedRuns;

/* Keeps a reference to the experiments, which must not change afterwards. NULL if it is
 * cancelled. */
RsAlignedRuns *rs_aligned_runs_new (GPtrArray *experiments, guint lead, GCancellable *cancellable);
/* A copy for another thread. It has its own caches and shares all else with `self`, which must
 * outlive it. */
RsAlignedRuns *rs_aligned_runs_borrow (const RsAlignedRuns *self);
void rs_aligned_runs_free (RsAlignedRuns *self);

static inline const RsExperiment *
rs_aligned_runs_experiment (const RsAlignedRuns *self, guint experiment)
{
  return self->experiments->pdata[experiment];
}

static inline guint
rs_aligned_runs_count_repeats (const RsAlignedRuns *self, guint experiment)
{
  return rs_aligned_runs_experiment (self, experiment)->runs->len;
}

static inline RsRun *
rs_aligned_runs_run (const RsAlignedRuns *self, guint experiment, guint repeat)
{
  return rs_experiment_run (rs_aligned_runs_experiment (self, experiment), repeat);
}

/* Returns the view of one repeat, and sets *interval to its interval in that row. NULL when the
 * repeat lacks the row. */
RsView *rs_aligned_runs_view (const RsAlignedRuns *self, guint row, guint experiment, guint repeat,
                              guint *interval);
/* The interval of the first repeat that has the row, or NULL. */
const RsInterval *rs_aligned_runs_interval (const RsAlignedRuns *self, guint row, guint experiment);

/* Whether a repeat has the row, or any below it. */
gboolean rs_aligned_runs_reaches (const RsAlignedRuns *self, guint row, guint experiment);

/* The row's short name: see rs_short_name. */
const char *rs_aligned_runs_name (const RsAlignedRuns *self, guint row);

/* Appends one run's value to `samples`, an array of doubles. If the run's steps are repeats of one
 * measurement, it appends a value for each step. With `per_rank`, a time that is summed over the
 * ranks is given as their mean. */
void rs_aligned_runs_add_samples (const RsAlignedRuns *self, guint row, guint experiment,
                                  guint repeat, RsMeasure measure, gboolean per_rank,
                                  GArray *samples);
/* The samples of all the experiment's runs, sorted. Free with g_array_unref. */
GArray *rs_aligned_runs_samples (const RsAlignedRuns *self, guint row, guint experiment,
                                 RsMeasure measure, gboolean per_rank);
/* Finds the metric with that role in the first run that has one. A time must be in `time_unit`. The
 * result's metric is NULL when no run has it. */
RsMeasure rs_aligned_runs_role (const RsAlignedRuns *self, RsRole role);
/* The median over repeats of the metric with that role. */
double rs_aligned_runs_role_value (const RsAlignedRuns *self, guint row, guint experiment,
                                   RsRole role);

/* The index in `kinds` of one of a run's parts, or n_kinds if it belongs to none. */
guint rs_aligned_runs_find_kind (const RsAlignedRuns *self, const RsMetric *part);
/* The parts are in the order of `kinds`. Medians of the parts would not add up, so with repeats
 * this is the breakdown of the run with the median time, or the mean of the middle two. */
RsBreakdown rs_aligned_runs_breakdown (const RsAlignedRuns *self, guint row, guint experiment);
/* The repeat with the median time, for charts that can show only one run. */
RsRun *rs_aligned_runs_typical_run (const RsAlignedRuns *self, guint experiment);
