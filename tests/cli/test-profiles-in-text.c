/* What the commands make of call-tree profiles, for people and for programs. */
#include <math.h>
#include <string.h>

#include "support/cubex-writer.h"
#include "support/profiles.h"
#include "support/run-cli.h"

#define SCRATCH rs_test_scratch_path ("")
#define SOLVE "void N::Mesh::solve(int)"

/* Two ranks of 100 s, with solve called from two places. */
static void
write_profile (const char *folder)
{
  for (guint rank = 0; rank < 2; rank++) {
    double work = rank == 0 ? 60e6 : 90e6;
    const RsTestTauRow rows[] = {
      { "main", 1, 9e6, 100e6, NULL },
      { "main => setup", 1, 0.1e6, 0.3e6, "TAU_CALLPATH" },
      { "main => setup => " SOLVE, 1, 0.2e6, 0.2e6, "TAU_CALLPATH" },
      { "main => " SOLVE, 10, work, work, "TAU_CALLPATH" },
      { "main => MPI_Barrier()", 10, 90.5e6 - work, 90.5e6 - work, "TAU_CALLPATH | MPI" },
      { "main => finish", 1, 0.2e6, 0.2e6, "TAU_CALLPATH" },
      { "setup", 1, 0.1e6, 0.3e6, NULL },
      { SOLVE, 11, work + 0.2e6, work + 0.2e6, NULL },
      { "MPI_Barrier()", 10, 90.5e6 - work, 90.5e6 - work, "MPI" },
      { "finish", 1, 0.2e6, 0.2e6, NULL },
      { 0 },
    };
    g_autofree char *path = g_strdup_printf ("%s/profile.%u.0.0", folder, rank);
    rs_test_write_tau (path, "TIME", rows);
  }
}

static void
assert_cells (const char *arguments, const char *column, const char *expected)
{
  g_autoptr (GPtrArray) rows = rs_run_cli_csv (SCRATCH, "%s", arguments);
  g_autoptr (GString) cells = g_string_new (NULL);
  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf (cells, "%s;", rs_test_cell (rows->pdata[i], column));
  g_assert_cmpstr (cells->str, ==, expected);
}

static void
test_tree_for_people (void)
{
  write_profile ("run");
  g_auto (RsPrinted) printed = rs_run_cli (SCRATCH, 0, "tree run");
  g_autoptr (GRegex) gaps = g_regex_new (" {2,}", 0, 0, NULL);
  g_autofree char *text = g_regex_replace_literal (gaps, printed.out, -1, 0, "|", 0, NULL);
  rs_assert_matches (text,
                     "#|Interval|Mean time|Share|Mean own|Slowest rank|Mean calls|Efficiency|*\n"
                     "0|main|100 s|100.0%|9.00 s|100 s|1|*\n"
                     "?|Mesh::solve|75.0 s|75.0%|75.0 s|90.0 s|10|83.3%|83.3%\n"
                     "?|MPI_Barrier|15.5 s|15.5%|15.5 s|30.5 s|10|–|–|MPI 100%\n"
                     "|2 more under 1%|500 ms|0.5%|300 ms\n");
  g_auto (RsPrinted) all = rs_run_cli (SCRATCH, 0, "tree --all run");
  rs_assert_matches (all.out, "*setup*Mesh::solve*");
  g_assert_null (strstr (all.out, "more under"));
}

static void
test_tree_for_programs (void)
{
  write_profile ("run");
  assert_cells ("tree --sort mean_time run", "path",
                "main;main / " SOLVE ";main / MPI_Barrier();main / setup;main / setup / " SOLVE
                ";main / finish;");
  assert_cells ("tree --interval main/solve run", "mean_share", "0.75;");
  assert_cells ("tree --interval main/solve run", "time", "90;");
  assert_cells ("tree --interval MPI_Barrier run", "efficiency", "0;");
  assert_cells ("tree --callers --search solve --sort mean_time run", "name",
                SOLVE ";main;setup;main;");
  assert_cells ("tree --callers --search solve --sort mean_time run", "level", "0;1;1;2;");
  assert_cells ("tree --callers --search solve --sort mean_time run", "calls", "22;20;2;2;");
  assert_cells ("compare --interval setup run run", "path",
                "main / setup;main / setup / " SOLVE ";");
}

static void
test_namesakes (void)
{
  write_profile ("run");
  g_auto (RsPrinted) printed = rs_run_cli (SCRATCH, 0, "tree --interval solve run");
  rs_assert_matches (printed.out, "*Mesh::solve  *75.0 s*");
  rs_assert_matches (printed.err, "*“solve” fits 2 intervals*costliest, main/Mesh::solve*");
}

static void
test_unused_class (void)
{
  write_profile ("run");
  g_auto (RsPrinted) printed =
      rs_run_cli (SCRATCH, 0, "compare --class setup=io --class nothing=io run run");
  const char *warning = strstr (printed.err, "nothing");
  g_assert_nonnull (warning);
  g_assert_null (strstr (printed.err, "setup"));
  g_assert_cmpstr (strchr (printed.err, '\n'), ==, "\n");
}

