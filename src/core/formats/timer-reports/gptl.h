/* What GPTL's two kinds of report share. */
#pragma once

#include <glib/gi18n-lib.h>

#include "core/formats/reading.h"
#include "core/formats/timer-reports/time-classes.h"

#define RS_GPTL_NO_EFFICIENCY                                                                      \
  N_ ("Messages that have no timer of their own look like computation to GPTL.")

/* Guesses a timer's class from words in its name, ignoring letter case. */
RsTimeClass rs_gptl_class_of (const char *name, RsTimeClass otherwise);

/* The number of ranks if the line is one that states it, or else 0. */
guint rs_gptl_read_rank_count (const char *text);

/* Starts an RsTimerLog that reads the trees of one run from several files. `rank_count` is 0 when
 * unknown. */
gpointer rs_gptl_trees_start (RsReading *reading, const RsSource *source, guint rank_count);
/* Call this before each file's lines. `rank` is used unless the file itself names a rank. */
void rs_gptl_trees_begin_file (gpointer state, int rank);
