/* ROMIO's collective calls as a run: each is a step, and their phases add up to a tree. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/formats/mpi-logs/readers.h"
#include "core/formats/mpi-logs/romio-calls.h"

#define ROOT 0

typedef struct {
  RsRomioValue value;
  guint depth; /* 0 for the seven that make up a call */
  const char *noun;
} Phase;

static const Phase phases[] = {
  { RS_ROMIO_LOCAL, 0, N_ ("own offsets (mean)") },
  { RS_ROMIO_GATHER, 0, N_ ("gather (max)") },
  { RS_ROMIO_PATTERN, 0, N_ ("pattern (mean)") },
  { RS_ROMIO_FILEDOMAIN, 0, N_ ("file domains (mean)") },
  { RS_ROMIO_MYREQ, 0, N_ ("own requests (mean)") },
  { RS_ROMIO_OTHERREQ, 0, N_ ("others' requests (max)") },
  { RS_ROMIO_EXCHANGE, 0, N_ ("exchange and I/O (max)") },
  { RS_ROMIO_RECV_EXCH, 1, N_ ("size swap (max)") },
  { RS_ROMIO_SETUP, 1, N_ ("packing (max)") },
  { RS_ROMIO_NET, 1, N_ ("transfer (max)") },
  { RS_ROMIO_SORT, 1, N_ ("merging (max)") },
  { RS_ROMIO_SIEVE, 1, N_ ("sieving (max)") },
  { RS_ROMIO_CONTIG, 1, N_ ("file I/O (mean)") },
  { RS_ROMIO_POSIX, 2, N_ ("system calls (mean)") },
  { RS_ROMIO_SEEK, 2, N_ ("seeking (mean)") },
};

#define MAX_PHASE_DEPTH 2
#define N_PHASES G_N_ELEMENTS (phases)

/* The values that the intervals for all calls, the writes and the reads have besides their time. */
static const RsRomioValue call_values[] = {
  RS_ROMIO_SIZE,      RS_ROMIO_BANDWIDTH,       RS_ROMIO_SLOWEST_TIME,
  RS_ROMIO_IMBALANCE, RS_ROMIO_POSIX_IMBALANCE, RS_ROMIO_FILE_SYSTEM_SHARE,
};

static const char *const directions[] = { N_ ("write"), N_ ("read") };

/* The sums over a set of calls: all of them, the writes or the reads. */
typedef struct {
  guint n_calls;
  double values[RS_ROMIO_N_VALUES];
  guint interval;
  guint phase_intervals[N_PHASES]; /* ROOT for a phase that it lacks */
} Group;

typedef struct {
  RsBuilder *builder;
  const RsRomioCalls *calls;
  gboolean has_timed_call;
  guint n_intervals;
  RsMetric *time;
  RsMetric *call_count;
  RsMetric *parts[N_PHASES];
} Assembly;

typedef struct {
  RsReading *reading;
  RsBuilder *builder;
  RsRomioCalls *calls;
} Log;

/* Whether a call counts in the tree under that direction. A call whose whole time is unknown is
 * left out, since its phases would exceed their parent. If no call has a time, all count. */
static gboolean
belongs (const Assembly *self, const RsRomioCall *call, const char *direction)
{
  return (direction == NULL || direction == directions[!call->is_write]) &&
         (!self->has_timed_call || !isnan (call->values[RS_ROMIO_TIME]));
}

static double
value_in_tree (const RsRomioCall *call, RsRomioValue value)
{
  gboolean in_system = value == RS_ROMIO_POSIX || value == RS_ROMIO_SEEK;
  gboolean in_exchange = in_system || (value >= RS_ROMIO_RECV_EXCH && value <= RS_ROMIO_CONTIG);
  return (call->raw_clock && in_exchange) || (call->posix_unmeasured && in_system)
             ? NAN
             : call->values[value];
}

/* The ratio of two sums, over the calls that have both values. */
static double
overall_ratio (const Assembly *self, const char *direction, RsRomioValue dividend,
               RsRomioValue divisor)
{
  double sums[2] = { 0, 0 };
  for (guint i = 0; i < self->calls->n; i++) {
    const RsRomioCall *call = &self->calls->items[i];
    if (belongs (self, call, direction) &&
        !isnan (call->values[dividend] + call->values[divisor])) {
      sums[0] += call->values[dividend];
      sums[1] += call->values[divisor];
    }
  }
  return rs_romio_ratio (sums[0], sums[1]);
}

