/* Chooses the cells that an icicle chart shows in a given number of rows. The work depends on the
 * chart's width, not on the size of the tree.
 *
 * When the tree is too deep, an interval shares one cell with a child that nearly fills it. If it
 * is still too deep, the last row skips levels to show the descendants that hold most of the
 * time. */
#pragma once

#include "chart/run/breakdown/icicle-box.h"
#include "chart/run/breakdown/icicle-tree.h"

typedef struct {
  const RsIcicleBox *box; /* the one shown, or the first of those folded */
  guint n_folded;         /* how many narrow siblings it stands for; 0 when it is one box */
  guint above;            /* the interval in the cell above; those between them are left out */
  guint row;
  gboolean hides_children;
  RsZoom stretch;
} RsIcicleCell;

typedef struct {
  RsIcicleTree *tree;
  RsZoom zoom;
  RsRect plot;
  GArray *cells; /* RsIcicleCell, row by row and from left to right */
  guint n_rows;
  gboolean has_overlap;
  double pitch; /* from one row to the next; the caller sets it */
} RsIcicleLayout;

/* It uses at most `most_rows`, which is at least 1. */
RsIcicleLayout rs_icicle_layout_make (RsIcicleTree *tree, RsZoom zoom, RsRect plot,
                                      guint most_rows);
void rs_icicle_layout_clear (RsIcicleLayout *self);

static inline const RsIcicleCell *
rs_icicle_cell_at (const RsIcicleLayout *self, guint index)
{
  return &g_array_index (self->cells, RsIcicleCell, index);
}

RsBoxPlace rs_icicle_cell_place (const RsIcicleLayout *self, const RsIcicleCell *cell);

/* The number of rows that shows every notable box of the whole tree, up to 12. */
guint rs_icicle_natural_rows (RsIcicleTree *tree);
