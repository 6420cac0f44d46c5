/* Finds the interval that a user names. */
#include "core/analysis/outline.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/analysis/names.h"
#include "core/base/error.h"

typedef gboolean (*Test) (const RsRun *run, guint interval, const char *text);

static gboolean
has_whole_name (const RsRun *run, guint interval, const char *text)
{
  return g_str_equal (run->intervals[interval].name, text) ||
         g_str_equal (run->intervals[interval].label, text);
}

/* Checks whether the first `length` bytes of the text end in the interval's name, with a slash or
 * nothing before it. Returns the length of what comes before the name, or -1. Names can hold
 * slashes too, so the text cannot simply be split at them. */
static gssize
match_last_name (const RsRun *run, const RsInterval *interval, const char *text, gsize length)
{
  const char *short_name = rs_short_name (run, interval);
  const char *scope_end = g_strrstr (short_name, "::");
  const char *names[] = { interval->name, interval->label, short_name,
                          scope_end != NULL ? scope_end + 2 : short_name };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    gsize size = strlen (names[i]);
    if (size == 0 || size > length || strncmp (text + length - size, names[i], size) != 0)
      continue;
    gsize start = length - size;
    while (start > 0 && text[start - 1] == ' ')
      start--;
    if (start == 0 || text[start - 1] == '/')
      return (gssize) start;
  }
  return -1;
}

static gboolean
ends_path (const RsRun *run, guint interval, const char *text)
{
  gssize length = (gssize) strlen (text);
  for (; interval != RS_NO_INTERVAL; interval = run->intervals[interval].parent) {
    length = match_last_name (run, &run->intervals[interval], text, (gsize) length);
    if (length <= 0)
      return length == 0;
    for (length--; length > 0 && text[length - 1] == ' ';)
      length--;
  }
  return FALSE;
}

static gboolean
is_at_place (const RsRun *run, guint index, const char *text)
{
  const RsInterval *interval = &run->intervals[index];
  const char *colon = strrchr (text, ':');
  guint64 line = 0;
  if (colon == NULL || !g_ascii_string_to_unsigned (colon + 1, 10, 1, G_MAXUINT, &line, NULL) ||
      line != interval->line)
    return FALSE;
  g_autofree char *file = g_strndup (text, (gsize) (colon - text));
  return g_str_has_suffix (interval->source != NULL ? interval->source : "", file);
}

static GArray *
list_matches (const RsRun *run, const char *text, Test test)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < run->n_intervals; i++) {
    if (!test (run, i, text))
      continue;
    /* A loop and the interval around it can start on one line; the loop is meant. */
    if (test == is_at_place && found->len > 0 &&
        i < run->intervals[g_array_index (found, guint, found->len - 1)].end)
      g_array_set_size (found, found->len - 1);
    g_array_append_val (found, i);
  }
  return found;
}

static guint
choose_costliest (RsRun *run, const GArray *found, const char *text, char **note)
{
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  RsQuantity mean;
  rs_quantity_find (run, "mean_time", &mean);
  guint best = g_array_index (found, guint, 0);
  for (guint i = 1; i < found->len; i++)
    if (rs_compare_numbers (rs_quantity_value (&mean, view, g_array_index (found, guint, i)),
                            rs_quantity_value (&mean, view, best)) > 0)
      best = g_array_index (found, guint, i);
  guint parent = run->intervals[best].parent;
  if (note != NULL && found->len > 1)
    *note = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE,
                     "“%s” fits %u interval; taking the costliest, %s%s%s (mean %s)",
                     "“%s” fits %u intervals; taking the costliest, %s%s%s (mean %s)", found->len),
        text, found->len,
        parent != RS_NO_INTERVAL ? rs_short_name (run, &run->intervals[parent]) : "",
        parent != RS_NO_INTERVAL ? "/" : "", rs_short_name (run, &run->intervals[best]),
        rs_format (rs_quantity_value (&mean, view, best), mean.unit).text);
  return best;
}

gboolean
rs_find_interval (RsRun *run, const char *text, guint *interval, char **note, GError **error)
{
  static const Test tests[] = { has_whole_name, ends_path, is_at_place };
  guint64 number = 0;
  if (g_ascii_string_to_unsigned (text, 10, 0, run->n_intervals - 1, &number, NULL)) {
    *interval = (guint) number;
    return TRUE;
  }
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++) {
    g_autoptr (GArray) found = list_matches (run, text, tests[i]);
    if (found->len > 0) {
      *interval = choose_costliest (run, found, text, note);
      return TRUE;
    }
  }
  return rs_fail (error, RS_ERROR_USAGE,
                  _ ("no interval “%s”; give a number from 0 to %u, a name, the ending of a path "
                     "as in main/solve, or FILE:LINE"),
                  text, run->n_intervals - 1);
}
