/* The workspace, without a display: loading, choices, studies and exports. */
#include <math.h>
#include <string.h>

#include "core/workspace/export.h"
#include "core/workspace/source-file.h"
#include "core/workspace/table-order.h"
#include "support/made-up-run.h"
#include "support/support.h"

static void
settle (RsWorkspace *workspace)
{
  while (rs_workspace_is_busy (workspace))
    g_main_context_iteration (NULL, TRUE);
}

static void
start_opening (RsWorkspace *workspace, const char *path)
{
  rs_load_queue_open (workspace->loads, (const char *const[]){ path, NULL }, NULL);
}

static RsDocument *
open_path (RsWorkspace *workspace, const char *path)
{
  start_opening (workspace, path);
  settle (workspace);
  return rs_selection_get_document (workspace->selection);
}

static void
close_document (RsWorkspace *workspace, RsDocument *document)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new ();
  g_ptr_array_add (documents, document);
  rs_open_runs_close (workspace->runs, documents);
}

static RsDocument *
add_run (RsWorkspace *workspace, guint n_ranks)
{
  g_autoptr (RsRun) run =
      rs_made_up_run ((RsMadeUpShape){ .n_ranks = n_ranks, .n_intervals = 30, .n_steps = 20 });
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (documents, rs_document_new (run));
  rs_open_runs_add (workspace->runs, documents);
  return documents->pdata[0];
}

/* Of one second, the first function takes a quarter and the second a tenth. */
static const char *
write_profile (const char *folder, const char *first)
{
  g_autofree char *name = g_strconcat (folder, "/profile.0.0.0", NULL);
  g_autofree char *text = g_strdup_printf (
      "3 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls\n"
      "\"main\" 1 2 650000 1000000 0 GROUP=\"TAU_DEFAULT\"\n"
      "\"%s\" 1 0 250000 250000 0 GROUP=\"TAU_USER\"\n"
      "\"put(char *, int, double *)\" 1 0 100000 100000 0 GROUP=\"TAU_USER\"\n0 aggregates\n",
      first);
  return rs_test_write (name, text, -1);
}

static gboolean
has_interval (const RsDocument *document, const char *name)
{
  for (guint i = 0; i < document->run->n_intervals; i++)
    if (g_str_equal (document->run->intervals[i].name, name))
      return TRUE;
  return FALSE;
}

static void
test_classes_reach_all_runs (void)
{
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  RsDocument *first = open_path (workspace, write_profile ("a", "put(char *)"));
  RsDocument *unrelated = open_path (workspace, write_profile ("b", "get()"));
  start_opening (workspace, write_profile ("c", "put(char *)"));
  rs_workspace_count_region_as (workspace, "put(char *)", "io");
  g_object_set (first, "label", "renamed meanwhile", NULL);
  settle (workspace);
  RsDocument *in_flight = rs_selection_get_document (workspace->selection);
  RsDocument *later = open_path (workspace, write_profile ("d", "put(char *)"));

  g_assert_cmpuint (rs_open_runs_get_documents (workspace->runs)->len, ==, 4);
  rs_assert_close (first->efficiency, 0.75, 1e-9);
  rs_assert_close (in_flight->efficiency, 0.75, 1e-9);
  rs_assert_close (later->efficiency, 0.75, 1e-9);
  /* A serial run that loses no time has no efficiency to show. */
  g_assert_true (isnan (unrelated->efficiency));
  g_assert_cmpstr (first->label, ==, "renamed meanwhile");
  g_assert_cmpuint (rs_errors_count (workspace->errors), ==, 0);
}

static void
test_encoding_reloads (void)
{
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  RsDocument *document = open_path (workspace, write_profile ("a", "\xd1\xf7\xb8\xf2"));
  rs_selection_set_interval (workspace->selection, 1);
  g_assert_true (rs_test_has_warning (document->run, "*encoding*"));
  g_object_set (workspace->choices, "encoding", "WINDOWS-1251", NULL);
  settle (workspace);
  g_assert_true (has_interval (document, "Счёт"));
  g_assert_false (rs_test_has_warning (document->run, "*encoding*"));
  g_assert_true (rs_view_get_run (rs_selection_get_view (workspace->selection)) == document->run);
  g_assert_cmpuint (rs_selection_get_interval (workspace->selection), ==, 1);
}

