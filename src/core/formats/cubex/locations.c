#include "core/formats/cubex/locations.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define RANK_PREFIX "MPI Rank "
#define NO_RANK (-1)
/* A stream in a group of its own has no number within its rank yet. */
#define UNNUMBERED G_MAXUINT

typedef struct {
  const RsCubePlace *place;
  guint number; /* among all groups */
  guint index;  /* in the text */
} Group;

typedef struct {
  RsProfileThread thread;
  guint column;
} Placed;

static gboolean
is_process (const RsCubePlace *group)
{
  return RS_CUBE_IS_ONE_OF (group->type, "process", "");
}

static gboolean
is_accelerator (const RsCubePlace *group)
{
  return g_str_equal (group->type, "accelerator");
}

static gboolean
parse_number (const char *text, guint *number)
{
  guint64 parsed = 0;
  gboolean is_number = g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT, &parsed, NULL);
  *number = (guint) parsed;
  return is_number;
}

static gboolean
read_number (const RsCubePlace *place, guint *number, GError **error)
{
  return parse_number (place->rank, number) ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("anchor.xml: expected a rank or thread number for “%.40s”, found “%.40s”"),
                  place->name, place->rank);
}

static int
compare_unsigned (guint a, guint b)
{
  return (a > b) - (a < b);
}

static int
compare_groups (gconstpointer first, gconstpointer second)
{
  const Group *a = first;
  const Group *b = second;
  return a->number != b->number ? compare_unsigned (a->number, b->number)
                                : compare_unsigned (a->index, b->index);
}

/* Finds the MPI rank of each process. Score-P numbers processes and GPU contexts together, so if
 * there are any GPU contexts, a process's number is not its rank. */
static void
rank_processes (const GArray *groups, gboolean has_only_processes, GHashTable *ranks,
                GHashTable *by_name)
{
  for (guint i = 0, n_processes = 0; i < groups->len; i++) {
    const Group *group = &g_array_index (groups, Group, i);
    if (!is_process (group->place))
      continue;
    const char *name = group->place->name;
    guint rank = 0;
    if (!g_str_has_prefix (name, RANK_PREFIX) || !parse_number (name + strlen (RANK_PREFIX), &rank))
      rank = has_only_processes ? group->number : n_processes;
    n_processes++;
    g_hash_table_insert (ranks, (gpointer) group->place, GUINT_TO_POINTER (rank));
    /* A name that several processes share cannot identify the owner of a GPU context. */
    gboolean is_shared = name[0] == '\0' || g_hash_table_contains (by_name, name);
    g_hash_table_insert (by_name, (gpointer) name, is_shared ? NULL : (gpointer) group->place);
  }
}

static void
rank_accelerators (const GArray *groups, GHashTable *ranks, GHashTable *by_name)
{
  const RsCubePlace *previous = NULL;
  for (guint i = 0; i < groups->len; i++) {
    const RsCubePlace *group = g_array_index (groups, Group, i).place;
    previous = is_process (group) ? group : previous;
    const RsCubePlace *owner = g_hash_table_lookup (by_name, group->creator);
    owner = owner != NULL ? owner : previous;
    if (is_accelerator (group) && owner != NULL)
      g_hash_table_insert (ranks, (gpointer) group, g_hash_table_lookup (ranks, owner));
  }
}

/* Returns a table from each group to the number of its rank. Groups that belong to no rank are left
 * out. */
static GHashTable *
rank_groups (const RsCubeAnchor *anchor, GError **error)
{
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (Group));
  gboolean has_only_processes = TRUE;
  for (guint i = 0; i < anchor->groups->len; i++) {
    Group group = { anchor->groups->pdata[i], 0, i };
    has_only_processes &= is_process (group.place);
    if (!is_process (group.place) && !is_accelerator (group.place))
      continue;
    if (!read_number (group.place, &group.number, error))
      return NULL;
    g_array_append_val (groups, group);
  }
  g_array_sort (groups, compare_groups);
  GHashTable *ranks = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  rank_processes (groups, has_only_processes, ranks, by_name);
  rank_accelerators (groups, ranks, by_name);
  return ranks;
}

/* Score-P calls a host "node quartz1", where "node" is its class. */
static const char *
host_name (const RsCubePlace *host)
{
  gsize length = strlen (host->class);
  gboolean has_class = g_str_has_prefix (host->name, host->class) && host->name[length] == ' ';
  return has_class ? host->name + length + 1 : host->name;
}

