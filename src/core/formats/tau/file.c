#include "core/formats/tau/file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/text.h"
#include "core/formats/tau/numbers.h"

#define SIGNATURE "templated_functions"
#define METRIC_MARK "_MULTI_"
#define GROUP_MARK "GROUP=\""
#define BLANKS " \t\r\n"

typedef struct {
  RsLines *lines;
  RsTauTrial *trial;
  RsTauRecord *record;
  RsTauMetadata *metadata;
} File;

/* Returns what follows the signature, or NULL. */
static const char *
skip_signature (const char *text)
{
  text += strspn (text, BLANKS);
  gsize digits = strspn (text, "0123456789");
  gsize gap = strspn (text + digits, " \t");
  text += digits + gap;
  return digits > 0 && gap > 0 && g_str_has_prefix (text, SIGNATURE) ? text + strlen (SIGNATURE)
                                                                     : NULL;
}

gboolean
rs_tau_file_has_signature (const char *text)
{
  return skip_signature (text) != NULL;
}

static gboolean
fail_at (RsLines *lines, const char *expected, const char *found, GError **error)
{
  g_autofree char *shown = rs_text_shorten (found, 60);
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("line %.0f: expected %s, found “%s”"),
                  (double) rs_lines_number (lines), expected, shown);
}

static gboolean
read_numbers (const char *text, double numbers[5])
{
  for (guint i = 0; i < 5; i++)
    if (!rs_tau_read_number (&text, &numbers[i]))
      return FALSE;
  return text[strspn (text, BLANKS)] == '\0';
}

/* Names are not escaped and may hold quotes, so a row is taken apart from the right. */
static gboolean
read_row (File *self, char *line, GError **error)
{
  char *mark = g_strrstr (line, GROUP_MARK);
  char *groups = mark != NULL ? mark + strlen (GROUP_MARK) : NULL;
  char *groups_end = mark != NULL ? strchr (groups, '"') : NULL;
  char *name_end = mark != NULL ? memrchr (line, '"', mark - line) : NULL;
  if (line[0] != '"' || groups_end == NULL || name_end == NULL || name_end == line)
    return fail_at (self->lines, _ ("a quoted name, five numbers and GROUP=\"…\""), line, error);
  *mark = *groups_end = *name_end = '\0';

  double numbers[5];
  if (!read_numbers (name_end + 1, numbers))
    return fail_at (self->lines, _ ("five numbers with decimal points"), g_strstrip (name_end + 1),
                    error);
  const RsTauTimer *timer = rs_tau_timers_find (self->trial->timers, line + 1);
  if (timer == NULL)
    timer = rs_tau_timers_add (self->trial->timers, line + 1, rs_tau_groups_parse (groups), error);
  RsTauRow row = { timer, numbers[0], numbers[2], numbers[3] };
  return timer != NULL && rs_tau_trial_add_row (self->trial, self->record, row, error);
}

/* Returns the next line that is not blank, trimmed. Returns NULL at the end or on error. */
static char *
next_line (RsLines *lines, GError **error)
{
  for (char *line; (line = rs_lines_next (lines, error)) != NULL;)
    if (g_strstrip (line)[0] != '\0')
      return line;
  return NULL;
}

static gboolean
read_rows (File *self, guint64 stated, GError **error)
{
  GError *failure = NULL;
  guint64 found = 0;
  gboolean past_timers = FALSE;
  /* The lines after the timers are not needed, but reading to the end verifies a gzip checksum. */
  for (char *line; (line = next_line (self->lines, &failure)) != NULL;) {
    if (past_timers)
      continue;
    if (line[0] == '#') {
      rs_tau_metadata_read (self->metadata, line);
    } else if (g_str_has_suffix (line, " aggregates") || (found >= stated && line[0] != '"')) {
      past_timers = TRUE;
    } else if (++found <= stated && !read_row (self, line, error)) {
      return FALSE;
    }
  }
  if (failure != NULL) {
    g_propagate_error (error, failure);
    return FALSE;
  }
  return found == stated ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("the first line gives %.0f as the number of timers, but the file holds %.0f"),
                  (double) stated, (double) found);
}

static const char *
name_metric (const RsTauMetadata *metadata, const char *ending)
{
  if (g_str_has_prefix (ending, METRIC_MARK) && ending[strlen (METRIC_MARK)] != '\0')
    return ending + strlen (METRIC_MARK);
  if (!g_str_has_prefix (ending, "_hw_counters"))
    return "TIME";
  const char *name = metadata->values[RS_TAU_METRIC_NAME];
  return name != NULL && !rs_tau_metric_is_wall_time (name) ? name : "hw_counter";
}

static gboolean
read_record (File *self, GError **error)
{
  GError *failure = NULL;
  const char *first = next_line (self->lines, &failure);
  if (failure != NULL) {
    g_propagate_error (error, failure);
    return FALSE;
  }
  g_autofree char *ending = first != NULL ? g_strdup (skip_signature (first)) : NULL;
  if (ending == NULL)
    return fail_at (self->lines, SIGNATURE, first != NULL ? first : "", error);

  guint64 stated = g_ascii_strtoull (first, NULL, 10);
  if (!rs_check_limit (stated, RS_TAU_MAX_TIMERS, _ ("timers"), error) ||
      !read_rows (self, stated, error))
    return FALSE;
  self->record->metric =
      rs_tau_trial_add_metric (self->trial, name_metric (self->metadata, ending), error);
  return self->record->metric != NULL;
}

gboolean
rs_tau_file_read (RsReading *reading, const RsSource *source, RsTauPlace place, RsTauTrial *trial,
                  GError **error)
{
  g_autoptr (RsLines) lines = rs_reading_open_lines (reading, source, error);
  RsTauMetadata *metadata = lines != NULL ? rs_tau_trial_add_metadata (trial, error) : NULL;
  RsTauRecord *record =
      metadata != NULL ? rs_tau_trial_add_record (trial, place, NULL, metadata, error) : NULL;
  if (record == NULL)
    return FALSE;
  if (read_record (&(File){ lines, trial, record, metadata }, error))
    return TRUE;
  g_ptr_array_remove_index (trial->records, trial->records->len - 1);
  return FALSE;
}
