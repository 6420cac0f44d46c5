#include "chart/catalogue.h"
#include "core/analysis/findings/findings.h"
#include "support/drawing.h"
#include "support/made-up-run.h"

#define WIDTH 828
#define HEIGHT 300
/* The chart's width less its margins. */
#define PLOT_WIDTH 800.0

enum {
  MAIN,
  SOLVE,
  KERNEL,
  HALO,
  OUTPUT,
  OUTPUT_HALO
};

/* On two ranks. The means are 10 s in all, of which solve has 8: kernel 4, halo 2 and its own 2. */
static RsRun *
solver_run (void)
{
  return rs_exact_run (2, (const RsExactInterval[]){ { .name = "main", .work = { 0.5, 0.5 } },
                                                     { MAIN, "solve", .work = { 2, 2 } },
                                                     { SOLVE, "kernel", .work = { 5, 3 } },
                                                     { SOLVE, "halo", .communication = { 1, 3 } },
                                                     { MAIN, "output", .work = { 0.5, 0.5 } },
                                                     { OUTPUT, "halo", .communication = { 1, 1 } },
                                                     { 0 } });
}

typedef struct {
  const RsChartType *type;
  RsChartRequest request;
  RsChart *chart;
  RsPicture *picture;
} Scene;

static void
redraw (Scene *self)
{
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  self->picture = rs_picture_new (self->chart, WIDTH, HEIGHT, FALSE);
}

/* Takes the run. */
static Scene
scene_make (RsRun *run, const char *name, RsViewFlags flags)
{
  Scene self = { .type = rs_chart_type_find (RS_CHARTS_BREAKDOWN, name),
                 .request.view = rs_view_new (run, NULL, flags) };
  rs_run_unref (run);
  self.chart = rs_chart_new (self.type, &self.request);
  redraw (&self);
  return self;
}

