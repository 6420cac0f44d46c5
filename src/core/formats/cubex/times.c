#include "core/formats/cubex/times.h"

#include <glib/gi18n-lib.h>

#include "core/formats/cubex/sum.h"
#include "core/formats/tau/metric-names.h"

/* A negative time that is within this share of the longest time is clock noise. A larger one means
 * that the file is a difference. */
#define NOISE 1e-4

/* tau2cube keeps TAU's names. */
static const RsCubeMetric *
find_tau_clock (const RsCubeFile *file)
{
  const RsCubeMetric *best = NULL;
  guint best_rank = G_MAXUINT;
  for (guint i = 0; i < file->anchor->metrics->len; i++) {
    const RsCubeMetric *metric = file->anchor->metrics->pdata[i];
    guint rank = rs_tau_metric_rank_as_clock (metric->name);
    RsCubeStorage storage;
    if (rank < best_rank && rs_cube_storage_init (&storage, metric) &&
        storage.scope != RS_CUBE_ALONE && g_str_equal (storage.unit, "sec")) {
      best = metric;
      best_rank = rank;
    }
  }
  return best;
}

const RsCubeMetric *
rs_cube_find_time (const RsCubeFile *file)
{
  const RsCubeMetric *time = rs_cube_file_find_metric (file, "time");
  return time != NULL ? time : find_tau_clock (file);
}

const RsCubeMetric *
rs_cube_find_visits (const RsCubeFile *file)
{
  const RsCubeMetric *visits = rs_cube_file_find_metric (file, "visits");
  return visits != NULL ? visits : rs_cube_file_find_metric (file, "CALLS");
}

typedef struct {
  RsCubeFile *file;
  RsReading *reading;
  RsProfileShape *shape;
  RsProfileTimes times;
} Times;

static gboolean
read_calls (Times *self, GError **error)
{
  const RsCubeMetric *visits = rs_cube_find_visits (self->file);
  if (visits == NULL)
    return TRUE;
  RsCubeSum sum = { .file = self->file };
  rs_cube_sum_add (&sum, visits, 1);
  RsCubePass pass = { .reading = self->reading, .to = RS_CUBE_TIMES_SHARE / 2 };
  self->times.calls = rs_cube_sum_read (&sum, self->shape, &pass, error);
  self->times.calls_are_inclusive = sum.scope == RS_CUBE_INCLUSIVE;
  /* Signed visits are the only mark that cube_diff leaves in its output. */
  self->times.is_difference = g_str_equal (visits->dtype, "INT64");
  return self->times.calls != NULL;
}

static gboolean
read_time (Times *self, GError **error)
{
  RsCubeSum sum = { .file = self->file };
  rs_cube_sum_add (&sum, rs_cube_find_time (self->file), 1);
  if (sum.n_terms == 0)
    return TRUE;
  /* Scalasca's remapping adds a worker's idle time to its time. This takes it out again. */
  rs_cube_sum_add (&sum, rs_cube_file_find_metric (self->file, "omp_idle_threads"), -1);

  RsGrid **grid = sum.scope == RS_CUBE_INCLUSIVE ? &self->times.time : &self->times.own_time;
  RsCubePass pass = { .reading = self->reading,
                      .from = RS_CUBE_TIMES_SHARE / 2,
                      .to = RS_CUBE_TIMES_SHARE,
                      .wants_range = TRUE };
  *grid = rs_cube_sum_read (&sum, self->shape, &pass, error);
  self->times.is_difference |= pass.lowest < -NOISE * pass.highest;
  if (*grid != NULL && pass.has_negative && !self->times.is_difference) {
    rs_grid_free (*grid);
    sum.drops_negative = TRUE;
    *grid = rs_cube_sum_read (&sum, self->shape, &pass, error);
  }
  return *grid != NULL;
}

/* In a trace analysis, omp_management is the cost of starting and ending a team of threads, which
 * lies within the parallel region's own time. It then has the child omp_fork. In other files the
 * metric of that name means something else. */
static gboolean
read_team_cost (Times *self, GError **error)
{
  const RsCubeMetric *management = rs_cube_file_find_metric (self->file, "omp_management");
  const RsCubeMetric *forking = rs_cube_file_find_metric (self->file, "omp_fork");
  if (management == NULL || forking == NULL || forking->parent != management ||
      self->times.is_difference)
    return TRUE;
  RsCubeSum sum = { .file = self->file };
  rs_cube_sum_add (&sum, management, 1);
  sum.scope = RS_CUBE_EXCLUSIVE;
  self->times.threading =
      rs_cube_sum_read (&sum, self->shape, &(RsCubePass){ .reading = self->reading }, error);
  return self->times.threading != NULL;
}

static void
warn (const Times *self, RsBuilder *builder)
{
  if (self->times.is_difference)
    rs_builder_warn (builder,
                     _ ("This is the difference of two profiles, so times may be negative, "
                        "and it has no efficiencies or findings."));
  if (rs_cube_file_find_metric (self->file, "num_threads") != NULL) {
    rs_builder_hide_efficiencies (builder);
    rs_builder_warn_gravely (builder,
                             _ ("Score-P has added up several threads in one, so times may "
                                "be sums, and efficiencies are unknown."));
  }
}

gboolean
rs_cube_read_times (RsCubeFile *file, RsReading *reading, RsBuilder *builder, RsProfile *profile,
                    GError **error)
{
  Times self = {
    .file = file,
    .reading = reading,
    .shape = rs_profile_get_shape (profile),
    .times.roots_overlap = g_str_equal (file->anchor->root_aggregation, "MAX"),
  };
  if (read_calls (&self, error) && read_time (&self, error) && read_team_cost (&self, error)) {
    warn (&self, builder);
    return rs_profile_set_times (profile, self.times, error);
  }
  rs_grid_free (self.times.calls);
  rs_grid_free (self.times.time);
  rs_grid_free (self.times.own_time);
  return FALSE;
}
