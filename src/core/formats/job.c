#include "core/formats/job.h"

#include <glib/gi18n-lib.h>

#include "core/base/text.h"
#include "core/formats/job-log.h"

double
rs_job_size (const RsJob *self)
{
  double bytes = 0;
  for (guint i = 0; i < self->sources->len; i++)
    bytes += (double) ((const RsSource *) self->sources->pdata[i])->size;
  return bytes;
}

static void
warn (GPtrArray *warnings, char *text)
{
  if (warnings != NULL)
    g_ptr_array_add (warnings, rs_text_printable (text));
  g_free (text);
}

/* Turns a reading's errors into warnings. This is for a file in a folder that only resembled the
 * format, and may have nothing to do with timing. */
static void
turn_errors_into_warnings (RsReading *reading, GPtrArray *warnings)
{
  for (guint i = 0; i < reading->errors->len; i++) {
    const GError *error = reading->errors->pdata[i];
    const RsSource *source = reading->failed_sources->pdata[i];
    if (!g_error_matches (error, RS_ERROR, RS_ERROR_UNRECOGNISED))
      warn (warnings, g_strdup_printf (_ ("%s is left out: %s"), source->path, error->message));
  }
  g_ptr_array_set_size (reading->errors, 0);
  g_ptr_array_set_size (reading->failed_sources, 0);
}

static void
read_claimed (const RsJob *self, RsLoadState *state, GPtrArray *readings, GPtrArray *warnings)
{
  RsReading *reading = rs_reading_new (state, self->reader, self->sources);
  g_ptr_array_add (readings, reading);
  state->n_reports = 0;
  GError *error = NULL;
  if (!rs_reading_advance (reading, 0, &error) ||
      !self->reader->read (reading, (RsSource *const *) self->sources->pdata, self->sources->len,
                           &error))
    rs_reading_skip_source (reading, reading->source, error);
  if (!self->must_give_run)
    turn_errors_into_warnings (reading, warnings);
}

/* Searches the job's text file, and adds a reading for each format to `readings`, in order of
 * precedence. */
static gboolean
search (const RsJob *self, RsLoadState *state, RsPrecedence last, GPtrArray *readings,
        gboolean *saw_sign, GError **error)
{
  g_autoptr (GPtrArray) searches = g_ptr_array_new ();
  state->n_reports = 0;
  for (RsPrecedence precedence = 0; precedence <= last; precedence++) {
    for (const RsReader *const *reader = rs_readers; *reader != NULL; reader++) {
      if ((*reader)->search == NULL || (*reader)->precedence != precedence)
        continue;
      g_ptr_array_add (searches, (gpointer) (*reader)->search);
      g_ptr_array_add (readings, rs_reading_new (state, *reader, self->sources));
    }
  }
  return rs_job_log_search (self->sources->pdata[0], (const RsLogSearch *const *) searches->pdata,
                            (RsReading *const *) readings->pdata, searches->len, saw_sign, error);
}

/* The log of a job that was killed has a program's banner but no report. In a folder, that is a
 * warning and not an error. */
static void
tolerate_missing_reports (const RsJob *self, GPtrArray *readings)
{
  for (guint i = 0; !self->must_give_run && i < readings->len; i++) {
    RsReading *reading = readings->pdata[i];
    const GError *error = reading->errors->len == 1 ? reading->errors->pdata[0] : NULL;
    if (error != NULL && g_error_matches (error, RS_ERROR, RS_ERROR_UNRECOGNISED)) {
      reading->notice =
          g_strdup_printf (_ ("%s is left out: %s"), reading->source->path, error->message);
      turn_errors_into_warnings (reading, NULL);
    }
  }
}

/* If a file in a folder cannot be searched to its end, that is only a warning, unless a result had
 * begun to appear in it. */
static void
search_text (const RsJob *self, RsLoadState *state, RsPrecedence last, GPtrArray *readings,
             GPtrArray *warnings)
{
  const RsSource *source = self->sources->pdata[0];
  gboolean saw_sign = FALSE;
  g_autoptr (GError) error = NULL;
  if (search (self, state, last, readings, &saw_sign, &error)) {
    tolerate_missing_reports (self, readings);
    return;
  }
  RsReading *blamed = readings->pdata[0];
  const RsReading *latest = readings->pdata[readings->len - 1];
  /* The sign or the failure may belong to a format of later precedence, which may not count in this
   * folder. A second search with only the first formats tells which format should get the error. */
  if (saw_sign && !self->must_give_run && latest->reader->precedence != RS_PRECEDENCE_FIRST) {
    const RsReader *later_format = latest->reader;
    gboolean matters = FALSE;
    g_ptr_array_set_size (readings, 0);
    if (search (self, state, RS_PRECEDENCE_FIRST, readings, &matters, NULL) || !matters)
      g_ptr_array_add (readings, blamed = rs_reading_new (state, later_format, self->sources));
    else
      blamed = readings->pdata[0];
  }
  if (self->must_give_run || saw_sign)
    rs_reading_skip_source (blamed, source, g_steal_pointer (&error));
  else
    warn (warnings,
          g_strdup_printf (_ ("%s was not searched to its end: %s"), source->path, error->message));
}

GPtrArray *
rs_job_read (const RsJob *self, RsLoadState *state, RsPrecedence last, GPtrArray *warnings)
{
  GPtrArray *readings = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_reading_free);
  if (self->reader != NULL)
    read_claimed (self, state, readings, warnings);
  else
    search_text (self, state, last, readings, warnings);
  state->done_bytes += rs_job_size (self);
  return readings;
}
