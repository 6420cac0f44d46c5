#include "core/analysis/findings/advice.h"

#include <glib/gi18n-lib.h>

#include "core/analysis/findings/phrases.h"
#include "core/base/text.h"

/* Advice about the number of calls needs at least this many per rank. */
#define MANY_CALLS 50
#define SMALL_MESSAGE 16384
#define SMALL_TRANSFER (1024 * 1024) /* bytes in one read or write */
#define SHORT_CALL 100e-6
/* No network takes this long over a barrier or a small message. */
#define LONG_CALL 2e-3
/* Ranks have too little to do when a single loss takes more than this share of the run, and their
 * work is less than this share of that loss. */
#define LITTLE_WORK 0.25
/* Communication that takes this many times longer on one rank than on another is largely
 * waiting. */
#define WIDE_RANGE 4
#define NEARLY_ALL 0.9
#define LONGEST_HOST 60
#define MOST_FILTERED 4

static gboolean
is_frequent (const RsFinding *self)
{
  return self->calls >= MANY_CALLS;
}

static gboolean
takes_between (const RsFinding *self, const RsRun *run, double least, double most)
{
  return rs_run_time_unit (run) == RS_UNIT_SECONDS && self->time_per_call > least &&
         self->time_per_call <= most;
}

/* Puts the number and the length of the calls before the advice. */
static char *
citing_calls (const RsFinding *self, const RsRun *run, const char *advice)
{
  return g_strdup_printf (_ ("A rank makes %s calls of %s each. %s"),
                          rs_phrase_count (self->calls).text,
                          rs_phrase_time (run, self->time_per_call).text, advice);
}

static char *
if_frequent (const RsFinding *self, const RsRun *run, const char *advice)
{
  return is_frequent (self) ? citing_calls (self, run, advice) : NULL;
}

static char *
advise_on_imbalance (const RsFinding *self)
{
  if (self->routine == RS_ROUTINE_JOIN)
    return g_strdup (_ ("Give the threads equal shares, or let them take work from a queue."));
  if (self->factor == 0)
    return NULL;
  RsShortText excess = rs_phrase_share (1 - 1 / self->factor);
  if (self->ranks == NULL)
    return g_strdup_printf (_ ("With even shares, the busiest rank would have %s less to do. "
                               "Divide the work by how long it takes."),
                            excess.text);
  if (self->only_these_ranks)
    return g_strdup (_ ("Share this work among all ranks, or give the others something to do "
                        "meanwhile."));
  if (self->host != NULL) {
    g_autofree char *host = rs_text_shorten (self->host, LONGEST_HOST);
    return g_strdup_printf (_ ("These are all the ranks of %s: check whether that host is slower "
                               "or shared, before moving any work."),
                            host);
  }
  return g_strdup_printf (self->ranks->n_chosen == 1
                              ? _ ("Move about %s of this rank's work there to the others.")
                              : _ ("Move up to %s of these ranks' work there to the others."),
                          excess.text);
}

static char *
advise_on_exchange (const RsFinding *self, const RsRun *run)
{
  gboolean blocks = self->routine <= RS_ROUTINE_SEND_RECEIVE;
  gboolean is_small = self->bytes_per_call > 0 ? self->bytes_per_call < SMALL_MESSAGE
                                               : takes_between (self, run, 0, SHORT_CALL);
  const char *advice = NULL;
  if (is_small && takes_between (self, run, LONG_CALL, G_MAXDOUBLE))
    advice = _ ("These are too small to take so long: look for partners that send late.");
  else if (is_small && is_frequent (self))
    advice = _ ("Pack those for the same partner into one.");
  else if (blocks && is_frequent (self))
    advice = _ ("Post them early with MPI_Irecv and MPI_Isend, and compute while they travel.");
  else if (self->bytes_per_call >= SMALL_MESSAGE)
    advice = _ ("Send less data, or compute more between starting them and waiting.");
  if (advice == NULL)
    return NULL;
  guint n = (guint) MIN (self->calls + 0.5, G_MAXINT);
  if (self->bytes_per_call > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "A rank sends %s message of %s. %s",
                                         "A rank sends %s messages of %s each. %s", n),
                            rs_phrase_count (self->calls).text,
                            rs_format (self->bytes_per_call, RS_UNIT_BYTES).text, advice);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "A rank sends %s message. %s",
                                       "A rank sends %s messages. %s", n),
                          rs_phrase_count (self->calls).text, advice);
}

/* For a file that has kinds of operation in place of calls. */
static char *
advise_on_operation (const RsFinding *self, const RsRun *run)
{
  static const char *const advice[][2] = {
    { "Reduction",
      N_ ("Reduce several values in one call, or overlap the reduction with computing.") },
    { "Shadow", N_ ("Exchange the edges of several arrays together, or compute the inner points "
                    "meanwhile.") },
    { "Remote access", N_ ("Fetch remote elements in larger pieces, or distribute the arrays so "
                           "that they are local.") },
    { "Redistribution", N_ ("Keep one distribution for longer.") },
    { "I/O", N_ ("Read and write less often.") },
  };
  for (guint i = 0; i < G_N_ELEMENTS (advice); i++)
    if (g_strcmp0 (self->operation, advice[i][0]) == 0)
      return if_frequent (self, run, _ (advice[i][1]));
  return NULL;
}

