#include "core/formats/dvm/metrics.h"

#include <glib/gi18n-lib.h>

#define TIME .unit = RS_UNIT_SECONDS
#define SUMMED RS_METRIC_ADDITIVE
#define LOST_PART (RS_METRIC_ADDITIVE | RS_METRIC_PART)
#define USEFUL_PART (RS_METRIC_ADDITIVE | RS_METRIC_PART | RS_METRIC_USEFUL)

static const RsMetric general[RS_DVM_N_METRICS] = {
  [RS_DVM_EXECUTION_TIME] = { .id = "execution_time",
                              .label = N_ ("Execution time"),
                              .meaning = N_ ("Wall time from entering the interval to leaving it"),
                              TIME,
                              .combine = RS_COMBINE_MAX,
                              .role = RS_ROLE_WALL_TIME,
                              .flags = SUMMED },
  [RS_DVM_EXE_COUNT] = { .id = "exe_count",
                         .label = N_ ("Executions"),
                         .meaning =
                             N_ ("How often it ran; ranks that run it together share each count"),
                         .unit = RS_UNIT_COUNT,
                         .combine = RS_COMBINE_WHOLE_SUM,
                         .role = RS_ROLE_CALLS,
                         .flags = RS_METRIC_EXCLUSIVE },
  [RS_DVM_TOTAL_TIME] = { .id = "total_time",
                          .label = N_ ("Total time"),
                          .meaning =
                              N_ ("The slowest rank's wall time multiplied by the number of ranks"),
                          TIME,
                          .role = RS_ROLE_TOTAL_TIME,
                          .flags = RS_METRIC_LISTED_COMBINED },
  [RS_DVM_PRODUCTIVE_TIME] = { .id = "productive_time",
                               .label = N_ ("Productive time"),
                               .meaning =
                                   N_ ("Useful work and I/O: about what one processor would take"),
                               TIME,
                               .role = RS_ROLE_USEFUL_TIME,
                               .flags = SUMMED | RS_METRIC_LISTED_COMBINED },
  [RS_DVM_CPU_USER] = { .id = "cpu_user",
                        .label = N_ ("User work"),
                        .meaning = N_ ("Useful work in the program's own code"),
                        TIME,
                        .role = RS_ROLE_WORK,
                        .flags = USEFUL_PART },
  [RS_DVM_CPU_SYS] = { .id = "cpu_sys",
                       .label = N_ ("Runtime work"),
                       .meaning = N_ ("Useful work inside the DVM runtime"),
                       TIME,
                       .role = RS_ROLE_RUNTIME_WORK,
                       .flags = USEFUL_PART },
  [RS_DVM_IO_TIME] = { .id = "io_time",
                       .label = N_ ("I/O"),
                       .meaning = N_ ("Reading and writing, without their messages"),
                       TIME,
                       .role = RS_ROLE_IO,
                       .flags = USEFUL_PART },
  [RS_DVM_LOST_TIME] = { .id = "lost_time",
                         .label = N_ ("Lost time"),
                         .meaning = N_ ("Repeated work, communication and idle time together"),
                         TIME,
                         .role = RS_ROLE_LOST_TIME },
  [RS_DVM_INSUFFICIENT_PARALLELISM] = { .id = "insufficient_parallelism",
                                        .label = N_ ("Repeated work"),
                                        .meaning = N_ ("Work that several ranks each did in full"),
                                        TIME,
                                        .flags = SUMMED | RS_METRIC_LISTED_COMBINED },
  [RS_DVM_INSUFFICIENT_USER] = { .id = "insufficient_user",
                                 .label = N_ ("Repeated user work"),
                                 .meaning = N_ (
                                     "The program's own work that several ranks each did in full"),
                                 TIME,
                                 .role = RS_ROLE_REPEATED_WORK,
                                 .flags = LOST_PART },
  [RS_DVM_INSUFFICIENT_SYS] = { .id = "insufficient_sys",
                                .label = N_ ("Repeated runtime work"),
                                .meaning = N_ (
                                    "The DVM runtime's work that several ranks each did in full"),
                                TIME,
                                .role = RS_ROLE_REPEATED_WORK,
                                .flags = LOST_PART,
                                .shade = 1 },
  [RS_DVM_COMMUNICATION] = { .id = "communication",
                             .label = N_ ("Communication"),
                             .meaning = N_ ("Passing messages, and waiting for them"),
                             TIME,
                             .role = RS_ROLE_COMMUNICATION,
                             .flags = LOST_PART },
  [RS_DVM_IDLE] = { .id = "idle",
                    .label = N_ ("Idle"),
                    .meaning = N_ (
                        "Time after a rank has finished, while the slowest rank is still running"),
                    TIME,
                    .role = RS_ROLE_IDLE,
                    .flags = RS_METRIC_PART },
  [RS_DVM_LOAD_IMBALANCE] = { .id = "load_imbalance",
                              .label = N_ ("Load imbalance"),
                              .meaning =
                                  N_ ("How much less useful work a rank did than the busiest one"),
                              TIME,
                              .role = RS_ROLE_IMBALANCE },
  [RS_DVM_REAL_SYNC] = { .id = "real_sync",
                         .label = N_ ("Real sync"),
                         .meaning = N_ ("Communication spent waiting for a late partner; needs "
                                        "IsSynchrTime=1"),
                         TIME,
                         .role = RS_ROLE_WAITING,
                         .flags = SUMMED },
  [RS_DVM_START_OPERATION] = { .id = "start_operation",
                               .label = N_ ("Message launch"),
                               .meaning = N_ ("Starting sends and receives"),
                               TIME,
                               .flags = SUMMED },
  [RS_DVM_SYNCHRONIZATION] = { .id = "synchronization",
                               .label = N_ ("Synchronization"),
                               .meaning = N_ (
                                   "What waiting for the last rank at every collective would cost"),
                               TIME,
                               .role = RS_ROLE_LATE_ARRIVAL,
                               .flags = SUMMED },
  [RS_DVM_VARIATION] = { .id = "variation",
                         .label = N_ ("Variation"),
                         .meaning = N_ ("How much earlier than the last rank a rank leaves "
                                        "collective operations"),
                         TIME,
                         .flags = SUMMED },
  [RS_DVM_OVERLAP] = { .id = "overlap",
                       .label = N_ ("Overlap"),
                       .meaning =
                           N_ ("Time between a start and its wait, in which messages can travel"),
                       TIME,
                       .flags = SUMMED },
  [RS_DVM_PROCESSORS] = { .id = "processors",
                          .label = N_ ("Ranks"),
                          .meaning = N_ ("How many ranks ran the interval"),
                          .unit = RS_UNIT_COUNT,
                          .combine = RS_COMBINE_RANKS },
  [RS_DVM_SPEED_TEST] = { .id = "speed_test",
                          .label = N_ ("Speed test"),
                          .meaning = N_ ("How long a fixed test took at start-up; longer is a "
                                         "slower processor"),
                          TIME,
                          .combine = RS_COMBINE_MAX,
                          .flags = RS_METRIC_ROOT_ONLY },
  [RS_DVM_THREADS] = { .id = "threads",
                       .label = N_ ("Threads"),
                       .meaning = N_ ("How many threads were available"),
                       .unit = RS_UNIT_COUNT,
                       .flags = RS_METRIC_LISTED_COMBINED },
  [RS_DVM_THREADS_USER_TIME] = { .id = "threads_user_time",
                                 .label = N_ ("Thread work"),
                                 .meaning = N_ ("Time that the threads worked, added up"),
                                 TIME,
                                 .flags = SUMMED },
  [RS_DVM_THREADS_SYSTEM_TIME] = { .id = "threads_system_time",
                                   .label = N_ ("Thread overhead"),
                                   .meaning = N_ (
                                       "Time that the threads waited or were managed, added up"),
                                   TIME,
                                   .flags = SUMMED },
  [RS_DVM_GPU_PRODUCTIVE_TIME] = { .id = "gpu_productive_time",
                                   .label = N_ ("GPU work"),
                                   .meaning =
                                       N_ ("GPU time in loops and in the copies that they need"),
                                   TIME,
                                   .role = RS_ROLE_GPU_WORK,
                                   .flags = SUMMED },
  [RS_DVM_GPU_LOST_TIME] = { .id = "gpu_lost_time",
                             .label = N_ ("GPU lost time"),
                             .meaning = N_ ("GPU time in other copies, reductions and set-up"),
                             TIME,
                             .role = RS_ROLE_GPU_LOST,
                             .flags = SUMMED },
};

