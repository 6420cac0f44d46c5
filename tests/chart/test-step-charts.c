#include "chart/canvas/figure.h"
#include "chart/catalogue.h"
#include "core/model/builder.h"
#include "support/drawing.h"

#define WIDTH 500
#define HEIGHT 400

static void
add_column (RsBuilder *builder, const char *id, RsRole role, RsMetricFlags flags, double *values)
{
  RsMetric column = { .id = id,
                      .role = role,
                      .flags = flags,
                      .unit = role == RS_ROLE_CLOCK_WRAPS ? RS_UNIT_COUNT : RS_UNIT_SECONDS };
  rs_builder_add_step_column (builder, &column, values);
}

/* Every other step takes three times as long. The counter wraps in step 1. */
static RsRun *
stepped_run (guint n, double total)
{
  double *times = g_new (double, n);
  double *starts = g_new0 (double, n);
  double *wraps = g_new0 (double, n);
  for (guint i = 0; i < n; i++) {
    times[i] = (i % 2 == 0 ? 0.5 : 1.5) * total / n;
    starts[i] = i > 0 ? starts[i - 1] + times[i - 1] : 0;
  }
  wraps[1] = 1;
  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_set_ranks (builder, 1, 1);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "run" });
  RsMetric wall = { .id = "time",
                    .unit = RS_UNIT_SECONDS,
                    .role = RS_ROLE_WALL_TIME,
                    .combine = RS_COMBINE_MAX,
                    .flags = RS_METRIC_ADDITIVE };
  rs_builder_set_value (builder, rs_builder_add_metric (builder, &wall), 0, 0, total);
  rs_builder_set_steps (builder, n, FALSE);
  add_column (builder, "time", RS_ROLE_WALL_TIME, RS_METRIC_ADDITIVE,
              g_memdup2 (times, n * sizeof *times));
  add_column (builder, "work", RS_ROLE_WORK, RS_METRIC_ADDITIVE | RS_METRIC_PART, times);
  add_column (builder, "start", RS_ROLE_STEP_START, 0, starts);
  add_column (builder, "clock_wraps", RS_ROLE_CLOCK_WRAPS, RS_METRIC_ADDITIVE, wraps);
  return rs_builder_finish (builder, NULL);
}

static RsChart *
steps_chart (guint n, RsChartRequest request)
{
  g_autoptr (RsRun) run = stepped_run (n, n);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  request.view = view;
  return rs_chart_new (rs_chart_type_at (RS_CHARTS_STEPS, 0), &request);
}

static double
area_of (RsChart *chart, RsHit where)
{
  g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, HEIGHT, FALSE);
  return rs_picture_ink (picture, chart, rs_light_color (RS_ROLE_WORK), where).area;
}

static void
test_mean_of_a_stretch (void)
{
  g_autoptr (RsRun) run = stepped_run (100, 100);
  g_autoptr (RsStepSeries) series = rs_step_series_new (run, NULL, run->step_columns.parts, 1);
  g_assert_cmpfloat (rs_step_series_mean (series, 1.2, 1.7), ==, 1.5);
  g_assert_cmpfloat_with_epsilon (rs_step_series_mean (series, 0.25, 1.25), 0.75, 1e-12);
  g_assert_cmpfloat_with_epsilon (rs_step_series_mean (series, 0.5, 98.5), 1, 1e-12);
  g_assert_cmpfloat (rs_step_series_total (series, (RsStepRange){ 1, 4 }), ==, 3.5);
}

/* The mean step takes 1 s in each, so the stacks must cover the same area. */
static void
test_area_follows_time (void)
{
  g_autoptr (RsChart) few = steps_chart (600, (RsChartRequest){ 0 });
  g_autoptr (RsChart) many = steps_chart (100000, (RsChartRequest){ 0 });
  double area = area_of (few, RS_ANYWHERE);
  g_assert_cmpfloat (area, >, WIDTH * HEIGHT / 5.0);
  g_assert_cmpfloat_with_epsilon (area_of (many, RS_ANYWHERE) / area, 1, 0.02);
  rs_chart_set_zoom (many, (RsZoom){ 0.5, 0.501 });
  g_assert_cmpfloat_with_epsilon (area_of (many, RS_ANYWHERE) / area, 1, 0.08);
}

static void
test_side_by_side (void)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  g_ptr_array_add (rs_comparison_spec_add (spec, NULL)->runs, stepped_run (200, 10));
  g_ptr_array_add (rs_comparison_spec_add (spec, NULL)->runs, stepped_run (40000, 15));
  g_autoptr (RsComparison) comparison = rs_comparison_new (spec, NULL);
  g_autoptr (RsChart) chart = rs_chart_new (rs_chart_type_find (RS_CHARTS_COMPARE, "steps"),
                                            &(RsChartRequest){ .comparison = comparison });
  g_assert_cmpfloat_with_epsilon (area_of (chart, RS_ON_RUN (1)) / area_of (chart, RS_ON_RUN (0)),
                                  1.5, 0.05);
}

