/* A heat map with a row for an interval and each of its descendants, and a column for each rank. */
#include "chart/run/ranks/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/legend.h"
#include "chart/run/largest.h"
#include "chart/run/ranks/columns.h"
#include "chart/run/ranks/ranks-chart.h"
#include "core/analysis/names.h"

#define MOST_INDENT 6
#define INDENT 8
/* The colour scale starts at no more than this share of a row's largest value. A narrower scale
 * would make noise look like imbalance. */
#define NARROWEST_SCALE_START 0.7
/* Narrower cells are painted as one image, which costs far less than a shape for each. */
#define NARROWEST_SHAPE 5

typedef struct {
  guint interval;
  guint place; /* by falling size */
  double size; /* its largest value, without sign */
  double mean;
  double *values;
} Row;

typedef struct {
  RsRanksChart base;
  GArray *rows; /* in the run's order */
  guint top;
  guint n_intervals;
  gboolean has_gaps;
  double least_share; /* where the colours start, so that a mild imbalance shows */
  RsRankColumns columns;
} HeatMap;

static const RsTreeNode *
node_of (const HeatMap *self, guint item)
{
  return rs_tree_find (rs_view_get_tree (self->base.view), item);
}

static const char *
name_of (const HeatMap *self, const Row *row)
{
  return rs_short_name (self->base.run, node_of (self, row->interval)->interval);
}

static double
size_of (RsSpread spread)
{
  return fmax (spread.max, -spread.min);
}

static guint
shown_in (const HeatMap *self, const Row *row, guint column)
{
  return rs_rank_columns_pick (&self->columns, column, row->values, row->mean);
}

static RsColor
cell_color (const HeatMap *self, const RsTheme *theme, const Row *row, double value)
{
  return isnan (value)
             ? theme->grid
             : rs_scale_color (theme, row->size > 0
                                          ? (fabs (value) / row->size - self->least_share) /
                                                (1 - self->least_share)
                                          : 0);
}

static void
paint_row (const HeatMap *self, RsCanvas *canvas, const Row *row, RsRect strip)
{
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) self->columns.n_columns, 1);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (image);
  for (guint column = 0; pixels != NULL && column < self->columns.n_columns; column++) {
    RsColor color =
        cell_color (self, canvas->theme, row, row->values[shown_in (self, row, column)]);
    pixels[column] = 0xFF000000 | (guint32) (255 * color.red) << 16 |
                     (guint32) (255 * color.green) << 8 | (guint32) (255 * color.blue);
  }
  cairo_surface_mark_dirty (image);
  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, strip.x, round (strip.y));
  cairo_scale (canvas->cr, strip.width / self->columns.n_columns,
               MAX (round (strip.y + strip.height) - round (strip.y), 1));
  cairo_set_source_surface (canvas->cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (canvas->cr), CAIRO_FILTER_NEAREST);
  cairo_paint (canvas->cr);
  cairo_restore (canvas->cr);
  cairo_surface_destroy (image);
}

static void
draw_cells (const HeatMap *self, RsCanvas *canvas, const Row *row, RsRect strip)
{
  double pitch = strip.width / self->columns.n_columns;
  if (pitch < NARROWEST_SHAPE) {
    paint_row (self, canvas, row, strip);
    return;
  }
  for (guint column = 0; column < self->columns.n_columns; column++) {
    double value = row->values[shown_in (self, row, column)];
    RsRect cell = { strip.x + column * pitch, strip.y, pitch - (pitch > 14), strip.height };
    RsColor color = cell_color (self, canvas->theme, row, value);
    if (isnan (value))
      rs_canvas_hatch (canvas, cell);
    else
      rs_canvas_fill (canvas, cell, color);
    if (pitch > 3.4 * canvas->line && !isnan (value))
      rs_canvas_colored_text (canvas, rs_format (value, self->base.metric->unit).text,
                              cell.x + pitch / 2, cell.y + cell.height / 2, pitch,
                              RS_TEXT_CENTRE | RS_TEXT_SMALL, rs_color_for_text_on (color));
  }
}

static RsTextStyle
style_of (const HeatMap *self, const Row *row)
{
  return RS_TEXT_SMALL | RS_TEXT_NAME | (row->interval == self->base.interval ? RS_TEXT_BOLD : 0);
}

