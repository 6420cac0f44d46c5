/* Plain tables of times, as programs print them and as people save them. */
#include <math.h>

#include "support/profiles.h"

#define ALL RS_TEST_ALL_RANKS

static RsRun *
load (const char *text)
{
  return rs_test_load (rs_test_write ("t.csv", text, -1));
}

static RsLoaded *
load_runs (const char *text, guint n_runs)
{
  RsLoaded *loaded = rs_test_load_all (rs_test_write ("t.csv", text, -1));
  g_assert_cmpuint (loaded->errors->len, ==, 0);
  g_assert_cmpuint (loaded->runs->len, ==, n_runs);
  return loaded;
}

static double
statistic (const RsRun *run, const char *path, const char *metric, RsStatistic which)
{
  return rs_values_get (rs_run_find_metric (run, metric)->store, rs_test_find_path (run, path),
                        which);
}

static void
test_as_people_save_it (void)
{
  static const char *const forms[] = {
    "region,rank,time\nmain,0,1500.5\nmain/MPI_Wait,0,500.25\n",
    "\xEF\xBB\xBFregion,rank,time\r\nmain,0,1500.5\r\nmain/MPI_Wait,0,500.25",
    ("Run time, cluster A\n\n,,\n Region , RANK,Time (s),\n,,\nmain,0,1500.5,\n# a \"note\n"
     "main / MPI_Wait,0,500.25,\n\n"),
    "sep=;\nTime;Path;Rank\n1500,5;main;0\n500,25;/main/MPI_Wait;0\n",
    "region;rank;time\nmain;0;1.500,5\nmain/MPI_Wait;0;500,250\n",
    "region\trank\tseconds\nmain\t0\t1\302\240500,5\n\"main/MPI_Wait\"\t0\t5,0025E+02\n",
    "region,rank,time\nmain,0,\"1,500.5\"\nmain/MPI_Wait,0.0,5.0025D2\n",
    "Region,MPI Rank,TimeMs\nmain,0,1500500\nmain/MPI_Wait,0,500250\n",
    "region,rank,min_time,avg_time\nmain,0,1,1500.5\nmain/MPI_Wait,0,1,500.25\n",
    "region,rank,wall_ms\nmain,0,1500500\nmain/MPI_Wait,0,500250\n",
    "region|rank|time_ms\nmain|0|1500500\nmain/MPI_Wait|0|500250\n",
    "region,rank,own time [µs]\nmain/MPI_Wait,0,500250000\nmain,0,1000250000\n",
    "# region,rank,time\nmain,0,1500.5\nmain/MPI_Wait,0,500.25\n",
    ",region,rank,elapsed\n7,main,0,1500.5\n,region,rank,elapsed\n8,main/MPI_Wait,0,500.25\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    g_autoptr (RsRun) run = load (forms[i]);
    g_assert_cmpuint (run->n_intervals, ==, 2);
    g_assert_cmpuint (run->rank_count, ==, 1);
    g_assert_cmpfloat (rs_test_path_value (run, "main", "time", 0), ==, 1500.5);
    g_assert_cmpfloat (rs_test_path_value (run, "main", "mpi", 0), ==, 500.25);
    g_assert_null (run->warnings[0]);
  }
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "ranks,time\n4,2\n8,fast\n", "*line 3, column “time”: expected a number, found “fast”" },
    { "ranks,time\n4,n/a\n", "*line 2, column “time”: expected a number*" },
    { "ranks,time\n4,2\n8,1,5\n", "*line 3: expected 2 cells, found 3*decimal comma*" },
    { "ranks\ttime\n4\t1,234\n", "*line 2, column “time”: “1,234” could be 1234 or 1.234*" },
    { "ranks;time\n4;1,5\n8;2.5\n2;1.234\n", "*line 4*could be*" },
    { "rank;time;calls\n0;2;1,000\n", "*column “calls”*could be*" },
    { "rank,time\n0,1\n1,1\n0,2\n", "*line 4: *also in line 2*" },
    { "rank,time\n-1,1\n", "*line 2, column “rank”: expected a whole number*" },
    { "rank,time\nfirst,1\n", "*expected a rank, or min, mean, max or sum*" },
    { "ranks,rank,time\n2,0,1\n2,2,1\n", "*line 3*from 0 to 1*" },
    { "ranks,time\n2,1\n2000000,1\n", "*line 3*from 1 to 1048576*" },
    { "rank,time\nmin,1\n", "*expected rows for “mean” or “max”*" },
    { "ranks,Time (min)\n4,2\n", "*units*found “Time (min)”" },
    { "ranks,time,seconds\n4,2,2\n", "*“time” and “seconds”*" },
    { "ranks,comm_time,io_time\n4,2,2\n", "*“comm_time” and “io_time”*" },
    { "region,time,class\na,1,gpu\n", "*column “class”*found “gpu”" },
    { "region,rank,time,class\na,0,1,io\na,1,1,mpi\n", "*line 3*earlier lines*" },
    { "region,time\na,1\n\"b,2\nc,3\n", "*line 3: a quote is not closed*" },
    { "region,rank,time\n", "*expected times under the header*" },
    { "ranks,region,time\n2,a,1\n4,a,1\n4,a,2\n", "*line 4*" },
    { "interval,level,name,time\n0,0,main,2\n", "*not a timing file*results from Rankscope*" },
    { "size;1;2\n200;0,9;0,5\n", "*needs a header with a column “time”*“size;1;2”" },
    { "1,5.1\n2,2.6\n", "*needs a header*" },
    { "ranks   time\n1   5.1\n", "*this one has spaces" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    rs_test_assert_refused (rs_test_write ("t.csv", cases[i][0], -1), cases[i][1]);
  rs_test_assert_refused (rs_test_write ("t.xlsx", "PK\3\4\24\0\0\0", 8), "*save it as CSV*");
}

