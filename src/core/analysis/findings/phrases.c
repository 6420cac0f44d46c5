#include "core/analysis/findings/phrases.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/findings/routines.h"
#include "core/analysis/names.h"
#include "core/base/text.h"

#define LONGEST_NAME 60
#define MOST_RANGES 4
#define LARGE_FACTOR 1.9

char *
rs_phrase_name (const RsRun *run, guint interval)
{
  const RsInterval *region = &run->intervals[interval];
  /* The short name was translated when the run was read. CSV and JSON are written in the plain
   * locale, and need the untranslated one. */
  gboolean is_plain = uselocale ((locale_t) 0) != LC_GLOBAL_LOCALE;
  return rs_text_shorten (is_plain && !g_str_equal (region->name, region->label)
                              ? region->name
                              : rs_short_name (run, region),
                          LONGEST_NAME);
}

static gboolean
has_only_library_calls (const RsRun *run)
{
  RS_FOR_EACH_CHILD (run, 0, child)
    if (rs_routine_of (run, child) == RS_ROUTINE_NONE)
      return FALSE;
  return run->n_intervals > 1 && rs_routine_of (run, 0) == RS_ROUTINE_NONE;
}

char *
rs_phrase_own_code (const RsRun *run, guint interval)
{
  if (interval == 0 && has_only_library_calls (run))
    return g_strdup (_ ("the program's own code"));
  g_autofree char *name = rs_phrase_name (run, interval);
  /* Translators: a region without those that it calls. */
  return interval == 0 && run->n_intervals > 1 ? g_strdup_printf (_ ("%s itself"), name)
                                               : g_steal_pointer (&name);
}

char *
rs_phrase_partial_list (const GPtrArray *items, guint n_others)
{
  g_autofree char *others =
      /* Translators: ends a list of ranks or hosts. */
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u other", "%'u others", n_others),
                       n_others);
  guint n = items->len + (n_others > 0);
  if (n < 2)
    return g_strdup (items->len > 0 ? items->pdata[0] : "");
  g_autoptr (GString) first = g_string_new (items->pdata[0]);
  for (guint i = 1; i + 1 < n; i++)
    g_string_append_printf (first, ", %s", (const char *) items->pdata[i]);
  const char *last = n_others > 0 ? others : items->pdata[n - 1];
  /* Translators: the end of a list, as in "a, b and c". */
  return g_strdup_printf (_ ("%s and %s"), first->str, last);
}

char *
rs_phrase_list (const GPtrArray *items)
{
  return rs_phrase_partial_list (items, 0);
}

RsShortText
rs_phrase_share (double share)
{
  RsShortText whole;
  if (!(share >= 0.0095) || (share > 0.99 && share < 0.9995))
    return rs_format (share, RS_UNIT_SHARE);
  g_snprintf (whole.text, sizeof whole.text, "%.0f%%", 100 * share);
  return whole;
}

char *
rs_phrase_ranks (const RsRun *run, const RsRankSet *ranks)
{
  g_autoptr (GPtrArray) ranges = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *all = rs_rank_set_to_string (ranks, run);
  g_auto (GStrv) texts = g_strsplit (all, ",", MOST_RANGES + 1);
  guint n_texts = g_strv_length (texts);
  guint n_left = ranks->n_chosen;
  for (guint i = 0; i < (n_texts > MOST_RANGES ? MOST_RANGES - 1 : n_texts); i++) {
    char *end = NULL;
    guint64 first = g_ascii_strtoull (texts[i], &end, 10);
    n_left -= *end == '-' ? (guint) (g_ascii_strtoull (end + 1, NULL, 10) - first + 1) : 1;
    g_ptr_array_add (ranges, g_strdup (texts[i]));
  }
  return rs_phrase_partial_list (ranges, n_left);
}

char *
rs_phrase_lead (double factor, gboolean is_the_most)
{
  if (factor < LARGE_FACTOR)
    return g_strdup_printf (is_the_most ? _ ("up to %s longer than the mean")
                                        : _ ("%s longer than the mean"),
                            rs_phrase_share (factor - 1).text);
  return g_strdup_printf (is_the_most ? _ ("up to %s as long as the mean")
                                      : _ ("%s as long as the mean"),
                          rs_format (factor, RS_UNIT_FACTOR).text);
}

RsShortText
rs_phrase_time (const RsRun *run, double time)
{
  return rs_format (time, rs_run_time_unit (run));
}

RsShortText
rs_phrase_count (double count)
{
  return rs_format (round (count), RS_UNIT_COUNT);
}
