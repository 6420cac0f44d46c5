/* A box plot above a histogram, with the outliers named. */
#include "chart/run/ranks/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/legend.h"
#include "chart/run/ranks/ranks-chart.h"
#include "core/analysis/distribution.h"

#define MOST_BINS 40
#define MOST_NAMED 6
#define MOST_DOTS 64

enum {
  REGION_BOX = RS_REGION_OWN,
  REGION_DOT,
  REGION_BIN
};

typedef struct {
  RsRanksChart base;
  RsDistribution distribution;
  guint n_bins;
  double bin_start, bin_width;
  guint counts[MOST_BINS];
} Distribution;

static guint
slot_at (const Distribution *self, guint position)
{
  return g_array_index (self->distribution.slots, guint, position);
}

static guint
bin_of (const Distribution *self, double value)
{
  return (guint) CLAMP ((value - self->bin_start) / self->bin_width, 0, self->n_bins - 1);
}

static void
name_outliers (const Distribution *self, RsCanvas *canvas, gboolean high)
{
  guint n = high ? self->distribution.n_high_outliers : self->distribution.n_low_outliers;
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < MIN (n, MOST_NAMED); i++) {
    guint slot = slot_at (self, high ? self->distribution.slots->len - 1 - i : i);
    g_string_append_printf (list, "%s%d (%s)", i > 0 ? ", " : "",
                            self->base.run->ranks[slot].number,
                            rs_format (self->base.values[slot], self->base.metric->unit).text);
  }
  if (n > MOST_NAMED) {
    g_string_append_c (list, ' ');
    g_string_append_printf (list, _ ("and %u more"), n - MOST_NAMED);
  }
  g_autofree char *note = high ? g_strdup_printf (_ ("Ranks far above the rest: %s"), list->str)
                               : g_strdup_printf (_ ("Ranks far below the rest: %s"), list->str);
  if (n > 0)
    rs_canvas_footnote (canvas, note);
}

static void
draw_dots (Distribution *self, RsCanvas *canvas, const RsAxis *x, double y)
{
  const RsDistribution *numbers = &self->distribution;
  const RsRankSet *chosen = rs_view_get_ranks (self->base.view);
  guint n = numbers->slots->len;
  double last_dot = -INFINITY;
  double last_label = INFINITY;
  for (guint position = n; position-- > 0;) {
    guint slot = slot_at (self, position);
    gboolean is_outlier =
        position < numbers->n_low_outliers || position >= n - numbers->n_high_outliers;
    gboolean is_chosen = chosen != NULL && rs_rank_set_has (chosen, slot);
    double place = rs_axis_place (x, self->base.values[slot]);
    if ((!is_outlier && !is_chosen && n > MOST_DOTS) ||
        (fabs (place - last_dot) < 1 && n > MOST_DOTS))
      continue;
    last_dot = place;
    rs_canvas_set_color (canvas,
                         is_chosen    ? canvas->theme->accent
                         : is_outlier ? rs_role_color (canvas->theme, RS_ROLE_WAITING, 0)
                                      : canvas->theme->text,
                         0.85);
    rs_canvas_marker_path (canvas, place, y, is_outlier || is_chosen ? 4 : 2.5, is_chosen ? 3 : 0);
    cairo_fill (canvas->cr);
    rs_canvas_add_region (canvas, (RsRect){ place - 5, y - 6, 10, 12 }, REGION_DOT, slot, 0);
    if ((is_outlier || is_chosen || n <= 8) && last_label - place > 1.9 * canvas->line) {
      rs_canvas_text (canvas, rs_format (self->base.run->ranks[slot].number, RS_UNIT_NONE).text,
                      place, y - 1.05 * canvas->line, 0, RS_TEXT_CENTRE | RS_TEXT_SMALL);
      last_label = place;
    }
  }
}

