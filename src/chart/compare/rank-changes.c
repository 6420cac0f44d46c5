/* One experiment's difference from the baseline on each rank. */
#include "chart/compare/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/axis.h"
#include "chart/canvas/chart-private.h"
#include "chart/canvas/legend.h"
#include "chart/compare/titles.h"
#include "core/analysis/compare/explain.h"

#define WIDEST_BAR 48

typedef struct {
  RsChart parent;
  RsComparison *comparison;
  guint experiment;
  GArray *changes; /* RsRankChange, each with a difference */
} Ranks;

/* Ranks that fall on the same pixel column share a bar, which spans their lowest and highest
 * difference. */
typedef struct {
  double low, high;
  guint largest; /* the index of the largest change, which the tooltip describes */
} Bar;

static const RsRankChange *
change_at (const Ranks *self, guint i)
{
  return &g_array_index (self->changes, RsRankChange, i);
}

static gboolean
is_clock (const Ranks *self)
{
  return self->comparison->measure.metric->role == RS_ROLE_CLOCK_OFFSET;
}

static RsTrend
trend_of (const Ranks *self, gboolean rises)
{
  return rises != rs_metric_more_is_better (self->comparison->measure.metric) ? RS_TREND_WORSE
                                                                              : RS_TREND_BETTER;
}

static RsColor
color_of (const Ranks *self, const RsTheme *theme, gboolean rises)
{
  return is_clock (self) ? rs_series_color (theme, 0)
                         : rs_change_color (trend_of (self, rises) == RS_TREND_WORSE);
}

