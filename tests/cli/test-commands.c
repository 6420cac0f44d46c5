#include <json-glib/json-glib.h>
#include <string.h>
#include <zlib.h>

#include "support/dvm-file.h"
#include "support/run-cli.h"

#define EXAMPLES rs_test_project_path ("data/examples")
#define JACOBI "jacobi-weights.2x1.sts.gz+"

static void
assert_prints (int status, const char *arguments, const char *pattern)
{
  g_auto (RsPrinted) printed = rs_run_cli (EXAMPLES, status, "%s", arguments);
  rs_assert_matches (status == 0 ? printed.out : printed.err, pattern);
  g_assert_cmpstr (status == 0 ? printed.err : printed.out, ==, "");
}

static void
assert_same_row (GHashTable *row, JsonObject *object)
{
  g_autoptr (GList) columns = json_object_get_members (object);
  g_assert_cmpuint (g_list_length (columns), ==, g_hash_table_size (row));
  for (const GList *column = columns; column != NULL; column = column->next) {
    JsonNode *node = json_object_get_member (object, column->data);
    if (json_node_is_null (node))
      g_assert_cmpstr (rs_test_cell (row, column->data), ==, "");
    else if (json_node_get_value_type (node) == G_TYPE_STRING)
      g_assert_cmpstr (rs_test_cell (row, column->data), ==, json_node_get_string (node));
    else
      g_assert_cmpfloat (rs_test_number (row, column->data), ==, json_node_get_double (node));
  }
}

static void
test_tables (void)
{
  static const char *const cases[][3] = {
    { "runs .", "file,format,ranks,intervals,steps,time,efficiency,*", "File *1.25 s *59.3%*" },
    { "tree " JACOBI,
      "interval,parent,level,name,time,own_time,calls,efficiency,load_balance,cpu_user,*\n0,,0,*",
      "*program jacobi.fdv  *1.25 s*" },
    { "values " JACOBI, "interval,parent,level,name,type,source,line,tag,rank,metric,value\r\n*",
      "* all (max)  execution_time *1.25 s\n*" },
    { "steps probe-allreduce", "step,rank,*\n1,0,*\n1,1,*", "Step  Rank*" },
    { "steps --totals probe-allreduce", "column,total,min,mean,max\r\n*", "Column *Overall*" },
    { "findings " JACOBI,
      "kind,seconds,interval,name,line,ranks,message*\nload_imbalance,0.3*:35,35,1,*",
      "* 1. Load imbalance (serious): 333 ms*" },
    { "tree " JACOBI " probe-allreduce", "interval,*,file\r\n*", "== " JACOBI "\n*\n== probe*" },
    { "findings " JACOBI " mixed.4.sts.gz+", "kind,*,file\r\n*", "jacobi-weights*\nmixed.4: *" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    assert_prints (0, cases[i][0], cases[i][2]);
    g_auto (RsPrinted) csv = rs_run_cli (EXAMPLES, 0, "%s --format csv", cases[i][0]);
    g_auto (RsPrinted) json = rs_run_cli (EXAMPLES, 0, "%s --format json", cases[i][0]);
    rs_assert_matches (csv.out, cases[i][1]);
    g_autoptr (GPtrArray) rows = rs_test_parse_csv (csv.out);
    g_autoptr (JsonNode) root = json_from_string (json.out, NULL);
    JsonArray *objects = json_node_get_array (root);
    g_assert_cmpuint (json_array_get_length (objects), ==, rows->len);
    for (guint row = 0; row < rows->len; row++)
      assert_same_row (rows->pdata[row], json_array_get_object_element (objects, row));
  }
}

static void
test_numbers_are_exact (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path ("data/examples/" JACOBI));
  g_autoptr (GPtrArray) rows = rs_run_cli_csv (EXAMPLES, "values " JACOBI);
  g_assert_cmpuint (rows->len, >, 500);
  for (guint i = 0; i < rows->len; i++) {
    GHashTable *row = rows->pdata[i];
    gboolean all = g_str_equal (rs_test_cell (row, "rank"), "all");
    g_assert_cmpfloat (
        rs_test_number (row, "value"), ==,
        rs_test_value (run, (guint) rs_test_number (row, "interval"), rs_test_cell (row, "metric"),
                       all ? RS_TEST_ALL_RANKS : (int) rs_test_number (row, "rank")));
  }
}

