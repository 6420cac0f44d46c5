#include "core/workspace/open-runs.h"

#include <glib/gi18n-lib.h>

#include "core/workspace/run-order.h"

struct _RsOpenRuns {
  GObject parent_instance;
  RsSelection *selection;
  RsChoices *choices;
  GPtrArray *documents;
  RsSettings *settings;
  RsDocument *baseline;
  guint last_group;
  guint n_opened;
  gboolean has_shortened_names;
};

G_DEFINE_TYPE (RsOpenRuns, rs_open_runs, G_TYPE_OBJECT)

GPtrArray *
rs_open_runs_get_documents (RsOpenRuns *self)
{
  return self->documents;
}

static RsDocument *
document_at (RsOpenRuns *self, guint index)
{
  return self->documents->pdata[index];
}

RsDocument *
rs_open_runs_find (RsOpenRuns *self, const RsRun *run)
{
  for (guint i = 0; i < self->documents->len; i++)
    if (document_at (self, i)->run == run)
      return document_at (self, i);
  return NULL;
}

RsSettings *
rs_open_runs_get_settings (RsOpenRuns *self)
{
  return self->settings;
}

/* Filters, names and sorts the runs. While a filter is on, the listed runs get shorter names, which
 * only have to tell them from each other. */
static void
arrange_documents (RsOpenRuns *self)
{
  rs_documents_filter (self->documents, self->settings,
                       rs_choices_get_string (self->choices, "runs-search"),
                       rs_choices_get_list (self->choices, "runs-where"));
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();
  for (guint i = 0; i < self->documents->len; i++)
    if (!document_at (self, i)->filtered_out)
      g_ptr_array_add (listed, document_at (self, i));
  if (self->has_shortened_names)
    rs_documents_name (self->documents, self->settings);
  self->has_shortened_names = listed->len > 1 && listed->len < self->documents->len;
  if (self->has_shortened_names)
    rs_documents_name (listed, self->settings);
  rs_documents_sort (self->documents, self->settings,
                     rs_sort_parse (rs_choices_get_string (self->choices, "runs-sort")));
}

guint
rs_open_runs_count_listed (RsOpenRuns *self)
{
  guint n = 0;
  for (guint i = 0; i < self->documents->len; i++)
    n += !document_at (self, i)->filtered_out;
  return n;
}

void
rs_open_runs_clear_filter (RsOpenRuns *self)
{
  g_object_set (self->choices, "runs-search", NULL, "runs-where", NULL, NULL);
}

static void
on_choice_changed (RsOpenRuns *self, RsChanges changes)
{
  if (changes & RS_CHANGED_OPEN_RUNS)
    arrange_documents (self);
}

static void
name_documents (RsOpenRuns *self)
{
  /* The settings must not depend on how the list is sorted. */
  rs_documents_sort (self->documents, self->settings, (RsSort){ 0 });
  g_autoptr (GPtrArray) runs = rs_documents_list_runs (self->documents);
  g_clear_pointer (&self->settings, rs_settings_unref);
  self->settings = rs_settings_of (runs);
  rs_documents_name (self->documents, self->settings);
  self->has_shortened_names = FALSE;
  for (guint i = 0; i < self->documents->len; i++) {
    RsDocument *document = document_at (self, i);
    g_free (document->long_name);
    document->long_name = g_strdup (document->name);
  }
  arrange_documents (self);
}

static void
on_document_changed (RsDocument *document, RsChanges changes, RsOpenRuns *self)
{
  if (changes & RS_CHANGED_RUN)
    name_documents (self);
  if ((changes & RS_CHANGED_RUN) && document == rs_selection_get_document (self->selection))
    rs_selection_follow_reload (self->selection);
  rs_changes_emit (self, changes & ~RS_CHANGED_RUN);
}

