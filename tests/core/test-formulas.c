/* Metrics that the user defines. */
#include <math.h>

#include "core/analysis/steps.h"
#include "core/model/builder.h"
#include "core/model/definition.h"
#include "support/run-cli.h"

#define TEXTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
add_counter (RsBuilder *builder, RsMetric descriptor, const double values[6])
{
  descriptor.flags = descriptor.role == RS_ROLE_CALLS ? RS_METRIC_EXCLUSIVE : RS_METRIC_ADDITIVE;
  RsMetric *metric = rs_builder_add_metric (builder, &descriptor);
  for (guint i = 0; i < 6; i++)
    rs_builder_set_value (builder, metric, i / 2, i % 2, values[i]);
  /* The intervals' values also serve as three steps. */
  double *steps = rs_builder_add_step_column (builder, &descriptor, NULL);
  for (guint i = 0; i < 6; i++)
    steps[i % 2 * 3 + i / 2] = values[i];
}

/* On two ranks, main calls `kernel` in two places. Values go by interval, then by rank. */
static RsRun *
run_with (const char *const *definitions)
{
  g_autoptr (RsBuilder) builder = rs_builder_new ("made-up", "Made up");
  rs_builder_set_ranks (builder, 2, 2);
  rs_builder_set_steps (builder, 3, FALSE);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ RS_NO_INTERVAL, .name = "main" });
  rs_builder_add_interval (builder, &(RsIntervalSpec){ 0, .name = "kernel" });
  rs_builder_add_interval (builder, &(RsIntervalSpec){ 0, .name = "kernel" });
  add_counter (builder,
               (RsMetric){ "span", .unit = RS_UNIT_SECONDS, RS_COMBINE_MAX, RS_ROLE_WALL_TIME },
               (double[]){ 10, 10, 2, 6, 4, 0 });
  add_counter (builder, (RsMetric){ "visits", .unit = RS_UNIT_COUNT, .role = RS_ROLE_CALLS },
               (double[]){ 1, 1, 1, 15, 4, 0 });
  add_counter (builder, (RsMetric){ "PAPI_TOT_INS", .unit = RS_UNIT_COUNT },
               (double[]){ 100, 200, 30, 90, 10, 0 });
  add_counter (builder, (RsMetric){ "PAPI_TOT_CYC", .unit = RS_UNIT_COUNT },
               (double[]){ 50, 150, 10, 90, 20, 0 });
  add_counter (builder, (RsMetric){ "bytes-out", .unit = RS_UNIT_BYTES },
               (double[]){ 64, 64, 16, 48, 0, 0 });
  rs_builder_set_definitions (builder, definitions);
  return rs_builder_finish (builder, NULL);
}

static void
test_ratio_of_sums (void)
{
  g_autoptr (RsRun) run = run_with (TEXTS ("ipc"));
  const RsMetric *ipc = rs_run_find_metric (run, "ipc");
  g_assert_cmpfloat (rs_test_value (run, 1, "ipc", 0), ==, 3);
  g_assert_cmpfloat (rs_test_value (run, 1, "ipc", 1), ==, 1);
  g_assert_cmpfloat (rs_test_value (run, 1, "ipc", RS_TEST_ALL_RANKS), ==, 1.2);
  g_assert_true (isnan (rs_test_value (run, 2, "ipc", 1)));
  g_assert_cmpfloat (rs_test_value (run, 2, "ipc", RS_TEST_ALL_RANKS), ==, 0.5);

  g_autoptr (RsView) all = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  g_autoptr (RsView) own = rs_view_new (run, NULL, RS_VIEW_OWN);
  g_autoptr (RsView) flat = rs_view_new (run, NULL, RS_VIEW_FLAT);
  g_autoptr (RsRankSet) second = rs_rank_set_parse (run, "1", NULL);
  g_autoptr (RsView) chosen = rs_view_new (run, second, RS_VIEW_INCLUSIVE);
  g_assert_cmpfloat (rs_view_mean (all, 1, ipc), ==, 1.2);
  g_assert_cmpfloat (rs_view_spread (all, 1, ipc).mean, ==, 1.2);
  g_assert_cmpfloat (rs_view_spread (all, 1, ipc).max, ==, 3);
  g_assert_cmpfloat (rs_view_value (own, 0, ipc), ==, 170.0 / 80);
  g_assert_cmpfloat (rs_view_value (flat, 1, ipc), ==, 130.0 / 120);
  g_assert_cmpfloat (rs_view_value (chosen, 1, ipc), ==, 1);
}

