/* Reads a job's output as its ranks printed it: without the launcher's prefixes, and with the
 * pieces of each line joined again. */
#pragma once

#include "core/formats/reader.h"

typedef struct {
  char *text;          /* may be changed */
  int rank;            /* from the prefix, or RS_UNKNOWN_RANK */
  guint64 number;      /* of the file's line on which it ends */
  gboolean terminated; /* FALSE when it may have been cut off */
} RsLogLine;

typedef gboolean (*RsLogLineFunc) (const RsLogLine *line, gpointer data, GError **error);

/* Any text may hold a result. */
RsClaim rs_job_log_claim (const RsSource *source);

gboolean rs_job_log_scan (RsReading *reading, const RsSource *source, RsLogLineFunc func,
                          gpointer data, GError **error);

typedef struct {
  double value; /* NaN for inf and nan */
  gboolean undefined;
  guint decimals;
  guint exponent_digits;
} RsLogNumber;

/* Reads a number as printf writes it in any locale, after any spaces. Returns the text that
 * follows it, or NULL when there is no number. */
const char *rs_job_log_number (const char *text, RsLogNumber *number);

/* Makes room for item `length` of an array that only this function has resized. */
gboolean rs_job_log_grow (gpointer *items, guint length, gsize item_size, GError **error);
