/* The rows of one run, each with its place in the tree, among the ranks and in time. */
#pragma once

#include "core/formats/table/sheet.h"
#include "core/formats/tally/tally.h"

typedef struct {
  guint index; /* in the sheet */
  guint node;
  guint place; /* in the tally */
  double step; /* NaN for none */
  double time; /* in seconds; NaN when unknown */
  double own_time;
} RsTableRow;

/* Adds the regions and threads of one run to the tally. Returns the RsTableRows that are used,
 * sorted by step, place and node. `rank_count` is 0 when the table does not give it. */
GArray *rs_table_place_rows (const RsCsvSheet *sheet, const GArray *indices, guint rank_count,
                             RsTally *tally, RsBuilder *builder, GError **error);

/* Adds the run's steps, given those rows. Call it after rs_tally_build. */
void rs_table_add_steps (const GArray *all, const RsTally *tally, guint rank_count,
                         RsBuilder *builder);
