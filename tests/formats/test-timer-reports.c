/* The readers of timer reports, on recorded logs and on changed copies of them. */
#include <math.h>
#include <string.h>

#include "support/profiles.h"

#define PETSC "tests/data/timer-reports/petsc/heat.p2.log"
#define MODES "tests/data/timer-reports/lammps/modes.p2.log"
#define MELT "data/examples/melt/melt.p4.log"
#define GROMACS "tests/data/timer-reports/gromacs/water-append.p3.log"
#define GPTL_TREE "tests/data/timer-reports/gptl/model_timing.0"
#define GPTL_STATISTICS "tests/data/timer-reports/gptl-statistics/model_timing_stats"
#define AMREX "tests/data/timer-reports/amrex/composed.p4.log"
#define MPIP "tests/data/timer-reports/mpip/halo.p2.mpiP"

static const char *const logs[] = {
  PETSC, MODES, GROMACS, GPTL_TREE, GPTL_STATISTICS, AMREX, MPIP
};

static GString *
read_log (const char *relative)
{
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (rs_test_project_path (relative), &text, NULL, NULL));
  return g_string_new (text);
}

static GString *
cut_log (const char *relative, const char *before)
{
  GString *log = read_log (relative);
  return g_string_truncate (log, (gsize) (strstr (log->str, before) - log->str));
}

static RsRun *
load_text (const char *text)
{
  return rs_test_load (rs_test_write ("job.log", text, -1));
}

static RsLoaded *
load_report (const char *path, const char *report)
{
  return rs_load_paths ((const char *const[]){ path, NULL }, &(RsLoadOptions){ .report = report });
}

static RsSpread
spread_in (RsRun *run, RsViewFlags flags, const char *path, const char *metric)
{
  g_autoptr (RsView) view = rs_view_new (run, NULL, flags);
  g_assert_nonnull (rs_run_find_metric (run, metric));
  return rs_view_spread (view, rs_view_item_of (view, rs_test_find_path (run, path)),
                         rs_run_find_metric (run, metric));
}

static RsSpread
spread (RsRun *run, const char *path, const char *metric)
{
  return spread_in (run, RS_VIEW_INCLUSIVE, path, metric);
}

static double
value (RsRun *run, const char *path, const char *metric)
{
  return rs_test_path_value (run, path, metric, RS_TEST_ALL_RANKS);
}

static const char *
fact (const RsRun *run, const char *id)
{
  return rs_run_find_fact (run, id) != NULL ? rs_run_find_fact (run, id)->value : NULL;
}

static void
test_petsc (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path (PETSC));
  g_assert_cmpuint (run->rank_count, ==, 2);
  g_assert_cmpstr (fact (run, "program"), ==, "heat");
  g_assert_cmpstr (fact (run, "version"), ==, "3.18.5");
  g_assert_cmpstr (run->warnings[0], ==, NULL);
  g_assert_false (rs_run_find_fact (run, "-csv")->flags & RS_FACT_PARAMETER);
  RsSpread event = spread (run, "PETSc / Solve: all steps / VecTDot", "time");
  rs_assert_close (event.max, 1.4613, 1e-12);
  rs_assert_close (event.min, 1.4613 / 1.2, 1e-12);
  rs_assert_close (event.mean, 0.37 * 3.6114, 0.01);
  g_assert_true (isnan (spread (run, "PETSc / Solve: all steps / MatGetOrdering", "time").mean));
  g_assert_true (isnan (spread (run, "PETSc / Solve: all steps", "own_time").mean));
  g_assert_true (isnan (spread (run, "PETSc / Solve: all steps / KSPSolve", "own_time").mean));
  g_assert_true (run->intervals[rs_test_find_path (run, "PETSc / Assembly")].children_overlap);
  g_assert_null (rs_run_role (run, RS_ROLE_EFFICIENCY));
  g_assert_nonnull (run->no_efficiency_reason);
}

