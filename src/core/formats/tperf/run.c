#include "core/formats/tperf/run.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/formats/tperf/metrics.h"

#define ROOT 0

typedef struct {
  RsBuilder *builder;
  RsTperfFile *const *files;
  guint n_files;
  guint n_steps;
  guint rank_count;
  guint band_intervals[RS_TPERF_N_BANDS]; /* ROOT where the layout lacks the band */
} Assembly;

static gboolean
has (const Assembly *self, RsTperfQuantity quantity)
{
  return rs_tperf_layout_gives (&self->files[0]->layout, quantity);
}

static RsMetric
in_clock_unit (const Assembly *self, RsMetric descriptor)
{
  if (descriptor.unit == RS_UNIT_SECONDS && self->files[0]->tick == 0)
    descriptor.unit = RS_UNIT_TICKS;
  return descriptor;
}

static RsMetric *
add_metric (const Assembly *self, RsMetric descriptor, RsMetricFlags more_flags)
{
  descriptor = in_clock_unit (self, descriptor);
  descriptor.flags = (descriptor.flags & ~RS_METRIC_FEATURED) | more_flags;
  return rs_builder_add_metric (self->builder, &descriptor);
}

static double *
add_column (const Assembly *self, RsMetric descriptor, double *values)
{
  descriptor = in_clock_unit (self, descriptor);
  return rs_builder_add_step_column (self->builder, &descriptor, values);
}

static void
set_totals (const Assembly *self, RsMetric *metric, guint interval, RsTperfQuantity quantity)
{
  for (guint slot = 0; slot < self->n_files; slot++)
    rs_builder_set_value (self->builder, metric, interval, slot,
                          self->files[slot]->series[quantity].total);
}

static void
add_intervals (Assembly *self)
{
  rs_builder_add_interval (self->builder,
                           &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .noun = N_ ("run") });
  for (guint band = 0; band < RS_TPERF_N_BANDS; band++) {
    RsIntervalSpec spec = { .parent = ROOT,
                            .noun = rs_tperf_band_names[band],
                            .part = rs_tperf_quantities[band].id };
    if (has (self, band))
      self->band_intervals[band] = rs_builder_add_interval (self->builder, &spec);
  }
}

static void
add_breakdown (const Assembly *self)
{
  static const RsMetric step_count = {
    .id = "calls",
    .label = N_ ("Calls"),
    .meaning = N_ ("The number of steps"),
    .unit = RS_UNIT_COUNT,
    .combine = RS_COMBINE_MAX,
    .role = RS_ROLE_CALLS,
  };
  /* Own time is stored. Deriving it by subtracting the bands would leave the root a rounding error
   * instead of 0. */
  static const RsMetric outside_bands = {
    .id = "own_time",
    .label = N_ ("Own time"),
    .meaning = N_ ("Time outside the intervals nested in this one"),
    .unit = RS_UNIT_SECONDS,
    .combine = RS_COMBINE_MAX,
    .role = RS_ROLE_OWN_TIME,
  };
  RsMetric *span = add_metric (self, rs_tperf_quantities[RS_TPERF_SPAN], 0);
  RsMetric *own_time = add_metric (self, outside_bands, RS_METRIC_EXCLUSIVE);
  RsMetric *calls = add_metric (self, step_count, RS_METRIC_EXCLUSIVE);
  set_totals (self, span, ROOT, RS_TPERF_SPAN);
  for (guint slot = 0; slot < self->n_files; slot++)
    rs_builder_set_value (self->builder, calls, ROOT, slot, self->n_steps);

  for (guint band = 0; band < RS_TPERF_N_BANDS; band++) {
    guint interval = self->band_intervals[band];
    if (interval == ROOT)
      continue;
    for (guint slot = 0; slot < self->n_files; slot++)
      rs_builder_set_value (self->builder, calls, interval, slot, self->n_steps);
    RsMetric *part = add_metric (self, rs_tperf_quantities[band], 0);
    set_totals (self, part, ROOT, band);
    set_totals (self, part, interval, band);
    set_totals (self, span, interval, band);
    set_totals (self, own_time, interval, band);
  }
}

