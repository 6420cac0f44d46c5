#include "core/analysis/compare/compare.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/compare/compare-notes.h"
#include "core/analysis/compare/labels.h"
#include "core/model/error.h"
#include "core/model/text.h"

RsComparisonSpec *
rs_comparison_spec_new (void)
{
  RsComparisonSpec *self = g_new0 (RsComparisonSpec, 1);
  self->entries = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_entry_free);
  self->limit = RS_DEFAULT_LIMIT;
  return self;
}

void
rs_comparison_spec_free (RsComparisonSpec *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->entries);
  g_free (self->metric);
  g_free (self);
}

RsEntry *
rs_comparison_spec_add (RsComparisonSpec *self, const char *label)
{
  RsEntry *entry = rs_entry_new (label);
  g_ptr_array_add (self->entries, entry);
  return entry;
}

RsComparisonSpec *
rs_comparison_spec_copy (const RsComparisonSpec *spec)
{
  RsComparisonSpec *copy = rs_comparison_spec_new ();
  copy->baseline = spec->baseline;
  copy->metric = g_strdup (spec->metric);
  copy->limit = spec->limit;
  copy->elapsed = spec->elapsed;
  for (guint i = 0; i < spec->entries->len; i++) {
    const RsEntry *entry = spec->entries->pdata[i];
    RsEntry *twin = rs_comparison_spec_add (copy, entry->label);
    for (guint repeat = 0; repeat < entry->runs->len; repeat++)
      rs_entry_add_run (twin, rs_entry_run (entry, repeat));
  }
  return copy;
}

static gboolean
find_measure (const RsComparisonSpec *spec, RsMeasure *measure, GError **error)
{
  if (spec->entries->len < 2 || spec->baseline >= spec->entries->len)
    return rs_fail (error, RS_ERROR_USAGE, _ ("a comparison needs a baseline and another run"));
  for (guint i = 0; i < spec->entries->len; i++)
    if (((const RsEntry *) spec->entries->pdata[i])->runs->len == 0)
      return rs_fail (error, RS_ERROR_USAGE, _ ("entry %u of the comparison has no run"), i + 1);

  const RsRun *run = rs_entry_run (spec->entries->pdata[spec->baseline], 0);
  *measure = (RsMeasure){ run, spec->metric != NULL ? rs_run_find_metric (run, spec->metric)
                                                    : rs_run_main_metric (run) };
  if (measure->metric != NULL)
    return TRUE;
  g_autofree char *name = rs_text_printable (run->name);
  g_autofree char *id = rs_text_printable (spec->metric != NULL ? spec->metric : "time");
  return rs_fail (error, RS_ERROR_USAGE, _ ("the baseline, %s, has no metric “%s”"), name, id);
}

RsComparison *
rs_comparison_new (const RsComparisonSpec *spec, GError **error)
{
  RsMeasure measure = { 0 };
  if (!find_measure (spec, &measure, error))
    return NULL;

  RsComparison *self = g_new0 (RsComparison, 1);
  g_ref_count_init (&self->refs);
  self->spec = rs_comparison_spec_copy (spec);
  self->lineup = rs_lineup_new (self->spec->entries, spec->baseline);
  self->n_entries = spec->entries->len;
  self->n_rows = self->lineup->alignment->n_rows;
  self->baseline = spec->baseline;
  self->labels = rs_label_entries (self->spec->entries);
  RsPlainLocale plain = rs_plain_locale_enter ();
  self->plain_labels = rs_label_entries (self->spec->entries);
  rs_plain_locale_leave (&plain);
  self->measure = measure;
  self->unlike_baseline = g_new0 (gboolean, self->n_entries);
  self->notes = rs_comparison_write_notes (self, self->unlike_baseline);
  self->whole_run = g_new0 (RsChange, self->n_entries);
  for (guint i = 0; i < self->n_entries; i++)
    self->whole_run[i] = rs_comparison_change_in (self, 0, i, measure);
  return self;
}

RsComparison *
rs_comparison_ref (RsComparison *self)
{
  g_ref_count_inc (&self->refs);
  return self;
}

void
rs_comparison_unref (RsComparison *self)
{
  if (self == NULL || !g_ref_count_dec (&self->refs))
    return;
  g_free (self->whole_run);
  g_free (self->unlike_baseline);
  g_strfreev (self->notes);
  g_strfreev (self->labels);
  g_strfreev (self->plain_labels);
  rs_lineup_free (self->lineup);
  rs_comparison_spec_free (self->spec);
  g_free (self);
}

static RsStatus
status_of (const RsComparison *self, guint row, guint entry)
{
  gboolean in_base = rs_lineup_interval (self->lineup, row, self->baseline) != NULL;
  if (rs_lineup_interval (self->lineup, row, entry) != NULL)
    return in_base ? RS_STATUS_MATCHED : RS_STATUS_ADDED;
  return in_base ? RS_STATUS_REMOVED : RS_STATUS_ABSENT;
}

static RsVerdict
verdict_of (const RsChange *change, const RsMetric *metric, double limit)
{
  if (isnan (change->ratio) || (change->base.n == 1 && change->value.n == 1))
    return RS_VERDICT_NONE;
  if (!rs_enough_repeats (change->base.n, change->value.n))
    return RS_VERDICT_TOO_FEW_REPEATS;
  gboolean reversed = rs_metric_more_is_better (metric);
  if ((reversed ? -change->low : change->high) < limit)
    return RS_VERDICT_PASS;
  return (reversed ? -change->high : change->low) > limit ? RS_VERDICT_FAIL
                                                          : RS_VERDICT_INCONCLUSIVE;
}

