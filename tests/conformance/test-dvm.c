/* Every DVM sample against the tables beside it. */
#include <math.h>
#include <string.h>

#include "support/support.h"

/* Rankscope's own additions, of which the tables say nothing. */
static const char *const unlisted_metrics[] = {
  "speed_test", "own_time", "load_balance", "communication_efficiency", NULL,
};

static gboolean
is_close (double actual, double expected)
{
  return fabs (actual - expected) <= 1e-9 * MAX (1, fabs (expected));
}

static gboolean
has_the_same_place (const RsInterval *interval, GHashTable *row)
{
  return interval->level == rs_test_number (row, "level") &&
         interval->line == rs_test_number (row, "line") &&
         g_str_equal (interval->type, rs_test_cell (row, "type")) &&
         g_str_equal (interval->source, rs_test_cell (row, "source")) &&
         g_str_equal (interval->tag != NULL ? interval->tag : "", rs_test_cell (row, "expr"));
}

/* The tables number intervals in another order, and some look alike but for their time. */
static guint *
map_intervals (RsView *view, GPtrArray *rows)
{
  const RsRun *run = rs_view_get_run (view);
  g_autofree GHashTable **titles = g_new0 (GHashTable *, run->n_intervals);
  g_autofree double *times = g_new0 (double, run->n_intervals);
  for (guint i = 0; i < rows->len; i++) {
    GHashTable *row = rows->pdata[i];
    guint number = (guint) rs_test_number (row, "interval");
    g_assert_cmpuint (number, <, run->n_intervals);
    titles[number] = row;
    if (g_str_equal (rs_test_cell (row, "rank"), "all") &&
        g_str_equal (rs_test_cell (row, "metric"), "execution_time"))
      times[number] = rs_test_number (row, "value");
  }

  guint *map = g_new (guint, run->n_intervals);
  g_autofree gboolean *taken = g_new0 (gboolean, run->n_intervals);
  for (guint number = 0; number < run->n_intervals; number++) {
    g_assert_nonnull (titles[number]);
    guint found = 0;
    while (found < run->n_intervals &&
           (taken[found] || !has_the_same_place (&run->intervals[found], titles[number]) ||
            !is_close (rs_view_role_value (view, found, RS_ROLE_WALL_TIME), times[number])))
      found++;
    if (found == run->n_intervals)
      g_error ("%s: nothing matches interval %u", run->name, number);
    taken[found] = TRUE;
    map[number] = found;
  }
  return map;
}

/* One value for each slot, then one for all ranks. */
static double *
expected_values (double *table, const RsRun *run, guint interval, const RsMetric *metric)
{
  return table + ((gsize) interval * run->metrics.n + metric->index) * (run->n_slots + 1);
}

static void
check_metric (RsView *view, guint interval, const RsMetric *metric, const double *expected)
{
  const RsRun *run = rs_view_get_run (view);
  g_autofree double *actual = g_new0 (double, run->n_slots + 1);
  if (!rs_metric_is (metric, RS_METRIC_LISTED_COMBINED))
    rs_view_rank_values (view, interval, metric, actual);
  actual[run->n_slots] = rs_view_value (view, interval, metric);
  for (guint slot = 0; slot <= run->n_slots; slot++)
    if (!is_close (isnan (actual[slot]) ? 0 : actual[slot], expected[slot]))
      g_error ("%s: %s of interval %u in slot %u of %u is %.17g, not %.17g", run->name, metric->id,
               interval, slot, run->n_slots, actual[slot], expected[slot]);
}

static void
check_values (RsView *view, GPtrArray *rows, const guint *map)
{
  const RsRun *run = rs_view_get_run (view);
  g_autofree double *table =
      g_new0 (double, (gsize) run->n_intervals * run->metrics.n * (run->n_slots + 1));
  for (guint i = 0; i < rows->len; i++) {
    GHashTable *row = rows->pdata[i];
    const RsMetric *metric = rs_run_find_metric (run, rs_test_cell (row, "metric"));
    g_assert_nonnull (metric);
    int slot = g_str_equal (rs_test_cell (row, "rank"), "all")
                   ? (int) run->n_slots
                   : rs_run_find_slot (run, (int) rs_test_number (row, "rank"));
    g_assert_cmpint (slot, >=, 0);
    guint interval = map[(guint) rs_test_number (row, "interval")];
    expected_values (table, run, interval, metric)[slot] = rs_test_number (row, "value");
  }
  for (guint i = 0; i < run->metrics.n; i++) {
    const RsMetric *metric = run->metrics.items[i];
    if (g_strv_contains (unlisted_metrics, metric->id))
      continue;
    for (guint interval = 0; interval < run->n_intervals; interval++)
      check_metric (view, interval, metric, expected_values (table, run, interval, metric));
  }
}

