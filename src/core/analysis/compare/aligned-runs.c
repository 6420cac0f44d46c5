#include "core/analysis/compare/aligned-runs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/known-values.h"
#include "core/analysis/names.h"

/* The kinds of time for runs of different formats. A part with any other role is unattributed. */
static const RsMetric shared_kinds[] = {
  { .id = "work", .label = N_ ("Work"), .role = RS_ROLE_WORK },
  { .id = "runtime_work", .label = N_ ("Runtime work"), .role = RS_ROLE_RUNTIME_WORK },
  { .id = "io", .label = N_ ("I/O"), .role = RS_ROLE_IO },
  { .id = "repeated_work", .label = N_ ("Repeated work"), .role = RS_ROLE_REPEATED_WORK },
  { .id = "communication", .label = N_ ("Communication"), .role = RS_ROLE_COMMUNICATION },
  { .id = "waiting", .label = N_ ("Waiting"), .role = RS_ROLE_WAITING },
  { .id = "threading", .label = N_ ("Threading"), .role = RS_ROLE_THREADING },
  { .id = "overhead", .label = N_ ("Overhead"), .role = RS_ROLE_OVERHEAD },
  { .id = "idle", .label = N_ ("Idle"), .role = RS_ROLE_IDLE },
};

/* A role identifies a metric only if no other part of the run has the same role. */
static gboolean
is_alone_in_role (const RsRun *run, const RsMetric *metric)
{
  if (metric == NULL || metric->role == RS_ROLE_NONE || rs_run_role (run, metric->role) != metric)
    return FALSE;
  for (guint i = 0; i < run->metrics.n_parts; i++)
    if (run->metrics.parts[i] != metric && run->metrics.parts[i]->role == metric->role)
      return FALSE;
  return TRUE;
}

const RsMetric *
rs_measure_find (RsMeasure measure, const RsRun *run)
{
  const RsMetric *wanted = measure.metric;
  if (wanted == NULL || run == measure.run)
    return wanted;
  const RsMetric *found = NULL;
  if (!g_str_equal (run->format, measure.run->format) && is_alone_in_role (measure.run, wanted) &&
      is_alone_in_role (run, rs_run_role (run, wanted->role)))
    found = rs_run_role (run, wanted->role);
  else
    found = rs_metric_set_find (&run->metrics, wanted->id);
  return found != NULL && found->unit == wanted->unit && found->role == wanted->role ? found : NULL;
}

gboolean
rs_metric_more_is_better (const RsMetric *metric)
{
  return metric->unit == RS_UNIT_BYTES_PER_SECOND || metric->role == RS_ROLE_EFFICIENCY ||
         metric->role == RS_ROLE_LOAD_BALANCE || metric->role == RS_ROLE_COMMUNICATION_EFFICIENCY;
}

gboolean
rs_metric_is_summed_time (const RsMetric *metric)
{
  return metric->combine == RS_COMBINE_SUM && rs_unit_is_time (metric->unit) &&
         !rs_metric_is (metric, RS_METRIC_RANKLESS);
}

guint
rs_aligned_runs_find_kind (const RsAlignedRuns *self, const RsMetric *part)
{
  guint i = 0;
  while (i < self->n_kinds && (self->kinds_by_role ? self->kinds[i].role != part->role
                                                   : !g_str_equal (self->kinds[i].id, part->id)))
    i++;
  return i;
}

/* Takes the runs' own parts as the kinds. FALSE if there are more than RS_MAX_PARTS. */
static gboolean
list_own_parts (RsAlignedRuns *self)
{
  for (guint i = 0; i < self->runs->len; i++) {
    const RsMetricSet *metrics = &((const RsRun *) self->runs->pdata[i])->metrics;
    for (guint p = 0; p < metrics->n_parts; p++) {
      if (rs_aligned_runs_find_kind (self, metrics->parts[p]) < self->n_kinds)
        continue;
      if (self->n_kinds == RS_MAX_PARTS)
        return FALSE;
      self->kinds[self->n_kinds] = *metrics->parts[p];
      self->kinds[self->n_kinds++].store = NULL;
    }
  }
  return TRUE;
}

static gboolean
has_part_in_role (const RsAlignedRuns *self, RsRole role)
{
  for (guint i = 0; i < self->runs->len; i++) {
    const RsMetricSet *metrics = &((const RsRun *) self->runs->pdata[i])->metrics;
    for (guint p = 0; p < metrics->n_parts; p++)
      if (metrics->parts[p]->role == role)
        return TRUE;
  }
  return FALSE;
}

static void
list_kinds (RsAlignedRuns *self)
{
  if (!self->mixes_formats && list_own_parts (self))
    return;
  self->kinds_by_role = TRUE;
  self->n_kinds = 0;
  for (guint i = 0; i < G_N_ELEMENTS (shared_kinds); i++)
    if (has_part_in_role (self, shared_kinds[i].role))
      self->kinds[self->n_kinds++] = shared_kinds[i];
}

