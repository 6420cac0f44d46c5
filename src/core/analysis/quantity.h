/* A number that the interval tree can show in a column: a mean that adds up, or any metric. */
#pragma once

#include "core/analysis/view.h"

typedef enum {
  RS_QUANTITY_COMBINED,   /* the ranks combined as the metric says */
  RS_QUANTITY_MEAN,       /* a rank that lacks the interval counts as 0 */
  RS_QUANTITY_MEAN_OWN,   /* the same without the children, in any view */
  RS_QUANTITY_MEAN_CALLS, /* see rs_calls_spread */
  RS_QUANTITY_MAX,        /* the largest value of a counted thread */
} RsQuantityKind;

typedef struct {
  const char *id;
  const char *label;   /* translated; for a column, use rs_quantity_heading */
  const char *meaning; /* translated */
  RsUnit unit;
  const RsMetric *metric; /* NULL for a standard column that this run cannot fill */
  RsQuantityKind kind;
  gboolean is_share;  /* it is divided by its value for the whole run */
  gboolean is_metric; /* it was found by a metric's id, and is not a standard one */
} RsQuantity;

/* The ids that every run knows, in the order to offer them: mean_time, mean_share, mean_own_time,
 * time, mean_calls, efficiency, load_balance, mean_own_share, own_time, share, calls, lost_time.
 * Ends in NULL. */
extern const char *const rs_standard_quantities[];

/* Looks `id` up among the standard ids, and then among the run's metrics. */
gboolean rs_quantity_find (const RsRun *run, const char *id, RsQuantity *quantity);

/* Whether charts and tables can break a run down by it. */
gboolean rs_metric_can_replace_time (const RsMetric *metric);
/* Turns a mean time, its share or the slowest rank's time into the same statistic of `metric`,
 * which must add up. Other quantities stay as they are, and so do all if `metric` is NULL. */
void rs_quantity_replace_time (RsQuantity *self, const RsRun *run, const RsMetric *metric);

/* Like rs_run_find_metric, with an error that lists the run's metrics. */
const RsMetric *rs_require_metric (const RsRun *run, const char *id, GError **error);

/* Whether it has one rank and one thread, so that its mean, maximum and sum are the same. */
gboolean rs_run_is_serial (const RsRun *run);
/* The same, except that other ranks may have run without being recorded. */
gboolean rs_run_has_one_recorded_rank (const RsRun *run);

/* For a column: a label that says whether it is a mean, a maximum or a sum. Free with g_free. */
char *rs_quantity_heading (const RsQuantity *self, const RsRun *run);
/* "sum", "max" and so on, translated; NULL where the combined value is no such statistic. */
const char *rs_metric_statistic (const RsMetric *metric, const RsRun *run);

/* Whether siblings' values may be added. */
gboolean rs_quantity_adds_up (const RsQuantity *self);

/* When two ranks run an interval together, some formats count 0.5 calls on each. Multiplying a
 * rank's value by this factor gives the calls that it took part in. For any other metric it is
 * 1. */
double rs_calls_factor (RsView *view, guint interval, const RsMetric *metric);
/* The spread of calls over the masters and workers that made any, with that factor applied. */
RsSpread rs_calls_spread (RsView *view, guint interval, const RsMetric *calls);

double rs_quantity_value (const RsQuantity *self, RsView *view, guint interval);
/* The value to show people. It is NaN where it would mean nothing, and where there are workers,
 * `time` is the slowest thread's. */
double rs_quantity_shown (const RsQuantity *self, RsView *view, guint interval);
/* Whether the metric means nothing in this interval, as the efficiency of an MPI call does. */
gboolean rs_metric_is_meaningless (RsView *view, guint interval, const RsMetric *metric);