/* A direction of NULL takes writes and reads. */
static Group
sum_calls (const Assembly *self, const char *direction)
{
  Group group = { 0 };
  double *sums = group.values;
  for (guint value = 0; value < RS_ROMIO_N_VALUES; value++)
    sums[value] = NAN;
  for (guint i = 0; i < self->calls->n; i++) {
    const RsRomioCall *call = &self->calls->items[i];
    if (!belongs (self, call, direction))
      continue;
    group.n_calls++;
    for (guint value = 0; value < RS_ROMIO_N_VALUES; value++) {
      double term = value_in_tree (call, value);
      if (!isnan (term))
        sums[value] = isnan (sums[value]) ? term : sums[value] + term;
    }
  }
  sums[RS_ROMIO_BANDWIDTH] = overall_ratio (self, direction, RS_ROMIO_SIZE, RS_ROMIO_SLOWEST_TIME);
  sums[RS_ROMIO_IMBALANCE] = overall_ratio (self, direction, RS_ROMIO_SLOWEST_TIME, RS_ROMIO_TIME);
  sums[RS_ROMIO_POSIX_IMBALANCE] =
      overall_ratio (self, direction, RS_ROMIO_POSIX_SLOWEST_TIME, RS_ROMIO_POSIX);
  sums[RS_ROMIO_FILE_SYSTEM_SHARE] =
      overall_ratio (self, direction, RS_ROMIO_POSIX_SLOWEST_TIME, RS_ROMIO_SLOWEST_TIME);
  return group;
}

static guint
add_interval (Assembly *self, guint parent, const char *noun, const char *part)
{
  self->n_intervals++;
  return rs_builder_add_interval (
      self->builder, &(RsIntervalSpec){ .parent = parent, .noun = noun, .part = part });
}

static void
add_direction (Assembly *self, Group *group, const char *direction)
{
  guint parents[MAX_PHASE_DEPTH + 2] = { add_interval (self, ROOT, direction, NULL) };
  const char *part = NULL;
  group->interval = parents[0];
  for (guint i = 0; i < N_PHASES; i++) {
    const Phase *phase = &phases[i];
    if (phase->depth == 0)
      part = rs_romio_metrics[phase->value].id;
    if (parents[phase->depth] != ROOT && !isnan (group->values[phase->value]))
      group->phase_intervals[i] = add_interval (self, parents[phase->depth], phase->noun, part);
    parents[phase->depth + 1] = group->phase_intervals[i];
  }
}

static void
set_times (const Assembly *self, const Group *group)
{
  RsBuilder *builder = self->builder;
  RsMetric *part = NULL;
  rs_builder_set_value (builder, self->time, group->interval, 0, group->values[RS_ROMIO_TIME]);
  rs_builder_set_value (builder, self->call_count, group->interval, 0, group->n_calls);
  for (guint i = 0; i < N_PHASES; i++) {
    double time = group->values[phases[i].value];
    guint interval = group->phase_intervals[i];
    if (phases[i].depth == 0) {
      part = self->parts[i];
      rs_builder_set_value (builder, part, group->interval, 0, isnan (time) ? 0 : time);
    }
    if (interval != ROOT) {
      rs_builder_set_value (builder, self->time, interval, 0, time);
      rs_builder_set_value (builder, self->call_count, interval, 0, group->n_calls);
      rs_builder_set_value (builder, part, interval, 0, time);
    }
  }
}

static void
add_metrics (Assembly *self, const Group *groups, guint n_groups)
{
  static const RsMetric call_count = {
    .id = "calls",
    .label = N_ ("Calls"),
    .meaning = N_ ("Collective calls"),
    .unit = RS_UNIT_COUNT,
    .role = RS_ROLE_CALLS,
    .flags = RS_METRIC_EXCLUSIVE,
  };
  self->time = rs_builder_add_metric (self->builder, &rs_romio_metrics[RS_ROMIO_TIME]);
  self->call_count = rs_builder_add_metric (self->builder, &call_count);
  for (guint i = 0; i < N_PHASES && phases[i].depth == 0; i++)
    self->parts[i] = rs_builder_add_metric (self->builder, &rs_romio_metrics[phases[i].value]);
  for (guint i = 0; i < n_groups; i++)
    set_times (self, &groups[i]);

  for (guint i = 0; i < G_N_ELEMENTS (call_values); i++) {
    RsMetric descriptor = rs_romio_metrics[call_values[i]];
    descriptor.flags = 0;
    if (call_values[i] == RS_ROMIO_IMBALANCE && self->calls->items[0].over_all_ranks)
      descriptor.caveat =
          N_ ("The mean includes ranks that do no I/O, which inflates the imbalance.");
    RsMetric *metric = rs_builder_add_metric (self->builder, &descriptor);
    for (guint interval = 0; interval < self->n_intervals; interval++)
      rs_builder_set_value (self->builder, metric, interval, 0, NAN);
    for (guint j = 0; j < n_groups; j++)
      rs_builder_set_value (self->builder, metric, groups[j].interval, 0,
                            groups[j].values[call_values[i]]);
  }
}

