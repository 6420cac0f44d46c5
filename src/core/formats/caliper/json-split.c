/* The json-split layout: rows of cells, and a tree of labels that some columns point into. */
#include "core/formats/caliper/file.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <string.h>

#include "core/base/units.h"

#define MAX_TEXT_MIB 512
#define MAX_NESTING 64
/* The memory that JSON-GLib needs for each byte of text, in the worst case of a file of short
 * numbers. */
#define BYTES_PER_BYTE 40.0

typedef struct {
  gboolean is_value;
  /* For a column of paths, where its copy of the tree starts among the file's nodes. Otherwise
   * RS_CALI_NONE. */
  guint first_node;
} Column;

static GString *
read_text (RsLines *lines, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GError *failure = NULL;
  for (const char *line; failure == NULL && (line = rs_lines_next (lines, &failure)) != NULL;) {
    g_string_append_c (g_string_append (text, line), '\n');
    if (text->len >> 20 >= MAX_TEXT_MIB)
      (void) rs_fail (&failure, RS_ERROR_LIMIT, _ ("the JSON text is longer than %d MiB"),
                      MAX_TEXT_MIB);
  }
  if (failure != NULL) {
    g_propagate_error (error, failure);
    return NULL;
  }
  return rs_check_memory ((double) text->len * BYTES_PER_BYTE, error) ? g_steal_pointer (&text)
                                                                      : NULL;
}

/* Returns 'h' if the text starts with the \u escape of a high surrogate, 'l' for a low one, and
 * otherwise 0. */
static char
surrogate_at (const char *text)
{
  int digit = g_ascii_strncasecmp (text, "\\ud", 3) == 0 ? g_ascii_xdigit_value (text[3]) : 0;
  return (char) (digit < 8 || strnlen (text, 6) < 6 ? 0 : digit < 12 ? 'h' : 'l');
}

/* Guards against two faults of JSON-GLib 1.6: it overflows the stack on deep nesting, and aborts on
 * an unpaired surrogate. Deep nesting is refused, and such surrogates become U+FFFD. Comments and
 * single quotes are refused too, because JSON-GLib accepts them and they could hide either fault
 * from this check. */
static gboolean
make_safe (char *text, GError **error)
{
  gboolean in_string = FALSE;
  int depth = 0;
  for (char *at = text; *at != '\0'; at++) {
    if (in_string && surrogate_at (at) == 'h' && surrogate_at (at + 6) == 'l')
      at += strlen ("\\ud800\\") - 1;
    else if (in_string && surrogate_at (at) != 0)
      memcpy (++at + 1, (const char[]){ 'f', 'f', 'f', 'd' }, 4);
    else if (in_string && *at == '\\')
      at += at[1] != '\0';
    else if (*at == '"')
      in_string = !in_string;
    else if (!in_string && strchr ("'/#", *at) != NULL)
      return rs_fail (error, RS_ERROR_DAMAGED, _ ("not valid JSON: found %c outside a string"),
                      *at);
    else if (!in_string)
      depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    if (depth > MAX_NESTING)
      return rs_check_limit ((guint) depth, MAX_NESTING, _ ("levels of nesting"), error);
  }
  return TRUE;
}

/* Returns a JSON value as text, using `buffer` for numbers. Returns NULL for null, arrays and
 * objects. */
static const char *
text_of (JsonNode *node, RsShortText *buffer)
{
  if (node == NULL || !JSON_NODE_HOLDS_VALUE (node))
    return NULL;
  GType type = json_node_get_value_type (node);
  if (type == G_TYPE_STRING)
    return json_node_get_string (node);
  if (type == G_TYPE_BOOLEAN)
    return json_node_get_boolean (node) ? "true" : "false";
  if (type == G_TYPE_INT64)
    g_snprintf (buffer->text, sizeof buffer->text, "%" G_GINT64_FORMAT, json_node_get_int (node));
  else
    *buffer = rs_format_exact (json_node_get_double (node));
  return buffer->text;
}

static JsonNode *
member_of (JsonNode *node, const char *name)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node)
             ? json_object_get_member (json_node_get_object (node), name)
             : NULL;
}

