#include <math.h>

#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/headline.h"
#include "core/analysis/findings/phrases.h"
#include "support/dvm-file.h"
#include "support/made-up-run.h"
#include "support/run-cli.h"

/* Times left out of an exact interval are 0. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define EXACT(n_ranks, ...) rs_exact_run (n_ranks, (const RsExactInterval[]){ __VA_ARGS__, { 0 } })
#define ABSENT (-1)

static const RsMetric wall = { .id = "time",
                               .unit = RS_UNIT_SECONDS,
                               .role = RS_ROLE_WALL_TIME,
                               .combine = RS_COMBINE_MAX,
                               .flags = RS_METRIC_ADDITIVE };

/* A child of the root, whose time on each of two ranks is all of one kind. */
typedef struct {
  const char *name;
  RsRole role;
  double times[2];
} Region;

static RsBuilder *
start (guint n_ranks)
{
  RsBuilder *builder = rs_builder_new ("test", "Test");
  rs_builder_set_ranks (builder, n_ranks, n_ranks);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "main" });
  return builder;
}

static RsBuilder *
start_with_regions (const Region *regions, guint n)
{
  RsBuilder *builder = start (2);
  for (guint i = 0; i < n; i++)
    rs_builder_add_interval (builder, &(RsIntervalSpec){ .name = regions[i].name });
  double *times = rs_builder_values (builder, rs_builder_add_metric (builder, &wall));
  for (guint i = 0; i < n; i++) {
    RsMetric part = { .id = regions[i].name,
                      .unit = RS_UNIT_SECONDS,
                      .role = regions[i].role,
                      .flags = RS_METRIC_ADDITIVE | RS_METRIC_PART };
    double *values = rs_builder_values (builder, rs_builder_add_metric (builder, &part));
    for (guint slot = 0; slot < 2; slot++) {
      double time = MAX (regions[i].times[slot], 0);
      if (regions[i].times[slot] == ABSENT)
        rs_builder_set_absent (builder, i + 1, slot);
      values[slot] = values[2 * (i + 1) + slot] = times[2 * (i + 1) + slot] = time;
      times[slot] += time;
    }
  }
  return builder;
}

static RsRun *
finish (RsBuilder *builder)
{
  g_autoptr (RsBuilder) owned = builder;
  return rs_builder_finish (owned, NULL);
}

#define REGIONS(...)                                                                               \
  finish (start_with_regions ((const Region[]){ __VA_ARGS__ },                                     \
                              sizeof ((const Region[]){ __VA_ARGS__ }) / sizeof (Region)))

