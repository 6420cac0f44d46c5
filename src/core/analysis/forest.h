/* Numbered items arranged as the rows of a tree table, in pre-order. */
#pragma once

#include <glib.h>

#define RS_NO_ROW G_MAXUINT

typedef struct {
  guint item;
  guint parent; /* a row, or RS_NO_ROW */
  guint depth;
  guint position; /* among its siblings */
  guint n_children;
  guint children; /* where they start in the forest's `children` */
} RsForestRow;

typedef struct {
  RsForestRow *rows;
  guint n_rows;
  guint n_top_rows; /* they start `children` */
  guint *children;
  guint *row_of_item; /* RS_NO_ROW for one that is left out */
  guint n_items;
} RsForest;

/* `shown` lists items in the order that siblings take. `parents` has each item's parent, which
 * must be shown too, or RS_NO_ROW; NULL makes a plain list. */
RsForest *rs_forest_new (const GArray *shown, const guint *parents, guint n_items);
RsForest *rs_forest_ref (RsForest *self);
void rs_forest_unref (RsForest *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsForest, rs_forest_unref)

gboolean rs_forest_equal (const RsForest *self, const RsForest *other);

/* With RS_NO_ROW as the parent, these give the top rows. */
guint rs_forest_count_children (const RsForest *self, guint parent);
guint rs_forest_get_child (const RsForest *self, guint parent, guint position);
