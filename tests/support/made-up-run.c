#include "support/made-up-run.h"

#define DEEPEST_LEVEL 8
#define TIME_FLAGS .unit = RS_UNIT_SECONDS, .flags = RS_METRIC_ADDITIVE

enum {
  WORK,
  COMMUNICATION,
  WAITING,
  TIME,
  USEFUL,
  N_TIMES
};

static const RsMetric times[N_TIMES] = {
  { .id = "work",
    .label = "Work",
    .role = RS_ROLE_WORK,
    TIME_FLAGS | RS_METRIC_PART | RS_METRIC_USEFUL },
  { .id = "communication",
    .label = "Communication",
    .role = RS_ROLE_COMMUNICATION,
    TIME_FLAGS | RS_METRIC_PART },
  { .id = "waiting", .label = "Waiting", .role = RS_ROLE_WAITING, TIME_FLAGS | RS_METRIC_PART },
  { .id = "time",
    .label = "Time",
    .role = RS_ROLE_WALL_TIME,
    .combine = RS_COMBINE_MAX,
    TIME_FLAGS },
  { .id = "useful", .label = "Useful time", .role = RS_ROLE_USEFUL_TIME, TIME_FLAGS },
};

static const RsMetric others[] = {
  { .id = "calls",
    .label = "Calls",
    .unit = RS_UNIT_COUNT,
    .role = RS_ROLE_CALLS,
    .combine = RS_COMBINE_MAX,
    .flags = RS_METRIC_EXCLUSIVE },
  { .id = "idle",
    .label = "Idle",
    .unit = RS_UNIT_SECONDS,
    .role = RS_ROLE_IDLE,
    .flags = RS_METRIC_PART },
  { .id = "total_time",
    .label = "Total time",
    .unit = RS_UNIT_SECONDS,
    .role = RS_ROLE_TOTAL_TIME },
};

typedef struct {
  RsBuilder *builder;
  guint n_ranks;
  GArray *parents;
  double *times[N_TIMES];
  double *calls;
} Draft;

static Draft
start (guint n_ranks, const char *name)
{
  Draft draft = { .builder = rs_builder_new ("made-up", "Made up"),
                  .n_ranks = n_ranks,
                  .parents = g_array_new (FALSE, FALSE, sizeof (guint)) };
  rs_builder_set_origin (draft.builder, "made-up", name);
  rs_builder_set_ranks (draft.builder, n_ranks, n_ranks);
  for (guint slot = 0; slot < n_ranks; slot++) {
    g_autofree char *host = g_strdup_printf ("node%02u", slot / 4);
    rs_builder_set_rank (draft.builder, slot, (int) slot, host);
  }
  guint columns = 1;
  while (n_ranks % (2 * columns) == 0 && 4 * columns * columns <= n_ranks)
    columns *= 2;
  rs_builder_set_grid (draft.builder, (const guint[]){ n_ranks / columns, columns }, 2);
  return draft;
}

static void
add_metrics (Draft *draft)
{
  for (guint i = 0; i < N_TIMES; i++)
    draft->times[i] =
        rs_builder_values (draft->builder, rs_builder_add_metric (draft->builder, &times[i]));
  draft->calls =
      rs_builder_values (draft->builder, rs_builder_add_metric (draft->builder, &others[0]));
  for (guint i = 1; i < G_N_ELEMENTS (others); i++)
    rs_builder_add_metric (draft->builder, &others[i]);
}

static void
set_own (Draft *draft, guint interval, guint slot, double work, double communication,
         double waiting)
{
  const double values[N_TIMES] = { work, communication, waiting, work + communication + waiting,
                                   work };
  gsize at = (gsize) interval * draft->n_ranks + slot;
  for (guint i = 0; i < N_TIMES; i++)
    draft->times[i][at] = values[i];
  draft->calls[at] = 1 + interval % 7;
}

static RsRun *
finish (Draft *draft)
{
  for (gsize interval = draft->parents->len - 1; interval > 0; interval--) {
    gsize parent = g_array_index (draft->parents, guint, interval);
    for (guint i = 0; i < N_TIMES; i++)
      for (guint slot = 0; slot < draft->n_ranks; slot++)
        draft->times[i][parent * draft->n_ranks + slot] +=
            draft->times[i][interval * draft->n_ranks + slot];
  }
  g_autoptr (GError) error = NULL;
  RsRun *run = rs_builder_finish (draft->builder, &error);
  g_assert_no_error (error);
  rs_builder_free (draft->builder);
  g_array_unref (draft->parents);
  return run;
}

