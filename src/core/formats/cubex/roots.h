/* What can be told about a Cube profile from the rows of its roots alone. */
#pragma once

#include "core/formats/cubex/file.h"

/* Score-P's tuple formats mark every metric as exclusive, although the sums of the time and of the
 * hardware counters are inclusive. This sets `has_inclusive_tuples` for those. */
gboolean rs_cube_find_inclusive_tuples (RsCubeFile *file, GError **error);

/* Finds the longest time of any root on any thread. It is NaN unless the file stores inclusive
 * times. */
gboolean rs_cube_read_duration (const RsCubeFile *file, double *seconds, GError **error);
