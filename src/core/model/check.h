/* Checks that a run's times add up. Every run gets this check, whatever its format, so that a
 * faulty or misread file causes a warning. */
#pragma once

#include "core/model/run.h"

/* Checks on every location that the children take no longer than their parent, the parts of the
 * breakdown no longer than the whole, and useful time no longer than wall time. Marks the intervals
 * whose figures a failure makes unreliable. Returns a warning that names the worst place, or NULL
 * if all is well. Free it with g_free. */
char *rs_run_check_sums (RsRun *run);
