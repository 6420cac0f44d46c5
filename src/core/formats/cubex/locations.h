/* The threads and GPU streams of a Cube profile, and their columns in its rows. */
#pragma once

#include "core/formats/cubex/anchor.h"
#include "core/formats/profile/profile.h"

typedef struct {
  RsProfileThread *threads; /* by rank; they point into the anchor */
  guint *columns;           /* for each thread */
  guint n_threads;
  guint64 rank_count;
} RsCubeLocations;

gboolean rs_cube_locations_init (RsCubeLocations *self, const RsCubeAnchor *anchor, GError **error);
void rs_cube_locations_clear (RsCubeLocations *self);

/* Drops the threads that `other`, a profile of the same run, does not have, so that both list the
 * same threads in the same order. Returns FALSE if `self` lacks one of the threads of `other`. It
 * may then only be cleared. */
gboolean rs_cube_locations_match (RsCubeLocations *self, const RsCubeLocations *other);
