/* What the user is looking at. Every view follows it; none tells another what to show. */
#pragma once

#include "app/state/document.h"
#include "core/analysis/view.h"

#define RS_TYPE_SELECTION (rs_selection_get_type ())
G_DECLARE_FINAL_TYPE (RsSelection, rs_selection, RS, SELECTION, GObject)

/* The argument of the "changed" signal. A new document sets them all. */
typedef enum {
  RS_CHANGED_DOCUMENT = 1 << 0,
  RS_CHANGED_VIEW = 1 << 1, /* the ranks or the flags */
  RS_CHANGED_INTERVAL = 1 << 2,
  RS_CHANGED_STEPS = 1 << 3,
  RS_CHANGED_SELECTION = (1 << 4) - 1,
  RS_CHANGED_WORKSPACE = 1 << 4, /* for pages: the open runs, their ticks, labels or groups */
  RS_CHANGED_OPTIONS = 1 << 5,   /* for pages: their own controls */
} RsChanges;

RsSelection *rs_selection_new (void);

/* These three are NULL while nothing is open. */
RsDocument *rs_selection_get_document (RsSelection *self);
RsRun *rs_selection_get_run (RsSelection *self);
RsView *rs_selection_get_view (RsSelection *self);

guint rs_selection_get_interval (RsSelection *self);
const RsRankSet *rs_selection_get_ranks (RsSelection *self);
RsViewFlags rs_selection_get_flags (RsSelection *self);
/* Empty when none are selected. */
RsStepRange rs_selection_get_steps (RsSelection *self);

void rs_selection_set_document (RsSelection *self, RsDocument *document);
void rs_selection_set_interval (RsSelection *self, guint interval);
void rs_selection_set_ranks (RsSelection *self, const RsRankSet *ranks);
void rs_selection_set_flags (RsSelection *self, RsViewFlags flags);
void rs_selection_set_steps (RsSelection *self, RsStepRange steps);

/* A click on a rank: it alone, or all again if it already was; `extend` adds or removes it. */
void rs_selection_pick_rank (RsSelection *self, guint slot, gboolean extend);