static void
test_petsc_busy_dot_product (void)
{
  static const char *const path = "PETSc / Solve: all steps / VecTDot";
  g_autoptr (GString) log = read_log (PETSC);
  g_autoptr (RsRun) waiting = load_text (log->str);
  g_assert_cmpstr (waiting->intervals[rs_test_find_path (waiting, path)].part, ==, "communication");
  g_assert_cmpuint (g_string_replace (log, "1.4613e+00 1.2 3.02e+07", "1.4613e+00 1.2 9.02e+08", 0),
                    ==, 1);
  g_autoptr (RsRun) busy = load_text (log->str);
  g_assert_cmpstr (busy->intervals[rs_test_find_path (busy, path)].part, ==,
                   busy->intervals[0].part);
}

static void
test_petsc_fields_that_touch (void)
{
  g_autoptr (GString) log = read_log (PETSC);
  g_string_replace (log, "--- Event Stage 3: Inner stage\n\nAn",
                    "--- Event Stage 3: Inner stage\n"
                    "Ratio                  5 1.0 3.4068e-0310.2 6.40e+04 1.0 0.0e+00 0.0e+00 "
                    "0.0e+00  0  0  0  0  0   1  0  0  0  0     0\n"
                    "Count 2             1998111.0 1.0631e-02 2.4 0.00e+00 0.0 0.0e+00 0.0e+00 "
                    "0.0e+00  0  0  0  0  0   4  0  0  0  0     0\n"
                    "Shares                 1 1.0 3.0000e-01 9.0 0.00e+00 0.0 0.0e+00 0.0e+00 "
                    "5.4e+02  5100100 10 13 100100100100100 10296\n"
                    "OnDevice              12 1.0   n/a   n/a 1.00e+06 1.0 0.0e+00 0.0e+00 "
                    "0.0e+00  0  0  0  0  0   0  0  0  0  0   n/a\nAn",
                    1);
  g_autoptr (RsRun) run = load_text (log->str);
  rs_assert_close (spread (run, "PETSc / Inner stage / Ratio", "time").min, 3.4068e-3 / 10.2,
                   1e-12);
  g_assert_cmpfloat (spread (run, "PETSc / Inner stage / Count 2", "calls").max, ==, 1998);
  rs_assert_close (spread (run, "PETSc / Inner stage / Shares", "time").mean, 0.18253, 0.01);
  g_assert_cmpfloat (spread (run, "PETSc / Inner stage / OnDevice", "calls").max, ==, 12);
  g_assert_cmpuint (spread (run, "PETSc / Inner stage / OnDevice", "time").n, ==, 0);
  g_assert_true (rs_test_has_warning (run, "*-log_view_gpu_time*"));
}

static void
test_lammps (void)
{
  g_autoptr (RsLoaded) loaded = load_report (rs_test_project_path (MODES), "3");
  g_assert_cmpuint (loaded->runs->len, ==, 1);
  RsRun *run = loaded->runs->pdata[0];
  double useful = 0.15161 + 0.081962 + 0.0038173;
  g_assert_cmpstr (run->name, ==, "modes.p2.log #3");
  g_assert_cmpstr (fact (run, "steps"), ==, "200");
  rs_assert_close (value (run, "Loop", "efficiency"), useful / 0.852547, 1e-12);
  rs_assert_close (value (run, "Loop", "load_balance_low"),
                   useful / (0.15208 + 0.08703 + 0.0040234), 1e-12);
  g_assert_true (isnan (value (run, "Loop", "load_balance")));
  rs_assert_close (value (run, "Loop / Comm", "load_balance"), 0.12942 / 0.15792, 1e-12);
  rs_assert_close (spread (run, "Loop", "waiting").mean, 0.48191, 1e-12);
  rs_assert_close (spread (run, "Loop / Other", "own_time").mean, 0.4853 - 0.48191, 1e-9);
  g_assert_true (isnan (spread (run, "Loop", "computation").max));
  g_assert_cmpuint (run->n_steps, ==, 5);
  g_assert_cmpstr (run->step_labels[1], ==, "300");
  rs_assert_close (rs_test_step_value (run, "time", 0, 1), 0.35331652 - 0.12089266, 1e-12);
}

