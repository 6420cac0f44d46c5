/* A fast path for what makes up nearly all of a tperf file: lines of 1 to 16 digits that end in LF.
 * It uses SSE2, and reads nothing on other processors than x86-64. */
#pragma once

#include <glib.h>

/* Reads up to `n` such lines after the LF at `at`, and returns how many it read. It may stop at any
 * line, even the first, and the caller then reads on from at + *length, the LF after the last line
 * read. It accesses only the bytes in [start, end). */
gsize rs_tperf_scan_digit_lines (const char *start, const char *at, const char *end,
                                 guint64 *values, gsize n, gsize *length);
