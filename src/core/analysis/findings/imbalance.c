#include "core/analysis/findings/imbalance.h"

#include <math.h>

/* Only the most uneven regions are examined one by one, and the rest are taken as one. With very
 * many ranks there are fewer, to limit the memory. */
#define MOST_SUSPECTS 100
#define MOST_SUSPECT_VALUES 4000000
#define LEAST_UNEVENNESS 0.0005 /* of the run */
#define LEAST_CORRELATION 0.8
#define NEGLIGIBLE 1e-9

/* A region whose uneven work or I/O may keep ranks waiting. */
typedef struct {
  RsLoad load;
  guint region;      /* RS_CAUSE_SCATTERED for the rest */
  double unevenness; /* summed over its intervals */
  double *times;     /* for each slot */
  double mean, max;
  double stake;
  guint cause;
} Suspect;

static const RsFindingKind kinds[RS_N_UNEVEN_LOADS] = { RS_FINDING_LOAD_IMBALANCE, RS_FINDING_IO };

static void
suspect_clear (gpointer suspect)
{
  g_free (((Suspect *) suspect)->times);
}

static int
most_uneven_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const Suspect *) b)->unevenness, ((const Suspect *) a)->unevenness);
}

static int
largest_lead_first (gconstpointer first, gconstpointer second)
{
  const Suspect *a = first;
  const Suspect *b = second;
  return rs_compare_numbers (b->max - b->mean, a->max - a->mean);
}

static void
add_suspect (RsLedger *ledger, GArray *suspects, Suspect suspect)
{
  suspect.mean = rs_loads_mean (ledger->loads, suspect.times);
  suspect.max = rs_spread_of (suspect.times, ledger->run->n_slots, NULL).max;
  suspect.cause = suspect.region;
  g_array_append_val (suspects, suspect);
}

static void
add_suspects (RsLedger *ledger, RsLoad load, GArray *suspects)
{
  guint n_slots = ledger->run->n_slots;
  const RsTree *regions = rs_run_get_tree (ledger->run, RS_TREE_FLAT);
  g_autoptr (GArray) uneven = g_array_new (FALSE, FALSE, sizeof (Suspect));
  Suspect rest = { .load = load, .region = RS_CAUSE_SCATTERED };
  for (const RsTreeNode *node = regions->nodes; node < regions->nodes + regions->n_nodes; node++) {
    Suspect suspect = { .load = load, .region = node->item };
    for (guint m = 0; m < node->members.n; m++)
      suspect.unevenness += ledger->entries[node->members.at[m].interval].unevenness[load];
    rest.unevenness += suspect.unevenness;
    if (suspect.unevenness >= LEAST_UNEVENNESS * ledger->run_time)
      g_array_append_val (uneven, suspect);
  }
  g_array_sort (uneven, most_uneven_first);

  rest.times = g_memdup2 (ledger->totals[load], n_slots * sizeof (double));
  for (guint i = 0; i < MIN (uneven->len, CLAMP (MOST_SUSPECT_VALUES / n_slots, 8, MOST_SUSPECTS));
       i++) {
    Suspect suspect = g_array_index (uneven, Suspect, i);
    RsMembers members = rs_tree_find (regions, suspect.region)->members;
    suspect.times = g_new0 (double, n_slots);
    for (guint m = 0; m < members.n; m++)
      if (ledger->entries[members.at[m].interval].times[load] > 0)
        rs_loads_add_to (ledger->loads, members.at[m].interval, load, suspect.times);
    for (guint slot = 0; slot < n_slots; slot++)
      rest.times[slot] -= suspect.times[slot];
    rest.unevenness -= suspect.unevenness;
    add_suspect (ledger, suspects, suspect);
  }
  if (rest.unevenness > NEGLIGIBLE * ledger->run_time)
    add_suspect (ledger, suspects, rest);
  else
    g_free (rest.times);
}

static gboolean
is_absent (const Suspect *suspect, guint slot)
{
  return suspect->times[slot] <= NEGLIGIBLE * suspect->max;
}

/* A rank that does not run a region may be running another one meanwhile, as when ranks have
 * different tasks. So only what it misses beyond the rank that misses least can make it wait.
 * Returns that for each slot, as a share of all the time in regions that it does not run. */
static double *
weigh_missing_regions (const GArray *suspects, guint n_slots)
{
  double *missed = g_new0 (double, n_slots);
  for (guint i = 0; i < suspects->len; i++) {
    const Suspect *suspect = &g_array_index (suspects, Suspect, i);
    for (guint slot = 0; slot < n_slots; slot++)
      missed[slot] += is_absent (suspect, slot) ? suspect->max : 0;
  }
  double least = rs_spread_of (missed, n_slots, NULL).min;
  for (guint slot = 0; slot < n_slots; slot++)
    missed[slot] = missed[slot] > 0 ? 1 - least / missed[slot] : 0;
  return missed;
}

