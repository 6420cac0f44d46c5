#include "chart/run/breakdown/icicle-cells.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/analysis/compare/label-words.h"
#include "core/analysis/names.h"

/* From one row to the next, in lines of text. */
#define LEAST_PITCH 1.25
#define NATURAL_PITCH 1.7
#define GREATEST_PITCH 2.4
#define GREATEST_FIGURE_PITCH 4
/* A path names at most this many of the intervals that are left out above a box. */
#define LONGEST_PATH 4

void
rs_icicle_layout_fit (RsIcicleLayout *self, RsIcicleTree *tree, RsZoom zoom, RsCanvas *canvas)
{
  RsRect plot = canvas->area;
  plot.y = round (plot.y);
  /* Spare height first makes the rows taller. Levels that hold only small boxes are added after
   * that. */
  double roomy_rows = plot.height / (NATURAL_PITCH * canvas->line);
  double most_rows = fmin (plot.height / (LEAST_PITCH * canvas->line),
                           fmax (roomy_rows, rs_icicle_natural_rows (tree)));
  rs_icicle_layout_clear (self);
  *self = rs_icicle_layout_make (tree, zoom, plot, (guint) MAX (most_rows, 1));
  double greatest = canvas->theme->is_figure ? GREATEST_FIGURE_PITCH : GREATEST_PITCH;
  self->pitch = floor (CLAMP (plot.height / self->n_rows, canvas->line, greatest * canvas->line));
  rs_canvas_add_region (canvas, plot, RS_REGION_ZOOM, 0, 0);
}

double
rs_icicle_natural_height (RsIcicleTree *tree, const RsCanvas *canvas)
{
  return rs_icicle_natural_rows (tree) * NATURAL_PITCH * canvas->line;
}

void
rs_icicle_layout_add_region (const RsIcicleLayout *self, guint index, RsCanvas *canvas)
{
  RsRect rect = rs_icicle_cell_place (self, rs_icicle_cell_at (self, index)).rect;
  rect.height = self->pitch;
  rect.width += 1;
  rs_canvas_add_region (canvas, rect, RS_REGION_ROW, index, 0);
}

static gboolean
has_namesake_beside (const RsIcicleLayout *self, const RsIcicleCell *cell)
{
  const RsIcicleSource *source = rs_icicle_tree_source (self->tree);
  guint index = (guint) (cell - rs_icicle_cell_at (self, 0));
  for (guint i = MAX (index, 1) - 1; i < MIN (index + 2, self->cells->len); i++) {
    const RsIcicleCell *other = rs_icicle_cell_at (self, i);
    if (i != index && other->above == cell->above &&
        g_str_equal (source->name (source->data, other->box->interval),
                     source->name (source->data, cell->box->interval)))
      return TRUE;
  }
  return FALSE;
}

/* A cell that joins a chain of intervals is named after the last. If a neighbour would get the same
 * name, it is named after the first instead. */
static guint
find_naming_interval (const RsIcicleLayout *self, const RsIcicleCell *cell)
{
  const RsTreeNode *nodes = rs_icicle_tree_source (self->tree)->nodes;
  guint at = cell->box->interval;
  if (nodes[at].parent != cell->above && nodes[at].n_children > 0 &&
      has_namesake_beside (self, cell))
    while (nodes[at].parent != cell->above)
      at = nodes[at].parent;
  return at;
}

/* Removes the file from a name such as "loop a.f:12" or "barrier @a.c:12". */
static void
drop_file (GString *name, const char *path, gboolean keeps_line)
{
  g_autofree char *file = g_path_get_basename (path);
  g_autofree char *place = g_strconcat (file, ":", NULL);
  const char *found = strstr (name->str, place);
  if (found == NULL || found == name->str || strchr (" @", found[-1]) == NULL)
    return;
  gssize n_signs = found[-1] == '@';
  g_string_erase (name, found - name->str - n_signs,
                  keeps_line ? (gssize) strlen (file) + n_signs : -1);
}

/* A name that is too long first loses its file name, which most of its neighbours share. */
char *
rs_icicle_cell_name (const RsIcicleLayout *self, const RsIcicleCell *cell, RsCanvas *canvas,
                     double room, char **path)
{
  guint named = find_naming_interval (self, cell);
  *path = named == cell->box->interval ? rs_icicle_cell_path (self, cell) : NULL;
  if (cell->n_folded > 0)
    return g_strdup_printf (_ ("%'u more"), cell->n_folded);
  const RsIcicleSource *source = rs_icicle_tree_source (self->tree);
  const char *file = source->nodes[named].interval->source;
  GString *name = g_string_new (source->name (source->data, named));
  if (file != NULL && rs_canvas_text_width (canvas, name->str, RS_TEXT_SMALL) > room)
    drop_file (name, file, named == cell->box->interval);
  return g_strchomp (g_string_free (name, FALSE));
}

char *
rs_icicle_cell_path (const RsIcicleLayout *self, const RsIcicleCell *cell)
{
  const RsIcicleSource *source = rs_icicle_tree_source (self->tree);
  GString *path = g_string_new (NULL);
  guint at = source->nodes[cell->box->interval].parent;
  for (guint n = 0; at != cell->above && n <= LONGEST_PATH; at = source->nodes[at].parent, n++) {
    g_string_prepend (path, " › ");
    g_string_prepend (path, n < LONGEST_PATH ? source->name (source->data, at) : "…");
  }
  return g_string_free (path, path->len == 0);
}

char *
rs_icicle_layout_note (const RsIcicleLayout *self)
{
  const RsTreeNode *nodes = rs_icicle_tree_source (self->tree)->nodes;
  RsZoom zoom = self->zoom;
  gboolean skips = FALSE;
  gboolean cuts = FALSE;
  for (guint i = 0; i < self->cells->len; i++) {
    const RsIcicleCell *cell = rs_icicle_cell_at (self, i);
    skips |= nodes[cell->box->interval].parent != cell->above;
    cuts |= cell->hides_children &&
            rs_icicle_cell_place (self, cell).rect.width > 0.02 * self->plot.width;
  }
  GString *note = g_string_new (NULL);
  if (!rs_zoom_is_all (zoom))
    g_string_printf (note, _ ("zoomed to %s"), rs_format (zoom.to - zoom.from, RS_UNIT_SHARE).text);
  const char *remark = self->has_overlap ? _ ("overlapping intervals are narrowed to fit")
                       : skips           ? _ ("some boxes join several levels")
                       : cuts            ? _ ("deeper levels are left out")
                                         : NULL;
  if (remark != NULL)
    rs_label_append_text (note, RS_NAME_DOT, remark);
  return g_string_free (note, note->len == 0);
}

void
rs_icicle_cell_add_row (const RsIcicleLayout *self, const RsIcicleCell *cell, RsSheet *sheet)
{
  const RsTreeNode *node = &rs_icicle_tree_source (self->tree)->nodes[cell->box->interval];
  g_autofree char *name = cell->n_folded > 0 ? g_strdup_printf (_ ("%'u more"), cell->n_folded)
                                             : rs_whole_name (node->interval);
  rs_sheet_add_row (sheet);
  rs_sheet_put_text (sheet, "name", name);
  rs_sheet_put (sheet, "level", cell->row);
  rs_sheet_put (sheet, "from", cell->stretch.from);
  rs_sheet_put (sheet, "to", cell->stretch.to);
}
