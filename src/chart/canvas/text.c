/* The canvas's text. */
#include "chart/canvas/canvas.h"

#include <math.h>

#include "core/base/text.h"

#define FONT_STYLES (RS_TEXT_BOLD | RS_TEXT_SMALL | RS_TEXT_LARGE)
/* Texts are first cut to this many characters. More never fit, and laying them out is slow. */
#define LONGEST_TEXT 300
#define MOST_WRAPPED_LINES 3
#define NO_BREAK_SPACE 0xA0
#define CLAUSE_SEPARATOR " · "

const char *
rs_canvas_rename (const RsCanvas *self, const char *name)
{
  for (const char *const *pair = self->theme->wording.names;
       pair != NULL && pair[0] != NULL && pair[1] != NULL; pair += 2)
    if (g_strcmp0 (pair[0], name) == 0)
      return pair[1];
  return name;
}

static void
set_font (RsCanvas *self, RsTextStyle style)
{
  if (self->font == (style & FONT_STYLES))
    return;
  self->font = style & FONT_STYLES;
  double scale = (style & RS_TEXT_SMALL) ? RS_SMALL_TYPE : (style & RS_TEXT_LARGE) ? 1.12 : 1;
  PangoFontDescription *font = pango_font_description_new ();
  pango_font_description_set_family (font, self->theme->font_family);
  pango_font_description_set_absolute_size (font, scale * self->theme->font_size * PANGO_SCALE);
  pango_font_description_set_weight (font, (style & RS_TEXT_BOLD) ? PANGO_WEIGHT_BOLD
                                                                  : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (self->layout, font);
  pango_font_description_free (font);
}

/* Breaks lines between clauses, which reads better than within one. Free with g_free. */
static char *
break_clauses (RsCanvas *self, const char *text, double width)
{
  g_auto (GStrv) clauses = g_strsplit (text, CLAUSE_SEPARATOR, -1);
  GString *lines = g_string_new (clauses[0]);
  gsize line_start = 0;
  pango_layout_set_width (self->layout, -1);
  for (guint i = 1; clauses[0] != NULL && clauses[i] != NULL; i++) {
    g_autofree char *longer =
        g_strconcat (lines->str + line_start, CLAUSE_SEPARATOR, clauses[i], NULL);
    int needed = 0;
    pango_layout_set_text (self->layout, longer, -1);
    pango_layout_get_pixel_size (self->layout, &needed, NULL);
    g_string_append (lines, needed <= width ? CLAUSE_SEPARATOR : "\n");
    line_start = needed <= width ? line_start : lines->len;
    g_string_append (lines, clauses[i]);
  }
  /* A number stays with its unit. */
  for (gsize i = 1; i < lines->len; i++)
    if (lines->str[i] == ' ' && g_ascii_isdigit (lines->str[i - 1]))
      g_string_insert_unichar (g_string_erase (lines, (gssize) i, 1), (gssize) i, NO_BREAK_SPACE);
  return g_string_free (lines, FALSE);
}

static void
set_text (RsCanvas *self, const char *text, double max_width, RsTextStyle style)
{
  gboolean wraps = (style & RS_TEXT_WRAPPED) && self->theme->is_figure && max_width != 0;
  /* Headings and notes are the wrapped texts. They are never renamed, even if one equals a name. */
  text = (style & (RS_TEXT_WRAPPED | RS_TEXT_NUMBER)) ? text : rs_canvas_rename (self, text);
  set_font (self, style);
  g_autofree char *printable = rs_text_shorten (text != NULL ? text : "", LONGEST_TEXT);
  g_autofree char *lines = wraps ? break_clauses (self, printable, max_width) : NULL;
  pango_layout_set_width (
      self->layout, max_width != 0 ? pango_units_from_double (CLAMP (max_width, 1, 1e5)) : -1);
  pango_layout_set_height (self->layout, wraps ? -MOST_WRAPPED_LINES : -1);
  pango_layout_set_wrap (self->layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (self->layout, (style & RS_TEXT_KEEP_START) ? PANGO_ELLIPSIZE_END
                                                                         : PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_text (self->layout, wraps ? lines : printable, -1);
}

double
rs_canvas_text_width (RsCanvas *self, const char *text, RsTextStyle style)
{
  int width = 0;
  set_text (self, text, 0, style);
  pango_layout_get_pixel_size (self->layout, &width, NULL);
  return width;
}

double
rs_canvas_wrapped_depth (RsCanvas *self, const char *text, double width, RsTextStyle style)
{
  if (!self->theme->is_figure)
    return 0;
  int height = 0;
  set_text (self, text, width, style | RS_TEXT_WRAPPED);
  pango_layout_get_pixel_size (self->layout, NULL, &height);
  return round (height * (1 - 1.0 / pango_layout_get_line_count (self->layout)));
}

static void
clear_drawn_text (gpointer data)
{
  g_free (((RsDrawnText *) data)->text);
}

GArray *
rs_drawn_texts_new (void)
{
  GArray *texts = g_array_new (FALSE, FALSE, sizeof (RsDrawnText));
  g_array_set_clear_func (texts, clear_drawn_text);
  return texts;
}

/* `ink` is relative to x and y, before any rotation. */
static void
record (RsCanvas *self, const char *text, double x, double y, RsRect ink, RsTextStyle style)
{
  RsDrawnText drawn = {
    .text = g_strdup (text),
    .ink = (style & RS_TEXT_UPWARDS)
               ? (RsRect){ x + ink.y, y - ink.x - ink.width, ink.height, ink.width }
               : (RsRect){ x + ink.x, y + ink.y, ink.width, ink.height },
    .is_name = (style & RS_TEXT_NAME) != 0,
    .is_shortened = pango_layout_is_ellipsized (self->layout),
  };
  g_array_append_val (self->texts, drawn);
}

void
rs_canvas_colored_text (RsCanvas *self, const char *text, double x, double y, double max_width,
                        RsTextStyle style, RsColor color)
{
  if (!isfinite (x) || !isfinite (y) || text == NULL || text[0] == '\0')
    return;
  PangoRectangle extent;
  set_text (self, text, max_width, style);
  pango_layout_get_pixel_extents (self->layout, NULL, &extent);
  double before = (style & RS_TEXT_RIGHT)    ? extent.width
                  : (style & RS_TEXT_CENTRE) ? extent.width / 2.0
                                             : 0;
  double left = -round (before);
  double top = -round (extent.height / 2.0 / pango_layout_get_line_count (self->layout));
  x = round (x);
  y = round (y);
  /* The label of an axis's last tick may reach past the edge. */
  if ((style & RS_TEXT_CENTRE) && !(style & RS_TEXT_UPWARDS))
    x = fmin (x, floor (self->width - 1 - left - extent.width));
  if (style & RS_TEXT_BACKED)
    rs_canvas_fill (self, (RsRect){ x + left - 2, y + top, extent.width + 4, extent.height },
                    self->theme->background);
  if (self->texts != NULL) {
    PangoRectangle ink;
    pango_layout_get_extents (self->layout, &ink, NULL);
    record (self, text, x, y,
            (RsRect){ left - extent.x + pango_units_to_double (ink.x),
                      top + pango_units_to_double (ink.y), pango_units_to_double (ink.width),
                      pango_units_to_double (ink.height) },
            style);
  }

  cairo_save (self->cr);
  cairo_translate (self->cr, x, y);
  if (style & RS_TEXT_UPWARDS)
    cairo_rotate (self->cr, -G_PI_2);
  cairo_move_to (self->cr, left - extent.x, top);
  rs_canvas_set_color (self, color, 1);
  pango_cairo_show_layout (self->cr, self->layout);
  cairo_new_path (self->cr);
  cairo_restore (self->cr);
}

void
rs_canvas_text (RsCanvas *self, const char *text, double x, double y, double max_width,
                RsTextStyle style)
{
  rs_canvas_colored_text (self, text, x, y, max_width, style,
                          (style & RS_TEXT_DIM) ? self->theme->dim_text : self->theme->text);
}

void
rs_canvas_footnote (RsCanvas *self, const char *text)
{
  const RsTextStyle style = RS_TEXT_DIM | RS_TEXT_SMALL | RS_TEXT_WRAPPED;
  self->area.height -= self->line + rs_canvas_wrapped_depth (self, text, self->area.width, style);
  rs_canvas_text (self, text, self->area.x, self->area.y + self->area.height + 0.6 * self->line,
                  self->area.width, style);
}
