/* What limits a series: its serial part, and the intervals that stop scaling. */
#include "core/analysis/scaling/scaling.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/text.h"

#define FEWEST_POINTS_TO_FIT 3
#define SCALING_EFFICIENCY 0.7
#define SMALLEST_COST 0.01
#define LONGEST_NAME 60

double
rs_amdahl_time (const RsAmdahl *self, double x)
{
  return self->serial + self->parallel / x;
}

RsAmdahl
rs_amdahl_fit (const RsScalingPoint *points, guint n_points)
{
  const RsAmdahl none = { FALSE, NAN, NAN, NAN, NAN, NAN };
  /* The law describes only times that fall. */
  if (n_points < FEWEST_POINTS_TO_FIT ||
      !(points[n_points - 1].value.median < points[0].value.median))
    return none;
  /* With times and x taken relative to the first point, the law is t = a + b / x. Dividing by t
   * gives a u + b v = 1, where u = 1 / t and v = 1 / (t x). Least squares on that minimises the
   * relative errors. */
  double uu = 0, uv = 0, vv = 0, u_sum = 0, v_sum = 0;
  for (guint i = 0; i < n_points; i++) {
    if (!(points[i].value.median > 0))
      return none;
    double u = points[0].value.median / points[i].value.median;
    double v = u * points[0].x / points[i].x;
    uu += u * u;
    uv += u * v;
    vv += v * v;
    u_sum += u;
    v_sum += v;
  }
  double determinant = uu * vv - uv * uv;
  double a = (u_sum * vv - v_sum * uv) / determinant;
  double b = (v_sum * uu - u_sum * uv) / determinant;
  if (!(determinant > 0) || !(b > 0))
    return none;
  /* Scaling that is better than perfect would give a negative serial part, so fit again without
   * one. */
  if (a < 0) {
    a = 0;
    b = v_sum / vv;
  }

  double p = points[0].x;
  RsAmdahl fit = { .fitted = TRUE,
                   .serial = a * points[0].value.median,
                   .parallel = b * p * points[0].value.median,
                   .serial_fraction = a / (a + b * p) };
  double squares = 0;
  for (guint i = 0; i < n_points; i++)
    squares += pow (rs_amdahl_time (&fit, points[i].x) / points[i].value.median - 1, 2);
  fit.misfit = sqrt (squares / n_points);
  /* The variances of a and b are carried through to the fraction a / (a + b p). */
  double spread = (b * b * vv + 2 * a * b * uv + a * a * uu) / determinant;
  fit.fraction_error = sqrt (squares / (n_points - 2) * spread) * p / pow (a + b * p, 2);
  return fit;
}

RsShortText
rs_amdahl_format_fraction (const RsAmdahl *self)
{
  RsShortText out = rs_format (NAN, RS_UNIT_SHARE);
  double size = 100 * fmax (self->serial_fraction, self->fraction_error);
  int decimals = size > 0 ? (int) CLAMP (1 - floor (log10 (size)), 0, 8) : 0;
  if (self->fitted)
    g_snprintf (out.text, sizeof out.text, "%.*f%% ± %.*f%%", decimals, 100 * self->serial_fraction,
                decimals, 100 * self->fraction_error);
  return out;
}

static double
own_time (const RsScaling *self, guint row, const RsScalingPoint *point)
{
  if (rs_aligned_runs_interval (self->aligned_runs, row, point->experiment) == NULL)
    return 0;
  return rs_aligned_runs_role_value (self->aligned_runs, row, point->experiment, RS_ROLE_OWN_TIME);
}

static double
ideal_time (const RsScaling *self, const RsSeries *series, double first, guint point)
{
  return self->weak ? first : first * series->points[0].x / series->points[point].x;
}

static int
costlier_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const RsStall *) b)->excess, ((const RsStall *) a)->excess);
}

GArray *
rs_scaling_stalls (const RsScaling *self, guint series, guint most)
{
  const RsSeries *curve = &self->series[series];
  const RsScalingPoint *points = curve->points;
  guint last = curve->n_points - 1;
  double whole = rs_aligned_runs_role_value (self->aligned_runs, 0, points[last].experiment,
                                             RS_ROLE_WALL_TIME);
  GArray *stalls = g_array_new (FALSE, FALSE, sizeof (RsStall));
  for (guint row = 0; last > 0 && self->against.counts_workers &&
                      row < self->aligned_runs->alignment->tree->n_nodes;
       row++) {
    RsStall stall = { .row = row,
                      .interval = rs_aligned_runs_interval (self->aligned_runs, row,
                                                            points[last].experiment),
                      .first = own_time (self, row, &points[0]),
                      .last = own_time (self, row, &points[last]) };
    double ideal = ideal_time (self, curve, stall.first, last);
    stall.excess = stall.last - ideal;
    stall.efficiency = ideal / stall.last;
    if (stall.interval == NULL ||
        !(stall.excess >= SMALLEST_COST * whole && stall.efficiency < SCALING_EFFICIENCY))
      continue;
    guint next = 1;
    while (next < last && ideal_time (self, curve, stall.first, next) >=
                              SCALING_EFFICIENCY * own_time (self, row, &points[next]))
      next++;
    stall.scales_to = points[next - 1].x;
    g_array_append_val (stalls, stall);
  }
  g_array_sort (stalls, costlier_first);
  return g_array_set_size (stalls, MIN (stalls->len, most));
}

