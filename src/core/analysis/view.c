#include "core/analysis/view.h"

#include <math.h>

#include "core/analysis/formula-values.h"

/* No value is infinite, so this marks those not yet worked out. */
#define NOT_CACHED INFINITY

typedef enum {
  CACHE_COMBINED,
  CACHE_MEANS,
  CACHE_MAXIMA,
  N_CACHES,
} Cache;

struct _RsView {
  grefcount refs;
  RsRun *run;
  RsRankSet *ranks;
  RsViewFlags flags;
  RsTree *tree;    /* belongs to the run */
  RsView *own;     /* NULL until it is asked for */
  guint n_counted; /* how many masters and workers the chosen ranks have */
  double run_time;
  double *means_of_run; /* for each metric */
  double **caches;      /* for each metric and Cache, NULL or a value for each item */
};

static RsScope
scope_of (const RsView *self, guint interval)
{
  return (RsScope){ self->run, rs_tree_find (self->tree, interval)->members,
                    (self->flags & RS_VIEW_OWN) != 0, self->ranks, self->n_counted };
}

static RsScope
whole_run (const RsView *self)
{
  static const RsMember root = { 0, 0 };
  return (RsScope){ self->run, { &root, 1 }, FALSE, self->ranks, self->n_counted };
}

RsView *
rs_view_new (RsRun *run, const RsRankSet *ranks, RsViewFlags flags)
{
  RsView *self = g_new0 (RsView, 1);
  g_ref_count_init (&self->refs);
  self->run = rs_run_ref (run);
  self->ranks = ranks != NULL && ranks->n_chosen < run->n_slots ? rs_rank_set_copy (ranks) : NULL;
  self->flags = flags;
  self->tree = rs_run_get_tree (run, (flags & RS_VIEW_CALLERS) ? RS_TREE_CALLERS
                                     : (flags & RS_VIEW_FLAT)  ? RS_TREE_FLAT
                                                               : RS_TREE_TOP_DOWN);
  for (guint i = 0; i < run->n_locations; i++)
    self->n_counted += rs_location_is_counted (&run->locations[i]) &&
                       rs_rank_set_has (self->ranks, run->locations[i].slot);
  RsScope whole = whole_run (self);
  RsSpread time = rs_scope_spread (&whole, rs_run_role (run, RS_ROLE_WALL_TIME), FALSE);
  self->run_time = isnan (time.max) ? time.mean : time.max;
  self->means_of_run = g_new (double, run->metrics.n);
  for (guint i = 0; i < run->metrics.n; i++)
    self->means_of_run[i] = NOT_CACHED;
  self->caches = g_new0 (double *, (gsize) N_CACHES * run->metrics.n);
  return self;
}

RsView *
rs_view_ref (RsView *self)
{
  g_ref_count_inc (&self->refs);
  return self;
}

void
rs_view_unref (RsView *self)
{
  /* A view holds a reference to its view of own values, which is dropped in a second pass. */
  while (self != NULL && g_ref_count_dec (&self->refs)) {
    RsView *own = self->own;
    for (guint i = 0; i < N_CACHES * self->run->metrics.n; i++)
      g_free (self->caches[i]);
    g_free (self->caches);
    g_free (self->means_of_run);
    g_free (self->ranks);
    rs_run_unref (self->run);
    g_free (self);
    self = own;
  }
}

RsRun *
rs_view_get_run (const RsView *self)
{
  return self->run;
}

const RsRankSet *
rs_view_get_ranks (const RsView *self)
{
  return self->ranks;
}

RsViewFlags
rs_view_get_flags (const RsView *self)
{
  return self->flags;
}

RsTree *
rs_view_get_tree (const RsView *self)
{
  return self->tree;
}

RsView *
rs_view_get_own (RsView *self)
{
  if (self->flags & RS_VIEW_OWN)
    return self;
  if (self->own == NULL)
    self->own = rs_view_new (self->run, self->ranks, self->flags | RS_VIEW_OWN);
  return self->own;
}

gboolean
rs_view_is_flat (const RsView *self)
{
  return (self->flags & (RS_VIEW_FLAT | RS_VIEW_CALLERS)) != 0;
}

guint
rs_view_item_of (const RsView *self, guint interval)
{
  return rs_tree_find (self->tree, interval)->item;
}

