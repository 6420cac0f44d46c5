/* Chooses the rows of a comparison that people see, and sorts them with the largest change first. A
 * row is ranked by the largest change anywhere inside it, so a gain and a loss that cancel out
 * still come to the top. */
#pragma once

#include "core/analysis/compare/compare.h"

/* All zero shows the whole tree and every experiment. */
typedef struct {
  guint top;          /* only this row and those within it */
  guint n_levels;     /* hide levels from this one down; 0 hides none */
  gboolean flat;      /* a row for each region, with its own value summed over its callers */
  gboolean fold;      /* gather small rows in a fold (outline-fold.h), except in a search */
  const char *search; /* keep the rows with this in a name, and their ancestors */
  /* Unless this is 0, at most this many experiments are shown beside the baseline, and `experiment`
   * is always one of them. */
  guint most_experiments;
  guint experiment;
} RsChangeOutlineSpec;

typedef struct {
  RsComparison *comparison;
  /* A node's item is a row of the comparison; in a flat outline, it is the first row of a region.
   * The items of folds are n_rows or more. */
  RsTree *tree;
  GArray *experiments; /* those shown beside the baseline, as guints */
  gboolean flat;       /* always FALSE if the metric does not add up */
  double largest;      /* the size of the largest change */

  /* Private. */
  guint *first_of_region, *next_of_region;
  guint8 *opens;            /* for each row */
  GHashTable *fold_changes; /* a fold's node -> an RsChange for each of `experiments` */
} RsChangeOutline;

/* Keeps a reference to the comparison, which must have `for_people` set. */
RsChangeOutline *rs_change_outline_new (RsComparison *comparison, const RsChangeOutlineSpec *spec);
void rs_change_outline_free (RsChangeOutline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsChangeOutline, rs_change_outline_free)

/* The change of a node. A fold has the change of all its rows together, or an unknown one if they
 * do not add up. */
RsChange rs_change_outline_get (const RsChangeOutline *self, const RsTreeNode *node,
                                guint experiment);
/* Whether the node should start out expanded, because a notable change or a match of the search
 * lies below it. */
gboolean rs_change_outline_opens (const RsChangeOutline *self, const RsTreeNode *node);
/* The item that stands for a row of the comparison. */
guint rs_change_outline_item_of (const RsChangeOutline *self, guint row);

/* Whether a search, which has been through g_utf8_casefold, finds the row in any experiment. */
gboolean rs_comparison_row_matches (const RsComparison *self, guint row, const char *folded_search);