/* Shares each rank's surplus out among the suspects. The largest imbalance is served first, so that
 * noise in many small regions does not reduce its stake. */
static void
share_out_waiting (RsLedger *ledger, GArray *suspects)
{
  guint n_slots = ledger->run->n_slots;
  const double *weights = rs_loads_get_weights (ledger->loads);
  g_autofree double *really_missed = weigh_missing_regions (suspects, n_slots);
  g_autofree double *taken = g_new0 (double, n_slots);
  for (guint i = 0; i < suspects->len; i++) {
    Suspect *suspect = &g_array_index (suspects, Suspect, i);
    for (guint slot = 0; slot < n_slots; slot++) {
      double shortfall = is_absent (suspect, slot) ? suspect->max * really_missed[slot]
                                                   : suspect->max - suspect->times[slot];
      double waited = MAX (MIN (shortfall, ledger->surplus[slot] - taken[slot]), 0);
      taken[slot] += waited;
      suspect->stake += weights[slot] * waited;
    }
  }
  for (guint slot = 0; slot < n_slots; slot++)
    taken[slot] = taken[slot] > 0 ? taken[slot] / ledger->surplus[slot] : 0;
  rs_ledger_explain (ledger, taken);
}

/* Whether their times over the ranks are strongly correlated. */
static gboolean
burden_the_same_ranks (const Suspect *a, const Suspect *b, guint n_slots)
{
  double together = 0;
  double of_a = 0;
  double of_b = 0;
  for (guint slot = 0; slot < n_slots; slot++) {
    together += (a->times[slot] - a->mean) * (b->times[slot] - b->mean);
    of_a += (a->times[slot] - a->mean) * (a->times[slot] - a->mean);
    of_b += (b->times[slot] - b->mean) * (b->times[slot] - b->mean);
  }
  return together > LEAST_CORRELATION * sqrt (of_a * of_b);
}

/* Regions in which the same ranks have more to do share one cause: how the work is divided. */
static void
join_causes (GArray *suspects, guint n_slots)
{
  Suspect *all = (Suspect *) suspects->data;
  for (guint i = 0; i < suspects->len; i++) {
    for (guint lead = 0; all[i].load == RS_LOAD_WORK && all[i].stake > 0 && lead < i; lead++) {
      if (all[lead].load == RS_LOAD_WORK && all[lead].cause == all[lead].region &&
          all[lead].stake > 0 && burden_the_same_ranks (&all[lead], &all[i], n_slots)) {
        all[i].cause = all[lead].cause;
        break;
      }
    }
  }
}

/* Splits each region's stake among its intervals, in proportion to how uneven they are. */
static void
charge_intervals (const RsLedger *ledger, const GArray *suspects, RsLoad load, GArray *losses)
{
  g_autoptr (GHashTable) by_region = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < suspects->len; i++) {
    Suspect *suspect = &g_array_index (suspects, Suspect, i);
    if (suspect->load == load)
      g_hash_table_insert (by_region, GUINT_TO_POINTER (suspect->region), suspect);
  }
  const Suspect *rest = g_hash_table_lookup (by_region, GUINT_TO_POINTER (RS_CAUSE_SCATTERED));
  for (guint i = 0; i < ledger->run->n_intervals; i++) {
    const Suspect *suspect =
        g_hash_table_lookup (by_region, GUINT_TO_POINTER (rs_ledger_region_of (ledger, i)));
    suspect = suspect != NULL ? suspect : rest;
    if (suspect != NULL)
      rs_losses_add (losses, (RsLoss){ kinds[load], suspect->cause, i,
                                       suspect->stake * ledger->entries[i].unevenness[load] /
                                           suspect->unevenness });
  }
}

void
rs_imbalance_charge_by_rank (RsLedger *ledger, GArray *losses)
{
  g_autoptr (GArray) suspects = g_array_new (FALSE, FALSE, sizeof (Suspect));
  g_array_set_clear_func (suspects, suspect_clear);
  for (guint load = 0; load < RS_N_UNEVEN_LOADS; load++)
    add_suspects (ledger, load, suspects);
  g_array_sort (suspects, largest_lead_first);
  share_out_waiting (ledger, suspects);
  join_causes (suspects, ledger->run->n_slots);
  for (guint load = 0; load < RS_N_UNEVEN_LOADS; load++)
    charge_intervals (ledger, suspects, load, losses);
}
