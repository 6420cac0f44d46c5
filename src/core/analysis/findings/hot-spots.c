#include "core/analysis/findings/hot-spots.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/analysis/findings/overlaps.h"
#include "core/analysis/findings/phrases.h"
#include "core/analysis/known-values.h"
#include "core/base/text.h"

#define MOST_SPOTS 3
#define LONGEST_LABEL 60
/* If even the costliest region has a smaller share, none is named. */
#define LEAST_SHARE 0.03
/* Regions are named until together they have ENOUGH_SHARE of the time. A region with less than
 * LEAST_OF_FIRST of the costliest one's time is not named. */
#define ENOUGH_SHARE 0.7
#define LEAST_OF_FIRST 0.1
/* A timer with more of the run than this just encloses the whole program, and is not named. */
#define WHOLE_SHARE 0.9

typedef struct {
  guint interval;
  double share;
} Spot;

/* The costliest first. */
typedef struct {
  Spot at[MOST_SPOTS];
} Spots;

static void
offer (Spots *spots, Spot spot)
{
  for (guint i = 0; i < MOST_SPOTS; i++) {
    if (spot.share > spots->at[i].share) {
      memmove (spots->at + i + 1, spots->at + i, (MOST_SPOTS - 1 - i) * sizeof (Spot));
      spots->at[i] = spot;
      return;
    }
  }
}

static double
typical_value (RsView *view, guint interval)
{
  const RsMetric *metric = rs_run_time_or_stand_in (rs_view_get_run (view));
  return fmax (rs_view_mean_or_max (view, interval, metric), 0);
}

/* Whether it is a stage with overlapping timers, none of which covers half of it. The stage itself
 * is then the best name for its time. */
static gboolean
is_opaque_stage (RsView *inclusive, guint interval)
{
  const RsRun *run = rs_view_get_run (inclusive);
  if (interval == 0 || !run->intervals[interval].children_overlap)
    return FALSE;
  RS_FOR_EACH_CHILD (run, interval, child)
    if (typical_value (inclusive, child) > typical_value (inclusive, interval) / 2)
      return FALSE;
  return TRUE;
}

/* Finds the regions with the most own time, summed over their callers. Overlapping timers have no
 * own time, so the longest of those go into `timers`. */
static void
find_spots (RsRun *run, Spots *regions, Spots *timers)
{
  g_autoptr (RsView) inclusive = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsView *own = rs_view_get_own (inclusive);
  double whole = typical_value (inclusive, 0);
  const RsTree *flat = rs_run_get_tree (run, RS_TREE_FLAT);
  g_autofree double *own_values = g_new0 (double, run->n_intervals);
  g_autofree double *overlapping = g_new0 (double, run->n_intervals);
  for (guint i = 0; i < run->n_intervals; i = rs_next_counted_interval (run, i)) {
    if (rs_is_overlapping_timer (own, i) || is_opaque_stage (inclusive, i))
      overlapping[rs_tree_find (flat, i)->item] += typical_value (inclusive, i);
    else
      own_values[rs_tree_find (flat, i)->item] += typical_value (own, i);
  }
  for (guint i = 0; whole > 0 && i < run->n_intervals; i++) {
    offer (regions, (Spot){ i, own_values[i] / whole });
    if (overlapping[i] < WHOLE_SHARE * whole)
      offer (timers, (Spot){ i, overlapping[i] / whole });
  }
}

/* Returns "a (50%) and b (30%)", and adds the shares to `named`. It stops when they reach
 * `enough`. */
static char *
list_spots (const RsRun *run, const Spots *spots, double enough, double *named)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);
  for (const Spot *spot = spots->at; spot < spots->at + MOST_SPOTS && *named < enough &&
                                     spot->share >= LEAST_OF_FIRST * spots->at[0].share;
       spot++) {
    g_autofree char *name = rs_phrase_own_code (run, spot->interval);
    g_ptr_array_add (items, g_strdup_printf ("%s (%s)", name, rs_phrase_share (spot->share).text));
    *named += spot->share;
  }
  return rs_phrase_list (items);
}

char *
rs_hot_spots_describe (RsRun *run)
{
  const RsMetric *metric = rs_run_time_or_stand_in (run);
  if (run->n_intervals == 1 || run->is_difference || metric == NULL)
    return NULL;
  Spots regions = { 0 };
  Spots timers = { 0 };
  find_spots (run, &regions, &timers);
  double named = 0;
  if (timers.at[0].share > regions.at[0].share) {
    g_autofree char *list = list_spots (run, &timers, INFINITY, &named);
    return g_strdup_printf (_ ("The longest timers, which overlap, are %s."), list);
  }
  /* A counter with negative values has no shares. */
  if (regions.at[0].share == 0 ||
      (metric->role != RS_ROLE_WALL_TIME && regions.at[0].share > 1.001))
    return NULL;
  g_autofree char *list = list_spots (run, &regions, ENOUGH_SHARE, &named);
  if (metric->role != RS_ROLE_WALL_TIME) {
    g_autofree char *label = rs_text_shorten (rs_metric_label (metric), LONGEST_LABEL);
    /* Translators: a counter's name, then some regions. */
    return g_strdup_printf (_ ("%s is highest in %s."), label, list);
  }
  if (regions.at[0].share < LEAST_SHARE)
    return g_strdup_printf (_ ("The time is spread over many regions; the largest has %s."),
                            rs_phrase_share (regions.at[0].share).text);
  if (named > 0.5)
    return g_strdup_printf (_ ("Most of the time goes to %s."), list);
  return g_strdup_printf (named == regions.at[0].share ? _ ("The costliest region is %s.")
                                                       : _ ("The costliest regions are %s."),
                          list);
}

char *
rs_hot_spots_describe_other_group (RsRun *run)
{
  if (run->n_rank_groups < 2)
    return NULL;
  g_autoptr (RsView) own = rs_view_new (run, NULL, RS_VIEW_OWN);
  Spots spots = { 0 };
  for (guint i = 0; i < run->n_intervals; i++)
    if (run->intervals[i].rank_group == 1)
      offer (&spots, (Spot){ i, typical_value (own, i) / rs_view_run_time (own) });
  if (spots.at[0].share == 0)
    return NULL;
  double named = 0;
  g_autofree char *list = list_spots (run, &spots, ENOUGH_SHARE, &named);
  return g_strdup_printf (
      _ ("The findings are those of the %s ranks. The %s ranks spend most in %s."),
      run->rank_groups[0].name, run->rank_groups[1].name, list);
}
