#include "core/analysis/compare/labels.h"

#include <string.h>

#include "core/analysis/compare/label-words.h"
#include "core/analysis/compare/name-parts.h"
#include "core/base/text.h"

/* A longer value makes a worse label than a file name does. */
#define LONGEST_TELLING_VALUE 16
#define NAME_SEPARATORS "-_" G_DIR_SEPARATOR_S

/* A name or label while it is being built. A name is for people; a label is for CSV and JSON. */
typedef struct {
  const RsExperiment *experiment;
  const RsSettings *settings; /* NULL for a label, which uses only what the files record */
  GString *text;
  GString *ranks; /* kept apart, because a name ends with its ranks */
} Draft;

/* Adds words to a group of drafts that all read the same so far. */
typedef void (*Refinement) (GPtrArray *drafts, const GPtrArray *facts);

static void
add_words (Draft *draft, const char *words, gboolean are_ranks)
{
  gboolean is_name = draft->settings != NULL;
  rs_label_append_text (is_name && are_ranks ? draft->ranks : draft->text,
                        is_name ? RS_NAME_DOT : ", ", words);
}

static Draft *
draft_at (const GPtrArray *drafts, guint i)
{
  return drafts->pdata[i];
}

/* Each experiment's value, or NULL where it has none or its repeats disagree. */
static GPtrArray *
values_of (const GPtrArray *drafts, const char *id)
{
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < drafts->len; i++) {
    g_autoptr (GPtrArray) own = rs_experiment_values (draft_at (drafts, i)->experiment, id);
    g_ptr_array_add (values, own->len == 1 ? g_strdup (own->pdata[0]) : NULL);
  }
  return values;
}

static guint
count_distinct (const GPtrArray *values)
{
  g_autoptr (GPtrArray) distinct = rs_distinct_values (values);
  return distinct->len;
}

static void
add_if_it_differs (GPtrArray *drafts, const char *id)
{
  g_autoptr (GPtrArray) values = values_of (drafts, id);
  if (count_distinct (values) < 2)
    return;
  for (guint i = 0; i < drafts->len; i++) {
    g_autoptr (GString) words = g_string_new (NULL);
    rs_label_append (words, "", id, values->pdata[i]);
    add_words (draft_at (drafts, i), words->str, g_str_equal (id, RS_PROPERTY_RANKS));
  }
}

static void
add_parameters (GPtrArray *drafts, const GPtrArray *facts)
{
  add_if_it_differs (drafts, RS_PROPERTY_FORMAT);
  add_if_it_differs (drafts, RS_PROPERTY_RANKS);
  for (guint i = 0; i < facts->len; i++)
    if (((const RsFact *) facts->pdata[i])->flags & RS_FACT_PARAMETER)
      add_if_it_differs (drafts, ((const RsFact *) facts->pdata[i])->id);
}

/* The run's file or folder; for repeats, the folder that holds them all. */
static char *
experiment_path (const RsExperiment *experiment)
{
  g_autofree char *common = g_canonicalize_filename (rs_experiment_run (experiment, 0)->path, NULL);
  for (guint i = 1; i < experiment->runs->len; i++) {
    g_autofree char *path = g_canonicalize_filename (rs_experiment_run (experiment, i)->path, NULL);
    common[rs_shared_path_length (common, path)] = '\0';
  }
  return g_utf8_make_valid (common[0] != '\0' ? common : G_DIR_SEPARATOR_S, -1);
}

static char *
experiment_name (const RsExperiment *experiment)
{
  if (experiment->runs->len == 1)
    return g_strdup (rs_experiment_run (experiment, 0)->name);
  g_autofree char *path = experiment_path (experiment);
  return g_path_get_basename (path);
}

