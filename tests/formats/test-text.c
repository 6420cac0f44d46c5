/* Text as people save it: line ends, byte-order marks, other charsets and invalid bytes. */
#include <string.h>

#include "core/formats/reading.h"
#include "support/support.h"

static char *
read_lines (const char *path, const char *charset)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RsSource) source = rs_source_new (path, charset, &error);
  g_autoptr (RsLines) lines = rs_reading_open_lines (NULL, source, &error);
  GString *text = g_string_new (NULL);
  for (char *line; (line = rs_lines_next (lines, &error)) != NULL;)
    g_string_append_printf (text, "%s\n", line);
  g_assert_no_error (error);
  return g_string_free (text, FALSE);
}

static char *
with_line_ends (const char *text, const char *ending)
{
  GString *changed = g_string_new (NULL);
  for (const char *at = text; *at != '\0'; at++)
    g_string_append_len (changed, *at == '\n' ? ending : at, *at == '\n' ? -1 : 1);
  return g_string_free (changed, FALSE);
}

/* Long enough that line ends and characters fall across the pieces in which files are read. A
 * mark wins over the charset that the user names. */
static void
test_saved_any_way (void)
{
  static const char *const endings[] = { "\n", "\r\n", "\r" };
  static const char *const charsets[] = { "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE" };
  g_autoptr (GString) plain = g_string_new ("the first line is ASCII\n");
  while (plain->len < 200000)
    g_string_append (plain, g_test_rand_bit () ? "\n" : g_test_rand_bit () ? "x" : "я𝑥");
  g_string_append (plain, "last\n");

  for (guint i = 0; i < 2 * G_N_ELEMENTS (endings) * G_N_ELEMENTS (charsets); i++) {
    const char *charset = charsets[i / 6];
    gboolean marked = i % 2 == 1;
    g_autofree char *joined = with_line_ends (plain->str, endings[i % 3]);
    g_autofree char *text =
        g_strconcat (marked ? "\xEF\xBB\xBF" : "", i % 4 == 0 ? g_strchomp (joined) : joined, NULL);
    gsize length = 0;
    g_autofree char *bytes = g_convert (text, -1, charset, "UTF-8", NULL, &length, NULL);
    g_autofree char *read = read_lines (i % 5 == 0 ? rs_test_write_gzipped ("text", bytes, length)
                                                   : rs_test_write ("text", bytes, (gssize) length),
                                        marked ? "KOI8-R" : charset);
    g_assert_true (g_str_equal (read, plain->str));
  }
}

static void
test_invalid_bytes (void)
{
  static const struct {
    const char *charset;
    const char *bytes;
    gssize length;
    const char *text;
  } cases[] = {
    { NULL,
      "Gr\xF6\xDF"
      "e\nok",
      -1, "Gr��e\nok\n" },
    { "latin1",
      "Gr\xF6\xDF"
      "e",
      -1, "Größe\n" },
    { "CP1251", "\xF1\x98\xF7", -1, "с�ч\n" },
    { "CP1258", "ends in a", -1, "ends in a\n" },
    { "UTF-16LE",
      "a\0\0\xDC"
      "b\0c",
      7, "a�b�\n" },
    { NULL, "a\0b\0", 4, "a b \n" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text =
        read_lines (rs_test_write ("text", cases[i].bytes, cases[i].length), cases[i].charset);
    g_assert_cmpstr (text, ==, cases[i].text);
  }
}

static RsLoaded *
load_as (const char *path, const char *charset)
{
  return rs_load_paths ((const char *const[]){ path, NULL },
                        &(RsLoadOptions){ .encoding = charset });
}

static void
test_one_warning (void)
{
  const char *path = rs_test_write ("clocks",
                                    "# Used algorithm: linear\nGr\xF6\xDF"
                                    "e 0.000000 0.000000\n\xE9t\xE9 0.000010 0.000001\n",
                                    -1);
  g_autoptr (RsRun) run = rs_test_load (path);
  g_assert_cmpstr (run->ranks[0].host, ==, "Gr��e");
  g_assert_cmpuint (g_strv_length (run->warnings), ==, 1);
  g_assert_true (rs_test_has_warning (run, "*not valid UTF-8*--encoding*"));

  g_autoptr (RsLoaded) latin = load_as (path, "ISO-8859-1");
  const RsRun *decoded = latin->runs->pdata[0];
  g_assert_cmpstr (decoded->ranks[0].host, ==, "Größe");
  g_assert_null (decoded->warnings[0]);

  g_autoptr (RsLoaded) unknown = load_as (path, "no-such-charset");
  g_assert_cmpuint (unknown->runs->len, ==, 0);
  g_assert_error ((GError *) unknown->errors->pdata[0], RS_ERROR, RS_ERROR_USAGE);
}

static void
test_utf16_is_not_guessed (void)
{
  gsize length = 0;
  g_autofree char *bytes = g_convert ("For delay count 100, time is 2.5e-01\n", -1, "UTF-16LE",
                                      "UTF-8", NULL, &length, NULL);
  const char *path = rs_test_write ("job.log", bytes, (gssize) length);
  rs_test_assert_refused (path, "*not a timing file*--encoding*");
  g_autoptr (RsLoaded) loaded = load_as (path, "UTF-16LE");
  g_assert_cmpuint (loaded->runs->len, ==, 1);
  rs_test_assert_refused (rs_test_write ("padded", "notes\0\0\0", 8), "*none of the known*");
}

static void
test_whole_text (void)
{
  g_autoptr (RsSource) source =
      rs_source_new (rs_test_write ("a.f", "! \xF1\xF7\xE5\xF2\nend\n", -1), "CP1251", NULL);
  gboolean is_whole = FALSE;
  g_autofree char *whole = rs_source_read_text (source, 15, &is_whole, NULL);
  g_assert_cmpstr (whole, ==, "! счет\nend\n");
  g_assert_true (is_whole);
  g_autofree char *start = rs_source_read_text (source, 14, &is_whole, NULL);
  g_assert_cmpstr (start, ==, "! счет\nend");
  g_assert_false (is_whole);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/saved-any-way", test_saved_any_way);
  g_test_add_func ("/text/invalid-bytes", test_invalid_bytes);
  g_test_add_func ("/text/one-warning", test_one_warning);
  g_test_add_func ("/text/utf16-is-not-guessed", test_utf16_is_not_guessed);
  g_test_add_func ("/text/whole-text", test_whole_text);
  return g_test_run ();
}
