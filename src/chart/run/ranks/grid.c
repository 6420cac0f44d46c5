/* Ranks where they stand in the process grid. The last two dimensions make a plane, and any
 * others make slices side by side. */
#include "chart/run/ranks/charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/legend.h"
#include "chart/run/ranks/ranks-chart.h"

#define WIDEST_CELL 150
#define SLICE_GAP 12
#define MOST_LABELLED_SLICES 64

typedef struct {
  RsRanksChart base;
  gboolean wraps; /* there is one dimension, which wraps into rows */
  guint n_slices, n_rows, n_columns;
  guint slices_across;
  double cell_width, cell_height, label_height, gap;
} Grid;

/* Fills `extents` with the dimensions of the process grid that are above 1, and returns their
 * number. It is 0 if the run has no grid or lacks some ranks. */
static guint
true_extents (const RsRun *run, guint *extents)
{
  guint n = 0;
  for (guint i = 0; i < run->n_dimensions && rs_run_is_complete (run); i++)
    if (run->grid[i] > 1)
      extents[n++] = run->grid[i];
  return n;
}

/* Returns "(1, 0, 2)", with an asterisk for each of the last `n_free` coordinates. */
static char *
coordinates_of (const RsRun *run, guint slot, guint n_free)
{
  guint extents[RS_MAX_GRID_DIMENSIONS];
  guint n = true_extents (run, extents);
  GString *text = g_string_new (")");
  for (guint i = n; i-- > 0; slot /= extents[i]) {
    g_string_prepend (text,
                      i + n_free >= n ? "∗" : rs_format (slot % extents[i], RS_UNIT_NONE).text);
    g_string_prepend (text, i > 0 ? ", " : "(");
  }
  return g_string_free (text, FALSE);
}

/* Tries each number of slices per row, or each width at which to wrap, and keeps the one with the
 * largest cells. */
static void
arrange (Grid *self, const RsCanvas *canvas)
{
  guint n = self->base.run->n_slots;
  self->label_height =
      self->n_slices > 1 && self->n_slices <= MOST_LABELLED_SLICES ? canvas->line : 0;
  self->gap = self->n_slices <= MOST_LABELLED_SLICES ? SLICE_GAP : 2;
  double best = -INFINITY;
  for (guint across = 1; across <= (self->wraps ? 2 * n : self->n_slices);
       across = self->wraps ? 2 * across : across + 1) {
    guint columns = self->wraps ? MIN (across, n) : self->n_columns;
    g_assert (columns > 0);
    guint rows = self->wraps ? (n + columns - 1) / columns : self->n_rows;
    guint slices_across = self->wraps ? 1 : across;
    guint slices_down = (self->n_slices + slices_across - 1) / slices_across;
    double width =
        MIN ((canvas->area.width - self->gap * (slices_across - 1)) / (slices_across * columns),
             WIDEST_CELL);
    double height =
        MIN ((canvas->area.height - (self->label_height + self->gap / 2) * slices_down) /
                 (slices_down * rows),
             0.7 * WIDEST_CELL);
    /* A few ranks read best in a single row. */
    gboolean is_legible = !canvas->theme->is_figure || width > 3.3 * canvas->line;
    double merit =
        self->wraps && rows == 1 && n <= 16 && is_legible ? INFINITY : MIN (width / 1.4, height);
    if (merit > best) {
      best = merit;
      self->n_columns = columns;
      self->n_rows = rows;
      self->slices_across = slices_across;
      self->cell_width = MAX (MIN (width, 2 * height), 0.01);
      self->cell_height = MAX (MIN (height, 1.5 * width), 0.01);
    }
  }
}

