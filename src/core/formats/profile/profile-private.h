#pragma once

#include "core/formats/profile/profile.h"

extern const RsMetric rs_profile_parts[RS_N_CLASSES];

struct _RsProfile {
  RsReading *reading;
  RsBuilder *builder;
  RsProfileShape *shape;
  guint n_slots;
  RsLocation *locations;
  guint8 *may_be_helper; /* for each location */
  guint8 *classes;       /* for each interval */
  guint8 *is_artificial; /* for each interval */
  GHashTable *metric_ids;
  gboolean is_in_ticks;
};

/* Adds the parts and useful time. `threading` may be NULL. */
void rs_profile_add_breakdown (RsProfile *self, RsValues *own_time, RsValues *threading);

/* Either store may be NULL. */
void rs_profile_find_presence (RsProfile *self, RsValues *time, RsValues *calls);

/* Adds a metric other than the standard ones. If its id is taken, it gets the prefix
 * `recorded_`. */
RsMetric *rs_profile_describe_metric (RsProfile *self, const RsMetric *descriptor);

/* Adds a metric with that store. If the store has an error, the builder fails with it. */
void rs_profile_add_store (RsProfile *self, const RsMetric *descriptor, RsValues *store);
