#include "core/formats/tally/tally-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* An estimate for the memory check: each value is held in the tally, in a grid and in several of
 * the run's stores. */
#define BYTES_PER_CELL 100.0
#define CELLS_BETWEEN_CHECKS 65536

typedef struct {
  gint64 key;
  RsProfileThread thread; /* owns its host */
  guint place;
  guint position; /* among the sorted threads */
  int slot;
} Thread;

static void
thread_free (gpointer data)
{
  g_free ((char *) ((Thread *) data)->thread.host);
  g_free (data);
}

static void
quantity_free (gpointer data)
{
  RsTallyQuantity *self = data;
  g_free ((char *) self->descriptor.id);
  g_free ((char *) self->descriptor.label);
  g_array_unref (self->cells);
  g_free (self);
}

static guint
add_quantity (RsTally *self, RsMetric descriptor, gboolean is_inclusive)
{
  descriptor.id = g_strdup (descriptor.id);
  descriptor.label = g_strdup (descriptor.label);
  RsTallyQuantity quantity = { descriptor, is_inclusive,
                               g_array_new (FALSE, FALSE, sizeof (RsTallyCell)) };
  g_ptr_array_add (self->quantities, g_memdup2 (&quantity, sizeof quantity));
  return self->quantities->len - 1;
}

/* Each key holds two 32-bit numbers. g_int64_hash would give many such pairs the same hash, so the
 * bits are mixed by a multiplication. */
static guint
hash_pair (gconstpointer key)
{
  return (guint) ((*(const guint64 *) key * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15)) >> 32);
}

static gint64
pack_pair (guint high, guint low)
{
  return (gint64) ((guint64) high << 32 | low);
}

RsTally *
rs_tally_new (void)
{
  RsTally *self = g_new0 (RsTally, 1);
  self->tree = rs_call_tree_new ();
  self->places = g_hash_table_new (hash_pair, g_int64_equal);
  self->threads = g_ptr_array_new_with_free_func (thread_free);
  self->quantities = g_ptr_array_new_with_free_func (quantity_free);
  for (guint i = 0; i < RS_TALLY_N_STANDARD; i++)
    add_quantity (self, (RsMetric){ 0 }, i == RS_TALLY_TIME);
  return self;
}

void
rs_tally_free (RsTally *self)
{
  if (self == NULL)
    return;
  g_clear_error (&self->error);
  g_ptr_array_unref (self->quantities);
  g_hash_table_unref (self->places);
  g_ptr_array_unref (self->threads);
  rs_call_tree_free (self->tree);
  g_free (self);
}

guint
rs_tally_get_place (RsTally *self, int rank, guint thread, const char *host)
{
  gint64 key = pack_pair ((guint) rank, thread);
  Thread *known = g_hash_table_lookup (self->places, &key);
  if (known == NULL) {
    known = g_new (Thread, 1);
    *known = (Thread){ key, { .rank = rank, .number = thread }, .place = self->threads->len };
    g_hash_table_add (self->places, known);
    g_ptr_array_add (self->threads, known);
  }
  if (known->thread.host == NULL)
    known->thread.host = g_strdup (host);
  return known->place;
}

guint
rs_tally_get_quantity (RsTally *self, const RsMetric *descriptor, gboolean is_inclusive)
{
  for (guint i = RS_TALLY_N_STANDARD; i < self->quantities->len; i++)
    if (g_str_equal (((RsTallyQuantity *) self->quantities->pdata[i])->descriptor.id,
                     descriptor->id))
      return i;
  return add_quantity (self, *descriptor, is_inclusive);
}

void
rs_tally_add (RsTally *self, guint quantity, guint node, guint place, double value)
{
  if (self->error == NULL && ++self->n_cells % CELLS_BETWEEN_CHECKS == 0)
    rs_check_memory ((double) self->n_cells * BYTES_PER_CELL, &self->error);
  RsTallyCell cell = { node, place, value };
  if (self->error == NULL)
    g_array_append_val (((RsTallyQuantity *) self->quantities->pdata[quantity])->cells, cell);
}

RsRegionClass
rs_tally_class_of_name (const char *name, gboolean ignore_case)
{
  int (*compare) (const char *, const char *, gsize) = ignore_case ? g_ascii_strncasecmp : strncmp;
  name += compare (name, "P", 1) == 0;
  return compare (name, "MPI_File_", strlen ("MPI_File_")) == 0 ? RS_CLASS_IO
         : compare (name, "MPI_", strlen ("MPI_")) == 0         ? RS_CLASS_MPI
                                                                : RS_CLASS_COMPUTATION;
}

static int
compare_threads (gconstpointer first, gconstpointer second)
{
  gint64 a = (*(const Thread *const *) first)->key;
  gint64 b = (*(const Thread *const *) second)->key;
  return (a > b) - (a < b);
}

/* Returns the threads in order of rank and thread, and gives each its position and slot. */
static RsProfileThread *
sort_threads (RsTally *self)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_copy (self->threads, NULL, NULL);
  g_ptr_array_set_free_func (sorted, NULL);
  g_ptr_array_sort (sorted, compare_threads);
  RsProfileThread *threads = g_new (RsProfileThread, sorted->len);
  for (guint i = 0, n_slots = 0; i < sorted->len; i++) {
    Thread *thread = sorted->pdata[i];
    threads[i] = thread->thread;
    thread->position = i;
    thread->slot = i == 0 || threads[i].rank != threads[i - 1].rank ? (int) n_slots++ : -1;
  }
  return threads;
}

