#include <math.h>

#include "core/analysis/scaling/filter.h"
#include "core/base/error.h"
#include "core/tables/compare/scaling-tables.h"
#include "core/tables/write.h"
#include "support/solver-run.h"
#include "support/support.h"

#define ADD(runs, ...) g_ptr_array_add (runs, rs_solver_run ((RsSolverRun){ __VA_ARGS__ }))
#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static RsScaling *
study (const GPtrArray *runs, RsScalingOptions options)
{
  g_autoptr (GError) error = NULL;
  RsScaling *scaling = rs_scaling_new (runs, &options, &error);
  g_assert_no_error (error);
  return scaling;
}

static void
test_strong (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  for (guint ranks = 16; ranks >= 2; ranks /= 2)
    ADD (runs, .ranks = ranks, .work = 96.0 / ranks, .communication = 4);
  g_autoptr (RsScaling) scaling = study (runs, (RsScalingOptions){ 0 });
  const RsScalingPoint *last = &scaling->series[0].points[3];
  g_assert_cmpuint (scaling->n_series, ==, 1);
  g_assert_null (scaling->notes[0]);
  rs_assert_close (last->speedup, 5.2, 1e-12);
  rs_assert_close (last->efficiency, 0.65, 1e-12);
  rs_assert_close (last->ideal, 6.5, 1e-12);
  rs_assert_close (last->computation_scaling, 1.0, 1e-12);
  rs_assert_close (last->global_efficiency, 0.6, 1e-12);
  rs_assert_close (scaling->series[0].amdahl.serial_fraction, 0.04, 1e-9);
  g_assert_cmpfloat (scaling->series[0].amdahl.fraction_error, <, 1e-9);

  g_autoptr (GArray) stalls = rs_scaling_stalls (scaling, 0, 10);
  g_assert_cmpuint (stalls->len, ==, 1);
  g_assert_cmpstr (g_array_index (stalls, RsStall, 0).interval->name, ==, "exchange");
  g_assert_cmpfloat (g_array_index (stalls, RsStall, 0).excess, ==, 3.5);
  g_assert_cmpfloat (g_array_index (stalls, RsStall, 0).scales_to, ==, 2);
  g_autoptr (RsTable) table = rs_stalls_table_new (scaling, RS_ALL_SERIES, 10);
  g_autofree char *text = rs_table_to_string (table, RS_TABLE_TEXT);
  g_assert_true (g_pattern_match_simple ("*Interval *2 ranks *16 ranks *\nexchange*", text));

  g_autoptr (RsScaling) work = study (runs, (RsScalingOptions){ .metric = "test_work" });
  g_assert_cmpfloat (work->series[0].points[3].value.median, ==, 6);
}

/* The error that the fit states should be the scatter of fits to noisy times. */
static void
test_amdahl_error (void)
{
  const guint n_trials = 4000;
  double scatter = 0;
  double stated = 0;
  for (guint trial = 0; trial < n_trials; trial++) {
    RsScalingPoint points[6];
    for (guint i = 0; i < G_N_ELEMENTS (points); i++) {
      points[i] = (RsScalingPoint){ .x = 4U << i };
      points[i].value.median = (5 + 95.0 / points[i].x) * g_test_rand_double_range (0.95, 1.05);
    }
    RsAmdahl fit = rs_amdahl_fit (points, G_N_ELEMENTS (points));
    scatter += pow (fit.serial_fraction - 0.05, 2);
    stated += pow (fit.fraction_error, 2);
  }
  rs_assert_close (sqrt (stated), sqrt (scatter), 0.1);

  const RsScalingPoint rising[] = { { .x = 1, .value.median = 1 },
                                    { .x = 2, .value.median = 2 },
                                    { .x = 4, .value.median = 3 } };
  g_assert_false (rs_amdahl_fit (rising, 3).fitted);
  /* Least squares would find a parallel part here, although the run ends up six times slower. */
  const RsScalingPoint dipping[] = { { .x = 24, .value.median = 179 },
                                     { .x = 384, .value.median = 153 },
                                     { .x = 6144, .value.median = 1110 } };
  g_assert_false (rs_amdahl_fit (dipping, 3).fitted);
}

