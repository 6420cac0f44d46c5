#include "chart/catalogue.h"
#include "support/drawing.h"
#include "support/made-up-run.h"

#define WIDTH 800
#define HEIGHT 450

#define STEPS rs_chart_type_find (RS_CHARTS_STEPS, "steps")
#define ONE_LEVEL rs_chart_type_find (RS_CHARTS_BREAKDOWN, "level")
#define RANKS(name) rs_chart_type_find (RS_CHARTS_RANKS, name)

static RsChart *
new_chart (RsRun *run, const RsChartType *type, const char *metric_id)
{
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  const RsMetric *metric = metric_id != NULL ? rs_run_find_metric (run, metric_id) : NULL;
  return rs_chart_new (type, &(RsChartRequest){ .view = view, .metric = metric });
}

static const RsMetric metrics[] = {
  { .id = "time",
    .unit = RS_UNIT_SECONDS,
    .role = RS_ROLE_WALL_TIME,
    .combine = RS_COMBINE_MAX,
    .flags = RS_METRIC_ADDITIVE },
  { .id = "work",
    .unit = RS_UNIT_SECONDS,
    .role = RS_ROLE_WORK,
    .flags = RS_METRIC_ADDITIVE | RS_METRIC_PART | RS_METRIC_USEFUL },
};

/* One interval whose time is all work. Ranks, or with `as_steps` steps, take the values in turn. */
static RsRun *
run_of_values (const double *values, guint n, gboolean as_steps)
{
  guint n_ranks = as_steps ? 1 : n;
  guint side = (guint) sqrt (n_ranks);
  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_set_ranks (builder, n_ranks, n_ranks);
  rs_builder_set_grid (builder, (const guint[]){ side, n_ranks / side }, 2);
  rs_builder_add_interval (builder,
                           &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "<b>%s\n" });
  rs_builder_set_steps (builder, as_steps ? n : 0, FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++) {
    memcpy (rs_builder_values (builder, rs_builder_add_metric (builder, &metrics[i])), values,
            n_ranks * sizeof *values);
    if (as_steps)
      rs_builder_add_step_column (builder, &metrics[i], g_memdup2 (values, n * sizeof *values));
  }
  return rs_builder_finish (builder, NULL);
}

static void
assert_chart_draws (const RsChartType *type, const RsChartRequest *request)
{
  const RsRun *run = rs_view_get_run (request->view);
  g_autoptr (RsChart) chart = rs_chart_new (type, request);
  rs_assert_draws (chart, 1, 1, FALSE);
  rs_assert_draws (chart, 90, 70, FALSE);
  rs_assert_draws (chart, 400, 300, request->shares);
  for (int at = 0; at < 400 * 300; at += 997) {
    g_auto (RsHit) hit = { 0 };
    rs_chart_hit (chart, at % 400, floor (at / 400.0), &hit);
    g_assert_true (hit.interval == RS_NOTHING ||
                   hit.interval < rs_view_get_tree (request->view)->n_items);
    g_assert_true (hit.slot == RS_NOTHING || hit.slot < run->n_slots);
    g_assert_true (hit.step == RS_NOTHING || hit.step < run->n_steps);
    g_assert_null (strstr (hit.tooltip->str, "nan"));
  }
}

static void
assert_all_draw (RsRun *run)
{
  static const RsViewFlags flags[] = { RS_VIEW_INCLUSIVE, RS_VIEW_OWN, RS_VIEW_FLAT,
                                       RS_VIEW_CALLERS };
  for (guint i = 0; i < (run->n_intervals > 1 ? G_N_ELEMENTS (flags) : 2); i++) {
    g_autoptr (RsView) view = rs_view_new (run, NULL, flags[i]);
    const RsTree *tree = rs_view_get_tree (view);
    RsChartRequest request = { .view = view };
    if (i > 0)
      request =
          (RsChartRequest){ .view = view,
                            .interval =
                                tree->nodes[g_test_rand_int_range (0, (int) tree->n_nodes)].item,
                            .metric = i == 1 ? rs_run_find_metric (run, "work") : NULL,
                            .search = "1",
                            .shares = TRUE,
                            .zoom = { 0.3, 0.4 } };
    for (RsChartFamily family = 0; family <= RS_CHARTS_STEPS; family++)
      for (guint n = 0; rs_chart_type_at (family, n) != NULL; n++)
        assert_chart_draws (rs_chart_type_at (family, n), &request);
  }
}

