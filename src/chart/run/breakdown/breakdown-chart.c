#include "chart/run/breakdown/breakdown-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "chart/canvas/legend.h"
#include "chart/run/subtitles.h"
#include "core/analysis/known-values.h"
#include "core/analysis/names.h"

/* The room for the note beside or above the caption, in lines of text. */
#define NOTE_WIDTH 20
#define NOTE_HEIGHT 0.8

static const RsMetric *
metric_of (const RsChartRequest *request)
{
  return request->metric != NULL ? request->metric
                                 : rs_run_time_or_stand_in (rs_view_get_run (request->view));
}

RsChart *
rs_breakdown_chart_refusal (const RsChartRequest *request, gboolean must_add_up)
{
  const RsMetric *metric = metric_of (request);
  if (metric == NULL)
    return rs_message_chart_new (_ ("No breakdown"), _ ("This run holds no times to break down."));
  if (!must_add_up)
    return NULL;
  if (!rs_metric_is (metric, RS_METRIC_ADDITIVE))
    return rs_message_chart_new (rs_metric_label (metric),
                                 _ ("This metric does not add up along the tree."));
  if (!(rs_view_mean_of_run (request->view, metric) > 0))
    return rs_message_chart_new (rs_metric_label (metric),
                                 _ ("The chosen ranks have no mean above zero."));
  return NULL;
}

gpointer
rs_breakdown_chart_alloc (const RsChartClass *klass, gsize size, const RsChartRequest *request,
                          const char *time_title)
{
  const RsRun *run = rs_view_get_run (request->view);
  const RsMetric *metric = metric_of (request);
  RsBreakdownChart *self = rs_chart_alloc (
      klass, size, metric->role == RS_ROLE_WALL_TIME ? time_title : rs_metric_label (metric),
      request->run_name);
  self->view = rs_view_ref (request->view);
  self->run = run;
  self->parts = rs_parts_new (run, metric);
  self->statistic = rs_describe_view_mean (request->view);
  return self;
}

void
rs_breakdown_chart_clear (RsChart *chart)
{
  RsBreakdownChart *self = (RsBreakdownChart *) chart;
  g_free (self->caption);
  g_free (self->statistic);
  rs_parts_free (self->parts);
  rs_view_unref (self->view);
}

gboolean
rs_breakdown_chart_shows (const RsChart *chart, const RsChartClass *klass,
                          const RsChartRequest *request)
{
  const RsBreakdownChart *self = (const RsBreakdownChart *) chart;
  return chart->klass == klass && self->view == request->view &&
         self->parts->metric == metric_of (request);
}

RsView *
rs_breakdown_chart_view (const RsBreakdownChart *self, RsViewFlags flags)
{
  if (rs_view_get_flags (self->view) == flags)
    return rs_view_ref (self->view);
  if ((rs_view_get_flags (self->view) | RS_VIEW_OWN) == flags)
    return rs_view_ref (rs_view_get_own (self->view));
  return rs_view_new (rs_view_get_run (self->view), rs_view_get_ranks (self->view), flags);
}

void
rs_breakdown_chart_select (RsBreakdownChart *self, RsView *view, guint item, const char *name)
{
  self->selected = rs_parts_mean (self->parts, view, item);
  g_autoptr (GString) text = g_string_new (NULL);
  const RsInterval *interval = rs_tree_find (rs_view_get_tree (view), item)->interval;
  g_string_printf (text, "%s: %s", name != NULL ? name : rs_short_name (self->run, interval),
                   rs_format (self->selected.host.whole, self->parts->unit).text);
  if (self->run->n_rank_groups > 0) {
    g_autofree char *group = rs_describe_rank_group (self->run, interval->rank_group);
    g_string_append_printf (g_string_append (text, " · "), _ ("mean over %s"), group);
  } else if (self->statistic != NULL) {
    g_string_append_printf (text, " · %s", self->statistic);
  }
  rs_append_view_flags (text, view);
  g_free (self->caption);
  self->caption = g_strdup (text->str);
}

