/* Whole Tree: an icicle chart of the baseline and one experiment, tinted by the change. A box is as
 * wide as the average of its two values, so that added and removed code both take room. */
#include "chart/compare/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/chart-private.h"
#include "chart/canvas/legend.h"
#include "chart/compare/titles.h"
#include "chart/run/breakdown/icicle-cells.h"
#include "chart/run/breakdown/icicle-highlights.h"
#include "core/analysis/compare/change-outline.h"
#include "core/analysis/names.h"

typedef struct {
  RsChart parent;
  RsComparison *comparison;
  guint experiment;
  RsMember selected;
  GStringChunk *names;
  RsIcicleTree *tree;
  RsIcicleHighlights highlights;
  RsIcicleLayout layout; /* as last drawn */
} Icicle;

static double
get_value (gpointer data, guint row, gboolean own)
{
  const Icicle *self = data;
  RsChange change = rs_comparison_sum_change (self->comparison, &row, 1, own, self->experiment);
  return (fmax (change.base.median, 0) + fmax (change.value.median, 0)) / 2;
}

static const char *
get_name (gpointer data, guint row)
{
  Icicle *self = data;
  g_autofree char *name = rs_comparison_row_name (self->comparison, row, self->experiment);
  return g_string_chunk_insert_const (self->names, name);
}

static gboolean
matches (gpointer data, guint row, const char *folded_search)
{
  return rs_comparison_row_matches (((const Icicle *) data)->comparison, row, folded_search);
}

static RsChange
change_of (const Icicle *self, const RsIcicleCell *cell)
{
  guint n = MAX (cell->n_folded, 1);
  g_autofree guint *rows = g_new (guint, n);
  for (guint i = 0; i < n; i++)
    rows[i] = cell->box[i].interval;
  return rs_comparison_sum_change (
      self->comparison, rows, n, rs_icicle_tree_shows_own (self->tree, rows[0]), self->experiment);
}

static void
draw_cell (const Icicle *self, RsCanvas *canvas, guint index, const RsChange *change,
           double largest)
{
  const RsIcicleCell *cell = rs_icicle_cell_at (&self->layout, index);
  const RsMetric *metric = self->comparison->measure.metric;
  RsRect rect = rs_icicle_cell_place (&self->layout, cell).rect;
  double tone = rs_comparison_tone (self->comparison, change, largest);
  rs_canvas_fill (canvas, rect, rs_change_tint (canvas->theme, tone));
  RsRect area = rs_box_text_area (rect, FALSE);
  area.height = rect.height;
  if (area.width > canvas->line) {
    g_autofree char *path = NULL;
    g_autofree char *name = rs_icicle_cell_name (&self->layout, cell, canvas, area.width, &path);
    g_autofree char *value =
        g_strconcat ((tone != 0 ? rs_format_change (change->delta, metric->unit)
                                : rs_change_format (change, metric))
                         .text,
                     tone != 0 && change->status != RS_STATUS_MATCHED ? " " : NULL,
                     rs_status_word (change->status).label, NULL);
    rs_canvas_box_text (canvas, area, path, name, value);
  }
  rs_icicle_layout_add_region (&self->layout, index, canvas);
}

static const char *
explain_boxes (void)
{
  return _ ("Width: the average of both runs. Tint: the size of the change");
}

static void
draw_legend (const Icicle *self, RsCanvas *canvas)
{
  static const RsTrend trends[] = { RS_TREND_WORSE, RS_TREND_SAME, RS_TREND_BETTER };
  g_autoptr (GArray) legend = rs_legend_new ();
  for (guint i = 0; i < G_N_ELEMENTS (trends); i++)
    rs_legend_add (legend, rs_trend_word (trends[i], self->comparison->measure.metric).label,
                   RS_SWATCH_FILL, rs_change_tint (canvas->theme, 1.0 - i), RS_NOTHING);
  rs_canvas_legend (canvas, legend);
  if (canvas->theme->is_figure)
    rs_canvas_footnote (canvas, explain_boxes ());
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  Icicle *self = (Icicle *) chart;
  draw_legend (self, canvas);
  /* A figure has no room for the key and the note on one line. */
  const char *key = canvas->theme->is_figure ? NULL : explain_boxes ();
  RsRect with_note = canvas->area;
  canvas->area.height -= canvas->line;
  rs_icicle_layout_fit (&self->layout, self->tree, chart->zoom, canvas);
  guint n = self->layout.cells->len;
  g_autofree RsChange *changes = g_new (RsChange, n);
  double largest = 0;
  for (guint i = 0; i < n; i++) {
    changes[i] = change_of (self, rs_icicle_cell_at (&self->layout, i));
    if (changes[i].trend != RS_TREND_NOISE)
      largest = fmax (largest, fabs (changes[i].delta));
  }
  for (guint i = 0; i < n; i++)
    draw_cell (self, canvas, i, &changes[i], largest);
  rs_canvas_icicle_highlights (canvas, &self->highlights, &self->layout);

  g_autofree char *left_out = rs_icicle_layout_note (&self->layout);
  g_autofree char *note =
      key != NULL ? g_strjoin (" · ", key, left_out, NULL) : g_strdup (left_out);
  canvas->area = with_note;
  rs_canvas_footnote (canvas, note);
}