static void
test_phases_are_one_run (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path (MODES));
  g_autoptr (RsLoaded) each = load_report (rs_test_project_path (MODES), RS_ALL_REPORTS);
  g_assert_cmpuint (each->runs->len, ==, 7);
  double total = 0;
  for (guint i = 0; i < each->runs->len; i++)
    total += spread (each->runs->pdata[i], "Loop", "time").mean;
  rs_assert_close (spread (run, "Loop", "time").mean, total, 1e-12);
  rs_assert_close (spread (run, "Loop / phase 2 / Pair", "time").max, 0.34149, 1e-12);
  /* The phases' steps follow one another: five of phase 2, then five of phase 3, and so on. */
  g_assert_cmpuint (run->n_steps, ==, 5 + 5 + 3 + 2 + 2);
  g_assert_cmpstr (run->step_labels[6], ==, "300");
  rs_assert_close (rs_test_step_value (run, "time", 0, 6), 0.35331652 - 0.12089266, 1e-12);
  g_assert_null (rs_run_role (each->runs->pdata[0], RS_ROLE_EFFICIENCY));
  g_assert_cmpstr (fact (each->runs->pdata[6], "phase"), ==, "6");

  g_autoptr (RsLoaded) beyond = load_report (rs_test_project_path (MODES), "7");
  g_assert_cmpuint (beyond->errors->len, ==, 1);
  g_assert_nonnull (strstr (((GError *) beyond->errors->pdata[0])->message, "0 to 6"));
}

static void
test_thousands_of_phases (void)
{
  g_autoptr (GString) log = g_string_new ("LAMMPS (2 Aug 2023)\n");
  for (guint i = 1; i <= 3000; i++)
    g_string_append_printf (log,
                            "Loop time of %u on 4 procs for 10 steps with 9 atoms\n"
                            "MPI task timing breakdown:\n"
                            "Pair | 0 | %u | %u | 0 | 0\nOther | | 1 | | | 0\n",
                            i + 1, i, i + 1);
  g_autoptr (RsRun) run = load_text (log->str);
  g_assert_cmpuint (run->n_intervals, ==, 1 + 21 * 3);
  g_assert_cmpfloat (spread (run, "Loop", "computation").mean, ==, 3000 * 3001 / 2.0);
  g_assert_cmpfloat (spread (run, "Loop / phase 2999 / Pair", "time").max, ==, 3001);
  g_assert_cmpfloat (spread (run, "Loop / shorter phases / Other", "time").mean, ==, 2980);
  g_assert_true (isnan (spread (run, "Loop / shorter phases / Pair", "time").max));
}

static void
test_many_launches (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  for (guint i = 1; i <= 40; i++)
    g_string_append_printf (
        log, "LAMMPS (2 Aug 2023)\nLoop time of %u on %u procs for 1 steps with 9 atoms\n", i, i);
  g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_write ("job.log", log->str, -1));
  g_assert_cmpuint (loaded->runs->len, ==, 24);
  g_assert_cmpstr (fact (loaded->runs->pdata[0], "report"), ==, "16");
  g_assert_null (fact (loaded->runs->pdata[0], "phase"));
  g_assert_true (rs_test_has_warning (loaded->runs->pdata[23], "*40 reports*24 longest*"));
}

