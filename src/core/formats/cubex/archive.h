/* The tar archive around a Cube profile. */
#pragma once

#include "core/formats/reader.h"

#define RS_CUBE_ANCHOR "anchor.xml"

gboolean rs_cube_archive_is_profile (const RsSource *source);

/* The anchor, inflated, and the metrics' members: a new table from names to GBytes. */
GHashTable *rs_cube_archive_read (const RsSource *source, RsReading *reading, GError **error);
