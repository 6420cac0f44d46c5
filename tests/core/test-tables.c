/* The catalogue of tables, and the tables of merged intervals, of shared calls and of reports. */
#include <math.h>
#include <string.h>

#include "core/report/reports.h"
#include "core/report/text-report.h"
#include "core/tables/catalogue.h"
#include "core/tables/write.h"
#include "support/dvm-file.h"
#include "support/made-up-run.h"
#include "support/profiles.h"

static GPtrArray *
rows_of (RsTableFamily family, const char *name, const RsTableRequest *request)
{
  g_autoptr (RsTable) table = rs_table_type_create (rs_table_type_find (family, name), request);
  g_autofree char *csv = rs_table_to_string (table, RS_TABLE_CSV);
  return rs_test_parse_csv (csv);
}

static void
assert_column (const GPtrArray *rows, const char *column, const char *expected)
{
  g_autoptr (GString) cells = g_string_new (NULL);
  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf (cells, "%s;", rs_test_cell (rows->pdata[i], column));
  g_assert_cmpstr (cells->str, ==, expected);
}

/* Rank 0 calls f under a for 1 s, and rank 1 under b for 3 s. */
static RsRun *
load_run_of_two_paths (void)
{
  for (guint rank = 0; rank < 2; rank++) {
    double time = rank == 0 ? 1e6 : 3e6;
    const RsTestTauRow rows[] = {
      { "main", 1, 0, time, NULL },
      { rank == 0 ? "a" : "b", 1, 0, time, NULL },
      { "f", 2, time, time, NULL },
      { rank == 0 ? "main => a" : "main => b", 1, 0, time, "TAU_CALLPATH" },
      { rank == 0 ? "main => a => f" : "main => b => f", 2, time, time, "TAU_CALLPATH" },
      { 0 },
    };
    rs_test_write_tau (rank == 0 ? "tau/profile.0.0.0" : "tau/profile.1.0.0", "TIME", rows);
  }
  return rs_test_load (rs_test_scratch_path ("tau"));
}

static void
test_flat_view_keeps_ranks (void)
{
  g_autoptr (RsRun) run = load_run_of_two_paths ();
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_FLAT);
  RsTableRequest request = { .view = view,
                             .interval =
                                 rs_view_item_of (view, rs_test_find_path (run, "main / b / f")) };
  g_autoptr (GPtrArray) ranks = rows_of (RS_TABLES_INTERVAL, "ranks", &request);
  assert_column (ranks, "rank", "0;1;");
  assert_column (ranks, "time", "1;3;");
  g_autoptr (GPtrArray) hosts = rows_of (RS_TABLES_INTERVAL, "hosts", &request);
  assert_column (hosts, "ranks", "0-1;");
  assert_column (hosts, "time", "2;");
  g_autoptr (GPtrArray) callers = rows_of (RS_TABLES_INTERVAL, "callers", &request);
  assert_column (callers, "caller", "a;b;");
  assert_column (callers, "mean_time", "0.5;1.5;");
  assert_column (callers, "mean_calls", "2;2;");
  g_autoptr (GPtrArray) details = rows_of (RS_TABLES_INTERVAL, "details", &request);
  g_assert_cmpstr (rs_test_cell (details->pdata[0], "metric"), ==, "time");
  g_assert_cmpfloat (rs_test_number (details->pdata[0], "min"), ==, 1);
  g_assert_cmpfloat (rs_test_number (details->pdata[0], "mean"), ==, 2);
  g_assert_cmpfloat (rs_test_number (details->pdata[0], "max_rank"), ==, 1);
}

static void
test_details_agree_with_the_tree (void)
{
  g_autoptr (RsRun) run = load_run_of_two_paths ();
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsTableRequest request = { .view = view, .interval = rs_test_find_path (run, "main / b") };
  g_autoptr (GPtrArray) tree = rows_of (RS_TABLES_RUN, "tree", &request);
  g_autoptr (GPtrArray) details = rows_of (RS_TABLES_INTERVAL, "details", &request);
  assert_column (tree, "mean_time", "1.5;1.5;");
  assert_column (tree, "path", "main / b;main / b / f;");
  g_assert_cmpfloat (rs_test_number (details->pdata[0], "min"), ==, 0);
  g_assert_cmpfloat (rs_test_number (details->pdata[0], "min_rank"), ==, 0);
  g_assert_cmpfloat (rs_test_number (details->pdata[0], "mean"), ==, 1.5);
  g_assert_cmpfloat (rs_test_number (details->pdata[0], "max"), ==, 3);
}

