/* The samples of PETSc, LAMMPS, GROMACS, GPTL, AMReX and mpiP against their tables of answers. */
#include <math.h>
#include <string.h>

#include "support/profiles.h"
#include "support/run-cli.h"

#define ANSWERS ".expected.csv"
#define STATISTICS ".stats"

/* The runs of one format, each report by itself. */
static GPtrArray *
load_reports (const char *path, const char *format)
{
  g_autoptr (RsLoaded) loaded = rs_load_paths ((const char *const[]){ path, NULL },
                                               &(RsLoadOptions){ .report = RS_ALL_REPORTS });
  g_assert_no_error (loaded->errors->len > 0 ? (GError *) loaded->errors->pdata[0] : NULL);
  GPtrArray *runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
  for (guint i = 0; i < loaded->runs->len; i++)
    if (g_str_equal (((RsRun *) loaded->runs->pdata[i])->format, format))
      g_ptr_array_add (runs, rs_run_ref (loaded->runs->pdata[i]));
  return runs;
}

/* From each path to its interval plus 1. */
static GHashTable *
index_paths (const RsRun *run)
{
  GHashTable *paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < run->n_intervals; i++)
    g_hash_table_insert (paths, rs_test_interval_path (run, i), GUINT_TO_POINTER (i + 1));
  return paths;
}

static double
value_of (RsRun *run, guint interval, const char *metric, const char *rank)
{
  if (g_ascii_isdigit (rank[0]))
    return rs_test_value (run, interval, metric, (int) g_ascii_strtoll (rank, NULL, 10));
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsSpread spread = rs_view_spread (view, interval, rs_run_find_metric (run, metric));
  return g_str_equal (rank, "min")    ? spread.min
         : g_str_equal (rank, "mean") ? spread.mean
         : g_str_equal (rank, "max")  ? spread.max
                                      : spread.sum;
}

static void
compare_table (const char *table, const char *input, const char *family)
{
  g_autoptr (GPtrArray) rows = rs_test_read_csv (table);
  gboolean are_gptl_statistics =
      g_str_equal (family, "gptl") && !g_ascii_isdigit (rs_test_cell (rows->pdata[0], "rank")[0]);
  g_autoptr (GPtrArray) runs =
      load_reports (input, are_gptl_statistics ? "gptl-statistics" : family);
  g_autoptr (GHashTable) paths = NULL;
  guint current = 0;
  for (guint i = 0; i < rows->len; i++) {
    GHashTable *row = rows->pdata[i];
    guint number = g_hash_table_contains (row, "run") ? (guint) rs_test_number (row, "run") : 0;
    g_assert_cmpuint (number, <, runs->len);
    if (paths == NULL || number != current) {
      g_clear_pointer (&paths, g_hash_table_unref);
      paths = index_paths (runs->pdata[current = number]);
    }
    const char *path = rs_test_cell (row, "path");
    guint found = GPOINTER_TO_UINT (g_hash_table_lookup (paths, path));
    double wanted = rs_test_number (row, "value");
    double value = found == 0 ? NAN
                              : value_of (runs->pdata[number], found - 1,
                                          rs_test_cell (row, "metric"), rs_test_cell (row, "rank"));
    if (!(fabs (value - wanted) <= 1e-9 * fabs (wanted)))
      g_error ("%s: %s, %s of %s: expected %.12g, found %.12g", input, path,
               rs_test_cell (row, "rank"), rs_test_cell (row, "metric"), wanted, value);
  }
  g_assert_cmpuint (runs->len, ==, current + 1);
  for (guint i = 0; i < runs->len; i++) {
    g_assert_false (rs_test_has_warning (runs->pdata[i], "*cut short*"));
    /* In skylake.p512.log, the rows that GROMACS printed really exceed its total. */
    if (rs_test_has_warning (runs->pdata[i], "*do not add up*") &&
        strstr (input, "skylake") == NULL)
      g_error ("%s: %s", input, ((RsRun *) runs->pdata[i])->warnings[0]);
  }
}

static char *
find_input (const char *table)
{
  g_autofree char *stem = g_strndup (table, strlen (table) - strlen (ANSWERS));
  if (g_str_has_suffix (stem, STATISTICS))
    stem[strlen (stem) - strlen (STATISTICS)] = '\0';
  for (const char *const *ending = (const char *const[]){ ".log", ".mpiP", NULL }; *ending != NULL;
       ending++) {
    g_autofree char *input = g_strconcat (stem, *ending, NULL);
    if (g_file_test (input, G_FILE_TEST_EXISTS))
      return g_steal_pointer (&input);
  }
  return g_steal_pointer (&stem);
}

static void
test_samples (gconstpointer family)
{
  const char *top = rs_test_sample_path ("timer-reports");
  if (top == NULL)
    return;
  guint n_tables = 0;
  for (int recorded = FALSE; recorded <= TRUE; recorded++) {
    g_autofree char *path = g_build_filename (top, family, recorded ? "recorded" : NULL, NULL);
    g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
      if (!g_str_has_suffix (name, ANSWERS))
        continue;
      g_autofree char *table = g_build_filename (path, name, NULL);
      g_autofree char *input = find_input (table);
      compare_table (table, input, family);
      n_tables++;
    }
  }
  g_assert_cmpuint (n_tables, >=, 6);
}

