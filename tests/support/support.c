#include "support/support.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

static char *scratch_folder;

static const char *
until_test_ends (char *path)
{
  g_test_queue_free (path);
  return path;
}

const char *
rs_test_project_path (const char *relative)
{
  return g_test_get_filename (G_TEST_DIST, relative, NULL);
}

const char *
rs_test_sample_path (const char *relative)
{
  const char *folder = g_getenv ("RANKSCOPE_SAMPLES");
  if (folder == NULL || folder[0] == '\0') {
    g_test_skip ("RANKSCOPE_SAMPLES is not set");
    return NULL;
  }
  return until_test_ends (g_build_filename (folder, relative, NULL));
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return g_remove (path);
}

static void
remove_scratch_folder (gpointer unused)
{
  nftw (scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  g_clear_pointer (&scratch_folder, g_free);
}

const char *
rs_test_scratch_path (const char *relative)
{
  if (scratch_folder == NULL) {
    scratch_folder = g_dir_make_tmp ("rankscope-test-XXXXXX", NULL);
    g_assert_nonnull (scratch_folder);
    g_test_queue_destroy (remove_scratch_folder, NULL);
  }
  char *path = g_build_filename (scratch_folder, relative, NULL);
  g_autofree char *parent = g_path_get_dirname (path);
  g_assert_cmpint (g_mkdir_with_parents (parent, 0700), ==, 0);
  return until_test_ends (path);
}

const char *
rs_test_write (const char *relative, const void *content, gssize length)
{
  const char *path = rs_test_scratch_path (relative);
  g_autoptr (GError) error = NULL;
  /* Some GLib versions leave the tail of a longer file in place. */
  g_remove (path);
  g_file_set_contents_full (path, content, length, G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
  return path;
}

const char *
rs_test_write_gzipped (const char *relative, const void *content, gsize length)
{
  const char *path = rs_test_scratch_path (relative);
  gzFile file = gzopen (path, "wb");
  g_assert_nonnull (file);
  g_assert_cmpuint (gzfwrite (content, 1, length, file), ==, length);
  g_assert_cmpint (gzclose (file), ==, Z_OK);
  return path;
}

RsLoaded *
rs_test_load_all (const char *path)
{
  return rs_load_paths ((const char *const[]){ path, NULL }, NULL);
}

RsRun *
rs_test_load (const char *path)
{
  g_autoptr (RsLoaded) loaded = rs_test_load_all (path);
  GError *error = loaded->errors->len > 0 ? loaded->errors->pdata[0] : NULL;
  g_assert_no_error (error);
  g_assert_cmpuint (loaded->runs->len, ==, 1);
  return rs_run_ref (loaded->runs->pdata[0]);
}

void
rs_test_assert_refused (const char *path, const char *pattern)
{
  g_autoptr (RsLoaded) loaded = rs_test_load_all (path);
  g_assert_cmpuint (loaded->runs->len, ==, 0);
  g_assert_cmpuint (loaded->errors->len, ==, 1);
  const GError *error = loaded->errors->pdata[0];
  if (!g_str_has_prefix (error->message, path) || !g_pattern_match_simple (pattern, error->message))
    g_error ("expected an error about %s like \"%s\", but got \"%s\"", path, pattern,
             error->message);
}

gboolean
rs_test_has_warning (const RsRun *run, const char *pattern)
{
  for (GStrv warning = run->warnings; *warning != NULL; warning++)
    if (g_pattern_match_simple (pattern, *warning))
      return TRUE;
  return FALSE;
}

double
rs_test_step_value (const RsRun *run, const char *column, guint slot, guint step)
{
  const RsMetric *found = rs_metric_set_find (&run->step_columns, column);
  g_assert_nonnull (found);
  const double *values = rs_run_step_values (run, found, slot);
  return values != NULL ? values[step] : 0;
}

double
rs_test_value (RsRun *run, guint interval, const char *metric, int rank)
{
  const RsMetric *found = rs_run_find_metric (run, metric);
  if (found == NULL)
    g_error ("%s has no metric %s", run->name, metric);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  if (rank == RS_TEST_ALL_RANKS)
    return rs_view_value (view, interval, found);
  int slot = rs_run_find_slot (run, rank);
  g_assert_cmpint (slot, >=, 0);
  g_autofree double *values = g_new (double, run->n_slots);
  rs_view_rank_values (view, interval, found, values);
  return values[slot];
}

static GPtrArray *
parse_record (const char **text)
{
  GPtrArray *cells = g_ptr_array_new ();
  GString *cell = g_string_new (NULL);
  gboolean quoted = FALSE;
  const char *at = *text;
  for (; *at != '\0' && (quoted || *at != '\n'); at++) {
    if (*at == '"' && quoted && at[1] == '"') {
      g_string_append_c (cell, *at++);
    } else if (*at == '"') {
      quoted = !quoted;
    } else if (*at == ',' && !quoted) {
      g_ptr_array_add (cells, g_string_free (cell, FALSE));
      cell = g_string_new (NULL);
    } else if (quoted || *at != '\r') {
      g_string_append_c (cell, *at);
    }
  }
  g_ptr_array_add (cells, g_string_free (cell, FALSE));
  *text = *at != '\0' ? at + 1 : at;
  return cells;
}

GPtrArray *
rs_test_parse_csv (const char *text)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  g_autoptr (GPtrArray) names = parse_record (&text);
  g_ptr_array_set_free_func (names, g_free);
  while (*text != '\0') {
    g_autoptr (GPtrArray) cells = parse_record (&text);
    g_assert_cmpuint (cells->len, ==, names->len);
    GHashTable *row = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < cells->len; i++)
      g_hash_table_insert (row, g_strdup (names->pdata[i]), cells->pdata[i]);
    g_ptr_array_add (rows, row);
  }
  return rows;
}

GPtrArray *
rs_test_read_csv (const char *path)
{
  gzFile file = gzopen (path, "rb");
  if (file == NULL)
    g_error ("cannot open %s", path);
  g_autoptr (GString) text = g_string_new (NULL);
  char piece[65536];
  for (int length; (length = gzread (file, piece, sizeof piece)) > 0;)
    g_string_append_len (text, piece, length);
  g_assert_cmpint (gzclose (file), ==, Z_OK);
  return rs_test_parse_csv (text->str);
}

const char *
rs_test_cell (GHashTable *row, const char *column)
{
  const char *cell = g_hash_table_lookup (row, column);
  if (cell == NULL)
    g_error ("no column %s", column);
  return cell;
}

double
rs_test_number (GHashTable *row, const char *column)
{
  const char *cell = rs_test_cell (row, column);
  return cell[0] != '\0' ? g_ascii_strtod (cell, NULL) : NAN;
}
