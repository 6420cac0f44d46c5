/* Caliper and folded samples against the tables of cali-query, Hatchet and flamegraph.pl. */
#include <math.h>
#include <string.h>

#include "support/profiles.h"
#include "support/run-cli.h"

#define ALL RS_TEST_ALL_RANKS
#define HEADING "program / "

static const char *const samples[] = {
  "caliper/caliper-tutorial/lulesh_mpi_x8.cali",
  "caliper/caliper-tutorial/lulesh_mpi_x8.json",
  "caliper/hatchet-tutorial/lulesh-27cores.json",
  "caliper/hatchet/cpi-callpath.json",
  "caliper/hatchet/lulesh-serial.cali",
  "caliper/hatchet/snapshots.cali",
  "caliper/hatchet/sw4-cuda.cali",
  "caliper/recorded/no-rank",
  "caliper/recorded/ranks",
  "caliper/recorded/region-profile.cali",
  "caliper/recorded/region-profile.json",
  "caliper/recorded/sample-profile.cali",
  "caliper/recorded/spot.cali",
  "caliper/recorded/trace",
  "caliper/spotbe/lulesh-timeseries.cali",
  "caliper/thicket-tutorial/rajaperf-topdown.cali",
  "caliper/thicket/lulesh-weak/27_cores.cali",
  "caliper/thicket/lulesh-weak/64_cores.cali",
  "caliper/thicket/lulesh-weak/125_cores.cali",
  "caliper/thicket/lulesh-weak/216_cores.cali",
  "caliper/thicket/lulesh-weak/343_cores.cali",
  "folded/flamegraph/iperf-threads.txt",
  "folded/inferno/austin.txt",
  "folded/inferno/cpp.txt",
  "folded/inferno/fractions.txt",
  "folded/recorded/perf",
  "folded/recorded/petsc.txt",
  "folded/recorded/py-spy",
};

static double
take (GHashTable *expected, const char *path, const char *rank, const char *metric)
{
  g_autofree char *key = g_strjoin (" ", rank, metric, path, NULL);
  GHashTable *row = g_hash_table_lookup (expected, key);
  g_hash_table_remove (expected, key);
  return row != NULL ? rs_test_number (row, "value") : 0;
}

static void
compare (const char *path, const char *metric, double found, double wanted)
{
  if (!(fabs (found - wanted) <= 1e-9 * fabs (wanted) + 1e-12))
    g_error ("%s of %s: expected %.17g, found %.17g", metric, path, wanted, found);
}

/* The tables' statistics are over the ranks that entered the region, and a run's are over all. */
static void
compare_statistics (RsRun *run, guint interval, const char *path, const RsMetric *metric,
                    GHashTable *expected)
{
  static const char *const names[RS_N_STATISTICS] = { "mean", "sum", "min", "max" };
  double wanted[RS_N_STATISTICS];
  for (RsStatistic s = 0; s < RS_N_STATISTICS; s++)
    wanted[s] = take (expected, path, names[s], metric->id);
  if (wanted[RS_STATISTIC_SUM] == 0)
    return;
  double mean_of_all = wanted[RS_STATISTIC_SUM] / run->rank_count;
  double rounding = 1e-6 + 1e-5 * mean_of_all;
  if (rs_values_get (metric->store, interval, RS_STATISTIC_MIN) == 0 &&
      wanted[RS_STATISTIC_MEAN] > mean_of_all + rounding) {
    wanted[RS_STATISTIC_MEAN] = mean_of_all;
    wanted[RS_STATISTIC_MIN] = 0;
  }
  for (RsStatistic s = 0; s < RS_N_STATISTICS; s++)
    compare (path, metric->id, rs_values_get (metric->store, interval, s), wanted[s]);
}

static void
compare_ranks (RsRun *run, guint interval, const char *path, const char *metric,
               GHashTable *expected)
{
  for (guint slot = 0; slot < run->n_slots; slot++) {
    /* The tables list a file of unknown rank as rank 0. */
    gboolean is_known = rs_run_knows_ranks (run);
    g_autofree char *rank = g_strdup_printf ("%d", is_known ? run->ranks[slot].number : 0);
    double found = rs_test_value (run, interval, metric, is_known ? run->ranks[slot].number : ALL);
    compare (path, metric, isnan (found) ? 0 : found, take (expected, path, rank, metric));
  }
}

