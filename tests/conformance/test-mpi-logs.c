/* The sample job logs against expected.json and the tables of their INDEX.md. */
#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#include "support/run-cli.h"

static const char *
sample (const char *name)
{
  g_autofree char *relative = g_build_filename ("mpi-logs", name, NULL);
  return rs_test_sample_path (relative);
}

static void
check_value (RsRun *run, guint index, const char *key, JsonNode *expected)
{
  gboolean is_text = json_node_get_value_type (expected) == G_TYPE_STRING;
  if (g_str_equal (key, "op")) {
    g_assert_cmpstr (run->step_labels[index], ==,
                     g_str_equal (json_node_get_string (expected), "W") ? "write" : "read");
  } else if (g_str_equal (key, "host")) {
    g_assert_cmpstr (run->ranks[index].host, ==, json_node_get_string (expected));
  } else {
    g_autofree char *id = g_strdelimit (g_ascii_strdown (key, -1), "-", '_');
    double actual = run->n_steps > 0 ? rs_test_step_value (run, id, 0, index)
                                     : rs_test_value (run, 0, id, run->ranks[index].number);
    /* inf and nan are undefined, and a rate of -1 is unmeasured. */
    if (is_text || (strstr (key, "-BW-") != NULL && json_node_get_double (expected) == -1))
      g_assert_true (isnan (actual));
    else
      g_assert_cmpfloat (actual, ==, json_node_get_double (expected));
  }
}

static void
check_file (JsonObject *files, const char *name, JsonNode *node, gpointer data)
{
  static const char *const doubtful[] = {
    "romio-gpfs-p2pcontig.log",     "composed-romio-slurm-crlf-cut.log",
    "allredtrace-verbose.log",      "allredtrace-verbose-tagged.log",
    "composed-mpisync-damaged.txt", NULL,
  };
  JsonArray *records = json_node_get_array (node);
  g_test_message ("%s", name);
  if (json_array_get_length (records) == 0) {
    rs_test_assert_refused (sample (name), "*not a timing file*");
    return;
  }
  g_autoptr (RsRun) run = rs_test_load (sample (name));
  g_assert_nonnull (strstr (name, run->format));
  g_assert_cmpint (run->warnings[0] != NULL, ==, g_strv_contains (doubtful, name));
  g_assert_cmpuint (run->n_steps > 0 ? run->n_steps : run->n_slots, ==,
                    json_array_get_length (records));
  for (guint i = 0; i < json_array_get_length (records); i++) {
    JsonObjectIter iter;
    JsonNode *expected = NULL;
    json_object_iter_init (&iter, json_array_get_object_element (records, i));
    for (const char *key; json_object_iter_next (&iter, &key, &expected);)
      check_value (run, i, key, expected);
  }
}

static void
test_parsed_values (void)
{
  const char *path = sample ("expected.json");
  if (path == NULL)
    return;
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  JsonObject *files = json_node_get_object (json_parser_get_root (parser));
  g_assert_cmpuint (json_object_get_size (files), ==, 33);
  json_object_foreach_member (files, check_file, NULL);
}

