/* How runs that are known only by statistics over their ranks are drawn and listed. */
#include "chart/catalogue.h"
#include "core/analysis/compare/compare.h"
#include "support/drawing.h"
#include "support/run-cli.h"

#define WIDTH 900
#define HEIGHT 400
#define LOGS "tests/data/timer-reports/"
#define GROMACS LOGS "gromacs/water-append.p3.log"
#define PETSC LOGS "petsc/heat.p2.log"

typedef struct {
  RsChartRequest request;
  const RsChartType *type;
  RsChart *chart;
  RsPicture *picture;
} FirstChart;

static FirstChart
draw_first_chart (const char *path)
{
  g_autoptr (RsRun) run = rs_test_load (path);
  FirstChart self = { .request.view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE) };
  self.type = rs_chart_type_default (RS_CHARTS_BREAKDOWN, &self.request);
  self.chart = rs_chart_new (self.type, &self.request);
  self.picture = rs_picture_new (self.chart, WIDTH, HEIGHT, FALSE);
  return self;
}

static void
first_chart_clear (FirstChart *self)
{
  cairo_surface_destroy (self->picture);
  rs_chart_free (self->chart);
  rs_view_unref (self->request.view);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FirstChart, first_chart_clear)

/* The middle of the row whose tooltip has this text. */
static int
find_row (FirstChart *self, const char *text)
{
  int first = -1;
  int last = -1;
  for (int y = 0; y < HEIGHT && (first < 0 || last == y - 1); y++) {
    g_auto (RsHit) hit = { 0 };
    if (rs_chart_hit (self->chart, 20, y + 0.5, &hit) &&
        g_str_has_prefix (hit.tooltip->str, text)) {
      first = first < 0 ? y : first;
      last = y;
    }
  }
  g_assert_cmpint (first, >=, 0);
  return (first + last) / 2;
}

static RsInk
ink_at (FirstChart *self, int y, RsColor color)
{
  RsInk ink = { 0 };
  for (int x = 0; x < WIDTH; x++)
    if (rs_picture_has_color (self->picture, x, y, color))
      ink.left = ink.width++ == 0 ? x : ink.left;
  return ink;
}

static void
test_whiskers (void)
{
  const char *log = "Loop time of 10 on 4 procs for 5 steps with 9 atoms\n"
                    "MPI task timing breakdown:\n"
                    "Pair | 2 | 6 | 9 | 0 | 60\nOther | | 4 | | | 40\n";
  g_auto (FirstChart) first = draw_first_chart (rs_test_write ("job.log", log, -1));
  int y = find_row (&first, "Pair");
  RsInk bar = ink_at (&first, y - 8, rs_light_color (RS_ROLE_WORK));
  RsColor ink = rs_theme (FALSE).text;
  for (int seconds = 2; seconds <= 9; seconds += 7) {
    int x = bar.left + (int) round (bar.width * seconds / 6);
    gboolean has_cap = FALSE;
    for (int near = x - 2; near <= x + 2; near++)
      has_cap |= rs_picture_has_color (first.picture, near, y - 2, ink);
    g_assert_true (has_cap);
  }

  G_GNUC_UNUSED g_auto (RsPrinted) plot =
      rs_run_cli (rs_test_scratch_path (""), 0, "plot breakdown job.log -o bars.csv");
  g_autoptr (GPtrArray) bars = rs_test_read_csv (rs_test_scratch_path ("bars.csv"));
  g_assert_cmpstr (rs_test_cell (bars->pdata[1], "name"), ==, "Pair");
  g_assert_cmpfloat (rs_test_number (bars->pdata[1], "min"), ==, 2);
  g_assert_cmpfloat (rs_test_number (bars->pdata[1], "max"), ==, 9);
}

static void
test_a_stack_for_each_kind_of_rank (void)
{
  g_auto (FirstChart) first = draw_first_chart (rs_test_project_path (GROMACS));
  RsColor waiting = rs_light_color (RS_ROLE_WAITING);
  RsColor work = rs_light_color (RS_ROLE_WORK);
  int pp = find_row (&first, "2 PP ranks");
  int pme = find_row (&first, "1 PME rank");
  g_assert_cmpint (pp, <, find_row (&first, "Force"));
  g_assert_cmpint (find_row (&first, "Force"), <, pme);
  g_assert_cmpfloat (ink_at (&first, pp, waiting).width, <=, 1);
  g_assert_cmpfloat_with_epsilon (
      ink_at (&first, pme, work).width / ink_at (&first, pme, waiting).width, 0.175 / 4.009, 0.005);

  g_auto (RsPrinted) tree = rs_run_cli (rs_test_project_path (""), 0, "tree " GROMACS);
  rs_assert_matches (tree.out, "*Calls (max)*Force*PME wait for PP [PME ranks]*");
  g_assert_null (strstr (tree.out, "Slowest"));
}

