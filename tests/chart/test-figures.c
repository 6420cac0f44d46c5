/* Every chart of the catalogue as a figure, from one column to a slide. */
#include "chart/canvas/chart-private.h"
#include "chart/canvas/figure.h"
#include "chart/catalogue.h"
#include "core/analysis/findings/findings.h"
#include "support/drawing.h"
#include "support/made-up-run.h"
#include "support/solver-run.h"
#include "support/support.h"

#define PIXELS_PER_UNIT 2
#define N_SMALL 30

static const char *const sizes[] = { "one-column", "252x170", "two-columns", "slide" };

static RsFigureSpec
figure_of (const char *size)
{
  RsFigureSpec figure = { 0 };
  g_assert_true (rs_figure_size_parse (size, &figure.size));
  return figure;
}

static RsPicture *
draw (RsFigureSpec figure, RsChart *chart)
{
  figure = rs_figure_settle (&figure, chart);
  double scale = PIXELS_PER_UNIT * RS_SMALL_TYPE * rs_theme (FALSE).font_size / figure.font_size;
  double factor = scale * rs_length_unit_points (figure.size.unit);
  RsPicture *picture = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, (int) (factor * figure.size.width), (int) (factor * figure.size.height));
  cairo_t *cr = cairo_create (picture);
  cairo_scale (cr, scale, scale);
  rs_figure_draw (&figure, chart, cr);
  cairo_destroy (cr);
  cairo_surface_flush (picture);
  return picture;
}

/* Whether a grid line enters the box of pixels on one side and leaves it on the other. */
static gboolean
is_struck (RsPicture *picture, int left, int top, int right, int bottom)
{
  RsColor grid = rs_theme (FALSE).grid;
  int n_upright = 0;
  int n_level = 0;
  for (int x = left; x <= right; x++)
    n_upright += rs_picture_has_color (picture, x, top, grid) &&
                 rs_picture_has_color (picture, x, bottom, grid);
  for (int y = top; y <= bottom; y++)
    n_level += rs_picture_has_color (picture, left, y, grid) &&
               rs_picture_has_color (picture, right, y, grid);
  /* More than lines would give is a box of that colour behind the text. */
  return (n_upright > 0 && n_upright < (right - left) / 3) ||
         (n_level > 0 && n_level < (bottom - top) / 3);
}

static const char *
find_flaw (RsPicture *picture, const RsDrawnText *texts, guint index)
{
  RsRect ink = texts[index].ink;
  int left = (int) floor (PIXELS_PER_UNIT * ink.x) - 1;
  int top = (int) floor (PIXELS_PER_UNIT * ink.y) - 1;
  int right = (int) ceil (PIXELS_PER_UNIT * (ink.x + ink.width));
  int bottom = (int) ceil (PIXELS_PER_UNIT * (ink.y + ink.height));
  if (left < 0 || top < 0 || right >= cairo_image_surface_get_width (picture) ||
      bottom >= cairo_image_surface_get_height (picture))
    return "the edge";
  if (texts[index].is_shortened && !texts[index].is_name)
    return "an ellipsis";
  for (guint i = 0; i < index; i++)
    if (rs_rects_overlap (ink, texts[i].ink))
      return texts[i].text;
  return is_struck (picture, left, top, right, bottom) ? "a grid line" : NULL;
}

static void
check_layout (const char *subject, const RsChartType *type, RsChart *chart, const char *size)
{
  RsFigureSpec figure = figure_of (size);
  g_autoptr (RsPicture) picture = draw (figure, chart);
  const RsDrawnText *texts = (const RsDrawnText *) chart->texts->data;
  g_assert_cmpuint (chart->texts->len, >, 2);
  for (guint i = 0; i < chart->texts->len; i++) {
    const char *flaw = find_flaw (picture, texts, i);
    if (flaw == NULL)
      continue;
    g_test_message ("%s, chart %u/%s, %s: “%s” meets %s", subject, type->family, type->name, size,
                    texts[i].text, flaw);
    g_test_fail ();
    return;
  }
  g_assert_false (rs_figure_is_crowded (&figure, chart));
}

