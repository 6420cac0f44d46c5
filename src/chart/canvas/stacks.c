#include "chart/canvas/stacks.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/legend.h"

/* A part smaller than this share of the longest bar is too small to see. */
#define VISIBLE_SHARE 0.002
/* The share of a bar's thickness that the GPU's stack gets beside the host's. */
#define GPU_SHARE 0.36

static RsRect
stretch (const RsAxis *axis, double from, double to, double across, double thickness)
{
  double start = rs_axis_place (axis, from);
  double end = rs_axis_place (axis, to);
  if (axis->start > axis->end)
    return (RsRect){ across, end, thickness, start - end };
  return (RsRect){ start, across, end - start, thickness };
}

static void
draw_stack (RsCanvas *self, const RsAxis *axis, double across, double thickness,
            const RsMetricSet *metrics, const RsBreakdown *breakdown, guint item, guint first_part)
{
  double sum = 0;
  for (guint i = 0; i <= metrics->n_parts; i++) {
    gboolean is_rest = i == metrics->n_parts;
    double amount = is_rest ? breakdown->unattributed : breakdown->parts[i];
    RsRect rect = stretch (axis, sum, sum + amount, across, thickness);
    sum += amount;
    if (MIN (rect.width, rect.height) < 0.02)
      continue;
    if (!is_rest)
      rs_canvas_fill (self, rect, rs_metric_color (self->theme, metrics->parts[i]));
    else if (metrics->n_parts > 0)
      rs_canvas_hatch (self, rect);
    else
      rs_canvas_fill (self, rect, rs_series_color (self->theme, 0));
    if (item != RS_NOTHING)
      rs_canvas_add_region (self, rect, RS_REGION_ROW, item,
                            is_rest ? RS_PART_UNATTRIBUTED : first_part + i);
  }
}

void
rs_canvas_stacks (RsCanvas *self, const RsAxis *axis, double across, double thickness,
                  const RsParts *parts, const RsStacks *stacks, guint item)
{
  double gpu = !(stacks->gpu.whole > 0) ? 0
               : stacks->host.whole > 0 ? GPU_SHARE * thickness
                                        : thickness;
  draw_stack (self, axis, across, thickness - gpu - (gpu > 3), &parts->host, &stacks->host, item,
              0);
  draw_stack (self, axis, across + thickness - gpu, gpu, &parts->gpu, &stacks->gpu, item,
              RS_PART_FIRST_GPU);
}

double
rs_stacks_extent (const RsStacks *self)
{
  return MAX (rs_breakdown_extent (&self->host), rs_breakdown_extent (&self->gpu));
}

gboolean
rs_stacks_show_excess (const RsStacks *self)
{
  return self->host.excess > VISIBLE_SHARE * self->host.whole;
}

static void
include_breakdown (RsBreakdown *self, const RsBreakdown *other)
{
  for (guint i = 0; i < RS_MAX_PARTS; i++)
    self->parts[i] = fmax (self->parts[i], other->parts[i]);
  self->unattributed = fmax (self->unattributed, other->unattributed);
  self->excess = fmax (self->excess, other->excess);
  self->whole = fmax (self->whole, other->whole);
}

void
rs_stacks_include (RsStacks *self, const RsStacks *other)
{
  include_breakdown (&self->host, &other->host);
  include_breakdown (&self->gpu, &other->gpu);
}

static double
amount_of (const RsStacks *self, guint part)
{
  if (part >= RS_PART_FIRST_GPU)
    return self->gpu.parts[part - RS_PART_FIRST_GPU];
  return part == RS_PART_UNATTRIBUTED ? self->host.unattributed : self->host.parts[part];
}

static gboolean
can_be_seen (const RsStacks *self, guint part)
{
  return self != NULL && amount_of (self, part) > VISIBLE_SHARE * rs_stacks_extent (self);
}

void
rs_legend_add_stacks (GArray *legend, const RsTheme *theme, const RsParts *parts,
                      const RsStacks *stacks, const RsStacks *drawn)
{
  for (guint part = 0; part < RS_PART_FIRST_GPU + parts->gpu.n_parts; part++) {
    if ((!can_be_seen (stacks, part) && !can_be_seen (drawn, part)) || parts->host.n_parts == 0)
      continue;
    const RsMetric *metric = part >= RS_PART_FIRST_GPU ? parts->gpu.parts[part - RS_PART_FIRST_GPU]
                             : part < parts->host.n_parts ? parts->host.parts[part]
                                                          : NULL;
    RsLegendEntry *entry =
        metric != NULL
            ? rs_legend_add (legend, rs_metric_label (metric), RS_SWATCH_FILL,
                             rs_metric_color (theme, metric), part)
            : rs_legend_add (legend, _ ("Unattributed"), RS_SWATCH_HATCH, theme->grid, part);
    entry->size = fmax (stacks != NULL ? amount_of (stacks, part) : 0,
                        drawn != NULL ? amount_of (drawn, part) : 0);
    /* GPU time overlaps the host's time, so it is given no share of it. A lone metric would always
     * be 100%. */
    gboolean is_share = part < RS_PART_FIRST_GPU && metric != parts->metric;
    if (stacks != NULL && amount_of (stacks, part) > 0)
      rs_legend_entry_set_value (entry, amount_of (stacks, part), parts->unit,
                                 is_share ? rs_breakdown_extent (&stacks->host) : 0);
  }
}

static void
add_breakdown_lines (RsHit *hit, const RsMetricSet *metrics, const RsBreakdown *breakdown,
                     RsUnit unit, guint part)
{
  for (guint i = 0; i < metrics->n_parts; i++)
    if (part == i || (part == RS_NOTHING && breakdown->parts[i] > 0))
      rs_hit_add_value (hit, rs_metric_label (metrics->parts[i]), breakdown->parts[i], unit,
                        rs_breakdown_extent (breakdown));
  if (part < metrics->n_parts) {
    rs_hit_add_line (hit, "%s", rs_metric_meaning (metrics->parts[part]));
    return;
  }
  if (breakdown->unattributed > 0 && metrics->n_parts > 0)
    rs_hit_add_value (hit, _ ("Unattributed"), breakdown->unattributed, unit, breakdown->whole);
  if (breakdown->excess > 0)
    rs_hit_add_value (hit, _ ("The parts exceed it by"), breakdown->excess, unit, breakdown->whole);
}

void
rs_hit_add_stacks (RsHit *hit, const RsParts *parts, const RsStacks *stacks, guint part)
{
  if (part <= RS_PART_UNATTRIBUTED || part == RS_NOTHING)
    add_breakdown_lines (hit, &parts->host, &stacks->host, parts->unit, part);
  for (guint i = 0; i < parts->gpu.n_parts; i++) {
    if (part == RS_PART_FIRST_GPU + i || (part == RS_NOTHING && stacks->gpu.parts[i] > 0))
      rs_hit_add_value (hit, rs_metric_label (parts->gpu.parts[i]), stacks->gpu.parts[i],
                        parts->unit, 0);
    if (part == RS_PART_FIRST_GPU + i)
      rs_hit_add_line (hit, "%s", rs_metric_meaning (parts->gpu.parts[i]));
  }
}
