/* Finds where a worker thread's rows belong in its master's tree. A worker's call paths start
 * inside the parallel region, so they lack the callers that the master's have. Each is matched with
 * the master's paths that end in the same regions. */
#pragma once

#include "core/formats/tau/entries.h"
#include "core/formats/tau/tree.h"

typedef struct {
  guint node;
  double share;
} RsTauTarget;

/* A worker's path, without the outer timers that TAU adds, and the nodes that its values go to. */
typedef struct _RsTauMatch RsTauMatch;
struct _RsTauMatch {
  const RsTauMatch *caller; /* NULL for the empty path, which goes to the master's root */
  const RsTauRegion *last;
  GArray *targets; /* RsTauTarget; the shares add up to 1 */
  /* The share of the values that goes to nodes below the caller's targets. The rest goes to
   * truncated call paths. */
  double nested_share;
  GPtrArray *candidates; /* the master's paths that end like this one */
};

typedef struct _RsTauMatcher RsTauMatcher;

/* If `master` is NULL, nothing is matched, and each path is put under the root as it is. */
RsTauMatcher *rs_tau_matcher_new (const RsTauTimers *timers, RsTauTree *tree,
                                  const RsTauRegion *root, const RsTauEntries *master);
void rs_tau_matcher_free (RsTauMatcher *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTauMatcher, rs_tau_matcher_free)

/* The path must start at one of the thread's outermost timers. */
const RsTauMatch *rs_tau_matcher_match (RsTauMatcher *self, const RsTauPath *path);