static RsTrend
trend_of (const RsChange *change, const RsMetric *metric)
{
  if (isnan (change->delta) || rs_metric_is (metric, RS_METRIC_SIGNED))
    return RS_TREND_NONE;
  const RsRepeats *base = &change->base;
  const RsRepeats *value = &change->value;
  if (change->delta == 0 && !(base->min < base->max) && !(value->min < value->max))
    return RS_TREND_SAME;
  if (isnan (change->low) ? value->min <= base->max && base->min <= value->max
                          : change->low <= 0 && change->high >= 0)
    return RS_TREND_NOISE;
  return (change->delta > 0) != rs_metric_more_is_better (metric) ? RS_TREND_WORSE
                                                                  : RS_TREND_BETTER;
}

RsChange
rs_comparison_change_in (const RsComparison *self, guint row, guint entry, RsMeasure measure)
{
  g_autoptr (GArray) base = rs_lineup_samples (self->lineup, row, self->baseline, measure, FALSE);
  g_autoptr (GArray) samples = rs_lineup_samples (self->lineup, row, entry, measure, FALSE);
  RsChange change = { .status = status_of (self, row, entry),
                      .base = rs_repeats_of (base),
                      .value = rs_repeats_of (samples) };
  change.delta = change.ratio = change.low = change.high = NAN;
  if (entry == self->baseline || measure.metric == NULL)
    return change;

  /* Code that is not there takes no time, but it has no efficiency of zero. */
  guint lacking = change.status == RS_STATUS_ADDED ? self->baseline : entry;
  gboolean has_metric =
      rs_measure_find (measure, rs_entry_run (rs_lineup_entry (self->lineup, lacking), 0)) != NULL;
  double missing = has_metric && !rs_metric_more_is_better (measure.metric) ? 0 : NAN;
  change.delta = (change.status == RS_STATUS_REMOVED ? missing : change.value.median) -
                 (change.status == RS_STATUS_ADDED ? missing : change.base.median);
  if (change.base.median > 0 && isfinite (change.value.median / change.base.median) &&
      !rs_metric_is (measure.metric, RS_METRIC_SIGNED)) {
    change.ratio = change.value.median / change.base.median;
    rs_change_interval (base, samples, &change.low, &change.high);
  }
  change.verdict = verdict_of (&change, measure.metric, self->spec->limit);
  if (self->unlike_baseline[entry] &&
      (change.verdict == RS_VERDICT_PASS || change.verdict == RS_VERDICT_FAIL))
    change.verdict = RS_VERDICT_INCONCLUSIVE;
  change.trend = trend_of (&change, measure.metric);
  return change;
}

RsChange
rs_comparison_change (const RsComparison *self, guint row, guint entry)
{
  return row == 0 ? self->whole_run[entry]
                  : rs_comparison_change_in (self, row, entry, self->measure);
}

GPtrArray *
rs_comparison_list_metrics (const RsComparison *self)
{
  GPtrArray *metrics = g_ptr_array_new ();
  const RsRun *run = self->measure.run;
  for (guint i = 0; i < run->metrics.n; i++) {
    RsMeasure measure = { run, run->metrics.items[i] };
    gboolean shared = measure.metric == self->measure.metric;
    for (guint entry = 0; !shared && entry < self->n_entries; entry++)
      shared = entry != self->baseline &&
               rs_measure_find (measure, rs_entry_run (rs_lineup_entry (self->lineup, entry), 0));
    if (shared)
      g_ptr_array_add (metrics, run->metrics.items[i]);
  }
  return metrics;
}

guint
rs_comparison_first_other (const RsComparison *self)
{
  return self->baseline == 0 ? 1 : 0;
}

static RsWord
translate (RsWord word)
{
  return (RsWord){ word.id, word.label != NULL ? _ (word.label) : NULL };
}

RsWord
rs_status_word (RsStatus status)
{
  static const RsWord words[] = {
    [RS_STATUS_MATCHED] = { "matched", N_ ("matched") },
    [RS_STATUS_ADDED] = { "added", N_ ("added") },
    [RS_STATUS_REMOVED] = { "removed", N_ ("removed") },
  };
  return translate (words[status]);
}

RsWord
rs_verdict_word (RsVerdict verdict)
{
  static const RsWord words[] = {
    [RS_VERDICT_PASS] = { "pass", N_ ("pass") },
    [RS_VERDICT_FAIL] = { "fail", N_ ("fail") },
    [RS_VERDICT_INCONCLUSIVE] = { "inconclusive", N_ ("inconclusive") },
    [RS_VERDICT_TOO_FEW_REPEATS] = { "too_few_repeats", N_ ("too few repeats") },
  };
  return translate (words[verdict]);
}

RsWord
rs_trend_word (RsTrend trend, const RsMetric *metric)
{
  static const RsWord words[] = {
    [RS_TREND_SAME] = { "same", N_ ("same") },
    [RS_TREND_NOISE] = { "noise", N_ ("noise") },
    [RS_TREND_WORSE] = { "slower", N_ ("slower") },
    [RS_TREND_BETTER] = { "faster", N_ ("faster") },
  };
  if ((trend != RS_TREND_WORSE && trend != RS_TREND_BETTER) || rs_unit_is_time (metric->unit) ||
      metric->unit == RS_UNIT_BYTES_PER_SECOND)
    return translate (words[trend]);
  return (trend == RS_TREND_BETTER) == rs_metric_more_is_better (metric)
             ? (RsWord){ "higher", _ ("higher") }
             : (RsWord){ "lower", _ ("lower") };
}