static void
test_encoding (void)
{
  const RsTestTauRow rows[] = { { "Gr\xf6\xdf"
                                  "e",
                                  1, 1, 1, NULL },
                                { 0 } };
  rs_test_write_tau ("run/profile.0.0.0", "TIME", rows);
  assert_cells ("tree --encoding latin1 --search größe --flat run", "name", "Größe;");
}

static void
test_ranks_pair_across_formats (void)
{
  write_profile ("run");
  const char *dvm = rs_test_project_path ("data/examples/jacobi.2x1.sts.gz+");
  for (guint dvm_first = 0; dvm_first < 2; dvm_first++) {
    g_auto (RsPrinted) printed =
        rs_run_cli (SCRATCH, 0, "compare --table ranks --format csv '%s' '%s'",
                    dvm_first ? dvm : "run", dvm_first ? "run" : dvm);
    g_autoptr (GPtrArray) rows = rs_test_parse_csv (printed.out);
    g_assert_cmpuint (rows->len, ==, 2);
    for (guint i = 0; i < 2; i++) {
      g_assert_cmpfloat (rs_test_number (rows->pdata[i], "rank"), ==, i + dvm_first);
      rs_assert_close (fabs (rs_test_number (rows->pdata[i], "delta")), 100 - 0.878, 1e-4);
    }
    rs_assert_matches (printed.err, "*shifted to match the baseline*");
  }
}

/* One rank whose master works for 8 s, and whose worker for 4 s. */
static void
write_cube (const char *path)
{
  const RsTestCubeNode nodes[] = { { 0, "main", "compiler", "function" },
                                   { 1, "!$omp parallel @a.c:1", "openmp", "parallel" },
                                   { 0 } };
  const RsTestCubeMetric metrics[] = {
    { "time", "INCLUSIVE", "DOUBLE", "sec", (const double[]){ 8, 4, 6, 4 } },
    { "visits", "EXCLUSIVE", "UINT64", "occ", (const double[]){ 1, 0, 1, 1 } },
    { 0 },
  };
  rs_test_write_cubex (
      path, &(RsTestCube){ .nodes = nodes, .metrics = metrics, .n_ranks = 1, .n_threads = 2 });
}

static void
test_parameters_named_like_columns (void)
{
  write_cube ("app.steps100.time5/profile.cubex");
  assert_cells ("runs .", "fact_steps", "100;");
  assert_cells ("runs .", "fact_time", "5;");
  assert_cells ("runs .", "time", "8;");
}

static void
test_threads (void)
{
  write_cube ("profile.cubex");
  assert_cells ("values --by thread --metric time -l 0 .", "rank", "all;0;0;");
  assert_cells ("values --by thread --metric time -l 0 .", "thread", ";0;1;");
  assert_cells ("values --by thread --metric time -l 0 .", "kind", ";master;worker;");
  assert_cells ("values --by thread --metric time -l 0 .", "value", "8;8;4;");
  assert_cells ("tree .", "time", "8;6;");
  assert_cells ("tree .", "mean_time", "6;5;");
  g_auto (RsPrinted) printed = rs_run_cli (SCRATCH, 0, "tree .");
  rs_assert_matches (printed.out, "*Slowest thread*");
  assert_cells ("tree --columns mean_calls .", "mean_calls", "1;1;");
}

static void
test_only_a_counter (void)
{
  const RsTestCubeNode nodes[] = { { 0, "main", "compiler", "function" },
                                   { 1, "solve", "compiler", "function" },
                                   { 0 } };
  const RsTestCubeMetric metrics[] = {
    { "PAPI_L1_DCM", "INCLUSIVE", "UINT64", "#", (const double[]){ 0, 0 } },
    { "PAPI_FP_OPS", "INCLUSIVE", "UINT64", "#", (const double[]){ 800, 600 } },
    { 0 },
  };
  g_autoptr (GByteArray) bytes = rs_test_cubex_bytes (
      &(RsTestCube){ .nodes = nodes, .metrics = metrics, .n_ranks = 1, .n_threads = 1 });
  rs_test_write ("profile.cubex", bytes->data, bytes->len);
  g_auto (RsPrinted) tree = rs_run_cli (SCRATCH, 0, "tree profile.cubex");
  rs_assert_matches (tree.out, "*PAPI_FP_OPS*main*800*100.0%*solve*600*75.0%*");
  g_auto (RsPrinted) findings = rs_run_cli (SCRATCH, 0, "findings profile.cubex");
  rs_assert_matches (findings.out, "*PAPI_FP_OPS is highest in*solve*");
  G_GNUC_UNUSED g_auto (RsPrinted) plot =
      rs_run_cli (SCRATCH, 0, "plot breakdown --kind hotspots profile.cubex -o spots.csv");
  g_autofree char *drawn = NULL;
  g_assert_true (g_file_get_contents (rs_test_scratch_path ("spots.csv"), &drawn, NULL, NULL));
  rs_assert_matches (drawn, "*solve,*,600,*main,*,200,*");
  assert_cells ("compare --metric PAPI_FP_OPS profile.cubex profile.cubex", "ratio", "1;1;");
}

