/* Small tables about one interval, for the details pane and the report. Those that can have
 * nothing to show return NULL then. */
#pragma once

#include "core/analysis/findings/findings.h"
#include "core/analysis/view.h"

RsTable *rs_findings_table_new (const RsRun *run, const GArray *findings);

/* Whether a metric is worth a row for this interval. It is if its value is known and not zero, or
 * if it should read "n/a" because the ranks did not run the interval together. */
gboolean rs_metric_is_telling (RsView *view, guint interval, const RsMetric *metric);

/* A row for each such metric. It has the combined value, which statistic that is, and the minimum,
 * mean and maximum over the ranks that have the interval, with the ranks of the two extremes. */
RsTable *rs_metrics_table_new (RsView *view, guint interval);

/* A narrower form of that table, whose means are those of the tree. Its columns are metric, min,
 * mean, max, and sum for the metrics that are summed over ranks. A value that exists only for all
 * ranks together, such as load balance, stands under `mean`. The metrics of the collectives table
 * are left out. Programs also get min_rank, max_rank, meaning and section. */
RsTable *rs_details_table_new (RsView *view, guint interval);

/* A row for each kind of collective operation, with its calls and times. */
RsTable *rs_collectives_table_new (RsView *view, guint interval);

/* A row for each chosen rank that has the interval, and a column for each metric that is worth
 * showing. */
RsTable *rs_ranks_table_new (RsView *view, guint interval);

/* A row for each host: its chosen ranks that have the interval, and their mean times. */
RsTable *rs_hosts_table_new (RsView *view, guint interval);

/* A row for each caller through which the interval's source is reached, in a flat view. */
RsTable *rs_callers_table_new (RsView *view, guint interval);

/* The reader's table of details for the first chosen rank that has one; the title names that rank.
 * It is summed over all the intervals that the item stands for. */
RsTable *rs_first_detail_table_new (RsView *view, guint interval, RsDetailKind kind);

/* One device of an RS_DETAIL_GPU table, from *row on, with its totals. Moves *row past it. */
RsTable *rs_gpu_table_new (const RsTable *entries, gsize *row);

/* Min, mean and max over the threads in an RS_DETAIL_THREADS table. */
RsTable *rs_thread_summary_table_new (const RsTable *threads);

/* Sums an RS_DETAIL_MATRIX table by the groups of column `by` ("called" or "spent_in"). With
 * `only`, a group's id, it lists that group's cells instead. */
RsTable *rs_matrix_sums_table_new (const RsTable *matrix, const char *by, const char *only);

RsTable *rs_facts_table_new (const RsRun *run);