static void
test_any_shape (void)
{
  static const RsMadeUpShape shapes[] = {
    { .n_ranks = 1, .n_intervals = 1, .n_steps = 1 },
    { .n_ranks = 6, .n_intervals = 40, .n_steps = 90, .ragged = TRUE },
    { .n_ranks = 700, .n_intervals = 3 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++) {
    RsMadeUpShape shape = shapes[i];
    shape.seed = (guint32) g_test_rand_int ();
    g_autoptr (RsRun) run = rs_made_up_run (shape);
    assert_all_draw (run);
  }
}

static void
test_any_values (void)
{
  static const double cases[][4] = {
    { 0, 0, 0, 0 },         { NAN, NAN, NAN, NAN },     { 1, NAN, INFINITY, -INFINITY },
    { -1, -2, -3, -4 },     { 1e99, -1e99, 1e-300, 1 }, { 5e-324, 0, 5e-324, 1e-320 },
    { 1, 1, 1, 1 + 3e-16 },
  };
  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_autoptr (RsRun) run = run_of_values (cases[i / 2], 4, i % 2 == 0);
    assert_all_draw (run);
  }
}

static double
value_at (RsRun *run, const RsChartType *type, const RsHit *hit)
{
  const RsMetric *work = rs_run_find_metric (run, "work");
  if (type == STEPS)
    return hit->step == RS_NOTHING
               ? NAN
               : rs_run_step_values (run, rs_metric_set_find (&run->step_columns, "work"),
                                     0)[hit->step];
  if (type == ONE_LEVEL)
    return hit->interval == RS_NOTHING ? NAN : rs_run_stored_value (run, work, hit->interval, 0);
  return hit->slot == RS_NOTHING ? NAN : rs_run_stored_value (run, work, 0, hit->slot);
}

/* Takes the run. Sweeps the chart in reading order; `expected` lists what it first points at. */
static void
assert_hits (RsRun *run, const RsChartType *type, const char *expected)
{
  g_autoptr (RsRun) owned = run;
  g_autoptr (RsChart) chart = new_chart (owned, type, "work");
  g_autoptr (GString) order = g_string_new (NULL);
  rs_assert_draws (chart, WIDTH, HEIGHT, FALSE);
  for (int y = 0; y < HEIGHT; y += 5) {
    for (int x = 0; x < WIDTH; x += 10) {
      g_auto (RsHit) hit = { 0 };
      if (!rs_chart_hit (chart, x, y, &hit) || isnan (value_at (run, type, &hit)))
        continue;
      RsShortText value = rs_format (value_at (run, type, &hit), RS_UNIT_SECONDS);
      g_assert_nonnull (strstr (hit.tooltip->str, value.text));
      char digit = (char) ('0' + (type == STEPS       ? hit.step
                                  : type == ONE_LEVEL ? hit.interval
                                                      : hit.slot));
      if (strchr (order->str, digit) == NULL)
        g_string_append_c (order, digit);
    }
  }
  g_assert_cmpstr (order->str, ==, expected);
}

