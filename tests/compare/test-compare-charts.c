#include "chart/catalogue.h"
#include "chart/compare/titles.h"
#include "support/drawing.h"
#include "support/made-up-run.h"
#include "support/solver-run.h"

#define WIDTH 800
#define HEIGHT 600

/* Draws it, and counts the experiments that its tooltips tell of. */
static guint
count_experiments_hit (RsChart *chart, int width, int height, gboolean dark)
{
  rs_assert_draws (chart, width, height, dark);

  g_autoptr (GHashTable) experiments = g_hash_table_new (NULL, NULL);
  for (int y = 0; y < height; y += 7) {
    for (int x = 0; x < width; x += 13) {
      g_auto (RsHit) hit = { 0 };
      if (rs_chart_hit (chart, x, y, &hit) && hit.run != RS_NOTHING)
        g_hash_table_add (experiments, GUINT_TO_POINTER (hit.run + 1));
    }
  }
  return g_hash_table_size (experiments);
}

/* The last run has far more steps than there are pixels. */
static RsComparison *
compare_made_up (guint n)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  for (guint i = 0; i < n; i++)
    g_ptr_array_add (rs_comparison_spec_add (spec, NULL)->runs,
                     rs_made_up_run ((RsMadeUpShape){ .seed = i,
                                                      .n_ranks = 2 + i % 2,
                                                      .n_intervals = 9,
                                                      .n_steps = i + 1 == n ? 20000 : 1 + 40 * i,
                                                      .ragged = TRUE }));
  spec->baseline = 1;
  return rs_comparison_new (spec, NULL);
}

static void
test_comparison (void)
{
  static const char *const names[] = { "bars", "waterfall", "steps", "overlay", "ranks" };
  for (guint n = 2; n <= 20; n += 18) {
    g_autoptr (RsComparison) comparison = compare_made_up (n);
    const guint expected[] = { n, 2, n, 2, 1 };
    for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
      const RsChartType *type = rs_chart_type_find (RS_CHARTS_COMPARE, names[i]);
      RsChartRequest request = { .comparison = comparison };
      g_assert_true (rs_chart_type_applies (type, &request));
      g_autoptr (RsChart) chart = rs_chart_new (type, &request);
      g_assert_cmpuint (count_experiments_hit (chart, 20, 20, TRUE), <=, n);
      g_assert_cmpuint (count_experiments_hit (chart, WIDTH, HEIGHT, n > 2), >=, expected[i]);
      request.interval = comparison->n_rows - 1;
      request.experiment = n - 1;
      request.zoom = (RsZoom){ 0.5, 0.50001 };
      g_autoptr (RsChart) nested = rs_chart_new (type, &request);
      g_assert_cmpuint (count_experiments_hit (nested, 300, 200, FALSE), <=, n);
    }
  }
}

static void
test_steps_line_up (void)
{
  g_autoptr (RsComparison) comparison = compare_made_up (3);
  g_autoptr (RsChart) chart =
      rs_chart_new (rs_chart_type_find (RS_CHARTS_COMPARE, "steps"),
                    &(RsChartRequest){ .comparison = comparison, .zoom = { 0.25, 0.75 } });
  g_assert_cmpuint (count_experiments_hit (chart, WIDTH, HEIGHT, FALSE), ==, 3);
  /* Zooming far in keeps the point under the pointer. */
  rs_chart_zoom_about (chart, 1e-9, 300);
  double progress = rs_chart_get_zoom (chart).from;
  g_assert_true (progress > 0.25 && progress < 0.5);
  for (int y = 0; y < HEIGHT; y += 10) {
    g_auto (RsHit) hit = { 0 };
    if (!rs_chart_hit (chart, 300, y, &hit))
      continue;
    double n_steps = rs_aligned_runs_typical_run (comparison->aligned_runs, hit.run)->n_steps;
    g_assert_cmpfloat_with_epsilon ((hit.step + 0.5) / n_steps, progress, 0.5 / n_steps + 0.001);
  }
}

static void
test_nothing_to_draw (void)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  for (int ticks = FALSE; ticks <= TRUE; ticks++)
    g_ptr_array_add (rs_comparison_spec_add (spec, NULL)->runs,
                     rs_solver_run ((RsSolverRun){ .ticks = ticks }));
  g_autoptr (RsComparison) comparison = rs_comparison_new (spec, NULL);
  RsChartRequest request = { .comparison = comparison };
  for (guint i = 0; rs_chart_type_at (RS_CHARTS_COMPARE, i) != NULL; i++) {
    const RsChartType *type = rs_chart_type_at (RS_CHARTS_COMPARE, i);
    g_autoptr (RsChart) chart = rs_chart_new (type, &request);
    g_assert_cmpint (rs_chart_is_message (chart), ==, !rs_chart_type_applies (type, &request));
    g_assert_cmpuint (count_experiments_hit (chart, WIDTH, HEIGHT, FALSE), ==,
                      type == rs_chart_type_default (RS_CHARTS_COMPARE, &request) ? 2 : 0);
  }
}

