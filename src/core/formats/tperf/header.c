#include "core/formats/tperf/header.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/formats/tperf/numbers.h"

#define MAX_LINES 10000
#define MAX_TEXT_LENGTH 16384
#define MAX_REVISION_DIGITS 6 /* a short Git hash has seven, which may all be digits */
#define METHOD_SETTING "methodinfo"

/* Splits `name value` or `name = value`. Returns the name's length, or 0 for other text. */
static gsize
split_setting (const char *line, const char **value)
{
  gsize length = 0;
  while (g_ascii_isalnum (line[length]) || line[length] == '_')
    length++;
  const char *rest = line + length + strspn (line + length, " \t");
  if (*rest == '=')
    rest += 1 + strspn (rest + 1, " \t");
  *value = rest;
  return rest > line + length && *rest != '\0' && !g_ascii_isdigit (line[0]) ? length : 0;
}

static gboolean
is_signature (const char *line)
{
  gsize length = strcspn (line, "\r\n");
  if (!g_str_has_prefix (line, METHOD_SETTING) && !g_str_has_prefix (line, RS_TPERF_END_OF_HEADER))
    return FALSE;
  g_autofree char *text = g_strchomp (g_strndup (line, length));
  const char *value = NULL;
  return g_str_equal (text, RS_TPERF_END_OF_HEADER) ||
         (split_setting (text, &value) == strlen (METHOD_SETTING) &&
          !isnan (rs_tperf_parse_number (value)));
}

gboolean
rs_tperf_header_is_in (const char *text)
{
  for (const char *line = text; line != NULL && *line != '\0'; line += strcspn (line, "\r\n")) {
    line += strspn (line, " \t\r\n");
    if (is_signature (line))
      return TRUE;
  }
  return FALSE;
}

const char *
rs_tperf_header_text (const RsTperfHeader *self, const char *name)
{
  return g_hash_table_lookup (self->values, name);
}

double
rs_tperf_header_number (const RsTperfHeader *self, const char *name)
{
  const char *text = rs_tperf_header_text (self, name);
  return text != NULL ? rs_tperf_parse_number (text) : NAN;
}

static void
keep_free_text (RsTperfHeader *self, const char *line)
{
  char **places[] = { &self->version, &self->build_options, &self->command };
  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    if (*places[i] == NULL) {
      *places[i] = g_strndup (line, MIN (strlen (line), MAX_TEXT_LENGTH));
      return;
    }
  }
}

static gboolean
is_whole (double number, double lowest)
{
  return number >= lowest && number == floor (number);
}

static gboolean
take_method (RsTperfHeader *self, guint64 line, const char *value, GError **error)
{
  double number = rs_tperf_parse_number (value);
  if (!is_whole (number, 0) || number > G_MAXINT)
    return rs_tperf_fail_on_line (line, _ ("a whole number after methodinfo"), value, error);
  double earlier = rs_tperf_header_number (self, METHOD_SETTING);
  if (!isnan (earlier) && earlier != number)
    return rs_tperf_fail_on_line (line, _ ("the same methodinfo as on an earlier line"), value,
                                  error);

  guint bits = (guint) number;
  self->method = bits & 3;
  self->subintervals = 1 + (bits >> 2 & 1);
  self->two_phase = (bits >> 3 & 1) != 0;
  self->enqueue_mode = self->method == RS_TPERF_ALLGATHER ? 0 : bits >> 5;
  return self->enqueue_mode <= 2 ||
         rs_tperf_fail_on_line (line, _ ("a methodinfo with enqueue mode 0, 1 or 2"), value, error);
}

static gboolean
take_rank_count (RsTperfHeader *self, guint64 line, const char *value, GError **error)
{
  double number = rs_tperf_parse_number (value);
  if (!is_whole (number, 1))
    return rs_tperf_fail_on_line (line, _ ("a number of ranks after nhost"), value, error);
  if (!rs_check_limit ((guint64) MIN (number, 1e19), RS_MAX_RANKS, _ ("ranks"), error))
    return FALSE;
  self->rank_count = (guint) number;
  return TRUE;
}

static void
keep_setting (RsTperfHeader *self, const char *name, const char *value)
{
  char *key = g_strdup (name);
  if (g_hash_table_insert (self->values, key,
                           g_strndup (value, MIN (strlen (value), MAX_TEXT_LENGTH))))
    g_ptr_array_add (self->names, key);
}

