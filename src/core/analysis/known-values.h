/* Some files give only a few statistics of their timers, or only times that overlap. These
 * functions let tables and charts show what is known, and leave out what would say nothing. */
#pragma once

#include "core/analysis/view.h"

/* Whether the run has one rank, one recorded thread and next to no recorded losses. Its efficiency
 * then says only that it has nobody to wait for. */
gboolean rs_run_has_trivial_efficiency (RsRun *run);

/* Whether the time lies in rows that overlap and have no own times, so that nothing adds up. */
gboolean rs_view_lacks_own_times (RsView *view);

/* For putting rows in order: the mean, or the maximum where a row has only that. */
double rs_view_mean_or_max (RsView *view, guint item, const RsMetric *metric);

/* For comparing runs: the combined value, which for a time is the maximum. If the file has no
 * maximum, the mean stands in for an own time, and for the time of a stage that all ranks pass
 * through together. */
double rs_view_value_or_mean (RsView *view, guint item, const RsMetric *metric);

/* The id of the column to show people in place of this one. It is `id` itself if the run has that
 * quantity, or else the closest one that it has, or NULL if the column would say nothing. */
const char *rs_known_quantity (RsView *view, const char *id);

/* The metric that takes the place of time in a run without wall time: its first counter that adds
 * up. NULL for any other run. */
const RsMetric *rs_run_stand_in_for_time (const RsRun *run);
/* The run's wall time, or else that counter. NULL if it has neither. */
const RsMetric *rs_run_time_or_stand_in (const RsRun *run);
