/* Small tables about one interval, for the details pane and the report. Those that can have
 * nothing to show return NULL then. */
#pragma once

#include "core/analysis/findings/findings.h"
#include "core/analysis/view.h"

RsTable *rs_findings_table_new (const RsRun *run, const GArray *findings);

/* Whether a metric has anything to say about an interval: a known value, or one that does not
 * apply here although it does elsewhere. */
gboolean rs_metric_is_telling (RsView *view, guint interval, const RsMetric *metric);

/* A row for each telling metric: its value, and min, mean and max with their ranks. Unless
 * `grouped_too`, those of the collectives table are left out. */
RsTable *rs_metrics_table_new (RsView *view, guint interval, gboolean grouped_too);

/* Kinds of operation by calls and times. */
RsTable *rs_collectives_table_new (RsView *view, guint interval);

/* A row for each chosen rank that has the interval, and a column for each telling metric. */
RsTable *rs_ranks_table_new (RsView *view, guint interval);

/* A row for each host: its chosen ranks that have the interval, and their mean times. */
RsTable *rs_hosts_table_new (RsView *view, guint interval);

/* A row for each parent through which the interval's source is reached. */
RsTable *rs_callers_table_new (RsView *view, guint interval);

/* One device of an RS_DETAIL_GPU table, from *row on, with its totals. Moves *row past it. */
RsTable *rs_gpu_table_new (const RsTable *entries, gsize *row);

/* Min, mean and max over the threads in an RS_DETAIL_THREADS table. */
RsTable *rs_thread_summary_table_new (const RsTable *threads);

/* Sums an RS_DETAIL_MATRIX table by the groups of column `by` ("called" or "spent_in"). With
 * `only`, a group's id, it lists that group's cells instead. */
RsTable *rs_matrix_sums_table_new (const RsTable *matrix, const char *by, const char *only);

RsTable *rs_facts_table_new (const RsRun *run);
