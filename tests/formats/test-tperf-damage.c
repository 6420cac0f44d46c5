/* tperf files that are damaged, cut off or doubtful. */
#include <string.h>

#include "support/support.h"
#include "support/tperf-writer.h"

#define END "@@@end header@@@\n"
#define HEADER "methodinfo 0\n" END
#define RECORDS "13\n1 2 3 0 0 4\n5 6 7 0 0 8\n"

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "NEURON -- VERSION 7.2 (550:5484a179a2fd)\nmethodinfo is unset\n", "*not a timing file*" },
    { "methodinfo 0\n" RECORDS, "*expected the header to end with*found the end of the file" },
    { "nhost 2\n" END RECORDS, "*line 2: expected a methodinfo line*" },
    { "NEURON\noptions\nnhost 2\nseq 1\n" END RECORDS, "*line 5: expected a methodinfo line*" },
    { "NEURON\noptions\n0.5\n" END RECORDS, "*line 3: expected a whole number after methodinfo*" },
    { "methodinfo 1.5\n" END, "*line 1: expected a whole number after methodinfo, found “1.5”" },
    { "methodinfo 97\n" END, "*line 1: expected a methodinfo with enqueue mode*" },
    { "methodinfo 1\n" HEADER, "*line 2: expected the same methodinfo*" },
    { "nhost -4\n" HEADER, "*line 1: expected a number of ranks*“-4”" },
    { "nhost 4000000000\n" HEADER, "*too many ranks*" },
    { HEADER, "*expected timing records, found the end*" },
    { HEADER "0\n0\n", "*no timing records*" },
    { HEADER "0", "*no timing records*" },
    { HEADER "6000000001\n1 2 3\n", "*too many records*" },
    { HEADER "14\n", "*line 3: expected a count*records of 6*“14”" },
    { HEADER "7\n1 2 3 0 0 4\n1e-09\n", "*line 3: expected*at least two records*" },
    { HEADER "13\n1 2 3 0 0 4\n5 6", "*expected at least two whole records*" },
    { HEADER "13\r\n1 2 3 0 0 4\r\n\r5 -6 7\n", "*line 6: expected a whole number, found “-6”" },
    { HEADER "13\n1 2 3 0 0 4\n5 6x 7\n", "*line 5: expected a whole number, found “6x”" },
    { HEADER "13\n1 2 3 0 0 4\n5 6 7 0 8\n1e-09\n0\n", "*line 6: expected a whole number*" },
    { HEADER "13\n1 2 99999999999999999999 0\n", "*line 4: expected a whole number*" },
    { HEADER "13\n5 2 3 0 0 4\n5 6 7 0 0 4294967296\n1e-09\n",
      "*record 0: expected a rising clock*" },
    { "(518:0)\n" HEADER "17\n1 2 3 4 9 0 0 5\n",
      "*record 0: expected 0 in the unused column 4, found 9" },
    { HEADER RECORDS "9\n1e-09\n", "*line 6: expected the length of a tick*“9”" },
    { HEADER RECORDS "1,2e-09\n", "*expected the length of a tick*" },
    { HEADER RECORDS "-1e-09\n", "*expected the length of a tick*" },
    { HEADER RECORDS "nan\n", "*expected the length of a tick*" },
    { HEADER RECORDS "1e-09\n4\n", "*line 7: expected a trailer of 0 or 10 vectors, found “4”" },
    { HEADER RECORDS "1e-09\n10\n2\n",
      "*line 8: expected a trailer vector of length 1, found “2”" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    rs_test_assert_refused (rs_test_write ("bad", cases[i][0], -1), cases[i][1]);

  g_autofree char *digits = g_strnfill (300000, '7');
  g_autofree char *endless = g_strconcat (HEADER, digits, NULL);
  rs_test_assert_refused (rs_test_write ("endless", endless, -1), "*line 3: expected a number*");
}

