/* Folded stacks: their lines, their classes, and which files are one run. */

#include "support/profiles.h"

#define ALL RS_TEST_ALL_RANKS
#define STACKS "main;solve 3\n"

static void
test_lines (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_write (
      "stacks",
      "# duration: 100\r\nmpi_test; solve (a.py:12) ;f(int, T<2>) 1.5\r\n\r\n"
      "mpi_test;solve (a.py:12);f(int, T<2>)\t2 \r\n 9\r\nmpi_test;;time;g 4\r\nsome words\r\n"
      "mpi_test;mpi_allreduce_;sched_yield 8\nmpi_test;mpi_allreduce_ 1\nmpi_test 1\nmpi_test 1\n"
      "mpi_test;PMPI_File_write;MPI_Wait 16",
      -1));
  /* Nothing says whether the stacks are those of one rank or of many. */
  g_assert_false (rs_run_knows_ranks (run));
  g_assert_cmpint (rs_run_time_unit (run), ==, RS_UNIT_TICKS);
  g_assert_cmpint (rs_run_find_metric (run, "mpi")->unit, ==, RS_UNIT_TICKS);
  g_assert_cmpfloat (rs_test_value (run, 0, "time", ALL), ==, 34.5);
  g_assert_cmpfloat (rs_test_value (run, 0, "mpi", ALL), ==, 9);
  g_assert_cmpfloat (rs_test_value (run, 0, "io", ALL), ==, 16);
  g_assert_cmpfloat (rs_test_path_value (run, "mpi_test / [unknown]", "time", ALL), ==, 4);
  guint solve = rs_test_find_path (run, "mpi_test / solve (a.py:12)");
  g_assert_cmpfloat (rs_test_value (run, solve + 1, "own_time", ALL), ==, 3.5);
  g_assert_cmpstr (run->intervals[solve].source, ==, "a.py");
  g_assert_cmpuint (run->intervals[solve].line, ==, 12);
  g_assert_true (rs_test_has_warning (run, "*not end in a weight*1 in all, from line 7*"));
}

static void
test_refusals (void)
{
  rs_test_assert_refused (rs_test_write ("a", "a;b 1 2\na 3 4\n", -1), "*two weights*");
  rs_test_assert_refused (rs_test_write ("a", "a 1\nb 2\n", -1), "*not a timing file*");
  rs_test_assert_refused (rs_test_write ("a", "a;b 1\nwords\n", -1), "*not a timing file*");
  g_autoptr (GString) deep = g_string_new (STACKS);
  for (guint i = 0; i <= RS_MAX_DEPTH + 1; i++)
    g_string_append (deep, "a;");
  rs_test_assert_refused (rs_test_write ("a", g_string_append (deep, "b 1\n")->str, -1),
                          "*levels of nesting*");
}

static void
test_among_other_text (void)
{
  const char *path = rs_test_write ("run/a", "// a note\na;b 1\na;c 2\na 4\na 8\nthe end\n", -1);
  g_autoptr (RsRun) run = rs_test_load (path);
  g_assert_cmpfloat (rs_test_value (run, 0, "time", ALL), ==, 15);
  rs_test_assert_refused (rs_test_scratch_path ("run"), "*no timing files");

  g_autoptr (RsRun) table =
      rs_test_load (rs_test_write ("b", "region;time;note\na;1;try 1\nb;2;try 1\nc;4;try 1\n", -1));
  g_assert_cmpfloat (rs_test_value (table, 0, "time", ALL), ==, 7);
}

static void
test_files_of_a_run (void)
{
  static const struct {
    const char *names;
    guint n_runs;
    guint rank_count;
  } cases[] = {
    { "v2.0.txt v2.1.txt v2.2.txt", 1, 3 },
    { "a-00 a-01", 1, 2 },
    { "rank_0 rank_3", 1, 4 },
    { "p4.rank0 p4.rank1 p8.rank0 p8.rank1", 2, 2 },
    { "run1 run2", 2, 0 },
    { "a0 a1 a3", 3, 0 },
    { "6cores 12cores", 2, 0 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *folder = g_strdup_printf ("%u", i);
    g_auto (GStrv) names = g_strsplit (cases[i].names, " ", -1);
    for (GStrv name = names; *name != NULL; name++) {
      g_autofree char *path = g_build_filename (folder, *name, NULL);
      rs_test_write (path, STACKS, -1);
    }
    g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_scratch_path (folder));
    g_assert_cmpuint (loaded->runs->len, ==, cases[i].n_runs);
    const RsRun *run = loaded->runs->pdata[0];
    g_assert_cmpuint (run->rank_count, ==, cases[i].rank_count);
    g_autoptr (RsLoaded) again = rs_load_again ((const char *const *) run->files, NULL);
    g_assert_cmpuint (again->runs->len, ==, 1);
    g_assert_cmpuint (((const RsRun *) again->runs->pdata[0])->n_slots, ==, run->n_slots);
  }
}

static void
test_one_bad_rank (void)
{
  const char *first = rs_test_write ("run/rank0", STACKS, -1);
  rs_test_write ("run/rank1", "other;b 1 2\n", -1);
  g_autoptr (RsLoaded) loaded = rs_test_load_all (first);
  g_assert_cmpuint (loaded->errors->len, ==, 1);
  const RsRun *run = loaded->runs->pdata[0];
  g_assert_cmpuint (run->n_intervals, ==, 2);
  g_assert_true (rs_test_has_warning (run, "Some ranks are missing (found 1 of 2)*"));
}

/* The program does rank + 1 units of work. */
static void
test_recorded (void)
{
  g_autoptr (RsRun) run =
      rs_test_load (rs_test_project_path ("data/examples/spin/spin.rank2.folded"));
  g_assert_cmpstr (run->name, ==, "spin.folded");
  g_assert_cmpuint (run->n_slots, ==, 4);
  g_assert_cmpfloat (rs_test_value (run, 0, "time", 3), ==, 1407035000);
  g_assert_cmpfloat_with_epsilon (rs_test_value (run, 0, "load_balance", ALL), 0.625, 0.03);
  rs_test_assert_adds_up (run);
}

static void
test_petsc (void)
{
  rs_test_write ("runs/log1", "KSPSolve;MatMult 1\n", -1);
  rs_test_write ("runs/log0", "KSPSolve   ;MatMult 1500000\nKSPSolve 500000\n", -1);
  g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_scratch_path ("runs"));
  g_assert_cmpuint (loaded->runs->len, ==, 2);
  RsRun *run = loaded->runs->pdata[0];
  g_assert_cmpint (rs_run_time_unit (run), ==, RS_UNIT_SECONDS);
  g_assert_cmpfloat (rs_test_value (run, 1, "own_time", ALL), ==, 1.5);
  g_assert_null (rs_run_role (run, RS_ROLE_EFFICIENCY));
  g_assert_true (rs_test_has_warning (run, "*overstate*"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/folded/lines", test_lines);
  g_test_add_func ("/folded/refusals", test_refusals);
  g_test_add_func ("/folded/among-other-text", test_among_other_text);
  g_test_add_func ("/folded/files-of-a-run", test_files_of_a_run);
  g_test_add_func ("/folded/one-bad-rank", test_one_bad_rank);
  g_test_add_func ("/folded/recorded", test_recorded);
  g_test_add_func ("/folded/petsc", test_petsc);
  return g_test_run ();
}