static void
test_ranks_and_threads (void)
{
  g_autoptr (RsRun) run = load ("region,rank,thread,host,time,calls,class,bytes,size,source,line\n"
                                "main/solve/MPI_Wait,1,0,b,6,10,,80,64,,\n"
                                "main/solve,1,0,b,8,5,,100,64,s.c,12\n"
                                "main/solve,1,1,b,2,5,,,64,,\n"
                                "main/solve,0,0,a,8,,,7,64,,\n"
                                "main/I/O,0,0,a,2,1,io,9,64,,\n"
                                "main/solve,mean,,,8,,,,64,,\n"
                                "main/dump,0,0,a,,1,,,64,,\n");
  g_assert_cmpuint (run->rank_count, ==, 2);
  g_assert_cmpuint (run->n_locations, ==, 3);
  g_assert_cmpstr (run->ranks[1].host, ==, "b");
  g_assert_cmpfloat (rs_test_path_value (run, "main", "time", 0), ==, 10);
  g_assert_cmpfloat (rs_test_path_value (run, "main", "time", 1), ==, 8);
  g_assert_cmpfloat (rs_test_path_value (run, "main / solve", "own_time", 1), ==, 2);
  g_assert_cmpfloat (rs_test_path_value (run, "main / I/O", "io", 0), ==, 2);
  g_assert_cmpfloat (rs_test_path_value (run, "main", "bytes", 0), ==, 16);
  g_assert_true (isnan (rs_test_path_value (run, "main / solve", "calls", 0)));
  g_assert_cmpuint (run->intervals[rs_test_find_path (run, "main / solve")].line, ==, 12);
  g_assert_true (rs_run_find_fact (run, "size")->flags & RS_FACT_PARAMETER);
  g_assert_true (rs_test_has_warning (run, "Rows without a time*line 8*"));
  rs_test_assert_adds_up (run);

  g_autoptr (RsRun) wrong = load ("region,rank,time\na,0,1\na/b,0,2\n");
  g_assert_true (rs_test_has_warning (wrong, "The times do not add up*"));
}