static const struct {
  const char *id;
  const char *group;
  const char *labels[RS_DVM_N_ASPECTS];
} kinds[RS_DVM_N_KINDS] = {
  { "io",
    N_ ("I/O"),
    { N_ ("I/O calls"), N_ ("I/O communication"), N_ ("I/O real sync"), N_ ("I/O synchronization"),
      N_ ("I/O variation"), N_ ("I/O overlap") } },
  { "reduction",
    N_ ("Reduction"),
    { N_ ("Reduction calls"), N_ ("Reduction communication"), N_ ("Reduction real sync"),
      N_ ("Reduction synchronization"), N_ ("Reduction variation"), N_ ("Reduction overlap") } },
  { "shadow",
    N_ ("Shadow"),
    { N_ ("Shadow calls"), N_ ("Shadow communication"), N_ ("Shadow real sync"),
      N_ ("Shadow synchronization"), N_ ("Shadow variation"), N_ ("Shadow overlap") } },
  { "remote_access",
    N_ ("Remote access"),
    { N_ ("Remote access calls"), N_ ("Remote access communication"),
      N_ ("Remote access real sync"), N_ ("Remote access synchronization"),
      N_ ("Remote access variation"), N_ ("Remote access overlap") } },
  { "redistribution",
    N_ ("Redistribution"),
    { N_ ("Redistribution calls"), N_ ("Redistribution communication"),
      N_ ("Redistribution real sync"), N_ ("Redistribution synchronization"),
      N_ ("Redistribution variation"), N_ ("Redistribution overlap") } },
};

