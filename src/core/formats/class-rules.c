#include "core/formats/class-rules.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/text.h"

/* A rule is split at its last "=", because a region's name may contain one, as operator= does. */
static const char *
apply_rule (const char *rule, const char *region, gboolean is_pattern)
{
  const char *equals = strrchr (rule, '=');
  if (equals == NULL)
    return NULL;
  g_autofree char *wanted = g_utf8_make_valid (rule, equals - rule);
  g_autofree char *name = g_utf8_make_valid (region, -1);
  gboolean matches =
      is_pattern ? g_pattern_match_simple (wanted, name) : g_str_equal (wanted, name);
  return matches ? equals + 1 : NULL;
}

const char *
rs_class_rules_choose_part (const RsLoadOptions *options, const char *region)
{
  const char *chosen = NULL;
  for (guint i = 0; options->classes != NULL && options->classes[i] != NULL; i++) {
    const char *part = apply_rule (options->classes[i], region, TRUE);
    if (part != NULL) {
      chosen = part;
      options->matched_classes[i] = TRUE;
    }
  }
  for (guint i = 0; options->exact_classes != NULL && options->exact_classes[i] != NULL; i++) {
    const char *part = apply_rule (options->exact_classes[i], region, FALSE);
    chosen = part != NULL ? part : chosen;
  }
  return chosen;
}

void
rs_class_rules_warn (const char *const *classes, const gboolean *matched, GPtrArray *warnings)
{
  for (guint i = 0; classes != NULL && classes[i] != NULL; i++) {
    if (matched[i])
      continue;
    g_autofree char *rule = rs_text_printable (classes[i]);
    g_ptr_array_add (warnings,
                     g_strdup_printf (_ ("--class “%s” matches no region of any profile. It needs "
                                         "the whole name, or a pattern with * and ?."),
                                      rule));
  }
}