static void
scene_clear (Scene *self)
{
  cairo_surface_destroy (self->picture);
  rs_chart_free (self->chart);
  rs_view_unref (self->request.view);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

/* Shows the changed request, and returns whether that needed no new chart. */
static gboolean
refresh (Scene *self)
{
  gboolean updated = rs_chart_update (self->chart, self->type, &self->request);
  if (!updated) {
    rs_chart_free (self->chart);
    self->chart = rs_chart_new (self->type, &self->request);
  }
  redraw (self);
  return updated;
}

static RsInk
ink_of (Scene *self, guint interval, RsRole role)
{
  return rs_picture_ink (self->picture, self->chart, rs_light_color (role),
                         RS_ON_INTERVAL (interval));
}

static void
assert_width (Scene *self, guint interval, RsRole role, double share)
{
  g_assert_cmpfloat_with_epsilon (ink_of (self, interval, role).width, share * PLOT_WIDTH, 2.1);
}

static gboolean
says (Scene *self, const char *text)
{
  int x, y;
  return rs_chart_find_tooltip (self->chart, WIDTH, HEIGHT, text, &x, &y);
}

static void
test_icicle_lengths (void)
{
  g_auto (Scene) scene = scene_make (solver_run (), "icicle", RS_VIEW_INCLUSIVE);
  assert_width (&scene, MAIN, RS_ROLE_WORK, 0.7);
  assert_width (&scene, MAIN, RS_ROLE_COMMUNICATION, 0.3);
  assert_width (&scene, SOLVE, RS_ROLE_WORK, 0.6);
  assert_width (&scene, KERNEL, RS_ROLE_WORK, 0.4);
  assert_width (&scene, HALO, RS_ROLE_COMMUNICATION, 0.2);
  /* The loss lies under its parent's communication, not next to its sibling. */
  g_assert_cmpint (ink_of (&scene, HALO, RS_ROLE_COMMUNICATION).left, ==,
                   ink_of (&scene, SOLVE, RS_ROLE_COMMUNICATION).left);

  scene.request.metric = rs_run_find_metric (rs_view_get_run (scene.request.view), "communication");
  g_assert_false (refresh (&scene));
  assert_width (&scene, HALO, RS_ROLE_COMMUNICATION, 2 / 3.0);
  g_assert_false (says (&scene, "kernel"));
}

static void
test_icicle_zoom (void)
{
  g_auto (Scene) scene = scene_make (solver_run (), "icicle", RS_VIEW_INCLUSIVE);
  int x, y;
  g_assert_true (rs_chart_find_tooltip (scene.chart, WIDTH, HEIGHT, "solve", &x, &y));
  rs_chart_zoom_into (scene.chart, x, y);
  redraw (&scene);
  assert_width (&scene, KERNEL, RS_ROLE_WORK, 0.5);
  g_assert_false (says (&scene, "output"));
  rs_chart_pan (scene.chart, 700, 0);
  redraw (&scene);
  g_assert_true (says (&scene, "output"));

  scene.request.interval = HALO;
  g_assert_true (refresh (&scene));
  g_assert_true (rs_chart_zoom_to_selection (scene.chart));
  g_assert_cmpfloat_with_epsilon (rs_chart_get_zoom (scene.chart).from, 0.6, 1e-9);
  g_assert_false (rs_chart_zoom_to_selection (scene.chart));
  rs_chart_zoom_into (scene.chart, 0, 0);
  g_assert_true (rs_zoom_is_all (rs_chart_get_zoom (scene.chart)));
}

static double
outline_of (Scene *self, guint interval, RsColor color)
{
  return rs_picture_ink (self->picture, self->chart, color, RS_ON_INTERVAL (interval)).width;
}

static void
test_icicle_highlights (void)
{
  RsTheme theme = rs_theme (FALSE);
  g_auto (Scene) scene = scene_make (solver_run (), "icicle", RS_VIEW_INCLUSIVE);
  g_assert_true (says (&scene, "main: 10.0 s · mean over 2 ranks\nCommunication: 3"));
  scene.request.interval = SOLVE;
  g_assert_true (refresh (&scene));
  g_assert_true (says (&scene, "solve: 8.00 s · mean over 2 ranks\nCommunication: 2"));
  g_assert_cmpfloat_with_epsilon (outline_of (&scene, SOLVE, theme.text), 0.8 * PLOT_WIDTH, 3);

  scene.request.interval = MAIN;
  scene.request.search = "HAL";
  g_assert_true (refresh (&scene));
  g_assert_cmpfloat_with_epsilon (outline_of (&scene, HALO, theme.accent), 0.2 * PLOT_WIDTH, 3);
  g_assert_cmpfloat (ink_of (&scene, KERNEL, RS_ROLE_WORK).area, ==, 0);

  g_autoptr (GArray) findings = g_array_new (FALSE, FALSE, sizeof (RsFinding));
  for (guint i = 0; i < 2; i++)
    g_array_append_vals (findings,
                         &(RsFinding){ .kind = RS_FINDING_COMMUNICATION,
                                       .severity = RS_SEVERITY_SERIOUS,
                                       .interval = HALO },
                         1);
  scene.request.findings = findings;
  g_assert_true (refresh (&scene));
  /* Two marks on one box do not cover each other. */
  double mark_area = G_PI * 8 * 8;
  g_assert_cmpfloat (rs_picture_ink (scene.picture, scene.chart, rs_finding_color (&theme, FALSE),
                                     RS_ON_INTERVAL (HALO))
                         .area,
                     >, 1.2 * mark_area);
  g_assert_true (says (&scene, rs_finding_title (&g_array_index (findings, RsFinding, 0))));
}

/* A chain of n intervals that each keep `own` for themselves, with two leaves at its end. */
static RsRun *
deep_run (guint n, double own)
{
  g_autofree RsExactInterval *intervals = g_new0 (RsExactInterval, n + 3);
  for (guint i = 0; i < n; i++)
    intervals[i] = (RsExactInterval){ MAX (i, 1) - 1, "wrapper", .work = { own } };
  intervals[n] = (RsExactInterval){ n - 1, "hot", .work = { 60 } };
  intervals[n + 1] = (RsExactInterval){ n - 1, "exchange", .communication = { 40 } };
  return rs_exact_run (1, intervals);
}

static void
test_icicle_deep_trees (void)
{
  RsTheme theme = rs_theme (FALSE);
  g_auto (Scene) chain = scene_make (deep_run (200, 0), "icicle", RS_VIEW_INCLUSIVE);
  assert_width (&chain, 200, RS_ROLE_WORK, 0.6);
  g_assert_true (says (&chain, "Left out above it: … › wrapper"));
  g_assert_cmpfloat (rs_chart_natural_height (chain.chart, WIDTH, &theme), <, HEIGHT);

  g_auto (Scene) stairs = scene_make (deep_run (40, 2.5), "icicle", RS_VIEW_INCLUSIVE);
  assert_width (&stairs, 40, RS_ROLE_WORK, 0.3);
  assert_width (&stairs, 41, RS_ROLE_COMMUNICATION, 0.2);
}

static void
test_icicle_folds (void)
{
  const guint n = 2000;
  g_autofree RsExactInterval *intervals = g_new0 (RsExactInterval, n + 3);
  intervals[0].name = "main";
  for (guint i = 1; i <= n; i++)
    intervals[i] = (RsExactInterval){ 0, "small", .work = { 0.001 } };
  intervals[n + 1] = (RsExactInterval){ 0, "large", .work = { 6 } };
  g_auto (Scene) scene = scene_make (rs_exact_run (1, intervals), "icicle", RS_VIEW_INCLUSIVE);
  assert_width (&scene, n + 1, RS_ROLE_WORK, 0.75);
  RsTheme theme = rs_theme (FALSE);
  RsColor folded = rs_color_mix (theme.background, theme.dim_text, 0.5);
  g_assert_cmpfloat_with_epsilon (
      rs_picture_ink (scene.picture, scene.chart, folded, RS_ANYWHERE).width, 0.25 * PLOT_WIDTH,
      2.1);
  g_assert_true (says (&scene, "2000 more\nTheir means together: 2"));
  g_assert_false (says (&scene, "small\n"));
  rs_chart_set_zoom (scene.chart, (RsZoom){ 0.9, 0.901 });
  redraw (&scene);
  g_assert_true (says (&scene, "small\n"));
}

static void
test_hot_spots (void)
{
  RsTheme theme = rs_theme (FALSE);
  g_auto (Scene) scene = scene_make (solver_run (), "hotspots", RS_VIEW_INCLUSIVE);
  RsInk kernel = ink_of (&scene, KERNEL, RS_ROLE_WORK);
  g_assert_cmpfloat (kernel.width, >, PLOT_WIDTH / 2);
  /* Both calls of halo are one row, which selects the costlier. */
  g_assert_cmpfloat_with_epsilon (ink_of (&scene, HALO, RS_ROLE_COMMUNICATION).width,
                                  0.75 * kernel.width, 2);
  g_assert_cmpfloat_with_epsilon (ink_of (&scene, SOLVE, RS_ROLE_WORK).width, 0.5 * kernel.width,
                                  2);
  int tick = kernel.left + (int) round (1.25 * kernel.width);
  int x, y;
  g_assert_true (rs_chart_find_tooltip (scene.chart, WIDTH, HEIGHT, "kernel", &x, &y));
  g_assert_true (rs_picture_has_color (scene.picture, tick, y + 12, theme.text) ||
                 rs_picture_has_color (scene.picture, tick - 1, y + 12, theme.text));

  g_assert_true (says (&scene, "Whole run: 10.0 s · mean over 2 ranks"));
  scene.request.interval = OUTPUT_HALO;
  g_assert_true (refresh (&scene));
  g_assert_true (says (&scene, "halo: 3.00 s · mean over 2 ranks · own values"));
}

static void
test_one_level (void)
{
  g_auto (Scene) scene = scene_make (solver_run (), "level", RS_VIEW_INCLUSIVE);
  double second = ink_of (&scene, SOLVE, RS_ROLE_WORK).width / 6;
  g_assert_cmpfloat (second, >, 40);
  g_assert_cmpfloat_with_epsilon (ink_of (&scene, MAIN, RS_ROLE_COMMUNICATION).width, 3 * second,
                                  2);
  g_assert_cmpfloat_with_epsilon (ink_of (&scene, OUTPUT, RS_ROLE_COMMUNICATION).width, second, 2);

  /* However little room there is, the largest child stays. */
  int x, y;
  rs_assert_draws (scene.chart, WIDTH, 125, FALSE);
  g_assert_true (rs_chart_find_tooltip (scene.chart, WIDTH, 125, "solve", &x, &y));
  g_assert_false (rs_chart_find_tooltip (scene.chart, WIDTH, 125, "output", &x, &y));
}

/* Of 10 s, 4 are work and 6 communication, which has two kinds. The GPU works for 5 s. */
static RsRun *
run_with_kinds_and_gpu (void)
{
  static const struct {
    RsMetric metric;
    double value;
  } columns[] = {
    { { .id = "time", .role = RS_ROLE_WALL_TIME, .combine = RS_COMBINE_MAX }, 10 },
    { { .id = "work", .role = RS_ROLE_WORK, .flags = RS_METRIC_PART | RS_METRIC_USEFUL }, 4 },
    { { .id = "messages", .role = RS_ROLE_COMMUNICATION, .flags = RS_METRIC_PART }, 6 },
    { { .id = "sums", .role = RS_ROLE_COMMUNICATION, .group = "Sums", .aspect = "Time" }, 1 },
    { { .id = "edges", .role = RS_ROLE_COMMUNICATION, .group = "Edges", .aspect = "Time" }, 3 },
    { { .id = "gpu", .role = RS_ROLE_GPU_WORK }, 5 },
  };
  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_set_ranks (builder, 1, 1);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "main" });
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++) {
    RsMetric metric = columns[i].metric;
    metric.label = metric.id;
    metric.unit = RS_UNIT_SECONDS;
    metric.flags |= RS_METRIC_ADDITIVE;
    rs_builder_set_value (builder, rs_builder_add_metric (builder, &metric), 0, 0,
                          columns[i].value);
  }
  return rs_builder_finish (builder, NULL);
}