static void
test_scaling_without_ranks (void)
{
  rs_test_write ("t.csv", "NumWorkers,Time,Serial\n1,8,NaN\n4,2.5,0.08333\n", -1);
  g_auto (RsPrinted) printed = rs_run_cli (SCRATCH, 2, "scaling t.csv");
  rs_assert_matches (printed.err, "*“ranks”*against*num_workers*");
  assert_cells ("scaling --against NumWorkers t.csv", "efficiency", "1;0.8;");
}

static void
test_stage_without_events (void)
{
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (
      rs_test_project_path ("tests/data/timer-reports/petsc/heat.p2.log"), &text, NULL, NULL));
  g_autoptr (GRegex) solve = g_regex_new ("^KSPSolve .*\n", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GString) log = g_string_new (NULL);
  g_autofree char *thinned = g_regex_replace_literal (solve, text, -1, 0, "", 0, NULL);
  g_string_replace (g_string_assign (log, thinned), "3.6114e+00", "3.4114e+00", 0);
  rs_test_write ("job.log", log->str, -1);
  g_auto (RsPrinted) printed = rs_run_cli (SCRATCH, 0, "findings job.log");
  rs_assert_matches (printed.out, "*which overlap, are Solve: all steps (85%), VecTDot*");
}

static void
test_damaged_counter (void)
{
  const RsTestCubeNode nodes[] = { { 0, "main", "compiler", "function" }, { 0 } };
  const RsTestCubeMetric metrics[] = {
    { "time", "INCLUSIVE", "DOUBLE", "sec", (const double[]){ 8 } },
    { "PAPI_TOT_INS", "INCLUSIVE", "UINT64", "#", (const double[]){ 12345 } },
    { 0 },
  };
  g_autoptr (GByteArray) bytes = rs_test_cubex_bytes (&(RsTestCube){
      .nodes = nodes, .metrics = metrics, .n_ranks = 1, .n_threads = 1, .compressed = TRUE });
  guint8 *member = memmem (bytes->data, bytes->len, "1.data", strlen ("1.data"));
  g_assert_nonnull (member);
  /* A tar header has the size at byte 124, and the member's last byte is part of a checksum. */
  member[512 + g_ascii_strtoull ((const char *) member + 124, NULL, 8) - 1] ^= 0xFF;
  rs_test_write ("profile.cubex", bytes->data, bytes->len);

  g_auto (RsPrinted) printed = rs_run_cli (SCRATCH, 1, "values profile.cubex -o values.csv");
  rs_assert_matches (printed.err, "rankscope-cli: *profile.cubex*");
  g_assert_cmpstr (strchr (printed.err, '\n'), ==, "\n");
  g_assert_false (g_file_test (rs_test_scratch_path ("values.csv"), G_FILE_TEST_EXISTS));
}

static void
test_icicle (void)
{
  write_profile ("run");
  G_GNUC_UNUSED g_auto (RsPrinted) whole = rs_run_cli (SCRATCH, 0, "plot icicle run -o whole.csv");
  G_GNUC_UNUSED g_auto (RsPrinted) part =
      rs_run_cli (SCRATCH, 0, "plot icicle --interval setup run -o part.csv");
  g_autoptr (GPtrArray) all = rs_test_read_csv (rs_test_scratch_path ("whole.csv"));
  g_assert_cmpstr (rs_test_cell (all->pdata[1], "name"), ==, SOLVE);
  rs_assert_close (rs_test_number (all->pdata[1], "to"), 0.75, 1e-9);

  /* Zoomed to setup, the chart holds only its parent, itself and its child. */
  g_autoptr (GPtrArray) zoomed = rs_test_read_csv (rs_test_scratch_path ("part.csv"));
  g_assert_cmpuint (zoomed->len, ==, 3);
  g_assert_cmpstr (rs_test_cell (zoomed->pdata[1], "name"), ==, "setup");
  rs_assert_close (rs_test_number (zoomed->pdata[2], "value"), 0.2, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/profiles-in-text/tree-for-people", test_tree_for_people);
  g_test_add_func ("/profiles-in-text/tree-for-programs", test_tree_for_programs);
  g_test_add_func ("/profiles-in-text/namesakes", test_namesakes);
  g_test_add_func ("/profiles-in-text/unused-class", test_unused_class);
  g_test_add_func ("/profiles-in-text/encoding", test_encoding);
  g_test_add_func ("/profiles-in-text/ranks-pair-across-formats", test_ranks_pair_across_formats);
  g_test_add_func ("/profiles-in-text/parameters-named-like-columns",
                   test_parameters_named_like_columns);
  g_test_add_func ("/profiles-in-text/threads", test_threads);
  g_test_add_func ("/profiles-in-text/icicle", test_icicle);
  g_test_add_func ("/profiles-in-text/only-a-counter", test_only_a_counter);
  g_test_add_func ("/profiles-in-text/scaling-without-ranks", test_scaling_without_ranks);
  g_test_add_func ("/profiles-in-text/stage-without-events", test_stage_without_events);
  g_test_add_func ("/profiles-in-text/damaged-counter", test_damaged_counter);
  return g_test_run ();
}