/* Takes the run. `expected` has "KIND SECONDS INTERVAL[ RANKS];" for each finding. */
static void
assert_findings (RsRun *run, const char *expected)
{
  g_autoptr (RsRun) owned = run;
  g_autoptr (GArray) findings = rs_findings_new (owned);
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < findings->len; i++) {
    const RsFinding *finding = &g_array_index (findings, RsFinding, i);
    g_autofree char *ranks = rs_rank_set_to_string (finding->ranks, run);
    g_string_append_printf (text, "%s %g %s%s%s;", rs_finding_kind_id (finding->kind),
                            finding->time, run->intervals[finding->interval].name,
                            finding->ranks != NULL ? " " : "", finding->ranks != NULL ? ranks : "");
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_described (RsRun *run, guint index, const char *pattern)
{
  g_autoptr (GArray) findings = rs_findings_new (run);
  g_assert_cmpuint (index, <, findings->len);
  g_autofree char *text = rs_finding_describe (&g_array_index (findings, RsFinding, index), run);
  rs_assert_matches (text, pattern);
}

static void
test_each_kind (void)
{
  static const struct {
    RsRole role;
    const char *expected;
  } cases[] = {
    { RS_ROLE_WORK, "" },
    { RS_ROLE_COMMUNICATION, "communication 2 loss;" },
    { RS_ROLE_WAITING, "waiting 2 loss;" },
    { RS_ROLE_REPEATED_WORK, "repeated_work 2 loss;" },
    { RS_ROLE_IO, "io 2 loss;" },
    { RS_ROLE_THREADING, "threading 2 loss;" },
    { RS_ROLE_OVERHEAD, "overhead 2 loss;" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_findings (
        REGIONS ({ "solve", RS_ROLE_WORK, { 8, 8 } }, { "loss", cases[i].role, { 2, 2 } }),
        cases[i].expected);
}

static void
test_idle_threads (void)
{
  static const RsLocation threads[] = { { 0, 0, RS_LOCATION_MASTER },
                                        { 1, 0, RS_LOCATION_MASTER },
                                        { 0, 1, RS_LOCATION_WORKER },
                                        { 1, 1, RS_LOCATION_WORKER } };
  RsBuilder *builder = start (2);
  rs_builder_set_locations (builder, threads, 4);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .name = "setup" });
  g_autoptr (RsValues) times = rs_values_new_sparse (2, 0);
  for (guint interval = 0; interval < 2; interval++)
    rs_values_set_row (times, interval, (RsRow){ { NULL, 4 }, (const double[]){ 8, 8, 2, 2 } });
  const RsMetric metrics[] = {
    wall,
    { .id = "work", .role = RS_ROLE_WORK, .flags = RS_METRIC_ADDITIVE | RS_METRIC_PART },
    { .id = "useful", .role = RS_ROLE_USEFUL_TIME, .flags = RS_METRIC_ADDITIVE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
    rs_builder_set_store (builder, rs_builder_add_metric (builder, &metrics[i]), times);
  assert_findings (finish (builder), "serial_work 3 setup;");
}

/* Each master spends 3 s in `setup` and 2 s in MPI while its worker stands idle. The tree has half
 * of each as the mean over the threads, so the findings must say where the other half is. */
static void
test_idle_workers_are_accounted_for (void)
{
  static const char rows[] = "region,rank,thread,own_time\n"
                             "main/loop,0,0,5\nmain/loop,0,1,5\nmain/loop,1,0,5\nmain/loop,1,1,5\n"
                             "main/setup,0,0,3\nmain/setup,1,0,3\n"
                             "main/MPI_Bcast,0,0,2\nmain/MPI_Bcast,1,0,2\n";
  RsRun *run = rs_test_load (rs_test_write ("threads.csv", rows, -1));
  assert_described (run, 0,
                    "Communication takes 2.00 s in MPI_Bcast. This includes 1.00 s in which worker "
                    "threads stand idle meanwhile.");
  assert_described (run, 1,
                    "Threads stand idle for 1.50 s while the master works in setup. Another 1.00 s "
                    "of idle time is counted under other losses.");
  g_autoptr (GArray) findings = rs_findings_new (run);
  g_autoptr (RsHeadline) headline = rs_headline_new (run, findings);
  rs_assert_matches (
      headline->hot_spots,
      "* loop (67%) *. Shares are of the 7.50 s that a thread is active on average; it "
      "is idle for the other 2.50 s.");
  assert_findings (run, "communication 2 MPI_Bcast;serial_work 1.5 setup;");
}

static void
test_gpu_copies (void)
{
  const RsTestDvmRecord record = { .source = "a.fdv",
                                   .width = 1,
                                   .entries = 1,
                                   .cells = { { 0, 0, 1, 10, 0 } },
                                   .gpu_entry = {
                                       .entry = 1, .count = 5, .productive = 2, .lost = 1 } };
  g_autoptr (GByteArray) file =
      rs_test_dvm_file (RS_TEST_STS, (RsTestDvmLayout){ 0 },
                        &(RsTestDvmRank){ .records = &record, .n_records = 1 }, 1);
  assert_findings (rs_test_load (rs_test_write ("sts", file->data, file->len)),
                   "gpu_idle 7 program a.fdv;gpu_copies 3 program a.fdv;");
}

static void
test_severity (void)
{
  static const double losses[] = { 1, 4.5, 5, 9.5, 10 };
  static const RsSeverity severities[] = { RS_SEVERITY_MINOR, RS_SEVERITY_MINOR,
                                           RS_SEVERITY_NOTABLE, RS_SEVERITY_NOTABLE,
                                           RS_SEVERITY_SERIOUS };
  for (guint i = 0; i < G_N_ELEMENTS (losses); i++) {
    g_autoptr (RsRun) run = EXACT (1, { 0, "main", { 100 - losses[i] }, { losses[i] } });
    g_autoptr (GArray) findings = rs_findings_new (run);
    g_assert_cmpuint (findings->len, ==, 1);
    g_assert_cmpint (g_array_index (findings, RsFinding, 0).severity, ==, severities[i]);
  }
  assert_findings (EXACT (1, { 0, "main", { 99.25 }, { 0.75 } }), "");
}

static void
test_blames_the_deepest_once (void)
{
  assert_findings (EXACT (2, { 0, "main", { 1, 1 } }, { 0, "outer", { 1, 1 } },
                          { 1, "inner", { 5, 5 }, { 3, 3 } }),
                   "communication 3 inner;");
}

static void
test_small_losses_join (void)
{
  RsExactInterval many[23] = { { 0, "main", { 90 } }, { 0, "outer" } };
  char names[20][2] = { 0 };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    names[i][0] = (char) ('a' + i);
    many[2 + i] = (RsExactInterval){ 1, names[i], { 0 }, { 0.5 } };
  }
  RsRun *scattered = rs_exact_run (1, many);
  assert_described (scattered, 0, "* in many small places within outer.");
  assert_findings (scattered, "communication 10 outer;");

  RsRun *run = EXACT (1, { 0, "main", { 98.5 } }, { 0, "outer" }, { 1, "a", { 0 }, { 0.75 } },
                      { 1, "b", { 0 }, { 0.75 } });
  assert_described (run, 0, "* in a and b.");
  assert_findings (run, "communication 1.5 a;");
}

static void
test_cause_and_symptom (void)
{
  RsRun *run = EXACT (2, { 0, "main" }, { 0, "sum", { 0 }, { 1, 7 } }, { 0, "solve", { 9, 3 } });
  assert_described (run, 0,
                    "Rank 0 spends 50% longer than the mean in solve. The others wait in sum.");
  assert_findings (run, "load_imbalance 3 solve 0;communication 1 sum;");

  /* Waiting for the end of the run counts too. */
  assert_findings (EXACT (4, { 0, "main" }, { 0, "solve", { 2, 2, 6, 2 } }),
                   "load_imbalance 3 solve 2;");
  /* Imbalances that cancel keep nobody waiting. */
  assert_findings (EXACT (2, { 0, "main" }, { 0, "a", { 9, 3 } }, { 0, "b", { 3, 9 } }), "");
  assert_findings (REGIONS ({ "save", RS_ROLE_IO, { 4, 0 } }, { "sum", RS_ROLE_WAITING, { 0, 4 } }),
                   "io 4 save 0;");
}

/* One rank of 16 does all the work, so the stake is more than any rank spends in `read`. */
static void
test_stake_beyond_the_named_region (void)
{
  g_autoptr (GString) rows =
      g_string_new ("region,rank,own_time\nmain/read,0,8.5\nmain/a,0,0.75\nmain/b,0,0.75\n");
  for (guint rank = 1; rank < 16; rank++)
    g_string_append_printf (rows, "main/MPI_Barrier,%u,10\n", rank);
  RsRun *run = rs_test_load (rs_test_write ("serial.csv", rows->str, -1));
  assert_described (run, 0, "* in read and elsewhere. *");
  assert_findings (run, "load_imbalance 9.375 read 0;");
}

static void
test_intervals_on_some_ranks (void)
{
  assert_findings (REGIONS ({ "serial", RS_ROLE_WORK, { 6, ABSENT } },
                            { "receive", RS_ROLE_COMMUNICATION, { ABSENT, 6 } }),
                   "load_imbalance 3 serial 0;");
  /* Tasks that run side by side are neither an imbalance nor twice the loss. */
  assert_findings (REGIONS ({ "a", RS_ROLE_WORK, { 6, ABSENT } },
                            { "a sends", RS_ROLE_COMMUNICATION, { 4, ABSENT } },
                            { "b", RS_ROLE_WORK, { ABSENT, 6 } },
                            { "b sends", RS_ROLE_COMMUNICATION, { ABSENT, 4 } }),
                   "communication 2 a sends 0;communication 2 b sends 1;");
}

static void
test_callers_merge (void)
{
  assert_findings (EXACT (1, { 0, "main" }, { 0, "write" }, { 1, "send", { 1 }, { 5 } },
                          { 0, "read" }, { 3, "send", { 1 }, { 3 } }),
                   "communication 8 send;");
  g_autoptr (RsRun) run = EXACT (1, { 0, "main" }, { 0, "write" }, { 1, "send", { 1 }, { 5 } },
                                 { 0, "read" }, { 3, "send", { 1 }, { 0.1 } });
  assert_described (run, 0, "* in send, under write.");
}

static void
test_causes_stay_apart (void)
{
  assert_findings (EXACT (4, { 0, "main" }, { 0, "a", { 9, 1, 1, 1 } },
                          { 0, "wait for a", { 0 }, { 0, 8, 8, 8 } }, { 0, "b", { 1, 1, 5, 1 } },
                          { 0, "wait for b", { 0 }, { 4, 4, 0, 4 } }),
                   "load_imbalance 6 a 0;load_imbalance 3 b 2;");
}

static void
test_lists_of_ranks (void)
{
  static const char *const cases[][2] = {
    { "3", "3" },
    { "0-1,4,8-9,12", "0-1, 4, 8-9 and 12" },
    { "0-1,4,8-9,12,14-17", "0-1, 4, 8-9 and 5 others" },
  };
  g_autoptr (RsRun) run = rs_made_up_run ((RsMadeUpShape){ .n_ranks = 20, .n_intervals = 1 });
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (RsRankSet) ranks = rs_rank_set_parse (run, cases[i][0], NULL);
    g_autofree char *text = rs_phrase_ranks (run, ranks);
    g_assert_cmpstr (text, ==, cases[i][1]);
  }
}

static void
test_folding (void)
{
  g_autoptr (RsRun) run =
      EXACT (1, { 0, "main", { 75 } }, { 0, "a", { 0 }, { 14 } }, { 0, "b", { 0 }, { 6 } },
             { 0, "c", { 0 }, { 3 } }, { 0, "d", { 0 }, { 2 } });
  g_autoptr (GArray) findings = rs_findings_new (run);
  g_assert_cmpuint (findings->len, ==, 4);
  g_assert_cmpuint (rs_findings_count_unfolded (findings), ==, 2);
  /* Nothing is known of these but their time, so no advice fits. */
  g_assert_null (rs_finding_advise (&g_array_index (findings, RsFinding, 0), run));
}

static RsRun *
run_with_steps (guint n_steps, double usual, double peak, gboolean are_repeats)
{
  RsBuilder *builder = start (1);
  rs_builder_set_value (builder, rs_builder_add_metric (builder, &wall), 0, 0,
                        (n_steps - 1) * usual + peak);
  rs_builder_set_steps (builder, n_steps, are_repeats);
  double *times = rs_builder_add_step_column (builder, &wall, NULL);
  for (guint step = 0; step < n_steps; step++)
    times[step] = step == 4 ? peak : usual;
  return finish (builder);
}

static void
test_outlying_steps (void)
{
  RsRun *run = run_with_steps (20, 1, 4, FALSE);
  assert_described (run, 0, "1 step is * step 5 takes 4.00× the median.");
  assert_findings (run, "outlying_steps 3 main;");
  assert_findings (run_with_steps (20, 1, 1.4, FALSE), "");
  assert_findings (run_with_steps (1000, 1, 4, FALSE), "");
  assert_findings (run_with_steps (7, 1, 4, FALSE), "");
  assert_findings (run_with_steps (20, 1, 4, TRUE), "");
  assert_findings (run_with_steps (20, 0, 4, FALSE), "");
}

/* 40 steps of 1 s of work and 0.25 s of communication. From step 5 on, `n_slow` steps have `extra`
 * more of the part with this role. */
static RsRun *
run_with_slow_steps (guint n_slow, RsRole role, double extra)
{
  static const RsMetric parts[] = {
    { .id = "work",
      .label = "Work",
      .role = RS_ROLE_WORK,
      .flags = RS_METRIC_ADDITIVE | RS_METRIC_PART | RS_METRIC_USEFUL },
    { .id = "mpi",
      .label = "MPI",
      .role = RS_ROLE_COMMUNICATION,
      .flags = RS_METRIC_ADDITIVE | RS_METRIC_PART },
  };
  RsBuilder *builder = start (1);
  rs_builder_set_value (builder, rs_builder_add_metric (builder, &wall), 0, 0, 50 + n_slow * extra);
  rs_builder_set_steps (builder, 40, FALSE);
  double *times = rs_builder_add_step_column (builder, &wall, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    double *column = rs_builder_add_step_column (builder, &parts[i], NULL);
    double total = 0;
    for (guint step = 0; step < 40; step++) {
      gboolean is_slow = parts[i].role == role && step >= 4 && step < 4 + n_slow;
      column[step] = (i == 0 ? 1 : 0.25) + (is_slow ? extra : 0);
      times[step] += column[step];
      total += column[step];
    }
    rs_builder_set_value (builder, rs_builder_add_metric (builder, &parts[i]), 0, 0, total);
  }
  return finish (builder);
}

static void
test_slow_steps_count_once (void)
{
  RsRun *run = run_with_slow_steps (6, RS_ROLE_COMMUNICATION, 2);
  assert_described (run, 0, "6 steps are * Most of the extra time is in “MPI”.");
  assert_findings (run, "outlying_steps 12 main;communication 10 main;");
  assert_findings (run_with_slow_steps (2, RS_ROLE_WORK, 2),
                   "communication 10 main;outlying_steps 4 main;");
  /* A stretch of steps with more work is a phase of the program, and no loss. */
  assert_findings (run_with_slow_steps (6, RS_ROLE_WORK, 2), "communication 10 main;");
}

static void
test_clocks (void)
{
  static const char log[] = "# Used algorithm: linear\n"
                            "alpha 0.000000 0.000000\nbeta 0.000100 0.000040\n"
                            "gamma 0.000100 -0.002000\ngamma 0.000100 -0.002000\n";
  RsRun *run = rs_test_load (rs_test_write ("clocks.txt", log, -1));
  assert_described (run, 0, "The clock of 1 host is off: gamma (−2.00 ms).");
  g_autoptr (GArray) findings = rs_findings_new (run);
  const RsFinding *finding = &g_array_index (findings, RsFinding, 0);
  g_assert_cmpint (finding->severity, ==, RS_SEVERITY_SERIOUS);
  g_assert_cmpuint (finding->ranks->n_chosen, ==, 2);
  rs_assert_close (finding->time, 0.00204, 1e-9);
  rs_run_unref (run);
}

static void
test_stakes_are_lost_time (void)
{
  guint n_findings = 0;
  for (guint i = 0; i < 200; i++) {
    g_autoptr (RsRun) run = rs_made_up_run ((RsMadeUpShape){
        .seed = (guint32) g_test_rand_int (),
        .n_ranks = (guint) g_test_rand_int_range (1, 12),
        .n_intervals = (guint) g_test_rand_int_range (1, 30),
        .ragged = i % 2 == 0,
    });
    g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
    g_autoptr (GArray) findings = rs_findings_new (run);
    double sum = 0;
    double previous = INFINITY;
    for (guint f = 0; f < findings->len; f++) {
      double time = g_array_index (findings, RsFinding, f).time;
      g_assert_cmpfloat (time, <=, previous);
      sum += previous = time;
    }
    g_assert_cmpuint (findings->len, <=, 10);
    g_assert_cmpfloat (sum, <=,
                       rs_view_run_time (view) *
                           (1 + 1e-9 - rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY)));
    n_findings += findings->len;
  }
  g_assert_cmpuint (n_findings, >, 200);
}

