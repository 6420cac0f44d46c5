#pragma once

#include "core/model/builder.h"

struct _RsBuilder {
  RsRun *run;
  GError *error;
  gsize interval_capacity;
  double bytes; /* the size of the large arrays allocated so far */
  GArray *facts;
  GHashTable *fact_ids;
  GPtrArray *grave_warnings;
  GPtrArray *warnings;
  gboolean drops_warnings;
  GPtrArray *files;
  const char *const *definitions;
  guint8 *absent; /* intervals x slots, or NULL */
};

/* Returns a copy of the text, made valid UTF-8, that lasts as long as the run. */
const char *rs_builder_keep (RsBuilder *self, const char *text);

RsMetric *rs_builder_add_to_set (RsBuilder *self, RsMetricSet *set, const RsMetric *descriptor);
void rs_builder_add_defined_metrics (RsBuilder *self);

/* When these two fail, they record the error in the builder. */
gboolean rs_builder_within (RsBuilder *self, guint64 count, guint64 limit, const char *what);
gpointer rs_builder_allocate (RsBuilder *self, guint64 count, gsize size);