static void
add_random_tree (Draft *draft, GRand *random, RsMadeUpShape shape)
{
  guint path[DEEPEST_LEVEL + 1] = { 0 };
  guint level = 0;
  for (guint i = 0; i < shape.n_intervals; i++) {
    level = i == 0
                ? 0
                : (guint) g_rand_int_range (random, 1, (gint32) MIN (level + 1, DEEPEST_LEVEL) + 1);
    /* Lines recur, so that a flat view has something to merge. */
    guint line = i == 0 ? 1 : 2 + (guint) g_rand_int_range (random, 0, (gint32) shape.n_intervals);
    g_autofree char *name = g_strdup_printf ("loop %u", line);
    RsIntervalSpec spec = { .parent = i == 0 ? RS_NO_INTERVAL : path[level - 1],
                            .name = i == 0 ? shape.name : name,
                            .type = "loop",
                            .source = shape.name,
                            .line = line };
    path[level] = rs_builder_add_interval (draft->builder, &spec);
    g_array_append_val (draft->parents, spec.parent);
  }
}

static void
add_random_steps (Draft *draft, GRand *random, guint n_steps)
{
  static const RsMetric cycle = { .id = "cycle",
                                  .label = "Cycle",
                                  TIME_FLAGS | RS_METRIC_FEATURED };
  static const RsMetric messages = { .id = "messages",
                                     .label = "Messages",
                                     .unit = RS_UNIT_COUNT,
                                     .flags = RS_METRIC_ADDITIVE | RS_METRIC_FEATURED };
  rs_builder_set_steps (draft->builder, n_steps, FALSE);
  double *columns[TIME + 1];
  for (guint i = 0; i <= TIME; i++)
    columns[i] = rs_builder_add_step_column (draft->builder, &times[i], NULL);
  double *cycles = rs_builder_add_step_column (draft->builder, &cycle, NULL);
  double *counts = rs_builder_add_step_column (draft->builder, &messages, NULL);
  for (gsize at = 0; at < (gsize) n_steps * draft->n_ranks; at++) {
    for (guint i = 0; i < TIME; i++) {
      columns[i][at] = g_rand_double_range (random, 0.8e-3, 1e-3) / (1 + 2 * i);
      columns[TIME][at] += columns[i][at];
    }
    cycles[at] = columns[TIME][at];
    counts[at] = g_rand_int_range (random, 50, 100);
  }
}

RsRun *
rs_made_up_run (RsMadeUpShape shape)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (shape.seed);
  shape.name = shape.name != NULL ? shape.name : "made-up";
  Draft draft = start (shape.n_ranks, shape.name);
  add_random_tree (&draft, random, shape);
  add_metrics (&draft);

  g_autofree guint8 *absent = g_malloc0_n (shape.n_intervals, shape.n_ranks);
  for (gsize i = 0; i < shape.n_intervals; i++) {
    double size = g_rand_double (random);
    gsize parent = i > 0 ? g_array_index (draft.parents, guint, i) : 0;
    for (guint slot = 0; slot < shape.n_ranks; slot++) {
      if (shape.ragged && i > 0 && slot > 0 &&
          (absent[parent * shape.n_ranks + slot] || g_rand_double (random) < 0.15)) {
        absent[i * shape.n_ranks + slot] = TRUE;
        rs_builder_set_absent (draft.builder, (guint) i, slot);
        continue;
      }
      double work = size * g_rand_double_range (random, 0.7, 1);
      double communication = size * g_rand_double_range (random, 0, 0.3);
      set_own (&draft, (guint) i, slot, work, communication,
               size * g_rand_double_range (random, 0, 0.1));
    }
  }
  if (shape.n_steps > 0)
    add_random_steps (&draft, random, shape.n_steps);
  return finish (&draft);
}

RsRun *
rs_exact_run (guint n_ranks, const RsExactInterval *intervals)
{
  Draft draft = start (n_ranks, "exact");
  for (guint i = 0; intervals[i].name != NULL; i++) {
    RsIntervalSpec spec = { .parent = i == 0 ? RS_NO_INTERVAL : intervals[i].parent,
                            .name = intervals[i].name };
    rs_builder_add_interval (draft.builder, &spec);
    g_array_append_val (draft.parents, spec.parent);
  }
  add_metrics (&draft);
  for (guint i = 0; intervals[i].name != NULL; i++)
    for (guint slot = 0; slot < n_ranks; slot++)
      set_own (&draft, i, slot, intervals[i].work[slot], intervals[i].communication[slot],
               intervals[i].waiting[slot]);
  return finish (&draft);
}
