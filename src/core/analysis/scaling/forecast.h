/* The models of a scaling study's runs and intervals, and what they predict. */
#pragma once

#include "core/analysis/scaling/scaling.h"

typedef struct {
  guint row;         /* in the aligned runs' alignment */
  RsSample *samples; /* its own time at each point of the series, as a mean over the ranks */
  double last_time;
  RsModel model;
} RsIntervalModel;

/* Returns an RsIntervalModel for each interval whose own time is at least 1% of the run at some
 * point, sorted by the time predicted at `x`, largest first. There are none unless the study is of
 * wall time and the series has enough points. Free with g_array_unref. */
GArray *rs_scaling_model_intervals (const RsScaling *self, guint series, double x);
/* The short name of one of those intervals. If another has the same name, the parent's name is put
 * before it. Free with g_free. */
char *rs_scaling_name_interval (const RsScaling *self, const GArray *models, guint index);

/* The values of x to predict at, in rising order. Unless the user asked for some, there is one:
 * twice the series' last x. Free with g_array_unref. */
GArray *rs_scaling_list_targets (const RsScaling *self, guint series);

/* A translated sentence about the prediction at the largest of those values. Free with g_free. */
char *rs_scaling_describe_forecast (const RsScaling *self, guint series);
