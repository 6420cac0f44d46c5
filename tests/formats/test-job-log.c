/* The search for results in long job logs, which skips nearly all of their text. */
#include <string.h>

#include "core/io/lines.h"
#include "core/io/string-search.h"
#include "support/support.h"

#define RESULT "For delay count 100, time is 2.5e-01"
#define CHATTER "[3] step 12 converged"

static char *
random_text (guint length)
{
  char *text = g_malloc0 (length + 1);
  for (guint i = 0; i < length; i++)
    text[i] = (char) g_test_rand_int_range ('a', 'd');
  return text;
}

static void
test_string_search (void)
{
  for (guint trial = 0; trial < 3000; trial++) {
    g_autoptr (GPtrArray) strings = g_ptr_array_new_with_free_func (g_free);
    guint shortest = (guint) g_test_rand_int_range (RS_SHORTEST_SEARCHED_STRING, 14);
    for (guint i = 0; i <= trial % 30; i++)
      g_ptr_array_add (strings, random_text (shortest + i % 4));
    g_autofree char *before = random_text (trial % 101);
    g_autofree char *after = random_text (trial % 7);
    g_autofree char *text = g_strconcat (before, strings->pdata[strings->len - 1], after, NULL);
    gsize length = strlen (text) - trial % 3;
    g_autofree char *exact = g_memdup2 (text, length); /* so that reading beyond it shows */
    text[length] = '\0';

    g_autoptr (RsStringSearch) search =
        rs_string_search_new ((const char *const *) strings->pdata, strings->len);
    const char *found = rs_string_search_find (search, exact, length);
    gboolean starts_one = FALSE;
    for (guint i = 0; i < strings->len; i++) {
      const char *string = strings->pdata[i];
      const char *first = strstr (text, string);
      g_assert_true (first == NULL ||
                     (found != NULL && found - exact < first + strlen (string) - text));
      starts_one |= found != NULL && g_str_has_prefix (text + (found - exact), string);
    }
    g_assert_true (found == NULL || starts_one);
  }
}

static guint
append_chatter (GString *log, gsize length, const char *line_end)
{
  guint n_lines = 0;
  for (gsize end = log->len + length; log->len < end; n_lines++)
    g_string_append_printf (log, "%s%s", CHATTER, line_end);
  return n_lines;
}

static RsRun *
load (const GString *log)
{
  return rs_test_load (rs_test_write ("job.log", log->str, (gssize) log->len));
}

/* A result slides over the place where one piece of the file ends and the next begins. */
static void
test_found_anywhere (void)
{
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  for (guint shift = 0; shift < 3 * 150; shift++) {
    const char *line_end = line_ends[shift % 3];
    g_autoptr (GString) log = g_string_new (NULL);
    guint n_lines = append_chatter (log, 65536 - 160, line_end);
    g_string_append_printf (log, "%*s%s" RESULT "%s", (int) shift / 3, "", line_end, line_end);
    n_lines += 2 + append_chatter (log, 5000, line_end);
    g_string_append_printf (log, "For delay count 100, time%s", line_end);
    g_autoptr (RsRun) run = load (log);
    g_assert_cmpuint (run->n_steps, ==, 1);
    g_autofree char *warning = g_strdup_printf ("*on line %u is cut off*", n_lines + 1);
    g_assert_true (rs_test_has_warning (run, warning));
  }
}

