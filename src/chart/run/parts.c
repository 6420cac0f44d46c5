#include "chart/run/parts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The commonest kinds get the colours that differ most. */
static const guint kind_shades[] = { 2, 0, 4, 1, 5 };
#define OTHER_KINDS_SHADE 3

static const RsMetric stream_time = {
  .id = "gpu_stream_time",
  .label = N_ ("GPU work"),
  .meaning = N_ ("The useful time of a rank's GPU streams, added up"),
  .role = RS_ROLE_GPU_WORK,
};

typedef struct {
  RsParts parts;
  const RsRun *run;
  gboolean is_breakdown;
  /* The run's part number `split` is communication. It is replaced by `n_kinds` kinds of
   * communication and one part for the rest. */
  guint split;
  guint n_kinds;
  RsMetric kinds[G_N_ELEMENTS (kind_shades) + 1];
  const RsMetric *kind_sources[G_N_ELEMENTS (kind_shades)];
} Parts;

static void
add_part (RsMetricSet *set, const RsMetric *metric)
{
  set->parts[set->n_parts++] = metric;
}

static void
find_kinds (Parts *self)
{
  const RsMetricSet *metrics = &self->run->metrics;
  guint room = MIN (G_N_ELEMENTS (kind_shades), RS_MAX_PARTS - metrics->n_parts);
  guint n_described = 0;
  for (guint i = 0; i < metrics->n && n_described < room; i++) {
    const RsMetric *metric = metrics->items[i];
    if (metric->group == NULL || metric->role != RS_ROLE_COMMUNICATION ||
        rs_metric_is (metric, RS_METRIC_PART))
      continue;
    /* A kind keeps its colour from run to run, whichever others are used. */
    guint shade = kind_shades[n_described++];
    if (!rs_metric_has_values (metric))
      continue;
    self->kind_sources[self->n_kinds] = metric;
    self->kinds[self->n_kinds] = *metric;
    self->kinds[self->n_kinds++].shade = shade;
  }
}

static void
list_host_parts (Parts *self)
{
  const RsMetricSet *metrics = &self->run->metrics;
  for (guint i = 0; i < metrics->n_parts; i++) {
    const RsMetric *part = metrics->parts[i];
    if (part == metrics->by_role[RS_ROLE_COMMUNICATION]) {
      find_kinds (self);
      self->split = i;
    }
    if (self->n_kinds > 0 && self->split == i) {
      for (guint kind = 0; kind < self->n_kinds; kind++)
        add_part (&self->parts.host, &self->kinds[kind]);
      self->kinds[self->n_kinds] = *part;
      self->kinds[self->n_kinds].label = N_ ("Other communication");
      self->kinds[self->n_kinds].shade = OTHER_KINDS_SHADE;
      part = &self->kinds[self->n_kinds];
    }
    add_part (&self->parts.host, part);
  }
}

static void
list_gpu_parts (Parts *self)
{
  const RsRun *run = self->run;
  const RsMetric *const roles[] = { rs_run_role (run, RS_ROLE_GPU_WORK),
                                    rs_run_role (run, RS_ROLE_GPU_LOST) };
  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    if (roles[i] != NULL && rs_metric_has_values (roles[i]) &&
        !rs_metric_is (roles[i], RS_METRIC_PART))
      add_part (&self->parts.gpu, roles[i]);
  for (guint i = run->n_slots; self->parts.gpu.n_parts == 0 && i < run->n_locations; i++)
    if (run->locations[i].kind == RS_LOCATION_GPU_STREAM)
      add_part (&self->parts.gpu, &stream_time);
}

RsParts *
rs_parts_new (const RsRun *run, const RsMetric *metric)
{
  Parts *self = g_new0 (Parts, 1);
  self->run = run;
  self->is_breakdown = metric == NULL || metric->role == RS_ROLE_WALL_TIME;
  self->parts.metric = self->is_breakdown ? rs_run_role (run, RS_ROLE_WALL_TIME) : metric;
  self->parts.unit = self->is_breakdown ? rs_run_time_unit (run) : metric->unit;
  if (self->is_breakdown) {
    list_host_parts (self);
    list_gpu_parts (self);
  } else {
    add_part (&self->parts.host, metric);
  }
  return &self->parts;
}

void
rs_parts_free (RsParts *self)
{
  g_free (self);
}

static double
amount (double value)
{
  return value > 0 && isfinite (value) ? value : 0;
}

/* Shifts the parts of a run's breakdown to make room for the kinds of communication. */
static void
open_split (const Parts *self, RsBreakdown *breakdown)
{
  for (guint i = self->run->metrics.n_parts; self->n_kinds > 0 && i-- > self->split;) {
    breakdown->parts[i + self->n_kinds] = breakdown->parts[i];
    breakdown->parts[i] = 0;
  }
}

