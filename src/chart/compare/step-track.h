/* The step times of one of the runs compared. */
#pragma once

#include "chart/canvas/sheet.h"
#include "chart/canvas/step-plot.h"

typedef struct {
  const RsRun *run;
  RsStepScale scale;
  RsStepSeries *whole;
  RsStepSeries *parts[RS_MAX_PARTS];
  guint n_parts;       /* 0 unless stacked */
  RsStepSeries *stack; /* the sum of those parts, or NULL */
  RsStepPlot plot;     /* as last drawn */
} RsStepTrack;

gboolean rs_run_has_step_times (const RsRun *run);

/* The run must have step times, and outlive the track. */
RsStepTrack rs_step_track_make (const RsRun *run, gboolean stacked);
void rs_step_track_clear (RsStepTrack *self);

/* Extends an axis to hold the values that are in view. */
void rs_step_track_include (const RsStepTrack *self, RsAxis *axis);
/* Draws its stack into its plot. */
void rs_canvas_step_track (RsCanvas *self, const RsStepTrack *track);

/* Enlarges `room` to hold the track's labels. */
void rs_step_track_measure_labels (const RsStepTrack *self, RsCanvas *canvas, RsRect *room);
/* Writes the total time of each band to the right of the plot, as close to the band as possible. If
 * not all labels fit, the smallest bands get none. */
void rs_canvas_step_track_labels (RsCanvas *self, const RsStepTrack *track);

/* Adds a row for each step in view, with the heights that its plot gives it. */
void rs_step_track_tabulate (const RsStepTrack *self, const char *label, RsSheet *sheet);
