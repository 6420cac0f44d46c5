#include "core/analysis/breakdown.h"

#include <math.h>

/* A smaller mismatch, as a share of the whole, is rounding. */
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

RsBreakdown *
rs_view_rank_breakdowns (RsView *self, guint interval)
{
  const RsRun *run = rs_view_get_run (self);
  RsBreakdown *breakdowns = g_new0 (RsBreakdown, run->n_slots);
  g_autofree double *values = g_new (double, run->n_slots);
  for (guint i = 0; i < run->metrics.n_parts; i++) {
    rs_view_rank_values (self, interval, run->metrics.parts[i], values);
    for (guint slot = 0; slot < run->n_slots; slot++)
      breakdowns[slot].parts[i] = amount (values[slot]);
  }
  rs_view_rank_values (self, interval, whole_metric (run), values);
  for (guint slot = 0; slot < run->n_slots; slot++) {
    breakdowns[slot].whole = values[slot];
    rs_breakdown_settle (&breakdowns[slot]);
  }
  return breakdowns;
}