static void
test_hits (void)
{
  static const double values[] = { 1.23456789, 1.45678912, 1.12345678, 1.34567891 };
  assert_hits (run_of_values (values, 4, FALSE), RANKS ("bars"), "0123");
  assert_hits (run_of_values (values, 4, FALSE), RANKS ("sorted"), "1302");
  assert_hits (run_of_values (values, 4, FALSE), RANKS ("heatmap"), "0123");
  assert_hits (run_of_values (values, 4, FALSE), RANKS ("grid"), "0123");
  assert_hits (run_of_values (values, 4, TRUE), STEPS, "0123");
  assert_hits (rs_exact_run (1, (const RsExactInterval[]){ { .name = "main" },
                                                           { .name = "a", .work = { 2.3456789 } },
                                                           { .name = "b", .work = { 1.2345678 } },
                                                           { 0 } }),
               ONE_LEVEL, "012");
}

/* Moving the peak keeps the axes and totals, so what changes in the picture is the peak itself. */
static void
assert_peak_is_drawn (guint n, const RsChartType *type, guint least_pixels)
{
  const guint peak = n / 3 + 1;
  g_autoptr (RsChart) chart = NULL;
  cairo_surface_t *images[2];
  for (guint i = 0; i < 2; i++) {
    g_autofree double *values = g_new (double, n);
    for (guint at = 0; at < n; at++)
      values[at] = at == (2 - i) * peak ? 10 : 1;
    g_autoptr (RsRun) run = run_of_values (values, n, type == STEPS);
    rs_chart_free (chart);
    chart = new_chart (run, type, NULL);
    images[i] = rs_picture_new (chart, WIDTH, HEIGHT, FALSE);
  }
  guint n_pixels = 0;
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      g_auto (RsHit) hit = { 0 };
      n_pixels += rs_picture_pixel (images[0], x, y) != rs_picture_pixel (images[1], x, y) &&
                  rs_chart_hit (chart, x + 0.5, y + 0.5, &hit) &&
                  (type == STEPS ? hit.step : hit.slot) == peak;
    }
  }
  g_assert_cmpuint (n_pixels, >=, least_pixels);
  cairo_surface_destroy (images[0]);
  cairo_surface_destroy (images[1]);
}

static void
test_lone_peak (void)
{
  assert_peak_is_drawn (1000000, STEPS, HEIGHT / 3);
  assert_peak_is_drawn (4096, RANKS ("bars"), HEIGHT / 3);
  assert_peak_is_drawn (4096, RANKS ("heatmap"), 10);
  assert_peak_is_drawn (4096, RANKS ("grid"), 4);
}

/* Two ranks on two hosts. Rank 0 has a worker, and a GPU stream that is idle for a second. */
static RsRun *
threaded_run (void)
{
  static const RsLocation locations[] = {
    { 0, 0, RS_LOCATION_MASTER },
    { 1, 0, RS_LOCATION_MASTER },
    { 0, 1, RS_LOCATION_WORKER },
    { 0, 2, RS_LOCATION_GPU_STREAM },
  };
  static const double times[] = { 4, 2, 1, 3 };
  g_autoptr (RsValues) store =
      rs_values_new_dense (g_memdup2 (times, sizeof times), 1, G_N_ELEMENTS (times));
  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_set_ranks (builder, 2, 2);
  rs_builder_set_rank (builder, 0, 0, "north");
  rs_builder_set_rank (builder, 1, 1, "south");
  rs_builder_set_locations (builder, locations, G_N_ELEMENTS (locations));
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "main" });
  static const double wall_times[] = { 4, 2, 1, 4 };
  g_autoptr (RsValues) wall =
      rs_values_new_dense (g_memdup2 (wall_times, sizeof wall_times), 1, G_N_ELEMENTS (wall_times));
  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
    rs_builder_set_store (builder, rs_builder_add_metric (builder, &metrics[i]),
                          metrics[i].role == RS_ROLE_WALL_TIME ? wall : store);
  const RsMetric useful = { "useful_time", .unit = RS_UNIT_SECONDS, .role = RS_ROLE_USEFUL_TIME,
                            .flags = RS_METRIC_ADDITIVE };
  rs_builder_set_store (builder, rs_builder_add_metric (builder, &useful), store);
  return rs_builder_finish (builder, NULL);
}

