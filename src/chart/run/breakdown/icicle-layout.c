#include "chart/run/breakdown/icicle-layout.h"

#include <math.h>

#include "chart/run/largest.h"

/* In drawing units: narrower siblings fold into one cell, and a narrower cell is not drawn. */
#define NARROWEST_BOX 5
#define NARROWEST_CELL 1
#define ROW_GAP 2
/* A child that fills this share of its parent's visible width may share the parent's cell. */
#define CHAIN_SHARE 0.97
/* A box is notable if it fills this share of the view. Smaller ones do not make the chart
 * deeper. */
#define NOTABLE_SHARE 0.02
/* Up to so many rows, the natural height has a row for each level. */
#define FEW_ROWS 6
#define MOST_NATURAL_ROWS 12

typedef struct {
  RsIcicleTree *tree;
  RsZoom zoom;
  double narrowest; /* the narrowest box that does not fold, as a share of the axis */
  gboolean joins_chains;
  gboolean has_overlap;
} Walk;

static double
visible_width (const Walk *self, RsZoom stretch)
{
  return MIN (stretch.to, self->zoom.to) - MAX (stretch.from, self->zoom.from);
}

static gboolean
is_notable (const Walk *self, RsZoom stretch)
{
  return visible_width (self, stretch) >= NOTABLE_SHARE * (self->zoom.to - self->zoom.from);
}

static guint
first_in_view (const Walk *self, const RsIcicleChildren *children)
{
  guint low = 0;
  guint high = children->n;
  while (low < high) {
    guint middle = low + (high - low) / 2;
    if (children->boxes[middle].stretch.to <= self->zoom.from)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* Returns the value below which children fold, because only the largest were asked for. */
static double
least_unfolded (const Walk *self, const RsIcicleChildren *children)
{
  guint top = rs_icicle_tree_source (self->tree)->top;
  if (top == 0 || children->n <= top)
    return 0;
  RsLargest largest = { 0 };
  for (guint i = 0; i < children->n; i++)
    rs_largest_offer (&largest, i, children->boxes[i].value);
  return largest.rows[MIN (top, RS_MOST_ROWS) - 1].size;
}

/* Appends a cell for each child in view, and one for the narrow ones of each group. */
static void
add_children (Walk *self, const RsIcicleBox *parent, guint above, guint row, GArray *cells)
{
  const RsIcicleChildren *children = rs_icicle_tree_children (self->tree, parent);
  self->has_overlap |= children->overlap && is_notable (self, parent->stretch);
  double least = least_unfolded (self, children);
  for (guint i = first_in_view (self, children);
       i < children->n && children->boxes[i].stretch.from < self->zoom.to;) {
    const RsIcicleBox *box = &children->boxes[i];
    gboolean folds = box->stretch.to - box->stretch.from < self->narrowest || box->value < least;
    guint n = folds ? box->group_end - i : 1;
    RsIcicleCell cell = { .box = box,
                          .n_folded = n > 1 ? n : 0,
                          .above = above,
                          .row = row,
                          .stretch = { box->stretch.from, box[n - 1].stretch.to } };
    if (visible_width (self, cell.stretch) >= self->narrowest * NARROWEST_CELL / NARROWEST_BOX)
      g_array_append_val (cells, cell);
    i += n;
  }
}

/* Moves the cell down to the last descendant that nearly fills it. */
static void
follow_chain (Walk *self, RsIcicleCell *cell, GArray *scratch)
{
  double least = CHAIN_SHARE * visible_width (self, cell->stretch);
  for (gboolean moved = cell->n_folded == 0; moved;) {
    g_array_set_size (scratch, 0);
    add_children (self, cell->box, cell->above, cell->row, scratch);
    moved = FALSE;
    for (guint i = 0; i < scratch->len && !moved; i++) {
      const RsIcicleCell *child = &g_array_index (scratch, RsIcicleCell, i);
      moved = child->n_folded == 0 && visible_width (self, child->stretch) >= least;
      *cell = moved ? *child : *cell;
    }
  }
}

static double
notable_width (const Walk *self, const GArray *cells)
{
  double sum = 0;
  for (guint i = 0; i < cells->len; i++) {
    const RsIcicleCell *cell = &g_array_index (cells, RsIcicleCell, i);
    sum += cell->n_folded == 0 && is_notable (self, cell->stretch)
               ? visible_width (self, cell->stretch)
               : 0;
  }
  return sum;
}

/* Replaces each cell of the last row, which starts at `first`, by its children. It goes on down for
 * as long as notable children fill more than half of the cell. */
static void
sink_last_row (Walk *self, GArray *cells, guint first, GArray *scratch)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (RsIcicleCell));
  for (guint i = cells->len; i > first; i--)
    g_array_append_val (pending, g_array_index (cells, RsIcicleCell, i - 1));
  g_array_set_size (cells, first);
  while (pending->len > 0) {
    RsIcicleCell cell = g_array_index (pending, RsIcicleCell, pending->len - 1);
    g_array_set_size (pending, pending->len - 1);
    g_array_set_size (scratch, 0);
    if (cell.n_folded == 0)
      add_children (self, cell.box, cell.above, cell.row, scratch);
    if (notable_width (self, scratch) > visible_width (self, cell.stretch) / 2) {
      for (guint i = scratch->len; i > 0; i--)
        g_array_append_val (pending, g_array_index (scratch, RsIcicleCell, i - 1));
    } else {
      cell.hides_children = scratch->len > 0;
      g_array_append_val (cells, cell);
    }
  }
}