/* Charts split the communication part into these, and draw what is left as the rest of it. */
static void
check_kinds_of_communication (RsView *view)
{
  const RsRun *run = rs_view_get_run (view);
  for (guint interval = 0; interval < run->n_intervals; interval++) {
    double rest = rs_view_role_value (view, interval, RS_ROLE_COMMUNICATION);
    guint n_kinds = 0;
    for (guint i = 0; i < run->metrics.n; i++) {
      const RsMetric *metric = run->metrics.items[i];
      if (metric->group != NULL && metric->role == RS_ROLE_COMMUNICATION) {
        rest -= rs_view_value (view, interval, metric);
        n_kinds++;
      }
    }
    g_assert_cmpuint (n_kinds, ==, 5);
    g_assert_cmpfloat (rest, >, -1e-9);
  }
}

static RsCell
find_cell (const RsTable *table, gsize row, const char *column)
{
  int index = rs_table_find_column (table, column);
  g_assert_cmpint (index, >=, 0);
  return rs_table_get_cell (table, row, (guint) index);
}

static void
check_gpu_entries (const RsRun *run, GPtrArray *rows)
{
  static const char *const columns[] = { "gpu", "entry", "count", "productive", "lost",
                                         "min", "mean",  "max",   "sum" };
  guint next = 0;
  for (guint i = 0; i < run->n_intervals * run->n_slots; i++) {
    guint interval = i / run->n_slots;
    guint slot = i % run->n_slots;
    g_autoptr (RsTable) table = rs_run_detail (run, RS_DETAIL_GPU, interval, slot);
    for (gsize row = 0; table != NULL && row < rs_table_get_n_rows (table); row++) {
      g_assert_cmpuint (next, <, rows->len);
      GHashTable *expected = rows->pdata[next++];
      g_assert_cmpfloat (interval, ==, rs_test_number (expected, "interval"));
      g_assert_cmpfloat (run->ranks[slot].number, ==, rs_test_number (expected, "rank"));
      g_assert_cmpstr (find_cell (table, row, "name").text, ==, rs_test_cell (expected, "name"));
      for (guint column = 0; column < G_N_ELEMENTS (columns); column++)
        g_assert_cmpfloat (find_cell (table, row, columns[column]).number, ==,
                           rs_test_number (expected, columns[column]));
    }
  }
  g_assert_cmpuint (next, ==, rows->len);
}

/* NULL if the sample has no such table. */
static GPtrArray *
read_table_beside (const char *path, const char *ending)
{
  g_autofree char *stem = g_strndup (path, (gsize) (g_strrstr (path, ".sts") - path));
  g_autofree char *plain = g_strconcat (stem, ending, NULL);
  g_autofree char *gzipped = g_strconcat (plain, ".gz", NULL);
  if (g_file_test (plain, G_FILE_TEST_EXISTS))
    return rs_test_read_csv (plain);
  return g_file_test (gzipped, G_FILE_TEST_EXISTS) ? rs_test_read_csv (gzipped) : NULL;
}

/* Returns whether the sample has a table of GPU entries. */
static gboolean
check_sample (const char *path)
{
  g_autoptr (RsRun) run = rs_test_load (path);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  g_autoptr (GPtrArray) rows = read_table_beside (path, ".expected.csv");
  g_assert_nonnull (rows);
  g_autofree guint *map = map_intervals (view, rows);
  check_values (view, rows, map);
  check_kinds_of_communication (view);

  g_autoptr (GPtrArray) gpu_rows = read_table_beside (path, ".gpu.csv");
  if (gpu_rows != NULL)
    check_gpu_entries (run, gpu_rows);
  g_assert_cmpuint (g_strv_length (run->warnings), ==, strstr (run->name, "smallbuff") != NULL);
  return gpu_rows != NULL;
}

static void
test_folder (gconstpointer name)
{
  g_autofree char *relative = g_build_filename ("dvm", name, NULL);
  const char *folder = rs_test_sample_path (relative);
  if (folder == NULL)
    return;
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  g_assert_nonnull (entries);
  guint n_samples = 0;
  guint n_with_gpus = 0;
  for (const char *entry; (entry = g_dir_read_name (entries)) != NULL;) {
    if (strstr (entry, ".sts") == NULL)
      continue;
    g_autofree char *path = g_build_filename (folder, entry, NULL);
    n_with_gpus += check_sample (path);
    n_samples++;
  }
  g_assert_cmpuint (n_samples, >, 0);
  g_assert_true (n_with_gpus > 0 || !g_str_equal (name, "public"));
  g_test_message ("%u samples", n_samples);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/dvm/recorded", "recorded", test_folder);
  g_test_add_data_func ("/dvm/converted", "converted", test_folder);
  g_test_add_data_func ("/dvm/public", "public", test_folder);
  g_test_add_data_func ("/dvm/large", "large", test_folder);
  return g_test_run ();
}