static void
open_views (RsAlignedRuns *self)
{
  self->views = g_new0 (RsView *, self->runs->len);
  self->own_views = g_new0 (RsView *, self->runs->len);
  for (guint i = 0; i < self->runs->len; i++)
    self->views[i] = rs_view_new (self->runs->pdata[i], NULL, RS_VIEW_INCLUSIVE);
}

RsAlignedRuns *
rs_aligned_runs_new (GPtrArray *experiments, guint lead, GCancellable *cancellable)
{
  RsAlignedRuns *self = g_new0 (RsAlignedRuns, 1);
  self->experiments = g_ptr_array_ref (experiments);
  self->runs = g_ptr_array_new ();
  self->first_run = g_new0 (guint, experiments->len);
  for (guint i = 0; i < experiments->len; i++) {
    self->first_run[i] = self->runs->len;
    g_ptr_array_extend (self->runs, rs_aligned_runs_experiment (self, i)->runs, NULL, NULL);
  }

  RsRun *const *runs = (RsRun *const *) self->runs->pdata;
  open_views (self);
  for (guint i = 0; i < self->runs->len; i++)
    self->mixes_formats |= !g_str_equal (runs[i]->format, runs[0]->format);
  self->alignment = rs_alignment_new (runs, self->runs->len, self->first_run[lead], cancellable);
  if (self->alignment == NULL) {
    rs_aligned_runs_free (self);
    return NULL;
  }
  self->time_unit = rs_run_time_unit (runs[self->first_run[lead]]);
  list_kinds (self);
  return self;
}

RsAlignedRuns *
rs_aligned_runs_borrow (const RsAlignedRuns *self)
{
  RsAlignedRuns *copy = g_memdup2 (self, sizeof *self);
  copy->is_borrowed = TRUE;
  open_views (copy);
  return copy;
}

void
rs_aligned_runs_free (RsAlignedRuns *self)
{
  if (self == NULL)
    return;
  for (guint i = 0; i < self->runs->len; i++) {
    rs_view_unref (self->views[i]);
    rs_view_unref (self->own_views[i]);
  }
  g_free (self->views);
  g_free (self->own_views);
  if (!self->is_borrowed) {
    rs_alignment_free (self->alignment);
    g_free (self->first_run);
    g_ptr_array_unref (self->runs);
    g_ptr_array_unref (self->experiments);
  }
  g_free (self);
}

RsView *
rs_aligned_runs_view (const RsAlignedRuns *self, guint row, guint experiment, guint repeat,
                      guint *interval)
{
  guint run = self->first_run[experiment] + repeat;
  *interval = rs_alignment_interval (self->alignment, row, run);
  return *interval != RS_NO_INTERVAL ? self->views[run] : NULL;
}

const RsInterval *
rs_aligned_runs_interval (const RsAlignedRuns *self, guint row, guint experiment)
{
  for (guint repeat = 0; repeat < rs_aligned_runs_count_repeats (self, experiment); repeat++) {
    guint interval = 0;
    RsView *view = rs_aligned_runs_view (self, row, experiment, repeat, &interval);
    if (view != NULL)
      return &rs_view_get_run (view)->intervals[interval];
  }
  return NULL;
}

gboolean
rs_aligned_runs_reaches (const RsAlignedRuns *self, guint row, guint experiment)
{
  for (guint i = 0; i < rs_aligned_runs_count_repeats (self, experiment); i++)
    if (rs_alignment_reaches (self->alignment, row, self->first_run[experiment] + i))
      return TRUE;
  return FALSE;
}

const char *
rs_aligned_runs_name (const RsAlignedRuns *self, guint row)
{
  const RsTreeNode *node = &self->alignment->tree->nodes[row];
  for (const RsMember *at = node->members.at; at < node->members.at + node->members.n; at++) {
    const RsRun *run = self->runs->pdata[at->run];
    if (&run->intervals[at->interval] == node->interval)
      return rs_short_name (run, node->interval);
  }
  g_return_val_if_reached (node->interval->label);
}

/* If the run's steps are repeats of one measurement, returns the metric's value in each step.
 * Otherwise, and below the root, returns NULL. */
static const double *
repeated_steps (const RsRun *run, guint interval, const RsMetric *metric)
{
  if (!run->steps_are_repeats || interval != 0)
    return NULL;
  /* Without children, own time is the wall time. */
  gboolean is_wall = metric->role == RS_ROLE_WALL_TIME ||
                     (metric->role == RS_ROLE_OWN_TIME && run->n_intervals == 1);
  const RsMetric *column = is_wall ? run->step_columns.by_role[RS_ROLE_WALL_TIME] : NULL;
  if (column == NULL)
    column = rs_metric_set_find (&run->step_columns, metric->id);
  return column != NULL && column->unit == metric->unit ? rs_run_step_values (run, column, 0)
                                                        : NULL;
}

