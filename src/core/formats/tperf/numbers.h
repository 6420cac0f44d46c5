/* Reads the numbers after a tperf header, which make up nearly all of the file.
 *
 * If the file's last word has no white space after it, it may have been cut off. It is therefore
 * not returned with the other words. It is called the *tail*, and the caller decides whether to
 * trust it. */
#pragma once

#include "core/formats/reading.h"

typedef struct _RsTperfNumbers RsTperfNumbers;

/* Continues after the line that `lines` last returned. `lines` must outlive the result. */
RsTperfNumbers *rs_tperf_numbers_new (RsLines *lines);
void rs_tperf_numbers_free (RsTperfNumbers *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTperfNumbers, rs_tperf_numbers_free)

/* Reads up to n unsigned integers. Returns how many, fewer only at the end, or -1 on error. */
gssize rs_tperf_numbers_read (RsTperfNumbers *self, guint64 *values, gsize n, GError **error);

/* Sets *word to a new string, or to NULL at the end. */
gboolean rs_tperf_numbers_read_word (RsTperfNumbers *self, char **word, GError **error);

/* Once the end is reached: the tail, or NULL when there is none. */
const char *rs_tperf_numbers_tail (const RsTperfNumbers *self);

/* These set an error that gives the line of the last word read, and return FALSE. */
gboolean rs_tperf_numbers_fail (const RsTperfNumbers *self, const char *expected, const char *found,
                                GError **error);
gboolean rs_tperf_numbers_fail_on_value (const RsTperfNumbers *self, const char *expected,
                                         guint64 found, GError **error);

/* `expected` is translated; `found` is the file's text, or NULL for its end. */
gboolean rs_tperf_fail_on_line (guint64 line, const char *expected, const char *found,
                                GError **error);

/* Returns NaN unless the whole text is a finite decimal number. */
double rs_tperf_parse_number (const char *text);
/* Parses a whole number, which may be written with an exponent, as in 1.5e+09. */
gboolean rs_tperf_parse_integer (const char *text, guint64 *value);
