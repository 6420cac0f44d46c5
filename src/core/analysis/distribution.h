/* How a value is distributed over ranks: the numbers of a box plot. */
#pragma once

#include <glib.h>

typedef struct {
  GArray *slots; /* the ranks that have a value, sorted by it */
  double min, lower_quartile, median, upper_quartile, max;
  double low_whisker, high_whisker;      /* the last values within 1.5 box lengths of the box */
  guint n_low_outliers, n_high_outliers; /* at the two ends of `slots` */
} RsDistribution;

/* NaN values are left out; with none left, the numbers are NaN. */
RsDistribution rs_distribution_of (const double *values, guint n);
void rs_distribution_clear (RsDistribution *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsDistribution, rs_distribution_clear)