static gboolean
take_line (RsTperfHeader *self, guint64 number, const char *line, GError **error)
{
  const char *value = NULL;
  gsize length = split_setting (line, &value);
  g_autofree char *name = g_strndup (line, MIN (length, MAX_TEXT_LENGTH));
  gboolean is_method = g_str_equal (name, METHOD_SETTING);

  /* The lines of free text (version, build options and command) come before the settings. They can
   * look like a setting too, but not like one whose value is a number. */
  if (self->names->len == 0 && !is_method && (length == 0 || isnan (rs_tperf_parse_number (value))))
    keep_free_text (self, line);
  else if ((is_method && !take_method (self, number, value, error)) ||
           (g_str_equal (name, "nhost") && !take_rank_count (self, number, value, error)))
    return FALSE;
  else if (length > 0)
    keep_setting (self, name, value);
  return TRUE;
}

/* Old files give the method without the name "methodinfo". Returns the number on this line if it
 * could be that, and NULL otherwise. */
static const char *
find_unnamed_method (const char *line, guint n_lines_before)
{
  static const char *const other_settings[] = {
    "nhost",
    "ncellpow",
    "ncon",
    "tstop",
    "runtime",
    "stdinit_time",
    "set_maxstep_time",
    "compress_bufsize",
    "MemSize",
    "UsedMem",
    "FreeMem",
    NULL,
  };
  if (n_lines_before >= 1 && !isnan (rs_tperf_parse_number (line)))
    return line;
  const char *value = NULL;
  g_autofree char *name = g_strndup (line, split_setting (line, &value));
  return n_lines_before >= 2 && name[0] != '\0' && !g_strv_contains (other_settings, name) &&
                 !isnan (rs_tperf_parse_number (value))
             ? value
             : NULL;
}

/* Finds the revision in "(547:", "(547+" or "(547)". A Git hash may start with digits too, but
 * letters follow them. */
static guint
find_revision (const char *version)
{
  const char *bracket = version != NULL ? strchr (version, '(') : NULL;
  gsize digits = bracket != NULL ? strspn (bracket + 1, "0123456789") : 0;
  if (digits == 0 || digits > MAX_REVISION_DIGITS || strspn (bracket + 1 + digits, ":+)") == 0)
    return RS_TPERF_NO_REVISION;
  return (guint) g_ascii_strtoull (bracket + 1, NULL, 10);
}

gboolean
rs_tperf_header_read (RsTperfHeader *self, RsLines *lines, GError **error)
{
  self->names = g_ptr_array_new ();
  self->values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  g_autofree char *unnamed_method = NULL;
  guint64 unnamed_method_line = 0;
  for (guint n_lines = 0;;) {
    GError *failure = NULL;
    char *line = rs_lines_next (lines, &failure);
    if (failure != NULL) {
      g_propagate_error (error, failure);
      return FALSE;
    }
    if (line == NULL || n_lines > MAX_LINES)
      return rs_tperf_fail_on_line (rs_lines_number (lines),
                                    _ ("the header to end with @@@end header@@@"), line, error);
    if (g_str_equal (g_strstrip (line), RS_TPERF_END_OF_HEADER))
      break;
    if (line[0] == '\0')
      continue;
    /* Only the header's first number can be the method. */
    const char *number = self->names->len == 0 && unnamed_method == NULL
                             ? find_unnamed_method (line, n_lines)
                             : NULL;
    if (number != NULL) {
      unnamed_method = g_strdup (number);
      unnamed_method_line = rs_lines_number (lines);
    }
    n_lines++;
    if (number != line && !take_line (self, rs_lines_number (lines), line, error))
      return FALSE;
  }
  self->revision = find_revision (self->version);
  if (rs_tperf_header_text (self, METHOD_SETTING) != NULL)
    return TRUE;
  if (unnamed_method == NULL)
    return rs_tperf_fail_on_line (rs_lines_number (lines), _ ("a methodinfo line"),
                                  RS_TPERF_END_OF_HEADER, error);
  keep_setting (self, METHOD_SETTING, unnamed_method);
  return take_method (self, unnamed_method_line, unnamed_method, error);
}

void
rs_tperf_header_clear (RsTperfHeader *self)
{
  g_clear_pointer (&self->version, g_free);
  g_clear_pointer (&self->build_options, g_free);
  g_clear_pointer (&self->command, g_free);
  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_clear_pointer (&self->values, g_hash_table_unref);
}
