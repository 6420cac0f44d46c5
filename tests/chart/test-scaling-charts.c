#include "chart/catalogue.h"
#include "support/drawing.h"
#include "support/solver-run.h"

#define WIDTH 640
#define HEIGHT 400

/* Two series of four points, with two repeats each. */
static RsScaling *
study (RsScalingOptions options)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  for (guint ranks = 1; ranks <= 8; ranks *= 2)
    for (guint i = 0; i < 4; i++)
      g_ptr_array_add (runs, rs_solver_run ((RsSolverRun){ .ranks = ranks,
                                                           .work = (i < 2 ? 8.0 : 64.0) / ranks,
                                                           .communication = 1 + 0.1 * i,
                                                           .facts = i < 2 ? "*method=fast *n=1"
                                                                          : "*method=slow *n=2" }));
  return rs_scaling_new (runs, &options, NULL);
}

static RsChart *
draw (const char *name, RsChartRequest request)
{
  RsChart *chart = rs_chart_new (rs_chart_type_find (RS_CHARTS_SCALING, name), &request);
  rs_assert_draws (chart, 20, 20, TRUE);
  rs_assert_draws (chart, WIDTH, HEIGHT, FALSE);
  return chart;
}

/* Lists the points that answer the pointer, as a bit mask, and then the ids in the legend. */
static char *
list_hits (RsChart *chart)
{
  guint points = 0;
  g_autoptr (GString) ids = g_string_new (NULL);
  for (int y = 0; y < HEIGHT; y += 4) {
    for (int x = 0; x < WIDTH; x += 4) {
      g_auto (RsHit) hit = { 0 };
      rs_chart_hit (chart, x, y, &hit);
      points |= hit.run != RS_NOTHING ? 1U << hit.run : 0;
      if (hit.column_id != NULL && strstr (ids->str, hit.column_id) == NULL)
        g_string_append_printf (ids, "[%s]", hit.column_id);
    }
  }
  return g_strdup_printf ("%02x%s", points, ids->str);
}

static void
assert_hits (const char *name, RsChartRequest request, const char *pattern)
{
  g_autoptr (RsChart) chart = draw (name, request);
  g_autofree char *hits = list_hits (chart);
  if (!g_pattern_match_simple (pattern, hits))
    g_assert_cmpstr (hits, ==, pattern);
}

static void
test_every_chart (void)
{
  const RsScalingOptions options[] = { { 0 }, { .weak = TRUE }, { .metric = "efficiency" } };
  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    g_autoptr (RsScaling) scaling = study (options[i]);
    const RsChartType *type = NULL;
    for (guint n = 0; (type = rs_chart_type_at (RS_CHARTS_SCALING, n)) != NULL; n++) {
      gboolean is_empty = options[i].metric != NULL && (g_str_equal (type->name, "speedup") ||
                                                        g_str_equal (type->name, "efficiency"));
      assert_hits (type->name, (RsChartRequest){ .scaling = scaling, .one_series = TRUE },
                   is_empty ? "00" : "0f*");
    }
  }
}

static void
test_hidden_lines (void)
{
  g_autoptr (RsScaling) scaling = study ((RsScalingOptions){ 0 });
  RsChartRequest request = { .scaling = scaling };
  assert_hits ("time", request, "ff[fast, n=1][slow, n=2]");
  request.hidden_lines = (const char *const[]){ "fast, n=1", NULL };
  assert_hits ("time", request, "f0[fast, n=1][slow, n=2]");
  request.omits_hidden = TRUE;
  assert_hits ("time", request, "f0[slow, n=2]");
  request.hidden_lines = (const char *const[]){ "fast, n=1", "slow, n=2", NULL };
  assert_hits ("time", request, "00");
}

static void
test_prediction (void)
{
  g_autoptr (RsScaling) scaling = study ((RsScalingOptions){ .predict = "64" });
  RsChartRequest request = { .scaling = scaling, .one_series = TRUE, .series = 1 };
  g_assert_cmpstr (rs_chart_type_default (RS_CHARTS_SCALING, &request)->name, ==, "model");
  g_autoptr (RsChart) chart = draw ("model", request);
  int x = 0;
  int y = 0;
  g_assert_true (rs_chart_find_tooltip (chart, WIDTH, HEIGHT, "Predicted: 2.25 s", &x, &y));
  g_assert_cmpfloat (x, >, WIDTH * 0.85);
  g_assert_true (rs_chart_find_tooltip (chart, WIDTH, HEIGHT, "solve\n64 / ranks", &x, &y));
}

