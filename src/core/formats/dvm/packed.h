/* The sts.gz+ container, whose ranks are inflated in parallel. Also two helpers that all three
 * containers use. */
#pragma once

#include "core/formats/dvm/rank.h"

/* Appends an RsDvmRank for each rank. */
gboolean rs_dvm_read_packed_ranks (RsReading *reading, const RsSource *source, RsDvmBudget *budget,
                                   GPtrArray *ranks, GError **error);

/* Prefixes the error with the rank's number, and returns FALSE. */
gboolean rs_dvm_blame_rank (guint slot, GError **error);
gboolean rs_dvm_check_rank_count (const RsDvmRank *rank, guint expected, GError **error);
