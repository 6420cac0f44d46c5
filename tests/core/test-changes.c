/* A comparison as people see it: its order, folds, tints, notes and facts. */
#include <math.h>

#include "core/analysis/compare/compare-facts.h"
#include "core/tables/compare/compare-tables.h"
#include "support/made-up-run.h"
#include "support/run-cli.h"
#include "support/solver-run.h"

#define TREE(...)                                                                                  \
  rs_exact_run (1, (const RsExactInterval[]){ { .name = "main" }, __VA_ARGS__, { 0 } })
#define CALL(parent, name, seconds)                                                                \
  {                                                                                                \
    parent, name, .work = { seconds }                                                              \
  }

/* Each row in view is written as its name and its change. */
static void
assert_rows (RsComparison *comparison, RsChangeOutlineSpec spec, const char *expected)
{
  g_autoptr (RsTable) table =
      rs_changes_table_new (rs_change_outline_new (comparison, &spec), FALSE);
  g_autoptr (GString) rows = g_string_new (NULL);
  for (gsize row = 0; row < rs_table_get_n_rows (table); row++) {
    g_autofree char *name =
        rs_table_format_cell (table, row, (guint) rs_table_find_column (table, "name"));
    g_autofree char *change =
        rs_table_format_cell (table, row, (guint) rs_table_find_column (table, "ratio"));
    g_string_append_printf (rows, "%s%s %s", row > 0 ? "|" : "", g_strstrip (name), change);
  }
  g_assert_cmpstr (rows->str, ==, expected);
}

static void
test_largest_change_first (void)
{
  g_autoptr (RsComparison) comparison = rs_test_compare_for_people (
      TREE (CALL (0, "init", 1e-9), CALL (0, "log", 1e-6), CALL (0, "io", 500),
            CALL (0, "pack", 10), CALL (0, "solve", 400)),
      TREE (CALL (0, "init", 2e-9), CALL (0, "log", 8e-6), CALL (0, "io", 500.1),
            CALL (0, "pack", 5), CALL (0, "solve", 497)));
  assert_rows (comparison, (RsChangeOutlineSpec){ .fold = TRUE },
               "main +10.1%|solve +24.2%|pack −50.0%|io same|2 more under 1% same");
  assert_rows (comparison, (RsChangeOutlineSpec){ .fold = TRUE, .search = "LOG" },
               "main +10.1%|log same");

  const double tones[] = { 92.1 / 97, 0, 0, 0, -5.0 / 97, 1 };
  for (guint row = 0; row < G_N_ELEMENTS (tones); row++) {
    RsChange change = rs_comparison_change (comparison, row, 1);
    g_assert_cmpfloat_with_epsilon (rs_comparison_tone (comparison, &change, 97), tones[row], 1e-6);
  }
  /* Programs are told of every change. */
  comparison->for_people = FALSE;
  g_assert_cmpint (rs_comparison_change (comparison, 2, 1).trend, ==, RS_TREND_WORSE);
}

static void
test_changes_that_cancel (void)
{
  g_autoptr (RsComparison) comparison = rs_test_compare_for_people (
      TREE (CALL (0, "io", 10), CALL (1, "send", 1), CALL (0, "step", 0), CALL (3, "solve", 20),
            CALL (3, "send", 4)),
      TREE (CALL (0, "io", 10), CALL (1, "send", 3), CALL (0, "step", 0), CALL (3, "solve", 12),
            CALL (3, "send", 12)));
  assert_rows (comparison, (RsChangeOutlineSpec){ 0 },
               "main +5.7%|step same|solve −40.0%|send +200.0%|io +18.2%|send +200.0%");
  assert_rows (comparison, (RsChangeOutlineSpec){ .n_levels = 2 },
               "main +5.7%|step same|io +18.2%");
  assert_rows (comparison, (RsChangeOutlineSpec){ .flat = TRUE, .fold = TRUE },
               "send +200.0%|solve −40.0%|io same|2 more under 1% same");
}

static void
test_means_add_up (void)
{
  for (guint32 seed = 0; seed < 10; seed++) {
    g_autoptr (RsComparison) comparison = rs_test_compare_for_people (
        rs_made_up_run ((RsMadeUpShape){ seed, .n_ranks = 3, .n_intervals = 30, .ragged = TRUE }),
        rs_made_up_run (
            (RsMadeUpShape){ seed + 1, .n_ranks = 5, .n_intervals = 30, .ragged = TRUE }));
    g_autoptr (RsChangeOutline) flat =
        rs_change_outline_new (comparison, &(RsChangeOutlineSpec){ .flat = TRUE, .fold = TRUE });
    double sum = 0;
    for (guint i = 0; i < flat->tree->n_nodes; i = flat->tree->nodes[i].end)
      sum += rs_change_outline_get (flat, &flat->tree->nodes[i], 1).delta;
    g_assert_cmpfloat_with_epsilon (sum, rs_comparison_change (comparison, 0, 1).delta, 1e-9);
  }
}

static void
assert_halo_regressed (RsComparison *comparison)
{
  comparison->for_people = FALSE;
  g_autoptr (GArray) found = rs_comparison_regressions (comparison, 0, 0.1, RS_DEFAULT_MIN_SHARE);
  g_assert_cmpuint (found->len, ==, 1);
  g_assert_cmpstr (
      rs_aligned_runs_name (comparison->aligned_runs, g_array_index (found, RsRowChange, 0).row),
      ==, "halo");
  g_assert_null (comparison->notes[0]);
}