typedef struct {
  double x, y;
} Point;

/* The middle of the region whose tooltip says that it is the point at so many ranks. */
static Point
find_point (RsChart *chart, guint ranks)
{
  g_autofree char *wanted = g_strdup_printf ("\nRanks: %u\n", ranks);
  int x = 0;
  int y = 0;
  g_assert_true (rs_chart_find_tooltip (chart, WIDTH, HEIGHT, wanted, &x, &y));
  Point sum = { 0 };
  guint n = 0;
  for (int row = y - 20; row < y + 20; row++) {
    for (int column = x - 20; column < x + 20; column++) {
      g_auto (RsHit) hit = { 0 };
      if (rs_chart_hit (chart, column + 0.5, row + 0.5, &hit) &&
          strstr (hit.tooltip->str, wanted) != NULL) {
        sum = (Point){ sum.x + column + 0.5, sum.y + row + 0.5 };
        n++;
      }
    }
  }
  return (Point){ sum.x / n, sum.y / n };
}

/* A drawn plot. Its points at 1 and 8 ranks tell where any other value lies. */
typedef struct {
  RsPicture *picture;
  Point first, last;
  double first_value, last_value;
  gboolean logarithmic;
} Plot;

static Plot
draw_plot (RsChart *chart, double first_value, double last_value, gboolean logarithmic)
{
  RsPicture *picture = rs_picture_new (chart, WIDTH, HEIGHT, FALSE);
  return (Plot){ picture,    find_point (chart, 1), find_point (chart, 8), first_value, last_value,
                 logarithmic };
}

static Point
place (const Plot *plot, double ranks, double value)
{
  double up = plot->logarithmic
                  ? log (value / plot->first_value) / log (plot->last_value / plot->first_value)
                  : (value - plot->first_value) / (plot->last_value - plot->first_value);
  return (Point){ plot->first.x + log2 (ranks) / 3 * (plot->last.x - plot->first.x),
                  plot->first.y + up * (plot->last.y - plot->first.y) };
}

/* The pixels within `radius` that have the colour. Thin lines are blended with the white behind
 * them, so a pixel counts if at least 40% of it is covered. */
static guint
count_ink (const Plot *plot, Point at, int radius, RsColor color)
{
  guint n = 0;
  for (int y = (int) at.y - radius; y <= (int) at.y + radius; y++) {
    for (int x = (int) at.x - radius; x <= (int) at.x + radius; x++) {
      guint32 pixel = rs_picture_pixel (plot->picture, x, y);
      double blue = (pixel & 0xFF) / 255.0;
      double red = (pixel >> 16) / 255.0;
      double cover = (1 - red) / (1 - color.red);
      n += cover > 0.4 && fabs (1 - cover * (1 - color.blue) - blue) < 0.08;
    }
  }
  return n;
}

/* The values are those at 1, 2, 4 and 8 ranks. */
static void
assert_markers (const Plot *plot, const double *values, RsColor color)
{
  for (guint i = 0; i < 4; i++)
    g_assert_cmpuint (count_ink (plot, place (plot, 1U << i, values[i]), 2, color), >=, 21);
}

static void
assert_solid_line (const Plot *plot, const double *values, RsColor color)
{
  for (guint i = 0; i < 3; i++) {
    Point from = place (plot, 1U << i, values[i]);
    Point to = place (plot, 2U << i, values[i + 1]);
    for (int percent = 0; percent < 100; percent++) {
      Point at = { from.x + (to.x - from.x) * percent / 100,
                   from.y + (to.y - from.y) * percent / 100 };
      g_assert_cmpuint (count_ink (plot, at, 1, color), >=, 2);
    }
  }
}

static const double uneven_times[] = { 16, 6, 5, 4 };
static const double useful_shares[] = { 0.9, 0.8, 0.5, 0.4 };

