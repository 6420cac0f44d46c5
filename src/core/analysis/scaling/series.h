/* Sorts runs into the series and points of a scaling study. */
#pragma once

#include "core/analysis/compare/aligned-runs.h"
#include "core/analysis/scaling/against.h"
#include "core/analysis/scaling/model.h"

/* Can be given in place of the index of one series. */
#define RS_ALL_SERIES G_MAXUINT

/* Ratios are against the series' first point. A series of one point has none. */
typedef struct {
  guint experiment;  /* the index of its runs in the aligned runs */
  double x;          /* the value on the x axis */
  guint ranks;       /* 0 when unknown */
  RsRepeats value;   /* a time that sums the ranks is given as their mean */
  double ideal;      /* the value under perfect scaling */
  double speedup;    /* under weak scaling, the scaled speed-up; only for times and rates */
  double efficiency; /* speed-up over the ideal, which is x / the first point's x */

  /* As POP defines them, from the wall and useful times whatever the metric. */
  double load_balance, communication_efficiency, parallel_efficiency;
  double computation_scaling, global_efficiency;
} RsScalingPoint;

/* Amdahl's law, time = serial + parallel / x, fitted by least squares of the relative errors. It is
 * fitted only under strong scaling, to three or more points of which the last is faster than the
 * first. */
typedef struct {
  gboolean fitted;
  double serial, parallel;
  double serial_fraction; /* of the time at an x of 1 */
  double fraction_error;  /* its standard error */
  double misfit;          /* root mean square of the points' relative distances from the curve */
} RsAmdahl;

typedef struct {
  char *label;
  char *plain_label;      /* untranslated, for CSV and JSON */
  RsScalingPoint *points; /* by rising x */
  guint n_points;         /* at least 1 */
  RsAmdahl amdahl;
  RsModel model;
} RsSeries;

static inline const RsScalingPoint *
rs_series_last (const RsSeries *self)
{
  return &self->points[self->n_points - 1];
}

/* Every run must have a number for `against`. See RsScalingOptions for `weak` and `group_by`. */
typedef struct {
  const RsSettings *settings;
  const RsAgainst *against;
  gboolean weak;
  const char *const *group_by;
} RsSeriesRules;

/* The result of rs_form_series. The caller owns every field. */
typedef struct {
  RsSeries *series; /* only the labels and the points' experiment, x and ranks are set */
  guint n_series;
  GStrv grouped_by;
  GPtrArray *experiments;
  /* The ids of other numbers that change in step with x, as the size does in "np1-size100" and
   * "np8-size200". If `follows_along` is set, they change within a series. If not, they split the
   * runs into separate series. */
  GPtrArray *moving_along;
  gboolean follows_along;
} RsFormedSeries;

gboolean rs_form_series (const RsSeriesRules *rules, const GPtrArray *runs, RsFormedSeries *self,
                         GError **error);
