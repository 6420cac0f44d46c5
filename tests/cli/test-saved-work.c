/* Work that is saved in one program opens the same in both. */
#include <glib/gstdio.h>

#include "core/tables/catalogue.h"
#include "core/tables/write.h"
#include "core/workspace/last-work.h"
#include "core/workspace/saved-work.h"
#include "support/run-cli.h"

static const char *const scaling_tables[] = { "points", "pop", "breakdown", "intervals" };

/* Each rank computes for `work` seconds, and spends a tenth of a second for each rank in `put`. */
static void
write_run (const char *name, guint n_ranks, double work)
{
  for (guint rank = 0; rank < n_ranks; rank++) {
    g_autofree char *path =
        g_strdup_printf ("old/runs/%s_np%u/profile.%u.0.0", name, n_ranks, rank);
    g_autofree char *text = g_strdup_printf (
        "2 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls\n"
        "\"main\" 1 2 %.0f %.0f 0 GROUP=\"TAU_DEFAULT\"\n"
        "\"put(char *)\" 2 0 %u %u 0 GROUP=\"TAU_USER\"\n0 aggregates\n",
        1e6 * work, 1e6 * work + 1e5 * n_ranks, 100000 * n_ranks, 100000 * n_ranks);
    rs_test_write (path, text, -1);
  }
}

static void
write_runs (void)
{
  for (guint n_ranks = 1; n_ranks <= 8; n_ranks *= 2) {
    write_run ("quick", n_ranks, 1);
    write_run ("slow", n_ranks, 3);
  }
}

static void
settle (RsWorkspace *workspace)
{
  while (rs_workspace_is_busy (workspace))
    g_main_context_iteration (NULL, TRUE);
}

static RsWorkspace *
open_workspace (const char *path)
{
  RsWorkspace *workspace = rs_workspace_new ();
  rs_load_queue_open (workspace->loads, (const char *const[]){ path, NULL }, NULL);
  settle (workspace);
  return workspace;
}

static RsDocument *
find_document (RsWorkspace *workspace, const char *ending)
{
  const GPtrArray *documents = rs_open_runs_get_documents (workspace->runs);
  for (guint i = 0; i < documents->len; i++)
    if (g_str_has_suffix (((RsDocument *) documents->pdata[i])->run->path, ending))
      return documents->pdata[i];
  g_error ("%s is not open", ending);
}

static void
save (RsWorkspace *workspace, const char *name)
{
  settle (workspace);
  g_autoptr (RsComparisonFile) file =
      rs_saved_work_capture (workspace->runs, workspace->choices, workspace->selection);
  g_assert_true (rs_comparison_file_write (file, rs_test_scratch_path (name), NULL, NULL));
}

static char *
table_of (RsWorkspace *workspace, RsSceneKind kind, const char *name)
{
  g_autoptr (RsScene) scene = rs_workspace_detach_scene (workspace, kind);
  rs_scene_work_out (scene, NULL);
  g_assert_no_error (scene->error);
  if (scene->comparison != NULL)
    scene->comparison->for_people = FALSE;
  RsTableRequest request = { .comparison = scene->comparison, .scaling = scene->scaling };
  g_autoptr (RsTable) table = rs_table_type_create (
      rs_table_type_find (kind == RS_SCENE_SCALING ? RS_TABLES_SCALING : RS_TABLES_COMPARE, name),
      &request);
  return rs_table_to_string (table, RS_TABLE_CSV);
}

static void
assert_same_table (RsWorkspace *workspace, RsSceneKind kind, const char *name, const char *file,
                   const char *expected)
{
  g_autofree char *found = table_of (workspace, kind, name);
  g_auto (RsPrinted) printed =
      rs_run_cli (rs_test_scratch_path ("."), 0, "%s %s --table %s --format csv",
                  kind == RS_SCENE_SCALING ? "scaling" : "compare", file, name);
  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpstr (printed.out, ==, expected);
}

