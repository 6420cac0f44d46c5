/* A location is where a value was measured: a thread or a GPU stream of some rank.
 *
 * A run numbers the master threads first, so a rank's slot is also the location of its master. A
 * run that records no threads has only the masters. */
#pragma once

#include <glib.h>

#define RS_NO_LOCATION G_MAXUINT

typedef enum {
  RS_LOCATION_MASTER,
  RS_LOCATION_WORKER,
  RS_LOCATION_HELPER, /* a runtime's own thread */
  RS_LOCATION_GPU_STREAM,
} RsLocationKind;

typedef struct {
  guint slot;   /* its rank's index in RsRun.ranks */
  guint thread; /* its number within the rank */
  RsLocationKind kind;
} RsLocation;

/* Masters and workers count in means and efficiencies. The other kinds are only shown. */
static inline gboolean
rs_location_is_counted (const RsLocation *self)
{
  return self->kind == RS_LOCATION_MASTER || self->kind == RS_LOCATION_WORKER;
}

/* "master", "worker", "helper" or "gpu_stream": the same in every language. */
const char *rs_location_kind_id (RsLocationKind kind);
const char *rs_location_kind_label (RsLocationKind kind);

/* A set of locations, in ascending order. */
typedef struct {
  const guint *at; /* NULL for the locations from 0 to n - 1 */
  guint n;
} RsLocations;

static inline guint
rs_locations_get (RsLocations self, guint index)
{
  return self.at != NULL ? self.at[index] : index;
}

/* Counts the members of the set that are below `location`. */
guint rs_locations_count_below (RsLocations self, guint location);
/* Returns the index of `location` in the set, or RS_NO_LOCATION. */
guint rs_locations_find (RsLocations self, guint location);
