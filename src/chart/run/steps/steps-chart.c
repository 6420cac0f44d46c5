/* The steps chart's state, layout, legend and tooltips; panel.c draws the data. */
#include "chart/run/steps/steps-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/legend.h"
#include "chart/run/steps/panel.h"
#include "chart/run/subtitles.h"

/* The least heights in lines of text: of the panel of times with the legend, and of each other
 * panel. */
#define LINES_FOR_TIMES 11
#define LINES_PER_PANEL 3.5

/* Whether the parts fail to add up to the step's time, as when some are means and some are maxima.
 * The measured time is then drawn as a line over the stack. */
static gboolean
parts_miss_the_whole (const RsRun *run, const RsMetric *wall)
{
  RsStepRange sample = { 0, MIN (run->n_steps, 1000) };
  RsBreakdown breakdown = { .whole = rs_steps_total (run, NULL, wall, sample) };
  for (guint i = 0; i < run->step_columns.n_parts; i++)
    breakdown.parts[i] = fmax (rs_steps_total (run, NULL, run->step_columns.parts[i], sample), 0);
  rs_breakdown_settle (&breakdown);
  return breakdown.excess > 0 || breakdown.unattributed > 0 || run->step_columns.n_parts == 0;
}

gboolean
rs_step_column_is_default (const RsRun *run, const RsMetric *column)
{
  return rs_metric_is (column, RS_METRIC_PART) ||
         (rs_metric_is (column, RS_METRIC_FEATURED) && rs_metric_has_values (column)) ||
         column->role == RS_ROLE_LOAD_BALANCE ||
         (column->role == RS_ROLE_WALL_TIME && parts_miss_the_whole (run, column));
}

static RsStepRange
totalled_range (const RsStepsChart *self)
{
  return self->selection.end > self->selection.first
             ? self->selection
             : rs_step_scale_range (&self->scale, self->parent.zoom);
}

/* The time that is 100% for the shares of the parts, or 0 if there is none. */
static double
whole_of (const RsStepsChart *self, RsStepRange range)
{
  if (self->whole == NULL)
    return 0;
  double parts = 0;
  for (guint i = 0; i < self->n_parts; i++)
    parts +=
        rs_step_series_summarise (g_array_index (self->traces, RsStepTrace, i).series, range).sum;
  return MAX (parts, rs_step_series_summarise (self->whole, range).sum);
}

static void
draw_legend (RsStepsChart *self, RsCanvas *canvas)
{
  gboolean dense =
      rs_step_scale_is_dense (&self->scale, self->parent.zoom, canvas->area.width * canvas->pixels);
  RsStepRange range = totalled_range (self);
  if (range.end - range.first < self->run->n_steps) {
    g_autofree char *note =
        g_strdup_printf (_ ("Totals are for steps %'u to %'u."), range.first + 1, range.end);
    /* A footnote would shift the plot while the user drags over it, so the note goes beside the
     * subtitle if it fits. */
    double room = canvas->area.width -
                  rs_canvas_text_width (canvas, self->parent.subtitle, RS_TEXT_SMALL) -
                  canvas->line;
    if (!canvas->theme->omit_heading && !canvas->theme->is_figure &&
        rs_canvas_text_width (canvas, note, RS_TEXT_SMALL) <= room)
      rs_canvas_text (canvas, note, canvas->area.x + canvas->area.width,
                      canvas->area.y - 0.9 * canvas->line, 0, RS_TEXT_RIGHT | RS_TEXT_SMALL);
    else
      rs_canvas_footnote (canvas, note);
  }
  double whole = whole_of (self, range);
  g_autoptr (GArray) legend = rs_legend_new ();
  for (guint i = 0; i < self->traces->len; i++) {
    const RsStepTrace *trace = &g_array_index (self->traces, RsStepTrace, i);
    if ((!trace->shown && canvas->theme->is_figure) || trace->panel >= self->n_drawn_panels)
      continue;
    RsLegendEntry *entry = rs_legend_add (legend, rs_metric_label (trace->column),
                                          i < self->n_parts ? RS_SWATCH_FILL : RS_SWATCH_LINE,
                                          rs_step_trace_color (trace, canvas->theme), i);
    entry->off = !trace->shown;
    double total = rs_step_series_total (trace->series, range);
    entry->size = i < self->n_parts ? total : INFINITY;
    rs_legend_entry_set_value (entry, total, trace->column->unit, i < self->n_parts ? whole : 0);
    if (!rs_metric_is (trace->column, RS_METRIC_ADDITIVE) &&
        trace->column->role != RS_ROLE_LOAD_BALANCE)
      g_snprintf (entry->value, sizeof entry->value, _ ("mean %s"),
                  rs_format (total, trace->column->unit).text);
  }
  if (dense && self->stack != NULL && !self->shares)
    rs_legend_add_step_extremes (legend, canvas->theme);
  if (self->wraps != NULL)
    rs_legend_entry_set_value (rs_legend_add (legend, _ ("The counter wrapped"), RS_SWATCH_POINTER,
                                              canvas->theme->text, RS_NOTHING),
                               rs_step_series_total (self->wraps, range), RS_UNIT_COUNT, 0);
  rs_canvas_legend (canvas, legend);
}

