/* Experiment folders: the files that Score-P and Scalasca write about one run, and its name. */
#pragma once

#include "core/formats/reading.h"

/* Whether the file lies in a folder and only merges the runs in the subfolders beside it. */
gboolean rs_cube_experiment_merges_subfolders (const RsSource *source);

/* Returns a key that is equal for all the files of one experiment. Returns NULL for any other file,
 * and for one that the user named. */
char *rs_cube_experiment_key (const RsSource *source);

/* A new array of the sources, the most informative first. */
GPtrArray *rs_cube_experiment_sort (RsSource *const *sources, guint n_sources);

/* Whether the file holds only a trace analysis, which lacks hardware counters and the shortest and
 * longest calls. */
gboolean rs_cube_experiment_is_trace (const RsSource *source);
gboolean rs_cube_experiment_is_profile (const RsSource *source);

/* `is_alone` says that the run has no other file. */
void rs_cube_experiment_name_run (RsBuilder *builder, const RsSource *source, gboolean is_alone,
                                  guint64 rank_count);