/* Adds the root's row and those below it, and returns where the last one starts. */
static guint
add_rows (Walk *self, guint most_rows, GArray *cells, GArray *scratch)
{
  const RsIcicleBox *root = rs_icicle_tree_root (self->tree);
  RsIcicleCell top = { .box = root, .above = RS_NO_INTERVAL, .stretch = root->stretch };
  if (self->joins_chains && !rs_zoom_is_all (self->zoom))
    follow_chain (self, &top, scratch);
  g_array_append_val (cells, top);
  guint first = 0;
  for (guint row = 1; row < most_rows; row++) {
    guint end = cells->len;
    for (guint i = first; i < end; i++) {
      RsIcicleCell parent = g_array_index (cells, RsIcicleCell, i);
      if (parent.n_folded == 0)
        add_children (self, parent.box, parent.box->interval, row, cells);
    }
    if (cells->len == end)
      break;
    first = end;
    for (guint i = first; self->joins_chains && i < cells->len; i++)
      follow_chain (self, &g_array_index (cells, RsIcicleCell, i), scratch);
  }
  return first;
}

/* How many rows have a notable box, counting no further than `most_rows`. */
static guint
count_rows (Walk walk, guint most_rows)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (RsIcicleCell));
  g_autoptr (GArray) scratch = g_array_new (FALSE, FALSE, sizeof (RsIcicleCell));
  walk.narrowest = NOTABLE_SHARE * (walk.zoom.to - walk.zoom.from);
  add_rows (&walk, most_rows, cells, scratch);
  guint i = cells->len - 1;
  while (i > 0 && !is_notable (&walk, g_array_index (cells, RsIcicleCell, i).stretch))
    i--;
  return g_array_index (cells, RsIcicleCell, i).row + 1;
}

RsIcicleLayout
rs_icicle_layout_make (RsIcicleTree *tree, RsZoom zoom, RsRect plot, guint most_rows)
{
  Walk walk = { .tree = tree,
                .zoom = zoom,
                .narrowest = NARROWEST_BOX / plot.width * (zoom.to - zoom.from) };
  walk.joins_chains = count_rows (walk, most_rows + 1) > most_rows;
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (RsIcicleCell));
  g_autoptr (GArray) scratch = g_array_new (FALSE, FALSE, sizeof (RsIcicleCell));
  guint last = add_rows (&walk, most_rows, cells, scratch);
  guint n_rows = g_array_index (cells, RsIcicleCell, last).row + 1;
  if (n_rows == most_rows)
    sink_last_row (&walk, cells, last, scratch);
  return (RsIcicleLayout){ tree, zoom, plot, cells, n_rows, .has_overlap = walk.has_overlap };
}

void
rs_icicle_layout_clear (RsIcicleLayout *self)
{
  g_clear_pointer (&self->cells, g_array_unref);
}

RsBoxPlace
rs_icicle_cell_place (const RsIcicleLayout *self, const RsIcicleCell *cell)
{
  RsRect plot = self->plot;
  double left = plot.x + rs_zoom_share (self->zoom, cell->stretch.from) * plot.width;
  double right = plot.x + rs_zoom_share (self->zoom, cell->stretch.to) * plot.width;
  double x = MAX (left, plot.x);
  double width = MIN (right, plot.x + plot.width) - x;
  RsRect rect = { x, plot.y + cell->row * self->pitch, width - (width > 2), self->pitch - ROW_GAP };
  return (RsBoxPlace){ rect, left, right };
}

guint
rs_icicle_natural_rows (RsIcicleTree *tree)
{
  Walk walk = { .tree = tree, .zoom = RS_ZOOM_ALL };
  guint n_levels = count_rows (walk, FEW_ROWS + 1);
  walk.joins_chains = TRUE;
  if (n_levels <= FEW_ROWS)
    return n_levels;
  guint n_joined = count_rows (walk, MOST_NATURAL_ROWS);
  /* One more row is for the levels that a zoom brings into view. */
  return n_joined + (n_joined < FEW_ROWS);
}
