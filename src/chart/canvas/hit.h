/* What lies under a point of a chart. */
#pragma once

#include "chart/canvas/zoom.h"
#include "core/base/units.h"

#define RS_NOTHING G_MAXUINT

/* What a click on some point would choose; each index may be RS_NOTHING. */
typedef struct {
  GString *tooltip; /* plain text; the first line is its heading */
  guint interval;   /* an item of the view, or a row of the comparison */
  guint slot;       /* an index into the recorded ranks */
  guint step;
  guint run;             /* an index into the compared runs */
  guint finding;         /* an index into the request's findings */
  const char *column_id; /* a legend entry that can be switched on and off, or NULL */
  RsZoom stretch;        /* where it lies on the axis; empty if one cannot zoom into it */
} RsHit;

void rs_hit_clear (RsHit *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsHit, rs_hit_clear)

/* A hit on nothing. */
RsHit rs_hit_make (void);
/* Adds a line to the tooltip. */
void rs_hit_add_line (RsHit *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds "label: exact value", and its share where `whole` is above 0. */
void rs_hit_add_value (RsHit *self, const char *label, double value, RsUnit unit, double whole);
