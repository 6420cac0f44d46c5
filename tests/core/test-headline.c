#include <math.h>

#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/headline.h"
#include "support/dvm-file.h"
#include "support/made-up-run.h"
#include "support/profiles.h"
#include "support/run-cli.h"

/* Times left out of an exact interval are 0. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define EXACT(n_ranks, ...) rs_exact_run (n_ranks, (const RsExactInterval[]){ __VA_ARGS__, { 0 } })

/* Takes the run. `pattern` has the figures, the verdict, the hot spots and the caveat, between
 * bars. */
static void
assert_headline (RsRun *run, const char *pattern)
{
  g_autoptr (RsRun) owned = run;
  g_autoptr (GArray) findings = rs_findings_new (owned);
  g_autoptr (RsHeadline) headline = rs_headline_new (owned, findings);
  g_autofree char *figures = rs_headline_join_figures (headline);
  g_autofree char *text = g_strdup_printf ("%s|%s|%s|%s", figures, headline->verdict,
                                           headline->hot_spots != NULL ? headline->hot_spots : "",
                                           headline->caveat != NULL ? headline->caveat : "");
  rs_assert_matches (text, pattern);
}

static void
test_main_loss (void)
{
  assert_headline (
      EXACT (2, { 0, "main" }, { 0, "sum", { 0 }, { 1, 7 } },
             { 0, "void Grid::solve(int, double*)", { 9, 3 } }),
      "10.0 s on 2 ranks, 60.0% efficient, 66.7% balanced|Uneven work in Grid::solve costs 3.00 s "
      "(30%): rank 0 takes 50% longer than the mean.|Most of the time goes to Grid::solve (60%) "
      "and "
      "sum (40%).|");
}

static void
test_hidden_start_up (void)
{
  static const char *const rows =
      "region,rank,own_time\nmain,0,2\nmain,1,2\nmain/sort,0,0.1\nmain/sort,1,0.1\n"
      "main/MPI_Bcast,0,0.5\nmain/MPI_Bcast,1,0.5\n";
  assert_headline (rs_test_load (rs_test_write ("a.csv", rows, -1)), "*|*MPI_Init is not timed*");
  g_autofree char *timed = g_strconcat (rows, "main/MPI_Init,0,0.1\nmain/MPI_Init,1,0.1\n", NULL);
  assert_headline (rs_test_load (rs_test_write ("b.csv", timed, -1)), "*|");
}

static void
test_hot_spots_without_losses (void)
{
  assert_headline (
      EXACT (2, { 0, "main", { 18, 18 } }, { 0, "a", { 0 } }, { 1, "dot", { 25, 25 } },
             { 0, "dot", { 25, 25 } }, { 0, "axpy", { 30, 30 } }, { 0, "sum", { 0 }, { 2, 2 } }),
      "*|No single loss stands out.|Most of the time goes to dot (50%) and axpy (30%).|");
}

static void
test_too_little_recorded (void)
{
  RsRun *run = EXACT (1, { 0, "main", { 5 } });
  g_autoptr (GArray) findings = rs_findings_new (run);
  g_autoptr (RsHeadline) headline = rs_headline_new (run, findings);
  g_assert_false (headline->figures[1].is_known);
  g_assert_cmpstr (headline->figures[1].value.text, ==, rs_format (NAN, RS_UNIT_SHARE).text);
  rs_assert_matches (headline->figures[1].meaning, "*one rank and one interval*");
  assert_headline (run, "5.00 s on 1 rank|Too little recorded*||To see more, record *");

  const RsTestTauRow rows[] = { { "main", 1, 4e6, 10e6 }, { "solve", 1, 6e6, 6e6 }, { 0 } };
  rs_test_write_tau ("run/profile.0.0.0", "TIME", rows);
  rs_test_write_tau ("run/profile.1.0.0", "TIME", rows);
  assert_headline (
      rs_test_load (rs_test_scratch_path ("run")),
      "10.0 s on 2 ranks|Too little recorded*no MPI calls.|*solve (60%)*|*MPI support.");
}

static void
test_only_counters (void)
{
  const RsTestTauRow rows[] = { { "main", 1, 2e6, 10e6 }, { "solve", 1, 8e6, 8e6 }, { 0 } };
  rs_test_write_tau ("run/profile.0.0.0", "PAPI_FP_OPS", rows);
  assert_headline (rs_test_load (rs_test_scratch_path ("run")),
                   "1 rank|Too little recorded*no wall time.|PAPI_FP_OPS is highest in solve "
                   "(80%).|*measure again*");
}

