/* What a run loses, where, and what to try. docs/findings.md gives each rule and threshold. */
#pragma once

#include "core/analysis/rank-set.h"
#include "core/analysis/steps.h"

typedef enum {
  RS_FINDING_LOAD_IMBALANCE,
  RS_FINDING_COMMUNICATION,
  RS_FINDING_WAITING,
  RS_FINDING_REPEATED_WORK,
  RS_FINDING_IO,
  RS_FINDING_THREADING,
  RS_FINDING_SERIAL_WORK,
  RS_FINDING_OVERHEAD,
  RS_FINDING_GPU_COPIES,
  RS_FINDING_GPU_OVERHEAD,
  RS_N_INTERVAL_FINDINGS, /* the kinds above lie in an interval */
  RS_FINDING_OUTLYING_STEPS = RS_N_INTERVAL_FINDINGS,
  RS_FINDING_CLOCK_OFFSET,
} RsFindingKind;

typedef enum {
  RS_SEVERITY_MINOR,
  RS_SEVERITY_NOTABLE,
  RS_SEVERITY_SERIOUS,
} RsSeverity;

typedef struct {
  RsFindingKind kind;
  RsSeverity severity;
  double time;  /* of wall time at stake, in the run's unit; for clocks, their spread */
  double share; /* of the run's time, or NaN */
  guint interval;
  gboolean scattered;     /* most of it lies in nested intervals, each too small to list */
  gboolean runs_once;     /* a routine that no rank calls twice */
  RsRankSet *ranks;       /* that stand out, or NULL when none does */
  const RsMetric *metric; /* that shows it best on the ranks, or NULL */
  const char *operation;  /* the main kind of communication, untranslated, or NULL */
  double factor;          /* the worst rank over the mean, or the worst step over the median */
  guint symptom;          /* where most of the waiting that it causes shows, or RS_NO_INTERVAL */
  guint n_steps;          /* that lie out */
  guint worst_step;
} RsFinding;

/* A GArray of RsFinding, costliest first. Any thread may call it. */
GArray *rs_findings_new (RsRun *run);

/* "load_imbalance", "serious"...: the same in every language. */
const char *rs_finding_kind_id (RsFindingKind kind);
const char *rs_severity_id (RsSeverity severity);

/* These are in the current language. */
const char *rs_finding_title (const RsFinding *self);
const char *rs_finding_advice (const RsFinding *self);
const char *rs_severity_label (RsSeverity severity);
/* What, where and on which ranks, in a sentence or two. Free with g_free. */
char *rs_finding_describe (const RsFinding *self, const RsRun *run);

/* "1.25 s on 2 ranks, 59.4% efficient", and the costliest finding unless `findings` is NULL.
 * Free with g_free. */
char *rs_run_summary (RsRun *run, const GArray *findings);
