#include "core/analysis/compare/name-settings.h"

#include <math.h>
#include <string.h>

#include "core/analysis/compare/name-numbers.h"

typedef struct {
  const GPtrArray *runs;
  GPtrArray *names;     /* for each run, an array of RsNameParts */
  GHashTable *taken;    /* the RsNameParts that have been read as numbers */
  GPtrArray *settings;  /* RsNamedSetting */
  gboolean names_ranks; /* one of those numbers is the rank count */
} Reading;

static GPtrArray *
new_strings (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

static void
free_setting (gpointer data)
{
  RsNamedSetting *setting = data;
  g_ptr_array_unref (setting->values);
  g_free (setting->id);
  g_free (setting);
}

/* Whether two runs with the same key always have the same value. */
static gboolean
determines (const GPtrArray *keys, const GPtrArray *values)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < keys->len; i++) {
    gpointer key = keys->pdata[i] != NULL ? keys->pdata[i] : (gpointer) "";
    gpointer earlier = NULL;
    if (g_hash_table_lookup_extended (seen, key, NULL, &earlier) &&
        g_strcmp0 (earlier, values->pdata[i]) != 0)
      return FALSE;
    g_hash_table_insert (seen, key, values->pdata[i]);
  }
  return TRUE;
}

gboolean
rs_values_follow_parameters (const GPtrArray *runs, const GPtrArray *values)
{
  g_autoptr (GPtrArray) keys = new_strings ();
  for (guint i = 0; i < runs->len; i++) {
    const RsRun *run = runs->pdata[i];
    GString *key = g_string_new (NULL);
    for (const RsFact *fact = run->facts; fact < run->facts + run->n_facts; fact++)
      if (fact->flags & RS_FACT_PARAMETER)
        g_string_append_printf (key, "%s=%s\n", fact->id, fact->value);
    g_ptr_array_add (keys, g_string_free (key, FALSE));
  }
  return determines (keys, values);
}

/* Whether a new setting can take this id: no other setting has it, and no file gives it another
 * value. */
static gboolean
is_free (const Reading *self, const char *id, const GPtrArray *values)
{
  for (guint i = 0; i < self->settings->len; i++)
    if (g_str_equal (((const RsNamedSetting *) self->settings->pdata[i])->id, id))
      return FALSE;
  for (guint i = 0; i < self->runs->len; i++) {
    g_autofree char *recorded = rs_run_property (self->runs->pdata[i], id);
    if (recorded != NULL && g_strcmp0 (recorded, values->pdata[i]) != 0)
      return FALSE;
  }
  return TRUE;
}

/* A setting that tells no further runs apart is left out, unless it supplies a fact that only some
 * of the files record. */
static void
add_setting (Reading *self, const char *key, RsNamedKind kind, GPtrArray *values)
{
  guint n_recorded = 0;
  for (guint i = 0; i < self->runs->len; i++)
    n_recorded += rs_run_find_fact (self->runs->pdata[i], key) != NULL;
  gboolean completes = n_recorded > 0 && is_free (self, key, values);
  if (!completes && rs_values_follow_parameters (self->runs, values))
    return;
  char *id = g_strdup (key);
  for (guint n = 2; !is_free (self, id, values); n++) {
    g_free (id);
    id = g_strdup_printf ("%s_%u", key, n);
  }
  RsNamedSetting setting = { id, kind, g_ptr_array_ref (values) };
  g_ptr_array_add (self->settings, g_memdup2 (&setting, sizeof setting));
}

/* Finds the number in another name that corresponds to `model`. Bare numbers correspond by their
 * order, and the others by their keys. */
static RsNamePart *
find_counterpart (const Reading *self, const GArray *name, const RsNamePart *model)
{
  for (guint i = 0; i < name->len; i++) {
    RsNamePart *part = &g_array_index (name, RsNamePart, i);
    if (part->value != NULL && part->is_bare == model->is_bare &&
        (part->is_bare || g_str_equal (part->key, model->key)) &&
        !g_hash_table_contains (self->taken, part))
      return part;
  }
  return NULL;
}

/* Names a setting after the key that all its numbers share. But in "profile-5m" the first word
 * names the program, and a number that ends in k, m or g is taken for a size. */
static const char *
choose_key (const GPtrArray *numbers, const char *fallback)
{
  const RsNamePart *first = numbers->pdata[0];
  gboolean is_shared = first->key != NULL;
  gboolean has_multiple = FALSE;
  for (guint i = 0; i < numbers->len; i++) {
    const RsNamePart *part = numbers->pdata[i];
    is_shared &= g_strcmp0 (part->key, first->key) == 0;
    has_multiple |= isnan (rs_value_to_number (part->value));
  }
  return is_shared && !(first->key_leads && has_multiple) ? first->key
         : has_multiple                                   ? "size"
                                                          : fallback;
}

static void
add_numbers (Reading *self, const GPtrArray *numbers)
{
  const RsNamePart *first = numbers->pdata[0];
  gboolean varies = FALSE;
  for (guint i = 1; i < numbers->len; i++)
    varies |= !g_str_equal (((const RsNamePart *) numbers->pdata[i])->value, first->value);
  if (!varies)
    return;
  RsNumberMeaning meaning = rs_judge_numbers (self->runs, numbers);
  g_autoptr (GPtrArray) values = new_strings ();
  for (guint i = 0; i < numbers->len; i++) {
    const RsNamePart *part = numbers->pdata[i];
    g_ptr_array_add (values, g_strdup (meaning == RS_NUMBER_THREADS  ? strchr (part->value, 'x') + 1
                                       : meaning == RS_NUMBER_REPEAT ? part->text
                                                                     : part->value));
  }
  self->names_ranks |= meaning == RS_NUMBER_RANKS;
  if (meaning == RS_NUMBER_SETTING)
    add_setting (self, choose_key (numbers, "number"), RS_NAMED_PARAMETER, values);
  else if (meaning == RS_NUMBER_THREADS)
    add_setting (self, "threads", RS_NAMED_PARAMETER, values);
  else if (meaning == RS_NUMBER_NODES)
    add_setting (self, choose_key (numbers, "nodes"), RS_NAMED_FACT, values);
  else if (meaning == RS_NUMBER_REPEAT)
    add_setting (self, "repeat", RS_NAMED_REPEAT, values);
}