gboolean
rs_view_has_interval (const RsView *self, guint interval, guint slot)
{
  RsMembers members = rs_tree_find (self->tree, interval)->members;
  for (guint m = 0; m < members.n; m++)
    if (rs_run_has_interval (self->run, members.at[m].interval, slot))
      return TRUE;
  return FALSE;
}

gboolean
rs_view_is_out_of_step (const RsView *self, guint interval)
{
  const RsCells cells = { self->run, rs_tree_find (self->tree, interval)->members, .own = FALSE };
  return RS_CELLS_ANY (&cells, out_of_step);
}

double
rs_view_run_time (const RsView *self)
{
  return self->run_time;
}

double
rs_view_idle_thread_time (RsView *self)
{
  if (!rs_run_has_workers (self->run))
    return 0;
  double active = rs_view_mean_of_run (self, rs_run_role (self->run, RS_ROLE_WALL_TIME));
  return fmax (self->run_time - active, 0);
}

guint
rs_view_count_threads (const RsView *self)
{
  return self->run->has_only_statistics ? self->run->rank_count : self->n_counted;
}

static void
evaluate (const RsCells *cells, const RsMetric *metric, double *values)
{
  gboolean has_formula = metric != NULL && metric->formula != NULL;
  (has_formula ? rs_formula_fill_cells : rs_cells_evaluate) (cells, metric, values);
}

static RsSpread
spread_of (const RsScope *scope, const RsMetric *metric, gboolean over_threads)
{
  gboolean has_formula = metric != NULL && metric->formula != NULL;
  return (has_formula ? rs_formula_spread : rs_scope_spread) (scope, metric, over_threads);
}

static double
value_of (const RsScope *scope, const RsMetric *metric)
{
  return metric->formula != NULL ? rs_formula_spread (scope, metric, FALSE).sum
                                 : rs_scope_value (scope, metric);
}

/* Fills in a value for every rank or location of the run. Those that lack the interval get NaN. */
static void
scatter (const RsView *self, guint interval, const RsMetric *metric, gboolean by_location,
         double *values)
{
  RsScope scope = scope_of (self, interval);
  guint n = by_location ? self->run->n_locations : self->run->n_slots;
  g_auto (RsCells) cells = rs_cells_of (self->run, scope.members, scope.own, by_location, metric);
  if (cells.at.at == NULL && cells.at.n == n) {
    evaluate (&cells, metric, values);
    return;
  }
  g_autofree double *known = rs_cells_new_values (&cells);
  evaluate (&cells, metric, known);
  gboolean is_rankless = metric != NULL && rs_metric_is (metric, RS_METRIC_RANKLESS);
  for (guint i = 0; i < n; i++)
    values[i] = is_rankless ? known[0] : NAN;
  for (guint i = 0; !self->run->has_only_statistics && i < cells.at.n; i++)
    values[rs_locations_get (cells.at, i)] = known[i];
}

void
rs_view_rank_values (RsView *self, guint interval, const RsMetric *metric, double *values)
{
  scatter (self, interval, metric, FALSE, values);
}

void
rs_view_location_values (RsView *self, guint interval, const RsMetric *metric, double *values)
{
  scatter (self, interval, metric, TRUE, values);
}

static RsSpread
spread (RsView *self, guint interval, const RsMetric *metric, gboolean over_threads)
{
  RsScope scope = scope_of (self, interval);
  gboolean is_rankless = metric != NULL && rs_metric_is (metric, RS_METRIC_RANKLESS);
  return spread_of (&scope, is_rankless ? NULL : metric, over_threads);
}

RsSpread
rs_view_spread (RsView *self, guint interval, const RsMetric *metric)
{
  return spread (self, interval, metric, FALSE);
}

RsSpread
rs_view_thread_spread (RsView *self, guint interval, const RsMetric *metric)
{
  return spread (self, interval, metric, TRUE);
}

RsSpread
rs_view_useful_spread (RsView *self, guint interval)
{
  RsScope scope = scope_of (self, interval);
  return rs_scope_useful_spread (&scope);
}

static gboolean
any_chosen_rank_has (const RsScope *scope)
{
  g_auto (RsCells) cells = rs_cells_of (scope->run, scope->members, FALSE, FALSE, NULL);
  for (guint i = 0; i < cells.at.n; i++)
    if (rs_rank_set_has (scope->ranks, rs_locations_get (cells.at, i)))
      return TRUE;
  return FALSE;
}

