/* The full report of each run. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/loading.h"
#include "cli/scope-options.h"
#include "cli/writing.h"
#include "core/base/error.h"

#define NO_COMPRESSION (-1)

typedef struct {
  RsScopeOptions scope;
  char *threads;
  char *sections;
  char *matrix;
  int compression;
} ReportOptions;

static gboolean
choose_sections (RsReportSpec *spec, const char *text, GError **error)
{
  g_auto (GStrv) names = g_strsplit (text != NULL ? text : "cpu,gpu", ",", -1);
  spec->without_threads = !g_strv_contains ((const char *const *) names, "cpu");
  spec->without_gpus = !g_strv_contains ((const char *const *) names, "gpu");
  for (guint i = 0; names[i] != NULL; i++)
    if (!g_strv_contains ((const char *const[]){ "cpu", "gpu", "none", NULL }, names[i]))
      return rs_fail (error, RS_ERROR_USAGE,
                      _ ("-v takes cpu, gpu, both with a comma, or none; not “%s”"), text);
  return TRUE;
}

static gboolean
choose_threads (RsReportSpec *spec, const char *text, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text != NULL ? text : "", "-", 2);
  guint64 first = 0;
  guint64 last = 0;
  spec->each_thread = text != NULL;
  spec->last_thread = G_MAXUINT;
  if (text == NULL || g_str_equal (text, "0") || g_str_equal (text, "all"))
    return TRUE;
  if (ends[0] == NULL || !g_ascii_string_to_unsigned (ends[0], 10, 0, G_MAXINT, &first, NULL) ||
      !g_ascii_string_to_unsigned (ends[ends[1] != NULL], 10, first, G_MAXINT, &last, NULL))
    return rs_fail (error, RS_ERROR_USAGE,
                    _ ("-t takes 0 for every thread, a number, or a range; not “%s”"), text);
  spec->first_thread = (guint) first;
  spec->last_thread = (guint) last;
  return TRUE;
}

static void
collect_groups (const RsRun *run, const char *by, GHashTable *groups)
{
  for (guint i = 0; i < run->n_intervals; i++) {
    for (guint slot = 0; slot < run->n_slots; slot++) {
      g_autoptr (RsTable) matrix = rs_run_detail (run, RS_DETAIL_MATRIX, i, slot);
      for (gsize row = 0; matrix != NULL && row < rs_table_get_n_rows (matrix); row++)
        g_hash_table_add (
            groups,
            g_strdup (
                rs_table_get_cell (matrix, row, (guint) rs_table_find_column (matrix, by)).text));
    }
  }
}

static gboolean
choose_matrix (RsReportSpec *spec, const char *text, const RsRun *run, GError **error)
{
  if (text == NULL)
    return TRUE;
  if ((text[0] != 'i' && text[0] != 'j') || (text[1] != '\0' && text[1] != ':'))
    return rs_fail (error, RS_ERROR_USAGE, _ ("-m takes i, j, i:GROUP or j:GROUP; not “%s”"), text);
  spec->matrix_by = text[0] == 'i' ? "called" : "spent_in";
  spec->matrix_group = text[1] == ':' ? text + 2 : NULL;
  if (spec->matrix_group == NULL)
    return TRUE;

  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  collect_groups (run, spec->matrix_by, groups);
  g_autofree char **names = (char **) g_hash_table_get_keys_as_array (groups, NULL);
  g_autofree char *known = g_strjoinv (", ", names);
  gboolean is_known = FALSE;
  for (guint i = 0; names[i] != NULL; i++)
    is_known |= g_ascii_strcasecmp (names[i], spec->matrix_group) == 0;
  if (names[0] == NULL)
    rs_print_message (_ ("%s: this run has no operation groups"), run->path);
  else if (!is_known)
    rs_print_message (_ ("%s: no operation group “%s”; this run has %s"), run->path,
                      spec->matrix_group, known);
  return TRUE;
}

static gboolean
add_run (RsReport *report, RsRun *run, const ReportOptions *options, RsInvocation *invocation)
{
  g_auto (RsScope) scope = { 0 };
  if (!rs_scope_resolve (&scope, &options->scope, run, invocation))
    return FALSE;
  RsReportSpec spec = { .n_levels = scope.request.n_levels,
                        .ranks = scope.ranks,
                        .no_ranks = scope.request.combined_only };
  GError *error = NULL;
  if (!choose_sections (&spec, options->sections, &error) ||
      !choose_threads (&spec, options->threads, &error) ||
      !choose_matrix (&spec, options->matrix, run, &error))
    return rs_invocation_fail (invocation, run, error);
  rs_report_add_run (report, run, &spec);
  return TRUE;
}

static void
write_reports (RsInvocation *invocation, const ReportOptions *options)
{
  if (options->compression < NO_COMPRESSION || options->compression > 9) {
    rs_invocation_refuse (invocation, _ ("-c takes a level from 0 to 9, or -1 for none"));
    return;
  }
  if (invocation->format != RS_TABLE_TEXT) {
    rs_invocation_refuse (invocation,
                          _ ("a report is text or HTML; use the “values” command for CSV or JSON"));
    return;
  }
  g_autoptr (GPtrArray) runs = rs_invocation_load (invocation, NULL);
  g_autoptr (RsOutput) output = runs != NULL ? rs_invocation_open_output (invocation) : NULL;
  if (output == NULL)
    return;
  FILE *target = rs_output_get_stream (output);
  FILE *stream = options->compression != NO_COMPRESSION
                     ? rs_open_gzip_stream (target, options->compression)
                     : target;
  g_autofree RsReport *report = rs_invocation_new_report (invocation, stream);
  gboolean written = TRUE;
  for (guint i = 0; i < runs->len && written && !report->has_stopped; i++)
    written = add_run (report, runs->pdata[i], options, invocation);
  rs_report_end (report);
  if (stream != target)
    fclose (stream);
  if (written)
    rs_invocation_close_output (invocation, g_steal_pointer (&output));
}

static void
run_report (RsInvocation *invocation)
{
  ReportOptions options = { .compression = NO_COMPRESSION };
  const GOptionEntry entries[] = {
    { "threads", 't', 0, G_OPTION_ARG_FILENAME, &options.threads,
      N_ ("List threads one by one: 0 for all, a number, or a range"), "N" },
    { "sections", 'v', 0, G_OPTION_ARG_FILENAME, &options.sections,
      N_ ("Which details to give: cpu, gpu, gpu,cpu or none"), N_ ("LIST") },
    { "matrix", 'm', 0, G_OPTION_ARG_FILENAME, &options.matrix,
      N_ ("Add DVM's times by operation group called (i) or spent in (j); i:IOGrp shows one group"),
      "i|j" },
    { "compress", 'c', 0, G_OPTION_ARG_INT, &options.compression,
      N_ ("Gzip the report at this level, from 0 to 9 (default -1: no compression)"), "N" },
  };
  rs_scope_options_add (&options.scope, RS_OPTION_LEVEL | RS_OPTION_RANKS, invocation);
  rs_invocation_add_options (invocation, entries, G_N_ELEMENTS (entries));
  if (rs_invocation_parse (invocation, RS_WRITES_TABLE) &&
      rs_scope_options_check (&options.scope, invocation))
    write_reports (invocation, &options);
  rs_scope_options_clear (&options.scope);
  g_free (options.threads);
  g_free (options.sections);
  g_free (options.matrix);
}

const RsCommand rs_report_command = {
  "report", N_ ("RUN…"), N_ ("Write a full report of each run, as text or as an HTML page"),
  "report profile.cubex -o report.html\n"
  "report -l 2 -n 3-5,8 sts.gz+\n"
  "report -n 0 -c 9 sts.gz+ -o report.txt.gz\n"
  "report -t 0 -v cpu -m i:IOGrp sts.gz+",
  run_report
};