static double
indent_of (const HeatMap *self, const Row *row)
{
  const RsInterval *intervals = self->base.run->intervals;
  return rs_view_is_flat (self->base.view)
             ? 0
             : INDENT *
                   MIN (intervals[row->interval].level - intervals[self->top].level, MOST_INDENT);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  HeatMap *self = (HeatMap *) chart;
  const Row *rows = (const Row *) self->rows->data;
  RsAxis x = { .title = rs_rank_columns_axis_title (&self->columns), .bare = TRUE };
  rs_canvas_color_scale (canvas, _ ("Share of the row's largest"),
                         rs_format (self->least_share, RS_UNIT_SHARE).text,
                         rs_format (1, RS_UNIT_SHARE).text, self->has_gaps ? _ ("Not run") : NULL);
  if (self->base.n > 0.6 * canvas->area.width)
    rs_canvas_footnote (canvas,
                        _ ("Ranks share columns: each shows the one farthest from the mean."));
  rs_rank_columns_reserve_hosts (&self->columns, canvas, &canvas->area);
  guint capacity =
      (guint) MAX ((canvas->area.height - rs_axis_depth (&x, canvas)) / (0.9 * canvas->line), 2);
  guint n_rows =
      MIN (self->rows->len, self->n_intervals > capacity ? MAX (capacity - 1, 2) : capacity);
  if (n_rows < self->n_intervals) {
    g_autofree char *note = g_strdup_printf (_ ("The largest %u of %u intervals are shown."),
                                             n_rows, self->n_intervals);
    rs_canvas_footnote (canvas, note);
  }

  double label_width = 0;
  for (guint i = 0; i < self->rows->len; i++)
    if (rows[i].place < n_rows)
      label_width = fmax (label_width, indent_of (self, &rows[i]) +
                                           rs_canvas_text_width (canvas, name_of (self, &rows[i]),
                                                                 style_of (self, &rows[i])) +
                                           1);
  label_width = MIN (label_width, (canvas->theme->is_figure ? 0.42 : 0.33) * canvas->area.width);
  RsRect area = canvas->area;
  area.x += label_width + 8;
  area.width -= label_width + 8 + 2.8 * canvas->line;
  area.height = MIN (area.height, 2.4 * canvas->line * n_rows + rs_axis_depth (&x, canvas));
  RsRect plot = rs_canvas_axes (canvas, area, &x, NULL);
  rs_rank_columns_place (&self->columns, plot);

  RsRect strip = { plot.x, plot.y, plot.width, plot.height / MAX (n_rows, 1) - 1 };
  for (guint i = 0; i < self->rows->len; i++) {
    if (rows[i].place >= n_rows)
      continue;
    double indent = indent_of (self, &rows[i]);
    double middle = strip.y + strip.height / 2;
    rs_canvas_text (canvas, name_of (self, &rows[i]), canvas->area.x + indent, middle,
                    label_width - indent, style_of (self, &rows[i]));
    rs_canvas_text (canvas, rs_format (rows[i].size, self->base.metric->unit).text,
                    plot.x + plot.width + 5, middle, 3.8 * canvas->line,
                    RS_TEXT_SMALL | RS_TEXT_DIM);
    draw_cells (self, canvas, &rows[i], strip);
    rs_canvas_add_region (canvas,
                          (RsRect){ canvas->area.x, strip.y, canvas->area.width, strip.height + 1 },
                          RS_REGION_OWN, i, 0);
    strip.y += strip.height + 1;
  }
  rs_canvas_rank_labels (canvas, &self->columns, rs_view_get_ranks (self->base.view));
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const HeatMap *self = (HeatMap *) chart;
  for (guint i = 0; i < chart->regions->len; i++) {
    const Row *row =
        &g_array_index (self->rows, Row, g_array_index (chart->regions, RsRegion, i).item);
    g_autofree char *name = rs_whole_name (node_of (self, row->interval)->interval);
    for (guint position = 0; position < self->columns.n; position++) {
      rs_ranks_chart_add_row (&self->base, self->columns.order[position], sheet);
      rs_sheet_put (sheet, "interval", row->interval);
      rs_sheet_put_text (sheet, "name", name);
      rs_sheet_put (sheet, "value", row->values[self->columns.order[position]]);
    }
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  HeatMap *self = (HeatMap *) chart;
  const RsMetric *metric = self->base.metric;
  const Row *row = &g_array_index (self->rows, Row, region->item);
  g_autofree char *name = rs_whole_name (node_of (self, row->interval)->interval);
  rs_hit_add_line (hit, "%s", name);
  if (x < self->columns.plot.x || x >= self->columns.plot.x + self->columns.plot.width) {
    rs_hit_add_value (hit, _ ("Max"), row->size, metric->unit, 0);
    hit->interval = row->interval;
    return;
  }
  guint place = shown_in (self, row, rs_rank_columns_at (&self->columns, x));
  rs_ranks_chart_name_rank (&self->base, place, hit);
  rs_hit_add_value (hit, rs_metric_label (metric), row->values[place], metric->unit, row->size);
}

static void
clear (RsChart *chart)
{
  HeatMap *self = (HeatMap *) chart;
  for (guint i = 0; i < self->rows->len; i++)
    g_free (g_array_index (self->rows, Row, i).values);
  g_array_unref (self->rows);
  rs_rank_columns_clear (&self->columns);
  rs_ranks_chart_clear (chart);
}

static int
compare_intervals (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const Row *) a)->interval, ((const Row *) b)->interval);
}

