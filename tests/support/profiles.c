#include "support/profiles.h"

#include <math.h>

#include "core/analysis/breakdown.h"

char *
rs_test_interval_path (const RsRun *run, guint interval)
{
  GString *path = g_string_new (run->intervals[interval].name);
  while ((interval = run->intervals[interval].parent) != RS_NO_INTERVAL)
    g_string_prepend (g_string_prepend (path, " / "), run->intervals[interval].name);
  return g_string_free (path, FALSE);
}

guint
rs_test_find_path (const RsRun *run, const char *path)
{
  for (guint i = 0; i < run->n_intervals; i++) {
    g_autofree char *candidate = rs_test_interval_path (run, i);
    if (g_str_equal (candidate, path))
      return i;
  }
  g_error ("%s has no interval %s", run->name, path);
}

double
rs_test_path_value (RsRun *run, const char *path, const char *metric, int rank)
{
  return rs_test_value (run, rs_test_find_path (run, path), metric, rank);
}

void
rs_test_assert_adds_up (RsRun *run)
{
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  g_autofree RsBreakdown *breakdowns = rs_view_rank_breakdowns (view, 0);
  for (guint slot = 0; slot < run->n_slots; slot++) {
    double sum = 0;
    for (guint i = 0; i < run->n_intervals; i++)
      if (rs_run_has_interval (run, i, slot))
        sum += rs_run_stored_value (run, rs_run_role (run, RS_ROLE_OWN_TIME), i, slot);
    rs_assert_close (sum, breakdowns[slot].whole, 1e-9);
    g_assert_cmpfloat (breakdowns[slot].unattributed + breakdowns[slot].excess, ==, 0);
  }
}

const char *
rs_test_write_tau (const char *relative, const char *metric, const RsTestTauRow *rows)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n = 0;
  for (; rows[n].name != NULL; n++)
    g_string_append_printf (
        text, "\"%s\" %s 0 %s %s 0 GROUP=\"%s\" \n", rows[n].name,
        rs_format_exact (rows[n].calls).text, rs_format_exact (rows[n].exclusive).text,
        rs_format_exact (rows[n].inclusive).text, rows[n].groups ? rows[n].groups : "TAU_DEFAULT");
  g_autofree char *file = g_strdup_printf (
      "%u templated_functions_MULTI_%s\n"
      "# Name Calls Subrs Excl Incl ProfileCalls # <metadata><attribute><name>Hostname</name>"
      "<value>host</value></attribute></metadata>\n"
      "%s0 aggregates\n1 userevents\n# eventname numevents max min mean sumsqr\n"
      "\"Message size : main => MPI_Send()\" 1 8 8 8 64\n",
      n, metric, text->str);
  return rs_test_write (relative, file, -1);
}