static void
test_rows_as_runs (void)
{
  g_autoptr (RsLoaded) loaded = load_runs (
      "np,N,dt,trial,time,error,io_time\n4,1e3,0.5,1,20.1,0.12345,2\n8,1000,0.50,2,10.7,0.2,1\n",
      2);
  RsRun *run = loaded->runs->pdata[1];
  g_assert_cmpstr (run->name, ==, "t.csv:3");
  g_assert_cmpuint (run->rank_count, ==, 8);
  g_assert_cmpfloat (rs_test_value (run, 0, "time", ALL), ==, 10.7);
  g_assert_cmpfloat (rs_test_value (run, 0, "io_time", ALL), ==, 1);
  g_assert_cmpuint (run->metrics.n_parts, ==, 0);
  g_assert_null (run->warnings[0]);
  for (guint i = 0; i < run->n_facts; i++) {
    const RsFact *fact = &run->facts[i];
    gboolean is_setting = g_str_equal (fact->id, "n") || g_str_equal (fact->id, "dt");
    g_assert_cmpint ((fact->flags & RS_FACT_PARAMETER) != 0, ==, is_setting);
    if (is_setting)
      g_assert_cmpstr (rs_run_find_fact (loaded->runs->pdata[0], fact->id)->value, ==, fact->value);
  }
  g_assert_cmpuint (run->n_facts, ==, 4);
}

/* As parameters, these would put each run of a scaling series into a series of its own. */
static void
test_results_are_no_parameters (void)
{
  g_autoptr (RsLoaded) loaded =
      load_runs ("nodes,ranks,dt,time,halo,mpi_times\n1,1,0.1,8,0,0\n"
                 "2,8,0.1,2,0.3,1\n1,1,0.2,4,0,0\n2,8,0.2,1,0.2,2\n16,,,,,\n",
                 4);
  RsRun *run = loaded->runs->pdata[3];
  g_assert_cmpuint (rs_run_find_fact (run, "dt")->flags, ==, RS_FACT_PARAMETER);
  g_assert_cmpuint (rs_run_find_fact (run, "nodes")->flags, ==, 0);
  g_assert_cmpuint (rs_run_find_fact (run, "halo")->flags, ==, 0);
  g_assert_cmpfloat (rs_test_value (run, 0, "mpi_times", ALL), ==, 2);
  g_assert_null (run->warnings[0]);
  g_assert_true (rs_test_has_warning (loaded->runs->pdata[0], "Rows without a time*line 6*"));

  g_autoptr (RsLoaded) placed = load_runs ("nodes,ranks,time\n1,8,2\n2,8,3\n", 2);
  g_assert_cmpuint (rs_run_find_fact (placed->runs->pdata[0], "nodes")->flags, ==,
                    RS_FACT_PARAMETER);
}

static void
test_row_of_totals (void)
{
  static const char *const forms[] = {
    "region,time\na,1\nb,2\nTotal,3\n",
    "region,own_time\na,1\nb,2\nTOTAL,3\n",
    "region,time\ntotal,3\ntotal/a,1\ntotal/b,1\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    g_autoptr (RsRun) run = load (forms[i]);
    g_assert_cmpuint (run->n_intervals, ==, 3);
    g_assert_cmpfloat (rs_test_value (run, 0, "time", ALL), ==, 3);
  }
}

static void
test_others_in_folder (void)
{
  rs_test_write ("runs/times.csv", "size,time\n4,2\n", -1);
  rs_test_write ("runs/energy.csv", "step,time,energy\n0,0.0,5\n1,0.1,4\n", -1);
  rs_test_write ("runs/probe.csv", "time,pressure\n0.1,5\n0.2,4\n", -1);
  rs_test_write ("runs/events.csv", "event,time\nstart,12:00:01\n", -1);
  rs_test_write ("runs/main.c", "puts (\"region,rank,time,calls\");\nf (a, b, c, d, e);\n", -1);
  g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_scratch_path ("runs"));
  g_assert_cmpuint (loaded->runs->len, ==, 1);
  g_assert_cmpuint (loaded->errors->len + loaded->warnings->len, ==, 0);
}

