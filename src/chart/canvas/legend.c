#include "chart/canvas/legend.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SWATCH_WIDTH 22
#define VALUE_GAP 7
#define ENTRY_GAP 18
#define SCALE_STEPS 32
/* The largest share of the free area's height that a legend may take. */
#define MOST_HEIGHT 0.4
#define SCALE_WIDTH 128
#define NARROWEST_SCALE 48

GArray *
rs_legend_new (void)
{
  return g_array_new (FALSE, TRUE, sizeof (RsLegendEntry));
}

RsLegendEntry *
rs_legend_add (GArray *legend, const char *label, RsSwatch swatch, RsColor color, guint item)
{
  RsLegendEntry entry = {
    .label = label, .size = INFINITY, .swatch = swatch, .color = color, .item = item
  };
  g_array_append_val (legend, entry);
  return &g_array_index (legend, RsLegendEntry, legend->len - 1);
}

void
rs_legend_entry_set_value (RsLegendEntry *entry, double value, RsUnit unit, double whole)
{
  g_strlcpy (entry->share, whole > 0 ? rs_format (value / whole, RS_UNIT_SHARE).text : "",
             sizeof entry->share);
  g_snprintf (entry->value, sizeof entry->value, "%s%s%s", rs_format (value, unit).text,
              whole > 0 ? " · " : "", entry->share);
}

static void
draw_swatch (RsCanvas *canvas, const RsLegendEntry *entry, double x, double y)
{
  RsRect box = { x + 2, y - 6, 12, 12 };
  if (entry->off) {
    rs_canvas_outline (canvas, box, entry->color, 2);
  } else if (entry->swatch == RS_SWATCH_FILL) {
    rs_canvas_fill (canvas, box, entry->color);
  } else if (entry->swatch == RS_SWATCH_HATCH) {
    rs_canvas_hatch (canvas, box);
  } else if (entry->swatch == RS_SWATCH_POINTER) {
    rs_canvas_pointer_path (canvas, x + 8, y + 3);
    rs_canvas_set_color (canvas, entry->color, 1);
    cairo_fill (canvas->cr);
  } else if (entry->swatch == RS_SWATCH_WHISKER) {
    rs_canvas_line (canvas, x + 1, y, x + 16, y, entry->color, 1);
    rs_canvas_line (canvas, x + 1, y - 4, x + 1, y + 4, entry->color, 1);
    rs_canvas_line (canvas, x + 16, y - 4, x + 16, y + 4, entry->color, 1);
  } else if (entry->swatch == RS_SWATCH_TICK) {
    rs_canvas_line (canvas, x + 8, y - 7, x + 8, y + 7, entry->color, 2);
  } else {
    rs_canvas_set_dash (canvas, entry->dash);
    rs_canvas_line (canvas, x, y, x + 17, y, entry->color, 2);
    rs_canvas_set_dash (canvas, 0);
    if (entry->swatch == RS_SWATCH_MARKED_LINE) {
      rs_canvas_marker_path (canvas, x + 8.5, round (y), 3.5, entry->marker);
      cairo_fill (canvas->cr);
    }
  }
}

typedef struct {
  double label, value; /* widths; the value's includes the gap before it */
  const char *text;    /* of the value */
  const RsLegendEntry *entry;
  double x;
  guint row;
} Place;

static double
width_of (const Place *place)
{
  return SWATCH_WIDTH + place->label + place->value;
}

/* Places the entries in rows that wrap like text, and returns the number of rows. */
static guint
flow (Place *places, guint n, double room)
{
  guint row = 0;
  double x = 0;
  for (guint i = 0; i < n; i++) {
    if (x > 0 && x + width_of (&places[i]) > room) {
      row++;
      x = 0;
    }
    places[i].row = row;
    places[i].x = x;
    x += width_of (&places[i]) + ENTRY_GAP;
  }
  return row + 1;
}

typedef enum {
  DETAIL_VALUES,
  DETAIL_SHARES,
  DETAIL_NONE,
} Detail;

static void
choose_value (RsCanvas *self, const RsLegendEntry *entry, Detail detail, Place *place)
{
  place->text = detail == DETAIL_NONE                                ? ""
                : detail == DETAIL_SHARES && entry->share[0] != '\0' ? entry->share
                                                                     : entry->value;
  place->value = place->text[0] != '\0'
                     ? VALUE_GAP + rs_canvas_text_width (self, place->text, RS_TEXT_SMALL)
                     : 0;
  /* A long value must leave room to recognise the name. */
  if (SWATCH_WIDTH + fmin (place->label, self->area.width / 4) + place->value > self->area.width)
    place->value = 0;
}

static void
draw_entry (RsCanvas *self, const RsLegendEntry *entry, Place place, double y)
{
  double x = self->area.x + place.x;
  place.label = MIN (place.label, self->area.width - SWATCH_WIDTH - place.value);
  draw_swatch (self, entry, x, y);
  rs_canvas_text (self, entry->label, x + SWATCH_WIDTH, y, place.label + 1,
                  RS_TEXT_SMALL | RS_TEXT_NAME | (entry->off ? RS_TEXT_DIM : 0));
  if (place.value > 0)
    rs_canvas_text (self, place.text, x + SWATCH_WIDTH + place.label + VALUE_GAP, y, 0,
                    RS_TEXT_SMALL | RS_TEXT_DIM);
  rs_canvas_add_region (self, (RsRect){ x, y - self->line / 2, width_of (&place), self->line },
                        RS_REGION_LEGEND, entry->item, 0);
}

