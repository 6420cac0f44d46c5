/* The part of the builder that takes metrics, their values, and which ranks ran each interval. */
#include "core/model/builder-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

RsMetric *
rs_builder_add_to_set (RsBuilder *self, RsMetricSet *set, const RsMetric *descriptor)
{
  RsMetric *metric = g_memdup2 (descriptor, sizeof *descriptor);
  const char **texts[] = { &metric->id,     &metric->label,      &metric->meaning, &metric->group,
                           &metric->aspect, &metric->summarises, &metric->caveat };
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = rs_builder_keep (self, *texts[i]);
  metric->index = set->n;
  metric->store = NULL;
  metric->formula = NULL;

  set->items = g_renew (RsMetric *, set->items, set->n + 1);
  set->items[set->n++] = metric;
  if (rs_metric_is (metric, RS_METRIC_PART) &&
      rs_builder_within (self, set->n_parts + 1, RS_MAX_PARTS, _ ("parts of a breakdown")))
    set->parts[set->n_parts++] = metric;
  if (metric->role != RS_ROLE_NONE && metric->group == NULL && metric->summarises == NULL &&
      set->by_role[metric->role] == NULL)
    set->by_role[metric->role] = metric;
  return metric;
}

RsMetric *
rs_builder_add_metric (RsBuilder *self, const RsMetric *descriptor)
{
  return rs_builder_add_to_set (self, &self->run->metrics, descriptor);
}

static guint
count_slots (const RsRun *run, const RsMetric *metric)
{
  return rs_metric_is (metric, RS_METRIC_RANKLESS) ? 1 : run->n_slots;
}

static guint
count_rows (const RsRun *run, const RsMetric *metric)
{
  return rs_metric_is (metric, RS_METRIC_ROOT_ONLY) ? 1 : run->n_intervals;
}

static double *
dense_array (RsBuilder *self, RsMetric *metric, guint n_rows, guint width)
{
  if (metric->store == NULL) {
    double *array = rs_builder_allocate (self, (guint64) n_rows * width, sizeof (double));
    metric->store = array != NULL ? rs_values_new_dense (array, n_rows, width) : NULL;
  }
  return self->error == NULL ? rs_values_get_array (metric->store) : NULL;
}

double *
rs_builder_values (RsBuilder *self, RsMetric *metric)
{
  return dense_array (self, metric, count_rows (self->run, metric),
                      count_slots (self->run, metric));
}

void
rs_builder_set_value (RsBuilder *self, RsMetric *metric, guint interval, guint slot, double value)
{
  if (value == 0 && metric->store == NULL)
    return;
  double *values = rs_builder_values (self, metric);
  if (values == NULL)
    return;
  gsize slots = count_slots (self->run, metric);
  slot = slots > 1 ? slot : 0;
  g_return_if_fail (interval < count_rows (self->run, metric) && slot < slots);
  values[interval * slots + slot] = value;
}

void
rs_builder_set_store (RsBuilder *self, RsMetric *metric, RsValues *store)
{
  g_return_if_fail (metric->store == NULL);
  metric->store = rs_values_ref (store);
  if (self->error == NULL)
    rs_values_check (store, &self->error);
}

void
rs_builder_set_statistics (RsBuilder *self, RsMetric *metric, guint interval,
                           RsStatistics statistics)
{
  RsRun *run = self->run;
  g_return_if_fail (!rs_run_knows_ranks (run) && interval < count_rows (run, metric));
  run->has_only_statistics = TRUE;
  double *row = dense_array (self, metric, count_rows (run, metric), RS_N_STATISTICS);
  if (row == NULL)
    return;
  double n = run->rank_count > 0 ? run->rank_count : NAN;
  row += (gsize) interval * RS_N_STATISTICS;
  row[RS_STATISTIC_MIN] = statistics.min;
  row[RS_STATISTIC_MAX] = statistics.max;
  row[RS_STATISTIC_MEAN] = isnan (statistics.mean) ? statistics.sum / n : statistics.mean;
  row[RS_STATISTIC_SUM] = isnan (statistics.sum) ? statistics.mean * n : statistics.sum;
}

void
rs_builder_set_absent (RsBuilder *self, guint interval, guint slot)
{
  const RsRun *run = self->run;
  if (self->absent == NULL)
    self->absent = rs_builder_allocate (self, (guint64) run->n_intervals * run->n_slots, 1);
  if (self->error == NULL)
    self->absent[(gsize) interval * run->n_slots + slot] = TRUE;
}

void
rs_builder_set_present (RsBuilder *self, guint interval, RsLocations locations)
{
  RsRun *run = self->run;
  if (run->presence == NULL && locations.n < run->n_locations) {
    run->presence = rs_builder_allocate (self, run->n_intervals, sizeof (RsLocations));
    for (guint i = 0; run->presence != NULL && i < run->n_intervals; i++)
      run->presence[i].n = run->n_locations;
  }
  if (run->presence == NULL)
    return;
  gboolean has_gaps =
      locations.n > 0 && rs_locations_get (locations, locations.n - 1) != locations.n - 1;
  g_free ((gpointer) run->presence[interval].at);
  run->presence[interval] =
      (RsLocations){ has_gaps ? g_memdup2 (locations.at, locations.n * sizeof (guint)) : NULL,
                     locations.n };
}

RsLocations
rs_builder_get_present (const RsBuilder *self, guint interval)
{
  return rs_run_locations_in (self->run, interval);
}

void
rs_builder_set_steps (RsBuilder *self, guint64 n_steps, gboolean are_repeats)
{
  if (rs_builder_within (self, n_steps, RS_MAX_STEPS, _ ("steps")))
    self->run->n_steps = (guint) n_steps;
  self->run->steps_are_repeats = are_repeats;
}

/* The store of a step column has a row for each rank. */
double *
rs_builder_add_step_column (RsBuilder *self, const RsMetric *descriptor, double *values)
{
  RsRun *run = self->run;
  RsMetric *column = rs_builder_add_to_set (self, &run->step_columns, descriptor);
  if (values != NULL)
    column->store = rs_values_new_dense (values, count_slots (run, column), run->n_steps);
  return dense_array (self, column, count_slots (run, column), run->n_steps);
}

void
rs_builder_set_step_label (RsBuilder *self, guint step, const char *label)
{
  RsRun *run = self->run;
  if (run->step_labels == NULL)
    run->step_labels = rs_builder_allocate (self, run->n_steps, sizeof (char *));
  if (self->error == NULL)
    run->step_labels[step] = rs_builder_keep (self, label);
}