static void
add_settings (GPtrArray *drafts, const GPtrArray *facts)
{
  const RsSettings *settings = draft_at (drafts, 0)->settings;
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  for (guint i = 0; i < drafts->len; i++)
    g_ptr_array_extend (runs, draft_at (drafts, i)->experiment->runs, NULL, NULL);
  g_autoptr (GPtrArray) properties = rs_settings_list (settings, runs, FALSE);
  g_autofree const char **ids = g_new0 (const char *, properties->len + 1);
  for (guint i = 0, n = 0; i < properties->len; i++) {
    const RsProperty *property = properties->pdata[i];
    if (property->is_parameter || g_str_equal (property->id, RS_PROPERTY_FORMAT))
      ids[n++] = property->id;
  }

  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < drafts->len; i++) {
    g_ptr_array_add (rows, g_ptr_array_new_with_free_func (g_free));
    for (const char **id = ids; *id != NULL; id++) {
      g_autoptr (GPtrArray) own =
          rs_settings_values (settings, draft_at (drafts, i)->experiment->runs, *id);
      g_ptr_array_add (rows->pdata[i], own->len == 1 ? g_strdup (own->pdata[0]) : NULL);
    }
  }
  g_auto (GStrv) names = rs_name_rows (ids, rows);
  gboolean any_is_named = FALSE;
  for (guint i = 0; i < drafts->len; i++)
    any_is_named |= names[i][0] != '\0';
  /* Beside "blast · 4 ranks", a bare "8 ranks" would pass for the same program. */
  for (guint i = 0; i < drafts->len; i++) {
    g_autofree char *own = any_is_named && names[i][0] == '\0'
                               ? experiment_name (draft_at (drafts, i)->experiment)
                               : NULL;
    add_words (draft_at (drafts, i), own != NULL ? own : names[i], FALSE);
  }
  add_if_it_differs (drafts, RS_PROPERTY_RANKS);
}

static void
add_repeat_names (GPtrArray *drafts, const GPtrArray *facts)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; i < drafts->len; i++) {
    const Draft *draft = draft_at (drafts, i);
    const RsRun *run = rs_experiment_run (draft->experiment, 0);
    if (draft->experiment->runs->len == 1)
      g_ptr_array_add (names, (gpointer) rs_settings_repeat_name (draft->settings, run));
  }
  for (guint i = 0, n = count_distinct (names); n == drafts->len && i < n; i++)
    add_words (draft_at (drafts, i), names->pdata[i], FALSE);
}

/* Adds a fact, but only one that tells all the drafts apart; otherwise file names do better. If
 * several do, it takes the last, because readers list the settings after the build and the
 * machine. */
static void
add_telling_fact (GPtrArray *drafts, const GPtrArray *facts)
{
  for (guint f = facts->len; f-- > 0;) {
    const char *id = ((const RsFact *) facts->pdata[f])->id;
    g_autoptr (GPtrArray) values = values_of (drafts, id);
    gboolean telling = count_distinct (values) == drafts->len;
    for (guint i = 0; telling && i < values->len; i++)
      telling = strlen (values->pdata[i]) <= LONGEST_TELLING_VALUE;
    if (telling) {
      add_if_it_differs (drafts, id);
      return;
    }
  }
}

/* The length in bytes of the longest ending that all texts share and that starts at a separator. */
static gsize
common_ending (const GPtrArray *texts, const char *separators)
{
  const char *first = texts->pdata[0];
  for (const char *at = first + (first[0] != '\0'); (at = strpbrk (at, separators)) != NULL; at++) {
    gboolean shared = TRUE;
    for (guint i = 1; shared && i < texts->len; i++)
      shared = g_str_has_suffix (texts->pdata[i], at) && !g_str_equal (texts->pdata[i], at);
    if (shared)
      return strlen (at);
  }
  return 0;
}

/* The length of the longest beginning that all texts share and that ends with a separator. With
 * `needs_word`, what follows must start with a word, because a bare number makes a poor name. */
static gsize
common_start (const GPtrArray *texts, const char *separators, gboolean needs_word)
{
  const char *first = texts->pdata[0];
  gsize best = 0;
  for (const char *at = first; (at = strpbrk (at, separators)) != NULL; at++) {
    gsize length = (gsize) (at - first) + 1;
    gboolean shared = TRUE;
    for (guint i = 0; shared && i < texts->len; i++) {
      const char *text = texts->pdata[i];
      shared = strncmp (text, first, length) == 0 && text[length] != '\0' &&
               (!needs_word || rs_value_speaks_for_itself (text + length));
    }
    best = shared ? length : best;
  }
  return best;
}

static void
add_differing_part (GPtrArray *drafts, char *(*text_of) (const RsExperiment *), gboolean is_path)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < drafts->len; i++)
    g_ptr_array_add (texts, text_of (draft_at (drafts, i)->experiment));
  if (count_distinct (texts) < 2)
    return;
  gsize ending = common_ending (texts, is_path ? G_DIR_SEPARATOR_S : "." G_DIR_SEPARATOR_S);
  for (guint i = 0; i < texts->len; i++)
    ((char *) texts->pdata[i])[strlen (texts->pdata[i]) - ending] = '\0';
  /* Where the names keep their endings, cutting at a dot could leave nothing else. */
  const char *separators = ending > 0 ? "." NAME_SEPARATORS : NAME_SEPARATORS;
  gsize start = common_start (texts, is_path ? G_DIR_SEPARATOR_S : separators, !is_path);
  for (guint i = 0; i < texts->len; i++)
    add_words (draft_at (drafts, i), (const char *) texts->pdata[i] + start, FALSE);
}

