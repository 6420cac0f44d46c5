/* Units, and numbers written for people or for programs. */
#pragma once

#include <glib.h>

typedef enum {
  RS_UNIT_NONE, /* a label that happens to be a number: a line, a rank */
  RS_UNIT_SECONDS,
  RS_UNIT_TICKS, /* time on a clock of unknown speed */
  RS_UNIT_COUNT,
  RS_UNIT_BYTES,
  RS_UNIT_BYTES_PER_SECOND,
  RS_UNIT_NUMBER, /* a quantity of no known unit, such as a formula gives */
  RS_UNIT_SHARE,  /* 1 is shown as 100% */
  RS_UNIT_FACTOR, /* 2 is shown as 2.00× */
} RsUnit;

/* A multiple of a unit, such as ms or KiB. A value is shown as value / divisor, followed by
 * `symbol`. */
typedef struct {
  double divisor;
  const char *symbol; /* translated; may be empty */
} RsUnitScale;

/* Chooses the multiple that suits values of that magnitude. */
RsUnitScale rs_unit_scale (RsUnit unit, double magnitude);
gboolean rs_unit_is_time (RsUnit unit);
/* The unit's name for programs, such as "s", "ticks" or "bytes". It is never translated. */
const char *rs_unit_id (RsUnit unit);

/* A string that is returned by value. `rs_format (x, unit).text` is valid only until the end of the
 * statement. */
typedef struct {
  char text[64];
} RsShortText;

/* Formats a value for people, with three digits and in the user's locale: "1.25 s". NaN gives a
 * dash. */
RsShortText rs_format (double value, RsUnit unit);
/* Formats a value so that a column of them lines up: seconds have six decimals and no unit, and
 * counts and sizes have all their digits. */
RsShortText rs_format_fixed (double value, RsUnit unit);
/* Formats a change, with its sign: "+1.25 s". */
RsShortText rs_format_change (double value, RsUnit unit);
/* Formats the ratio of a new value to an old one: "+25.0%", or "15.4×" from ten times upwards. */
RsShortText rs_format_growth (double ratio);
/* Formats a value with nine digits in its base unit, for tooltips: "1.25297213 s". */
RsShortText rs_format_precise (double value, RsUnit unit);
/* Formats a value for programs, as text that reads back as the same double in any locale. NaN gives
 * an empty string. */
RsShortText rs_format_exact (double value);

/* A comparison for sorting, in which NaN comes before every number. */
int rs_compare_numbers (double a, double b);
