#include "chart/canvas/chart-private.h"

#include <math.h>

#define MARGIN 14
/* A figure for one column of a paper has little room, and the page around it already has
 * margins. */
#define NARROW_MARGIN 5
#define NARROW_FIGURE 600
#define AMPLE_HEIGHT 4000

gpointer
rs_chart_alloc (const RsChartClass *klass, gsize size, const char *title, const char *subtitle)
{
  RsChart *self = g_malloc0 (size);
  self->klass = klass;
  self->title = g_strdup (title);
  self->subtitle = g_strdup (subtitle);
  self->regions = g_array_new (FALSE, FALSE, sizeof (RsRegion));
  self->texts = rs_drawn_texts_new ();
  self->zoom = RS_ZOOM_ALL;
  return self;
}

void
rs_chart_want_lines (RsChart *self, guint n_lines, guint n_that_fit)
{
  self->extra_lines = n_lines > n_that_fit ? n_lines - n_that_fit : 0;
}

void
rs_chart_free (RsChart *self)
{
  if (self == NULL)
    return;
  if (self->klass->clear != NULL)
    self->klass->clear (self);
  g_array_unref (self->regions);
  g_array_unref (self->texts);
  g_free (self->subtitle);
  g_free (self->title);
  g_free (self);
}

const char *
rs_chart_get_title (const RsChart *self)
{
  return self->title;
}

const char *
rs_chart_get_subtitle (const RsChart *self)
{
  return self->subtitle;
}

static void
draw_message (RsChart *self, RsCanvas *canvas)
{
  RsRect area = canvas->area;
  double x = area.x + area.width / 2;
  double y = area.y + area.height / 2;
  rs_canvas_text (canvas, self->title, x, y - 0.8 * canvas->line, area.width,
                  RS_TEXT_CENTRE | RS_TEXT_LARGE | RS_TEXT_BOLD | RS_TEXT_DIM);
  rs_canvas_text (canvas, self->subtitle, x, y + 0.8 * canvas->line, area.width,
                  RS_TEXT_CENTRE | RS_TEXT_DIM);
}

static const RsChartClass message_class = { .draw = draw_message };

RsChart *
rs_message_chart_new (const char *title, const char *message)
{
  return rs_chart_alloc (&message_class, sizeof (RsChart), title, message);
}

gboolean
rs_chart_is_message (const RsChart *self)
{
  return self->klass == &message_class;
}

static void
take_top (RsCanvas *canvas, double height)
{
  canvas->area.y += height;
  canvas->area.height -= height;
}

static void
write_heading_line (RsCanvas *canvas, const char *text, RsTextStyle style, double height)
{
  RsRect area = canvas->area;
  if (text == NULL || text[0] == '\0')
    return;
  rs_canvas_text (canvas, text, area.x, area.y + 0.4 * canvas->line, area.width,
                  style | RS_TEXT_WRAPPED);
  take_top (canvas, height + rs_canvas_wrapped_depth (canvas, text, area.width, style));
}

static void
draw_heading (RsChart *self, RsCanvas *canvas, gboolean is_narrow)
{
  const RsTheme *theme = canvas->theme;
  const char *title = theme->wording.title != NULL ? theme->wording.title : self->title;
  const char *subtitle = theme->wording.subtitle != NULL ? theme->wording.subtitle : self->subtitle;
  RsTextStyle style = RS_TEXT_BOLD | (theme->low_heading || is_narrow ? 0 : RS_TEXT_LARGE);
  RsRect area = canvas->area;
  double indent = rs_canvas_text_width (canvas, title, style) + canvas->line;
  write_heading_line (canvas, title, style, (is_narrow ? 1 : 1.15) * canvas->line);
  if (subtitle != NULL && theme->low_heading &&
      indent + rs_canvas_text_width (canvas, subtitle, RS_TEXT_SMALL) <= area.width)
    rs_canvas_text (canvas, subtitle, area.x + indent, area.y + 0.4 * canvas->line, 0,
                    RS_TEXT_DIM | RS_TEXT_SMALL);
  else
    write_heading_line (canvas, subtitle, RS_TEXT_DIM | RS_TEXT_SMALL, canvas->line);
  take_top (canvas, is_narrow ? 0 : 0.3 * canvas->line);
}

/* Draws the background and the heading, and leaves the rest free. `texts` may be NULL. */
static RsCanvas
begin (RsChart *self, cairo_t *cr, double width, double height, const RsTheme *theme,
       GArray *regions, GArray *texts)
{
  gboolean is_narrow = theme->is_figure && width < NARROW_FIGURE;
  double side = is_narrow ? NARROW_MARGIN : MARGIN;
  double top = is_narrow ? NARROW_MARGIN : theme->omit_heading ? 6 : MARGIN - 2;
  double bottom = is_narrow ? NARROW_MARGIN : 10;
  RsRect area = { side, top, MAX (width - 2 * side, 1), MAX (height - top - bottom, 1) };
  RsCanvas canvas = rs_canvas_make (cr, theme, area, regions);
  canvas.texts = texts;
  rs_canvas_set_color (&canvas, theme->background, 1);
  cairo_paint (cr);
  if (!rs_chart_is_message (self) && !theme->omit_heading)
    draw_heading (self, &canvas, is_narrow);
  return canvas;
}

