/* Reads the stored values of one tree node. A *cell* is one rank or location that ran the node, and
 * the node's *members* are the intervals that it stands for. Ranks that did not run it get no cell,
 * so the cost of a view follows what was measured. */
#pragma once

#include "core/model/location-union.h"
#include "core/model/run.h"

typedef struct {
  const RsRun *run;
  RsMembers members;
  gboolean own;            /* without the children's values */
  gboolean by_location;    /* a cell for each location, and not for each rank */
  RsLocations present;     /* the locations that have a member */
  RsLocations at;          /* the cells: all of `present`, or only its masters */
  RsLocationUnion *united; /* holds `present` where there are several members */
} RsCells;

/* `metric` may be NULL. If it is given, the cells are those in which it has values: a rankless
 * metric has a single cell, and a run of statistics has one for the mean and one for the sum. */
RsCells rs_cells_of (const RsRun *run, RsMembers members, gboolean own, gboolean by_location,
                     const RsMetric *metric);
void rs_cells_clear (RsCells *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsCells, rs_cells_clear)

/* An array with room for a value in each cell. Free with g_free. */
double *rs_cells_new_values (const RsCells *self);
void rs_cells_fill (const RsCells *self, double value, double *values);

/* Fills in a stored metric, merged over the members. A NULL metric is NaN. */
void rs_cells_read (const RsCells *self, const RsMetric *metric, double *values);
/* Returns the same values without copying them, if the store holds them in just that form.
 * Otherwise it returns NULL. */
const double *rs_cells_peek (const RsCells *self, const RsMetric *metric);

/* Whether a flag of RsInterval, such as `doubtful`, is set in any member. */
gboolean rs_cells_any (const RsCells *self, glong flag_offset);
#define RS_CELLS_ANY(self, flag) rs_cells_any (self, G_STRUCT_OFFSET (RsInterval, flag))
