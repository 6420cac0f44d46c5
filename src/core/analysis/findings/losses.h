/* Charges each second that a run loses to one kind of loss in one interval's own time. */
#pragma once

#include "core/analysis/findings/findings.h"
#include "core/analysis/view.h"

typedef struct {
  double *by_kind[RS_N_INTERVAL_FINDINGS]; /* wall time, for each interval */
  double *explained; /* for each interval, its waiting that went to an imbalance elsewhere */
} RsLosses;

/* `own` is a view of own values on all ranks. */
void rs_losses_init (RsLosses *self, RsView *own);
void rs_losses_clear (RsLosses *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsLosses, rs_losses_clear)

/* For each slot, the sum of the parts with either role; NaN where the rank lacks the interval. */
void rs_sum_parts_by_role (RsView *view, guint interval, RsRole role, RsRole other_role,
                           double *values);

/* Fills in the two GPU kinds. */
void rs_losses_add_gpu (RsLosses *self, const RsRun *run);
