/* Short names for runs and experiments, made of what differs between them. Rank counts and settings
 * are tried first, then other facts, and then the names of files and folders. No two results are
 * the same. */
#pragma once

#include "core/analysis/compare/settings.h"

/* Each function returns one text for each RsExperiment or RsRun. Free with g_strfreev. An
 * experiment that has a label from the user keeps it. */

/* For CSV, JSON and options, and the same in every language: "16K ranks, allgather". */
GStrv rs_label_experiments (const GPtrArray *experiments);
/* For people: "allgather · 16K ranks". A run alone goes by its own name. */
GStrv rs_name_experiments (const GPtrArray *experiments);
/* The same, for a caller that already has the settings of the runs. */
GStrv rs_name_experiments_by (const RsSettings *settings, const GPtrArray *experiments);
GStrv rs_name_runs (const RsSettings *settings, const GPtrArray *runs);