void
rs_aligned_runs_add_samples (const RsAlignedRuns *self, guint row, guint experiment, guint repeat,
                             RsMeasure measure, gboolean per_rank, GArray *samples)
{
  guint interval = 0;
  RsView *view = rs_aligned_runs_view (self, row, experiment, repeat, &interval);
  const RsRun *run = rs_aligned_runs_run (self, experiment, repeat);
  const RsMetric *metric = view != NULL ? rs_measure_find (measure, run) : NULL;
  if (metric == NULL)
    return;
  const double *steps = repeated_steps (run, interval, metric);
  if (steps != NULL) {
    g_array_append_vals (samples, steps, run->n_steps);
    return;
  }
  double value = rs_view_value_or_mean (view, interval, metric);
  if (per_rank && rs_metric_is_summed_time (metric))
    value = rs_view_spread (view, interval, metric).mean;
  g_array_append_val (samples, value);
}

GArray *
rs_aligned_runs_samples (const RsAlignedRuns *self, guint row, guint experiment, RsMeasure measure,
                         gboolean per_rank)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint repeat = 0; repeat < rs_aligned_runs_count_repeats (self, experiment); repeat++)
    rs_aligned_runs_add_samples (self, row, experiment, repeat, measure, per_rank, samples);
  rs_samples_sort (samples);
  return samples;
}

static const RsMetric *
role_in_unit (const RsAlignedRuns *self, const RsRun *run, RsRole role)
{
  const RsMetric *metric = rs_run_role (run, role);
  return metric != NULL && rs_unit_is_time (metric->unit) && metric->unit != self->time_unit
             ? NULL
             : metric;
}

RsMeasure
rs_aligned_runs_role (const RsAlignedRuns *self, RsRole role)
{
  for (guint i = 0; i < self->runs->len; i++)
    if (role_in_unit (self, self->runs->pdata[i], role) != NULL)
      return (RsMeasure){ self->runs->pdata[i], rs_run_role (self->runs->pdata[i], role) };
  return (RsMeasure){ NULL, NULL };
}

double
rs_aligned_runs_role_value (const RsAlignedRuns *self, guint row, guint experiment, RsRole role)
{
  g_autoptr (GArray) samples =
      rs_aligned_runs_samples (self, row, experiment, rs_aligned_runs_role (self, role), FALSE);
  return rs_repeats_of (samples).median;
}

typedef struct {
  double time;
  RsView *view;
  guint interval;
} Timed;

static int
compare_timed (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const Timed *) a)->time, ((const Timed *) b)->time);
}

static GArray *
sort_by_time (const RsAlignedRuns *self, guint row, guint experiment)
{
  GArray *repeats = g_array_new (FALSE, FALSE, sizeof (Timed));
  for (guint repeat = 0; repeat < rs_aligned_runs_count_repeats (self, experiment); repeat++) {
    Timed timed = { 0 };
    timed.view = rs_aligned_runs_view (self, row, experiment, repeat, &timed.interval);
    if (timed.view == NULL)
      continue;
    timed.time = rs_view_value_or_mean (
        timed.view, timed.interval,
        role_in_unit (self, rs_view_get_run (timed.view), RS_ROLE_WALL_TIME));
    if (!isnan (timed.time))
      g_array_append_val (repeats, timed);
  }
  g_array_sort (repeats, compare_timed);
  return repeats;
}

RsBreakdown
rs_aligned_runs_breakdown (const RsAlignedRuns *self, guint row, guint experiment)
{
  g_autoptr (GArray) repeats = sort_by_time (self, row, experiment);
  if (repeats->len == 0)
    return (RsBreakdown){ .whole = NAN };

  RsBreakdown mean = { 0 };
  guint first = (repeats->len - 1) / 2;
  guint n = repeats->len / 2 - first + 1;
  for (guint i = first; i < first + n; i++) {
    const Timed *timed = &g_array_index (repeats, Timed, i);
    const RsMetricSet *metrics = &rs_view_get_run (timed->view)->metrics;
    RsBreakdown own = rs_view_breakdown (timed->view, timed->interval);
    mean.whole += own.whole / n;
    for (guint p = 0; p < metrics->n_parts; p++) {
      guint kind = rs_aligned_runs_find_kind (self, metrics->parts[p]);
      if (kind < self->n_kinds)
        mean.parts[kind] += own.parts[p] / n;
    }
  }
  rs_breakdown_settle (&mean);
  return mean;
}

RsRun *
rs_aligned_runs_typical_run (const RsAlignedRuns *self, guint experiment)
{
  g_autoptr (GArray) repeats = sort_by_time (self, 0, experiment);
  if (repeats->len == 0)
    return rs_aligned_runs_run (self, experiment, 0);
  return rs_view_get_run (g_array_index (repeats, Timed, (repeats->len - 1) / 2).view);
}
