/* The .cali layout: a line for each node and each record. */
#include "core/formats/caliper/file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/text.h"

#define LAST_BUILT_IN_ID 11
#define NAME_ID 8 /* the first of the three attributes that describe attributes */
#define PROPERTY_HIDDEN 128
#define PROPERTY_NESTED 256
#define MAX_VALUES_IN_LINE 100000
#define LONGEST_QUOTE 40

/* The attributes that every file has, in the order of their ids and their indices. */
enum {
  NAME,
  TYPE,
  PROPERTIES,
  N_BUILT_IN
};

enum {
  KEY_REC,
  KEY_ID,
  KEY_ATTR,
  KEY_DATA,
  KEY_PARENT,
  KEY_REF,
  N_KEYS
};

static const char *const keys[N_KEYS] = { "__rec", "id", "attr", "data", "parent", "ref" };

/* The values of one key in a line. They lie one after another, each ending in a NUL. */
typedef struct {
  const char *first;
  guint n;
} Field;

typedef struct {
  guint64 id;
  guint node;
  guint attribute; /* the attribute that this node defines, or RS_CALI_NONE */
} Definition;

typedef struct {
  RsCaliFile *file;
  GHashTable *definitions;
  GHashTable *by_name; /* from an attribute's name to its index plus 1 */
  guint64 number;
  gboolean has_globals;
} Stream;

static const char *
next_value (const char *value)
{
  return value + strlen (value) + 1;
}

/* Splits a line of the form key=value=value,key=value in place, and removes its escapes. */
static void
split_line (char *line, Field *fields)
{
  char *to = line;
  for (const char *from = line; from != NULL;) {
    const char *key = to;
    guint n_values = 0;
    for (; *from != '\0' && *from != ','; from++) {
      gboolean is_escaped = *from == '\\' && from[1] != '\0';
      from += is_escaped;
      n_values += !is_escaped && *from == '=';
      *to++ = (char) (is_escaped ? (*from == 'n' ? '\n' : *from) : (*from == '=' ? '\0' : *from));
    }
    from = *from == ',' ? from + 1 : NULL;
    *to++ = '\0';
    for (guint k = 0; k < N_KEYS && n_values > 0; k++)
      if (g_str_equal (key, keys[k]))
        fields[k] = (Field){ next_value (key), n_values };
  }
}

static gboolean
parse_id (const char *text, guint64 *id, GError **error)
{
  if (text != NULL && g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, id, NULL))
    return TRUE;
  g_autofree char *quote = rs_text_shorten (text != NULL ? text : "", LONGEST_QUOTE);
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected the id of a node, found “%s”"), quote);
}

static const Definition *
look_up (const Stream *self, const char *text, GError **error)
{
  guint64 id = 0;
  if (!parse_id (text, &id, error))
    return NULL;
  const Definition *definition = g_hash_table_lookup (self->definitions, &id);
  if (definition == NULL)
    (void) rs_fail (error, RS_ERROR_DAMAGED, _ ("node %s is used before it is defined"), text);
  return definition;
}

static guint
look_up_attribute (const Stream *self, const char *text, GError **error)
{
  const Definition *definition = look_up (self, text, error);
  if (definition != NULL && definition->attribute == RS_CALI_NONE)
    (void) rs_fail (error, RS_ERROR_DAMAGED, _ ("node %s is not an attribute"), text);
  return definition != NULL ? definition->attribute : RS_CALI_NONE;
}

static void
define (Stream *self, Definition definition)
{
  g_hash_table_add (self->definitions, g_memdup2 (&definition, sizeof definition));
}

/* Adds the attribute that a node defines. The node's ancestors give its properties, and the nearest
 * one wins. Files that were concatenated define the same attribute several times, so a known name
 * is reused. */