static void
test_kinds_and_gpu (void)
{
  static const char *const names[] = { "icicle", "hotspots", "level" };
  RsTheme theme = rs_theme (FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_auto (Scene) scene = scene_make (run_with_kinds_and_gpu (), names[i], RS_VIEW_INCLUSIVE);
    double second = ink_of (&scene, 0, RS_ROLE_WORK).width / 4;
    g_assert_cmpfloat (second, >, 30);
    g_assert_cmpfloat_with_epsilon (ink_of (&scene, 0, RS_ROLE_GPU_WORK).width, 5 * second, 3);
    g_assert_cmpfloat_with_epsilon (ink_of (&scene, 0, RS_ROLE_COMMUNICATION).width, 3 * second, 3);
    g_assert_cmpfloat_with_epsilon (
        outline_of (&scene, 0, rs_role_color (&theme, RS_ROLE_COMMUNICATION, 2)), second, 3);
    g_assert_true (says (&scene, "Other communication: 2"));
  }
}

static void
test_flat_views (void)
{
  for (RsViewFlags flags = RS_VIEW_FLAT; flags <= RS_VIEW_CALLERS; flags *= 2) {
    g_auto (Scene) scene = scene_make (solver_run (), "icicle", flags);
    scene.request.interval = HALO;
    g_assert_true (refresh (&scene));
    /* Both boxes of the region are outlined, and the legend sums them. */
    g_assert_cmpfloat_with_epsilon (outline_of (&scene, HALO, rs_theme (FALSE).text),
                                    0.3 * PLOT_WIDTH, 5);
    g_assert_true (says (&scene, "halo: 3.00 s"));
  }
}

