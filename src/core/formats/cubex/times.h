/* The time and calls of a Cube profile. */
#pragma once

#include "core/formats/cubex/file.h"

/* For the progress bar: the share of a file's reading that time and calls are assumed to take. */
#define RS_CUBE_TIMES_SHARE 0.5

/* These return NULL when the profile has no such metric. */
const RsCubeMetric *rs_cube_find_time (const RsCubeFile *file);
const RsCubeMetric *rs_cube_find_visits (const RsCubeFile *file);

gboolean rs_cube_read_times (RsCubeFile *file, RsReading *reading, RsBuilder *builder,
                             RsProfile *profile, GError **error);
