#include "core/base/units.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <math.h>

#include "core/base/digits.h"

/* A smaller value is taken to be a rounding error from a subtraction, and is shown as 0. */
#define ROUNDING_NOISE 5e-13
#define NO_VALUE "–"

static RsUnitScale
binary_scale (const char *const symbols[5], double magnitude)
{
  RsUnitScale scale = { 1, _ (symbols[0]) };
  for (guint i = 1; i < 5 && magnitude >= 1024 * scale.divisor; i++)
    scale = (RsUnitScale){ 1024 * scale.divisor, _ (symbols[i]) };
  return scale;
}

static RsUnitScale
seconds_scale (double magnitude)
{
  /* A value such as 999.6 ms would round to 1000 ms, so it is shown as 1.00 s. */
  if (magnitude >= 0.9995 || magnitude == 0)
    return (RsUnitScale){ 1, C_ ("seconds", "s") };
  if (magnitude >= 0.9995e-3)
    return (RsUnitScale){ 1e-3, _ ("ms") };
  if (magnitude >= 0.9995e-6)
    return (RsUnitScale){ 1e-6, _ ("µs") };
  return (RsUnitScale){ 1e-9, _ ("ns") };
}

/* No count takes more than seven characters: 999,999 is followed by 1.00 M. */
static RsUnitScale
count_scale (double magnitude)
{
  if (magnitude < 999999.5)
    return (RsUnitScale){ 1, "" };
  if (magnitude < 999.5e6)
    return (RsUnitScale){ 1e6, C_ ("10^6", "M") };
  if (magnitude < 999.5e9)
    return (RsUnitScale){ 1e9, C_ ("10^9", "G") };
  if (magnitude < 999.5e12)
    return (RsUnitScale){ 1e12, C_ ("10^12", "T") };
  return (RsUnitScale){ 1e15, C_ ("10^15", "P") };
}

RsUnitScale
rs_unit_scale (RsUnit unit, double magnitude)
{
  static const char *const sizes[] = { N_ ("B"), N_ ("KiB"), N_ ("MiB"), N_ ("GiB"), N_ ("TiB") };
  static const char *const rates[] = { N_ ("B/s"), N_ ("KiB/s"), N_ ("MiB/s"), N_ ("GiB/s"),
                                       N_ ("TiB/s") };

  magnitude = fabs (magnitude);
  switch (unit) {
  case RS_UNIT_SECONDS:
    return seconds_scale (magnitude);
  case RS_UNIT_TICKS:
    if (magnitude >= 1e6)
      return (RsUnitScale){ 1e6, _ ("million ticks") };
    return (RsUnitScale){ 1, _ ("ticks") };
  case RS_UNIT_COUNT:
  case RS_UNIT_NUMBER:
    return count_scale (magnitude);
  case RS_UNIT_BYTES:
    return binary_scale (sizes, magnitude);
  case RS_UNIT_BYTES_PER_SECOND:
    return binary_scale (rates, magnitude);
  case RS_UNIT_SHARE:
    return (RsUnitScale){ 0.01, "%" };
  case RS_UNIT_FACTOR:
    return (RsUnitScale){ 1, "×" };
  case RS_UNIT_NONE:
    break;
  }
  return (RsUnitScale){ 1, "" };
}

gboolean
rs_unit_is_time (RsUnit unit)
{
  return unit == RS_UNIT_SECONDS || unit == RS_UNIT_TICKS;
}

const char *
rs_unit_id (RsUnit unit)
{
  static const char *const ids[] = {
    [RS_UNIT_NONE] = "",       [RS_UNIT_SECONDS] = "s",     [RS_UNIT_TICKS] = "ticks",
    [RS_UNIT_COUNT] = "count", [RS_UNIT_BYTES] = "bytes",   [RS_UNIT_BYTES_PER_SECOND] = "bytes/s",
    [RS_UNIT_SHARE] = "share", [RS_UNIT_FACTOR] = "factor", [RS_UNIT_NUMBER] = "",
  };
  return ids[unit];
}

static const char *
symbol_gap (RsUnit unit, RsUnitScale scale)
{
  return unit == RS_UNIT_SHARE || unit == RS_UNIT_FACTOR || scale.symbol[0] == '\0' ? "" : " ";
}

static int
decimals_for (double shown, RsUnit unit, RsUnitScale scale)
{
  double size = fabs (shown);
  if (unit == RS_UNIT_SHARE)
    return size >= 999.5 ? 0 : 1;
  gboolean counts = unit != RS_UNIT_SECONDS && unit != RS_UNIT_FACTOR && scale.divisor == 1;
  if (size == 0 || size >= 99.95 || (counts && fabs (shown - round (shown)) < 1e-6))
    return 0;
  /* A mean of counts may have a fraction, which is only worth showing below 10. */
  if (unit == RS_UNIT_COUNT && counts && size >= 0.995)
    return size >= 9.95 ? 0 : 1;
  if (size >= 9.995)
    return 1;
  return size >= 0.1 ? 2 : 3;
}

