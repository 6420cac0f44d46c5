/* Matches the entries of a saved comparison with the runs that were loaded. */
#include "core/workspace/comparison-file-private.h"

#include <glib/gi18n-lib.h>

#include "core/base/text.h"
#include "core/io/output.h"

typedef struct {
  const GPtrArray *runs;
  GPtrArray *real_paths; /* one for each run */
  GHashTable *taken;     /* the runs that were matched with an earlier entry */
  GArray *found;         /* RsSavedRun */
} Search;

/* The runs whose own path this is. If there are none, the runs that lie inside this folder, or that
 * were read from this file among others. */
static GPtrArray *
runs_at (const Search *search, const char *path)
{
  const GPtrArray *runs = search->runs;
  GPtrArray *found = g_ptr_array_new ();
  g_autofree char *real = rs_real_path (path);
  for (guint i = 0; i < runs->len; i++)
    if (g_str_equal (search->real_paths->pdata[i], real))
      g_ptr_array_add (found, runs->pdata[i]);
  if (found->len > 0 || !g_file_test (path, G_FILE_TEST_EXISTS))
    return found;

  g_autofree char *folder = g_strconcat (real, G_DIR_SEPARATOR_S, NULL);
  for (guint i = 0; i < runs->len; i++) {
    gboolean belongs = g_str_has_prefix (search->real_paths->pdata[i], folder);
    for (GStrv file = ((RsRun *) runs->pdata[i])->files; !belongs && *file != NULL; file++)
      belongs = rs_is_same_file (*file, path);
    if (belongs)
      g_ptr_array_add (found, runs->pdata[i]);
  }
  return found;
}

static gboolean
matches_entry (const RsSavedRun *saved, const RsRun *run)
{
  return (saved->format == NULL || g_str_equal (run->format, saved->format)) &&
         (saved->name == NULL || g_str_equal (run->name, saved->name));
}

static void
take (Search *search, RsSavedRun *saved, RsRun *run)
{
  for (guint i = search->found->len; i-- > 0;) {
    const RsSavedRun *earlier = &g_array_index (search->found, RsSavedRun, i);
    if (earlier->experiment != saved->experiment)
      break;
    if (earlier->run == run)
      return;
  }
  RsSavedRun copy = *saved;
  copy.path = g_strdup (run->path);
  copy.format = g_strdup (run->format);
  copy.name = g_strdup (run->name);
  copy.label = g_steal_pointer (&saved->label);
  copy.run = rs_run_ref (run);
  g_array_append_val (search->found, copy);
  g_hash_table_add (search->taken, run);
}

/* An entry without a name takes every run at its path. An entry with a name takes one run; if
 * several have that name, successive entries take them in order. */
static gboolean
take_matching_runs (Search *search, RsSavedRun *saved, const GPtrArray *candidates)
{
  RsRun *last = NULL;
  for (guint i = 0; i < candidates->len; i++) {
    if (!matches_entry (saved, candidates->pdata[i]))
      continue;
    last = candidates->pdata[i];
    if (saved->name == NULL)
      take (search, saved, last);
    else if (!g_hash_table_contains (search->taken, last))
      break;
  }
  if (last != NULL)
    take (search, saved, last);
  return last != NULL;
}

static guint
count_entries_at (const RsComparisonFile *self, const char *path)
{
  guint n = 0;
  for (guint i = 0; i < self->runs->len; i++)
    n += g_str_equal (rs_saved_run (self, i)->path, path);
  return n;
}

static void
add_error (GPtrArray *errors, char *message)
{
  g_ptr_array_add (errors, rs_text_printable (message));
  g_free (message);
}

static gboolean
has_baseline (const RsComparisonFile *self)
{
  for (guint i = 0; i < self->runs->len; i++) {
    const RsSavedRun *saved = rs_saved_run (self, i);
    if (saved->experiment == self->baseline && rs_saved_run_is_chosen (saved))
      return TRUE;
  }
  return FALSE;
}

void
rs_comparison_file_find_runs (RsComparisonFile *self, const GPtrArray *runs, GPtrArray *errors)
{
  g_autoptr (GPtrArray) real_paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  Search search = { runs, real_paths, taken, g_array_new (FALSE, FALSE, sizeof (RsSavedRun)) };
  g_array_set_clear_func (search.found, rs_saved_run_clear);
  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (real_paths, rs_real_path (((const RsRun *) runs->pdata[i])->path));

  for (guint i = 0; i < self->runs->len; i++) {
    RsSavedRun *saved = rs_saved_run (self, i);
    /* An experiment keeps its label when its first run is gone. */
    if (i > 0 && saved[-1].experiment == saved->experiment && saved->label == NULL)
      saved->label = g_steal_pointer (&saved[-1].label);
    g_autoptr (GPtrArray) candidates = runs_at (&search, saved->path);
    if (take_matching_runs (&search, saved, candidates) || candidates->len == 0)
      continue;
    /* A run may be named after its folder, so its name changes when the folder is renamed. */
    if (candidates->len == 1 && count_entries_at (self, saved->path) == 1)
      take (&search, saved, candidates->pdata[0]);
    else
      add_error (errors, g_strdup_printf (_ ("%s no longer holds the run “%s”"), saved->path,
                                          saved->name != NULL ? saved->name : saved->format));
  }

  gboolean had_baseline = has_baseline (self);
  g_array_unref (self->runs);
  self->runs = search.found;
  g_autoptr (RsComparisonSpec) left = rs_comparison_file_list_experiments (self);
  if (had_baseline && !has_baseline (self) && left->experiments->len > 1)
    add_error (errors,
               g_strdup_printf (_ ("%s: the baseline could not be read, so “%s” takes its place"),
                                self->shown_path,
                                rs_experiment_run (left->experiments->pdata[0], 0)->name));
}
