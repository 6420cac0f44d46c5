/* Tells programs apart by their trees. */
#pragma once

#include "core/model/run.h"

/* Numbers the programs from 0, and returns the number for each of these RsRuns. Two runs are taken
 * to be of one program when at least half of the smaller one's regions are also in the other. Free
 * with g_free. */
guint *rs_number_programs (const GPtrArray *runs, guint *n_programs);
