/* What a timer's groups and name say about it. */
#pragma once

#include "core/formats/profile/call-tree.h"

typedef enum {
  RS_TAU_GROUP_MPI = 1 << 0,
  RS_TAU_GROUP_IO = 1 << 1,
  RS_TAU_GROUP_OPENMP = 1 << 2,
  RS_TAU_GROUP_PHASE = 1 << 3,
  RS_TAU_GROUP_SAMPLE = 1 << 4,
  RS_TAU_GROUP_SUBSET = 1 << 5, /* repeats part of another row: by call site, parameter or caller */
  RS_TAU_GROUP_THROTTLED = 1 << 6,
} RsTauGroups;

/* `text` holds the names of groups, separated by "|". */
RsTauGroups rs_tau_groups_parse (const char *text);

/* When TAU throttles a timer (stops timing it because it is short and frequent), it replaces the
 * timer's groups with TAU_DISABLE. This guesses the original groups from the name. */
RsTauGroups rs_tau_groups_recover (const char *name);

RsRegionClass rs_tau_classify (const char *name, RsTauGroups groups);
