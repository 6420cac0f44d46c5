#include "core/analysis/compare/settings.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/analysis/compare/programs.h"

#define NAME_SEPARATORS "-_. /"

typedef struct {
  GHashTable *values; /* by id; only those that are not among the run's own facts */
  const char *repeat_name;
  guint repeats;
} RunSettings;

struct _RsSettings {
  GPtrArray *runs;
  GHashTable *by_run; /* RunSettings */
  GArray *found;      /* an RsFact, without a value, for each id that no reader gave */
  GStringChunk *strings;
};

static RunSettings *
settings_of_run (const RsSettings *self, const RsRun *run)
{
  return g_hash_table_lookup (self->by_run, run);
}

static void
free_run_settings (gpointer data)
{
  g_hash_table_unref (((RunSettings *) data)->values);
  g_free (data);
}

static char *
keep (RsSettings *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->strings, text) : NULL;
}

static void
add_values (RsSettings *self, const GPtrArray *runs, RsFact fact, const GPtrArray *values)
{
  fact.id = keep (self, fact.id);
  fact.label = fact.label != NULL ? fact.label : fact.id;
  g_array_append_val (self->found, fact);
  for (guint i = 0; i < runs->len; i++)
    if (values->pdata[i] != NULL)
      g_hash_table_insert (settings_of_run (self, runs->pdata[i])->values, (gpointer) fact.id,
                           keep (self, values->pdata[i]));
}

static void
read_names (RsSettings *self, const GPtrArray *runs)
{
  g_autoptr (GPtrArray) settings = rs_read_settings_from_names (runs);
  for (guint s = 0; s < settings->len; s++) {
    const RsNamedSetting *setting = settings->pdata[s];
    RsFact fact = { .id = setting->id,
                    .label = g_str_equal (setting->id, RS_SETTING_VARIANT) ? _ ("Variant") : NULL,
                    .flags = setting->kind == RS_NAMED_PARAMETER ? RS_FACT_PARAMETER : 0 };
    if (setting->kind != RS_NAMED_REPEAT)
      add_values (self, runs, fact, setting->values);
    for (guint i = 0; setting->kind == RS_NAMED_REPEAT && i < runs->len; i++)
      settings_of_run (self, runs->pdata[i])->repeat_name = keep (self, setting->values->pdata[i]);
  }
}

/* Names a program by the words that all its runs' names start with, or else by the root of its
 * tree. */
static char *
name_program (const GPtrArray *runs)
{
  const RsRun *first = runs->pdata[0];
  const char *ending = strrchr (first->name, '.');
  gsize length = ending != NULL ? (gsize) (ending - first->name) : strlen (first->name);
  for (guint i = 1; i < runs->len; i++) {
    const char *other = ((const RsRun *) runs->pdata[i])->name;
    while (length > 0 && (strncmp (other, first->name, length) != 0 ||
                          strchr (NAME_SEPARATORS, other[length]) == NULL ||
                          strchr (NAME_SEPARATORS, first->name[length]) == NULL))
      length--;
  }
  return length > 0 ? g_strndup (first->name, length) : g_strdup (first->intervals[0].name);
}

/* Splits the runs by program, and reads the settings in the paths of each program's runs. The runs
 * have one format, and their files do not name different programs. */
static void
read_programs (RsSettings *self, const GPtrArray *runs)
{
  guint n_programs = 0;
  g_autofree guint *numbers = rs_number_programs (runs, &n_programs);
  g_auto (GStrv) names = g_new0 (char *, n_programs + 1);
  for (guint p = 0; p < n_programs; p++) {
    g_autoptr (GPtrArray) own = g_ptr_array_new ();
    for (guint i = 0; i < runs->len; i++)
      if (numbers[i] == p)
        g_ptr_array_add (own, runs->pdata[i]);
    names[p] = name_program (own);
    if (own->len > 1)
      read_names (self, own);
  }
  rs_labels_make_distinct (names);
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (values, names[numbers[i]]);
  if (!rs_values_follow_parameters (runs, values))
    add_values (self, runs, (RsFact){ RS_SETTING_PROGRAM, _ ("Program"), NULL, RS_FACT_PARAMETER },
                values);
}