static void
test_steps (void)
{
  g_autoptr (RsRun) run = run_with (TEXTS ("ipc"));
  const RsMetric *ipc = rs_metric_set_find (&run->step_columns, "ipc");
  g_autoptr (RsStepSeries) series = rs_step_series_new (run, NULL, &ipc, 1);
  RsStepRange last_two = { 1, 3 };
  g_assert_cmpfloat (rs_test_step_value (run, "ipc", 0, 1), ==, 3);
  g_assert_cmpfloat (rs_step_series_get (series, 1), ==, 1.2);
  rs_assert_close (rs_step_series_total (series, last_two), 130.0 / 120, 1e-12);
  rs_assert_close (rs_steps_total (run, NULL, ipc, last_two), 130.0 / 120, 1e-12);
}

static void
test_arithmetic_and_units (void)
{
  static const struct {
    const char *definition;
    double value; /* in the first kernel, over both ranks */
    RsUnit unit;
    gboolean adds_up;
  } cases[] = {
    { "x = time / calls", 0.5, RS_UNIT_SECONDS, FALSE },
    { "x=\"bytes-out\"/time", 8, RS_UNIT_BYTES_PER_SECOND, FALSE },
    { "x=\"bytes-out\"/visits", 4, RS_UNIT_BYTES, FALSE },
    { "x=PAPI_TOT_INS-PAPI_TOT_CYC", 20, RS_UNIT_COUNT, TRUE },
    { "x=PAPI_TOT_INS-PAPI_TOT_CYC-time", 12, RS_UNIT_NUMBER, TRUE },
    { "x=time*1e3", 8000, RS_UNIT_NUMBER, TRUE },
    { "x=-time/.5/2", -8, RS_UNIT_NUMBER, TRUE },
    { "x=1+2*time/calls", 2, RS_UNIT_NUMBER, FALSE },
    { "x=(1+2)*-(time-calls)", 24, RS_UNIT_NUMBER, FALSE },
    { "x=1/ipc*12", 10, RS_UNIT_NUMBER, FALSE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i].definition);
    g_autoptr (RsRun) run = run_with (TEXTS ("ipc", cases[i].definition));
    const RsMetric *metric = rs_run_find_metric (run, "x");
    rs_assert_close (rs_test_value (run, 1, "x", RS_TEST_ALL_RANKS), cases[i].value, 1e-12);
    g_assert_cmpint (metric->unit, ==, cases[i].unit);
    g_assert_cmpint (rs_metric_adds_up (metric), ==, cases[i].adds_up);
  }
}

static void
test_mistakes (void)
{
  static const char *const cases[][3] = {
    { "x=time/cals", "cals", "there is no metric*" },
    { "x=time//calls", "/", "expected a metric*" },
    { "x=time/", "", "expected a metric*" },
    { "x=2*(time", "(", "*bracket is not closed" },
    { "x=(time calls)", "calls", "expected +*" },
    { "x=time)", ")", "expected +*" },
    { "x=time×2", "×", "expected +*" },
    { "x=2time", "2time", "*not a number" },
    { "x=1e999*time", "1e999", "*not a number" },
    { "x=\"time", "\"", "*quote is not closed" },
    { "x=1+2", "1+2", "*names no metric" },
    { "time/calls", "time", "*name of a column*" },
    { "visits=time", "visits", "*already is*" },
    { "=time", "=", "expected a name*" },
    { "", "", "expected a name*" },
    { "x", "", "expected “=”*" },
    { "flop_rate", "flop_rate", "*PAPI_FP_OPS*" },
  };
  g_autoptr (RsRun) run = run_with (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (RsMistake) mistake = { 0 };
    g_assert_false (rs_definition_suits (cases[i][0], run, &mistake));
    g_autofree char *marked = g_strndup (cases[i][0] + mistake.start, mistake.length);
    g_assert_cmpstr (marked, ==, cases[i][1]);
    rs_assert_matches (mistake.message, cases[i][2]);
  }
}

