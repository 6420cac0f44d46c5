#include "chart/canvas/canvas.h"

#include <math.h>

#define HATCH_SPACING 6
/* PDF and SVG have no pixels, so there edges snap to a grid that is too fine to see. */
#define LEAST_PRINTED_PIXELS 2

static double
pixels_per_unit (cairo_t *cr)
{
  cairo_matrix_t matrix;
  double device_scale = 1;
  cairo_get_matrix (cr, &matrix);
  cairo_surface_get_device_scale (cairo_get_target (cr), &device_scale, &device_scale);
  cairo_surface_type_t type = cairo_surface_get_type (cairo_get_target (cr));
  gboolean is_printed = type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_SVG;
  return fmax (matrix.xx * device_scale, is_printed ? LEAST_PRINTED_PIXELS : 0);
}

RsCanvas
rs_canvas_make (cairo_t *cr, const RsTheme *theme, RsRect area, GArray *regions)
{
  RsCanvas self = {
    .cr = cr,
    .theme = theme,
    .regions = regions,
    .width = 2 * area.x + area.width,
    .area = area,
    .line = 1.4 * theme->font_size,
    .pixels = pixels_per_unit (cr),
    .layout = pango_cairo_create_layout (cr),
    .font = RS_NOTHING,
  };
  /* Subpixel antialiasing suits only one screen, and would leave coloured fringes in an export. */
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  /* A figure must be laid out alike in its preview and in every format. */
  if (theme->is_figure) {
    cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
    pango_context_set_round_glyph_positions (pango_layout_get_context (self.layout), FALSE);
    pango_context_set_matrix (pango_layout_get_context (self.layout), NULL);
  }
  pango_cairo_context_set_font_options (pango_layout_get_context (self.layout), options);
  cairo_font_options_destroy (options);
  return self;
}

void
rs_canvas_clear (RsCanvas *self)
{
  g_clear_object (&self->layout);
}

void
rs_canvas_set_color (RsCanvas *self, RsColor color, double alpha)
{
  cairo_set_source_rgba (self->cr, color.red, color.green, color.blue, alpha);
}

double
rs_canvas_snap (const RsCanvas *self, double place)
{
  return round (place * self->pixels) / self->pixels;
}

static gboolean
add_snapped_rectangle (RsCanvas *self, RsRect rect)
{
  if (!isfinite (rect.x + rect.y + rect.width + rect.height))
    return FALSE;
  double left = rs_canvas_snap (self, rect.x);
  double top = rs_canvas_snap (self, rect.y);
  cairo_rectangle (self->cr, left, top, rs_canvas_snap (self, rect.x + rect.width) - left,
                   rs_canvas_snap (self, rect.y + rect.height) - top);
  return TRUE;
}

void
rs_canvas_fill (RsCanvas *self, RsRect rect, RsColor color)
{
  rs_canvas_set_color (self, color, 1);
  if (add_snapped_rectangle (self, rect))
    cairo_fill (self->cr);
}

void
rs_canvas_veil (RsCanvas *self, RsRect rect)
{
  rs_canvas_set_color (self, self->theme->background, 0.6);
  if (add_snapped_rectangle (self, rect))
    cairo_fill (self->cr);
}

void
rs_canvas_hatch (RsCanvas *self, RsRect rect)
{
  if (!(rect.width > 0 && rect.height > 0))
    return;
  rs_canvas_fill (self, rect, self->theme->grid);
  if (MIN (rect.width, rect.height) < HATCH_SPACING / 2.0 || !add_snapped_rectangle (self, rect))
    return;
  cairo_save (self->cr);
  cairo_clip (self->cr);
  int n_lines = (int) MIN ((rect.width + rect.height) / HATCH_SPACING, 4000);
  for (int i = 0; i <= n_lines; i++) {
    cairo_move_to (self->cr, rect.x + i * HATCH_SPACING, rect.y);
    cairo_rel_line_to (self->cr, -rect.height, rect.height);
  }
  rs_canvas_set_color (self, self->theme->dim_text, 0.45);
  cairo_set_line_width (self->cr, 1);
  cairo_stroke (self->cr);
  cairo_restore (self->cr);
}

void
rs_canvas_line (RsCanvas *self, double x1, double y1, double x2, double y2, RsColor color,
                double width)
{
  if (!isfinite (x1 + y1 + x2 + y2))
    return;
  /* A vertical or horizontal line is sharp only when it covers whole pixels. */
  if (x1 == x2)
    x1 = x2 = round (x1 - width / 2) + width / 2;
  if (y1 == y2)
    y1 = y2 = round (y1 - width / 2) + width / 2;
  rs_canvas_set_color (self, color, 1);
  cairo_set_line_width (self->cr, width);
  cairo_move_to (self->cr, x1, y1);
  cairo_line_to (self->cr, x2, y2);
  cairo_stroke (self->cr);
}

void
rs_canvas_outline (RsCanvas *self, RsRect rect, RsColor color, double width)
{
  rs_canvas_set_color (self, color, 1);
  cairo_set_line_width (self->cr, width);
  if (add_snapped_rectangle (self, rect))
    cairo_stroke (self->cr);
}

void
rs_canvas_marker_path (RsCanvas *self, double x, double y, double radius, guint shape)
{
  static const struct {
    int corners;
    double turn;
    double size;
  } shapes[] = { { 0, 0, 1 }, { 4, G_PI_4, 1.25 }, { 3, -G_PI_2, 1.35 }, { 4, 0, 1.3 } };
  if (!isfinite (x + y))
    return;
  shape %= G_N_ELEMENTS (shapes);
  cairo_new_sub_path (self->cr);
  if (shapes[shape].corners == 0)
    cairo_arc (self->cr, x, y, radius, 0, 2 * G_PI);
  for (int i = 0; i < shapes[shape].corners; i++) {
    double angle = shapes[shape].turn + 2 * G_PI * i / shapes[shape].corners;
    cairo_line_to (self->cr, x + shapes[shape].size * radius * cos (angle),
                   y + shapes[shape].size * radius * sin (angle));
  }
  cairo_close_path (self->cr);
}

void
rs_canvas_pointer_path (RsCanvas *self, double x, double y)
{
  cairo_move_to (self->cr, x, y);
  cairo_rel_line_to (self->cr, -4, -7);
  cairo_rel_line_to (self->cr, 8, 0);
  cairo_close_path (self->cr);
}

void
rs_canvas_set_dash (RsCanvas *self, guint pattern)
{
  static const double dashes[][4] = { { 6, 3, 6, 3 }, { 2, 2, 2, 2 }, { 8, 2, 2, 2 } };
  cairo_set_dash (self->cr, dashes[(pattern + 2) % G_N_ELEMENTS (dashes)], pattern > 0 ? 4 : 0, 0);
}

void
rs_canvas_add_region (RsCanvas *self, RsRect rect, guint kind, guint item, guint part)
{
  RsRegion region = { rect, kind, item, part };
  g_array_append_val (self->regions, region);
}