static void
test_gromacs (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path (GROMACS));
  g_assert_cmpstr (run->warnings[0], ==, NULL);
  g_assert_cmpuint (run->rank_count, ==, 3);
  g_assert_cmpuint (run->rank_groups[1].n_ranks, ==, 1);
  g_assert_cmpuint (
      run->intervals[rs_test_find_path (run, "mdrun / PME mesh / PME gather")].rank_group, ==, 1);
  g_assert_true (
      run->intervals[rs_test_find_path (run, "mdrun / PME wait for PP")].counted_elsewhere);
  rs_assert_close (spread (run, "mdrun", "waiting").mean, 0.002, 1e-12);
  rs_assert_close (spread (run, "mdrun", "waiting").sum, 2 * 0.002 + 4.009, 1e-12);
  rs_assert_close (value (run, "mdrun", "efficiency"),
                   (0.250 + 2.176 + 0.424 + 0.040 + 0.020 + 0.030) / 30.494, 1e-12);
  rs_assert_close (value (run, "mdrun", "load_balance"), 1 / 1.006, 1e-12);
  g_assert_true (isnan (value (run, "mdrun / Force", "efficiency")));
  g_assert_cmpstr (fact (run, "steps"), ==, "101");
  g_assert_cmpstr (fact (run, "ns_per_day"), ==, "4.165");
  g_assert_true (g_str_has_suffix (fact (run, "note_1"), "the cut-off and the grid spacing."));
}

static void
test_old_gromacs_with_pme_ranks (void)
{
  g_autoptr (RsRun) run =
      load_text ("     R E A L   C Y C L E   A N D   T I M E   A C C O U N T I N G\n"
                 " Computing:         Nodes     Number     G-Cycles    Seconds     %\n"
                 " Force                  3        101       60.000       30.0    75.0\n"
                 " PME mesh               1        101       16.000        8.0    20.0\n"
                 " Wait + Comm. X/F       1                   4.000        2.0     5.0\n"
                 " Total                  4                  80.000       40.0   100.0\n"
                 " PME 3D-FFT             1        202        6.000        3.0     7.5\n");
  g_assert_cmpuint (run->rank_groups[0].n_ranks, ==, 3);
  rs_assert_close (spread (run, "mdrun", "time").mean, 10, 1e-12);
  rs_assert_close (spread (run, "mdrun / Force", "time").mean, 10, 1e-12);
  rs_assert_close (spread (run, "mdrun / PME mesh / PME 3D-FFT", "time").mean, 3, 1e-12);
  rs_assert_close (value (run, "mdrun", "efficiency"), 0.95, 1e-12);
}

static void
test_old_gromacs_too_short_for_its_table (void)
{
  const char *banner = "Log file opened on Mon Jan  3 10:00:00 2011\n :-)  VERSION 4.5.5  (-:\n";
  rs_test_assert_refused (rs_test_write ("killed.log", banner, -1), "*GROMACS has no timer*");
  g_autoptr (RsRun) run =
      load_text ("     R E A L   C Y C L E   A N D   T I M E   A C C O U N T I N G\n"
                 " Computing:         Nodes     Number     G-Cycles    Seconds     %\n"
                 " Force                  2          1        0.030        0.0    75.0\n"
                 " Rest                   2                   0.010        0.0    25.0\n"
                 " Total                  2                   0.040        0.0   100.0\n"
                 "               NODE (s)   Real (s)      (%)\n"
                 "       Time:      0.006      0.008     75.0\n");
  rs_assert_close (spread (run, "mdrun / Force", "time").mean, 0.006, 1e-12);
  rs_assert_close (spread (run, "mdrun", "time").sum, 0.016, 1e-12);
}

static void
test_forerunner_of_gptl (void)
{
  g_autoptr (RsRun) run =
      rs_test_load (rs_test_write ("timing.2",
                                   "Procid = 2\n\nStats for thread 0:\n"
                                   "Name               Called       Wallclock    Percent of total\n"
                                   "          whole            1     20.000          100.000\n"
                                   "     3D solve           40     15.000           75.000\n"
                                   "              io         4      1.000            5.000\n\n"
                                   "TIMER OVERHEAD (wallclock seconds) =     0.001\n",
                                   -1));
  g_assert_cmpint (run->ranks[0].number, ==, 2);
  g_assert_cmpfloat (value (run, "GPTL", "time"), ==, 20);
  g_assert_cmpfloat (value (run, "GPTL / 3D solve", "calls"), ==, 40);
  g_assert_cmpfloat (value (run, "GPTL / io", "time"), ==, 1);
  g_assert_false (rs_test_has_warning (run, "*cut short*"));
}

