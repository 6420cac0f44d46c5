/* What a chart is asked to show. Each chart reads the fields that its entry in the catalogue
 * names, and copies or references what it needs. A zeroed field asks for the default. */
#pragma once

#include "chart/canvas/zoom.h"
#include "core/analysis/compare/compare.h"
#include "core/analysis/scaling/scaling.h"
#include "core/analysis/steps.h"
#include "core/analysis/view.h"

#define RS_CHART_GREATEST_TOP 60

typedef struct {
  /* Set the one that the chart's family takes. Each has a cache, so a worker thread needs its own
   * copy. */
  RsView *view;
  RsComparison *comparison;
  RsScaling *scaling;

  const char *run_name;   /* for subtitles, where it is not the run's own */
  guint interval;         /* the selected item of the view, or row of the comparison */
  const RsMetric *metric; /* of the view's run; NULL for the breakdown of the time */
  const char *search;     /* intervals that match it are highlighted */
  GArray *findings;       /* the RsFindings to mark, numbered from 1 */
  gboolean threads;       /* show each rank's threads and GPU streams */
  guint top;              /* show only so many of the largest intervals, unless it is 0 */

  const char *const *step_columns; /* ids; NULL for those of rs_step_column_is_default */
  RsStepRange selected_steps;      /* the legend then gives their totals */
  RsStepRange visible_steps;       /* takes the place of `zoom` unless it is empty */
  gboolean shares;                 /* divide times by each step's whole */
  gboolean wall_time;              /* place steps by when they began, not by their number */

  guint experiment; /* for a chart of two runs; the baseline here means the first other run */
  gboolean one_series;
  guint series; /* used with one_series; otherwise all are shown, or the longest */
  const char *const *hidden_lines; /* ids, as a hit on the legend gives them; or NULL */
  gboolean omits_hidden;           /* leave hidden lines out of the legend too, as an export does */

  RsZoom zoom;
} RsChartRequest;

/* A copy that owns its fields and shares no cache, to hand to a worker thread. */
RsChartRequest *rs_chart_request_copy (const RsChartRequest *self);
/* Only for copies. */
void rs_chart_request_free (RsChartRequest *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsChartRequest, rs_chart_request_free)