/* A run of 10 s, whose GPU runs loops for this long. */
static RsRun *
run_on_gpu (double time)
{
  const RsTestDvmRecord record = { .source = "a.fdv",
                                   .width = 1,
                                   .entries = 1,
                                   .cells = { { 0, 0, 1, 10, 0 } },
                                   .gpu_entry = { .entry = 17, .count = 5, .productive = time } };
  g_autoptr (GByteArray) file =
      rs_test_dvm_file (RS_TEST_STS, (RsTestDvmLayout){ 0 },
                        &(RsTestDvmRank){ .records = &record, .n_records = 1 }, 1);
  return rs_test_load (rs_test_write ("sts", file->data, file->len));
}

static void
test_gpus (void)
{
  assert_headline (run_on_gpu (9), "10.0 s on 1 rank, 9.00 s on the GPU|*|*on the GPU (90%).|*");
  for (guint trial = 0; trial < 5; trial++) {
    double busy = g_test_rand_double_range (0.001, 4);
    RsRun *run = run_on_gpu (busy);
    g_autoptr (GArray) findings = rs_findings_new (run);
    g_assert_cmpstr (rs_finding_kind_id (g_array_index (findings, RsFinding, 0).kind), ==,
                     "gpu_idle");
    rs_assert_close (g_array_index (findings, RsFinding, 0).time, 10 - busy, 1e-6);
    assert_headline (run, "*|The GPU stands idle: it computes for * of the run's 10.0 s.|*");
  }
}

/* A run of 10 s on one rank, with these rows between its forces and 1 s that no timer covers. */
static RsRun *
load_gromacs (guint n_steps, double force_time, const char *rows)
{
  g_autofree char *log =
      g_strdup_printf ("     R E A L   C Y C L E   A N D   T I M E   A C C O U N T I N G\n\n"
                       "On 1 MPI rank, each using 4 OpenMP threads\n\n"
                       " Computing:          Num   Num      Call    Wall time         Giga-Cycles\n"
                       " Force                  1    4   %u   %.0f   %.0f   %.0f\n%s"
                       " Rest                                 1   10   10\n"
                       " Total                               10  100  100\n",
                       n_steps, force_time, 10 * force_time, 10 * force_time, rows);
  return rs_test_load (rs_test_write ("md.log", log, -1));
}

static void
test_launching_gpu_work (void)
{
  assert_headline (load_gromacs (100, 3,
                                 " Launch GPU ops.        1    4   100   5   50   50\n"
                                 " Wait GPU NB local      1    4   100   1   10   10\n"),
                   "10.0 s on 1 rank|The host spends 5.00 s (50%) on launching GPU work in Launch "
                   "GPU ops.|*|With a GPU, *");
}

/* Time that no timer covers is not known to be lost, so one rank still has no efficiency. */
static void
test_one_rank_with_untimed_rest (void)
{
  assert_headline (load_gromacs (100, 9, ""), "10.0 s on 1 rank|Too little recorded*|*|To see *");
}

static void
test_single_step (void)
{
  static const char output[] = " Write traj.            1    4   1   2   20   20\n";
  assert_headline (load_gromacs (1, 7, output),
                   "*, 70.0% efficient|*|Only one time step was measured*run.");
  assert_headline (load_gromacs (100, 7, output), "*, 70.0% efficient|*|");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/headline/hidden-start-up", test_hidden_start_up);
  g_test_add_func ("/headline/main-loss", test_main_loss);
  g_test_add_func ("/headline/hot-spots-without-losses", test_hot_spots_without_losses);
  g_test_add_func ("/headline/too-little-recorded", test_too_little_recorded);
  g_test_add_func ("/headline/only-counters", test_only_counters);
  g_test_add_func ("/headline/gpus", test_gpus);
  g_test_add_func ("/headline/launching-gpu-work", test_launching_gpu_work);
  g_test_add_func ("/headline/one-rank-with-untimed-rest", test_one_rank_with_untimed_rest);
  g_test_add_func ("/headline/single-step", test_single_step);
  return g_test_run ();
}
