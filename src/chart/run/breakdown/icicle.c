/* Whole Tree: an icicle chart whose every box is a stacked bar of its parts. */
#include "chart/run/breakdown/charts.h"

#include <glib/gi18n-lib.h>

#include "chart/run/breakdown/breakdown-chart.h"
#include "chart/run/breakdown/icicle-cells.h"
#include "chart/run/breakdown/icicle-highlights.h"
#include "core/analysis/findings/findings.h"
#include "core/analysis/names.h"
#include "core/analysis/outline.h"

typedef struct {
  RsBreakdownChart base;
  RsView *inclusive, *own; /* both top-down */
  RsIcicleTree *tree;
  RsIcicleHighlights highlights;
  RsStacks whole;
  RsIcicleLayout layout; /* as last drawn */
} Icicle;

static RsView *
view_of (const Icicle *self, guint interval)
{
  return rs_icicle_tree_shows_own (self->tree, interval) ? self->own : self->inclusive;
}

static double
get_value (gpointer data, guint interval, gboolean own)
{
  const Icicle *self = data;
  return rs_view_mean (own ? self->own : self->inclusive, interval, self->base.parts->metric);
}

static RsBreakdown
break_down (gpointer data, guint interval, gboolean own)
{
  const Icicle *self = data;
  return rs_parts_mean (self->base.parts, own ? self->own : self->inclusive, interval).host;
}

static const char *
get_name (gpointer data, guint interval)
{
  const RsRun *run = ((const Icicle *) data)->base.run;
  return rs_short_name (run, &run->intervals[interval]);
}

static gboolean
matches (gpointer data, guint interval, const char *folded_search)
{
  const RsRun *run = ((const Icicle *) data)->base.run;
  return rs_interval_matches (run, &run->intervals[interval], folded_search);
}

/* The boxes of a folded cell share one scale, so their sum follows from its width without a loop
 * over them. */
static double
value_of (const RsIcicleCell *cell)
{
  RsZoom first = cell->box->stretch;
  if (cell->n_folded == 0 || !(first.to > first.from))
    return cell->box->value;
  return cell->box->value * (cell->stretch.to - cell->stretch.from) / (first.to - first.from);
}

static void
draw_cell (const Icicle *self, RsCanvas *canvas, guint index)
{
  const RsIcicleCell *cell = rs_icicle_cell_at (&self->layout, index);
  const RsParts *parts = self->base.parts;
  const RsTheme *theme = canvas->theme;
  RsBoxPlace place = rs_icicle_cell_place (&self->layout, cell);
  RsStacks stacks = { 0 };
  if (cell->n_folded == 0) {
    stacks = rs_parts_mean (parts, view_of (self, cell->box->interval), cell->box->interval);
    rs_canvas_stacked_box (canvas, place, parts, &stacks);
  } else {
    rs_canvas_folded_box (canvas, place.rect,
                          cell->box->part != RS_NOTHING
                              ? rs_metric_color (theme, parts->host.parts[cell->box->part])
                              : rs_color_mix (theme->background, theme->dim_text, 0.5));
  }
  RsRect area = rs_icicle_highlights_avoid_marks (
      &self->highlights, rs_box_text_area (place.rect, stacks.gpu.whole > 0));
  if (area.width > canvas->line) {
    g_autofree char *path = NULL;
    g_autofree char *name = rs_icicle_cell_name (&self->layout, cell, canvas, area.width, &path);
    rs_canvas_box_text (canvas, area, path, name, rs_format (value_of (cell), parts->unit).text);
  }
  rs_icicle_layout_add_region (&self->layout, index, canvas);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  Icicle *self = (Icicle *) chart;
  RsRect caption = rs_breakdown_chart_draw_legend (&self->base, canvas, &self->whole, NULL);
  RsIcicleLayout *layout = &self->layout;
  rs_icicle_layout_fit (layout, self->tree, chart->zoom, canvas);
  rs_icicle_highlights_place_marks (&self->highlights, layout, canvas->line);
  for (guint i = 0; i < layout->cells->len; i++)
    draw_cell (self, canvas, i);
  rs_canvas_icicle_highlights (canvas, &self->highlights, layout);
  g_autofree char *note = rs_icicle_layout_note (layout);
  rs_breakdown_chart_draw_caption (&self->base, canvas, caption, note);
}

static double
measure (RsChart *chart, RsCanvas *canvas)
{
  Icicle *self = (Icicle *) chart;
  RsBreakdownChart unselected = self->base;
  unselected.selected = self->whole;
  rs_breakdown_chart_draw_legend (&unselected, canvas, &self->whole, NULL);
  return rs_icicle_natural_height (self->tree, canvas);
}