int
rs_tally_get_slot (const RsTally *self, guint place)
{
  return ((const Thread *) self->threads->pdata[place])->slot;
}

/* Returns each node's parent. A heading above several roots is skipped, since the profile works its
 * values out. */
static guint *
list_parents (const RsCallTree *tree)
{
  guint *parents = g_new0 (guint, rs_call_tree_get_size (tree));
  const RsCallNode *root = rs_call_tree_first (tree);
  for (const RsCallNode *node = root; node != NULL; node = rs_call_tree_next (tree, node))
    parents[node->index] = node == root || (node->parent == root->index && root->region.is_heading)
                               ? RS_NO_NODE
                               : node->parent;
  return parents;
}

/* Gives inclusive values to the nodes that the file has none for. Each value is added to its node's
 * ancestors, stopping at the first that has a value from the file. */
static void
fill_parents (RsTally *self, guint quantity)
{
  GArray *cells = ((RsTallyQuantity *) self->quantities->pdata[quantity])->cells;
  guint n_given = cells->len;
  g_autofree guint *parents = list_parents (self->tree);
  g_autofree gint64 *keys = g_new (gint64, n_given);
  g_autoptr (GHashTable) given = g_hash_table_new (hash_pair, g_int64_equal);
  for (guint i = 0; i < n_given; i++) {
    const RsTallyCell *cell = &g_array_index (cells, RsTallyCell, i);
    keys[i] = pack_pair (cell->node, cell->place);
    g_hash_table_add (given, &keys[i]);
  }
  for (guint i = 0; i < n_given && self->error == NULL; i++) {
    RsTallyCell cell = g_array_index (cells, RsTallyCell, i);
    for (guint node = parents[cell.node]; node != RS_NO_NODE; node = parents[node]) {
      if (g_hash_table_contains (given, &(gint64){ pack_pair (node, cell.place) }))
        break;
      rs_tally_add (self, quantity, node, cell.place, cell.value);
    }
  }
}

/* Returns a quantity's values as a grid, or NULL if it has none. */
static RsGrid *
gather (RsTally *self, RsProfile *profile, guint index)
{
  const RsTallyQuantity *quantity = self->quantities->pdata[index];
  if (quantity->cells->len == 0)
    return NULL;
  if (quantity->is_inclusive)
    fill_parents (self, index);
  RsGrid *grid = rs_grid_new (rs_profile_get_shape (profile), RS_COMBINE_SUM);
  for (guint i = 0; i < quantity->cells->len; i++) {
    const RsTallyCell *cell = &g_array_index (quantity->cells, RsTallyCell, i);
    const Thread *thread = self->threads->pdata[cell->place];
    rs_grid_add_value (grid, cell->node, thread->position, cell->value);
  }
  return grid;
}

static gboolean
add_by_thread (RsTally *self, RsProfile *profile, GError **error)
{
  RsProfileTimes times = { .time = gather (self, profile, RS_TALLY_TIME),
                           .own_time = gather (self, profile, RS_TALLY_OWN_TIME),
                           .calls = gather (self, profile, RS_TALLY_CALLS),
                           .are_ticks = self->are_ticks,
                           .is_unclassed = self->is_unclassed };
  if (!rs_profile_set_times (profile, times, error))
    return FALSE;
  for (guint i = RS_TALLY_N_STANDARD; i < self->quantities->len; i++) {
    const RsTallyQuantity *quantity = self->quantities->pdata[i];
    RsGrid *grid = gather (self, profile, i);
    if (grid != NULL)
      rs_profile_add_metric (profile, &quantity->descriptor, grid, !quantity->is_inclusive);
  }
  return TRUE;
}

static void
warn_of_hidden_waiting (RsProfile *profile)
{
  if (memchr (profile->classes, RS_CLASS_MPI, profile->shape->n_intervals) == NULL)
    rs_builder_warn (profile->builder, _ ("No MPI time was recorded, so waiting counts as "
                                          "computation and the efficiencies may be too high."));
}

RsProfile *
rs_tally_build (RsTally *self, RsReading *reading, RsBuilder *builder, guint64 rank_count,
                GError **error)
{
  if (self->threads->len == 0)
    rs_tally_get_place (self, RS_UNKNOWN_RANK, 0, NULL);
  g_autofree RsProfileThread *threads = sort_threads (self);
  int last_rank = threads[self->threads->len - 1].rank;
  gboolean knows_ranks = last_rank != RS_UNKNOWN_RANK;
  if (knows_ranks && rank_count == 0)
    rank_count = (guint64) last_rank + 1;
  g_autoptr (RsProfile) profile =
      rs_profile_new (reading, builder, self->tree, threads, self->threads->len,
                      knows_ranks ? rank_count : 0, error);
  if (profile == NULL)
    return NULL;
  if (!knows_ranks)
    rs_builder_set_rank_count (builder, rank_count);

  if (self->has_only_statistics)
    rs_tally_add_statistics (self, profile, rank_count);
  else if (!add_by_thread (self, profile, error))
    return NULL;
  if (self->error != NULL) {
    g_propagate_error (error, g_steal_pointer (&self->error));
    return NULL;
  }
  if (rank_count > 1 && (knows_ranks || self->has_only_statistics))
    warn_of_hidden_waiting (profile);
  return g_steal_pointer (&profile);
}
