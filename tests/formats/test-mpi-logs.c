/* ROMIO, allredtrace and mpisync results amid a job's other output. */
#include <math.h>
#include <string.h>

#include "support/support.h"

#define ALL RS_TEST_ALL_RANKS

#define PHASES                                                                                     \
  "SIZE: 0100 , LOCAL-avg: 0.010 , GATHER-max: 0.020 , MYREQ-avg: 0.030 , EXCHANGE-max: 0.400 , "  \
  "EXCHANGE-NET-max: 0.100 , POSIX-TIME-avg: 0.125 , MPIIO-CONTIG-TIME-avg: 0.250 , "
#define ENDING                                                                                     \
  "MPIIO-STRIDED-TIME-avg: 0.500 , POSIX-BW-avg: 400.000 , MPI-BW-collective-avg: 100.000\n "
#define WRITE "TIMING-W," PHASES ENDING
#define READ "TIMING-R," PHASES ENDING
#define RAW_CLOCK                                                                                  \
  "TIMING-W,SIZE: 8 , GATHER-max: 0.020 , MYREQ-avg: 900.000 , EXCHANGE-max: 0.010 , "             \
  "EXCHANGE-NET-max: 0.200 , MPIIO-STRIDED-TIME-avg: 900.100 , MPI-BW-collective-avg: 0.009\n"

static RsRun *
load (const char *text)
{
  return rs_test_load (rs_test_write ("job.log", text, -1));
}

static guint
find_interval (const RsRun *run, guint parent, const char *name)
{
  RS_FOR_EACH_CHILD (run, parent, child)
    if (g_str_equal (run->intervals[child].name, name))
      return child;
  return RS_NO_INTERVAL;
}

static void
test_romio_tree (void)
{
  g_autoptr (RsRun) run = load (WRITE READ WRITE);
  guint write = find_interval (run, 0, "write");
  guint exchange = find_interval (run, write, "exchange and I/O (max)");
  guint file = find_interval (run, exchange, "file I/O (mean)");
  g_assert_null (run->warnings[0]);
  g_assert_false (rs_run_knows_ranks (run));
  g_assert_cmpstr (run->step_labels[1], ==, "read");
  g_assert_cmpuint (run->metrics.n_parts, ==, 7);
  g_assert_cmpuint (run->step_columns.n_parts, ==, 7);
  g_assert_cmpfloat (rs_test_value (run, 0, "time", ALL), ==, 1.5);
  g_assert_cmpfloat (rs_test_value (run, write, "calls", ALL), ==, 2);
  g_assert_cmpfloat (rs_test_value (run, write, "size", ALL), ==, 200);
  g_assert_cmpfloat (rs_test_value (run, write, "bandwidth", ALL), ==, 100);
  g_assert_cmpfloat (rs_test_value (run, write, "imbalance", ALL), ==, 2);
  g_assert_cmpfloat (rs_test_value (run, write, "file_system_share", ALL), ==, 0.25);
  g_assert_cmpfloat (rs_test_value (run, file, "own_time", ALL), ==, 0.25);
  rs_assert_close (rs_test_value (run, exchange, "own_time", ALL), 0.1, 1e-12);
  rs_assert_close (rs_test_value (run, 0, "exchange_max", ALL), 1.2, 1e-12);
  g_assert_true (isnan (rs_test_value (run, exchange, "bandwidth", ALL)));
  g_assert_cmpuint (find_interval (run, write, "pattern (mean)"), ==, RS_NO_INTERVAL);
}

static void
test_romio_raw_clock (void)
{
  g_autoptr (RsRun) alone = load (RAW_CLOCK);
  g_assert_true (rs_test_has_warning (alone, "Call 1*raw clock*"));
  g_assert_cmpfloat (rs_test_step_value (alone, "myreq_avg", 0, 0), ==, 900);
  g_assert_true (isnan (rs_test_step_value (alone, "myreq", 0, 0)));
  g_assert_true (isnan (rs_test_step_value (alone, "bandwidth", 0, 0)));
  g_assert_cmpfloat (rs_test_value (alone, 0, "gather_max", ALL), ==, 0.02);
  for (guint interval = 0; interval < alone->n_intervals; interval++)
    g_assert_false (rs_test_value (alone, interval, "time", ALL) > 0.02);

  g_autoptr (RsRun) mixed = load (WRITE RAW_CLOCK);
  g_assert_cmpuint (mixed->n_steps, ==, 2);
  g_assert_cmpfloat (rs_test_value (mixed, 0, "time", ALL), ==, 0.5);
  g_assert_cmpfloat (rs_test_value (mixed, 0, "gather_max", ALL), ==, 0.02);
  g_assert_true (rs_test_has_warning (mixed, "*left out of the tree*"));
}

