/* What the user is looking at: a run, an interval, some ranks and some steps. Every pane follows
 * the selection, so no pane has to tell another what to show.
 *
 * Its properties are "document", "interval", "ranks" (as in 3-5,8; empty for all), "own", "flat",
 * "shape" (top-down, callers or flat), "first-step" and "end-step". The functions below get and set
 * the same values in their C types. */
#pragma once

#include "core/analysis/steps.h"
#include "core/analysis/view.h"
#include "core/workspace/document.h"

#define RS_TYPE_SELECTION (rs_selection_get_type ())
G_DECLARE_FINAL_TYPE (RsSelection, rs_selection, RS, SELECTION, GObject)

RsSelection *rs_selection_new (void);

/* These three are NULL while nothing is open. */
RsDocument *rs_selection_get_document (RsSelection *self);
RsRun *rs_selection_get_run (RsSelection *self);
RsView *rs_selection_get_view (RsSelection *self);

/* An item of the view's tree. In the tree of callers, it need not be an index of the run's
 * intervals. */
guint rs_selection_get_interval (RsSelection *self);
/* The interval that gives the item its name. A run must be selected. */
const RsInterval *rs_selection_get_region (RsSelection *self);
const RsRankSet *rs_selection_get_ranks (RsSelection *self);
/* Empty when none are selected. */
RsStepRange rs_selection_get_steps (RsSelection *self);

void rs_selection_set_document (RsSelection *self, RsDocument *document);
void rs_selection_set_interval (RsSelection *self, guint interval);
void rs_selection_set_ranks (RsSelection *self, const RsRankSet *ranks);
void rs_selection_set_flags (RsSelection *self, RsViewFlags flags);
void rs_selection_set_steps (RsSelection *self, RsStepRange steps);

/* Call this after the selected document was read again. It switches to the new run, and keeps the
 * interval, the ranks and the steps if they still fit. */
void rs_selection_follow_reload (RsSelection *self);

/* Handles a click on a rank. It selects that rank alone, or all ranks if it was the only one
 * selected. With `extend`, it adds the rank to the selection or removes it. */
void rs_selection_pick_rank (RsSelection *self, guint slot, gboolean extend);