static RsChart *
chart_of (const char *name, RsComparison *comparison, guint row)
{
  return rs_chart_new (
      rs_chart_type_find (RS_CHARTS_COMPARE, name),
      &(RsChartRequest){ .comparison = comparison, .experiment = 1, .interval = row });
}

enum {
  SOLVE = 1,
  HALO,
  OUTPUT,
  SETUP
};

/* The run goes from 13 s to 12 s: solve gets 4 s faster, halo 2 s slower, and setup 1 s slower. */
static RsComparison *
compare_edit (void)
{
  return rs_test_compare_for_people (
      rs_exact_run (1, (const RsExactInterval[]){ { .name = "main" },
                                                  { .name = "solve", .work = { 8 } },
                                                  { .name = "halo", .communication = { 2 } },
                                                  { .name = "output", .work = { 2 } },
                                                  { .name = "setup", .work = { 1 } },
                                                  { 0 } }),
      rs_exact_run (1, (const RsExactInterval[]){ { .name = "main" },
                                                  { .name = "solve", .work = { 4 } },
                                                  { .name = "halo", .communication = { 4 } },
                                                  { .name = "output", .work = { 2 } },
                                                  { .name = "setup", .work = { 2 } },
                                                  { 0 } }));
}

static void
assert_in_proportion (double actual, double unit, double expected)
{
  g_assert_cmpfloat (unit, >, 10);
  g_assert_cmpfloat_with_epsilon (actual / unit, expected, 0.04 * expected);
}

static void
test_icicle_ink (void)
{
  static const struct {
    guint row;
    double tone, seconds;
  } boxes[] = { { SOLVE, -1, 6 }, { HALO, 0.5, 3 }, { OUTPUT, 0, 2 }, { SETUP, 0.25, 1.5 } };
  g_autoptr (RsComparison) comparison = compare_edit ();
  g_autoptr (RsChart) chart = chart_of ("icicle", comparison, 0);
  for (int dark = FALSE; dark <= TRUE; dark++) {
    g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, 200, dark);
    RsTheme theme = rs_theme (dark);
    double root =
        rs_picture_ink (picture, chart, rs_change_tint (&theme, -0.25), RS_ON_INTERVAL (0)).width;
    for (guint i = 0; i < G_N_ELEMENTS (boxes); i++) {
      RsInk ink = rs_picture_ink (picture, chart, rs_change_tint (&theme, boxes[i].tone),
                                  RS_ON_INTERVAL (boxes[i].row));
      assert_in_proportion (ink.width, root / 12.5, boxes[i].seconds);
    }
  }
  int x = 0;
  int y = 0;
  g_assert_true (
      rs_chart_find_tooltip (chart, WIDTH, 200, "Difference: +2.00 s (+100.0%)", &x, &y));
}

static void
test_movers_ink (void)
{
  g_autoptr (RsComparison) comparison = compare_edit ();
  g_autoptr (RsChart) chart = chart_of ("movers", comparison, 0);
  g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, 300, FALSE);
  RsInk solve = rs_picture_ink (picture, chart, rs_change_color (FALSE), RS_ON_INTERVAL (SOLVE));
  RsInk halo = rs_picture_ink (picture, chart, rs_change_color (TRUE), RS_ON_INTERVAL (HALO));
  assert_in_proportion (solve.width, halo.width, 2);
  g_assert_cmpint (ABS (halo.left - solve.left), <=, 3);
  int x = 0;
  int y = 0;
  g_assert_false (rs_chart_find_tooltip (chart, WIDTH, 300, "output", &x, &y));
}

