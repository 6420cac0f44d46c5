/* What the loader offers a reader while it reads the files of one run. */
#pragma once

#include <gio/gio.h>

#include "core/base/error.h"
#include "core/formats/reader.h"
#include "core/io/lines.h"
#include "core/io/source.h"
#include "core/model/builder.h"

/* These open a source as bytes, or as lines of UTF-8. Reading from the result reports progress, and
 * fails if the user cancels. Threads other than the reader's own must pass NULL for `self`. */
RsStream *rs_reading_open_stream (RsReading *self, const RsSource *source, GError **error);
RsLines *rs_reading_open_lines (RsReading *self, const RsSource *source, GError **error);

/* A builder with the format, the files and the first file's path and name filled in. */
RsBuilder *rs_reading_new_builder (RsReading *self);
/* The same for a run that is made of only some of the files. */
RsBuilder *rs_reading_new_builder_for (RsReading *self, RsSource *const *sources, guint n_sources);

/* Finishes the builder, which the caller still frees. */
gboolean rs_reading_add_run (RsReading *self, RsBuilder *builder, GError **error);

/* Reports that one of several files was left out, and takes the error. */
void rs_reading_skip_source (RsReading *self, const RsSource *source, GError *error);

/* Sets the source that errors and progress refer to. Opening a source does this too. */
void rs_reading_set_source (RsReading *self, const RsSource *source);

/* Reports the fraction of the current source that has been read, and fails if the user has
 * cancelled. Only the reader's own thread may call it. Other threads check the cancellable, which
 * may be NULL. */
gboolean rs_reading_advance (RsReading *self, double fraction, GError **error);
GCancellable *rs_reading_get_cancellable (RsReading *self);

/* Whether the reader may leave metrics to be read when they are first needed. */
gboolean rs_reading_may_defer (RsReading *self);

/* The timer reports of one log are numbered together, whatever their formats. */
guint rs_reading_number_report (RsReading *self);
guint rs_reading_count_reports (RsReading *self);
/* See RsLoadOptions.report. */
const char *rs_reading_chosen_report (RsReading *self);

/* The id of the part that the user wants a region's own time counted as, or NULL. */
const char *rs_reading_chosen_part (RsReading *self, const char *region);
