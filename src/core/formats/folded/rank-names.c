#include "core/formats/folded/rank-names.h"

#include <string.h>

#define DIGITS "0123456789"
#define JOINERS ".-_"
#define MOST_DIGITS 9

/* If the text ends in "rank", perhaps followed by one of JOINERS, returns where that word starts.
 * Otherwise returns NULL. */
static const char *
find_rank_word (const char *text, gsize length)
{
  length -= length > 0 && strchr (JOINERS, text[length - 1]) != NULL;
  const char *word = length >= strlen ("rank") ? text + length - strlen ("rank") : NULL;
  return word != NULL && g_ascii_strncasecmp (word, "rank", strlen ("rank")) == 0 ? word : NULL;
}

/* Whether a file exists that has `number` in place of the digits in this path, with or without
 * leading zeros. */
static gboolean
has_sibling (const char *path, const char *digits, int width, int number)
{
  g_autofree char *padded =
      g_strdup_printf ("%.*s%0*d%s", (int) (digits - path), path, width, number, digits + width);
  g_autofree char *plain =
      g_strdup_printf ("%.*s%d%s", (int) (digits - path), path, number, digits + width);
  return g_file_test (padded, G_FILE_TEST_EXISTS) || g_file_test (plain, G_FILE_TEST_EXISTS);
}

gboolean
rs_rank_name_parse (const char *path, RsRankName *name)
{
  const char *slash = strrchr (path, G_DIR_SEPARATOR);
  const char *base = slash != NULL ? slash + 1 : path;
  const char *chosen = NULL;
  *name = (RsRankName){ 0 };
  for (const char *at = strpbrk (base, DIGITS); at != NULL && !name->says_rank;) {
    int width = (int) strspn (at, DIGITS);
    if (width <= MOST_DIGITS) {
      name->says_rank = find_rank_word (base, (gsize) (at - base)) != NULL;
      if (name->says_rank || (has_sibling (path, at, width, 0) && has_sibling (path, at, width, 1)))
        chosen = at;
    }
    at = strpbrk (at + width, DIGITS);
  }
  if (chosen == NULL)
    return FALSE;
  name->before = g_strndup (base, (gsize) (chosen - base));
  name->after = g_strdup (chosen + strspn (chosen, DIGITS));
  name->rank = (int) g_ascii_strtoll (chosen, NULL, 10);
  return TRUE;
}

void
rs_rank_name_clear (RsRankName *self)
{
  g_clear_pointer (&self->before, g_free);
  g_clear_pointer (&self->after, g_free);
}

GStrv
rs_rank_name_list_paths (const RsRankName *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;) {
    const char *digits =
        g_str_has_prefix (entry, self->before) ? entry + strlen (self->before) : "";
    gsize width = strspn (digits, DIGITS);
    if (width > 0 && g_str_equal (digits + width, self->after)) {
      g_autofree char *sibling = g_build_filename (folder, entry, NULL);
      g_strv_builder_add (paths, sibling);
    }
  }
  return g_strv_builder_end (paths);
}

char *
rs_rank_name_get_stem (const RsRankName *self)
{
  gsize length = strlen (self->before);
  if (self->says_rank)
    length = (gsize) (find_rank_word (self->before, length) - self->before);
  while (length > 0 && strchr (JOINERS, self->before[length - 1]) != NULL)
    length--;
  return length > 0 ? g_strdup_printf ("%.*s%s", (int) length, self->before, self->after) : NULL;
}
