/* From the baseline's time to another experiment's, by kind of time or by interval. */
#include "chart/compare/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/axis.h"
#include "chart/canvas/chart-private.h"
#include "chart/compare/titles.h"
#include "chart/run/largest.h"
#include "core/analysis/compare/explain.h"
#include "core/analysis/names.h"

/* A pitch is the height of a row, in lines of text. */
#define GREATEST_PITCH 3.0
/* If every running total is above this share of the highest, the axis starts near them instead of
 * at zero. */
#define ZOOM_SHARE 0.75
#define ARROW_LENGTH 9
#define LEAST_PITCH 1.15
#define LEAST_FIGURE_PITCH 0.9
#define GOOD_PITCH 1.5
#define MOST_MOVERS 10
#define MOST_ROWS (MAX (RS_MAX_PARTS, RS_CHART_GREATEST_TOP) + 3)
#define ROUNDING 1e-9

typedef struct {
  const char *label;
  double start, end;
  guint experiment;     /* of a total; RS_NOTHING for a step */
  guint mover;          /* a row of the comparison, or RS_NOTHING */
  const RsMetric *kind; /* or NULL */
  double base, value;   /* of a step, on each side; NaN for the rest of the movers */
} Row;

typedef struct {
  RsChart parent;
  RsComparison *comparison;
  GStringChunk *labels;
  gboolean of_movers;
  Row all[MOST_ROWS]; /* a total, the steps, and a total */
  guint n_all;
  Row rows[MOST_ROWS]; /* those that fit */
  guint n_rows;
} Waterfall;

static gboolean
is_step (const Row *row)
{
  return row->experiment == RS_NOTHING;
}

static RsShortText
row_note (const Waterfall *self, const Row *row)
{
  RsUnit unit = self->comparison->aligned_runs->time_unit;
  return is_step (row) ? rs_format_change (row->end - row->start, unit)
                       : rs_format (row->end, unit);
}

/* A bar that points the way the time went. */
static void
draw_step (RsCanvas *canvas, const Row *row, double from, double to, double middle, double half)
{
  const RsTheme *theme = canvas->theme;
  RsColor color = row->kind != NULL          ? rs_metric_color (theme, row->kind)
                  : row->mover != RS_NOTHING ? rs_change_color (row->end > row->start)
                                             : rs_color_mix (theme->grid, theme->dim_text, 0.6);
  if (fabs (to - from) < 2) {
    rs_canvas_line (canvas, to, middle - half, to, middle + half, color, 2);
    return;
  }
  double neck = to - copysign (MIN (ARROW_LENGTH, fabs (to - from) / 2), to - from);
  cairo_move_to (canvas->cr, from, middle - half);
  cairo_line_to (canvas->cr, neck, middle - half);
  cairo_line_to (canvas->cr, to, middle);
  cairo_line_to (canvas->cr, neck, middle + half);
  cairo_line_to (canvas->cr, from, middle + half);
  rs_canvas_set_color (canvas, color, 1);
  cairo_fill (canvas->cr);
}

static RsAxis
fit_axis (const Waterfall *self, const Row *rows, guint n_rows)
{
  RsAxis axis = { .title = _ ("Time"),
                  .unit = self->comparison->aligned_runs->time_unit,
                  .min = self->all[0].end,
                  .max = self->all[0].end,
                  .exact = TRUE };
  for (guint i = 0; i < n_rows; i++)
    rs_axis_include (&axis, rows[i].end);
  if (axis.min > ZOOM_SHARE * axis.max && axis.min < axis.max)
    axis.min -= 0.3 * (axis.max - axis.min);
  else
    rs_axis_include (&axis, 0);
  return axis;
}

static Row
rest_of_steps (double start, double end)
{
  return (Row){ _ ("All others"), start, end, RS_NOTHING, RS_NOTHING, NULL, NAN, NAN };
}

/* Fills `rows`. If not all steps fit, the smallest are merged into one row. */
static void
choose_rows (Waterfall *self, double n_that_fit)
{
  const Row *last = &self->all[self->n_all - 1];
  guint room = (guint) MAX (n_that_fit, 4);
  gboolean folds = self->n_all > room;
  double sizes[MOST_ROWS];
  for (guint i = 0; i < self->n_all; i++) {
    const Row *row = &self->all[i];
    sizes[i] = self->of_movers && row->mover == RS_NOTHING ? NAN : fabs (row->end - row->start);
  }
  g_autoptr (GArray) chosen =
      rs_choose_first_and_largest (sizes, self->n_all - 1, folds ? room - 2 : room);
  double level = 0;
  for (self->n_rows = 0; self->n_rows < chosen->len; self->n_rows++) {
    Row row = self->all[g_array_index (chosen, guint, self->n_rows)];
    row.end += level - row.start;
    row.start = level;
    level = row.end;
    self->rows[self->n_rows] = row;
  }
  if (folds)
    self->rows[self->n_rows++] = rest_of_steps (level, last->end);
  self->rows[self->n_rows++] = *last;
}

