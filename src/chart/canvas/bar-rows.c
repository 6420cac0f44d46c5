#include "chart/canvas/bar-rows.h"

#include <math.h>
#include <string.h>

#define INDENT 12
#define LABEL_GAP 10
#define NOTE_GAP 6
/* A pitch is the distance from one row to the next, in lines of text. */
#define LEAST_PITCH 1.05
#define LEAST_FIGURE_PITCH 0.9
/* The bars get at least this share of the room beside the labels. Notes lose their last clauses to
 * make that possible. */
#define LEAST_BAR_SHARE 0.35
#define MOST_CLAUSES 4
#define GREATEST_PITCH 3.0

guint
rs_bar_rows_capacity (const RsCanvas *canvas, gboolean has_axis)
{
  double height =
      canvas->area.height - (has_axis ? rs_axis_depth (&(RsAxis){ .title = "" }, canvas) : 0);
  double pitch = canvas->theme->is_figure ? LEAST_FIGURE_PITCH : LEAST_PITCH;
  return (guint) MAX (height / (pitch * canvas->line), 1);
}

static double
row_end (const RsBarRow *row)
{
  return fmax (rs_stacks_extent (&row->stacks),
               fmax (row->mark, row->high > row->low ? row->high : 0));
}

static void
draw_marks (RsCanvas *canvas, const RsAxis *axis, const RsBarRow *row, double middle,
            double thickness)
{
  RsColor ink = canvas->theme->text;
  if (row->mark > 0) {
    double x = rs_axis_place (axis, row->mark);
    double end = rs_axis_place (axis, rs_stacks_extent (&row->stacks));
    rs_canvas_line (canvas, MIN (end, x), middle, x, middle,
                    rs_color_mix (canvas->theme->background, ink, 0.35), 1);
    rs_canvas_line (canvas, x, middle - thickness / 2 - 2, x, middle + thickness / 2 + 2, ink, 2);
  }
  if (row->high > row->low) {
    double low = rs_axis_place (axis, row->low);
    double high = rs_axis_place (axis, row->high);
    rs_canvas_line (canvas, low, middle, high, middle, ink, 1);
    rs_canvas_line (canvas, low, middle - 4, low, middle + 4, ink, 1);
    rs_canvas_line (canvas, high, middle - 4, high, middle + 4, ink, 1);
  }
}

static RsTextStyle
label_style (const RsCanvas *canvas, const RsBarRow *row)
{
  return RS_TEXT_NAME | (row->strong || row->selected ? RS_TEXT_BOLD : 0) |
         (canvas->theme->is_figure ? RS_TEXT_SMALL : 0);
}

/* Cuts a note after its first n clauses. */
static void
keep_clauses (char *note, guint n)
{
  char *end = strstr (note, " · ");
  for (; end != NULL && n > 1; n--)
    end = strstr (end + 1, " · ");
  if (end != NULL)
    *end = '\0';
}

/* How long the longest bar can be, with each note after its bar. */
static double
room_for_bars (RsCanvas *self, const RsBarRow *rows, guint n_rows, double longest, double room)
{
  double width = room;
  for (guint i = 0; i < n_rows; i++) {
    double rest = room - rs_canvas_text_width (self, rows[i].note, RS_TEXT_SMALL) - NOTE_GAP;
    if (row_end (&rows[i]) > 0)
      width = fmin (width, rest * longest / row_end (&rows[i]));
  }
  return width;
}

/* Leaves room for the labels at the left and the notes at the right. */
static RsRect
area_for_bars (RsCanvas *self, RsBarRow *rows, guint n_rows, double longest)
{
  double label_width = 0;
  double label_share = self->theme->is_figure ? 0.44 : 0.36;
  for (guint i = 0; i < n_rows; i++) {
    /* On the screen it is measured in bold, so that selecting a row moves nothing. */
    RsTextStyle style = self->theme->is_figure ? label_style (self, &rows[i]) : RS_TEXT_BOLD;
    label_width = fmax (label_width, INDENT * rows[i].indent +
                                         rs_canvas_text_width (self, rows[i].label, style));
    label_share = rows[i].wide ? 0.52 : label_share;
  }
  RsRect area = self->area;
  double left = MIN (label_width + 1, label_share * area.width) + LABEL_GAP;
  double room = area.width - left;
  area.x += left;
  area.width = room_for_bars (self, rows, n_rows, longest, room);
  for (guint n = MOST_CLAUSES - 1; n > 0 && area.width < LEAST_BAR_SHARE * room; n--) {
    for (guint i = 0; i < n_rows; i++)
      keep_clauses (rows[i].note, n);
    area.width = room_for_bars (self, rows, n_rows, longest, room);
  }
  area.width = fmax (area.width, 1);
  return area;
}

void
rs_canvas_bar_rows (RsCanvas *self, const RsParts *parts, const RsBarRow *given, guint n_rows,
                    const char *axis_title)
{
  g_autofree RsBarRow *rows = g_memdup2 (given, n_rows * sizeof *rows);
  RsAxis axis = { .title = axis_title, .unit = parts->unit, .exact = TRUE };
  for (guint i = 0; i < n_rows; i++)
    rs_axis_include (&axis, row_end (&rows[i]));
  RsRect plot = area_for_bars (self, rows, n_rows, axis.max);
  double depth = axis_title != NULL ? rs_axis_depth (&axis, self) : 0;
  plot.height = MIN (plot.height, n_rows * GREATEST_PITCH * self->line + depth);
  if (axis_title != NULL) {
    plot = rs_canvas_axes (self, plot, &axis, NULL);
  } else {
    axis.max = axis.max > 0 ? axis.max : 1;
    axis.start = plot.x;
    axis.end = plot.x + plot.width;
  }
  double pitch = plot.height / MAX (n_rows, 1);
  double thickness = round (0.7 * pitch);
  for (guint i = 0; i < n_rows; i++) {
    const RsBarRow *row = &rows[i];
    double middle = round (plot.y + (i + 0.5) * pitch);
    double x = self->area.x + INDENT * row->indent;
    RsRect band = { self->area.x - 4, plot.y + i * pitch, self->area.width + 8, pitch };
    if (row->selected)
      rs_canvas_fill (self, band,
                      rs_color_mix (self->theme->background, self->theme->accent, 0.16));
    rs_canvas_add_region (self, band, RS_REGION_ROW, i, RS_NOTHING);
    rs_canvas_text (self, row->label, x, middle, plot.x - LABEL_GAP + 1 - x,
                    label_style (self, row));
    rs_canvas_stacks (self, &axis, middle - thickness / 2, thickness, parts, &row->stacks, i);
    draw_marks (self, &axis, row, middle, thickness);
    rs_canvas_text (self, row->note, rs_axis_place (&axis, row_end (row)) + NOTE_GAP, middle, 0,
                    RS_TEXT_SMALL | RS_TEXT_DIM |
                        (axis_title != NULL && !row->selected ? RS_TEXT_BACKED : 0));
  }
}
