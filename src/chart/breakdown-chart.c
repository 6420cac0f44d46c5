#include "chart/run-charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/bar-rows.h"
#include "chart/legend.h"

#define MOST_CHILDREN 60
/* Less than this share of an interval would be no visible bar or gap. */
#define VISIBLE_SHARE 0.005

typedef struct {
  RsBarRow bar;
  guint interval;
  double time;
  guint place; /* by falling time; 0 for a row that is always shown */
} Row;

typedef struct {
  RsChart parent;
  RsView *view;
  GArray *rows; /* the interval itself first */
  guint n_children;
  GArray *shown; /* indices of the rows last drawn */
} BreakdownChart;

char *
rs_view_subtitle (const RsView *view, const char *what)
{
  GString *text = g_string_new (rs_view_get_run (view)->name);
  if (what != NULL)
    g_string_append_printf (text, " · %s", what);
  if (rs_view_get_flags (view) & RS_VIEW_OWN)
    g_string_append_printf (text, " · %s", _ ("own values"));
  if (rs_view_get_flags (view) & RS_VIEW_FLAT)
    g_string_append_printf (text, " · %s", _ ("summed over all parents"));
  return g_string_free (text, FALSE);
}

static Row *
add_row (BreakdownChart *self, RsView *view, guint interval, const char *label)
{
  const RsRun *run = rs_view_get_run (view);
  Row row = { .interval = interval,
              .time = rs_view_role_value (view, interval, RS_ROLE_WALL_TIME) };
  row.bar = (RsBarRow){ .label = label,
                        .indent = self->rows->len > 0,
                        .strong = self->rows->len == 0,
                        .metrics = &run->metrics,
                        .breakdown = rs_view_breakdown (view, interval) };
  double whole = row.bar.breakdown.whole;
  if (row.time > whole * (1 + VISIBLE_SHARE) || row.bar.breakdown.excess > VISIBLE_SHARE * whole)
    row.bar.mark = row.time;
  g_strlcpy (row.bar.note,
             rs_format (row.bar.mark > 0 ? row.time : whole, rs_run_time_unit (run)).text,
             sizeof row.bar.note);
  g_array_append_val (self->rows, row);
  return &g_array_index (self->rows, Row, self->rows->len - 1);
}

/* An interval without children gets a row for each part, so that small ones can be compared. */
static void
add_part_rows (BreakdownChart *self)
{
  const RsRun *run = rs_view_get_run (self->view);
  Row whole = g_array_index (self->rows, Row, 0);
  for (guint i = 0; i < run->metrics.n_parts; i++) {
    double amount = whole.bar.breakdown.parts[i];
    if (amount <= 1e-12 || amount == whole.bar.breakdown.whole)
      continue;
    Row row = { .interval = whole.interval,
                .time = amount,
                .bar = { .label = rs_metric_label (run->metrics.parts[i]),
                         .indent = 1,
                         .metrics = &run->metrics,
                         .breakdown.whole = amount } };
    row.bar.breakdown.parts[i] = amount;
    g_strlcpy (row.bar.note, rs_format (amount, rs_run_time_unit (run)).text, sizeof row.bar.note);
    g_array_append_val (self->rows, row);
  }
}

static void
keep_if_long (GArray *longest, RsView *view, guint interval)
{
  Row row = { .interval = interval,
              .time = rs_view_role_value (view, interval, RS_ROLE_WALL_TIME) };
  guint at = longest->len;
  while (at > 0 && rs_compare_numbers (row.time, g_array_index (longest, Row, at - 1).time) > 0)
    at--;
  if (at < MOST_CHILDREN)
    g_array_insert_val (longest, at, row);
  g_array_set_size (longest, MIN (longest->len, MOST_CHILDREN));
}

static int
compare_intervals (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const Row *) a)->interval, ((const Row *) b)->interval);
}

