/* Places a run's steps on an axis that runs from 0 to 1, either evenly or by wall time. A step
 * number may have a fraction: step 0 covers the numbers from 0 to 1. */
#pragma once

#include "chart/canvas/axis.h"
#include "core/analysis/steps.h"

typedef struct {
  const RsRun *run;
  double *starts; /* when each step began and the last one ended, or NULL for even steps */
} RsStepScale;

/* The run must have steps, and outlive the scale. */
RsStepScale rs_step_scale_make (const RsRun *run);
/* Places the steps by wall time. They stay even if they take no time at all. `lengths` may be
 * NULL. */
void rs_step_scale_use_starts (RsStepScale *self, const RsStepSeries *starts,
                               const RsStepSeries *lengths);
void rs_step_scale_clear (RsStepScale *self);

/* These convert between a step number and a position on the axis. */
double rs_step_scale_position (const RsStepScale *self, double step);
double rs_step_scale_step (const RsStepScale *self, double position);

/* The steps that overlap a stretch; never empty. */
RsStepRange rs_step_scale_range (const RsStepScale *self, RsZoom stretch);
/* Where a range of steps lies on the axis. An empty range gives an empty stretch. */
RsZoom rs_step_scale_stretch (const RsStepScale *self, RsStepRange range);
/* The width of a few steps, beyond which zooming shows nothing new. */
double rs_step_scale_narrowest (const RsStepScale *self);
/* Whether the stretch has more steps than there are pixels. */
gboolean rs_step_scale_is_dense (const RsStepScale *self, RsZoom stretch, double n_pixels);

/* The axis that labels the stretch. */
RsAxis rs_step_scale_axis (const RsStepScale *self, RsZoom stretch);
