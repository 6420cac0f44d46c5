/* What the name of one of TAU's metrics says about it. */
#pragma once

#include <glib.h>

/* Returns a metric's position in the list of wall clocks, where 0 is the most preferred. Returns
 * G_MAXUINT if it is not a wall clock. */
guint rs_tau_metric_rank_as_clock (const char *metric);

/* Whether a user derived the metric in ParaProf, which names it after its formula, as in
 * "(PAPI_FP_OPS / TIME)". */
gboolean rs_tau_metric_is_derived (const char *metric);

static inline gboolean
rs_tau_metric_is_wall_time (const char *metric)
{
  return rs_tau_metric_rank_as_clock (metric) != G_MAXUINT;
}
