#include "core/analysis/quantity.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/derived.h"
#include "core/base/error.h"
#include "core/model/formula.h"

/* An interval with a smaller share of useful time has no efficiency worth showing. The limit is not
 * 0 because rounding or a callback can leave a little useful time in an MPI call. */
#define LEAST_USEFUL_SHARE 5e-4

const char *const rs_standard_quantities[] = {
  "mean_time",    "mean_share",     "mean_own_time", "time",  "mean_calls", "efficiency",
  "load_balance", "mean_own_share", "own_time",      "share", "calls",      "lost_time",
  NULL,
};

typedef struct {
  const char *id;
  const char *label;
  const char *lone_label; /* the label for a serial run, which needs no "mean" or "max" */
  RsRole role;
  RsQuantityKind kind;
  RsUnit unit;         /* RS_UNIT_NONE stands for the run's unit of time */
  const char *meaning; /* NULL to use the metric's own */
} Standard;

static const Standard standards[] = {
  { "mean_time", N_ ("Mean time"), N_ ("Time"), RS_ROLE_WALL_TIME, RS_QUANTITY_MEAN, RS_UNIT_NONE,
    N_ ("The mean over the chosen ranks, or over their threads where they have workers. A rank "
        "that lacks the interval counts as 0, so children add up to their parent") },
  { "mean_share", N_ ("Share"), N_ ("Share"), RS_ROLE_WALL_TIME, RS_QUANTITY_MEAN, RS_UNIT_SHARE,
    N_ ("The mean time as a share of the whole run's") },
  { "mean_own_time", N_ ("Mean own"), N_ ("Own time"), RS_ROLE_WALL_TIME, RS_QUANTITY_MEAN_OWN,
    RS_UNIT_NONE, N_ ("The mean time without that of the nested intervals") },
  { "time", N_ ("Slowest rank"), N_ ("Slowest rank"), RS_ROLE_WALL_TIME, RS_QUANTITY_COMBINED,
    RS_UNIT_NONE, N_ ("The time on the rank that spends longest here") },
  { "mean_calls", N_ ("Mean calls"), N_ ("Calls"), RS_ROLE_CALLS, RS_QUANTITY_MEAN_CALLS,
    RS_UNIT_COUNT,
    N_ ("How often a rank or thread ran the interval: the mean over those that did") },
  { "efficiency", N_ ("Efficiency"), N_ ("Efficiency"), RS_ROLE_EFFICIENCY, RS_QUANTITY_COMBINED,
    RS_UNIT_SHARE, NULL },
  { "load_balance", N_ ("Balance"), N_ ("Balance"), RS_ROLE_LOAD_BALANCE, RS_QUANTITY_COMBINED,
    RS_UNIT_SHARE, NULL },
  { "mean_own_share", N_ ("Own share"), N_ ("Own share"), RS_ROLE_WALL_TIME, RS_QUANTITY_MEAN_OWN,
    RS_UNIT_SHARE, N_ ("The mean own time as a share of the whole run's time") },
  { "own_time", N_ ("Own time (max)"), N_ ("Own time (max)"), RS_ROLE_OWN_TIME,
    RS_QUANTITY_COMBINED, RS_UNIT_NONE, NULL },
  { "share", N_ ("Share (max)"), N_ ("Share (max)"), RS_ROLE_WALL_TIME, RS_QUANTITY_COMBINED,
    RS_UNIT_SHARE, N_ ("The slowest rank's time as a share of the whole run's") },
  { "calls", N_ ("Calls (sum)"), N_ ("Calls (sum)"), RS_ROLE_CALLS, RS_QUANTITY_COMBINED,
    RS_UNIT_COUNT, NULL },
  { "lost_time", N_ ("Lost time (sum)"), N_ ("Lost time"), RS_ROLE_LOST_TIME, RS_QUANTITY_COMBINED,
    RS_UNIT_NONE, NULL },
};

gboolean
rs_run_has_one_recorded_rank (const RsRun *run)
{
  return run->n_slots == 1 && !rs_run_has_workers (run) && !run->has_only_statistics;
}

gboolean
rs_run_is_serial (const RsRun *run)
{
  return rs_run_has_one_recorded_rank (run) && run->rank_count <= 1;
}

static gboolean
is_shared_call (const RsMetric *metric)
{
  return metric->role == RS_ROLE_CALLS && metric->combine == RS_COMBINE_WHOLE_SUM;
}

