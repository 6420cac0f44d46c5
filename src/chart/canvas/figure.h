/* A figure is a chart for export. It has a fixed size and a white background, and the user may
 * replace its title and names. */
#pragma once

#include "chart/canvas/chart.h"
#include "core/model/table.h"

#define RS_FIGURE_DEFAULT_WIDTH 1600
#define RS_FIGURE_DEFAULT_HEIGHT 900
#define RS_FIGURE_DEFAULT_DPI 300
#define RS_FIGURE_LEAST_SIZE 100
#define RS_FIGURE_GREATEST_SIZE 10000
#define RS_FIGURE_LEAST_MILLIMETRES 25
#define RS_FIGURE_GREATEST_MILLIMETRES 1000
#define RS_FIGURE_LEAST_DPI 72
#define RS_FIGURE_GREATEST_DPI 1200
#define RS_FIGURE_LEAST_FONT 4
#define RS_FIGURE_GREATEST_FONT 200

typedef enum {
  RS_LENGTH_PIXELS, /* which are points in SVG and PDF */
  RS_LENGTH_MILLIMETRES,
  RS_LENGTH_INCHES,
} RsLengthUnit;

/* "px", "mm" or "in". */
const char *rs_length_unit_id (RsLengthUnit unit);
/* FALSE when there is none of that id, which may be NULL. */
gboolean rs_length_unit_find (const char *id, RsLengthUnit *unit);
/* A pixel counts as a point. */
double rs_length_unit_points (RsLengthUnit unit);
double rs_length_unit_per_millimetre (RsLengthUnit unit);

typedef struct {
  double width, height;
  RsLengthUnit unit;
} RsFigureSize;

typedef struct {
  const char *name;
  const char *label; /* untranslated */
  RsFigureSize size;
} RsFigurePreset;

/* NULL after the last. */
const RsFigurePreset *rs_figure_preset_at (guint index);
/* Reads "1600x900", "86x60mm", "3.5x2.5in" or a preset's name. FALSE outside the limits too. */
gboolean rs_figure_size_parse (const char *text, RsFigureSize *size);

/* A zeroed field asks for the default. */
typedef struct {
  RsFigureSize size; /* the default is taller for a chart of many runs */
  double dpi;        /* of a PNG whose size is not in pixels */
  double font_size;  /* of the labels, in points or pixels */
  RsWording wording;
} RsFigureSpec;

/* Returns a copy with defaults in place of the zeroed fields. The functions below call it
 * themselves. */
RsFigureSpec rs_figure_settle (const RsFigureSpec *self, const RsChart *chart);

/* Draws the figure at the origin of `cr`, taking one unit of `cr` as one point. */
void rs_figure_draw (const RsFigureSpec *self, RsChart *chart, cairo_t *cr);
/* Returns a table of the numbers that the figure shows. */
RsTable *rs_figure_tabulate (const RsFigureSpec *self, RsChart *chart);
/* The chart's own names for its series and rows in the figure. Free with g_strfreev. */
GStrv rs_figure_list_names (const RsFigureSpec *self, RsChart *chart);

/* Whether, in the figure as last drawn, some text lies over another or over the edge. */
gboolean rs_figure_is_crowded (const RsFigureSpec *self, const RsChart *chart);
