/* The libFuzzer target for the reader that FUZZED_FORMAT names: see scripts/fuzz. */
#include <glib/gstdio.h>
#include <stdlib.h>

#include "fuzz/exercise.h"
#include "fuzz/input.h"

int LLVMFuzzerTestOneInput (const guint8 *input, size_t length);

static char *folder;

static void
remove_folder (void)
{
  g_rmdir (folder);
}

int
LLVMFuzzerTestOneInput (const guint8 *input, size_t length)
{
  if (folder == NULL) {
    g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    folder = g_dir_make_tmp ("rankscope-fuzz-XXXXXX", NULL);
    g_assert_nonnull (folder);
    atexit (remove_folder);
  }
  g_autoptr (GBytes) bytes = g_bytes_new_static (input, length);
  g_autoptr (RsLoaded) loaded = rs_fuzz_input_load (FUZZED_FORMAT, input, length, folder);
  rs_exercise (loaded, g_bytes_hash (bytes), 1);
  return 0;
}