static void
test_merged_details (void)
{
  const RsTestDvmRecord records[] = {
    { .source = "a.fdv", .width = 1, .entries = 1 },
    { .source = "a.fdv", .type = 23, .line = 5, .width = 1, .entries = 1 },
    { .parent = 1,
      .source = "a.fdv",
      .type = 21,
      .line = 9,
      .width = 1,
      .entries = 1,
      .cells = { { 13, 0, 7, 0.5, 0 } },
      .gpu_entry = { 0, 1, 5, 0.25, 0 },
      .thread_time = 1 },
    { .source = "a.fdv",
      .type = 21,
      .line = 9,
      .width = 1,
      .entries = 1,
      .cells = { { 13, 0, 3, 0.25, 0 } },
      .gpu_entry = { 0, 1, 6, 0.5, 0 },
      .thread_time = 2 },
  };
  g_autoptr (GByteArray) file =
      rs_test_dvm_file (RS_TEST_STS, (RsTestDvmLayout){ .n_threads = 2 },
                        &(RsTestDvmRank){ .records = records, .n_records = 4 }, 1);
  g_autoptr (RsRun) run = rs_test_load (rs_test_write ("sts", file->data, file->len));
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_CALLERS);
  RsTableRequest request = { .view = view, .interval = rs_view_item_of (view, 3) };
  g_assert_cmpuint (request.interval, ==, 2);

  g_autoptr (GPtrArray) gpus = rows_of (RS_TABLES_INTERVAL, "gpus", &request);
  assert_column (gpus, "count", "11;");
  assert_column (gpus, "productive", "0.75;");
  g_autoptr (GPtrArray) groups = rows_of (RS_TABLES_INTERVAL, "groups", &request);
  assert_column (groups, "calls", "10;");
  g_autoptr (GPtrArray) threads = rows_of (RS_TABLES_INTERVAL, "threads", &request);
  assert_column (threads, "thread", "1;2;");

  /* The row of its first caller stands for the first of the two alone. */
  const RsTree *tree = rs_view_get_tree (view);
  request.interval = tree->nodes[rs_tree_get_child (tree, tree->node_of_item[2], 0)].item;
  g_autoptr (GPtrArray) through_caller = rows_of (RS_TABLES_INTERVAL, "gpus", &request);
  assert_column (through_caller, "count", "5;");
}

/* The outer call's GPU entry includes the inner call's, but its matrix does not. */
static void
test_recursion_in_details (void)
{
  const RsTestDvmRecord records[] = {
    { .source = "a.fdv", .width = 1, .entries = 1 },
    { .source = "a.fdv",
      .type = 21,
      .line = 9,
      .width = 1,
      .entries = 1,
      .cells = { { 13, 0, 7, 0.5, 0 } },
      .gpu_entry = { 0, 1, 5, 0.5, 0 } },
    { .parent = 1,
      .source = "a.fdv",
      .type = 21,
      .line = 9,
      .width = 1,
      .entries = 1,
      .cells = { { 13, 0, 3, 0.25, 0 } },
      .gpu_entry = { 0, 1, 2, 0.25, 0 } },
  };
  g_autoptr (GByteArray) file =
      rs_test_dvm_file (RS_TEST_STS, (RsTestDvmLayout){ 0 },
                        &(RsTestDvmRank){ .records = records, .n_records = 3 }, 1);
  g_autoptr (RsRun) run = rs_test_load (rs_test_write ("sts", file->data, file->len));
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_FLAT);
  RsTableRequest request = { .view = view, .interval = rs_view_item_of (view, 2) };
  g_assert_cmpuint (request.interval, ==, 1);
  g_autoptr (GPtrArray) groups = rows_of (RS_TABLES_INTERVAL, "groups", &request);
  assert_column (groups, "calls", "10;");
  g_autoptr (GPtrArray) gpus = rows_of (RS_TABLES_INTERVAL, "gpus", &request);
  assert_column (gpus, "count", "5;");
}

