/* Finds which attributes of a Caliper file hold times and calls, and in what units. Users write
 * their own configurations, so this goes by the attributes' names and not by the configuration's.
 *
 * A summary is a file that has only statistics over the ranks, as the configuration "spot"
 * writes. */
#pragma once

#include "core/formats/caliper/file.h"
#include "core/model/values.h"

typedef enum {
  RS_CALI_TIME,
  RS_CALI_OWN_TIME,
  RS_CALI_CALLS,
  RS_CALI_GPU_TIME,
  RS_CALI_OWN_GPU_TIME,
  RS_CALI_SAMPLES, /* only where there is no time */
  RS_CALI_N_MEASURES,
} RsCaliMeasureKind;

typedef struct {
  gboolean is_present;
  /* In a summary, an attribute for each statistic; otherwise just the first. Any may be
   * RS_CALI_NONE. */
  guint attributes[RS_N_STATISTICS];
  guint rank_count; /* in a summary: the attribute that counts the ranks with the region */
  double divisor;   /* divides a time to give seconds */
} RsCaliMeasure;

typedef struct {
  gboolean is_summary; /* the file has only statistics over the ranks */
  guint rank;          /* the attribute mpi.rank if records use it, or RS_CALI_NONE */
  RsCaliMeasure of[RS_CALI_N_MEASURES];
} RsCaliMeasures;

/* Fails if the file has neither time nor samples, or has a time in an unknown unit. */
gboolean rs_cali_find_measures (const RsCaliFile *file, RsCaliMeasures *self, GError **error);

/* Returns what to divide an attribute's values by to get seconds, or NaN if its unit is unknown.
 * Without a stated unit, it may have to judge by the values in `records`. */
double rs_cali_find_divisor (const RsCaliFile *file, const GArray *records, guint index);

/* Whether it is an attribute that adds up and is none of the measures: a counter, say. */
gboolean rs_cali_is_further_sum (const RsCaliFile *file, guint index);
