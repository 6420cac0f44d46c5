#include "chart/compare/step-track.h"

#include <math.h>

/* In lines of text. */
#define LABEL_PITCH 0.85
#define SWATCH_SIZE 0.5
#define LABEL_GAP 0.25

gboolean
rs_run_has_step_times (const RsRun *run)
{
  const RsMetricSet *columns = &run->step_columns;
  return run->n_steps > 0 && (columns->n_parts > 0 || columns->by_role[RS_ROLE_WALL_TIME] != NULL);
}

RsStepTrack
rs_step_track_make (const RsRun *run, gboolean stacked)
{
  const RsMetricSet *columns = &run->step_columns;
  const RsMetric *const *wall = &columns->by_role[RS_ROLE_WALL_TIME];
  RsStepTrack track = { .run = run,
                        .scale = rs_step_scale_make (run),
                        .n_parts = stacked ? columns->n_parts : 0 };
  track.whole = *wall != NULL ? rs_step_series_new (run, NULL, wall, 1)
                              : rs_step_series_new (run, NULL, columns->parts, columns->n_parts);
  for (guint i = 0; i < track.n_parts; i++)
    track.parts[i] = rs_step_series_new (run, NULL, &columns->parts[i], 1);
  if (track.n_parts > 0)
    track.stack = rs_step_series_new (run, NULL, columns->parts, track.n_parts);
  return track;
}

void
rs_step_track_clear (RsStepTrack *self)
{
  rs_step_scale_clear (&self->scale);
  rs_step_series_free (self->whole);
  rs_step_series_free (self->stack);
  for (guint i = 0; i < self->n_parts; i++)
    rs_step_series_free (self->parts[i]);
}

void
rs_step_track_include (const RsStepTrack *self, RsAxis *axis)
{
  rs_step_plot_include (&self->plot, self->whole, axis);
  if (self->stack != NULL)
    rs_step_plot_include (&self->plot, self->stack, axis);
}

void
rs_canvas_step_track (RsCanvas *self, const RsStepTrack *track)
{
  RsStepLayer layers[RS_MAX_PARTS + 1];
  for (guint i = 0; i < track->n_parts; i++)
    layers[i] =
        (RsStepLayer){ .series = track->parts[i],
                       .color = rs_metric_color (self->theme, track->run->step_columns.parts[i]) };
  layers[track->n_parts] =
      (RsStepLayer){ track->whole,
                     track->n_parts > 0 ? self->theme->grid : rs_series_color (self->theme, 0),
                     .is_whole = TRUE };
  rs_canvas_step_stack (self, &track->plot, layers, track->n_parts + 1, track->whole);
}

typedef struct {
  guint part;
  double seconds;
  double y;
} Label;

/* Fills in a label for each band, from the bottom up, and returns how many there are. */
static guint
list_labels (const RsStepTrack *self, Label *labels)
{
  RsStepRange range = rs_step_scale_range (&self->scale, self->plot.zoom);
  double scale = self->plot.factor / (range.end - range.first);
  double below = 0;
  guint n = 0;
  for (guint i = 0; i < self->n_parts && !self->run->steps_are_repeats; i++) {
    double seconds = rs_step_series_total (self->parts[i], range);
    if (seconds > 0)
      labels[n++] =
          (Label){ i, seconds, rs_axis_place (&self->plot.y, (below + seconds / 2) * scale) };
    below += seconds;
  }
  return n;
}

static RsShortText
label_text (const RsStepTrack *self, const Label *label)
{
  return rs_format (label->seconds, rs_run_time_unit (self->run));
}

void
rs_step_track_measure_labels (const RsStepTrack *self, RsCanvas *canvas, RsRect *room)
{
  Label labels[RS_MAX_PARTS];
  guint n = list_labels (self, labels);
  room->height = fmax (room->height, n * LABEL_PITCH * canvas->line);
  for (guint i = 0; i < n; i++)
    room->width =
        fmax (room->width,
              (SWATCH_SIZE + 2 * LABEL_GAP) * canvas->line +
                  rs_canvas_text_width (canvas, label_text (self, &labels[i]).text, RS_TEXT_SMALL));
}

static guint
drop_smallest (Label *labels, guint n, guint most)
{
  for (; n > most; n--) {
    guint smallest = 0;
    for (guint i = 1; i < n; i++)
      smallest = labels[i].seconds < labels[smallest].seconds ? i : smallest;
    for (guint i = smallest; i + 1 < n; i++)
      labels[i] = labels[i + 1];
  }
  return n;
}

void
rs_canvas_step_track_labels (RsCanvas *self, const RsStepTrack *track)
{
  RsRect plot = track->plot.rect;
  double pitch = LABEL_PITCH * self->line;
  Label labels[RS_MAX_PARTS];
  guint n =
      drop_smallest (labels, list_labels (track, labels), (guint) MAX (plot.height / pitch, 0));
  /* Overlapping labels are first pushed upwards. Any that then stick out at the top are pushed back
   * down. */
  for (guint i = 0; i < n; i++)
    labels[i].y =
        fmin (labels[i].y, i > 0 ? labels[i - 1].y - pitch : plot.y + plot.height - pitch / 2);
  for (guint i = n; i-- > 0;)
    labels[i].y = fmax (labels[i].y, i + 1 < n ? labels[i + 1].y + pitch : plot.y + pitch / 2);

  double size = round (SWATCH_SIZE * self->line);
  double x = plot.x + plot.width + LABEL_GAP * self->line;
  for (const Label *label = labels; label < labels + n; label++) {
    rs_canvas_fill (self, (RsRect){ x, label->y - size / 2, size, size },
                    rs_metric_color (self->theme, track->run->step_columns.parts[label->part]));
    rs_canvas_text (self, label_text (track, label).text, x + size + LABEL_GAP * self->line,
                    label->y, 0, RS_TEXT_SMALL);
  }
}

void
rs_step_track_tabulate (const RsStepTrack *self, const char *label, RsSheet *sheet)
{
  RsStepRange range = rs_step_scale_range (&self->scale, self->plot.zoom);
  double factor = self->plot.factor;
  for (guint step = range.first; step < range.end; step++) {
    rs_sheet_add_row (sheet);
    rs_sheet_put_text (sheet, "run", label);
    rs_sheet_put (sheet, "step", step + 1);
    rs_sheet_put (sheet, "progress", rs_step_scale_position (&self->scale, step));
    rs_sheet_put (sheet, "factor", factor);
    rs_sheet_put (sheet, "value", factor * rs_step_series_get (self->whole, step));
    for (guint i = 0; i < self->n_parts; i++)
      rs_sheet_put (sheet, self->run->step_columns.parts[i]->id,
                    factor * rs_step_series_get (self->parts[i], step));
  }
}