static void
test_kinds_ink (void)
{
  g_autoptr (RsComparison) comparison = compare_edit ();
  RsColor work = rs_light_color (RS_ROLE_WORK);
  RsColor communication = rs_light_color (RS_ROLE_COMMUNICATION);
  g_autoptr (RsChart) fall = chart_of ("waterfall", comparison, 0);
  g_autoptr (RsPicture) arrows = rs_picture_new (fall, WIDTH, 300, FALSE);
  assert_in_proportion (rs_picture_ink (arrows, fall, work, RS_ANYWHERE).width,
                        rs_picture_ink (arrows, fall, communication, RS_ANYWHERE).width, 1.5);

  g_autoptr (RsChart) bars = chart_of ("bars", comparison, 0);
  g_autoptr (RsPicture) picture = rs_picture_new (bars, WIDTH, 300, FALSE);
  double second = rs_picture_ink (picture, bars, work, RS_ON_RUN (0)).width / 11;
  assert_in_proportion (rs_picture_ink (picture, bars, work, RS_ON_RUN (1)).width, second, 8);
  assert_in_proportion (rs_picture_ink (picture, bars, communication, RS_ON_RUN (1)).width, second,
                        4);
}

/* Its steps are equal, and hold only work. */
static RsRun *
even_steps (double seconds, guint n_steps)
{
  static const RsMetric time = { .id = "time",
                                 .label = "Time",
                                 .unit = RS_UNIT_SECONDS,
                                 .role = RS_ROLE_WALL_TIME,
                                 .flags = RS_METRIC_ADDITIVE };
  static const RsMetric work = { .id = "work",
                                 .label = "Work",
                                 .unit = RS_UNIT_SECONDS,
                                 .role = RS_ROLE_WORK,
                                 .flags = RS_METRIC_ADDITIVE | RS_METRIC_PART };
  RsBuilder *builder = rs_builder_new ("even", "Even");
  rs_builder_set_origin (builder, "even", "even");
  rs_builder_set_ranks (builder, 1, 1);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "main" });
  *rs_builder_values (builder, rs_builder_add_metric (builder, &time)) = seconds;
  rs_builder_set_steps (builder, n_steps, FALSE);
  double *steps = rs_builder_add_step_column (builder, &work, NULL);
  for (guint i = 0; i < n_steps; i++)
    steps[i] = seconds / n_steps;
  RsRun *run = rs_builder_finish (builder, NULL);
  rs_builder_free (builder);
  return run;
}

static void
test_area_follows_time (void)
{
  static const guint n_steps[] = { 200, 401, 20000 };
  for (guint i = 0; i < G_N_ELEMENTS (n_steps); i++) {
    g_autoptr (RsComparison) comparison =
        rs_test_compare_for_people (even_steps (10, 200), even_steps (12, n_steps[i]));
    g_autoptr (RsChart) chart = chart_of ("steps", comparison, 0);
    g_autoptr (RsPicture) picture = rs_picture_new (chart, 500, 400, FALSE);
    RsColor work = rs_light_color (RS_ROLE_WORK);
    assert_in_proportion (rs_picture_ink (picture, chart, work, RS_ON_RUN (1)).area,
                          rs_picture_ink (picture, chart, work, RS_ON_RUN (0)).area, 1.2);
  }
}

/* Returns the y of the lowest pixel in column x that has roughly this colour, since thin lines are
 * blended with the background. 0 if there is none. */
static int
find_line (RsPicture *picture, int x, RsColor color)
{
  for (int y = cairo_image_surface_get_height (picture) - 1; y > 0; y--) {
    guint32 pixel = rs_picture_pixel (picture, x, y);
    if (fabs ((pixel >> 16) - 255 * color.red) + fabs ((pixel & 0xFF) - 255 * color.blue) < 90)
      return y;
  }
  return 0;
}

static void
test_overlay_ink (void)
{
  RsTheme theme = rs_theme (FALSE);
  g_autoptr (RsComparison) comparison =
      rs_test_compare_for_people (even_steps (10, 50), even_steps (12, 80));
  g_autoptr (RsChart) chart = chart_of ("overlay", comparison, 0);
  g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, 300, FALSE);
  int faster = find_line (picture, WIDTH - 100, rs_series_color (&theme, 0));
  int slower = find_line (picture, WIDTH - 100, rs_series_color (&theme, 1));
  g_assert_cmpint (slower, >, 0);
  g_assert_cmpint (slower, <, faster - 10);
}

static void
test_ranks_ink (void)
{
  g_autoptr (RsComparison) comparison = rs_test_compare_for_people (
      rs_exact_run (2, (const RsExactInterval[]){ { .name = "main", .work = { 4, 4 } }, { 0 } }),
      rs_exact_run (2, (const RsExactInterval[]){ { .name = "main", .work = { 7, 3 } }, { 0 } }));
  g_autoptr (RsChart) chart = chart_of ("ranks", comparison, 0);
  g_autoptr (RsPicture) picture = rs_picture_new (chart, 300, 400, FALSE);
  assert_in_proportion (
      rs_picture_ink (picture, chart, rs_change_color (TRUE), RS_ON_RUN (1)).area,
      rs_picture_ink (picture, chart, rs_change_color (FALSE), RS_ON_RUN (1)).area, 3);
}

