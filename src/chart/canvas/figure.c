#include "chart/canvas/figure.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/chart-private.h"

/* By default, a figure larger than this gets larger text instead of more content, so that it stays
 * legible when it is scaled down. */
#define NATURAL_WIDTH 800.0
#define NATURAL_HEIGHT 450.0
/* A figure in pixels keeps the text size of the screen down to this size, and gets smaller text
 * below it. */
#define LEAST_WIDTH 400.0
#define LEAST_HEIGHT 270.0
#define SMALLEST_DEFAULT_FONT 7
#define EXTRA_LINE_HEIGHT 48.0

static const struct {
  const char *id;
  double points;
} units[] = {
  [RS_LENGTH_PIXELS] = { "px", 1 },
  [RS_LENGTH_MILLIMETRES] = { "mm", 72 / 25.4 },
  [RS_LENGTH_INCHES] = { "in", 72 },
};

const char *
rs_length_unit_id (RsLengthUnit unit)
{
  return units[unit].id;
}

gboolean
rs_length_unit_find (const char *id, RsLengthUnit *unit)
{
  for (guint i = 0; i < G_N_ELEMENTS (units); i++) {
    if (g_strcmp0 (units[i].id, id) == 0) {
      *unit = i;
      return TRUE;
    }
  }
  return FALSE;
}

double
rs_length_unit_points (RsLengthUnit unit)
{
  return units[unit].points;
}

double
rs_length_unit_per_millimetre (RsLengthUnit unit)
{
  return units[RS_LENGTH_MILLIMETRES].points / units[unit].points;
}

const RsFigurePreset *
rs_figure_preset_at (guint index)
{
  static const RsFigurePreset presets[] = {
    { "screen",
      N_ ("Screen"),
      { RS_FIGURE_DEFAULT_WIDTH, RS_FIGURE_DEFAULT_HEIGHT, RS_LENGTH_PIXELS } },
    { "one-column", N_ ("One Column"), { 86, 60, RS_LENGTH_MILLIMETRES } },
    { "two-columns", N_ ("Two Columns"), { 178, 100, RS_LENGTH_MILLIMETRES } },
    { "slide", N_ ("Slide"), { 338, 190, RS_LENGTH_MILLIMETRES } },
  };
  return index < G_N_ELEMENTS (presets) ? &presets[index] : NULL;
}

static gboolean
is_allowed (double length, RsLengthUnit unit)
{
  if (unit == RS_LENGTH_PIXELS)
    return length == floor (length) && length >= RS_FIGURE_LEAST_SIZE &&
           length <= RS_FIGURE_GREATEST_SIZE;
  double millimetres = length * (units[unit].points / units[RS_LENGTH_MILLIMETRES].points);
  return millimetres >= RS_FIGURE_LEAST_MILLIMETRES &&
         millimetres <= RS_FIGURE_GREATEST_MILLIMETRES;
}

gboolean
rs_figure_size_parse (const char *text, RsFigureSize *size)
{
  for (guint i = 0; rs_figure_preset_at (i) != NULL; i++) {
    if (g_str_equal (rs_figure_preset_at (i)->name, text)) {
      *size = rs_figure_preset_at (i)->size;
      return TRUE;
    }
  }
  char *end = NULL;
  *size = (RsFigureSize){ .width = g_ascii_strtod (text, &end) };
  if (g_ascii_tolower (*end) != 'x')
    return FALSE;
  size->height = g_ascii_strtod (end + 1, &end);
  return (*end == '\0' || rs_length_unit_find (end, &size->unit)) &&
         is_allowed (size->width, size->unit) && is_allowed (size->height, size->unit);
}

static double
label_size (void)
{
  return RS_SMALL_TYPE * rs_theme (FALSE).font_size;
}

static double
choose_font_size (RsFigureSize size)
{
  double width = size.width * units[size.unit].points;
  double height = size.height * units[size.unit].points;
  double scale = fmin (width / NATURAL_WIDTH, height / NATURAL_HEIGHT);
  /* Text that suits paper is too small for a screen. */
  if (size.unit == RS_LENGTH_PIXELS)
    scale = fmax (scale, fmin (1, fmin (width / LEAST_WIDTH, height / LEAST_HEIGHT)));
  return fmax (scale * label_size (), SMALLEST_DEFAULT_FONT);
}

RsFigureSpec
rs_figure_settle (const RsFigureSpec *self, const RsChart *chart)
{
  RsFigureSpec settled = *self;
  if (!(self->size.width > 0 && self->size.height > 0))
    settled.size =
        (RsFigureSize){ RS_FIGURE_DEFAULT_WIDTH,
                        fmin (RS_FIGURE_DEFAULT_HEIGHT + EXTRA_LINE_HEIGHT * chart->extra_lines,
                              RS_FIGURE_GREATEST_SIZE),
                        RS_LENGTH_PIXELS };
  settled.dpi = self->dpi > 0 ? self->dpi : RS_FIGURE_DEFAULT_DPI;
  settled.font_size = self->font_size > 0 ? self->font_size : choose_font_size (settled.size);
  return settled;
}

/* The figure in drawing units. */
static RsRect
measure (const RsFigureSpec *settled)
{
  double factor = units[settled->size.unit].points * label_size () / settled->font_size;
  return (RsRect){ 0, 0, settled->size.width * factor, settled->size.height * factor };
}

void
rs_figure_draw (const RsFigureSpec *self, RsChart *chart, cairo_t *cr)
{
  RsFigureSpec settled = rs_figure_settle (self, chart);
  RsRect page = measure (&settled);
  RsTheme theme = rs_theme (FALSE);
  theme.is_figure = TRUE;
  theme.wording = self->wording;
  cairo_save (cr);
  cairo_scale (cr, settled.font_size / label_size (), settled.font_size / label_size ());
  rs_chart_draw (chart, cr, page.width, page.height, &theme);
  cairo_restore (cr);
}

/* What a chart shows depends on its size, so this draws it to a dummy surface to find out. */
static void
lay_out (const RsFigureSpec *self, RsChart *chart)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create (surface);
  rs_figure_draw (self, chart, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

RsTable *
rs_figure_tabulate (const RsFigureSpec *self, RsChart *chart)
{
  RsSheet *sheet = rs_sheet_new ();
  lay_out (self, chart);
  if (!rs_chart_is_message (chart))
    chart->klass->tabulate (chart, sheet);
  return rs_sheet_finish (sheet);
}

GStrv
rs_figure_list_names (const RsFigureSpec *self, RsChart *chart)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  lay_out (self, chart);
  for (guint i = 0; i < chart->texts->len; i++) {
    const RsDrawnText *drawn = &g_array_index (chart->texts, RsDrawnText, i);
    if (drawn->is_name && g_hash_table_add (seen, drawn->text))
      g_strv_builder_add (names, drawn->text);
  }
  return g_strv_builder_end (names);
}

gboolean
rs_figure_is_crowded (const RsFigureSpec *self, const RsChart *chart)
{
  RsFigureSpec settled = rs_figure_settle (self, chart);
  RsRect page = measure (&settled);
  const RsDrawnText *texts = (const RsDrawnText *) chart->texts->data;
  for (guint i = 0; i < chart->texts->len; i++) {
    RsRect ink = texts[i].ink;
    if (ink.x < 0 || ink.y < 0 || ink.x + ink.width > page.width ||
        ink.y + ink.height > page.height)
      return TRUE;
    for (guint other = 0; other < i; other++)
      if (rs_rects_overlap (ink, texts[other].ink))
        return TRUE;
  }
  return FALSE;
}
