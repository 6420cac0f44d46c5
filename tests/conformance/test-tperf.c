/* Every column of the expected tables of the tperf samples. */
#include <math.h>
#include <string.h>

#include "support/support.h"

#define TOLERANCE 1e-12

static double
fact_number (const RsRun *run, const char *id)
{
  const RsFact *fact = rs_run_find_fact (run, id);
  return fact != NULL ? g_ascii_strtod (fact->value, NULL) : NAN;
}

static double
method_number (const RsRun *run)
{
  static const char *const methods[] = { "allgather", "isend", "multicast", "replay" };
  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    if (g_str_equal (methods[i], rs_run_find_fact (run, "method")->value))
      return i;
  return NAN;
}

static double
actual_value (RsRun *run, const char *column)
{
  if (g_str_equal (column, "method"))
    return method_number (run);
  if (g_str_equal (column, "ranks"))
    return run->rank_count;
  if (g_str_equal (column, "header_runtime_s"))
    return fact_number (run, "runtime");
  if (g_str_equal (column, "header_stdinit_s"))
    return fact_number (run, "stdinit_time");

  if (g_str_has_prefix (column, "oracle_"))
    column += strlen ("oracle_");
  g_autofree char *id =
      g_strndup (column, strlen (column) - (g_str_has_suffix (column, "_s") ? 2 : 0));
  return rs_run_find_metric (run, id) != NULL ? rs_test_value (run, 0, id, RS_TEST_ALL_RANKS)
                                              : fact_number (run, id);
}

/* The rest describe the sample, or what the original viewer made of it. */
static gboolean
is_expected_value (const char *column)
{
  return !g_str_has_prefix (column, "orig") && !g_str_equal (column, "file") &&
         !g_str_equal (column, "note");
}

static void
check_row (RsRun *run, GHashTable *row)
{
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, row);
  for (gpointer column; g_hash_table_iter_next (&iter, &column, NULL);) {
    if (!is_expected_value (column))
      continue;
    double expected = rs_test_number (row, column);
    double actual = actual_value (run, column);
    double slack = expected == floor (expected) ? 0 : TOLERANCE * expected;
    if (isnan (expected) ? !isnan (actual) : !(fabs (actual - expected) <= slack))
      g_error ("%s: %s is %.17g, not %.17g", run->name, (char *) column, actual, expected);
  }
}

static void
check_steps_add_up (RsRun *run)
{
  guint n_checked = 0;
  for (guint i = 0; i < run->step_columns.n; i++) {
    const RsMetric *column = run->step_columns.items[i];
    if (column->unit != RS_UNIT_SECONDS || rs_run_find_metric (run, column->id) == NULL)
      continue;
    const double *steps = rs_run_step_values (run, column, 0);
    double sum = 0;
    for (guint step = 0; steps != NULL && step < run->n_steps; step++)
      sum += steps[step];
    rs_assert_close (sum, rs_test_value (run, 0, column->id, RS_TEST_ALL_RANKS), TOLERANCE);
    n_checked++;
  }
  g_assert_cmpuint (n_checked, >, 4);
}

static void
check_folder (const char *folder, const char *table, guint n_files)
{
  const char *path = rs_test_sample_path (folder);
  if (path == NULL)
    return;
  g_autoptr (GPtrArray) rows = rs_test_read_csv (rs_test_sample_path (table));
  g_autoptr (RsLoaded) loaded = rs_test_load_all (path);
  g_assert_cmpuint (rows->len, ==, n_files);
  g_assert_cmpuint (loaded->errors->len, ==, 0);
  g_assert_cmpuint (loaded->runs->len, ==, n_files);

  for (guint i = 0; i < rows->len; i++) {
    g_autofree char *file = g_build_filename (path, rs_test_cell (rows->pdata[i], "file"), NULL);
    g_autoptr (RsRun) run = rs_test_load (file);
    g_assert_cmpstr (run->warnings[0], ==, NULL);
    check_row (run, rows->pdata[i]);
    check_steps_add_up (run);
  }
}

static void
test_published (void)
{
  check_folder ("tperf/published", "tperf/expected.csv", 78);
}

static void
test_derived (void)
{
  check_folder ("tperf/derived", "tperf/derived/expected.csv", 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tperf/published", test_published);
  g_test_add_func ("/tperf/derived", test_derived);
  return g_test_run ();
}