static void
test_sample (gconstpointer name)
{
  static const char *const metrics[] = { "time", "own_time", "calls" };
  const char *input = rs_test_sample_path (name);
  if (input == NULL)
    return;
  g_autoptr (RsRun) run = rs_test_load (input);
  g_autofree char *table = g_strconcat (input, ".expected.csv", NULL);
  g_autoptr (GPtrArray) rows = rs_test_read_csv (table);
  g_autoptr (GHashTable) expected = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < rows->len; i++) {
    GHashTable *row = rows->pdata[i];
    g_hash_table_insert (expected,
                         g_strjoin (" ", rs_test_cell (row, "rank"), rs_test_cell (row, "metric"),
                                    rs_test_cell (row, "path"), NULL),
                         row);
  }
  /* Two tables cover only the top levels. */
  guint n_levels = g_str_has_suffix (name, "py-spy")              ? 4
                   : g_str_has_suffix (name, "iperf-threads.txt") ? 6
                                                                  : RS_MAX_DEPTH;
  guint top = run->intervals[0].part == NULL;
  for (guint i = top; i < run->n_intervals; i++) {
    g_autofree char *whole = rs_test_interval_path (run, i);
    const char *path = whole + top * strlen (HEADING);
    if (g_str_has_suffix (name, "petsc.txt")) {
      compare (path, "own_time", rs_test_value (run, i, "own_time", ALL),
               take (expected, path, "max", "own_time"));
      continue;
    }
    for (guint k = 0; k < G_N_ELEMENTS (metrics) && run->intervals[i].level < top + n_levels; k++) {
      const RsMetric *metric = rs_run_find_metric (run, metrics[k]);
      if (metric != NULL && run->has_only_statistics)
        compare_statistics (run, i, path, metric, expected);
      else if (metric != NULL)
        compare_ranks (run, i, path, metrics[k], expected);
    }
  }
  g_assert_cmpuint (rows->len, >, 0);
  g_assert_cmpuint (g_hash_table_size (expected), ==, 0);
  g_assert_false (rs_test_has_warning (run, "*do not add up*"));
}

static void
test_steps (gconstpointer name)
{
  const char *input = rs_test_sample_path (name);
  if (input == NULL)
    return;
  g_autoptr (RsRun) run = rs_test_load (input);
  g_autofree char *table = g_strconcat (input, ".steps.csv", NULL);
  g_autoptr (GPtrArray) rows = rs_test_read_csv (table);
  g_assert_cmpuint (run->n_steps, ==, rows->len);
  for (guint i = 0; i < rows->len; i++) {
    GHashTable *row = rows->pdata[i];
    g_assert_cmpstr (run->step_labels[i], ==, rs_test_cell (row, "block"));
    rs_assert_close (rs_test_step_value (run, "time", 0, i), rs_test_number (row, "time"), 1e-9);
    g_assert_cmpfloat (rs_test_step_value (run, "iterations", 0, i), ==,
                       rs_test_number (row, "iterations"));
  }
}

static void
test_figures (void)
{
  static const struct {
    const char *sample;
    const char *path;
    const char *metric;
    int rank;
    double value;
  } figures[] = {
    { "recorded/region-profile.cali", HEADING "main / steps", "load_balance", ALL, 0.6248 },
    { "recorded/region-profile.cali", HEADING "main", "communication_efficiency", ALL, 0.9524 },
    { "caliper-tutorial/lulesh_mpi_x8.cali", HEADING "main", "efficiency", ALL, 0.8421 },
    { "hatchet-tutorial/lulesh-27cores.json", "main", "efficiency", ALL, 0.7053 },
    { "hatchet/sw4-cuda.cali", "main", "gpu_time", 2, 3.86976 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (figures); i++) {
    g_autofree char *name = g_strconcat ("caliper/", figures[i].sample, NULL);
    const char *input = rs_test_sample_path (name);
    if (input == NULL)
      return;
    g_autoptr (RsRun) run = rs_test_load (input);
    g_assert_cmpfloat_with_epsilon (
        rs_test_path_value (run, figures[i].path, figures[i].metric, figures[i].rank),
        figures[i].value, 0.5e-4);
  }
}

static void
test_refusals (void)
{
  const char *old = rs_test_sample_path ("caliper/caliper/refused-2016.cali");
  if (old == NULL)
    return;
  rs_test_assert_refused (old, "*used before it is defined");
  rs_test_assert_refused (rs_test_sample_path ("folded/inferno/refused-difference.txt"),
                          "*two weights*");
}

static void
test_series (void)
{
  const char *folder = rs_test_sample_path ("caliper/thicket");
  if (folder == NULL)
    return;
  g_autoptr (GPtrArray) rows = rs_run_cli_csv (folder, "scaling lulesh-weak");
  g_assert_cmpuint (rows->len, ==, 5);
  for (guint i = 0; i < rows->len; i++) {
    g_assert_cmpstr (rs_test_cell (rows->pdata[i], "series"), ==,
                     rs_test_cell (rows->pdata[0], "series"));
    g_assert_cmpfloat (rs_test_number (rows->pdata[i], "ranks"), ==, pow (i + 3, 3));
    g_assert_cmpfloat (rs_test_number (rows->pdata[i], "time"), >, 40);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++) {
    g_autofree char *name = g_strconcat ("/", samples[i], NULL);
    g_test_add_data_func (name, samples[i], test_sample);
  }
  g_test_add_data_func ("/steps/spot", "caliper/recorded/spot.cali", test_steps);
  g_test_add_data_func ("/steps/lulesh", "caliper/spotbe/lulesh-timeseries.cali", test_steps);
  g_test_add_func ("/figures", test_figures);
  g_test_add_func ("/refusals", test_refusals);
  g_test_add_func ("/series", test_series);
  return g_test_run ();
}