/* Also sets `max` when the maximum is worked out along the way. */
static double
mean_of (const RsScope *scope, const RsMetric *metric, double *max)
{
  if (rs_metric_is_ratio (metric) || rs_metric_is (metric, RS_METRIC_RANKLESS))
    return value_of (scope, metric);
  /* Ranks that run an interval together each hold a fraction of its executions. */
  if (metric->combine == RS_COMBINE_WHOLE_SUM) {
    RsScope all = *scope;
    all.ranks = NULL;
    return any_chosen_rank_has (scope) ? rs_scope_value (&all, metric) : 0;
  }
  RsSpread spread = spread_of (scope, metric, TRUE);
  *max = isfinite (spread.max) ? spread.max : NAN;
  gboolean counts_absent = rs_metric_adds_up (metric) || metric->role == RS_ROLE_LOST_TIME;
  if (!counts_absent || scope->run->has_only_statistics ||
      (spread.n == 0 && any_chosen_rank_has (scope)))
    return spread.mean;
  return rs_spread_with_zeros (spread, scope->n_counted).mean;
}

static double *
cache_entry (RsView *self, guint interval, const RsMetric *metric, Cache which)
{
  double **cache = &self->caches[N_CACHES * metric->index + which];
  if (*cache == NULL) {
    *cache = g_new (double, self->tree->n_items);
    for (guint i = 0; i < self->tree->n_items; i++)
      (*cache)[i] = NOT_CACHED;
  }
  return &(*cache)[interval];
}

static double
cached (RsView *self, guint interval, const RsMetric *metric, Cache which)
{
  if (metric == NULL)
    return NAN;
  double *entry = cache_entry (self, interval, metric, which);
  /* When a region has just one caller, the caller's row stands for the same intervals as the row
   * above it. That is the usual case, so the value above is reused. */
  if (*entry == NOT_CACHED && (self->flags & RS_VIEW_CALLERS)) {
    const RsTreeNode *node = rs_tree_find (self->tree, interval);
    const RsTreeNode *above = node->parent != RS_NO_NODE ? &self->tree->nodes[node->parent] : NULL;
    if (above != NULL && above->members.n == node->members.n) {
      *entry = *cache_entry (self, above->item, metric, which);
      if (which == CACHE_MEANS)
        *cache_entry (self, interval, metric, CACHE_MAXIMA) =
            *cache_entry (self, above->item, metric, CACHE_MAXIMA);
    }
  }
  if (*entry == NOT_CACHED) {
    RsScope scope = scope_of (self, interval);
    double value = NAN;
    if (which == CACHE_MEANS)
      value = mean_of (&scope, metric, cache_entry (self, interval, metric, CACHE_MAXIMA));
    else if (which == CACHE_MAXIMA)
      value = rs_view_thread_spread (self, interval, metric).max;
    else
      value = value_of (&scope, metric);
    *entry = isfinite (value) ? value : NAN;
  }
  return *entry;
}

double
rs_view_value (RsView *self, guint interval, const RsMetric *metric)
{
  return cached (self, interval, metric, CACHE_COMBINED);
}

double
rs_view_role_value (RsView *self, guint interval, RsRole role)
{
  return rs_view_value (self, interval, rs_run_role (self->run, role));
}

double
rs_view_mean (RsView *self, guint interval, const RsMetric *metric)
{
  return cached (self, interval, metric, CACHE_MEANS);
}

double
rs_view_role_mean (RsView *self, guint interval, RsRole role)
{
  return rs_view_mean (self, interval, rs_run_role (self->run, role));
}

double
rs_view_thread_max (RsView *self, guint interval, const RsMetric *metric)
{
  return cached (self, interval, metric, CACHE_MAXIMA);
}

double
rs_view_mean_of_run (RsView *self, const RsMetric *metric)
{
  if (metric == NULL)
    return NAN;
  if (self->means_of_run[metric->index] == NOT_CACHED) {
    RsScope whole = whole_run (self);
    double max = NAN;
    double mean = mean_of (&whole, metric, &max);
    self->means_of_run[metric->index] = isfinite (mean) ? mean : NAN;
  }
  return self->means_of_run[metric->index];
}
