#pragma once

#include "core/formats/profile/profile-private.h"
#include "core/formats/tally/tally.h"

typedef struct {
  guint node;
  guint place;
  double value;
} RsTallyCell;

typedef struct {
  RsMetric descriptor; /* owns its id and label; empty for the standard quantities */
  gboolean is_inclusive;
  GArray *cells;
} RsTallyQuantity;

/* Adds all the metrics of a tally of statistics to the profile, which has one slot of unknown
 * rank. */
void rs_tally_add_statistics (const RsTally *tally, RsProfile *profile, guint64 rank_count);