/* Drops the smallest entries until the rest fit together with a last "and N more". Returns how many
 * are kept. */
static guint
drop_smallest (RsCanvas *self, Place *places, guint n, guint most_rows)
{
  g_autofree char *widest = g_strdup_printf (_ ("and %u more"), n);
  const Place rest = { .label = rs_canvas_text_width (self, widest, RS_TEXT_SMALL) - SWATCH_WIDTH };
  do {
    guint smallest = --n;
    for (guint i = n; i-- > 0;)
      smallest = places[i].entry->size < places[smallest].entry->size ? i : smallest;
    for (guint i = smallest; i < n; i++)
      places[i] = places[i + 1];
    places[n] = rest;
  } while (n > 0 && flow (places, n + 1, self->area.width) > most_rows);
  return n;
}

void
rs_canvas_legend (RsCanvas *self, const GArray *legend)
{
  guint n = legend->len;
  if (n == 0)
    return;
  g_autofree Place *places = g_new0 (Place, n);
  for (guint i = 0; i < n; i++) {
    places[i].entry = &g_array_index (legend, RsLegendEntry, i);
    places[i].label = rs_canvas_text_width (self, places[i].entry->label, RS_TEXT_SMALL);
  }
  /* A figure has closer rows, since nobody needs to hit one with a pointer. */
  double pitch = (self->theme->is_figure ? 0.85 : 1) * self->line;
  guint most_rows = (guint) MAX (MOST_HEIGHT * self->area.height / pitch, 1);
  guint n_rows = G_MAXUINT;
  /* When room is short, drop the values before any name, since the tooltips have the values too. */
  for (Detail detail = DETAIL_VALUES; detail <= DETAIL_NONE && n_rows > most_rows; detail++) {
    for (guint i = 0; i < n; i++)
      choose_value (self, places[i].entry, detail, &places[i]);
    n_rows = flow (places, n, self->area.width);
  }
  /* A figure has no tooltips, so it gets one more row if that lets every entry fit. */
  most_rows += self->theme->is_figure && n_rows == most_rows + 1;
  guint shown = n_rows > most_rows ? drop_smallest (self, places, n, most_rows) : n;

  self->area.height -= (MIN (n_rows, most_rows) - 1) * pitch + 1.3 * self->line;
  double top = self->area.y + self->area.height + 0.8 * self->line;
  for (guint i = 0; i < shown; i++)
    draw_entry (self, places[i].entry, places[i], top + places[i].row * pitch);
  if (shown < n) {
    g_autofree char *rest = g_strdup_printf (_ ("and %u more"), n - shown);
    rs_canvas_text (self, rest, self->area.x + places[shown].x, top + places[shown].row * pitch, 0,
                    RS_TEXT_SMALL | RS_TEXT_DIM);
  }
}

static double
text_then_gap (RsCanvas *canvas, const char *text, double x, double y, RsTextStyle style)
{
  rs_canvas_text (canvas, text, x, y, 0, RS_TEXT_SMALL | style);
  return x + rs_canvas_text_width (canvas, text, RS_TEXT_SMALL) + VALUE_GAP;
}

void
rs_canvas_color_scale (RsCanvas *self, const char *title, const char *low, const char *high,
                       const char *gap_label)
{
  double room = self->area.width - rs_canvas_text_width (self, low, RS_TEXT_SMALL) -
                rs_canvas_text_width (self, high, RS_TEXT_SMALL) - 3 * VALUE_GAP;
  if (gap_label != NULL)
    room -= VALUE_GAP + SWATCH_WIDTH + rs_canvas_text_width (self, gap_label, RS_TEXT_SMALL);
  double indent = rs_canvas_text_width (self, title, RS_TEXT_SMALL) + 2 * VALUE_GAP;
  gboolean has_two_lines = room - indent < NARROWEST_SCALE;
  indent = has_two_lines ? 0 : indent;
  double width = CLAMP (room - indent, NARROWEST_SCALE, SCALE_WIDTH);

  self->area.height -= (1.3 + has_two_lines) * self->line;
  double y = self->area.y + self->area.height + 0.8 * self->line;
  rs_canvas_text (self, title, self->area.x, y, self->area.width, RS_TEXT_SMALL | RS_TEXT_NAME);
  y += has_two_lines * self->line;
  double x = text_then_gap (self, low, self->area.x + indent, y, RS_TEXT_DIM);
  for (int i = 0; i < SCALE_STEPS; i++)
    rs_canvas_fill (self, (RsRect){ x + i * width / SCALE_STEPS, y - 6, width / SCALE_STEPS, 12 },
                    rs_scale_color (self->theme, i / (SCALE_STEPS - 1.0)));
  x = text_then_gap (self, high, x + width + VALUE_GAP, y, RS_TEXT_DIM);
  if (gap_label != NULL) {
    draw_swatch (self, &(RsLegendEntry){ .swatch = RS_SWATCH_HATCH }, x + VALUE_GAP, y);
    text_then_gap (self, gap_label, x + VALUE_GAP + SWATCH_WIDTH, y, 0);
  }
}
