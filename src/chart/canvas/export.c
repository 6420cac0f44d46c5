#include "chart/canvas/export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "core/base/error.h"

#define POINTS_PER_INCH 72
#define INCHES_PER_METRE (1000 / 25.4)
/* The signature and the IHDR chunk. */
#define PNG_HEADER_SIZE 33

gboolean
rs_image_format_for_path (const char *path, RsImageFormat *format)
{
  static const char *const endings[] = {
    [RS_IMAGE_PNG] = ".png", [RS_IMAGE_SVG] = ".svg", [RS_IMAGE_PDF] = ".pdf"
  };
  const char *dot = path != NULL ? strrchr (path, '.') : NULL;
  for (guint i = 0; dot != NULL && i < G_N_ELEMENTS (endings); i++) {
    if (g_ascii_strcasecmp (dot, endings[i]) == 0) {
      *format = i;
      return TRUE;
    }
  }
  return FALSE;
}

RsFigureSize
rs_figure_count_pixels (const RsFigureSpec *self, const RsChart *chart)
{
  RsFigureSpec settled = rs_figure_settle (self, chart);
  RsFigureSize size = settled.size;
  double factor = size.unit == RS_LENGTH_PIXELS
                      ? 1
                      : rs_length_unit_points (size.unit) * settled.dpi / POINTS_PER_INCH;
  return (RsFigureSize){ round (size.width * factor), round (size.height * factor),
                         RS_LENGTH_PIXELS };
}

static cairo_status_t
write_bytes (void *stream, const unsigned char *bytes, unsigned int length)
{
  fwrite (bytes, 1, length, stream);
  return CAIRO_STATUS_SUCCESS;
}

/* Word processors read the size on paper from the pHYs chunk, which Cairo cannot write. */
static void
write_resolution (double dpi, FILE *stream)
{
  guint32 per_metre = GUINT32_TO_BE ((guint32) lround (dpi * INCHES_PER_METRE));
  guint8 chunk[21] = { 0, 0, 0, 9, 'p', 'H', 'Y', 's', [16] = 1 };
  memcpy (chunk + 8, &per_metre, 4);
  memcpy (chunk + 12, &per_metre, 4);
  guint32 sum = GUINT32_TO_BE ((guint32) crc32 (0, chunk + 4, 13));
  memcpy (chunk + 17, &sum, 4);
  fwrite (chunk, 1, sizeof chunk, stream);
}

typedef struct {
  FILE *stream;
  double dpi; /* 0 for a picture without a size on paper */
  gsize n_written;
} Png;

static cairo_status_t
write_png_bytes (void *data, const unsigned char *bytes, unsigned int length)
{
  Png *png = data;
  gsize of_header =
      png->n_written < PNG_HEADER_SIZE ? MIN (PNG_HEADER_SIZE - png->n_written, length) : 0;
  fwrite (bytes, 1, of_header, png->stream);
  if (png->dpi > 0 && of_header > 0 && png->n_written + of_header == PNG_HEADER_SIZE)
    write_resolution (png->dpi, png->stream);
  fwrite (bytes + of_header, 1, length - of_header, png->stream);
  png->n_written += length;
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (RsImageFormat format, RsFigureSize size, FILE *stream)
{
  double width = size.width * rs_length_unit_points (size.unit);
  double height = size.height * rs_length_unit_points (size.unit);
  if (format == RS_IMAGE_PNG)
    return cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) width, (int) height);
  if (format == RS_IMAGE_PDF)
    return cairo_pdf_surface_create_for_stream (write_bytes, stream, width, height);
  cairo_surface_t *svg = cairo_svg_surface_create_for_stream (write_bytes, stream, width, height);
  cairo_svg_surface_set_document_unit (svg, CAIRO_SVG_UNIT_PT);
  return svg;
}

gboolean
rs_figure_write (const RsFigureSpec *self, RsChart *chart, RsImageFormat format, FILE *stream,
                 GError **error)
{
  RsFigureSpec figure = rs_figure_settle (self, chart);
  RsFigureSize size = format == RS_IMAGE_PNG ? rs_figure_count_pixels (self, chart) : figure.size;
  if (fmax (size.width, size.height) > RS_FIGURE_GREATEST_SIZE)
    return rs_fail (error, RS_ERROR_USAGE,
                    _ ("a PNG has at most %d pixels on a side; choose a lower resolution"),
                    RS_FIGURE_GREATEST_SIZE);
  Png png = { stream, size.unit != figure.size.unit ? figure.dpi : 0, 0 };
  cairo_surface_t *surface = create_surface (format, size, stream);
  cairo_t *cr = cairo_create (surface);
  /* Rounding to whole pixels may leave a sliver beside the chart. */
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  if (png.dpi > 0)
    cairo_scale (cr, png.dpi / POINTS_PER_INCH, png.dpi / POINTS_PER_INCH);
  rs_figure_draw (self, chart, cr);
  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  if (status == CAIRO_STATUS_SUCCESS && format == RS_IMAGE_PNG)
    status = cairo_surface_write_to_png_stream (surface, write_png_bytes, &png);
  cairo_surface_finish (surface);
  status = status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  return status == CAIRO_STATUS_SUCCESS ||
         rs_fail (error, RS_ERROR_IO, _ ("cannot draw the chart: %s"),
                  cairo_status_to_string (status));
}