static gboolean
place_location (const RsCubePlace *location, GHashTable *ranks, GArray *placed, GError **error)
{
  const RsCubePlace *group = location->parent;
  gboolean is_thread = RS_CUBE_IS_ONE_OF (location->type, "thread", "");
  gboolean is_stream =
      RS_CUBE_IS_ONE_OF (location->type, "gpu", "accelerator", "accelerator stream");
  gpointer rank = NULL;
  if (!(is_thread || is_stream) || !g_hash_table_lookup_extended (ranks, group, NULL, &rank))
    return TRUE;
  Placed item = {
    .thread = { .rank = GPOINTER_TO_INT (rank),
                .number = UNNUMBERED,
                .host = host_name (group->parent),
                .kind =
                    is_thread && is_process (group) ? RS_LOCATION_WORKER : RS_LOCATION_GPU_STREAM,
                .may_be_helper = !g_str_has_prefix (location->name, "OMP thread") },
    .column = location->column,
  };
  if (is_process (group) && !read_number (location, &item.thread.number, error))
    return FALSE;
  g_array_append_val (placed, item);
  return TRUE;
}

static gboolean
place_locations (const RsCubeAnchor *anchor, GArray *placed, GError **error)
{
  g_autoptr (GHashTable) ranks = rank_groups (anchor, error);
  if (ranks == NULL)
    return FALSE;
  guint n_columns = anchor->locations->len;
  g_autofree guint8 *seen = g_new0 (guint8, n_columns);
  for (guint i = 0; i < n_columns; i++) {
    const RsCubePlace *location = anchor->locations->pdata[i];
    if (location->column >= n_columns || seen[location->column])
      return rs_fail (error, RS_ERROR_DAMAGED,
                      _ ("anchor.xml: expected distinct location ids below %u, found %u"),
                      n_columns, location->column);
    seen[location->column] = TRUE;
    if (!place_location (location, ranks, placed, error))
      return FALSE;
  }
  return TRUE;
}

static int
compare_threads (const RsProfileThread *a, const RsProfileThread *b)
{
  return a->rank != b->rank   ? a->rank - b->rank
         : a->kind != b->kind ? compare_unsigned (a->kind, b->kind)
                              : compare_unsigned (a->number, b->number);
}

static int
compare_placed (gconstpointer first, gconstpointer second)
{
  const Placed *a = first;
  const Placed *b = second;
  int order = compare_threads (&a->thread, &b->thread);
  return order != 0 ? order : compare_unsigned (a->column, b->column);
}

static gboolean
list_threads (RsCubeLocations *self, const GArray *placed, GError **error)
{
  int rank = NO_RANK;
  guint next_number = 0;
  for (guint i = 0; i < placed->len; i++) {
    Placed item = g_array_index (placed, Placed, i);
    gboolean is_stream = item.thread.kind == RS_LOCATION_GPU_STREAM;
    /* A rank's streams are sorted after its threads. Streams of a rank without any thread are left
     * out. */
    if (is_stream && item.thread.rank != rank)
      continue;
    next_number = item.thread.rank == rank ? next_number : 0;
    if (!is_stream && item.thread.number < next_number)
      return rs_fail (error, RS_ERROR_DAMAGED, _ ("anchor.xml: rank %d has thread %u twice"),
                      item.thread.rank, item.thread.number);
    if (item.thread.number == UNNUMBERED)
      item.thread.number = next_number;
    next_number = MAX (next_number, item.thread.number + 1);
    rank = item.thread.rank;
    self->threads[self->n_threads] = item.thread;
    self->columns[self->n_threads++] = item.column;
  }
  self->rank_count = (guint64) ((gint64) rank + 1);
  return self->n_threads > 0 ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("anchor.xml: expected threads, found none"));
}

gboolean
rs_cube_locations_init (RsCubeLocations *self, const RsCubeAnchor *anchor, GError **error)
{
  g_autoptr (GArray) placed = g_array_new (FALSE, FALSE, sizeof (Placed));
  if (!place_locations (anchor, placed, error))
    return FALSE;
  g_array_sort (placed, compare_placed);
  *self = (RsCubeLocations){ .threads = g_new (RsProfileThread, placed->len),
                             .columns = g_new (guint, placed->len) };
  return list_threads (self, placed, error);
}

void
rs_cube_locations_clear (RsCubeLocations *self)
{
  g_clear_pointer (&self->threads, g_free);
  g_clear_pointer (&self->columns, g_free);
}

gboolean
rs_cube_locations_match (RsCubeLocations *self, const RsCubeLocations *other)
{
  guint n_kept = 0;
  for (guint i = 0; i < self->n_threads && n_kept < other->n_threads; i++) {
    if (compare_threads (&self->threads[i], &other->threads[n_kept]) == 0) {
      self->threads[n_kept] = self->threads[i];
      self->columns[n_kept++] = self->columns[i];
    }
  }
  self->n_threads = n_kept;
  return n_kept == other->n_threads && self->rank_count == other->rank_count;
}
