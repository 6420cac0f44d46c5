/* Means add up in every view and for every choice of ranks, on random runs with threads and with
 * intervals that some threads never enter. The right values come from the runs' own times. */
#include <math.h>

#include "core/analysis/breakdown.h"
#include "core/analysis/outline.h"
#include "core/model/builder.h"
#include "core/tables/detail-tables.h"
#include "support/support.h"

#define N_RUNS 24
#define N_INTERVALS 50
#define MOST_RANKS 4
#define MOST_LOCATIONS (4 * MOST_RANKS)
#define DEEPEST_LEVEL 6
#define TIME .unit = RS_UNIT_SECONDS, .flags = RS_METRIC_ADDITIVE

#define assert_same(actual, expected)                                                              \
  g_assert_cmpfloat_with_epsilon ((actual), (expected), 1e-9 * (1 + fabs (expected)))

enum {
  WORK,
  COMMUNICATION,
  WALL_TIME,
  BYTES,
  N_METRICS
};

static const RsMetric descriptors[N_METRICS] = {
  { "work", "Work", .role = RS_ROLE_WORK, TIME | RS_METRIC_PART | RS_METRIC_USEFUL },
  { "mpi", "MPI", .role = RS_ROLE_COMMUNICATION, TIME | RS_METRIC_PART },
  { "time", "Time", .role = RS_ROLE_WALL_TIME, .combine = RS_COMBINE_MAX, TIME },
  { "bytes", "Bytes", .unit = RS_UNIT_BYTES, .flags = RS_METRIC_ADDITIVE },
};

typedef struct {
  RsRun *run;
  gboolean recurses;
  double own[N_METRICS][N_INTERVALS][MOST_LOCATIONS];
} Sample;

static guint
draw (GRand *random, guint n)
{
  return (guint) g_rand_int_range (random, 0, (gint32) n);
}

static guint
add_locations (RsBuilder *builder, GRand *random, RsLocation *locations, guint n_ranks)
{
  static const RsLocationKind kinds[] = { RS_LOCATION_WORKER, RS_LOCATION_WORKER,
                                          RS_LOCATION_HELPER, RS_LOCATION_GPU_STREAM };
  guint most_threads = draw (random, 3) == 0 ? 1 : 4;
  guint n = n_ranks;
  for (guint slot = 0; slot < n_ranks; slot++) {
    locations[slot] = (RsLocation){ slot, 0, RS_LOCATION_MASTER };
    for (guint thread = 1, end = 1 + draw (random, most_threads); thread < end; thread++)
      locations[n++] = (RsLocation){ slot, thread, kinds[draw (random, G_N_ELEMENTS (kinds))] };
  }
  rs_builder_set_ranks (builder, n_ranks, n_ranks);
  rs_builder_set_locations (builder, locations, n);
  return n;
}

/* Names recur, so that flat views merge intervals; with `recurses`, also within each other. */
static void
add_tree (RsBuilder *builder, GRand *random, gboolean recurses, guint *parents)
{
  guint path[DEEPEST_LEVEL + 1] = { 0 };
  guint level = 0;
  for (guint i = 0; i < N_INTERVALS; i++) {
    level = i == 0 ? 0 : 1 + draw (random, MIN (level + 1, DEEPEST_LEVEL));
    g_autofree char *name = g_strdup_printf ("f%u.%u", recurses ? 0 : level, draw (random, 5));
    parents[i] = i == 0 ? RS_NO_INTERVAL : path[level - 1];
    path[level] = rs_builder_add_interval (
        builder, &(RsIntervalSpec){ .parent = parents[i], .name = i == 0 ? "main" : name });
  }
}