static void
test_weak_scaling_study (void)
{
  write_runs ();
  g_autoptr (RsWorkspace) first = open_workspace (rs_test_scratch_path ("old/runs"));
  rs_workspace_count_region_as (first, "put(char *)", "io");
  rs_workspace_define (first, "busy=time-io");
  g_object_set (find_document (first, "quick_np8"), "ticked", FALSE, NULL);
  g_object_set (first->choices, "page", "scaling", "scaling-weak", TRUE, "scaling-metric", "busy",
                "runs-search", "quick", "scaling-chart", "efficiency", NULL);
  save (first, "old/study.rscompare");
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < G_N_ELEMENTS (scaling_tables); i++)
    g_ptr_array_add (tables, table_of (first, RS_SCENE_SCALING, scaling_tables[i]));
  g_autoptr (GPtrArray) points = rs_test_parse_csv (tables->pdata[0]);
  g_assert_cmpuint (points->len, ==, 3);
  rs_assert_close (rs_test_number (points->pdata[2], "efficiency"), 1, 1e-9);

  g_assert_cmpint (g_rename (rs_test_scratch_path ("old"), rs_test_scratch_path ("new")), ==, 0);
  g_autoptr (RsWorkspace) again = open_workspace (rs_test_scratch_path ("new/study.rscompare"));
  g_assert_cmpuint (rs_errors_count (again->errors), ==, 0);
  g_assert_cmpuint (rs_open_runs_get_documents (again->runs)->len, ==, 8);
  g_assert_false (find_document (again, "quick_np8")->ticked);
  g_assert_true (find_document (again, "slow_np8")->filtered_out);
  g_assert_cmpstr (rs_choices_get_string (again->choices, "scaling-chart"), ==, "efficiency");
  for (guint i = 0; i < tables->len; i++) {
    g_autoptr (GString) moved = g_string_new (tables->pdata[i]);
    g_string_replace (moved, "/old/", "/new/", 0);
    assert_same_table (again, RS_SCENE_SCALING, scaling_tables[i], "new/study.rscompare",
                       moved->str);
  }
}

static void
test_groups_labels_and_selection (void)
{
  write_runs ();
  g_autoptr (RsWorkspace) first = open_workspace (rs_test_scratch_path ("old/runs"));
  g_autoptr (GPtrArray) repeats = g_ptr_array_new ();
  g_ptr_array_add (repeats, find_document (first, "quick_np1"));
  g_ptr_array_add (repeats, find_document (first, "slow_np2"));
  g_ptr_array_add (repeats, find_document (first, "slow_np4"));
  rs_open_runs_group (first->runs, repeats);
  g_object_set (repeats->pdata[0], "ticked", FALSE, "label", "left out", NULL);
  g_object_set (repeats->pdata[2], "label", "a; b", NULL);
  rs_open_runs_set_baseline (first->runs, find_document (first, "slow_np8"));
  g_object_set (first->selection, "document", repeats->pdata[2], "shape", "callers", "interval", 1,
                "ranks", "1-2", NULL);
  g_object_set (first->choices, "breakdown-from", 0.25, "breakdown-to", 0.5, "dark", TRUE, NULL);
  save (first, "old/a.rscompare");

  g_autoptr (RsWorkspace) again = open_workspace (rs_test_scratch_path ("old/a.rscompare"));
  g_autofree char *expected = table_of (first, RS_SCENE_COMPARISON, "runs");
  assert_same_table (again, RS_SCENE_COMPARISON, "runs", "old/a.rscompare", expected);
  g_assert_cmpstr (find_document (again, "quick_np1")->label, ==, "left out");
  g_assert_null (find_document (again, "slow_np2")->label);
  g_assert_cmpstr (rs_selection_get_document (again->selection)->label, ==, "a; b");
  g_assert_cmpuint (rs_view_get_flags (rs_selection_get_view (again->selection)), ==,
                    RS_VIEW_CALLERS);
  g_assert_cmpuint (rs_selection_get_interval (again->selection), ==, 1);
  g_assert_cmpuint (rs_selection_get_ranks (again->selection)->n_chosen, ==, 2);
  g_assert_cmpfloat (rs_choices_get_double (again->choices, "breakdown-from"), ==, 0.25);
  g_assert_false (rs_choices_get_boolean (again->choices, "dark"));

  const char *folder = rs_test_scratch_path ("old");
  g_autoptr (GPtrArray) ticked = rs_run_cli_csv (folder, "runs a.rscompare");
  g_auto (RsPrinted) one = rs_run_cli (folder, 2, "plot ranks a.rscompare --metric none -o a.png");
  g_assert_cmpuint (ticked->len, ==, 7);
  rs_assert_matches (one.err, "*slow_np4: *“none”*");
}

