/* Draws one cell of an icicle chart. */
#pragma once

#include "chart/canvas/stacks.h"

typedef struct {
  RsRect rect;        /* the visible part of the box */
  double left, right; /* its true ends, which a zoom may have put far outside */
} RsBoxPlace;

/* Draws a box as a pale stacked bar of its parts, with a strip of the full colours along the
 * bottom. GPU time gets a second strip below that. */
void rs_canvas_stacked_box (RsCanvas *self, RsBoxPlace place, const RsParts *parts,
                            const RsStacks *stacks);
/* Draws a box of one colour that stands for several narrow ones. */
void rs_canvas_folded_box (RsCanvas *self, RsRect rect, RsColor color);

/* The part of a box that is free for text. */
RsRect rs_box_text_area (RsRect rect, gboolean has_gpu);
/* Writes as much as fits, in this order of priority: the name, the value at the right, and the dim
 * `path` before the name. A path that does not fit becomes an ellipsis. `path` and `value` may be
 * NULL. */
void rs_canvas_box_text (RsCanvas *self, RsRect area, const char *path, const char *name,
                         const char *value);

/* A finding's number in a circle that fills `rect`. */
void rs_canvas_numbered_mark (RsCanvas *self, RsRect rect, guint number, gboolean is_minor);
