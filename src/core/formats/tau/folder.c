#include "core/formats/tau/folder.h"

#include <string.h>

#define METRIC_FOLDER_PREFIX "MULTI__"

static gboolean
parse_place (const char *at, RsTauPlace *place)
{
  int *numbers[] = { &place->node, &place->context, &place->thread };
  guint first = 0;
  if (g_str_has_prefix (at, ".-1.")) {
    *numbers[first++] = RS_TAU_NO_NODE;
    at += strlen (".-1");
  }
  for (guint i = first; i < G_N_ELEMENTS (numbers); i++) {
    if (at[0] != '.' || !g_ascii_isdigit (at[1]))
      return FALSE;
    char *end = NULL;
    guint64 number = g_ascii_strtoull (at + 1, &end, 10);
    *numbers[i] = (int) MIN (number, G_MAXINT);
    at = end;
  }
  return at[0] == '\0' || g_str_equal (at, ".gz");
}

RsTauFileKind
rs_tau_file_name_parse (const char *name, RsTauPlace *place)
{
  static const char *const starts[] = {
    [RS_TAU_FILE_SNAPSHOT] = "snapshot",
    [RS_TAU_FILE_DUMP] = "dump",
    [RS_TAU_FILE_PROFILE] = "profile",
  };
  for (RsTauFileKind kind = RS_TAU_FILE_SNAPSHOT; kind <= RS_TAU_FILE_PROFILE; kind++) {
    RsTauPlace parsed;
    if (g_str_has_prefix (name, starts[kind]) &&
        parse_place (name + strlen (starts[kind]), &parsed)) {
      if (place != NULL)
        *place = parsed;
      return kind;
    }
  }
  return g_str_has_prefix (name, "dump__") || g_str_has_prefix (name, "sel_") ? RS_TAU_FILE_SNAPSHOT
                                                                              : RS_TAU_FILE_RENAMED;
}

char *
rs_tau_folder_of (const char *path, gboolean *has_metric_folders)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_autofree char *name = g_path_get_basename (absolute);
  *has_metric_folders = g_str_has_prefix (name, METRIC_FOLDER_PREFIX);
  if (!*has_metric_folders)
    return g_steal_pointer (&folder);
  /* The result stays relative if it can. A folder given as "." does not name its parent, so the
   * absolute path is used then. */
  return g_path_get_dirname (g_str_has_suffix (folder, name) ? folder : absolute);
}

static gboolean
is_metric_folder (const char *name, RsTauFileKind kind)
{
  return g_str_has_prefix (name, METRIC_FOLDER_PREFIX);
}

static gboolean
is_of_kind (const char *name, RsTauFileKind kind)
{
  return rs_tau_file_name_parse (name, NULL) == kind;
}

static void
list (const char *folder, gboolean (*wanted) (const char *, RsTauFileKind), RsTauFileKind kind,
      GPtrArray *paths)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    if (wanted (name, kind))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(char *const *) a, *(char *const *) b);
}

GStrv
rs_tau_folder_list (const char *path, RsTauFileKind kind)
{
  gboolean has_metric_folders = FALSE;
  g_autofree char *top = rs_tau_folder_of (path, &has_metric_folders);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  if (has_metric_folders)
    list (top, is_metric_folder, kind, folders);
  else
    g_ptr_array_add (folders, g_strdup (top));

  GPtrArray *paths = g_ptr_array_new ();
  for (guint i = 0; i < folders->len; i++)
    list (folders->pdata[i], is_of_kind, kind, paths);
  g_ptr_array_sort (paths, compare_paths);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}
