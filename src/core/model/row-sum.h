/* Adds up rows of a value store. The cost depends on how many values the rows hold, not on how many
 * locations the run has. */
#pragma once

#include "core/model/values.h"

typedef struct _RsRowSum RsRowSum;

RsRowSum *rs_row_sum_new (guint n_locations);
void rs_row_sum_free (RsRowSum *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsRowSum, rs_row_sum_free)

void rs_row_sum_add (RsRowSum *self, RsRow row, double factor);
void rs_row_sum_add_value (RsRowSum *self, guint location, double value);

/* Returns the sum and starts a new one. The row has every location that occurred in any term, and
 * lasts until the next call of this function. With `clamp`, negative sums become 0. */
RsRow rs_row_sum_take (RsRowSum *self, gboolean clamp);
