#include "chart/run/breakdown/row-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/names.h"

#define LEAST_SHARE 0.01
/* A value under this share is a rounding error from subtracting times. */
#define ROUNDING_SHARE 1e-9
/* Up to this many rows are shown even if they are under LEAST_SHARE, while the rest hold over
 * 10%. */
#define FEWEST_ROWS 10
#define MOST_NATURAL_ROWS 12
/* From one row to the next, in lines of text. */
#define NATURAL_PITCH 1.35
/* A maximum within this share of the mean gets no tick, which would only blur the bar's end. */
#define VISIBLE_SHARE 0.005

gpointer
rs_row_chart_alloc (const RsChartClass *klass, const RsChartRequest *request,
                    const char *time_title, RsViewFlags own_flags)
{
  RsRowChart *self = rs_breakdown_chart_alloc (klass, sizeof *self, request, time_title);
  self->own = rs_breakdown_chart_view (&self->base, own_flags);
  self->rows = g_array_new (FALSE, FALSE, sizeof (RsChartRow));
  self->top = request->top;
  self->shown = g_array_new (FALSE, FALSE, sizeof (guint));
  self->labels = g_string_chunk_new (256);
  return self;
}

void
rs_row_chart_clear (RsChart *chart)
{
  RsRowChart *self = (RsRowChart *) chart;
  g_array_unref (self->rows);
  g_array_unref (self->shown);
  g_string_chunk_free (self->labels);
  rs_view_unref (self->own);
  rs_breakdown_chart_clear (chart);
}

void
rs_row_chart_label (const RsRowChart *self, RsChartRow *row)
{
  RsBarRow *bar = &row->bar;
  RsUnit unit = self->base.parts->unit;
  double host = bar->stacks.host.whole;
  double gpu = bar->stacks.gpu.whole;
  g_autoptr (GString) note = g_string_new (NULL);
  if (host > 0 || !(gpu > 0 || bar->high > 0))
    g_string_append (note, rs_format (host, unit).text);
  if (host > 0 && self->total > 0)
    g_string_append_printf (note, " · %s", rs_format (host / self->total, RS_UNIT_SHARE).text);
  if (bar->mark > host) {
    g_string_append (note, " · ");
    g_string_append_printf (note, _ ("max %s"), rs_format (bar->mark, unit).text);
  }
  if (bar->high > 0) {
    g_string_append (note, note->len > 0 ? " · " : "");
    g_string_append_printf (note, _ ("%s to %s"), rs_format (bar->low, unit).text,
                            rs_format (bar->high, unit).text);
  }
  if (gpu > 0) {
    g_string_append (note, note->len > 0 ? " · " : "");
    g_string_append_printf (note, _ ("GPU %s"), rs_format (gpu, unit).text);
  }
  g_strlcpy (bar->note, note->str, sizeof bar->note);
}

/* A row without a mean has no bar, so its whisker is all that shows its size. */
static void
add_whisker (RsRowChart *self, RsChartRow *row)
{
  RsSpread spread = rs_view_spread (row->view, row->item, self->base.parts->metric);
  if (spread.max - spread.min > VISIBLE_SHARE * spread.max ||
      (isnan (spread.mean) && spread.max >= spread.min)) {
    row->bar.low = spread.min;
    row->bar.high = spread.max;
    self->base.has_whiskers = TRUE;
  }
}

RsChartRow *
rs_row_chart_add (RsRowChart *self, RsView *view, guint item, guint indent)
{
  RsChartRow row = { .view = view, .item = item, .target = item };
  row.bar = (RsBarRow){
    .label = rs_short_name (self->base.run, rs_tree_find (rs_view_get_tree (view), item)->interval),
    .indent = indent,
    .stacks = rs_parts_mean (self->base.parts, view, item),
  };
  double slowest = rs_breakdown_chart_slowest (&self->base, view, item);
  if (rs_stacks_show_excess (&row.bar.stacks))
    row.bar.mark = row.bar.stacks.host.whole;
  else if (self->base.run->has_only_statistics &&
           !isnan (rs_view_spread (view, item, self->base.parts->metric).min))
    add_whisker (self, &row);
  else if (slowest > (1 + VISIBLE_SHARE) * row.bar.stacks.host.whole)
    row.bar.mark = slowest;
  rs_row_chart_label (self, &row);
  g_array_append_val (self->rows, row);
  return &g_array_index (self->rows, RsChartRow, self->rows->len - 1);
}

void
rs_row_chart_add_largest (RsRowChart *self, RsView *view, guint indent, double whole)
{
  const RsLargest *largest = &self->largest;
  for (guint i = 0; i < largest->n_rows; i++) {
    double size = largest->rows[i].size;
    gboolean rest_matters =
        i < FEWEST_ROWS && rs_largest_sum_after (largest, i) > 10 * LEAST_SHARE * whole;
    gboolean is_alone = i + 1 == largest->n_offered && size > ROUNDING_SHARE * whole;
    if (self->top > 0 ? i == self->top
                      : i > 0 && size < LEAST_SHARE * whole && !rest_matters && !is_alone)
      break;
    rs_row_chart_add (self, view, largest->rows[i].item, indent)->place = i + 1;
  }
}

