/* The rows of PETSc's table of events. Up to version 3.18.1 their fields can touch. */
#pragma once

#include "core/formats/timer-reports/timers.h"

/* Adds the event in a line, which must not be empty. Returns FALSE if the line is not an event's
 * row. */
gboolean rs_petsc_add_event (RsTimers *report, RsTimer *stage, const char *text);

/* Some events do little but call another, as VecScatterEnd calls SFBcastOpEnd, so one wait appears
 * in two rows. This leaves only the outer row counted as communication or waiting, so that the wait
 * has the same name in every stage. */
void rs_petsc_unclass_inner_events (const RsTimers *report, const RsTimer *stage);