static void
test_gptl (void)
{
  g_autoptr (RsRun) trees = rs_test_load (rs_test_project_path (GPTL_TREE));
  g_assert_cmpuint (trees->n_slots, ==, 2);
  g_assert_cmpuint (trees->rank_count, ==, 2);
  g_assert_false (
      rs_run_has_interval (trees, rs_test_find_path (trees, "GPTL / INIT / read input"), 1));
  g_assert_cmpfloat (value (trees, "GPTL / RUN_LOOP / dynamics / halo exchange", "calls"), ==, 122);
  g_assert_null (rs_run_role (trees, RS_ROLE_EFFICIENCY));

  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path (GPTL_STATISTICS));
  rs_assert_close (spread (run, "GPTL / stencil", "time").mean, 0.9556502 / 4, 1e-12);
  rs_assert_close (value (run, "GPTL / stencil", "load_balance"), 0.9556502 / 4 / 0.295, 1e-12);
  rs_assert_close (spread (run, "GPTL", "time").mean, 0.538129, 1e-12);
  g_assert_true (isnan (value (run, "GPTL", "load_balance")));
  g_assert_cmpstr (fact (run, "threads"), ==, "2");
}

static void
test_gptl_timer_of_several_callers (void)
{
  g_autoptr (RsRun) run = load_text ("Stats for thread 0:\n"
                                     "             Called Recurse Wallclock max min\n"
                                     "  main            1    -    10.0   10.0  10.0\n"
                                     "    short         1    -     1.0    1.0   1.0\n"
                                     "*     halo 2      9    -     4.0    1.0   0.1\n"
                                     "    long          1    -     8.0    8.0   8.0\n"
                                     "Total calls  = 12\n");
  g_assert_false (run->intervals[0].doubtful);
  g_assert_true (
      run->intervals[rs_test_find_path (run, "GPTL / main / short / halo 2")].counted_elsewhere);
  g_assert_cmpfloat (value (run, "GPTL / main", "own_time"), ==, 1);
  g_assert_cmpfloat (value (run, "GPTL", "communication"), ==, 1);
  g_assert_true (rs_test_has_warning (run, "*several callers*"));
}

static void
test_amrex (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path (AMREX));
  const char *wait = "TinyProfiler / FillBoundary_finish()";
  const char *advance = "TinyProfiler / Solver::advance()";
  g_assert_cmpstr (run->warnings[0], ==, NULL);
  g_assert_cmpuint (run->rank_count, ==, 4);
  rs_assert_close (value (run, "TinyProfiler", "efficiency"), (6 + 0.001 + 1 + 0.05) / 10, 1e-12);
  g_assert_cmpfloat (spread (run, "TinyProfiler", "waiting").mean, ==, 2);
  g_assert_cmpfloat (spread_in (run, RS_VIEW_FLAT, wait, "own_time").mean, ==, 2);
  g_assert_cmpfloat (spread (run, "TinyProfiler / REG::solve / FillBoundary_finish()", "time").max,
                     ==, 3);
  g_assert_cmpfloat (spread (run, advance, "time").max, ==, 9.1);
  g_assert_cmpfloat (spread_in (run, RS_VIEW_OWN, advance, "time").max, ==, 7);
  g_assert_cmpfloat (rs_test_step_value (run, "time", 0, 1), ==, 5);

  g_autoptr (GString) log = read_log (AMREX);
  g_string_replace (log, "OMP initialized with 2 OMP threads", "CUDA initialized with 4 devices.",
                    1);
  g_autoptr (RsRun) on_gpus = load_text (log->str);
  g_assert_null (rs_run_role (on_gpus, RS_ROLE_EFFICIENCY));
}

