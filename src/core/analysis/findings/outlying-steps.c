#include "core/analysis/findings/outlying-steps.h"

#include <math.h>

#include "core/analysis/distribution.h"
#include "core/analysis/steps.h"

#define FEWEST_STEPS 8
#define STEP_SAMPLE 20000
#define OUTLYING_BOX_LENGTHS 3
#define OUTLYING_FACTOR 1.5
/* This many slow steps in a row may be a phase in which the program has more to do. */
#define SHORTEST_PHASE 5

typedef struct {
  RsStepSeries *series;
  double median;
  double limit; /* a step that takes longer is an outlier */
} Column;

static void
column_clear (Column *self)
{
  rs_step_series_free (self->series);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Column, column_clear)

static Column
column_of (const RsRun *run, const RsMetric *const *summed, guint n_summed)
{
  RsStepSeries *series = rs_step_series_new (run, NULL, summed, n_summed);
  guint n_sampled = MIN (run->n_steps, STEP_SAMPLE);
  g_autofree double *sample = g_new (double, n_sampled);
  for (guint i = 0; i < n_sampled; i++)
    sample[i] = rs_step_series_get (series, (guint) ((guint64) i * run->n_steps / n_sampled));
  g_auto (RsDistribution) usual = rs_distribution_of (sample, n_sampled);
  double box = usual.upper_quartile - usual.lower_quartile;
  return (Column){ series, usual.median,
                   fmax (usual.upper_quartile + OUTLYING_BOX_LENGTHS * box,
                         OUTLYING_FACTOR * usual.median) };
}

static double
excess (const Column *self, guint step)
{
  return rs_step_series_get (self->series, step) - self->median;
}

static GArray *
list_slow_steps (const RsRun *run, const Column *wall)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint step = 0; wall->median > 0 && step < run->n_steps; step++)
    if (rs_step_series_get (wall->series, step) > wall->limit)
      g_array_append_val (steps, step);
  return steps;
}

/* Removes from long stretches of slow steps those whose extra time is mostly useful work. */
static void
drop_heavy_phases (GArray *steps, const RsRun *run, const Column *wall)
{
  const RsMetric *useful[RS_MAX_PARTS];
  guint n_useful = 0;
  for (guint i = 0; i < run->step_columns.n_parts; i++)
    if (rs_metric_is (run->step_columns.parts[i], RS_METRIC_USEFUL))
      useful[n_useful++] = run->step_columns.parts[i];
  if (n_useful == 0 || steps->len < SHORTEST_PHASE)
    return;
  g_auto (Column) work = column_of (run, useful, n_useful);
  guint *all = (guint *) steps->data;
  guint n_kept = 0;
  for (guint first = 0, end = 0; first < steps->len; first = end) {
    while (end < steps->len && all[end] - all[first] == end - first)
      end++;
    for (guint i = first; i < end; i++)
      if (end - first < SHORTEST_PHASE || !(excess (&work, all[i]) > excess (wall, all[i]) / 2))
        all[n_kept++] = all[i];
  }
  g_array_set_size (steps, n_kept);
}

/* Splits the extra time among the parts. The parts' medians do not add up to the median step, so
 * each part's time above its median gives only its proportion. */
static void
split_by_part (RsFinding *finding, const RsRun *run, const GArray *steps)
{
  double times[RS_MAX_PARTS] = { 0 };
  double total = 0;
  for (guint i = 0; i < run->step_columns.n_parts; i++) {
    g_auto (Column) part = column_of (run, &run->step_columns.parts[i], 1);
    for (guint n = 0; n < steps->len; n++)
      times[i] += excess (&part, g_array_index (steps, guint, n));
    times[i] = fmax (times[i], 0);
    total += times[i];
  }
  for (guint i = 0; total > 0 && i < run->step_columns.n_parts; i++) {
    const RsMetric *part = run->step_columns.parts[i];
    double time = finding->time * times[i] / total;
    finding->waiting += part->role == RS_ROLE_WAITING ? time : 0;
    finding->communication += part->role == RS_ROLE_COMMUNICATION ? time : 0;
    if (time > finding->time / 2)
      finding->step_part = part;
  }
}

RsFinding
rs_find_outlying_steps (const RsRun *run)
{
  RsFinding finding = { .kind = RS_FINDING_OUTLYING_STEPS };
  const RsMetric *time = run->step_columns.by_role[RS_ROLE_WALL_TIME];
  /* Labelled steps are different operations, which need not take equally long. */
  if (time == NULL || run->n_steps < FEWEST_STEPS || run->steps_are_repeats ||
      run->step_labels != NULL)
    return finding;
  g_auto (Column) wall = column_of (run, &time, 1);
  g_autoptr (GArray) steps = list_slow_steps (run, &wall);
  drop_heavy_phases (steps, run, &wall);
  finding.n_steps = steps->len;
  for (guint i = 0; i < steps->len; i++) {
    guint step = g_array_index (steps, guint, i);
    double factor = rs_step_series_get (wall.series, step) / wall.median;
    finding.time += excess (&wall, step);
    if (factor > finding.factor) {
      finding.factor = factor;
      finding.worst_step = step;
    }
  }
  if (steps->len > 0)
    split_by_part (&finding, run, steps);
  return finding;
}
