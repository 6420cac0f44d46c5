/* How numbers and text are written, for people and for programs. */
#include <math.h>
#include <string.h>

#include "core/base/digits.h"
#include "core/base/text.h"
#include "core/tables/write.h"

static void
test_for_people (void)
{
  static const struct {
    double value;
    RsUnit unit;
    const char *text;
  } cases[] = {
    { 1.2529, RS_UNIT_SECONDS, "1.25 s" },
    { 0.99949, RS_UNIT_SECONDS, "999 ms" },
    { 0.99951, RS_UNIT_SECONDS, "1.00 s" },
    { 9.996, RS_UNIT_SECONDS, "10.0 s" },
    { -42e-6, RS_UNIT_SECONDS, "-42.0 µs" },
    { -1e-15, RS_UNIT_SECONDS, "0 s" },
    { 1e99, RS_UNIT_SECONDS, "1e+99 s" },
    { NAN, RS_UNIT_SECONDS, "–" },
    { INFINITY, RS_UNIT_BYTES, "–" },
    { 1023, RS_UNIT_BYTES, "1023 B" },
    { 1536, RS_UNIT_BYTES, "1.50 KiB" },
    { 3 << 20, RS_UNIT_BYTES_PER_SECOND, "3.00 MiB/s" },
    { 12, RS_UNIT_COUNT, "12" },
    { 0.25, RS_UNIT_COUNT, "0.25" },
    { 1.5, RS_UNIT_COUNT, "1.5" },
    { 12.4, RS_UNIT_COUNT, "12" },
    { 999999, RS_UNIT_COUNT, "999999" },
    { 999999.6, RS_UNIT_COUNT, "1.00 M" },
    { 999.6e6, RS_UNIT_COUNT, "1.00 G" },
    { 4.2e13, RS_UNIT_COUNT, "42.0 T" },
    { 2.5e7, RS_UNIT_COUNT, "25.0 M" },
    { 500, RS_UNIT_TICKS, "500 ticks" },
    { 0.5937, RS_UNIT_SHARE, "59.4%" },
    { 2, RS_UNIT_FACTOR, "2.00×" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    RsShortText shown = rs_format (cases[i].value, cases[i].unit);
    g_assert_cmpstr (shown.text, ==, cases[i].text);
  }
}

static void
test_changes_and_precise (void)
{
  RsShortText growths[] = { rs_format_growth (1.25), rs_format_growth (15.4) };
  g_assert_cmpstr (growths[0].text, ==, "+25.0%");
  g_assert_cmpstr (growths[1].text, ==, "15.4×");
  RsShortText texts[] = { rs_format_change (-0.25, RS_UNIT_SECONDS),
                          rs_format_change (0, RS_UNIT_SECONDS),
                          rs_format_precise (1.252972134, RS_UNIT_SECONDS) };
  g_assert_cmpstr (texts[0].text, ==, "−250 ms");
  g_assert_cmpstr (texts[1].text, ==, "0 s");
  g_assert_cmpstr (texts[2].text, ==, "1.25297213 s");
}

static void
test_exact_reads_back (void)
{
  for (guint i = 0; i < 20000; i++) {
    double value = ldexp (g_test_rand_double_range (-1, 1), g_test_rand_int_range (-1070, 1020));
    g_assert_cmpfloat (g_ascii_strtod (rs_format_exact (value).text, NULL), ==, value);
  }
}

static void
assert_as_printf (double value)
{
  char expected[64];
  for (int digits = 15; digits <= 17; digits++) {
    g_snprintf (expected, sizeof expected, "%.*g", digits, value);
    if (g_ascii_strtod (expected, NULL) == value)
      break;
  }
  RsShortText exact = rs_format_exact (value);
  g_assert_cmpstr (exact.text, ==, expected);

  for (int decimals = 0; decimals <= 6 && fabs (value) < 1e12; decimals++) {
    char fixed[64];
    rs_digits_fixed (fixed, value, (guint) decimals, ".");
    g_snprintf (expected, sizeof expected, "%.*f", decimals, value);
    g_assert_cmpstr (fixed, ==, expected);
  }
}

static void
test_digits_as_printf (void)
{
  for (int power = -60; power <= 60; power++) {
    const double edges[] = { ldexp (1, power), ldexp (3, power), pow (10, floor (power / 3.0)) };
    for (guint i = 0; i < G_N_ELEMENTS (edges); i++) {
      assert_as_printf (edges[i]);
      assert_as_printf (nextafter (edges[i], 0));
      assert_as_printf (-nextafter (edges[i], INFINITY));
    }
  }
  for (guint i = 0; i < (g_test_thorough () ? 2000000 : 10000); i++) {
    assert_as_printf (ldexp (g_test_rand_double_range (-1, 1), g_test_rand_int_range (-50, 52)));
    assert_as_printf (g_test_rand_int_range (1, 10000000) / pow (10, g_test_rand_int_range (1, 9)));
  }
}

static void
assert_text (char *actual, const char *expected)
{
  g_assert_cmpstr (actual, ==, expected);
  g_free (actual);
}

static void
test_text (void)
{
  assert_text (rs_text_printable ("a\n\033[2J\xc2\x9b"), "a\\n\\x1b[2J\\x9b");
  assert_text (rs_text_shorten ("abcdefghij", 5), "ab…ij");
  assert_text (rs_text_shorten ("日本語の名前です", 9), "日本…です");
}

static char *
write_cell (RsCell cell, RsTableFormat format)
{
  g_autoptr (RsTable) table = rs_table_new (NULL);
  rs_table_add_column (table, "a", "A", RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_cell (table, cell);
  return rs_table_to_string (table, format);
}

static void
test_cells (void)
{
  static const char *const csv[][2] = {
    { "=SUM(A1)", "'=SUM(A1)" }, { " @x", "' @x" },         { "-1+1", "'-1+1" },
    { "\t=1", "'\t=1" },         { "-15", "-15" },          { "a\"b", "\"a\"\"b\"" },
    { "a,\nb", "\"a,\nb\"" },    { "\033[1m", "\\x1b[1m" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (csv); i++) {
    g_autofree char *expected = g_strdup_printf ("a\r\n%s\r\n", csv[i][1]);
    assert_text (write_cell (rs_cell_text (csv[i][0]), RS_TABLE_CSV), expected);
  }
  assert_text (write_cell (rs_cell_number (INFINITY), RS_TABLE_JSON), "[\n  {\"a\": null}\n]\n");
  assert_text (write_cell (rs_cell_text ("\\\"\n"), RS_TABLE_JSON),
               "[\n  {\"a\": \"\\\\\\\"\\u000a\"}\n]\n");
}

static void
test_wrapping (void)
{
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream (&text, &length);
  rs_write_paragraph ("one two three 日本語の名前", 1, 8, stream);
  fclose (stream);
  assert_text (text, " one two\n three\n 日本語\n の名前\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/units/for-people", test_for_people);
  g_test_add_func ("/units/changes-and-precise", test_changes_and_precise);
  g_test_add_func ("/units/exact-reads-back", test_exact_reads_back);
  g_test_add_func ("/text/valid-printable-short", test_text);
  g_test_add_func ("/text/cells", test_cells);
  g_test_add_func ("/text/wrapping", test_wrapping);
  g_test_add_func ("/units/digits-as-printf", test_digits_as_printf);
  return g_test_run ();
}
