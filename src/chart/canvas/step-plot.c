#include "chart/canvas/step-plot.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/legend.h"

/* In pixels: a narrower step gets no column of its own. */
#define NARROWEST_STEP 1.0
/* In drawing units: a wider step gets a gap beside it, and a marker. */
#define WIDE_STEP 14
#define FAINT 0.28

/* What is drawn as one bar: a single wide step, or all the steps under one pixel. */
typedef struct {
  double first, end; /* step numbers, which may have fractions */
  double left, right;
} Column;

typedef struct {
  double min, mean, max;
} Heights;

double
rs_step_plot_place (const RsStepPlot *self, double step)
{
  double position = rs_step_scale_position (self->scale, step);
  return self->rect.x + rs_zoom_share (self->zoom, position) * self->rect.width;
}

static double
position_at (const RsStepPlot *self, double x)
{
  return rs_zoom_position (self->zoom, (x - self->rect.x) / self->rect.width);
}

static double
step_at (const RsStepPlot *self, double x)
{
  return rs_step_scale_step (self->scale, position_at (self, x));
}

/* The column that starts with this pixel, counting from the canvas's edge. */
static Column
column_at (const RsStepPlot *self, double pixel)
{
  double last = self->scale->run->n_steps - 1;
  double left = pixel / self->pixels;
  double right = (pixel + 1) / self->pixels;
  double step = fmin (floor (step_at (self, (left + right) / 2)), last);
  double end = rs_step_plot_place (self, step + 1);
  if ((end - rs_step_plot_place (self, step)) * self->pixels >= NARROWEST_STEP) {
    end = round (fmin (end, self->rect.x + self->rect.width) * self->pixels) / self->pixels;
    return (Column){ step, step + 1, left, fmax (end, right) };
  }
  double first = fmin (step_at (self, left), step + 0.999);
  return (Column){ first, fmax (step_at (self, right), first + 0.001), left, right };
}

static GArray *
list_columns (const RsStepPlot *self)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (Column));
  gint64 end = llround ((self->rect.x + self->rect.width) * self->pixels);
  for (gint64 pixel = llround (self->rect.x * self->pixels); pixel < end;) {
    Column column = column_at (self, (double) pixel);
    column.end = fmin (column.end, self->scale->run->n_steps);
    g_array_append_val (columns, column);
    pixel = llround (column.right * self->pixels);
  }
  return columns;
}

static RsStepRange
steps_of (const Column *column)
{
  return (RsStepRange){ (guint) column->first, (guint) ceil (column->end) };
}

guint
rs_step_plot_step_at (const RsStepPlot *self, const RsStepSeries *series, double x)
{
  Column column = column_at (self, floor (x * self->pixels));
  RsStepRange range = steps_of (&column);
  guint largest = range.first;
  for (guint step = range.first + 1;
       series != NULL && step < MIN (range.end, self->scale->run->n_steps); step++)
    if (rs_compare_numbers (rs_step_series_get (series, step),
                            rs_step_series_get (series, largest)) > 0)
      largest = step;
  return largest;
}

static double
mean_in (const RsStepPlot *self, const RsStepSeries *series, const Column *column)
{
  double mean = self->factor * rs_step_series_mean (series, column->first, column->end);
  double whole =
      self->divisor != NULL ? rs_step_series_mean (self->divisor, column->first, column->end) : 1;
  return whole > 0 ? mean / whole : NAN;
}

static Heights
heights_in (const RsStepPlot *self, const RsStepSeries *series, const Column *column)
{
  double mean = mean_in (self, series, column);
  /* Shares get no extremes, since those would need a division for every step. */
  if (self->divisor != NULL)
    return (Heights){ mean, mean, mean };
  RsStepSummary summary = rs_step_series_summarise (series, steps_of (column));
  return (Heights){ self->factor * summary.min, mean, self->factor * summary.max };
}

void
rs_step_plot_include (const RsStepPlot *self, const RsStepSeries *series, RsAxis *axis)
{
  if (self->divisor == NULL) {
    RsStepSummary summary =
        rs_step_series_summarise (series, rs_step_scale_range (self->scale, self->zoom));
    rs_axis_include (axis, self->factor * summary.min);
    rs_axis_include (axis, self->factor * summary.max);
    return;
  }
  g_autoptr (GArray) columns = list_columns (self);
  for (guint i = 0; i < columns->len; i++)
    rs_axis_include (axis, mean_in (self, series, &g_array_index (columns, Column, i)));
}

void
rs_canvas_step_axes (RsCanvas *self, RsStepPlot *plot, RsRect area, RsAxis *x)
{
  plot->rect = rs_canvas_axes (self, area, x, &plot->y);
  rs_canvas_add_region (self, plot->rect, RS_REGION_ZOOM, 0, 0);
}

/* Adds a rectangle to the path, from one value up to another. */
static void
add_bar (RsCanvas *canvas, const RsStepPlot *plot, const Column *column, double from, double to)
{
  double top = rs_canvas_snap (canvas, rs_axis_place (&plot->y, to));
  double bottom = rs_canvas_snap (canvas, rs_axis_place (&plot->y, from));
  top = top < plot->rect.y - 1 ? plot->rect.y - 1 : top;
  if (bottom > top)
    cairo_rectangle (canvas->cr, column->left, top, column->right - column->left, bottom - top);
}

