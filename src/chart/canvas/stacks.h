/* Stacked bars, with their legends and tooltips. */
#pragma once

#include "chart/canvas/axis.h"
#include "core/analysis/breakdown.h"

/* The parts that a chart's stacks are made of. Of each metric set, only `parts` and `n_parts` are
 * used. */
typedef struct {
  const RsMetric *metric; /* that the host's parts add up to */
  RsUnit unit;
  RsMetricSet host;
  RsMetricSet gpu;
} RsParts;

typedef struct {
  RsBreakdown host;
  RsBreakdown gpu; /* drawn beside the host's; zero where there is none */
} RsStacks;

/* The item of a legend entry, or the part of a region, is an index into the host's parts or one of
 * these. */
enum {
  RS_PART_UNATTRIBUTED = RS_MAX_PARTS,
  RS_PART_FIRST_GPU,
};

/* Draws the host's stack from 0 along the axis, and beside it a thinner one for any GPU time. The
 * axis may be horizontal or vertical; `across` and `thickness` place the bar in the other
 * direction. Unless `item` is RS_NOTHING, each part gets an RS_REGION_ROW region. */
void rs_canvas_stacks (RsCanvas *self, const RsAxis *axis, double across, double thickness,
                       const RsParts *parts, const RsStacks *stacks, guint item);
/* The length of the longer of the two stacks. */
double rs_stacks_extent (const RsStacks *self);

/* Whether the host's parts add up to visibly more than the measured whole. Charts then mark the
 * whole with a tick. */
gboolean rs_stacks_show_excess (const RsStacks *self);

/* Makes each part of `self` the larger of the two. */
void rs_stacks_include (RsStacks *self, const RsStacks *other);
/* Adds a legend entry for each part that is large enough to see in `stacks` or in `drawn`. The
 * entries give the values in `stacks`. `drawn` holds the maximum of each part over all the chart's
 * bars. Either may be NULL. */
void rs_legend_add_stacks (GArray *legend, const RsTheme *theme, const RsParts *parts,
                           const RsStacks *stacks, const RsStacks *drawn);

/* Tooltip lines for one part, or for them all with RS_NOTHING. */
void rs_hit_add_stacks (RsHit *hit, const RsParts *parts, const RsStacks *stacks, guint part);
