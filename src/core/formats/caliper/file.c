#include "core/formats/caliper/file.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/text.h"

#define MAX_ATTRIBUTES 10000
#define MAX_NODES 100000000
#define BYTES_PER_NODE 100.0
#define NODES_BETWEEN_CHECKS 65536
#define LONGEST_QUOTE 40

RsCaliFile *
rs_cali_file_new (void)
{
  RsCaliFile *self = g_new0 (RsCaliFile, 1);
  self->strings = g_string_chunk_new (4096);
  self->attributes = g_array_new (FALSE, FALSE, sizeof (RsCaliAttribute));
  self->nodes = g_array_new (FALSE, FALSE, sizeof (RsCaliNode));
  self->refs = g_array_new (FALSE, FALSE, sizeof (guint));
  self->records = g_array_new (FALSE, FALSE, sizeof (RsCaliRecord));
  self->steps = g_array_new (FALSE, FALSE, sizeof (RsCaliRecord));
  self->globals = g_array_new (FALSE, FALSE, sizeof (RsCaliGlobal));
  return self;
}

void
rs_cali_file_free (RsCaliFile *self)
{
  if (self == NULL)
    return;
  g_array_unref (self->globals);
  g_array_unref (self->steps);
  g_array_unref (self->records);
  g_array_unref (self->refs);
  g_array_unref (self->nodes);
  g_array_unref (self->attributes);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static const char *
keep (RsCaliFile *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->strings, text) : NULL;
}

guint
rs_cali_file_add_attribute (RsCaliFile *self, RsCaliAttribute attribute, GError **error)
{
  if (!rs_check_limit (self->attributes->len + 1, MAX_ATTRIBUTES, _ ("attributes"), error))
    return RS_CALI_NONE;
  attribute.name = keep (self, attribute.name);
  attribute.unit = keep (self, attribute.unit);
  attribute.alias = keep (self, attribute.alias);
  g_array_append_val (self->attributes, attribute);
  return self->attributes->len - 1;
}

guint
rs_cali_file_add_node (RsCaliFile *self, guint attribute, guint parent, const char *value,
                       GError **error)
{
  guint index = self->nodes->len;
  guint depth = parent != RS_CALI_NONE ? rs_cali_node (self, parent)->depth + 1 : 0;
  if (depth > RS_MAX_DEPTH && !rs_check_limit (depth, RS_MAX_DEPTH, _ ("levels of nesting"), error))
    return RS_CALI_NONE;
  if (index % NODES_BETWEEN_CHECKS == 0 &&
      !(rs_check_limit (index, MAX_NODES, _ ("values"), error) &&
        rs_check_memory (index * BYTES_PER_NODE, error)))
    return RS_CALI_NONE;
  RsCaliNode node = { attribute, parent, depth, keep (self, value) };
  g_array_append_val (self->nodes, node);
  return index;
}

void
rs_cali_file_add_record (RsCaliFile *self, guint first_ref, guint64 number)
{
  RsCaliRecord record = { first_ref, self->refs->len - first_ref, number };
  if (record.n_refs > 0)
    g_array_append_val (self->records, record);
}

void
rs_cali_file_add_global (RsCaliFile *self, const char *name, const char *value)
{
  RsCaliGlobal global = { keep (self, name), keep (self, value) };
  g_array_append_val (self->globals, global);
}

void
rs_cali_file_finish (RsCaliFile *self)
{
  guint channel = rs_cali_find_attribute (self, "spot.channel");
  g_autofree guint8 *visited = g_new0 (guint8, self->nodes->len);
  guint n_kept = 0;
  for (guint i = 0; i < self->records->len; i++) {
    RsCaliRecord record = g_array_index (self->records, RsCaliRecord, i);
    if (g_strcmp0 (rs_cali_get_text (self, &record, channel), "timeseries") == 0) {
      g_array_append_val (self->steps, record);
      continue;
    }
    g_array_index (self->records, RsCaliRecord, n_kept++) = record;
    for (guint r = 0; r < record.n_refs; r++) {
      for (guint at = rs_cali_ref (self, &record, r); at != RS_CALI_NONE && !visited[at];
           at = rs_cali_node (self, at)->parent) {
        visited[at] = TRUE;
        guint attribute = rs_cali_node (self, at)->attribute;
        g_array_index (self->attributes, RsCaliAttribute, attribute).is_used = TRUE;
      }
    }
  }
  g_array_set_size (self->records, n_kept);
}

guint
rs_cali_find_attribute (const RsCaliFile *self, const char *name)
{
  for (guint i = 0; i < self->attributes->len; i++)
    if (g_str_equal (rs_cali_attribute (self, i)->name, name))
      return i;
  return RS_CALI_NONE;
}

const char *
rs_cali_find_global (const RsCaliFile *self, const char *name)
{
  for (guint i = 0; i < self->globals->len; i++)
    if (g_str_equal (g_array_index (self->globals, RsCaliGlobal, i).name, name))
      return g_array_index (self->globals, RsCaliGlobal, i).value;
  return NULL;
}

/* The search starts at the last ref, because a record's own values come last and have no ancestors
 * to walk through. */
const char *
rs_cali_get_text (const RsCaliFile *self, const RsCaliRecord *record, guint attribute)
{
  for (guint r = record->n_refs; attribute != RS_CALI_NONE && r-- > 0;)
    for (guint at = rs_cali_ref (self, record, r); at != RS_CALI_NONE;
         at = rs_cali_node (self, at)->parent)
      if (rs_cali_node (self, at)->attribute == attribute)
        return rs_cali_node (self, at)->value;
  return NULL;
}

double
rs_cali_parse_number (const char *text)
{
  char *end = NULL;
  double number = text != NULL ? g_ascii_strtod (text, &end) : NAN;
  return isfinite (number) && end != text && *end == '\0' ? number : NAN;
}

gboolean
rs_cali_get_number (const RsCaliFile *self, const RsCaliRecord *record, guint attribute,
                    double *number, GError **error)
{
  const char *text = rs_cali_get_text (self, record, attribute);
  *number = rs_cali_parse_number (text);
  if (text == NULL || !isnan (*number))
    return TRUE;
  g_autofree char *quote = rs_text_shorten (text, LONGEST_QUOTE);
  return rs_fail (error, RS_ERROR_DAMAGED,
                  self->is_json ? _ ("row %.0f: expected a number for %s, found “%s”")
                                : _ ("line %.0f: expected a number for %s, found “%s”"),
                  (double) record->number, rs_cali_attribute (self, attribute)->name, quote);
}

typedef struct {
  double key;
  RsCaliRecord record;
} Keyed;

static int
compare_keyed (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const Keyed *) a)->key, ((const Keyed *) b)->key);
}

void
rs_cali_sort_records (const RsCaliFile *self, GArray *records, guint attribute)
{
  g_autoptr (GArray) keyed = g_array_sized_new (FALSE, FALSE, sizeof (Keyed), records->len);
  for (guint i = 0; i < records->len; i++) {
    Keyed item = { .record = g_array_index (records, RsCaliRecord, i) };
    item.key =
        fmin (rs_cali_parse_number (rs_cali_get_text (self, &item.record, attribute)), INFINITY);
    g_array_append_val (keyed, item);
  }
  g_array_sort (keyed, compare_keyed);
  for (guint i = 0; i < records->len; i++)
    g_array_index (records, RsCaliRecord, i) = g_array_index (keyed, Keyed, i).record;
}