/* Only a number that every name has can become a setting. Any other counts as a word, and so does a
 * version such as "v2". */
static void
read_numbers (Reading *self)
{
  const GArray *first = self->names->pdata[0];
  for (guint p = 0; p < first->len; p++) {
    const RsNamePart *model = &g_array_index (first, RsNamePart, p);
    if (model->value == NULL || (!model->is_bare && g_ascii_strcasecmp (model->key, "v") == 0))
      continue;
    g_autoptr (GPtrArray) numbers = g_ptr_array_new ();
    RsNamePart *part = NULL;
    while (numbers->len < self->names->len &&
           (part = find_counterpart (self, self->names->pdata[numbers->len], model)) != NULL)
      g_ptr_array_add (numbers, part);
    if (part == NULL)
      continue;
    for (guint i = 0; i < numbers->len; i++)
      g_hash_table_add (self->taken, numbers->pdata[i]);
    add_numbers (self, numbers);
  }
}

/* Lists the parts of a name that have no meaning yet, each once. The strings belong to the name. */
static GPtrArray *
list_words (const Reading *self, guint index)
{
  const GArray *name = self->names->pdata[index];
  const RsRun *run = self->runs->pdata[index];
  GPtrArray *words = g_ptr_array_new ();
  for (guint i = 0; i < name->len; i++) {
    const RsNamePart *part = &g_array_index (name, RsNamePart, i);
    if (!g_hash_table_contains (self->taken, part) && !rs_name_part_is_repeat (part) &&
        !rs_name_part_is_rank_count (part, run->rank_count) &&
        !rs_name_part_is_bookkeeping (part, run) &&
        !g_ptr_array_find_with_equal_func (words, part->text, g_str_equal, NULL))
      g_ptr_array_add (words, part->text);
  }
  return words;
}

static gboolean
is_in_all (const GPtrArray *lists, const char *word)
{
  for (guint i = lists->len; i-- > 0;)
    if (!g_ptr_array_find_with_equal_func (lists->pdata[i], word, g_str_equal, NULL))
      return FALSE;
  return TRUE;
}

/* Joins each list with hyphens, leaving out the `shared` words except for `kept`. The result is
 * NULL for a list that has no other words. */
static GPtrArray *
join_words (const GPtrArray *lists, GHashTable *shared, const char *kept)
{
  GPtrArray *texts = new_strings ();
  for (guint i = 0; i < lists->len; i++) {
    const GPtrArray *words = lists->pdata[i];
    GString *text = g_string_new (NULL);
    for (guint w = 0; w < words->len; w++)
      if (!g_hash_table_contains (shared, words->pdata[w]) ||
          g_strcmp0 (words->pdata[w], kept) == 0)
        g_string_append_printf (text, "%s%s", text->len > 0 ? "-" : "", (char *) words->pdata[w]);
    g_ptr_array_add (texts, g_string_free (text, text->len == 0));
  }
  return texts;
}

static void
read_words (Reading *self)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) ranks = new_strings ();
  for (guint i = 0; i < self->runs->len; i++) {
    g_ptr_array_add (lists, list_words (self, i));
    g_ptr_array_add (ranks, rs_run_property (self->runs->pdata[i], RS_PROPERTY_RANKS));
  }
  const GPtrArray *first = lists->pdata[0];
  g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);
  const char *stem = NULL;
  for (guint w = first->len; w-- > 0;) {
    if (is_in_all (lists, first->pdata[w])) {
      stem = first->pdata[w];
      g_hash_table_add (shared, first->pdata[w]);
    }
  }
  g_autoptr (GPtrArray) differing = join_words (lists, shared, NULL);
  /* Words that correspond one to one to the rank counts, such as "serial" and "parallel", only
   * stand for those counts and are no variant. */
  if (!self->names_ranks && determines (ranks, differing) && determines (differing, ranks))
    return;
  /* Beside "jacobi-v2", plain "jacobi" needs a name too. */
  g_autoptr (GPtrArray) values =
      join_words (lists, shared, g_ptr_array_find (differing, NULL, NULL) ? stem : NULL);
  add_setting (self, RS_SETTING_VARIANT, RS_NAMED_PARAMETER, values);
}

GPtrArray *
rs_read_settings_from_names (const GPtrArray *runs)
{
  g_autoptr (GPtrArray) paths = new_strings ();
  gsize shared = G_MAXSIZE;
  for (guint i = 0; i < runs->len; i++) {
    g_ptr_array_add (paths, rs_run_plain_path (runs->pdata[i]));
    shared = MIN (shared, rs_shared_path_length (paths->pdata[0], paths->pdata[i]));
  }
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (names, rs_name_split ((const char *) paths->pdata[i] + shared));

  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  Reading self = { runs, names, taken, g_ptr_array_new_with_free_func (free_setting), FALSE };
  read_numbers (&self);
  read_words (&self);
  return self.settings;
}
