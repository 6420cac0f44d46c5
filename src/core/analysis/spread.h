/* The least, mean and greatest of a value over ranks or threads. */
#pragma once

#include "core/analysis/rank-set.h"

typedef struct {
  guint n; /* how many have a value; when 0, the numbers are NaN */
  double min, mean, max, sum;
  guint min_slot; /* the first slot that has the minimum */
  guint max_slot; /* the last slot that has the maximum */
} RsSpread;

/* `values` has one value for each slot. NaN and infinite values are left out. */
RsSpread rs_spread_of (const double *values, guint n_slots, const RsRankSet *ranks);

/* The same for a row by location, over the counted threads of those ranks. */
RsSpread rs_spread_of_row (const RsRun *run, RsRow row, const RsRankSet *ranks);

/* Adds zeros to the spread until it is over `n` values. */
RsSpread rs_spread_with_zeros (RsSpread spread, guint n);
