/* What must hold for the findings and the report of any sample, and for a few telling ones. */
#include <math.h>
#include <string.h>

#include "core/analysis/findings/findings.h"
#include "core/analysis/view.h"
#include "core/base/text.h"
#include "core/report/reports.h"
#include "core/report/text-report.h"
#include "report-figures.h"
#include "support/run-cli.h"

#define MOST_REPORTED_VALUES 5000

/* The efficiency may count such a loss as useful time. */
static gboolean
may_pass_for_useful (const RsFinding *finding)
{
  return finding->kind >= RS_FINDING_PROFILER_COST || finding->kind == RS_FINDING_IO ||
         finding->polling != NULL;
}

static void
check_stakes (RsRun *run)
{
  g_autoptr (GArray) findings = rs_findings_new (run);
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  double sum = 0;
  double lost = 0;
  for (guint i = 0; i < findings->len; i++) {
    const RsFinding *finding = &g_array_index (findings, RsFinding, i);
    sum += isnan (finding->share) ? 0 : finding->share;
    lost += may_pass_for_useful (finding) ? 0 : finding->share;
    if (!g_hash_table_add (places, rs_finding_describe (finding, run)))
      g_error ("%s: finding %u reads like an earlier one", run->path, i + 1);
  }
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  if (sum > 1 + 1e-9 || lost > 1 + 1e-9 - rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY))
    g_error ("%s: the findings claim %g of the run", run->path, sum);
}

static void
check_report_width (RsRun *run)
{
  g_autofree char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream (&text, &length);
  RsReportSpec spec = {
    .n_levels = (gsize) run->n_intervals * run->n_slots > MOST_REPORTED_VALUES ? 1 : 0,
    .each_thread = TRUE,
    .last_thread = G_MAXUINT,
    .matrix_by = "called",
  };
  g_autofree RsReport *report = rs_text_report_new (stream);
  rs_report_add_run (report, run, &spec);
  fclose (stream);
  char *rest = NULL;
  for (char *line = strtok_r (text, "\n", &rest); line != NULL; line = strtok_r (NULL, "\n", &rest))
    if (rs_text_width (line) > RS_REPORT_WIDTH)
      g_error ("%s: too wide: %s", run->path, line);
}

static void
test_folder (gconstpointer name)
{
  const char *folder = rs_test_sample_path (name);
  if (folder == NULL)
    return;
  g_autoptr (RsLoaded) loaded = rs_test_load_all (folder);
  g_assert_cmpuint (loaded->runs->len, >, 0);
  for (guint i = 0; i < loaded->runs->len; i++) {
    check_stakes (loaded->runs->pdata[i]);
    check_report_width (loaded->runs->pdata[i]);
  }
}

/* The tables number intervals in another order, so values go by place, rank and metric. */
static GHashTable *
sum_values (GPtrArray *rows)
{
  GHashTable *sums = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < rows->len; i++) {
    GHashTable *row = rows->pdata[i];
    g_autofree char *key = g_strjoin (
        "|", rs_test_cell (row, "level"), rs_test_cell (row, "type"), rs_test_cell (row, "source"),
        rs_test_cell (row, "line"), rs_test_cell (row, "rank"), rs_test_cell (row, "metric"), NULL);
    if (!g_hash_table_contains (sums, key))
      g_hash_table_insert (sums, g_strdup (key), g_new0 (double, 1));
    *(double *) g_hash_table_lookup (sums, key) += rs_test_number (row, "value");
  }
  return sums;
}

static void
assert_within (GHashTable *some, GHashTable *others, const char *name)
{
  GHashTableIter iterator;
  gpointer key;
  gpointer value;
  g_hash_table_iter_init (&iterator, some);
  while (g_hash_table_iter_next (&iterator, &key, &value)) {
    const char *metric = strrchr (key, '|') + 1;
    const double *other = g_hash_table_lookup (others, key);
    double number = *(double *) value;
    if (!g_strv_contains ((const char *const[]){ "speed_test", "own_time", "load_balance",
                                                 "communication_efficiency", NULL },
                          metric) &&
        !(fabs (number - (other != NULL ? *other : 0)) <= 1e-9 * MAX (1, fabs (number))))
      g_error ("%s: %s is %g on one side only", name, (const char *) key, number);
  }
}

/* test-dvm.c checks each value in the model; this checks that `values` lists just those. */
static void
test_values (gconstpointer name)
{
  const char *folder = rs_test_sample_path (name);
  if (folder == NULL)
    return;
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  guint n_compared = 0;
  for (const char *entry; (entry = g_dir_read_name (entries)) != NULL;) {
    if (strstr (entry, ".sts") == NULL)
      continue;
    g_autofree char *gzipped = g_strdup_printf ("%s/%.*s.expected.csv.gz", folder,
                                                (int) (strstr (entry, ".sts") - entry), entry);
    g_autofree char *plain = g_strndup (gzipped, strlen (gzipped) - strlen (".gz"));
    g_autoptr (GPtrArray) table =
        rs_test_read_csv (g_file_test (plain, G_FILE_TEST_EXISTS) ? plain : gzipped);
    g_autoptr (GPtrArray) rows = rs_run_cli_csv (folder, "values %s", entry);
    g_autoptr (GHashTable) expected = sum_values (table);
    g_autoptr (GHashTable) actual = sum_values (rows);
    assert_within (expected, actual, entry);
    assert_within (actual, expected, entry);
    n_compared += g_hash_table_size (expected);
  }
  g_assert_cmpuint (n_compared, >, 0);
}