static void
draw_selection (const RsStepsChart *self, RsCanvas *canvas, RsRect plot)
{
  if (self->selection.end <= self->selection.first)
    return;
  double right_edge = plot.x + plot.width;
  double left = CLAMP (rs_step_plot_place (&self->plot, self->selection.first), plot.x, right_edge);
  double right = CLAMP (rs_step_plot_place (&self->plot, self->selection.end), plot.x, right_edge);
  rs_canvas_veil (canvas, (RsRect){ plot.x, plot.y, left - plot.x, plot.height });
  rs_canvas_veil (canvas, (RsRect){ right, plot.y, right_edge - right, plot.height });
  if (right > plot.x && left < right_edge)
    rs_canvas_outline (canvas, (RsRect){ left, plot.y, MAX (right - left, 1), plot.height },
                       canvas->theme->accent, 2);
}

/* A short figure leaves out the lower panels to keep room for the times, unless the user named the
 * columns. */
static void
choose_panels (RsStepsChart *self, RsCanvas *canvas)
{
  self->n_drawn_panels = self->n_panels;
  if (!canvas->theme->is_figure || self->column_ids != NULL || self->units[0] == RS_UNIT_NONE ||
      self->n_panels == 1 ||
      canvas->area.height / canvas->line > LINES_FOR_TIMES + LINES_PER_PANEL * (self->n_panels - 1))
    return;
  self->n_drawn_panels = 1;
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < self->traces->len; i++) {
    const RsStepTrace *trace = &g_array_index (self->traces, RsStepTrace, i);
    if (trace->panel > 0)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                              rs_metric_label (trace->column));
  }
  g_autofree char *note = g_strdup_printf (_ ("Not shown: %s."), names->str);
  rs_canvas_footnote (canvas, note);
}

static void
draw (RsChart *chart, RsCanvas *canvas)
{
  RsStepsChart *self = (RsStepsChart *) chart;
  choose_panels (self, canvas);
  draw_legend (self, canvas);

  guint first = self->units[0] == RS_UNIT_NONE && self->n_drawn_panels > 1;
  RsAxis x = rs_step_scale_axis (&self->scale, chart->zoom);
  double height = canvas->area.height - rs_axis_depth (&x, canvas);
  double low = MAX (height / (self->n_drawn_panels - first + 2.4), 1);
  RsRect area = canvas->area;
  for (guint panel = first; panel < self->n_drawn_panels; panel++) {
    gboolean is_last = panel + 1 == self->n_drawn_panels;
    area.height = panel == first ? height - low * (self->n_drawn_panels - first - 1) : low;
    area.height += is_last ? canvas->area.height - height : 0;
    x.unlabelled = !is_last;
    RsRect plot = rs_steps_chart_draw_panel (self, canvas, panel, area, &x);
    draw_selection (self, canvas, plot);
    rs_canvas_add_region (canvas, plot, RS_REGION_OWN, panel, 0);
    area.y += area.height;
  }
}

static void
describe_steps (const RsStepsChart *self, double x, RsHit *hit)
{
  guint step = rs_step_plot_step_at (&self->plot, self->whole, x);
  const char *label = self->run->step_labels != NULL ? self->run->step_labels[step] : NULL;
  double whole = whole_of (self, (RsStepRange){ step, step + 1 });
  hit->step = step;
  if (label != NULL && label[0] != '\0')
    rs_hit_add_line (hit, _ ("Step %'u: %s"), step + 1, _ (label));
  else
    rs_hit_add_line (hit, _ ("Step %'u"), step + 1);
  for (guint i = 0; i < self->traces->len; i++) {
    const RsStepTrace *trace = &g_array_index (self->traces, RsStepTrace, i);
    if (trace->shown)
      rs_hit_add_value (hit, rs_metric_label (trace->column),
                        rs_step_series_get (trace->series, step), trace->column->unit,
                        i < self->n_parts ? whole : 0);
  }
  if (self->scale.starts != NULL)
    rs_hit_add_value (hit, _ ("Began at"), self->scale.starts[step], rs_run_time_unit (self->run),
                      0);
  if (self->wraps != NULL && rs_step_series_get (self->wraps, step) > 0)
    rs_hit_add_line (hit, "%s", _ ("The counter wrapped"));
}

