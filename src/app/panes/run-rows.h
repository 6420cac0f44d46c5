/* The rows of the list of runs: one for each run that passes the filter, and one above the runs of
 * each group of repeats. The documents in them are not referenced. */
#pragma once

#include <gtk/gtk.h>

#include "core/workspace/open-runs.h"

/* Gives the view its model and columns. Returns the renderer of the check boxes, whose "toggled"
 * signal the caller handles. */
GtkCellRenderer *rs_run_rows_set_up (GtkTreeView *view);

/* Brings the rows up to date. It keeps those that it can, so that the selection and the expanded
 * groups stay as they are. */
void rs_run_rows_show (GtkTreeView *view, RsOpenRuns *runs);
/* The width at which no name would wrap. */
int rs_run_rows_measure (GtkTreeView *view, RsOpenRuns *runs);

/* Appends the row's document, or those of its group, unless the array has them. */
void rs_run_rows_add_documents (GtkTreeView *view, GtkTreePath *path, GPtrArray *documents);
/* The document's row, or its group's row if the group is collapsed. NULL when it is not listed. */
GtkTreePath *rs_run_rows_find (GtkTreeView *view, const RsDocument *document);
