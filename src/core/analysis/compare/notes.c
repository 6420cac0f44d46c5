#include "core/analysis/compare/notes.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMES 4

char *
rs_name_some (const GPtrArray *names)
{
  guint shown = names->len <= MOST_NAMES ? names->len : MOST_NAMES - 1;
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < shown; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", (const char *) names->pdata[i]);
  if (shown == names->len)
    return g_strdup (text->str);
  guint rest = names->len - shown;
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s and %u more", "%s and %u more", rest),
                          text->str, rest);
}

GStrv
rs_strings_finish (GPtrArray *strings)
{
  g_ptr_array_add (strings, NULL);
  return (GStrv) g_ptr_array_free (strings, FALSE);
}