static void
test_examples (void)
{
  g_autoptr (RsRun) weights =
      rs_test_load (rs_test_project_path ("data/examples/jacobi-weights.2x1.sts.gz+"));
  assert_described (weights, 0,
                    "Rank 1 spends 57% longer than the mean in *:35. The others wait in *:26.");
  g_autoptr (RsRun) efficient =
      rs_test_load (rs_test_project_path ("data/examples/jacobi-v2.2x1.sts.gz+"));
  g_autoptr (GArray) findings = rs_findings_new (efficient);
  g_assert_cmpint (g_array_index (findings, RsFinding, 0).severity, ==, RS_SEVERITY_MINOR);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/findings/each-kind", test_each_kind);
  g_test_add_func ("/findings/idle-threads", test_idle_threads);
  g_test_add_func ("/findings/idle-workers-are-accounted-for", test_idle_workers_are_accounted_for);
  g_test_add_func ("/findings/gpu-copies", test_gpu_copies);
  g_test_add_func ("/findings/severity", test_severity);
  g_test_add_func ("/findings/blames-the-deepest-once", test_blames_the_deepest_once);
  g_test_add_func ("/findings/small-losses-join", test_small_losses_join);
  g_test_add_func ("/findings/cause-and-symptom", test_cause_and_symptom);
  g_test_add_func ("/findings/stake-beyond-the-named-region", test_stake_beyond_the_named_region);
  g_test_add_func ("/findings/intervals-on-some-ranks", test_intervals_on_some_ranks);
  g_test_add_func ("/findings/callers-merge", test_callers_merge);
  g_test_add_func ("/findings/causes-stay-apart", test_causes_stay_apart);
  g_test_add_func ("/findings/lists-of-ranks", test_lists_of_ranks);
  g_test_add_func ("/findings/folding", test_folding);
  g_test_add_func ("/findings/outlying-steps", test_outlying_steps);
  g_test_add_func ("/findings/slow-steps-count-once", test_slow_steps_count_once);
  g_test_add_func ("/findings/clocks", test_clocks);
  g_test_add_func ("/findings/stakes-are-lost-time", test_stakes_are_lost_time);
  g_test_add_func ("/findings/examples", test_examples);
  return g_test_run ();
}
