/* A profile's time, own time and calls. */
#include "core/formats/profile/profile-private.h"

#include <glib/gi18n-lib.h>

#include "core/model/row-sum.h"

/* The own times in a subtree may fall short of its time by this share through rounding alone. */
#define UNEXPLAINED_TOLERANCE 1e-3

static const RsMetric time_metric = {
  .id = "time",
  .label = N_ ("Time"),
  .meaning = N_ ("Time in the region and all that it calls; a rank's is its master thread's"),
  .unit = RS_UNIT_SECONDS,
  .combine = RS_COMBINE_MAX,
  .role = RS_ROLE_WALL_TIME,
  .flags = RS_METRIC_ADDITIVE,
};

static const RsMetric own_time_metric = {
  .id = "own_time",
  .label = N_ ("Own time"),
  .meaning = N_ ("Time in the region, outside the regions that it calls"),
  .unit = RS_UNIT_SECONDS,
  .combine = RS_COMBINE_MAX,
  .role = RS_ROLE_OWN_TIME,
  .flags = RS_METRIC_EXCLUSIVE,
};

static const RsMetric calls_metric = {
  .id = "calls",
  .label = N_ ("Calls"),
  .meaning = N_ ("How often the region was entered; a rank's count is its master thread's"),
  .unit = RS_UNIT_COUNT,
  .role = RS_ROLE_CALLS,
  .flags = RS_METRIC_EXCLUSIVE,
};

/* For a profile that gives both time and own time. `explained` holds the sum of the own times in
 * each subtree. An interval whose time is larger has callees that the tree does not show, and is
 * marked so. An interval without a time, such as a heading, gets that sum as its time. */
static void
reconcile (RsProfile *self, RsValues *time, RsValues *explained)
{
  g_autoptr (RsRowSum) sum = rs_row_sum_new (self->shape->n_locations);
  for (guint interval = 0; interval < self->shape->n_intervals; interval++) {
    RsRow given = rs_values_row (time, interval);
    for (guint i = 0; interval > 0 && i < given.locations.n; i++)
      if (given.values[i] > 0 &&
          rs_values_get (explained, interval, rs_locations_get (given.locations, i)) <
              given.values[i] * (1 - UNEXPLAINED_TOLERANCE))
        rs_builder_set_hides_callees (self->builder, interval);

    RsRow sums = rs_values_row (explained, interval);
    rs_row_sum_add (sum, given, 1);
    for (guint i = 0; i < sums.locations.n; i++)
      if (rs_values_get (time, interval, rs_locations_get (sums.locations, i)) == 0)
        rs_row_sum_add_value (sum, rs_locations_get (sums.locations, i), sums.values[i]);
    rs_values_set_row (time, interval, rs_row_sum_take (sum, FALSE));
  }
}

static void
complete_times (RsProfile *self, RsValues **time, RsValues **own_time, gboolean keeps_signs)
{
  if (*own_time == NULL) {
    *own_time = rs_profile_shape_subtract_children (self->shape, *time, keeps_signs);
  } else if (*time == NULL) {
    *time = rs_profile_shape_add_children (self->shape, *own_time);
  } else {
    g_autoptr (RsValues) explained = rs_profile_shape_add_children (self->shape, *own_time);
    reconcile (self, *time, explained);
  }
  rs_profile_shape_fill_top (self->shape, *time);
}

gboolean
rs_profile_set_times (RsProfile *self, RsProfileTimes times, GError **error)
{
  g_autoptr (RsValues) time = rs_grid_free_to_store (times.time);
  g_autoptr (RsValues) own_time = rs_grid_free_to_store (times.own_time);
  g_autoptr (RsValues) calls = rs_grid_free_to_store (times.calls);
  g_autoptr (RsValues) threading = rs_grid_free_to_store (times.threading);
  if (!rs_values_check (calls, error))
    return FALSE;
  self->is_in_ticks = times.are_ticks;
  self->shape->roots_overlap = times.roots_overlap && self->shape->has_top_heading;
  if (self->shape->roots_overlap)
    rs_builder_set_children_overlap (self->builder, 0);
  if (times.is_difference)
    rs_builder_set_difference (self->builder);

  if (time != NULL || own_time != NULL) {
    complete_times (self, &time, &own_time, times.is_difference);
    rs_profile_add_store (self, &time_metric, time);
    rs_profile_add_store (self, &own_time_metric, own_time);
  } else {
    rs_builder_warn_gravely (
        self->builder, _ ("The profile holds no wall time, so it has no breakdown or efficiency."));
  }
  if (calls != NULL && times.calls_are_inclusive) {
    g_autoptr (RsValues) inclusive = calls;
    calls = rs_profile_shape_subtract_children (self->shape, inclusive, times.is_difference);
  }
  if (calls != NULL)
    rs_profile_add_store (self, &calls_metric, calls);
  if (time != NULL && !self->shape->roots_overlap && !times.is_unclassed)
    rs_profile_add_breakdown (self, own_time, threading);
  if (time != NULL || calls != NULL)
    rs_profile_find_presence (self, time, calls);
  return rs_builder_check (self->builder, error);
}
