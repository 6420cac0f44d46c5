/* Bars on one axis: a comparison's experiments, or the points of a scaling series. */
#pragma once

#include "chart/canvas/bar-rows.h"
#include "chart/canvas/chart-private.h"
#include "core/analysis/compare/aligned-runs.h"

typedef struct {
  guint row;
  guint experiment; /* RS_NOTHING for the heading of a nested interval */
  RsRepeats value;
} RsBarSource;

typedef struct {
  RsChart parent;
  gpointer owner; /* the comparison or study that the aligned runs belong to */
  GDestroyNotify release;
  RsParts parts;
  GArray *bars;    /* RsBarRow */
  GArray *sources; /* one for each bar */
  GArray *shown;   /* indices of the bars last drawn */
  const RsAlignedRuns *aligned_runs;
  GStringChunk *strings;
  const char *axis_title;
  const char *value_label;
  const char *mark_label; /* what the ticks on the bars are, if not the measured time */
  /* The number of main bars. Where there is room, a group follows for each nested interval, made of
   * a heading and the same number of bars. */
  guint n_main;
  gboolean lacks_nested; /* there are more nested intervals than groups */
} RsExperimentBars;

/* If `aligned_runs` is given, each bar is a stack of their kinds of time. The caller must set
 * `owner`, `release`, `parts.unit` and the fields from `axis_title` on. */
RsExperimentBars *rs_experiment_bars_new (const char *title, const char *subtitle,
                                          const RsAlignedRuns *aligned_runs);

/* Adds a bar that is `factor` times as long as the value. The pointer is valid until the next bar
 * is added. */
RsBarRow *rs_experiment_bars_add (RsExperimentBars *self, const RsAlignedRuns *aligned_runs,
                                  RsBarSource source, const char *label, double factor);
