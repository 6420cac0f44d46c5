#include "cli/invocation.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/load-options.h"
#include "core/io/encoding.h"

void
rs_print_message (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *printable = rs_text_printable (text);
  fprintf (stderr, "rankscope-cli: %s\n", printable);
}

void
rs_print_notes (GStrv notes)
{
  for (; *notes != NULL; notes++)
    rs_print_message (_ ("note: %s"), *notes);
}

gboolean
rs_invocation_fail (RsInvocation *self, const RsRun *run, GError *error)
{
  rs_print_message ("%s%s%s", run != NULL ? run->path : "", run != NULL ? ": " : "",
                    error->message);
  self->status = g_error_matches (error, RS_ERROR, RS_ERROR_USAGE) ? RS_EXIT_USAGE : RS_EXIT_FILE;
  g_error_free (error);
  return FALSE;
}

gboolean
rs_invocation_refuse (RsInvocation *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  rs_print_message ("%s", text);
  rs_print_message (_ ("see “rankscope-cli %s --help”"), self->command->name);
  self->status = RS_EXIT_USAGE;
  return FALSE;
}

RsInvocation *
rs_invocation_new (const RsCommand *command, char **arguments)
{
  RsInvocation *self = g_new0 (RsInvocation, 1);
  self->command = command;
  self->arguments = g_strdupv (arguments);
  self->options = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));
  self->texts = g_ptr_array_new_with_free_func (g_free);
  self->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
  self->inputs = g_ptr_array_new_with_free_func (g_free);
  self->choices = rs_choices_new ();
  self->saved = rs_comparison_file_new ();
  return self;
}

void
rs_invocation_free (RsInvocation *self)
{
  g_strfreev (self->arguments);
  g_array_unref (self->options);
  g_ptr_array_unref (self->texts);
  g_strfreev (self->paths);
  g_strfreev (self->classes);
  g_strfreev (self->definitions);
  g_free (self->encoding);
  g_free (self->report);
  g_free (self->output_path);
  g_ptr_array_unref (self->runs);
  g_ptr_array_unref (self->inputs);
  g_free (self->matched_classes);
  g_object_unref (self->choices);
  rs_comparison_file_free (self->saved);
  g_free (self);
}

void
rs_invocation_add_options (RsInvocation *self, const GOptionEntry *entries, guint n_entries)
{
  g_array_append_vals (self->options, entries, n_entries);
}

void
rs_invocation_add_choice (RsInvocation *self, const char *name, const char *description,
                          const char *choices, char **value)
{
  char *text = g_strconcat (description, ": ", choices, NULL);
  g_ptr_array_add (self->texts, text);
  rs_invocation_add_options (
      self, &(GOptionEntry){ name, 0, 0, G_OPTION_ARG_FILENAME, value, text, N_ ("NAME") }, 1);
}

static gboolean
choose_format (RsInvocation *self, const char *name)
{
  static const char *const names[] = {
    [RS_TABLE_TEXT] = "text", [RS_TABLE_CSV] = "csv", [RS_TABLE_JSON] = "json"
  };
  const char *dot = self->output_path != NULL ? strrchr (self->output_path, '.') : NULL;
  self->has_format_option = name != NULL;
  const char *wanted = name != NULL ? name : dot != NULL ? dot + 1 : "";
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    if (g_ascii_strcasecmp (wanted, names[i]) == 0) {
      self->format = i;
      return TRUE;
    }
  }
  return name == NULL ||
         rs_invocation_refuse (self, _ ("unknown format “%s”; use text, csv or json"), name);
}

static char *
describe_examples (const RsCommand *command)
{
  GString *text = g_string_new (_ ("Examples:"));
  g_auto (GStrv) lines = g_strsplit (command->examples, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    g_string_append_printf (text, "\n  rankscope-cli %s", lines[i]);
  return g_string_free (text, FALSE);
}

static gboolean
check_common_options (RsInvocation *self)
{
  if (self->paths == NULL)
    return rs_invocation_refuse (self, _ ("name a file or folder to read"));
  guint n_classes = self->classes != NULL ? g_strv_length (self->classes) : 0;
  for (guint i = 0; i < n_classes; i++)
    if (strchr (self->classes[i], '=') == NULL)
      return rs_invocation_refuse (
          self, _ ("--class takes REGION=PART, such as write_*=io, not “%s”"), self->classes[i]);
  if (self->report != NULL && !g_str_equal (self->report, RS_ALL_REPORTS) &&
      !g_ascii_string_to_unsigned (self->report, 10, 0, G_MAXINT, NULL, NULL))
    return rs_invocation_refuse (self, _ ("--report takes a number or “all”, not “%s”"),
                                 self->report);
  g_autoptr (GError) error = NULL;
  return rs_encoding_check_name (self->encoding, &error) ||
         rs_invocation_refuse (self, "%s", error->message);
}

gboolean
rs_invocation_parse (RsInvocation *self, RsOutputKind kind)
{
  g_autofree char *format = NULL;
  const GOptionEntry format_entry = {
    "format",
    0,
    0,
    G_OPTION_ARG_FILENAME,
    &format,
    N_ ("text, csv or json (default: chosen by the ending of -o FILE, or else text)"),
    N_ ("FORMAT")
  };
  const GOptionEntry common_entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output_path, N_ ("Write to this file"),
      N_ ("FILE") },
    { "class", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->classes,
      N_ ("Count a profile's region as computation, mpi, openmp, io or other; * and ? are "
          "wildcards"),
      N_ ("REGION=PART") },
    { "define", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->definitions,
      N_ ("Define a metric from others with + - * / and brackets, as in busy=time-io"),
      N_ ("ID=FORMULA") },
    { "encoding", 0, 0, G_OPTION_ARG_FILENAME, &self->encoding,
      N_ ("Read text in this character set, such as CP1251 (default UTF-8)"), N_ ("NAME") },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &self->report,
      N_ ("If a log has several timer reports, open number N (from 0), or all as separate runs"),
      N_ ("N|all") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->paths, NULL,
      self->command->arguments },
  };
  if (kind == RS_WRITES_TABLE)
    rs_invocation_add_options (self, &format_entry, 1);
  rs_invocation_add_options (self, common_entries, G_N_ELEMENTS (common_entries));

  g_autofree char *program = g_strconcat ("rankscope-cli ", self->command->name, NULL);
  g_set_prgname (program);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char *examples = describe_examples (self->command);
  g_option_context_set_summary (context, _ (self->command->summary));
  g_option_context_set_description (context, examples);
  g_option_context_add_main_entries (context, (const GOptionEntry *) self->options->data,
                                     GETTEXT_PACKAGE);
  g_autoptr (GError) error = NULL;
  if (!g_option_context_parse_strv (context, &self->arguments, &error))
    return rs_invocation_refuse (self, "%s", error->message);
  if (g_strcmp0 (self->output_path, "-") == 0)
    g_clear_pointer (&self->output_path, g_free);
  return check_common_options (self) && choose_format (self, format);
}
