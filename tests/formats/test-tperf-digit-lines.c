/* The fast path for lines of digits, checked against GLib's parser. */
#include <string.h>

#include "core/formats/tperf/digit-lines.h"

#ifdef __x86_64__
#define HAS_FAST_PATH TRUE
#else
#define HAS_FAST_PATH FALSE
#endif

static GString *
random_text (void)
{
  static const char flaws[] = "\r\n /:.e\0\xb0";
  GString *text = g_string_new (NULL);
  while (text->len < 400) {
    for (int n_digits = g_test_rand_int_range (1, g_test_rand_bit () ? 11 : 18); n_digits-- > 0;)
      g_string_append_c (text, (char) g_test_rand_int_range ('0', '9' + 1));
    g_string_append_c (text, '\n');
  }
  text->str[g_test_rand_int_range (0, 400)] = flaws[g_test_rand_int_range (0, sizeof flaws - 1)];
  return text;
}

static void
test_random_lines (void)
{
  gsize n_read = 0;
  for (guint round = 0; round < 5000; round++) {
    g_autoptr (GString) text = random_text ();
    /* A copy of the exact size lets AddressSanitizer see reads outside it. */
    g_autofree char *start = g_memdup2 (text->str, text->len);
    gsize offset = (gsize) g_test_rand_int_range (0, 400);
    const char *at = memchr (start + offset, '\n', text->len - offset);
    if (at == NULL)
      continue;
    guint64 values[30];
    gsize wanted = (gsize) g_test_rand_int_range (0, G_N_ELEMENTS (values) + 1);
    gsize length = 0;
    gsize count = rs_tperf_scan_digit_lines (start, at, start + text->len, values, wanted, &length);
    g_assert_cmpuint (count, <=, wanted);

    const char *line = at;
    for (gsize i = 0; i < count; i++) {
      char *end = NULL;
      g_assert_true (g_ascii_isdigit (line[1]));
      g_assert_cmpuint (values[i], ==, g_ascii_strtoull (line + 1, &end, 10));
      g_assert_true (*end == '\n');
      line = end;
    }
    g_assert_true (line == at + length);
    n_read += count;
  }
  g_assert_cmpint (n_read > 0, ==, HAS_FAST_PATH);
}

/* Results are the same without the fast path, so no other test would notice if it gave up early. */
static void
test_reads_all_plain_lines (void)
{
  if (!HAS_FAST_PATH) {
    g_test_skip ("only x86-64 has the fast path");
    return;
  }
  guint64 expected[200];
  guint64 values[G_N_ELEMENTS (expected)];
  g_autoptr (GString) text = g_string_new ("some text before the numbers");
  gsize first_line_end = text->len;
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++) {
    expected[i] = i % 16 == 0 ? 7 : 10 * expected[i - 1] + i % 10; /* 1 to 16 digits */
    g_string_append_printf (text, "\n%" G_GUINT64_FORMAT, expected[i]);
  }
  gsize expected_length = text->len - first_line_end;
  /* The fast path leaves up to 63 bytes at the end of the text to the caller. */
  g_string_append_printf (text, "\n%64s", "");

  gsize length = 0;
  gsize count =
      rs_tperf_scan_digit_lines (text->str, text->str + first_line_end, text->str + text->len,
                                 values, G_N_ELEMENTS (values), &length);
  g_assert_cmpmem (values, count * sizeof *values, expected, sizeof expected);
  g_assert_cmpuint (length, ==, expected_length);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tperf/digit-lines/random", test_random_lines);
  g_test_add_func ("/tperf/digit-lines/reads-all-plain-lines", test_reads_all_plain_lines);
  return g_test_run ();
}
