/* Finds the loops in which ranks wait by polling. A profile counts their code as work. */
#pragma once

#include "core/analysis/findings/finding.h"
#include "core/analysis/view.h"

/* A call of this many seconds costs about as much to measure as to run. */
#define RS_BRIEF_CALL 0.5e-6

/* An interval's part in a polling loop. */
typedef struct {
  guint poll;           /* the call that the loop repeats */
  double time_per_poll; /* its own work per poll; infinite if all of its work is in the loop */
} RsSpin;

typedef struct {
  GHashTable *spins;   /* from intervals to RsSpin */
  RsPollingLoop *loop; /* NULL when there is none; a caller may take it */
} RsPolling;

/* `own` is a view of own values on all ranks. */
RsPolling rs_polling_find (RsView *own);
void rs_polling_clear (RsPolling *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsPolling, rs_polling_clear)

/* NULL for an interval outside the loops. */
const RsSpin *rs_polling_get_spin (const RsPolling *self, guint interval);

void rs_polling_loop_free (RsPollingLoop *self);