static void
draw_bar (const Ranks *self, RsCanvas *canvas, const RsAxis *y, Bar bar, double x, double width)
{
  double zero = rs_axis_place (y, 0);
  double top = rs_axis_place (y, bar.high);
  double bottom = rs_axis_place (y, bar.low);
  rs_canvas_fill (canvas, (RsRect){ x - width / 2, top, width, zero - top },
                  color_of (self, canvas->theme, TRUE));
  rs_canvas_fill (canvas, (RsRect){ x - width / 2, zero, width, bottom - zero },
                  color_of (self, canvas->theme, FALSE));

  const RsRankChange *change = change_at (self, bar.largest);
  if (change->uncertainty > 0 && width > 3) {
    double ends[] = { rs_axis_place (y, change->delta - change->uncertainty),
                      rs_axis_place (y, change->delta + change->uncertainty) };
    double cap = MIN (width / 2, 5);
    rs_canvas_line (canvas, x, ends[0], x, ends[1], canvas->theme->text, 1);
    for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
      rs_canvas_line (canvas, x - cap, ends[i], x + cap, ends[i], canvas->theme->text, 1);
  }
  rs_canvas_add_region (canvas, (RsRect){ x - width / 2, y->end, width, y->start - y->end },
                        RS_REGION_OWN, bar.largest, 0);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  Ranks *self = (Ranks *) chart;
  const RsMetric *metric = self->comparison->measure.metric;
  guint n = self->changes->len;
  RsAxis x = { .title = _ ("Rank"),
               .min = change_at (self, 0)->rank - 0.6,
               .max = change_at (self, n - 1)->rank + 0.6,
               .exact = TRUE,
               .whole = TRUE };
  RsAxis y = { .title = is_clock (self) ? _ ("Drift") : _ ("Difference"), .unit = metric->unit };
  gboolean has_uncertainty = FALSE;
  for (guint i = 0; i < n; i++) {
    double uncertainty = fmax (change_at (self, i)->uncertainty, 0);
    rs_axis_include (&y, change_at (self, i)->delta - uncertainty);
    rs_axis_include (&y, change_at (self, i)->delta + uncertainty);
    has_uncertainty |= uncertainty > 0;
  }
  g_autoptr (GArray) legend = rs_legend_new ();
  for (int rises = TRUE; rises >= FALSE && !is_clock (self); rises--)
    if (rises ? y.max > 0 : y.min < 0)
      rs_legend_add (legend, rs_trend_word (trend_of (self, rises), metric).label, RS_SWATCH_FILL,
                     color_of (self, canvas->theme, rises), RS_NOTHING);
  if (has_uncertainty)
    rs_legend_add (legend, _ ("Uncertainty"), RS_SWATCH_TICK, canvas->theme->text, RS_NOTHING);
  rs_canvas_legend (canvas, legend);

  RsRect plot = rs_canvas_axes (canvas, canvas->area, &x, &y);
  double pitch = plot.width / (x.max - x.min);
  double width = pitch > 4 ? MIN (0.75 * pitch, WIDEST_BAR) : MAX (pitch, 1);
  for (guint i = 0; i < n;) {
    double place = rs_axis_place (&x, change_at (self, i)->rank);
    Bar bar = { .largest = i };
    do {
      double delta = change_at (self, i)->delta;
      bar.largest = fabs (delta) > fmax (bar.high, -bar.low) ? i : bar.largest;
      bar.low = fmin (bar.low, delta);
      bar.high = fmax (bar.high, delta);
    } while (++i < n && floor (rs_axis_place (&x, change_at (self, i)->rank)) == floor (place));
    draw_bar (self, canvas, &y, bar, pitch < 1 ? floor (place) + 0.5 : place, width);
  }
  double zero = rs_axis_place (&y, 0);
  rs_canvas_line (canvas, plot.x, zero, plot.x + plot.width, zero, canvas->theme->dim_text, 1);
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const Ranks *self = (Ranks *) chart;
  rs_sheet_set_unit (sheet, self->comparison->measure.metric->unit);
  for (guint i = 0; i < self->changes->len; i++) {
    rs_sheet_add_row (sheet);
    rs_sheet_put (sheet, "rank", change_at (self, i)->rank);
    rs_sheet_put (sheet, "difference", change_at (self, i)->delta);
    rs_sheet_put (sheet, "uncertainty", change_at (self, i)->uncertainty);
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  Ranks *self = (Ranks *) chart;
  const RsComparison *comparison = self->comparison;
  if (region->kind != RS_REGION_OWN)
    return;
  const RsRankChange *change = change_at (self, region->item);
  RsUnit unit = comparison->measure.metric->unit;
  rs_hit_add_line (hit, _ ("Rank %d"), change->rank);
  rs_hit_add_line (hit, "%s", change->host != NULL ? change->host : "");
  rs_hit_add_value (hit, comparison->labels[comparison->baseline], change->base, unit, 0);
  rs_hit_add_value (hit, comparison->labels[self->experiment], change->value, unit, 0);
  rs_hit_add_value (hit, is_clock (self) ? _ ("Drift") : _ ("Difference"), change->delta, unit, 0);
  if (!isnan (change->uncertainty))
    rs_hit_add_value (hit, _ ("Uncertainty"), change->uncertainty, unit, 0);
  if (comparison->spec->elapsed > 0)
    rs_hit_add_value (hit, _ ("Per second"), change->delta / comparison->spec->elapsed, unit, 0);
  hit->run = self->experiment;
}

static void
clear (RsChart *chart)
{
  rs_comparison_unref (((Ranks *) chart)->comparison);
  g_array_unref (((Ranks *) chart)->changes);
}

RsChart *
rs_compare_ranks_new (const RsChartRequest *request)
{
  RsComparison *comparison = request->comparison;
  static const RsChartClass klass = {
    .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear
  };
  g_autoptr (GArray) changes =
      rs_comparison_rank_changes (comparison, request->interval, request->experiment);
  RsRankChange *all = (RsRankChange *) changes->data;
  guint n = 0;
  for (guint i = 0; i < changes->len; i++)
    if (!isnan (all[i].delta))
      all[n++] = all[i];

  const RsMetric *metric = comparison->measure.metric;
  g_autofree char *quantity = rs_compare_quantity_name (comparison, request->interval, metric);
  g_autofree char *title = metric->role == RS_ROLE_CLOCK_OFFSET
                               ? g_strdup (_ ("Clock drift by rank"))
                               : g_strdup_printf (_ ("%s: the change by rank"), quantity);
  if (n == 0)
    return rs_message_chart_new (title, _ ("No rank has a value in both runs."));
  g_autofree char *subtitle = g_strdup_printf (
      n < changes->len ? _ ("from “%s” to “%s”, on the ranks that both have")
                       : _ ("from “%s” to “%s”"),
      comparison->labels[comparison->baseline], comparison->labels[request->experiment]);
  Ranks *self = rs_chart_alloc (&klass, sizeof *self, title, subtitle);
  self->comparison = rs_comparison_ref (comparison);
  self->experiment = request->experiment;
  self->changes = g_array_set_size (g_steal_pointer (&changes), n);
  return &self->parent;
}

gboolean
rs_compare_ranks_apply (const RsChartRequest *request)
{
  const RsComparison *comparison = request->comparison;
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++) {
    if (experiment == comparison->baseline)
      continue;
    g_autoptr (GArray) changes = rs_comparison_rank_changes (comparison, 0, experiment);
    for (guint i = 0; i < changes->len; i++)
      if (!isnan (g_array_index (changes, RsRankChange, i).delta))
        return TRUE;
  }
  return FALSE;
}