static char *
advise_on_communication (const RsFinding *self, const RsRun *run)
{
  if (rs_routine_exchanges (self->routine))
    return self->polling == NULL ? advise_on_exchange (self, run) : NULL;
  switch (self->routine) {
  case RS_ROUTINE_REDUCE:
    return if_frequent (self, run,
                        takes_between (self, run, LONG_CALL, G_MAXDOUBLE)
                            ? _ ("Unless the arrays are large, this is waiting for late ranks: a "
                                 "trace would show which.")
                            : _ ("Reduce several values in one call, or overlap the reduction "
                                 "with computing."));
  case RS_ROUTINE_BROADCAST:
    return if_frequent (self, run, _ ("Broadcast several values in one call."));
  case RS_ROUTINE_GATHER:
    return if_frequent (self, run,
                        _ ("This collective grows with the number of ranks: send only to those "
                           "that need the data."));
  case RS_ROUTINE_NONE:
    return advise_on_operation (self, run);
  default:
    return NULL;
  }
}

static char *
advise_on_blocking (const RsFinding *self, const RsRun *run)
{
  char *advice = self->kind == RS_FINDING_COMMUNICATION && self->routine != RS_ROUTINE_NONE
                     ? advise_on_communication (self, run)
                     : NULL;
  if (advice != NULL)
    return advice;
  if (self->kind == RS_FINDING_WAITING && run->n_rank_groups > 1)
    return g_strdup_printf (_ ("Try another split of the ranks between %s and %s."),
                            run->rank_groups[0].name, run->rank_groups[1].name);
  if (self->most > WIDE_RANGE * self->least && self->explained < self->time)
    return g_strdup_printf (_ ("One rank spends %s there and another %s, so much of it is waiting: "
                               "look for uneven work before it."),
                            rs_phrase_time (run, self->least).text,
                            rs_phrase_time (run, self->most).text);
  if (self->is_first_of_kind && self->work > 0 && self->work < LITTLE_WORK * self->time &&
      self->ranks == NULL && run->rank_count > 1 && self->share > LITTLE_WORK)
    return g_strdup_printf (_ ("A rank has only %s of work in the whole run: use fewer ranks or a "
                               "larger problem, and see that each has a core of its own."),
                            rs_phrase_time (run, self->work).text);
  if (self->kind == RS_FINDING_COMMUNICATION)
    return advise_on_communication (self, run);
  if (self->routine == RS_ROUTINE_BARRIER && is_frequent (self))
    return citing_calls (self, run, _ ("Drop the barriers that the results do not depend on."));
  if (!self->is_first_of_kind && self->routine == RS_ROUTINE_NONE)
    return advise_on_operation (self, run);
  /* An imbalance can be ruled out only if the work of all ranks is known. */
  gboolean knows_work = self->work > 0 && rs_run_role (run, RS_ROLE_USEFUL_TIME) != NULL &&
                        run->rank_count > 1 &&
                        (rs_run_is_complete (run) || run->has_only_statistics);
  if ((self->calls > 0 && self->calls < 2) || !knows_work)
    return NULL;
  return g_strdup (_ ("Differences in the ranks' total work do not explain this. Look for work "
                      "that varies between iterations, for ranks that wait for each other in a "
                      "chain, or for ranks that share a core."));
}

/* When all ranks repeat the same work, one rank's worth of it counts as useful. So if nearly all
 * work is repeated, the loss is close to the useful time multiplied by the number of other
 * ranks. */
static char *
advise_on_repeated_work (const RsFinding *self, const RsRun *run)
{
  if (run->rank_count > 1 && self->time > NEARLY_ALL * (run->rank_count - 1) * self->work)
    return g_strdup (_ ("Every rank does nearly all of the work, so one alone would be as fast: "
                        "distribute the data and the loops."));
  return g_strdup (_ ("More ranks will not shorten this: divide it among them, or do less of it."));
}

static char *
advise_on_io (const RsFinding *self, const RsRun *run)
{
  if (self->only_these_ranks && self->ranks->n_chosen == 1)
    return g_strdup (_ ("Read and write from all ranks at once, or in the background."));
  if (is_frequent (self) && self->bytes_per_call > 0 && self->bytes_per_call < SMALL_TRANSFER)
    return g_strdup_printf (_ ("A rank makes %s calls of %s each. %s"),
                            rs_phrase_count (self->calls).text,
                            rs_format (self->bytes_per_call, RS_UNIT_BYTES).text,
                            _ ("Read and write in larger pieces."));
  return if_frequent (self, run, _ ("Read and write less often."));
}

