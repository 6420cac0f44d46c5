#include "core/analysis/compare/label-words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define LEAST_ABBREVIATED 8192

char *
rs_label_abbreviate (const char *value)
{
  static const struct {
    guint64 factor;
    const char *symbol;
  } multiples[] = { { 1000000000, "G" }, { 1 << 30, "G" }, { 1000000, "M" },
                    { 1 << 20, "M" },    { 1000, "k" },    { 1 << 10, "K" } };
  guint64 number = 0;
  if (g_ascii_string_to_unsigned (value, 10, LEAST_ABBREVIATED, G_MAXUINT64, &number, NULL))
    for (guint i = 0; i < G_N_ELEMENTS (multiples); i++)
      if (number % multiples[i].factor == 0 && number / multiples[i].factor < 1000)
        return g_strdup_printf ("%u%s", (guint) (number / multiples[i].factor),
                                multiples[i].symbol);
  return g_strdup (value);
}

gboolean
rs_value_speaks_for_itself (const char *value)
{
  static const char *const answers[] = { "yes", "no", "true", "false", "on", "off", "none", NULL };
  return g_unichar_isalpha (g_utf8_get_char (value)) && !g_strv_contains (answers, value);
}

void
rs_label_append_text (GString *label, const char *separator, const char *text)
{
  g_string_append_printf (label, "%s%s", label->len > 0 && text[0] != '\0' ? separator : "", text);
}

static gboolean
needs_no_id (const char *id, const char *value)
{
  return rs_value_speaks_for_itself (value) || g_str_equal (id, RS_SETTING_VARIANT);
}

void
rs_label_append (GString *label, const char *separator, const char *id, const char *value)
{
  if (value == NULL)
    return;
  g_autofree char *brief = rs_label_abbreviate (value);
  g_autofree char *text = NULL;
  if (g_str_equal (id, RS_PROPERTY_RANKS))
    text = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s rank", "%s ranks", g_ascii_strtoull (value, NULL, 10)),
        brief);
  else
    text = needs_no_id (id, value) ? g_strdup (value) : g_strconcat (id, "=", brief, NULL);
  rs_label_append_text (label, separator, text);
}

/* One setting, as a candidate for the names. */
typedef struct {
  const char *id;
  guint index;
  guint n_names; /* how many different names there would be if it were added */
  gboolean is_words;
} Column;

static const char *
value_in (const GPtrArray *rows, guint row, const Column *column)
{
  return ((const GPtrArray *) rows->pdata[row])->pdata[column->index];
}

/* The order in which settings enter a name, lowest first: the program, then settings whose values
 * are words, then the numbers that tell most rows apart, and last the format. */
static guint
rank_column (const Column *column)
{
  if (g_str_equal (column->id, RS_PROPERTY_FORMAT))
    return G_MAXUINT;
  if (g_str_equal (column->id, RS_SETTING_PROGRAM))
    return 0;
  return column->is_words ? 1 : G_MAXINT - column->n_names;
}

static int
compare_columns (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (rank_column (a), rank_column (b));
}

/* Lists the settings that differ among the rows. */
static GArray *
list_columns (const char *const *ids, const GPtrArray *rows)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (Column));
  for (guint k = 0; ids[k] != NULL; k++) {
    Column column = { .id = ids[k], .index = k };
    g_autoptr (GPtrArray) values = g_ptr_array_new ();
    for (guint i = 0; i < rows->len; i++)
      g_ptr_array_add (values, (gpointer) value_in (rows, i, &column));
    g_autoptr (GPtrArray) distinct = rs_distinct_values (values);
    column.is_words = distinct->len > 0 && needs_no_id (ids[k], distinct->pdata[0]);
    if (distinct->len + g_ptr_array_find (values, NULL, NULL) > 1)
      g_array_append_val (columns, column);
  }
  return columns;
}

static void
put_best_first (GArray *columns, const GPtrArray *names, const GPtrArray *rows)
{
  for (guint c = 0; c < columns->len; c++) {
    Column *column = &g_array_index (columns, Column, c);
    g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++)
      g_hash_table_add (seen, g_strconcat (((GString *) names->pdata[i])->str, "\n",
                                           value_in (rows, i, column), NULL));
    column->n_names = g_hash_table_size (seen);
  }
  g_array_sort (columns, compare_columns);
}

/* The program "jacobi.fdv" need not be named if the variant is "jacobi-v2". */
static gboolean
is_said_by_variant (const char *const *ids, const GPtrArray *row, const Column *column)
{
  const char *program = row->pdata[column->index];
  if (program == NULL || !g_str_equal (column->id, RS_SETTING_PROGRAM))
    return FALSE;
  for (guint k = 0; ids[k] != NULL; k++)
    if (g_str_equal (ids[k], RS_SETTING_VARIANT) && row->pdata[k] != NULL)
      return strncmp (row->pdata[k], program, strcspn (program, ".")) == 0;
  return FALSE;
}

/* Adds the column's value to the names of rows that share a name so far but differ in this column.
 * A word is also added to a name that is still empty. */
static void
add_column (GPtrArray *names, const char *const *ids, const GPtrArray *rows, const Column *column)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint *first = g_new (guint, rows->len);
  g_autofree gboolean *differs = g_new0 (gboolean, rows->len);
  for (guint i = 0; i < rows->len; i++) {
    char *name = ((GString *) names->pdata[i])->str;
    if (!g_hash_table_contains (firsts, name))
      g_hash_table_insert (firsts, name, GUINT_TO_POINTER (i));
    first[i] = GPOINTER_TO_UINT (g_hash_table_lookup (firsts, name));
    differs[first[i]] |=
        g_strcmp0 (value_in (rows, i, column), value_in (rows, first[i], column)) != 0;
  }
  for (guint i = 0; i < rows->len; i++) {
    GString *name = names->pdata[i];
    if ((differs[first[i]] || (name->len == 0 && column->is_words)) &&
        !is_said_by_variant (ids, rows->pdata[i], column))
      rs_label_append (name, RS_NAME_DOT, column->id, value_in (rows, i, column));
  }
}

GStrv
rs_name_rows (const char *const *ids, const GPtrArray *rows)
{
  g_autoptr (GArray) columns = list_columns (ids, rows);
  g_autoptr (GPtrArray) drafts = g_ptr_array_new ();
  for (guint i = 0; i < rows->len; i++)
    g_ptr_array_add (drafts, g_string_new (NULL));
  for (; columns->len > 0; g_array_remove_index (columns, 0)) {
    put_best_first (columns, drafts, rows);
    add_column (drafts, ids, rows, &g_array_index (columns, Column, 0));
  }
  GStrv names = g_new0 (char *, rows->len + 1);
  for (guint i = 0; i < rows->len; i++)
    names[i] = g_string_free (drafts->pdata[i], FALSE);
  return names;
}