/* Each id is appended to the id of a kind, as in reduction_calls. */
static const RsMetric aspects[RS_DVM_N_ASPECTS] = {
  { .id = "calls",
    .aspect = N_ ("Calls"),
    .meaning = N_ ("How many operations of this kind were made"),
    .unit = RS_UNIT_COUNT,
    .combine = RS_COMBINE_WHOLE_SUM,
    .role = RS_ROLE_CALLS },
  { .id = "comm",
    .aspect = N_ ("Communication"),
    .meaning = N_ ("Passing the messages of these operations"),
    TIME,
    .role = RS_ROLE_COMMUNICATION },
  { .id = "real_sync",
    .aspect = N_ ("Real sync"),
    .meaning = N_ ("Waiting for a late partner in these operations; needs IsSynchrTime=1"),
    TIME,
    .role = RS_ROLE_WAITING },
  { .id = "sync",
    .aspect = N_ ("Synchronization"),
    .meaning = N_ ("What waiting for the last rank at each of these operations would cost"),
    TIME,
    .role = RS_ROLE_LATE_ARRIVAL },
  { .id = "variation",
    .aspect = N_ ("Variation"),
    .meaning = N_ ("How much earlier than the last rank a rank leaves these operations"),
    TIME },
  { .id = "overlap",
    .aspect = N_ ("Overlap"),
    .meaning = N_ ("Time between starting these operations and waiting for them"),
    TIME },
};

void
rs_dvm_describe_metrics (RsDvmMetrics *self, RsBuilder *builder, gboolean has_dvmh,
                         const char *event_caveat)
{
  *self = (RsDvmMetrics){ .builder = builder };
  for (guint i = 0; i < (has_dvmh ? RS_DVM_N_METRICS : RS_DVM_THREADS); i++) {
    RsMetric metric = general[i];
    if (i >= RS_DVM_SYNCHRONIZATION && i <= RS_DVM_OVERLAP)
      metric.caveat = event_caveat;
    self->general[i] = rs_builder_add_metric (builder, &metric);
  }
  for (guint kind = 0; kind < RS_DVM_N_KINDS; kind++) {
    for (guint aspect = 0; aspect < RS_DVM_N_ASPECTS; aspect++) {
      RsMetric metric = aspects[aspect];
      g_autofree char *id = g_strconcat (kinds[kind].id, "_", metric.id, NULL);
      metric.id = id;
      metric.label = kinds[kind].labels[aspect];
      metric.group = kinds[kind].group;
      metric.flags = RS_METRIC_ADDITIVE;
      metric.caveat = aspect >= RS_DVM_KIND_SYNC ? event_caveat : NULL;
      self->of_kind[kind][aspect] = rs_builder_add_metric (builder, &metric);
    }
  }
}
