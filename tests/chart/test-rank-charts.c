/* The bars and cells of the charts of ranks, measured in the picture. */
#include "chart/canvas/figure.h"
#include "chart/catalogue.h"
#include "support/drawing.h"
#include "support/made-up-run.h"

#define WIDTH 600
#define HEIGHT 400
#define N_RANKS 4

static const RsExactInterval uneven = { .name = "main",
                                        .work = { 1, 4, 2, 3 },
                                        .communication = { 3, 0, 2, 1 } };

typedef struct {
  RsChart *chart;
  RsPicture *picture;
} Drawing;

/* Draws a run of one interval. `metric` and `ranks` may be NULL. */
static Drawing
draw (const char *kind, RsExactInterval interval, const char *metric, const char *ranks)
{
  g_autoptr (RsRun) run = rs_exact_run (N_RANKS, (const RsExactInterval[]){ interval, { 0 } });
  g_autoptr (RsRankSet) chosen = ranks != NULL ? rs_rank_set_parse (run, ranks, NULL) : NULL;
  g_autoptr (RsView) view = rs_view_new (run, chosen, RS_VIEW_INCLUSIVE);
  RsChartRequest request = { .view = view,
                             .metric = metric != NULL ? rs_run_find_metric (run, metric) : NULL };
  RsChart *chart = rs_chart_new (rs_chart_type_find (RS_CHARTS_RANKS, kind), &request);
  return (Drawing){ chart, rs_picture_new (chart, WIDTH, HEIGHT, FALSE) };
}

static void
drawing_clear (Drawing *self)
{
  cairo_surface_destroy (self->picture);
  rs_chart_free (self->chart);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Drawing, drawing_clear)

static RsInk
ink_of (const Drawing *self, RsColor color, RsHit where)
{
  return rs_picture_ink (self->picture, self->chart, color, where);
}

static void
assert_bars (const Drawing *self, RsRole role, const double *seconds)
{
  double second = ink_of (self, rs_light_color (RS_ROLE_WORK), RS_ON_SLOT (0)).area;
  g_assert_cmpfloat (second, >, 2000);
  for (guint slot = 0; slot < N_RANKS; slot++)
    g_assert_cmpfloat_with_epsilon (
        ink_of (self, rs_light_color (role), RS_ON_SLOT (slot)).area / second, seconds[slot], 0.1);
}

static void
test_bars (void)
{
  static const char *const kinds[] = { "bars", "sorted" };
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    g_auto (Drawing) stacked = draw (kinds[i], uneven, NULL, NULL);
    assert_bars (&stacked, RS_ROLE_WORK, uneven.work);
    assert_bars (&stacked, RS_ROLE_COMMUNICATION, uneven.communication);
    g_auto (Drawing) one_metric = draw (kinds[i], uneven, "work", NULL);
    assert_bars (&one_metric, RS_ROLE_WORK, uneven.work);
  }
}

static void
test_other_ranks_fade (void)
{
  g_auto (Drawing) drawing = draw ("bars", uneven, NULL, "2");
  for (guint slot = 0; slot < N_RANKS; slot++) {
    double area = ink_of (&drawing, rs_light_color (RS_ROLE_WORK), RS_ON_SLOT (slot)).area;
    g_assert_cmpint (area > 1000, ==, slot == 2);
  }
}

/* The colour scale runs from `lowest` to the largest value, 4 s. */
static void
assert_cells (const char *kind, double lowest)
{
  RsTheme theme = rs_theme (FALSE);
  g_auto (Drawing) drawing = draw (kind, uneven, "work", NULL);
  for (guint slot = 0; slot < N_RANKS; slot++) {
    RsColor color = rs_scale_color (&theme, (uneven.work[slot] - lowest) / (4 - lowest));
    g_assert_cmpfloat (ink_of (&drawing, color, RS_ON_SLOT (slot)).area, >, 2000);
  }
}

static void
test_heat_map (void)
{
  /* The least value is 25% of the largest, which the scale rounds down to 20%. */
  assert_cells ("heatmap", 0.8);
}

static void
test_grid (void)
{
  assert_cells ("grid", 1);
}

static void
test_histogram (void)
{
  g_auto (Drawing) drawing = draw (
      "distribution", (RsExactInterval){ .name = "main", .work = { 1, 1, 1, 3 } }, "work", NULL);
  RsColor color = rs_light_color (RS_ROLE_WORK);
  double one_rank = ink_of (&drawing, color, RS_ON_SLOT (3)).area;
  g_assert_cmpfloat (one_rank, >, 1000);
  g_assert_cmpfloat_with_epsilon (ink_of (&drawing, color, RS_ANYWHERE).area / one_rank, 4, 0.2);
}

/* The quartiles are the least and the largest value, so the box spans all ten bins. */
static void
test_box_plot (void)
{
  g_auto (Drawing) drawing = draw (
      "distribution", (RsExactInterval){ .name = "main", .work = { 1, 1, 3, 3 } }, "work", NULL);
  RsColor color = rs_light_color (RS_ROLE_WORK);
  RsInk two_bins = ink_of (&drawing, color, RS_ANYWHERE);
  RsInk box =
      ink_of (&drawing, rs_color_mix (color, rs_theme (FALSE).background, 0.6), RS_ANYWHERE);
  g_assert_cmpfloat (box.width, >, WIDTH / 2.0);
  g_assert_cmpfloat_with_epsilon (box.width / two_bins.width, 5, 0.25);
}

static void
test_distribution_of_zeros (void)
{
  RsExactInterval only_work = { .name = "main", .work = { 1, 4, 2, 3 } };
  g_auto (Drawing) drawing = draw ("distribution", only_work, "communication", NULL);
  g_autoptr (RsTable) bins = rs_figure_tabulate (&(RsFigureSpec){ 0 }, drawing.chart);
  g_assert_cmpfloat (rs_table_get_named_cell (bins, 0, "from").number, ==, 0);
  g_assert_cmpfloat (rs_table_get_named_cell (bins, 0, "ranks").number, ==, N_RANKS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rank-charts/bars", test_bars);
  g_test_add_func ("/rank-charts/other-ranks-fade", test_other_ranks_fade);
  g_test_add_func ("/rank-charts/heat-map", test_heat_map);
  g_test_add_func ("/rank-charts/grid", test_grid);
  g_test_add_func ("/rank-charts/histogram", test_histogram);
  g_test_add_func ("/rank-charts/box-plot", test_box_plot);
  g_test_add_func ("/rank-charts/distribution-of-zeros", test_distribution_of_zeros);
  return g_test_run ();
}
