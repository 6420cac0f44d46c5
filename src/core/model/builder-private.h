#pragma once

#include "core/model/builder.h"

struct _RsBuilder {
  RsRun *run;
  GError *error;
  gsize interval_capacity;
  double bytes; /* of the large arrays so far */
  GArray *facts;
  GHashTable *fact_ids;
  GPtrArray *warnings;
  GPtrArray *files;
};

gsize rs_builder_count_values (const RsRun *run, const RsMetric *metric);
gsize rs_builder_count_step_values (const RsRun *run, const RsMetric *column);