static void
test_rewrite_without_notice (void)
{
  /* Without a workspace, only a pending check holds a second reference to the document. */
  g_autoptr (RsRun) run = rs_test_load (write_profile ("a", "before"));
  g_autoptr (RsDocument) document = rs_document_new (run);
  rs_document_set_watched (document, TRUE);
  g_file_monitor_cancel (document->monitor); /* as on NFS or Lustre */
  for (guint turn = 0; turn < 3; turn++) {
    if (turn == 1)
      write_profile ("a", "and after");
    rs_document_check_file (document);
    while (G_OBJECT (document)->ref_count > 1)
      g_main_context_iteration (NULL, TRUE);
    g_assert_cmpint (document->stale, ==, turn == 1);
    g_object_set (document, "stale", FALSE, NULL);
  }
}

static void
test_rewritten_file (void)
{
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  RsDocument *document = open_path (workspace, write_profile ("a", "old"));
  write_profile ("a", "rewritten");
  while (!document->stale)
    g_main_context_iteration (NULL, TRUE);
  /* Another class must not swap the run for the new one unasked. */
  rs_workspace_count_region_as (workspace, "old", "io");
  settle (workspace);
  g_assert_true (has_interval (document, "old"));
  g_assert_nonnull (strstr (rs_errors_get (workspace->errors, 0), "its file has changed"));

  rs_load_queue_reload (workspace->loads, document);
  settle (workspace);
  g_assert_true (has_interval (document, "rewritten"));
  g_assert_false (document->stale);
}

static void
test_errors_go_with_their_runs (void)
{
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  RsDocument *other = add_run (workspace, 2);
  const char *paths[] = { write_profile ("a", "f"), rs_test_write ("empty", "", 0), NULL };
  rs_load_queue_open (workspace->loads, paths, NULL);
  settle (workspace);
  g_assert_cmpuint (rs_errors_count (workspace->errors), ==, 1);
  close_document (workspace, rs_selection_get_document (workspace->selection));
  g_assert_cmpuint (rs_errors_count (workspace->errors), ==, 0);

  rs_load_queue_reload (workspace->loads, open_path (workspace, paths[0]));
  close_document (workspace, rs_selection_get_document (workspace->selection));
  g_assert_false (rs_load_queue_is_busy (workspace->loads));

  open_path (workspace, paths[1]);
  g_assert_cmpuint (rs_errors_count (workspace->errors), ==, 1);
  close_document (workspace, other);
  g_assert_cmpuint (rs_errors_count (workspace->errors), ==, 0);
}

static RsScene *
await_scene (RsWorkspace *workspace, RsSceneKind kind)
{
  RsScene *scene = NULL;
  while ((scene = rs_workspace_request_scene (workspace, kind)) == NULL)
    g_main_context_iteration (NULL, TRUE);
  return scene;
}

static void
test_latest_study_wins (void)
{
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  RsDocument *documents[] = { add_run (workspace, 1), add_run (workspace, 2),
                              add_run (workspace, 4) };
  g_assert_false (rs_workspace_is_busy (workspace));
  g_assert_null (rs_workspace_request_scene (workspace, RS_SCENE_COMPARISON));
  g_object_set (documents[0], "ticked", FALSE, NULL);
  rs_open_runs_set_baseline (workspace->runs, documents[2]);
  g_object_set (workspace->choices, "compare-metric", "waiting", NULL);
  g_autoptr (RsScene) scene = await_scene (workspace, RS_SCENE_COMPARISON);
  g_assert_cmpuint (scene->comparison->n_experiments, ==, 2);
  g_assert_cmpuint (scene->comparison->baseline, ==, 1);
  g_assert_cmpstr (scene->comparison->measure.metric->id, ==, "waiting");

  g_object_set (workspace->choices, "compare-chart", "waterfall", NULL);
  g_autoptr (RsScene) same = rs_workspace_request_scene (workspace, RS_SCENE_COMPARISON);
  g_assert_true (same == scene);
}

static void
test_choices_follow_the_runs (void)
{
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  for (guint ranks = 1; ranks <= 4; ranks *= 2)
    add_run (workspace, ranks);
  g_object_set (workspace->choices, "scaling-group-by", (const char *const[]){ "gone", NULL },
                "scaling-against", "gone", "scaling-metric", "gone", NULL);
  g_autoptr (RsScene) scene = await_scene (workspace, RS_SCENE_SCALING);
  g_assert_no_error (scene->error);
  g_assert_cmpuint (scene->scaling->series[0].n_points, ==, 3);
}

static void
note_changes (RsWorkspace *workspace, RsChanges changes, RsChanges *all)
{
  *all |= changes;
}