static void
test_romio_unmeasured (void)
{
  g_autoptr (RsRun) run = load ("\tTIMING-1 R , SZ: 64.0000 , SK-a: 0.000 , EX-m: 0.100 , "
                                "\tTIMING-2 R , PXT-m: 0.000 , MPT-m: 0.050 , MPTC-m: 0.200 , "
                                "PXB: 0.000 , MPB: 0.000 , MPBC: 128.000 , done");
  g_assert_null (run->warnings[0]);
  g_assert_cmpfloat (rs_test_step_value (run, "slowest_time", 0, 0), ==, 0.5);
  g_assert_true (isnan (rs_test_step_value (run, "posix_bw_avg", 0, 0)));
  g_assert_true (isnan (rs_test_step_value (run, "posix_time_avg", 0, 0)));
  g_assert_cmpstr (rs_run_find_fact (run, "statistics_over")->value, ==, "all ranks");
}

/* Each of the step's values must be the whole record's. With `may_lack`, it may also be unknown. */
static void
assert_agrees (const RsRun *run, guint step, const RsRun *whole, gboolean may_lack)
{
  g_assert_cmpuint (run->step_columns.n, ==, whole->step_columns.n);
  for (guint i = 0; i < run->step_columns.n; i++) {
    const char *id = run->step_columns.items[i]->id;
    double value = rs_test_step_value (run, id, 0, step);
    double expected = rs_test_step_value (whole, id, 0, 0);
    g_assert_true (isnan (value) ? may_lack || isnan (expected) : value == expected);
  }
}

static void
test_romio_cut_at_every_byte (void)
{
  static const char text[] = WRITE WRITE;
  g_autoptr (RsRun) whole = load (WRITE);
  for (gsize length = strlen (WRITE "TIMING-W,"); length < strlen (text) - 2; length++) {
    g_autoptr (RsRun) run = rs_test_load (rs_test_write ("cut", text, (gssize) length));
    g_assert_true (rs_test_has_warning (run, "*cut off*"));
    assert_agrees (run, run->n_steps - 1, whole, TRUE);
  }
}

static void
test_romio_foreign_text (void)
{
  g_autoptr (RsRun) whole = load (WRITE);
  g_autoptr (RsRun) split =
      load ("SIZE: 7 , TIMING-W,BLOCK_SIZE: 9 , step 3\n" PHASES "ok\n" ENDING);
  g_assert_null (split->warnings[0]);
  assert_agrees (split, 0, whole, FALSE);

  g_autofree char *commas = g_strdelimit (g_strdup (WRITE), ".", ',');
  g_autoptr (RsRun) localised = load (commas);
  g_assert_null (localised->warnings[0]);
  assert_agrees (localised, 0, whole, FALSE);

  g_autoptr (RsRun) damaged = load (PHASES ENDING "TIMING-R,SEEK-avg: 0.x , " PHASES ENDING);
  g_assert_true (rs_test_has_warning (damaged, "*ends on line 1 has no start*"));
  g_assert_true (rs_test_has_warning (damaged, "Call 1, on line 2, is incomplete*"));
}

