/* The table of GROMACS's activities, in the layouts of versions 4.0 to 2025. A run may have two
 * kinds of rank that work side by side: PP ranks compute the short-range forces, and PME ranks the
 * long-range ones on a mesh. */
#pragma once

#include "core/formats/timer-reports/timers.h"

/* Starts as all zeros. */
typedef struct {
  enum {
    RS_GROMACS_BEFORE_ROWS,
    RS_GROMACS_ROWS,
    RS_GROMACS_AFTER_TOTAL,
    RS_GROMACS_MESH_ROWS,
  } place;
  gboolean has_summed_seconds; /* times are sums over the ranks, as up to version 4.5 */
  gboolean mesh_has_title;     /* the breakdown of PME has a title, as from version 5 on */
  guint pp_ranks, pme_ranks;
  guint total_ranks, mesh_ranks; /* from the rows "Total" and "PME mesh", or 0 */
  double threads;
  double wall_time; /* from the line after the table, or 0 */
  RsTimer *mesh;
  gboolean uses_gpu;
} RsGromacsTable;

/* Takes a line that follows the table's title. FALSE if it means nothing to the table. */
gboolean rs_gromacs_table_take_line (RsGromacsTable *self, RsTimers *report, const char *text);
void rs_gromacs_table_finish (RsGromacsTable *self, RsTimers *report);