static guint
add_attribute (Stream *self, guint index, GError **error)
{
  const RsCaliFile *file = self->file;
  RsCaliAttribute attribute = { .name = rs_cali_node (file, index)->value };
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->by_name, attribute.name));
  if (known > 0)
    return known - 1;

  const char *properties = NULL;
  const char *time_unit = NULL;
  while ((index = rs_cali_node (file, index)->parent) != RS_CALI_NONE) {
    const RsCaliNode *node = rs_cali_node (file, index);
    const char *name = rs_cali_attribute (file, node->attribute)->name;
    const char **note = node->attribute == PROPERTIES           ? &properties
                        : g_str_equal (name, "attribute.unit")  ? &attribute.unit
                        : g_str_equal (name, "time.unit")       ? &time_unit
                        : g_str_equal (name, "attribute.alias") ? &attribute.alias
                                                                : NULL;
    if (note != NULL && *note == NULL)
      *note = node->value;
  }
  guint64 flags = properties != NULL ? g_ascii_strtoull (properties, NULL, 10) : 0;
  attribute.is_nested = (flags & PROPERTY_NESTED) != 0;
  attribute.is_hidden = (flags & PROPERTY_HIDDEN) != 0;
  attribute.unit = attribute.unit != NULL ? attribute.unit : time_unit;
  guint added = rs_cali_file_add_attribute (self->file, attribute, error);
  if (added != RS_CALI_NONE)
    g_hash_table_insert (self->by_name, (gpointer) attribute.name, GUINT_TO_POINTER (added + 1));
  return added;
}

static gboolean
read_node (Stream *self, const Field *fields, GError **error)
{
  Definition definition = { .attribute = RS_CALI_NONE };
  if (!parse_id (fields[KEY_ID].first, &definition.id, error))
    return FALSE;
  guint attribute = look_up_attribute (self, fields[KEY_ATTR].first, error);
  const Definition *parent = NULL;
  if (attribute == RS_CALI_NONE ||
      (fields[KEY_PARENT].n > 0 &&
       (parent = look_up (self, fields[KEY_PARENT].first, error)) == NULL))
    return FALSE;
  definition.node =
      rs_cali_file_add_node (self->file, attribute, parent != NULL ? parent->node : RS_CALI_NONE,
                             fields[KEY_DATA].n > 0 ? fields[KEY_DATA].first : "", error);
  if (definition.node == RS_CALI_NONE ||
      (attribute == NAME &&
       (definition.attribute = add_attribute (self, definition.node, error)) == RS_CALI_NONE))
    return FALSE;
  define (self, definition);
  return TRUE;
}

static gboolean
read_refs (Stream *self, const Field *fields, GError **error)
{
  if (fields[KEY_ATTR].n != fields[KEY_DATA].n)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("expected as many values as attributes (%u), found %u"), fields[KEY_ATTR].n,
                    fields[KEY_DATA].n);
  if (!rs_check_limit ((guint64) fields[KEY_REF].n + fields[KEY_DATA].n, MAX_VALUES_IN_LINE,
                       _ ("values"), error))
    return FALSE;
  const char *id = fields[KEY_REF].first;
  for (guint i = 0; i < fields[KEY_REF].n; i++, id = next_value (id)) {
    const Definition *definition = look_up (self, id, error);
    if (definition == NULL)
      return FALSE;
    g_array_append_val (self->file->refs, definition->node);
  }
  id = fields[KEY_ATTR].first;
  const char *value = fields[KEY_DATA].first;
  for (guint i = 0; i < fields[KEY_ATTR].n; i++, id = next_value (id), value = next_value (value)) {
    guint node = look_up_attribute (self, id, error);
    if (node != RS_CALI_NONE)
      node = rs_cali_file_add_node (self->file, node, RS_CALI_NONE, value, error);
    if (node == RS_CALI_NONE)
      return FALSE;
    g_array_append_val (self->file->refs, node);
  }
  return TRUE;
}

/* Turns the refs from `first_ref` on into globals. If an attribute has several values, the deepest
 * is added first, so look-ups find that one. */
static void
take_globals (Stream *self, guint first_ref)
{
  RsCaliFile *file = self->file;
  for (guint r = first_ref; r < file->refs->len; r++) {
    for (guint at = g_array_index (file->refs, guint, r);
         at != RS_CALI_NONE && file->globals->len < MAX_VALUES_IN_LINE;
         at = rs_cali_node (file, at)->parent) {
      const RsCaliNode *node = rs_cali_node (file, at);
      RsCaliGlobal global = { rs_cali_attribute (file, node->attribute)->name, node->value };
      g_array_append_val (file->globals, global);
    }
  }
  g_array_set_size (file->refs, first_ref);
  self->has_globals = TRUE;
}

