/* Cube profiles: their tree, times and breakdown, and what is refused. */
#include <math.h>
#include <string.h>

#include "support/cubex-writer.h"
#include "support/profiles.h"

#define ALL RS_TEST_ALL_RANKS
#define NODES RS_CUBE_NODES
#define METRICS RS_CUBE_METRICS
#define VALUES RS_CUBE_VALUES

/* Two ranks of two threads. The walks of inclusive and exclusive metrics differ on this tree. */
static const RsTestCubeNode hybrid_nodes[] = {
  { 0, "main", NULL, NULL },
  { 1, "solve<a & b>", NULL, NULL },
  { 2, "!$omp parallel", "openmp", "parallel" },
  { 3, "!$omp barrier", "openmp", "implicit barrier" },
  { 1, "output", NULL, NULL },
  { 2, "MPI_File_write", "mpi", "file io" },
  { 1, "MPI_Send", "mpi", "point2point" },
  { 1, "MPI_Send", "mpi", "point2point" },
  { 0 },
};

/* clang-format off */
static const RsTestCubeMetric hybrid_metrics[] = {
  { "visits", "EXCLUSIVE", "UINT64", "occ",
    VALUES (1, 0, 1, 0,   2, 0, 2, 0,   2, 2, 2, 2,   2, 2, 2, 2,
            1, 0, 0, 0,   1, 0, 0, 0,   3, 0, 1, 0,   4, 0, 0, 0) },
  { "time", "INCLUSIVE", "DOUBLE", "sec",
    VALUES (20, 10, 20, 8,   11, 10, 9, 8,   10, 10, 8, 8,   1, 4, 2, 6,
            3, 0, 0, 0,      2, 0, 0, 0,     1, 0, 10, 0,    2, 0, 0, 0) },
  { "min_time", "EXCLUSIVE", "MINDOUBLE", "sec",
    VALUES (20, 0, 20, 0,   5, 0, 4, 0,   5, 5, 4, 4,      0.5, 2, 1, 3,
            3, 0, 0, 0,     2, 0, 0, 0,   0.25, 0, 10, 0,  0.125, 0, 0, 0) },
  { "bytes_sent", "EXCLUSIVE", "UINT64", "bytes",
    VALUES (0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 0, 0,    0, 0, 0, 0,
            0, 0, 0, 0,   0, 0, 0, 0,   80, 0, 16, 0,  8, 0, 0, 0) },
  { "PAPI_FP_OPS", "INCLUSIVE", "UINT64", "#",
    VALUES (90, 70, 50, 30,   80, 70, 40, 30,   75, 70, 35, 30,   -3, 0, 0, 0,
            0, 0, 0, 0,       0, 0, 0, 0,       0, 0, 0, 0,       0, 0, 0, 0) },
  { "bytes_put", "EXCLUSIVE", "UINT64", "bytes", NULL },
  { 0 },
};
/* clang-format on */

static const RsTestCube hybrid = { hybrid_nodes, hybrid_metrics, .n_ranks = 2, .n_threads = 2 };

static RsRun *
load_cube (const RsTestCube *cube)
{
  return rs_test_load (rs_test_write_cubex ("run.cubex", cube));
}

static const char *
write_edited (const char *replace, const char *with)
{
  RsTestCube cube = hybrid;
  cube.edits = RS_CUBE_EDITS (replace, with);
  return rs_test_write_cubex ("edited.cubex", &cube);
}