/* Adds the types that it has checked to `seen`. */
static void
check_charts (const char *subject, const RsChartRequest *request, GHashTable *seen)
{
  RsChartFamily first = request->view != NULL         ? RS_CHARTS_BREAKDOWN
                        : request->comparison != NULL ? RS_CHARTS_COMPARE
                                                      : RS_CHARTS_SCALING;
  for (RsChartFamily family = first; family <= MAX (first, RS_CHARTS_STEPS); family++) {
    const RsChartType *type = NULL;
    for (guint n = 0; (type = rs_chart_type_at (family, n)) != NULL; n++) {
      g_autoptr (RsChart) chart =
          rs_chart_type_applies (type, request) ? rs_chart_new (type, request) : NULL;
      if (chart == NULL || rs_chart_is_message (chart))
        continue;
      for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
        check_layout (subject, type, chart, sizes[i]);
      g_autoptr (RsTable) values = rs_figure_tabulate (&(RsFigureSpec){ 0 }, chart);
      g_assert_cmpuint (rs_table_get_n_rows (values), >, 0);
      g_hash_table_add (seen, (gpointer) type);
    }
  }
}

static void
check_run (const char *subject, RsRun *run, GHashTable *seen)
{
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  g_autoptr (GArray) findings = rs_findings_new (run);
  check_charts (subject, &(RsChartRequest){ .view = view, .findings = findings, .threads = TRUE },
                seen);
}

/* Of the first `n` runs. */
static RsComparison *
compare (const GPtrArray *runs, guint n)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  for (guint i = 0; i < n; i++)
    g_ptr_array_add (rs_comparison_spec_add (spec, NULL)->runs, rs_run_ref (runs->pdata[i]));
  RsComparison *comparison = rs_comparison_new (spec, NULL);
  comparison->for_people = TRUE;
  return comparison;
}

static void
check_runs (const char *subject, const GPtrArray *runs, GHashTable *seen)
{
  check_run (subject, runs->pdata[runs->len - 1], seen);
  for (guint n = 2; n <= runs->len; n = n < runs->len ? runs->len : n + 1) {
    g_autoptr (RsComparison) comparison = compare (runs, n);
    check_charts (subject, &(RsChartRequest){ .comparison = comparison }, seen);
  }
  g_autoptr (RsScaling) scaling =
      rs_scaling_new (runs, &(RsScalingOptions){ .finds_against = TRUE }, NULL);
  if (scaling != NULL)
    check_charts (subject, &(RsChartRequest){ .scaling = scaling }, seen);
}

static void
test_every_chart (void)
{
  static const char *const examples[] = { "jacobi.1x1",  "jacobi.2x1", "jacobi.4x1",
                                          "jacobi.16x1", "jacobi.8x1", "mixed.4" };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) real = rs_test_runs_new ();
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_autofree char *path = g_strconcat ("data/examples/", examples[i], ".sts.gz+", NULL);
    g_ptr_array_add (real, rs_test_load (rs_test_project_path (path)));
  }
  check_runs ("examples", real, seen);
  g_autoptr (RsRun) probe = rs_test_load (rs_test_project_path ("data/examples/probe-allreduce"));
  check_run ("probe", probe, seen);

  g_autoptr (GPtrArray) made_up = rs_test_runs_new ();
  for (guint i = 0; i < 14; i++)
    g_ptr_array_add (made_up, rs_made_up_run ((RsMadeUpShape){
                                  .seed = i,
                                  .n_ranks = i < 13 ? 2 + i : 700,
                                  .n_intervals = 60,
                                  .n_steps = i < 2 ? 20000 : 10 * i,
                                  .ragged = TRUE,
                                  .name = "a_program_with_a_name_that_goes_on_and_on" }));
  check_runs ("made up", made_up, seen);

  for (RsChartFamily family = 0; family < RS_N_CHART_FAMILIES; family++)
    for (guint n = 0; rs_chart_type_at (family, n) != NULL; n++)
      g_assert_true (g_hash_table_contains (seen, rs_chart_type_at (family, n)));
}

