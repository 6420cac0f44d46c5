/* The words for statuses, verdicts and trends. */
#include "core/analysis/compare/compare.h"

#include <glib/gi18n-lib.h>
#include <math.h>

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

RsShortText
rs_change_format (const RsChange *change, const RsMetric *metric)
{
  const char *word = NULL;
  if (change->status != RS_STATUS_MATCHED)
    word = rs_status_word (change->status).label;
  else if (change->trend == RS_TREND_SAME || change->trend == RS_TREND_NOISE ||
           isnan (change->ratio))
    word = rs_trend_word (change->trend, metric).label;
  RsShortText text = rs_format_growth (change->ratio);
  if (word != NULL)
    g_strlcpy (text.text, word, sizeof text.text);
  return text;
}
