/* What charts are drawn with: text, shapes, and the regions that tooltips and clicks look up. */
#pragma once

#include <pango/pangocairo.h>

#include "chart/canvas/hit.h"
#include "chart/canvas/theme.h"

typedef struct {
  double x, y, width, height;
} RsRect;

static inline gboolean
rs_rects_overlap (RsRect a, RsRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* A rectangle that responds to the pointer. Each chart decides what `item` and `part` mean. */
typedef struct {
  RsRect rect;
  guint kind;
  guint item;
  guint part;
} RsRegion;

/* The kinds of region that the shared drawing code adds. A chart's own kinds start at
 * RS_REGION_OWN. */
enum {
  RS_REGION_LEGEND,
  RS_REGION_ROW,
  RS_REGION_ZOOM, /* the plot that zooming and panning act on; it has no tooltip */
  RS_REGION_OWN
};

/* Where and how one text of a figure was drawn. */
typedef struct {
  char *text; /* as the chart gave it */
  RsRect ink;
  gboolean is_name;
  gboolean is_shortened;
} RsDrawnText;

/* Returns an empty GArray of RsDrawnText. */
GArray *rs_drawn_texts_new (void);

typedef struct {
  cairo_t *cr;
  const RsTheme *theme;
  GArray *regions;
  GArray *texts; /* records each text that is drawn; may be NULL */
  double width;  /* of the whole picture */
  RsRect area;   /* the free area, which headings and legends shrink */
  double line;   /* height of a line of text */
  double pixels; /* device pixels per drawing unit */
  PangoLayout *layout;
  guint font; /* the style that the layout has */
} RsCanvas;

/* Starts with all of `area` free. The regions that are added go into `regions`, which outlives the
 * canvas. */
RsCanvas rs_canvas_make (cairo_t *cr, const RsTheme *theme, RsRect area, GArray *regions);
void rs_canvas_clear (RsCanvas *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsCanvas, rs_canvas_clear)

typedef enum {
  RS_TEXT_LEFT = 0, /* of x; text is always centred on y */
  RS_TEXT_CENTRE = 1 << 0,
  RS_TEXT_RIGHT = 1 << 1,
  RS_TEXT_DIM = 1 << 2,
  RS_TEXT_UPWARDS = 1 << 3,
  RS_TEXT_BOLD = 1 << 4,
  RS_TEXT_SMALL = 1 << 5,
  RS_TEXT_LARGE = 1 << 6,
  RS_TEXT_KEEP_START = 1 << 7, /* if it is too long, cut its end */
  RS_TEXT_NAME = 1 << 8,       /* of a series or an interval, which the user may want to replace */
  RS_TEXT_BACKED = 1 << 9,     /* it hides the grid lines behind it */
  RS_TEXT_WRAPPED = 1 << 10,   /* in a figure, it wraps instead of being cut */
  RS_TEXT_NUMBER = 1 << 11,    /* it is never renamed, even if a series has the same name */
} RsTextStyle;

/* Draws plain text, never markup. A text wider than `max_width` is cut in the middle; 0 means no
 * limit. */
void rs_canvas_text (RsCanvas *self, const char *text, double x, double y, double max_width,
                     RsTextStyle style);
void rs_canvas_colored_text (RsCanvas *self, const char *text, double x, double y, double max_width,
                             RsTextStyle style, RsColor color);
double rs_canvas_text_width (RsCanvas *self, const char *text, RsTextStyle style);
/* The height that wrapping adds to the text, beyond its first line. */
double rs_canvas_wrapped_depth (RsCanvas *self, const char *text, double width, RsTextStyle style);
/* Returns the user's replacement for a name, or the name itself. The functions above already apply
 * it. */
const char *rs_canvas_rename (const RsCanvas *self, const char *name);
/* Takes a line off the bottom of the free area, for a remark in small dim text. */
void rs_canvas_footnote (RsCanvas *self, const char *text);

void rs_canvas_set_color (RsCanvas *self, RsColor color, double alpha);
/* Rounds a coordinate to the nearest pixel boundary. */
double rs_canvas_snap (const RsCanvas *self, double place);
/* Edges snap to pixels, so that neighbours meet without a seam. */
void rs_canvas_fill (RsCanvas *self, RsRect rect, RsColor color);
/* Fades what is there towards the background. */
void rs_canvas_veil (RsCanvas *self, RsRect rect);
/* Draws the hatching that marks unattributed time, and cells without a value. */
void rs_canvas_hatch (RsCanvas *self, RsRect rect);
void rs_canvas_line (RsCanvas *self, double x1, double y1, double x2, double y2, RsColor color,
                     double width);
void rs_canvas_outline (RsCanvas *self, RsRect rect, RsColor color, double width);
/* Adds a marker's shape to the path: a circle, a square, a triangle or a diamond, by `shape`. */
void rs_canvas_marker_path (RsCanvas *self, double x, double y, double radius, guint shape);
/* Adds a small triangle that points down at the place. */
void rs_canvas_pointer_path (RsCanvas *self, double x, double y);
/* Pattern 0 is a solid line. The others are dashes that tell lines apart without colour. */
void rs_canvas_set_dash (RsCanvas *self, guint pattern);

void rs_canvas_add_region (RsCanvas *self, RsRect rect, guint kind, guint item, guint part);
