/* Puts a thread's rows into the call tree, so that each piece of own time is there exactly once. */
#pragma once

#include "core/formats/tau/file.h"

typedef struct {
  RsCallTree *tree;
  /* The root that all masters share, or NULL. A worker's other root hangs under it. */
  const RsRegion *run_root;
  gboolean has_flat_rows; /* whose callers are unknown: they hang under the root */
  gboolean has_tails;     /* call paths that do not reach the root: they get a heading */
} RsTauPlacing;

/* The flat row of largest inclusive value. NULL for a thread without flat rows. */
const RsRegion *rs_tau_find_root (const RsTauFile *file);

/* Sets each row's node. */
gboolean rs_tau_place_rows (RsTauPlacing *self, RsTauFile *file, const RsRegion *root,
                            GError **error);
