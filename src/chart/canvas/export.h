/* Writes figures as PNG, SVG or PDF. */
#pragma once

#include <stdio.h>

#include "chart/canvas/figure.h"

typedef enum {
  RS_IMAGE_PNG,
  RS_IMAGE_SVG,
  RS_IMAGE_PDF,
} RsImageFormat;

/* Chooses the format by the file name's ending, in upper or lower case. FALSE for any other
 * ending. */
gboolean rs_image_format_for_path (const char *path, RsImageFormat *format);

/* The size in pixels that the figure has as a PNG. */
RsFigureSize rs_figure_count_pixels (const RsFigureSpec *self, const RsChart *chart);

/* Returns FALSE if the figure cannot be drawn. Write errors are left on the stream for the caller
 * to check. */
gboolean rs_figure_write (const RsFigureSpec *self, RsChart *chart, RsImageFormat format,
                          FILE *stream, GError **error);