static void
test_any_text_is_read_or_refused (void)
{
  static const char *const pieces[] = { "time", "ipc", "(", "(", ")", "+", "-",
                                        "*",    "/",   "2", "0", "é", " ", "\"" };
  g_autoptr (RsRun) run = run_with (TEXTS ("ipc"));
  guint n_accepted = 0;
  for (guint i = 0; i < 20000; i++) {
    g_autoptr (GString) text = g_string_new ("x=");
    for (int n = g_test_rand_int_range (0, 10); n > 0; n--)
      g_string_append (text, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
    g_auto (RsMistake) mistake = { 0 };
    gboolean is_accepted = rs_definition_suits (text->str, run, &mistake);
    n_accepted += is_accepted;
    g_assert_cmpint (is_accepted, ==, mistake.message == NULL);
    g_assert_true (g_utf8_validate (text->str + mistake.start, (gssize) mistake.length, NULL));
  }
  g_assert_true (n_accepted > 100 && n_accepted < 10000);

  for (const char *const *piece = TEXTS ("(", "ipc+"); *piece != NULL; piece++) {
    g_autoptr (GString) text = g_string_new ("x=");
    while (text->len < 1000000)
      g_string_append (text, *piece);
    g_auto (RsMistake) mistake = { 0 };
    g_assert_false (rs_definition_suits (text->str, run, &mistake));
    g_assert_cmpstr (mistake.message, ==, "the formula is too long");
  }
}

#define JACOBI "jacobi-weights.2x1.sts.gz+"

/* Each of DVM's ranks holds half of a call that both made. */
static void
test_calls_that_ranks_share (void)
{
  const char *examples = rs_test_project_path ("data/examples");
  g_autoptr (GPtrArray) rows = rs_run_cli_csv (examples, "tree --define time_per_call " JACOBI);
  for (guint i = 0; i < rows->len; i++)
    rs_assert_close (rs_test_number (rows->pdata[i], "time_per_call"),
                     rs_test_number (rows->pdata[i], "mean_time") /
                         rs_test_number (rows->pdata[i], "calls"),
                     1e-12);
  g_assert_cmpuint (rows->len, >, 5);
}

static void
test_command_line_points_at_mistakes (void)
{
  const char *examples = rs_test_project_path ("data/examples");
  g_auto (RsPrinted) typo = rs_run_cli (examples, 2, "tree --define 'é=time/cals' " JACOBI);
  rs_assert_matches (typo.err, "*no metric “cals”\n  é=time/cals\n         ^^^^\n* has *");
  g_assert_cmpstr (typo.out, ==, "");
  g_auto (RsPrinted) twice = rs_run_cli (examples, 2, "runs --define x=time --define x=calls .");
  rs_assert_matches (twice.err, "*“x” is defined twice*");
  g_auto (RsPrinted) some =
      rs_run_cli (examples, 0, "tree --define x=span probe-allreduce " JACOBI);
  rs_assert_matches (some.err, "*" JACOBI ": warning: “x=span” is left out*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formulas/ratio-of-sums", test_ratio_of_sums);
  g_test_add_func ("/formulas/steps", test_steps);
  g_test_add_func ("/formulas/arithmetic-and-units", test_arithmetic_and_units);
  g_test_add_func ("/formulas/mistakes", test_mistakes);
  g_test_add_func ("/formulas/any-text-is-read-or-refused", test_any_text_is_read_or_refused);
  g_test_add_func ("/formulas/calls-that-ranks-share", test_calls_that_ranks_share);
  g_test_add_func ("/formulas/command-line-points-at-mistakes",
                   test_command_line_points_at_mistakes);
  return g_test_run ();
}