static void
add_tree (Assembly *self)
{
  Group groups[1 + G_N_ELEMENTS (directions)] = { sum_calls (self, NULL) };
  guint n_groups = 1;
  add_interval (self, RS_NO_INTERVAL, N_ ("collective I/O"), NULL);
  for (guint i = 0; i < G_N_ELEMENTS (directions); i++) {
    groups[n_groups] = sum_calls (self, directions[i]);
    if (groups[n_groups].n_calls > 0)
      add_direction (self, &groups[n_groups++], directions[i]);
  }
  add_metrics (self, groups, n_groups);
  if (groups[0].n_calls < self->calls->n)
    rs_builder_warn (self->builder,
                     _ ("Calls whose whole time is unknown are shown as steps, but left out of the "
                        "tree."));
}

static void
add_column (const Assembly *self, RsRomioValue value)
{
  double *column = rs_builder_add_step_column (self->builder, &rs_romio_metrics[value], NULL);
  for (guint i = 0; column != NULL && i < self->calls->n; i++)
    column[i] = self->calls->items[i].values[value];
}

static void
add_steps (const Assembly *self)
{
  guint32 printed = 0;
  rs_builder_set_steps (self->builder, self->calls->n, FALSE);
  for (guint i = 0; i < self->calls->n; i++) {
    rs_builder_set_step_label (self->builder, i, directions[!self->calls->items[i].is_write]);
    printed |= self->calls->items[i].printed;
  }

  add_column (self, RS_ROMIO_TIME);
  for (guint i = 0; i < N_PHASES && phases[i].depth == 0; i++)
    add_column (self, phases[i].value);
  for (guint value = RS_ROMIO_BANDWIDTH; value < RS_ROMIO_N_VALUES; value++)
    add_column (self, value);
  for (guint field = 0; field < RS_ROMIO_N_FIELDS; field++)
    if ((printed & 1U << field) != 0 && !rs_metric_is (&rs_romio_metrics[field], RS_METRIC_PART))
      add_column (self, field);
}

static gpointer
start (RsReading *reading, const RsSource *source)
{
  Log *self = g_new (Log, 1);
  *self = (Log){ reading, rs_reading_new_builder (reading), NULL };
  self->calls = rs_romio_calls_new (self->builder);
  return self;
}

static gboolean
take_line (gpointer self, const RsLogLine *line, GError **error)
{
  return rs_romio_calls_take_line (((Log *) self)->calls, line, error);
}

static gboolean
is_listening (gconstpointer self)
{
  return rs_romio_calls_expect_more (((const Log *) self)->calls);
}

static gboolean
finish (gpointer data, GError **error)
{
  const Log *log = data;
  rs_romio_calls_finish (log->calls);
  if (log->calls->n == 0)
    return TRUE;
  Assembly self = { .builder = log->builder, .calls = log->calls };
  for (guint i = 0; i < self.calls->n; i++)
    self.has_timed_call |= !isnan (self.calls->items[i].values[RS_ROMIO_TIME]);
  rs_builder_add_fact (self.builder, "statistics_over", N_ ("Means and maxima over"),
                       self.calls->items[0].over_all_ranks ? "all ranks" : "aggregators", 0);
  add_tree (&self);
  add_steps (&self);
  return rs_reading_add_run (log->reading, self.builder, error);
}

static void
log_free (gpointer data)
{
  Log *self = data;
  rs_romio_calls_free (self->calls);
  rs_builder_free (self->builder);
  g_free (self);
}

static const RsLogSearch search = {
  .signs = rs_romio_signs,
  .start = start,
  .take_line = take_line,
  .is_listening = is_listening,
  .finish = finish,
  .free = log_free,
};

const RsReader rs_romio_reader = {
  .id = "romio",
  .label = N_ ("ROMIO collective I/O timings"),
  .search = &search,
};
