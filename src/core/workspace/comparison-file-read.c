#include "core/workspace/comparison-file-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/encoding.h"
#include "core/io/source.h"
#include "core/workspace/selection.h"
#include "core/workspace/stored-properties.h"

#define LARGEST_FILE (16 << 20)

static gboolean
has_first_line (const char *text)
{
  text += strspn (text, " \t\r\n");
  if (!g_str_has_prefix (text, RS_COMPARISON_FILE_FIRST_LINE))
    return FALSE;
  text += strlen (RS_COMPARISON_FILE_FIRST_LINE);
  return strchr ("\r\n", text[strspn (text, " \t")]) != NULL;
}

gboolean
rs_is_comparison_file (const char *path)
{
  g_autoptr (RsSource) source = rs_source_new (path, NULL, NULL);
  return source != NULL && source->text_head != NULL && has_first_line (source->text_head);
}

/* Leaves *number as it is when the key is missing. */
static gboolean
read_number (GKeyFile *keys, const char *key, double least, double most, gboolean whole,
             double *number, GError **error)
{
  g_autofree char *text = g_key_file_get_value (keys, MAIN_GROUP, key, NULL);
  if (text != NULL)
    *number = rs_value_to_number (text);
  if (*number >= least && *number <= most && (!whole || *number == floor (*number)))
    return TRUE;
  return rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("[%s] %s: expected a number from %s to %s, found “%s”"), MAIN_GROUP, key,
                  rs_format_exact (least).text, rs_format_exact (most).text,
                  text != NULL ? text : "");
}

/* Reads a list that must have an item for each path. *list is NULL when the key is missing. */
static gboolean
read_list (GKeyFile *keys, const char *group, const char *key, guint n_paths, GStrv *list,
           GError **error)
{
  *list = g_key_file_get_string_list (keys, group, key, NULL, NULL);
  if (*list != NULL ? g_strv_length (*list) == n_paths
                    : !g_key_file_has_key (keys, group, key, NULL))
    return TRUE;
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("[%s] %s: expected one for each path"), group, key);
}

static gboolean
read_flags (GKeyFile *keys, const char *group, const char *key, guint n_paths, gboolean **flags,
            GError **error)
{
  gsize n = n_paths;
  *flags = g_key_file_has_key (keys, group, key, NULL)
               ? g_key_file_get_boolean_list (keys, group, key, &n, NULL)
               : g_new0 (gboolean, n_paths);
  return (*flags != NULL && n == n_paths) ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("[%s] %s: expected true or false for each path"),
                  group, key);
}

/* "labels" has a label for each run. "label" is that of the first run, and so names the
 * experiment. */
static char *
read_label (GKeyFile *keys, const char *group, GStrv labels, guint index)
{
  if (labels != NULL && labels[index][0] != '\0')
    return g_strdup (labels[index]);
  return index == 0 ? g_key_file_get_string (keys, group, "label", NULL) : NULL;
}

static gboolean
read_experiment (RsComparisonFile *self, GKeyFile *keys, const char *group, guint experiment,
                 const char *folder, GError **error)
{
  g_auto (GStrv) paths = g_key_file_get_string_list (keys, group, "paths", NULL, NULL);
  guint n = paths != NULL ? g_strv_length (paths) : 0;
  if (n == 0 || g_strv_contains ((const char *const *) paths, ""))
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("[%s]: expected paths=PATH;PATH…"), group);
  g_auto (GStrv) names = NULL;
  g_auto (GStrv) formats = NULL;
  g_auto (GStrv) labels = NULL;
  g_autofree gboolean *unticked = NULL;
  g_autofree gboolean *filtered_out = NULL;
  g_autofree gboolean *selected = NULL;
  if (!read_list (keys, group, "names", n, &names, error) ||
      !read_list (keys, group, "formats", n, &formats, error) ||
      !read_list (keys, group, "labels", n, &labels, error) ||
      !read_flags (keys, group, "unticked", n, &unticked, error) ||
      !read_flags (keys, group, "filtered-out", n, &filtered_out, error) ||
      !read_flags (keys, group, "selected", n, &selected, error))
    return FALSE;

  for (guint i = 0; i < n; i++) {
    g_autofree char *unescaped = g_uri_unescape_string (paths[i], NULL);
    RsSavedRun saved = {
      .path = g_canonicalize_filename (unescaped != NULL ? unescaped : paths[i], folder),
      .format = formats != NULL ? g_strdup (formats[i]) : NULL,
      .name = names != NULL ? g_strdup (names[i]) : NULL,
      .experiment = experiment,
      .label = read_label (keys, group, labels, i),
      .unticked = unticked[i],
      .filtered_out = filtered_out[i],
      .selected = selected[i],
    };
    g_array_append_val (self->runs, saved);
  }
  return TRUE;
}