static void
test_named_runs (void)
{
  g_autoptr (RsLoaded) loaded = load_runs ("run,region,time\nold,a,3\nnew,a,2\nold,b,1\n", 2);
  RsRun *old = loaded->runs->pdata[0];
  g_assert_cmpstr (old->name, ==, "t.csv:old");
  g_assert_cmpfloat (rs_test_value (old, 0, "time", ALL), ==, 4);
  g_assert_true (rs_run_find_fact (old, "run")->flags & RS_FACT_PARAMETER);
}

static void
test_statistics (void)
{
  g_autoptr (RsRun) run = load ("ranks,region,rank,time\n4,main,mean,10\n4,main,max,10\n"
                                "4,main/work,min,2\n4,main/work,sum,24\n4,main/work,MAX,8\n"
                                "4,main/x/MPI_Wait,mean,3\n4,main/x/MPI_Wait,max,7\n");
  g_assert_true (run->has_only_statistics);
  g_assert_cmpfloat (statistic (run, "main / work", "time", RS_STATISTIC_MEAN), ==, 6);
  g_assert_cmpfloat (statistic (run, "main", "own_time", RS_STATISTIC_MEAN), ==, 1);
  g_assert_true (isnan (statistic (run, "main", "own_time", RS_STATISTIC_MAX)));
  g_assert_cmpfloat (statistic (run, "main / x", "time", RS_STATISTIC_SUM), ==, 12);
  g_assert_cmpfloat (rs_test_value (run, 0, "efficiency", ALL), ==, 0.7);
  g_assert_true (isnan (rs_test_value (run, 0, "load_balance", ALL)));
  g_assert_cmpfloat (rs_test_path_value (run, "main / work", "load_balance", ALL), ==, 0.75);

  g_autoptr (RsRun) flat = load ("ranks,region,rank,time\n4,a,mean,2\n4,a,max,3\n4,b,mean,4\n");
  g_assert_true (isnan (statistic (flat, "program", "time", RS_STATISTIC_MAX)));
  g_assert_cmpfloat (rs_test_value (flat, 0, "time", ALL), ==, 6);

  g_autoptr (RsRun) maxima = load ("ranks,region,rank,time\n4,a,max,3\n4,a,min,1\n");
  g_assert_cmpfloat (rs_test_value (maxima, 0, "time", ALL), ==, 3);
  g_assert_true (isnan (rs_test_value (maxima, 0, "efficiency", ALL)));
}

static void
test_steps (void)
{
  g_autoptr (RsRun) run = load ("region,rank,step,time\nmain,0,,20\nmain,1,,20\n"
                                "main/loop,0,10,5\nmain/loop/work,0,10,3\nmain/loop/work/f,0,10,1\n"
                                "main/loop/work/f,1,10,2\nmain/loop/MPI_Wait,1,10,4\n"
                                "main/loop,0,2,7\nmain/loop/work,0,2,6\n");
  g_assert_cmpuint (run->n_steps, ==, 2);
  g_assert_cmpstr (run->step_labels[1], ==, "10");
  g_assert_cmpfloat (rs_test_step_value (run, "time", 0, 0), ==, 7);
  g_assert_cmpfloat (rs_test_step_value (run, "time", 0, 1), ==, 5);
  g_assert_cmpfloat (rs_test_step_value (run, "work", 0, 1), ==, 3);
  g_assert_cmpfloat (rs_test_step_value (run, "work", 1, 1), ==, 2);
  g_assert_cmpfloat (rs_test_step_value (run, "time", 1, 1), ==, 6);
  g_assert_cmpfloat (rs_test_path_value (run, "main", "time", 0), ==, 20);
  g_assert_cmpfloat (rs_test_path_value (run, "main / loop", "time", 0), ==, 12);

  g_autoptr (RsRun) waits =
      load ("region,step,time\na,1,4\na/MPI_Wait,1,3\nb,1,4\nb/MPI_Wait,1,1\n");
  g_assert_cmpint (rs_metric_set_find (&waits->step_columns, "a")->role, ==, RS_ROLE_COMMUNICATION);
  g_assert_cmpint (rs_metric_set_find (&waits->step_columns, "b")->role, ==, RS_ROLE_WORK);
}