/* One series, far from both its ideal and Amdahl's law. The repeats are 20% off the median. */
static RsScaling *
uneven_study (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  for (guint i = 0; i < 8; i++) {
    double time = uneven_times[i / 2] * (i % 2 ? 1.2 : 0.8);
    double work = time * useful_shares[i / 2];
    g_ptr_array_add (runs, rs_solver_run ((RsSolverRun){
                               .ranks = 1U << i / 2, .work = work, .communication = time - work }));
  }
  return rs_scaling_new (runs, &(RsScalingOptions){ 0 }, NULL);
}

/* What the chart of that name should show for a time. */
static double
value_shown (const char *name, double ranks, double time)
{
  double speedup = uneven_times[0] / time;
  return g_str_equal (name, "time")      ? time
         : g_str_equal (name, "speedup") ? speedup
                                         : speedup / ranks;
}

static void
test_curve_ink (gconstpointer name)
{
  RsTheme theme = rs_theme (FALSE);
  RsColor color = rs_series_color (&theme, 0);
  g_autoptr (RsScaling) scaling = uneven_study ();
  g_autoptr (RsChart) chart = draw (name, (RsChartRequest){ .scaling = scaling });
  double values[4];
  for (guint i = 0; i < 4; i++)
    values[i] = value_shown (name, 1U << i, uneven_times[i]);
  Plot plot = draw_plot (chart, values[0], values[3], !g_str_equal (name, "efficiency"));
  assert_markers (&plot, values, color);
  assert_solid_line (&plot, values, color);

  Point ideal = place (&plot, 6, value_shown (name, 6, uneven_times[0] / 6));
  g_assert_cmpuint (count_ink (&plot, ideal, 4, theme.dim_text), >, 0);
  double law = rs_amdahl_time (&scaling->series[0].amdahl, 2.3);
  g_assert_cmpuint (count_ink (&plot, place (&plot, 2.3, value_shown (name, 2.3, law)), 3, color),
                    >, 0);
  /* The two ends of the range of the repeats on 8 ranks. */
  g_assert_cmpuint (count_ink (&plot, place (&plot, 8, value_shown (name, 8, 3.2)), 1, color), >,
                    2);
  g_assert_cmpuint (count_ink (&plot, place (&plot, 8, value_shown (name, 8, 4.8)), 1, color), >,
                    2);
  cairo_surface_destroy (plot.picture);
}

static void
test_pop_ink (void)
{
  static const char *const others[] = { "Global efficiency", "Computation scaling", "Load balance",
                                        "Communication efficiency", NULL };
  RsTheme theme = rs_theme (FALSE);
  g_autoptr (RsScaling) scaling = uneven_study ();
  g_autoptr (RsChart) chart =
      draw ("pop", (RsChartRequest){ .scaling = scaling, .hidden_lines = others });
  Plot plot = draw_plot (chart, useful_shares[0], useful_shares[3], FALSE);
  assert_solid_line (&plot, useful_shares, rs_series_color (&theme, 2));
  cairo_surface_destroy (plot.picture);
}

/* The model is 1.25 + 64 / ranks. */
static void
test_model_ink (void)
{
  static const double times[] = { 65.25, 33.25, 17.25, 9.25 };
  static const char *const intervals[] = { "1 solve", "2 exchange", NULL };
  RsTheme theme = rs_theme (FALSE);
  RsColor color = rs_series_color (&theme, 0);
  g_autoptr (RsScaling) scaling = study ((RsScalingOptions){ .predict = "64" });
  g_autoptr (RsChart) chart =
      draw ("model",
            (RsChartRequest){
                .scaling = scaling, .one_series = TRUE, .series = 1, .hidden_lines = intervals });
  Plot plot = draw_plot (chart, times[0], times[3], TRUE);
  assert_markers (&plot, times, color);
  g_assert_cmpuint (count_ink (&plot, place (&plot, 3, 1.25 + 64.0 / 3), 3, color), >, 0);
  g_assert_cmpuint (count_ink (&plot, place (&plot, 32, 3.25), 3, color), >, 0);

  Point in_range = place (&plot, 32, 3.25 * 1.2);
  g_assert_true (rs_picture_has_color (plot.picture, (int) in_range.x, (int) in_range.y,
                                       rs_color_mix (theme.background, color, 0.14)));
  /* The curve ends at the prediction, so what lies to its right is the hollow marker. */
  Point predicted = place (&plot, 64, 2.25);
  g_assert_cmpuint (count_ink (&plot, (Point){ predicted.x + 4, predicted.y }, 2, color), >, 2);
  cairo_surface_destroy (plot.picture);
}