static void
tabulate (RsChart *chart, RsSheet *sheet)
{
  const RsStepsChart *self = (RsStepsChart *) chart;
  RsStepRange range = rs_step_scale_range (&self->scale, chart->zoom);
  for (guint step = range.first; step < range.end; step++) {
    double whole = self->shares && self->whole != NULL ? rs_step_series_get (self->whole, step) : 1;
    rs_sheet_add_row (sheet);
    rs_sheet_put (sheet, "step", step + 1);
    if (self->scale.starts != NULL)
      rs_sheet_put (sheet, "start", self->scale.starts[step]);
    for (guint i = 0; i < self->traces->len; i++) {
      const RsStepTrace *trace = &g_array_index (self->traces, RsStepTrace, i);
      double divisor = trace->panel == 0 ? whole : 1;
      if (trace->shown && trace->panel < self->n_drawn_panels && divisor > 0)
        rs_sheet_put (sheet, trace->column->id, rs_step_series_get (trace->series, step) / divisor);
    }
    if (self->wraps != NULL)
      rs_sheet_put (sheet, "clock_wraps", rs_step_series_get (self->wraps, step));
  }
}

static void
describe (RsChart *chart, const RsRegion *region, double x, double y, RsHit *hit)
{
  const RsStepsChart *self = (RsStepsChart *) chart;
  if (region->kind != RS_REGION_LEGEND) {
    describe_steps (self, x, hit);
  } else if (region->item != RS_NOTHING) {
    const RsStepTrace *trace = &g_array_index (self->traces, RsStepTrace, region->item);
    RsStepRange range = totalled_range (self);
    rs_hit_add_value (hit, rs_metric_label (trace->column),
                      rs_step_series_total (trace->series, range), trace->column->unit,
                      region->item < self->n_parts ? whole_of (self, range) : 0);
    rs_hit_add_line (hit, "%s", rs_metric_meaning (trace->column));
    hit->column_id = trace->column->id;
  }
}

static void
clear (RsChart *chart)
{
  RsStepsChart *self = (RsStepsChart *) chart;
  for (guint i = 0; i < self->traces->len; i++)
    rs_step_series_free (g_array_index (self->traces, RsStepTrace, i).series);
  g_array_unref (self->traces);
  rs_step_series_free (self->stack);
  rs_step_series_free (self->whole);
  rs_step_series_free (self->wraps);
  rs_step_scale_clear (&self->scale);
  g_strfreev (self->column_ids);
  rs_view_unref (self->view);
}

static RsStepRange
steps_in (const RsChart *chart, RsZoom stretch)
{
  return rs_step_scale_range (&((const RsStepsChart *) chart)->scale, stretch);
}

static const RsChartClass steps_class = {
  .draw = draw, .tabulate = tabulate, .describe = describe, .clear = clear, .steps_in = steps_in
};

static RsStepSeries *
series_of (const RsStepsChart *self, const RsMetric *column)
{
  return column != NULL ? rs_step_series_new (self->run, rs_view_get_ranks (self->view), &column, 1)
                        : NULL;
}

static guint
panel_for (RsStepsChart *self, RsUnit unit)
{
  guint panel = !rs_unit_is_time (unit);
  while (panel > 0 && panel < self->n_panels && self->units[panel] != unit)
    panel++;
  self->units[panel] = unit;
  self->n_panels = MAX (self->n_panels, panel + 1);
  return panel;
}

static void
add_traces (RsStepsChart *self, const char *const *ids, gboolean parts)
{
  const RsMetricSet *columns = &self->run->step_columns;
  for (guint i = 0; i < columns->n; i++) {
    const RsMetric *column = columns->items[i];
    RsStepTrace trace = { .column = column,
                          .shown = ids != NULL ? g_strv_contains (ids, column->id)
                                               : rs_step_column_is_default (self->run, column) };
    if (rs_metric_is (column, RS_METRIC_PART) != parts || (!parts && !trace.shown))
      continue;
    trace.series = series_of (self, column);
    trace.panel = trace.shown ? panel_for (self, column->unit) : 0;
    trace.style = self->traces->len - self->n_parts;
    self->n_parts += parts;
    g_array_append_val (self->traces, trace);
  }
}

