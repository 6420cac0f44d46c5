/* What a number means. The same descriptor serves interval metrics and step columns. */
#pragma once

#include "core/base/limits.h"
#include "core/base/units.h"
#include "core/model/values.h"

/* What a metric stands for, in any format. Analysis and colours depend on a metric's role, never on
 * its id. */
typedef enum {
  RS_ROLE_NONE,
  RS_ROLE_WALL_TIME,
  RS_ROLE_USEFUL_TIME,
  RS_ROLE_CALLS,

  /* Kinds of time: parts of a breakdown, or of one group of operations. */
  RS_ROLE_WORK,
  RS_ROLE_RUNTIME_WORK,
  RS_ROLE_IO,
  RS_ROLE_REPEATED_WORK,
  RS_ROLE_COMMUNICATION,
  RS_ROLE_WAITING,
  RS_ROLE_THREADING,
  RS_ROLE_OVERHEAD,

  RS_ROLE_LATE_ARRIVAL, /* what waiting for the last rank at each collective would cost */
  RS_ROLE_GPU_WORK,
  RS_ROLE_GPU_LOST,
  RS_ROLE_CLOCK_OFFSET,
  RS_ROLE_CLOCK_UNCERTAINTY,
  RS_ROLE_STEP_START,  /* a step column: the time since the first step began */
  RS_ROLE_CLOCK_WRAPS, /* a step column: how often the tick counter wrapped in the step */

  /* The roles from here on are derived from other metrics by the analysis, so readers store no
   * values for them. The exception is own time, which a reader may store if it differs from the
   * interval's time minus its children's. */
  RS_ROLE_OWN_TIME,
  RS_ROLE_IDLE,       /* slowest rank's wall time - this rank's */
  RS_ROLE_IMBALANCE,  /* busiest rank's work and runtime work - this rank's */
  RS_ROLE_LOST_TIME,  /* the parts that are not useful */
  RS_ROLE_TOTAL_TIME, /* the slowest rank's wall time, on every rank */
  RS_ROLE_EFFICIENCY,
  RS_ROLE_LOAD_BALANCE,
  RS_ROLE_COMMUNICATION_EFFICIENCY,
  RS_N_ROLES,
} RsRole;

/* How the ranks' values become the value for rank `all`. */
typedef enum {
  RS_COMBINE_SUM,
  RS_COMBINE_MAX,
  RS_COMBINE_MIN,
  RS_COMBINE_MEAN,
  RS_COMBINE_WHOLE_SUM, /* ranks hold fractions of a count: the sum, rounded up */
  RS_COMBINE_RANKS,     /* how many ranks have the interval */
  RS_COMBINE_EXTREME,   /* the value farthest from zero */
} RsCombine;

typedef enum {
  /* An interval's value includes its children's values, so they can be subtracted. For a step
   * column, it means that the steps can be summed. */
  RS_METRIC_ADDITIVE = 1 << 0,
  /* An interval's value excludes its children's values, as a count of calls does. Nothing is
   * subtracted from it, and a flat view combines the values of the intervals that it merges. */
  RS_METRIC_EXCLUSIVE = 1 << 1,
  /* A part of the breakdown; parts stack in the order they were added. */
  RS_METRIC_PART = 1 << 2,
  /* A part that is not lost time. */
  RS_METRIC_USEFUL = 1 << 3,
  /* Has a value at the root only. */
  RS_METRIC_ROOT_ONLY = 1 << 4,
  /* One value for all ranks together, not one per rank. */
  RS_METRIC_RANKLESS = 1 << 5,
  /* The `values` table lists it for rank `all` only. */
  RS_METRIC_LISTED_COMBINED = 1 << 6,
  /* Negative values are normal. */
  RS_METRIC_SIGNED = 1 << 7,
  /* A step column that charts show by default: a time as a line, and anything else in a separate
   * panel. */
  RS_METRIC_FEATURED = 1 << 8,
  /* A rank's value combines all its threads, as for a hardware counter. Without this flag, it is
   * the value of the master thread. */
  RS_METRIC_OF_ALL_THREADS = 1 << 9,
  /* Some of its values are means over ranks and others maxima, so they need not add up. */
  RS_METRIC_MIXES_STATISTICS = 1 << 10,
} RsMetricFlags;

typedef struct _RsFormula RsFormula;

/* Texts are untranslated: mark them with N_ () and show them with the functions below. */
typedef struct {
  const char *id;
  const char *label;
  const char *meaning;
  RsUnit unit;
  RsCombine combine;
  RsRole role;
  RsMetricFlags flags;
  guint shade;        /* 0 to 3: tells apart the colours of parts that share a role */
  const char *group;  /* a kind of operation ("Reduction"): a row of the collectives table */
  const char *aspect; /* for a metric with a group: its column in that table ("Calls") */
  /* If set, this rankless metric is the mean, maximum or sum (as `combine` says) of the metric with
   * that id. It covers every rank that ran, including those that were not recorded. */
  const char *summarises;
  const char *caveat; /* why this run's values deserve doubt */

  /* Set by the builder. */
  guint index;
  RsValues *store;    /* read it through analysis/view.h, or run.h for steps */
  RsFormula *formula; /* of a metric that the user defined, else NULL */
} RsMetric;

const char *rs_metric_label (const RsMetric *self);
/* Returns FALSE if the metric is zero everywhere. */
gboolean rs_metric_has_values (const RsMetric *self);
/* Whether its means can be added, both along the tree and over the intervals that a flat view
 * merges. */
gboolean rs_metric_adds_up (const RsMetric *self);
/* The translated description, or an empty string. */
const char *rs_metric_meaning (const RsMetric *self);
/* Says how the ranks' values are combined, such as "sum over ranks". */
const char *rs_metric_combine_label (const RsMetric *self);

static inline gboolean
rs_metric_is (const RsMetric *self, RsMetricFlags flags)
{
  return (self->flags & flags) != 0;
}

/* The metrics of a run's intervals, or the columns of its steps. */
typedef struct {
  RsMetric **items;
  guint n;
  const RsMetric *parts[RS_MAX_PARTS];
  guint n_parts;
  /* For each role, the first metric that has no group and is no summary, or NULL. */
  const RsMetric *by_role[RS_N_ROLES];
} RsMetricSet;

/* The ids, with commas between them. Free with g_free. */
char *rs_metric_set_list_ids (const RsMetricSet *self);

/* These return NULL when there is none. */
const RsMetric *rs_metric_set_find (const RsMetricSet *self, const char *id);
/* Like rs_metric_set_find, but `time` and `calls` also find the wall time and the count of calls,
 * whatever their ids. */
const RsMetric *rs_metric_set_find_or_alias (const RsMetricSet *self, const char *id);
const RsMetric *rs_metric_set_find_summary (const RsMetricSet *self, const RsMetric *metric,
                                            RsCombine statistic);
