#include "core/analysis/findings/routines.h"

#include <string.h>

#define LONGEST_EXAMINED 80

typedef struct {
  RsRoutine routine;
  const char *words[10]; /* in lower case */
} Rule;

/* These are matched at the start of what follows "MPI_". */
static const Rule mpi_rules[] = {
  { RS_ROUTINE_OTHER, { "initialized", "finalized", "file_" } },
  { RS_ROUTINE_START_UP, { "init", "session_init" } },
  { RS_ROUTINE_SHUTDOWN, { "finalize", "session_finalize" } },
  { RS_ROUTINE_CREATE,
    { "comm_create", "comm_dup", "comm_split", "cart_create", "cart_sub", "graph_create",
      "dist_graph_create", "win_create", "win_allocate" } },
  { RS_ROUTINE_SEND_RECEIVE, { "sendrecv" } },
  { RS_ROUTINE_START_SEND, { "isend", "issend", "ibsend", "irsend", "start", "send_init" } },
  { RS_ROUTINE_START_RECEIVE, { "irecv", "imrecv", "recv_init" } },
  { RS_ROUTINE_SEND, { "send", "ssend", "bsend", "rsend" } },
  { RS_ROUTINE_RECEIVE, { "recv", "mrecv" } },
  { RS_ROUTINE_PROBE, { "probe", "mprobe" } },
  { RS_ROUTINE_WAIT, { "wait" } },
  { RS_ROUTINE_POLL, { "test", "iprobe", "improbe", "request_get_status", "win_test" } },
  { RS_ROUTINE_BARRIER, { "barrier" } },
  { RS_ROUTINE_REDUCE, { "allreduce", "reduce", "scan", "exscan" } },
  { RS_ROUTINE_BROADCAST, { "bcast" } },
  { RS_ROUTINE_GATHER, { "gather", "allgather", "scatter", "alltoall" } },
  { 0 },
};

/* The rest are matched anywhere in the name. */
static const Rule thread_rules[] = {
  { RS_ROUTINE_JOIN, { "pthread_join" } },
  { RS_ROUTINE_BARRIER, { "barrier" } },
  { RS_ROUTINE_LOCK,
    { "critical", "atomic", "ordered", "_lock", "_rwlock", "_mutex", "pthread_cond_" } },
  { 0 },
};

static const Rule runtime_rules[] = {
  { RS_ROUTINE_START_UP, { "cuinit", "hipinit", "ctxretain", "ctxcreate", "createcontext" } },
  { RS_ROUTINE_SHUTDOWN, { "devicereset", "ctxreset", "ctxrelease", "ctxdestroy" } },
  { RS_ROUTINE_GPU_COPY, { "memcpy", "enqueuereadbuffer", "enqueuewritebuffer" } },
  { RS_ROUTINE_GPU_WAIT, { "synchronize", "clfinish", "clwaitforevents", "wait for command" } },
  { RS_ROUTINE_CREATE, { "malloc", "memalloc", "hostalloc", "cudafree", "memfree", "hipfree" } },
  { 0 },
};

/* A program's own timers around the host's dealings with a GPU. */
static const Rule gpu_timer_rules[] = {
  { RS_ROUTINE_GPU_LAUNCH, { "launch" } },
  { RS_ROUTINE_GPU_WAIT, { "wait" } },
  { 0 },
};

static RsRoutine
match (const Rule *rules, const char *name, gboolean anywhere)
{
  for (const Rule *rule = rules; rule->routine != RS_ROUTINE_NONE; rule++)
    for (const char *const *word = rule->words; *word != NULL; word++)
      if (anywhere ? strstr (name, *word) != NULL : g_str_has_prefix (name, *word))
        return rule->routine;
  return RS_ROUTINE_OTHER;
}

RsRole
rs_interval_class (const RsRun *run, guint interval)
{
  const char *part = run->intervals[interval].part;
  for (guint i = 0; part != NULL && i < run->metrics.n_parts; i++)
    if (g_str_equal (run->metrics.parts[i]->id, part))
      return run->metrics.parts[i]->role;
  return RS_ROLE_WORK;
}

static gboolean
is_blocked (RsRole role)
{
  return role == RS_ROLE_COMMUNICATION || role == RS_ROLE_WAITING;
}

RsRoutine
rs_routine_of (const RsRun *run, guint interval)
{
  RsRole role = rs_interval_class (run, interval);
  if (role == RS_ROLE_WORK || role == RS_ROLE_RUNTIME_WORK)
    return RS_ROUTINE_NONE;
  char name[LONGEST_EXAMINED];
  g_strlcpy (name, run->intervals[interval].name, sizeof name);
  for (char *letter = name; *letter != '\0'; letter++)
    *letter = g_ascii_tolower (*letter);

  if (is_blocked (role)) {
    /* A timer may have its component's name in front. */
    const char *call = strstr (name, ":mpi_");
    call = call != NULL ? call + 1 : name + (name[0] == 'p');
    return g_str_has_prefix (call, "mpi_") ? match (mpi_rules, call + strlen ("mpi_"), FALSE)
                                           : RS_ROUTINE_OTHER;
  }
  if (role == RS_ROLE_THREADING || (role == RS_ROLE_OVERHEAD && g_str_has_prefix (name, "pthread")))
    return match (thread_rules, name, TRUE);
  if (role == RS_ROLE_GPU_WORK)
    return match (gpu_timer_rules, name, TRUE);
  return role == RS_ROLE_OVERHEAD ? match (runtime_rules, name, TRUE) : RS_ROUTINE_OTHER;
}

gboolean
rs_is_call_site (const RsRun *run, guint interval)
{
  if (interval == 0 || rs_routine_of (run, interval) == RS_ROUTINE_NONE)
    return FALSE;
  const char *name = run->intervals[interval].name;
  const char *call = run->intervals[run->intervals[interval].parent].name;
  return g_str_has_prefix (name, call) && name[strlen (call)] == ' ';
}

static gboolean
communicates (RsRoutine routine)
{
  return routine >= RS_ROUTINE_SEND && routine <= RS_ROUTINE_GATHER;
}

guint *
rs_find_outer_calls (const RsRun *run)
{
  guint *outer = g_new (guint, run->n_intervals);
  for (guint i = 0; i < run->n_intervals; i++)
    outer[i] = i;
  for (guint i = 1; i < run->n_intervals; i++) {
    guint end = run->intervals[i].end;
    if (end == i + 1 || !communicates (rs_routine_of (run, i)))
      continue;
    for (guint inner = i + 1; inner < end; inner++)
      if (is_blocked (rs_interval_class (run, inner)) && !rs_is_call_site (run, inner))
        outer[inner] = i;
    i = end - 1;
  }
  return outer;
}