static RsShortText
write_number (double shown, int decimals, const char *gap, const char *symbol)
{
  RsShortText out;
  if (fabs (shown) >= 999 && nl_langinfo (THOUSEP)[0] != '\0') {
    g_snprintf (out.text, sizeof out.text, "%'.*f%s%s", decimals, shown, gap, symbol);
    return out;
  }
  char *end = rs_digits_fixed (out.text, shown, (guint) decimals, nl_langinfo (RADIXCHAR));
  if (symbol[0] != '\0') {
    end = g_stpcpy (end, gap);
    g_strlcpy (end, symbol, sizeof out.text - (gsize) (end - out.text));
  }
  return out;
}

RsShortText
rs_format (double value, RsUnit unit)
{
  RsShortText out = { NO_VALUE };
  if (!isfinite (value))
    return out;
  /* This also turns -0 into 0. */
  if (fabs (value) < ROUNDING_NOISE)
    value = 0;

  RsUnitScale scale = rs_unit_scale (unit, value);
  double shown = value / scale.divisor;
  const char *gap = symbol_gap (unit, scale);
  if (unit == RS_UNIT_NONE && fabs (value) < 1e15 && value == (double) (gint64) value)
    rs_digits_whole (out.text, (gint64) value);
  else if (unit == RS_UNIT_NONE)
    g_snprintf (out.text, sizeof out.text, "%.15g", value);
  else if (fabs (shown) >= 1e10 || (unit == RS_UNIT_NUMBER && fabs (shown) < 0.1))
    g_snprintf (out.text, sizeof out.text, "%.3g%s%s", shown, gap, scale.symbol);
  else
    return write_number (shown, decimals_for (shown, unit, scale), gap, scale.symbol);
  return out;
}

RsShortText
rs_format_fixed (double value, RsUnit unit)
{
  if (unit == RS_UNIT_SECONDS && fabs (value) < 1e12) {
    RsShortText out;
    rs_digits_fixed (out.text, fabs (value) < 5e-7 ? 0 : value, 6, nl_langinfo (RADIXCHAR));
    return out;
  }
  if (unit == RS_UNIT_SHARE && fabs (value) < 1e9)
    return write_number (100 * value, 2, "", "%");
  if (unit == RS_UNIT_COUNT && fabs (value) < 1e12)
    return write_number (
        value, fabs (value - nearbyint (value)) < 1e-6 || fabs (value) >= 100 ? 0 : 2, "", "");
  if ((unit == RS_UNIT_BYTES || unit == RS_UNIT_COUNT) && fabs (value) < 1e15)
    return rs_format_precise (round (value), unit);
  return rs_format (value, unit);
}

RsShortText
rs_format_change (double value, RsUnit unit)
{
  RsShortText size = rs_format (fabs (value), unit);
  if (!isfinite (value) || fabs (value) < ROUNDING_NOISE)
    return size;
  RsShortText out;
  g_snprintf (out.text, sizeof out.text, "%s%.58s", value > 0 ? "+" : "−", size.text);
  return out;
}

RsShortText
rs_format_growth (double ratio)
{
  return ratio >= 10 ? rs_format (ratio, RS_UNIT_FACTOR)
                     : rs_format_change (ratio - 1, RS_UNIT_SHARE);
}

RsShortText
rs_format_precise (double value, RsUnit unit)
{
  RsShortText out = { NO_VALUE };
  if (!isfinite (value))
    return out;
  RsUnitScale scale = rs_unit_scale (unit, 1);
  double shown =
      rs_unit_is_time (unit) && fabs (value) < ROUNDING_NOISE ? 0 : value / scale.divisor;
  int digits = unit == RS_UNIT_SHARE || unit == RS_UNIT_FACTOR ? 6 : 9;
  g_snprintf (out.text, sizeof out.text, "%'.*g%s%s", shown == floor (shown) ? 15 : digits, shown,
              symbol_gap (unit, scale), scale.symbol);
  return out;
}

RsShortText
rs_format_exact (double value)
{
  RsShortText out;
  out.text[0] = '\0';
  if (isfinite (value))
    rs_digits_exact (out.text, value);
  return out;
}

int
rs_compare_numbers (double a, double b)
{
  if (isnan (a) || isnan (b))
    return (isnan (b) ? 1 : 0) - (isnan (a) ? 1 : 0);
  return (a > b) - (a < b);
}
