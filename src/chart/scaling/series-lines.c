#include "chart/scaling/series-lines.h"

#include <glib/gi18n-lib.h>
#include <math.h>

char *
rs_scaling_title (const RsScaling *scaling, const char *what)
{
  if (scaling->against.is_ranks)
    return g_strdup_printf (_ ("%s against ranks"), what);
  return g_strdup_printf (_ ("%s against %s"), what, scaling->against.id);
}

RsChart *
rs_scaling_refuse_lone_point (const RsChartRequest *request, const char *title)
{
  if (request->scaling->series[request->series].n_points > 1)
    return NULL;
  g_autofree char *reason = rs_scaling_describe (request->scaling, request->series);
  return rs_message_chart_new (title, reason);
}

gboolean
rs_scaling_shows_series (const RsChartRequest *request, guint series)
{
  return request->scaling->series[series].n_points > 1 &&
         (!request->one_series || series == request->series);
}

guint
rs_scaling_count_shown (const RsChartRequest *request)
{
  guint n = 0;
  for (guint i = 0; i < request->scaling->n_series; i++)
    n += rs_scaling_shows_series (request, i);
  return n;
}

char *
rs_scaling_point_tooltip (const RsScaling *scaling, const RsScalingPoint *point)
{
  const RsMetric *metric = scaling->measure.metric;
  g_auto (RsHit) hit = rs_hit_make ();
  rs_hit_add_value (&hit, rs_metric_label (metric), point->value.median, metric->unit, 0);
  if (point->value.n > 1)
    rs_hit_add_line (&hit, _ ("Median of %u repeats, from %s to %s"), point->value.n,
                     rs_format (point->value.min, metric->unit).text,
                     rs_format (point->value.max, metric->unit).text);
  if (!isnan (point->speedup)) {
    rs_hit_add_value (&hit, _ ("Speed-up"), point->speedup, RS_UNIT_FACTOR, 0);
    rs_hit_add_value (&hit, _ ("Scaling efficiency"), point->efficiency, RS_UNIT_SHARE, 0);
  }
  return g_strdup (hit.tooltip->str);
}