static void
test_limits (void)
{
  g_autoptr (GString) text = g_string_new ("pressure,time\n");
  for (guint i = 0; i < 10001; i++)
    g_string_append_printf (text, "%u,1\n", i);
  rs_test_assert_refused (rs_test_write ("runs/probe.csv", text->str, -1), "*too many runs*10000");
  rs_test_write ("runs/times.csv", "ranks,time\n4,2\n", -1);
  g_autoptr (RsRun) run = rs_test_load (rs_test_scratch_path ("runs"));
  g_assert_cmpstr (run->name, ==, "times.csv");

  g_string_assign (text, "time,region\n1,");
  for (guint i = 0; i <= RS_MAX_DEPTH; i++)
    g_string_append (text, "a/");
  rs_test_assert_refused (rs_test_write ("deep.csv", text->str, -1), "*levels of nesting*");
}

static void
test_example (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path ("data/examples/heat"));
  const RsInterval *band = &run->intervals[rs_test_find_path (run, "solve / advance / heat_band")];
  g_autofree char *source = NULL;
  g_assert_cmpstr (band->source, ==, "heat.c");
  g_assert_true (g_file_get_contents (rs_test_project_path ("data/examples/heat/heat.c"), &source,
                                      NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (source, "\n", -1);
  g_assert_true (g_pattern_match_simple ("*TIMED*heat_band*", lines[band->line - 1]));
  g_assert_null (run->warnings[0]);
}

static void
test_missing_facts (void)
{
  g_autoptr (RsLoaded) loaded =
      load_runs ("ranks,time,speedup,solver\n1,8,NA,N/A\n2,5,1.6,cg\n", 2);
  g_assert_null (rs_run_find_fact (loaded->runs->pdata[0], "speedup"));
  g_assert_null (rs_run_find_fact (loaded->runs->pdata[0], "solver"));
  g_assert_cmpstr (rs_run_find_fact (loaded->runs->pdata[1], "speedup")->value, ==, "1.6");

  /* As with an empty cell, the run's other rows give the value. */
  g_autoptr (RsRun) run = load ("region,time,size\na,1,NA\nb,2,64\n");
  g_assert_cmpstr (rs_run_find_fact (run, "size")->value, ==, "64");

  g_autoptr (RsRun) named = load ("run,region,time\nNA,a,1\n");
  g_assert_cmpstr (rs_run_find_fact (named, "run")->value, ==, "NA");
}

static void
test_letter_case (void)
{
  g_autoptr (RsRun) run = load ("region,time\nmain/Solve,1\nmain/solve,2\n");
  g_assert_cmpfloat (rs_test_path_value (run, "main / solve", "time", ALL), ==, 2);
  g_assert_true (rs_test_has_warning (run, "*“Solve” and “solve” differ only in letter case*"));

  g_autoptr (RsLoaded) loaded = load_runs ("ranks,region,time\n1,halo,4\n2,halo,2\n4,Halo,1\n", 3);
  g_assert_false (rs_test_has_warning (loaded->runs->pdata[1], "*letter case*"));
  g_assert_true (rs_test_has_warning (loaded->runs->pdata[2], "*“halo” and “Halo”*"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/table/refusals", test_refusals);
  g_test_add_func ("/table/ranks-and-threads", test_ranks_and_threads);
  g_test_add_func ("/table/rows-as-runs", test_rows_as_runs);
  g_test_add_func ("/table/results-are-no-parameters", test_results_are_no_parameters);
  g_test_add_func ("/table/row-of-totals", test_row_of_totals);
  g_test_add_func ("/table/others-in-folder", test_others_in_folder);
  g_test_add_func ("/table/named-runs", test_named_runs);
  g_test_add_func ("/table/statistics", test_statistics);
  g_test_add_func ("/table/steps", test_steps);
  g_test_add_func ("/table/limits", test_limits);
  g_test_add_func ("/table/example", test_example);
  g_test_add_func ("/table/missing-facts", test_missing_facts);
  g_test_add_func ("/table/letter-case", test_letter_case);
  return g_test_run ();
}
