/* Some reports give only a few statistics of their timers, or only times that overlap. Tables and
 * charts then show what is known in place of what is not. */
#pragma once

#include "core/analysis/view.h"

/* Whether the time lies in rows that overlap and have no own times, so that nothing adds up. */
gboolean rs_view_lacks_own_times (RsView *view);

/* For putting rows in order: the mean, or the maximum where a row has only that. */
double rs_view_mean_or_max (RsView *view, guint item, const RsMetric *metric);

/* For setting runs side by side: the combined value. Where there is no maximum, the mean stands
 * in for an own time, and for the time of a stage, which all ranks pass through together.
 */
double rs_view_value_or_mean (RsView *view, guint item, const RsMetric *metric);

/* The id of the quantity to show people for this one: itself, the nearest that the run has, or
 * NULL where its column would say nothing. */
const char *rs_known_quantity (RsView *view, const char *id);

/* What the tree of a run without wall time is broken down by: its first counter that adds up.
 * NULL for any other run. */
const RsMetric *rs_run_stand_in_for_time (const RsRun *run);
/* The run's wall time, or else that counter. NULL if it has neither. */
const RsMetric *rs_run_time_or_stand_in (const RsRun *run);