static JsonArray *
array_of (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

/* RS_CALI_NONE unless it is a whole number below `end`. */
static guint
index_of (JsonNode *node, guint end)
{
  if (!JSON_NODE_HOLDS_VALUE (node) || json_node_get_value_type (node) != G_TYPE_INT64)
    return RS_CALI_NONE;
  gint64 index = json_node_get_int (node);
  return index >= 0 && index < end ? (guint) index : RS_CALI_NONE;
}

static guint
length_of (JsonArray *array)
{
  return array != NULL ? json_array_get_length (array) : 0;
}

static const char *
label_of (JsonArray *nodes, guint index, RsShortText *buffer)
{
  const char *label = text_of (member_of (json_array_get_element (nodes, index), "label"), buffer);
  return label != NULL ? label : "";
}

static gboolean
copy_tree (RsCaliFile *file, guint attribute, JsonArray *nodes, GError **error)
{
  guint first = file->nodes->len;
  for (guint i = 0; i < length_of (nodes); i++) {
    JsonNode *given = member_of (json_array_get_element (nodes, i), "parent");
    gboolean is_root = given == NULL || JSON_NODE_HOLDS_NULL (given);
    guint parent = is_root ? RS_CALI_NONE : index_of (given, i);
    if (!is_root && parent == RS_CALI_NONE)
      return rs_fail (error, RS_ERROR_DAMAGED, _ ("the parent of node %u is not an earlier node"),
                      i);
    RsShortText buffer;
    if (rs_cali_file_add_node (file, attribute, is_root ? RS_CALI_NONE : first + parent,
                               label_of (nodes, i, &buffer), error) == RS_CALI_NONE)
      return FALSE;
  }
  return TRUE;
}

static gboolean
add_column (RsCaliFile *file, JsonNode *name, JsonNode *notes, JsonArray *nodes, Column *column,
            GError **error)
{
  RsShortText buffers[3];
  RsCaliAttribute attribute = { .name = text_of (name, &buffers[0]),
                                .unit =
                                    text_of (member_of (notes, "attribute.unit"), &buffers[1]) };
  attribute.name = attribute.name != NULL ? attribute.name : "";
  attribute.is_nested = g_str_equal (attribute.name, "path");
  column->is_value = g_strcmp0 (text_of (member_of (notes, "is_value"), &buffers[2]), "false") != 0;
  gboolean is_path = !column->is_value &&
                     (attribute.is_nested || g_str_equal (attribute.name, RS_CALI_CALL_STACK));
  column->first_node = is_path ? file->nodes->len : RS_CALI_NONE;
  guint index = rs_cali_file_add_attribute (file, attribute, error);
  return index != RS_CALI_NONE && (!is_path || copy_tree (file, index, nodes, error));
}

static gboolean
add_row (RsCaliFile *file, JsonArray *row, guint number, const Column *columns, JsonArray *nodes,
         GError **error)
{
  if (length_of (row) != file->attributes->len)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("row %u: expected %u cells, found %u"), number,
                    file->attributes->len, length_of (row));
  guint first_ref = file->refs->len;
  for (guint c = 0; c < file->attributes->len; c++) {
    JsonNode *cell = json_array_get_element (row, c);
    if (JSON_NODE_HOLDS_NULL (cell))
      continue;
    guint index = columns[c].is_value ? 0 : index_of (cell, length_of (nodes));
    if (index == RS_CALI_NONE)
      return rs_fail (error, RS_ERROR_DAMAGED, _ ("row %u: the cell for %s points to no node"),
                      number, rs_cali_attribute (file, c)->name);
    guint node = columns[c].first_node + index;
    if (columns[c].first_node == RS_CALI_NONE) {
      RsShortText buffer;
      const char *text =
          columns[c].is_value ? text_of (cell, &buffer) : label_of (nodes, index, &buffer);
      node = rs_cali_file_add_node (file, c, RS_CALI_NONE, text != NULL ? text : "", error);
    }
    if (node == RS_CALI_NONE)
      return FALSE;
    g_array_append_val (file->refs, node);
  }
  rs_cali_file_add_record (file, first_ref, number);
  return TRUE;
}

static void
add_globals (RsCaliFile *file, JsonObject *object)
{
  g_autoptr (GList) names = json_object_get_members (object);
  for (const GList *name = names; name != NULL; name = name->next) {
    RsShortText buffer;
    const char *value = text_of (json_object_get_member (object, name->data), &buffer);
    if (value != NULL)
      rs_cali_file_add_global (file, name->data, value);
  }
}

static gboolean
read_root (RsCaliFile *file, JsonNode *root, GError **error)
{
  JsonArray *data = array_of (member_of (root, "data"));
  JsonArray *names = array_of (member_of (root, "columns"));
  JsonArray *notes = array_of (member_of (root, "column_metadata"));
  JsonArray *nodes = array_of (member_of (root, "nodes"));
  if (data == NULL || names == NULL || notes == NULL)
    return rs_fail (error, RS_ERROR_UNRECOGNISED,
                    _ ("not a timing file: it lacks one of the arrays “data”, “columns” and "
                       "“column_metadata” that Caliper's JSON has"));
  if (length_of (notes) != length_of (names))
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected metadata for %u columns, found %u"),
                    length_of (names), length_of (notes));
  g_autofree Column *columns = g_new0 (Column, length_of (names));
  for (guint c = 0; c < length_of (names); c++)
    if (!add_column (file, json_array_get_element (names, c), json_array_get_element (notes, c),
                     nodes, &columns[c], error))
      return FALSE;
  for (guint i = 0; i < length_of (data); i++)
    if (!add_row (file, array_of (json_array_get_element (data, i)), i + 1, columns, nodes, error))
      return FALSE;
  add_globals (file, json_node_get_object (root));
  file->is_json = TRUE;
  rs_cali_file_finish (file);
  return TRUE;
}

gboolean
rs_cali_read_json (RsCaliFile *file, RsLines *lines, GError **error)
{
  g_autoptr (GString) text = read_text (lines, error);
  if (text == NULL || !make_safe (text->str, error))
    return FALSE;
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) failure = NULL;
  if (!json_parser_load_from_data (parser, text->str, (gssize) text->len, &failure))
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("not valid JSON: %s"), failure->message);
  return read_root (file, json_parser_get_root (parser), error);
}
