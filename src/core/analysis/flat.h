/* Groups the intervals that are the same piece of source, reached through different parents.
 * A group goes by its first member. */
#pragma once

#include "core/model/run.h"

typedef struct {
  guint first;     /* of its group */
  guint next;      /* member, or RS_NO_INTERVAL */
  gboolean nested; /* within another member, whose inclusive values already hold this one's */
} RsFlatMember;

/* One entry for each interval. Free with g_free. */
RsFlatMember *rs_flat_group (const RsRun *run);
