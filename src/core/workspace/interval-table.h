/* What the window's table of intervals shows for a scene of one run: its rows, its columns, and
 * which rows start open. */
#pragma once

#include "core/workspace/scene.h"

/* The metric that the user put in place of time, if this run has it; otherwise NULL. */
const RsMetric *rs_scene_get_metric (const RsScene *self);

/* How the table is filtered, sorted and folded. The strings are valid until the choices change. */
RsOutlineSpec rs_scene_get_outline (const RsScene *self);

/* Makes the table's rows on a worker thread. It takes the scene, which must be detached. */
void rs_scene_arrange_rows_async (RsScene *self, GCancellable *cancellable,
                                  GAsyncReadyCallback callback, gpointer data);
/* NULL if it was cancelled. */
RsTree *rs_scene_arrange_rows_finish (GAsyncResult *result);

/* The table's columns, as RsQuantities. The first is the mean time, or in a flat view the mean own
 * time. */
GArray *rs_scene_list_columns (const RsScene *self);

/* Chooses the rows to expand so that the intervals with the largest own values are visible. It goes
 * from the largest down, and skips an interval if showing it would push it or a larger one past the
 * first `n_rows` rows. It sets `marks[item]` for each row to expand, and returns the item with the
 * largest own value. */
guint rs_outline_open_costliest (RsView *view, const RsTree *outline, const RsMetric *metric,
                                 guint n_rows, guint8 *marks);
