/* Puts the threads' rows into the call tree, so that each piece of own time is there once. */
#pragma once

#include "core/formats/tau/threads.h"
#include "core/formats/tau/tree.h"

/* Returns a GArray of RsTauCell for each metric of `threads`, and empties the records. */
GPtrArray *rs_tau_place_rows (const RsTauTimers *timers, const RsTauThreads *threads,
                              RsTauTree *tree, RsReading *reading, RsBuilder *builder,
                              GError **error);
