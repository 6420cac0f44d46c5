/* The compare and scaling commands, on the bundled examples. */
#include <locale.h>

#include "support/run-cli.h"

static void
copy_example (const char *example, const char *to)
{
  g_autofree char *from = g_strdup_printf ("data/examples/%s.sts.gz+", example);
  g_autofree char *bytes = NULL;
  gsize length = 0;
  g_assert_true (g_file_get_contents (rs_test_project_path (from), &bytes, &length, NULL));
  rs_test_write (to, bytes, (gssize) length);
}

/* Holds old/, new/ and slow/ with a run each, and series/ with five. */
static const char *
make_folder (void)
{
  copy_example ("jacobi.2x1", "work/old/sts.gz+");
  copy_example ("jacobi-v2.2x1", "work/new/sts.gz+");
  copy_example ("jacobi-weights.2x1", "work/slow/sts.gz+");
  for (guint ranks = 1; ranks <= 16; ranks *= 2) {
    g_autofree char *example = g_strdup_printf ("jacobi.%ux1", ranks);
    g_autofree char *to = g_strdup_printf ("work/series/%u/sts.gz+", ranks);
    copy_example (example, to);
  }
  return rs_test_scratch_path ("work");
}

static void
test_edit (void)
{
  g_autoptr (GPtrArray) rows = rs_run_cli_csv (make_folder (), "compare old new");
  g_autoptr (GString) found = g_string_new (NULL);
  for (guint i = 0; i < rows->len; i++) {
    g_assert_cmpstr (rs_test_cell (rows->pdata[i], "run"), ==, "new");
    g_string_append_printf (found, "%c%s>%s ", rs_test_cell (rows->pdata[i], "status")[0],
                            rs_test_cell (rows->pdata[i], "base_line"),
                            rs_test_cell (rows->pdata[i], "line"));
  }
  g_assert_cmpstr (
      found->str, ==,
      "m8>11 m8>11 m9>12 m22>25 m23>26 m25>28 m26>29 m34>37 m35>38 a>47 a>49 m48>62 m50>64 ");
  rs_assert_close (rs_test_number (rows->pdata[0], "ratio"),
                   0.2169349193572998 / 0.8780980110168457, 1e-12);
}

static void
test_output (void)
{
  static const struct {
    const char *arguments;
    int status;
    const char *out, *err;
  } cases[] = {
    { "compare old new", 0, "“new” takes 217 ms against 878 ms*added*by kind of time*moved most*",
      "" },
    { "compare old new --baseline new --table tree", 0, "*old*jacobi.fdv:47*removed*", "" },
    { "compare old new --interval :49 --format csv", 0, "run,*\nnew,10,4,*,added,,49,*", "" },
    { "compare series --where ranks=4,16 --table runs", 0, "*\n4 ranks *baseline *\n16 ranks*",
      "" },
    { "compare old series --where ranks=4", 2, "", "*old: no run is left*" },
    { "compare old old", 0, "*same*", "" },
    { "compare series --table runs", 0, "*1 rank *baseline*2 ranks*16 ranks*", "" },
    { "compare old series --table runs", 0, "*too few repeats*",
      "*count as repeats, yet differ in ranks*" },
    { "compare old series --each --table facts", 0, "*Ranks*16*", "" },
    { "compare old slow --table ranks --format json", 0, "*\"rank\"*\"delta\"*", "" },
    { "compare old slow --fail-above 10", 3, "*",
      "*over the limit in “slow”: parallel loop jacobi.fdv:26,*" },
    { "compare old slow --fail-above 500%", 0, "*", "" },
    { "compare old new --fail-above 10", 0, "*", "" },
    { "compare old new --interval :49 --fail-above 10", 2, "*", "*cannot judge*" },
    { "compare old missing slow --fail-above 10", 1, "*slow*", "*missing*" },
    { "compare missing old new", 1, "", "*missing*" },
    { "compare old", 2, "", "*at least one other*" },
    { "compare old new --limit 1,5", 2, "", "*--limit takes a number*" },
    { "compare old new --metric nonsense", 2, "", "*nonsense*" },
    { "compare old new --baseline 3", 2, "", "*from 1 to 2*" },
    { "compare old new --label a --label b --label c", 2, "", "*more labels*" },
    { "compare old new --save slow/sts.gz+", 2, "", "*ends in .rscompare*" },
    { "plot compare old new --kind steps -o x.png", 2, "", "*no steps*" },
    { "scaling series", 0, "From 1 to 16 ranks*Amdahl*POP*stops scaling*", "" },
    { "scaling series --format csv", 0, "series,ranks,repeats,time,speedup,efficiency,*", "" },
    { "scaling series old --each --where ranks=2", 0, "*878 ms*878 ms*", "" },
    { "scaling series --table facts", 0, "*ranks*1,2,4,8,16*grid*", "" },
    { "scaling series --table breakdown", 0, "*Communication*", "" },
    { "scaling series --where colour=red", 2, "", "*no run has “colour”*" },
    { "plot scaling old -o x.png", 2, "", "*different numbers of ranks*" },
    { "plot scaling series -o x.png", 0, "", "" },
  };
  const char *folder = make_folder ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (RsPrinted) printed = rs_run_cli (folder, cases[i].status, "%s", cases[i].arguments);
    rs_assert_matches (printed.out, cases[i].out);
    rs_assert_matches (printed.err, cases[i].err);
  }
  g_assert_true (g_file_test (rs_test_scratch_path ("work/x.png"), G_FILE_TEST_EXISTS));
}

