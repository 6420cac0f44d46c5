/* A profile's breakdown. Each region's own time goes to the part for its class, such as MPI or
 * I/O. */
#include "core/formats/profile/profile-private.h"

#include <glib/gi18n-lib.h>

#define PART (RS_METRIC_PART | RS_METRIC_ADDITIVE)

const RsMetric rs_profile_parts[RS_N_CLASSES] = {
  { "computation", N_ ("Computation"), N_ ("Time in the program's own code"), RS_UNIT_SECONDS,
    RS_COMBINE_SUM, RS_ROLE_WORK, .flags = PART | RS_METRIC_USEFUL },
  { "mpi", N_ ("MPI"), N_ ("Time in MPI calls other than file access"), RS_UNIT_SECONDS,
    RS_COMBINE_SUM, RS_ROLE_COMMUNICATION, .flags = PART },
  { "openmp", N_ ("OpenMP"), N_ ("Time in OpenMP barriers and locks"), RS_UNIT_SECONDS,
    RS_COMBINE_SUM, RS_ROLE_THREADING, .flags = PART },
  { "io", N_ ("I/O"), N_ ("Time in file access"), RS_UNIT_SECONDS, RS_COMBINE_SUM, RS_ROLE_IO,
    .flags = PART },
  { "other", N_ ("Other"), N_ ("Time in other runtimes and in the profiler"), RS_UNIT_SECONDS,
    RS_COMBINE_SUM, RS_ROLE_OVERHEAD, .flags = PART },
};

static const RsMetric useful_time_metric = {
  .id = "useful_time",
  .label = N_ ("Useful time"),
  .meaning = N_ ("Computation; a rank's is its master thread's, and efficiencies count that of all "
                 "its threads"),
  .unit = RS_UNIT_SECONDS,
  .role = RS_ROLE_USEFUL_TIME,
  .flags = RS_METRIC_ADDITIVE,
};

typedef struct {
  RsProfile *profile;
  RsValues *own_time;
  RsValues *threading;
  gboolean has_streams;
  double *scratch;
} Classifier;

static gboolean
is_on_stream (const RsProfile *self, guint location)
{
  return self->locations[location].kind == RS_LOCATION_GPU_STREAM;
}

/* TRUE when all of the interval's own time is in its region's class. */
static gboolean
is_of_one_class (const Classifier *self, guint interval)
{
  RsRow own = rs_values_row (self->own_time, interval);
  for (guint i = 0; self->has_streams && i < own.locations.n; i++)
    if (is_on_stream (self->profile, rs_locations_get (own.locations, i)))
      return FALSE;
  return rs_values_row (self->threading, interval).locations.n == 0;
}

/* Returns the share of the interval's own time that belongs to the class `kind`. On a GPU stream,
 * the time of a GPU runtime's region is the kernel itself, so it is computation. */
static RsRow
split_row (const Classifier *self, guint interval, RsRegionClass kind)
{
  RsRow own = rs_values_row (self->own_time, interval);
  RsRegionClass of_region = self->profile->classes[interval];
  for (guint i = 0; i < own.locations.n; i++) {
    guint location = rs_locations_get (own.locations, i);
    RsRegionClass here = of_region != RS_CLASS_IDLE && is_on_stream (self->profile, location)
                             ? RS_CLASS_COMPUTATION
                             : of_region;
    double moved = MIN (rs_values_get (self->threading, interval, location), own.values[i]);
    moved = MAX (moved, 0);
    self->scratch[i] =
        (here == kind ? own.values[i] - moved : 0) + (kind == RS_CLASS_OPENMP ? moved : 0);
  }
  return (RsRow){ own.locations, self->scratch };
}

static RsValues *
own_time_in_class (const Classifier *self, RsRegionClass kind)
{
  guint n_intervals = self->profile->shape->n_intervals;
  RsValues *own = rs_values_new_sparse (n_intervals, 0);
  for (guint interval = 0; interval < n_intervals; interval++) {
    if (!is_of_one_class (self, interval))
      rs_values_set_row (own, interval, split_row (self, interval, kind));
    else if (self->profile->classes[interval] == kind)
      rs_values_share_row (own, interval, self->own_time, interval);
  }
  return own;
}

/* A thread that may be a helper is one if it has no computation outside artificial regions. */
static void
find_helpers (RsProfile *self, RsValues *own_computation)
{
  guint n_candidates = 0;
  for (guint location = 0; location < self->shape->n_locations; location++)
    n_candidates += self->may_be_helper[location];
  for (guint interval = 0; interval < self->shape->n_intervals && n_candidates > 0; interval++) {
    RsRow row = rs_values_row (own_computation, interval);
    for (guint i = rs_locations_count_below (row.locations, self->n_slots);
         !self->is_artificial[interval] && i < row.locations.n; i++) {
      guint8 *candidate = &self->may_be_helper[rs_locations_get (row.locations, i)];
      if (*candidate && row.values[i] != 0) {
        *candidate = FALSE;
        n_candidates--;
      }
    }
  }
  for (guint location = 0; location < self->shape->n_locations; location++)
    if (self->may_be_helper[location])
      self->locations[location].kind = RS_LOCATION_HELPER;
}

void
rs_profile_add_breakdown (RsProfile *self, RsValues *own_time, RsValues *threading)
{
  g_autofree double *scratch = g_new (double, self->shape->n_locations);
  Classifier classifier = { self, own_time, threading, FALSE, scratch };
  for (guint location = 0; location < self->shape->n_locations; location++)
    classifier.has_streams |= is_on_stream (self, location);

  g_autoptr (RsValues) computation = NULL;
  for (RsRegionClass kind = 0; kind < RS_N_CLASSES; kind++) {
    g_autoptr (RsValues) own = own_time_in_class (&classifier, kind);
    g_autoptr (RsValues) part = rs_profile_shape_add_children (self->shape, own);
    rs_profile_add_store (self, &rs_profile_parts[kind], part);
    if (kind == RS_CLASS_COMPUTATION) {
      find_helpers (self, own);
      computation = g_steal_pointer (&part);
    }
  }
  rs_profile_add_store (self, &useful_time_metric, computation);
  rs_builder_set_reclassifiable (self->builder);
}