static RsDocument *
add_one (RsOpenRuns *self, RsDocument *document)
{
  for (guint i = 0; i < self->documents->len && document->run->files[0] != NULL; i++) {
    RsDocument *open = document_at (self, i);
    if (!g_str_equal (open->identity, document->identity))
      continue;
    if (g_str_equal (open->version, document->version)) {
      g_object_set (open, "stale", FALSE, NULL);
      return open;
    }
    /* The file was rewritten. The earlier run stays open beside the new one, with a label. */
    rs_document_set_watched (open, FALSE);
    g_autofree char *label = g_strdup_printf (_ ("%s (earlier)"), open->run->name);
    if (open->label == NULL)
      g_object_set (open, "label", label, NULL);
  }
  document->opened = self->n_opened++;
  g_ptr_array_add (self->documents, g_object_ref (document));
  g_signal_connect_object (document, "notify::label", G_CALLBACK (arrange_documents), self,
                           G_CONNECT_SWAPPED);
  rs_document_set_watched (document, TRUE);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, 0);
  return document;
}

void
rs_open_runs_add (RsOpenRuns *self, GPtrArray *documents)
{
  if (documents->len == 0)
    return;
  for (guint i = 0; i < documents->len; i++) {
    g_autoptr (RsDocument) document = documents->pdata[i];
    documents->pdata[i] = g_object_ref (add_one (self, document));
  }
  name_documents (self);
  rs_changes_emit (self, RS_CHANGED_OPEN_RUNS);
  rs_selection_set_document (self->selection, documents->pdata[0]);
}

void
rs_open_runs_close (RsOpenRuns *self, const GPtrArray *documents)
{
  RsDocument *selected = rs_selection_get_document (self->selection);
  /* The array may be the list of open documents itself. */
  g_autoptr (GPtrArray) closing = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < documents->len; i++)
    g_ptr_array_add (closing, g_object_ref (documents->pdata[i]));
  for (guint i = 0, index = 0; i < closing->len; i++) {
    RsDocument *document = closing->pdata[i];
    if (!g_ptr_array_find (self->documents, document, &index))
      continue;
    g_signal_handlers_disconnect_by_data (document, self);
    rs_document_set_watched (document, FALSE);
    g_ptr_array_remove_index (self->documents, index);
    self->baseline = self->baseline == document ? NULL : self->baseline;
    if (selected == document)
      selected = self->documents->len > 0
                     ? document_at (self, MIN (index, self->documents->len - 1))
                     : NULL;
    g_signal_emit_by_name (self, "closed", document);
  }
  name_documents (self);
  rs_selection_set_document (self->selection, selected);
  if (self->documents->len < 2)
    rs_open_runs_clear_filter (self);
  rs_changes_emit (self, RS_CHANGED_OPEN_RUNS | RS_CHANGED_LOADING);
}

gboolean
rs_open_runs_group (RsOpenRuns *self, const GPtrArray *documents)
{
  for (guint i = 1; i < documents->len; i++)
    if (!g_str_equal (((RsDocument *) documents->pdata[i])->run->format,
                      ((RsDocument *) documents->pdata[0])->run->format))
      return FALSE;
  self->last_group++;
  for (guint i = 0; i < documents->len; i++)
    g_object_set (documents->pdata[i], "group", self->last_group, NULL);
  return TRUE;
}

static char *
folder_key (const RsDocument *document)
{
  g_autofree char *parent = g_path_get_dirname (document->run->path);
  return g_strconcat (document->run->format, ":", parent, NULL);
}

static char *
settings_key (const RsDocument *document)
{
  return g_strdup_printf ("%u", document->repeats);
}

static void
group_by (RsOpenRuns *self, char *(*key_of) (const RsDocument *) )
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < self->documents->len; i++) {
    RsDocument *document = document_at (self, i);
    if (!rs_document_is_chosen (document))
      continue;
    g_autofree char *key = key_of (document);
    RsDocument *first = g_hash_table_lookup (firsts, key);
    if (first != NULL && first->group == 0)
      g_object_set (first, "group", ++self->last_group, NULL);
    g_object_set (document, "group", first != NULL ? first->group : 0, NULL);
    if (first == NULL)
      g_hash_table_insert (firsts, g_steal_pointer (&key), document);
  }
}

void
rs_open_runs_group_by_folder (RsOpenRuns *self)
{
  group_by (self, folder_key);
}

void
rs_open_runs_group_by_settings (RsOpenRuns *self)
{
  group_by (self, settings_key);
}

