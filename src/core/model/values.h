/* A value store holds the measurements of one metric, as a row for each interval.
 *
 * The rows may be dense, sparse, not yet read from their file, or only statistics over the ranks. A
 * store never changes once its run is built, and any thread may read it. A NULL pointer is a valid
 * store, whose values are all zero. Most callers want analysis/view.h, which also gives the derived
 * metrics. */
#pragma once

#include "core/model/location.h"

typedef struct _RsValues RsValues;

/* A location that a row leaves out has the store's blank value. */
typedef struct {
  RsLocations locations;
  const double *values;
} RsRow;

/* In a store of statistics, these take the place of the locations. An unknown statistic is NaN. */
typedef enum {
  RS_STATISTIC_MEAN,
  RS_STATISTIC_SUM,
  RS_STATISTIC_MIN,
  RS_STATISTIC_MAX,
  RS_N_STATISTICS,
} RsStatistic;

/* The row lasts as long as the store. */
RsRow rs_values_row (RsValues *self, guint interval);
/* The value of the locations that a row leaves out. It is NaN in a store of minima or maxima, and
 * in one that could not be read. Otherwise it is 0. */
double rs_values_blank (RsValues *self);
double rs_values_get (RsValues *self, guint interval, guint location);
/* Fails if the store ran out of memory, or was read on demand and turned out to be damaged. */
gboolean rs_values_check (RsValues *self, GError **error);

RsValues *rs_values_ref (RsValues *self);
void rs_values_unref (RsValues *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsValues, rs_values_unref)

/* The remaining functions are for code that builds runs. */

/* Takes ownership of `array`, which must come from g_malloc. Its index is interval * width +
 * location. */
RsValues *rs_values_new_dense (double *array, guint n_intervals, guint width);
/* NULL unless the store is dense. */
double *rs_values_get_array (RsValues *self);

/* Its rows start empty, and take memory only for values that are not blank. */
RsValues *rs_values_new_sparse (guint n_intervals, double blank);
/* Copies the row. Several threads may set different rows at once. rs_values_check reports any lack
 * of memory. */
void rs_values_set_row (RsValues *self, guint interval, RsRow row);
/* Sets a row without copying it, by sharing a row of a sparse store. `source` may be `self`. */
void rs_values_share_row (RsValues *self, guint interval, const RsValues *source,
                          guint source_interval);

/* Returns a new store, or NULL with an error that names the file. */
typedef RsValues *(*RsValuesReadFunc) (gpointer data, GError **error);
/* Makes a store that is read on demand. The first thread that asks for a value calls `read`, and
 * `data` is then freed. */
RsValues *rs_values_new_deferred (RsValuesReadFunc read, gpointer data, GDestroyNotify destroy);

typedef struct {
  gboolean nonzero;
  gboolean negative;
  gboolean unbounded;
} RsValuesSurvey;

/* Replaces infinite and absurdly large values by NaN, so that sums stay finite, and reports which
 * kinds of value it found. A store that is read on demand stays unread, and is reported as
 * nonzero. */
RsValuesSurvey rs_values_tidy (RsValues *self);
