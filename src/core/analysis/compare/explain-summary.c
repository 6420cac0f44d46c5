/* A comparison in one sentence. */
#include "core/analysis/compare/explain.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/text.h"

/* A kind of time or an interval is named as the cause if it explains this share of the change. */
#define CAUSE_SHARE 0.3
#define LONGEST_NAME 60

static char *
describe_drift (const RsComparison *self, guint experiment)
{
  g_autoptr (GArray) changes = rs_comparison_rank_changes (self, 0, experiment);
  const RsRankChange *most = NULL;
  gboolean is_significant = FALSE;
  for (guint i = 0; i < changes->len; i++) {
    const RsRankChange *change = &g_array_index (changes, RsRankChange, i);
    if (isnan (change->delta))
      continue;
    is_significant |= change->delta != 0 && !(fabs (change->delta) <= change->uncertainty);
    if (most == NULL || fabs (change->delta) > fabs (most->delta))
      most = change;
  }
  const char *base = self->labels[self->baseline];
  if (most == NULL)
    return g_strdup_printf (_ ("“%s” and “%s” have no clock in common."), base,
                            self->labels[experiment]);
  if (!is_significant)
    return g_strdup_printf (_ ("From “%s” to “%s”, no clock drifted by more than its uncertainty."),
                            base, self->labels[experiment]);

  RsUnit unit = self->measure.metric->unit;
  g_autoptr (GString) drift = g_string_new (rs_format_change (most->delta, unit).text);
  if (!isnan (most->uncertainty))
    g_string_append_printf (drift, " ± %s", rs_format (most->uncertainty, unit).text);
  if (self->spec->elapsed > 0)
    g_string_append_printf (drift, _ (", or %s per second"),
                            rs_format_change (most->delta / self->spec->elapsed, unit).text);
  g_autofree char *rank = most->host != NULL ? g_strdup_printf ("%d (%s)", most->rank, most->host)
                                             : g_strdup_printf ("%d", most->rank);
  return g_strdup_printf (_ ("From “%s” to “%s”, the clock of rank %s drifted most: %s."), base,
                          self->labels[experiment], rank, drift->str);
}

/* "+6.4%", followed by the confidence interval if there is one. */
static char *
describe_size (const RsChange *change, const RsMetric *metric)
{
  RsUnit unit = metric->unit;
  if (change->trend == RS_TREND_SAME)
    return g_strdup (rs_trend_word (change->trend, metric).label);
  if (isnan (change->ratio))
    return g_strdup (rs_format_change (change->delta, unit).text);
  RsShortText size = rs_format_growth (change->ratio);
  if (isnan (change->low))
    return g_strdup (size.text);
  return g_strdup_printf (_ ("%s, likely %s to %s"), size.text,
                          rs_format_change (change->low, RS_UNIT_SHARE).text,
                          rs_format_change (change->high, RS_UNIT_SHARE).text);
}

static const RsWaterfallStep *
leading_step (const RsWaterfall *fall)
{
  const RsWaterfallStep *leading = NULL;
  double most = CAUSE_SHARE;
  for (guint i = 0; i < fall->n_steps; i++) {
    double share = (fall->steps[i].end - fall->steps[i].start) / (fall->to - fall->from);
    if (share > most) {
      most = share;
      leading = &fall->steps[i];
    }
  }
  return leading != NULL && leading->kind != NULL ? leading : NULL;
}

static void
append_cause (const RsComparison *self, guint experiment, const RsChange *change, GString *text)
{
  RsUnit unit = self->aligned_runs->time_unit;
  RsWaterfall fall = rs_comparison_waterfall (self, 0, experiment);
  const RsWaterfallStep *step = leading_step (&fall);
  if (step != NULL)
    g_string_append_printf (text, _ (", led by “%s” (%s)"), rs_metric_label (step->kind),
                            rs_format_change (step->end - step->start, unit).text);

  g_autoptr (GArray) movers = rs_comparison_movers (self, 0, experiment, 1);
  const RsRowChange *mover = movers->len > 0 ? &g_array_index (movers, RsRowChange, 0) : NULL;
  if (mover == NULL || mover->row == 0 || mover->change.delta / change->delta < CAUSE_SHARE)
    return;
  const RsInterval *interval = self->aligned_runs->alignment->tree->nodes[mover->row].interval;
  /* In some formats each interval is a kind of time. Naming it again would add nothing. */
  if (step != NULL &&
      (g_strcmp0 (interval->part, step->kind->id) == 0 && !self->measure.run->reclassifiable))
    return;
  g_autofree char *name =
      rs_text_shorten (rs_aligned_runs_name (self->aligned_runs, mover->row), LONGEST_NAME);
  g_string_append_printf (text, _ ("; the own time of %s changed most (%s)"), name,
                          rs_format_change (mover->change.delta, unit).text);
}