static void
test_mpip (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path (MPIP));
  rs_assert_close (rs_test_value (run, rs_test_find_path (run, "mpiP / MPI_Barrier"), "waiting", 1),
                   0.0906, 1e-9);
  rs_assert_close (value (run, "mpiP", "efficiency"), (0.51 + 0.425) / 2 / 0.95, 1e-9);
  g_assert_cmpstr (run->ranks[1].host, ==, "node");

  g_autoptr (RsRun) concise =
      rs_test_load (rs_test_project_path ("tests/data/timer-reports/mpip/halo-concise.p4.mpiP"));
  g_assert_cmpuint (concise->rank_count, ==, 4);
  rs_assert_close (value (concise, "mpiP", "efficiency"), 0.380807 / 1.045146, 1e-9);
  g_assert_true (isnan (value (concise, "mpiP", "load_balance")));

  g_autoptr (RsRun) cut =
      rs_test_load (rs_test_project_path ("tests/data/timer-reports/mpip/halo-threshold.p4.mpiP"));
  rs_assert_close (spread (cut, "mpiP / MPI_Barrier", "time").mean, 0.392 / 4, 1e-9);
  g_assert_cmpfloat (spread_in (cut, RS_VIEW_OWN, "mpiP", "communication").max, <, 1e-12);
  rs_assert_close (spread (cut, "mpiP / all MPI functions", "time").mean, 0.721, 0.002);
  g_assert_true (isnan (spread (cut, "mpiP / MPI_Barrier", "time").max));
}

static char *
describe (RsRun *run)
{
  GString *text = g_string_new (NULL);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  for (guint i = 0; i < run->n_facts; i++)
    g_string_append_printf (text, "%s=%s\n", run->facts[i].id, run->facts[i].value);
  for (guint i = 0; i < run->n_intervals; i++) {
    g_string_append_printf (text, "\n%u %s", run->intervals[i].level, run->intervals[i].name);
    for (guint m = 0; m < run->metrics.n; m++) {
      RsSpread values = rs_view_spread (view, i, run->metrics.items[m]);
      g_string_append_printf (text, " %g %g %g", values.min, values.mean, values.max);
    }
  }
  g_string_append_printf (text, "\n%u %u %u", run->rank_count, run->n_steps,
                          g_strv_length (run->warnings));
  return g_string_free (text, FALSE);
}

