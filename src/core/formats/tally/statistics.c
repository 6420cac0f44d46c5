/* Makes the metrics of a tally that holds statistics over the ranks. Means and sums add up along
 * the tree, so missing ones are worked out from the others. Minima and maxima do not add up, so
 * they are known only where the file states them.
 *
 * Timer reports have their own code for this (timer-reports/timers-statistics.c), because their
 * rows may overlap and their ranks may have different jobs. Neither happens in a call tree. */
#include "core/formats/tally/tally-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct {
  double of[RS_N_STATISTICS];
} Row;

static const Row unknown_row = { { NAN, NAN, NAN, NAN } };

typedef struct {
  const RsTally *tally;
  RsProfile *profile;
  const RsProfileLink *links;
  guint n_intervals;
  double n_ranks; /* NaN when unknown */
} Summary;

static const RsMetric standard[RS_TALLY_N_STANDARD] = {
  [RS_TALLY_TIME] = { "time", N_ ("Time"), N_ ("Time in the region and all that it calls"),
                      RS_UNIT_SECONDS, RS_COMBINE_MAX, RS_ROLE_WALL_TIME,
                      .flags = RS_METRIC_ADDITIVE },
  [RS_TALLY_OWN_TIME] = { "own_time", N_ ("Own time"),
                          N_ ("Time in the region, outside the regions that it calls"),
                          RS_UNIT_SECONDS, RS_COMBINE_MAX, RS_ROLE_OWN_TIME,
                          .flags = RS_METRIC_EXCLUSIVE },
  [RS_TALLY_CALLS] = { "calls", N_ ("Calls"), N_ ("How often the region was entered"),
                       RS_UNIT_COUNT, RS_COMBINE_SUM, RS_ROLE_CALLS, .flags = RS_METRIC_EXCLUSIVE },
};

static const RsMetric useful_time = {
  "useful_time",  N_ ("Useful time"),  N_ ("Time in the program's own code"), RS_UNIT_SECONDS,
  RS_COMBINE_SUM, RS_ROLE_USEFUL_TIME, .flags = RS_METRIC_ADDITIVE,
};

static gboolean
is_leaf (const Summary *self, guint interval)
{
  return self->links[interval].first_child == RS_NO_INTERVAL;
}

static Row *
new_rows (const Summary *self)
{
  Row *rows = g_new (Row, self->n_intervals);
  for (guint i = 0; i < self->n_intervals; i++)
    rows[i] = unknown_row;
  return rows;
}

/* Returns a row of statistics for each interval. */
static Row *
gather (const Summary *self, guint quantity)
{
  const GArray *cells = ((RsTallyQuantity *) self->tally->quantities->pdata[quantity])->cells;
  Row *rows = new_rows (self);
  g_autofree guint8 *seen = g_new0 (guint8, self->n_intervals);
  for (guint i = 0; i < cells->len; i++) {
    const RsTallyCell *cell = &g_array_index (cells, RsTallyCell, i);
    guint interval = self->profile->shape->interval_of_node[cell->node];
    double *value = &rows[interval].of[cell->place];
    gboolean adds_up = cell->place == RS_STATISTIC_MEAN || cell->place == RS_STATISTIC_SUM;
    *value = !(seen[interval] & 1 << cell->place) ? cell->value
             : adds_up                            ? *value + cell->value
                                                  : NAN;
    seen[interval] |= 1 << cell->place;
  }
  for (guint i = 0; i < self->n_intervals; i++) {
    double *of = rows[i].of;
    if (isnan (of[RS_STATISTIC_MEAN]))
      of[RS_STATISTIC_MEAN] = of[RS_STATISTIC_SUM] / self->n_ranks;
    if (isnan (of[RS_STATISTIC_SUM]))
      of[RS_STATISTIC_SUM] = of[RS_STATISTIC_MEAN] * self->n_ranks;
  }
  return rows;
}

/* Works out missing inclusive values from the own values, and missing own values from the inclusive
 * ones. */
static void
complete (const Summary *self, Row *inclusive, Row *own)
{
  g_autofree Row *children = g_new0 (Row, self->n_intervals);
  RsStatistic last = isnan (self->n_ranks) ? RS_STATISTIC_MEAN : RS_STATISTIC_SUM;
  for (guint i = self->n_intervals; i-- > 0;) {
    for (RsStatistic s = 0; is_leaf (self, i) && s < RS_N_STATISTICS; s++) {
      own[i].of[s] = isnan (own[i].of[s]) ? inclusive[i].of[s] : own[i].of[s];
      inclusive[i].of[s] = isnan (inclusive[i].of[s]) ? own[i].of[s] : inclusive[i].of[s];
    }
    for (RsStatistic s = 0; s <= last; s++) {
      if (!is_leaf (self, i) && isnan (inclusive[i].of[s]))
        inclusive[i].of[s] = children[i].of[s] + (isnan (own[i].of[s]) ? 0 : own[i].of[s]);
      if (!is_leaf (self, i) && isnan (own[i].of[s]))
        own[i].of[s] = MAX (inclusive[i].of[s] - children[i].of[s], 0);
      if (i > 0 && !isnan (inclusive[i].of[s]))
        children[self->links[i].parent].of[s] += inclusive[i].of[s];
    }
  }
}

