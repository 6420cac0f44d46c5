/* Turns the records of a Caliper file into a call tree with values, and into steps. */
#pragma once

#include "core/formats/caliper/ranks.h"
#include "core/formats/tally/tally.h"

/* Adds the file's records to the tally, and may reorder them. Records without a rank are given
 * `rank`; in a file of several ranks they are left out. */
gboolean rs_cali_add_values (RsCaliFile *file, const RsCaliMeasures *measures,
                             const RsCaliRanks *ranks, int rank, RsReading *reading, RsTally *tally,
                             GError **error);

/* Adds the steps of a summary, if it has any. */
gboolean rs_cali_add_steps (const RsCaliFile *file, RsBuilder *builder, GError **error);

void rs_cali_add_facts (const RsCaliFile *file, RsBuilder *builder);