static void
test_samples (void)
{
  static const char *const samples[] = { "cubex/pycubexr/blast.p64.r1",
                                         "cubex/pycubexr/bt-mz_sum.p2.r1", "models/lulesh",
                                         "tperf/published" };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (samples) && rs_test_sample_path (samples[i]) != NULL; i++) {
    g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_sample_path (samples[i]));
    check_runs (samples[i], loaded->runs, seen);
  }
}

/* Many small intervals, and late among them the largest. */
static RsRun *
lopsided_run (guint n_ranks, double largest)
{
  RsExactInterval intervals[N_SMALL + 3] = { { .parent = RS_NO_INTERVAL, .name = "main" } };
  g_autoptr (GStringChunk) names = g_string_chunk_new (256);
  for (guint i = 1; i <= N_SMALL + 1; i++) {
    g_autofree char *name = g_strdup_printf ("small%u", i);
    double time = i == N_SMALL ? largest : 2 + i / 100.0;
    intervals[i] = (RsExactInterval){
      .name = i == N_SMALL ? "giant" : g_string_chunk_insert (names, name),
      .work = { time, time, time, time },
    };
  }
  return rs_exact_run (n_ranks, intervals);
}

static void
assert_names (RsChartFamily family, const char *kind, const RsChartRequest *request,
              const char *name)
{
  g_autoptr (RsChart) chart = rs_chart_new (rs_chart_type_find (family, kind), request);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    RsFigureSpec figure = figure_of (sizes[i]);
    g_auto (GStrv) names = rs_figure_list_names (&figure, chart);
    if (!g_strv_contains ((const char *const *) names, name))
      g_error ("chart %u/%s at %s lacks “%s”", family, kind, sizes[i], name);
  }
}

static void
test_largest_interval (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  for (guint ranks = 1; ranks <= 4; ranks++)
    g_ptr_array_add (runs, lopsided_run (ranks, 40.0 * ranks));
  for (guint flat = 0; flat < 2; flat++) {
    g_autoptr (RsView) view =
        rs_view_new (runs->pdata[3], NULL, flat ? RS_VIEW_FLAT : RS_VIEW_INCLUSIVE);
    for (guint n = 0; rs_chart_type_at (RS_CHARTS_BREAKDOWN, n) != NULL; n++)
      assert_names (RS_CHARTS_BREAKDOWN, rs_chart_type_at (RS_CHARTS_BREAKDOWN, n)->name,
                    &(RsChartRequest){ .view = view }, "giant");
    assert_names (RS_CHARTS_RANKS, "heatmap", &(RsChartRequest){ .view = view }, "giant");
  }
  g_autoptr (RsComparison) comparison = compare (runs, 2);
  assert_names (RS_CHARTS_COMPARE, "icicle", &(RsChartRequest){ .comparison = comparison },
                "giant");
  assert_names (RS_CHARTS_COMPARE, "movers", &(RsChartRequest){ .comparison = comparison },
                "giant");
  assert_names (RS_CHARTS_COMPARE, "bars", &(RsChartRequest){ .comparison = comparison }, "giant");
  g_autoptr (RsScaling) scaling = rs_scaling_new (runs, &(RsScalingOptions){ 0 }, NULL);
  assert_names (RS_CHARTS_SCALING, "model", &(RsChartRequest){ .scaling = scaling }, "giant");
}

static void
test_longest_run (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  for (guint i = 0; i <= N_SMALL; i++) {
    double time = i == N_SMALL - 1 ? 50 : 1 + i / 100.0;
    g_autofree char *path = g_strdup_printf ("run%u", i);
    g_ptr_array_add (runs, rs_solver_run ((RsSolverRun){ .path = path,
                                                         .ranks = 2,
                                                         .work = time,
                                                         .repeats = (double[]){ time, time },
                                                         .n_repeats = 2 }));
  }
  g_autoptr (RsComparison) comparison = compare (runs, runs->len);
  const RsChartRequest request = { .comparison = comparison };
  assert_names (RS_CHARTS_COMPARE, "bars", &request, comparison->labels[N_SMALL - 1]);
  assert_names (RS_CHARTS_COMPARE, "steps", &request, comparison->labels[N_SMALL - 1]);
  assert_names (RS_CHARTS_COMPARE, "overlay", &request, comparison->labels[N_SMALL - 1]);
}

