#include "core/workspace/run-order.h"

#include <string.h>

#include "core/analysis/compare/labels.h"

GPtrArray *
rs_documents_list_runs (const GPtrArray *documents)
{
  GPtrArray *runs = g_ptr_array_new ();
  for (guint i = 0; i < documents->len; i++)
    g_ptr_array_add (runs, ((const RsDocument *) documents->pdata[i])->run);
  return runs;
}

static gboolean
has_words (const RsDocument *document, GStrv words)
{
  g_autofree char *names =
      g_strjoin (" ", document->run->name, document->long_name, document->label, NULL);
  g_autofree char *folded = g_utf8_casefold (names, -1);
  for (; *words != NULL; words++)
    if (strstr (folded, *words) == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
is_wanted (const char *const *where, const char *id, const char *value)
{
  g_autofree char *condition = value != NULL ? g_strconcat (id, "=", value, NULL) : NULL;
  return condition != NULL && g_strv_contains (where, condition);
}

static void
filter_by (const GPtrArray *documents, const RsSettings *settings, const RsProperty *property,
           const char *const *where)
{
  gboolean applies = FALSE;
  for (guint i = 0; i < property->values->len; i++)
    applies |= is_wanted (where, property->id, property->values->pdata[i]);
  for (guint i = 0; applies && i < documents->len; i++) {
    RsDocument *document = documents->pdata[i];
    document->filtered_out |=
        !is_wanted (where, property->id, rs_settings_value (settings, document->run, property->id));
  }
}

void
rs_documents_filter (const GPtrArray *documents, const RsSettings *settings, const char *search,
                     const char *const *where)
{
  g_autofree char *folded = g_utf8_casefold (search != NULL ? search : "", -1);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  for (guint i = 0; i < documents->len; i++)
    ((RsDocument *) documents->pdata[i])->filtered_out = !has_words (documents->pdata[i], words);
  if (where == NULL || where[0] == NULL)
    return;
  g_autoptr (GPtrArray) runs = rs_documents_list_runs (documents);
  g_autoptr (GPtrArray) properties = rs_settings_list (settings, runs, TRUE);
  for (guint i = 0; i < properties->len; i++)
    filter_by (documents, settings, properties->pdata[i], where);
}

typedef struct {
  const RsSettings *settings;
  RsSort sort;
} Order;

static int
compare_keys (const Order *order, const RsDocument *a, const RsDocument *b)
{
  const char *id = order->sort.id;
  if (g_str_equal (id, RS_SORT_BY_NAME))
    return strverscmp (rs_document_get_name (a), rs_document_get_name (b));
  if (g_str_equal (id, RS_SORT_BY_TIME))
    return rs_compare_numbers (a->time, b->time);
  return rs_compare_values (rs_settings_value (order->settings, a->run, id),
                            rs_settings_value (order->settings, b->run, id));
}

static int
compare_documents (gconstpointer first, gconstpointer second, gpointer data)
{
  const Order *order = data;
  const RsDocument *a = *(RsDocument *const *) first;
  const RsDocument *b = *(RsDocument *const *) second;
  int result = order->sort.id != NULL ? compare_keys (order, a, b) : 0;
  if (result == 0)
    return rs_compare_numbers (a->opened, b->opened);
  return order->sort.descending ? -result : result;
}

void
rs_documents_sort (GPtrArray *documents, const RsSettings *settings, RsSort sort)
{
  g_ptr_array_sort_with_data (documents, compare_documents, &(Order){ settings, sort });
}

void
rs_documents_name (GPtrArray *documents, const RsSettings *settings)
{
  rs_documents_sort (documents, settings, (RsSort){ 0 });
  g_autoptr (GPtrArray) runs = rs_documents_list_runs (documents);
  g_autoptr (GPtrArray) groups =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rs_experiment_free);
  /* Maps a document's `repeats` to the index of its group in `groups`. */
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  g_autofree guint *group_of = g_new (guint, runs->len);
  for (guint i = 0; i < runs->len; i++) {
    RsDocument *document = documents->pdata[i];
    document->repeats = rs_settings_repeats (settings, document->run);
    gpointer key = GUINT_TO_POINTER (document->repeats);
    if (!g_hash_table_contains (places, key)) {
      g_hash_table_insert (places, key, GUINT_TO_POINTER (groups->len));
      g_ptr_array_add (groups, rs_experiment_new (NULL));
    }
    group_of[i] = GPOINTER_TO_UINT (g_hash_table_lookup (places, key));
    rs_experiment_add_run (groups->pdata[group_of[i]], document->run);
  }
  g_auto (GStrv) names = rs_name_runs (settings, runs);
  g_auto (GStrv) group_names = rs_name_experiments_by (settings, groups);
  for (guint i = 0; i < runs->len; i++) {
    RsDocument *document = documents->pdata[i];
    g_free (document->name);
    g_free (document->repeats_name);
    document->name = g_strdup (names[i]);
    document->repeats_name = g_strdup (group_names[group_of[i]]);
  }
}
