#include "core/analysis/findings/gpu-use.h"

#include <math.h>

static double
number_in (const RsTable *table, gsize row, const char *id)
{
  return fmax (rs_table_get_named_cell (table, row, id).number, 0);
}

static void
add_entries (RsGpuUse *self, const RsTable *entries, guint n_ranks)
{
  guint n_devices = 0;
  for (gsize row = 0; row < rs_table_get_n_rows (entries); row++)
    n_devices += row == 0 || number_in (entries, row, "gpu") != number_in (entries, row - 1, "gpu");
  self->n_devices += n_devices;
  for (gsize row = 0; row < rs_table_get_n_rows (entries); row++) {
    double weight = 1.0 / n_ranks / n_devices;
    double productive = number_in (entries, row, "productive");
    double lost = number_in (entries, row, "lost");
    if (rs_table_get_named_cell (entries, row, "sum").unit == RS_UNIT_BYTES) {
      self->copies += weight * (productive + lost);
      self->bytes_copied += weight * number_in (entries, row, "sum");
      self->n_copies += weight * number_in (entries, row, "count");
      continue;
    }
    self->kernels += weight * productive;
    self->overhead += weight * lost;
    if (lost > self->costliest_time) {
      self->costliest = g_intern_string (rs_table_get_named_cell (entries, row, "operation").text);
      self->costliest_time = lost;
      self->costliest_count = number_in (entries, row, "count");
    }
  }
}

/* Streams may run at the same time, so their sum is capped at the length of the run. */
static void
add_streams (RsGpuUse *self, const RsRun *run, guint interval, guint slot)
{
  const RsMetric *useful = rs_run_role (run, RS_ROLE_USEFUL_TIME);
  const RsMetric *wall = rs_run_role (run, RS_ROLE_WALL_TIME);
  gboolean has_stream = FALSE;
  double busy = 0;
  for (guint nth = 1; useful != NULL && nth < rs_run_count_locations_of (run, slot); nth++) {
    guint location = rs_run_location_of (run, slot, nth);
    if (run->locations[location].kind == RS_LOCATION_GPU_STREAM) {
      has_stream = TRUE;
      busy += fmax (rs_run_stored_value (run, useful, interval, location), 0);
    }
  }
  if (has_stream && wall != NULL) {
    self->n_devices++;
    self->kernels += fmin (busy, rs_run_stored_value (run, wall, 0, slot)) / run->n_slots;
  }
}

static gboolean
has_values (const RsRun *run, RsRole role)
{
  return rs_run_role (run, role) != NULL && rs_metric_has_values (rs_run_role (run, role));
}

gboolean
rs_run_has_gpu_entries (const RsRun *run)
{
  return run->detail_func != NULL &&
         (has_values (run, RS_ROLE_GPU_WORK) || has_values (run, RS_ROLE_GPU_LOST));
}

RsGpuUse
rs_gpu_use_of (const RsRun *run, guint interval)
{
  RsGpuUse self = { 0 };
  gboolean has_entries = rs_run_has_gpu_entries (run);
  for (guint slot = 0; slot < run->n_slots; slot++) {
    g_autoptr (RsTable) entries =
        has_entries ? rs_run_detail (run, RS_DETAIL_GPU, interval, slot) : NULL;
    if (entries != NULL)
      add_entries (&self, entries, run->n_slots);
    else
      add_streams (&self, run, interval, slot);
  }
  return self;
}