/* The cells of the rows that name a file of this format and have that many columns. */
static GPtrArray *
index_rows (const char *format, guint n_columns)
{
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (sample ("INDEX.md"), &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (guint i = 0; lines[i] != NULL; i++) {
    g_auto (GStrv) cells = g_strsplit (lines[i] + (lines[i][0] == '|'), "|", -1);
    if (g_strv_length (cells) == n_columns + 1 && strstr (cells[0], format) != NULL)
      g_ptr_array_add (rows, g_steal_pointer (&cells));
  }
  return rows;
}

static void
assert_rounds_to (double actual, const char *printed, double last_digit)
{
  g_assert_cmpfloat_with_epsilon (actual, g_ascii_strtod (printed, NULL), last_digit * 0.501);
}

static void
test_romio_derived (void)
{
  if (sample ("INDEX.md") == NULL)
    return;
  g_autoptr (GPtrArray) rows = index_rows ("romio", 9);
  g_assert_cmpuint (rows->len, ==, 10);
  for (guint i = 0; i < rows->len; i++) {
    char **cells = rows->pdata[i];
    g_autoptr (RsRun) run = rs_test_load (sample (cells[0]));
    if (strstr (cells[2], "raw clock") != NULL) {
      g_assert_true (rs_test_has_warning (run, "Call 1*raw clock*"));
      g_assert_true (rs_test_has_warning (run, "Call 2*raw clock*"));
      g_assert_true (isnan (rs_test_step_value (run, "slowest_time", 0, 0)));
      continue;
    }
    assert_rounds_to (rs_test_step_value (run, "time", 0, 0), cells[6], 1e-3);
    assert_rounds_to (rs_test_step_value (run, "slowest_time", 0, 0), cells[7], 1e-4);
    assert_rounds_to (rs_test_step_value (run, "bandwidth", 0, 0), cells[8], 1e-3);
  }
  g_autoptr (RsRun) steps = rs_test_load (sample ("romio-gpfs-steps.log"));
  assert_rounds_to (rs_test_step_value (steps, "posix_slowest_time", 0, 0), "0.0843", 1e-4);
  assert_rounds_to (rs_test_step_value (steps, "posix_imbalance", 0, 0), "1.38", 1e-2);
  assert_rounds_to (rs_test_step_value (steps, "file_system_share", 0, 0), "0.444", 1e-3);
}

static void
test_allredtrace_medians (void)
{
  if (sample ("INDEX.md") == NULL)
    return;
  g_autoptr (GPtrArray) rows = index_rows ("allredtrace", 7);
  g_assert_cmpuint (rows->len, ==, 10);
  for (guint i = 0; i < rows->len; i++) {
    char **cells = rows->pdata[i];
    g_autoptr (RsRun) run = rs_test_load (sample (cells[0]));
    assert_rounds_to (rs_test_value (run, 0, "time", RS_TEST_ALL_RANKS), cells[3], 1e-12);
  }
}

static void
test_allredtrace_verdicts (void)
{
  if (sample ("INDEX.md") == NULL)
    return;
  g_autoptr (GPtrArray) rows = index_rows ("allredtrace", 7);
  const char *base = NULL;
  guint n_verdicts = 0;
  for (guint i = 0; i < rows->len; i++) {
    char **cells = rows->pdata[i];
    if (g_str_equal (cells[6], "baseline")) {
      base = cells[0];
      continue;
    }
    g_autoptr (GPtrArray) result = rs_run_cli_csv (sample (""), "compare %s %s", base, cells[0]);
    g_assert_cmpuint (result->len, ==, 1);
    GHashTable *row = result->pdata[0];
    g_assert_cmpstr (rs_test_cell (row, "verdict"), ==, cells[6]);
    assert_rounds_to (100 * (rs_test_number (row, "ratio") - 1), cells[4], 0.1);
    assert_rounds_to (100 * rs_test_number (row, "change_low"), cells[5], 0.1);
    assert_rounds_to (100 * rs_test_number (row, "change_high"), strrchr (cells[5], ' '), 0.1);
    n_verdicts++;
  }
  g_assert_cmpuint (n_verdicts, ==, 7);
}

static void
test_mpisync_derived (void)
{
  if (sample ("INDEX.md") == NULL)
    return;
  g_autoptr (GPtrArray) rows = index_rows ("mpisync", 7);
  g_assert_cmpuint (rows->len, ==, 7);
  for (guint i = 0; i < rows->len; i++) {
    char **cells = rows->pdata[i];
    g_autoptr (RsRun) run = rs_test_load (sample (cells[0]));
    double uncertainty = rs_test_value (run, 0, "uncertainty", RS_TEST_ALL_RANKS);
    assert_rounds_to (rs_test_value (run, 0, "spread", RS_TEST_ALL_RANKS), cells[4], 1e-9);
    if (g_str_equal (cells[5], "unknown"))
      g_assert_true (isnan (uncertainty));
    else
      assert_rounds_to (uncertainty * 1e6 - (run->n_slots > 1), cells[5], 1e-3);
  }
  /* Of the true offsets, those of ranks 0 and 6 are 0. */
  g_autoptr (RsRun) skewed = rs_test_load (sample ("mpisync-skew-linear.txt"));
  for (int rank = 0; rank < 8; rank++)
    g_assert_cmpfloat (rs_test_value (skewed, 0, "beyond_uncertainty", rank), ==, rank % 6 != 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mpi-logs/parsed-values", test_parsed_values);
  g_test_add_func ("/mpi-logs/romio-derived", test_romio_derived);
  g_test_add_func ("/mpi-logs/allredtrace-medians", test_allredtrace_medians);
  g_test_add_func ("/mpi-logs/allredtrace-verdicts", test_allredtrace_verdicts);
  g_test_add_func ("/mpi-logs/mpisync-derived", test_mpisync_derived);
  return g_test_run ();
}
