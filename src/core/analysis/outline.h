/* Which intervals a tree table shows, and in what order. Rows are in pre-order. */
#pragma once

#include "core/analysis/view.h"

#define RS_NO_ROW G_MAXUINT

/* All zero shows everything in the run's order. */
typedef struct {
  guint focus;         /* show only this interval and its descendants; not in a flat view */
  guint n_levels;      /* hide levels from this one down; 0 hides none */
  double least_share;  /* hide what takes less of the run's time */
  const char *search;  /* keep the intervals with this in their name or source, in any case */
  const char *sort_by; /* a quantity's id, or "name"; siblings are sorted */
  gboolean descending;
} RsOutlineSpec;

typedef struct {
  guint interval;
  guint parent; /* a row, or RS_NO_ROW */
  guint depth;
  guint position; /* among its siblings */
  guint n_children;
  guint children; /* where they start in the outline's `children` */
} RsOutlineRow;

typedef struct {
  grefcount refs;
  RsView *view;
  RsOutlineRow *rows;
  guint n_rows;
  guint n_top_rows; /* they start `children` */
  guint *children;
  guint *row_of_interval; /* RS_NO_ROW for one that is hidden */
} RsOutline;

/* Filters keep the ancestors of what they keep. `spec` may be NULL. */
RsOutline *rs_outline_new (RsView *view, const RsOutlineSpec *spec);
RsOutline *rs_outline_ref (RsOutline *self);
void rs_outline_unref (RsOutline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsOutline, rs_outline_unref)

/* With RS_NO_ROW as the parent, these give the top rows. */
guint rs_outline_count_children (const RsOutline *self, guint parent);
guint rs_outline_get_child (const RsOutline *self, guint parent, guint position);

/* The interval reached from this one by following the longest child, while that child has at
 * least a third of its parent's time. */
guint rs_hot_path_end (RsView *view, guint interval);

/* Finds an interval by its number, its name, or FILE:LINE or :LINE (the deepest there). */
gboolean rs_find_interval (const RsRun *run, const char *text, guint *interval, GError **error);
