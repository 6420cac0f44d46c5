/* Makes a run of the rank files that belong together. */
#pragma once

#include "core/formats/tperf/rank-file.h"

/* The files are in rank order and agree in layout and length. Their series are taken. */
void rs_tperf_build_run (RsBuilder *builder, RsTperfFile *const *files, guint n_files);

void rs_tperf_add_facts (RsBuilder *builder, RsTperfFile *const *files, guint n_files);
