/* What stands out in an icicle chart: the selection, a search's matches, and findings. */
#pragma once

#include "chart/request.h"
#include "chart/run/breakdown/icicle-layout.h"

/* More marks of findings than this would hide the boxes' names. */
#define RS_MOST_MARKS 5

/* Starts zeroed. */
typedef struct {
  const RsTreeNode *nodes;
  RsMembers selected;
  char *search;
  guint *n_matches_before;     /* a running count of matches by interval; NULL without a search */
  GArray *findings;            /* or NULL */
  RsRect marks[RS_MOST_MARKS]; /* of zero width for a finding without a mark */
} RsIcicleHighlights;

/* Takes the search and the findings from the request. `selected` must last until the next call. */
void rs_icicle_highlights_set (RsIcicleHighlights *self, const RsIcicleSource *source,
                               RsMembers selected, const RsChartRequest *request);
void rs_icicle_highlights_clear (RsIcicleHighlights *self);

/* The first chooses where the findings' marks go. The second shrinks a text area so that it avoids
 * them. */
void rs_icicle_highlights_place_marks (RsIcicleHighlights *self, const RsIcicleLayout *layout,
                                       double line);
RsRect rs_icicle_highlights_avoid_marks (const RsIcicleHighlights *self, RsRect area);

/* Draws over the cells. Each mark gets an RS_REGION_OWN region whose item is its finding. */
void rs_canvas_icicle_highlights (RsCanvas *self, const RsIcicleHighlights *highlights,
                                  const RsIcicleLayout *layout);