static GPtrArray *
mixed_runs (void)
{
  GPtrArray *runs = rs_test_runs_new ();
  ADD (runs, .ranks = 2, .work = 8, .facts = "*method=a #cells=1024 host=x");
  ADD (runs, .ranks = 4, .work = 4, .facts = "*method=a #cells=1024 host=x");
  ADD (runs, .ranks = 4, .work = 6, .facts = "*method=a #cells=1024 host=y");
  ADD (runs, .ranks = 4, .work = 10, .facts = "*method=a #cells=2048 host=x");
  ADD (runs, .ranks = 2, .work = 9, .facts = "*method=b #cells=1024 host=x");
  ADD (runs, .path = "lost", .work = 1);
  ADD (runs, .path = "ticking", .ranks = 8, .work = 1, .ticks = TRUE);
  return runs;
}

static void
assert_series (RsScalingOptions options, const char *expected)
{
  g_autoptr (GPtrArray) runs = mixed_runs ();
  g_autoptr (RsScaling) scaling = study (runs, options);
  g_autoptr (GString) found = g_string_new (NULL);
  for (guint s = 0; s < scaling->n_series; s++) {
    g_string_append_printf (found, "[%s]", scaling->series[s].plain_label);
    for (guint i = 0; i < scaling->series[s].n_points; i++)
      g_string_append_printf (found, " %u:%g", scaling->series[s].points[i].ranks,
                              scaling->series[s].points[i].value.median);
  }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_series (void)
{
  assert_series ((RsScalingOptions){ 0 },
                 "[a, cells=1024] 2:8 4:5[a, cells=2048] 4:10[b, cells=1024] 2:9");
  assert_series ((RsScalingOptions){ .weak = TRUE, .where = LIST ("method=a") },
                 "[cells/rank=256] 4:5[cells/rank=512] 2:8 4:10");
  assert_series ((RsScalingOptions){ .group_by = LIST ("host") }, "[x] 2:8.5 4:7[y] 4:6");
  assert_series (
      (RsScalingOptions){ .group_by = LIST ("+host"), .where = LIST ("cells=1K", "method!=b") },
      "[x] 2:8 4:4[y] 4:6");
  assert_series ((RsScalingOptions){ .group_by = (const char *const[]){ NULL },
                                     .where = LIST ("ranks=2", "ranks=3,4.0", "host=x") },
                 "[all runs] 2:8.5 4:7");
}

static void
test_weak_and_notes (void)
{
  g_autoptr (GPtrArray) runs = mixed_runs ();
  g_autoptr (RsScaling) scaling = study (runs, (RsScalingOptions){ .weak = TRUE });
  const RsScalingPoint *last = &scaling->series[1].points[1];
  rs_assert_close (last->efficiency, 0.8, 1e-12);
  rs_assert_close (last->speedup, 1.6, 1e-12);
  rs_assert_close (last->computation_scaling, 0.8, 1e-12);
  g_assert_cmpfloat (last->ideal, ==, 8);
  g_autofree char *notes = g_strjoinv ("\n", scaling->notes);
  g_assert_true (g_pattern_match_simple (
      "*rank count are left out: lost.*unit, are left out: ticking.*differ in host;*", notes));

  g_autoptr (RsTable) points = rs_scaling_table_new (scaling, RS_ALL_SERIES, FALSE);
  g_autoptr (RsTable) repeats = rs_scaling_table_new (scaling, RS_ALL_SERIES, TRUE);
  g_assert_cmpuint (rs_table_get_n_rows (points), ==, 4);
  g_assert_cmpuint (rs_table_get_n_rows (repeats), ==, 5);
}

static void
test_wrong_options (void)
{
  const struct {
    RsScalingOptions options;
    const char *message;
  } cases[] = {
    { { .where = LIST ("method") }, "expected NAME=VALUE*" },
    { { .where = LIST ("colour=red") }, "*they have ranks, format, method, cells, variant, host" },
    { { .where = LIST ("method=c") }, "*the values were a, b" },
    { { .group_by = LIST ("ranks") }, "*cannot also be grouped by it" },
    { { .against = "method" }, "*a number for “method”; *one of these: ranks, cells" },
    { { .predict = "8,-1" }, "*not “-1”" },
    { { .metric = "nonsense" }, "*metric “nonsense”" },
  };
  g_autoptr (GPtrArray) runs = mixed_runs ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (rs_scaling_new (runs, &cases[i].options, &error));
    g_assert_error (error, RS_ERROR, RS_ERROR_USAGE);
    g_assert_true (g_pattern_match_simple (cases[i].message, error->message));
  }
}

static void
assert_note (const RsScaling *scaling, const char *pattern)
{
  g_autofree char *notes = g_strjoinv ("\n", scaling->notes);
  if (!g_pattern_match_simple (pattern, notes))
    g_assert_cmpstr (notes, ==, pattern);
}

