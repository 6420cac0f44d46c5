/* Legends stand below the plot, so they never cover data. */
#pragma once

#include "chart/canvas/canvas.h"

typedef enum {
  RS_SWATCH_FILL,
  RS_SWATCH_HATCH,
  RS_SWATCH_LINE,
  RS_SWATCH_MARKED_LINE,
  RS_SWATCH_TICK,
  RS_SWATCH_WHISKER,
  RS_SWATCH_POINTER,
} RsSwatch;

typedef struct {
  const char *label;
  char value[96]; /* after the label, in dim text */
  char share[24]; /* replaces `value` where room is short; may be empty */
  double size;    /* if not all entries fit, the smallest are dropped */
  RsColor color;
  RsSwatch swatch;
  guint dash;   /* of a line: see rs_canvas_set_dash */
  guint marker; /* of a marked line: see rs_canvas_marker_path */
  gboolean off; /* switched off */
  guint item;   /* for its RS_REGION_LEGEND region */
} RsLegendEntry;

/* A GArray of RsLegendEntry. */
GArray *rs_legend_new (void);
/* The entry is valid until the next is added. `label` must last until the legend is drawn. */
RsLegendEntry *rs_legend_add (GArray *legend, const char *label, RsSwatch swatch, RsColor color,
                              guint item);
/* Sets the value to "1.25 s · 59.4%", or to "1.25 s" when `whole` is not above 0. */
void rs_legend_entry_set_value (RsLegendEntry *entry, double value, RsUnit unit, double whole);

/* These take their room off the bottom of the canvas's free area. */
void rs_canvas_legend (RsCanvas *self, const GArray *legend);
/* The key to rs_scale_color. With `gap_label`, it also explains hatched cells. */
void rs_canvas_color_scale (RsCanvas *self, const char *title, const char *low, const char *high,
                            const char *gap_label);
