/* Moves the open runs, the choices and the selection into a saved comparison, and back. */
#pragma once

#include "core/workspace/comparison-file.h"
#include "core/workspace/open-runs.h"

/* The result shares no mutable state with the workspace, so another thread may write it. */
RsComparisonFile *rs_saved_work_capture (RsOpenRuns *runs, RsChoices *choices,
                                         RsSelection *selection);

/* Opens the RsDocuments as rs_open_runs_add does, and restores the file's choices and selection.
 * rs_comparison_file_find_runs must have been called with the documents' runs. Runs that were
 * already open and are not in the file are unticked. */
void rs_saved_work_open (const RsComparisonFile *file, GPtrArray *documents, RsOpenRuns *runs,
                         RsChoices *choices, RsSelection *selection);
