/* The steps of several runs: a panel for each on shared axes, or all as lines in one plot. */
#include "chart/compare/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/chart-private.h"
#include "chart/canvas/legend.h"
#include "chart/compare/step-track.h"
#include "chart/run/largest.h"

/* In lines of text. */
#define LEAST_PANEL_HEIGHT 3.6
#define LEAST_FIGURE_PANEL_HEIGHT 2.8
#define FAIR_PANEL_HEIGHT 5
#define GOOD_PANEL_HEIGHT 7
#define LEAST_PANEL_WIDTH 11
#define GUTTER 14
#define VISIBLE_SHARE 0.001
#define LINES_THAT_FIT 6

typedef struct {
  RsStepTrack track;
  guint experiment;
  gboolean is_drawn;
} Panel;

typedef struct {
  RsChart parent;
  RsComparison *comparison;
  gboolean is_overlay;
  Panel *panels; /* the baseline's first */
  guint n_panels;
  guint n_drawn;
  guint n_steps;     /* of every run; 0 when they differ */
  gboolean by_share; /* times are per 1% of the run, not per step */
} Steps;

static RsUnit
unit_of (const Steps *self)
{
  return self->comparison->aligned_runs->time_unit;
}

static RsAxis
x_axis (const Steps *self)
{
  RsZoom zoom = self->parent.zoom;
  if (self->n_steps > 0)
    return rs_step_scale_axis (&self->panels[0].track.scale, zoom);
  return (RsAxis){
    .title = _ ("Progress"), .unit = RS_UNIT_SHARE, .min = zoom.from, .max = zoom.to, .exact = TRUE
  };
}

/* Starts each run's plot, and returns the axis that holds them all. */
static RsAxis
start_plots (Steps *self, const RsCanvas *canvas)
{
  /* xgettext:no-c-format */
  RsAxis axis = { .title = self->by_share ? _ ("Time per 1% of the run") : _ ("Time"),
                  .unit = unit_of (self) };
  for (guint i = 0; i < self->n_panels; i++) {
    RsStepTrack *track = &self->panels[i].track;
    track->plot = (RsStepPlot){ .scale = &track->scale,
                                .zoom = self->parent.zoom,
                                .pixels = canvas->pixels,
                                .factor = self->by_share ? track->run->n_steps / 100.0 : 1 };
    rs_step_track_include (track, &axis);
  }
  return axis;
}

static void
draw_parts_legend (const Steps *self, RsCanvas *canvas, guint n_columns)
{
  g_autoptr (GArray) legend = rs_legend_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_rest = FALSE;
  gboolean is_dense = FALSE;
  for (guint i = 0; i < self->n_panels; i++) {
    const RsStepTrack *track = &self->panels[i].track;
    RsStepRange all = { 0, track->run->n_steps };
    for (guint p = 0; p < track->n_parts; p++) {
      const RsMetric *part = track->run->step_columns.parts[p];
      if (rs_step_series_total (track->parts[p], all) > 0 &&
          g_hash_table_add (seen, (gpointer) part->id))
        rs_legend_add (legend, rs_metric_label (part), RS_SWATCH_FILL,
                       rs_metric_color (canvas->theme, part), RS_NOTHING);
    }
    has_rest |=
        track->n_parts > 0 && rs_step_series_total (track->stack, all) <
                                  (1 - VISIBLE_SHARE) * rs_step_series_total (track->whole, all);
    is_dense |= rs_step_scale_is_dense (&track->scale, self->parent.zoom,
                                        canvas->area.width * canvas->pixels / n_columns);
  }
  if (has_rest)
    rs_legend_add (legend, _ ("Unattributed"), RS_SWATCH_FILL, canvas->theme->grid, RS_NOTHING);
  if (is_dense)
    rs_legend_add_step_extremes (legend, canvas->theme);
  rs_canvas_legend (canvas, legend);
}