static void
describe_cell (const Icicle *self, const RsIcicleCell *cell, RsHit *hit)
{
  const RsParts *parts = self->base.parts;
  guint interval = cell->box->interval;
  hit->stretch = cell->stretch;
  if (cell->n_folded > 0) {
    rs_hit_add_line (hit, _ ("%'u more"), cell->n_folded);
    rs_hit_add_value (hit, _ ("Their means together"), value_of (cell), parts->unit,
                      self->whole.host.whole);
    rs_hit_add_value (hit, rs_short_name (self->base.run, &self->base.run->intervals[interval]),
                      cell->box->value, parts->unit, self->whole.host.whole);
    return;
  }
  g_autofree char *path = rs_icicle_cell_path (&self->layout, cell);
  rs_breakdown_chart_describe (&self->base, view_of (self, interval), interval, hit);
  if (path != NULL)
    rs_hit_add_line (hit, _ ("Left out above it: %s…"), path);
  hit->interval = rs_view_item_of (self->base.view, interval);
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const Icicle *self = (Icicle *) chart;
  const RsParts *parts = self->base.parts;
  rs_sheet_set_unit (sheet, parts->unit);
  for (guint i = 0; i < self->layout.cells->len; i++) {
    const RsIcicleCell *cell = rs_icicle_cell_at (&self->layout, i);
    rs_icicle_cell_add_row (&self->layout, cell, sheet);
    rs_sheet_put (sheet, "value", value_of (cell));
    if (cell->n_folded > 0)
      continue;
    RsStacks stacks =
        rs_parts_mean (parts, view_of (self, cell->box->interval), cell->box->interval);
    rs_sheet_put_stacks (sheet, parts, &stacks);
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  const Icicle *self = (Icicle *) chart;
  const GArray *findings = self->highlights.findings;
  if (region->kind == RS_REGION_LEGEND) {
    rs_breakdown_chart_describe_legend (&self->base, region->item, hit);
  } else if (region->kind == RS_REGION_ROW) {
    describe_cell (self, rs_icicle_cell_at (&self->layout, region->item), hit);
  } else if (findings != NULL && region->item < findings->len) {
    const RsFinding *finding = &g_array_index (findings, RsFinding, region->item);
    g_autofree char *description = rs_finding_describe (finding, self->base.run);
    rs_hit_add_line (hit, "%s", rs_finding_title (finding));
    rs_hit_add_line (hit, "%s", description);
    hit->finding = region->item;
    hit->interval = rs_view_item_of (self->base.view, finding->interval);
    hit->stretch = rs_icicle_tree_find (self->tree, finding->interval)->stretch;
  }
}

static void
clear (RsChart *chart)
{
  Icicle *self = (Icicle *) chart;
  rs_icicle_layout_clear (&self->layout);
  rs_icicle_highlights_clear (&self->highlights);
  rs_icicle_tree_free (self->tree);
  rs_view_unref (self->inclusive);
  rs_view_unref (self->own);
  rs_breakdown_chart_clear (chart);
}

static const RsChartClass icicle_class = {
  .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear, .measure = measure
};

static void
follow (Icicle *self, const RsChartRequest *request)
{
  rs_icicle_highlights_set (
      &self->highlights, rs_icicle_tree_source (self->tree),
      rs_tree_find (rs_view_get_tree (request->view), request->interval)->members, request);
  guint first = self->highlights.selected.at[0].interval;
  g_autoptr (RsView) view =
      rs_view_is_flat (request->view)
          ? rs_breakdown_chart_view (&self->base, rs_view_get_flags (request->view) & ~RS_VIEW_OWN)
          : rs_view_ref (view_of (self, first));
  rs_breakdown_chart_select (&self->base, view, request->interval, NULL);
  self->base.parent.selection = rs_icicle_tree_find (self->tree, first)->stretch;
}

RsChart *
rs_icicle_new (const RsChartRequest *request)
{
  RsChart *refusal = rs_breakdown_chart_refusal (request, TRUE);
  if (refusal != NULL)
    return refusal;
  Icicle *self =
      rs_breakdown_chart_alloc (&icicle_class, sizeof *self, request, _ ("Where the time went"));
  self->inclusive = rs_breakdown_chart_view (&self->base, RS_VIEW_INCLUSIVE);
  self->own = rs_breakdown_chart_view (&self->base, RS_VIEW_OWN);
  self->tree = rs_icicle_tree_new (
      &(RsIcicleSource){ rs_view_get_tree (self->inclusive)->nodes, self, get_value, get_name,
                         matches, &self->base.parts->host, break_down, request->top });
  self->whole = rs_parts_mean (self->base.parts, self->inclusive, 0);
  self->base.parent.narrowest = RS_ICICLE_NARROWEST_ZOOM;
  follow (self, request);
  return &self->base.parent;
}

gboolean
rs_icicle_update (RsChart *chart, const RsChartRequest *request)
{
  if (!rs_breakdown_chart_shows (chart, &icicle_class, request))
    return FALSE;
  follow ((Icicle *) chart, request);
  return TRUE;
}
