#include <math.h>

#include "core/analysis/breakdown.h"
#include "support/made-up-run.h"
#include "support/support.h"

/* Each rank is slowest in another child, and `copy` is reached by two paths and from itself. */
static const RsExactInterval program[] = {
  { .name = "main", .work = { 1, 2 } },
  { .parent = 0, .name = "left", .work = { 6, 1 }, .communication = { 0, 1 } },
  { .parent = 1, .name = "copy", .work = { 1, 1 } },
  { .parent = 2, .name = "copy", .work = { 2, 0 } },
  { .parent = 0, .name = "right", .work = { 1, 5 } },
  { .parent = 4, .name = "copy", .work = { 0, 4 } },
  { 0 },
};

static void
test_own_time_is_per_rank (void)
{
  g_autoptr (RsRun) run = rs_exact_run (2, program);
  g_assert_cmpfloat (rs_test_value (run, 0, "time", RS_TEST_ALL_RANKS), ==, 14);
  /* Subtracting the children's maxima would give 14 - 9 - 9. */
  g_assert_cmpfloat (rs_test_value (run, 0, "own_time", RS_TEST_ALL_RANKS), ==, 2);
  g_assert_cmpfloat (rs_test_value (run, 0, "own_time", 0), ==, 1);
}

static void
test_efficiencies (void)
{
  g_autoptr (RsRun) run = rs_exact_run (2, program);
  rs_assert_close (rs_test_value (run, 0, "load_balance", RS_TEST_ALL_RANKS), 12.0 / 13, 1e-12);
  rs_assert_close (rs_test_value (run, 0, "communication_efficiency", RS_TEST_ALL_RANKS), 13.0 / 14,
                   1e-12);
  rs_assert_close (rs_test_value (run, 0, "efficiency", RS_TEST_ALL_RANKS), 12.0 / 14, 1e-12);
  g_assert_cmpfloat (rs_test_value (run, 0, "lost_time", 0), ==, 3);
  g_assert_cmpfloat (rs_test_value (run, 0, "lost_time", 1), ==, 1);
}

static void
test_spread_names_ranks (void)
{
  g_autoptr (RsRun) run = rs_exact_run (2, program);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsSpread spread = rs_view_spread (view, 1, rs_run_find_metric (run, "time"));
  g_assert_cmpfloat (spread.min, ==, 3);
  g_assert_cmpfloat (spread.mean, ==, 6);
  g_assert_cmpfloat (spread.max, ==, 9);
  g_assert_cmpuint (spread.min_slot, ==, 1);
  g_assert_cmpuint (spread.max_slot, ==, 0);
}

static void
test_flat_counts_recursion_once (void)
{
  g_autoptr (RsRun) run = rs_exact_run (2, program);
  g_autoptr (RsView) flat = rs_view_new (run, NULL, RS_VIEW_FLAT);
  double times[2];
  rs_view_rank_values (flat, 2, rs_run_find_metric (run, "time"), times);
  g_assert_cmpfloat (times[0], ==, 3);
  g_assert_cmpfloat (times[1], ==, 5);
  /* Worked out anew: the members' own idle times add up to 6. */
  g_assert_cmpfloat (rs_view_role_value (flat, 2, RS_ROLE_IDLE), ==, 2);
  g_assert_cmpfloat (rs_view_role_value (flat, 5, RS_ROLE_CALLS), ==, 3 + 4 + 6);
}

static void
test_chosen_ranks (void)
{
  g_autoptr (RsRun) run = rs_made_up_run ((RsMadeUpShape){ .n_ranks = 12, .n_intervals = 3 });
  g_autoptr (RsRankSet) ranks = rs_rank_set_parse (run, "3-5, 1,node02", NULL);
  g_autofree char *text = rs_rank_set_to_string (ranks, run);
  g_assert_cmpstr (text, ==, "1,3-5,8-11");

  g_autoptr (RsRankSet) pair = rs_rank_set_parse (run, "2,7", NULL);
  g_autoptr (RsView) view = rs_view_new (run, pair, RS_VIEW_INCLUSIVE);
  rs_assert_close (rs_view_role_value (view, 1, RS_ROLE_WORK),
                   rs_test_value (run, 1, "work", 2) + rs_test_value (run, 1, "work", 7), 1e-12);

  const char *const wrong[] = { "12", "5-3", "node07", "", "1-", "-" };
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (rs_rank_set_parse (run, wrong[i], &error));
    g_assert_true (g_str_has_suffix (error->message, "ranks 0-11"));
  }
}

static void
test_parts_add_up (void)
{
  for (guint round = 0; round < 40; round++) {
    RsMadeUpShape shape = { .seed = (guint32) g_test_rand_int (),
                            .n_ranks = 1 + round % 9,
                            .n_intervals = 60,
                            .ragged = TRUE };
    g_autoptr (RsRun) run = rs_made_up_run (shape);
    g_autoptr (RsView) view = rs_view_new (run, NULL, round % 4);
    for (guint i = 0; i < run->n_intervals; i++) {
      RsBreakdown breakdown = rs_view_breakdown (view, i);
      double sum = 0;
      for (guint part = 0; part < run->metrics.n_parts; part++)
        sum += breakdown.parts[part];
      g_assert_cmpfloat_with_epsilon (sum, rs_view_role_value (view, i, RS_ROLE_WALL_TIME), 1e-9);
    }
  }
}

static void
test_own_times_add_up (void)
{
  RsMadeUpShape shape = {
    .seed = (guint32) g_test_rand_int (), .n_ranks = 5, .n_intervals = 300, .ragged = TRUE
  };
  g_autoptr (RsRun) run = rs_made_up_run (shape);
  for (int rank = 0; rank < 5; rank++) {
    double sum = 0;
    for (guint i = 0; i < run->n_intervals; i++) {
      double own = rs_test_value (run, i, "own_time", rank);
      g_assert_cmpint (isnan (own) != 0, ==, !rs_run_has_interval (run, i, (guint) rank));
      sum += isnan (own) ? 0 : own;
    }
    rs_assert_close (sum, rs_test_value (run, 0, "time", rank), 1e-9);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view/own-time-is-per-rank", test_own_time_is_per_rank);
  g_test_add_func ("/view/efficiencies", test_efficiencies);
  g_test_add_func ("/view/spread-names-ranks", test_spread_names_ranks);
  g_test_add_func ("/view/flat-counts-recursion-once", test_flat_counts_recursion_once);
  g_test_add_func ("/view/chosen-ranks", test_chosen_ranks);
  g_test_add_func ("/view/parts-add-up", test_parts_add_up);
  g_test_add_func ("/view/own-times-add-up", test_own_times_add_up);
  return g_test_run ();
}
