#include "core/formats/table/regions.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/tally/tally.h"

#define WHOLE_RUN "program"

struct _RsTableRegions {
  const RsCsvSheet *sheet;
  RsCallTree *tree;
  /* From a path to an RsRegion without a name, whose class is RS_N_CLASSES if no row gives one. */
  GHashTable *described;
  GHashTable *nodes; /* a cell's text -> its node */
  gboolean total_has_children;
  guint top; /* the node for the whole run, or RS_NO_NODE */
};

/* Splits a path at its slashes, except that in the word "I/O". The names are trimmed, and empty
 * ones are dropped. */
static GPtrArray *
split_path (const char *text)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  for (const char *start = text, *at = text; names->len <= RS_MAX_DEPTH; at++) {
    if (*at == '/' && at > text && at[-1] == 'I' && at[1] == 'O' && !g_ascii_isalnum (at[2]) &&
        (at - 1 == text || !g_ascii_isalnum (at[-2])))
      continue;
    if (*at != '/' && *at != '\0')
      continue;
    g_autofree char *name = g_strstrip (g_strndup (start, (gsize) (at - start)));
    if (name[0] != '\0')
      g_ptr_array_add (names, g_steal_pointer (&name));
    if (*at == '\0')
      break;
    start = at + 1;
  }
  return names;
}

static gboolean
is_total (const char *name)
{
  return g_ascii_strcasecmp (name, "total") == 0 || g_ascii_strcasecmp (name, "total time") == 0;
}

/* A row "Total" beside the other regions gets the empty path, which stands for the whole run. As
 * one more region it would double the run's time. */
static GPtrArray *
read_path (const RsTableRegions *self, guint row)
{
  const char *text = rs_csv_sheet_field (self->sheet, row, RS_FIELD_REGION);
  return split_path (rs_table_regions_is_total (self, row) ? "" : text);
}

gboolean
rs_table_regions_is_total (const RsTableRegions *self, guint row)
{
  return !self->total_has_children &&
         is_total (rs_csv_sheet_field (self->sheet, row, RS_FIELD_REGION));
}

static gboolean
read_class (const RsCsvSheet *sheet, guint row, RsRegionClass *class, GError **error)
{
  static const char *const ids[RS_N_CLASSES] = { "computation", "mpi", "openmp", "io", "other" };
  const char *text = rs_csv_sheet_field (sheet, row, RS_FIELD_CLASS);
  text = g_ascii_strcasecmp (text, "I/O") == 0 ? "io" : text;
  for (*class = 0; *class < RS_N_CLASSES; ++*class)
    if (g_ascii_strcasecmp (text, ids[*class]) == 0)
      return TRUE;
  return text[0] == '\0' ||
         rs_csv_sheet_refuse (sheet, row, sheet->header->column[RS_FIELD_CLASS],
                              _ ("computation, mpi, openmp, io or other"), error);
}

/* Notes the class and the source line that a row gives its region. */
static gboolean
describe (RsTableRegions *self, guint row, GError **error)
{
  const RsCsvSheet *sheet = self->sheet;
  RsRegionClass class = RS_N_CLASSES;
  int line = 0;
  if (!read_class (sheet, row, &class, error) ||
      !rs_csv_sheet_whole_number (sheet, row, RS_FIELD_LINE, 0, G_MAXINT, &line, error))
    return FALSE;
  g_autoptr (GPtrArray) names = read_path (self, row);
  g_autoptr (GString) path = g_string_new (NULL);
  for (guint i = 0; i < names->len; i++)
    g_string_append (g_string_append_c (path, '/'), names->pdata[i]);
  RsRegion *region = g_hash_table_lookup (self->described, path->str);
  if (region == NULL) {
    region = g_memdup2 (&(RsRegion){ .class = RS_N_CLASSES }, sizeof *region);
    g_hash_table_insert (self->described, g_strdup (path->str), region);
  }
  if (class != RS_N_CLASSES && region->class != RS_N_CLASSES && class != region->class)
    return rs_csv_sheet_refuse (sheet, row, sheet->header->column[RS_FIELD_CLASS],
                                _ ("the class that the region has in earlier lines"), error);
  region->class = MIN (region->class, class);
  if (region->source == NULL && rs_csv_sheet_field (sheet, row, RS_FIELD_SOURCE)[0] != '\0') {
    region->source = rs_csv_sheet_field (sheet, row, RS_FIELD_SOURCE);
    region->line = (guint) MAX (line, 0);
  }
  return TRUE;
}

static guint
add_node (RsTableRegions *self, guint parent, const char *name, const char *path, GError **error)
{
  const RsRegion *described = g_hash_table_lookup (self->described, path);
  RsRegion region = described != NULL ? *described : (RsRegion){ .class = RS_N_CLASSES };
  region.name = name;
  if (region.class == RS_N_CLASSES)
    region.class =
        g_str_has_prefix (name, "pthread_") ? RS_CLASS_OTHER : rs_tally_class_of_name (name, FALSE);
  return rs_call_tree_add (self->tree, parent, &region, error);
}

RsTableRegions *
rs_table_regions_new (const RsCsvSheet *sheet, const GArray *rows, RsCallTree *tree, GError **error)
{
  g_autoptr (RsTableRegions) self = g_new (RsTableRegions, 1);
  *self = (RsTableRegions){ sheet,
                            tree,
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                            g_hash_table_new (g_str_hash, g_str_equal),
                            FALSE,
                            RS_NO_NODE };
  for (guint i = 0; i < rows->len; i++) {
    const char *text = rs_csv_sheet_field (sheet, g_array_index (rows, guint, i), RS_FIELD_REGION);
    self->total_has_children |=
        g_ascii_strncasecmp (text, "total", strlen ("total")) == 0 && strchr (text, '/') != NULL;
  }
  /* A region's row may come after its children's, and a node cannot change once it is added. */
  for (guint i = 0; i < rows->len; i++)
    if (!describe (self, g_array_index (rows, guint, i), error))
      return NULL;
  if (g_hash_table_contains (self->described, ""))
    self->top = add_node (self, RS_NO_NODE, WHOLE_RUN, "", NULL);
  return g_steal_pointer (&self);
}

void
rs_table_regions_free (RsTableRegions *self)
{
  if (self == NULL)
    return;
  g_hash_table_unref (self->nodes);
  g_hash_table_unref (self->described);
  g_free (self);
}

guint
rs_table_regions_add (RsTableRegions *self, guint row, GError **error)
{
  const char *text = rs_csv_sheet_field (self->sheet, row, RS_FIELD_REGION);
  gpointer known = NULL;
  if (g_hash_table_lookup_extended (self->nodes, text, NULL, &known))
    return GPOINTER_TO_UINT (known);
  g_autoptr (GPtrArray) names = read_path (self, row);
  if (!rs_check_limit (names->len, RS_MAX_DEPTH, _ ("levels of nesting"), error))
    return RS_NO_NODE;
  g_autoptr (GString) path = g_string_new (NULL);
  guint node = self->top;
  for (guint i = 0; i < names->len; i++) {
    g_string_append (g_string_append_c (path, '/'), names->pdata[i]);
    node = add_node (self, node, names->pdata[i], path->str, error);
    if (node == RS_NO_NODE)
      return RS_NO_NODE;
  }
  g_hash_table_insert (self->nodes, (gpointer) text, GUINT_TO_POINTER (node));
  return node;
}
