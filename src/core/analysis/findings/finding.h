/* One cause of lost time, with the figures that show it. Its *stake* is about how much shorter the
 * run would be without it. */
#pragma once

#include "core/analysis/findings/gpu-use.h"
#include "core/analysis/findings/routines.h"
#include "core/analysis/rank-set.h"

/* A smaller share of the run's time is not worth a finding. */
#define RS_LEAST_FINDING_SHARE 0.01
#define RS_MOST_PLACES 3

typedef enum {
  RS_FINDING_LOAD_IMBALANCE,
  RS_FINDING_COMMUNICATION,
  RS_FINDING_WAITING,
  RS_FINDING_REPEATED_WORK,
  RS_FINDING_IO,
  RS_FINDING_THREADING,
  RS_FINDING_SERIAL_WORK,
  RS_FINDING_OVERHEAD,
  RS_FINDING_PROFILER_COST,
  RS_FINDING_GPU_COPIES,
  RS_FINDING_GPU_OVERHEAD,
  RS_N_INTERVAL_FINDINGS, /* the kinds above lie in an interval */
  RS_FINDING_GPU_IDLE = RS_N_INTERVAL_FINDINGS,
  RS_FINDING_OUTLYING_STEPS,
  RS_FINDING_CLOCK_OFFSET,
} RsFindingKind;

typedef enum {
  RS_SEVERITY_MINOR,
  RS_SEVERITY_NOTABLE,
  RS_SEVERITY_SERIOUS,
} RsSeverity;

/* Busy waiting: code that runs over and over around a call that tests for messages. */
typedef struct {
  guint poll;         /* the call that polls; with several loops, that of the costliest */
  guint loop;         /* the interval that holds that loop */
  double polls;       /* how often a rank calls it, on average */
  double hidden_time; /* the mean time of all such loops that the file counts as work */
  /* Intervals whose regions only ever run in a polling loop, costliest first. The user may count
   * them as `part`, which is the class of the polling call. */
  GArray *regions;
  const char *part;
  GArray *brief_regions; /* those of them that take well under a microsecond a call */
} RsPollingLoop;

/* A figure that does not apply or is unknown is 0. So are `caller` and `symptom`, which are never
 * the root. */
typedef struct {
  RsFindingKind kind;
  RsSeverity severity;
  double time;    /* the stake in the run's unit; for clocks, their spread */
  double share;   /* of the run's time, or NaN */
  guint interval; /* the one to look at */
  RsRoutine routine;
  gboolean is_first_of_kind; /* communication and waiting count as one kind here */

  /* The regions with most of it, costliest first. With none, it is scattered within `interval`. */
  guint places[RS_MOST_PLACES];
  guint n_places;
  guint n_other_places;    /* how many more there are; 0 if `places` is enough */
  gboolean is_at_one_line; /* scattered over intervals that all begin where `interval` does */
  guint caller;
  gboolean has_other_callers;

  RsRankSet *ranks; /* the ranks that stand out, or NULL when none does */
  /* The slowest rank's time over the mean, or the worst step's over the median. */
  double factor;
  gboolean ranks_differ;     /* some of those ranks are much closer to the mean than the slowest */
  gboolean only_these_ranks; /* the other ranks have none of it */
  const char *host;          /* set if those ranks are exactly the ranks of one of several hosts */
  const RsMetric *metric;    /* the metric that shows it best in a chart of the ranks, or NULL */
  /* The shortest and longest time of a thread, or of a rank in a run of statistics. */
  double least, most;
  /* Other timers may add to it, but were left out because they overlap it. */
  gboolean is_lower_bound;

  double calls; /* per rank; for an exchange, the messages that a rank sends */
  double time_per_call;
  double bytes_per_call;
  const char *operation;      /* the main kind of communication, untranslated */
  double waiting;             /* the part of the stake that the file shows to be waiting */
  const RsMetric *wait_state; /* the main kind of that waiting */
  /* More time in the same intervals, which an imbalance's finding counts. */
  double explained;
  /* The part of the stake in which workers stand idle while their master has this loss. In the
   * finding of idle threads, it is their idle time that the stake leaves to other findings. */
  double idle_workers;
  double work; /* the mean useful time of the whole run */

  guint symptom; /* for an imbalance, the interval in which the other ranks wait */
  RsPollingLoop *polling;
  RsGpuUse gpu;

  guint n_steps; /* how many steps are far slower than the rest */
  guint worst_step;
  const RsMetric *step_part; /* the column with most of their extra time, or NULL */
  double communication;      /* the part of their extra time that is communication */
} RsFinding;
