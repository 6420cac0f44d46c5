/* The metrics of a Cube profile other than its time and calls. */
#pragma once

#include "core/formats/cubex/file.h"

typedef struct {
  RsReading *reading;
  RsBuilder *builder;
  RsProfile *profile;
  GHashTable *added; /* a set of ids, which it owns; the run's files share it */
} RsCubeTarget;

typedef enum {
  RS_CUBE_ONLY_FILE,
  RS_CUBE_TRACE_FILE,   /* a profile of the same run will follow */
  RS_CUBE_PROFILE_FILE, /* that profile, which adds only what the trace analysis lacks */
} RsCubeFileRole;

gboolean rs_cube_read_metrics (RsCubeFile *file, const RsCubeTarget *target,
                               RsCubeFileRole file_role, GError **error);