static void
draw_box (Distribution *self, RsCanvas *canvas, const RsAxis *x, double y)
{
  const RsDistribution *numbers = &self->distribution;
  RsColor color = rs_metric_color (canvas->theme, self->base.metric);
  double half = 0.55 * canvas->line;
  double left = rs_axis_place (x, numbers->lower_quartile);
  RsRect box = { left, y - half, MAX (rs_axis_place (x, numbers->upper_quartile) - left, 1),
                 2 * half };
  double low = rs_axis_place (x, numbers->low_whisker);
  double high = rs_axis_place (x, numbers->high_whisker);
  double median = rs_axis_place (x, numbers->median);
  rs_canvas_line (canvas, low, y, high, y, canvas->theme->dim_text, 1);
  rs_canvas_line (canvas, low, y - half / 2, low, y + half / 2, canvas->theme->dim_text, 1);
  rs_canvas_line (canvas, high, y - half / 2, high, y + half / 2, canvas->theme->dim_text, 1);
  rs_canvas_fill (canvas, box, rs_color_mix (color, canvas->theme->background, 0.6));
  rs_canvas_line (canvas, median, y - half, median, y + half, canvas->theme->text, 2);
  rs_canvas_add_region (canvas, (RsRect){ low - 2, y - half, high - low + 4, 2 * half }, REGION_BOX,
                        0, 0);
  draw_dots (self, canvas, x, y);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  Distribution *self = (Distribution *) chart;
  const RsMetric *metric = self->base.metric;
  RsColor color = rs_metric_color (canvas->theme, metric);
  name_outliers (self, canvas, FALSE);
  name_outliers (self, canvas, TRUE);
  g_autoptr (GArray) legend = rs_legend_new ();
  rs_legend_entry_set_value (
      rs_legend_add (legend, _ ("Median"), RS_SWATCH_TICK, canvas->theme->text, 0),
      self->distribution.median, metric->unit, 0);
  RsLegendEntry *box = rs_legend_add (legend, _ ("Middle half"), RS_SWATCH_FILL,
                                      rs_color_mix (color, canvas->theme->background, 0.6), 0);
  g_snprintf (box->value, sizeof box->value, "%s – %s",
              rs_format (self->distribution.lower_quartile, metric->unit).text,
              rs_format (self->distribution.upper_quartile, metric->unit).text);
  rs_canvas_legend (canvas, legend);

  double span = self->n_bins * self->bin_width;
  RsAxis x = { .title = rs_metric_label (metric),
               .unit = metric->unit,
               .min = self->bin_start - 0.03 * span,
               .max = self->bin_start + 1.03 * span,
               .exact = TRUE };
  RsAxis y = { .title = _ ("Ranks"), .unit = RS_UNIT_COUNT, .whole = TRUE };
  for (guint bin = 0; bin < self->n_bins; bin++)
    rs_axis_include (&y, self->counts[bin]);
  RsRect area = canvas->area;
  area.y += 2.3 * canvas->line;
  area.height -= 2.3 * canvas->line;
  RsRect plot = rs_canvas_axes (canvas, area, &x, &y);
  for (guint bin = 0; bin < self->n_bins; bin++) {
    double left = rs_axis_place (&x, self->bin_start + bin * self->bin_width);
    double width = rs_axis_place (&x, self->bin_start + (bin + 1) * self->bin_width) - left;
    double height =
        self->counts[bin] > 0 ? MAX (y.start - rs_axis_place (&y, self->counts[bin]), 2) : 0;
    rs_canvas_fill (canvas, (RsRect){ left, y.start - height, width - 1, height }, color);
    rs_canvas_add_region (canvas, (RsRect){ left, plot.y, width, plot.height }, REGION_BIN, bin, 0);
  }
  draw_box (self, canvas, &x, canvas->area.y + 1.5 * canvas->line);
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const Distribution *self = (Distribution *) chart;
  const RsDistribution *numbers = &self->distribution;
  const struct {
    const char *kind;
    double value;
  } box[] = {
    { "low_whisker", numbers->low_whisker },
    { "lower_quartile", numbers->lower_quartile },
    { "median", numbers->median },
    { "upper_quartile", numbers->upper_quartile },
    { "high_whisker", numbers->high_whisker },
  };
  for (guint bin = 0; bin < self->n_bins; bin++) {
    rs_sheet_add_row (sheet);
    rs_sheet_put_text (sheet, "kind", "bin");
    rs_sheet_put (sheet, "from", self->bin_start + bin * self->bin_width);
    rs_sheet_put (sheet, "to", self->bin_start + (bin + 1) * self->bin_width);
    rs_sheet_put (sheet, "ranks", self->counts[bin]);
  }
  rs_sheet_set_unit (sheet, self->base.metric->unit);
  for (guint i = 0; i < G_N_ELEMENTS (box); i++) {
    rs_sheet_add_row (sheet);
    rs_sheet_put_text (sheet, "kind", box[i].kind);
    rs_sheet_put (sheet, "value", box[i].value);
  }
  for (guint i = 0; i < chart->regions->len; i++) {
    const RsRegion *region = &g_array_index (chart->regions, RsRegion, i);
    if (region->kind != REGION_DOT)
      continue;
    rs_ranks_chart_add_row (&self->base, region->item, sheet);
    rs_sheet_put_text (sheet, "kind", "dot");
    rs_sheet_put (sheet, "value", self->base.values[region->item]);
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  Distribution *self = (Distribution *) chart;
  const RsDistribution *numbers = &self->distribution;
  RsUnit unit = self->base.metric->unit;
  if (region->kind == REGION_DOT) {
    rs_ranks_chart_name_rank (&self->base, region->item, hit);
    rs_hit_add_value (hit, rs_metric_label (self->base.metric), self->base.values[region->item],
                      unit, 0);
  } else if (region->kind == REGION_BIN && self->counts[region->item] > 0) {
    g_autoptr (RsRankSet) ranks = rs_rank_set_new (self->base.run);
    for (guint position = 0; position < numbers->slots->len; position++) {
      guint slot = slot_at (self, position);
      rs_rank_set_put (ranks, slot, bin_of (self, self->base.values[slot]) == region->item);
      hit->slot =
          rs_rank_set_has (ranks, slot) && self->counts[region->item] == 1 ? slot : hit->slot;
    }
    g_autofree char *which = rs_rank_set_describe (ranks, self->base.run);
    double start = self->bin_start + region->item * self->bin_width;
    rs_hit_add_line (hit, "%s – %s", rs_format (start, unit).text,
                     rs_format (start + self->bin_width, unit).text);
    rs_hit_add_line (hit, "%s", which);
  } else if (region->kind != REGION_BIN) {
    rs_hit_add_line (hit, "%s", rs_metric_label (self->base.metric));
    rs_hit_add_value (hit, _ ("Min"), numbers->min, unit, 0);
    rs_hit_add_value (hit, _ ("Lower quartile"), numbers->lower_quartile, unit, 0);
    rs_hit_add_value (hit, _ ("Median"), numbers->median, unit, 0);
    rs_hit_add_value (hit, _ ("Upper quartile"), numbers->upper_quartile, unit, 0);
    rs_hit_add_value (hit, _ ("Max"), numbers->max, unit, 0);
  }
}

static void
clear (RsChart *chart)
{
  rs_distribution_clear (&((Distribution *) chart)->distribution);
  rs_ranks_chart_clear (chart);
}

RsChart *
rs_distribution_chart_new (const RsChartRequest *request)
{
  static const RsChartClass klass = {
    .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear
  };
  RsChart *refusal = rs_ranks_chart_refusal (request);
  if (refusal != NULL)
    return refusal;
  Distribution *self =
      rs_ranks_chart_alloc (&klass, sizeof *self, request, NULL, _ ("distribution"));
  self->distribution = rs_distribution_of (self->base.values, self->base.run->n_slots);
  guint n = self->distribution.slots->len;
  double span = self->distribution.max - self->distribution.min;
  double size = fabs (self->distribution.max);
  gboolean all_equal = !(span > 1e-9 * size && span > 1e-15);
  self->n_bins = all_equal ? 9 : (guint) CLAMP (2 * sqrt (n), 10, MOST_BINS);
  self->bin_width = all_equal ? (size > 1e-15 ? size / 20 : 1) : span / self->n_bins;
  /* Equal values go into the middle bin, unless the bins before it would then be negative. */
  gboolean is_centred = all_equal && size > 1e-15;
  self->bin_start = self->distribution.min - (is_centred ? 4.5 * self->bin_width : 0);
  for (guint position = 0; position < n; position++)
    self->counts[bin_of (self, self->base.values[slot_at (self, position)])]++;
  return &self->base.parent;
}
