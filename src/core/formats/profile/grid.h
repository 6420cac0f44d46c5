/* A grid collects one metric while a profile is being read: a value for each call node and thread.
 * Only values that are not zero take memory. */
#pragma once

#include "core/formats/profile/shape.h"

typedef struct _RsGrid RsGrid;

/* `merge` says how several values for the same node and thread are combined: RS_COMBINE_SUM, MIN or
 * MAX. In a grid of minima or maxima, a missing value is NaN rather than 0. */
RsGrid *rs_grid_new (RsProfileShape *shape, RsCombine merge);
void rs_grid_free (RsGrid *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsGrid, rs_grid_free)

/* Adds one value to a grid of sums. Values may come in any order. `node` is an index in the call
 * tree, and `thread` is an index into the threads given to rs_profile_new. */
void rs_grid_add_value (RsGrid *self, guint node, guint thread, double value);

/* Adds all of a node's values at once. They are indexed by location (see `location_of_thread` in
 * the shape), and those from `n` on are missing. Several threads may call this at the same time. */
void rs_grid_add_row (RsGrid *self, guint node, const double *by_location, guint n);

/* Frees the grid, which may be NULL, and returns its values by interval and location. */
RsValues *rs_grid_free_to_store (RsGrid *self);