static void
add_names (GPtrArray *drafts, const GPtrArray *facts)
{
  add_differing_part (drafts, experiment_name, FALSE);
}

static void
add_folders (GPtrArray *drafts, const GPtrArray *facts)
{
  add_differing_part (drafts, experiment_path, TRUE);
}

static void
refine (Draft *drafts, guint n, Refinement refinement, const GPtrArray *facts)
{
  g_autoptr (GHashTable) alike =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < n; i++) {
    g_autofree char *key = g_strconcat (drafts[i].text->str, drafts[i].ranks->str, NULL);
    GPtrArray *group = g_hash_table_lookup (alike, key);
    if (group == NULL)
      g_hash_table_insert (alike, g_steal_pointer (&key), group = g_ptr_array_new ());
    g_ptr_array_add (group, &drafts[i]);
  }
  GHashTableIter iter;
  gpointer group = NULL;
  g_hash_table_iter_init (&iter, alike);
  while (g_hash_table_iter_next (&iter, NULL, &group))
    if (((GPtrArray *) group)->len > 1)
      refinement (group, facts);
}

static GStrv
tell_apart (const GPtrArray *experiments, const RsSettings *settings)
{
  static const Refinement of_labels[] = { add_parameters, add_telling_fact, add_names, add_folders,
                                          NULL };
  static const Refinement of_names[] = { add_settings, add_repeat_names, add_telling_fact,
                                         add_names,    add_folders,      NULL };
  g_autoptr (GPtrArray) facts = rs_experiments_list_facts (experiments);
  g_autofree Draft *drafts = g_new0 (Draft, experiments->len);
  for (guint i = 0; i < experiments->len; i++)
    drafts[i] =
        (Draft){ experiments->pdata[i], settings, g_string_new (NULL), g_string_new (NULL) };
  for (const Refinement *step = settings != NULL ? of_names : of_labels; *step != NULL; step++)
    refine (drafts, experiments->len, *step, facts);

  GStrv labels = g_new0 (char *, experiments->len + 1);
  for (guint i = 0; i < experiments->len; i++) {
    const RsExperiment *experiment = drafts[i].experiment;
    rs_label_append_text (drafts[i].text, RS_NAME_DOT, drafts[i].ranks->str);
    const char *found = drafts[i].text->str;
    if (experiment->label != NULL)
      labels[i] = g_strdup (experiment->label);
    else if (settings != NULL && experiment->name != NULL)
      labels[i] = g_strdup (experiment->name);
    else
      labels[i] = found[0] != '\0' ? g_strdup (found) : experiment_name (experiment);
    g_string_free (drafts[i].text, TRUE);
    g_string_free (drafts[i].ranks, TRUE);
  }
  rs_labels_make_distinct (labels);
  return labels;
}

GStrv
rs_label_experiments (const GPtrArray *experiments)
{
  G_GNUC_UNUSED g_auto (RsPlainLocale) plain = rs_plain_locale_enter ();
  return tell_apart (experiments, NULL);
}

GStrv
rs_name_experiments_by (const RsSettings *settings, const GPtrArray *experiments)
{
  return tell_apart (experiments, settings);
}

GStrv
rs_name_experiments (const GPtrArray *experiments)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  for (guint i = 0; i < experiments->len; i++)
    g_ptr_array_extend (runs, ((RsExperiment *) experiments->pdata[i])->runs, NULL, NULL);
  g_autoptr (RsSettings) settings = rs_settings_of (runs);
  return tell_apart (experiments, settings);
}

GStrv
rs_name_runs (const RsSettings *settings, const GPtrArray *runs)
{
  g_autoptr (GPtrArray) experiments =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rs_experiment_free);
  for (guint i = 0; i < runs->len; i++) {
    g_ptr_array_add (experiments, rs_experiment_new (NULL));
    rs_experiment_add_run (experiments->pdata[i], runs->pdata[i]);
  }
  return tell_apart (experiments, settings);
}