static void
test_hidden_signs (void)
{
  static const char *const halves[][2] = {
    { "[0] For del[0] ay count 100, time is 2.5e-01\n", "" },
    { "[0] For del[1] busy\n", "[0] ay count 100, time is 2.5e-01\n" },
    { "[1,0]<stdout>:For[1,1]<stdout>:\n", "[1,0]<stdout>: delay count 100, time is 2.5e-01\n" },
    { "For\xC2\xA0"
      "delay count 100, time is 2.5e-01\n",
      "" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (halves); i++) {
    g_autoptr (GString) log = g_string_new (NULL);
    for (guint half = 0; half < 2; half++) {
      append_chatter (log, 100000, "\n");
      g_string_append (log, halves[i][half]);
    }
    append_chatter (log, 100, "\n");
    g_autoptr (RsRun) run = load (log);
    g_assert_cmpfloat (rs_test_step_value (run, "time", 0, 0), ==, 0.25);
    g_assert_null (run->warnings[0]);
  }
}

static void
test_sign_cut_anywhere (void)
{
  for (int cut = 1; cut < (int) strlen (RESULT); cut++) {
    g_autoptr (GString) log = g_string_new (NULL);
    append_chatter (log, 100, "\n");
    g_string_append_printf (log, "[0] %.*s[1] x[2] = 1\n" CHATTER "\n[1] y[0] %.1s[0] %s\n", cut,
                            RESULT, &RESULT[cut], &RESULT[cut + 1]);
    g_autoptr (RsRun) run = load (log);
    g_assert_cmpfloat (rs_test_step_value (run, "time", 0, 0), ==, 0.25);
  }
}

/* Each line leaves a piece that its rank never finishes, and together they pass the limit. */
static void
test_subscripts_are_not_kept (void)
{
  g_autofree char *padding = g_strnfill (1 << 20, 'x');
  g_autoptr (GString) log = g_string_new (NULL);
  while (log->len < (gsize) 2 * RS_MAX_LINE_LENGTH + (2 << 20))
    g_string_append_printf (log, "[0] %s F[3] = 1\n", padding);
  g_autoptr (RsRun) run = load (g_string_append (log, "[0] " RESULT "\n"));
  g_assert_cmpfloat (rs_test_step_value (run, "time", 0, 0), ==, 0.25);
}

static void
test_end_of_a_long_line (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  while (log->len < 3 << 20)
    g_string_append (log, "шаг..");
  g_autoptr (RsRun) run = load (g_string_append (log, RESULT));
  g_assert_cmpfloat (rs_test_step_value (run, "time", 0, 0), ==, 0.25);
  g_assert_null (run->warnings[0]);
}

static void
test_early_nuls (void)
{
  for (gssize n_nuls = 1; n_nuls < 50000; n_nuls *= 10) {
    g_autoptr (GString) log = g_string_new ("node7");
    for (gssize i = 0; i < n_nuls; i++)
      g_string_insert_c (log, n_nuls > 1 ? 0 : 5, '\0');
    g_autoptr (RsRun) run = load (g_string_append (log, " started\n" RESULT "\n"));
    g_assert_null (run->warnings[0]);
  }
  g_autofree char *junk = g_strnfill (1000, '\1');
  g_autoptr (GString) with_junk = g_string_new (junk);
  g_autoptr (RsRun) run = load (g_string_append (with_junk, "\n" RESULT "\n"));
  g_assert_cmpuint (run->n_steps, ==, 1);
  static const char program[] = "\177ELF\2\1\1\0\0\0\3\0\1\0" RESULT "\n";
  rs_test_assert_refused (rs_test_write ("program", program, sizeof program),
                          "*none of the known*");
}

static void
test_one_format_fails_alone (void)
{
  g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_write (
      "job.log", "# Used algorithm: linear\n# Used algorithm: linear\n" RESULT "\n", -1));
  g_assert_cmpuint (loaded->errors->len, ==, 1);
  g_assert_cmpuint (loaded->runs->len, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/job-log/string-search", test_string_search);
  g_test_add_func ("/job-log/found-anywhere", test_found_anywhere);
  g_test_add_func ("/job-log/hidden-signs", test_hidden_signs);
  g_test_add_func ("/job-log/sign-cut-anywhere", test_sign_cut_anywhere);
  g_test_add_func ("/job-log/subscripts-are-not-kept", test_subscripts_are_not_kept);
  g_test_add_func ("/job-log/end-of-a-long-line", test_end_of_a_long_line);
  g_test_add_func ("/job-log/early-nuls", test_early_nuls);
  g_test_add_func ("/job-log/one-format-fails-alone", test_one_format_fails_alone);
  return g_test_run ();
}
