/* Makes a run of the rank files that belong together. */
#pragma once

#include "core/formats/tperf/rank-file.h"

/* The files must be in rank order, and have the same layout and length. Their arrays of steps move
 * into the run. */
void rs_tperf_build_run (RsBuilder *builder, RsTperfFile *const *files, guint n_files);

void rs_tperf_add_facts (RsBuilder *builder, RsTperfFile *const *files, guint n_files);
