#include <math.h>

#include "core/analysis/compare/labels.h"
#include "core/base/error.h"
#include "core/tables/compare/compare-tables.h"
#include "core/tables/write.h"
#include "support/made-up-run.h"
#include "support/solver-run.h"
#include "support/support.h"

#define RUN(...) rs_solver_run ((RsSolverRun){ __VA_ARGS__ })

/* These two take ownership of the runs. */
static void
add_experiment (RsComparisonSpec *spec, const char *label, RsRun *run)
{
  g_ptr_array_add (rs_comparison_spec_add (spec, label)->runs, run);
}

static RsComparison *
compare (RsRun *base, RsRun *other, const char *metric)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  add_experiment (spec, "old", base);
  add_experiment (spec, "new", other);
  spec->metric = g_strdup (metric);
  spec->elapsed = 100;
  g_autoptr (GError) error = NULL;
  RsComparison *comparison = rs_comparison_new (spec, &error);
  g_assert_no_error (error);
  return comparison;
}

static void
assert_labels (const char *expected, RsRun *a, RsRun *b, RsRun *c)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  RsRun *given[] = { a, b, c };
  for (guint i = 0; i < 3 && given[i] != NULL; i++)
    g_ptr_array_add (runs, given[i]);
  g_autoptr (RsSettings) settings = rs_settings_of (runs);
  g_auto (GStrv) labels = rs_name_runs (settings, runs);
  g_autofree char *joined = g_strjoinv ("|", labels);
  g_assert_cmpstr (joined, ==, expected);
}

static void
assert_note (const RsComparison *comparison, const char *pattern)
{
  g_autofree char *notes = g_strjoinv ("\n", comparison->notes);
  if (!g_pattern_match_simple (pattern, notes))
    g_assert_cmpstr (notes, ==, pattern);
}

static void
test_labels (void)
{
  assert_labels ("1 rank|2 ranks", RUN (.ranks = 1, .facts = "*p=x grid=1"),
                 RUN (.ranks = 2, .facts = "*p=x grid=2"), NULL);
  assert_labels ("isend · two=no|isend · two=yes|replay", RUN (.facts = "*method=isend *two=no"),
                 RUN (.facts = "*method=isend *two=yes"), RUN (.facts = "*method=replay *two=no"));
  assert_labels ("buffer=10|buffer=20|buffer=40", RUN (.facts = "~job=1 build=1 buffer=10"),
                 RUN (.facts = "~job=2 build=1 buffer=20"),
                 RUN (.facts = "~job=3 build=2 buffer=40"));
  assert_labels ("t-np-base · 2 ranks|t-np-light · 2 ranks|run · 4 ranks",
                 RUN (.path = "t-np-base.log", .ranks = 2),
                 RUN (.path = "t-np-light.log", .ranks = 2), RUN (.ranks = 4));
  assert_labels ("n=4096|n=10k|n=2M", RUN (.facts = "*n=4096"), RUN (.facts = "*n=10000"),
                 RUN (.facts = "*n=2097152"));
  assert_labels ("blast · 4 ranks|kripke · 8 ranks", RUN (.ranks = 4, .facts = "*program=blast"),
                 RUN (.path = "kripke", .ranks = 8), NULL);
  assert_labels ("a.log|a.txt", RUN (.path = "a.log"), RUN (.path = "a.txt"), NULL);
  assert_labels ("old|new", RUN (.path = "/r/old/out/sts.gz+"), RUN (.path = "/r/new/out/sts.gz+"),
                 NULL);
  assert_labels ("a.log|a.log #2|a.log #3", RUN (.path = "a.log"), RUN (.path = "a.log"),
                 RUN (.path = "a.log"));
}

