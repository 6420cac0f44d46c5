/* The metrics of a DVM run. values.c computes those from the interval records, and collectives.c
 * those from the event logs. */
#pragma once

#include "core/formats/dvm/tree.h"

typedef enum {
  RS_DVM_EXECUTION_TIME,
  RS_DVM_EXE_COUNT,
  RS_DVM_TOTAL_TIME,
  RS_DVM_PRODUCTIVE_TIME,
  RS_DVM_CPU_USER,
  RS_DVM_CPU_SYS,
  RS_DVM_IO_TIME,
  RS_DVM_LOST_TIME,
  RS_DVM_INSUFFICIENT_PARALLELISM,
  RS_DVM_INSUFFICIENT_USER,
  RS_DVM_INSUFFICIENT_SYS,
  RS_DVM_COMMUNICATION,
  RS_DVM_IDLE,
  RS_DVM_LOAD_IMBALANCE,
  RS_DVM_REAL_SYNC,
  RS_DVM_START_OPERATION,
  RS_DVM_SYNCHRONIZATION,
  RS_DVM_VARIATION,
  RS_DVM_OVERLAP,
  RS_DVM_PROCESSORS,
  RS_DVM_SPEED_TEST,
  /* The 4.07 layout lacks the rest. */
  RS_DVM_THREADS,
  RS_DVM_THREADS_USER_TIME,
  RS_DVM_THREADS_SYSTEM_TIME,
  RS_DVM_GPU_PRODUCTIVE_TIME,
  RS_DVM_GPU_LOST_TIME,
  RS_DVM_N_METRICS,
} RsDvmMetric;

/* What is measured for each kind of collective operation. */
typedef enum {
  RS_DVM_KIND_CALLS,
  RS_DVM_KIND_COMM,
  RS_DVM_KIND_REAL_SYNC,
  /* The rest come from the event log. */
  RS_DVM_KIND_SYNC,
  RS_DVM_KIND_VARIATION,
  RS_DVM_KIND_OVERLAP,
  RS_DVM_N_ASPECTS,
} RsDvmAspect;

typedef struct {
  RsBuilder *builder;
  RsMetric *general[RS_DVM_N_METRICS]; /* NULL where the layout lacks it */
  RsMetric *of_kind[RS_DVM_N_KINDS][RS_DVM_N_ASPECTS];
} RsDvmMetrics;

/* `event_caveat` is untranslated, or NULL. */
void rs_dvm_describe_metrics (RsDvmMetrics *self, RsBuilder *builder, gboolean has_dvmh,
                              const char *event_caveat);

/* Returns the metric that sums an aspect over all kinds. The aspect must be one from the event
 * log. */
static inline RsDvmMetric
rs_dvm_event_total (RsDvmAspect aspect)
{
  return RS_DVM_SYNCHRONIZATION + (aspect - RS_DVM_KIND_SYNC);
}

/* Stores the values that come from the records, and then makes all values inclusive. */
gboolean rs_dvm_store_values (const RsDvmMetrics *self, const RsDvmTree *tree,
                              GCancellable *cancellable, GError **error);

/* Returns NULL if the ranks' event logs agree, and otherwise a new, translated text that says how
 * they differ. */
char *rs_dvm_find_event_conflict (const RsDvmTree *tree);
/* These store each interval's own values from the event logs, or mark them all as unknown. */
void rs_dvm_store_event_values (const RsDvmMetrics *self, const RsDvmTree *tree);
void rs_dvm_store_unknown_event_values (const RsDvmMetrics *self, const RsDvmTree *tree);