RsRect
rs_breakdown_chart_draw_legend (const RsBreakdownChart *self, RsCanvas *canvas,
                                const RsStacks *drawn, const char *tick_label)
{
  g_autoptr (GArray) legend = rs_legend_new ();
  rs_legend_add_stacks (legend, canvas->theme, self->parts, &self->selected, drawn);
  if (rs_stacks_show_excess (drawn))
    rs_legend_add (legend, _ ("Measured time (the parts exceed it)"), RS_SWATCH_TICK,
                   canvas->theme->text, RS_NOTHING);
  if (tick_label != NULL)
    rs_legend_add (legend, tick_label, self->has_whiskers ? RS_SWATCH_WHISKER : RS_SWATCH_TICK,
                   canvas->theme->text, RS_NOTHING);
  rs_canvas_legend (canvas, legend);
  RsRect *area = &canvas->area;
  double height = canvas->line;
  /* A figure must not cut the caption or the note, so a narrow one gives each its own line. */
  if (canvas->theme->is_figure &&
      rs_canvas_text_width (canvas, self->caption, RS_TEXT_SMALL) + NOTE_WIDTH * canvas->line >
          area->width)
    height += NOTE_HEIGHT * canvas->line +
              rs_canvas_wrapped_depth (canvas, self->caption, area->width, RS_TEXT_SMALL);
  area->height -= height + 0.1 * canvas->line;
  return (RsRect){ area->x, area->y + area->height + 0.3 * canvas->line, area->width, height };
}

void
rs_breakdown_chart_draw_caption (const RsBreakdownChart *self, RsCanvas *canvas, RsRect line,
                                 const char *note)
{
  double y = line.y + canvas->line / 2;
  if (line.height > canvas->line) {
    rs_canvas_text (canvas, note, line.x, y - 0.1 * canvas->line, line.width,
                    RS_TEXT_SMALL | RS_TEXT_DIM);
    y += NOTE_HEIGHT * canvas->line;
  } else if (note != NULL) {
    double caption_width =
        rs_canvas_text_width (canvas, self->caption, RS_TEXT_SMALL) + canvas->line;
    double width = fmin (rs_canvas_text_width (canvas, note, RS_TEXT_SMALL) + 1,
                         fmax (line.width - caption_width, 0.45 * line.width));
    rs_canvas_text (canvas, note, line.x + line.width, y, width,
                    RS_TEXT_RIGHT | RS_TEXT_SMALL | RS_TEXT_DIM);
    line.width -= width + canvas->line - 1;
  }
  rs_canvas_text (canvas, self->caption, line.x, y, line.width, RS_TEXT_SMALL | RS_TEXT_WRAPPED);
}

void
rs_breakdown_chart_describe_legend (const RsBreakdownChart *self, guint part, RsHit *hit)
{
  if (part == RS_NOTHING)
    return;
  rs_hit_add_line (hit, "%s", self->caption);
  rs_hit_add_stacks (hit, self->parts, &self->selected, part);
}

double
rs_breakdown_chart_slowest (const RsBreakdownChart *self, RsView *view, guint item)
{
  return rs_view_count_threads (view) == 1 ? NAN
                                           : rs_view_thread_max (view, item, self->parts->metric);
}

const char *
rs_breakdown_chart_slowest_label (const RsBreakdownChart *self)
{
  if (!rs_unit_is_time (self->parts->unit))
    return _ ("Maximum");
  return rs_run_has_workers (self->run) ? _ ("Slowest thread") : _ ("Slowest rank");
}

void
rs_breakdown_chart_describe (const RsBreakdownChart *self, RsView *view, guint item, RsHit *hit)
{
  const RsParts *parts = self->parts;
  g_autofree char *name = rs_whole_name (rs_tree_find (rs_view_get_tree (view), item)->interval);
  g_autoptr (GString) label =
      g_string_new (self->statistic != NULL ? _ ("Mean") : rs_metric_label (parts->metric));
  rs_append_view_flags (label, view);
  RsStacks stacks = rs_parts_mean (parts, view, item);
  double slowest = rs_breakdown_chart_slowest (self, view, item);
  rs_hit_add_line (hit, "%s", name);
  rs_hit_add_value (hit, label->str, stacks.host.whole, parts->unit,
                    rs_metric_adds_up (parts->metric) ? rs_view_mean_of_run (view, parts->metric)
                                                      : 0);
  double least = self->run->has_only_statistics && !isnan (slowest)
                     ? rs_view_spread (view, item, parts->metric).min
                     : NAN;
  if (!isnan (least))
    rs_hit_add_value (hit, _ ("Minimum"), least, parts->unit, 0);
  if (!isnan (slowest))
    rs_hit_add_value (hit, rs_breakdown_chart_slowest_label (self), slowest, parts->unit, 0);
  if (parts->metric->role == RS_ROLE_WALL_TIME)
    rs_hit_add_stacks (hit, parts, &stacks, RS_NOTHING);
}