static void
test_warnings (void)
{
  static const struct {
    const char *text;
    const char *warning;
    RsUnit unit;
  } cases[] = {
    { HEADER RECORDS "1e-09", NULL, RS_UNIT_SECONDS },
    { HEADER RECORDS "1e-9", NULL, RS_UNIT_SECONDS },
    { HEADER RECORDS "0.001", NULL, RS_UNIT_SECONDS },
    { HEADER RECORDS "0.00", "*lost the length of a tick*", RS_UNIT_TICKS },
    { HEADER RECORDS "1e-09\n0", NULL, RS_UNIT_SECONDS },
    { "runtime 2.1\nstdinit_time 0\n" HEADER RECORDS "1e-09\n", NULL, RS_UNIT_SECONDS },
    { "runtime 4.4\nstdinit_time 0.1\n" HEADER RECORDS "1e-09\n", "*recorded too short*",
      RS_UNIT_SECONDS },
    { HEADER "13\n1 2 3 0 0 4\n5 6 7 0 0 1\n1e-09\n", "*layout was guessed*may be wrong*",
      RS_UNIT_SECONDS },
    { "nhost 1\ncollective = allreduce\n" HEADER "13\n1 2 3 0 0 4\n5 6 7 0 0 1\n1e-09\n", NULL,
      RS_UNIT_SECONDS },
    { "(550:0)\nruntime 0\nstdinit_time 0\n" HEADER "13\n1 2 3 0 0 4\n5 6 7 0 0 1\n1e-09\n",
      "*may be damaged*", RS_UNIT_SECONDS },
    { HEADER RECORDS "0\n0\n", "*does not give the length of a tick*", RS_UNIT_TICKS },
    { HEADER RECORDS "1e-09\n0\n" HEADER, "More text follows*", RS_UNIT_SECONDS },
    { HEADER "599999995\n1 2 3 0 0 4\n5 6 7 0 0 8\n", "*cut off after 2 of its 99999999 records*",
      RS_UNIT_TICKS },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (RsRun) run = rs_test_load (rs_test_write ("doubtful", cases[i].text, -1));
    g_assert_cmpint (rs_run_time_unit (run), ==, cases[i].unit);
    g_assert_cmpuint (g_strv_length (run->warnings), ==, cases[i].warning != NULL);
    g_assert_true (cases[i].warning == NULL || rs_test_has_warning (run, cases[i].warning));
  }
}

/* Whatever a cut file shows must be what the whole one does. */
static void
assert_is_start_of (const RsRun *cut, const RsRun *whole, double tick)
{
  for (guint i = 0; i < cut->step_columns.n; i++) {
    const RsMetric *column = cut->step_columns.items[i];
    double scale = column->unit == RS_UNIT_TICKS ? tick : 1;
    for (guint step = 0; step < cut->n_steps; step++)
      g_assert_cmpfloat (rs_test_step_value (cut, column->id, 0, step) * scale, ==,
                         rs_test_step_value (whole, column->id, 0, step));
  }
}

static void
test_cut_at_every_byte (void)
{
  RsTestTperf file = rs_test_tperf_default (4);
  file.tick = "1.25e-09";
  file.trailer = TRUE;
  file.seed = (guint32) g_test_rand_int ();
  g_autofree char *text = rs_test_tperf_text (&file);
  g_autoptr (RsRun) whole = rs_test_load (rs_test_write ("whole", text, -1));
  gsize tick_end = (gsize) (strstr (text, file.tick) - text) + strlen (file.tick);

  gboolean has_opened = FALSE;
  for (gsize length = 1; length < strlen (text); length++) {
    g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_write ("cut", text, (gssize) length));
    g_assert_cmpuint (loaded->runs->len + loaded->errors->len, ==, 1);
    g_assert_true (loaded->runs->len == 1 || !has_opened);
    if (loaded->runs->len == 0)
      continue;
    const RsRun *run = loaded->runs->pdata[0];
    g_assert_true (has_opened || run->n_steps == 1);
    has_opened = TRUE;
    assert_is_start_of (run, whole, 1.25e-09);
    g_assert_cmpint (rs_run_time_unit (run), ==,
                     length < tick_end ? RS_UNIT_TICKS : RS_UNIT_SECONDS);
    /* A file may end after its tick, and may lack its last newline. */
    gboolean looks_whole =
        (length >= tick_end && length <= tick_end + 2) || length + 1 == strlen (text);
    g_assert_cmpint (rs_test_has_warning (run, "*cut off*"), ==, !looks_whole);
  }
  g_assert_true (has_opened);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tperf/refusals", test_refusals);
  g_test_add_func ("/tperf/warnings", test_warnings);
  g_test_add_func ("/tperf/cut-at-every-byte", test_cut_at_every_byte);
  return g_test_run ();
}