static double
measure (RsChart *chart, RsCanvas *canvas)
{
  Icicle *self = (Icicle *) chart;
  draw_legend (self, canvas);
  return rs_icicle_natural_height (self->tree, canvas) + canvas->line;
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const Icicle *self = (Icicle *) chart;
  rs_sheet_set_unit (sheet, self->comparison->measure.metric->unit);
  for (guint i = 0; i < self->layout.cells->len; i++) {
    const RsIcicleCell *cell = rs_icicle_cell_at (&self->layout, i);
    RsChange change = change_of (self, cell);
    rs_icicle_cell_add_row (&self->layout, cell, sheet);
    rs_sheet_put (sheet, "baseline", change.base.median);
    rs_sheet_put (sheet, "value", change.value.median);
    rs_sheet_put (sheet, "difference", change.delta);
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  const Icicle *self = (Icicle *) chart;
  if (region->kind != RS_REGION_ROW)
    return;
  const RsComparison *comparison = self->comparison;
  const RsMetric *metric = comparison->measure.metric;
  const RsIcicleCell *cell = rs_icicle_cell_at (&self->layout, region->item);
  guint row = cell->box->interval;
  g_autofree char *name =
      cell->n_folded > 0
          ? g_strdup_printf (_ ("%'u more"), cell->n_folded)
          : rs_whole_name (comparison->aligned_runs->alignment->tree->nodes[row].interval);
  const char *new_name = rs_comparison_new_name (comparison, row, self->experiment);
  RsChange change = change_of (self, cell);
  rs_hit_add_line (hit, "%s", name);
  if (new_name != NULL && cell->n_folded == 0)
    rs_hit_add_line (hit, _ ("Renamed to %s"), new_name);
  rs_hit_add_value (hit, comparison->labels[comparison->baseline], change.base.median, metric->unit,
                    0);
  rs_hit_add_value (hit, comparison->labels[self->experiment], change.value.median, metric->unit,
                    0);
  rs_hit_add_line (hit, "%s: %s (%s)", _ ("Difference"),
                   rs_format_change (change.delta, metric->unit).text,
                   rs_change_format (&change, metric).text);
  hit->stretch = cell->stretch;
  hit->interval = cell->n_folded == 0 ? row : RS_NOTHING;
}

static void
clear (RsChart *chart)
{
  Icicle *self = (Icicle *) chart;
  rs_icicle_layout_clear (&self->layout);
  rs_icicle_highlights_clear (&self->highlights);
  rs_icicle_tree_free (self->tree);
  g_string_chunk_free (self->names);
  rs_comparison_unref (self->comparison);
}

static const RsChartClass icicle_class = {
  .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear, .measure = measure
};

gboolean
rs_compare_icicle_update (RsChart *chart, const RsChartRequest *request)
{
  Icicle *self = (Icicle *) chart;
  if (chart->klass != &icicle_class || self->comparison != request->comparison ||
      self->experiment != request->experiment)
    return FALSE;
  self->selected.interval = request->interval;
  rs_icicle_highlights_set (&self->highlights, rs_icicle_tree_source (self->tree),
                            (RsMembers){ &self->selected, 1 },
                            &(RsChartRequest){ .search = request->search });
  chart->selection = rs_icicle_tree_find (self->tree, request->interval)->stretch;
  return TRUE;
}

RsChart *
rs_compare_icicle_new (const RsChartRequest *request)
{
  RsComparison *comparison = request->comparison;
  const RsMetric *metric = comparison->measure.metric;
  g_autofree char *title = g_strdup_printf (_ ("%s: where it changed"), rs_metric_label (metric));
  if (!rs_compare_icicle_applies (request) ||
      isnan (rs_comparison_change (comparison, 0, request->experiment).delta))
    return rs_message_chart_new (
        title, _ ("This chart needs a tree of intervals, and a metric that adds up along it."));
  g_autofree char *subtitle = rs_compare_pair_subtitle (comparison, request->experiment, metric);
  Icicle *self = rs_chart_alloc (&icicle_class, sizeof *self, title, subtitle);
  self->comparison = rs_comparison_ref (comparison);
  self->experiment = request->experiment;
  self->names = g_string_chunk_new (1024);
  self->tree = rs_icicle_tree_new (
      &(RsIcicleSource){ .nodes = comparison->aligned_runs->alignment->tree->nodes,
                         .data = self,
                         .value = get_value,
                         .name = get_name,
                         .matches = matches,
                         .top = request->top });
  self->parent.narrowest = RS_ICICLE_NARROWEST_ZOOM;
  rs_compare_icicle_update (&self->parent, request);
  return &self->parent;
}

gboolean
rs_compare_icicle_applies (const RsChartRequest *request)
{
  return rs_comparison_has_icicle (request->comparison);
}
