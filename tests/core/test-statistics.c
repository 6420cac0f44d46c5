/* Totals over steps, and distributions over ranks. */
#include <math.h>

#include "core/analysis/distribution.h"
#include "core/analysis/steps.h"
#include "support/made-up-run.h"
#include "support/support.h"

static void
test_any_range_adds_up (void)
{
  g_autoptr (RsRun) run = rs_made_up_run ((RsMadeUpShape){
      .seed = (guint32) g_test_rand_int (), .n_ranks = 3, .n_intervals = 1, .n_steps = 333 });
  g_autoptr (RsRankSet) ranks = rs_rank_set_parse (run, "0,2", NULL);
  const RsMetric *work = rs_metric_set_find (&run->step_columns, "work");
  g_autoptr (RsStepSeries) series = rs_step_series_new (run, ranks, &work, 1);
  for (guint i = 0; i < 300; i++) {
    RsStepRange range = { .first = (guint) g_test_rand_int_range (0, 333) };
    range.end = (guint) g_test_rand_int_range ((int) range.first + 1, 334);
    double sum = 0;
    double max = 0;
    for (guint step = range.first; step < range.end; step++) {
      double mean =
          (rs_test_step_value (run, "work", 0, step) + rs_test_step_value (run, "work", 2, step)) /
          2;
      sum += mean;
      max = MAX (max, mean);
    }
    RsStepSummary summary = rs_step_series_summarise (series, range);
    g_assert_cmpuint (summary.n, ==, range.end - range.first);
    rs_assert_close (summary.sum, sum, 1e-12);
    rs_assert_close (summary.max, max, 1e-12);
    rs_assert_close (rs_steps_total (run, ranks, work, range), sum, 1e-12);
  }
}

static void
test_totals_by_kind_of_column (void)
{
  static const RsMetric columns[] = {
    { .id = "useful", .role = RS_ROLE_USEFUL_TIME, .flags = RS_METRIC_ADDITIVE },
    { .id = "mean",
      .summarises = "useful",
      .combine = RS_COMBINE_MEAN,
      .flags = RS_METRIC_ADDITIVE },
    { .id = "max", .summarises = "useful", .combine = RS_COMBINE_MAX, .flags = RS_METRIC_ADDITIVE },
    { .id = "balance", .role = RS_ROLE_LOAD_BALANCE },
    { .id = "rate" },
  };
  static const double values[][3] = {
    { 1, NAN, 2 }, { 1, 1, 2 }, { 1, 1, 8 }, { 1, 1, 0.25 }, { 2, NAN, 4 },
  };
  static const double totals[] = { 3, 4, 10, 0.4, 3 };
  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL });
  rs_builder_set_steps (builder, 3, FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    rs_builder_add_step_column (builder, &columns[i], g_memdup2 (values[i], sizeof values[i]));
  g_autoptr (RsRun) run = rs_builder_finish (builder, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    g_assert_cmpfloat (rs_steps_total (run, NULL, run->step_columns.items[i], (RsStepRange){ 0 }),
                       ==, totals[i]);
  g_assert_true (
      isnan (rs_steps_total (run, NULL, run->step_columns.items[0], (RsStepRange){ 1, 2 })));

  RsStepRange range;
  g_assert_true (rs_step_range_parse (run, "2-3", &range, NULL));
  g_assert_true (range.first == 1 && range.end == 3);
  static const char *const wrong[] = { "", "0", "4", "3-2", "1-", "-2", "1-2-3" };
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_false (rs_step_range_parse (run, wrong[i], &range, NULL));
}

static void
test_distribution (void)
{
  const double values[] = { 5, 100, NAN, 3, 4, -50, 6, 7, INFINITY };
  g_auto (RsDistribution) box = rs_distribution_of (values, G_N_ELEMENTS (values));
  const double actual[] = { box.min,    box.low_whisker,    box.lower_quartile,
                            box.median, box.upper_quartile, box.high_whisker,
                            box.max,    box.n_low_outliers, box.n_high_outliers };
  const double expected[] = { -50, 3, 3.5, 5, 6.5, 7, 100, 1, 1 };
  g_assert_cmpmem (actual, sizeof actual, expected, sizeof expected);
  g_assert_cmpuint (box.slots->len, ==, 7);
  g_assert_cmpuint (g_array_index (box.slots, guint, 6), ==, 1);

  g_auto (RsDistribution) even = rs_distribution_of ((const double[]){ 1, 1, 1, 1, 1 + 1e-12 }, 5);
  g_assert_cmpuint (even.n_high_outliers, ==, 0);
  g_auto (RsDistribution) empty = rs_distribution_of (values + 2, 1);
  g_assert_true (isnan (empty.median));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steps/any-range-adds-up", test_any_range_adds_up);
  g_test_add_func ("/steps/totals-by-kind-of-column", test_totals_by_kind_of_column);
  g_test_add_func ("/distribution/box", test_distribution);
  return g_test_run ();
}