/* Two ranks print a record each, and the launcher passes it on in pieces of any length. */
static void
test_pieces_are_joined (void)
{
  static const char *const prefixes[][2] = {
    { "[0] ", "[12] " },
    { "[1,0]<stderr>:", "[1,12]<stderr>:" },
    { "Fri Dec  4 11:49:12 2026[1,0]<stdout>:", "Fri Dec  4 11:49:12 2026[1,3]<stdout>:" },
  };
  g_autoptr (RsRun) whole = load (WRITE);
  for (guint trial = 0; trial < 60; trial++) {
    g_autoptr (GString) log = g_string_new (NULL);
    const char *rest[] = { WRITE, READ };
    while (*rest[0] != '\0' || *rest[1] != '\0') {
      int rank = g_test_rand_int_range (0, 2);
      gsize length = (gsize) g_test_rand_int_range (1, 30);
      length = strnlen (rest[rank], MIN (length, strcspn (rest[rank], "\n") + 1));
      g_string_append_printf (log, "%s%.*s", prefixes[trial % 3][rank], (int) length, rest[rank]);
      rest[rank] += length;
    }
    g_autoptr (RsRun) run = load (log->str);
    g_assert_null (run->warnings[0]);
    g_assert_cmpuint (run->n_steps, ==, 2);
    g_assert_cmpfloat (rs_test_value (run, 0, "size", ALL), ==, 200);
    assert_agrees (run, 0, whole, FALSE);
    assert_agrees (run, 1, whole, FALSE);
  }
}

static void
test_allredtrace_repeats (void)
{
  g_autoptr (RsRun) run = load (" 0: For delay count 50, time is 4.000000e-02\n"
                                "printf (\"For delay count %d, time is %e\");\n"
                                "tracing... For\u00a0delay count 50, time is 1,000000e-02\r\n"
                                "[0] For delay count 50, ti[1] hello\n[0] me is 2.000000e-02\n"
                                "For delay count 50, time is 8.000000e-02");
  const RsFact *count = rs_run_find_fact (run, "delay_count");
  g_assert_null (run->warnings[0]);
  g_assert_true (run->steps_are_repeats);
  g_assert_cmpuint (run->n_steps, ==, 4);
  g_assert_cmpstr (count->value, ==, "50");
  g_assert_cmpint (count->flags, ==, RS_FACT_PARAMETER | RS_FACT_MUST_MATCH);
  rs_assert_close (rs_test_value (run, 0, "time", ALL), 0.03, 1e-15);
  rs_assert_close (rs_test_value (run, 0, "time_per_round", ALL), 0.0003, 1e-15);
}

#define RESULT "For delay count 50, time is 4.000000e-02\n"

