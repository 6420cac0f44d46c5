#include "core/analysis/compare/compare-facts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/analysis/compare/notes.h"
#include "core/base/text.h"

#define HOSTS "hosts"
#define THREADS "threads_per_rank"
#define METRICS "metrics"
/* The sentence names this many facts, gives the values of the first few, and cuts long values. */
#define MOST_NAMED 6
#define MOST_WITH_VALUES 3
#define LONGEST_VALUE 32

/* Adds new strings for one run to a set. */
typedef void (*AddValues) (const RsRun *run, const char *id, GHashTable *values);

static void
add_property (const RsRun *run, const char *id, GHashTable *values)
{
  char *value = rs_run_property (run, id);
  if (value != NULL)
    g_hash_table_add (values, value);
}

static void
add_hosts (const RsRun *run, const char *id, GHashTable *values)
{
  for (guint slot = 0; slot < run->n_slots; slot++)
    if (run->ranks[slot].host != NULL && !g_hash_table_contains (values, run->ranks[slot].host))
      g_hash_table_add (values, g_strdup (run->ranks[slot].host));
}

static void
add_threads (const RsRun *run, const char *id, GHashTable *values)
{
  g_hash_table_add (values,
                    g_strdup_printf ("%.3g", MAX ((double) run->n_counted / run->n_slots, 1)));
}

/* Only counters are listed, because the user chose to measure them. Which times a run has follows
 * from what the program did. */
static void
add_counters (const RsRun *run, const char *id, GHashTable *values)
{
  for (guint i = 0; i < run->metrics.n; i++) {
    const RsMetric *metric = run->metrics.items[i];
    if (metric->role == RS_ROLE_NONE && metric->group == NULL && !rs_unit_is_time (metric->unit))
      g_hash_table_add (values, g_strdup (metric->id));
  }
}

static gboolean
all_have (const GPtrArray *sets, const char *value)
{
  for (guint i = 0; i < sets->len; i++)
    if (!g_hash_table_contains (sets->pdata[i], value))
      return FALSE;
  return TRUE;
}

/* Writes a short list of one experiment's values. Those that some other experiment lacks come
 * first, and set *differs. Those that all experiments have follow only `with_shared`. */
static char *
write_values (GHashTable *own, const GPtrArray *sets, gboolean with_shared, gboolean *differs)
{
  g_autoptr (GPtrArray) particular = g_ptr_array_new ();
  g_autoptr (GPtrArray) shared = g_ptr_array_new ();
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, own);
  for (gpointer value = NULL; g_hash_table_iter_next (&iter, &value, NULL);)
    g_ptr_array_add (all_have (sets, value) ? shared : particular, value);
  *differs |= particular->len > 0;
  rs_sort_values (particular);
  rs_sort_values (shared);
  if (with_shared)
    g_ptr_array_extend (particular, shared, NULL, NULL);
  return rs_name_some (particular);
}

static void
add_if_it_differs (GArray *differences, const RsComparison *self, const char *id, const char *label,
                   AddValues add_values)
{
  g_autoptr (GPtrArray) sets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  for (guint i = 0; i < self->n_experiments; i++) {
    const RsExperiment *experiment = rs_aligned_runs_experiment (self->aligned_runs, i);
    g_ptr_array_add (sets, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL));
    for (guint repeat = 0; repeat < experiment->runs->len; repeat++)
      add_values (rs_experiment_run (experiment, repeat), id, sets->pdata[i]);
  }
  gboolean differs = FALSE;
  g_auto (GStrv) texts = g_new0 (char *, sets->len + 1);
  for (guint i = 0; i < sets->len; i++)
    texts[i] = write_values (sets->pdata[i], sets, add_values != add_counters, &differs);
  if (differs)
    g_array_append_vals (differences, &(RsDifference){ id, label, g_steal_pointer (&texts) }, 1);
}

static void
clear_difference (gpointer data)
{
  g_strfreev (((RsDifference *) data)->texts);
}

GArray *
rs_comparison_list_differences (const RsComparison *self)
{
  GArray *differences = g_array_new (FALSE, FALSE, sizeof (RsDifference));
  g_array_set_clear_func (differences, clear_difference);
  add_if_it_differs (differences, self, RS_PROPERTY_FORMAT, _ ("Format"), add_property);
  add_if_it_differs (differences, self, RS_PROPERTY_RANKS, _ ("Ranks"), add_property);
  g_autoptr (GPtrArray) facts = rs_experiments_list_facts (self->aligned_runs->experiments);
  gboolean has_threads = FALSE;
  for (guint i = 0; i < facts->len; i++) {
    const RsFact *fact = facts->pdata[i];
    add_if_it_differs (differences, self, fact->id, fact->label, add_property);
    has_threads |= g_str_has_prefix (fact->id, "threads");
  }
  if (!has_threads)
    add_if_it_differs (differences, self, THREADS, _ ("Threads per rank"), add_threads);
  add_if_it_differs (differences, self, HOSTS, _ ("Hosts"), add_hosts);
  if (!self->aligned_runs->mixes_formats)
    add_if_it_differs (differences, self, METRICS, _ ("Counters"), add_counters);
  return differences;
}

/* The runs' names already show their ranks and parameters, so hosts and counters come first. */
static int
machine_first (gconstpointer a, gconstpointer b)
{
  static const char *const ids[] = { HOSTS, METRICS, NULL };
  return g_strv_contains (ids, ((const RsDifference *) b)->id) -
         g_strv_contains (ids, ((const RsDifference *) a)->id);
}

/* Cuts a long list after its first value. */
static char *
shorten (const char *text)
{
  const char *comma = strstr (text, ", ");
  if (rs_text_width (text) > LONGEST_VALUE && comma != NULL && comma - text < LONGEST_VALUE)
    return g_strdup_printf ("%.*s, …", (int) (comma - text), text);
  return rs_text_shorten (text[0] != '\0' ? text : "–", LONGEST_VALUE);
}

char *
rs_comparison_describe_differences (const RsComparison *self)
{
  g_autoptr (GArray) differences = rs_comparison_list_differences (self);
  if (differences->len == 0)
    return NULL;
  g_array_sort (differences, machine_first);
  guint n_named = differences->len <= MOST_NAMED ? differences->len : MOST_NAMED - 1;
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < n_named; i++) {
    const RsDifference *difference = &g_array_index (differences, RsDifference, i);
    g_string_append_printf (list, "%s%s", i > 0 ? "; " : "", difference->label);
    if (self->n_experiments > 2 || i >= MOST_WITH_VALUES)
      continue;
    g_autofree char *before = shorten (difference->texts[self->baseline]);
    g_autofree char *after = shorten (difference->texts[rs_comparison_first_other (self)]);
    g_string_append_printf (list, " (%s → %s)", before, after);
  }
  g_autofree char *all = rs_list_and_more (list->str, differences->len - n_named);
  return g_strdup_printf (_ ("The runs differ in: %s."), all);
}
