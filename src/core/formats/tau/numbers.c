#include "core/formats/tau/numbers.h"

#include <math.h>

/* A double holds any whole number of this many digits exactly. */
#define EXACT_DIGITS 15

static gboolean
ends_number (char next)
{
  return next == '\0' || g_ascii_isspace (next);
}

gboolean
rs_tau_read_number (const char **text, double *number)
{
  const char *start = *text;
  while (g_ascii_isspace (*start))
    start++;

  /* Nearly all numbers in a profile are integers, and strtod is slow, so those are read
   * directly. */
  const char *end = start;
  gint64 whole = 0;
  while (g_ascii_isdigit (*end) && end - start < EXACT_DIGITS)
    whole = whole * 10 + (*end++ - '0');
  *number = ends_number (*end) ? (double) whole : g_ascii_strtod (start, (char **) &end);
  if (end == start || !ends_number (*end) || !isfinite (*number))
    return FALSE;
  *text = end;
  return TRUE;
}