static RsRect
draw_legend (const RsRowChart *self, RsCanvas *canvas)
{
  RsStacks drawn = { 0 };
  gboolean has_tick = FALSE;
  for (guint i = 0; i < self->rows->len; i++) {
    const RsBarRow *bar = &g_array_index (self->rows, RsChartRow, i).bar;
    rs_stacks_include (&drawn, &bar->stacks);
    has_tick |= bar->mark > bar->stacks.host.whole || bar->high > 0;
  }
  const char *label = self->base.has_whiskers ? _ ("Minimum to maximum")
                                              : rs_breakdown_chart_slowest_label (&self->base);
  return rs_breakdown_chart_draw_legend (&self->base, canvas, &drawn, has_tick ? label : NULL);
}

double
rs_row_chart_measure (RsChart *chart, RsCanvas *canvas)
{
  RsRowChart *self = (RsRowChart *) chart;
  draw_legend (self, canvas);
  return CLAMP (self->rows->len, 2, MOST_NATURAL_ROWS) * NATURAL_PITCH * canvas->line;
}

/* Fills `shown`, and returns how many of the largest items it holds. When room is short, the first
 * row and the largest item are the last to go. */
static guint
choose_rows (RsRowChart *self, guint capacity)
{
  const RsChartRow *rows = (const RsChartRow *) self->rows->data;
  guint n_fixed = 0;
  for (guint i = 0; i < self->rows->len; i++)
    n_fixed += rows[i].place == 0;
  guint n_largest = MIN (self->rows->len - n_fixed, capacity > n_fixed ? capacity - n_fixed : 1);
  n_fixed = MIN (n_fixed, capacity - n_largest);
  g_array_set_size (self->shown, 0);
  for (guint i = 0; i < self->rows->len; i++) {
    if (rows[i].place > n_largest || (rows[i].place == 0 && n_fixed == 0))
      continue;
    n_fixed -= rows[i].place == 0;
    g_array_append_val (self->shown, i);
  }
  return n_largest;
}

/* NULL when no row is left out. */
static char *
describe_rest (const RsRowChart *self, guint n_shown)
{
  guint n = self->largest.n_offered - n_shown;
  double sum = rs_largest_sum_after (&self->largest, n_shown);
  if (self->rows_overlap && rs_view_get_run (self->own)->n_rank_groups == 0)
    return n > 0 ? g_strdup_printf (_ ("The rows overlap · %'u more"), n)
                 : g_strdup (_ ("The rows overlap"));
  if (n == 0 || sum < ROUNDING_SHARE * self->total)
    return NULL;
  /* With a GPU, a row's size is either kind of time, and their sum would mean nothing. */
  if (!(self->total > 0) || self->rows_overlap || self->base.parts->gpu.n_parts > 0)
    return g_strdup_printf (_ ("%'u more"), n);
  return g_strdup_printf (_ ("%'u more: %s · %s"), n, rs_format (sum, self->base.parts->unit).text,
                          rs_format (sum / self->total, RS_UNIT_SHARE).text);
}

void
rs_row_chart_draw (RsChart *chart, RsCanvas *canvas)
{
  RsRowChart *self = (RsRowChart *) chart;
  RsRect caption = draw_legend (self, canvas);
  g_autofree char *note =
      describe_rest (self, choose_rows (self, rs_bar_rows_capacity (canvas, FALSE)));
  rs_breakdown_chart_draw_caption (&self->base, canvas, caption, note);
  g_autofree RsBarRow *bars = g_new (RsBarRow, self->shown->len);
  for (guint i = 0; i < self->shown->len; i++)
    bars[i] = g_array_index (self->rows, RsChartRow, g_array_index (self->shown, guint, i)).bar;
  rs_canvas_bar_rows (canvas, self->base.parts, bars, self->shown->len, NULL);
}

void
rs_row_chart_tabulate (RsChart *chart, RsSheet *sheet)
{
  const RsRowChart *self = (RsRowChart *) chart;
  rs_sheet_set_unit (sheet, self->base.parts->unit);
  for (guint i = 0; i < self->shown->len; i++) {
    const RsChartRow *row =
        &g_array_index (self->rows, RsChartRow, g_array_index (self->shown, guint, i));
    const RsInterval *interval = rs_tree_find (rs_view_get_tree (row->view), row->item)->interval;
    g_autofree char *name = g_str_equal (row->bar.label, rs_short_name (self->base.run, interval))
                                ? rs_whole_name (interval)
                                : g_strdup (row->bar.label);
    rs_sheet_add_row (sheet);
    rs_sheet_put_text (sheet, "name", name);
    rs_sheet_put (sheet, "level", row->bar.indent);
    rs_sheet_put (sheet, "value", row->bar.stacks.host.whole);
    rs_sheet_put_stacks (sheet, self->base.parts, &row->bar.stacks);
    if (row->bar.high > 0) {
      rs_sheet_put (sheet, "min", row->bar.low);
      rs_sheet_put (sheet, "max", row->bar.high);
    } else if (row->bar.mark > row->bar.stacks.host.whole) {
      rs_sheet_put (sheet, "max", row->bar.mark);
    }
  }
}

void
rs_row_chart_describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  RsRowChart *self = (RsRowChart *) chart;
  if (region->kind == RS_REGION_LEGEND) {
    rs_breakdown_chart_describe_legend (&self->base, region->item, hit);
    return;
  }
  const RsChartRow *row =
      &g_array_index (self->rows, RsChartRow, g_array_index (self->shown, guint, region->item));
  if (row->is_group) {
    rs_hit_add_line (hit, "%s", row->bar.label);
    rs_hit_add_stacks (hit, self->base.parts, &row->bar.stacks, RS_NOTHING);
  } else {
    rs_breakdown_chart_describe (&self->base, row->view, row->item, hit);
  }
  hit->interval = row->target;
}