static void
add_child_rows (BreakdownChart *self, guint interval)
{
  RsRun *run = rs_view_get_run (self->view);
  const RsFlatMember *flat = rs_view_get_flat (self->view);
  g_autoptr (GArray) longest = g_array_new (FALSE, FALSE, sizeof (Row));
  /* In a flat view everything lies directly under the root. */
  for (guint i = interval + 1; i < run->intervals[interval].end && (flat == NULL || interval == 0);
       i = flat != NULL ? i + 1 : run->intervals[i].end) {
    if (flat != NULL && flat[i].first != i)
      continue;
    self->n_children++;
    keep_if_long (longest, self->view, i);
  }
  for (guint i = 0; i < longest->len; i++)
    g_array_index (longest, Row, i).place = i + 1;
  if (flat == NULL)
    g_array_sort (longest, compare_intervals);
  for (guint i = 0; i < longest->len; i++) {
    const Row *child = &g_array_index (longest, Row, i);
    add_row (self, self->view, child->interval, run->intervals[child->interval].label)->place =
        child->place;
  }

  if (longest->len > 0 && rs_view_get_flags (self->view) == RS_VIEW_INCLUSIVE) {
    g_autoptr (RsView) own = rs_view_new (run, rs_view_get_ranks (self->view), RS_VIEW_OWN);
    if (rs_view_role_value (own, interval, RS_ROLE_WALL_TIME) >
        VISIBLE_SHARE * g_array_index (self->rows, Row, 0).time)
      add_row (self, own, interval, _ ("own time"));
  }
}

static void
draw_legend (BreakdownChart *self, RsCanvas *canvas)
{
  const RsRun *run = rs_view_get_run (self->view);
  const Row *rows = (const Row *) self->rows->data;
  RsBreakdown listed = rows[0].bar.breakdown;
  g_autoptr (GArray) legend = rs_legend_new ();
  rs_legend_add_breakdown (legend, canvas->theme, &run->metrics, &listed, rs_run_time_unit (run));

  /* The rows below may have colours that the interval itself lacks. */
  const Row *marked = NULL;
  for (guint i = 0; i < self->rows->len; i++) {
    const RsBreakdown *breakdown = &rows[i].bar.breakdown;
    double visible = VISIBLE_SHARE * fmax (breakdown->whole, listed.whole);
    for (guint part = 0; part < run->metrics.n_parts; part++) {
      if (listed.parts[part] <= 1e-12 && breakdown->parts[part] > visible) {
        listed.parts[part] = 1;
        rs_legend_add (legend, rs_metric_label (run->metrics.parts[part]), RS_SWATCH_FILL,
                       rs_metric_color (canvas->theme, run->metrics.parts[part]), part);
      }
    }
    if (listed.unattributed == 0 && breakdown->unattributed > visible && run->metrics.n_parts > 0) {
      listed.unattributed = 1;
      rs_legend_add (legend, _ ("Unattributed"), RS_SWATCH_HATCH, canvas->theme->grid,
                     RS_MAX_PARTS);
    }
    marked = marked == NULL && rows[i].bar.mark > 0 ? &rows[i] : marked;
  }
  if (marked != NULL)
    rs_legend_add (legend,
                   marked->bar.breakdown.excess > 0 ? _ ("Measured time (the parts exceed it)")
                                                    : _ ("Slowest rank"),
                   RS_SWATCH_TICK, canvas->theme->text, RS_NOTHING);
  rs_canvas_legend (canvas, legend);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  BreakdownChart *self = (BreakdownChart *) chart;
  const Row *rows = (const Row *) self->rows->data;
  draw_legend (self, canvas);

  guint n_fixed = self->rows->len - MIN (self->n_children, MOST_CHILDREN);
  guint n_children = self->n_children;
  if (n_children > 1 &&
      (n_children > MOST_CHILDREN || n_fixed + n_children > rs_bar_rows_capacity (canvas))) {
    n_children =
        (guint) CLAMP ((int) rs_bar_rows_capacity (canvas) - (int) n_fixed - 1, 1, MOST_CHILDREN);
    g_autofree char *note = g_strdup_printf (_ ("The longest %u of %u nested intervals are shown."),
                                             n_children, self->n_children);
    rs_canvas_footnote (canvas, note);
  }
  /* The legend already gives each part's total, so their own rows can go when room is short. */
  guint n_rows = self->n_children == 0 && self->rows->len > rs_bar_rows_capacity (canvas)
                     ? 1
                     : self->rows->len;

  g_autoptr (GArray) bars = g_array_new (FALSE, FALSE, sizeof (RsBarRow));
  g_array_set_size (self->shown, 0);
  for (guint i = 0; i < n_rows; i++) {
    if (rows[i].place <= n_children) {
      g_array_append_val (bars, rows[i].bar);
      g_array_append_val (self->shown, i);
    }
  }
  rs_canvas_bar_rows (canvas, (const RsBarRow *) bars->data, bars->len, _ ("Time"),
                      rs_run_time_unit (rs_view_get_run (self->view)));
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  BreakdownChart *self = (BreakdownChart *) chart;
  const RsRun *run = rs_view_get_run (self->view);
  gboolean is_legend = region->kind == RS_REGION_LEGEND;
  const Row *row = &g_array_index (
      self->rows, Row, is_legend ? 0 : g_array_index (self->shown, guint, region->item));
  rs_hit_add_line (hit, "%s", row->bar.label);
  rs_hit_add_breakdown (hit, &run->metrics, &row->bar.breakdown, rs_run_time_unit (run),
                        is_legend ? region->item : region->part);
  if (row->bar.mark > row->bar.breakdown.whole && region->part == RS_NOTHING)
    rs_hit_add_value (hit, _ ("Slowest rank"), row->bar.mark, rs_run_time_unit (run), 0);
  hit->interval = is_legend ? RS_NOTHING : row->interval;
}