static void
test_totals_ink (void)
{
  g_autoptr (RsComparison) comparison = compare_edit ();
  RsColor grey = rs_theme (FALSE).dim_text;
  for (int movers = FALSE; movers <= TRUE; movers++) {
    g_autoptr (RsChart) chart = chart_of (movers ? "movers" : "waterfall", comparison, SOLVE);
    g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, 300, FALSE);
    RsInk after = rs_picture_ink (picture, chart, grey, RS_ON_RUN (1));
    g_assert_cmpfloat (after.width, >, WIDTH / 4.0);
    assert_in_proportion (rs_picture_ink (picture, chart, grey, RS_ON_RUN (0)).width, after.width,
                          2);
  }
}

/* Only wall time is stacked by kind. */
static void
test_plain_bars_ink (void)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  for (guint i = 0; i < 2; i++)
    g_ptr_array_add (rs_comparison_spec_add (spec, NULL)->runs,
                     rs_solver_run ((RsSolverRun){ .work = 5, .communication = 1 + 2 * i }));
  spec->metric = g_strdup ("test_messages");
  g_autoptr (RsComparison) comparison = rs_comparison_new (spec, NULL);
  g_autoptr (RsChart) chart = chart_of ("bars", comparison, 0);
  g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, 300, FALSE);
  RsTheme theme = rs_theme (FALSE);
  RsColor color = rs_series_color (&theme, 0);
  assert_in_proportion (rs_picture_ink (picture, chart, color, RS_ON_RUN (1)).width,
                        rs_picture_ink (picture, chart, color, RS_ON_RUN (0)).width, 3);
}

static RsRun *
main_below_the_root (double own_time)
{
  return rs_exact_run (1,
                       (const RsExactInterval[]){ { .name = "program", .work = { own_time } },
                                                  { .name = "main" },
                                                  { .parent = 1, .name = "solve", .work = { 8 } },
                                                  { .parent = 1, .name = "halo", .work = { 2 } },
                                                  { 0 } });
}

/* The bars of `main` are skipped for those of its children if they would repeat the root's. */
static void
test_bars_skip_an_only_child (void)
{
  for (int own_time = 0; own_time <= 5; own_time += 5) {
    g_autoptr (RsComparison) comparison =
        rs_test_compare_for_people (main_below_the_root (0), main_below_the_root (own_time));
    g_autoptr (RsChart) chart = chart_of ("bars", comparison, 0);
    rs_assert_draws (chart, WIDTH, HEIGHT, FALSE);
    int x = 0;
    int y = 0;
    g_assert_true (
        rs_chart_find_tooltip (chart, WIDTH, HEIGHT, own_time == 0 ? "halo" : "main", &x, &y));
  }
}

static void
test_three_panels_leave_no_hole (void)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  for (guint i = 0; i < 3; i++)
    g_ptr_array_add (rs_comparison_spec_add (spec, NULL)->runs, even_steps (10 + i, 50));
  g_autoptr (RsComparison) comparison = rs_comparison_new (spec, NULL);
  g_autoptr (RsChart) chart = chart_of ("steps", comparison, 0);
  g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, 450, FALSE);
  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat (
        rs_picture_ink (picture, chart, rs_light_color (RS_ROLE_WORK), RS_ON_RUN (i)).width, >,
        0.7 * WIDTH);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compare-charts/comparison", test_comparison);
  g_test_add_func ("/compare-charts/steps-line-up", test_steps_line_up);
  g_test_add_func ("/compare-charts/icicle-ink", test_icicle_ink);
  g_test_add_func ("/compare-charts/movers-ink", test_movers_ink);
  g_test_add_func ("/compare-charts/kinds-ink", test_kinds_ink);
  g_test_add_func ("/compare-charts/area-follows-time", test_area_follows_time);
  g_test_add_func ("/compare-charts/overlay-ink", test_overlay_ink);
  g_test_add_func ("/compare-charts/ranks-ink", test_ranks_ink);
  g_test_add_func ("/compare-charts/nothing-to-draw", test_nothing_to_draw);
  g_test_add_func ("/compare-charts/totals-ink", test_totals_ink);
  g_test_add_func ("/compare-charts/plain-bars-ink", test_plain_bars_ink);
  g_test_add_func ("/compare-charts/only-child", test_bars_skip_an_only_child);
  g_test_add_func ("/compare-charts/three-panels", test_three_panels_leave_no_hole);
  return g_test_run ();
}