static void
append_verdict (const RsComparison *self, RsVerdict verdict, GString *text)
{
  RsShortText limit = rs_format (self->spec->limit, RS_UNIT_SHARE);
  if (verdict == RS_VERDICT_PASS)
    g_string_append_printf (text, _ ("; it passes the limit of %s"), limit.text);
  else if (verdict == RS_VERDICT_FAIL)
    g_string_append_printf (text, _ ("; it fails the limit of %s"), limit.text);
  else if (verdict == RS_VERDICT_INCONCLUSIVE)
    g_string_append_printf (text, _ ("; against the limit of %s this is inconclusive"), limit.text);
  else if (verdict == RS_VERDICT_TOO_FEW_REPEATS)
    g_string_append (text, _ ("; there are too few repeats for a verdict"));
}

/* A run takes as long as its slowest rank. Any other metric is given as in the tables. */
static RsChange
whole_change (const RsComparison *self, guint experiment)
{
  return self->measure.metric->role == RS_ROLE_WALL_TIME
             ? rs_comparison_combined_change (self, 0, experiment)
             : rs_comparison_change (self, 0, experiment);
}

static char *
name_metric (const RsComparison *self)
{
  const RsMetric *metric = self->measure.metric;
  return metric->role != RS_ROLE_WALL_TIME && rs_comparison_gives_means (self, metric)
             ? g_strdup_printf ("%s (%s)", rs_metric_label (metric),
                                rs_comparison_statistic (self, metric))
             : g_strdup (rs_metric_label (metric));
}

static char *
describe_experiment (const RsComparison *self, guint experiment)
{
  const RsMetric *metric = self->measure.metric;
  const char *base = self->labels[self->baseline];
  if (metric->role == RS_ROLE_CLOCK_OFFSET)
    return describe_drift (self, experiment);
  RsChange change = whole_change (self, experiment);
  if (isnan (change.delta))
    return g_strdup_printf (_ ("“%s” and “%s” cannot be compared on “%s”."), base,
                            self->labels[experiment], rs_metric_label (metric));

  GString *text = g_string_new (NULL);
  g_autofree char *size = describe_size (&change, metric);
  g_autofree char *name = name_metric (self);
  RsShortText before = rs_format (change.base.median, metric->unit);
  RsShortText after = rs_format (change.value.median, metric->unit);
  gboolean is_time = metric->role == RS_ROLE_WALL_TIME;
  if (is_time)
    g_string_printf (text, _ ("“%s” takes %s against %s for “%s” (%s)"), self->labels[experiment],
                     after.text, before.text, base, size);
  else
    g_string_printf (text, _ ("%s is %s in “%s” against %s in “%s” (%s)"), name, after.text,
                     self->labels[experiment], before.text, base, size);
  if (change.trend == RS_TREND_NOISE)
    g_string_append (text, _ (", which is within the noise"));
  else if (is_time && change.delta != 0 && change.trend != RS_TREND_SAME)
    append_cause (self, experiment, &change, text);
  append_verdict (self, change.verdict, text);
  return g_string_free (g_string_append (text, C_ ("end of a sentence", ".")), FALSE);
}

char *
rs_comparison_summary (const RsComparison *self)
{
  guint lowest = rs_comparison_first_other (self);
  guint highest = lowest;
  for (guint i = 0; i < self->n_experiments; i++) {
    double delta = whole_change (self, i).delta;
    if (!isnan (delta) && !(delta >= whole_change (self, lowest).delta))
      lowest = i;
    if (!isnan (delta) && !(delta <= whole_change (self, highest).delta))
      highest = i;
  }
  const RsMetric *metric = self->measure.metric;
  if (lowest == highest || metric->role == RS_ROLE_CLOCK_OFFSET)
    return describe_experiment (self, highest);

  RsChange low = whole_change (self, lowest);
  RsChange high = whole_change (self, highest);
  g_autofree char *low_size = describe_size (&low, metric);
  g_autofree char *high_size = describe_size (&high, metric);
  g_autofree char *name = name_metric (self);
  return g_strdup_printf (
      _ ("%s is %s in “%s”, and in the others ranges from %s in “%s” (%s) to %s in “%s” (%s)."),
      name, rs_format (low.base.median, metric->unit).text, self->labels[self->baseline],
      rs_format (low.value.median, metric->unit).text, self->labels[lowest], low_size,
      rs_format (high.value.median, metric->unit).text, self->labels[highest], high_size);
}
