#include "chart/scaling/line-plot.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "chart/canvas/legend.h"
#include "core/analysis/compare/label-words.h"

#define MARKER_RADIUS 3.5
#define SIDE_ROOM 0.04
#define LINES_THAT_FIT 4
/* If there are at most this many values of x, each gets a tick. */
#define MOST_OWN_TICKS 12
/* A logarithmic axis that spans less than this factor would have almost no ticks. */
#define LEAST_LOGARITHMIC_SPAN 4

enum {
  SOLID,
  DASHED,
  DOTTED
};

static const RsLinePoint *
point_at (const RsLine *line, RsStroke stroke, guint index)
{
  return &g_array_index (line->strokes[stroke], RsLinePoint, index);
}

static void
add_room (RsAxis *axis)
{
  double room = axis->logarithmic ? pow (axis->max / axis->min, SIDE_ROOM)
                                  : SIDE_ROOM * (axis->max - axis->min);
  axis->min = axis->logarithmic ? axis->min / room : axis->min == 0 ? 0 : axis->min - room;
  axis->max = axis->logarithmic ? axis->max * room : axis->max + room;
}

/* The points that the axes must hold. Fitted curves are left out, and may be clipped. */
static GPtrArray *
list_points (const RsLinePlot *self, gboolean with_hidden)
{
  GPtrArray *points = g_ptr_array_new ();
  for (guint i = 0; i < self->lines->len; i++) {
    const RsLine *line = self->lines->pdata[i];
    for (RsStroke stroke = 0; stroke < RS_N_STROKES && (with_hidden || !line->hidden); stroke++)
      for (guint k = 0; stroke != RS_STROKE_FIT && k < line->strokes[stroke]->len; k++)
        g_ptr_array_add (points, (gpointer) point_at (line, stroke, k));
  }
  return points;
}

static void
fit_axes (const RsLinePlot *self, RsAxis *x, RsAxis *y)
{
  *x = (RsAxis){ .title = self->x_title, .min = INFINITY, .max = -INFINITY, .whole = TRUE };
  *y = self->y;
  y->title = self->y_title;
  g_autoptr (GPtrArray) shown = list_points (self, FALSE);
  g_autoptr (GPtrArray) points = list_points (self, shown->len == 0);
  for (guint i = 0; i < points->len; i++) {
    const RsLinePoint *point = points->pdata[i];
    rs_axis_include (x, point->x);
    x->whole &= point->x == floor (point->x);
    y->logarithmic &= !(point->y < 0);
  }
  x->logarithmic =
      x->min > 0 && (self->counts_workers || x->max >= LEAST_LOGARITHMIC_SPAN * x->min);
  x->binary = self->counts_workers;
  y->logarithmic &= x->logarithmic;
  for (guint i = 0; i < points->len; i++) {
    const RsLinePoint *point = points->pdata[i];
    rs_axis_include (y, point->y);
    rs_axis_include (y, point->low);
    rs_axis_include (y, point->high);
  }
  if (y->logarithmic && !self->counts_workers && y->max < LEAST_LOGARITHMIC_SPAN * y->min) {
    y->logarithmic = FALSE;
    y->min = 0;
  }
  x->exact = !x->logarithmic || x->max >= 2 * x->min;
  y->exact = !y->logarithmic || y->max > 8 * y->min;
  add_room (x);
  if (y->exact)
    add_room (y);
}

/* The distinct values of x, rising. */
static GArray *
list_places (const RsLinePlot *self)
{
  g_autoptr (GPtrArray) points = list_points (self, FALSE);
  GArray *places = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < points->len; i++)
    g_array_append_val (places, ((const RsLinePoint *) points->pdata[i])->x);
  rs_samples_sort (places);
  guint n = 0;
  for (guint i = 0; i < places->len; i++)
    if (n == 0 || g_array_index (places, double, i) != g_array_index (places, double, n - 1))
      g_array_index (places, double, n++) = g_array_index (places, double, i);
  return g_array_set_size (places, n);
}