static void
clear (RsChart *chart)
{
  BreakdownChart *self = (BreakdownChart *) chart;
  rs_view_unref (self->view);
  g_array_unref (self->rows);
  g_array_unref (self->shown);
}

static char *
describe_ranks (RsView *view, guint interval)
{
  const RsRun *run = rs_view_get_run (view);
  const RsRankSet *ranks = rs_view_get_ranks (view);
  guint n = rs_view_spread (view, interval, rs_run_role (run, RS_ROLE_WALL_TIME)).n;
  if (!rs_run_knows_ranks (run))
    return NULL;
  if (ranks == NULL && rs_run_is_complete (run) && n > 1)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "mean over %u rank", "mean over %u ranks", n), n);
  g_autofree char *which = rs_rank_set_describe (ranks, run);
  if (ranks == NULL && run->rank_count > run->n_slots)
    return g_strdup_printf (_ ("%s of %'u"), which, run->rank_count);
  return n > 1 ? g_strdup_printf (_ ("mean over %s"), which) : g_steal_pointer (&which);
}

RsChart *
rs_breakdown_chart_new (RsView *view, guint interval)
{
  static const RsChartClass klass = { draw, describe, clear };
  const RsRun *run = rs_view_get_run (view);
  const char *label = run->intervals[interval].label;
  if (rs_run_role (run, RS_ROLE_WALL_TIME) == NULL)
    return rs_message_chart_new (_ ("No breakdown"), _ ("This run holds no times to break down."));
  if (isnan (rs_view_role_value (view, interval, RS_ROLE_WALL_TIME)))
    return rs_message_chart_new (label, _ ("The chosen ranks have no time in this interval."));

  g_autofree char *title = g_strdup_printf (_ ("Where the time of %s went"), label);
  g_autofree char *ranks = describe_ranks (view, interval);
  g_autofree char *subtitle = rs_view_subtitle (view, ranks);
  BreakdownChart *self = rs_chart_new (&klass, sizeof *self, title, subtitle);
  self->view = rs_view_ref (view);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->shown = g_array_new (FALSE, FALSE, sizeof (guint));
  add_row (self, view, interval, label);
  add_child_rows (self, interval);
  if (self->n_children == 0)
    add_part_rows (self);
  return &self->parent;
}
