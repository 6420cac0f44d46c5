#include "core/analysis/compare/experiment.h"

#include <math.h>
#include <string.h>

RsExperiment *
rs_experiment_new (const char *label)
{
  RsExperiment *self = g_new0 (RsExperiment, 1);
  self->label = label != NULL && label[0] != '\0' ? g_utf8_make_valid (label, -1) : NULL;
  self->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
  return self;
}

void
rs_experiment_free (RsExperiment *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->runs);
  g_free (self->label);
  g_free (self->name);
  g_free (self);
}

void
rs_experiment_add_run (RsExperiment *self, RsRun *run)
{
  g_ptr_array_add (self->runs, rs_run_ref (run));
}

char *
rs_run_property (const RsRun *run, const char *id)
{
  if (g_str_equal (id, RS_PROPERTY_RANKS))
    return run->rank_count > 0 ? g_strdup_printf ("%u", run->rank_count) : NULL;
  if (g_str_equal (id, RS_PROPERTY_FORMAT))
    return g_strdup (run->format);
  const RsFact *fact = rs_run_find_fact (run, id);
  return fact != NULL ? g_strdup (fact->value) : NULL;
}

double
rs_value_to_number (const char *value)
{
  char *end = NULL;
  double number = value != NULL ? g_ascii_strtod (value, &end) : NAN;
  return value != NULL && end != value && *end == '\0' && isfinite (number) ? number : NAN;
}

double
rs_value_with_multiple (const char *value, double base)
{
  static const char multiples[] = "KMG";
  char *end = NULL;
  double number = value != NULL ? g_ascii_strtod (value, &end) : NAN;
  if (value == NULL || end == value || end[0] == '\0' || end[1] != '\0')
    return rs_value_to_number (value);
  const char *multiple = strchr (multiples, g_ascii_toupper (*end));
  number *= multiple != NULL ? pow (base, (double) (multiple - multiples) + 1) : NAN;
  return isfinite (number) ? number : NAN;
}

double
rs_setting_to_number (const char *value)
{
  return rs_value_with_multiple (value, 1000);
}

gboolean
rs_value_matches (const char *value, const char *wanted)
{
  double number = rs_setting_to_number (value);
  return g_str_equal (value, wanted) || number == rs_value_with_multiple (wanted, 1000) ||
         number == rs_value_with_multiple (wanted, 1024);
}

int
rs_compare_values (const char *a, const char *b)
{
  if (a == NULL || b == NULL)
    return g_strcmp0 (a, b);
  double x = rs_setting_to_number (a);
  double y = rs_setting_to_number (b);
  int order = isnan (x) || isnan (y) ? rs_compare_numbers (y, x) : rs_compare_numbers (x, y);
  return order != 0 ? order : strcmp (a, b);
}

static int
compare_value_pointers (gconstpointer a, gconstpointer b)
{
  return rs_compare_values (*(const char *const *) a, *(const char *const *) b);
}

void
rs_sort_values (GPtrArray *values)
{
  g_ptr_array_sort (values, compare_value_pointers);
}

GPtrArray *
rs_distinct_values (const GPtrArray *values)
{
  GPtrArray *distinct = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < values->len; i++)
    if (values->pdata[i] != NULL && g_hash_table_add (seen, values->pdata[i]))
      g_ptr_array_add (distinct, g_strdup (values->pdata[i]));
  rs_sort_values (distinct);
  return distinct;
}

GPtrArray *
rs_experiment_values (const RsExperiment *self, const char *id)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < self->runs->len; i++)
    g_ptr_array_add (values, rs_run_property (rs_experiment_run (self, i), id));
  return rs_distinct_values (values);
}

void
rs_labels_make_distinct (GStrv labels)
{
  /* For each label taken, the last number that was added to it. */
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (GStrv label = labels; *label != NULL; label++) {
    guint number = GPOINTER_TO_UINT (g_hash_table_lookup (taken, *label));
    char *plain = g_strdup (*label);
    while (g_hash_table_contains (taken, *label)) {
      g_free (*label);
      *label = g_strdup_printf ("%s #%u", plain, ++number);
    }
    g_hash_table_insert (taken, plain, GUINT_TO_POINTER (number));
    g_hash_table_insert (taken, g_strdup (*label), GUINT_TO_POINTER (1));
  }
}

static void
add_new_facts (const RsRun *run, gboolean parameters, GHashTable *seen, GPtrArray *facts)
{
  for (guint i = 0; i < run->n_facts; i++) {
    const RsFact *fact = &run->facts[i];
    if (!(fact->flags & RS_FACT_INCIDENTAL) &&
        ((fact->flags & RS_FACT_PARAMETER) != 0) == parameters &&
        g_hash_table_add (seen, (gpointer) fact->id))
      g_ptr_array_add (facts, (gpointer) fact);
  }
}

GPtrArray *
rs_experiments_list_facts (const GPtrArray *experiments)
{
  GPtrArray *facts = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_add (seen, (gpointer) RS_PROPERTY_RANKS);
  g_hash_table_add (seen, (gpointer) RS_PROPERTY_FORMAT);
  for (int parameters = TRUE; parameters >= FALSE; parameters--) {
    for (guint i = 0; i < experiments->len; i++) {
      const RsExperiment *experiment = experiments->pdata[i];
      for (guint repeat = 0; repeat < experiment->runs->len; repeat++)
        add_new_facts (rs_experiment_run (experiment, repeat), parameters, seen, facts);
    }
  }
  return facts;
}

/* If a run counts from 1, its last rank's number equals its rank count. */
static int
first_rank_number (const RsRun *run)
{
  return run->rank_count > 0 && run->ranks[run->n_slots - 1].number == (int) run->rank_count;
}

int
rs_rank_shift (const RsRun *run, const RsRun *other)
{
  if (g_str_equal (run->format, other->format))
    return 0;
  return first_rank_number (other) - first_rank_number (run);
}