static void
test_single_runs (void)
{
  g_autoptr (RsComparison) comparison = compare (
      RUN (.ranks = 2, .work = 8, .communication = 2, .facts = "*n=1 same=1"),
      RUN (.ranks = 2, .work = 7, .communication = 8, .rest = 1, .facts = "*n=2 same=1"), NULL);
  g_autoptr (RsTable) table = rs_compare_table_new (comparison, 0, 1);
  g_autofree char *csv = rs_table_to_string (table, RS_TABLE_CSV);
  g_assert_true (g_pattern_match_simple (
      "run,interval,level,name,status,base_line,line,base_time,time,delta,ratio,verdict,change,*\n"
      "new,0,0,main,matched,,,10,16,6,1.6,,slower,*",
      csv));
  g_assert_cmpint (rs_comparison_change (comparison, 1, 1).trend, ==, RS_TREND_BETTER);

  g_autofree char *summary = rs_comparison_summary (comparison);
  g_assert_cmpstr (summary, ==,
                   "“new” takes 16.0 s against 10.0 s for “old” (+60.0%), led by "
                   "“messages” (+6.00 s); the own time of exchange changed most (+6.00 s).");
  RsWaterfall fall = rs_comparison_waterfall (comparison, 0, 1);
  g_assert_cmpuint (fall.n_steps, ==, 3);
  g_assert_cmpfloat (fall.steps[0].end, ==, 9);
  g_assert_cmpfloat (fall.steps[1].end, ==, 15);
  g_assert_cmpfloat (fall.steps[2].value, ==, 1);

  g_autoptr (RsTable) facts = rs_differing_facts_table_new (comparison);
  g_assert_cmpuint (rs_table_get_n_rows (facts), ==, 1);
  g_assert_cmpstr (rs_table_get_cell (facts, 0, 2).text, ==, "2");
}

static void
test_levels (void)
{
  g_autoptr (RsComparison) comparison = compare (RUN (.work = 8), RUN (.work = 7), NULL);
  /* The root has two children, and 0 levels stands for all. */
  const guint n_rows[] = { 3, 1, 3 };
  for (guint n_levels = 0; n_levels < G_N_ELEMENTS (n_rows); n_levels++) {
    g_autoptr (RsTable) tree = rs_compare_table_new (comparison, 0, n_levels);
    g_autoptr (RsTable) wide = rs_side_by_side_table_new (comparison, 0, n_levels);
    g_assert_cmpuint (rs_table_get_n_rows (tree), ==, n_rows[n_levels]);
    g_assert_cmpuint (rs_table_get_n_rows (wide), ==, n_rows[n_levels]);
  }
}

static void
test_waterfall_adds_up (void)
{
  for (guint trial = 0; trial < 20; trial++) {
    g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
    for (guint experiment = 0; experiment < 2; experiment++) {
      GPtrArray *runs = rs_comparison_spec_add (spec, NULL)->runs;
      for (int repeat = g_test_rand_int_range (1, 5); repeat > 0; repeat--)
        g_ptr_array_add (runs,
                         rs_made_up_run ((RsMadeUpShape){ .seed = (guint32) g_test_rand_int (),
                                                          .n_ranks = 3 + experiment,
                                                          .n_intervals = 8,
                                                          .ragged = TRUE }));
    }
    g_autoptr (RsComparison) comparison = rs_comparison_new (spec, NULL);
    for (guint row = 0; row < comparison->n_rows; row++) {
      RsWaterfall fall = rs_comparison_waterfall (comparison, row, 1);
      double level = fall.from;
      for (guint i = 0; i < fall.n_steps; i++) {
        const RsWaterfallStep *step = &fall.steps[i];
        g_assert_cmpfloat (step->start, ==, level);
        g_assert_cmpfloat_with_epsilon (step->end - level, step->value - step->base, 1e-9);
        level = step->end;
      }
      g_assert_cmpfloat (level, ==, fall.to);
      g_assert_cmpfloat (fall.to - fall.from, ==, rs_comparison_change (comparison, row, 1).delta);
    }
  }
}

static GArray *
random_samples (void)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));
  for (int n = g_test_rand_int_range (1, 25); n > 0; n--) {
    double value =
        g_test_rand_bit () ? g_test_rand_int_range (1, 4) : g_test_rand_double_range (1, 4);
    g_array_append_val (samples, value);
  }
  rs_samples_sort (samples);
  return samples;
}

static void
test_interval_against_all_pairs (void)
{
  for (guint trial = 0; trial < 300; trial++) {
    g_autoptr (GArray) base = random_samples ();
    g_autoptr (GArray) other = random_samples ();
    g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (double));
    for (guint i = 0; i < base->len * other->len; i++) {
      double change = g_array_index (other, double, i / base->len) /
                          g_array_index (base, double, i % base->len) -
                      1;
      g_array_append_val (pairs, change);
    }
    rs_samples_sort (pairs);
    long k =
        lround (pairs->len / 2.0 - 1.96 * sqrt (pairs->len * (base->len + other->len + 1) / 12.0));
    double low = 0;
    double high = 0;
    g_assert_cmpint (rs_change_interval (base, other, &low, &high), ==, k >= 1);
    if (k >= 1) {
      g_assert_cmpfloat (low, ==, g_array_index (pairs, double, k - 1));
      g_assert_cmpfloat (high, ==, g_array_index (pairs, double, pairs->len - k));
    }
  }
}

