/* Works out which locations ran each interval of a profile: those with time or calls in it or in
 * its descendants. A master thread represents its rank, so it is included if any thread of the rank
 * is. Every location has the root. */
#include "core/formats/profile/profile-private.h"

#include "core/model/location-union.h"

static void
add_row (RsLocationUnion *present, const RsLocation *locations, RsRow row)
{
  guint unbroken = 0;
  while (row.locations.at == NULL && unbroken < row.locations.n && row.values[unbroken] != 0)
    unbroken++;
  rs_location_union_add_all (present, (RsLocations){ NULL, unbroken });
  for (guint i = unbroken; i < row.locations.n; i++) {
    if (row.values[i] != 0) {
      rs_location_union_add (present, rs_locations_get (row.locations, i));
      rs_location_union_add (present, locations[rs_locations_get (row.locations, i)].slot);
    }
  }
}

void
rs_profile_find_presence (RsProfile *self, RsValues *time, RsValues *calls)
{
  const RsProfileLink *links = self->shape->links;
  g_autoptr (RsLocationUnion) present = rs_location_union_new (self->shape->n_locations);
  for (guint interval = self->shape->n_intervals - 1; interval > 0; interval--) {
    add_row (present, self->locations, rs_values_row (time, interval));
    add_row (present, self->locations, rs_values_row (calls, interval));
    for (guint child = links[interval].first_child; child != RS_NO_INTERVAL;
         child = links[child].next_sibling)
      rs_location_union_add_all (present, rs_builder_get_present (self->builder, child));
    rs_builder_set_present (self->builder, interval, rs_location_union_take (present));
  }
}