/* With workers, people see the slowest thread in place of the slowest rank. A rank's time is its
 * master's, which would be 0 in an interval that only workers run. */
static gboolean
is_slowest_thread (const char *id, const RsRun *run)
{
  return rs_run_has_workers (run) && g_str_equal (id, "time");
}

static RsQuantity
standard_quantity (const Standard *standard, const RsRun *run)
{
  const RsMetric *metric = rs_run_role (run, standard->role);
  const char *meaning = metric != NULL ? rs_metric_meaning (metric) : "";
  RsQuantity quantity = {
    .id = standard->id,
    .label = _ (rs_run_has_one_recorded_rank (run) ? standard->lone_label : standard->label),
    .meaning = standard->meaning != NULL ? _ (standard->meaning) : meaning,
    .unit = standard->unit != RS_UNIT_NONE ? standard->unit : rs_run_time_unit (run),
    .metric = metric,
    .kind = standard->kind,
    .is_share = standard->role == RS_ROLE_WALL_TIME && standard->unit == RS_UNIT_SHARE,
  };
  if (is_slowest_thread (standard->id, run)) {
    quantity.label = _ ("Slowest thread");
    quantity.meaning = _ ("The time on the thread that spends longest here");
  }
  if (standard->kind == RS_QUANTITY_COMBINED && metric != NULL && is_shared_call (metric))
    quantity.label = rs_metric_label (metric);
  if (g_str_equal (standard->id, "calls") && metric != NULL && metric->combine == RS_COMBINE_MAX)
    quantity.label = _ ("Calls (max)");
  return quantity;
}

gboolean
rs_quantity_find (const RsRun *run, const char *id, RsQuantity *quantity)
{
  for (guint i = 0; i < G_N_ELEMENTS (standards); i++) {
    if (g_strcmp0 (id, standards[i].id) == 0) {
      *quantity = standard_quantity (&standards[i], run);
      return TRUE;
    }
  }
  const RsMetric *metric = rs_metric_set_find (&run->metrics, id);
  if (metric != NULL)
    *quantity = (RsQuantity){ .id = metric->id,
                              .label = rs_metric_label (metric),
                              .meaning = rs_metric_meaning (metric),
                              .unit = metric->unit,
                              .metric = metric,
                              .is_metric = TRUE };
  return metric != NULL;
}

gboolean
rs_metric_can_replace_time (const RsMetric *metric)
{
  return rs_metric_is (metric, RS_METRIC_ADDITIVE) && rs_metric_has_values (metric) &&
         !rs_metric_is (metric, RS_METRIC_ROOT_ONLY | RS_METRIC_RANKLESS);
}

void
rs_quantity_replace_time (RsQuantity *self, const RsRun *run, const RsMetric *metric)
{
  gboolean is_slowest = g_str_equal (self->id, "time");
  if (metric == NULL || metric->role == RS_ROLE_WALL_TIME ||
      (self->kind != RS_QUANTITY_MEAN && self->kind != RS_QUANTITY_MEAN_OWN && !is_slowest))
    return;
  self->metric = metric;
  self->meaning = rs_metric_meaning (metric);
  if (self->is_share)
    return;
  self->unit = metric->unit;
  if (is_slowest) {
    self->kind = RS_QUANTITY_MAX;
    self->label = _ ("Maximum");
  } else if (self->kind == RS_QUANTITY_MEAN) {
    self->label = rs_run_has_one_recorded_rank (run) ? _ ("Value") : _ ("Mean");
  } else {
    self->label = rs_run_has_one_recorded_rank (run) ? _ ("Own") : _ ("Mean own");
  }
}

const RsMetric *
rs_require_metric (const RsRun *run, const char *id, GError **error)
{
  const RsMetric *metric = rs_run_find_metric (run, id);
  if (metric != NULL)
    return metric;
  g_autofree char *ids = rs_metric_set_list_ids (&run->metrics);
  g_set_error (error, RS_ERROR, RS_ERROR_USAGE, _ ("no metric “%s”; this run has %s"), id, ids);
  return NULL;
}