static void
test_moved_code (void)
{
  g_autoptr (RsComparison) renamed = rs_test_compare_for_people (
      TREE (CALL (0, "solve", 0), CALL (1, "dgemm", 90), CALL (1, "halo", 10)),
      TREE (CALL (0, "solve2", 0), CALL (1, "dgemm", 90), CALL (1, "halo", 18)));
  assert_rows (renamed, (RsChangeOutlineSpec){ 0 },
               "main +8.0%|solve → solve2 +8.0%|halo +80.0%|dgemm same");
  assert_halo_regressed (renamed);

  g_autoptr (RsComparison) wrapped = rs_test_compare_for_people (
      TREE (CALL (0, "dgemm", 90), CALL (0, "halo", 10)),
      TREE (CALL (0, "step", 1), CALL (1, "dgemm", 90), CALL (1, "halo", 18)));
  /* The new parent is charged only with what it adds. */
  g_assert_cmpfloat (rs_comparison_change (wrapped, 1, 1).delta, ==, 9);
  assert_halo_regressed (wrapped);

  g_autoptr (RsComparison) unwrapped = rs_test_compare_for_people (
      TREE (CALL (0, "step", 1), CALL (1, "dgemm", 90), CALL (1, "halo", 10)),
      TREE (CALL (0, "dgemm", 90), CALL (0, "halo", 18)));
  assert_halo_regressed (unwrapped);
}

static void
test_unmatched_time (void)
{
  g_autoptr (RsComparison) little =
      rs_test_compare_for_people (TREE (CALL (0, "solve", 96), CALL (0, "dump", 4)),
                                  TREE (CALL (0, "solve", 96), CALL (0, "save", 4)));
  g_assert_null (little->notes[0]);
  g_autoptr (RsComparison) much =
      rs_test_compare_for_people (TREE (CALL (0, "solve", 96), CALL (0, "dump", 4)),
                                  TREE (CALL (0, "solve", 90), CALL (0, "save", 10)));
  g_assert_cmpstr (much->notes[0], ==,
                   "Intervals without a match take 10.0% of the time in “new”, and 4.0% in the "
                   "baseline.");
  g_assert_null (much->notes[1]);
  g_autoptr (RsComparison) most = rs_test_compare_for_people (
      TREE (CALL (0, "solve", 30), CALL (0, "queue", 70)), TREE (CALL (0, "solve", 90)));
  g_assert_true (g_str_has_prefix (most->notes[1], "The same work may be counted under other"));
}

static void
test_scattered_repeats (void)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  GPtrArray *steady = rs_comparison_spec_add (spec, "steady")->runs;
  GPtrArray *wild = rs_comparison_spec_add (spec, "wild")->runs;
  for (guint i = 0; i < 3; i++) {
    g_ptr_array_add (steady, rs_solver_run ((RsSolverRun){ .work = 10 + 0.1 * i }));
    g_ptr_array_add (wild, rs_solver_run ((RsSolverRun){ .work = 10 + 20.0 * i }));
  }
  g_autoptr (RsComparison) comparison = rs_comparison_new (spec, NULL);
  g_assert_cmpuint (g_strv_length (comparison->notes), ==, 1);
  rs_assert_matches (comparison->notes[0], "*“wild” take from 10.0 s to 50.0 s*");
}

static RsRun *
run_on (const char *host, const char *counter, const char *version)
{
  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_set_origin (builder, host, NULL);
  rs_builder_set_ranks (builder, 1, 1);
  rs_builder_set_rank (builder, 0, 0, host);
  rs_builder_add_fact (builder, "version", "Version", version, 0);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "main" });
  rs_builder_add_metric (builder, &(RsMetric){ .id = "time",
                                               .label = "Time",
                                               .unit = RS_UNIT_SECONDS,
                                               .role = RS_ROLE_WALL_TIME });
  rs_builder_add_metric (builder,
                         &(RsMetric){ .id = counter, .label = counter, .unit = RS_UNIT_COUNT });
  return rs_builder_finish (builder, NULL);
}

static void
test_facts_that_differ (void)
{
  g_autoptr (RsComparison) unlike =
      rs_test_compare_for_people (run_on ("ash", "cycles", "7.1"), run_on ("elm", "misses", "8.0"));
  g_autofree char *sentence = rs_comparison_describe_differences (unlike);
  g_assert_cmpstr (sentence, ==,
                   "The runs differ in: Hosts (ash → elm); Counters (cycles → misses); "
                   "Version (7.1 → 8.0).");
  g_autoptr (RsTable) table = rs_differing_facts_table_new (unlike);
  g_assert_cmpuint (rs_table_get_n_rows (table), ==, 3);

  g_autoptr (RsComparison) alike =
      rs_test_compare_for_people (run_on ("ash", "cycles", "7.1"), run_on ("ash", "cycles", "7.1"));
  g_assert_null (rs_comparison_describe_differences (alike));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/changes/largest-first", test_largest_change_first);
  g_test_add_func ("/changes/that-cancel", test_changes_that_cancel);
  g_test_add_func ("/changes/means-add-up", test_means_add_up);
  g_test_add_func ("/changes/moved-code", test_moved_code);
  g_test_add_func ("/changes/unmatched-time", test_unmatched_time);
  g_test_add_func ("/changes/scattered-repeats", test_scattered_repeats);
  g_test_add_func ("/changes/facts-that-differ", test_facts_that_differ);
  return g_test_run ();
}
