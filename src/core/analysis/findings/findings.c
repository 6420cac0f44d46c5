#include "core/analysis/findings/findings.h"

#include <math.h>

#include "core/analysis/findings/evidence.h"
#include "core/analysis/findings/losses.h"
#include "core/analysis/findings/outlying-steps.h"
#include "core/analysis/findings/whole-run.h"

/* Shares of the run's time. */
#define NOTABLE_SHARE 0.05
#define SERIOUS_SHARE 0.10
#define MOST_FINDINGS 10

static void
add_finding (GArray *findings, RsFinding finding, double run_time)
{
  finding.share = finding.time / run_time;
  finding.severity = finding.share >= SERIOUS_SHARE   ? RS_SEVERITY_SERIOUS
                     : finding.share >= NOTABLE_SHARE ? RS_SEVERITY_NOTABLE
                                                      : RS_SEVERITY_MINOR;
  g_array_append_val (findings, finding);
}

/* Adds a finding whose time may count as useful in the efficiency. Its stake is cut so that all
 * findings together do not exceed the run's time. */
static void
add_within_run (GArray *findings, RsFinding finding, double run_time)
{
  double unclaimed = run_time;
  for (guint i = 0; i < findings->len; i++)
    unclaimed -= g_array_index (findings, RsFinding, i).time;
  finding.time = MIN (finding.time, unclaimed);
  if (finding.time >= RS_LEAST_FINDING_SHARE * run_time)
    add_finding (findings, finding, run_time);
}

static int
costliest_cause_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const RsCause *) b)->time, ((const RsCause *) a)->time);
}

/* Whether the finding has to do with the polling loop. Only the first such finding mentions the
 * loop. */
static gboolean
bears_on (const RsPollingLoop *loop, const RsFinding *finding)
{
  return finding->interval == loop->poll ||
         (finding->kind == RS_FINDING_LOAD_IMBALANCE && finding->routine != RS_ROUTINE_JOIN);
}

/* The host's losses during which its GPU has nothing to do either. That excludes waiting for the
 * GPU. */
static double
sum_host_losses (const RsRun *run, const GArray *losses)
{
  double sum = 0;
  for (guint i = 0; i < losses->len; i++) {
    const RsLoss *loss = &g_array_index (losses, RsLoss, i);
    if (loss->kind < RS_FINDING_GPU_COPIES &&
        (loss->kind != RS_FINDING_OVERHEAD ||
         rs_routine_of (run, loss->interval) != RS_ROUTINE_GPU_WAIT))
      sum += loss->time;
  }
  return sum;
}

static void
add_losses (GArray *findings, RsView *own)
{
  g_auto (RsPolling) polling = rs_polling_find (own);
  g_auto (RsLedger) ledger = rs_ledger_record (own, &polling);
  RsFinding steps = rs_find_outlying_steps (ledger.run);
  if (steps.time >= RS_LEAST_FINDING_SHARE * ledger.run_time)
    rs_ledger_set_aside (&ledger, steps.waiting, steps.communication);
  g_autoptr (GArray) losses = rs_losses_new (&ledger);
  g_autoptr (GArray) causes = rs_causes_new (&ledger, losses);
  g_array_sort (causes, costliest_cause_first);
  gboolean has_kind[RS_N_INTERVAL_FINDINGS] = { FALSE };
  for (guint i = 0; i < MIN (causes->len, MOST_FINDINGS); i++) {
    const RsCause *cause = &g_array_index (causes, RsCause, i);
    RsFinding finding = { .kind = cause->losses[0].kind, .time = cause->time };
    finding.is_first_of_kind = !has_kind[finding.kind];
    has_kind[finding.kind] = TRUE;
    rs_cause_locate (cause, &ledger, &finding);
    if (polling.loop != NULL && bears_on (polling.loop, &finding))
      finding.polling = g_steal_pointer (&polling.loop);
    rs_evidence_add (&finding, cause, &ledger);
    add_finding (findings, finding, ledger.run_time);
  }
  add_within_run (findings, steps, ledger.run_time);
  add_within_run (findings, rs_find_idle_gpus (own, sum_host_losses (ledger.run, losses)),
                  ledger.run_time);
}

static int
costliest_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const RsFinding *) b)->time, ((const RsFinding *) a)->time);
}

static void
finding_clear (gpointer data)
{
  RsFinding *finding = data;
  g_free (finding->ranks);
  rs_polling_loop_free (finding->polling);
}

GArray *
rs_findings_new (RsRun *run)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (RsFinding));
  g_array_set_clear_func (findings, finding_clear);
  g_autoptr (RsView) own = rs_view_new (run, NULL, RS_VIEW_OWN);
  double run_time = rs_view_run_time (own);
  if (run_time > 0 && !run->is_difference && !run->intervals[0].doubtful)
    add_losses (findings, own);
  RsFinding clocks = rs_find_clock_offsets (own);
  if (clocks.time > 0)
    g_array_append_val (findings, clocks);
  g_array_sort (findings, costliest_first);
  g_array_set_size (findings, MIN (findings->len, MOST_FINDINGS));
  return findings;
}

guint
rs_findings_count_unfolded (const GArray *findings)
{
  guint n = MIN (findings->len, 1);
  for (guint i = 1; i < findings->len; i++)
    if (g_array_index (findings, RsFinding, i).severity > RS_SEVERITY_MINOR)
      n = i + 1;
  /* A fold takes as much room as the one finding that it would hide. */
  return n + 1 == findings->len ? findings->len : n;
}