static void
add_whole_run_metrics (const Assembly *self)
{
  static const RsMetric span_ticks = {
    .id = "span_ticks",
    .label = N_ ("Time in ticks"),
    .meaning = N_ ("Wall time as the clock counted it"),
    .unit = RS_UNIT_TICKS,
    .combine = RS_COMBINE_MAX,
  };
  static const RsMetric set_up = {
    .id = "set_maxstep_time",
    .label = N_ ("Exchange set-up"),
    .meaning = N_ ("Setting up the exchange, before the first step"),
    .unit = RS_UNIT_SECONDS,
    .combine = RS_COMBINE_MAX,
    .flags = RS_METRIC_ROOT_ONLY,
  };
  for (guint quantity = RS_TPERF_SPAN + 1; quantity < RS_TPERF_N_QUANTITIES; quantity++)
    if (has (self, quantity))
      set_totals (self, add_metric (self, rs_tperf_quantities[quantity], RS_METRIC_ROOT_ONLY), ROOT,
                  quantity);

  RsMetric *metric = add_metric (self, span_ticks, RS_METRIC_ROOT_ONLY);
  for (guint slot = 0; slot < self->n_files; slot++)
    rs_builder_set_value (self->builder, metric, ROOT, slot, self->files[slot]->span_ticks);

  if (isnan (rs_tperf_header_number (&self->files[0]->header, set_up.id)))
    return;
  /* The header's times are in seconds even when the tick is unknown. */
  metric = rs_builder_add_metric (self->builder, &set_up);
  for (guint slot = 0; slot < self->n_files; slot++)
    rs_builder_set_value (self->builder, metric, ROOT, slot,
                          rs_tperf_header_number (&self->files[slot]->header, set_up.id));
}

/* Returns the column, [slot * n_steps + step], or NULL on failure. */
static const double *
add_rank_column (const Assembly *self, RsTperfQuantity quantity)
{
  if (self->n_files == 1)
    return add_column (self, rs_tperf_quantities[quantity],
                       g_steal_pointer (&self->files[0]->series[quantity].steps));

  double *column = add_column (self, rs_tperf_quantities[quantity], NULL);
  for (gsize slot = 0; column != NULL && slot < self->n_files; slot++) {
    g_autofree double *steps = g_steal_pointer (&self->files[slot]->series[quantity].steps);
    memcpy (column + slot * self->n_steps, steps, self->n_steps * sizeof (double));
  }
  return column;
}

/* The series of a summary, once the builder owns them. */
typedef struct {
  const double *sums;
  const double *maxima;
  double sum_total;
  double max_total;
} Summary;

static Summary
summarise_ranks (const Assembly *self, RsTperfQuantity quantity, const double *column)
{
  RsTperfSummaryMetrics metrics = rs_tperf_summary_metrics (quantity);
  double *sums = add_column (self, metrics.sum, NULL);
  double *maxima = add_column (self, metrics.max, NULL);
  if (sums == NULL || maxima == NULL)
    return (Summary){ 0 };

  Summary summary = { .sums = sums, .maxima = maxima };
  for (gsize slot = 0; slot < self->n_files; slot++) {
    const double *steps = column + slot * self->n_steps;
    summary.sum_total += self->files[slot]->series[quantity].total;
    for (guint i = 0; i < self->n_steps; i++) {
      sums[i] += steps[i];
      maxima[i] = MAX (maxima[i], steps[i]);
    }
  }
  for (guint i = 0; i < self->n_steps; i++)
    summary.max_total += maxima[i];
  return summary;
}

static Summary
take_from_trailer (const Assembly *self, RsTperfQuantity quantity)
{
  RsTperfSummaryMetrics metrics = rs_tperf_summary_metrics (quantity);
  for (guint slot = 0; slot < self->n_files; slot++) {
    RsTperfSummary *stored = &self->files[slot]->summaries[quantity];
    if (stored->sum.steps == NULL)
      continue;
    Summary summary = { .sum_total = stored->sum.total, .max_total = stored->max.total };
    summary.sums = add_column (self, metrics.sum, g_steal_pointer (&stored->sum.steps));
    summary.maxima = add_column (self, metrics.max, g_steal_pointer (&stored->max.steps));
    return summary;
  }
  return (Summary){ 0 };
}

