/* How a run used its GPUs. It comes from the table of operations that a file has for each device
 * (its *entries*), or else from the times of the GPU streams. */
#pragma once

#include "core/model/run.h"

/* Times include those of nested intervals, and are means over the ranks. A rank's devices work at
 * the same time, so a rank's value is the mean of its devices. */
typedef struct {
  guint n_devices; /* of all ranks; the streams of a rank count as one device */
  double kernels;
  double copies;
  double overhead;
  double bytes_copied;
  double n_copies;
  /* Untranslated: the operation with the most overhead, and how often a device did it. Or NULL. */
  const char *costliest;
  double costliest_time;
  double costliest_count;
} RsGpuUse;

/* Whether the run has entries for its devices. Only those tell copies and overhead from kernels. */
gboolean rs_run_has_gpu_entries (const RsRun *run);

RsGpuUse rs_gpu_use_of (const RsRun *run, guint interval);
