/* Writes decimal numbers without printf, which would take most of the time needed to write a large
 * table. Each function writes at `out`, adds a NUL, and returns a pointer to that NUL. */
#pragma once

#include <glib.h>

char *rs_digits_whole (char *out, gint64 number);

/* Writes what "%.*f" would, with `point` as the decimal separator. `decimals` must be at most 6,
 * and the magnitude of the value must be below 1e12. */
char *rs_digits_fixed (char *out, double value, guint decimals, const char *point);

/* Writes the first of "%.15g", "%.16g" and "%.17g" that reads back as the same double. `out` needs
 * room for 32 bytes. */
char *rs_digits_exact (char *out, double value);