static void
assert_default (RsRun *run, const char *name)
{
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  rs_run_unref (run);
  g_assert_cmpstr (
      rs_chart_type_default (RS_CHARTS_BREAKDOWN, &(RsChartRequest){ .view = view })->name, ==,
      name);
}

static void
test_defaults (void)
{
  RsExactInterval flat[40] = { 0 };
  for (guint i = 0; i + 1 < G_N_ELEMENTS (flat); i++)
    flat[i] = (RsExactInterval){ 0, "region", .work = { 1 } };
  assert_default (solver_run (), "icicle");
  assert_default (rs_exact_run (1, flat), "hotspots");
  assert_default (deep_run (1, 1), "level");
  assert_default (run_with_kinds_and_gpu (), "level");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/breakdown-charts/icicle/lengths", test_icicle_lengths);
  g_test_add_func ("/breakdown-charts/icicle/zoom", test_icicle_zoom);
  g_test_add_func ("/breakdown-charts/icicle/highlights", test_icicle_highlights);
  g_test_add_func ("/breakdown-charts/icicle/deep-trees", test_icicle_deep_trees);
  g_test_add_func ("/breakdown-charts/icicle/folds", test_icicle_folds);
  g_test_add_func ("/breakdown-charts/icicle/flat-views", test_flat_views);
  g_test_add_func ("/breakdown-charts/hot-spots", test_hot_spots);
  g_test_add_func ("/breakdown-charts/one-level", test_one_level);
  g_test_add_func ("/breakdown-charts/kinds-and-gpu", test_kinds_and_gpu);
  g_test_add_func ("/breakdown-charts/defaults", test_defaults);
  return g_test_run ();
}