static double
width_of_step (RsChart *chart, guint step)
{
  double width = 0;
  for (int x = 0; x < WIDTH; x++) {
    g_auto (RsHit) hit = { 0 };
    width += rs_chart_hit (chart, x, HEIGHT / 2.0, &hit) && hit.step == step;
  }
  return width;
}

static void
test_wall_time (void)
{
  for (int wall_time = FALSE; wall_time <= TRUE; wall_time++) {
    g_autoptr (RsChart) chart = steps_chart (4, (RsChartRequest){ .wall_time = wall_time });
    g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, HEIGHT, FALSE);
    g_assert_cmpfloat_with_epsilon (width_of_step (chart, 1) / width_of_step (chart, 0),
                                    wall_time ? 3 : 1, 0.1);

    int x, y;
    g_assert_true (rs_chart_find_tooltip (chart, WIDTH, HEIGHT, "The counter wrapped", &x, &y));
    guint n_marked = 0;
    for (int at = 0; at < WIDTH; at++) {
      for (int above = 1; above < 10; above++) {
        if (!rs_picture_has_color (picture, at, y - above, rs_theme (FALSE).text))
          continue;
        g_assert_cmpuint (rs_chart_steps_between (chart, at, at).first, ==, 1);
        n_marked++;
      }
    }
    g_assert_cmpuint (n_marked, >, 4);
  }
}

static void
test_zoom_and_drag (void)
{
  g_autoptr (RsChart) chart = steps_chart (
      1000, (RsChartRequest){ .visible_steps = { 100, 300 }, .selected_steps = { 10, 20 } });
  rs_assert_draws (chart, WIDTH, HEIGHT, FALSE);
  RsStepRange all = rs_chart_steps_between (chart, WIDTH, 0);
  g_assert_true (all.first == 100 && all.end == 300);
  guint under_pointer = rs_chart_steps_between (chart, 333, 333).first;
  rs_chart_zoom_about (chart, 0.1, 333);
  g_assert_cmpuint (rs_chart_steps_between (chart, 333, 333).first, ==, under_pointer);
  rs_chart_pan (chart, 333, 133);
  g_assert_cmpuint (rs_chart_steps_between (chart, 133, 133).first, ==, under_pointer);
  g_assert_true (rs_chart_zoom_to_selection (chart));
  all = rs_chart_steps_between (chart, 0, WIDTH);
  g_assert_true (all.first == 10 && all.end == 20);
}

/* The mean y of the pixels that the first line has in a step. */
static double
level_of_line (RsPicture *picture, RsChart *chart, guint step)
{
  double sum = 0;
  guint n = 0;
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      g_auto (RsHit) hit = { 0 };
      if (rs_picture_has_color (picture, x, y, rs_theme (FALSE).text) &&
          rs_chart_hit (chart, x, y, &hit) && hit.step == step) {
        sum += y;
        n++;
      }
    }
  }
  g_assert_cmpuint (n, >, 10);
  return sum / n;
}

static void
test_lines (void)
{
  const RsChartRequest request = { .step_columns = (const char *const[]){ "time", NULL } };
  g_autoptr (RsChart) few = steps_chart (4, request);
  g_autoptr (RsPicture) markers = rs_picture_new (few, WIDTH, HEIGHT, FALSE);
  g_assert_cmpfloat (level_of_line (markers, few, 2) - level_of_line (markers, few, 3), >,
                     HEIGHT / 4.0);

  /* Each pixel column shows the same mean, so the line is level. */
  g_autoptr (RsChart) many = steps_chart (100000, request);
  g_autoptr (RsPicture) strokes = rs_picture_new (many, WIDTH, HEIGHT, FALSE);
  g_assert_cmpfloat (rs_picture_ink (strokes, many, rs_theme (FALSE).text, RS_ANYWHERE).width, >,
                     0.7 * WIDTH);
}

static void
test_numbers (void)
{
  g_autoptr (RsChart) chart = steps_chart (100, (RsChartRequest){ .visible_steps = { 11, 21 } });
  g_autoptr (RsTable) table = rs_figure_tabulate (&(RsFigureSpec){ 0 }, chart);
  g_assert_cmpuint (rs_table_get_n_rows (table), ==, 10);
  g_assert_cmpfloat (
      rs_table_get_cell (table, 0, (guint) rs_table_find_column (table, "step")).number, ==, 12);
  g_assert_cmpfloat (
      rs_table_get_cell (table, 0, (guint) rs_table_find_column (table, "work")).number, ==, 1.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/step-charts/mean-of-a-stretch", test_mean_of_a_stretch);
  g_test_add_func ("/step-charts/area-follows-time", test_area_follows_time);
  g_test_add_func ("/step-charts/side-by-side", test_side_by_side);
  g_test_add_func ("/step-charts/wall-time", test_wall_time);
  g_test_add_func ("/step-charts/zoom-and-drag", test_zoom_and_drag);
  g_test_add_func ("/step-charts/lines", test_lines);
  g_test_add_func ("/step-charts/numbers", test_numbers);
  return g_test_run ();
}