static void
add_row (HeatMap *self, guint interval)
{
  Row row = { .interval = interval,
              .place = self->rows->len,
              .values = g_new (double, self->base.n) };
  RsSpread spread = rs_ranks_chart_read (&self->base, interval, row.values);
  RsSpread all = rs_spread_of (row.values, self->base.n, NULL);
  row.mean = spread.mean;
  row.size = size_of (all);
  self->has_gaps |= all.n < self->base.n;
  self->least_share = fmin (self->least_share, fmax (floor (10 * all.min / row.size) / 10, 0));
  g_array_append_val (self->rows, row);
}

/* Returns the interval whose descendants are shown. One without children would make a single row,
 * so an ancestor is taken instead. */
static guint
find_top (const RsRun *run, guint interval)
{
  const RsInterval *chosen = &run->intervals[interval];
  guint top = interval;
  while (chosen->end == interval + 1 && top > 0 &&
         chosen->level - run->intervals[top].level < MOST_INDENT)
    top = run->intervals[top].parent;
  return top;
}

/* Whether a row's size equals rs_view_thread_max. Views cache that, which saves reading every
 * row. */
static gboolean
sizes_are_maxima (const HeatMap *self)
{
  const RsRun *run = self->base.run;
  return self->base.n == run->n_counted &&
         (!self->base.threads || run->n_counted == run->n_locations) &&
         (self->base.threads || !rs_metric_is (self->base.metric, RS_METRIC_OF_ALL_THREADS)) &&
         !run->is_difference && !rs_metric_is (self->base.metric, RS_METRIC_SIGNED);
}

static const RsChartClass heat_map_class = {
  .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear
};

/* The map always shows every rank, so a new choice of ranks needs no new chart. */
gboolean
rs_heat_map_update (RsChart *chart, const RsChartRequest *request)
{
  RsRanksChart *self = (RsRanksChart *) chart;
  if (chart->klass != &heat_map_class || self->run != rs_view_get_run (request->view) ||
      rs_view_get_flags (self->view) != rs_view_get_flags (request->view) ||
      self->interval != request->interval || self->threads != request->threads ||
      self->metric != rs_ranks_chart_metric (request))
    return FALSE;
  RsView *earlier = self->view;
  self->view = rs_view_ref (request->view);
  rs_view_unref (earlier);
  return TRUE;
}

RsChart *
rs_heat_map_new (const RsChartRequest *request)
{
  RsChart *refusal = rs_ranks_chart_refusal (request);
  if (refusal != NULL)
    return refusal;
  HeatMap *self = rs_ranks_chart_alloc (&heat_map_class, sizeof *self, request, NULL,
                                        _ ("each row's largest value stands at its right"));
  const RsRun *run = self->base.run;
  self->columns = rs_rank_columns_make (run, request->threads);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->least_share = NARROWEST_SCALE_START;
  self->top = find_top (run, node_of (self, request->interval)->members.at[0].interval);

  RsLargest largest = { 0 };
  g_autoptr (RsView) all =
      rs_view_get_ranks (request->view) == NULL
          ? rs_view_ref (request->view)
          : rs_view_new (rs_view_get_run (request->view), NULL, rs_view_get_flags (request->view));
  g_autofree double *values = g_new (double, self->base.n);
  for (guint i = self->top; i < run->intervals[self->top].end; i++) {
    if (rs_view_item_of (request->view, i) != i || i == request->interval)
      continue;
    if (sizes_are_maxima (self)) {
      rs_largest_offer (&largest, i, rs_view_thread_max (all, i, self->base.metric));
      continue;
    }
    RsSpread spread = rs_ranks_chart_read (&self->base, i, values);
    rs_largest_offer (
        &largest, i,
        size_of (self->base.threads ? rs_spread_of (values, self->base.n, NULL) : spread));
  }
  self->n_intervals = largest.n_offered + 1;
  add_row (self, request->interval);
  for (guint i = 0; i < largest.n_rows && (request->top == 0 || i < request->top); i++)
    add_row (self, largest.rows[i].item);
  if (!rs_view_is_flat (request->view))
    g_array_sort (self->rows, compare_intervals);
  return &self->base.parent;
}
