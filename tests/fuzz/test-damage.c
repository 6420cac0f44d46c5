/* Whatever is done to a file, it gives an error or a run that can be shown. */
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "core/formats/reader.h"
#include "fuzz/exercise.h"
#include "fuzz/formulas.h"
#include "fuzz/input.h"
#include "support/support.h"

static const struct {
  const char *path;
  gboolean has_checksums;
} samples[] = {
  { "dvm/recorded/mixed.4.sts.gz+", TRUE },
  { "dvm/recorded/jacobi-gz.2x1.sts.gz", TRUE },
  { "dvm/public/npb-cdvmh-2018-04.sts.gz+", TRUE },
  { "dvm/converted/jacobi-407-ilp32.2x1.sts", FALSE },
  { "tperf/published/t2perf22.1k.16K.94.550.0.0", FALSE },
  { "tperf/derived/r516_allgather.dat", FALSE },
  { "cubex/extrap/mm.x10y1z1.r1/profile.cubex", FALSE },
  { "cubex/pycubexr/call_tree_test/call_tree_test.cubex", FALSE },
  { "tau/hatchet/cpi-mpi/profile.0.0.0", FALSE },
  { "hard-cases/public/tau-merged/tauprofile.xml", FALSE },
  { "hard-cases/public/tau-packed.ppk", TRUE },
  { "mpi-logs/romio-gpfs-hydra-prefix.log", FALSE },
  { "mpi-logs/allredtrace-verbose-tagged.log", FALSE },
  { "mpi-logs/mpisync-skew-tree.txt", FALSE },
};

static guint
below (gsize limit)
{
  return (guint) g_test_rand_int_range (0, (gint32) limit);
}

/* Binary files are mostly zeros, and damage there would change little. */
static guint
pick_offset (const GByteArray *bytes)
{
  guint offset = below (bytes->len);
  for (guint tries = below (200); tries > 0 && bytes->data[offset] == 0; tries--)
    offset = below (bytes->len);
  return offset;
}

static void
overwrite (GByteArray *bytes, guint offset, const void *with, gsize length)
{
  memcpy (bytes->data + offset, with, MIN (length, bytes->len - offset));
}

static GByteArray *
damage (const GByteArray *sound)
{
  static const char *const words[] = { "nan ",    "inf ",
                                       "-",       "1e308 ",
                                       "1e-320 ", "\n",
                                       "\x1b[2J", "99999999999999999999",
                                       "<b>%s\"", "\xff\xff\xff\x7f" };
  static const double numbers[] = { NAN, INFINITY, -1, 1e308, 1e99, 1e-320 };
  GByteArray *bytes = g_byte_array_append (g_byte_array_new (), sound->data, sound->len);
  guint offset = pick_offset (bytes);
  const char *word = words[below (G_N_ELEMENTS (words))];
  switch (below (5)) {
  case 0:
    return g_byte_array_set_size (bytes, offset);
  case 1:
    return g_byte_array_remove_range (bytes, offset, 1 + below (MIN (bytes->len - offset, 40)));
  case 2:
    overwrite (bytes, offset, word, strlen (word));
    return bytes;
  case 3:
    overwrite (bytes, offset - MIN (offset, 7), &numbers[below (G_N_ELEMENTS (numbers))], 8);
    return bytes;
  default:
    bytes->data[offset] ^= 1 << below (8);
    return bytes;
  }
}

static const char *
empty_folder (void)
{
  const char *folder = rs_test_scratch_path ("run");
  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  return folder;
}

static void
test_stored_inputs (gconstpointer format)
{
  const char *folder = empty_folder ();
  g_autoptr (GPtrArray) seeds = rs_fuzz_seeds (format, rs_test_project_path ("."));
  guint n_runs = 0;
  for (guint i = 0; i < seeds->len; i++) {
    const GByteArray *seed = seeds->pdata[i];
    g_autoptr (RsLoaded) loaded = rs_fuzz_input_load (format, seed->data, seed->len, folder);
    /* First what the fuzzer does with this input, then more. */
    g_autoptr (GBytes) bytes = g_bytes_new_static (seed->data, seed->len);
    rs_exercise (loaded, g_bytes_hash (bytes), 20);
    for (guint run = 0; run < loaded->runs->len; run++)
      n_runs += g_str_equal (((const RsRun *) loaded->runs->pdata[run])->format, format);
  }
  g_assert_cmpuint (n_runs, >, seeds->len / 2);
}

static void
test_damaged_seeds (gconstpointer format)
{
  const char *folder = empty_folder ();
  g_autoptr (GPtrArray) seeds = rs_fuzz_seeds (format, rs_test_project_path ("."));
  for (guint round = 0; round < 300; round++) {
    g_autoptr (GByteArray) input = damage (seeds->pdata[round % seeds->len]);
    g_autoptr (RsLoaded) loaded = rs_fuzz_input_load (format, input->data, input->len, folder);
    rs_exercise (loaded, g_test_rand_int (), 1);
  }
}

static void
test_formulas (void)
{
  const char *project = rs_test_project_path (".");
  g_autoptr (GPtrArray) seeds = rs_fuzz_seeds ("formula", project);
  guint n_suitable = 0;
  for (guint i = 0; i < seeds->len; i++) {
    const GByteArray *seed = seeds->pdata[i];
    g_autoptr (GBytes) sound = g_bytes_new_static (seed->data, seed->len);
    n_suitable += rs_exercise_formulas (sound, project, 20);
    for (guint round = 0; round < 30; round++) {
      g_autoptr (GBytes) damaged = g_byte_array_free_to_bytes (damage (seed));
      rs_exercise_formulas (damaged, project, 1);
    }
  }
  g_assert_cmpuint (n_suitable, >=, seeds->len);
}

static double
total_time (RsRun *run)
{
  return rs_test_value (run, 0, "time", RS_TEST_ALL_RANKS);
}

static void
test_damaged_samples (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++) {
    const char *path = rs_test_sample_path (samples[i].path);
    if (path == NULL)
      return;
    char *content = NULL;
    gsize length = 0;
    g_assert_true (g_file_get_contents (path, &content, &length, NULL));
    g_autoptr (GByteArray) sound = g_byte_array_new_take ((guint8 *) content, length);
    g_autoptr (RsRun) original = samples[i].has_checksums ? rs_test_load (path) : NULL;
    for (guint round = 0; round < 150; round++) {
      g_autoptr (GByteArray) bytes = damage (sound);
      g_autoptr (RsLoaded) loaded =
          rs_test_load_all (rs_test_write (samples[i].path, bytes->data, bytes->len));
      rs_exercise (loaded, g_test_rand_int (), 1);
      if (original != NULL && loaded->runs->len > 0)
        g_assert_cmpfloat (total_time (loaded->runs->pdata[0]), ==, total_time (original));
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const RsReader *const *reader = rs_readers; *reader != NULL; reader++) {
    /* The forms of one format share its id and its seeds. */
    if (reader != rs_readers && g_str_equal (reader[0]->id, reader[-1]->id))
      continue;
    g_autofree char *stored = g_strdup_printf ("/damage/%s/stored-inputs", (*reader)->id);
    g_autofree char *damaged = g_strdup_printf ("/damage/%s/damaged-seeds", (*reader)->id);
    g_test_add_data_func (stored, (*reader)->id, test_stored_inputs);
    g_test_add_data_func (damaged, (*reader)->id, test_damaged_seeds);
  }
  g_test_add_func ("/damage/formulas", test_formulas);
  g_test_add_func ("/damage/samples", test_damaged_samples);
  return g_test_run ();
}
