/* What a library routine does, as the MPI, OpenMP, POSIX and GPU standards name it. */
#pragma once

#include "core/model/run.h"

typedef enum {
  RS_ROUTINE_NONE, /* the program's own code, or a phase */
  RS_ROUTINE_OTHER,
  RS_ROUTINE_START_UP,
  RS_ROUTINE_SHUTDOWN,
  RS_ROUTINE_CREATE, /* of a communicator, a window or GPU memory */

  /* The calls of an exchange. */
  RS_ROUTINE_SEND,
  RS_ROUTINE_RECEIVE,
  RS_ROUTINE_SEND_RECEIVE,
  RS_ROUTINE_START_SEND,
  RS_ROUTINE_START_RECEIVE,
  RS_ROUTINE_WAIT,
  RS_ROUTINE_PROBE, /* waits for a message, and moves no data */
  RS_ROUTINE_POLL,

  RS_ROUTINE_BARRIER,
  RS_ROUTINE_REDUCE,
  RS_ROUTINE_BROADCAST,
  RS_ROUTINE_GATHER, /* and scatter, and all-to-all */

  RS_ROUTINE_LOCK,
  RS_ROUTINE_JOIN,
  RS_ROUTINE_GPU_LAUNCH,
  RS_ROUTINE_GPU_WAIT,
  RS_ROUTINE_GPU_COPY,
} RsRoutine;

/* The role of the part that the interval's own time counts as; RS_ROLE_WORK where none is given. */
RsRole rs_interval_class (const RsRun *run, guint interval);

/* Recognises a routine by its name. An interval whose class is work is never taken for one,
 * whatever it is called. */
RsRoutine rs_routine_of (const RsRun *run, guint interval);

/* For each interval, the outermost MPI call that it is a part of, or else itself. Sampled stacks
 * show a library's inner functions. Free with g_free. */
guint *rs_find_outer_calls (const RsRun *run);

/* Whether it is a call site of its parent. Some profilers list a library routine once, with a child
 * for each place that calls it. */
gboolean rs_is_call_site (const RsRun *run, guint interval);

static inline gboolean
rs_routine_exchanges (RsRoutine routine)
{
  return routine >= RS_ROUTINE_SEND && routine <= RS_ROUTINE_POLL;
}

static inline gboolean
rs_routine_starts_or_ends (RsRoutine routine)
{
  return routine == RS_ROUTINE_START_UP || routine == RS_ROUTINE_SHUTDOWN;
}
