#include "core/model/row-sum.h"

#include <string.h>

#include "core/model/location-union.h"

struct _RsRowSum {
  RsLocationUnion *locations;
  double *sums; /* by location */
  double *taken;
};

RsRowSum *
rs_row_sum_new (guint n_locations)
{
  RsRowSum *self = g_new0 (RsRowSum, 1);
  self->locations = rs_location_union_new (n_locations);
  self->sums = g_new0 (double, n_locations);
  self->taken = g_new (double, n_locations);
  return self;
}

void
rs_row_sum_free (RsRowSum *self)
{
  if (self == NULL)
    return;
  rs_location_union_free (self->locations);
  g_free (self->sums);
  g_free (self->taken);
  g_free (self);
}

void
rs_row_sum_add_value (RsRowSum *self, guint location, double value)
{
  self->sums[location] += value;
  rs_location_union_add (self->locations, location);
}

/* Works in blocks of four, because at -O2 GCC vectorizes only loops of a fixed length. */
static void
add_stretch (double *restrict sums, const double *restrict values, gsize n, double factor)
{
  gsize i = 0;
  for (; i + 4 <= n; i += 4)
    for (gsize k = 0; k < 4; k++)
      sums[i + k] += factor * values[i + k];
  for (; i < n; i++)
    sums[i] += factor * values[i];
}

void
rs_row_sum_add (RsRowSum *self, RsRow row, double factor)
{
  double *restrict sums = self->sums;
  if (row.locations.at == NULL)
    add_stretch (sums, row.values, row.locations.n, factor);
  else
    for (guint i = 0; i < row.locations.n; i++)
      sums[row.locations.at[i]] += factor * row.values[i];
  rs_location_union_add_all (self->locations, row.locations);
}

RsRow
rs_row_sum_take (RsRowSum *self, gboolean clamp)
{
  RsLocations locations = rs_location_union_take (self->locations);
  double *taken = self->taken;
  if (locations.at == NULL) {
    memcpy (taken, self->sums, locations.n * sizeof (double));
    memset (self->sums, 0, locations.n * sizeof (double));
  } else {
    for (guint i = 0; i < locations.n; i++) {
      taken[i] = self->sums[locations.at[i]];
      self->sums[locations.at[i]] = 0;
    }
  }
  for (guint i = 0; clamp && i < locations.n; i++)
    taken[i] = taken[i] < 0 ? 0 : taken[i];
  return (RsRow){ locations, taken };
}
