/* Choosing runs by their parameters, other facts, rank count and format. */
#pragma once

#include "core/analysis/compare/settings.h"

/* Fails with RS_ERROR_USAGE when no run has the property. The message lists those that they
 * have. */
gboolean rs_check_property (const RsSettings *settings, const GPtrArray *runs, const char *id,
                            GError **error);

/* The RsRuns that meet every condition. A condition is NAME=VALUE or NAME!=VALUE; VALUE may list
 * several with commas, and numbers may end in K, M or G (powers of 1000 or of 1024). Conditions
 * NAME=VALUE on the same name are alternatives. `conditions` ends in NULL, or is NULL. Fails with
 * RS_ERROR_USAGE when no run is left. Free with g_ptr_array_unref. */
GPtrArray *rs_settings_filter (const RsSettings *settings, const GPtrArray *runs,
                               const char *const *conditions, GError **error);
/* The same, with the settings of just these runs. */
GPtrArray *rs_filter_runs (const GPtrArray *runs, const char *const *conditions, GError **error);