static guint
marker_of (const RsLine *line)
{
  return line->style + line->style / RS_N_SERIES_COLORS;
}

static void
draw_legend (const RsLinePlot *self, RsCanvas *canvas)
{
  g_autoptr (GArray) legend = rs_legend_new ();
  for (guint i = 0; i < self->lines->len; i++) {
    const RsLine *line = self->lines->pdata[i];
    if (line->hidden && self->omits_hidden)
      continue;
    RsLegendEntry *entry = rs_legend_add (legend, line->label, RS_SWATCH_MARKED_LINE,
                                          rs_series_color (canvas->theme, line->style), i);
    entry->marker = marker_of (line);
    entry->off = line->hidden;
    entry->size = -INFINITY;
    for (guint k = 0; k < line->strokes[RS_STROKE_MEASURED]->len; k++)
      entry->size = fmax (entry->size, point_at (line, RS_STROKE_MEASURED, k)->y);
    if (line->note != NULL && strlen (line->note) < sizeof entry->value)
      g_strlcpy (entry->value, line->note, sizeof entry->value);
  }
  rs_canvas_legend (canvas, legend);
}

typedef struct {
  RsCanvas *canvas;
  RsAxis x, y;
} Plot;

static void
extend_path (const Plot *plot, double x, double y)
{
  if (isfinite (y) && (y > 0 || !plot->y.logarithmic))
    cairo_line_to (plot->canvas->cr, rs_axis_place (&plot->x, x), rs_axis_place (&plot->y, y));
}