static void
test_against_size (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  ADD (runs, .path = "app-5m-np2", .ranks = 2, .work = 10);
  ADD (runs, .path = "app-25m-np2", .ranks = 2, .work = 50);
  ADD (runs, .path = "app-10m-np2", .ranks = 2, .work = 20);
  ADD (runs, .path = "app-10m-np4", .ranks = 4, .work = 10);
  g_autoptr (RsScaling) by_size = study (runs, (RsScalingOptions){ .against = "size" });
  g_assert_cmpuint (by_size->n_series, ==, 2);
  g_assert_cmpstr (by_size->series[0].label, ==, "2 ranks");
  g_assert_cmpfloat (by_size->series[0].points[2].x, ==, 25e6);
  g_assert_true (isnan (by_size->series[0].points[2].efficiency));

  g_autoptr (RsScaling) by_ranks = study (runs, (RsScalingOptions){ .finds_against = TRUE });
  g_assert_cmpuint (by_ranks->n_series, ==, 3);
  g_assert_true (isnan (by_ranks->series[0].points[0].efficiency));
  g_assert_cmpfloat (by_ranks->series[1].points[1].efficiency, ==, 1);

  g_autoptr (RsScaling) found =
      study (runs, (RsScalingOptions){ .finds_against = TRUE, .where = LIST ("ranks=2") });
  g_assert_cmpstr (found->against.id, ==, "size");
  g_assert_cmpstr (found->shared, ==, "2 ranks");
}

static void
test_against_threads (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  ADD (runs, .ranks = 4, .work = 8, .facts = "*threads=2");
  ADD (runs, .ranks = 4, .work = 5, .facts = "*threads=4");
  g_autoptr (RsScaling) more = study (runs, (RsScalingOptions){ .against = "threads" });
  rs_assert_close (more->series[0].points[1].efficiency, 0.8, 1e-12);

  /* The same eight cores, shared out in another way. */
  g_ptr_array_remove_index (runs, 1);
  ADD (runs, .ranks = 2, .work = 5, .facts = "*threads=4");
  g_autoptr (RsScaling) traded = study (runs, (RsScalingOptions){ .against = "threads" });
  g_assert_cmpuint (traded->series[0].n_points, ==, 2);
  g_assert_true (isnan (traded->series[0].points[1].efficiency));
  assert_note (traded, "Along with threads, the runs also change in ranks.");
}

static void
test_size_grows_with_ranks (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  ADD (runs, .path = "np1-size100", .ranks = 1, .work = 8);
  ADD (runs, .path = "np8-size200", .ranks = 8, .work = 10);
  g_autoptr (RsScaling) strong = study (runs, (RsScalingOptions){ 0 });
  g_assert_cmpuint (strong->n_series, ==, 2);
  assert_note (strong, "*also change in size*weak scaling*");
  g_autoptr (RsScaling) weak = study (runs, (RsScalingOptions){ .weak = TRUE });
  g_assert_cmpuint (weak->n_series, ==, 1);
  rs_assert_close (weak->series[0].points[1].efficiency, 0.8, 1e-12);
}

static void
test_scattered_repeats (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  ADD (runs, .path = "np2/run1", .ranks = 2, .work = 10);
  ADD (runs, .path = "np4/run1", .ranks = 4, .work = 5);
  ADD (runs, .path = "np4/run2", .ranks = 4, .work = 6);
  g_autoptr (RsScaling) noisy = study (runs, (RsScalingOptions){ 0 });
  assert_note (noisy, "");
  ADD (runs, .path = "np4/run3", .ranks = 4, .work = 12);
  g_autoptr (RsScaling) scattered = study (runs, (RsScalingOptions){ 0 });
  assert_note (scattered, "*at 4 ranks count as repeats, but range from 5.00 s to 12.0 s*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scaling/strong", test_strong);
  g_test_add_func ("/scaling/amdahl-error", test_amdahl_error);
  g_test_add_func ("/scaling/series", test_series);
  g_test_add_func ("/scaling/weak-and-notes", test_weak_and_notes);
  g_test_add_func ("/scaling/wrong-options", test_wrong_options);
  g_test_add_func ("/scaling/against-size", test_against_size);
  g_test_add_func ("/scaling/against-threads", test_against_threads);
  g_test_add_func ("/scaling/size-grows-with-ranks", test_size_grows_with_ranks);
  g_test_add_func ("/scaling/scattered-repeats", test_scattered_repeats);
  return g_test_run ();
}