static void
test_allredtrace_doubts (void)
{
  static const char *const cases[][2] = {
    { RESULT "For delay count 7, time is 4.000000e-02\n", "*unequal delay counts*" },
    { RESULT "Rounds in the next result: 20\n" RESULT, "*unequal numbers of rounds*" },
    { "lCount = 1024, t = inf\n" RESULT, "*calibration failed*" },
    { RESULT "For delay count 50, time is -nan\n", "*no defined time*" },
    { RESULT "For delay count 50, time is 9.000000e-0", "*line 2 is cut off*" },
    { RESULT "For delay count 50, time is 9.000000\n", "*line 2 is cut off*" },
    { RESULT "For delay count 5", "*line 2 is cut off*" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (RsRun) run = load (cases[i][0]);
    g_assert_true (rs_test_has_warning (run, cases[i][1]));
    g_assert_cmpfloat (rs_test_value (run, 0, "time", ALL), ==, 0.04);
  }
  rs_test_assert_refused (rs_test_write ("cut", "\nFor delay count 50, time is 9.0", -1),
                          "*line 2: expected a delay count and a time*");
}

#define TABLE "# Used algorithm: linear\na 0.000000 0.000000\n"

static void
test_mpisync_values (void)
{
  g_autoptr (RsRun) run = load (TABLE "b 0.000010 -0.000900\nb 0.000004 0.000003\n");
  g_assert_null (run->warnings[0]);
  g_assert_null (rs_run_role (run, RS_ROLE_WALL_TIME));
  g_assert_cmpstr (rs_run_main_metric (run)->id, ==, "offset");
  g_assert_cmpstr (run->ranks[2].host, ==, "b");
  g_assert_cmpfloat (rs_test_value (run, 0, "offset", ALL), ==, -0.0009);
  g_assert_cmpfloat (rs_test_value (run, 0, "beyond_uncertainty", ALL), ==, 1);
  rs_assert_close (rs_test_value (run, 0, "uncertainty", 1), 6e-6, 1e-12);
  rs_assert_close (rs_test_value (run, 0, "spread", ALL), 0.000903, 1e-12);

  g_autoptr (RsRun) tree =
      load ("# Used algorithm: binary tree\na 0.000000 0.000000\nb 0.000000 0.500000\n");
  g_assert_true (isnan (rs_test_value (tree, 0, "uncertainty", ALL)));
}

static void
test_mpisync_damage_keeps_ranks (void)
{
  static const char *const damaged[] = { "b oops 0.000100", "b 0.000100", "b oops oops",
                                         "b -0.000100 0.000100" };
  for (guint i = 0; i < G_N_ELEMENTS (damaged); i++) {
    g_autofree char *text =
        g_strdup_printf (TABLE "%s\n\nc 0.000010 0.250000\nd 0.000010 0.25", damaged[i]);
    g_autoptr (RsRun) run = load (text);
    g_assert_cmpuint (run->n_slots, ==, 2);
    g_assert_cmpfloat (rs_test_value (run, 0, "offset", 2), ==, 0.25);
    g_assert_true (rs_test_has_warning (run, "Line 3 *"));
    g_assert_true (rs_test_has_warning (run, "Line 6 *rank 3 is left out*"));
  }
  rs_test_assert_refused (rs_test_write ("bare", "# Used algorithm: linear\n", -1),
                          "*line 1: expected rows*");
}

static void
test_mpisync_leaves_other_columns (void)
{
  static const char *const texts[] = {
    "a 1 2\nb 3 4\n",
    "a 0 0\nb 0.5 0.25\n",
    "0.000000 0.000000 0.000000\n0.100000 0.010000 0.001000\n",
    "origin 0.000000 0.000000\nA 1.000000 2.000000\nB 3.000000 1.000000\n",
    "results\nenergy 0.000000 0.000000\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    rs_test_assert_refused (rs_test_write ("columns", texts[i], -1), "*not a timing file*");
}

static void
test_one_log_holds_several_runs (void)
{
  g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_write (
      "job.log", "job starts\n" TABLE "step 1 done\n 0: b 0.000010 0.100000\n" WRITE RESULT TABLE,
      -1));
  g_assert_cmpuint (loaded->errors->len, ==, 0);
  g_assert_cmpuint (loaded->runs->len, ==, 4);
  guint n_tables = 0;
  for (guint i = 0; i < loaded->runs->len; i++) {
    RsRun *run = loaded->runs->pdata[i];
    g_assert_null (run->warnings[0]);
    if (g_str_equal (run->format, "mpisync")) {
      g_assert_cmpuint (run->rank_count, ==, g_str_has_suffix (run->name, "#2") ? 1 : 2);
      n_tables++;
    }
  }
  g_assert_cmpuint (n_tables, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mpi-logs/romio/tree", test_romio_tree);
  g_test_add_func ("/mpi-logs/romio/raw-clock", test_romio_raw_clock);
  g_test_add_func ("/mpi-logs/romio/unmeasured", test_romio_unmeasured);
  g_test_add_func ("/mpi-logs/romio/cut-at-every-byte", test_romio_cut_at_every_byte);
  g_test_add_func ("/mpi-logs/romio/foreign-text", test_romio_foreign_text);
  g_test_add_func ("/mpi-logs/pieces-are-joined", test_pieces_are_joined);
  g_test_add_func ("/mpi-logs/allredtrace/repeats", test_allredtrace_repeats);
  g_test_add_func ("/mpi-logs/allredtrace/doubts", test_allredtrace_doubts);
  g_test_add_func ("/mpi-logs/mpisync/values", test_mpisync_values);
  g_test_add_func ("/mpi-logs/mpisync/damage-keeps-ranks", test_mpisync_damage_keeps_ranks);
  g_test_add_func ("/mpi-logs/mpisync/leaves-other-columns", test_mpisync_leaves_other_columns);
  g_test_add_func ("/mpi-logs/one-log-holds-several-runs", test_one_log_holds_several_runs);
  return g_test_run ();
}
