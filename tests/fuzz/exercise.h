/* Does with whatever was loaded what users would do next, and asserts what must always hold. */
#pragma once

#include "core/formats/load.h"

/* Checks the errors and the runs, then takes `n_actions` that `seed` picks: each an analysis with
 * its table or chart. */
void rs_exercise (const RsLoaded *loaded, guint32 seed, guint n_actions);
