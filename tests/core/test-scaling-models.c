/* Performance models: fitting a formula to a scaling series, and predicting from it. */
#include <math.h>

#include "core/analysis/scaling/forecast.h"
#include "core/tables/compare/scaling-tables.h"
#include "core/tables/write.h"
#include "support/solver-run.h"
#include "support/support.h"

#define N_POINTS 5

static RsModel
fit (const double *values, guint n)
{
  RsSample samples[N_POINTS];
  for (guint i = 0; i < n; i++)
    samples[i] = (RsSample){ 4 << i, values[i] };
  return rs_model_fit (samples, n);
}

static double
time_at (const RsTerm *terms, double x)
{
  double time = 0;
  for (const RsTerm *term = terms; term < terms + RS_MODEL_MOST_TERMS; term++)
    time += term->coefficient * pow (x, term->twelfths / 12.0) * pow (log2 (x), term->logs);
  return time;
}

static void
test_exact_formulas (void)
{
  static const struct {
    RsTerm terms[RS_MODEL_MOST_TERMS];
    const char *readable, *plain;
  } cases[] = {
    { { { 7, 0, 0 } }, "7", "7" },
    { { { 4, 0, 0 }, { 96, -12, 0 } }, "4 + 96 / p", "4 + 96 * p^(-1)" },
    { { { 2.5e-5, 36, 0 } }, "2.5×10⁻⁵ · p³", "2.5e-05 * p^3" },
    { { { 1, 0, 0 }, { 0.5, 6, 2 } }, "1 + 0.5 · √p · log₂(p)²", "1 + 0.5 * p^(1/2) * log2(p)^2" },
    { { { 3, 16, 0 } }, "3 · p^(4/3)", "3 * p^(4/3)" },
    { { { 2, 0, 0 }, { 2000, -12, 0 }, { 0.25, 12, 0 } },
      "2 + 2000 / p + 0.25 · p",
      "2 + 2000 * p^(-1) + 0.25 * p" },
  };
  for (guint c = 0; c < G_N_ELEMENTS (cases); c++) {
    double values[N_POINTS];
    for (guint i = 0; i < N_POINTS; i++)
      values[i] = time_at (cases[c].terms, 4 << i);
    RsModel model = fit (values, N_POINTS);
    g_autofree char *readable = rs_model_describe (&model, "p");
    g_autofree char *plain = rs_model_to_text (&model, "p");
    g_assert_cmpstr (readable, ==, cases[c].readable);
    g_assert_cmpstr (plain, ==, cases[c].plain);
    RsPrediction near = rs_model_predict (&model, 128);
    RsPrediction far = rs_model_predict (&model, 1024);
    rs_assert_close (far.value, time_at (cases[c].terms, 1024), 1e-6);
    g_assert_cmpfloat (near.high / near.low, >, 1);
    g_assert_cmpfloat (far.high / far.low, >, near.high / near.low);
  }
}

static void
test_refusals (void)
{
  g_assert_cmpint (fit ((double[]){ 8, 4, 2 }, 3).state, ==, RS_MODEL_TOO_FEW_POINTS);
  g_assert_cmpint (fit ((double[]){ 0, 0, 1, 2, 4 }, 5).state, ==, RS_MODEL_TOO_FEW_POINTS);
  g_assert_cmpint (fit ((double[]){ 0, 1, 2, 4, 8 }, 5).state, ==, RS_MODEL_FITTED);
  g_assert_cmpint (fit ((double[]){ 8, 4, 2, 1, 0 }, 5).state, ==, RS_MODEL_NO_FIT);
  RsModel zigzag = fit ((double[]){ 1, 20, 1, 20, 1 }, 5);
  g_assert_cmpint (zigzag.state, ==, RS_MODEL_NO_FIT);
  g_assert_true (isnan (rs_model_predict (&zigzag, 128).value));
}

static GPtrArray *
predict (guint most_ranks, char **sentence)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  for (guint ranks = 2; ranks <= most_ranks; ranks *= 2)
    g_ptr_array_add (
        runs,
        rs_solver_run ((RsSolverRun){
            .ranks = ranks, .work = 1024.0 / ranks, .communication = 0.25 * ranks, .rest = 0.01 }));
  g_autoptr (RsScaling) scaling =
      rs_scaling_new (runs, &(RsScalingOptions){ .predict = "1K,32" }, NULL);
  *sentence = rs_scaling_describe_forecast (scaling, 0);
  g_autoptr (RsTable) table = rs_model_table_new (scaling, RS_ALL_SERIES, G_MAXUINT);
  g_autofree char *csv = rs_table_to_string (table, RS_TABLE_CSV);
  g_assert_true (g_str_has_prefix (csv, "series,interval,name,x,predicted,low,high,model,"));
  return rs_test_parse_csv (csv);
}

static void
test_intervals_trade_places (void)
{
  g_autofree char *sentence = NULL;
  g_autoptr (GPtrArray) rows = predict (32, &sentence);
  static const struct {
    const char *name;
    double x, time;
  } expected[] = { { "main", 32, 40.01 },    { "solve", 32, 32 },       { "exchange", 32, 8 },
                   { "main", 1024, 257.01 }, { "exchange", 1024, 256 }, { "solve", 1024, 1 } };
  g_assert_cmpuint (rows->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < rows->len; i++) {
    g_assert_cmpstr (rs_test_cell (rows->pdata[i], "name"), ==, expected[i].name);
    g_assert_cmpfloat (rs_test_number (rows->pdata[i], "x"), ==, expected[i].x);
    rs_assert_close (rs_test_number (rows->pdata[i], "predicted"), expected[i].time, 1e-6);
  }
  g_assert_true (
      g_pattern_match_simple ("At 1024 ranks, *about 257 s*should be that of exchange*", sentence));
}

static void
test_too_few_points (void)
{
  g_autofree char *sentence = NULL;
  g_autoptr (GPtrArray) rows = predict (8, &sentence);
  g_assert_cmpstr (rs_test_cell (rows->pdata[0], "predicted"), ==, "");
  g_assert_cmpstr (rs_test_cell (rows->pdata[0], "model"), ==, "fewer than four points");
  g_assert_true (g_str_has_prefix (sentence, "A model needs four points"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/exact-formulas", test_exact_formulas);
  g_test_add_func ("/model/refusals", test_refusals);
  g_test_add_func ("/model/intervals-trade-places", test_intervals_trade_places);
  g_test_add_func ("/model/too-few-points", test_too_few_points);
  return g_test_run ();
}
