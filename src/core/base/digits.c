#include "core/base/digits.h"

#include <math.h>
#include <string.h>

#define MOST_DIGITS 17
#define FEWEST_DIGITS 15
#define MANTISSA_BITS 53

static const guint64 tens[] = { 1, 10, 100, 1000, 10000, 100000, 1000000 };

/* Writes at least `least` digits, padded with leading zeros. */
static inline char *
write_digits (char *out, guint64 number, guint least)
{
  guint n = least;
  for (guint64 bound = tens[least]; number >= bound && n < 19; bound *= 10)
    n++;
  out[n] = '\0';
  for (char *at = out + n; at > out; number /= 10)
    *--at = (char) ('0' + number % 10);
  return out + n;
}

char *
rs_digits_whole (char *out, gint64 number)
{
  if (number < 0)
    *out++ = '-';
  return write_digits (out, number < 0 ? -(guint64) number : (guint64) number, 1);
}

char *
rs_digits_fixed (char *out, double value, guint decimals, const char *point)
{
  double size = fabs (value);
  guint64 whole = (guint64) size;
  double scaled = (size - (double) whole) * (double) tens[decimals];
  guint64 fraction = (guint64) scaled;
  double rest = scaled - (double) fraction - 0.5;
  /* The multiplication may have rounded to exactly one half, so fma recovers its error. A value
   * that really is halfway rounds to the even digit, as in printf. */
  if (rest == 0)
    rest = fma (size - (double) whole, (double) tens[decimals], -scaled);
  fraction += rest > 0 || (rest == 0 && (decimals > 0 ? fraction : whole) % 2 == 1);
  if (fraction == tens[decimals]) {
    whole++;
    fraction = 0;
  }
  if (value < 0)
    *out++ = '-';
  out = write_digits (out, whole, 1);
  if (decimals == 0)
    return out;
  while (*point != '\0')
    *out++ = *point++;
  return write_digits (out, fraction, decimals);
}

static char *
write_by_printf (char *out, double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (out, 32, formats[i], value), NULL) == value)
      break;
  return out + strlen (out);
}

#ifdef __SIZEOF_INT128__

__extension__ typedef unsigned __int128 Wide;

/* Lays out a number as "%g" does. `digits` holds its 17 significant digits, and `exponent` is the
 * decimal exponent of the first one. */
static char *
write_like_g (char *out, guint64 digits, int exponent)
{
  char text[24];
  char *end = write_digits (text, digits, 1);
  exponent += (int) (end - text) - MOST_DIGITS;
  while (end > text + 1 && end[-1] == '0')
    *--end = '\0';
  if (exponent < -4) {
    *out++ = text[0];
    out = text[1] != '\0' ? g_stpcpy (g_stpcpy (out, "."), text + 1) : out;
    return write_digits (g_stpcpy (out, "e-"), (guint64) -exponent, 2);
  }
  if (exponent < 0)
    return g_stpcpy (mempcpy (out, "0.000", (gsize) (1 - exponent)), text);
  out = mempcpy (out, text, (gsize) exponent + 1);
  return g_stpcpy (g_stpcpy (out, "."), text + exponent + 1);
}

/* Writes a number from 1e-14 to 1e14 that is not whole. In that range the mantissa times a power of
 * five fits in 128 bits, so integer arithmetic finds the digits exactly. */
static char *
write_fraction (char *out, double value)
{
  int binary_exponent = 0;
  guint64 mantissa = (guint64) (frexp (value, &binary_exponent) * (double) (1ULL << MANTISSA_BITS));
  /* The estimate is the decimal exponent, or one less. */
  int exponent = (int) floor ((binary_exponent - 1) * G_LOG_2_BASE_10);
  Wide gap = 1;
  for (int i = exponent; i < MOST_DIGITS - 1; i++)
    gap *= 5;
  int shift = MANTISSA_BITS - binary_exponent - (MOST_DIGITS - 1 - exponent);
  if ((mantissa * gap) >> shift >= G_GUINT64_CONSTANT (100000000000000000)) {
    exponent++;
    gap /= 5;
    shift++;
  }

  /* `exact` is the value, and `gap` is the distance to the next double, both in units of 2^-shift
   * of the 17th digit. A rounded value reads back exactly if it is off by less than half the
   * gap. */
  Wide exact = mantissa * gap;
  guint64 digits = 0;
  for (guint n = FEWEST_DIGITS; n <= MOST_DIGITS; n++) {
    guint64 unit = tens[MOST_DIGITS - n];
    guint64 kept = (guint64) (exact >> shift) / unit;
    Wide below = exact - ((Wide) (kept * unit) << shift);
    Wide above = ((Wide) unit << shift) - below;
    gboolean rounds_up = above < below || (above == below && kept % 2 == 1);
    digits = (kept + (rounds_up ? 1 : 0)) * unit;
    /* Below a power of two, doubles lie twice as close. */
    guint parts = !rounds_up && mantissa == 1ULL << (MANTISSA_BITS - 1) ? 4 : 2;
    if (parts * (rounds_up ? above : below) < gap)
      break;
  }
  return write_like_g (out, digits, exponent);
}

#else
#define write_fraction write_by_printf
#endif

char *
rs_digits_exact (char *out, double value)
{
  double size = fabs (value);
  if (size < 1e15 && value == (double) (gint64) value)
    return rs_digits_whole (out, (gint64) value);
  if (size < 1e-14 || size > 1e14)
    return write_by_printf (out, value);
  if (value < 0)
    *out++ = '-';
  return write_fraction (out, size);
}