static RsTextStyle
label_style (const RsTheme *theme, const Row *row)
{
  return RS_TEXT_NAME | (is_step (row) ? 0 : RS_TEXT_BOLD) | (theme->is_figure ? RS_TEXT_SMALL : 0);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  Waterfall *self = (Waterfall *) chart;
  const RsTheme *theme = canvas->theme;
  double lines =
      (canvas->area.height - rs_axis_depth (&(RsAxis){ .title = "" }, canvas)) / canvas->line;
  double least_pitch = theme->is_figure ? LEAST_FIGURE_PITCH : LEAST_PITCH;
  choose_rows (self, lines / least_pitch);
  if (fit_axis (self, self->rows, self->n_rows).min > 0)
    choose_rows (self, (lines - 1) / least_pitch);
  RsAxis axis = fit_axis (self, self->rows, self->n_rows);
  gboolean zoomed = axis.min > 0;
  if (zoomed)
    rs_canvas_footnote (canvas, _ ("The axis does not start at zero."));
  double label_width = 0;
  double note_width = 0;
  for (const Row *row = self->rows; row < self->rows + self->n_rows; row++) {
    label_width =
        fmax (label_width, rs_canvas_text_width (canvas, row->label, label_style (theme, row)) + 1);
    note_width =
        fmax (note_width, rs_canvas_text_width (canvas, row_note (self, row).text, RS_TEXT_SMALL));
  }
  label_width = MIN (label_width, 0.42 * canvas->area.width);
  RsRect area = canvas->area;
  area.x += label_width + 10;
  area.width -= label_width + 10 + note_width;
  area.height = MIN (area.height,
                     self->n_rows * GREATEST_PITCH * canvas->line + rs_axis_depth (&axis, canvas));
  RsRect plot = rs_canvas_axes (canvas, area, &axis, NULL);

  double pitch = plot.height / self->n_rows;
  double half = round (0.33 * pitch);
  for (guint i = 0; i < self->n_rows; i++) {
    const Row *row = &self->rows[i];
    double middle = round (plot.y + (i + 0.5) * pitch);
    double from = rs_axis_place (&axis, MAX (row->start, axis.min));
    double to = rs_axis_place (&axis, row->end);
    if (i + 1 < self->n_rows)
      rs_canvas_line (canvas, to, middle + half, to, middle + pitch - half, theme->dim_text, 1);
    if (is_step (row))
      draw_step (canvas, row, from, to, middle, half);
    else
      rs_canvas_fill (canvas, (RsRect){ from, middle - half, to - from, 2 * half },
                      zoomed ? rs_color_mix (theme->dim_text, theme->background, 0.5)
                             : theme->dim_text);
    rs_canvas_text (canvas, row->label, canvas->area.x, middle, label_width,
                    label_style (theme, row));
    rs_canvas_text (canvas, row_note (self, row).text, MAX (from, to) + 6, middle, 0,
                    RS_TEXT_SMALL | RS_TEXT_BACKED);
    rs_canvas_add_region (canvas,
                          (RsRect){ canvas->area.x, middle - pitch / 2, canvas->area.width, pitch },
                          RS_REGION_ROW, i, 0);
  }
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const Waterfall *self = (Waterfall *) chart;
  const RsAlignedRuns *aligned_runs = self->comparison->aligned_runs;
  rs_sheet_set_unit (sheet, aligned_runs->time_unit);
  for (const Row *row = self->rows; row < self->rows + self->n_rows; row++) {
    g_autofree char *name =
        row->mover != RS_NOTHING
            ? rs_whole_name (aligned_runs->alignment->tree->nodes[row->mover].interval)
            : g_strdup (row->label);
    rs_sheet_add_row (sheet);
    rs_sheet_put_text (sheet, "name", name);
    rs_sheet_put_text (sheet, "kind", is_step (row) ? "change" : "total");
    rs_sheet_put (sheet, "value", row->end - row->start);
    rs_sheet_put (sheet, "from", row->start);
    rs_sheet_put (sheet, "to", row->end);
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  Waterfall *self = (Waterfall *) chart;
  const Row *row = &self->rows[region->item];
  RsUnit unit = self->comparison->aligned_runs->time_unit;
  rs_hit_add_line (hit, "%s", row->label);
  hit->run = row->experiment;
  hit->interval = row->mover;
  if (!is_step (row)) {
    rs_hit_add_value (hit, _ ("Time"), row->end, unit, 0);
    return;
  }
  const Row *last = &self->rows[self->n_rows - 1];
  if (!isnan (row->base) || !isnan (row->value)) {
    rs_hit_add_value (hit, self->rows[0].label, row->base, unit, self->rows[0].end);
    rs_hit_add_value (hit, last->label, row->value, unit, last->end);
  }
  rs_hit_add_value (hit, _ ("Difference"), row->end - row->start, unit, 0);
  if (!self->of_movers)
    rs_hit_add_line (hit, "%s",
                     row->kind != NULL ? rs_metric_meaning (row->kind)
                                       : _ ("Time that belongs to none of the kinds"));
}

static double
measure (RsChart *chart, RsCanvas *canvas)
{
  const Waterfall *self = (Waterfall *) chart;
  RsAxis axis = fit_axis (self, self->all, self->n_all);
  return (self->n_all * GOOD_PITCH + (axis.min > 0)) * canvas->line + rs_axis_depth (&axis, canvas);
}

static void
clear (RsChart *chart)
{
  rs_comparison_unref (((Waterfall *) chart)->comparison);
  g_string_chunk_free (((Waterfall *) chart)->labels);
}

static void
add_total (Waterfall *self, guint experiment, double time)
{
  self->all[self->n_all++] = (Row){
    self->comparison->labels[experiment], 0, time, experiment, RS_NOTHING, NULL, NAN, NAN
  };
}

/* Returns a chart whose only row so far is the baseline's total. */
static Waterfall *
waterfall_new (RsComparison *comparison, const char *title, const RsWaterfall *fall)
{
  static const RsChartClass klass = {
    .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear, .measure = measure
  };
  const RsAlignedRuns *aligned_runs = comparison->aligned_runs;
  g_autofree char *subtitle = g_strdup_printf (
      _ ("%s in all · %s"), rs_format_change (fall->to - fall->from, aligned_runs->time_unit).text,
      rs_comparison_statistic (comparison,
                               rs_aligned_runs_role (aligned_runs, RS_ROLE_WALL_TIME).metric));
  Waterfall *self = rs_chart_alloc (&klass, sizeof *self, title, subtitle);
  self->comparison = rs_comparison_ref (comparison);
  self->labels = g_string_chunk_new (256);
  add_total (self, comparison->baseline, fall->from);
  return self;
}

RsChart *
rs_compare_waterfall_new (const RsChartRequest *request)
{
  RsComparison *comparison = request->comparison;
  g_autofree char *quantity = rs_compare_quantity_name (comparison, request->interval, NULL);
  g_autofree char *title = g_strdup_printf (_ ("%s: the change by kind of time"), quantity);
  RsWaterfall fall = rs_comparison_waterfall (comparison, request->interval, request->experiment);
  if (fall.n_steps < 2)
    return rs_message_chart_new (title, _ ("These runs do not split this time into kinds."));

  Waterfall *self = waterfall_new (comparison, title, &fall);
  for (const RsWaterfallStep *step = fall.steps; step < fall.steps + fall.n_steps; step++)
    if (step->kind != NULL || step->start != step->end)
      self->all[self->n_all++] =
          (Row){ step->kind != NULL ? rs_metric_label (step->kind) : _ ("Residual"),
                 step->start,
                 step->end,
                 RS_NOTHING,
                 RS_NOTHING,
                 step->kind,
                 step->base,
                 step->value };
  add_total (self, request->experiment, fall.to);
  return &self->parent;
}

RsChart *
rs_compare_movers_new (const RsChartRequest *request)
{
  RsComparison *comparison = request->comparison;
  g_autofree char *quantity = rs_compare_quantity_name (comparison, request->interval, NULL);
  g_autofree char *title = g_strdup_printf (_ ("%s: the largest changes in own time"), quantity);
  RsWaterfall fall = rs_comparison_waterfall (comparison, request->interval, request->experiment);
  if (fall.n_steps == 0 || !rs_compare_movers_apply (request))
    return rs_message_chart_new (
        title, _ ("This chart needs a tree of intervals, and a metric that adds up along it."));

  Waterfall *self = waterfall_new (comparison, title, &fall);
  self->of_movers = TRUE;
  g_autoptr (GArray) movers =
      rs_comparison_movers (comparison, request->interval, request->experiment,
                            request->top > 0 ? request->top : MOST_MOVERS);
  double level = fall.from;
  for (guint i = 0; i < movers->len; i++) {
    const RsRowChange *mover = &g_array_index (movers, RsRowChange, i);
    g_autofree char *name = rs_comparison_row_name (comparison, mover->row, request->experiment);
    self->all[self->n_all++] = (Row){ g_string_chunk_insert (self->labels, name),
                                      level,
                                      level + mover->change.delta,
                                      RS_NOTHING,
                                      mover->row,
                                      NULL,
                                      mover->change.base.median,
                                      mover->change.value.median };
    level += mover->change.delta;
  }
  if (fabs (fall.to - level) > ROUNDING * fall.to)
    self->all[self->n_all++] = rest_of_steps (level, fall.to);
  add_total (self, request->experiment, fall.to);
  return &self->parent;
}

gboolean
rs_compare_movers_apply (const RsChartRequest *request)
{
  return request->comparison->measure.metric->role == RS_ROLE_WALL_TIME &&
         rs_compare_icicle_applies (request);
}

gboolean
rs_compare_waterfall_applies (const RsChartRequest *request)
{
  const RsComparison *comparison = request->comparison;
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++)
    if (experiment != comparison->baseline &&
        rs_comparison_waterfall (comparison, 0, experiment).n_steps > 1)
      return TRUE;
  return FALSE;
}