static void
fill_with (RsCanvas *canvas, RsColor color, double alpha)
{
  rs_canvas_set_color (canvas, color, alpha);
  cairo_fill (canvas->cr);
}

void
rs_canvas_step_stack (RsCanvas *self, const RsStepPlot *plot, const RsStepLayer *layers,
                      guint n_layers, const RsStepSeries *top)
{
  g_autoptr (GArray) list = list_columns (plot);
  Column *columns = (Column *) list->data;
  g_autofree double *levels = g_new0 (double, list->len);
  for (guint i = 0; i < list->len; i++)
    columns[i].right -= columns[i].right - columns[i].left > WIDE_STEP;
  for (const RsStepLayer *layer = layers; layer < layers + n_layers; layer++) {
    for (guint i = 0; i < list->len; i++) {
      double amount =
          mean_in (plot, layer->series, &columns[i]) - (layer->is_whole ? levels[i] : 0);
      if (!(amount > 0 && isfinite (amount)))
        continue;
      add_bar (self, plot, &columns[i], levels[i], levels[i] + amount);
      levels[i] += amount;
    }
    fill_with (self, layer->color, 1);
  }
  for (guint i = 0; i < list->len; i++)
    add_bar (self, plot, &columns[i], levels[i], heights_in (plot, top, &columns[i]).max);
  fill_with (self, self->theme->dim_text, FAINT);
}

void
rs_legend_add_step_extremes (GArray *legend, const RsTheme *theme)
{
  rs_legend_add (legend, _ ("Longest of the steps averaged"), RS_SWATCH_FILL,
                 rs_color_mix (theme->background, theme->dim_text, FAINT), RS_NOTHING);
}

/* Draws a dense line as vertical strokes on whole pixels, which is far faster than an antialiased
 * zigzag. */
static void
draw_upright_strokes (RsCanvas *canvas, const RsStepPlot *plot, const GArray *columns,
                      const double *means, RsColor color)
{
  double half_width = 0.7 * (plot->y.max - plot->y.min) / MAX (plot->y.start - plot->y.end, 1);
  for (guint i = 0; i < columns->len; i++) {
    Column column = g_array_index (columns, Column, i);
    double previous = means[i > 0 ? i - 1 : 0];
    if (isnan (means[i]))
      continue;
    add_bar (canvas, plot, &column, means[i] - half_width, means[i] + half_width);
    column.right = fmin (column.right, column.left + 1);
    add_bar (canvas, plot, &column, fmin (means[i], previous), fmax (means[i], previous));
  }
  fill_with (canvas, color, 1);
}

static void
draw_joined_points (RsCanvas *canvas, const RsStepPlot *plot, const GArray *list,
                    const double *means, RsStepLine style)
{
  const Column *columns = (const Column *) list->data;
  for (guint i = 0; i < list->len; i++) {
    double y = rs_axis_place (&plot->y, means[i]);
    double width = columns[i].right - columns[i].left;
    if (!isfinite (y)) {
      cairo_new_sub_path (canvas->cr);
    } else if (style.level && width > WIDE_STEP / 2.0) {
      cairo_line_to (canvas->cr, columns[i].left, y);
      cairo_line_to (canvas->cr, columns[i].right, y);
    } else {
      cairo_line_to (canvas->cr, columns[i].left + width / 2, y);
    }
  }
  rs_canvas_set_color (canvas, style.color, 1);
  rs_canvas_set_dash (canvas, style.dash);
  cairo_set_line_width (canvas->cr, plot->rect.width < 4 * list->len ? 1 : 1.5);
  cairo_set_line_join (canvas->cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke (canvas->cr);
  rs_canvas_set_dash (canvas, 0);
  for (guint i = 0; !style.level && i < list->len; i++)
    if (columns[i].right - columns[i].left > WIDE_STEP)
      rs_canvas_marker_path (canvas, (columns[i].left + columns[i].right) / 2,
                             rs_axis_place (&plot->y, means[i]), 3, style.marker);
  cairo_fill (canvas->cr);
}

void
rs_canvas_step_line (RsCanvas *self, const RsStepPlot *plot, const RsStepSeries *series,
                     RsStepLine style)
{
  g_autoptr (GArray) columns = list_columns (plot);
  g_autofree double *means = g_new (double, columns->len);
  for (guint i = 0; i < columns->len; i++) {
    const Column *column = &g_array_index (columns, Column, i);
    Heights heights = heights_in (plot, series, column);
    means[i] = heights.mean;
    add_bar (self, plot, column, heights.min, heights.max);
  }
  fill_with (self, style.color, FAINT);
  if (plot->rect.width < 1.6 * columns->len && style.dash == 0)
    draw_upright_strokes (self, plot, columns, means, style.color);
  else
    draw_joined_points (self, plot, columns, means, style);
}

void
rs_canvas_step_marks (RsCanvas *self, const RsStepPlot *plot, const RsStepSeries *series,
                      RsColor color)
{
  g_autoptr (GArray) columns = list_columns (plot);
  for (guint i = 0; i < columns->len; i++) {
    const Column *column = &g_array_index (columns, Column, i);
    if (rs_step_series_summarise (series, steps_of (column)).max > 0)
      rs_canvas_pointer_path (self, (column->left + column->right) / 2, plot->rect.y + 2);
  }
  fill_with (self, color, 1);
}
