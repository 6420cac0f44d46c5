/* The installed types wrap the internal ones, which are therefore free to change. */
#pragma once

#include "core/api/rankscope.h"

#include "core/analysis/view.h"
#include "core/formats/load.h"
#include "core/model/table.h"

struct RankscopeResults {
  RsLoaded *loaded;
  GPtrArray *runs; /* RankscopeRun */
};

struct RankscopeRun {
  RsRun *run;
  const char **fact_ids;
  const char **metric_ids;

  GMutex lock; /* guards the fields below */
  RsView *view;
  /* The values of the metric and interval last asked for, so that a loop over the ranks computes
   * them only once. */
  double *rank_values;
  const RsMetric *metric;
  guint interval;
};

RankscopeRun *rs_api_wrap_run (RsRun *run);
/* Takes the table, and copies the notes, which may be NULL. */
RankscopeTable *rs_api_wrap_table (RsTable *table, GStrv notes);
