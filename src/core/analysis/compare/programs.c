#include "core/analysis/compare/programs.h"

#include <string.h>

/* The upper levels of a tree are enough to recognise the program. */
#define MOST_INTERVALS 2048
#define MOST_LEVELS 32

static guint
count_levels_to_read (const RsRun *run)
{
  guint counts[MOST_LEVELS] = { 0 };
  for (guint i = 0; i < run->n_intervals; i++)
    if (run->intervals[i].level < MOST_LEVELS)
      counts[run->intervals[i].level]++;
  guint n_levels = 2;
  for (guint sum = counts[1]; n_levels < MOST_LEVELS; n_levels++) {
    sum += counts[n_levels];
    if (sum > MOST_INTERVALS)
      break;
  }
  return n_levels;
}

/* Nearly every program has a `main` and calls the same libraries, so those do not identify it. */
static gboolean
is_own_code (const RsRun *run, const RsInterval *interval)
{
  const RsMetric *part =
      interval->part != NULL ? rs_metric_set_find (&run->metrics, interval->part) : NULL;
  return (part == NULL || part->role == RS_ROLE_WORK) && !g_str_equal (interval->name, "main") &&
         !g_str_has_prefix (interval->name, "int main(");
}

/* A set of names, which belong to the run. */
static GHashTable *
list_regions (const RsRun *run)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_levels = count_levels_to_read (run);
  for (guint i = 1; i < run->n_intervals; i++) {
    const RsInterval *interval = &run->intervals[i];
    const char *name = interval->named_by_place ? interval->source : interval->name;
    if (interval->level >= n_levels || name == NULL || !is_own_code (run, interval))
      continue;
    const char *slash = interval->named_by_place ? strrchr (name, '/') : NULL;
    g_hash_table_add (names, (gpointer) (slash != NULL ? slash + 1 : name));
  }
  return names;
}

static gboolean
are_alike (GHashTable *a, GHashTable *b)
{
  guint fewer = MIN (g_hash_table_size (a), g_hash_table_size (b));
  if (fewer == 0)
    return g_hash_table_size (a) == g_hash_table_size (b);
  guint shared = 0;
  GHashTableIter iter;
  gpointer name = NULL;
  g_hash_table_iter_init (&iter, a);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    shared += g_hash_table_contains (b, name);
  return 2 * shared >= fewer;
}

guint *
rs_number_programs (const GPtrArray *runs, guint *n_programs)
{
  guint *numbers = g_new0 (guint, runs->len);
  g_autoptr (GPtrArray) programs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  for (guint i = 0; i < runs->len; i++) {
    g_autoptr (GHashTable) regions = list_regions (runs->pdata[i]);
    while (numbers[i] < programs->len && !are_alike (programs->pdata[numbers[i]], regions))
      numbers[i]++;
    if (numbers[i] == programs->len)
      g_ptr_array_add (programs, g_steal_pointer (&regions));
  }
  *n_programs = programs->len;
  return numbers;
}