static void
check_hybrid (RsRun *run)
{
  g_assert_cmpuint (run->n_intervals, ==, 7);
  g_assert_null (run->warnings[0]);
  g_assert_cmpfloat (rs_test_path_value (run, "main / output", "time", 0), ==, 3);
  g_assert_cmpfloat (rs_test_path_value (run, "main / output", "own_time", 0), ==, 1);
  g_assert_true (isnan (rs_test_path_value (run, "main / output", "time", 1)));
  g_assert_cmpfloat (rs_test_path_value (run, "main / MPI_Send", "calls", 0), ==, 7);
  g_assert_cmpfloat (rs_test_path_value (run, "main / MPI_Send", "min_time", 0), ==, 0.125);
  g_assert_cmpfloat (rs_test_path_value (run, "main / MPI_Send", "min_time", 1), ==, 10);
  g_assert_cmpfloat (rs_test_value (run, 0, "bytes_sent", ALL), ==, 104);
  g_assert_cmpfloat (rs_test_value (run, 0, "PAPI_FP_OPS", 0), ==, 160);
  g_assert_cmpfloat (rs_test_value (run, 3, "PAPI_FP_OPS", 0), ==, 0);
  g_assert_null (rs_run_find_metric (run, "bytes_put"));

  g_assert_cmpfloat (rs_test_value (run, 0, "computation", 0), ==, 14);
  g_assert_cmpfloat (rs_test_value (run, 0, "mpi", 0), ==, 3);
  g_assert_cmpfloat (rs_test_value (run, 0, "openmp", 0), ==, 1);
  g_assert_cmpfloat (rs_test_value (run, 0, "io", 0), ==, 2);
  /* The threads compute for 14, 6, 8 and 2 of the 20 seconds. */
  rs_assert_close (rs_test_value (run, 0, "efficiency", ALL), 7.5 / 20, 1e-12);
  rs_assert_close (rs_test_value (run, 0, "load_balance", ALL), 7.5 / 14, 1e-12);
  rs_test_assert_adds_up (run);
}

static void
test_encodings (void)
{
  for (guint variant = 0; variant < 4; variant++) {
    RsTestCube cube = hybrid;
    cube.big_endian = (variant & 1) != 0;
    cube.compressed = (variant & 2) != 0;
    g_autoptr (GByteArray) bytes = rs_test_cubex_bytes (&cube);
    g_autoptr (RsRun) plain = rs_test_load (rs_test_write ("plain", bytes->data, bytes->len));
    g_autoptr (RsRun) gzipped = rs_test_load (rs_test_write_gzipped ("z", bytes->data, bytes->len));
    check_hybrid (plain);
    check_hybrid (gzipped);
  }
}

static void
test_description (void)
{
  g_autoptr (RsRun) run = load_cube (&hybrid);
  g_assert_cmpstr (run->ranks[1].host, ==, "host1");
  g_assert_cmpstr (run->intervals[1].name, ==, "solve<a & b>");
  g_assert_cmpstr (run->intervals[1].source, ==, "app.c");
  g_assert_cmpuint (run->intervals[1].line, ==, 11);
  g_assert_cmpuint (run->intervals[1].end_line, ==, 19);
  g_assert_null (run->intervals[6].source);
  g_assert_cmpstr (run->intervals[6].part, ==, "mpi");
  g_assert_cmpstr (rs_run_find_fact (run, "threads")->value, ==, "2");

  g_autoptr (RsTable) threads = rs_run_detail (run, RS_DETAIL_THREADS, 1, 1);
  g_assert_cmpuint (rs_table_get_n_rows (threads), ==, 2);
  g_assert_cmpfloat (rs_table_get_cell (threads, 1, rs_table_find_column (threads, "time")).number,
                     ==, 8);
  g_assert_cmpfloat (
      rs_table_get_cell (threads, 1, rs_table_find_column (threads, "openmp")).number, ==, 6);
}

