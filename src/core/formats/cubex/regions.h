/* What a Cube region is: its place in the source, and the class of its own time. */
#pragma once

#include "core/formats/cubex/anchor.h"
#include "core/formats/profile/call-tree.h"

/* `is_near_root` says that the call node is a root or a child of one. The result points into the
 * anchor. */
RsRegion rs_cube_region_describe (const RsCubeRegion *self, gboolean is_near_root);
