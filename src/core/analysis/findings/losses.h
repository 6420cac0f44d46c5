/* Sorts a run's lost time by kind, cause and interval. No second is counted twice. */
#pragma once

#include "core/analysis/findings/ledger.h"
#include "core/analysis/findings/loss.h"

/* Returns a GArray of RsLoss. Waiting has the kind RS_FINDING_COMMUNICATION here; evidence.h tells
 * the two apart later. */
GArray *rs_losses_new (RsLedger *ledger);