static void
draw_panel_heading (const Steps *self, RsCanvas *canvas, const Panel *panel, double y,
                    double labels_width)
{
  RsRect plot = panel->track.plot.rect;
  plot.width += labels_width;
  guint n_steps = panel->track.run->n_steps;
  double time = rs_aligned_runs_role_value (self->comparison->aligned_runs, 0, panel->experiment,
                                            RS_ROLE_WALL_TIME);
  g_autofree char *note = self->n_steps > 0
                              ? g_strdup (rs_format (time, unit_of (self)).text)
                              : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s, %'u step",
                                                              "%s, %'u steps", n_steps),
                                                 rs_format (time, unit_of (self)).text, n_steps);
  const char *label = self->comparison->labels[panel->experiment];
  RsTextStyle style = RS_TEXT_SMALL | RS_TEXT_NAME |
                      (panel->experiment == self->comparison->baseline ? RS_TEXT_BOLD : 0);
  /* If the heading is too long, the number of steps is dropped first, and then the name is
   * shortened. */
  RsShortText brief = rs_format (time, unit_of (self));
  const char *shown = rs_canvas_text_width (canvas, label, style) + GUTTER +
                                  rs_canvas_text_width (canvas, note, RS_TEXT_SMALL) <
                              plot.width
                          ? note
                          : brief.text;
  rs_canvas_text (
      canvas, label, plot.x, y,
      fmax (plot.width - GUTTER - rs_canvas_text_width (canvas, shown, RS_TEXT_SMALL), 1), style);
  rs_canvas_text (canvas, shown, plot.x + plot.width, y, 0,
                  RS_TEXT_SMALL | RS_TEXT_DIM | RS_TEXT_RIGHT);
}

/* Returns the number of columns, and sets how many panels are drawn. More columns make the panels
 * taller, but are used only while the runs' names fit, or if the panels would not fit otherwise. */
static guint
choose_columns (Steps *self, RsCanvas *canvas, double depth)
{
  double lines = (canvas->area.height - depth) / canvas->line;
  guint most_columns = (guint) MAX (canvas->area.width / (LEAST_PANEL_WIDTH * canvas->line), 1);
  guint most_rows = (guint) MAX (
      lines / (canvas->theme->is_figure ? LEAST_FIGURE_PANEL_HEIGHT : LEAST_PANEL_HEIGHT), 1);
  guint good_rows = (guint) MAX (lines / GOOD_PANEL_HEIGHT, 1);
  guint n = self->n_drawn = MIN (self->n_panels, most_columns * most_rows);
  double widest = 1;
  for (guint i = 0; i < n; i++)
    widest = fmax (
        widest, rs_canvas_text_width (canvas, self->comparison->labels[self->panels[i].experiment],
                                      RS_TEXT_SMALL));
  guint labelled_columns = (guint) (canvas->area.width / (widest + 3 * GUTTER));
  guint wanted = MIN ((n + good_rows - 1) / good_rows, MIN (labelled_columns, most_columns));
  /* Somewhat lower panels are better than a hole in the grid, as three in two columns leave. */
  if (wanted > 1 && n % wanted != 0 && n % (wanted - 1) == 0 &&
      lines * (wanted - 1) >= n * FAIR_PANEL_HEIGHT)
    wanted--;
  return MAX (wanted, (n + most_rows - 1) / most_rows);
}

static double
time_of (const Panel *panel)
{
  return rs_step_series_total (panel->track.whole, (RsStepRange){ 0, panel->track.run->n_steps });
}

/* The indices of the panels to draw. */
static GArray *
choose_panels (Steps *self)
{
  g_autofree double *times = g_new (double, self->n_panels);
  for (guint i = 0; i < self->n_panels; i++) {
    times[i] = time_of (&self->panels[i]);
    self->panels[i].is_drawn = FALSE;
  }
  GArray *chosen = rs_choose_first_and_largest (times, self->n_panels, self->n_drawn);
  for (guint i = 0; i < chosen->len; i++)
    self->panels[g_array_index (chosen, guint, i)].is_drawn = TRUE;
  return chosen;
}