static void
draw_cell (const Grid *self, RsCanvas *canvas, guint slot, RsRect cell)
{
  const RsRanksChart *base = &self->base;
  const RsRankSet *chosen = rs_view_get_ranks (base->view);
  double value = base->values[slot];
  double span = base->spread.max - base->spread.min;
  RsColor color =
      isnan (value)
          ? canvas->theme->grid
          : rs_scale_color (canvas->theme, span > 1e-12 ? (value - base->spread.min) / span : 0.5);
  if (!rs_rank_set_has (chosen, slot))
    color = rs_color_mix (color, canvas->theme->background, 0.6);
  if (isnan (value))
    rs_canvas_hatch (canvas, cell);
  else
    rs_canvas_fill (canvas, cell, color);
  if (chosen != NULL && rs_rank_set_has (chosen, slot) && cell.height > 8)
    rs_canvas_outline (canvas, (RsRect){ cell.x + 1, cell.y + 1, cell.width - 2, cell.height - 2 },
                       canvas->theme->text, 2);

  gboolean has_room_for_value = cell.width > 3.2 * canvas->line && cell.height > 1.8 * canvas->line;
  if (cell.width < 1.7 * canvas->line || cell.height < 0.9 * canvas->line)
    return;
  double x = cell.x + cell.width / 2;
  double y = cell.y + cell.height / 2;
  RsColor ink = rs_color_for_text_on (color);
  rs_canvas_colored_text (canvas, rs_format (base->run->ranks[slot].number, RS_UNIT_NONE).text, x,
                          y - 0.43 * canvas->line * has_room_for_value, 0,
                          RS_TEXT_CENTRE | RS_TEXT_SMALL | (has_room_for_value ? RS_TEXT_BOLD : 0),
                          ink);
  if (has_room_for_value)
    rs_canvas_colored_text (canvas, rs_format (value, base->metric->unit).text, x,
                            y + 0.43 * canvas->line, cell.width, RS_TEXT_CENTRE | RS_TEXT_SMALL,
                            ink);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  Grid *self = (Grid *) chart;
  const RsRanksChart *base = &self->base;
  rs_canvas_color_scale (canvas, rs_metric_label (base->metric),
                         rs_format (base->spread.min, base->metric->unit).text,
                         rs_format (base->spread.max, base->metric->unit).text,
                         base->spread.n < base->run->n_slots ? _ ("Not run") : NULL);
  arrange (self, canvas);

  guint per_slice = self->n_rows * self->n_columns;
  g_assert (self->slices_across > 0 && self->n_columns > 0);
  RsRect plane = { 0, 0, self->n_columns * self->cell_width, self->n_rows * self->cell_height };
  double margin =
      (canvas->area.width - self->slices_across * (plane.width + self->gap) + self->gap) / 2;
  double seam = self->cell_height > 9;
  for (guint slice = 0; slice < self->n_slices; slice++) {
    guint row = slice / self->slices_across;
    plane.x = canvas->area.x + margin + (slice % self->slices_across) * (plane.width + self->gap);
    plane.y = canvas->area.y + self->label_height +
              row * (plane.height + self->label_height + self->gap / 2);
    if (self->label_height > 0) {
      g_autofree char *label = coordinates_of (base->run, slice * per_slice, 2);
      rs_canvas_text (canvas, label, plane.x, plane.y - self->label_height / 2,
                      plane.width + self->gap, RS_TEXT_SMALL | RS_TEXT_DIM);
    }
    for (guint i = 0; i < per_slice && slice * per_slice + i < base->run->n_slots; i++) {
      guint cell_row = i / self->n_columns;
      draw_cell (self, canvas, slice * per_slice + i,
                 (RsRect){ plane.x + (i % self->n_columns) * self->cell_width,
                           plane.y + cell_row * self->cell_height, self->cell_width - seam,
                           self->cell_height - seam });
    }
    rs_canvas_add_region (canvas, plane, RS_REGION_OWN, slice, 0);
  }
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const Grid *self = (Grid *) chart;
  g_assert (self->n_columns > 0 && self->n_rows > 0);
  for (guint slot = 0; slot < self->base.run->n_slots; slot++) {
    guint row = slot / self->n_columns;
    guint slice = row / self->n_rows;
    rs_ranks_chart_add_row (&self->base, slot, sheet);
    rs_sheet_put (sheet, "slice", slice);
    rs_sheet_put (sheet, "row", row % self->n_rows);
    rs_sheet_put (sheet, "column", slot % self->n_columns);
    rs_sheet_put (sheet, "value", self->base.values[slot]);
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  Grid *self = (Grid *) chart;
  guint row = MIN ((guint) ((y - region->rect.y) / self->cell_height), self->n_rows - 1);
  guint column = MIN ((guint) ((x - region->rect.x) / self->cell_width), self->n_columns - 1);
  guint slot = (region->item * self->n_rows + row) * self->n_columns + column;
  if (slot >= self->base.run->n_slots)
    return;
  rs_ranks_chart_name_rank (&self->base, slot, hit);
  if (!self->wraps) {
    g_autofree char *coordinates = coordinates_of (self->base.run, slot, 0);
    rs_hit_add_line (hit, _ ("At %s in the grid"), coordinates);
  }
  rs_hit_add_value (hit, rs_metric_label (self->base.metric), self->base.values[slot],
                    self->base.metric->unit, 0);
}

RsChart *
rs_grid_chart_new (const RsChartRequest *request)
{
  static const RsChartClass klass = {
    .draw = draw, .tabulate = tabulate, .describe = describe, .clear = rs_ranks_chart_clear
  };
  RsChart *refusal = rs_ranks_chart_refusal (request);
  if (refusal != NULL)
    return refusal;
  const RsRun *run = rs_view_get_run (request->view);
  guint extents[RS_MAX_GRID_DIMENSIONS];
  guint n = true_extents (run, extents);
  g_autoptr (GString) shape = g_string_new (NULL);
  for (guint i = 0; i < n; i++)
    g_string_append_printf (shape, "%s%u", i > 0 ? " × " : "", extents[i]);
  g_autofree char *what = n > 1 ? g_strdup_printf (_ ("process grid %s"), shape->str)
                                : g_strdup (_ ("ranks in order, row by row"));

  Grid *self = rs_ranks_chart_alloc (&klass, sizeof *self, request, NULL, what);
  self->wraps = n < 2;
  self->n_columns = n > 1 ? extents[n - 1] : run->n_slots;
  self->n_rows = n > 1 ? extents[n - 2] : 1;
  self->n_slices = run->n_slots / (self->n_rows * self->n_columns);
  return &self->base.parent;
}