static void
test_telling_samples (void)
{
  static const char *const cases[][2] = {
    { "report dvm/recorded/jacobi-smallbuff.4x1.sts.gz+",
      "*Warning: The event log overflowed, so synchronization, variation and overlap are too "
      "low*" },
    { "report dvm/public/npb-cdvmh-2018-04.sts.gz+", "*GPU 1 (GeForce*GPU 2 (GeForce*" },
    { "findings dvm/public/himeno-2024.sts.gz+", "* 1. GPU overhead (notable): 15.7 s*" },
    { "findings mpi-logs/romio-gpfs-steps.log", "* 1. Input*under write.* 2. Input*under read.*" },
    { "findings dvm/public/npb-cdvmh-2018-04.sts.gz+", "* 1. Idle GPUs (serious): 6.22 s*" },
    { "findings dvm/public/npb-sp-2025.sts.gz+", "*98.3 s on 1 rank.\nToo little recorded*" },
    { "findings dvm/large/big-wide.8x8.sts.gz+",
      "* 1. Waiting (serious): 6.42 s*widebig.fdv:26.*" },
    { "findings cubex/pycubexr/hw_counter",
      "* 1. Load imbalance (serious): 425 s*Kernel::scattering.*spin*Kripke::SweepSolver*" },
    { "findings tperf/published/t0perf21.1k.8K.80.548+.0.0", "*goes to enqueue (51%)*" },
    { "findings mpi-logs/mpisync-skew-linear.txt", "*6 hosts are off: node02 (−250 µs), node03*" },
    { "findings timer-reports/gptl/e3sm/model_timing_stats",
      "* 1. Input and output (serious): 85.1 s*" },
    { "findings timer-reports/gromacs/archer.p384.log",
      "*PME wait for PP*(30%)*Load imbalance (notable): 10.7 s*in Force.*" },
    { "findings timer-reports/petsc/recorded/heat.p1.log",
      "*does not tell useful time from lost*" },
    { "findings timer-reports/lammps/lj.p144.log", "*54.0% efficient, 89–92% balanced.*" },
    { "findings timer-reports/mpip/amg.p32.mpiP",
      "* 2. Communication (serious): 21.8 ms*140 calls*" },
    { "findings timer-reports/mpip/cloverleaf.p64.mpiP", "*the program's own code (94%)*" },
    { "findings mpi-logs/mpisync-same-clock.txt", "*Nothing to report*" },
    { "findings tau/hatchet/cpi-mpi", "* 1. Start-up*MPI_Init.\n    This is paid once*" },
    { "findings tperf/published/t2perf22.1k.16K.94.550.0.0",
      "* 1. Load imbalance*others wait in*barrier*" },
    { "findings tperf/published/t3perf22.1k.16K.83.551+.0.0",
      "* 1. Load imbalance*1 step is far slower*step 21*" },
    { "findings dvm/public/npb-cdvmh-2018-09.sts.gz+",
      "* 1. Repeated work*one alone would be as fast*" },
    { "findings dvm/recorded/jacobi.8x1.sts.gz+", "*Exchange the edges*Reduce several*" },
  };
  const char *folder = rs_test_sample_path ("");
  for (guint i = 0; folder != NULL && i < G_N_ELEMENTS (cases); i++) {
    g_auto (RsPrinted) printed = rs_run_cli (folder, 0, "%s", cases[i][0]);
    rs_assert_matches (printed.out, cases[i][1]);
  }
}

static void
test_tasks_list_their_ranks (void)
{
  const char *folder = rs_test_sample_path ("dvm/recorded");
  if (folder == NULL)
    return;
  g_autoptr (RsRun) run =
      rs_test_load (rs_test_sample_path ("dvm/recorded/tasks-static.5.sts.gz+"));
  g_auto (RsPrinted) printed = rs_run_cli (folder, 0, "report tasks-static.5.sts.gz+");
  g_autoptr (GHashTable) figures = rs_read_report (printed.out);
  guint fewest = run->n_slots;
  for (guint i = 0; i < run->n_intervals; i++)
    fewest = MIN (fewest, rs_run_locations_in (run, i).n);
  g_assert_cmpuint (fewest, <, run->n_slots);
  for (guint i = 0; i < run->n_intervals; i++) {
    for (guint slot = 0; slot < run->n_slots; slot++) {
      g_autofree char *key = g_strdup_printf ("%u|Ranks|%u|Execution time", i, slot + 1);
      g_assert_cmpint (g_hash_table_contains (figures, key), ==,
                       rs_run_has_interval (run, i, slot));
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/samples/dvm", "dvm", test_folder);
  g_test_add_data_func ("/samples/tperf", "tperf", test_folder);
  g_test_add_data_func ("/samples/tau", "tau", test_folder);
  g_test_add_data_func ("/samples/cubex", "cubex", test_folder);
  g_test_add_data_func ("/samples/caliper", "caliper", test_folder);
  g_test_add_data_func ("/samples/folded", "folded/recorded", test_folder);
  g_test_add_data_func ("/samples/timer-reports", "timer-reports", test_folder);
  g_test_add_data_func ("/samples/mpi-logs", "mpi-logs", test_folder);
  g_test_add_data_func ("/samples/values/recorded", "dvm/recorded", test_values);
  g_test_add_data_func ("/samples/values/converted", "dvm/converted", test_values);
  g_test_add_data_func ("/samples/values/public", "dvm/public", test_values);
  g_test_add_func ("/samples/telling", test_telling_samples);
  g_test_add_func ("/samples/tasks-list-their-ranks", test_tasks_list_their_ranks);
  return g_test_run ();
}
