#include "chart/run/breakdown/icicle-box.h"

#include <math.h>
#include <string.h>

#define PADDING 4
#define TEXT_GAP 10
/* Widths in line heights. A box narrower than this gets no text. */
#define NARROWEST_TEXT 2
/* A box narrower than this gets only its name. */
#define NARROW_TEXT 5
#define ELLIPSIS "… › "

static double
strip_height (RsRect rect)
{
  return round (CLAMP (0.18 * rect.height, 3, 8));
}

static RsColor
tint (const RsTheme *theme, RsColor color)
{
  return rs_color_mix (theme->background, color, theme->dark ? 0.36 : 0.27);
}

/* The stretch between two shares of the box's true width, as far as it is in view. */
static RsRect
stretch_of (RsBoxPlace place, double from, double to)
{
  RsRect rect = place.rect;
  double width = place.right - place.left;
  double left = CLAMP (place.left + from * width, rect.x, rect.x + rect.width);
  double right = CLAMP (place.left + to * width, rect.x, rect.x + rect.width);
  return (RsRect){ left, rect.y, right - left, rect.height };
}

static void
fill_tinted (RsCanvas *canvas, RsRect rect, RsColor color, double strip)
{
  if (!(rect.width > 0.05))
    return;
  rs_canvas_fill (canvas, rect, tint (canvas->theme, color));
  rs_canvas_fill (canvas, (RsRect){ rect.x, rect.y + rect.height - strip, rect.width, strip },
                  color);
}

void
rs_canvas_stacked_box (RsCanvas *self, RsBoxPlace place, const RsParts *parts,
                       const RsStacks *stacks)
{
  double strip = strip_height (place.rect);
  double extent = rs_breakdown_extent (&stacks->host);
  RsBoxPlace gpu_place = place;
  if (stacks->gpu.whole > 0)
    place.rect.height -= strip;
  double sum = 0;
  for (guint i = 0; i < parts->host.n_parts; i++) {
    fill_tinted (self, stretch_of (place, sum / extent, (sum + stacks->host.parts[i]) / extent),
                 rs_metric_color (self->theme, parts->host.parts[i]), strip);
    sum += stacks->host.parts[i];
  }
  RsRect rest = stretch_of (place, sum / extent, 1);
  if (parts->host.n_parts == 0) {
    fill_tinted (self, rest, rs_series_color (self->theme, 0), strip);
  } else if (stacks->host.unattributed > 0) {
    rs_canvas_fill (self, rest, rs_color_mix (self->theme->background, self->theme->grid, 0.6));
    rs_canvas_hatch (self, (RsRect){ rest.x, rest.y + rest.height - strip, rest.width, strip });
  }
  if (rs_stacks_show_excess (stacks)) {
    RsRect excess = stretch_of (place, stacks->host.whole / extent, 1);
    rs_canvas_fill (
        self, (RsRect){ excess.x, excess.y + excess.height - strip, MIN (excess.width, 2), strip },
        self->theme->text);
  }

  /* Several GPUs can work for longer than the host does. Their strip then just fills the box. */
  gpu_place.rect.y += place.rect.height;
  gpu_place.rect.height = strip;
  extent = MAX (extent, stacks->gpu.whole);
  sum = 0;
  for (guint i = 0; stacks->gpu.whole > 0 && i < parts->gpu.n_parts; i++) {
    rs_canvas_fill (self,
                    stretch_of (gpu_place, sum / extent, (sum + stacks->gpu.parts[i]) / extent),
                    rs_metric_color (self->theme, parts->gpu.parts[i]));
    sum += stacks->gpu.parts[i];
  }
}

void
rs_canvas_folded_box (RsCanvas *self, RsRect rect, RsColor color)
{
  fill_tinted (self, rect, color, strip_height (rect));
}

