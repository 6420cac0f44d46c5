#include "core/formats/profile/experiment-name.h"

#include <glib/gi18n-lib.h>

#include "core/base/text.h"

/* A setting's name is in lower case or is one capital. Allowing mixed case would match the random
 * names of temporary folders. */
#define SETTING "([a-z]+|[A-Z])([0-9]+(?:[.,][0-9]+)?)"

static void
add_setting (RsBuilder *builder, const char *key, char *digits, guint64 rank_count)
{
  static const char *const repeats[] = { "r", "rep", NULL };
  static const char *const ranks[] = { "p", "np", "ranks", NULL };
  double value = g_ascii_strtod (g_strdelimit (digits, ",", '.'), NULL);
  /* If the repeat or the rank count were a parameter, each run of a scaling study would form a
   * series of its own. */
  gboolean is_repeat = g_strv_contains (repeats, key);
  gboolean is_rank_count = g_strv_contains (ranks, key) && value == (double) rank_count;
  rs_builder_add_number_fact (builder, key, is_repeat ? N_ ("Repeat") : NULL, value,
                              is_repeat || is_rank_count ? RS_FACT_INCIDENTAL : RS_FACT_PARAMETER);
}

gboolean
rs_experiment_name_add_facts (const char *name, guint64 rank_count, RsBuilder *builder)
{
  g_autofree char *text = g_utf8_make_valid (name, -1);
  g_autoptr (GRegex) whole = g_regex_new ("^(.+?)((?:\\.(?:" SETTING ")+)+)$", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  if (!g_regex_match (whole, text, 0, &match))
    return FALSE;
  g_autofree char *program = g_match_info_fetch (match, 1);
  g_autofree char *settings = g_match_info_fetch (match, 2);
  rs_builder_add_fact (builder, "program", N_ ("Program"), program, RS_FACT_PARAMETER);

  g_autoptr (GRegex) one = g_regex_new (SETTING, 0, 0, NULL);
  g_autoptr (GMatchInfo) setting = NULL;
  for (g_regex_match (one, settings, 0, &setting); g_match_info_matches (setting);
       g_match_info_next (setting, NULL)) {
    g_autofree char *key = g_match_info_fetch (setting, 1);
    g_autofree char *digits = g_match_info_fetch (setting, 2);
    add_setting (builder, key, digits, rank_count);
  }
  return TRUE;
}
