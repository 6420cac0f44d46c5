/* The shape of a profile: its ranks, threads and intervals. */
#include "core/formats/profile/profile-private.h"

#include <glib/gi18n-lib.h>

static gboolean
starts_rank (const RsProfileThread *threads, guint i)
{
  return i == 0 || threads[i].rank != threads[i - 1].rank;
}

static void
add_locations (RsProfile *self, const RsProfileThread *threads, guint n_threads, guint64 rank_count)
{
  for (guint i = 0; i < n_threads; i++)
    self->n_slots += starts_rank (threads, i);
  rs_builder_set_ranks (self->builder, rank_count, self->n_slots);
  if (rank_count > self->n_slots)
    rs_builder_warn_gravely (
        self->builder, _ ("Some ranks are missing (found %u of %u), so efficiencies are unknown."),
        self->n_slots, (guint) rank_count);

  self->shape->n_locations = n_threads;
  self->shape->location_of_thread = g_new (guint, n_threads);
  self->locations = g_new (RsLocation, n_threads);
  self->may_be_helper = g_new0 (guint8, n_threads);
  for (guint i = 0, n_masters = 0, next_other = self->n_slots; i < n_threads; i++) {
    const RsProfileThread *thread = &threads[i];
    gboolean is_master = starts_rank (threads, i);
    guint location = self->shape->location_of_thread[i] = is_master ? n_masters++ : next_other++;
    RsLocationKind kind = is_master                            ? RS_LOCATION_MASTER
                          : thread->kind == RS_LOCATION_MASTER ? RS_LOCATION_WORKER
                                                               : thread->kind;
    self->locations[location] = (RsLocation){ n_masters - 1, thread->number, kind };
    self->may_be_helper[location] = kind == RS_LOCATION_WORKER && thread->may_be_helper;
    if (is_master)
      rs_builder_set_rank (self->builder, location, thread->rank, thread->host);
  }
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
link_children (RsProfileShape *shape)
{
  for (guint interval = shape->n_intervals - 1; interval > 0; interval--) {
    RsProfileLink *parent = &shape->links[shape->links[interval].parent];
    shape->links[interval].next_sibling = parent->first_child;
    parent->first_child = interval;
  }
}

static void
add_intervals (RsProfile *self, const RsCallTree *tree)
{
  RsProfileShape *shape = self->shape;
  guint size = rs_call_tree_get_size (tree);
  shape->interval_of_node = g_new0 (guint, size);
  shape->links = g_new0 (RsProfileLink, size);
  self->classes = g_new (guint8, size);
  self->is_artificial = g_new (guint8, size);

  const RsCallNode *root = rs_call_tree_first (tree);
  shape->has_top_heading = root->region.is_heading;
  for (const RsCallNode *node = root; node != NULL; node = rs_call_tree_next (tree, node)) {
    const RsRegion *region = &node->region;
    guint interval = shape->interval_of_node[node->index] = shape->n_intervals++;
    guint parent = node == root ? RS_NO_INTERVAL : shape->interval_of_node[node->parent];
    RsRegionClass kind = region->is_heading ? RS_CLASS_OTHER : choose_class (self, region);
    self->classes[interval] = (guint8) kind;
    self->is_artificial[interval] = region->is_artificial != FALSE;
    shape->links[interval] =
        (RsProfileLink){ parent, RS_NO_INTERVAL, RS_NO_INTERVAL, region->counted_elsewhere };
    RsIntervalSpec spec = {
      .parent = parent,
      .noun = region->is_heading ? region->name : NULL,
      .name = region->is_heading ? NULL : region->name,
      .source = region->source,
      .tag = region->tag,
      .part = region->is_heading || kind == RS_CLASS_IDLE ? NULL : rs_profile_parts[kind].id,
      .line = region->line,
      .end_line = region->end_line,
      .counted_elsewhere = region->counted_elsewhere,
    };
    rs_builder_add_interval (self->builder, &spec);
  }
  link_children (shape);
}

RsProfile *
rs_profile_new (RsReading *reading, RsBuilder *builder, const RsCallTree *tree,
                const RsProfileThread *threads, guint n_threads, guint64 rank_count, GError **error)
{
  g_autoptr (RsProfile) self = g_new0 (RsProfile, 1);
  self->reading = reading;
  self->builder = builder;
  self->shape = rs_profile_shape_new ();
  self->metric_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  add_locations (self, threads, n_threads, rank_count);
  rs_builder_set_locations (builder, self->locations, n_threads);
  rs_builder_set_all_share_the_work (builder);
  add_intervals (self, tree);
  return rs_builder_check (builder, error) ? g_steal_pointer (&self) : NULL;
}

void
rs_profile_free (RsProfile *self)
{
  if (self == NULL)
    return;
  rs_profile_shape_unref (self->shape);
  g_hash_table_unref (self->metric_ids);
  g_free (self->locations);
  g_free (self->may_be_helper);
  g_free (self->classes);
  g_free (self->is_artificial);
  g_free (self);
}

RsProfileShape *
rs_profile_get_shape (const RsProfile *self)
{
  return self->shape;
}

static void
add_thread_count (RsProfile *self)
{
  g_autofree guint *counts = g_new0 (guint, self->n_slots);
  guint most = 0;
  for (guint i = 0; i < self->shape->n_locations; i++) {
    guint *count = &counts[self->locations[i].slot];
    *count += rs_location_is_counted (&self->locations[i]);
    most = MAX (most, *count);
  }
  if (most > 1)
    rs_builder_add_number_fact (self->builder, "threads", N_ ("Threads per rank"), most,
                                RS_FACT_PARAMETER);
}

gboolean
rs_profile_finish (RsProfile *self, GError **error)
{
  /* The locations are set again, because the times have shown which threads are helpers. */
  rs_builder_set_locations (self->builder, self->locations, self->shape->n_locations);
  add_thread_count (self);
  return rs_reading_add_run (self->reading, self->builder, error);
}
