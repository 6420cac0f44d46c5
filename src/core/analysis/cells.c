#include "core/analysis/cells.h"

#include <math.h>

/* Sets `present` to the locations of all members together. */
static void
unite_members (RsCells *self)
{
  const RsRun *run = self->run;
  self->present = rs_run_locations_in (run, self->members.at[0].interval);
  if (self->members.n == 1 || self->present.n == run->n_locations)
    return;

  self->united = rs_location_union_new (run->n_locations);
  for (guint m = 0; m < self->members.n; m++)
    rs_location_union_add_all (self->united,
                               rs_run_locations_in (run, self->members.at[m].interval));
  self->present = rs_location_union_take (self->united);
}

/* A tool may charge a cost to a location that never ran the interval, as Scalasca's imbalance
 * metrics do. */
static gboolean
has_values_elsewhere (const RsCells *self, const RsMetric *metric)
{
  if (metric->role != RS_ROLE_NONE || rs_values_get_array (metric->store) != NULL)
    return FALSE;
  for (guint m = 0; m < self->members.n; m++) {
    RsRow row = rs_values_row (metric->store, self->members.at[m].interval);
    guint first =
        self->present.at == NULL ? rs_locations_count_below (row.locations, self->present.n) : 0;
    for (guint i = first; i < row.locations.n; i++)
      if (fabs (row.values[i]) > 0 &&
          rs_locations_find (self->present, rs_locations_get (row.locations, i)) == RS_NO_LOCATION)
        return TRUE;
  }
  return FALSE;
}

RsCells
rs_cells_of (const RsRun *run, RsMembers members, gboolean own, gboolean by_location,
             const RsMetric *metric)
{
  RsCells self = { .run = run, .members = members, .own = own, .by_location = by_location };
  if (metric != NULL && rs_metric_is (metric, RS_METRIC_RANKLESS)) {
    self.present = self.at = (RsLocations){ NULL, 1 };
  } else if (metric != NULL && run->has_only_statistics) {
    self.present = self.at = (RsLocations){ NULL, RS_STATISTIC_SUM + 1 };
  } else {
    unite_members (&self);
    if (metric != NULL && has_values_elsewhere (&self, metric))
      self.present = (RsLocations){ NULL, run->n_locations };
    self.at = self.present;
    if (!by_location)
      self.at.n = rs_locations_count_below (self.present, run->n_slots);
  }
  return self;
}

void
rs_cells_clear (RsCells *self)
{
  g_clear_pointer (&self->united, rs_location_union_free);
}

double *
rs_cells_new_values (const RsCells *self)
{
  return g_new (double, MAX (self->at.n, 1));
}

void
rs_cells_fill (const RsCells *self, double value, double *values)
{
  gsize n = self->at.n;
  gsize i = 0;
  for (; i + 4 <= n; i += 4)
    for (gsize k = 0; k < 4; k++)
      values[i + k] = value;
  for (; i < n; i++)
    values[i] = value;
}

gboolean
rs_cells_any (const RsCells *self, glong flag_offset)
{
  for (guint m = 0; m < self->members.n; m++)
    if (G_STRUCT_MEMBER (gboolean, &self->run->intervals[self->members.at[m].interval],
                         flag_offset))
      return TRUE;
  return FALSE;
}

typedef enum {
  MERGE_ADD,
  MERGE_ADD_KNOWN, /* a value that does not apply leaves the sum as it is */
  MERGE_SUBTRACT,
  MERGE_MIN,
  MERGE_MAX,
} Merge;

static inline double
merge_value (double so_far, double value, Merge how)
{
  switch (how) {
  case MERGE_ADD:
    return so_far + value;
  case MERGE_ADD_KNOWN:
    return isnan (value) ? so_far : isnan (so_far) ? value : so_far + value;
  case MERGE_SUBTRACT:
    return isnan (value) ? so_far : so_far - value;
  case MERGE_MIN:
    return fmin (so_far, value);
  case MERGE_MAX:
    return fmax (so_far, value);
  }
  return NAN;
}

