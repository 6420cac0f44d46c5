/* Which of the open runs the list shows, in what order, and by what names. The functions take an
 * array of RsDocuments, and the settings of all open runs. */
#pragma once

#include "core/analysis/compare/settings.h"
#include "core/workspace/document.h"
#include "core/workspace/table-order.h"

/* A sort order names one of these, or the id of any property of the runs. */
#define RS_SORT_BY_NAME ":name"
#define RS_SORT_BY_TIME ":time"

/* Sets each document's `filtered_out`. Every word of `search` must occur in the run's long name,
 * its label or its file's name. `where` holds conditions NAME=VALUE; a run must meet one of those
 * for each NAME. A condition is ignored unless the runs differ in that property, because the window
 * offers no way to undo it otherwise. `search` and `where` may be NULL. */
void rs_documents_filter (const GPtrArray *documents, const RsSettings *settings,
                          const char *search, const char *const *where);

/* Runs that compare equal stay in the order in which they were opened. */
void rs_documents_sort (GPtrArray *documents, const RsSettings *settings, RsSort sort);

/* Names the documents by what sets them apart from each other, and sets `repeats` and
 * `repeats_name`. As a side effect, it sorts them in the order of opening. */
void rs_documents_name (GPtrArray *documents, const RsSettings *settings);

/* Their RsRuns, which the array does not own. */
GPtrArray *rs_documents_list_runs (const GPtrArray *documents);