static void
fill (Sample *self, GRand *random)
{
  g_autoptr (RsBuilder) builder = rs_builder_new ("made-up", "Made up");
  RsLocation locations[MOST_LOCATIONS];
  guint parents[N_INTERVALS];
  gboolean enters[N_INTERVALS][MOST_LOCATIONS];
  guint n = add_locations (builder, random, locations, 1 + draw (random, MOST_RANKS));
  rs_builder_set_origin (builder, "made-up", NULL);
  add_tree (builder, random, self->recurses, parents);
  for (guint i = 0; i < N_INTERVALS; i++) {
    guint present[MOST_LOCATIONS];
    guint n_present = 0;
    double scale = draw (random, 4) == 0 ? 1 : 0.01;
    for (guint at = 0; at < n; at++) {
      enters[i][at] = i == 0 || (enters[parents[i]][at] && draw (random, 5) > 0 &&
                                 (at == locations[at].slot || enters[i][locations[at].slot]));
      if (!enters[i][at])
        continue;
      present[n_present++] = at;
      self->own[WORK][i][at] = scale * g_rand_double (random);
      self->own[COMMUNICATION][i][at] = scale * g_rand_double (random);
      self->own[WALL_TIME][i][at] = self->own[WORK][i][at] + self->own[COMMUNICATION][i][at];
      self->own[BYTES][i][at] = draw (random, 4) == 0 ? draw (random, 100000) : 0;
    }
    rs_builder_set_present (builder, i, (RsLocations){ present, n_present });
  }
  for (guint m = 0; m < N_METRICS; m++) {
    double *values = g_new0 (double, (gsize) N_INTERVALS *n);
    for (guint i = 0; i < N_INTERVALS; i++)
      for (guint above = i; above != RS_NO_INTERVAL; above = parents[above])
        for (guint at = 0; at < n; at++)
          values[above * n + at] += self->own[m][i][at];
    g_autoptr (RsValues) store = rs_values_new_dense (values, N_INTERVALS, n);
    rs_builder_set_store (builder, rs_builder_add_metric (builder, &descriptors[m]), store);
  }
  g_autoptr (GError) error = NULL;
  self->run = rs_builder_finish (builder, &error);
  g_assert_no_error (error);
}

/* Counts each interval once that is one of the members, or unless `own` lies within one. */
static double
true_mean (const Sample *self, const RsRankSet *ranks, guint metric, RsMembers members,
           gboolean own)
{
  gboolean counts[N_INTERVALS] = { 0 };
  for (guint m = 0; m < members.n; m++) {
    guint first = members.at[m].interval;
    for (guint i = first; i < (own ? first + 1 : self->run->intervals[first].end); i++)
      counts[i] = TRUE;
  }
  double sum = 0;
  guint n_threads = 0;
  for (guint at = 0; at < self->run->n_locations; at++) {
    const RsLocation *location = &self->run->locations[at];
    if (location->kind > RS_LOCATION_WORKER || !rs_rank_set_has (ranks, location->slot))
      continue;
    n_threads++;
    for (guint i = 0; i < N_INTERVALS; i++)
      sum += counts[i] ? self->own[metric][i][at] : 0;
  }
  return sum / n_threads;
}

typedef struct {
  const Sample *sample;
  RsView *view;
  RsTree *outline;
  guint metric;
} Table;

static double
cell (const Table *table, guint node, const char *id)
{
  const RsRun *run = table->sample->run;
  RsQuantity quantity;
  g_assert_true (rs_quantity_find (run, id, &quantity));
  rs_quantity_replace_time (&quantity, run, run->metrics.items[table->metric]);
  return rs_outline_value (table->view, table->outline, &table->outline->nodes[node], &quantity);
}

static double
sum_of_children (const Table *table, guint parent, const char *id)
{
  double sum = 0;
  for (guint i = 0; i < rs_tree_count_children (table->outline, parent); i++)
    sum += cell (table, rs_tree_get_child (table->outline, parent, i), id);
  return sum;
}

static void
check_parts (const Table *table, const RsTreeNode *node, double mean)
{
  RsBreakdown breakdown = rs_view_mean_breakdown (table->view, node->item);
  assert_same (breakdown.whole, mean);
  assert_same (breakdown.parts[WORK] + breakdown.parts[COMMUNICATION], mean);
  assert_same (breakdown.parts[WORK], true_mean (table->sample, rs_view_get_ranks (table->view),
                                                 WORK, node->members, FALSE));
}

/* The details have the tree's mean time, and every mean lies between the minimum and the maximum.
 */
static void
check_details (const Table *table, guint item, double mean_time)
{
  g_autoptr (RsTable) details = rs_details_table_new (table->view, item);
  g_assert_nonnull (details);
  g_assert_cmpstr (rs_table_get_cell (details, 0, 0).text, ==, "time");
  assert_same (rs_table_get_cell (details, 0, 2).number, mean_time);
  for (gsize row = 0; row < rs_table_get_n_rows (details); row++) {
    double mean = rs_table_get_cell (details, row, 2).number;
    g_assert_false (rs_table_get_cell (details, row, 1).number > mean * (1 + 1e-9));
    g_assert_false (rs_table_get_cell (details, row, 3).number < mean * (1 - 1e-9));
  }
}

