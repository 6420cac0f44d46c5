#include "core/analysis/forest.h"

#include <string.h>

static void
lay_out_rows (RsForest *self, guint item, const guint *first_child, const guint *next_sibling)
{
  guint parent = RS_NO_ROW;
  while (item != RS_NO_ROW) {
    guint row = self->n_rows++;
    self->row_of_item[item] = row;
    self->rows[row] = (RsForestRow){
      .item = item,
      .parent = parent,
      .depth = parent != RS_NO_ROW ? self->rows[parent].depth + 1 : 0,
      .position = parent != RS_NO_ROW ? self->rows[parent].n_children++ : self->n_top_rows++,
    };
    if (first_child[item] != RS_NO_ROW) {
      parent = row;
      item = first_child[item];
      continue;
    }
    for (; next_sibling[item] == RS_NO_ROW && parent != RS_NO_ROW;
         parent = self->rows[parent].parent)
      item = self->rows[parent].item;
    item = next_sibling[item];
  }
}

static void
index_children (RsForest *self)
{
  guint next = self->n_top_rows;
  for (guint i = 0; i < self->n_rows; i++) {
    RsForestRow *row = &self->rows[i];
    row->children = next;
    next += row->n_children;
    self->children[(row->parent != RS_NO_ROW ? self->rows[row->parent].children : 0) +
                   row->position] = i;
  }
}

static guint *
new_links (gsize n)
{
  return memset (g_new (guint, n + 1), 0xFF, (n + 1) * sizeof (guint));
}

RsForest *
rs_forest_new (const GArray *shown, const guint *parents, guint n_items)
{
  RsForest *self = g_rc_box_new0 (RsForest);
  self->rows = g_new0 (RsForestRow, shown->len + 1);
  self->children = g_new0 (guint, shown->len + 1);
  self->row_of_item = new_links (n_items);
  self->n_items = n_items;

  /* The entry after the last item heads the top rows. */
  g_autofree guint *first_child = new_links (n_items);
  g_autofree guint *next_sibling = new_links (n_items);
  for (guint i = shown->len; i-- > 0;) {
    guint item = g_array_index (shown, guint, i);
    guint parent = parents != NULL && parents[item] != RS_NO_ROW ? parents[item] : n_items;
    next_sibling[item] = first_child[parent];
    first_child[parent] = item;
  }
  lay_out_rows (self, first_child[n_items], first_child, next_sibling);
  index_children (self);
  return self;
}

RsForest *
rs_forest_ref (RsForest *self)
{
  return g_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  RsForest *self = data;
  g_free (self->rows);
  g_free (self->children);
  g_free (self->row_of_item);
}

void
rs_forest_unref (RsForest *self)
{
  g_rc_box_release_full (self, clear);
}

gboolean
rs_forest_equal (const RsForest *self, const RsForest *other)
{
  return self->n_items == other->n_items && self->n_rows == other->n_rows &&
         memcmp (self->rows, other->rows, self->n_rows * sizeof (RsForestRow)) == 0;
}

guint
rs_forest_count_children (const RsForest *self, guint parent)
{
  return parent != RS_NO_ROW ? self->rows[parent].n_children : self->n_top_rows;
}

guint
rs_forest_get_child (const RsForest *self, guint parent, guint position)
{
  if (position >= rs_forest_count_children (self, parent))
    return RS_NO_ROW;
  return self->children[(parent != RS_NO_ROW ? self->rows[parent].children : 0) + position];
}
