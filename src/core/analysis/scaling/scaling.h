/* A scaling study: how runs change with the number of ranks, or with another setting. That number
 * is called x. A value that cannot be known is NaN.
 *
 * A study never changes, so make a new one for other options. It can be made on any thread. It
 * caches values, so only one thread may use it at a time; give other threads a copy. */
#pragma once

#include "core/analysis/scaling/series.h"

/* The defaults, all zero, give strong scaling of the time against the ranks, with series formed
 * from the parameters. */
typedef struct {
  gboolean weak; /* the work grows with the ranks: a problem size counts per rank */
  const char *metric;
  /* Ids of the properties that form series, ending in NULL; NULL for the parameters. Ids that
   * start with + add to the parameters. An empty list makes one series. */
  const char *const *group_by;
  const char *const *where; /* conditions for rs_settings_filter */
  const char *against;      /* the id of a property */
  /* Without `against`: where the ranks give no curve, take the first parameter that does. */
  gboolean finds_against;
  const char *predict;  /* a list for rs_against_parse_list */
  RsSettings *settings; /* may cover more runs than these; NULL to work them out from these */
} RsScalingOptions;

/* Parses a list of ids separated by commas, or "none", into a value for `group_by`. NULL stays
 * NULL. Free with g_strfreev. */
GStrv rs_scaling_split_group_by (const char *text);

typedef struct _RsScaling RsScaling;

struct _RsScaling {
  gboolean weak;
  RsMeasure measure;
  RsSettings *settings;
  RsAgainst against;
  GArray *targets; /* the values of x to predict at; may be empty */
  /* The parameters that all its runs share but other loaded runs differ in, such as "cells=2M". It
   * may be empty. */
  char *shared;
  RsAlignedRuns *aligned_runs;
  RsSeries *series;
  guint n_series;   /* at least 1 */
  GStrv grouped_by; /* the ids that formed the series */
  GStrv notes;      /* translated sentences, such as which runs could not take part; never NULL */
  RsScaling *original; /* private: in a copy, the study that owns the shared data */
};

/* `runs` holds RsRuns. Fails with RS_ERROR_USAGE for a wrong option, or if no run can take part. */
RsScaling *rs_scaling_new (const GPtrArray *runs, const RsScalingOptions *options, GError **error);
/* The copy has its own caches and shares all else, so it is cheap. */
RsScaling *rs_scaling_copy (RsScaling *self);
RsScaling *rs_scaling_ref (RsScaling *self);
void rs_scaling_unref (RsScaling *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsScaling, rs_scaling_unref)

/* The speed-up of a value at that x, relative to the series' first point. */
double rs_scaling_speedup (const RsScaling *self, const RsSeries *series, double x, double value);
/* The first of the series with the most points. */
guint rs_scaling_longest_series (const RsScaling *self);

RsAmdahl rs_amdahl_fit (const RsScalingPoint *points, guint n_points);
double rs_amdahl_time (const RsAmdahl *self, double x);
/* "2.1% ± 0.3%", with as many decimals as it takes. */
RsShortText rs_amdahl_format_fraction (const RsAmdahl *self);

/* An interval whose own time does not scale. */
typedef struct {
  guint row;                  /* in the aligned runs' alignment */
  const RsInterval *interval; /* as the series' last point has it */
  double first, last;         /* own time at the series' ends; 0 where the interval is missing */
  double efficiency;          /* at the last point */
  double excess;              /* its time at the last point, less what perfect scaling would give */
  double scales_to;           /* the last x before its efficiency first falls under 70% */
} RsStall;

/* The RsStalls whose excess is at least 1% of the last point's time, the largest first, and at most
 * `most` of them. There are none unless x counts workers. Free with g_array_unref. */
GArray *rs_scaling_stalls (const RsScaling *self, guint series, guint most);

/* One translated sentence about one series, or about them all. Free with g_free. */
char *rs_scaling_describe (const RsScaling *self, guint series);
char *rs_scaling_summary (const RsScaling *self);

/* Whether a run's mean stands in for the time of its slowest rank, which its file lacks. */
gboolean rs_scaling_lacks_maxima (const RsScaling *self);