static void
test_time_for_the_gpu_is_drawn_once (void)
{
  const char *log = "     R E A L   C Y C L E   A N D   T I M E   A C C O U N T I N G\n"
                    "On 1 MPI rank\n"
                    " Computing:          Num   Num      Call    Wall time         Giga-Cycles\n"
                    " Launch GPU ops.        1    1        101       3.000          6.000  75.0\n"
                    " Force                  1    1        101       1.000          2.000  25.0\n"
                    " Total                                          4.000          8.000 100.0\n";
  g_auto (FirstChart) first = draw_first_chart (rs_test_write ("md.log", log, -1));
  RsColor gpu = rs_light_color (RS_ROLE_GPU_WORK);
  RsInk launches = rs_picture_ink (first.picture, first.chart, gpu, RS_ON_INTERVAL (1));
  RsInk forces = rs_picture_ink (first.picture, first.chart, rs_light_color (RS_ROLE_WORK),
                                 RS_ON_INTERVAL (2));
  g_assert_cmpfloat_with_epsilon (launches.area / forces.area, 3, 0.05);
}

static void
test_rows_that_overlap (void)
{
  g_auto (FirstChart) first = draw_first_chart (rs_test_project_path (PETSC));
  g_assert_cmpstr (first.type->name, ==, "hotspots");
  g_assert_cmpint (find_row (&first, "KSPSolve"), <, find_row (&first, "VecTDot"));

  g_auto (RsPrinted) flat = rs_run_cli (rs_test_project_path (""), 0,
                                        "tree --flat " LOGS "gptl-statistics/model_timing_stats");
  rs_assert_matches (flat.out, "*Mean time*RUN_LOOP*dynamics*stencil*");
  g_assert_null (strstr (flat.out, "Mean own"));
}

static void
test_means_stand_in_for_maxima (void)
{
  const char *folder = rs_test_project_path ("data/examples");
  g_autoptr (GPtrArray) rows = rs_run_cli_csv (folder, "scaling melt");
  g_assert_cmpuint (rows->len, ==, 3);
  g_auto (RsPrinted) text = rs_run_cli (folder, 0, "scaling melt");
  rs_assert_matches (text.out, "*do not record the time of their slowest rank*");
}

static void
test_comparing (void)
{
  g_auto (RsPrinted) means =
      rs_run_cli (rs_test_project_path (""), 0, "compare " GROMACS " " GROMACS);
  g_assert_null (strstr (means.out, "Slowest"));

  static const guint times[2][2] = { { 1, 8 }, { 7, 4 } };
  for (guint log = 0; log < 2; log++) {
    g_autoptr (GString) text = g_string_new (NULL);
    for (guint phase = 0; phase < 2; phase++)
      g_string_append_printf (
          text, "LAMMPS (2 Aug 2023)\nLoop time of %u on 2 procs for 1 steps with 9 atoms\n",
          times[log][phase]);
    rs_test_write (log == 0 ? "phases/a.log" : "phases/b.log", text->str, -1);
  }
  g_auto (RsPrinted) phases =
      rs_run_cli (rs_test_scratch_path ("phases"), 0, "compare a.log b.log");
  rs_assert_matches (phases.out, "*4.00 s against 8.00 s*");
  rs_assert_matches (phases.err, "*b.log holds several phases; taking phase 1*");
}

static void
test_stages_keep_their_parts_in_a_comparison (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path (PETSC));
  g_autoptr (RsComparisonSpec) spec = rs_comparison_spec_new ();
  rs_experiment_add_run (rs_comparison_spec_add (spec, NULL), run);
  RsAlignedRuns *aligned = rs_aligned_runs_new (spec->experiments, 0, NULL);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsBreakdown stage = rs_aligned_runs_breakdown (aligned, 1, 0);
  rs_assert_close (stage.whole, rs_view_role_mean (view, 1, RS_ROLE_WALL_TIME), 1e-12);
  g_assert_cmpfloat (stage.unattributed, ==, 0);
  rs_aligned_runs_free (aligned);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/statistics/whiskers", test_whiskers);
  g_test_add_func ("/statistics/kinds-of-rank", test_a_stack_for_each_kind_of_rank);
  g_test_add_func ("/statistics/gpu", test_time_for_the_gpu_is_drawn_once);
  g_test_add_func ("/statistics/rows-that-overlap", test_rows_that_overlap);
  g_test_add_func ("/statistics/means-for-maxima", test_means_stand_in_for_maxima);
  g_test_add_func ("/statistics/comparing", test_comparing);
  g_test_add_func ("/statistics/stages-compared", test_stages_keep_their_parts_in_a_comparison);
  return g_test_run ();
}
