/* The shape of a profile: its ranks, threads and intervals. */
#include "core/formats/profile/profile-private.h"

#include <glib/gi18n-lib.h>

/* Time, own time, calls and useful time by thread; those, and the parts, by rank. */
#define GRIDS_BY_THREAD 4
#define GRIDS_BY_RANK (4 + RS_N_CLASSES)

static void
add_ranks (RsProfile *self, const RsProfileThread *threads, guint64 rank_count)
{
  const RsThreadValues *values = self->values;
  guint most_threads = 0;
  rs_builder_set_ranks (self->builder, rank_count, values->n_slots);
  for (guint slot = 0; slot < values->n_slots; slot++) {
    const RsProfileThread *master = &threads[values->first_thread[slot]];
    rs_builder_set_rank (self->builder, slot, master->rank, master->host);
    most_threads = MAX (most_threads, values->first_thread[slot + 1] - values->first_thread[slot]);
  }
  if (most_threads > 1)
    rs_builder_add_number_fact (self->builder, "threads", N_ ("Threads per rank"), most_threads,
                                RS_FACT_PARAMETER);
  if (rank_count > values->n_slots)
    rs_builder_warn (self->builder,
                     _ ("Some ranks are missing (found %u of %u), so efficiencies are unknown."),
                     values->n_slots, (guint) rank_count);
}

static RsRegionClass
choose_class (RsProfile *self, const RsRegion *region)
{
  const char *chosen = rs_reading_chosen_part (self->reading, region->name);
  if (chosen == NULL)
    return region->class;
  for (RsRegionClass kind = 0; kind < RS_N_CLASSES; kind++)
    if (g_ascii_strcasecmp (chosen, rs_profile_parts[kind].id) == 0)
      return kind;
  rs_builder_warn (self->builder,
                   _ ("There is no part “%s” to count a region as; the parts are %s."), chosen,
                   "computation, mpi, openmp, io, other");
  return region->class;
}

static void
add_intervals (RsProfile *self, const RsCallTree *tree)
{
  RsThreadValues *values = self->values;
  guint size = rs_call_tree_get_size (tree);
  self->interval_of_node = g_new0 (guint, size);
  values->parents = g_new (guint, size);
  values->classes = g_new (guint8, size);

  const RsCallNode *root = rs_call_tree_first (tree);
  self->has_top_heading = root->region.is_heading;
  for (const RsCallNode *node = root; node != NULL; node = rs_call_tree_next (tree, node)) {
    const RsRegion *region = &node->region;
    guint interval = self->interval_of_node[node->index] = values->n_intervals++;
    RsRegionClass kind = region->is_heading ? RS_CLASS_OTHER : choose_class (self, region);
    values->classes[interval] = (guint8) kind;
    values->parents[interval] =
        node == root ? RS_NO_INTERVAL : self->interval_of_node[node->parent];
    RsIntervalSpec spec = {
      .parent = values->parents[interval],
      .noun = region->is_heading ? region->name : NULL,
      .name = region->is_heading ? NULL : region->name,
      .source = region->source,
      .tag = region->tag,
      .part = region->is_heading ? NULL : rs_profile_parts[kind].id,
      .line = region->line,
      .end_line = region->end_line,
    };
    rs_builder_add_interval (self->builder, &spec);
  }
}

RsProfile *
rs_profile_new (RsReading *reading, RsBuilder *builder, const RsCallTree *tree,
                const RsProfileThread *threads, guint n_threads, guint64 rank_count, GError **error)
{
  g_autoptr (RsProfile) self = g_new0 (RsProfile, 1);
  self->reading = reading;
  self->builder = builder;
  self->metric_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  RsThreadValues *values = self->values = rs_thread_values_new (threads, n_threads);
  add_ranks (self, threads, rank_count);
  add_intervals (self, tree);

  double columns = (double) GRIDS_BY_THREAD * n_threads + (double) GRIDS_BY_RANK * values->n_slots;
  if (!rs_builder_check (builder, error) ||
      !rs_check_memory (columns * values->n_intervals * sizeof (double), error))
    return NULL;
  self->present = rs_try_alloc ((guint64) values->n_intervals * values->n_slots, 1, error);
  return self->present != NULL ? g_steal_pointer (&self) : NULL;
}

void
rs_profile_free (RsProfile *self)
{
  if (self == NULL)
    return;
  rs_thread_values_release (self->values);
  g_hash_table_unref (self->metric_ids);
  g_free (self->interval_of_node);
  g_free (self->present);
  g_free (self);
}

double *
rs_profile_new_grid (const RsProfile *self, double initial, GError **error)
{
  guint64 n = (guint64) self->values->n_intervals * self->values->n_threads;
  double *grid = rs_try_alloc (n, sizeof (double), error);
  for (gsize i = 0; grid != NULL && initial != 0 && i < n; i++)
    grid[i] = initial;
  return grid;
}

double *
rs_profile_row (const RsProfile *self, double *grid, guint node)
{
  return grid + (gsize) self->interval_of_node[node] * self->values->n_threads;
}

static void
mark_absent (RsProfile *self)
{
  const RsThreadValues *values = self->values;
  for (guint interval = values->n_intervals - 1; interval > 0; interval--) {
    const guint8 *here = self->present + (gsize) interval * values->n_slots;
    guint8 *above = self->present + (gsize) values->parents[interval] * values->n_slots;
    for (guint slot = 0; slot < values->n_slots; slot++) {
      if (here[slot])
        above[slot] = TRUE;
      else
        rs_builder_set_absent (self->builder, interval, slot);
    }
  }
}

gboolean
rs_profile_finish (RsProfile *self, GError **error)
{
  RsThreadValues *values = self->values;
  mark_absent (self);
  if (values->n_threads > values->n_slots && (values->time != NULL || values->calls != NULL))
    rs_builder_set_details (self->builder, rs_thread_values_detail,
                            g_atomic_rc_box_acquire (values), rs_thread_values_release);
  return rs_reading_add_run (self->reading, self->builder, error);
}
