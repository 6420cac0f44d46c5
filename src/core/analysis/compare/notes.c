#include "core/analysis/compare/notes.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMES 4

char *
rs_list_and_more (const char *list, guint n_more)
{
  if (n_more == 0)
    return g_strdup (list);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s and %u more", "%s and %u more", n_more),
                          list, n_more);
}

char *
rs_name_some (const GPtrArray *names)
{
  guint shown = names->len <= MOST_NAMES ? names->len : MOST_NAMES - 1;
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < shown; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", (const char *) names->pdata[i]);
  return rs_list_and_more (text->str, names->len - shown);
}

GStrv
rs_strings_finish (GPtrArray *strings)
{
  g_ptr_array_add (strings, NULL);
  return (GStrv) g_ptr_array_free (strings, FALSE);
}
