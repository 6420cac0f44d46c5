/* The error messages that the user has not yet dismissed. A message is dropped when all the runs
 * that it is about have been closed. */
#pragma once

#include "core/workspace/open-runs.h"

#define RS_TYPE_ERRORS (rs_errors_get_type ())
G_DECLARE_FINAL_TYPE (RsErrors, rs_errors, RS, ERRORS, GObject)

RsErrors *rs_errors_new (RsOpenRuns *runs);

/* An error about no run in particular stays until the last run is closed. */
void rs_errors_add (RsErrors *self, const char *message);
/* Adds messages that are about these open RsDocuments. */
void rs_errors_add_about (RsErrors *self, const GPtrArray *messages, const GPtrArray *documents);
void rs_errors_clear (RsErrors *self);

guint rs_errors_count (RsErrors *self);
/* The oldest comes first. */
const char *rs_errors_get (RsErrors *self, guint index);
