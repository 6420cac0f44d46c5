/* The commands that print a table of the catalogue for each run. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/loading.h"
#include "cli/scope-options.h"
#include "cli/writing.h"
#include "core/base/text.h"
#include "core/tables/run-tables.h"

static void
write_under_headings (RsInvocation *invocation, const GPtrArray *runs, const GPtrArray *tables)
{
  RsOutput *output = rs_invocation_open_table_output (invocation);
  if (output == NULL)
    return;
  FILE *stream = rs_output_get_stream (output);
  for (guint i = 0; i < tables->len; i++) {
    g_autofree char *path = rs_text_printable (((const RsRun *) runs->pdata[i])->path);
    fprintf (stream, "%s== %s\n", i > 0 ? "\n" : "", path);
    rs_table_write (tables->pdata[i], RS_TABLE_TEXT, stream);
  }
  rs_invocation_close_output (invocation, output);
}

static void
write_tables (RsInvocation *invocation, const RsTableType *type, const RsScopeOptions *options)
{
  g_autoptr (GPtrArray) runs = rs_invocation_load (invocation, NULL);
  if (runs == NULL)
    return;
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_table_free);
  for (guint i = 0; i < runs->len; i++) {
    RsRun *run = runs->pdata[i];
    g_auto (RsScope) scope = { 0 };
    if (!rs_scope_resolve (&scope, options, run, invocation))
      return;
    if ((type->options & RS_TABLE_STEP_RANGE) && run->n_steps == 0)
      rs_print_message (_ ("%s: this run has no steps"), run->path);
    g_ptr_array_add (tables, rs_table_type_create (type, &scope.request));
  }

  if (tables->len == 1)
    rs_invocation_write_table (invocation, g_ptr_array_steal_index (tables, 0));
  else if (invocation->format == RS_TABLE_TEXT)
    write_under_headings (invocation, runs, tables);
  else
    rs_invocation_write_table (invocation, rs_joined_table_new (g_steal_pointer (&tables), runs));
}

/* Gives the command the options that its table reads. */
static gboolean
parse (RsInvocation *invocation, const RsTableType *type, RsScopeOptions *options)
{
  static const struct {
    RsTableOptions read;
    RsScopeOption option;
  } pairs[] = {
    { RS_TABLE_LEVELS, RS_OPTION_LEVEL },      { RS_TABLE_RANKS, RS_OPTION_RANKS },
    { RS_TABLE_INTERVAL, RS_OPTION_INTERVAL }, { RS_TABLE_METRIC, RS_OPTION_METRIC },
    { RS_TABLE_STEP_RANGE, RS_OPTION_STEPS },  { RS_TABLE_SHAPE, RS_OPTION_SHAPE },
    { RS_TABLE_OUTLINE, RS_OPTION_OUTLINE },   { RS_TABLE_THREADS, RS_OPTION_BY },
  };
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (type->options & pairs[i].read)
      rs_scope_options_add (options, pairs[i].option, invocation);
  return rs_invocation_parse (invocation, RS_WRITES_TABLE) &&
         rs_scope_options_check (options, invocation);
}

/* The command is named after its table. */
static void
run_table (RsInvocation *invocation)
{
  const RsTableType *type = rs_table_type_find (RS_TABLES_RUN, invocation->command->name);
  g_auto (RsScopeOptions) options = { 0 };
  if (!parse (invocation, type, &options))
    return;
  if (options.flat && options.interval != NULL)
    rs_print_message (_ ("warning: %s"),
                      _ ("--flat ignores --interval; choose rows with --search"));
  write_tables (invocation, type, &options);
}

const RsCommand rs_tree_command = { "tree", N_ ("RUN…"),
                                    N_ ("Print the tree of intervals with times and efficiencies"),
                                    "tree profile.cubex\n"
                                    "tree --flat --own profile.cubex\n"
                                    "tree --callers --search MPI_Wait profile.cubex\n"
                                    "tree -l 2 -n 3-5,8 sts.gz+ -o tree.csv",
                                    run_table };

const RsCommand rs_values_command = { "values", N_ ("RUN…"),
                                      N_ ("Print every metric of every interval on every rank"),
                                      "values profile.cubex -o values.csv\n"
                                      "values -l 0 -n none sts.gz+\n"
                                      "values --by thread --metric time profile.cubex",
                                      run_table };

static void
run_steps (RsInvocation *invocation)
{
  g_auto (RsScopeOptions) options = { 0 };
  gboolean totals = FALSE;
  const GOptionEntry entry = {
    "totals", 0,
    0,        G_OPTION_ARG_NONE,
    &totals,  N_ ("Print each column's total, minimum, mean and maximum instead of the steps"),
    NULL
  };
  rs_invocation_add_options (invocation, &entry, 1);
  if (parse (invocation, rs_table_type_find (RS_TABLES_RUN, "steps"), &options))
    write_tables (invocation, rs_table_type_find (RS_TABLES_RUN, totals ? "step-totals" : "steps"),
                  &options);
}

const RsCommand rs_steps_command = { "steps", N_ ("RUN…"),
                                     N_ ("Print the values of each step (iteration) of a run"),
                                     "steps job.log --format json\n"
                                     "steps --totals --steps 20-80 job.log",
                                     run_steps };

static void
write_findings_as_text (RsInvocation *invocation)
{
  g_autoptr (GPtrArray) runs = rs_invocation_load (invocation, NULL);
  RsOutput *output = runs != NULL ? rs_invocation_open_output (invocation) : NULL;
  if (output == NULL)
    return;
  g_autofree RsReport *report =
      rs_invocation_new_report (invocation, rs_output_get_stream (output));
  for (guint i = 0; i < runs->len; i++)
    rs_report_add_findings (report, runs->pdata[i]);
  rs_report_end (report);
  rs_invocation_close_output (invocation, output);
}

static void
run_findings (RsInvocation *invocation)
{
  const RsTableType *type = rs_table_type_find (RS_TABLES_RUN, "findings");
  g_auto (RsScopeOptions) options = { 0 };
  if (!parse (invocation, type, &options))
    return;
  if (invocation->format == RS_TABLE_TEXT)
    write_findings_as_text (invocation);
  else
    write_tables (invocation, type, &options);
}

const RsCommand rs_findings_command = { "findings", N_ ("RUN…"),
                                        N_ ("Say where time is lost, and what to try"),
                                        "findings profile.cubex\n"
                                        "findings results/ -o findings.csv",
                                        run_findings };

static void
add_row (RsRun *run, gpointer rows)
{
  rs_run_rows_add (rows, run);
}

static void
run_runs (RsInvocation *invocation)
{
  if (!rs_invocation_parse (invocation, RS_WRITES_TABLE))
    return;
  g_autoptr (GPtrArray) rows = rs_run_rows_new ();
  rs_invocation_load_each (invocation, add_row, rows);
  if (rows->len > 0)
    rs_invocation_write_table (invocation, rs_run_rows_table_new (rows));
}

const RsCommand rs_runs_command = { "runs", N_ ("RUN…"),
                                    N_ ("List runs with their time, efficiency and parameters"),
                                    "runs results/\nruns results/ -o runs.csv", run_runs };
