/* Reads a quantity that is the sum or difference of stored metrics. Most quantities have a single
 * term. */
#pragma once

#include "core/formats/cubex/file.h"

#define RS_CUBE_MAX_TERMS 16

typedef struct {
  const RsCubeMetric *metric;
  double sign;
} RsCubeTerm;

typedef struct {
  RsCubeFile *file;
  RsCubeTerm terms[RS_CUBE_MAX_TERMS];
  guint n_terms;
  /* These are taken from the first term, but a sum of inclusive and exclusive terms is exclusive. A
   * caller may also change an inclusive scope to exclusive. */
  RsCubeScope scope;
  RsCombine merge;
  /* The count of visits, or NULL. A minimum or maximum applies only where it is above 0. */
  const RsCubeMetric *visits;
  gboolean drops_negative;
} RsCubeSum;

/* Adds a term. Does nothing if the metric is NULL or fails rs_cube_storage_init. */
void rs_cube_sum_add (RsCubeSum *self, const RsCubeMetric *metric, double sign);

/* The settings and the results of one pass over a sum's rows. */
typedef struct {
  RsReading *reading; /* NULL after the loading */
  double from, to;    /* the progress to report at the start and at the end */

  gboolean wants_range;
  double lowest, highest; /* the range of the first term's stored values, widened to include 0 */
  gboolean has_negative;  /* in the sum */
} RsCubePass;

/* Large sums are read by several threads. The result does not depend on how many. */
RsGrid *rs_cube_sum_read (const RsCubeSum *self, RsProfileShape *shape, RsCubePass *pass,
                          GError **error);

/* Reads only up to the first value other than zero. `size` is that of all its rows, inflated. */
gboolean rs_cube_sum_probe (const RsCubeSum *self, RsProfileShape *shape, RsCubePass *pass,
                            gboolean *has_values, guint64 *size, GError **error);
