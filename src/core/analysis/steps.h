/* Step columns over the chosen ranks, summed up over any range of steps at little cost. */
#pragma once

#include "core/analysis/rank-set.h"

/* Steps first to end - 1, counting from 0. Where one is asked for, an empty range means all. */
typedef struct {
  guint first;
  guint end;
} RsStepRange;

RsStepRange rs_step_range_resolve (RsStepRange range, const RsRun *run);

/* Reads "20-80" or "35", counting from 1. */
gboolean rs_step_range_parse (const RsRun *run, const char *text, RsStepRange *range,
                              GError **error);

typedef struct {
  guint n; /* values that are not NaN; when 0, min and max are NaN and sum is 0 */
  double sum, min, max;
} RsStepSummary;

/* One value for each step. */
typedef struct _RsStepSeries RsStepSeries;

/* The sum of the given columns, as the mean over the chosen ranks. The run must outlive it. */
RsStepSeries *rs_step_series_new (const RsRun *run, const RsRankSet *ranks,
                                  const RsMetric *const *columns, guint n_columns);
void rs_step_series_free (RsStepSeries *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsStepSeries, rs_step_series_free)

double rs_step_series_get (const RsStepSeries *self, guint step);
RsStepSummary rs_step_series_summarise (const RsStepSeries *self, RsStepRange range);
/* The mean between two positions on the axis of steps, such as the edges of a pixel. Step 0 lies
 * between 0 and 1. A step that is only partly covered is weighted by that part. */
double rs_step_series_mean (const RsStepSeries *self, double first, double end);
/* What rs_steps_total gives, at less cost when many ranges are asked for. */
double rs_step_series_total (const RsStepSeries *self, RsStepRange range);

/* A column's total over a range of steps, as the mean over the chosen ranks. An additive column is
 * summed. Load balance is the summed mean over the summed maximum. A formula is applied to the
 * totals of its inputs. Any other column gives the mean of its steps. */
double rs_steps_total (const RsRun *run, const RsRankSet *ranks, const RsMetric *column,
                       RsStepRange range);
