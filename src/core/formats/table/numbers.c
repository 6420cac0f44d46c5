#include "core/formats/table/numbers.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define NARROW_SPACE "\xE2\x80\xAF"

/* Returns the length of the thousands separator at the start of the text, or 0 if there is none. */
static gsize
measure_gap (const char *text, char other_mark)
{
  return g_str_has_prefix (text, NARROW_SPACE)
             ? strlen (NARROW_SPACE)
             : *text == other_mark || *text == ' ' || *text == '\'';
}

/* NaN if the text is no number with that decimal mark. */
static double
read_with (const char *text, char mark, char other_mark)
{
  char plain[G_ASCII_DTOSTR_BUF_SIZE * 4];
  if (strlen (text) >= sizeof plain)
    return NAN;
  const char *first = text + (*text == '+' || *text == '-');
  gsize n_digits = strspn (first, DIGITS);
  const char *at = first + n_digits;
  char *to = mempcpy (plain, text, (gsize) (at - text));
  gboolean may_have_groups = n_digits >= 1 && n_digits <= 3 && *first != '0';
  for (gsize gap; may_have_groups && (gap = measure_gap (at, other_mark)) > 0; at += gap + 3) {
    if (strspn (at + gap, DIGITS) != 3)
      return NAN;
    to = mempcpy (to, at + gap, 3);
  }
  if (*at == mark) {
    gsize n_decimals = strspn (++at, DIGITS);
    *to++ = '.';
    to = mempcpy (to, at, n_decimals);
    at += n_decimals;
    n_digits += n_decimals;
  }
  /* Fortran writes its exponents with D. */
  if (n_digits == 0 || (*at != '\0' && strchr ("eEdD", *at) == NULL))
    return NAN;
  g_strlcpy (to, at, sizeof plain - (gsize) (to - plain));
  *to = *at != '\0' ? 'e' : '\0';
  char *end = NULL;
  double value = g_ascii_strtod (plain, &end);
  return *end == '\0' && isfinite (value) ? value : NAN;
}

RsWrittenNumber
rs_written_number_read (const char *text)
{
  RsWrittenNumber self = { 0, read_with (text, '.', ','), read_with (text, ',', '.') };
  /* Nobody groups the digits of a number that has an exponent. */
  if (!isnan (self.with_point) && !isnan (self.with_comma) && strpbrk (text, "eEdD") != NULL)
    *(strchr (text, '.') != NULL ? &self.with_comma : &self.with_point) = NAN;
  self.marks =
      (isnan (self.with_point) ? 0 : RS_MARK_POINT) | (isnan (self.with_comma) ? 0 : RS_MARK_COMMA);
  return self;
}
