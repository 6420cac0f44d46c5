#include "chart/compare/experiment-bars.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/legend.h"
#include "chart/run/largest.h"
#include "core/analysis/names.h"

/* Less than this share of the longest bar would not be seen. */
#define VISIBLE_SHARE 0.002
/* Heights in lines of text: the most for one bar, and the most for the axis and the legend. */
#define ROOM_FOR_BAR 3
#define ROOM_BELOW_BARS 4.6

/* Fills `shown` with the bars that fit, and adds a footnote if some are left out. */
static void
choose_bars (RsExperimentBars *self, RsCanvas *canvas)
{
  guint n = self->bars->len;
  guint group = self->n_main + 1;
  guint room = MAX (rs_bar_rows_capacity (canvas, TRUE), 3);
  if (n > room) {
    RsCanvas smaller = *canvas;
    smaller.area.height -= canvas->line;
    room = MAX (rs_bar_rows_capacity (&smaller, TRUE), 2);
    n = self->n_main >= room ? room : self->n_main + (room - self->n_main) / group * group;
  }
  g_autofree double *sizes = g_new (double, self->n_main);
  for (guint i = 0; i < self->n_main; i++)
    sizes[i] = rs_stacks_extent (&g_array_index (self->bars, RsBarRow, i).stacks);
  g_clear_pointer (&self->shown, g_array_unref);
  self->shown = rs_choose_first_and_largest (sizes, self->n_main, n);
  for (guint i = self->n_main; i < n; i++)
    g_array_append_val (self->shown, i);

  g_autofree char *of_main =
      g_strdup_printf (_ ("The first and the longest: %u of %u bars."), n, self->n_main);
  if (n < self->n_main)
    rs_canvas_footnote (canvas, of_main);
  else if (n > self->n_main && (n < self->bars->len || self->lacks_nested))
    rs_canvas_footnote (canvas, _ ("Only the largest nested intervals are shown."));
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  RsExperimentBars *self = (RsExperimentBars *) chart;
  const RsBarRow *bars = (const RsBarRow *) self->bars->data;
  guint n = self->bars->len;
  /* With only a few bars, use less height so that the legend stays close to them. */
  canvas->area.height =
      MIN (canvas->area.height, (n * ROOM_FOR_BAR + ROOM_BELOW_BARS) * canvas->line);
  RsStacks drawn = { 0 };
  gboolean has_mark = FALSE;
  gboolean has_range = FALSE;
  for (guint i = 0; i < n; i++) {
    rs_stacks_include (&drawn, &bars[i].stacks);
    has_mark |= bars[i].mark > 0;
    has_range |= bars[i].high > bars[i].low;
  }
  g_autoptr (GArray) legend = rs_legend_new ();
  rs_legend_add_stacks (legend, canvas->theme, &self->parts, NULL, &drawn);
  if (has_mark)
    rs_legend_add (legend, self->mark_label != NULL ? self->mark_label : _ ("Measured time"),
                   RS_SWATCH_TICK, canvas->theme->text, RS_NOTHING);
  if (has_range)
    rs_legend_add (legend, _ ("Range of the repeats"), RS_SWATCH_LINE, canvas->theme->text,
                   RS_NOTHING);
  rs_canvas_legend (canvas, legend);

  choose_bars (self, canvas);
  g_autofree RsBarRow *shown = g_new (RsBarRow, self->shown->len);
  for (guint i = 0; i < self->shown->len; i++)
    shown[i] = bars[g_array_index (self->shown, guint, i)];
  rs_canvas_bar_rows (canvas, &self->parts, shown, self->shown->len, self->axis_title);
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const RsExperimentBars *self = (RsExperimentBars *) chart;
  rs_sheet_set_unit (sheet, self->parts.unit);
  for (guint i = 0; i < self->shown->len; i++) {
    guint index = g_array_index (self->shown, guint, i);
    const RsBarRow *bar = &g_array_index (self->bars, RsBarRow, index);
    const RsBarSource *source = &g_array_index (self->sources, RsBarSource, index);
    if (source->experiment == RS_NOTHING)
      continue;
    g_autofree char *name =
        rs_whole_name (self->aligned_runs->alignment->tree->nodes[source->row].interval);
    rs_sheet_add_row (sheet);
    rs_sheet_put_text (sheet, "name", name);
    rs_sheet_put_text (sheet, "run", bar->label);
    rs_sheet_put (sheet, "value", bar->stacks.host.whole);
    rs_sheet_put_stacks (sheet, &self->parts, &bar->stacks);
    rs_sheet_put (sheet, "tick", bar->mark > 0 ? bar->mark : NAN);
    rs_sheet_put (sheet, "low", bar->high > bar->low ? bar->low : NAN);
    rs_sheet_put (sheet, "high", bar->high > bar->low ? bar->high : NAN);
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  RsExperimentBars *self = (RsExperimentBars *) chart;
  if (region->kind == RS_REGION_LEGEND) {
    if (region->item < self->parts.host.n_parts) {
      rs_hit_add_line (hit, "%s", rs_metric_label (self->parts.host.parts[region->item]));
      rs_hit_add_line (hit, "%s", rs_metric_meaning (self->parts.host.parts[region->item]));
    }
    return;
  }
  guint index = g_array_index (self->shown, guint, region->item);
  const RsBarRow *bar = &g_array_index (self->bars, RsBarRow, index);
  const RsBarSource *source = &g_array_index (self->sources, RsBarSource, index);
  rs_hit_add_line (hit, "%s", bar->label);
  hit->run = source->experiment;
  hit->interval = source->row;
  if (source->experiment == RS_NOTHING)
    return;
  rs_hit_add_value (hit, self->value_label, source->value.median, self->parts.unit, 0);
  if (source->value.n > 1)
    rs_hit_add_line (hit, _ ("Median of %u repeats, from %s to %s"), source->value.n,
                     rs_format (source->value.min, self->parts.unit).text,
                     rs_format (source->value.max, self->parts.unit).text);
  if (self->parts.host.n_parts > 0)
    rs_hit_add_stacks (hit, &self->parts, &bar->stacks, region->part);
}

static void
clear (RsChart *chart)
{
  RsExperimentBars *self = (RsExperimentBars *) chart;
  g_array_unref (self->bars);
  g_array_unref (self->sources);
  g_clear_pointer (&self->shown, g_array_unref);
  g_string_chunk_free (self->strings);
  self->release (self->owner);
}

RsExperimentBars *
rs_experiment_bars_new (const char *title, const char *subtitle, const RsAlignedRuns *aligned_runs)
{
  static const RsChartClass klass = {
    .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear
  };
  RsExperimentBars *self = rs_chart_alloc (&klass, sizeof *self, title, subtitle);
  self->bars = g_array_new (FALSE, FALSE, sizeof (RsBarRow));
  self->sources = g_array_new (FALSE, FALSE, sizeof (RsBarSource));
  self->strings = g_string_chunk_new (256);
  for (guint i = 0; aligned_runs != NULL && i < aligned_runs->n_kinds; i++)
    self->parts.host.parts[self->parts.host.n_parts++] = &aligned_runs->kinds[i];
  return self;
}

RsBarRow *
rs_experiment_bars_add (RsExperimentBars *self, const RsAlignedRuns *aligned_runs,
                        RsBarSource source, const char *label, double factor)
{
  RsBarRow bar = { .label = g_string_chunk_insert (self->strings, label),
                   .stacks.host.whole = source.value.median,
                   .low = factor * source.value.min,
                   .high = factor * source.value.max };
  self->aligned_runs = aligned_runs;
  if (self->parts.host.n_parts > 0)
    bar.stacks.host = rs_aligned_runs_breakdown (aligned_runs, source.row, source.experiment);
  bar.stacks.host.whole *= factor;
  for (guint i = 0; i < self->parts.host.n_parts; i++)
    bar.stacks.host.parts[i] *= factor;
  rs_breakdown_settle (&bar.stacks.host);
  double measured = factor * source.value.median;
  if (fabs (measured - rs_breakdown_extent (&bar.stacks.host)) > 3 * VISIBLE_SHARE * measured)
    bar.mark = measured;
  g_strlcpy (bar.note, rs_format (source.value.median, self->parts.unit).text, sizeof bar.note);
  g_array_append_val (self->bars, bar);
  g_array_append_val (self->sources, source);
  return &g_array_index (self->bars, RsBarRow, self->bars->len - 1);
}
