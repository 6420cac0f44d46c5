/* Numbers in the lines of a job log, and the arrays that collect them. */
#pragma once

#include <glib.h>

typedef struct {
  double value; /* NaN for inf and nan */
  gboolean undefined;
  guint decimals;
  guint exponent_digits;
} RsLogNumber;

/* Reads a number as printf writes it in any locale, after any spaces. Returns the text that
 * follows it, or NULL when there is no number. */
const char *rs_log_number_read (const char *text, RsLogNumber *number);

/* Makes room to append an item to an array that has `length` items. The capacity is not stored: it
 * doubles whenever `length` is a power of two, so no other code may resize the array. */
gboolean rs_log_records_grow (gpointer *items, guint length, gsize item_size, GError **error);
