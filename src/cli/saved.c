#include "cli/saved.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/model/definition.h"

static gboolean
is_saved (const char *path)
{
  return rs_is_comparison_file (path) || g_str_has_suffix (path, RS_COMPARISON_FILE_ENDING);
}

static char *
region_of (const char *rule)
{
  const char *sign = strrchr (rule, '=');
  return g_strndup (rule, sign != NULL ? (gsize) (sign - rule) : strlen (rule));
}

/* A saved rule for an exact name would win over this pattern, so the rules that the pattern matches
 * are removed. */
static void
add_class (RsChoices *choices, const char *rule)
{
  g_autofree char *pattern = region_of (rule);
  g_auto (GStrv) saved = g_strdupv ((GStrv) rs_choices_get_list (choices, "classes"));
  for (guint i = 0; saved != NULL && saved[i] != NULL; i++) {
    g_autofree char *region = region_of (saved[i]);
    if (g_pattern_match_simple (pattern, region))
      rs_choices_list_put (choices, "classes", saved[i], FALSE);
  }
  rs_choices_list_put (choices, "class-patterns", rule, TRUE);
}

static void
choose_how_to_read (RsInvocation *self)
{
  for (guint i = 0; self->classes != NULL && self->classes[i] != NULL; i++)
    add_class (self->choices, self->classes[i]);
  for (guint i = 0; self->definitions != NULL && self->definitions[i] != NULL; i++) {
    g_auto (GStrv) all =
        rs_definitions_put (rs_choices_get_list (self->choices, "formulas"), self->definitions[i]);
    g_object_set (self->choices, "formulas", all, NULL);
  }
  if (self->encoding != NULL)
    g_object_set (self->choices, "encoding", self->encoding, NULL);
  if (self->report != NULL)
    g_object_set (self->choices, "report", self->report, NULL);

  /* From here on, `classes` includes the patterns of the saved comparison. */
  g_strfreev (self->classes);
  self->classes = g_strdupv ((GStrv) rs_choices_get_list (self->choices, "class-patterns"));
  self->matched_classes =
      g_new0 (gboolean, self->classes != NULL ? g_strv_length (self->classes) + 1 : 1);
}

gboolean
rs_invocation_read_saved (RsInvocation *self)
{
  for (guint i = 1; self->paths[i] != NULL; i++)
    if (rs_is_comparison_file (self->paths[i]))
      return rs_invocation_refuse (self, _ ("a saved comparison must come first: %s"),
                                   self->paths[i]);
  if (is_saved (self->paths[0])) {
    GError *error = NULL;
    RsComparisonFile *file = rs_comparison_file_read (self->paths[0], &error);
    if (file == NULL)
      return rs_invocation_fail (self, NULL, error);
    for (guint i = 0; i < file->messages->len; i++)
      rs_print_message (_ ("warning: %s"), (const char *) file->messages->pdata[i]);
    rs_comparison_file_free (self->saved);
    self->saved = file;
    self->has_saved = TRUE;
    rs_comparison_file_restore_choices (file, self->choices);
    g_ptr_array_add (self->inputs, self->paths[0]);
    memmove (self->paths, self->paths + 1, g_strv_length (self->paths) * sizeof (char *));
  }
  choose_how_to_read (self);
  return TRUE;
}

void
rs_invocation_add_save_option (RsInvocation *self, char **path)
{
  const GOptionEntry entry = {
    "save",
    0,
    0,
    G_OPTION_ARG_FILENAME,
    path,
    N_ ("Save the list of runs and these options in a file that any command can open"),
    N_ ("FILE.rscompare")
  };
  rs_invocation_add_options (self, &entry, 1);
}

RsSavedRun *
rs_invocation_enter_run (RsInvocation *self, RsRun *run, gboolean is_repeat)
{
  for (guint i = 0; i < self->saved->runs->len; i++)
    if (rs_saved_run (self->saved, i)->run == run)
      return rs_saved_run (self->saved, i);
  return rs_comparison_file_add (self->saved, run, is_repeat);
}

gboolean
rs_invocation_save (RsInvocation *self, const char *path)
{
  /* Otherwise a mistaken `--save *.log` would overwrite the first log. */
  if (!g_str_has_suffix (path, RS_COMPARISON_FILE_ENDING))
    return rs_invocation_refuse (self, _ ("--save takes a name that ends in %s, not “%s”"),
                                 RS_COMPARISON_FILE_ENDING, path);
  /* Saving without the runs that failed to load would lose them from the file. */
  if (self->status != RS_EXIT_DONE) {
    rs_print_message (_ ("%s was not written, because some runs could not be read"), path);
    return TRUE;
  }
  GError *error = NULL;
  rs_comparison_file_store_choices (self->saved, self->choices);
  /* No input may be overwritten, except the saved comparison itself. */
  g_autoptr (GPtrArray) spared = g_ptr_array_new ();
  for (guint i = 0; i < self->inputs->len; i++)
    if (!rs_is_comparison_file (self->inputs->pdata[i]))
      g_ptr_array_add (spared, self->inputs->pdata[i]);
  return rs_comparison_file_write (self->saved, path, spared, &error) ||
         rs_invocation_fail (self, NULL, error);
}
