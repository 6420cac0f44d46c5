/* A number that the interval tree can show in a column: any metric, or an interval's share. */
#pragma once

#include "core/analysis/view.h"

typedef struct {
  const char *id;
  const char *label;   /* translated */
  const char *meaning; /* translated */
  RsUnit unit;
  const RsMetric *metric; /* NULL for a standard column that this run cannot fill */
  gboolean is_share;      /* the metric, over its value for the whole run */
} RsQuantity;

/* time, own_time, share, calls, efficiency, load_balance, lost_time; ends in NULL. */
extern const char *const rs_standard_quantities[];

/* Knows the standard ids for every run, and the run's metric ids. */
gboolean rs_quantity_find (const RsRun *run, const char *id, RsQuantity *quantity);

/* Like rs_run_find_metric, with an error that lists the run's metrics. */
const RsMetric *rs_require_metric (const RsRun *run, const char *id, GError **error);

double rs_quantity_value (const RsQuantity *self, RsView *view, guint interval);
