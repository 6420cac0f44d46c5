#include "app/pages/compare-table.h"

#include <math.h>

#include "app/widgets/table-view.h"
#include "core/analysis/outline-fold.h"
#include "core/tables/compare/compare-tables.h"
#include "core/workspace/compare-view.h"

/* Expanding more rows than this would cause a noticeable delay. */
#define MOST_OPENED_ROWS 2000

struct _RsCompareTable {
  GtkBox parent_instance;
  RsTableView *view;

  /* What it shows. */
  RsComparison *comparison;
  const RsTableType *type;
  RsChangeOutline *outline; /* set if the table is the tree, which owns it */
  guint row;
  double largest; /* for any other table, the size of its largest difference */
};

G_DEFINE_TYPE (RsCompareTable, rs_compare_table, GTK_TYPE_BOX)

static gboolean
shows (const RsCompareTable *self, const char *name)
{
  return self->type != NULL && g_str_equal (self->type->name, name);
}

static double
number_at (const RsCompareTable *self, gsize row, const char *id)
{
  return rs_table_get_named_cell (rs_table_view_get_table (self->view), row, id).number;
}

static double
tone_of (gpointer data, gsize row, guint column)
{
  const RsCompareTable *self = data;
  const RsComparison *comparison = self->comparison;
  const RsTable *table = rs_table_view_get_table (self->view);
  if (self->outline != NULL)
    return rs_changes_table_tone (self->outline, self->outline->tree->nodes[row].item, column);
  const char *id = rs_table_get_column (table, column)->id;
  if (!g_str_equal (id, "delta") && !g_str_equal (id, "ratio"))
    return 0;
  RsChange change = shows (self, "runs")
                        ? rs_comparison_change (comparison, self->row, (guint) row)
                        : rs_comparison_change_by (comparison, number_at (self, row, "delta"),
                                                   shows (self, "waterfall"));
  return rs_comparison_tone (comparison, &change, self->largest);
}

/* The intervals' numbers are only of use on the command line. */
static gboolean
shows_column (gpointer data, guint column)
{
  const RsTable *table = rs_table_view_get_table (RS_COMPARE_TABLE (data)->view);
  return !g_str_equal (rs_table_get_column (table, column)->id, "interval");
}

static gboolean
opens_row (gpointer data, gsize row)
{
  const RsChangeOutline *outline = RS_COMPARE_TABLE (data)->outline;
  return outline != NULL && row < MOST_OPENED_ROWS &&
         rs_change_outline_opens (outline, &outline->tree->nodes[row]);
}

static void
set_table (RsCompareTable *self, const RsScene *scene, const char *chart)
{
  RsTable *table = NULL;
  self->largest = 0;
  if (self->type == NULL) {
    self->outline = rs_scene_new_change_outline (scene);
    table = rs_changes_table_new (self->outline, TRUE);
  } else {
    table = rs_scene_new_compare_table (scene, chart);
    guint delta = (guint) rs_table_find_column (table, "delta");
    for (gsize row = 0; row < rs_table_get_n_rows (table); row++)
      self->largest = fmax (self->largest, fabs (rs_table_get_cell (table, row, delta).number));
  }
  rs_table_view_set_table (self->view, table);
}

static guint
find_selected (const RsCompareTable *self, const RsScene *scene)
{
  if (self->outline != NULL)
    return self->row > 0 || !self->outline->flat
               ? self->outline->tree
                     ->node_of_item[rs_change_outline_item_of (self->outline, self->row)]
               : RS_NO_NODE;
  gsize n_rows = rs_table_get_n_rows (rs_table_view_get_table (self->view));
  for (guint row = 0; shows (self, "movers") && row < n_rows; row++)
    if (number_at (self, row, "interval") == self->row)
      return row;
  return shows (self, "runs") && scene->comparison->n_experiments > 2 ? rs_scene_get_other (scene)
                                                                      : RS_NO_NODE;
}

static void
clear (RsCompareTable *self)
{
  rs_table_view_set_table (self->view, NULL);
  self->outline = NULL;
  g_clear_pointer (&self->comparison, rs_comparison_unref);
}

void
rs_compare_table_show (RsCompareTable *self, const RsScene *scene, const char *chart,
                       gboolean is_outdated)
{
  if (scene->comparison == NULL) {
    clear (self);
    return;
  }
  const RsTableType *type = rs_scene_pair_table (scene, chart);
  guint row = rs_scene_get_row (scene);
  is_outdated |= self->comparison != scene->comparison || self->type != type ||
                 (self->row != row && rs_scene_follows_row (scene, chart));
  self->row = row;
  if (is_outdated) {
    clear (self);
    self->comparison = rs_comparison_ref (scene->comparison);
    self->type = type;
    set_table (self, scene, chart);
  }
  rs_table_view_select (self->view, find_selected (self, scene));
}

static void
on_row_chosen (RsCompareTable *self, guint row)
{
  if (self->outline != NULL && !rs_outline_is_fold (&self->outline->tree->nodes[row]))
    g_signal_emit_by_name (self, "chosen", self->outline->tree->nodes[row].item, RS_NO_NODE);
  else if (shows (self, "movers"))
    g_signal_emit_by_name (self, "chosen", (guint) number_at (self, row, "interval"), RS_NO_NODE);
  else if (shows (self, "runs"))
    g_signal_emit_by_name (self, "chosen", RS_NO_NODE, row);
}

static void
rs_compare_table_finalize (GObject *object)
{
  rs_comparison_unref (RS_COMPARE_TABLE (object)->comparison);
  G_OBJECT_CLASS (rs_compare_table_parent_class)->finalize (object);
}

static void
rs_compare_table_class_init (RsCompareTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_compare_table_finalize;
  g_signal_new ("chosen", RS_TYPE_COMPARE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
}

static void
rs_compare_table_init (RsCompareTable *self)
{
  self->view = g_object_new (RS_TYPE_TABLE_VIEW, "visible", TRUE, "expand", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (self->view));
  rs_table_view_set_hooks (self->view, &(RsTableHooks){ .tone = tone_of,
                                                        .shows_column = shows_column,
                                                        .opens_row = opens_row,
                                                        .data = self });
  g_signal_connect_swapped (self->view, "row-chosen", G_CALLBACK (on_row_chosen), self);
}
