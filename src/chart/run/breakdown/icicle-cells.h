/* What the icicle charts of runs and of comparisons share: fitting a layout to the canvas, and
 * naming its cells. */
#pragma once

#include "chart/canvas/sheet.h"
#include "chart/run/breakdown/icicle-layout.h"

#define RS_ICICLE_NARROWEST_ZOOM 1e-9

/* Lays the tree out again in the canvas's free area, and adds that area as the zoom region. */
void rs_icicle_layout_fit (RsIcicleLayout *self, RsIcicleTree *tree, RsZoom zoom, RsCanvas *canvas);
double rs_icicle_natural_height (RsIcicleTree *tree, const RsCanvas *canvas);
/* Adds an RS_REGION_ROW region whose item is the cell's index. */
void rs_icicle_layout_add_region (const RsIcicleLayout *self, guint index, RsCanvas *canvas);

/* These return new strings, or NULL. */
/* The cell's short name, or "14 more", and the path to write before it. */
char *rs_icicle_cell_name (const RsIcicleLayout *self, const RsIcicleCell *cell, RsCanvas *canvas,
                           double room, char **path);
/* "main › solve › ": the intervals between the cell and the one above it. */
char *rs_icicle_cell_path (const RsIcicleLayout *self, const RsIcicleCell *cell);
/* A note on how the picture differs from the whole tree: the zoom, and any joined, hidden or
 * narrowed boxes. */
char *rs_icicle_layout_note (const RsIcicleLayout *self);

/* Starts a row with the cell's name and place. */
void rs_icicle_cell_add_row (const RsIcicleLayout *self, const RsIcicleCell *cell, RsSheet *sheet);