static void
test_statistics (void)
{
  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_set_origin (builder, "run", NULL);
  rs_builder_set_rank_count (builder, 4);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "main" });
  RsMetric *time = rs_builder_add_metric (builder, &(RsMetric){ .id = "time",
                                                                .unit = RS_UNIT_SECONDS,
                                                                .combine = RS_COMBINE_MAX,
                                                                .role = RS_ROLE_WALL_TIME,
                                                                .flags = RS_METRIC_ADDITIVE });
  rs_builder_set_statistics (builder, time, 0, (RsStatistics){ 1, 2, 3, NAN });
  g_autoptr (RsRun) run = rs_builder_finish (builder, NULL);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsTableRequest request = { .view = view, .metric = rs_run_role (run, RS_ROLE_WALL_TIME) };

  g_autoptr (GPtrArray) values = rows_of (RS_TABLES_RUN, "values", &request);
  assert_column (values, "rank", "all;min;mean;max;sum;");
  assert_column (values, "value", "3;1;2;3;8;");
  g_autoptr (GPtrArray) tree = rows_of (RS_TABLES_RUN, "tree", &request);
  assert_column (tree, "mean_time", "2;");
  assert_column (tree, "time", "3;");
  g_autoptr (GPtrArray) details = rows_of (RS_TABLES_INTERVAL, "details", &request);
  g_assert_cmpfloat (rs_test_number (details->pdata[0], "min"), ==, 1);
  g_assert_cmpstr (rs_test_cell (details->pdata[0], "min_rank"), ==, "");
}

static gpointer
write_all_tables (gpointer request)
{
  GString *text = g_string_new (NULL);
  for (RsTableFamily family = RS_TABLES_RUN; family <= RS_TABLES_SCALING; family++) {
    for (guint i = 0; rs_table_type_at (family, i) != NULL; i++) {
      g_autoptr (RsTable) table = rs_table_type_create (rs_table_type_at (family, i), request);
      g_autofree char *csv = rs_table_to_string (table, RS_TABLE_CSV);
      g_string_append (text, csv);
    }
  }
  return g_string_free (text, FALSE);
}

static RsTableRequest
new_request (GPtrArray *runs)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  for (guint i = 0; i < runs->len; i++)
    rs_experiment_add_run (rs_comparison_spec_add (spec, NULL), runs->pdata[i]);
  return (RsTableRequest){
    .view = rs_view_new (runs->pdata[0], NULL, RS_VIEW_FLAT),
    .comparison = rs_comparison_new (spec, NULL),
    .scaling = rs_scaling_new (runs, &(RsScalingOptions){ 0 }, NULL),
    .outline.sort_by = "mean_time",
  };
}

static void
test_threads_share_runs (void)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
  for (guint i = 0; i < 2; i++)
    g_ptr_array_add (runs, rs_made_up_run ((RsMadeUpShape){
                               .seed = 1, .n_ranks = 2 << i, .n_intervals = 60, .n_steps = 5 }));
  RsTableRequest requests[] = { new_request (runs), new_request (runs) };
  GThread *thread = g_thread_new ("export", write_all_tables, &requests[1]);
  g_autofree char *ours = write_all_tables (&requests[0]);
  g_autofree char *theirs = g_thread_join (thread);
  g_assert_cmpuint (strlen (ours), >, 10000);
  g_assert_cmpstr (theirs, ==, ours);
  for (guint i = 0; i < G_N_ELEMENTS (requests); i++) {
    rs_view_unref (requests[i].view);
    rs_comparison_unref (requests[i].comparison);
    rs_scaling_unref (requests[i].scaling);
  }
}

static void
assert_shown (const RsTable *table, gsize row, const char *column, const char *expected)
{
  g_autofree char *text =
      rs_table_format_cell (table, row, (guint) rs_table_find_column (table, column));
  g_assert_cmpstr (text, ==, expected);
}

/* The file gives each of two ranks half of every call. People read the whole number. */
static void
test_shared_calls (void)
{
  static const char *const counts[][2] = { { "exe_count", "1" },
                                           { "reduction_calls", "61" },
                                           { "shadow_calls", "60" } };
  g_autoptr (RsRun) run =
      rs_test_load (rs_test_project_path ("data/examples/jacobi-weights.2x1.sts.gz+"));
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  const RsTableRequest request = { .view = view, .n_levels = 1 };
  g_autoptr (RsTable) ranks =
      rs_table_type_create (rs_table_type_find (RS_TABLES_INTERVAL, "ranks"), &request);
  g_autoptr (RsTable) values =
      rs_table_type_create (rs_table_type_find (RS_TABLES_RUN, "values"), &request);
  guint metric_column = (guint) rs_table_find_column (values, "metric");
  for (guint i = 0; i < G_N_ELEMENTS (counts); i++) {
    assert_shown (ranks, 1, counts[i][0], counts[i][1]);
    guint n_rows = 0;
    for (gsize row = 0; row < rs_table_get_n_rows (values); row++) {
      if (g_str_equal (rs_table_get_cell (values, row, metric_column).text, counts[i][0])) {
        assert_shown (values, row, "value", counts[i][1]);
        n_rows++;
      }
    }
    g_assert_cmpuint (n_rows, ==, 3);
  }
}

