/* Runs built in memory, of any size, for tests and benchmarks. */
#pragma once

#include "core/model/builder.h"

typedef struct {
  guint32 seed;
  guint n_ranks;     /* numbered from 0, four to a host */
  guint n_intervals; /* a random tree, at most 8 deep */
  guint n_steps;
  gboolean ragged;  /* some ranks lack some intervals */
  const char *name; /* of the run, its root and its source file; optional */
} RsMadeUpShape;

/* Its metrics are time, useful, calls and the parts work, communication, waiting and idle, which
 * add up exactly. Its steps have the first three parts, time, a line `cycle` and `messages`. */
RsRun *rs_made_up_run (RsMadeUpShape shape);

/* One interval of a run with exact values: own times on up to four ranks. */
typedef struct {
  guint parent;
  const char *name;
  double work[4];
  double communication[4];
  double waiting[4];
} RsExactInterval;

/* The same metrics; `intervals` is in pre-order and ends with a NULL name. */
RsRun *rs_exact_run (guint n_ranks, const RsExactInterval *intervals);
