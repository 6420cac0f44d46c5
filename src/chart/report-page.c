#include "chart/report-page.h"

#include <math.h>

#include "chart/catalogue.h"

/* Charts are drawn at twice the page's resolution, to stay sharp on a phone and on paper. */
#define PIXELS_PER_UNIT 2
#define USUAL_HEIGHT 400
#define GREATEST_HEIGHT 900

static cairo_status_t
append_bytes (void *array, const unsigned char *bytes, unsigned int length)
{
  g_byte_array_append (array, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static GBytes *
draw_png (RsChart *chart, int width)
{
  RsTheme theme = rs_theme (FALSE);
  theme.is_figure = TRUE;
  double natural = rs_chart_natural_height (chart, width, &theme);
  int height = natural > 0 ? (int) ceil (MIN (natural, GREATEST_HEIGHT)) : USUAL_HEIGHT;
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, PIXELS_PER_UNIT * width, PIXELS_PER_UNIT * height);
  cairo_t *cr = cairo_create (surface);
  cairo_scale (cr, PIXELS_PER_UNIT, PIXELS_PER_UNIT);
  rs_chart_draw (chart, cr, width, height, &theme);
  cairo_destroy (cr);
  g_autoptr (GByteArray) png = g_byte_array_new ();
  cairo_status_t status = cairo_surface_write_to_png_stream (surface, append_bytes, png);
  cairo_surface_destroy (surface);
  return status == CAIRO_STATUS_SUCCESS ? g_byte_array_free_to_bytes (g_steal_pointer (&png))
                                        : NULL;
}

static const RsChartType *
choose_type (const char *name, const RsChartRequest *request)
{
  RsChartFamily family = request->comparison != NULL ? RS_CHARTS_COMPARE
                         : request->scaling != NULL  ? RS_CHARTS_SCALING
                                                     : RS_CHARTS_BREAKDOWN;
  if (name == NULL)
    return rs_chart_type_default (family, request);
  const RsChartType *type = rs_chart_type_find (family, name);
  for (family++; type == NULL && family <= RS_CHARTS_STEPS; family++)
    type = rs_chart_type_find (family, name);
  return type;
}

static RsPicture
draw (const RsBlock *block, int width)
{
  const RsTableRequest *subject = block->subject;
  const RsChartRequest request = { .view = subject->view,
                                   .comparison = subject->comparison,
                                   .scaling = subject->scaling,
                                   .interval = subject->interval,
                                   .findings = block->findings,
                                   .experiment = subject->experiment,
                                   .one_series = subject->one_series,
                                   .series = subject->series };
  const RsChartType *type = choose_type (block->text, &request);
  g_return_val_if_fail (type != NULL, (RsPicture){ 0 });
  if (!rs_chart_type_applies (type, &request))
    return (RsPicture){ 0 };
  g_autoptr (RsChart) chart = rs_chart_new (type, &request);
  if (rs_chart_is_message (chart))
    return (RsPicture){ 0 };
  return (RsPicture){ draw_png (chart, width), g_strdup (rs_chart_get_title (chart)) };
}

RsReport *
rs_report_page_new (FILE *stream)
{
  return rs_html_report_new (stream, draw);
}