const char *
rs_metric_statistic (const RsMetric *metric, const RsRun *run)
{
  if (rs_run_is_serial (run) || rs_metric_is_ratio (metric) || is_shared_call (metric) ||
      rs_metric_is (metric, RS_METRIC_RANKLESS) || rs_metric_is_formula_ratio (metric))
    return NULL;
  switch (metric->combine) {
  case RS_COMBINE_SUM:
  case RS_COMBINE_WHOLE_SUM:
    return C_ ("over ranks", "sum");
  case RS_COMBINE_MAX:
    return C_ ("over ranks", "max");
  case RS_COMBINE_MIN:
    return C_ ("over ranks", "min");
  case RS_COMBINE_MEAN:
    return C_ ("over ranks", "mean");
  case RS_COMBINE_EXTREME:
    return C_ ("over ranks", "farthest from 0");
  default:
    return NULL;
  }
}

char *
rs_quantity_heading (const RsQuantity *self, const RsRun *run)
{
  const char *statistic = self->is_metric ? rs_metric_statistic (self->metric, run) : NULL;
  return statistic != NULL ? g_strdup_printf ("%s (%s)", self->label, statistic)
                           : g_strdup (self->label);
}

gboolean
rs_quantity_adds_up (const RsQuantity *self)
{
  if (self->kind != RS_QUANTITY_COMBINED)
    return self->kind == RS_QUANTITY_MEAN || self->kind == RS_QUANTITY_MEAN_OWN;
  return self->is_metric && self->metric->combine == RS_COMBINE_SUM &&
         rs_metric_is (self->metric, RS_METRIC_ADDITIVE);
}

static RsSpread
spread_of_callers (RsView *view, guint interval, const RsMetric *calls, const RsRankSet *ranks)
{
  const RsRun *run = rs_view_get_run (view);
  g_autofree double *values = g_new (double, run->n_locations);
  rs_view_location_values (view, interval, calls, values);
  for (guint i = 0; i < run->n_locations; i++)
    values[i] = values[i] > 0 ? values[i] : NAN;
  return rs_spread_of_row (run, (RsRow){ { NULL, run->n_locations }, values }, ranks);
}

double
rs_calls_factor (RsView *view, guint interval, const RsMetric *metric)
{
  return is_shared_call (metric) ? spread_of_callers (view, interval, metric, NULL).n : 1;
}

RsSpread
rs_calls_spread (RsView *view, guint interval, const RsMetric *calls)
{
  if (rs_view_get_run (view)->has_only_statistics)
    return rs_view_spread (view, interval, calls);
  RsSpread spread = spread_of_callers (view, interval, calls, rs_view_get_ranks (view));
  double factor = rs_calls_factor (view, interval, calls);
  spread.min *= factor;
  spread.mean *= factor;
  spread.max *= factor;
  return spread;
}

static double
share_of (double value, double whole)
{
  return whole > 0 && isfinite (value / whole) ? value / whole : NAN;
}

double
rs_quantity_value (const RsQuantity *self, RsView *view, guint interval)
{
  if (self->metric == NULL)
    return NAN;
  if (self->kind == RS_QUANTITY_MEAN_CALLS)
    return rs_calls_spread (view, interval, self->metric).mean;
  if (self->kind == RS_QUANTITY_MAX)
    return rs_view_thread_max (view, interval, self->metric);
  if (self->kind != RS_QUANTITY_COMBINED) {
    double mean = rs_view_mean (self->kind == RS_QUANTITY_MEAN_OWN ? rs_view_get_own (view) : view,
                                interval, self->metric);
    return self->is_share ? share_of (mean, rs_view_mean_of_run (view, self->metric)) : mean;
  }
  double value = rs_view_value (view, interval, self->metric);
  return self->is_share ? share_of (value, rs_view_run_time (view)) : value;
}

gboolean
rs_metric_is_meaningless (RsView *view, guint interval, const RsMetric *metric)
{
  /* In a run of statistics even an MPI call has a balance: that of its wall time. */
  if (metric != NULL && metric->role == RS_ROLE_LOAD_BALANCE &&
      rs_view_get_run (view)->has_only_statistics)
    return FALSE;
  return metric != NULL && rs_metric_is_ratio (metric) &&
         rs_view_role_value (view, interval, RS_ROLE_COMMUNICATION_EFFICIENCY) < LEAST_USEFUL_SHARE;
}

double
rs_quantity_shown (const RsQuantity *self, RsView *view, guint interval)
{
  if (rs_metric_is_meaningless (view, interval, self->metric))
    return NAN;
  if (is_slowest_thread (self->id, rs_view_get_run (view)))
    return rs_view_thread_max (view, interval, self->metric);
  return rs_quantity_value (self, view, interval);
}