/* Arrays of the runs that agree in all those ids, in the order of their first runs. */
static GPtrArray *
split_runs (const RsSettings *self, const GPtrArray *runs, const GPtrArray *ids)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < runs->len; i++) {
    g_autoptr (GString) key = g_string_new (NULL);
    for (guint k = 0; k < ids->len; k++) {
      const char *value = rs_settings_value (self, runs->pdata[i], ids->pdata[k]);
      g_string_append_printf (key, "%s\n", value != NULL ? value : "");
    }
    GPtrArray *group = g_hash_table_lookup (by_key, key->str);
    if (group == NULL) {
      g_ptr_array_add (groups, group = g_ptr_array_new ());
      g_hash_table_insert (by_key, g_strdup (key->str), group);
    }
    g_ptr_array_add (group, runs->pdata[i]);
  }
  return groups;
}

/* The first RsFact of each id, parameters first. */
static GPtrArray *
list_facts (const RsSettings *self, const GPtrArray *runs)
{
  RsExperiment all = { .runs = (GPtrArray *) runs };
  g_autoptr (GPtrArray) experiments = g_ptr_array_new ();
  g_ptr_array_add (experiments, &all);
  GPtrArray *facts = rs_experiments_list_facts (experiments);
  int n_parameters = 0;
  for (guint i = 0; i < facts->len; i++)
    n_parameters += (((const RsFact *) facts->pdata[i])->flags & RS_FACT_PARAMETER) != 0;
  for (guint i = 0; i < self->found->len; i++) {
    RsFact *fact = &g_array_index (self->found, RsFact, i);
    if (fact->flags & RS_FACT_PARAMETER)
      g_ptr_array_insert (facts, n_parameters++, fact);
    else
      g_ptr_array_add (facts, fact);
  }
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < facts->len; i++)
    if (!g_hash_table_add (seen, (gpointer) ((const RsFact *) facts->pdata[i])->id))
      g_ptr_array_remove_index (facts, i--);
  return facts;
}

static void
number_repeats (RsSettings *self, const GPtrArray *runs)
{
  g_autoptr (GPtrArray) facts = list_facts (self, runs);
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_ptr_array_add (ids, (gpointer) RS_PROPERTY_FORMAT);
  g_ptr_array_add (ids, (gpointer) RS_PROPERTY_RANKS);
  for (guint i = 0; i < facts->len; i++)
    if (((const RsFact *) facts->pdata[i])->flags & RS_FACT_PARAMETER)
      g_ptr_array_add (ids, (gpointer) ((const RsFact *) facts->pdata[i])->id);
  g_autoptr (GPtrArray) groups = split_runs (self, runs, ids);
  for (guint g = 0; g < groups->len; g++) {
    const GPtrArray *group = groups->pdata[g];
    for (guint i = 0; i < group->len; i++)
      settings_of_run (self, group->pdata[i])->repeats = g + 1;
  }
}

