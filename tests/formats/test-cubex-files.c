/* Cube profiles as files: their members, experiment folders, and metrics that are read late. */
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "support/cubex-writer.h"
#include "support/profiles.h"

#define NODES RS_CUBE_NODES
#define METRICS RS_CUBE_METRICS
#define VALUES RS_CUBE_VALUES
#define EDITS RS_CUBE_EDITS

#define BLOCK 512
/* In the archive of `small`. */
#define DATA BLOCK
#define INDEX (3 * BLOCK)

static const RsTestCubeNode small_nodes[] = { { .name = "main" }, { 1, .name = "work" }, { 0 } };
static const double small_times[] = { 10, 8 };
static const RsTestCubeMetric small_metrics[] = {
  { "time", "INCLUSIVE", "DOUBLE", "sec", small_times },
  { 0 },
};
static const RsTestCube small = { small_nodes, small_metrics, 1, 1, .compressed = TRUE };

static const char *
write_patched (gsize offset, const char *bytes, gsize length)
{
  g_autoptr (GByteArray) archive = rs_test_cubex_bytes (&small);
  memcpy (archive->data + offset, bytes, length);
  return rs_test_write ("patched.cubex", archive->data, archive->len);
}

static void
test_bad_members (void)
{
  static const struct {
    gsize offset;
    const char *bytes;
    const char *pattern;
  } cases[] = {
    { INDEX + 17, "\2", "*0.index: expected the sparse layout (1) or the dense one (3), found 2" },
    { INDEX + 18, "\3", "*0.index: expected 34 bytes, found 30" },
    { DATA + 11, "\1", "*0.data: expected 2 rows, found 1" },
    { DATA + 18, "\x7F", "*0.data: expected * bytes, found *" },
    { DATA + 19 + 8, "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF", "*0.data: expected * bytes, found *" },
    /* The first row would reach into the second. */
    { DATA + 19 + 16, "\x18", "*0.data: expected * bytes, found *" },
    { DATA + 19 + 48, "y", "*0.data, call node 0: expected zlib data of 8 bytes*" },
    { 2 * BLOCK + 124, "9", "*at byte 1024: expected a tar header*" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    rs_test_assert_refused (
        write_patched (cases[i].offset, cases[i].bytes, strlen (cases[i].bytes)), cases[i].pattern);
}

static void
test_unusual_containers (void)
{
  g_autoptr (RsRun) binary_size =
      rs_test_load (write_patched (2 * BLOCK + 124, "\x80\0\0\0\0\0\0\0\0\0\0\x1E", 12));
  g_assert_cmpfloat (rs_test_value (binary_size, 1, "time", 0), ==, 8);

  g_autoptr (RsRun) empty_row = rs_test_load (write_patched (DATA + 19 + 24 + 16, "\0", 1));
  g_assert_cmpfloat (rs_test_value (empty_row, 0, "own_time", 0), ==, 10);

  RsTestCube cube = small;
  cube.edits =
      EDITS ("<?xml", "\xEF\xBB\xBF<?xml", "<url/>", "<!-- <a b=c --><url d=e f='=>' g=h/>",
             "<name>work", "<name><![CDATA[<i j=k>]]> n=1");
  g_autoptr (GByteArray) bytes = rs_test_cubex_bytes (&cube);
  g_byte_array_append (bytes, (const guint8 *) "junk", 4);
  g_autoptr (RsRun) odd = rs_test_load (rs_test_write ("odd.cubex", bytes->data, bytes->len));
  g_assert_cmpstr (odd->intervals[1].name, ==, "<i j=k> n=1");
}

static void
test_version_3 (void)
{
  const char *old = rs_test_write_gzipped ("old/a.cube.gz",
                                           "<?xml version=\"1.0\"?>\r\n<cube version=\"3.0\">", 43);
  rs_test_assert_refused (old, "*cube3to4*");
  rs_test_assert_refused (rs_test_scratch_path ("old"), "*a.cube.gz: *cube3to4*");
  rs_test_write_cubex ("old/a.cubex", &small);
  g_autoptr (RsRun) converted = rs_test_load (rs_test_scratch_path ("old"));
  g_assert_cmpstr (converted->name, ==, "a.cubex");
  rs_test_assert_refused (old, "*cube3to4*");
}

/* The profile has a root and a callee that the trace analysis lacks. */
static const char *
write_experiment (const char *folder, double profiled_time)
{
  g_autofree char *scout = g_build_filename (folder, "scout.cubex", NULL);
  g_autofree char *profile = g_build_filename (folder, "profile.cubex", NULL);
  g_autofree char *summary = g_build_filename (folder, "summary.cubex", NULL);
  rs_test_write_cubex (
      scout, &(RsTestCube){
                 NODES ({ .name = "main" }, { 1, .name = "MPI_Recv" }, { 1, .name = "work" }),
                 METRICS ({ "time", "INCLUSIVE", "DOUBLE", "sec", VALUES (10, 3, 6) },
                          { "mpi_latesender", "EXCLUSIVE", "DOUBLE", "sec", VALUES (0, 2, 0) },
                          { "bytes_sent", "EXCLUSIVE", "UINT64", "bytes", VALUES (0, 0, 8) }),
                 1, 1,
                 .edits = EDITS ("bytes_sent</uniq_name>",
                                 "bytes_sent</uniq_name><disp_name>P2P bytes sent</disp_name>") });
  rs_test_write_cubex (
      profile,
      &(RsTestCube){
          NODES ({ .name = "app" }, { 1, .name = "main" }, { 2, .name = "work" },
                 { 3, .name = "inner" }, { 2, .name = "MPI_Recv" }),
          METRICS ({ "time", "INCLUSIVE", "DOUBLE", "sec", VALUES (profiled_time, 9, 6, 1, 3) },
                   { "PAPI_FP_OPS", "INCLUSIVE", "UINT64", "#", VALUES (90, 90, 80, 30, 0) },
                   { "bytes_sent", "EXCLUSIVE", "UINT64", "bytes", VALUES (0, 0, 8, 4, 0) },
                   { "max_time", "EXCLUSIVE", "MAXDOUBLE", "sec", VALUES (9, 9, 0.5, 1, 3) }),
          1, .n_threads = 1 });
  rs_test_write_cubex (summary, &small);
  return rs_test_scratch_path (folder);
}

static void
test_experiment (void)
{
  const char *folder = write_experiment ("traced", 10.1);
  g_autoptr (RsRun) first = rs_test_load (folder);
  g_autoptr (RsLoaded) again = rs_load_again ((const char *const *) first->files, NULL);
  g_assert_cmpuint (again->runs->len, ==, 1);
  RsRun *const runs[] = { first, again->runs->pdata[0] };
  for (guint i = 0; i < G_N_ELEMENTS (runs); i++) {
    RsRun *run = runs[i];
    g_assert_null (run->warnings[0]);
    g_assert_cmpstr (run->name, ==, "traced");
    g_assert_cmpstr (run->path, ==, folder);
    g_assert_cmpfloat (rs_test_value (run, 0, "time", 0), ==, 10);
    g_assert_cmpfloat (rs_test_value (run, 0, "mpi_waiting", 0), ==, 2);
    g_assert_cmpfloat (rs_test_path_value (run, "main / work", "PAPI_FP_OPS", 0), ==, 80);
    g_assert_cmpfloat (rs_test_path_value (run, "main / work", "max_time", 0), ==, 0.5);
    g_assert_cmpfloat (rs_test_path_value (run, "main / work", "bytes_sent", 0), ==, 12);
    g_assert_cmpfloat (rs_test_value (run, 0, "bytes_sent_p2p", 0), ==, 8);
  }

  g_autoptr (RsRun) alone = rs_test_load (rs_test_scratch_path ("traced/scout.cubex"));
  g_assert_cmpstr (alone->name, ==, "traced/scout");
  g_assert_null (rs_run_find_metric (alone, "PAPI_FP_OPS"));
  g_assert_cmpfloat (rs_test_value (alone, 0, "bytes_sent", 0), ==, 8);
}

static void
test_profile_of_another_run (void)
{
  g_autoptr (RsRun) run = rs_test_load (write_experiment ("stale", 20));
  g_assert_true (rs_test_has_warning (run, "profile.cubex seems to come from a different run*"));
  g_assert_null (rs_run_find_metric (run, "PAPI_FP_OPS"));
}

static void
test_damaged_experiment (void)
{
  static const char *const cut_files[] = { "cut/scout.cubex", "cut/profile.cubex" };
  g_autoptr (GByteArray) bytes = rs_test_cubex_bytes (&small);
  for (guint i = 0; i < G_N_ELEMENTS (cut_files); i++) {
    const char *folder = write_experiment ("cut", 10.1);
    const char *cut = rs_test_write (cut_files[i], bytes->data, DATA + 20);
    g_autoptr (RsLoaded) loaded = rs_test_load_all (folder);
    g_assert_cmpuint (loaded->errors->len, ==, 1);
    g_assert_cmpstr (loaded->failed_paths->pdata[0], ==, cut);
    g_assert_cmpuint (loaded->runs->len, ==, 1);
    g_assert_cmpfloat (rs_test_value (loaded->runs->pdata[0], 0, "time", 0), ==, i ? 10 : 10.1);
  }
}

static void
test_merged_runs (void)
{
  const char *merged = rs_test_write_cubex ("series/profile_aggr.cubex", &small);
  rs_test_write_cubex ("series/trace+summary.cubex", &small);
  g_autoptr (RsRun) only_merged = rs_test_load (rs_test_scratch_path ("series"));
  g_assert_cmpstr (rs_run_find_fact (only_merged, "times_from")->value, ==, "trace+summary.cubex");

  rs_test_write_cubex ("series/c1/profile.cubex", &small);
  rs_test_write_cubex ("series/c2/profile.cubex", &small);
  g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_scratch_path ("series"));
  g_assert_cmpuint (loaded->errors->len, ==, 0);
  g_assert_cmpuint (loaded->runs->len, ==, 2);
  g_autoptr (RsRun) named = rs_test_load (merged);
  g_assert_cmpstr (named->name, ==, "series/profile_aggr");
}

enum {
  N_NODES = 300,
  N_RANKS = 1024,
};

/* Large enough to be read late, and by several threads. All nodes but the root share a name. */
static GByteArray *
large_cube (void)
{
  RsTestCubeNode nodes[N_NODES + 1] = { { .name = "main" } };
  g_autofree double *values = g_new0 (double, (gsize) N_NODES *N_RANKS);
  for (gsize node = 0; node < N_NODES; node++) {
    nodes[node] = node > 0 ? (RsTestCubeNode){ 1, .name = "step" } : nodes[0];
    values[node * N_RANKS] = 1 / (double) (node + 1);
  }
  return rs_test_cubex_bytes (
      &(RsTestCube){ nodes,
                     METRICS ({ "time", "EXCLUSIVE", "DOUBLE", "sec", NULL },
                              { "energy", "EXCLUSIVE", "DOUBLE", "J", values }),
                     N_RANKS, 1, .compressed = TRUE });
}

static RsRun *
load_deferring (const GByteArray *bytes)
{
  const char *paths[] = { rs_test_write ("large.cubex", bytes->data, bytes->len), NULL };
  g_autoptr (RsLoaded) loaded = rs_load_paths (paths, &(RsLoadOptions){ .defer_values = TRUE });
  g_assert_cmpuint (loaded->runs->len, ==, 1);
  return rs_run_ref (loaded->runs->pdata[0]);
}

static void
assert_energy_fails (RsRun *run, const char *pattern)
{
  g_assert_true (isnan (rs_test_value (run, 0, "energy", 0)));
  g_autoptr (GError) error = NULL;
  g_assert_false (rs_run_check_values (run, &error));
  g_assert_true (g_pattern_match_simple (pattern, error->message));
}

static void
test_reading_late (void)
{
  g_autoptr (GByteArray) bytes = large_cube ();
  const char *path = rs_test_scratch_path ("large.cubex");
  double sum_in_order = 0;
  for (guint node = 1; node < N_NODES; node++)
    sum_in_order += 1 / (double) (node + 1);
  g_autoptr (RsRun) sound = load_deferring (bytes);
  g_assert_cmpfloat (rs_test_value (sound, 1, "energy", 0), ==, sum_in_order);

  g_autoptr (RsRun) removed = load_deferring (bytes);
  g_assert_cmpint (g_remove (path), ==, 0);
  assert_energy_fails (removed, "*large.cubex: No such file*");
  g_assert_cmpfloat (rs_test_value (sound, 1, "energy", 0), ==, sum_in_order);

  g_autoptr (RsRun) replaced = load_deferring (bytes);
  g_assert_true (g_file_set_contents (path, (const char *) bytes->data, bytes->len, NULL));
  assert_energy_fails (replaced, "*large.cubex: the file has changed*");

  g_autoptr (RsRun) shortened = load_deferring (bytes);
  g_assert_cmpint (truncate (path, 1000), ==, 0);
  assert_energy_fails (shortened, "*large.cubex: the file has changed*");
}

static void
test_late_damage (void)
{
  g_autoptr (GByteArray) bytes = large_cube ();
  bytes->data[DATA + g_ascii_strtoull ((const char *) bytes->data + 124, NULL, 8) - 1] ^= 1;
  g_autoptr (RsRun) run = load_deferring (bytes);
  assert_energy_fails (run, "*large.cubex: 1.data, call node 299: *damaged data");
  rs_test_assert_refused (rs_test_scratch_path ("large.cubex"), "*call node 299*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cubex/bad-members", test_bad_members);
  g_test_add_func ("/cubex/unusual-containers", test_unusual_containers);
  g_test_add_func ("/cubex/version-3", test_version_3);
  g_test_add_func ("/cubex/experiment", test_experiment);
  g_test_add_func ("/cubex/profile-of-another-run", test_profile_of_another_run);
  g_test_add_func ("/cubex/damaged-experiment", test_damaged_experiment);
  g_test_add_func ("/cubex/merged-runs", test_merged_runs);
  g_test_add_func ("/cubex/reading-late", test_reading_late);
  g_test_add_func ("/cubex/late-damage", test_late_damage);
  return g_test_run ();
}