static void
draw_stroke (const Plot *plot, const RsLine *line, RsStroke stroke, RsColor color, double alpha)
{
  static const double widths[] = { 1.8, 1, 1.4 };
  static const guint dashes[] = { SOLID, DASHED, DOTTED };
  RsCanvas *canvas = plot->canvas;
  for (guint i = 0; i < line->strokes[stroke]->len; i++)
    extend_path (plot, point_at (line, stroke, i)->x, point_at (line, stroke, i)->y);
  rs_canvas_set_color (canvas, color, alpha);
  rs_canvas_set_dash (canvas, dashes[stroke]);
  cairo_set_line_width (canvas->cr, widths[stroke]);
  cairo_set_line_join (canvas->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (canvas->cr);
  rs_canvas_set_dash (canvas, SOLID);
}

static void
draw_guides (const RsLinePlot *self, const Plot *plot, const RsLine *line)
{
  const RsTheme *theme = plot->canvas->theme;
  RsColor color = rs_series_color (theme, line->style);
  guint n = line->strokes[RS_STROKE_FIT]->len;
  for (guint i = 0; i < 2 * n; i++) {
    const RsLinePoint *point = point_at (line, RS_STROKE_FIT, i < n ? i : 2 * n - 1 - i);
    extend_path (plot, point->x, i < n ? point->high : point->low);
  }
  rs_canvas_set_color (plot->canvas, color, 0.14);
  cairo_fill (plot->canvas->cr);
  draw_stroke (plot, line, RS_STROKE_IDEAL, self->shares_ideals ? theme->dim_text : color,
               self->shares_ideals ? 1 : 0.6);
  draw_stroke (plot, line, RS_STROKE_FIT, color, 1);
}

static void
draw_markers (const Plot *plot, const RsLine *line, RsStroke stroke, guint index)
{
  RsCanvas *canvas = plot->canvas;
  RsColor color = rs_series_color (canvas->theme, line->style);
  for (guint i = 0; i < line->strokes[stroke]->len; i++) {
    const RsLinePoint *point = point_at (line, stroke, i);
    if (!isfinite (point->y) || (point->y <= 0 && plot->y.logarithmic))
      continue;
    double across = rs_axis_place (&plot->x, point->x);
    double up = rs_axis_place (&plot->y, point->y);
    double ends[] = { rs_axis_place (&plot->y, point->low), rs_axis_place (&plot->y, point->high) };
    if (fabs (ends[0] - ends[1]) > 2 * MARKER_RADIUS && (point->low > 0 || !plot->y.logarithmic)) {
      rs_canvas_line (canvas, across, ends[0], across, ends[1], color, 1);
      for (guint end = 0; end < G_N_ELEMENTS (ends); end++)
        rs_canvas_line (canvas, across - 4, ends[end], across + 4, ends[end], color, 1);
    }
    rs_canvas_marker_path (canvas, across, up, MARKER_RADIUS, marker_of (line));
    rs_canvas_set_color (canvas, stroke == RS_STROKE_PREDICTED ? canvas->theme->background : color,
                         1);
    cairo_fill_preserve (canvas->cr);
    rs_canvas_set_color (canvas, color, 1);
    cairo_set_line_width (canvas->cr, stroke == RS_STROKE_PREDICTED ? 1.5 : 0);
    cairo_stroke (canvas->cr);
    rs_canvas_add_region (canvas, (RsRect){ across - 8, up - 8, 16, 16 }, RS_REGION_OWN + stroke,
                          index, i);
  }
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  const RsLinePlot *self = (const RsLinePlot *) chart;
  Plot plot = { .canvas = canvas };
  draw_legend (self, canvas);
  fit_axes (self, &plot.x, &plot.y);
  g_autoptr (GArray) places = list_places (self);
  plot.x.ticks = places->len > 1 && places->len <= MOST_OWN_TICKS ? places : NULL;
  plot.x.format = rs_against_format;
  RsRect area = rs_canvas_axes (canvas, canvas->area, &plot.x, &plot.y);
  cairo_save (canvas->cr);
  cairo_rectangle (canvas->cr, area.x, area.y, area.width, area.height);
  cairo_clip (canvas->cr);
  for (guint i = 0; i < self->lines->len; i++)
    if (!((const RsLine *) self->lines->pdata[i])->hidden)
      draw_guides (self, &plot, self->lines->pdata[i]);
  cairo_restore (canvas->cr);
  for (guint i = self->lines->len; i-- > 0;) {
    const RsLine *line = self->lines->pdata[i];
    if (line->hidden)
      continue;
    /* A model takes the place of the line between the points. */
    if (line->strokes[RS_STROKE_PREDICTED]->len == 0)
      draw_stroke (&plot, line, RS_STROKE_MEASURED, rs_series_color (canvas->theme, line->style),
                   1);
    draw_markers (&plot, line, RS_STROKE_PREDICTED, i);
    draw_markers (&plot, line, RS_STROKE_MEASURED, i);
  }
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  static const char *const kinds[RS_N_STROKES] = { "measured", "ideal", "fit", "predicted" };
  const RsLinePlot *self = (const RsLinePlot *) chart;
  rs_sheet_set_unit (sheet, self->y.unit);
  for (guint i = 0; i < self->lines->len; i++) {
    const RsLine *line = self->lines->pdata[i];
    for (RsStroke stroke = 0; stroke < RS_N_STROKES && !line->hidden; stroke++) {
      for (guint k = 0; k < line->strokes[stroke]->len; k++) {
        const RsLinePoint *point = point_at (line, stroke, k);
        rs_sheet_add_row (sheet);
        rs_sheet_put_text (sheet, "name", line->label);
        rs_sheet_put_text (sheet, "kind", kinds[stroke]);
        rs_sheet_put (sheet, "x", point->x);
        rs_sheet_put (sheet, "value", point->y);
        rs_sheet_put (sheet, "low", fmin (point->low, point->high));
        rs_sheet_put (sheet, "high", fmax (point->low, point->high));
      }
    }
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  const RsLinePlot *self = (const RsLinePlot *) chart;
  if (region->item >= self->lines->len)
    return;
  const RsLine *line = self->lines->pdata[region->item];
  rs_hit_add_line (hit, "%s", line->label);
  if (region->kind == RS_REGION_LEGEND) {
    hit->column_id = line->id;
    if (line->note != NULL)
      rs_hit_add_line (hit, "%s", line->note);
    rs_hit_add_line (hit, "%s", line->hidden ? _ ("Click to show") : _ ("Click to hide"));
    return;
  }
  const RsLinePoint *point = point_at (line, region->kind - RS_REGION_OWN, region->part);
  hit->run = point->experiment;
  rs_hit_add_line (hit, "%s: %s", self->x_title, rs_against_format (point->x).text);
  if (point->tooltip != NULL)
    g_string_append_printf (hit->tooltip, "\n%s", point->tooltip);
  else
    rs_hit_add_value (hit, self->y_title, point->y, self->y.unit, 0);
}

static void
clear_point (gpointer data)
{
  g_free (((RsLinePoint *) data)->tooltip);
}

static void
free_line (gpointer data)
{
  RsLine *line = data;
  for (RsStroke stroke = 0; stroke < RS_N_STROKES; stroke++)
    g_array_unref (line->strokes[stroke]);
  g_free (line->id);
  g_free (line->label);
  g_free (line->note);
  g_free (line);
}

static void
clear (RsChart *chart)
{
  RsLinePlot *self = (RsLinePlot *) chart;
  g_ptr_array_unref (self->lines);
  g_free (self->x_title);
  g_free (self->y_title);
}

RsLinePlot *
rs_line_plot_new (const RsChartRequest *request, const char *title, const char *y_title,
                  const char *const *remarks)
{
  static const RsChartClass klass = {
    .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear
  };
  const RsScaling *scaling = request->scaling;
  g_autoptr (GString) subtitle = g_string_new (scaling->shared);
  for (; *remarks != NULL; remarks++)
    rs_label_append_text (subtitle, RS_NAME_DOT, *remarks);
  RsLinePlot *self =
      rs_chart_alloc (&klass, sizeof *self, title, subtitle->len > 0 ? subtitle->str : NULL);
  self->lines = g_ptr_array_new_with_free_func (free_line);
  self->x_title = g_strdup (scaling->against.label);
  self->y_title = g_strdup (y_title);
  self->counts_workers = scaling->against.counts_workers;
  self->omits_hidden = request->omits_hidden;
  return self;
}

RsLine *
rs_line_plot_add (RsLinePlot *self, const RsChartRequest *request, const char *id,
                  const char *label)
{
  RsLine *line = g_new0 (RsLine, 1);
  line->id = g_strdup (id);
  line->label = g_strdup (label);
  line->style = self->lines->len;
  line->hidden = request->hidden_lines != NULL && g_strv_contains (request->hidden_lines, id);
  for (RsStroke stroke = 0; stroke < RS_N_STROKES; stroke++) {
    line->strokes[stroke] = g_array_new (FALSE, FALSE, sizeof (RsLinePoint));
    g_array_set_clear_func (line->strokes[stroke], clear_point);
  }
  g_ptr_array_add (self->lines, line);
  return line;
}

void
rs_line_add (RsLine *self, RsStroke stroke, RsLinePoint point)
{
  g_array_append_val (self->strokes[stroke], point);
}

void
rs_line_extend (RsLine *self, RsStroke stroke, double x, double y)
{
  rs_line_add (self, stroke, (RsLinePoint){ x, y, NAN, NAN, RS_NOTHING, NULL });
}

RsChart *
rs_line_plot_finish (RsLinePlot *self, const char *message)
{
  rs_chart_want_lines (&self->parent, self->lines->len, LINES_THAT_FIT);
  if (self->lines->len > 0)
    return &self->parent;
  g_autoptr (RsChart) empty = &self->parent;
  return rs_message_chart_new (empty->title, message);
}
