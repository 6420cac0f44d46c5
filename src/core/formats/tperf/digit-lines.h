/* A short cut for what nearly all of a tperf file is: lines of 1 to 16 digits, ended by LF. */
#pragma once

#include <glib.h>

/* Reads up to `n` such lines after the LF at `at`, and returns how many. It may stop anywhere, also
 * at once; at + *length is then the LF that ends the last one. Looks only at start to end - 1. */
gsize rs_tperf_scan_digit_lines (const char *start, const char *at, const char *end,
                                 guint64 *values, gsize n, gsize *length);