static void
test_launchers_and_line_ends (void)
{
  static const char *const breaks[][2] = {
    { "", "\r\n" },
    { "", "  \n\n" },
    { "\033[1;32m", "\033[0m\n" },
    { " 0: ", "\n" },
    { "[0] ", "\n[1] Pair | 1 | 2 | 3 | 4 | 5\n" },
    { "[1,0]<stdout>:", "\n" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (logs); i++) {
    g_autoptr (GString) plain = read_log (logs[i]);
    g_autoptr (RsRun) original = load_text (plain->str);
    g_autofree char *expected = describe (original);
    g_auto (GStrv) lines = g_strsplit (plain->str, "\n", -1);
    for (guint k = 0; k < G_N_ELEMENTS (breaks); k++) {
      g_autoptr (GString) log = g_string_new (NULL);
      for (GStrv line = lines; *line != NULL; line++)
        g_string_append_printf (log, "%s%s%s", breaks[k][0], *line, breaks[k][1]);
      g_autoptr (RsRun) run = load_text (log->str);
      g_autofree char *found = describe (run);
      g_assert_cmpstr (found, ==, expected);
    }
  }
}

static void
test_several_formats_in_one_log (void)
{
  g_autoptr (GString) log = read_log (PETSC);
  g_autoptr (GString) second = read_log (AMREX);
  const char *path = rs_test_write ("job.log", g_string_append (log, second->str)->str, -1);
  g_autoptr (RsLoaded) both = rs_test_load_all (path);
  g_assert_cmpuint (both->runs->len, ==, 2);
  g_autoptr (RsLoaded) one = load_report (path, "1");
  g_assert_cmpuint (one->runs->len, ==, 1);
  g_assert_cmpstr (((RsRun *) one->runs->pdata[0])->format, ==, "amrex");
}

static void
test_killed_jobs (void)
{
  static const char *const cuts[][2] = {
    { MELT, "Loop time" },
    { GROMACS, "Restarting from" },
    { AMREX, "TinyProfiler" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cuts); i++) {
    g_autoptr (GString) log = cut_log (cuts[i][0], cuts[i][1]);
    rs_test_assert_refused (rs_test_write ("jobs/killed.log", log->str, -1),
                            "*has no timer report; the job may have been killed*");
  }
  g_autoptr (GString) whole = read_log (MELT);
  rs_test_write ("jobs/whole.log", whole->str, -1);
  g_autoptr (RsLoaded) folder = rs_test_load_all (rs_test_scratch_path ("jobs"));
  g_assert_cmpuint (folder->runs->len, ==, 1);
  g_assert_cmpuint (folder->errors->len, ==, 0);
  g_assert_true (
      g_pattern_match_simple ("*killed.log*no timer report*", folder->warnings->pdata[0]));

  g_autoptr (GString) later = cut_log (MODES, "Loop time of 1.84");
  g_autoptr (RsRun) run = load_text (later->str);
  g_assert_true (rs_test_has_warning (run, "*ends without another*"));
}

static void
test_reports_cut_short (void)
{
  static const char *const cuts[][2] = {
    { PETSC, "VecNorm" },    { MELT, "Modify  |" },      { GROMACS, " PME wait for" },
    { GPTL_TREE, "refine" }, { AMREX, "WritePlotFile" }, { MPIP, "@--- Callsite Message" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cuts); i++) {
    g_autoptr (GString) log = cut_log (cuts[i][0], cuts[i][1]);
    g_autoptr (RsRun) run = load_text (log->str);
    g_assert_true (rs_test_has_warning (run, "*cut short*"));
  }
  g_autoptr (GString) head = cut_log (PETSC, "Time (sec):");
  rs_test_assert_refused (rs_test_write ("head.log", head->str, -1), "*line 13: *cut off*");
}

static void
test_limits (void)
{
  rs_test_assert_refused (
      rs_test_write ("a.log", "Loop time of 1 on 1e12 procs for 1 steps with 1 atoms\n", -1),
      "*too many ranks*");
  g_autoptr (GString) log = g_string_new ("Stats for thread 0:\n Called Recurse Wallclock\n");
  for (int level = 1; level <= RS_MAX_DEPTH + 1; level++)
    g_string_append_printf (log, "%*sa 1 - 1\n", 2 * level, "");
  rs_test_assert_refused (rs_test_write ("b.log", log->str, -1), "*too many levels*");
}

static void
test_chosen_classes (void)
{
  g_autoptr (RsLoaded) loaded =
      rs_load_paths ((const char *const[]){ rs_test_project_path (AMREX), NULL },
                     &(RsLoadOptions){ .classes = (const char *const[]){ "amrex::*=mpi", NULL } });
  rs_assert_close (spread (loaded->runs->pdata[0], "TinyProfiler", "communication").mean, 1.2,
                   1e-12);
}

static void
test_petsc_inner_events (void)
{
#define STAGE "PETSc / Solve: all steps / "
#define NO_WORK " 1.1 0.00e+00 0.0 0.0e+00 0.0e+00 0.0e+00 24  0  0  0  0  27  0  0  0  0     0\n"
  /* VecScatterEnd has 378 calls and takes 1.0336 s. */
  g_autoptr (GString) log = read_log (PETSC);
  g_string_replace (log, "VecScatterEnd ",
                    "SFBcastOpEnd         378 1.0 1.0300e+00" NO_WORK
                    "SFReduceEnd          900 1.0 1.0000e+00" NO_WORK "VecScatterEnd ",
                    1);
  g_autoptr (RsRun) run = load_text (log->str);
  const RsInterval *all = run->intervals;
  g_assert_cmpstr (all[rs_test_find_path (run, STAGE "VecScatterEnd")].part, ==, "waiting");
  g_assert_cmpstr (all[rs_test_find_path (run, STAGE "SFBcastOpEnd")].part, ==, "mixed");
  g_assert_cmpfloat (spread (run, STAGE "SFBcastOpEnd", "time").max, ==, 1.03);
  /* With more calls than VecScatterEnd, this one cannot lie within it. */
  g_assert_cmpstr (all[rs_test_find_path (run, STAGE "SFReduceEnd")].part, ==, "waiting");
}

static void
test_amrex_rows_beyond_the_total (void)
{
  static const char *const rows[] = {
    "Excl. Min\n-----\nf() 1 6 6 6 60%\ng() 1 6 6 6 60%\n",
    "Incl. Min\n-----\nf() 1 12 12 12 120%\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_autoptr (GString) log = cut_log (AMREX, "AMReX (24.05) finalized");
    g_string_append_printf (log, "BEGIN REGION more\nName NCalls %s-----\n", rows[i]);
    g_autoptr (RsRun) run = load_text (log->str);
    g_assert_true (rs_test_has_warning (run, "*take 12.0 s, but the whole run takes only 10.0 s*"));
    g_assert_null (rs_run_role (run, RS_ROLE_EFFICIENCY));
  }
}

/* What is left of the report lists the calls of MPI_Allreduce, 20 of 2.11 ms on rank 1. */
static void
test_mpip_with_rows_missing (void)
{
  g_autoptr (GString) log = cut_log (MPIP, "Barrier              3    0");
  g_autoptr (RsRun) run = load_text (log->str);
  rs_assert_close (rs_test_path_value (run, "mpiP / unlisted MPI calls", "time", 1),
                   0.523 - 20 * 2.11e-3, 1e-9);
  rs_assert_close (rs_test_value (run, 0, "communication", 1), 0.523, 1e-9);
  g_assert_cmpfloat (spread_in (run, RS_VIEW_OWN, "mpiP", "communication").max, <, 1e-12);

  g_autoptr (RsRun) whole = rs_test_load (rs_test_project_path (MPIP));
  for (guint i = 0; i < whole->n_intervals; i++)
    g_assert_cmpstr (whole->intervals[i].name, !=, "unlisted MPI calls");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/petsc/busy-dot-product", test_petsc_busy_dot_product);
  g_test_add_func ("/petsc/events", test_petsc);
  g_test_add_func ("/petsc/fields-that-touch", test_petsc_fields_that_touch);
  g_test_add_func ("/lammps/sections", test_lammps);
  g_test_add_func ("/lammps/phases-are-one-run", test_phases_are_one_run);
  g_test_add_func ("/lammps/thousands-of-phases", test_thousands_of_phases);
  g_test_add_func ("/lammps/many-launches", test_many_launches);
  g_test_add_func ("/gromacs/kinds-of-rank", test_gromacs);
  g_test_add_func ("/gromacs/old-with-pme-ranks", test_old_gromacs_with_pme_ranks);
  g_test_add_func ("/gromacs/old-and-short", test_old_gromacs_too_short_for_its_table);
  g_test_add_func ("/gptl/forerunner", test_forerunner_of_gptl);
  g_test_add_func ("/gptl/trees-and-statistics", test_gptl);
  g_test_add_func ("/gptl/timer-of-several-callers", test_gptl_timer_of_several_callers);
  g_test_add_func ("/amrex/regions", test_amrex);
  g_test_add_func ("/mpip/forms", test_mpip);
  g_test_add_func ("/logs/launchers-and-line-ends", test_launchers_and_line_ends);
  g_test_add_func ("/logs/several-formats", test_several_formats_in_one_log);
  g_test_add_func ("/logs/killed-jobs", test_killed_jobs);
  g_test_add_func ("/logs/cut-short", test_reports_cut_short);
  g_test_add_func ("/logs/limits", test_limits);
  g_test_add_func ("/logs/chosen-classes", test_chosen_classes);
  g_test_add_func ("/petsc/inner-events", test_petsc_inner_events);
  g_test_add_func ("/amrex/rows-beyond-the-total", test_amrex_rows_beyond_the_total);
  g_test_add_func ("/mpip/rows-missing", test_mpip_with_rows_missing);
  return g_test_run ();
}