static double
number_at (const RsTable *table, gsize row, const char *column)
{
  g_assert_cmpint (rs_table_find_column (table, column), >=, 0);
  return rs_table_get_cell (table, row, (guint) rs_table_find_column (table, column)).number;
}

static RsTable *
tabulate (RsChartFamily family, const char *kind, RsChartRequest request, const char *size)
{
  g_autoptr (RsChart) chart = rs_chart_new (rs_chart_type_find (family, kind), &request);
  RsFigureSpec figure = figure_of (size);
  return rs_figure_tabulate (&figure, chart);
}

static void
test_values (void)
{
  g_autoptr (GPtrArray) runs = rs_test_runs_new ();
  g_ptr_array_add (runs, lopsided_run (2, 40));
  g_ptr_array_add (runs, lopsided_run (2, 70));
  g_autoptr (RsView) view = rs_view_new (runs->pdata[0], NULL, RS_VIEW_INCLUSIVE);
  RsChartRequest request = { .view = view, .top = 2 };
  g_autoptr (RsTable) spots = tabulate (RS_CHARTS_BREAKDOWN, "hotspots", request, "slide");
  g_assert_cmpuint (rs_table_get_n_rows (spots), ==, 2);
  rs_assert_close (number_at (spots, 0, "work"), 40, 1e-9);
  rs_assert_close (number_at (spots, 1, "value"), 2.31, 1e-9);

  g_autoptr (RsTable) boxes = tabulate (RS_CHARTS_BREAKDOWN, "icicle", request, "slide");
  g_assert_cmpuint (rs_table_get_n_rows (boxes), ==, 4);
  g_assert_cmpstr (rs_table_get_cell (boxes, 3, 0).text, ==, "29 more");
  rs_assert_close (number_at (boxes, 3, "value"), number_at (boxes, 0, "value") - 42.31, 1e-9);

  request.top = N_SMALL;
  g_autoptr (RsTable) few = tabulate (RS_CHARTS_BREAKDOWN, "hotspots", request, "one-column");
  g_autoptr (RsTable) many = tabulate (RS_CHARTS_BREAKDOWN, "hotspots", request, "178x200mm");
  g_assert_cmpuint (rs_table_get_n_rows (few), <, 15);
  g_assert_cmpuint (rs_table_get_n_rows (many), ==, N_SMALL);

  g_autoptr (RsComparison) comparison = compare (runs, 2);
  request = (RsChartRequest){ .comparison = comparison, .top = 1 };
  g_autoptr (RsTable) movers = tabulate (RS_CHARTS_COMPARE, "movers", request, "slide");
  rs_assert_close (number_at (movers, 1, "value"), 30, 1e-9);
  g_autoptr (RsTable) bars = tabulate (RS_CHARTS_COMPARE, "bars", request, "slide");
  g_assert_cmpuint (rs_table_get_n_rows (bars), ==, 4);
  rs_assert_close (number_at (bars, 3, "value"), 70, 1e-9);
}

static void
test_crowding (void)
{
  g_autoptr (RsRun) run = lopsided_run (4, 40);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  g_autoptr (RsChart) chart = rs_chart_new (rs_chart_type_find (RS_CHARTS_RANKS, "heatmap"),
                                            &(RsChartRequest){ .view = view });
  RsFigureSpec figure = figure_of ("one-column");
  figure.font_size = 24;
  cairo_surface_destroy (draw (figure, chart));
  g_assert_true (rs_figure_is_crowded (&figure, chart));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/figures/largest-interval", test_largest_interval);
  g_test_add_func ("/figures/longest-run", test_longest_run);
  g_test_add_func ("/figures/values", test_values);
  g_test_add_func ("/figures/crowding", test_crowding);
  g_test_add_func ("/figures/every-chart", test_every_chart);
  g_test_add_func ("/figures/samples", test_samples);
  return g_test_run ();
}
