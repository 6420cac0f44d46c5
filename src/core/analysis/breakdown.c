#include "core/analysis/breakdown.h"

#include <math.h>

/* A mismatch below this share of the whole is taken for a rounding error. */
#define MISMATCH_TOLERANCE 1e-6

static double
amount (double value)
{
  return value > 0 ? value : 0;
}

static const RsMetric *
whole_metric (const RsRun *run)
{
  const RsMetric *total = rs_run_role (run, RS_ROLE_TOTAL_TIME);
  return total != NULL ? total : rs_run_role (run, RS_ROLE_WALL_TIME);
}

void
rs_breakdown_settle (RsBreakdown *self)
{
  double sum = 0;
  for (guint i = 0; i < RS_MAX_PARTS; i++)
    sum += self->parts[i];
  double missing = amount (self->whole) - sum;
  if (isnan (self->whole) || fabs (missing) <= MISMATCH_TOLERANCE * fabs (self->whole))
    missing = 0;
  self->unattributed = amount (missing);
  self->excess = amount (-missing);
}

double
rs_breakdown_extent (const RsBreakdown *self)
{
  return amount (self->whole) + self->excess;
}

RsBreakdown
rs_view_breakdown (RsView *self, guint interval)
{
  const RsRun *run = rs_view_get_run (self);
  if (run->has_only_statistics)
    return rs_view_mean_breakdown (self, interval);
  RsSpread whole = rs_view_spread (self, interval, whole_metric (run));
  RsBreakdown breakdown = { .whole = whole.mean };
  for (guint i = 0; whole.n > 0 && i < run->metrics.n_parts; i++) {
    const RsMetric *part = run->metrics.parts[i];
    double sum = part->combine == RS_COMBINE_SUM ? rs_view_value (self, interval, part)
                                                 : rs_view_spread (self, interval, part).sum;
    breakdown.parts[i] = amount (sum / whole.n);
  }
  rs_breakdown_settle (&breakdown);
  return breakdown;
}

RsBreakdown
rs_view_mean_breakdown (RsView *self, guint interval)
{
  const RsMetricSet *metrics = &rs_view_get_run (self)->metrics;
  RsBreakdown breakdown = { .whole = rs_view_role_mean (self, interval, RS_ROLE_WALL_TIME) };
  for (guint i = 0; i < metrics->n_parts; i++)
    if (metrics->parts[i]->role != RS_ROLE_IDLE && rs_metric_has_values (metrics->parts[i]))
      breakdown.parts[i] = amount (rs_view_mean (self, interval, metrics->parts[i]));
  rs_breakdown_settle (&breakdown);
  return breakdown;
}

static RsBreakdown *
break_down_each (RsView *self, guint interval, guint n,
                 void (*read) (RsView *, guint, const RsMetric *, double *))
{
  const RsRun *run = rs_view_get_run (self);
  RsBreakdown *breakdowns = g_new0 (RsBreakdown, n);
  g_autofree double *values = g_new (double, n);
  for (guint part = 0; part < run->metrics.n_parts; part++) {
    read (self, interval, run->metrics.parts[part], values);
    for (guint i = 0; i < n; i++)
      breakdowns[i].parts[part] = amount (values[i]);
  }
  read (self, interval, whole_metric (run), values);
  for (guint i = 0; i < n; i++) {
    breakdowns[i].whole = values[i];
    rs_breakdown_settle (&breakdowns[i]);
  }
  return breakdowns;
}

RsBreakdown *
rs_view_location_breakdowns (RsView *self, guint interval)
{
  return break_down_each (self, interval, rs_view_get_run (self)->n_locations,
                          rs_view_location_values);
}

RsBreakdown *
rs_view_rank_breakdowns (RsView *self, guint interval)
{
  return break_down_each (self, interval, rs_view_get_run (self)->n_slots, rs_view_rank_values);
}
