/* Checks the formulas of --define, and shows where a mistake is. */
#pragma once

#include "cli/invocation.h"

/* With NULL for `runs`, checks only the formulas' syntax. Otherwise `runs` are those just loaded. A
 * formula that works for no run loaded so far is wrong usage; one that fails for only some gives a
 * warning for each of those. */
gboolean rs_invocation_check_definitions (RsInvocation *self, const GPtrArray *runs);
