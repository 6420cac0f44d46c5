/* Starts a fuzzer's corpus with the reader's seeds, and with any further files of its format.
 * usage: write-seeds FORMAT PROJECT_FOLDER CORPUS_FOLDER [FILE...] */
#include "fuzz/input.h"

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc >= 4, 2);
  g_autoptr (GPtrArray) seeds = rs_fuzz_seeds (argv[1], argv[2]);
  for (int i = 4; i < argc; i++) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    g_assert_true (g_file_get_contents (argv[i], &bytes, &length, NULL));
    GByteArray *seed = g_byte_array_new ();
    rs_fuzz_input_append (seed, bytes, length);
    g_ptr_array_add (seeds, seed);
  }
  for (guint i = 0; i < seeds->len; i++) {
    const GByteArray *seed = seeds->pdata[i];
    g_autofree char *path = g_strdup_printf ("%s/seed-%u", argv[3], i);
    g_assert_true (g_file_set_contents (path, (const char *) seed->data, seed->len, NULL));
  }
  return 0;
}
