/* Reads the figures of Rankscope's own report back from its text. */
#pragma once

#include <glib.h>

/* From "INTERVAL|TABLE|ROW|COLUMN" to the cell's text. A GPU's table is "GPU 1, rank 1", and its
 * rows go by their number, from 0. "INTERVAL" alone gives the line under the interval's title. The
 * tables before the first interval have -1. */
GHashTable *rs_read_report (const char *text);

/* In seconds, bytes or shares of 1. */
double rs_read_report_number (const char *cell);