static void
add_rankless_total (const Assembly *self, RsMetric descriptor, double total)
{
  rs_builder_set_value (self->builder, add_metric (self, descriptor, RS_METRIC_ROOT_ONLY), ROOT, 0,
                        total);
}

static void
add_load_balance (const Assembly *self, const double *means, const double *maxima)
{
  static const RsMetric load_balance = {
    .id = "load_balance",
    .label = N_ ("Load balance"),
    .meaning = N_ ("Mean useful time over the largest useful time"),
    .unit = RS_UNIT_SHARE,
    .role = RS_ROLE_LOAD_BALANCE,
    .flags = RS_METRIC_RANKLESS,
  };
  double *column = add_column (self, load_balance, NULL);
  for (guint i = 0; column != NULL && i < self->n_steps; i++)
    column[i] = maxima[i] > 0 ? means[i] / maxima[i] : NAN;
}

static void
add_summary (const Assembly *self, RsTperfQuantity quantity, const Summary *summary)
{
  RsTperfSummaryMetrics metrics = rs_tperf_summary_metrics (quantity);
  if (metrics.run_sum_id != NULL) {
    metrics.sum.id = metrics.run_sum_id;
    add_rankless_total (self, metrics.sum, summary->sum_total);
    return;
  }
  double *means = self->rank_count > 0 ? add_column (self, metrics.mean, NULL) : NULL;
  if (means != NULL) {
    for (guint i = 0; i < self->n_steps; i++)
      means[i] = summary->sums[i] / self->rank_count;
    add_rankless_total (self, metrics.mean, summary->sum_total / self->rank_count);
    if (quantity == RS_TPERF_COMPUTE)
      add_load_balance (self, means, summary->maxima);
  }
  add_rankless_total (self, metrics.max, summary->max_total);
}

static void
add_steps (const Assembly *self)
{
  const double *columns[RS_TPERF_N_QUANTITIES] = { 0 };
  rs_builder_set_steps (self->builder, self->n_steps, FALSE);
  for (guint quantity = 0; quantity < RS_TPERF_N_QUANTITIES; quantity++)
    if (has (self, quantity))
      columns[quantity] = add_rank_column (self, quantity);

  for (guint i = 0; i < RS_TPERF_N_SUMMARISED; i++) {
    RsTperfQuantity quantity = rs_tperf_summarised[i];
    Summary summary = self->n_files == self->rank_count && columns[quantity] != NULL
                          ? summarise_ranks (self, quantity, columns[quantity])
                          : take_from_trailer (self, quantity);
    if (summary.sums != NULL && summary.maxima != NULL)
      add_summary (self, quantity, &summary);
  }
  add_rank_column (self, RS_TPERF_START);
  add_rank_column (self, RS_TPERF_CLOCK_WRAPS);
}

void
rs_tperf_build_run (RsBuilder *builder, RsTperfFile *const *files, guint n_files)
{
  Assembly self = { .builder = builder,
                    .files = files,
                    .n_files = n_files,
                    .n_steps = files[0]->n_steps,
                    .rank_count = files[0]->header.rank_count };
  rs_builder_set_ranks (builder, self.rank_count, n_files);
  for (guint slot = 0; slot < n_files; slot++) {
    const RsTperfFile *file = files[slot];
    rs_builder_set_rank (builder, slot, file->rank, NULL);
    for (guint i = 0; i < file->warnings->len; i++) {
      const char *warning = file->warnings->pdata[i];
      if (n_files == 1)
        rs_builder_warn (builder, "%s", warning);
      else
        rs_builder_warn (builder, _ ("Rank %d: %s"), file->rank, warning);
    }
  }
  rs_tperf_add_facts (builder, files, n_files);
  add_intervals (&self);
  add_breakdown (&self);
  add_whole_run_metrics (&self);
  add_steps (&self);
}
