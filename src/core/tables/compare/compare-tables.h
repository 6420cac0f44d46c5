/* The tables of a comparison. Each holds a reference to what it reads, or a copy of it. */
#pragma once

#include "core/analysis/compare/change-outline.h"
#include "core/analysis/compare/explain.h"

#define RS_ALL_EXPERIMENTS G_MAXUINT

/* These two tables have the layout of CSV and JSON. They show the subtree of `row` in the
 * alignment's order. Unless `n_levels` is 0, they leave out that level and deeper ones. Both end in
 * the column `path`, whose text is valid only until the next cell is asked for. */
/* A row for each experiment but the baseline, and each interval that either has. */
RsTable *rs_compare_table_new (RsComparison *comparison, guint row, guint n_levels);
/* A row for each interval. The columns are interval, level, name and base_time, followed by time_N,
 * delta_N, ratio_N and change_N for each other experiment N, counting from 0. */
RsTable *rs_side_by_side_table_new (RsComparison *comparison, guint row, guint n_levels);

/* The tree as people see it. The table takes ownership of the outline. With one experiment beside
 * the baseline, it has the columns time, delta and ratio. With several, each has one column,
 * delta_N. */
RsTable *rs_changes_table_new (RsChangeOutline *outline, gboolean lists_folded);
/* The rs_comparison_tone of one of its cells. */
double rs_changes_table_tone (const RsChangeOutline *outline, guint item, guint column);

/* A row for each experiment: its repeats, value, change and verdict in the interval of `row`. */
RsTable *rs_experiments_table_new (const RsComparison *comparison, guint row);

/* These take one experiment or RS_ALL_EXPERIMENTS; see explain.h. */
RsTable *rs_waterfall_table_new (const RsComparison *comparison, guint row, guint experiment);
RsTable *rs_movers_table_new (const RsComparison *comparison, guint row, guint experiment,
                              guint most);
RsTable *rs_rank_changes_table_new (const RsComparison *comparison, guint row, guint experiment);

/* A row for each fact that differs between the experiments, and a column run_N for each experiment.
 */
RsTable *rs_differing_facts_table_new (const RsComparison *comparison);
