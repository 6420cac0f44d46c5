/* The stretch of a chart's horizontal axis that is in view. */
#pragma once

#include <glib.h>

/* The whole axis runs from 0 to 1. An empty stretch, such as a zeroed one, means all of it. */
typedef struct {
  double from, to;
} RsZoom;

#define RS_ZOOM_ALL ((RsZoom){ 0, 1 })

/* Moves the stretch inside the axis, and widens it about its middle to at least `narrowest`. */
RsZoom rs_zoom_settle (RsZoom self, double narrowest);
gboolean rs_zoom_is_all (RsZoom self);

/* Multiplies the width by `factor`, so that `position` stays at the same place on the screen. */
RsZoom rs_zoom_about (RsZoom self, double factor, double position, double narrowest);
/* Moves the stretch by `distance`, and stops at the ends of the axis. */
RsZoom rs_zoom_pan (RsZoom self, double distance);

/* Convert between a position on the axis and a share of the view's width, from its left edge. */
static inline double
rs_zoom_share (RsZoom self, double position)
{
  return (position - self.from) / (self.to - self.from);
}

static inline double
rs_zoom_position (RsZoom self, double share)
{
  return self.from + share * (self.to - self.from);
}
