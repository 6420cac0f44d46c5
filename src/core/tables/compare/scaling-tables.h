/* The tables of a scaling study. They copy what they show. */
#pragma once

#include "core/analysis/scaling/scaling.h"

/* A row for each series and x, or with `each` for every repeat. CSV and JSON also get
 * the properties that formed the series. */
RsTable *rs_scaling_table_new (const RsScaling *scaling, guint wanted, gboolean each);

/* POP's efficiencies: a row for each point that has any. */
RsTable *rs_efficiencies_table_new (const RsScaling *scaling, guint series);
/* A row for each point with a time, and a column for each kind of time. */
RsTable *rs_scaling_breakdown_table_new (const RsScaling *scaling, guint series);
/* At most `most` rows for each series: see rs_scaling_stalls. */
RsTable *rs_stalls_table_new (const RsScaling *scaling, guint series, guint most);
/* For each x to predict at, a row for the whole run, followed by rows for at most `most` intervals,
 * the largest prediction first. */
RsTable *rs_model_table_new (const RsScaling *scaling, guint series, guint most);
/* A row for each series with a fit. */
RsTable *rs_amdahl_table_new (const RsScaling *scaling, guint series);

/* A row for each property that the runs can be grouped or filtered by, with its values. */
RsTable *rs_properties_table_new (const RsScaling *scaling);
