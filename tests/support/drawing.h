/* Draws charts, and measures what was drawn. Inline, so that only the tests of charts need Cairo.
 */
#pragma once

#include <math.h>
#include <string.h>

#include "chart/canvas/chart.h"

typedef cairo_surface_t RsPicture;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsPicture, cairo_surface_destroy)

static inline RsPicture *
rs_picture_new (RsChart *chart, int width, int height, gboolean dark)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_t *cr = cairo_create (surface);
  RsTheme theme = rs_theme (dark);
  rs_chart_draw (chart, cr, width, height, &theme);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static inline void
rs_assert_draws (RsChart *chart, int width, int height, gboolean dark)
{
  cairo_surface_destroy (rs_picture_new (chart, width, height, dark));
}

static inline guint32
rs_picture_pixel (RsPicture *self, int x, int y)
{
  guint32 pixel;
  gsize at = (gsize) y * (gsize) cairo_image_surface_get_stride (self) + (gsize) x * sizeof pixel;
  memcpy (&pixel, cairo_image_surface_get_data (self) + at, sizeof pixel);
  return pixel & 0xFFFFFF;
}

static inline gboolean
rs_picture_has_color (RsPicture *self, int x, int y, RsColor color)
{
  guint32 pixel = rs_picture_pixel (self, x, y);
  return fabs ((pixel >> 16) - 255 * color.red) < 1.5 &&
         fabs (((pixel >> 8) & 0xFF) - 255 * color.green) < 1.5 &&
         fabs ((pixel & 0xFF) - 255 * color.blue) < 1.5;
}

/* The pixels of one colour. */
typedef struct {
  double area;
  double width; /* the most in any row */
  int left;     /* the x of the first such pixel in that row */
} RsInk;

/* Measures the pixels of one colour. A pixel counts only if the chart's hit there matches `wanted`
 * in each of interval, slot and run that is not RS_NOTHING. This leaves out the legend. */
static inline RsInk
rs_picture_ink (RsPicture *self, RsChart *chart, RsColor color, RsHit wanted)
{
  RsInk ink = { 0 };
  for (int y = 0; y < cairo_image_surface_get_height (self); y++) {
    RsInk row = { 0 };
    for (int x = 0; x < cairo_image_surface_get_width (self); x++) {
      if (!rs_picture_has_color (self, x, y, color))
        continue;
      g_auto (RsHit) hit = { 0 };
      rs_chart_hit (chart, x + 0.5, y + 0.5, &hit);
      if ((wanted.interval != RS_NOTHING && hit.interval != wanted.interval) ||
          (wanted.slot != RS_NOTHING && hit.slot != wanted.slot) ||
          (wanted.run != RS_NOTHING && hit.run != wanted.run))
        continue;
      row.left = row.width++ == 0 ? x : row.left;
    }
    row.area = ink.area += row.width;
    ink = row.width > ink.width ? row : ink;
  }
  return ink;
}

#define RS_ON_INTERVAL(n) ((RsHit){ .interval = (n), .slot = RS_NOTHING, .run = RS_NOTHING })
#define RS_ON_SLOT(n) ((RsHit){ .interval = RS_NOTHING, .slot = (n), .run = RS_NOTHING })
#define RS_ON_RUN(n) ((RsHit){ .interval = RS_NOTHING, .slot = RS_NOTHING, .run = (n) })
#define RS_ANYWHERE RS_ON_RUN (RS_NOTHING)

static inline RsColor
rs_light_color (RsRole role)
{
  RsTheme theme = rs_theme (FALSE);
  return rs_role_color (&theme, role, 0);
}

static inline guint
rs_pictures_differ_in (RsPicture *self, RsPicture *other)
{
  guint n_pixels = 0;
  for (int y = 0; y < cairo_image_surface_get_height (self); y++)
    for (int x = 0; x < cairo_image_surface_get_width (self); x++)
      n_pixels += rs_picture_pixel (self, x, y) != rs_picture_pixel (other, x, y);
  return n_pixels;
}

/* Finds the first point of a coarse grid whose tooltip has this text. */
static inline gboolean
rs_chart_find_tooltip (RsChart *chart, int width, int height, const char *text, int *x, int *y)
{
  for (*y = 2; *y < height; *y += 6) {
    for (*x = 2; *x < width; *x += 6) {
      g_auto (RsHit) hit = { 0 };
      if (rs_chart_hit (chart, *x, *y, &hit) && strstr (hit.tooltip->str, text) != NULL)
        return TRUE;
    }
  }
  return FALSE;
}
