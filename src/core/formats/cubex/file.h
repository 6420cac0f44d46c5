/* An open Cube profile. Metrics that are read on demand hold a reference to it, so it can outlive
 * the loading. */
#pragma once

#include "core/formats/cubex/archive.h"
#include "core/formats/cubex/locations.h"
#include "core/formats/cubex/nodes.h"
#include "core/formats/cubex/storage.h"

typedef struct {
  char *path;
  RsCubeArchive *archive;
  RsCubeAnchor *anchor;
  RsCubeLocations locations;
  RsCubePlacement *placements; /* set by whoever opens the file: see nodes.h */
} RsCubeFile;

RsCubeFile *rs_cube_file_open (const RsSource *source, RsReading *reading, GError **error);
RsCubeFile *rs_cube_file_ref (RsCubeFile *self);
void rs_cube_file_unref (RsCubeFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCubeFile, rs_cube_file_unref)

/* The first metric of that name whose values can be added along the tree, or NULL. */
const RsCubeMetric *rs_cube_file_find_metric (const RsCubeFile *self, const char *name);

/* Whether the archive has members for the metric. Without them it is zero throughout. */
gboolean rs_cube_file_has_data (const RsCubeFile *self, const RsCubeMetric *metric);
