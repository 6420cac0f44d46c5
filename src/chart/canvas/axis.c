#include "chart/canvas/axis.h"

#include <math.h>

#define MAX_TICKS 40
#define TICK_STYLE (RS_TEXT_DIM | RS_TEXT_SMALL | RS_TEXT_NUMBER)
#define TICK_LENGTH 4
#define LABEL_GAP 6
/* A y axis shorter than this many lines of text omits a title that does not fit. */
#define LOW_PANEL 5
/* Cairo's coordinates are fixed-point and overflow far outside the canvas, so values are kept
 * within this many plot lengths of the plot. */
#define FARTHEST_PLACE 50

typedef struct {
  guint n;
  double values[MAX_TICKS];
  RsShortText labels[MAX_TICKS];
  RsUnitScale scale;
} Ticks;

void
rs_axis_include (RsAxis *self, double value)
{
  if (!isfinite (value) || (self->logarithmic && value <= 0))
    return;
  gboolean is_first = self->logarithmic && self->min <= 0;
  self->min = is_first ? value : MIN (self->min, value);
  self->max = is_first ? value : MAX (self->max, value);
}

double
rs_axis_place (const RsAxis *self, double value)
{
  double position = self->logarithmic ? log (value / self->min) / log (self->max / self->min)
                                      : (value - self->min) / (self->max - self->min);
  return self->start +
         CLAMP (position, -FARTHEST_PLACE, FARTHEST_PLACE) * (self->end - self->start);
}

/* Gives an empty or invalid range some width, so that nothing divides by zero. */
static void
mend_range (RsAxis *axis)
{
  if (!isfinite (axis->min) || !isfinite (axis->max) || axis->max < axis->min ||
      (axis->logarithmic && axis->min <= 0))
    axis->min = axis->max = axis->logarithmic ? 1 : 0;
  if (axis->max - axis->min > 1e-9 * MAX (fabs (axis->min), fabs (axis->max)) &&
      axis->max - axis->min > 1e-15)
    return;
  if (fabs (axis->max) < 1e-15) {
    axis->min = axis->logarithmic ? 1e-16 : 0;
    axis->max = axis->logarithmic ? 1e-15 : 1;
  } else {
    double spread = 0.1 * fabs (axis->max);
    axis->min -= spread;
    axis->max += spread;
  }
}

