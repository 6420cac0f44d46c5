#include "support/run-cli.h"

#include <sys/wait.h>

void
rs_printed_clear (RsPrinted *self)
{
  g_free (self->out);
  g_free (self->err);
}

static RsPrinted
run (const char *folder, int status, const char *arguments)
{
  g_autofree char *program =
      g_shell_quote (g_test_get_filename (G_TEST_BUILT, "src/cli/rankscope-cli", NULL));
  g_autofree char *line = g_strconcat (program, " ", arguments, NULL);
  g_auto (GStrv) words = NULL;
  RsPrinted printed = { 0 };
  int result = 0;
  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  g_assert_true (g_spawn_sync (folder, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &printed.out,
                               &printed.err, &result, NULL));
  if (!WIFEXITED (result) || WEXITSTATUS (result) != status)
    g_error ("%s: expected status %d, got wait status %d\n%s", arguments, status, result,
             printed.err);
  return printed;
}

RsPrinted
rs_run_cli (const char *folder, int status, const char *format, ...)
{
  va_list values;
  va_start (values, format);
  g_autofree char *arguments = g_strdup_vprintf (format, values);
  va_end (values);
  return run (folder, status, arguments);
}

GPtrArray *
rs_run_cli_csv (const char *folder, const char *format, ...)
{
  va_list values;
  va_start (values, format);
  g_autofree char *arguments = g_strdup_vprintf (format, values);
  va_end (values);
  g_auto (RsPrinted) printed = rs_run_cli (folder, 0, "%s --format csv", arguments);
  return rs_test_parse_csv (printed.out);
}

void
rs_assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_assert_cmpstr (text, ==, pattern);
}