static void
test_narrowing (void)
{
  static const char *const cases[][3] = {
    { "tree -l 0 " JACOBI, "level", "0;" },
    { "tree --interval :35 " JACOBI, "line", "35;" },
    { "tree --flat --own --sort time --hide-under 20 " JACOBI, "line", "35;26;" },
    { "tree --flat --own --sort time --hide-under 20% " JACOBI, "line", "35;26;" },
    { "tree --flat --search FDV:35 --columns processors " JACOBI, "processors", "2;" },
    { "values -l 0 --metric time -n 3-5,8 jacobi.8x1.sts.gz+", "rank", "all;3;4;5;8;" },
    { "values -l 0 --metric time -n 0 " JACOBI, "rank", "all;" },
    { "tree --interval :35 " JACOBI, "calls", "60;" },
    { "steps --steps 2-3 -n 1 probe-allreduce", "step", "2;3;" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) rows = rs_run_cli_csv (EXAMPLES, "%s", cases[i][0]);
    g_autoptr (GString) cells = g_string_new (NULL);
    for (guint row = 0; row < rows->len; row++)
      g_string_append_printf (cells, "%s;", rs_test_cell (rows->pdata[row], cases[i][1]));
    g_assert_cmpstr (cells->str, ==, cases[i][2]);
  }
}