static gboolean
read_line (Stream *self, char *line, GError **error)
{
  if (g_strstrip (line)[0] == '\0')
    return TRUE;
  Field fields[N_KEYS] = { 0 };
  split_line (line, fields);
  const char *kind = fields[KEY_REC].first;
  if (kind == NULL)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected a record with __rec, found other text"));
  if (g_str_equal (kind, "node"))
    return read_node (self, fields, error);
  if (!g_str_equal (kind, "ctx") && !g_str_equal (kind, "globals"))
    return TRUE;
  guint first_ref = self->file->refs->len;
  if (!read_refs (self, fields, error))
    return FALSE;
  if (g_str_equal (kind, "globals"))
    take_globals (self, first_ref);
  else
    rs_cali_file_add_record (self->file, first_ref, self->number);
  return TRUE;
}

static Stream
stream_start (RsCaliFile *file)
{
  static const char *const names[N_BUILT_IN] = { "cali.attribute.name", "cali.attribute.type",
                                                 "cali.attribute.prop" };
  Stream self = { file, g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                  g_hash_table_new (g_str_hash, g_str_equal), 0, FALSE };
  for (guint i = 0; i < N_BUILT_IN; i++) {
    rs_cali_file_add_attribute (file, (RsCaliAttribute){ .name = names[i] }, NULL);
    g_hash_table_insert (self.by_name, (gpointer) names[i], GUINT_TO_POINTER (i + 1));
  }
  /* The built-in nodes other than those three attributes name data types, which are not needed
   * here. */
  for (guint id = 0; id <= LAST_BUILT_IN_ID; id++)
    define (&self, (Definition){ id, rs_cali_file_add_node (file, TYPE, RS_CALI_NONE, "", NULL),
                                 id - NAME_ID < N_BUILT_IN ? id - NAME_ID : RS_CALI_NONE });
  return self;
}

static void
stream_end (Stream *self)
{
  self->file->is_cut_short = !self->has_globals;
  rs_cali_file_finish (self->file);
  g_hash_table_unref (self->definitions);
  g_hash_table_unref (self->by_name);
}

/* Older writers put a backslash before a newline that belongs to a value. */
static gboolean
goes_on (const GString *text)
{
  gsize n = 0;
  while (n < text->len && text->str[text->len - 1 - n] == '\\')
    n++;
  return n % 2 == 1;
}

gboolean
rs_cali_read_stream (RsCaliFile *file, RsLines *lines, GError **error)
{
  Stream self = stream_start (file);
  g_autoptr (GString) text = g_string_new (NULL);
  GError *failure = NULL;
  for (const char *line; failure == NULL && (line = rs_lines_next (lines, &failure)) != NULL;) {
    self.number = rs_lines_number (lines);
    if (goes_on (g_string_append (text, line)) && text->len < RS_MAX_LINE_LENGTH) {
      g_string_append_c (text, 'n');
      continue;
    }
    /* A whole file ends with its globals. Any other last line without a newline may have been cut
     * inside a number, so it is ignored. */
    gboolean is_cut = !rs_lines_was_terminated (lines) && !self.has_globals &&
                      strstr (text->str, "__rec=globals") == NULL;
    if (!is_cut && !read_line (&self, text->str, &failure))
      g_prefix_error (&failure, _ ("line %.0f: "), (double) self.number);
    g_string_truncate (text, 0);
  }
  stream_end (&self);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

void
rs_cali_read_stream_head (RsCaliFile *file, const char *head)
{
  Stream self = stream_start (file);
  g_autofree char *text = g_strdup (head);
  char *rest = text;
  for (char *line = strsep (&rest, "\r\n"); rest != NULL && read_line (&self, line, NULL);)
    line = strsep (&rest, "\r\n");
  stream_end (&self);
}