static void
test_choices (void)
{
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  RsChoices *choices = workspace->choices;
  RsChanges changes = 0;
  add_run (workspace, 4);
  rs_choices_list_put (choices, "columns", "time", TRUE);
  g_signal_connect (workspace, "changed", G_CALLBACK (note_changes), &changes);
  rs_choices_list_put (choices, "columns", "time", TRUE);
  g_object_set (choices, "page", "breakdown", NULL);
  g_assert_cmpuint (changes, ==, 0);
  g_object_set (workspace->selection, "ranks", "1-2", "own", TRUE, "end-step", 999, NULL);
  g_assert_cmpuint (changes, ==, RS_CHANGED_VIEW | RS_CHANGED_INTERVAL | RS_CHANGED_STEPS);
  g_assert_cmpuint (rs_selection_get_ranks (workspace->selection)->n_chosen, ==, 2);
  g_assert_cmpuint (rs_selection_get_steps (workspace->selection).end, ==, 20);

  g_object_set (choices, "steps-to", 0.5, "ranks-chart", "grid", NULL);
  add_run (workspace, 2);
  g_assert_cmpfloat (rs_choices_get_double (choices, "steps-to"), ==, 0);
  g_assert_cmpstr (rs_choices_get_string (choices, "ranks-chart"), ==, "grid");
}

static void
test_sort_cycle (void)
{
  static const char *const orders[2][3] = { { "-x", "+x", "none" }, { "+x", "-x", "none" } };
  for (gboolean is_text = FALSE; is_text <= TRUE; is_text++) {
    for (guint click = 0; click < 3; click++) {
      g_autofree char *next =
          rs_sort_cycle (rs_sort_parse (orders[is_text][(click + 2) % 3]), "x", is_text);
      g_assert_cmpstr (next, ==, orders[is_text][click]);
    }
  }
}

static gboolean
write_search (const RsScene *scene, gpointer data, FILE *stream, GError **error)
{
  g_assert_false (g_main_context_is_owner (NULL));
  fputs (rs_choices_get_string (scene->choices, "search"), stream);
  return TRUE;
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static GBytes *
export_search (RsWorkspace *workspace, const char *path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_object_set (workspace->choices, "search", "as asked", NULL);
  rs_export_async (workspace, RS_SCENE_RUN, path, write_search, NULL, keep_result, &result);
  g_object_set (workspace->choices, "search", "too late", NULL);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return rs_export_finish (result, error);
}

static void
test_export (void)
{
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  const RsDocument *document = open_path (workspace, write_profile ("a", "f"));
  g_autoptr (GBytes) bytes = export_search (workspace, NULL, NULL);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "as asked", 8);
  g_autoptr (GError) error = NULL;
  g_assert_null (export_search (workspace, document->run->files[0], &error));
  g_assert_nonnull (error);
}

/* `folder` may be NULL, and so may `expected`, for a file that must not be found. */
static void
assert_source (const char *name, const char *folder, const char *expected)
{
  g_autoptr (GAsyncResult) result = NULL;
  rs_source_file_find_async (name, rs_test_scratch_path ("home/job/out/run.log"),
                             folder != NULL ? rs_test_scratch_path (folder) : NULL, NULL, NULL,
                             keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_autoptr (GError) error = NULL;
  g_autoptr (RsSourceFile) file = rs_source_file_find_finish (result, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (file != NULL ? file->text : NULL, ==, expected);
}

static void
test_source_files (void)
{
  rs_test_write ("home/job/out/run.log", "", 0);
  rs_test_write ("home/job/util.c", "above the run\n", -1);
  rs_test_write ("home/code/util.c", "top\n", -1);
  rs_test_write ("home/code/lib/mesh/util.c", "mesh\n", -1);
  const char *outside = rs_test_write ("home/outside.c", "outside\n", -1);
  assert_source ("/cluster/mesh/util.c", NULL, "above the run\n");
  assert_source ("/cluster/mesh/util.c", "home/code", "mesh\n");
  assert_source ("../util.c", "home/code", "top\n");
  assert_source ("../../outside.c", NULL, NULL);
  assert_source ("../outside.c", "home/code", NULL);
  assert_source (outside, "home/code", NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workspace/classes-reach-all-runs", test_classes_reach_all_runs);
  g_test_add_func ("/workspace/encoding-reloads", test_encoding_reloads);
  g_test_add_func ("/workspace/rewritten-file", test_rewritten_file);
  g_test_add_func ("/workspace/errors-go-with-their-runs", test_errors_go_with_their_runs);
  g_test_add_func ("/workspace/latest-study-wins", test_latest_study_wins);
  g_test_add_func ("/workspace/choices-follow-the-runs", test_choices_follow_the_runs);
  g_test_add_func ("/workspace/choices", test_choices);
  g_test_add_func ("/workspace/sort-cycle", test_sort_cycle);
  g_test_add_func ("/workspace/export", test_export);
  g_test_add_func ("/workspace/rewrite-without-notice", test_rewrite_without_notice);
  g_test_add_func ("/workspace/source-files", test_source_files);
  return g_test_run ();
}