static void
draw_panels (Steps *self, RsCanvas *canvas)
{
  RsAxis shared_x = x_axis (self);
  RsAxis shared_y = start_plots (self, canvas);
  double line = canvas->line;
  double depth = rs_axis_depth (&shared_x, canvas);
  /* The legend takes a line or two, and depends on how wide the panels are. */
  draw_parts_legend (self, canvas, choose_columns (self, canvas, depth + 1.3 * line));
  guint n_columns = choose_columns (self, canvas, depth);
  guint n = self->n_drawn;
  guint n_rows = (n + n_columns - 1) / n_columns;
  if (n < self->n_panels) {
    g_autofree char *note =
        g_strdup_printf (_ ("The baseline and the longest: %u of %u runs."), n, self->n_panels);
    rs_canvas_footnote (canvas, note);
  }

  g_autoptr (GArray) chosen = choose_panels (self);
  const guint *indices = (const guint *) chosen->data;
  RsRect labels = { 0 };
  for (guint i = 0; i < n; i++)
    rs_step_track_measure_labels (&self->panels[indices[i]].track, canvas, &labels);
  double labels_width = labels.width;
  if (n == self->n_panels && labels.height > (canvas->area.height - depth) / n_rows - 1.2 * line)
    rs_canvas_footnote (canvas, _ ("The smallest bands have no label."));
  RsRect area = canvas->area;
  double height = (area.height - depth) / n_rows;
  /* Only the first column has labels on its y axis. */
  double margin = 3 * line;
  double width = (area.width - margin) / n_columns;
  for (guint i = 0; i < n; i++) {
    guint column = i % n_columns;
    RsAxis x = shared_x;
    RsAxis y = shared_y;
    x.unlabelled = i + n_columns < n;
    y.unlabelled = column > 0;
    y.title = column == 0 ? y.title : NULL;
    y.margin = GUTTER + (column == 0 ? margin : 0);
    guint row = i / n_columns;
    RsRect cell = { area.x + (column > 0 ? margin + column * width : 0),
                    area.y + row * height + 0.8 * line,
                    width + (column > 0 ? 0 : margin) - labels_width,
                    height - 1.2 * line + rs_axis_depth (&x, canvas) };
    Panel *panel = &self->panels[indices[i]];
    panel->track.plot.y = y;
    rs_canvas_step_axes (canvas, &panel->track.plot, cell, &x);
    rs_canvas_step_track (canvas, &panel->track);
    rs_canvas_step_track_labels (canvas, &panel->track);
    draw_panel_heading (self, canvas, panel, cell.y - 0.25 * line, labels_width);
    rs_canvas_add_region (canvas, panel->track.plot.rect, RS_REGION_OWN, indices[i], 0);
  }
}

static void
draw_overlay (Steps *self, RsCanvas *canvas)
{
  g_autoptr (GArray) legend = rs_legend_new ();
  for (guint i = 0; i < self->n_panels; i++) {
    guint experiment = self->panels[i].experiment;
    RsLegendEntry *item =
        rs_legend_add (legend, self->comparison->labels[experiment], RS_SWATCH_LINE,
                       rs_series_color (canvas->theme, i), RS_NOTHING);
    item->dash = i / RS_N_SERIES_COLORS;
    item->size = i == 0 ? INFINITY : time_of (&self->panels[i]);
  }
  rs_canvas_legend (canvas, legend);

  RsAxis x = x_axis (self);
  RsAxis y = start_plots (self, canvas);
  RsStepPlot *first = &self->panels[0].track.plot;
  first->y = y;
  rs_canvas_step_axes (canvas, first, canvas->area, &x);
  for (guint i = self->n_panels; i-- > 0;) {
    RsStepTrack *track = &self->panels[i].track;
    track->plot.rect = first->rect;
    track->plot.y = first->y;
    rs_canvas_step_line (canvas, &track->plot, track->whole,
                         (RsStepLine){ rs_series_color (canvas->theme, i),
                                       .dash = i / RS_N_SERIES_COLORS, .level = TRUE });
  }
  rs_canvas_add_region (canvas, first->rect, RS_REGION_OWN, RS_NOTHING, 0);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  Steps *self = (Steps *) chart;
  if (self->is_overlay)
    draw_overlay (self, canvas);
  else
    draw_panels (self, canvas);
}

