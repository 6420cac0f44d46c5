/* Intervals whose time also lies in others, and so must not be added up. */
#pragma once

#include "core/analysis/view.h"

/* The next interval, skipping those that repeat time which the run has elsewhere. */
guint rs_next_counted_interval (const RsRun *run, guint interval);

/* Whether the interval is one of a flat list of timers that may contain each other, and has no own
 * time. `own` is a view of own values. */
gboolean rs_is_overlapping_timer (RsView *own, guint interval);

/* For each interval, whether it is such a timer and its list has a longer one of the same class.
 * The shorter ones may lie inside the longest, so only that one is counted. Free with g_free. */
gboolean *rs_find_shorter_timers (RsView *own);