static RsCell
count_cell (gpointer n_asked, gsize row, guint column)
{
  ++*(guint *) n_asked;
  return rs_cell_number ((double) (row * (column + 1)));
}

static void
test_text_asks_for_each_cell_once (void)
{
  const guint n_rows = 60000;
  guint n_asked = 0;
  g_autoptr (RsTable) table = rs_table_new_computed (NULL, n_rows, count_cell, &n_asked, NULL);
  rs_table_add_column (table, "a", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "b", NULL, RS_UNIT_NONE, 0);
  rs_table_add_column (table, "hidden", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY);
  g_autofree char *text = rs_table_to_string (table, RS_TABLE_TEXT);
  g_assert_cmpuint (n_asked, ==, 2 * (guint64) n_rows);
  g_assert_true (g_str_has_prefix (text, "a          b\n0          0\n1          2\n"));
  g_assert_nonnull (strstr (text, "\n49999  99998\n50000  100000\n"));
  g_assert_true (g_str_has_suffix (text, "\n59999  119998\n"));
}

static char *
report_of (guint n_ranks, const char *chosen)
{
  g_autoptr (RsRun) run =
      rs_made_up_run ((RsMadeUpShape){ .seed = 1, .n_ranks = n_ranks, .n_intervals = 2 });
  g_autoptr (RsRankSet) ranks = chosen != NULL ? rs_rank_set_parse (run, chosen, NULL) : NULL;
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream (&text, &length);
  g_autofree RsReport *report = rs_text_report_new (stream);
  rs_report_add_run (report, run, &(RsReportSpec){ .ranks = ranks });
  fclose (stream);
  return text;
}

static void
test_report_of_many_ranks (void)
{
  static const struct {
    guint n_ranks;
    const char *chosen;
    gboolean lists_ranks;
  } cases[] = { { 64, NULL, TRUE }, { 65, NULL, FALSE }, { 65, "7", TRUE }, { 65, "0-64", TRUE } };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = report_of (cases[i].n_ranks, cases[i].chosen);
    g_assert_cmpint (strstr (text, "\nRanks\n") != NULL, ==, cases[i].lists_ranks);
    g_assert_cmpint (strstr (text, "Single ranks are left out") == NULL, ==, cases[i].lists_ranks);
  }
}

static void
assert_means_lie_between_extremes (RsRun *run, const RsRankSet *ranks)
{
  g_autoptr (RsView) view = rs_view_new (run, ranks, RS_VIEW_INCLUSIVE);
  guint n_checked = 0;
  for (guint interval = 0; interval < run->n_intervals; interval++) {
    g_autoptr (GPtrArray) rows = rows_of (RS_TABLES_INTERVAL, "details",
                                          &(RsTableRequest){ .view = view, .interval = interval });
    for (guint i = 0; i < rows->len; i++) {
      double mean = rs_test_number (rows->pdata[i], "mean");
      double least = rs_test_number (rows->pdata[i], "min");
      if (isnan (mean) || isnan (least))
        continue;
      g_assert_cmpfloat (mean, >=, least - 1e-9);
      g_assert_cmpfloat (mean, <=, rs_test_number (rows->pdata[i], "max") + 1e-9);
      n_checked++;
    }
  }
  g_assert_cmpuint (n_checked, >, run->n_intervals);
}

static void
test_details_of_chosen_ranks (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path ("data/examples/mixed.4.sts.gz+"));
  g_autoptr (RsRankSet) one = rs_rank_set_parse (run, "1", NULL);
  g_autoptr (RsRankSet) some = rs_rank_set_parse (run, "2-4", NULL);
  assert_means_lie_between_extremes (run, NULL);
  assert_means_lie_between_extremes (run, one);
  assert_means_lie_between_extremes (run, some);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tables/flat-view-keeps-ranks", test_flat_view_keeps_ranks);
  g_test_add_func ("/tables/details-agree-with-the-tree", test_details_agree_with_the_tree);
  g_test_add_func ("/tables/merged-details", test_merged_details);
  g_test_add_func ("/tables/recursion-in-details", test_recursion_in_details);
  g_test_add_func ("/tables/threads-share-runs", test_threads_share_runs);
  g_test_add_func ("/tables/shared-calls", test_shared_calls);
  g_test_add_func ("/tables/text-asks-for-each-cell-once", test_text_asks_for_each_cell_once);
  g_test_add_func ("/tables/report-of-many-ranks", test_report_of_many_ranks);
  g_test_add_func ("/tables/statistics", test_statistics);
  g_test_add_func ("/tables/details-of-chosen-ranks", test_details_of_chosen_ranks);
  return g_test_run ();
}