/* The main group holds three of the choices, as it did in version 1. */
static gboolean
read_main_group (RsComparisonFile *self, GKeyFile *keys, guint n_experiments, GError **error)
{
  double baseline = 1;
  double percent = 100 * RS_DEFAULT_LIMIT;
  double elapsed = 0;
  if (!read_number (keys, "baseline", 1, n_experiments, TRUE, &baseline, error) ||
      !read_number (keys, "limit", 0, 1e12, FALSE, &percent, error) ||
      !read_number (keys, "elapsed", 0, 1e12, FALSE, &elapsed, error))
    return FALSE;
  self->baseline = (guint) baseline - 1;
  g_autofree char *metric = g_key_file_get_string (keys, MAIN_GROUP, "metric", NULL);
  g_key_file_set_string (self->state, CHOICES_GROUP, "compare-metric",
                         metric != NULL ? metric : "");
  g_key_file_set_double (self->state, CHOICES_GROUP, "compare-limit", percent / 100);
  g_key_file_set_double (self->state, CHOICES_GROUP, "compare-elapsed", elapsed);
  return TRUE;
}

static gboolean
read_state (RsComparisonFile *self, GKeyFile *keys, GError **error)
{
  g_autoptr (GPtrArray) unknown = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *encoding = g_key_file_get_string (keys, CHOICES_GROUP, "encoding", NULL);
  if (!rs_properties_check (RS_TYPE_CHOICES, keys, CHOICES_GROUP, unknown, error) ||
      !rs_properties_check (RS_TYPE_SELECTION, keys, RS_SELECTION_GROUP, unknown, error) ||
      !rs_encoding_check_name (encoding, error))
    return FALSE;
  rs_key_file_copy_group (keys, self->state, CHOICES_GROUP);
  rs_key_file_copy_group (keys, self->state, RS_SELECTION_GROUP);
  self->has_choices = TRUE;
  for (guint i = 0; i < unknown->len; i++) {
    g_autofree char *key = rs_text_shorten (unknown->pdata[i], 80);
    g_ptr_array_add (self->messages,
                     g_strdup_printf (_ ("%s: %s is ignored, as this Rankscope does not know it"),
                                      self->shown_path, key));
  }
  return TRUE;
}

static gboolean
read_keys (RsComparisonFile *self, GKeyFile *keys, const char *folder, GError **error)
{
  static const char *const other_groups[] = { MAIN_GROUP, CHOICES_GROUP, RS_SELECTION_GROUP, NULL };
  double version = NAN;
  if (!read_number (keys, "version", 1, 1e6, TRUE, &version, error))
    return FALSE;
  if (version > FILE_VERSION)
    return rs_fail (error, RS_ERROR_UNRECOGNISED,
                    _ ("version %d needs a newer Rankscope; this one reads version %d"),
                    (int) version, FILE_VERSION);

  guint n_experiments = 0;
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);
  for (GStrv group = groups; *group != NULL; group++) {
    if (version > 1 ? g_strv_contains (other_groups, *group) : g_str_equal (*group, MAIN_GROUP))
      continue;
    g_autofree char *expected = g_strdup_printf (EXPERIMENT_GROUP, n_experiments + 1);
    if (!g_str_equal (*group, expected))
      return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected [%s], found [%s]"), expected, *group);
    if (!read_experiment (self, keys, *group, n_experiments++, folder, error))
      return FALSE;
  }
  if (n_experiments == 0)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected [Run 1], found no run"));
  return (version == 1 || read_state (self, keys, error)) &&
         read_main_group (self, keys, n_experiments, error);
}

static gboolean
read_file (RsComparisonFile *self, const char *path, GError **error)
{
  gboolean is_whole = FALSE;
  g_autoptr (RsSource) source = rs_source_new (path, NULL, error);
  g_autofree char *text =
      source != NULL ? rs_source_read_text (source, LARGEST_FILE, &is_whole, error) : NULL;
  if (text == NULL)
    return FALSE;
  if (!has_first_line (text))
    return rs_fail (error, RS_ERROR_UNRECOGNISED, _ ("line 1: expected “%s”"),
                    RS_COMPARISON_FILE_FIRST_LINE);
  if (!is_whole)
    return rs_fail (error, RS_ERROR_LIMIT, _ ("a comparison file must be smaller than 16 MiB"));

  /* Editors leave trailing spaces, which a key file would keep. */
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);
  for (GStrv line = lines; *line != NULL; line++)
    g_strchomp (*line);
  g_autofree char *tidy = g_strjoinv ("\n", lines);
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *folder = rs_comparison_file_folder (path);
  return g_key_file_load_from_data (keys, tidy, strlen (tidy), G_KEY_FILE_NONE, error) &&
         read_keys (self, keys, folder, error);
}

RsComparisonFile *
rs_comparison_file_read (const char *path, GError **error)
{
  g_autoptr (RsComparisonFile) self = rs_comparison_file_new ();
  self->shown_path = rs_text_printable (path);
  g_autoptr (GError) cause = NULL;
  if (read_file (self, path, &cause))
    return g_steal_pointer (&self);
  g_autofree char *message = rs_text_shorten (cause->message, 300);
  g_set_error (error, RS_ERROR,
               cause->domain == RS_ERROR && cause->code != RS_ERROR_USAGE ? cause->code
                                                                          : RS_ERROR_DAMAGED,
               "%s: %s", self->shown_path, message);
  return NULL;
}
