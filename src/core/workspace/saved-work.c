#include "core/workspace/saved-work.h"

#include "core/workspace/run-order.h"
#include "core/workspace/stored-properties.h"

static gboolean
are_repeats (const RsDocument *a, const RsDocument *b)
{
  return a == b || (a->group != 0 && a->group == b->group);
}

/* Whether the document's group is to be written at this place in the list. A comparison puts a
 * group where its first compared run is, and the file must keep the same order. */
static gboolean
leads_group (const GPtrArray *documents, const RsDocument *document)
{
  const RsDocument *leader = NULL;
  for (guint i = 0; document->group != 0 && i < documents->len; i++) {
    const RsDocument *other = documents->pdata[i];
    if (are_repeats (other, document) &&
        (leader == NULL || (!rs_document_is_chosen (leader) && rs_document_is_chosen (other))))
      leader = other;
  }
  return leader == NULL || leader == document;
}

RsComparisonFile *
rs_saved_work_capture (RsOpenRuns *runs, RsChoices *choices, RsSelection *selection)
{
  RsComparisonFile *file = rs_comparison_file_new ();
  const GPtrArray *documents = rs_open_runs_get_documents (runs);
  const RsDocument *baseline = rs_open_runs_get_baseline (runs);
  for (guint lead = 0; lead < documents->len; lead++) {
    if (!leads_group (documents, documents->pdata[lead]))
      continue;
    for (guint i = 0, n_repeats = 0; i < documents->len; i++) {
      const RsDocument *document = documents->pdata[i];
      if (!are_repeats (document, documents->pdata[lead]))
        continue;
      RsSavedRun *saved = rs_comparison_file_add (file, document->run, n_repeats++ > 0);
      saved->label = g_strdup (document->label);
      saved->unticked = !document->ticked;
      saved->filtered_out = document->filtered_out;
      saved->selected = document == rs_selection_get_document (selection);
      if (document == baseline)
        file->baseline = saved->experiment;
    }
  }
  rs_comparison_file_store_choices (file, choices);
  rs_properties_store (G_OBJECT (selection), file->state, RS_SELECTION_GROUP);
  return file;
}

/* Returns the run that was selected, or NULL. */
static RsDocument *
restore_runs (const RsComparisonFile *file, GHashTable *documents_by_run, RsOpenRuns *runs)
{
  RsDocument *selected = NULL;
  RsDocument *baseline = NULL;
  g_autoptr (GPtrArray) repeats = g_ptr_array_new ();
  for (guint i = 0; i < file->runs->len; i++) {
    const RsSavedRun *saved = rs_saved_run (file, i);
    RsDocument *document = g_hash_table_lookup (documents_by_run, saved->run);
    g_object_set (document, "ticked", !saved->unticked, "group", 0, NULL);
    if (saved->label != NULL || file->has_choices)
      g_object_set (document, "label", saved->label, NULL);
    if (saved->selected)
      selected = document;
    if (baseline == NULL && saved->experiment == file->baseline && rs_saved_run_is_chosen (saved))
      baseline = document;

    g_ptr_array_add (repeats, document);
    if (i + 1 < file->runs->len && rs_saved_run (file, i + 1)->experiment == saved->experiment)
      continue;
    if (repeats->len > 1)
      rs_open_runs_group (runs, repeats);
    g_ptr_array_set_size (repeats, 0);
  }
  rs_open_runs_set_baseline (runs, baseline);
  return selected;
}

void
rs_saved_work_open (const RsComparisonFile *file, GPtrArray *documents, RsOpenRuns *runs,
                    RsChoices *choices, RsSelection *selection)
{
  /* Restoring the classes makes the open runs load again. The new runs were read with those classes
   * already, so this comes before they are added. */
  rs_comparison_file_restore_choices (file, choices);
  const GPtrArray *open = rs_open_runs_get_documents (runs);
  for (guint i = 0; i < open->len; i++)
    g_object_set (open->pdata[i], "ticked", FALSE, NULL);

  g_autoptr (GPtrArray) loaded = rs_documents_list_runs (documents);
  g_autoptr (GHashTable) by_run = g_hash_table_new (NULL, NULL);
  rs_open_runs_add (runs, documents);
  for (guint i = 0; i < documents->len; i++)
    g_hash_table_insert (by_run, loaded->pdata[i], documents->pdata[i]);
  RsDocument *selected = restore_runs (file, by_run, runs);
  if (selected != NULL) {
    rs_selection_set_document (selection, selected);
    rs_properties_restore (G_OBJECT (selection), file->state, RS_SELECTION_GROUP);
  }
  /* Selecting a run has reset some of the choices, so they are restored a second time. */
  rs_comparison_file_restore_choices (file, choices);
}
