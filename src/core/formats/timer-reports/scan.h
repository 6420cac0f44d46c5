/* Takes the lines of a timer report apart. */
#pragma once

#include <glib.h>

/* Matches the start of the text, after any spaces, against a pattern of the reader's own:
 *
 *   a space   any number of spaces, or none
 *   #         a number, stored through the next `double *` unless that is NULL
 *   ~         a word, which is skipped
 *
 * Returns the text after the match and any spaces, or NULL. Numbers are stored only on a match, and
 * are finite. A NULL text does not match. */
const char *rs_scan (const char *text, const char *pattern, ...);

/* Returns the text after the first occurrence of `mark`, or NULL. */
const char *rs_scan_after (const char *text, const char *mark);

/* Returns a trimmed copy of the text after `mark`, or NULL. The copy ends before `end_mark`, if
 * that is not NULL and is found. */
char *rs_scan_between (const char *text, const char *mark, const char *end_mark);

/* Reads the last `n` words in the first `length` bytes of the text as numbers, with NaN for a word
 * that is not one. Columns are counted from the right because a row's name may contain spaces and
 * digits. Returns the length of the text before those words, without trailing spaces, or -1 if
 * there are too few words. */
gssize rs_scan_columns (const char *text, gsize length, guint n, double *columns);

/* How many of the last words are numbers, up to `most`. */
guint rs_scan_count_columns (const char *text, guint most);

/* Returns a copy of the first `length` bytes, without the spaces or double quotes around them. */
char *rs_scan_name (const char *text, gsize length);

/* Converts a number from a file to a count of at most G_MAXINT. Anything below 1 gives 0. */
guint rs_scan_count (double number);
