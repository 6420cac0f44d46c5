#include "core/analysis/compare/name-parts.h"

#include <string.h>

#define DATE                                                                                       \
  "(?<![0-9])(?:19|20)[0-9]{2}(?:[01][0-9][0-3][0-9]|-[01][0-9](?:-[0-3][0-9])?)"                  \
  "(?:[T_-][0-2][0-9](?:[:_.-]?[0-5][0-9]){1,2})?(?![0-9])"
/* A dot is a decimal point only after a lone zero, since it also separates numbers. */
#define NUMBER "(?:(?<!\\.)0\\.[0-9]+|[0-9]+(?:x[0-9]+)*)(?:[kKmMgG](?!\\pL))?"
#define ASSIGNED "[0-9]+(?:\\.[0-9]+)?(?:[kKmMgG](?!\\pL))?"
#define PART                                                                                       \
  "(?J)" DATE "|(?<key>\\pL+)=(?<value>" ASSIGNED ")|(?<key>\\pL+)(?<value>" NUMBER ")"            \
  "|(?<value>" NUMBER ")(?<key>\\pL+(?![\\pL0-9]))?|(?<word>\\pL+)|(?<slash>/)"

static gpointer
compile_pattern (gpointer unused)
{
  return g_regex_new (PART, G_REGEX_OPTIMIZE, 0, NULL);
}

/* NULL where the group took no part in the match. */
static char *
fetch (const GMatchInfo *match, const char *group)
{
  g_autofree char *text = g_match_info_fetch_named (match, group);
  return text != NULL && text[0] != '\0' ? g_steal_pointer (&text) : NULL;
}

static void
clear_part (gpointer data)
{
  RsNamePart *part = data;
  g_free (part->text);
  g_free (part->value);
  g_free (part->key);
}

GArray *
rs_name_split (const char *path)
{
  static const char *const endings[] = { "log", "txt", "out", "dat", "gz", NULL };
  static GOnce pattern = G_ONCE_INIT;
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (RsNamePart));
  g_array_set_clear_func (parts, clear_part);
  guint first = 0; /* the first part of the current path component */
  g_autoptr (GMatchInfo) match = NULL;
  for (g_regex_match (g_once (&pattern, compile_pattern, NULL), path, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL)) {
    g_autofree char *slash = fetch (match, "slash");
    g_autofree char *word = fetch (match, "word");
    g_autofree char *value = fetch (match, "value");
    first = slash != NULL ? parts->len : first;
    if (value == NULL && (word == NULL || g_strv_contains (endings, word)))
      continue;
    RsNamePart part = { .text = g_match_info_fetch (match, 0),
                        .value = g_steal_pointer (&value),
                        .key = fetch (match, "key") };
    part.is_bare = part.value != NULL && part.key == NULL;
    const RsNamePart *before =
        parts->len > first ? &g_array_index (parts, RsNamePart, parts->len - 1) : NULL;
    if (part.is_bare && before != NULL && before->value == NULL) {
      part.key = g_strdup (before->text);
      part.key_leads = parts->len == first + 1;
    }
    g_array_append_val (parts, part);
  }
  return parts;
}

char *
rs_run_plain_path (const RsRun *run)
{
  g_autofree char *path = g_canonicalize_filename (run->path, NULL);
  char *base = strrchr (path, G_DIR_SEPARATOR) + 1;
  if (run->name[0] != '\0' && g_str_has_prefix (base, run->name))
    base[strlen (run->name)] = '\0';
  return g_utf8_make_valid (path, -1);
}

gsize
rs_shared_path_length (const char *a, const char *b)
{
  for (gsize i = 0, shared = 0;; i++) {
    if ((a[i] == '\0' || a[i] == G_DIR_SEPARATOR) && (b[i] == '\0' || b[i] == G_DIR_SEPARATOR))
      shared = i;
    if (a[i] != b[i] || a[i] == '\0')
      return shared;
  }
}