/* Under strong scaling, a bar is as long as the time of all ranks together. */
static void
test_breakdown_ink (void)
{
  g_autoptr (RsScaling) scaling = uneven_study ();
  g_autoptr (RsChart) chart = draw ("breakdown", (RsChartRequest){ .scaling = scaling });
  g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, HEIGHT, FALSE);
  RsColor work = rs_light_color (RS_ROLE_WORK);
  RsColor communication = rs_light_color (RS_ROLE_COMMUNICATION);
  double second =
      rs_picture_ink (picture, chart, work, RS_ON_RUN (0)).width / (16 * useful_shares[0]);
  g_assert_cmpfloat (second, >, 8);
  for (guint i = 1; i < 4; i++) {
    double whole = second * uneven_times[i] * (1U << i);
    g_assert_cmpfloat_with_epsilon (rs_picture_ink (picture, chart, work, RS_ON_RUN (i)).width,
                                    whole * useful_shares[i], 4);
    g_assert_cmpfloat_with_epsilon (
        rs_picture_ink (picture, chart, communication, RS_ON_RUN (i)).width,
        whole * (1 - useful_shares[i]), 4);
  }
}

/* A run of 10 s that has the values of two ranks, or else only statistics over all ranks. */
static RsRun *
run_without_every_rank (guint ranks, gboolean has_statistics)
{
  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_set_origin (builder, "run", NULL);
  if (has_statistics)
    rs_builder_set_rank_count (builder, ranks);
  else
    rs_builder_set_ranks (builder, ranks, 2);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "main" });
  RsMetric *time = rs_builder_add_metric (builder, &(RsMetric){ .id = "time",
                                                                .label = "Time",
                                                                .unit = RS_UNIT_SECONDS,
                                                                .combine = RS_COMBINE_MAX,
                                                                .role = RS_ROLE_WALL_TIME,
                                                                .flags = RS_METRIC_ADDITIVE });
  if (has_statistics)
    rs_builder_set_statistics (builder, time, 0, (RsStatistics){ 10, 10, 10, NAN });
  for (guint slot = 0; !has_statistics && slot < 2; slot++)
    rs_builder_set_value (builder, time, 0, slot, 10);
  return rs_builder_finish (builder, NULL);
}

static void
test_breakdown_tells_of_missing_ranks (void)
{
  for (int has_statistics = FALSE; has_statistics <= TRUE; has_statistics++) {
    g_autoptr (GPtrArray) runs = rs_test_runs_new ();
    g_ptr_array_add (runs, run_without_every_rank (2, has_statistics));
    g_ptr_array_add (runs, run_without_every_rank (8, has_statistics));
    g_autoptr (RsScaling) scaling = rs_scaling_new (runs, &(RsScalingOptions){ 0 }, NULL);
    g_autoptr (RsChart) chart = draw ("breakdown", (RsChartRequest){ .scaling = scaling });
    g_assert_cmpstr (rs_chart_get_subtitle (chart), ==,
                     has_statistics ? "under perfect scaling, the bars would be equally long"
                                    : "the parts cover only the ranks that were recorded");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scaling-charts/every-chart", test_every_chart);
  g_test_add_func ("/scaling-charts/hidden-lines", test_hidden_lines);
  g_test_add_func ("/scaling-charts/prediction", test_prediction);
  g_test_add_data_func ("/scaling-charts/time-ink", "time", test_curve_ink);
  g_test_add_data_func ("/scaling-charts/speedup-ink", "speedup", test_curve_ink);
  g_test_add_data_func ("/scaling-charts/efficiency-ink", "efficiency", test_curve_ink);
  g_test_add_func ("/scaling-charts/pop-ink", test_pop_ink);
  g_test_add_func ("/scaling-charts/model-ink", test_model_ink);
  g_test_add_func ("/scaling-charts/breakdown-ink", test_breakdown_ink);
  g_test_add_func ("/scaling-charts/missing-ranks", test_breakdown_tells_of_missing_ranks);
  return g_test_run ();
}