static void
test_wrong_usage (void)
{
  static const char *const cases[][2] = {
    { "", "Usage: *" },
    { "trees " JACOBI, "*unknown command “trees”*" },
    { JACOBI, "*a command such as*must come before “" JACOBI "”*" },
    { "--format csv tree " JACOBI, "*must come before “--format”*" },
    { "scaling --weak --strong .", "*not both*" },
    { "plot pie " JACOBI, "*name a chart*" },
    { "tree", "*name a file*" },
    { "tree --wrong " JACOBI, "*--wrong*" },
    { "tree --format xml " JACOBI, "*unknown format “xml”*" },
    { "tree -l x " JACOBI, "*whole number*" },
    { "tree -n 3 " JACOBI, "*“3” is not a rank*ranks 1-2*" },
    { "tree --sort size " JACOBI, "*“size”*execution_time*" },
    { "tree --interval :999 " JACOBI, "*no interval*" },
    { "tree --encoding no-such " JACOBI, "*no-such*" },
    { "tree --callers --interval 1 " JACOBI, "*--search*" },
    { "values --by host " JACOBI, "*--by takes one of rank, thread*" },
    { "tree --hide-under nan " JACOBI, "*--hide-under*" },
    { "steps --steps 0 probe-allreduce", "*not a range of steps*" },
    { "report --format csv " JACOBI, "*a report is text*" },
    { "report -v all " JACOBI, "*-v takes*" },
    { "report -t x " JACOBI, "*-t takes*" },
    { "report -m k " JACOBI, "*-m takes*" },
    { "report -c 10 " JACOBI, "*-c takes*" },
    { "plot breakdown " JACOBI, "*give -o a file name*" },
    { "plot breakdown . -o /dev/null/a.png", "*takes one run*" },
    { "plot steps " JACOBI " -o /dev/null/a.png", "*totals only*" },
    { "plot ranks --size 800 " JACOBI " -o /dev/null/a.png", "*--size takes*" },
    { "plot ranks --size 86x6mm " JACOBI " -o /dev/null/a.png", "*--size takes*" },
    { "plot ranks --size 86x60cm " JACOBI " -o /dev/null/a.png", "*--size takes*" },
    { "plot ranks --font-size nan " JACOBI " -o /dev/null/a.png", "*--font-size takes*" },
    { "plot ranks --dpi 1201 " JACOBI " -o /dev/null/a.png", "*--dpi takes*72 to 1200*" },
    { "plot icicle --top 61 " JACOBI " -o /dev/null/a.png", "*--top takes*1 to 60*" },
    { "plot icicle --top 2.5 " JACOBI " -o /dev/null/a.png", "*--top takes a whole number*" },
    { "plot ranks --top 3 " JACOBI " -o /dev/null/a.png", "*takes no --top*" },
    { "plot ranks --rename a=b " JACOBI " -o /dev/null/a.png", "*fits none*“User work”*" },
    { "plot ranks --kind pie " JACOBI " -o /dev/null/a.png", "*unknown kind*" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_prints (2, cases[i][0], cases[i][1]);
}

static void
test_help (void)
{
  assert_prints (0, "--version", "rankscope-cli ?.*\n");
  assert_prints (0, "--help", "Usage: *findings*plot scaling*Examples:*Exit status*");
  assert_prints (0, "help plot ranks", "*--threads*Examples:*");
  g_setenv ("LC_ALL", "C", TRUE);
  assert_prints (0, "tree --help", "*RUN…*--level*Examples:\n  rankscope-cli tree *");
  g_setenv ("LC_ALL", "C.UTF-8", TRUE);
}

static void
test_one_bad_file (void)
{
  assert_prints (1, "tree missing", "rankscope-cli: missing: No such file*");
  g_auto (RsPrinted) printed =
      rs_run_cli (EXAMPLES, 1, "runs " JACOBI " ../../LICENSE mixed.4.sts.gz+ --format csv");
  g_autoptr (GPtrArray) rows = rs_test_parse_csv (printed.out);
  g_assert_cmpuint (rows->len, ==, 2);
  rs_assert_matches (printed.err, "rankscope-cli: ../../LICENSE: not a timing file*");
}

static void
write_run_with_details (const char *name)
{
  const RsTestDvmRecord records[] = {
    { .source = "a.fdv",
      .width = 3,
      .entries = 1,
      .cells = { { 0, 0, 1, 2, 0 }, { 13, 0, 7, 0.5, 0 } },
      .gpu_entry = { 0, 1, 5, 0.25, 0 },
      .thread_time = 1 },
    { .source = "a.fdv", .type = 21, .line = 9, .width = 3, .entries = 1 },
  };
  const RsTestDvmRank rank = { .records = records, .n_records = 2 };
  g_autoptr (GByteArray) file =
      rs_test_dvm_file (RS_TEST_STS_GZ_PLUS, (RsTestDvmLayout){ .n_threads = 3 },
                        (const RsTestDvmRank[]){ rank, rank, rank }, 3);
  rs_test_write (name, file->data, file->len);
}

static void
test_report_options (void)
{
  /* Options, what they show, and what they leave out. */
  static const char *const cases[][3] = {
    { "", "*\nRanks\n*Threads: rank 1*GPU 1*Interval 1:*", "*  Thread  *" },
    { "-l 0", "*Interval 0:*", "*Interval 1:*" },
    { "-n 1,3", "*Threads: rank 1*Threads: rank 3*", "*: rank 2*" },
    { "-n 0", "*Metrics*", "*\nRanks\n*" },
    { "-v cpu", "*Threads: rank*", "*\nGPU 1*" },
    { "-v gpu", "*\nGPU 1*", "*Threads: rank*" },
    { "-v none", "*\nRanks\n*", "*: rank 1*" },
    { "-t 0", "*  Thread  *\n       1  1.000000*\n       3  3.000000*", "" },
    { "-t 2", "*  Thread  *\n       2  2.000000*", "*\n       3  3.000000*" },
    { "-m i -v none", "*: rank 1\n*UserGrp*IOGrp  *7  *0.500000*", "" },
    { "-m j -v none", "*: rank 1\n*UserGrp  *8  *2.500000*", "*IOGrp  *7  *" },
    { "-m i:IOGrp -v none", "*: IOGrp: rank 1\n*UserGrp  *7  *0.500000*", "" },
    { "-m i:iogrp -v none", "*: rank 1\n*UserGrp  *7  *0.500000*", "" },
  };
  write_run_with_details ("sts.gz+");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (RsPrinted) printed =
        rs_run_cli (rs_test_scratch_path (""), 0, "report %s sts.gz+", cases[i][0]);
    g_assert_cmpstr (printed.err, ==, "");
    rs_assert_matches (printed.out, cases[i][1]);
    g_assert_false (g_pattern_match_simple (cases[i][2], printed.out));
  }
}

static void
test_shared_calls_read_whole (void)
{
  assert_prints (0, "tree -n 2 -l 0 " JACOBI, "*Mean calls*1.25 s           1  *");
  assert_prints (0, "report -l 0 " JACOBI, "*\n  Executions   * 1  all * 1 * 1 * 1 * 1 * 2\n*");
  static const char *const commands[] = { "report -l 0", "values -l 0 --metric calls" };
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_auto (RsPrinted) printed = rs_run_cli (EXAMPLES, 0, "%s " JACOBI, commands[i]);
    g_assert_false (g_regex_match_simple (" 0\\.50?\\s", printed.out, 0, 0));
  }
}

