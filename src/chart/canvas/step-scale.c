#include "chart/canvas/step-scale.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FEWEST_VISIBLE_STEPS 4.0
/* A step that overlaps a stretch by less than this does so only through rounding, and is left
 * out. */
#define TOUCH 1e-6

RsStepScale
rs_step_scale_make (const RsRun *run)
{
  return (RsStepScale){ .run = run };
}

void
rs_step_scale_use_starts (RsStepScale *self, const RsStepSeries *starts,
                          const RsStepSeries *lengths)
{
  guint n = self->run->n_steps;
  g_autofree double *times = g_new0 (double, n + 1);
  /* A step whose start is missing or out of order takes no room. */
  for (guint step = 1; step < n; step++)
    times[step] = fmax (times[step - 1], rs_step_series_get (starts, step));
  double last = lengths != NULL ? rs_step_series_get (lengths, n - 1) : times[n - 1] / n;
  times[n] = times[n - 1] + fmax (last, 0);
  if (times[n] > 0 && isfinite (times[n]))
    self->starts = g_steal_pointer (&times);
}

void
rs_step_scale_clear (RsStepScale *self)
{
  g_clear_pointer (&self->starts, g_free);
}

double
rs_step_scale_position (const RsStepScale *self, double step)
{
  guint n = self->run->n_steps;
  if (self->starts == NULL)
    return step / n;
  guint whole = (guint) CLAMP (step, 0, n - 1);
  double length = self->starts[whole + 1] - self->starts[whole];
  return (self->starts[whole] + (step - whole) * length) / self->starts[n];
}

double
rs_step_scale_step (const RsStepScale *self, double position)
{
  guint n = self->run->n_steps;
  if (self->starts == NULL || position <= 0 || position >= 1)
    return CLAMP (position, 0, 1) * n;
  double time = position * self->starts[n];
  guint low = 0;
  guint high = n;
  while (high > low + 1) {
    guint middle = low + (high - low) / 2;
    *(self->starts[middle] <= time ? &low : &high) = middle;
  }
  double length = self->starts[high] - self->starts[low];
  return low + (length > 0 ? (time - self->starts[low]) / length : 0);
}

RsStepRange
rs_step_scale_range (const RsStepScale *self, RsZoom stretch)
{
  double n = self->run->n_steps;
  double first = fmin (floor (rs_step_scale_step (self, stretch.from) + TOUCH), n - 1);
  double end = ceil (rs_step_scale_step (self, stretch.to) - TOUCH);
  return (RsStepRange){ (guint) first, (guint) CLAMP (end, first + 1, n) };
}

RsZoom
rs_step_scale_stretch (const RsStepScale *self, RsStepRange range)
{
  if (range.end <= range.first)
    return (RsZoom){ 0 };
  return (RsZoom){ rs_step_scale_position (self, range.first),
                   rs_step_scale_position (self, range.end) };
}

double
rs_step_scale_narrowest (const RsStepScale *self)
{
  /* On a wall time axis some steps are far narrower than the mean, so it zooms in further. */
  return (self->starts != NULL ? 1 : FEWEST_VISIBLE_STEPS) / self->run->n_steps;
}

gboolean
rs_step_scale_is_dense (const RsStepScale *self, RsZoom stretch, double n_pixels)
{
  RsStepRange range = rs_step_scale_range (self, stretch);
  return range.end - range.first > n_pixels;
}

RsAxis
rs_step_scale_axis (const RsStepScale *self, RsZoom stretch)
{
  guint n = self->run->n_steps;
  if (self->starts != NULL)
    return (RsAxis){ .title = _ ("Wall time"),
                     .unit = rs_run_time_unit (self->run),
                     .min = stretch.from * self->starts[n],
                     .max = stretch.to * self->starts[n],
                     .exact = TRUE };
  return (RsAxis){ .title = self->run->steps_are_repeats ? _ ("Repeat") : _ ("Step"),
                   .min = stretch.from * n + 0.5,
                   .max = stretch.to * n + 0.5,
                   .exact = TRUE,
                   .whole = TRUE };
}
