/* The main tables of runs. Each keeps alive what it reads. */
#pragma once

#include "core/analysis/outline.h"
#include "core/analysis/steps.h"
#include "core/tables/cells.h"

/* A row holds what the table of runs says about one run, so that the run itself can be freed. */
GPtrArray *rs_run_rows_new (void);
void rs_run_rows_add (GPtrArray *rows, RsRun *run);
/* A parameter that is named like another column gets "fact_" before its id. */
RsTable *rs_run_rows_table_new (const GPtrArray *rows);
/* Does all of the above for an array of RsRun. */
RsTable *rs_runs_table_new (const GPtrArray *runs);

/* A row for each row of the outline, except those inside its folds. The columns are the standard
 * quantities, the parts of the breakdown, and then any others of `more_ids`, which is NULL or ends
 * in NULL. */
RsTable *rs_tree_table_new (RsView *view, RsTree *outline, const char *const *more_ids);

typedef struct {
  guint n_levels;         /* 0 for all */
  const RsRankSet *ranks; /* whose rows to list; rank `all` still combines every rank */
  gboolean combined_only;
  const RsMetric *metric; /* NULL for all */
  gboolean by_thread;     /* a row for each location, with the columns thread and kind */
} RsValuesSpec;

/* A row for each interval, rank and metric whose value is known and not zero. */
RsTable *rs_values_table_new (RsRun *run, const RsValuesSpec *spec);

/* A row for each step of the range and chosen rank. */
RsTable *rs_steps_table_new (RsRun *run, const RsRankSet *ranks, RsStepRange range);

/* A row for each step column: its total over the range, and its least, mean and largest step. */
RsTable *rs_step_totals_table_new (RsRun *run, const RsRankSet *ranks, RsStepRange range);

/* Takes one RsTable for each RsRun and joins them: the union of their columns, then `file`. */
RsTable *rs_joined_table_new (GPtrArray *tables, const GPtrArray *runs);
