/* The open runs, in order, and which of them is the baseline. It passes on its documents' changes,
 * and emits "closed" (RsDocument *) for each document that it closes. */
#pragma once

#include "core/analysis/compare/compare.h"
#include "core/analysis/compare/settings.h"
#include "core/workspace/choices.h"
#include "core/workspace/selection.h"

#define RS_TYPE_OPEN_RUNS (rs_open_runs_get_type ())
G_DECLARE_FINAL_TYPE (RsOpenRuns, rs_open_runs, RS, OPEN_RUNS, GObject)

/* The object keeps the selection on a run that is open, and sorts and filters the runs as the
 * choices say. In the functions below, a run that is filtered out does not count as ticked. */
RsOpenRuns *rs_open_runs_new (RsSelection *selection, RsChoices *choices);
GPtrArray *rs_open_runs_get_documents (RsOpenRuns *self);
/* The settings of all open runs. They are valid until the next RS_CHANGED_OPEN_RUNS. */
RsSettings *rs_open_runs_get_settings (RsOpenRuns *self);
RsDocument *rs_open_runs_find (RsOpenRuns *self, const RsRun *run);

/* Opens RsDocuments and selects the first. A run that is already open is not opened twice: its
 * entry in the array is replaced by the open document. */
void rs_open_runs_add (RsOpenRuns *self, GPtrArray *documents);
void rs_open_runs_close (RsOpenRuns *self, const GPtrArray *documents);

/* Groups RsDocuments as repeats of one experiment. It returns FALSE if their formats differ. */
gboolean rs_open_runs_group (RsOpenRuns *self, const GPtrArray *documents);
/* Groups the ticked runs of one format that lie in the same folder. */
void rs_open_runs_group_by_folder (RsOpenRuns *self);
/* Groups the ticked runs that have the same settings. */
void rs_open_runs_group_by_settings (RsOpenRuns *self);

/* How many runs the filter lets through. */
guint rs_open_runs_count_listed (RsOpenRuns *self);
void rs_open_runs_clear_filter (RsOpenRuns *self);

/* The baseline that the user chose if it is ticked, or else the first ticked run. NULL when no run
 * is ticked. */
RsDocument *rs_open_runs_get_baseline (RsOpenRuns *self);
void rs_open_runs_set_baseline (RsOpenRuns *self, RsDocument *document);

/* Describes the comparison: an experiment for each ticked run or group, and which is the
 * baseline. */
RsComparisonSpec *rs_open_runs_list_experiments (RsOpenRuns *self);
/* The ticked RsRuns. Free with g_ptr_array_unref. */
GPtrArray *rs_open_runs_list_ticked (RsOpenRuns *self);