/* This is forced inline so that the compiler can drop the switch of merge_value from the loops. */
static inline __attribute__ ((always_inline)) void
merge_row (RsLocations at, RsRow row, Merge how, double *restrict values)
{
  if (at.at == NULL && row.locations.at == NULL) {
    /* GCC vectorizes only loops of a fixed length at -O2. */
    gsize n = MIN (at.n, row.locations.n);
    gsize i = 0;
    for (; i + 4 <= n; i += 4)
      for (gsize k = 0; k < 4; k++)
        values[i + k] = merge_value (values[i + k], row.values[i + k], how);
    for (; i < n; i++)
      values[i] = merge_value (values[i], row.values[i], how);
  } else if (at.at == NULL) {
    for (guint i = 0; i < row.locations.n && row.locations.at[i] < at.n; i++)
      values[row.locations.at[i]] = merge_value (values[row.locations.at[i]], row.values[i], how);
  } else if (row.locations.at == NULL) {
    for (guint i = 0; i < at.n && at.at[i] < row.locations.n; i++)
      values[i] = merge_value (values[i], row.values[at.at[i]], how);
  } else if (row.locations.n > 0) {
    guint cell = rs_locations_count_below (at, row.locations.at[0]);
    for (guint i = 0; i < row.locations.n && cell < at.n; i++) {
      while (cell < at.n && at.at[cell] < row.locations.at[i])
        cell++;
      if (cell < at.n && at.at[cell] == row.locations.at[i])
        values[cell] = merge_value (values[cell], row.values[i], how);
    }
  }
}

static void
add_own (const RsCells *self, RsValues *store, guint interval, double *own, double *values)
{
  const RsRun *run = self->run;
  rs_cells_fill (self, 0, own);
  merge_row (self->at, rs_values_row (store, interval), MERGE_ADD, own);
  RS_FOR_EACH_CHILD (run, interval, child)
    if (!run->intervals[child].counted_elsewhere)
      merge_row (self->at, rs_values_row (store, child), MERGE_SUBTRACT, own);
  /* Children can exceed their parent by rounding, or where a format mixes means and maxima. */
  for (guint i = 0; i < self->at.n; i++)
    values[i] += own[i] < 0 && !run->is_difference ? 0 : own[i];
}

static void
read_additive (const RsCells *self, const RsMetric *metric, double *values)
{
  rs_cells_fill (self, rs_values_blank (metric->store), values);
  if (metric->store == NULL)
    return;
  g_autofree double *own = self->own ? rs_cells_new_values (self) : NULL;
  /* A member within another, as in recursion, is already part of that one's values. */
  guint covered = 0;
  for (guint m = 0; m < self->members.n; m++) {
    guint member = self->members.at[m].interval;
    if (self->own)
      add_own (self, metric->store, member, own, values);
    else if (member >= covered)
      merge_row (self->at, rs_values_row (metric->store, member), MERGE_ADD, values);
    covered = MAX (covered, self->run->intervals[member].end);
  }
}

/* When intervals are merged, the shortest or longest call is the extreme of theirs. Times and
 * counts are added. */
static Merge
exclusive_merge (const RsMetric *metric)
{
  if (metric->role != RS_ROLE_NONE)
    return MERGE_ADD_KNOWN;
  return metric->combine == RS_COMBINE_MIN   ? MERGE_MIN
         : metric->combine == RS_COMBINE_MAX ? MERGE_MAX
                                             : MERGE_ADD_KNOWN;
}