static void
test_efficiencies (void)
{
  static const struct {
    const char *path;
    const char *metric;
    double value;
  } figures[] = {
    { "lammps/lj.p4.log", "efficiency", 0.7292 },
    { "lammps/lj.p4.log", "load_balance_low", 0.9841 },
    { "lammps/lj.p4.log", "load_balance_high", 0.9885 },
    { "lammps/lj.p144.log", "efficiency", 0.5404 },
    { "lammps/lj.p144.log", "load_balance_low", 0.8910 },
    { "lammps/lj.p144.log", "load_balance_high", 0.9168 },
    { "gromacs/archer.p24.log", "efficiency", 0.9133 },
    { "gromacs/archer.p24.log", "load_balance", 0.9881 },
    { "gromacs/archer.p384.log", "efficiency", 0.6653 },
    { "gromacs/archer.p1536.log", "efficiency", 0.4493 },
    { "gromacs/archer.p1536.log", "load_balance", 0.7686 },
    { "mpip/amg.p16.mpiP", "load_balance", 0.790 },
    { "mpip/amg.p32.mpiP", "communication_efficiency", 0.060 },
    { "mpip/cloverleaf.p64.mpiP", "efficiency", 0.942 },
  };
  const char *top = rs_test_sample_path ("timer-reports");
  for (guint i = 0; top != NULL && i < G_N_ELEMENTS (figures); i++) {
    g_autofree char *path = g_build_filename (top, figures[i].path, NULL);
    g_autoptr (RsRun) run = rs_test_load (path);
    g_assert_cmpfloat_with_epsilon (rs_test_value (run, 0, figures[i].metric, RS_TEST_ALL_RANKS),
                                    figures[i].value,
                                    g_str_has_prefix (figures[i].path, "mpip") ? 5e-4 : 5e-5);
  }
}

/* PETSc's other view of the same process has each rank's time. */
static void
test_means_of_events (void)
{
  const char *log = rs_test_sample_path ("timer-reports/petsc/recorded/heat.p4.log");
  if (log == NULL)
    return;
  g_autoptr (RsRun) run = rs_test_load (log);
  g_autoptr (GHashTable) paths = index_paths (run);
  g_autofree double *means = g_new0 (double, run->n_intervals + 1);
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (
      rs_test_sample_path ("timer-reports/petsc/recorded/heat.p4.ranks.csv"), &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (g_strstrip (text), "\n", -1);
  for (GStrv line = lines + 1; *line != NULL; line++) {
    /* The columns are stage, event, rank, calls and time; the rows differ in length. */
    g_auto (GStrv) cells = g_strsplit (*line, ",", -1);
    g_autofree char *path = g_strjoin (" / ", "PETSc", cells[0], g_strstrip (cells[1]), NULL);
    means[GPOINTER_TO_UINT (g_hash_table_lookup (paths, path))] +=
        g_ascii_strtod (cells[4], NULL) / run->rank_count;
  }
  guint n_known = 0;
  for (guint i = 0; i < run->n_intervals; i++) {
    double mean = value_of (run, i, "time", "mean");
    if (run->intervals[i].level < 2 || isnan (mean))
      continue;
    rs_assert_close (mean, means[i + 1], 0.1);
    n_known++;
  }
  g_assert_cmpuint (n_known, >=, 10);
}

static void
test_series_scale_without_options (void)
{
  static const struct {
    const char *folder;
    const char *files;
    guint n_points;
  } series[] = {
    { "lammps", "lj.p4.log lj.p16.log lj.p48.log lj.p144.log", 4 },
    { "lammps/recorded", "melt.p1.log melt.p2.log melt.p4.log", 3 },
    { "gromacs", "archer.p24.log archer.p96.log archer.p384.log archer.p1536.log", 4 },
    { "gromacs/recorded", "water.p1.log water.p2.log water.p4.log", 3 },
    { "petsc", "ice.p8.log ice.p32.log ice.p128.log", 3 },
    { "petsc", "convection.p24.log convection.p384.log convection.p6144.log", 3 },
    { "petsc/recorded", "heat.p1.log heat.p2.log heat.p4.log", 3 },
    { "gptl", "homme.p24.log homme.p96.log homme.p384.log", 6 },
    { "gptl/recorded", "model.p1 model.p2 model.p4", 6 },
    { "mpip", "amg.p16.mpiP amg.p32.mpiP", 2 },
    { "mpip/recorded", "halo.p1.mpiP halo.p2.mpiP halo.p4.mpiP", 3 },
  };
  const char *top = rs_test_sample_path ("timer-reports");
  for (guint i = 0; top != NULL && i < G_N_ELEMENTS (series); i++) {
    g_autofree char *folder = g_build_filename (top, series[i].folder, NULL);
    g_autoptr (GPtrArray) rows = rs_run_cli_csv (folder, "scaling %s", series[i].files);
    g_assert_cmpuint (rows->len, ==, series[i].n_points);
    for (guint row = 0; row < rows->len; row++)
      g_assert_cmpfloat (rs_test_number (rows->pdata[row], "speedup"), >, 0);
  }
}

int
main (int argc, char **argv)
{
  static const char *const families[] = { "petsc", "lammps", "gromacs", "gptl", "amrex", "mpip" };
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (families); i++) {
    g_autofree char *name = g_strconcat ("/samples/", families[i], NULL);
    g_test_add_data_func (name, families[i], test_samples);
  }
  g_test_add_func ("/efficiencies", test_efficiencies);
  g_test_add_func ("/petsc/means-of-events", test_means_of_events);
  g_test_add_func ("/series", test_series_scale_without_options);
  return g_test_run ();
}
