/* The tables of the Compare page. Each chart is paired with a table that explains it. The scene
 * must have a comparison, and `chart` is a name from the catalogue of charts. */
#pragma once

#include "core/tables/catalogue.h"
#include "core/workspace/scene.h"

/* The tree has columns for the baseline and at most this many other experiments. */
#define RS_MOST_COMPARED_COLUMNS 5

/* The experiment that is set against the baseline, in views that show only two. */
guint rs_scene_get_other (const RsScene *self);
/* The selected row of the comparison. */
guint rs_scene_get_row (const RsScene *self);

/* The table that goes with the chart. NULL means the tree of changes, which is described below. */
const RsTableType *rs_scene_pair_table (const RsScene *self, const char *chart);
/* Whether the chart's table describes only the selected row. The other tables list many rows, for
 * the user to select one. */
gboolean rs_scene_follows_row (const RsScene *self, const char *chart);

/* Sets `prepared`. Its summary and its tree each visit every row of the comparison, which is too
 * slow for the main thread. */
void rs_scene_prepare_comparison (RsScene *self);
/* The tree of changes for the present choices. It is the prepared one, if that still fits them. */
RsChangeOutline *rs_scene_new_change_outline (const RsScene *self);
/* The table to show on screen, for a chart that is not paired with the tree. */
RsTable *rs_scene_new_compare_table (const RsScene *self, const char *chart);
/* The chart's table for export, with the values that the command line writes as CSV. */
RsTable *rs_scene_export_compare_table (const RsScene *self, const char *chart);

/* The row of an interval, or 0 if its run is not compared. `run` is used only as an address, so it
 * may be a run that has been closed. */
guint rs_scene_find_row (const RsScene *self, const RsRun *run, guint interval);
