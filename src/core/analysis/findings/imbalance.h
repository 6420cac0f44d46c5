/* Charges the ranks' waiting to the uneven work and I/O that they wait for.
 *
 * In each region, a rank falls short of the busiest rank by some time, and can have waited for up
 * to that long because of it. The regions take this from the rank's surplus (ledger.h) until none
 * is left. What a region gets is its stake. */
#pragma once

#include "core/analysis/findings/ledger.h"
#include "core/analysis/findings/loss.h"

/* Adds RsLosses of load imbalance and of I/O, and marks that waiting in the ledger as explained. */
void rs_imbalance_charge_by_rank (RsLedger *ledger, GArray *losses);