/* Moves time from the rest of the communication to one kind, so the sum stays the same. */
static void
take_kind (const Parts *self, RsBreakdown *breakdown, guint kind, double value)
{
  double *rest = &breakdown->parts[self->split + self->n_kinds];
  breakdown->parts[self->split + kind] = MIN (amount (value), *rest);
  *rest -= breakdown->parts[self->split + kind];
  *rest = *rest > 1e-9 * breakdown->whole ? *rest : 0;
}

static void
add_gpu_time (RsBreakdown *gpu, guint part, double value)
{
  gpu->parts[part] += amount (value);
  gpu->whole += amount (value);
}

static gboolean
has_streams (const RsParts *parts)
{
  return parts->gpu.parts[0] == &stream_time;
}

/* A stream's wall time may include the time for which it had nothing to run. */
static void
read_stream_times (RsView *view, guint interval, double *times)
{
  const RsRun *run = rs_view_get_run (view);
  const RsMetric *busy = rs_run_role (run, RS_ROLE_USEFUL_TIME);
  rs_view_location_values (view, interval,
                           busy != NULL ? busy : rs_run_role (run, RS_ROLE_WALL_TIME), times);
}

static RsBreakdown
mean_gpu_time (const RsParts *parts, RsView *view, guint interval)
{
  RsBreakdown gpu = { 0 };
  if (!has_streams (parts)) {
    for (guint i = 0; i < parts->gpu.n_parts; i++)
      add_gpu_time (&gpu, i, rs_view_mean (view, interval, parts->gpu.parts[i]));
    return gpu;
  }
  const RsRun *run = rs_view_get_run (view);
  const RsRankSet *ranks = rs_view_get_ranks (view);
  g_autofree double *times = g_new (double, run->n_locations);
  read_stream_times (view, interval, times);
  for (guint i = run->n_slots; i < run->n_locations; i++)
    if (run->locations[i].kind == RS_LOCATION_GPU_STREAM &&
        rs_rank_set_has (ranks, run->locations[i].slot))
      add_gpu_time (&gpu, 0, times[i] / (ranks != NULL ? ranks->n_chosen : run->n_slots));
  return gpu;
}

RsStacks
rs_parts_mean (const RsParts *parts, RsView *view, guint interval)
{
  const Parts *self = (const Parts *) parts;
  if (!self->is_breakdown) {
    double mean = rs_view_mean (view, interval, parts->metric);
    return (RsStacks){ .host = { .parts = { amount (mean) }, .whole = mean } };
  }
  RsStacks stacks = { rs_view_mean_breakdown (view, interval),
                      mean_gpu_time (parts, view, interval) };
  open_split (self, &stacks.host);
  for (guint kind = 0; kind < self->n_kinds; kind++)
    take_kind (self, &stacks.host, kind, rs_view_mean (view, interval, self->kind_sources[kind]));
  return stacks;
}

double
rs_parts_mean_length (const RsParts *parts, RsView *view, guint interval)
{
  double host = rs_view_mean (view, interval, parts->metric);
  return parts->gpu.n_parts > 0 ? fmax (host, mean_gpu_time (parts, view, interval).whole) : host;
}

static void
add_streams (const RsParts *parts, RsView *view, guint interval, gboolean threads, RsStacks *stacks)
{
  const RsRun *run = rs_view_get_run (view);
  g_autofree double *times = g_new (double, run->n_locations);
  read_stream_times (view, interval, times);
  for (guint i = run->n_slots; i < run->n_locations; i++) {
    if (run->locations[i].kind != RS_LOCATION_GPU_STREAM)
      continue;
    if (threads)
      stacks[i].host = (RsBreakdown){ .whole = NAN };
    add_gpu_time (&stacks[threads ? i : run->locations[i].slot].gpu, 0, times[i]);
  }
}

RsStacks *
rs_parts_of_each (const RsParts *parts, RsView *view, guint interval, gboolean threads)
{
  const Parts *self = (const Parts *) parts;
  guint n = threads ? self->run->n_locations : self->run->n_slots;
  void (*read) (RsView *, guint, const RsMetric *, double *) =
      threads ? rs_view_location_values : rs_view_rank_values;
  g_autofree RsBreakdown *breakdowns = threads ? rs_view_location_breakdowns (view, interval)
                                               : rs_view_rank_breakdowns (view, interval);
  g_autofree double *values = g_new (double, n);
  RsStacks *stacks = g_new0 (RsStacks, n);
  for (guint i = 0; i < n; i++) {
    stacks[i].host = breakdowns[i];
    open_split (self, &stacks[i].host);
  }
  for (guint kind = 0; kind < self->n_kinds; kind++) {
    read (view, interval, self->kind_sources[kind], values);
    for (guint i = 0; i < n; i++)
      take_kind (self, &stacks[i].host, kind, values[i]);
  }
  if (has_streams (parts))
    add_streams (parts, view, interval, threads, stacks);
  for (guint part = 0; !has_streams (parts) && part < parts->gpu.n_parts; part++) {
    read (view, interval, parts->gpu.parts[part], values);
    for (guint i = 0; i < n; i++)
      add_gpu_time (&stacks[i].gpu, part, values[i]);
  }
  return stacks;
}
