#pragma once

#include "core/analysis/findings/finding.h"

/* Time lost in one interval's own code. Losses of the same kind and cause make one finding. */
typedef struct {
  RsFindingKind kind;
  guint cause; /* the interval that stands for the cause, or a number above all intervals */
  guint interval;
  double time;
} RsLoss;

/* Causes that belong to no one region: all calls of one routine, all losses of one kind, and the
 * losses that are too small to list alone. */
#define RS_CAUSE_OF_ROUTINE(routine) (G_MAXUINT - 1 - (guint) (routine))
#define RS_CAUSE_OF_KIND RS_CAUSE_OF_ROUTINE (RS_ROUTINE_NONE)
#define RS_CAUSE_SCATTERED G_MAXUINT

static inline void
rs_losses_add (GArray *losses, RsLoss loss)
{
  if (loss.time > 0)
    g_array_append_val (losses, loss);
}