static char *
advise_on_threads (const RsFinding *self, const RsRun *run)
{
  if (self->routine == RS_ROUTINE_LOCK)
    return if_frequent (
        self, run,
        _ ("Hold the lock for a shorter time, or let each thread work on its own copy."));
  if (self->routine != RS_ROUTINE_BARRIER)
    return NULL;
  if (self->most > 2 * self->least)
    return g_strdup_printf (_ ("One thread waits %s there and another %s: share the work before it "
                               "more evenly, as a dynamic schedule does."),
                            rs_phrase_time (run, self->least).text,
                            rs_phrase_time (run, self->most).text);
  if (self->most == 0)
    return NULL;
  return if_frequent (self, run,
                      takes_between (self, run, 0, SHORT_CALL)
                          ? _ ("Merge small parallel loops, or drop their barriers with nowait.")
                          : _ ("All threads wait about equally: see that each has a core of its "
                               "own, and look for work that varies between iterations."));
}

static char *
advise_on_gpu_copies (const RsFinding *self, const RsRun *run)
{
  const char *advice = _ ("Keep the data on the GPU, and fetch only what the host needs.");
  if (self->gpu.n_copies < 1)
    return if_frequent (self, run, advice);
  return g_strdup_printf (_ ("Copies per GPU: %s, of %s in all. %s"),
                          rs_phrase_count (self->gpu.n_copies).text,
                          rs_format (self->gpu.bytes_copied, RS_UNIT_BYTES).text, advice);
}

static char *
advise_on_gpu_overhead (const RsFinding *self, const RsRun *run)
{
  if (self->gpu.costliest_count < MANY_CALLS)
    return NULL;
  return g_strdup_printf (
      _ ("It is done %s times, at %s each: do it less often, or for several values at once."),
      rs_phrase_count (self->gpu.costliest_count).text,
      rs_phrase_time (run, self->gpu.costliest_time / self->gpu.costliest_count).text);
}

static char *
advise_on_cause (const RsFinding *self, const RsRun *run)
{
  if (rs_routine_starts_or_ends (self->routine))
    return g_strdup (_ ("This is paid once, so it weighs less in a longer run."));
  if (self->routine == RS_ROUTINE_CREATE)
    return if_frequent (self, run, _ ("Create these once, and use them again."));
  if (self->routine == RS_ROUTINE_GPU_LAUNCH)
    return g_strdup (_ ("The GPU may be computing meanwhile. If its own profiler shows it idle, "
                        "give it more work in each launch."));
  if (self->routine == RS_ROUTINE_GPU_WAIT)
    return g_strdup (_ ("The kernels set the pace: speed them up, or give the host work to do "
                        "meanwhile."));
  switch (self->kind) {
  case RS_FINDING_LOAD_IMBALANCE:
    return advise_on_imbalance (self);
  case RS_FINDING_COMMUNICATION:
  case RS_FINDING_WAITING:
    return advise_on_blocking (self, run);
  case RS_FINDING_REPEATED_WORK:
    return advise_on_repeated_work (self, run);
  case RS_FINDING_IO:
    return advise_on_io (self, run);
  case RS_FINDING_THREADING:
    return advise_on_threads (self, run);
  case RS_FINDING_SERIAL_WORK:
    return g_strdup (_ ("Share this work among the threads, or run more ranks with fewer threads "
                        "each."));
  case RS_FINDING_OVERHEAD:
    return if_frequent (self, run, _ ("Call it less often."));
  case RS_FINDING_PROFILER_COST:
    return self->calls > 0
               ? citing_calls (self, run,
                               _ ("Filter them out of the measurement, and measure "
                                  "again."))
               : g_strdup (_ ("Filter them out of the measurement, and measure again."));
  case RS_FINDING_GPU_COPIES:
    return advise_on_gpu_copies (self, run);
  case RS_FINDING_GPU_OVERHEAD:
    return advise_on_gpu_overhead (self, run);
  case RS_FINDING_GPU_IDLE:
    return g_strdup (_ ("Move the host's hot spots to the GPU, or run without one."));
  case RS_FINDING_OUTLYING_STEPS:
    return g_strdup (_ ("Look for start-up costs, output or other jobs at those steps."));
  case RS_FINDING_CLOCK_OFFSET:
    break;
  }
  return g_strdup (_ ("Synchronize the clocks, or add each offset to its host's timestamps before "
                      "merging traces."));
}

char *
rs_finding_advise (const RsFinding *self, const RsRun *run)
{
  g_autofree char *advice = advise_on_cause (self, run);
  const GArray *brief = self->polling != NULL ? self->polling->brief_regions : NULL;
  if (brief == NULL || brief->len == 0)
    return g_steal_pointer (&advice);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < MIN (brief->len, MOST_FILTERED); i++)
    g_ptr_array_add (names, rs_phrase_name (run, g_array_index (brief, guint, i)));
  g_autofree char *list = rs_phrase_list (names);
  g_autofree char *filter = g_strdup_printf (
      _ ("Filter %s out of the measurement: a call takes well under a microsecond."), list);
  return advice != NULL ? g_strconcat (advice, " ", filter, NULL) : g_steal_pointer (&filter);
}
