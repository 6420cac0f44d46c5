/* The figures that a finding cites: its ranks, its calls and their sizes, and its waiting. */
#pragma once

#include "core/analysis/findings/causes.h"

/* Call it after rs_cause_locate. If communication proves to be mostly waiting, the finding's kind
 * becomes RS_FINDING_WAITING. */
void rs_evidence_add (RsFinding *finding, const RsCause *cause, RsLedger *ledger);
