/* Joins the reports of one launch, of which there can be thousands, into one report. Its root has a
 * child for each of the longest phases, and one child for all the others together. The reports must
 * hold statistics, not values by rank. */
#pragma once

#include "core/formats/timer-reports/timers.h"

typedef struct _RsPhases RsPhases;

RsPhases *rs_phases_new (void);
void rs_phases_free (RsPhases *self);

/* Whether the report is of the same launch, and on as many ranks. */
gboolean rs_phases_may_take (const RsPhases *self, const RsTimers *report);
void rs_phases_take (RsPhases *self, RsTimers *report);

/* Frees the phases. A single one is returned as it is. */
RsTimers *rs_phases_join (RsPhases *self);

/* Returns the index of the shortest report in an array of RsTimers. */
guint rs_reports_find_shortest (const GPtrArray *reports);