static void
test_compressed_report (void)
{
  const char *path = rs_test_scratch_path ("report.gz");
  g_auto (RsPrinted) plain = rs_run_cli (EXAMPLES, 0, "report -c -1 " JACOBI);
  g_auto (RsPrinted) nothing = rs_run_cli (EXAMPLES, 0, "report -c 9 " JACOBI " -o '%s'", path);
  g_assert_cmpstr (nothing.out, ==, "");
  guint room = (guint) strlen (plain.out) + 2;
  g_autofree char *text = g_malloc0 (room);
  gzFile file = gzopen (path, "rb");
  gzread (file, text, room - 1);
  g_assert_false (gzdirect (file));
  g_assert_cmpint (gzclose (file), ==, Z_OK);
  g_assert_cmpstr (text, ==, plain.out);
}

static void
test_warns_of_what_has_no_effect (void)
{
  static const char *const cases[][3] = {
    { "tree", "a.png", "*a.png will hold plain text*" },
    { "report", "a.pdf", "*a.pdf will hold plain text*" },
    { "tree " JACOBI, "a.html", "*a.html will hold plain text*" },
    { "tree --format text", "a.png", "" },
    { "tree --flat --interval :35", "a.txt", "*--flat ignores --interval*" },
    { "plot breakdown --search loop", "a.csv", "*“level” ignores --search*" },
    { "plot icicle --search loop", "a.csv", "" },
    { "plot ranks --kind grid --threads", "a.csv", "*“grid” ignores --threads*" },
    { "plot compare --to 50 jacobi.2x1.sts.gz+", "a.csv", "*“bars” ignores --to*" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (RsPrinted) printed = rs_run_cli (EXAMPLES, 0, "%s " JACOBI " -o '%s'", cases[i][0],
                                             rs_test_scratch_path (cases[i][1]));
    rs_assert_matches (printed.err, cases[i][2]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commands/tables", test_tables);
  g_test_add_func ("/commands/numbers-are-exact", test_numbers_are_exact);
  g_test_add_func ("/commands/narrowing", test_narrowing);
  g_test_add_func ("/commands/wrong-usage", test_wrong_usage);
  g_test_add_func ("/commands/help", test_help);
  g_test_add_func ("/commands/one-bad-file", test_one_bad_file);
  g_test_add_func ("/commands/report-options", test_report_options);
  g_test_add_func ("/commands/compressed-report", test_compressed_report);
  g_test_add_func ("/commands/shared-calls-read-whole", test_shared_calls_read_whole);
  g_test_add_func ("/commands/warns-of-what-has-no-effect", test_warns_of_what_has_no_effect);
  return g_test_run ();
}