RsDocument *
rs_open_runs_get_baseline (RsOpenRuns *self)
{
  if (self->baseline != NULL && rs_document_is_chosen (self->baseline))
    return self->baseline;
  for (guint i = 0; i < self->documents->len; i++)
    if (rs_document_is_chosen (document_at (self, i)))
      return document_at (self, i);
  return NULL;
}

void
rs_open_runs_set_baseline (RsOpenRuns *self, RsDocument *document)
{
  self->baseline = g_ptr_array_find (self->documents, document, NULL) ? document : NULL;
  if (self->baseline != NULL)
    g_object_set (document, "ticked", TRUE, NULL);
  rs_changes_emit (self, RS_CHANGED_OPEN_RUNS);
}

/* The name that the list of runs has for the experiment. NULL if its runs are not exactly those
 * that share their settings; the comparison then finds a name for it. */
static char *
name_experiment (RsOpenRuns *self, const RsExperiment *experiment)
{
  const RsDocument *first = rs_open_runs_find (self, rs_experiment_run (experiment, 0));
  if (experiment->runs->len == 1)
    return g_strdup (first->name);
  for (guint i = 0; i < self->documents->len; i++) {
    const RsDocument *document = document_at (self, i);
    if (rs_document_is_chosen (document) &&
        (document->repeats == first->repeats) != (document->group == first->group))
      return NULL;
  }
  return g_strdup (first->repeats_name);
}

RsComparisonSpec *
rs_open_runs_list_experiments (RsOpenRuns *self)
{
  RsComparisonSpec *spec = rs_comparison_spec_new ();
  RsDocument *baseline = rs_open_runs_get_baseline (self);
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < self->documents->len; i++) {
    const RsDocument *document = document_at (self, i);
    if (!rs_document_is_chosen (document))
      continue;
    RsExperiment *experiment =
        document->group != 0 ? g_hash_table_lookup (groups, GUINT_TO_POINTER (document->group))
                             : NULL;
    experiment = experiment != NULL ? experiment : rs_comparison_spec_add (spec, NULL);
    g_hash_table_insert (groups, GUINT_TO_POINTER (document->group), experiment);
    experiment->label = experiment->label != NULL ? experiment->label : g_strdup (document->label);
    rs_experiment_add_run (experiment, document->run);
    if (document == baseline)
      g_ptr_array_find (spec->experiments, experiment, &spec->baseline);
  }
  for (guint i = 0; i < spec->experiments->len; i++) {
    RsExperiment *experiment = spec->experiments->pdata[i];
    experiment->name = name_experiment (self, experiment);
  }
  return spec;
}

GPtrArray *
rs_open_runs_list_ticked (RsOpenRuns *self)
{
  GPtrArray *runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
  for (guint i = 0; i < self->documents->len; i++)
    if (rs_document_is_chosen (document_at (self, i)))
      g_ptr_array_add (runs, rs_run_ref (document_at (self, i)->run));
  return runs;
}

static void
rs_open_runs_finalize (GObject *object)
{
  RsOpenRuns *self = RS_OPEN_RUNS (object);
  g_object_unref (self->selection);
  g_object_unref (self->choices);
  g_ptr_array_unref (self->documents);
  rs_settings_unref (self->settings);
  G_OBJECT_CLASS (rs_open_runs_parent_class)->finalize (object);
}

static void
rs_open_runs_class_init (RsOpenRunsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_open_runs_finalize;
  rs_changes_add_signal (RS_TYPE_OPEN_RUNS);
  g_signal_new ("closed", RS_TYPE_OPEN_RUNS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                RS_TYPE_DOCUMENT);
}

static void
rs_open_runs_init (RsOpenRuns *self)
{
  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
}

RsOpenRuns *
rs_open_runs_new (RsSelection *selection, RsChoices *choices)
{
  RsOpenRuns *self = g_object_new (RS_TYPE_OPEN_RUNS, NULL);
  self->selection = g_object_ref (selection);
  self->choices = g_object_ref (choices);
  g_signal_connect_object (choices, "changed", G_CALLBACK (on_choice_changed), self,
                           G_CONNECT_SWAPPED);
  name_documents (self);
  return self;
}