static void
test_threads (void)
{
  g_autoptr (RsRun) run = threaded_run ();
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsChartRequest request = { .view = view, .threads = TRUE };
  g_assert_true (rs_chart_type_options_for (RANKS ("bars"), &request) & RS_CHART_THREADS);
  g_autoptr (RsChart) chart = rs_chart_new (RANKS ("bars"), &request);
  g_autoptr (RsPicture) picture = rs_picture_new (chart, WIDTH, HEIGHT, FALSE);
  RsColor work = rs_light_color (RS_ROLE_WORK);
  double second = rs_picture_ink (picture, chart, work, RS_ON_SLOT (1)).area / 2;
  g_assert_cmpfloat (second, >, 1000);
  g_assert_cmpfloat_with_epsilon (
      rs_picture_ink (picture, chart, work, RS_ON_SLOT (0)).area / second, 5, 0.1);
  g_assert_cmpfloat_with_epsilon (
      rs_picture_ink (picture, chart, rs_light_color (RS_ROLE_GPU_WORK), RS_ON_SLOT (0)).area /
          second,
      3, 0.1);
  int x, y;
  g_assert_true (rs_chart_find_tooltip (chart, WIDTH, HEIGHT,
                                        "Rank 0 on north\nThread 2: GPU stream", &x, &y));

  /* Each host has a rule above its ranks. */
  double longest_rule =
      rs_picture_ink (picture, chart, rs_theme (FALSE).dim_text, RS_ANYWHERE).width;
  g_assert_cmpfloat (longest_rule, >, 0.8 * WIDTH);
  for (guint n = 0; rs_chart_type_at (RS_CHARTS_RANKS, n) != NULL; n++)
    assert_chart_draws (rs_chart_type_at (RS_CHARTS_RANKS, n), &request);
}

typedef struct {
  const RsChartType *type;
  RsChartRequest *request;
} Export;

static gpointer
render (gpointer data)
{
  const Export *export = data;
  g_autoptr (RsChart) chart = rs_chart_new (export->type, export->request);
  return rs_picture_new (chart, WIDTH, HEIGHT, FALSE);
}

static void
test_worker_thread (void)
{
  g_autoptr (RsRun) run =
      rs_made_up_run ((RsMadeUpShape){ .n_ranks = 6, .n_intervals = 40, .n_steps = 90 });
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsChartRequest request = { .view = view, .interval = 1, .search = "2", .zoom = { 0, 0.5 } };
  g_autoptr (RsChart) message = rs_message_chart_new ("", "");
  g_autoptr (RsPicture) blank = rs_picture_new (message, WIDTH, HEIGHT, FALSE);
  for (RsChartFamily family = 0; family <= RS_CHARTS_STEPS; family++) {
    for (guint n = 0; rs_chart_type_at (family, n) != NULL; n++) {
      g_autoptr (RsChartRequest) copy = rs_chart_request_copy (&request);
      Export export = { rs_chart_type_at (family, n), copy };
      GThread *worker = g_thread_new ("export", render, &export);
      g_autoptr (RsPicture) here = render (&(Export){ export.type, &request });
      g_autoptr (RsPicture) there = g_thread_join (worker);
      g_assert_cmpuint (rs_pictures_differ_in (here, there), ==, 0);
      g_assert_cmpuint (rs_pictures_differ_in (here, blank), >, WIDTH * HEIGHT / 20);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/run-charts/any-shape", test_any_shape);
  g_test_add_func ("/run-charts/any-values", test_any_values);
  g_test_add_func ("/run-charts/hits", test_hits);
  g_test_add_func ("/run-charts/lone-peak", test_lone_peak);
  g_test_add_func ("/run-charts/threads", test_threads);
  g_test_add_func ("/run-charts/worker-thread", test_worker_thread);
  return g_test_run ();
}