static const Panel *
nearest_line (const Steps *self, double x, double y)
{
  const Panel *nearest = self->panels;
  double least = INFINITY;
  for (const Panel *panel = self->panels; panel < self->panels + self->n_panels; panel++) {
    const RsStepTrack *track = &panel->track;
    double time =
        rs_step_series_get (track->whole, rs_step_plot_step_at (&track->plot, track->whole, x));
    double distance = fabs (rs_axis_place (&track->plot.y, time * track->plot.factor) - y);
    if (distance < least) {
      least = distance;
      nearest = panel;
    }
  }
  return nearest;
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const Steps *self = (Steps *) chart;
  rs_sheet_set_unit (sheet, unit_of (self));
  for (const Panel *panel = self->panels; panel < self->panels + self->n_panels; panel++)
    if (panel->is_drawn || self->is_overlay)
      rs_step_track_tabulate (&panel->track, self->comparison->labels[panel->experiment], sheet);
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  Steps *self = (Steps *) chart;
  if (region->kind != RS_REGION_OWN)
    return;
  const Panel *panel =
      region->item != RS_NOTHING ? &self->panels[region->item] : nearest_line (self, x, y);
  const RsStepTrack *track = &panel->track;
  hit->run = panel->experiment;
  hit->step = rs_step_plot_step_at (&track->plot, track->whole, x);
  double whole = rs_step_series_get (track->whole, hit->step);
  rs_hit_add_line (hit, "%s", self->comparison->labels[panel->experiment]);
  rs_hit_add_line (hit, _ ("Step %'u of %'u"), hit->step + 1, track->run->n_steps);
  rs_hit_add_value (hit, _ ("Time"), whole, unit_of (self), 0);
  for (guint i = 0; i < track->run->step_columns.n_parts; i++) {
    const RsMetric *part = track->run->step_columns.parts[i];
    double value =
        rs_steps_total (track->run, NULL, part, (RsStepRange){ hit->step, hit->step + 1 });
    if (value > 0)
      rs_hit_add_value (hit, rs_metric_label (part), value, unit_of (self), whole);
  }
}

static void
clear (RsChart *chart)
{
  Steps *self = (Steps *) chart;
  for (guint i = 0; i < self->n_panels; i++)
    rs_step_track_clear (&self->panels[i].track);
  g_free (self->panels);
  rs_comparison_unref (self->comparison);
}

static const RsChartClass steps_class = {
  .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear
};

static void
add_panel (Steps *self, guint experiment)
{
  const RsRun *run = rs_aligned_runs_typical_run (self->comparison->aligned_runs, experiment);
  if (!rs_run_has_step_times (run) ||
      rs_run_time_unit (run) != self->comparison->aligned_runs->time_unit)
    return;
  self->by_share &= !run->steps_are_repeats;
  Panel *panel = &self->panels[self->n_panels++];
  *panel = (Panel){ rs_step_track_make (run, !self->is_overlay), experiment, FALSE };
  self->n_steps = self->n_panels == 1 || self->n_steps == run->n_steps ? run->n_steps : 0;
  self->parent.narrowest =
      fmin (self->parent.narrowest, rs_step_scale_narrowest (&panel->track.scale));
}

static RsChart *
steps_new (RsComparison *comparison, gboolean is_overlay)
{
  const char *title = is_overlay ? _ ("The steps, overlaid") : _ ("The steps, side by side");
  Steps *self = rs_chart_alloc (&steps_class, sizeof *self, title, NULL);
  self->comparison = rs_comparison_ref (comparison);
  self->is_overlay = is_overlay;
  self->by_share = TRUE;
  self->parent.narrowest = 1;
  self->panels = g_new0 (Panel, comparison->n_experiments);
  add_panel (self, comparison->baseline);
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++)
    if (experiment != comparison->baseline)
      add_panel (self, experiment);
  if (self->n_panels == 0) {
    rs_chart_free (&self->parent);
    return rs_message_chart_new (title, _ ("These runs have no steps."));
  }

  /* If the numbers of steps differ, times per step would mislead: a run with twice the steps would
   * look twice as fast. */
  self->by_share &= self->n_steps == 0;
  /* A panel needs about twice the height that a line and its legend entry do. */
  guint lines = is_overlay ? 1 : 2;
  rs_chart_want_lines (&self->parent, lines * self->n_panels, lines * LINES_THAT_FIT);
  /* xgettext:no-c-format */
  const char *by_share = _ ("time per 1% of each run, so area shows total time");
  self->parent.subtitle =
      g_strconcat (self->by_share ? by_share : _ ("the time of each step, on shared axes"),
                   self->n_panels < comparison->n_experiments ? " · " : NULL,
                   _ ("runs without comparable steps are left out"), NULL);
  return &self->parent;
}

RsChart *
rs_compare_steps_new (const RsChartRequest *request)
{
  return steps_new (request->comparison, FALSE);
}

RsChart *
rs_compare_overlay_new (const RsChartRequest *request)
{
  return steps_new (request->comparison, TRUE);
}

gboolean
rs_compare_steps_apply (const RsChartRequest *request)
{
  const RsComparison *comparison = request->comparison;
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++)
    if (rs_run_has_step_times (rs_aligned_runs_typical_run (comparison->aligned_runs, experiment)))
      return TRUE;
  return FALSE;
}
