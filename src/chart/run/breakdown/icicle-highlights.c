#include "chart/run/breakdown/icicle-highlights.h"

#include <math.h>
#include <string.h>

#include "core/analysis/findings/findings.h"

/* A narrower match gets no outline, which would cover it. It stands out by not being faded. */
#define NARROWEST_OUTLINE 10
/* A box narrower than this many line heights keeps its room for its name, and gets no mark for a
 * minor finding. */
#define ROOM_FOR_MINOR_MARK 6

typedef enum {
  MATCH_NONE,
  MATCH_HIDDEN, /* an interval that the cell stands for without showing it */
  MATCH_SHOWN,
} Match;

static guint *
count_matches (const RsIcicleSource *source, const char *search)
{
  g_autofree char *folded = g_utf8_casefold (search, -1);
  guint *counts = g_new0 (guint, source->nodes[0].end + 1);
  for (guint i = 0; i < source->nodes[0].end; i++)
    counts[i + 1] = counts[i] + (source->matches (source->data, i, folded) ? 1 : 0);
  return counts;
}

void
rs_icicle_highlights_set (RsIcicleHighlights *self, const RsIcicleSource *source,
                          RsMembers selected, const RsChartRequest *request)
{
  self->nodes = source->nodes;
  self->selected = selected;
  GArray *findings = request->findings != NULL ? g_array_ref (request->findings) : NULL;
  g_clear_pointer (&self->findings, g_array_unref);
  self->findings = findings;

  const char *search =
      request->search != NULL && request->search[0] != '\0' ? request->search : NULL;
  if (g_strcmp0 (search, self->search) == 0)
    return;
  g_free (self->search);
  g_free (self->n_matches_before);
  self->search = g_strdup (search);
  self->n_matches_before = search != NULL ? count_matches (source, search) : NULL;
}

void
rs_icicle_highlights_clear (RsIcicleHighlights *self)
{
  g_free (self->search);
  g_free (self->n_matches_before);
  g_clear_pointer (&self->findings, g_array_unref);
}

static gboolean
has_match (const RsIcicleHighlights *self, guint first, guint end)
{
  return self->n_matches_before[end] > self->n_matches_before[first];
}

static Match
match_of (const RsIcicleHighlights *self, const RsIcicleCell *cell)
{
  const RsTreeNode *nodes = self->nodes;
  guint shown = cell->box->interval;
  if (cell->n_folded == 0 && has_match (self, shown, shown + 1))
    return MATCH_SHOWN;
  for (guint i = 0; i < MAX (cell->n_folded, (guint) cell->hides_children); i++)
    if (has_match (self, cell->box[i].interval, nodes[cell->box[i].interval].end))
      return MATCH_HIDDEN;
  for (guint i = nodes[shown].parent; i != cell->above; i = nodes[i].parent)
    if (has_match (self, i, i + 1))
      return MATCH_HIDDEN;
  return MATCH_NONE;
}

static int
compare_members (const void *first, const void *second)
{
  return rs_compare_numbers (((const RsMember *) first)->interval,
                             ((const RsMember *) second)->interval);
}

static gboolean
is_selected (const RsIcicleHighlights *self, const RsIcicleCell *cell)
{
  RsMember wanted = { .interval = cell->box->interval };
  return cell->n_folded == 0 && bsearch (&wanted, self->selected.at, self->selected.n,
                                         sizeof wanted, compare_members) != NULL;
}

static gboolean
is_within (const RsTreeNode *nodes, guint interval, guint ancestor)
{
  return ancestor == RS_NO_INTERVAL || (interval >= ancestor && interval < nodes[ancestor].end);
}

/* Returns the cell that shows the interval, or else the one that hides it. RS_NOTHING when it is
 * out of view. */
static guint
find_cell (const RsIcicleLayout *layout, const RsTreeNode *nodes, guint interval)
{
  const RsIcicleBox *box = rs_icicle_tree_find (layout->tree, interval);
  double middle = (box->stretch.from + box->stretch.to) / 2;
  if (box->stretch.to < layout->zoom.from || box->stretch.from > layout->zoom.to)
    return RS_NOTHING;
  /* Rows come in order, so the last cell that holds it is the nearest. */
  guint holder = RS_NOTHING;
  for (guint i = 0; i < layout->cells->len; i++) {
    const RsIcicleCell *cell = rs_icicle_cell_at (layout, i);
    guint shown = cell->box->interval;
    guint parent = nodes[shown].parent;
    if (is_within (nodes, cell->n_folded > 0 ? parent : shown, box->interval) &&
        box->interval != cell->above && is_within (nodes, box->interval, cell->above))
      return i;
    if (cell->n_folded == 0 ? is_within (nodes, box->interval, shown)
                            : box->interval != parent && is_within (nodes, box->interval, parent) &&
                                  middle >= cell->stretch.from && middle <= cell->stretch.to)
      holder = i;
  }
  return holder;
}