static double
round_step (double least)
{
  double power = pow (10, floor (log10 (least)));
  double leading = least / power;
  return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static void
add_tick (Ticks *ticks, double value, int decimals)
{
  if (ticks->n == MAX_TICKS)
    return;
  double shown = value / ticks->scale.divisor + 0.0;
  char *text = ticks->labels[ticks->n].text;
  if (decimals < 0 || decimals > 9 || fabs (shown) >= 1e10)
    g_snprintf (text, sizeof (RsShortText), "%'.7g", shown);
  else
    g_snprintf (text, sizeof (RsShortText), "%'.*f", decimals, shown);
  ticks->values[ticks->n++] = value;
}

static void
linear_ticks (RsAxis *axis, double wanted, Ticks *ticks)
{
  double divisor = ticks->scale.divisor;
  double step = round_step ((axis->max - axis->min) / divisor / wanted);
  step = axis->whole && divisor == 1 ? MAX (step, 1) : step;
  double low = axis->min / divisor / step;
  double high = axis->max / divisor / step;
  double first = axis->exact ? ceil (low - 1e-6) : floor (low + 1e-6);
  double last = axis->exact ? floor (high + 1e-6) : MAX (ceil (high - 1e-6), first + 1);
  if (!axis->exact) {
    axis->min = first * step * divisor;
    axis->max = last * step * divisor;
  }
  for (int i = 0; i <= MIN (last - first, MAX_TICKS); i++)
    add_tick (ticks, (first + i) * step * divisor, (int) MAX (0, -floor (log10 (step) + 1e-9)));
}

/* The candidates for logarithmic ticks are numbered. Marks 0, 1, 2, 3... stand for 1, 2, 5, 10...,
 * or on a binary axis for 1, 2, 4, 8... */
static double
mark_value (const RsAxis *axis, int mark)
{
  static const double leading[] = { 1, 2, 5 };
  int decade = (int) floor (mark / 3.0);
  return axis->binary ? ldexp (1, mark) : leading[mark - 3 * decade] * pow (10, decade);
}

static void
logarithmic_ticks (RsAxis *axis, double wanted, Ticks *ticks)
{
  double divisor = ticks->scale.divisor;
  int first =
      (int) floor (axis->binary ? log2 (axis->min / divisor) : 3 * log10 (axis->min / divisor)) - 2;
  while (mark_value (axis, first + 1) * divisor <= axis->min * (1 + 1e-9))
    first++;
  int last = first + 1;
  while (mark_value (axis, last) * divisor < axis->max * (1 - 1e-9))
    last++;
  if (!axis->exact) {
    axis->min = mark_value (axis, first) * divisor;
    axis->max = mark_value (axis, last) * divisor;
  }
  int stride = (int) ceil ((last - first) / (1.5 * wanted));
  stride = axis->binary || stride == 1 ? stride : 3 * ((stride + 2) / 3);
  for (int mark = first; mark <= last; mark++) {
    double value = mark_value (axis, mark) * divisor;
    if (mark % stride == 0 && value >= axis->min * (1 - 1e-9) && value <= axis->max * (1 + 1e-9) &&
        !(axis->whole && value < 1))
      add_tick (ticks, value, -1);
  }
}

static void
choose_ticks (RsAxis *axis, double wanted, Ticks *ticks)
{
  mend_range (axis);
  ticks->n = 0;
  ticks->scale = rs_unit_scale (axis->unit, MAX (fabs (axis->min), fabs (axis->max)));
  /* An exact axis is not widened to round numbers, so it needs a finer step to get two ticks. */
  wanted = CLAMP (wanted, axis->exact ? 2.5 : 1, 9);
  if (axis->bare)
    return;
  if (axis->logarithmic)
    logarithmic_ticks (axis, wanted, ticks);
  else
    linear_ticks (axis, wanted, ticks);
  if (axis->ticks == NULL)
    return;
  ticks->scale = (RsUnitScale){ 1, "" };
  ticks->n = MIN (axis->ticks->len, MAX_TICKS);
  for (guint i = 0; i < ticks->n; i++) {
    ticks->values[i] = g_array_index (axis->ticks, double, i);
    ticks->labels[i] = axis->format (ticks->values[i]);
  }
}

static void
draw_title (RsCanvas *canvas, const RsAxis *axis, const Ticks *ticks, double x, double y,
            double room, RsTextStyle style)
{
  if (axis->title == NULL)
    return;
  const char *symbol = ticks->scale.symbol;
  g_autofree char *title = symbol[0] == '\0' ? g_strdup (axis->title)
                           : axis->title[0] == '\0'
                               ? g_strdup (symbol)
                               : g_strdup_printf ("%s (%s)", axis->title, symbol);
  /* Where the whole title does not fit, only the unit is kept, since the legend names the
   * quantity. */
  gboolean fits = rs_canvas_text_width (canvas, title, RS_TEXT_SMALL) <= room;
  gboolean is_low = !fits && (symbol[0] != '\0' || room < LOW_PANEL * canvas->line);
  rs_canvas_text (canvas, is_low ? symbol : title, x, y, room,
                  style | RS_TEXT_CENTRE | RS_TEXT_DIM | RS_TEXT_SMALL | RS_TEXT_NAME);
}

double
rs_axis_depth (const RsAxis *self, const RsCanvas *canvas)
{
  if (self->unlabelled)
    return 0.4 * canvas->line;
  return TICK_LENGTH + canvas->line * (self->title != NULL ? 1.9 : 1);
}

/* Draws the labels, and returns the room they take. */
static double
draw_y_labels (RsCanvas *canvas, RsRect plot, RsAxis *y, Ticks *ticks)
{
  choose_ticks (y, plot.height / (1.6 * canvas->line), ticks);
  y->start = plot.y + plot.height;
  y->end = plot.y;
  double widest = 0;
  for (guint i = 0; i < ticks->n && !y->unlabelled; i++) {
    double width = rs_canvas_text_width (canvas, ticks->labels[i].text, TICK_STYLE);
    widest = MAX (widest, width);
  }
  double margin = MAX (y->margin, widest + 8 + (y->title != NULL ? 1.15 * canvas->line : 0));
  double free_above = INFINITY;
  for (guint i = 0; i < ticks->n && !y->unlabelled; i++) {
    double place = rs_axis_place (y, ticks->values[i]);
    if (place > free_above)
      continue;
    rs_canvas_text (canvas, ticks->labels[i].text, plot.x + margin - 6, place, 0,
                    RS_TEXT_RIGHT | TICK_STYLE);
    free_above = place - 0.7 * canvas->line;
  }
  draw_title (canvas, y, ticks, plot.x + 0.4 * canvas->line, plot.y + plot.height / 2,
              plot.height + canvas->line, RS_TEXT_UPWARDS);
  return y->margin = round (margin);
}

/* Returns the smallest n for which labelling every nth tick keeps the labels apart. */
static guint
choose_label_stride (RsCanvas *canvas, const RsAxis *x, const Ticks *ticks)
{
  double lefts[MAX_TICKS];
  double rights[MAX_TICKS];
  for (guint i = 0; i < ticks->n; i++) {
    double width = rs_canvas_text_width (canvas, ticks->labels[i].text, TICK_STYLE);
    rights[i] = fmin (rs_axis_place (x, ticks->values[i]) + width / 2, canvas->width);
    lefts[i] = rights[i] - width;
  }
  guint stride = 1;
  for (guint i = 1; i < ticks->n;) {
    gboolean meets = lefts[i] < rights[i - stride] + LABEL_GAP;
    i = meets ? ++stride : i + stride;
  }
  return stride;
}

static void
draw_x_axis (RsCanvas *canvas, RsRect plot, RsAxis *x, double title_room)
{
  Ticks ticks;
  double bottom = plot.y + plot.height;
  choose_ticks (x, plot.width / (3.8 * canvas->line), &ticks);
  x->start = plot.x;
  x->end = plot.x + plot.width;
  guint stride = x->unlabelled ? 1 : choose_label_stride (canvas, x, &ticks);
  /* The caller's ticks may be bunched together. If their labels collide, use round ticks, which are
   * evenly spread. */
  if (stride > 1 && x->ticks != NULL) {
    x->ticks = NULL;
    choose_ticks (x, plot.width / (3.8 * canvas->line), &ticks);
    stride = choose_label_stride (canvas, x, &ticks);
  }
  for (guint i = 0; i < ticks.n; i++) {
    double place = rs_axis_place (x, ticks.values[i]);
    rs_canvas_line (canvas, place, plot.y, place, bottom + TICK_LENGTH, canvas->theme->grid, 1);
    if (!x->unlabelled && i % stride == 0)
      rs_canvas_text (canvas, ticks.labels[i].text, place, bottom + TICK_LENGTH + canvas->line / 2,
                      0, RS_TEXT_CENTRE | TICK_STYLE);
  }
  if (!x->unlabelled)
    draw_title (canvas, x, &ticks, plot.x + plot.width / 2,
                bottom + TICK_LENGTH + 1.4 * canvas->line, title_room, 0);
}

RsRect
rs_canvas_axes (RsCanvas *self, RsRect area, RsAxis *x, RsAxis *y)
{
  double headroom = y != NULL ? 0.35 * self->line : 0;
  RsRect plot = { area.x, round (area.y + headroom), area.width - 0.7 * self->line,
                  round (MAX (area.height - headroom - rs_axis_depth (x, self), 1)) };
  Ticks ticks = { 0 };
  double margin = y != NULL ? draw_y_labels (self, plot, y, &ticks) : 0;
  plot.x = round (plot.x + margin);
  plot.width = round (MAX (plot.width - margin, 1));
  for (guint i = 0; i < ticks.n; i++) {
    double place = rs_axis_place (y, ticks.values[i]);
    rs_canvas_line (self, plot.x, place, plot.x + plot.width, place, self->theme->grid, 1);
  }
  /* Without a y axis, the title may extend under the row labels beside the plot. */
  draw_x_axis (self, plot, x, y != NULL ? plot.width : fmin (2 * plot.width, self->area.width));
  double bottom = plot.y + plot.height + 0.5;
  rs_canvas_line (self, plot.x, bottom, plot.x + plot.width, bottom,
                  rs_color_mix (self->theme->grid, self->theme->dim_text, 0.6), 1);
  return plot;
}