RsSettings *
rs_settings_of (const GPtrArray *runs)
{
  RsSettings *self = g_atomic_rc_box_new0 (RsSettings);
  self->runs = g_ptr_array_new ();
  g_ptr_array_extend (self->runs, (GPtrArray *) runs, NULL, NULL);
  self->by_run =
      g_hash_table_new_full (NULL, NULL, (GDestroyNotify) rs_run_unref, free_run_settings);
  self->found = g_array_new (FALSE, FALSE, sizeof (RsFact));
  self->strings = g_string_chunk_new (1024);
  for (guint i = 0; i < runs->len; i++) {
    RsRun *run = runs->pdata[i];
    g_autofree char *ranks = rs_run_property (run, RS_PROPERTY_RANKS);
    RunSettings own = { .values = g_hash_table_new (g_str_hash, g_str_equal) };
    g_hash_table_insert (own.values, (gpointer) RS_PROPERTY_RANKS, keep (self, ranks));
    g_hash_table_insert (own.values, (gpointer) RS_PROPERTY_FORMAT, (gpointer) run->format);
    g_hash_table_insert (self->by_run, rs_run_ref (run), g_memdup2 (&own, sizeof own));
  }
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_ptr_array_add (ids, (gpointer) RS_PROPERTY_FORMAT);
  g_ptr_array_add (ids, (gpointer) RS_SETTING_PROGRAM);
  g_autoptr (GPtrArray) groups = split_runs (self, runs, ids);
  for (guint i = 0; i < groups->len; i++)
    if (((const GPtrArray *) groups->pdata[i])->len > 1)
      read_programs (self, groups->pdata[i]);
  number_repeats (self, runs);
  return self;
}

RsSettings *
rs_settings_ref (RsSettings *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_settings (gpointer data)
{
  RsSettings *self = data;
  g_ptr_array_unref (self->runs);
  g_hash_table_unref (self->by_run);
  g_array_unref (self->found);
  g_string_chunk_free (self->strings);
}

void
rs_settings_unref (RsSettings *self)
{
  g_atomic_rc_box_release_full (self, clear_settings);
}

const GPtrArray *
rs_settings_get_runs (const RsSettings *self)
{
  return self->runs;
}

const char *
rs_settings_value (const RsSettings *self, const RsRun *run, const char *id)
{
  gpointer value = NULL;
  if (g_hash_table_lookup_extended (settings_of_run (self, run)->values, id, NULL, &value))
    return value;
  const RsFact *fact = rs_run_find_fact (run, id);
  return fact != NULL ? fact->value : NULL;
}

GPtrArray *
rs_settings_values (const RsSettings *self, const GPtrArray *runs, const char *id)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (values, (gpointer) rs_settings_value (self, runs->pdata[i], id));
  return rs_distinct_values (values);
}

static void
free_property (gpointer data)
{
  RsProperty *property = data;
  g_ptr_array_unref (property->values);
  g_free (property->label);
  g_free (property->id);
  g_free (property);
}

GPtrArray *
rs_settings_list (const RsSettings *self, const GPtrArray *runs, gboolean varying)
{
  GPtrArray *properties = g_ptr_array_new_with_free_func (free_property);
  RsFact ranks = { .id = RS_PROPERTY_RANKS, .label = _ ("Ranks") };
  RsFact format = { .id = RS_PROPERTY_FORMAT, .label = _ ("Format") };
  g_autoptr (GPtrArray) facts = list_facts (self, runs);
  g_ptr_array_insert (facts, 0, &ranks);
  g_ptr_array_insert (facts, 1, &format);
  for (guint f = 0; f < facts->len; f++) {
    const RsFact *fact = facts->pdata[f];
    g_autoptr (GPtrArray) values = rs_settings_values (self, runs, fact->id);
    if (values->len < (varying ? 2 : 1))
      continue;
    RsProperty property = { g_strdup (fact->id), g_strdup (fact->label),
                            (fact->flags & RS_FACT_PARAMETER) != 0, TRUE,
                            g_ptr_array_ref (values) };
    for (guint i = 0; i < values->len; i++)
      property.is_numeric &= !isnan (rs_setting_to_number (values->pdata[i]));
    g_ptr_array_add (properties, g_memdup2 (&property, sizeof property));
  }
  return properties;
}

guint
rs_settings_repeats (const RsSettings *self, const RsRun *run)
{
  return settings_of_run (self, run)->repeats;
}

const char *
rs_settings_repeat_name (const RsSettings *self, const RsRun *run)
{
  return settings_of_run (self, run)->repeat_name;
}