RsRect
rs_box_text_area (RsRect rect, gboolean has_gpu)
{
  return (RsRect){ rect.x + PADDING, rect.y, rect.width - 2 * PADDING,
                   rect.height - strip_height (rect) * (has_gpu ? 2 : 1) };
}

/* Names such as MPI_Isend, Mesh::solve and "loop a.f:12" differ from similar ones at the end. So a
 * name that is too long loses its first words, and only its last word is ever cut. */
static void
draw_name (RsCanvas *self, const char *name, double x, double y, double room)
{
  if (rs_canvas_rename (self, name) != name) {
    rs_canvas_text (self, name, x, y, room + 1, RS_TEXT_SMALL | RS_TEXT_NAME);
    return;
  }
  double width = rs_canvas_text_width (self, name, RS_TEXT_SMALL);
  double n_that_fit = (double) strlen (name) * (room - 0.7 * self->line) / width;
  const char *start = name;
  for (const char *at = name + 1; width > room && *at != '\0'; at++)
    if (strchr (" _:", at[-1]) != NULL && strchr (" _:", *at) == NULL &&
        (double) strlen (start) > n_that_fit && (strlen (at) > 3 || at[-1] == ':'))
      start = g_ascii_isdigit (*at) && at[-1] == ':' ? at - 1 : at;
  /* Dropping a scope or a prefix such as MPI_ needs no ellipsis. */
  gboolean is_plain = start == name || start[-1] == ':' ||
                      (start[-1] == '_' && name + strspn (name, G_CSET_A_2_Z) == start - 1);
  g_autofree char *text = g_strconcat (is_plain ? "" : "…", start, NULL);
  rs_canvas_text (self, text, x, y, room + 1, RS_TEXT_SMALL | RS_TEXT_KEEP_START | RS_TEXT_NAME);
}

void
rs_canvas_box_text (RsCanvas *self, RsRect area, const char *path, const char *name,
                    const char *value)
{
  if (area.width < NARROWEST_TEXT * self->line)
    return;
  RsTextStyle style = RS_TEXT_SMALL;
  double y = area.y + area.height / 2;
  /* Measuring text is the costly part of a redraw. */
  if (area.width > NARROW_TEXT * self->line) {
    double room = area.width - rs_canvas_text_width (self, name, style);
    double marker_width = path != NULL ? rs_canvas_text_width (self, ELLIPSIS, style) : 0;
    double value_width = value != NULL && room > TEXT_GAP
                             ? rs_canvas_text_width (self, value, style) + TEXT_GAP
                             : INFINITY;
    if (value_width + marker_width <= room) {
      rs_canvas_text (self, value, area.x + area.width, y, 0, style | RS_TEXT_RIGHT);
      room -= value_width;
      area.width -= value_width;
    }
    if (path != NULL && marker_width <= room) {
      double width = rs_canvas_text_width (self, path, style);
      rs_canvas_text (self, width <= room ? path : ELLIPSIS, area.x, y, 0, style | RS_TEXT_DIM);
      area.x += width <= room ? width : marker_width;
      area.width -= width <= room ? width : marker_width;
    }
  }
  draw_name (self, name, area.x, y, area.width);
}

void
rs_canvas_numbered_mark (RsCanvas *self, RsRect rect, guint number, gboolean is_minor)
{
  double x = round (rect.x + rect.width / 2);
  double y = round (rect.y + rect.height / 2);
  RsColor color = rs_finding_color (self->theme, is_minor);
  rs_canvas_marker_path (self, x, y, rect.height / 2, 0);
  rs_canvas_set_color (self, color, 1);
  cairo_fill_preserve (self->cr);
  rs_canvas_set_color (self, self->theme->background, 1);
  cairo_set_line_width (self->cr, 1);
  cairo_stroke (self->cr);
  rs_canvas_colored_text (self, rs_format (number, RS_UNIT_NONE).text, x, y, 0,
                          RS_TEXT_CENTRE | RS_TEXT_BOLD | RS_TEXT_SMALL,
                          rs_color_for_text_on (color));
}
