/* Finishes a run once its reader is done: adds the standard metrics, removes infinite values, and
 * checks that the times add up. */
#include "core/model/builder-private.h"

#include <glib/gi18n-lib.h>

#include "core/model/check.h"
#include "core/model/location-table.h"

static const RsMetric own_time = {
  .id = "own_time",
  .label = N_ ("Own time"),
  .meaning = N_ ("Time outside the intervals nested in this one"),
  .combine = RS_COMBINE_MAX,
  .role = RS_ROLE_OWN_TIME,
  .flags = RS_METRIC_EXCLUSIVE,
};

static const RsMetric lost_time = {
  .id = "lost_time",
  .label = N_ ("Lost time"),
  .meaning = N_ ("Time not spent on useful work"),
  .role = RS_ROLE_LOST_TIME,
};

static const RsMetric efficiencies[] = {
  { .id = "efficiency",
    .label = N_ ("Efficiency"),
    .meaning = N_ ("Mean useful time over wall time: load balance times communication efficiency"),
    .unit = RS_UNIT_SHARE,
    .combine = RS_COMBINE_MEAN,
    .role = RS_ROLE_EFFICIENCY,
    .flags = RS_METRIC_LISTED_COMBINED },
  { .id = "load_balance",
    .label = N_ ("Load balance"),
    .meaning = N_ ("Mean useful time over the largest useful time"),
    .unit = RS_UNIT_SHARE,
    .role = RS_ROLE_LOAD_BALANCE,
    .flags = RS_METRIC_RANKLESS },
  { .id = "communication_efficiency",
    .label = N_ ("Communication efficiency"),
    .meaning = N_ ("Largest useful time over wall time"),
    .unit = RS_UNIT_SHARE,
    .role = RS_ROLE_COMMUNICATION_EFFICIENCY,
    .flags = RS_METRIC_RANKLESS },
};

static const RsMetric balance_of_time = {
  .id = "load_balance",
  .label = N_ ("Load balance"),
  .meaning = N_ ("Mean time over the largest time"),
  .unit = RS_UNIT_SHARE,
  .role = RS_ROLE_LOAD_BALANCE,
  .flags = RS_METRIC_RANKLESS,
};

static void
add_unless_described (RsBuilder *self, RsMetric descriptor)
{
  const RsRun *run = self->run;
  if (rs_run_role (run, descriptor.role) != NULL ||
      rs_metric_set_find (&run->metrics, descriptor.id) != NULL)
    return;
  if (descriptor.unit == RS_UNIT_NONE)
    descriptor.unit = rs_run_time_unit (run);
  rs_builder_add_metric (self, &descriptor);
}

static void
add_standard_metrics (RsBuilder *self)
{
  const RsRun *run = self->run;
  if (rs_run_role (run, RS_ROLE_WALL_TIME) == NULL)
    return;
  add_unless_described (self, own_time);
  for (guint i = 0; i < run->metrics.n_parts; i++)
    if (rs_metric_is (run->metrics.parts[i], RS_METRIC_USEFUL))
      add_unless_described (self, lost_time);
  if (rs_run_role (run, RS_ROLE_USEFUL_TIME) != NULL)
    for (guint i = 0; i < G_N_ELEMENTS (efficiencies); i++)
      add_unless_described (self, efficiencies[i]);
  else if (run->has_only_statistics)
    add_unless_described (self, balance_of_time);
}

static void
tidy_values (RsBuilder *self, RsMetric *metric)
{
  if (metric->store == NULL)
    return;
  RsValuesSurvey survey = rs_values_tidy (metric->store);
  if (survey.unbounded)
    rs_builder_warn (self, _ ("Some values are infinite or absurdly large; they are left out."));
  if (survey.negative && rs_unit_is_time (metric->unit) &&
      !rs_metric_is (metric, RS_METRIC_SIGNED) && !self->run->is_difference)
    rs_builder_warn_gravely (self, _ ("Some times are negative: the clock or the file is faulty."));
  /* A store of zeros is freed, except for own time. There a missing store means that own time is to
   * be derived from the children. */
  if (!survey.nonzero && metric->role != RS_ROLE_OWN_TIME)
    g_clear_pointer (&metric->store, rs_values_unref);
}

static void
list_present_ranks (RsBuilder *self)
{
  const RsRun *run = self->run;
  g_autofree guint *slots = g_new (guint, run->n_slots);
  for (gsize interval = 0; self->absent != NULL && interval < run->n_intervals; interval++) {
    guint n = 0;
    for (guint slot = 0; slot < run->n_slots; slot++)
      if (!self->absent[interval * run->n_slots + slot])
        slots[n++] = slot;
    rs_builder_set_present (self, (guint) interval, (RsLocations){ slots, n });
  }
}

/* Refuses a run with too many values. Zeros take no memory in a store, but every view still has to
 * go through them. */
static gboolean
check_size (const RsRun *run, GError **error)
{
  double n_values = 0;
  for (guint i = 0; i < run->n_intervals; i++)
    n_values += rs_run_locations_in (run, i).n;
  return rs_check_memory (n_values * sizeof (double), error);
}

static void
check_sums (RsBuilder *self)
{
  char *warning = rs_run_check_sums (self->run);
  if (warning != NULL)
    g_ptr_array_insert (self->grave_warnings, 0, warning);
}

static GStrv
steal_strings (GPtrArray *strings)
{
  g_ptr_array_add (strings, NULL);
  return (GStrv) g_ptr_array_steal (strings, NULL);
}

RsRun *
rs_builder_finish (RsBuilder *self, GError **error)
{
  RsRun *run = self->run;
  list_present_ranks (self);
  if (!rs_builder_check (self, error) || !check_size (run, error))
    return NULL;
  g_return_val_if_fail (run->n_intervals > 0, NULL);

  for (guint i = run->n_intervals - 1; i > 0; i--) {
    RsInterval *parent = &run->intervals[run->intervals[i].parent];
    parent->end = MAX (parent->end, run->intervals[i].end);
  }
  add_standard_metrics (self);
  for (guint i = 0; i < run->metrics.n; i++)
    tidy_values (self, run->metrics.items[i]);
  for (guint i = 0; i < run->step_columns.n; i++)
    tidy_values (self, run->step_columns.items[i]);
  check_sums (self);
  rs_builder_add_defined_metrics (self);
  if (!rs_builder_check (self, error))
    return NULL;
  if (run->detail_func == NULL && run->n_locations > run->n_slots)
    rs_builder_set_details (self, rs_location_table_new, run, NULL);

  gsize n_facts = 0;
  run->facts = g_array_steal (self->facts, &n_facts);
  run->n_facts = (guint) n_facts;
  if (self->drops_warnings)
    g_ptr_array_add (self->warnings, g_strdup (_ ("Further warnings are not shown.")));
  for (guint i = 0; i < self->warnings->len; i++)
    g_ptr_array_add (self->grave_warnings, g_strdup (self->warnings->pdata[i]));
  run->warnings = steal_strings (self->grave_warnings);
  run->files = steal_strings (self->files);
  return g_steal_pointer (&self->run);
}
