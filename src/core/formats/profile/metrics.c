/* A profile's metrics other than time and calls, such as hardware counters and bytes sent. */
#include "core/formats/profile/profile-private.h"

typedef struct {
  RsProfileShape *shape;
  gboolean is_additive;
  gboolean add_children;
  RsGridReadFunc read;
  gpointer data;
  GDestroyNotify destroy;
} Deferred;

void
rs_profile_add_store (RsProfile *self, const RsMetric *descriptor, RsValues *store)
{
  RsMetric *metric = rs_builder_add_metric (self->builder, descriptor);
  if (self->is_in_ticks && metric->unit == RS_UNIT_SECONDS)
    metric->unit = RS_UNIT_TICKS;
  rs_builder_set_store (self->builder, metric, store);
}

static gboolean
is_taken (const RsProfile *self, const char *id)
{
  static const char *const standard[] = {
    "time",      "own_time",   "calls",        "useful_time",
    "lost_time", "efficiency", "load_balance", "communication_efficiency",
    NULL,
  };
  for (guint i = 0; i < RS_N_CLASSES; i++)
    if (g_str_equal (id, rs_profile_parts[i].id))
      return TRUE;
  return g_strv_contains (standard, id) || g_hash_table_contains (self->metric_ids, id);
}

RsMetric *
rs_profile_describe_metric (RsProfile *self, const RsMetric *descriptor)
{
  char *id = g_strdup (descriptor->id);
  for (guint attempt = 1; is_taken (self, id); attempt++) {
    g_free (id);
    id = attempt == 1 ? g_strconcat ("recorded_", descriptor->id, NULL)
                      : g_strdup_printf ("recorded_%s_%u", descriptor->id, attempt);
  }
  g_hash_table_add (self->metric_ids, id);
  RsMetric metric = *descriptor;
  metric.id = id;
  if (metric.role == RS_ROLE_NONE && !rs_unit_is_time (metric.unit))
    metric.flags |= RS_METRIC_OF_ALL_THREADS;
  return rs_builder_add_metric (self->builder, &metric);
}

static void
add_further_metric (RsProfile *self, const RsMetric *descriptor, RsValues *store)
{
  rs_builder_set_store (self->builder, rs_profile_describe_metric (self, descriptor), store);
}

/* A store that ran out of memory is returned unchanged, so that its error reaches the caller. */
static RsValues *
finish_grid (const RsProfileShape *shape, RsGrid *grid, gboolean is_additive, gboolean add_children)
{
  g_autoptr (RsValues) given = rs_grid_free_to_store (grid);
  RsValues *store = add_children && rs_values_check (given, NULL)
                        ? rs_profile_shape_add_children (shape, given)
                        : rs_values_ref (given);
  if (is_additive)
    rs_profile_shape_fill_top (shape, store);
  return store;
}

static gboolean
is_all_zero (const RsProfile *self, RsValues *store)
{
  for (guint interval = 0; interval < self->shape->n_intervals; interval++) {
    RsRow row = rs_values_row (store, interval);
    for (guint i = 0; i < row.locations.n; i++)
      if (row.values[i] < 0 || row.values[i] > 0)
        return FALSE;
  }
  return TRUE;
}

void
rs_profile_add_metric (RsProfile *self, const RsMetric *descriptor, RsGrid *grid,
                       gboolean add_children)
{
  g_autoptr (RsValues) store =
      finish_grid (self->shape, grid, rs_metric_is (descriptor, RS_METRIC_ADDITIVE), add_children);
  if (!rs_values_check (store, NULL) || !is_all_zero (self, store))
    add_further_metric (self, descriptor, store);
}

static RsValues *
read_deferred (gpointer data, GError **error)
{
  const Deferred *self = data;
  RsGrid *grid = self->read (self->shape, self->data, error);
  if (grid == NULL)
    return NULL;
  g_autoptr (RsValues) store =
      finish_grid (self->shape, grid, self->is_additive, self->add_children);
  return rs_values_check (store, error) ? g_steal_pointer (&store) : NULL;
}

static void
deferred_free (gpointer data)
{
  Deferred *self = data;
  self->destroy (self->data);
  rs_profile_shape_unref (self->shape);
  g_free (self);
}

void
rs_profile_defer_metric (RsProfile *self, const RsMetric *descriptor, gboolean add_children,
                         RsGridReadFunc read, gpointer data, GDestroyNotify destroy)
{
  Deferred deferred = { rs_profile_shape_ref (self->shape),
                        rs_metric_is (descriptor, RS_METRIC_ADDITIVE),
                        add_children,
                        read,
                        data,
                        destroy };
  g_autoptr (RsValues) store =
      rs_values_new_deferred (read_deferred, g_memdup2 (&deferred, sizeof deferred), deferred_free);
  add_further_metric (self, descriptor, store);
}
