/* What the tables of comparisons and scaling studies share. */
#pragma once

#include "core/analysis/compare/compare.h"
#include "core/tables/cells.h"

RsCell rs_cell_row_name (const RsAlignedRuns *aligned_runs, guint row);
RsCell rs_cell_word (RsWord word);
/* The ratio, which people see as "+7.9%", or as a word such as same or added. */
RsCell rs_cell_change (const RsChange *change, const RsMetric *metric, GStringChunk *strings);
/* Whether any experiment has several runs, or steps that are repeats. */
gboolean rs_aligned_runs_has_repeats (const RsAlignedRuns *aligned_runs);
