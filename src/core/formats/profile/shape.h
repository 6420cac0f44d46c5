/* Maps a profile's call nodes and threads to the run's intervals and locations, and adds or
 * subtracts values along the tree. Metrics that are read on demand hold a reference to it, so it
 * can outlive the loading. */
#pragma once

#include "core/model/run.h"

typedef struct {
  guint parent;
  guint first_child, next_sibling; /* RS_NO_INTERVAL where there is none */
  gboolean counted_elsewhere;
} RsProfileLink;

typedef struct {
  guint n_intervals;
  guint n_locations;
  RsProfileLink *links;      /* for each interval */
  guint *interval_of_node;   /* for each node of the call tree */
  guint *location_of_thread; /* for each thread that the reader gave */
  gboolean has_top_heading;  /* the root is a heading above several real roots */
  gboolean roots_overlap;
} RsProfileShape;

RsProfileShape *rs_profile_shape_new (void);
RsProfileShape *rs_profile_shape_ref (RsProfileShape *self);
void rs_profile_shape_unref (RsProfileShape *self);

/* These two return a new sparse store, which shares rows with the given one where they are
 * equal. */
RsValues *rs_profile_shape_add_children (const RsProfileShape *self, RsValues *exclusive);
/* A negative difference is taken to be a rounding error and becomes 0, unless `keeps_signs` is
 * set. */
RsValues *rs_profile_shape_subtract_children (const RsProfileShape *self, RsValues *inclusive,
                                              gboolean keeps_signs);

/* Sets the value of the heading above several roots to their sum, or to the largest of them if they
 * overlap. */
void rs_profile_shape_fill_top (const RsProfileShape *self, RsValues *inclusive);
