/* Gathers the siblings that take under 1% of the time below an extra row, the *fold*, which comes
 * after the other siblings. A fold has no interval and no members. Its item number is higher than
 * those of the view's tree, and is the same in every outline of that view. */
#pragma once

#include "core/analysis/quantity.h"

/* Returns the outline with folds added. If `metric` is not NULL, rows are judged by it in place of
 * time. */
RsTree *rs_outline_fold (RsView *view, RsTree *outline, const RsMetric *metric);

static inline gboolean
rs_outline_is_fold (const RsTreeNode *node)
{
  return node->interval == NULL;
}

/* The outline without the rows that lie inside its folds. Unref it. */
RsTree *rs_outline_close_folds (RsTree *outline);

/* The interval's short name, or "14 more under 1%". Free with g_free. */
char *rs_outline_name (const RsView *view, const RsTreeNode *node);

/* The value that people see in a row: rs_quantity_shown for an interval, and the sum of its rows
 * for a fold. A fold has NaN if its rows cannot be added. */
double rs_outline_value (RsView *view, const RsTree *outline, const RsTreeNode *node,
                         const RsQuantity *quantity);
