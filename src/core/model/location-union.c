#include "core/model/location-union.h"

#include <stdlib.h>

/* If more than one in this many locations is listed, scanning all of them is faster than sorting
 * the list. */
#define MOST_SORTED_SHARE 16

struct _RsLocationUnion {
  guint n_locations;
  guint stretch; /* the set holds the locations below this number, plus those listed */
  guint *listed;
  guint n_listed;
  guint8 *is_listed;
  guint *taken;
};

RsLocationUnion *
rs_location_union_new (guint n_locations)
{
  RsLocationUnion *self = g_new0 (RsLocationUnion, 1);
  self->n_locations = n_locations;
  self->listed = g_new (guint, n_locations);
  self->is_listed = g_new0 (guint8, n_locations);
  self->taken = g_new (guint, n_locations);
  return self;
}

void
rs_location_union_free (RsLocationUnion *self)
{
  if (self == NULL)
    return;
  g_free (self->listed);
  g_free (self->is_listed);
  g_free (self->taken);
  g_free (self);
}

void
rs_location_union_add (RsLocationUnion *self, guint location)
{
  if (location >= self->stretch && !self->is_listed[location]) {
    self->is_listed[location] = TRUE;
    self->listed[self->n_listed++] = location;
  }
}

void
rs_location_union_add_all (RsLocationUnion *self, RsLocations locations)
{
  if (locations.at == NULL)
    self->stretch = MAX (self->stretch, locations.n);
  for (guint i = 0; locations.at != NULL && i < locations.n; i++)
    rs_location_union_add (self, locations.at[i]);
}

static int
compare_locations (const void *first, const void *second)
{
  guint a = *(const guint *) first;
  guint b = *(const guint *) second;
  return (a > b) - (a < b);
}

static void
sort_listed (RsLocationUnion *self)
{
  if (self->n_listed < self->n_locations / MOST_SORTED_SHARE) {
    qsort (self->listed, self->n_listed, sizeof (guint), compare_locations);
    return;
  }
  for (guint location = 0, n = 0; n < self->n_listed; location++)
    if (self->is_listed[location])
      self->listed[n++] = location;
}

RsLocations
rs_location_union_take (RsLocationUnion *self)
{
  guint n = self->stretch;
  sort_listed (self);
  for (guint i = 0; i < self->n_listed; i++) {
    self->is_listed[self->listed[i]] = FALSE;
    if (self->listed[i] >= self->stretch)
      self->taken[n++] = self->listed[i];
  }
  gboolean has_gaps = n > self->stretch && self->taken[n - 1] != n - 1;
  for (guint i = 0; has_gaps && i < self->stretch; i++)
    self->taken[i] = i;
  self->stretch = self->n_listed = 0;
  return (RsLocations){ has_gaps ? self->taken : NULL, n };
}