static void
read_exclusive (const RsCells *self, const RsMetric *metric, double *values)
{
  Merge how = exclusive_merge (metric);
  gboolean has_every_cell = rs_values_get_array (metric->store) != NULL;
  /* The sum for a sparse store starts from 0. Skipping an unknown value would then turn it into 0,
   * so for a single interval it is added, and the result stays unknown. */
  if (how == MERGE_ADD_KNOWN && !has_every_cell && self->members.n == 1)
    how = MERGE_ADD;
  rs_cells_fill (self, has_every_cell ? NAN : rs_values_blank (metric->store), values);
  for (guint m = 0; m < self->members.n; m++) {
    RsRow row = rs_values_row (metric->store, self->members.at[m].interval);
    if (how == MERGE_ADD_KNOWN)
      merge_row (self->at, row, MERGE_ADD_KNOWN, values);
    else
      merge_row (self->at, row, how, values);
  }
}

static void
read_each_cell (const RsCells *self, const RsMetric *metric, double *values)
{
  guint first = self->members.at[0].interval;
  gboolean is_root_only = rs_metric_is (metric, RS_METRIC_ROOT_ONLY);
  gboolean is_plain =
      self->members.n == 1 && (!self->own || self->run->intervals[first].end == first + 1);
  if (rs_metric_is (metric, RS_METRIC_ADDITIVE) && !is_root_only &&
      !rs_metric_is (metric, RS_METRIC_EXCLUSIVE))
    read_additive (self, metric, values);
  else if ((is_plain || rs_metric_is (metric, RS_METRIC_EXCLUSIVE)) &&
           (!is_root_only || first == 0))
    read_exclusive (self, metric, values);
  else
    rs_cells_fill (self, NAN, values);
}

/* Merges the values of each rank's other threads into its master's cell. */
static void
combine_threads (const RsCells *self, const RsMetric *metric, double *values)
{
  RsCells threads = *self;
  threads.at = self->present;
  g_autofree double *by_thread = g_new0 (double, threads.at.n);
  read_each_cell (&threads, metric, by_thread);
  Merge how = rs_metric_is (metric, RS_METRIC_EXCLUSIVE) ? exclusive_merge (metric) : MERGE_ADD;
  for (guint i = 0; i < self->at.n; i++)
    values[i] = by_thread[i];
  for (guint i = self->at.n; i < threads.at.n; i++) {
    const RsLocation *location = &self->run->locations[rs_locations_get (threads.at, i)];
    guint master = rs_locations_find (self->at, location->slot);
    if (location->kind != RS_LOCATION_GPU_STREAM && master != RS_NO_LOCATION)
      values[master] = merge_value (values[master], by_thread[i], how);
  }
}

void
rs_cells_read (const RsCells *self, const RsMetric *metric, double *values)
{
  const RsMetric *own_time = rs_run_role (self->run, RS_ROLE_OWN_TIME);
  gboolean is_own_time = metric != NULL && self->own && metric->role == RS_ROLE_WALL_TIME;
  if (metric == NULL || (is_own_time && RS_CELLS_ANY (self, children_exceed)))
    rs_cells_fill (self, NAN, values);
  else if (is_own_time && own_time != NULL && rs_metric_has_values (own_time))
    read_exclusive (self, own_time, values);
  else if (rs_metric_is (metric, RS_METRIC_OF_ALL_THREADS) && self->at.n < self->present.n)
    combine_threads (self, metric, values);
  else
    read_each_cell (self, metric, values);
}

const double *
rs_cells_peek (const RsCells *self, const RsMetric *metric)
{
  if (self->members.n > 1 || self->own || self->at.at != NULL || metric->store == NULL ||
      !rs_metric_is (metric, RS_METRIC_ADDITIVE) || rs_metric_is (metric, RS_METRIC_ROOT_ONLY) ||
      (rs_metric_is (metric, RS_METRIC_OF_ALL_THREADS) && self->at.n < self->present.n) ||
      rs_values_blank (metric->store) != 0)
    return NULL;
  RsRow row = rs_values_row (metric->store, self->members.at[0].interval);
  return row.locations.at == NULL && row.locations.n >= self->at.n ? row.values : NULL;
}