static void
store (const Summary *self, RsMetric *metric, const Row *rows)
{
  for (guint i = 0; i < self->n_intervals; i++) {
    const double *of = rows[i].of;
    rs_builder_set_statistics (self->profile->builder, metric, i,
                               (RsStatistics){ of[RS_STATISTIC_MIN], of[RS_STATISTIC_MEAN],
                                               of[RS_STATISTIC_MAX], of[RS_STATISTIC_SUM] });
  }
}

static void
add_metric (const Summary *self, const RsMetric *descriptor, const Row *rows)
{
  store (self, rs_builder_add_metric (self->profile->builder, descriptor), rows);
}

/* Returns each interval's time in one class, which is the sum of the own times of that class in its
 * subtree. Its minimum and maximum are known only if the whole subtree is of that class. For each
 * interval, `classes` has a bit for each class that occurs in its subtree. */
static Row *
sum_class (const Summary *self, RsRegionClass kind, const guint8 *classes, const Row *time,
           const Row *own)
{
  Row *part = g_new0 (Row, self->n_intervals);
  for (guint i = self->n_intervals; i-- > 0;) {
    for (RsStatistic s = 0; s <= RS_STATISTIC_SUM; s++) {
      if (self->profile->classes[i] == kind && !isnan (own[i].of[s]))
        part[i].of[s] += own[i].of[s];
      if (i > 0)
        part[self->links[i].parent].of[s] += part[i].of[s];
    }
    if (isnan (self->n_ranks))
      part[i].of[RS_STATISTIC_SUM] = NAN;
    for (RsStatistic s = RS_STATISTIC_MIN; s <= RS_STATISTIC_MAX && classes[i] & 1 << kind; s++)
      part[i].of[s] = classes[i] == 1 << kind ? time[i].of[s] : NAN;
  }
  return part;
}

static void
add_breakdown (const Summary *self, const Row *time, const Row *own)
{
  g_autofree guint8 *classes = g_new0 (guint8, self->n_intervals);
  for (guint i = self->n_intervals; i-- > 0;) {
    if (i > 0 || !self->profile->shape->has_top_heading)
      classes[i] |= 1 << self->profile->classes[i];
    if (i > 0)
      classes[self->links[i].parent] |= classes[i];
  }
  g_autofree Row *computation = NULL;
  for (RsRegionClass kind = 0; kind < RS_N_CLASSES; kind++) {
    g_autofree Row *part = sum_class (self, kind, classes, time, own);
    RsMetric *metric = rs_builder_add_metric (self->profile->builder, &rs_profile_parts[kind]);
    if (classes[0] & 1 << kind)
      store (self, metric, part);
    if (kind == RS_CLASS_COMPUTATION)
      computation = g_steal_pointer (&part);
  }
  add_metric (self, &useful_time, computation);
  rs_builder_set_reclassifiable (self->profile->builder);
}

static gboolean
has_cells (const RsTally *tally, guint quantity)
{
  return ((RsTallyQuantity *) tally->quantities->pdata[quantity])->cells->len > 0;
}

static void
add_further_metric (const Summary *self, guint index)
{
  const RsTallyQuantity *quantity = self->tally->quantities->pdata[index];
  g_autofree Row *given = gather (self, index);
  g_autofree Row *other = new_rows (self);
  Row *inclusive = quantity->is_inclusive ? given : other;
  complete (self, inclusive, quantity->is_inclusive ? other : given);
  store (self, rs_profile_describe_metric (self->profile, &quantity->descriptor), inclusive);
}

void
rs_tally_add_statistics (const RsTally *tally, RsProfile *profile, guint64 rank_count)
{
  const Summary self = { tally, profile, profile->shape->links, profile->shape->n_intervals,
                         rank_count > 0 ? (double) rank_count : NAN };
  g_autofree Row *time = gather (&self, RS_TALLY_TIME);
  g_autofree Row *own = gather (&self, RS_TALLY_OWN_TIME);
  complete (&self, time, own);
  add_metric (&self, &standard[RS_TALLY_TIME], time);
  add_metric (&self, &standard[RS_TALLY_OWN_TIME], own);
  if (has_cells (tally, RS_TALLY_CALLS)) {
    g_autofree Row *calls = gather (&self, RS_TALLY_CALLS);
    add_metric (&self, &standard[RS_TALLY_CALLS], calls);
  }
  add_breakdown (&self, time, own);
  for (guint i = RS_TALLY_N_STANDARD; i < tally->quantities->len; i++)
    if (has_cells (tally, i))
      add_further_metric (&self, i);
}
