/* The same as imbalance.h, for files that give only statistics of the ranks' work. */
#pragma once

#include "core/analysis/findings/ledger.h"
#include "core/analysis/findings/loss.h"

/* For a file that gives each step's mean and maximum useful time over all ranks, recorded or not:
 * the sums of those over the run. For any other file, `n` is 0. */
RsSpread rs_imbalance_of_steps (RsRun *run);
void rs_imbalance_charge_by_steps (RsLedger *ledger, RsSpread useful, GArray *losses);

/* The busiest rank's own work in the interval, divided by the mean. It is 0 if that is unknown. */
double rs_imbalance_factor_of_statistics (const RsLedger *ledger, guint interval);
void rs_imbalance_charge_by_statistics (RsLedger *ledger, GArray *losses);
