/* The columns that the tables of a scaling study start with. */
#pragma once

#include "core/analysis/scaling/scaling.h"
#include "core/model/table.h"

static inline gboolean
rs_series_is_wanted (guint series, guint wanted)
{
  return wanted == RS_ALL_SERIES || wanted == series;
}

/* Starts a table with the column `series`, which is hidden from people unless it varies. */
RsTable *rs_scaling_table_start (const RsScaling *scaling, const char *title, guint series);
RsCell rs_series_cell (const RsSeries *series);
RsCell rs_against_cell (double x);

/* Adds the column `ranks`, and the column `x` if the study is against something else. */
void rs_scaling_table_add_point_columns (RsTable *table, const RsScaling *scaling);
/* Starts a row with the cells of the series and of those columns. */
void rs_scaling_table_add_point (RsTable *table, const RsScaling *scaling, const RsSeries *series,
                                 const RsScalingPoint *point);
