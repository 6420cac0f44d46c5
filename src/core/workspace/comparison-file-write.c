#include "core/workspace/comparison-file-private.h"

#include "core/analysis/compare/name-parts.h"
#include "core/io/output.h"

/* The path relative to the folder. It stays absolute if the two share only the root, because they
 * are then unlikely to be moved together. */
static char *
relative_path (const char *folder, const char *path)
{
  g_autofree char *place = rs_real_place (path);
  gsize shared = rs_shared_path_length (folder, place);
  if (shared == 0)
    return g_steal_pointer (&place);
  GString *steps = g_string_new (NULL);
  for (const char *at = folder + shared; *at != '\0'; at++)
    if (*at == G_DIR_SEPARATOR)
      g_string_append (steps, "../");
  g_string_append (steps, place[shared] != '\0' ? place + shared + 1 : ".");
  return g_string_free (steps, FALSE);
}

static void
write_texts (GKeyFile *keys, const char *group, const char *key, const RsSavedRun *runs, guint n,
             gsize field)
{
  g_autofree const char **texts = g_new (const char *, n);
  for (guint i = 0; i < n; i++) {
    const char *text = G_STRUCT_MEMBER (const char *, &runs[i], field);
    texts[i] = text != NULL ? text : "";
  }
  g_key_file_set_string_list (keys, group, key, texts, n);
}

/* Leaves the key out when all are false. */
static void
write_flags (GKeyFile *keys, const char *group, const char *key, const RsSavedRun *runs, guint n,
             gsize field)
{
  g_autofree gboolean *flags = g_new (gboolean, n);
  gboolean has_any = FALSE;
  for (guint i = 0; i < n; i++)
    has_any |= flags[i] = G_STRUCT_MEMBER (gboolean, &runs[i], field);
  if (has_any)
    g_key_file_set_boolean_list (keys, group, key, flags, n);
}

static void
write_experiment (GKeyFile *keys, const RsSavedRun *runs, guint n, guint number, const char *folder)
{
  g_autofree char *group = g_strdup_printf (EXPERIMENT_GROUP, number);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  gboolean labels_repeats = FALSE;
  for (guint i = 0; i < n; i++) {
    g_autofree char *path = relative_path (folder, runs[i].path);
    /* A key file holds only UTF-8, and a path may hold any bytes. */
    g_ptr_array_add (paths, g_uri_escape_string (path, " !#$&'()*+,/:=?@[]", TRUE));
    labels_repeats |= i > 0 && runs[i].label != NULL;
  }
  if (labels_repeats)
    write_texts (keys, group, "labels", runs, n, offsetof (RsSavedRun, label));
  else if (runs[0].label != NULL)
    g_key_file_set_string (keys, group, "label", runs[0].label);
  g_key_file_set_string_list (keys, group, "paths", (const char *const *) paths->pdata, n);
  write_texts (keys, group, "formats", runs, n, offsetof (RsSavedRun, format));
  write_texts (keys, group, "names", runs, n, offsetof (RsSavedRun, name));
  write_flags (keys, group, "unticked", runs, n, offsetof (RsSavedRun, unticked));
  write_flags (keys, group, "filtered-out", runs, n, offsetof (RsSavedRun, filtered_out));
  write_flags (keys, group, "selected", runs, n, offsetof (RsSavedRun, selected));
}

/* Three of the choices stand in the main group, as they did in version 1. */
static void
write_state (const RsComparisonFile *self, GKeyFile *keys)
{
  g_autoptr (RsComparisonSpec) spec = rs_comparison_file_list_experiments (self);
  char percent[G_ASCII_DTOSTR_BUF_SIZE];
  g_key_file_set_integer (keys, MAIN_GROUP, "version", FILE_VERSION);
  g_key_file_set_uint64 (keys, MAIN_GROUP, "baseline", self->baseline + 1);
  if (spec->metric != NULL)
    g_key_file_set_string (keys, MAIN_GROUP, "metric", spec->metric);
  g_key_file_set_value (keys, MAIN_GROUP, "limit",
                        g_ascii_formatd (percent, sizeof percent, "%.12g", 100 * spec->limit));
  if (spec->elapsed > 0)
    g_key_file_set_value (keys, MAIN_GROUP, "elapsed", rs_format_exact (spec->elapsed).text);

  rs_key_file_copy_group (self->state, keys, CHOICES_GROUP);
  g_key_file_remove_key (keys, CHOICES_GROUP, "compare-metric", NULL);
  g_key_file_remove_key (keys, CHOICES_GROUP, "compare-limit", NULL);
  g_key_file_remove_key (keys, CHOICES_GROUP, "compare-elapsed", NULL);
  rs_key_file_copy_group (self->state, keys, RS_SELECTION_GROUP);
}

gboolean
rs_comparison_file_write (const RsComparisonFile *self, const char *path, const GPtrArray *spared,
                          GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  write_state (self, keys);
  g_autofree char *folder = rs_comparison_file_folder (path);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  for (guint first = 0, end = 0, number = 1; first < self->runs->len; first = end, number++) {
    guint experiment = rs_saved_run (self, first)->experiment;
    for (; end < self->runs->len && rs_saved_run (self, end)->experiment == experiment; end++)
      g_ptr_array_add (inputs, rs_saved_run (self, end)->run);
    write_experiment (keys, rs_saved_run (self, first), end - first, number, folder);
  }

  g_autoptr (GPtrArray) files = rs_runs_list_files (inputs);
  for (guint i = 0; spared != NULL && i < spared->len; i++)
    g_ptr_array_add (files, g_strdup (spared->pdata[i]));
  g_autoptr (RsOutput) output = rs_output_open (path, files, error);
  if (output == NULL)
    return FALSE;
  g_autofree char *text = g_key_file_to_data (keys, NULL, NULL);
  fprintf (rs_output_get_stream (output), "%s\n%s", RS_COMPARISON_FILE_FIRST_LINE, text);
  return rs_output_commit (output, error);
}
