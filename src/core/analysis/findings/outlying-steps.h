/* Steps that take far longer than the rest. */
#pragma once

#include "core/analysis/findings/finding.h"

/* The finding's `time` is 0 if there are none. Its `waiting` and `communication` are the parts of
 * that time which the run's intervals show too, and which other findings must therefore leave
 * out. */
RsFinding rs_find_outlying_steps (const RsRun *run);