static void
test_verdicts (void)
{
  static const double base[] = { 98, 99, 100, 101, 102 };
  static const struct {
    double times[5];
    guint n;
    const char *facts;
    RsVerdict verdict;
    RsTrend trend;
    guint n_regressions;
  } cases[] = {
    { { 99, 100, 101, 102, 103 }, 5, "!delay=1", RS_VERDICT_PASS, RS_TREND_NOISE, 0 },
    { { 104, 105, 106, 107, 108 }, 5, "!delay=1", RS_VERDICT_PASS, RS_TREND_WORSE, 0 },
    { { 50, 51, 52, 53, 54 }, 5, "!delay=1", RS_VERDICT_PASS, RS_TREND_BETTER, 0 },
    { { 110, 113, 116, 117, 120 }, 5, "!delay=1", RS_VERDICT_INCONCLUSIVE, RS_TREND_WORSE, 0 },
    { { 130, 131, 132, 133, 134 }, 5, "!delay=1", RS_VERDICT_FAIL, RS_TREND_WORSE, 1 },
    { { 130 }, 1, "!delay=1", RS_VERDICT_TOO_FEW_REPEATS, RS_TREND_WORSE, 1 },
    { { 101 }, 1, "!delay=1", RS_VERDICT_TOO_FEW_REPEATS, RS_TREND_NOISE, 0 },
    { { 50, 51, 52, 53, 54 }, 5, "!delay=2", RS_VERDICT_INCONCLUSIVE, RS_TREND_BETTER, 0 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (RsComparison) comparison =
        compare (RUN (.rest = 1, .repeats = base, .n_repeats = 5, .facts = "!delay=1"),
                 RUN (.rest = 1, .repeats = cases[i].times, .n_repeats = cases[i].n,
                      .facts = cases[i].facts),
                 NULL);
    RsChange change = rs_comparison_change (comparison, 0, 1);
    g_assert_cmpint (change.verdict, ==, cases[i].verdict);
    g_assert_cmpint (change.trend, ==, cases[i].trend);
    g_assert_cmpfloat (change.base.median, ==, 100);
    g_autoptr (GArray) regressions = rs_comparison_regressions (comparison, 0, 0.15, 0.01);
    g_assert_cmpuint (regressions->len, ==, cases[i].n_regressions);
    assert_note (comparison, g_str_equal (cases[i].facts, "!delay=1") ? "" : "*must be the same*");
  }
}

static void
test_regressions (void)
{
  g_autoptr (RsComparison) tiny = compare (RUN (.work = 100, .communication = 0.1),
                                           RUN (.work = 100, .communication = 0.5), NULL);
  g_autoptr (GArray) ignored = rs_comparison_regressions (tiny, 0, 0.1, RS_DEFAULT_MIN_SHARE);
  g_autoptr (GArray) found = rs_comparison_regressions (tiny, 0, 0.1, 0);
  g_assert_cmpuint (ignored->len, ==, 0);
  g_assert_cmpuint (found->len, ==, 1);
  g_assert_cmpuint (g_array_index (found, RsRowChange, 0).row, ==, 2);

  g_autoptr (RsComparison) efficiency =
      compare (RUN (.ranks = 1, .work = 9, .communication = 1),
               RUN (.ranks = 1, .work = 9, .communication = 9), "efficiency");
  g_autoptr (GArray) fallen = rs_comparison_regressions (efficiency, 0, 0.1, 0);
  g_assert_cmpuint (fallen->len, ==, 1);
  g_assert_cmpstr (rs_trend_word (RS_TREND_WORSE, efficiency->measure.metric).id, ==, "lower");
}

static void
test_formats_and_units (void)
{
  g_autoptr (RsComparison) mixed =
      compare (RUN (.work = 2, .communication = 1),
               RUN (.format = "other", .work = 2, .communication = 4), "test_messages");
  g_assert_cmpfloat (rs_comparison_change (mixed, 0, 1).ratio, ==, 4);
  g_assert_cmpstr (mixed->aligned_runs->kinds[1].id, ==, "communication");
  g_assert_cmpfloat (rs_aligned_runs_breakdown (mixed->aligned_runs, 0, 1).parts[1], ==, 4);
  assert_note (mixed, "*different formats*");

  g_autoptr (RsComparison) ticks =
      compare (RUN (.work = 2), RUN (.work = 2e9, .ticks = TRUE), NULL);
  g_assert_true (isnan (rs_comparison_change (ticks, 0, 1).delta));
  g_assert_cmpuint (rs_comparison_waterfall (ticks, 0, 1).n_steps, ==, 0);
  g_assert_true (isnan (rs_aligned_runs_breakdown (ticks->aligned_runs, 0, 1).whole));
  assert_note (ticks, "*ticks cannot be compared*“new”*");

  g_autoptr (RsComparison) unrelated =
      compare (rs_made_up_run ((RsMadeUpShape){ .n_ranks = 1, .n_intervals = 3 }),
               RUN (.work = 2, .ticks = TRUE), NULL);
  for (guint row = 0; row < unrelated->n_rows; row++)
    g_assert_true (isnan (rs_comparison_change (unrelated, row, 1).delta));

  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  add_experiment (spec, "old", RUN (.work = 2));
  add_experiment (spec, "new", RUN (.work = 3));
  g_autoptr (GError) error = NULL;
  spec->metric = g_strdup ("nonsense");
  g_assert_null (rs_comparison_new (spec, &error));
  g_assert_error (error, RS_ERROR, RS_ERROR_USAGE);
}

static RsRun *
clocks (double offset, const char *last_host)
{
  g_autoptr (RsBuilder) builder = rs_builder_new ("clocks", "Clocks");
  rs_builder_set_origin (builder, "clocks", NULL);
  rs_builder_set_ranks (builder, 3, 3);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "all" });
  RsMetric *offsets = rs_builder_add_metric (builder, &(RsMetric){ .id = "offset",
                                                                   .label = "Offset",
                                                                   .unit = RS_UNIT_SECONDS,
                                                                   .role = RS_ROLE_CLOCK_OFFSET,
                                                                   .flags = RS_METRIC_SIGNED });
  RsMetric *doubts =
      rs_builder_add_metric (builder, &(RsMetric){ .id = "doubt",
                                                   .label = "Doubt",
                                                   .unit = RS_UNIT_SECONDS,
                                                   .role = RS_ROLE_CLOCK_UNCERTAINTY });
  const char *hosts[] = { "a", "b", last_host };
  for (guint slot = 0; slot < 3; slot++) {
    rs_builder_set_rank (builder, slot, (int) slot, hosts[slot]);
    rs_builder_set_value (builder, offsets, 0, slot, offset * slot);
    rs_builder_set_value (builder, doubts, 0, slot, 0.125 * slot);
  }
  return rs_builder_finish (builder, NULL);
}

