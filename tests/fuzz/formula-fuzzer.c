/* The libFuzzer target for the formula parser. scripts/fuzz runs it in the project's folder. */
#include "fuzz/formulas.h"

int LLVMFuzzerTestOneInput (const guint8 *input, size_t length);

int
LLVMFuzzerTestOneInput (const guint8 *input, size_t length)
{
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  g_autoptr (GBytes) bytes = g_bytes_new_static (input, length);
  rs_exercise_formulas (bytes, ".", 1);
  return 0;
}
