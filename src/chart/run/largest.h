/* Keeps the largest of many rows, and counts and sums the others. */
#pragma once

#include <glib.h>

/* More rows than this fit no chart legibly. */
#define RS_MOST_ROWS 60

typedef struct {
  guint item;
  double size;
} RsSizedItem;

/* Starts zeroed. */
typedef struct {
  RsSizedItem rows[RS_MOST_ROWS]; /* by falling size; equal ones in the order offered */
  guint n_rows;
  guint n_offered;
  double dropped; /* the sum of those not kept */
} RsLargest;

/* A size that is not above 0 is ignored. */
void rs_largest_offer (RsLargest *self, guint item, double size);
/* Chooses index 0 and the indices of the largest other sizes, `most` in all, and returns them in
 * rising order. Free with g_array_unref. */
GArray *rs_choose_first_and_largest (const double *sizes, guint n, guint most);
/* The sum of all the sizes offered, except the n largest. */
double rs_largest_sum_after (const RsLargest *self, guint n);