static void
add_derived_series (RsStepsChart *self)
{
  const RsMetricSet *columns = &self->run->step_columns;
  const RsMetric *stacked[RS_MAX_PARTS];
  guint n_stacked = 0;
  for (guint i = 0; i < self->n_parts; i++)
    if (g_array_index (self->traces, RsStepTrace, i).shown)
      stacked[n_stacked++] = g_array_index (self->traces, RsStepTrace, i).column;
  self->stack = n_stacked > 0 ? rs_step_series_new (self->run, rs_view_get_ranks (self->view),
                                                    stacked, n_stacked)
                              : NULL;
  self->whole = series_of (self, columns->by_role[RS_ROLE_WALL_TIME]);
  self->wraps = series_of (self, columns->by_role[RS_ROLE_CLOCK_WRAPS]);
  if (self->wraps != NULL &&
      !(rs_step_series_total (self->wraps, (RsStepRange){ 0, self->run->n_steps }) > 0))
    g_clear_pointer (&self->wraps, rs_step_series_free);
}

static void
make_scale (RsStepsChart *self)
{
  self->scale = rs_step_scale_make (self->run);
  if (self->wall_time) {
    g_autoptr (RsStepSeries) starts =
        series_of (self, self->run->step_columns.by_role[RS_ROLE_STEP_START]);
    rs_step_scale_use_starts (&self->scale, starts, self->whole);
  }
}

static void
select_steps (RsStepsChart *self, RsStepRange range)
{
  self->selection = (RsStepRange){ range.first, MIN (range.end, self->run->n_steps) };
  self->parent.selection = rs_step_scale_stretch (&self->scale, self->selection);
}

RsChart *
rs_run_steps_new (const RsChartRequest *request)
{
  const RsRun *run = rs_view_get_run (request->view);
  const RsRankSet *ranks = rs_view_get_ranks (request->view);
  if (run->n_steps == 0)
    return rs_message_chart_new (_ ("No steps"),
                                 _ ("This run holds totals only, not a value for each step."));
  g_autofree char *whose =
      rs_describe_mean (run, ranks, ranks != NULL ? ranks->n_chosen : run->n_slots);
  g_autofree char *subtitle = g_strjoin (" · ", request->run_name, whose, NULL);
  const char *title =
      run->steps_are_repeats ? _ ("Each repeat")
      : run->step_columns.by_role[RS_ROLE_WALL_TIME] == NULL && run->step_columns.n_parts == 0
          ? _ ("Step by step")
          : _ ("Where the time of each step went");
  RsStepsChart *self = rs_chart_alloc (&steps_class, sizeof *self, title, subtitle);
  self->view = rs_view_ref (request->view);
  self->run = run;
  self->column_ids = g_strdupv ((GStrv) request->step_columns);
  self->shares = request->shares;
  self->n_panels = 1;
  self->traces = g_array_new (FALSE, FALSE, sizeof (RsStepTrace));
  add_traces (self, request->step_columns, TRUE);
  add_traces (self, request->step_columns, FALSE);
  add_derived_series (self);
  self->wall_time = request->wall_time;
  make_scale (self);
  self->parent.narrowest = rs_step_scale_narrowest (&self->scale);
  self->parent.zoom = rs_zoom_settle (rs_step_scale_stretch (&self->scale, request->visible_steps),
                                      self->parent.narrowest);
  select_steps (self, request->selected_steps);
  return &self->parent;
}

gboolean
rs_run_steps_update (RsChart *chart, const RsChartRequest *request)
{
  if (chart->klass != &steps_class)
    return FALSE;
  RsStepsChart *self = (RsStepsChart *) chart;
  const char *const *ids = (const char *const *) self->column_ids;
  gboolean same_columns = ids != NULL && request->step_columns != NULL
                              ? g_strv_equal (ids, request->step_columns)
                              : ids == request->step_columns;
  if (request->view != self->view || !same_columns || request->shares != self->shares ||
      request->wall_time != self->wall_time)
    return FALSE;
  select_steps (self, request->selected_steps);
  return TRUE;
}
