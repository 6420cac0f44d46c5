/* Rankscope's own CSV files lie beside the runs, and must not pass for runs themselves. */
#include "core/tables/catalogue.h"
#include "core/tables/write.h"
#include "support/profiles.h"

#define SERIES                                                                                     \
  "ranks,rank,region,time,host\n1,0,main,8,a\n1,0,main/MPI_Wait,1,a\n2,0,main,5,a\n2,1,main,5,b\n" \
  "2,1,main/MPI_Wait,2,b\n3,0,main,4,a\n3,1,main,4,a\n3,2,main,4,b\n"

static const char *
export_table (const RsTableType *type, const RsTableRequest *request)
{
  g_autoptr (RsTable) table = rs_table_type_create (type, request);
  g_autofree char *text = rs_table_to_string (table, RS_TABLE_CSV);
  return rs_test_write ("exports/table.csv", text, -1);
}

static void
assert_none_opens (RsTableFamily family, const RsTableRequest *request)
{
  const RsTableType *type = NULL;
  guint n_exported = 0;
  for (guint i = 0; (type = rs_table_type_at (family, i)) != NULL; i++) {
    if (!rs_table_type_applies (type, request) || g_str_equal (type->name, "steps"))
      continue;
    n_exported++;
    g_autoptr (RsLoaded) named = rs_test_load_all (export_table (type, request));
    g_autoptr (RsLoaded) found = rs_test_load_all (rs_test_scratch_path ("exports"));
    if (named->runs->len + found->warnings->len > 0) {
      g_autofree char *text = NULL;
      g_file_get_contents (rs_test_scratch_path ("exports/table.csv"), &text, NULL, NULL);
      g_test_message ("%s passes for a table of times: %.200s", type->name, text);
      g_test_fail ();
    }
  }
  g_assert_cmpuint (n_exported, >, 0);
}

static void
assert_no_export_opens (const char *const *paths)
{
  g_autoptr (RsLoaded) loaded = rs_load_paths (paths, NULL);
  g_assert_cmpuint (loaded->runs->len, ==, 3);
  g_autoptr (RsView) view = rs_view_new (loaded->runs->pdata[1], NULL, RS_VIEW_INCLUSIVE);
  assert_none_opens (RS_TABLES_RUN, &(RsTableRequest){ .view = view });
  assert_none_opens (RS_TABLES_INTERVAL, &(RsTableRequest){ .view = view });
  assert_none_opens (RS_TABLES_INTERVAL, &(RsTableRequest){ .view = view, .interval = 1 });

  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  for (guint i = 0; i < loaded->runs->len; i++)
    rs_experiment_add_run (rs_comparison_spec_add (spec, NULL), loaded->runs->pdata[i]);
  g_autoptr (RsComparison) comparison = rs_comparison_new (spec, NULL);
  assert_none_opens (RS_TABLES_COMPARE, &(RsTableRequest){ .comparison = comparison });
  g_autoptr (RsScaling) scaling = rs_scaling_new (loaded->runs, &(RsScalingOptions){ 0 }, NULL);
  assert_none_opens (RS_TABLES_SCALING, &(RsTableRequest){ .scaling = scaling });
  assert_none_opens (RS_TABLES_SCALING,
                     &(RsTableRequest){ .scaling = scaling, .each_repeat = TRUE });
}

static void
test_results (void)
{
  assert_no_export_opens ((const char *const[]){ rs_test_write ("series.csv", SERIES, -1), NULL });
  assert_no_export_opens (
      (const char *const[]){ rs_test_project_path ("data/examples/jacobi.1x1.sts.gz+"),
                             rs_test_project_path ("data/examples/jacobi.2x1.sts.gz+"),
                             rs_test_project_path ("data/examples/jacobi.4x1.sts.gz+"), NULL });
  rs_test_assert_refused (
      rs_test_write ("runs.csv", "file,format,ranks,intervals,steps,time\na,dvm,2,9,0,1.5\n", -1),
      "*results from Rankscope*");
}

/* With a step, a rank and a time in each row, it is a table of times like any other. */
static void
test_steps_keep_their_times (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path ("data/examples/heat"));
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  g_autoptr (RsRun) again = rs_test_load (export_table (rs_table_type_find (RS_TABLES_RUN, "steps"),
                                                        &(RsTableRequest){ .view = view }));
  g_assert_cmpuint (again->n_steps, ==, run->n_steps);
  for (int rank = 0; rank < 2; rank++)
    rs_assert_close (rs_test_value (again, 0, "time", rank), rs_test_value (run, 0, "time", rank),
                     1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table-exports/results", test_results);
  g_test_add_func ("/table-exports/steps-keep-their-times", test_steps_keep_their_times);
  return g_test_run ();
}
