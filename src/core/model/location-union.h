/* Builds the union of sets of locations. The cost depends on the size of the union, not on how many
 * locations the run has. */
#pragma once

#include "core/model/location.h"

typedef struct _RsLocationUnion RsLocationUnion;

RsLocationUnion *rs_location_union_new (guint n_locations);
void rs_location_union_free (RsLocationUnion *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsLocationUnion, rs_location_union_free)

void rs_location_union_add (RsLocationUnion *self, guint location);
void rs_location_union_add_all (RsLocationUnion *self, RsLocations locations);

/* Returns the union and starts a new, empty one. The result lasts until the next call of this
 * function. */
RsLocations rs_location_union_take (RsLocationUnion *self);