void
rs_chart_draw (RsChart *self, cairo_t *cr, double width, double height, const RsTheme *theme)
{
  g_array_set_size (self->regions, 0);
  g_array_set_size (self->texts, 0);
  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  g_auto (RsCanvas) canvas =
      begin (self, cr, width, height, theme, self->regions, theme->is_figure ? self->texts : NULL);
  self->klass->draw (self, &canvas);
  cairo_restore (cr);
}

double
rs_chart_natural_height (RsChart *self, double width, const RsTheme *theme)
{
  if (self->klass->measure == NULL)
    return 0;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GArray) regions = g_array_new (FALSE, FALSE, sizeof (RsRegion));
  g_auto (RsCanvas) canvas = begin (self, cr, width, AMPLE_HEIGHT, theme, regions, NULL);
  double wanted = self->klass->measure (self, &canvas);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return ceil (wanted + AMPLE_HEIGHT - canvas.area.height);
}

gboolean
rs_chart_hit (RsChart *self, double x, double y, RsHit *hit)
{
  *hit = rs_hit_make ();
  for (guint i = self->regions->len; i > 0 && self->klass->describe != NULL; i--) {
    const RsRegion *region = &g_array_index (self->regions, RsRegion, i - 1);
    RsRect rect = region->rect;
    if (region->kind != RS_REGION_ZOOM && x >= rect.x && x < rect.x + rect.width && y >= rect.y &&
        y < rect.y + rect.height) {
      self->klass->describe (self, region, x, y, hit);
      break;
    }
  }
  return hit->tooltip->len > 0;
}

gboolean
rs_chart_can_zoom (const RsChart *self)
{
  return self->narrowest > 0;
}

RsZoom
rs_chart_get_zoom (const RsChart *self)
{
  return self->zoom;
}

void
rs_chart_set_zoom (RsChart *self, RsZoom zoom)
{
  if (rs_chart_can_zoom (self))
    self->zoom = rs_zoom_settle (zoom, self->narrowest);
}

/* Returns the plot at x, where several stand side by side. NULL before the chart is drawn. */
static const RsRect *
plot_at (const RsChart *self, double x)
{
  const RsRect *plot = NULL;
  for (guint i = 0; i < self->regions->len; i++) {
    const RsRegion *region = &g_array_index (self->regions, RsRegion, i);
    if (region->kind == RS_REGION_ZOOM &&
        (plot == NULL || (region->rect.x > plot->x && region->rect.x <= x)))
      plot = &region->rect;
  }
  return plot;
}

static double
position_at (const RsChart *self, double x)
{
  const RsRect *plot = plot_at (self, x);
  double share = plot != NULL && !isnan (x) ? (x - plot->x) / plot->width : 0.5;
  return rs_zoom_position (self->zoom, CLAMP (share, 0, 1));
}

void
rs_chart_zoom_about (RsChart *self, double factor, double x)
{
  rs_chart_set_zoom (self,
                     rs_zoom_about (self->zoom, factor, position_at (self, x), self->narrowest));
}

void
rs_chart_pan (RsChart *self, double from_x, double to_x)
{
  const RsRect *plot = plot_at (self, from_x);
  if (plot != NULL)
    self->zoom =
        rs_zoom_pan (self->zoom, (from_x - to_x) / plot->width * (self->zoom.to - self->zoom.from));
}

/* Zooms to the stretch unless it is empty, and returns whether the view changed visibly. */
static gboolean
move_to (RsChart *self, RsZoom stretch)
{
  RsZoom before = self->zoom;
  if (stretch.to > stretch.from)
    rs_chart_set_zoom (self, stretch);
  return fabs (self->zoom.from - before.from) + fabs (self->zoom.to - before.to) >
         1e-3 * (before.to - before.from);
}

void
rs_chart_zoom_into (RsChart *self, double x, double y)
{
  g_auto (RsHit) hit = { 0 };
  rs_chart_hit (self, x, y, &hit);
  if (!move_to (self, hit.stretch))
    self->zoom = RS_ZOOM_ALL;
}

gboolean
rs_chart_zoom_to_selection (RsChart *self)
{
  return move_to (self, self->selection);
}

RsStepRange
rs_chart_steps_between (const RsChart *self, double x1, double x2)
{
  if (self->klass->steps_in == NULL)
    return (RsStepRange){ 0 };
  return self->klass->steps_in (
      self, (RsZoom){ position_at (self, MIN (x1, x2)), position_at (self, MAX (x1, x2)) });
}