static void
test_from_the_command_line (void)
{
  write_runs ();
  const char *folder = rs_test_scratch_path ("old");
  g_auto (RsPrinted) study =
      rs_run_cli (folder, 0,
                  "scaling %s/runs --weak --where ranks!=2 --class 'put*=io' --define busy=time-io "
                  "--metric busy --format csv --save s.rscompare",
                  folder);
  g_autoptr (RsWorkspace) workspace = open_workspace (rs_test_scratch_path ("old/s.rscompare"));
  g_assert_cmpstr (rs_choices_get_string (workspace->choices, "page"), ==, "scaling");
  assert_same_table (workspace, RS_SCENE_SCALING, "points", "old/s.rscompare", study.out);

  /* The runs on two ranks are saved unticked, and must not lend their paths to the others. */
  g_auto (RsPrinted) trees = rs_run_cli (folder, 0, "tree -l 0 s.rscompare");
  rs_assert_matches (trees.out,
                     "== *quick_np1\n*1.10 s*\n== *quick_np4\n*1.40 s*\n== *quick_np8\n*1.80 s*");
  g_assert_null (strstr (trees.out, "_np2"));

  g_auto (RsPrinted) other = rs_run_cli (
      folder, 0, "scaling s.rscompare --strong --define busy=time --format csv --save t.rscompare");
  g_auto (RsPrinted) direct = rs_run_cli (
      folder, 0, "scaling %s/runs --where ranks!=2 --define busy=time --metric busy --format csv",
      folder);
  g_assert_cmpstr (other.out, ==, direct.out);
  g_autoptr (RsWorkspace) resaved = open_workspace (rs_test_scratch_path ("old/t.rscompare"));
  g_assert_false (find_document (resaved, "slow_np2")->ticked);

  g_auto (RsPrinted) change = rs_run_cli (folder, 0,
                                          "compare runs/quick_np1 runs/quick_np8 --class 'put*=io' "
                                          "--table waterfall --format csv --save c.rscompare");
  rs_assert_matches (change.out, "*io*0.7*");
  /* Its runs are open already, and were read with other classes. */
  g_object_set (workspace->choices, "class-patterns", NULL, NULL);
  rs_load_queue_open (workspace->loads,
                      (const char *const[]){ rs_test_scratch_path ("old/c.rscompare"), NULL },
                      NULL);
  settle (workspace);
  assert_same_table (workspace, RS_SCENE_COMPARISON, "waterfall", "old/c.rscompare", change.out);
}

static void
test_missing_run_costs_only_itself (void)
{
  write_runs ();
  const char *folder = rs_test_scratch_path ("old");
  G_GNUC_UNUSED g_auto (RsPrinted) saved = rs_run_cli (
      folder, 0, "compare runs/quick_np1 runs/quick_np2 runs/quick_np4 --save a.rscompare");
  g_assert_cmpint (
      g_rename (rs_test_scratch_path ("old/runs/quick_np1"), rs_test_scratch_path ("gone")), ==, 0);
  g_auto (RsPrinted) rest =
      rs_run_cli (folder, 1, "compare a.rscompare --format csv --save a.rscompare");
  g_auto (RsPrinted) direct =
      rs_run_cli (folder, 0, "compare runs/quick_np2 runs/quick_np4 --format csv");
  rs_assert_matches (rest.err, "*quick_np1*quick_np2” takes its place*was not written*");
  g_assert_cmpstr (rest.out, ==, direct.out);

  g_autoptr (RsWorkspace) workspace = open_workspace (rs_test_scratch_path ("old/a.rscompare"));
  g_assert_cmpuint (rs_open_runs_get_documents (workspace->runs)->len, ==, 2);
  rs_assert_matches (rs_errors_get (workspace->errors, 0), "*quick_np1*");
}