static RsRect
rect_of (const RsIcicleLayout *layout, guint cell)
{
  return rs_icicle_cell_place (layout, rs_icicle_cell_at (layout, cell)).rect;
}

static gboolean
is_taken (const RsIcicleHighlights *self, RsRect place)
{
  for (guint i = 0; i < RS_MOST_MARKS; i++)
    if (rs_rects_overlap (place, self->marks[i]))
      return TRUE;
  return FALSE;
}

/* A mark stands at the right end of its box, or beside the marks that are there already. The last
 * is placed first, so that the numbers rise from left to right. */
void
rs_icicle_highlights_place_marks (RsIcicleHighlights *self, const RsIcicleLayout *layout,
                                  double line)
{
  double size = round (line);
  memset (self->marks, 0, sizeof self->marks);
  for (guint i = self->findings != NULL ? MIN (self->findings->len, RS_MOST_MARKS) : 0; i-- > 0;) {
    const RsFinding *finding = &g_array_index (self->findings, RsFinding, i);
    guint cell = finding->kind < RS_N_INTERVAL_FINDINGS
                     ? find_cell (layout, self->nodes, finding->interval)
                     : RS_NOTHING;
    if (cell == RS_NOTHING)
      continue;
    RsRect box = rect_of (layout, cell);
    if (i > 0 && finding->severity == RS_SEVERITY_MINOR && box.width < ROOM_FOR_MINOR_MARK * line)
      continue;
    double x = box.width > size + 6 ? box.x + box.width - size - 3 : box.x + (box.width - size) / 2;
    RsRect mark = { x, box.y + MAX (rs_box_text_area (box, FALSE).height - size, 0) / 2, size,
                    size };
    while (is_taken (self, mark))
      mark.x += x > layout->plot.x + RS_MOST_MARKS * size ? -size - 1 : size + 1;
    self->marks[i] = mark;
  }
}

RsRect
rs_icicle_highlights_avoid_marks (const RsIcicleHighlights *self, RsRect area)
{
  double left = area.x;
  double right = area.x + area.width;
  for (const RsRect *mark = self->marks; mark < self->marks + RS_MOST_MARKS; mark++) {
    if (!rs_rects_overlap (area, *mark))
      continue;
    if (mark->x - area.x > area.width / 2)
      right = MIN (right, mark->x - 5);
    else
      left = MAX (left, mark->x + mark->width + 3);
  }
  return (RsRect){ left, area.y, right - left, area.height };
}

/* A dashed outline means that the selection or match is hidden inside the cell. */
static void
outline (RsCanvas *canvas, RsRect rect, RsColor color, gboolean dashed)
{
  rs_canvas_set_dash (canvas, dashed ? 2 : 0);
  rs_canvas_outline (canvas, rect, color, 2);
  rs_canvas_set_dash (canvas, 0);
}

static void
draw_selection (RsCanvas *canvas, const RsIcicleHighlights *self, const RsIcicleLayout *layout)
{
  gboolean is_shown = FALSE;
  for (guint i = 0; i < layout->cells->len; i++) {
    if (is_selected (self, rs_icicle_cell_at (layout, i))) {
      outline (canvas, rect_of (layout, i), canvas->theme->text, FALSE);
      is_shown = TRUE;
    }
  }
  guint holder =
      is_shown ? RS_NOTHING : find_cell (layout, self->nodes, self->selected.at[0].interval);
  if (holder != RS_NOTHING)
    outline (canvas, rect_of (layout, holder), canvas->theme->text, TRUE);
}

void
rs_canvas_icicle_highlights (RsCanvas *self, const RsIcicleHighlights *highlights,
                             const RsIcicleLayout *layout)
{
  for (guint i = 0; highlights->search != NULL && i < layout->cells->len; i++) {
    Match match = match_of (highlights, rs_icicle_cell_at (layout, i));
    RsRect rect = rect_of (layout, i);
    if (match == MATCH_NONE)
      rs_canvas_veil (self, rect);
    else if (rect.width > NARROWEST_OUTLINE)
      outline (self, rect, self->theme->accent, match == MATCH_HIDDEN);
  }
  /* The root is selected until something else is, and an outline around it would say nothing. */
  if (highlights->selected.at[0].interval > 0)
    draw_selection (self, highlights, layout);
  for (guint i = 0; i < RS_MOST_MARKS; i++) {
    if (highlights->marks[i].width == 0)
      continue;
    const RsFinding *finding = &g_array_index (highlights->findings, RsFinding, i);
    rs_canvas_numbered_mark (self, highlights->marks[i], i + 1,
                             finding->severity == RS_SEVERITY_MINOR);
    rs_canvas_add_region (self, highlights->marks[i], RS_REGION_OWN, i, 0);
  }
}