static void
test_formats_are_no_repeats (void)
{
  const char *folder = make_folder ();
  rs_test_write ("work/new/a.log", "For delay count 100, time is 1.000000e+02\n", -1);
  g_auto (RsPrinted) printed = rs_run_cli (folder, 0, "compare old new");
  rs_assert_matches (printed.out, "“new” takes 217 ms against 878 ms*");
  rs_assert_matches (printed.err, "*new holds several formats*");
}

static void
test_saved_part_of_a_log (void)
{
  const char *folder = make_folder ();
  rs_test_write ("work/job.log",
                 "For delay count 1, time is 1.000000e+00\n"
                 "TIMING-W,SIZE: 100 , EXCHANGE-max: 2.000 , MPIIO-STRIDED-TIME-avg: 2.000 , "
                 "MPI-BW-collective-avg: 50.000\n",
                 -1);
  g_auto (RsPrinted) first = rs_run_cli (folder, 0, "compare job.log --save a.rscompare");
  g_auto (RsPrinted) again = rs_run_cli (folder, 0, "compare a.rscompare");
  rs_assert_matches (first.out, "*takes ?.00 s against ?.00 s*different formats*");
  g_assert_cmpstr (again.out, ==, first.out);

  rs_test_write ("work/clocks.txt",
                 "# Used algorithm: linear\na 0.000000 0.000000\nb 0.000010 0.100000\n"
                 "# Used algorithm: linear\na 0.000000 0.000000\nb 0.000010 0.300000\n",
                 -1);
  g_auto (RsPrinted) drift = rs_run_cli (folder, 0, "compare clocks.txt --save b.rscompare");
  g_auto (RsPrinted) reopened = rs_run_cli (folder, 0, "compare b.rscompare");
  rs_assert_matches (drift.out, "*+200 ms*");
  g_assert_cmpstr (reopened.out, ==, drift.out);
}

static void
test_saved (void)
{
  const char *folder = make_folder ();
  g_auto (RsPrinted) first = rs_run_cli (folder, 0,
                                         "compare new series old --label 'new; é' --baseline 3 "
                                         "--metric own_time --limit 5 --save a.rscompare");
  g_auto (RsPrinted) again =
      rs_run_cli (rs_test_scratch_path ("work/old"), 0, "compare ../a.rscompare");
  g_assert_cmpstr (again.out, ==, first.out);
  g_auto (RsPrinted) more = rs_run_cli (folder, 0, "compare a.rscompare slow --table runs");
  rs_assert_matches (more.out, "*new; é*baseline*slow*");
  g_auto (RsPrinted) kept = rs_run_cli (folder, 1, "compare a.rscompare -o a.rscompare");
  rs_assert_matches (kept.err, "*one of the files being read*");

  g_autoptr (GPtrArray) rows =
      rs_run_cli_csv (rs_test_project_path ("tests"), "compare data/version-1.rscompare");
  g_assert_cmpstr (rs_test_cell (rows->pdata[0], "run"), ==, "after the edit");
  g_assert_cmpstr (rs_test_cell (rows->pdata[0], "base_repeats"), ==, "2");
}

/* A script can pass a label from the CSV back to --baseline, whatever the user's language. */
static void
test_label_in_russian (void)
{
  locale_t russian = newlocale (LC_ALL_MASK, "ru_RU.UTF-8", (locale_t) 0);
  if (russian == (locale_t) 0) {
    g_test_skip ("the ru_RU.UTF-8 locale is not installed");
    return;
  }
  freelocale (russian);
  g_setenv ("LC_ALL", "ru_RU.UTF-8", TRUE);
  g_autoptr (GPtrArray) rows =
      rs_run_cli_csv (make_folder (), "compare series --baseline '16 ranks' --table runs");
  g_setenv ("LC_ALL", "C.UTF-8", TRUE);
  g_assert_cmpstr (rs_test_cell (rows->pdata[4], "run"), ==, "16 ranks");
  g_assert_cmpstr (rs_test_cell (rows->pdata[4], "change"), ==, "baseline");
}

static void
test_captions_fit_the_data (void)
{
  const char *examples = rs_test_project_path ("data/examples");
  g_auto (RsPrinted) means = rs_run_cli (examples, 0, "scaling melt");
  rs_assert_matches (means.out, "*\nStrong scaling\n*the mean over their ranks is used*");
  g_auto (RsPrinted) maxima = rs_run_cli (make_folder (), 0, "scaling series");
  rs_assert_matches (maxima.out, "*\nStrong scaling (largest of the ranks)\n*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compare-commands/edit", test_edit);
  g_test_add_func ("/compare-commands/output", test_output);
  g_test_add_func ("/compare-commands/formats-are-no-repeats", test_formats_are_no_repeats);
  g_test_add_func ("/compare-commands/saved", test_saved);
  g_test_add_func ("/compare-commands/saved-part-of-a-log", test_saved_part_of_a_log);
  g_test_add_func ("/compare-commands/label-in-russian", test_label_in_russian);
  g_test_add_func ("/compare-commands/captions-fit-the-data", test_captions_fit_the_data);
  return g_test_run ();
}