static void
test_formulas_are_compared (void)
{
  write_runs ();
  const char *folder = rs_test_scratch_path ("old/runs");
  const char *command =
      "compare quick_np1 slow_np1 --fail-above 50 --format csv --metric f --define";
  g_auto (RsPrinted) time = rs_run_cli (folder, 3, "%s f=time-io --class 'put*=io'", command);
  g_auto (RsPrinted) ratio = rs_run_cli (folder, 2, "%s f=calls/time", command);
  g_autoptr (GPtrArray) times = rs_test_parse_csv (time.out);
  g_autoptr (GPtrArray) ratios = rs_test_parse_csv (ratio.out);
  rs_assert_close (rs_test_number (times->pdata[0], "ratio"), 3, 1e-9);
  rs_assert_close (rs_test_number (ratios->pdata[0], "ratio"), 1.1 / 3.1, 1e-9);
  rs_assert_matches (ratio.err, "*cannot judge*");
}

/* The file sets the choices that version 2 began with, so none of them can be renamed unnoticed. */
static void
test_version_2 (void)
{
  const char *path = rs_test_project_path ("tests/data/version-2.rscompare");
  g_autoptr (RsWorkspace) workspace = open_workspace (path);
  g_assert_cmpuint (rs_errors_count (workspace->errors), ==, 0);
  g_autoptr (GKeyFile) old = g_key_file_new ();
  g_autoptr (GKeyFile) new = g_key_file_new ();
  save (workspace, "again");
  g_assert_true (g_key_file_load_from_file (old, path, G_KEY_FILE_NONE, NULL));
  g_assert_true (g_key_file_load_from_file (new, rs_test_scratch_path ("again"), 0, NULL));
  g_auto (GStrv) groups = g_key_file_get_groups (old, NULL);
  for (GStrv group = groups; *group != NULL; group++) {
    g_auto (GStrv) keys = g_key_file_get_keys (old, *group, NULL, NULL);
    for (GStrv key = keys; *key != NULL; key++) {
      g_autofree char *before = g_key_file_get_value (old, *group, *key, NULL);
      g_autofree char *after = g_key_file_get_value (new, *group, *key, NULL);
      if (!g_str_equal (*key, "paths"))
        g_assert_cmpstr (after, ==, before);
    }
  }
}

static void
test_last_work (void)
{
  g_setenv ("XDG_DATA_HOME", rs_test_scratch_path ("data"), TRUE);
  write_runs ();
  g_autofree char *path = rs_last_work_get_path ();
  g_assert_true (g_str_has_prefix (path, rs_test_scratch_path ("data")));
  g_autoptr (RsWorkspace) workspace = rs_workspace_new ();
  g_autoptr (RsLastWork) keeper = rs_last_work_new (workspace);
  g_assert_null (rs_last_work_describe (keeper));
  rs_load_queue_open (workspace->loads,
                      (const char *const[]){ rs_test_scratch_path ("old/runs"), NULL }, NULL);
  /* A crash gives no notice, so the file must come without any. */
  while (!g_file_test (path, G_FILE_TEST_EXISTS))
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (1000);

  g_object_set (workspace->choices, "scaling-weak", TRUE, NULL);
  g_clear_object (&keeper);
  keeper = rs_last_work_new (workspace);
  rs_open_runs_close (workspace->runs, rs_open_runs_get_documents (workspace->runs));
  g_autofree char *description = rs_last_work_describe (keeper);
  g_assert_cmpstr (description, ==, "quick_np1, quick_np2 and 6 more runs");
  g_clear_object (&keeper);

  g_autoptr (RsWorkspace) again = open_workspace (path);
  g_assert_cmpuint (rs_open_runs_get_documents (again->runs)->len, ==, 8);
  g_assert_true (rs_choices_get_boolean (again->choices, "scaling-weak"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  /* It comes first, since GLib reads XDG_DATA_HOME only once. */
  g_test_add_func ("/saved-work/last-work", test_last_work);
  g_test_add_func ("/saved-work/weak-scaling-study", test_weak_scaling_study);
  g_test_add_func ("/saved-work/groups-labels-and-selection", test_groups_labels_and_selection);
  g_test_add_func ("/saved-work/from-the-command-line", test_from_the_command_line);
  g_test_add_func ("/saved-work/missing-run", test_missing_run_costs_only_itself);
  g_test_add_func ("/saved-work/formulas-are-compared", test_formulas_are_compared);
  g_test_add_func ("/saved-work/version-2", test_version_2);
  return g_test_run ();
}