static void
test_classes (void)
{
  static const char *const cases[][4] = {
    { "TRACE BUFFER FLUSH", "measurement", "artificial", "other" },
    { "PARALLEL", "mpi", "artificial", "computation" },
    { "fwrite", "io", "function", "io" },
    { "MPI_File_open", "mpi", "function", "io" },
    { "MPI_Wait", "sampling", "function", "mpi" },
    { "omp_set_lock", "omp", "wrapper", "openmp" },
    { "!$omp for", "openmp", "loop", "computation" },
    { "cudaMemcpy", "cuda", "wrapper", "other" },
    { "shmem_barrier_all", "shmem:sync", "barrier", "other" },
    { "!$omp ibarrier @a.c:7", "", "", "openmp" },
    { "!$omp critical sblock @a.c:7", "", "", "computation" },
    { "omp_set_lock", "unknown", "unknown", "openmp" },
    { "omp_my_lock", "compiler", "function", "computation" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (RsRun) run = load_cube (&(RsTestCube){
        NODES ({ 0, cases[i][0], cases[i][1], cases[i][2] }),
        METRICS ({ "time", "INCLUSIVE", "DOUBLE", "sec", VALUES (2) }), 1, .n_threads = 1 });
    g_assert_cmpfloat (rs_test_value (run, 0, cases[i][3], 0), ==, 2);
  }
}

static void
test_reclassifying (void)
{
  const char *paths[] = { rs_test_write_cubex ("run.cubex", &hybrid), NULL };
  const char *classes[] = { "out*=io", "main=nonsense", NULL };
  g_autoptr (RsLoaded) loaded = rs_load_paths (paths, &(RsLoadOptions){ .classes = classes });
  RsRun *run = loaded->runs->pdata[0];
  g_assert_true (run->reclassifiable);
  g_assert_cmpfloat (rs_test_value (run, 0, "io", 0), ==, 3);
  rs_assert_close (rs_test_value (run, 0, "efficiency", ALL), 7.25 / 20, 1e-12);
  g_assert_true (rs_test_has_warning (run, "*no part “nonsense”*"));
}

static void
test_several_roots (void)
{
  g_autoptr (RsRun) run = load_cube (&(RsTestCube){
      NODES ({ .name = "main" }, { 1, .name = "a" }, { .name = "TASKS" }, { 1, .name = "b" }),
      METRICS ({ "time", "INCLUSIVE", "DOUBLE", "sec", VALUES (8, 4, 2, 1) },
               { "mpi", "INCLUSIVE", "INT16", "#", VALUES (-5, 1, 300, 2) },
               { "ratio", "POSTDERIVED", "DOUBLE", "#", NULL }),
      1, .n_threads = 1 });
  g_assert_cmpfloat (rs_test_path_value (run, "program", "time", 0), ==, 10);
  g_assert_cmpfloat (rs_test_path_value (run, "program / TASKS / b", "time", 0), ==, 1);
  g_assert_cmpfloat (rs_test_value (run, 0, "recorded_mpi", 0), ==, 295);
  g_assert_cmpstr (rs_run_find_fact (run, "formulas")->value, ==, "ratio");
  g_assert_null (run->warnings[0]);
  rs_test_assert_adds_up (run);
}

/* The same random tree, stored with each metric inclusive and with each exclusive. */
static void
test_storage_changes_nothing (void)
{
  enum {
    N = 60
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (g_test_rand_int ());
  RsTestCubeNode nodes[N + 1] = { { .name = "main" } };
  char names[N][8];
  double own[N];
  double whole[N] = { 0 };
  for (guint i = 1; i < N; i++) {
    g_snprintf (names[i], sizeof names[i], "f%u", i);
    nodes[i].name = names[i];
    nodes[i].level = g_rand_int_range (random, 1, (gint32) nodes[i - 1].level + 2);
  }
  for (guint i = N; i-- > 0;) {
    whole[i] = own[i] = g_rand_int_range (random, 1, 100);
    for (guint k = i + 1; k < N && nodes[k].level > nodes[i].level; k++)
      whole[i] += own[k];
  }
  for (guint variant = 0; variant < 2; variant++) {
    const char *type = variant ? "INCLUSIVE" : "EXCLUSIVE";
    const double *values = variant ? whole : own;
    g_autoptr (RsRun) run =
        load_cube (&(RsTestCube){ nodes,
                                  METRICS ({ "time", type, "DOUBLE", "sec", values },
                                           { "visits", type, "UINT32", "occ", values },
                                           { "hits", type, "INT64", "occ", values }),
                                  1, .n_threads = 1 });
    for (guint i = 0; i < N; i++) {
      g_assert_cmpfloat (rs_test_value (run, i, "time", 0), ==, whole[i]);
      g_assert_cmpfloat (rs_test_value (run, i, "own_time", 0), ==, own[i]);
      g_assert_cmpfloat (rs_test_value (run, i, "calls", 0), ==, own[i]);
      g_assert_cmpfloat (rs_test_value (run, i, "hits", 0), ==, whole[i]);
    }
  }
}

static void
assert_fact (const RsRun *run, const char *id, const char *value, RsFactFlags flags)
{
  const RsFact *fact = rs_run_find_fact (run, id);
  g_assert_cmpstr (fact != NULL ? fact->value : NULL, ==, value);
  g_assert_cmpuint (fact != NULL ? fact->flags : 0, ==, flags);
}

static void
test_names (void)
{
  rs_test_write_cubex ("kripke.p2.d2.x0.5y10.r3/profile.cubex", &hybrid);
  rs_test_write ("kripke.p2.d2.x0.5y10.r3/scorep.cfg", "SCOREP_ENABLE_PROFILING=true\n", -1);
  g_autoptr (RsRun) run = rs_test_load (rs_test_scratch_path ("kripke.p2.d2.x0.5y10.r3"));
  g_assert_cmpstr (run->name, ==, "kripke.p2.d2.x0.5y10.r3");
  assert_fact (run, "program", "kripke", RS_FACT_PARAMETER);
  assert_fact (run, "x", "0.5", RS_FACT_PARAMETER);
  assert_fact (run, "y", "10", RS_FACT_PARAMETER);
  assert_fact (run, "p", "2", RS_FACT_INCIDENTAL);
  assert_fact (run, "r", "3", RS_FACT_INCIDENTAL);

  g_autoptr (RsRun) other = rs_test_load (rs_test_write_cubex ("a/fem.p3.cubex", &hybrid));
  assert_fact (other, "p", "3", RS_FACT_PARAMETER);
  g_autoptr (RsRun) plain = rs_test_load (rs_test_write_cubex ("tmp.kQz81/x.cubex", &hybrid));
  g_assert_cmpstr (plain->name, ==, "x.cubex");
  assert_fact (plain, "program", NULL, 0);
}

static void
test_unusual_anchors (void)
{
  g_autoptr (RsRun) gpu = rs_test_load (
      write_edited ("<rank>1</rank><type>thread", "<rank>1</rank><type>accelerator stream"));
  g_assert_cmpuint (gpu->n_counted, ==, 3);
  g_assert_cmpuint (gpu->locations[2].kind, ==, RS_LOCATION_GPU_STREAM);

  g_autoptr (RsRun) latin = rs_test_load (write_edited ("output", "r\xE9sultat"));
  g_assert_cmpfloat (rs_test_path_value (latin, "main / r\uFFFDsultat", "time", 0), ==, 3);

  g_autoptr (RsRun) tagged = rs_test_load (
      write_edited ("calleeId=\"7\">", "calleeId=\"7\"><parameter parkey=\"n\" parvalue=\"4\"/>"));
  g_assert_cmpstr (tagged->intervals[7].tag, ==, "n=4");

  g_autoptr (RsRun) gap = rs_test_load (write_edited ("group><rank>1<", "group><rank>5<"));
  g_assert_true (rs_test_has_warning (gap, "*found 2 of 6*"));
  g_assert_true (isnan (rs_test_value (gap, 0, "efficiency", ALL)));
}

static void
test_bad_anchors (void)
{
  static const char *const cases[][3] = {
    { "</program>", "", "*anchor.xml is not well-formed*" },
    { "<cube ", "<html ", "*line 2: expected the element cube, found “html”" },
    { "calleeId=\"7\"", "calleeId=\"70\"", "*region 70, which is not defined" },
    { "calleeId=\"7\"", "calleeId=\"x\"", "*whole number as the calleeId of a cnode, found “x”" },
    { "<region id=\"1\"", "<region id=\"0\"", "*two regions have the id 0" },
    { "location Id=\"0\"", "location Id=\"4000000000\"", "*distinct location ids below 4*" },
    { "location Id=\"0\"", "location Id=\"1\"", "*distinct location ids below 4, found 1" },
    { "group><rank>1<", "group><rank>0<", "*rank 0 has thread 0 twice" },
    { "group><rank>1<", "group><rank>one<", "*rank or thread number for “”, found “one”" },
    { "group><rank>1<", "group><rank>2000000000<", "*too many ranks*" },
    { "<dtype>DOUBLE", "<dtype>TAU_ATOMIC", "*1.data: expected 1162 bytes, found 266" },
    { "<cnode id=\"0\" calleeId=\"7\">\n</cnode>", "", "*0.index, entry 7: *below 7, found 7" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    rs_test_assert_refused (write_edited (cases[i][0], cases[i][1]), cases[i][2]);
}

static void
test_bad_archives (void)
{
  g_autoptr (GByteArray) bytes = rs_test_cubex_bytes (&hybrid);
  rs_test_assert_refused (rs_test_write ("cut", bytes->data, 600),
                          "*cut off in its member 0.data: expected 266 bytes, found 88");
  rs_test_assert_refused (rs_test_write ("cut.cubex", bytes->data, 300),
                          "*cut off in a tar header, after 300 bytes");
  rs_test_assert_refused (rs_test_write ("cut", bytes->data, 30),
                          "*cut off in a tar header, after 30 bytes");
  rs_test_assert_refused (rs_test_write ("cut", bytes->data, 1100),
                          "*cut off in a tar header, after 1100 bytes");
  rs_test_assert_refused (rs_test_write ("cut", bytes->data, 2048), "*without its member anchor*");
  rs_test_assert_refused (rs_test_write ("lone", bytes->data + 1024, bytes->len - 1024),
                          "*has 0.index but lacks 0.data");
  memset (bytes->data + 124, '7', 11);
  rs_test_assert_refused (rs_test_write_gzipped ("huge", bytes->data, bytes->len),
                          "*cut off in its member 0.data*");

  g_autoptr (GByteArray) foreign = g_byte_array_new ();
  rs_test_tar_add (foreign, "1.data", "other data", 10);
  rs_test_assert_refused (rs_test_write ("foreign.tar", foreign->data, foreign->len),
                          "*not a timing file*");
}

static void
test_gzipped_anchor (void)
{
  g_autofree char *blanks = g_strnfill (40 << 20, ' ');
  const char *const cases[][2] = {
    { "<cube/>", "*expected threads, found none" },
    { blanks, "*anchor.xml: the data inflates*" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GMappedFile) packed = g_mapped_file_new (
        rs_test_write_gzipped ("anchor", cases[i][0], strlen (cases[i][0])), FALSE, NULL);
    g_autoptr (GByteArray) archive = g_byte_array_new ();
    rs_test_tar_add (archive, "anchor.xml", g_mapped_file_get_contents (packed),
                     g_mapped_file_get_length (packed));
    rs_test_assert_refused (rs_test_write ("run", archive->data, archive->len), cases[i][1]);
  }
}

static void
test_damage_gives_one_outcome (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (g_test_rand_int ());
  for (guint trial = 0; trial < 400; trial++) {
    RsTestCube cube = hybrid;
    cube.compressed = trial % 2;
    g_autoptr (GByteArray) bytes = rs_test_cubex_bytes (&cube);
    for (guint i = 0; i < 3; i++)
      bytes->data[g_rand_int_range (random, 0, (gint32) bytes->len)] = g_rand_int (random);
    g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_write ("run", bytes->data, bytes->len));
    g_assert_cmpuint (loaded->runs->len + loaded->errors->len, ==, 1);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cubex/encodings", test_encodings);
  g_test_add_func ("/cubex/description", test_description);
  g_test_add_func ("/cubex/classes", test_classes);
  g_test_add_func ("/cubex/reclassifying", test_reclassifying);
  g_test_add_func ("/cubex/several-roots", test_several_roots);
  g_test_add_func ("/cubex/storage-changes-nothing", test_storage_changes_nothing);
  g_test_add_func ("/cubex/names", test_names);
  g_test_add_func ("/cubex/unusual-anchors", test_unusual_anchors);
  g_test_add_func ("/cubex/bad-anchors", test_bad_anchors);
  g_test_add_func ("/cubex/bad-archives", test_bad_archives);
  g_test_add_func ("/cubex/gzipped-anchor", test_gzipped_anchor);
  g_test_add_func ("/cubex/damage-gives-one-outcome", test_damage_gives_one_outcome);
  return g_test_run ();
}