static void
check_row (const Table *table, guint index, double whole)
{
  const RsTreeNode *node = &table->outline->nodes[index];
  const RsRankSet *ranks = rs_view_get_ranks (table->view);
  double mean = cell (table, index, "mean_time");
  double own = cell (table, index, "mean_own_time");
  assert_same (mean, true_mean (table->sample, ranks, table->metric, node->members, FALSE));
  assert_same (own, true_mean (table->sample, ranks, table->metric, node->members, TRUE));
  assert_same (cell (table, index, "mean_share") * whole, mean);
  if (mean > 0)
    g_assert_cmpfloat (cell (table, index, "time"), >=, mean * (1 - 1e-9));
  if (table->metric == WALL_TIME) {
    check_parts (table, node, mean);
    if (mean > 0)
      check_details (table, node->item, mean);
  }

  if (!rs_view_is_flat (table->view)) {
    assert_same (own + sum_of_children (table, index, "mean_time"), mean);
  } else if (node->n_children > 0) {
    assert_same (sum_of_children (table, index, "mean_own_time"), own);
    if (!table->sample->recurses)
      assert_same (sum_of_children (table, index, "mean_time"), mean);
  }
}

/* Returns the number of folds. */
static guint
check_table (const Sample *sample, const RsRankSet *ranks, RsViewFlags flags, guint metric)
{
  static const RsMember root = { 0, 0 };
  g_autoptr (RsView) view = rs_view_new (sample->run, ranks, flags);
  RsOutlineSpec spec = { .sort_by = flags == RS_VIEW_INCLUSIVE ? "mean_time" : "mean_own_time",
                         .descending = TRUE,
                         .metric = sample->run->metrics.items[metric],
                         .fold = TRUE };
  g_autoptr (RsTree) outline = rs_outline_new (view, &spec);
  const Table table = { sample, view, outline, metric };
  double whole = true_mean (sample, ranks, metric, (RsMembers){ &root, 1 }, FALSE);
  guint n_folds = 0;
  for (guint i = 0; i < outline->n_nodes; i++) {
    n_folds += rs_outline_is_fold (&outline->nodes[i]);
    if (!rs_outline_is_fold (&outline->nodes[i]))
      check_row (&table, i, whole);
    else
      assert_same (cell (&table, i, spec.sort_by), sum_of_children (&table, i, spec.sort_by));
  }
  g_assert_cmpuint (outline->n_nodes - n_folds, ==, rs_view_get_tree (view)->n_nodes);
  assert_same (sum_of_children (&table, RS_NO_NODE,
                                rs_view_is_flat (view) ? "mean_own_share" : "mean_share"),
               1.0);
  return n_folds;
}

static void
test_means_add_up (gconstpointer flags)
{
  guint n_folds = 0;
  for (guint32 seed = 0; seed < N_RUNS; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autofree Sample *sample = g_new0 (Sample, 1);
    sample->recurses = seed % 2 == 1;
    fill (sample, random);
    g_autoptr (RsRun) run = sample->run;
    for (guint chosen = 1; chosen < 1U << run->n_slots; chosen++) {
      g_autoptr (RsRankSet) ranks = rs_rank_set_new (run);
      for (guint slot = 0; slot < run->n_slots; slot++)
        rs_rank_set_put (ranks, slot, (chosen >> slot & 1) != 0);
      n_folds += check_table (sample, ranks, GPOINTER_TO_UINT (flags), WALL_TIME);
      n_folds += check_table (sample, ranks, GPOINTER_TO_UINT (flags), BYTES);
    }
  }
  g_assert_cmpuint (n_folds, >, N_RUNS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/means/top-down", GUINT_TO_POINTER (RS_VIEW_INCLUSIVE), test_means_add_up);
  g_test_add_data_func ("/means/callers", GUINT_TO_POINTER (RS_VIEW_CALLERS), test_means_add_up);
  g_test_add_data_func ("/means/flat", GUINT_TO_POINTER (RS_VIEW_FLAT), test_means_add_up);
  return g_test_run ();
}
