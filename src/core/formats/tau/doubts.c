#include "core/formats/tau/doubts.h"

#include <glib/gi18n-lib.h>

#include "core/base/text.h"
#include "core/formats/tau/stale.h"

#define OVERLAP_TOLERANCE 0.01
#define WORKER_LENGTH_TOLERANCE 0.1
#define LEAST_WAITING_SHARE 0.1
/* In microseconds. A thread with nobody to wait for passes a barrier faster than this, even with
 * the cost of the timer. */
#define LEAST_WAIT 10

/* Totals over a thread's flat rows. */
typedef struct {
  double root_time;
  double own_times;
  guint n_rows;
  gboolean has_implicit_task;
  gboolean has_barrier;
  double openmp_time; /* in barriers, locks and the like */
  double openmp_calls;
} Summary;

static Summary
summarise (const RsTauRecord *record)
{
  Summary summary = { 0 };
  for (guint i = 0; i < record->rows->len; i++) {
    const RsTauRow *row = rs_tau_record_row (record, i);
    if (!rs_tau_row_is_flat (row))
      continue;
    const RsTauRegion *region = row->timer->path->last;
    summary.root_time = MAX (summary.root_time, row->inclusive);
    summary.own_times += row->exclusive;
    summary.n_rows++;
    if (region->shown.class == RS_CLASS_OPENMP) {
      summary.openmp_time += row->exclusive;
      summary.openmp_calls += row->calls;
    }
    if (region->groups & RS_TAU_GROUP_OPENMP) {
      summary.has_implicit_task |= g_str_has_prefix (region->shown.name, "OpenMP_Implicit_Task");
      summary.has_barrier |= g_str_has_prefix (region->shown.name, "OpenMP_Sync_Region_Barrier");
    }
  }
  return summary;
}

/* Whether the own times add up to more than the root's time. Rounding may add a microsecond for
 * each row. */
static gboolean
overlaps (Summary summary)
{
  return summary.own_times > summary.root_time * (1 + OVERLAP_TOLERANCE) + summary.n_rows;
}

static gboolean
waits_for_other_threads (Summary summary)
{
  return summary.openmp_time > LEAST_WAITING_SHARE * summary.root_time &&
         summary.openmp_time > LEAST_WAIT * summary.openmp_calls;
}

static gboolean
is_only_thread_of_rank (const RsTauThreads *threads, guint index)
{
  return rs_tau_threads_get (threads, index)->kind == RS_LOCATION_MASTER &&
         (index + 1 == threads->threads->len ||
          rs_tau_threads_get (threads, index + 1)->kind == RS_LOCATION_MASTER);
}

static void
warn_of_times (const RsTauTrial *trial, const RsTauThreads *threads, RsBuilder *builder)
{
  Summary master = { 0 };
  gboolean master_is_dated = FALSE;
  for (guint i = 0; i < threads->threads->len; i++) {
    const RsTauThread *thread = rs_tau_threads_get (threads, i);
    gboolean is_master = thread->kind == RS_LOCATION_MASTER;
    if (!is_master && thread->kind != RS_LOCATION_WORKER)
      continue;
    Summary summary = summarise (thread->records[0]);
    if (is_master) {
      master = summary;
      master_is_dated = rs_tau_record_is_dated (thread->records[0]);
    }
    /* A worker that lacks the timer ".TAU application" may have several outermost timers, whose own
     * times rightly exceed its root's. */
    if ((is_master || thread->root->is_application) && overlaps (summary))
      rs_builder_warn_gravely (builder, _ ("The timers overlap: a thread's own times add up to "
                                           "more than its root's time."));
    if (trial->may_be_stale &&
        summary.root_time > master.root_time * (1 + WORKER_LENGTH_TOLERANCE) &&
        !(master_is_dated && rs_tau_record_is_dated (thread->records[0])))
      rs_builder_warn_gravely (builder, _ ("Some threads ran longer than their master, so their "
                                           "files may be left over from an earlier run."));
    if (!trial->lacks_ranks && is_only_thread_of_rank (threads, i) &&
        waits_for_other_threads (summary))
      rs_builder_warn_gravely (
          builder, _ ("A master waits for OpenMP threads that have no profile. "
                      "Their files may be missing, and the efficiencies leave them out."));
    if (master.has_barrier && summary.has_implicit_task && !summary.has_barrier)
      rs_builder_warn (builder,
                       _ ("Some workers have no timer for OpenMP barriers. Their waiting counts as "
                          "computation in OpenMP_Implicit_Task, so the efficiencies there and "
                          "above are upper bounds."));
  }
}

static void
warn_of_helpers (const RsTauThreads *threads, RsBuilder *builder)
{
  guint n_helpers = 0;
  for (guint i = 0; i < threads->threads->len; i++)
    n_helpers += rs_tau_threads_get (threads, i)->kind == RS_LOCATION_HELPER;
  if (n_helpers > 0)
    rs_builder_warn (builder,
                     _ ("Threads that look like the MPI library's own are left out of the "
                        "efficiencies (found %u)."),
                     n_helpers);
}

static void
warn_of_derived_metrics (const RsTauTrial *trial, RsBuilder *builder)
{
  for (guint i = 0; i < trial->metrics->len; i++)
    if (rs_tau_metric_is_derived (trial->metrics->pdata[i]))
      rs_builder_warn (builder,
                       _ ("Metrics that were derived in ParaProf are left out, since they do not "
                          "add up over regions and ranks."));
}

/* Returns the costliest throttled timer that is not computation, or NULL. */
static const RsTauRow *
find_throttled_loss (const RsTauThreads *threads)
{
  const RsTauRow *costliest = NULL;
  for (guint i = 0; i < threads->threads->len; i++) {
    const RsTauRecord *record = rs_tau_threads_get (threads, i)->records[0];
    for (guint k = 0; k < record->rows->len; k++) {
      const RsTauRow *row = rs_tau_record_row (record, k);
      const RsTauRegion *region = row->timer->path->last;
      if (rs_tau_row_is_flat (row) && (region->groups & RS_TAU_GROUP_THROTTLED) &&
          region->shown.class != RS_CLASS_COMPUTATION &&
          (costliest == NULL || row->exclusive > costliest->exclusive))
        costliest = row;
    }
  }
  return costliest;
}

static void
warn_of_throttling (const RsTauThreads *threads, RsBuilder *builder)
{
  const RsTauRow *loss = find_throttled_loss (threads);
  if (loss == NULL) {
    rs_builder_warn (builder, _ ("TAU stopped timing some short, frequent routines; their later "
                                 "time counts as their callers'."));
    return;
  }
  g_autofree char *name = rs_text_shorten (loss->timer->path->last->shown.name, 60);
  rs_builder_warn_gravely (
      builder,
      _ ("TAU stopped timing short, frequent calls such as %s. Their later time counts as "
         "computation, so the efficiency is an upper bound. Set TAU_THROTTLE=0 to time them all."),
      name);
}

void
rs_tau_warn_of_doubts (const RsTauTrial *trial, const RsTauThreads *threads, RsBuilder *builder)
{
  if (rs_tau_metric_is_wall_time (threads->metrics->pdata[0]))
    warn_of_times (trial, threads, builder);
  warn_of_helpers (threads, builder);
  warn_of_derived_metrics (trial, builder);
  if (trial->timers->has_phases)
    rs_builder_warn (builder, _ ("This is a phase profile: regions lie directly under their phase, "
                                 "without the levels between."));
  if (trial->timers->has_throttled)
    warn_of_throttling (threads, builder);
}