static char *
describe_lone_point (const RsScaling *self)
{
  if (!self->against.is_ranks)
    return g_strdup_printf (_ ("A curve needs runs that differ in “%s” and in nothing else."),
                            self->against.id);
  g_autoptr (GPtrArray) others = rs_against_list (self->settings, self->aligned_runs->runs);
  const char *other = others->len > 0 ? ((const RsProperty *) others->pdata[0])->id : NULL;
  if (other == NULL || g_str_equal (other, RS_PROPERTY_RANKS))
    return g_strdup (_ ("Scaling needs runs of one experiment on different numbers of ranks."));
  return g_strdup_printf (
      _ ("These runs all have the same number of ranks; study them against “%s”."), other);
}

/* "8K to 64K ranks", "size=25 to 45". */
static char *
describe_span (const RsScaling *self, const RsSeries *series)
{
  double first = series->points[0].x;
  double last = rs_series_last (series)->x;
  gboolean is_ranks = self->against.is_ranks;
  g_autofree char *named = rs_against_describe (&self->against, is_ranks ? last : first);
  RsShortText bare = rs_against_format (is_ranks ? first : last);
  return g_strdup_printf (C_ ("span of values", "%s to %s"), is_ranks ? bare.text : named,
                          is_ranks ? named : bare.text);
}

char *
rs_scaling_describe (const RsScaling *self, guint series)
{
  const RsSeries *curve = &self->series[series];
  const RsMetric *metric = self->measure.metric;
  const RsScalingPoint *first = &curve->points[0];
  const RsScalingPoint *last = rs_series_last (curve);
  if (first == last)
    return describe_lone_point (self);

  GString *text = g_string_new (NULL);
  g_autofree char *span = describe_span (self, curve);
  g_string_printf (text, _ ("From %s, “%s” of “%s” goes from %s to %s"), span,
                   rs_metric_label (metric), curve->label,
                   rs_format (first->value.median, metric->unit).text,
                   rs_format (last->value.median, metric->unit).text);
  if (!isnan (last->efficiency))
    g_string_append_printf (text, _ (", a scaling efficiency of %s"),
                            rs_format (last->efficiency, RS_UNIT_SHARE).text);
  g_autoptr (GArray) stalls = rs_scaling_stalls (self, series, 1);
  if (stalls->len > 0 && metric->role == RS_ROLE_WALL_TIME &&
      self->aligned_runs->alignment->tree->n_nodes > 1) {
    const RsStall *stall = &g_array_index (stalls, RsStall, 0);
    g_autofree char *name =
        rs_text_shorten (rs_aligned_runs_name (self->aligned_runs, stall->row), LONGEST_NAME);
    g_string_append_printf (text, _ ("; most time is lost in %s (%s)"), name,
                            rs_format (stall->excess, self->aligned_runs->time_unit).text);
  }
  return g_string_free (g_string_append (text, C_ ("end of a sentence", ".")), FALSE);
}

char *
rs_scaling_summary (const RsScaling *self)
{
  const RsSeries *best = NULL;
  const RsSeries *worst = NULL;
  for (const RsSeries *series = self->series; series < self->series + self->n_series; series++) {
    double efficiency = rs_series_last (series)->efficiency;
    if (series->n_points < 2 || isnan (efficiency))
      continue;
    if (best == NULL || efficiency > rs_series_last (best)->efficiency)
      best = series;
    if (worst == NULL || efficiency < rs_series_last (worst)->efficiency)
      worst = series;
  }
  if (best == NULL || worst == NULL || best == worst)
    return rs_scaling_describe (self, rs_scaling_longest_series (self));
  g_autofree char *worst_span = describe_span (self, worst);
  g_autofree char *best_span = describe_span (self, best);
  return g_strdup_printf (
      _ ("Scaling efficiency ranges from %s for “%s” (%s) to %s for “%s” (%s)."),
      rs_format (rs_series_last (worst)->efficiency, RS_UNIT_SHARE).text, worst->label, worst_span,
      rs_format (rs_series_last (best)->efficiency, RS_UNIT_SHARE).text, best->label, best_span);
}
