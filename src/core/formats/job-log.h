/* Searches a job's output for the results of all formats in one pass. A format sees the lines as
 * the ranks printed them: the launcher's prefixes are removed, and a line that was interrupted by
 * another rank's output is joined again. reader.h explains signs and listening. */
#pragma once

#include "core/formats/reading.h"

/* searches[i] gives its runs and errors to readings[i]. The call itself fails only if the file
 * cannot be read to its end. `saw_sign` then tells whether a result had begun to appear, and so may
 * have been lost. */
gboolean rs_job_log_search (const RsSource *source, const RsLogSearch *const *searches,
                            RsReading *const *readings, guint n_searches, gboolean *saw_sign,
                            GError **error);
