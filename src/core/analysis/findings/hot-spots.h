/* Where a run's time goes, whether it is lost or not. */
#pragma once

#include "core/model/run.h"

/* A sentence that names the regions with the most own time, summed over their callers, or NULL
 * where the run has no regions to tell apart. Without a wall time, it goes by a counter. Free
 * with g_free. */
char *rs_hot_spots_describe (RsRun *run);

/* Where a run has two groups of ranks, the findings cover only the first. This says so, and names
 * the hot spots of the second. NULL for any other run. */
char *rs_hot_spots_describe_other_group (RsRun *run);