static void
test_drift (void)
{
  g_autoptr (RsComparison) comparison = compare (clocks (1, "c"), clocks (-2, "d"), NULL);
  g_autofree char *summary = rs_comparison_summary (comparison);
  g_assert_cmpstr (summary, ==,
                   "From “old” to “new”, the clock of rank 1 (b) drifted most: "
                   "−3.00 s ± 250 ms, or −30.0 ms per second.");
  g_autoptr (RsTable) table = rs_rank_changes_table_new (comparison, 0, RS_ALL_EXPERIMENTS);
  g_autofree char *csv = rs_table_to_string (table, RS_TABLE_CSV);
  g_assert_true (
      g_pattern_match_simple ("*new,1,b,1,-2,-3,0.25,-0.03,0.0025*new,2,d,2,-4,,,,*", csv));
  assert_note (comparison, "*other hosts*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compare/labels", test_labels);
  g_test_add_func ("/compare/single-runs", test_single_runs);
  g_test_add_func ("/compare/levels", test_levels);
  g_test_add_func ("/compare/waterfall-adds-up", test_waterfall_adds_up);
  g_test_add_func ("/compare/interval-against-all-pairs", test_interval_against_all_pairs);
  g_test_add_func ("/compare/verdicts", test_verdicts);
  g_test_add_func ("/compare/regressions", test_regressions);
  g_test_add_func ("/compare/formats-and-units", test_formats_and_units);
  g_test_add_func ("/compare/drift", test_drift);
  return g_test_run ();
}
